//! The Armies page: a table that sorts and filters, and an editor whose changes are saved as made.

use bevy_egui::egui::{Button, ScrollArea, Ui};

use serde::{Deserialize, Serialize};

use super::army_orders::OrdersForm;
use super::controller::{Controller, Memo, Page};
use super::fields::{Fields, colour_of};
use super::unsaved::FollowUp;
use super::{doctrines, side, typing};
use crate::client::prelude::{Form, Icon, Look, Menus, Named, Widgets, widgets};
use crate::client::widgets::{Column, Row, Sort, SortKey, Table};
use crate::war::{Army, Command, Event, Id, MAX_STAT, Role, Term, War};

const COLUMNS: [Column; 7] = [
    Column::wide("Name"),
    Column::text("Class", 112.0),
    Column::text("Faction", 118.0),
    Column::text("Quality", 90.0),
    Column::number("Size", 56.0),
    Column::number("STR", 52.0),
    Column::number("Dice", 52.0),
];

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ArmiesPage {
    #[serde(skip)]
    query: String,
    #[serde(skip)]
    sort: Sort,
    #[serde(skip)]
    rows: Memo<(u64, String, Sort), Vec<usize>>,
    orders: OrdersForm,
    /// Those made here since the launch, whose originals follow their size and STR.
    made: Vec<Id>,
}

impl ArmiesPage {
    pub fn is_half_filled(&self) -> bool {
        self.orders.is_half_filled()
    }

    /// After a launch, only the army whose editing broke off is still new.
    pub fn resume(&mut self, selected: Option<&Id>) {
        self.made.retain(|id| Some(id) == selected);
    }

    pub fn show(&mut self, ui: &mut Ui, controller: &mut Controller) {
        widgets::right_panel(ui, "army", 340.0, |ui| {
            match controller
                .selected
                .as_ref()
                .and_then(|id| controller.war().army(id).cloned())
            {
                Some(army) => self.editor(ui, controller, &army),
                None => ui.nothing_here(
                    Icon("rally-the-troops"),
                    "No army chosen",
                    "Click one in the list to edit it, or to send it into battle.",
                ),
            }
        });
        widgets::centre(ui, |ui| {
            widgets::full_card(ui, |ui| {
                ui.row_from_right(|ui| {
                    if ui.primary_button("New army").named("new-army").clicked() {
                        controller.selected = match controller.send(Command::NewArmy).as_deref() {
                            Some([Event::ArmyAdded(id)]) => Some(id.clone()),
                            _ => None,
                        };
                        if let Some(id) = &controller.selected {
                            typing::focus(ui, (id, "name"));
                            self.made.push(id.clone());
                        }
                        (self.query, self.sort) = Default::default();
                    }
                    if ui.button("Import…").clicked() {
                        controller.page = Page::Files;
                    }
                    ui.rest(|ui| {
                        ui.text_field(&mut self.query, "Filter by name, class or faction")
                    });
                });
                if controller.war().armies.is_empty() {
                    return ui.nothing_here(
                        Icon("files"),
                        "No armies yet",
                        "Make one, drop a file on this window, or paste rows from a spreadsheet.",
                    );
                }
                self.table(ui, controller);
            });
        });
    }

    fn table(&mut self, ui: &mut Ui, controller: &mut Controller) {
        let war = controller.war();
        let rows = self.rows.get(
            (controller.version(), self.query.clone(), self.sort),
            || sorted(&war, &self.query, self.sort),
        );
        widgets::footer(ui, |ui| {
            ui.caption(format!("{} of {} armies", rows.len(), war.armies.len()))
        });
        Table::new(&COLUMNS, 32.0).show(ui, &mut self.sort, rows.len(), |mut row| {
            let army = &war.armies[rows[row.index()]];
            row.set_selected(controller.selected.as_ref() == Some(&army.id));
            cells(&mut row, &war, army);
            if row.finish(format_args!("army:{}", army.name)).clicked() {
                controller.selected = Some(army.id.clone());
            }
        });
    }

    fn editor(&mut self, ui: &mut Ui, controller: &mut Controller, saved: &Army) {
        let (war, id, mut army) = (controller.war(), &saved.id, saved.clone());
        ui.horizontal(|ui| {
            ui.emblem(&war, saved, 60.0);
            ui.vertical(|ui| {
                if let Some(name) = ui.committed((id, "name"), &army.name, "Name", 1) {
                    army.name = name;
                }
                ui.class_menu(
                    "army class",
                    ui.available_width(),
                    &war.classes,
                    &mut army.class,
                );
            });
        });
        ui.horizontal_wrapped(|ui| ui.status_chips(&war, saved));
        widgets::footer(ui, |ui| actions(ui, controller, saved));
        widgets::scrolling(ui, "army editor", |ui| {
            ui.stepper("Size", &mut army.size, 0..=MAX_STAT)
                .named("size");
            ui.stepper("STR", &mut army.str, 0..=MAX_STAT);
            ui.stepper("Original size", &mut army.original_size, 0..=MAX_STAT);
            ui.stepper("Original STR", &mut army.original_str, 0..=MAX_STAT);
            side::reveal(ui, controller, saved);
            ui.row_from_right(|ui| {
                ui.popover("Pick", 220.0, |ui| {
                    ScrollArea::vertical().max_height(280.0).show_rows(
                        ui,
                        28.0,
                        war.factions.len(),
                        |ui, rows| {
                            for faction in &war.factions[rows] {
                                if ui
                                    .selectable_value(
                                        &mut army.faction,
                                        faction.name.clone(),
                                        &faction.name,
                                    )
                                    .clicked()
                                {
                                    ui.close();
                                }
                            }
                        },
                    );
                    ui.caption("Type a new name to found a faction.");
                });
                if let Some(faction) = ui.committed((id, "faction"), &army.faction, "Faction", 1) {
                    army.faction = faction;
                }
            });
            if let Some(notes) = ui.committed((id, "notes"), &army.notes, "Notes", 2) {
                army.notes = notes;
            }
            doctrines::show(ui, &war, &mut army);
            self.orders.show(ui, controller, id);
        });
        if army != *saved {
            controller.send(Command::EditArmy {
                old: saved.clone().into(),
                edited: army.into(),
                is_new: self.made.contains(id),
            });
        }
    }
}

fn sorted(war: &War, query: &str, sort: Sort) -> Vec<usize> {
    let mut rows: Vec<_> = war.search(query).collect();
    sort.apply(&mut rows, |&(_, army), column| match column {
        0 => SortKey::text(&army.name),
        1 => SortKey::text(war.classes.name(&army.class)),
        2 => SortKey::text(army.faction_label()),
        3 => SortKey::number(army.quality().map_or(0, |quality| quality.from)),
        4 => SortKey::number(army.size),
        5 => SortKey::number(army.str),
        _ => SortKey::number(army.total_dice()),
    });
    rows.into_iter().map(|(place, _)| place).collect()
}

fn cells(row: &mut Row, war: &War, army: &Army) {
    row.cell(|ui| {
        ui.emblem(war, army, 24.0);
        ui.line(&army.name);
    });
    row.text(war.classes.name(&army.class));
    row.text(army.faction_label());
    row.cell(|ui| match army.quality() {
        Some(quality) => _ = ui.line(&quality.name),
        None if army.is_defeated() => _ = ui.chip("Defeated", ui.palette().bad),
        None => {}
    });
    for number in [army.size, army.str, army.total_dice()] {
        row.text(number);
    }
}

fn actions(ui: &mut Ui, controller: &mut Controller, army: &Army) {
    ui.row_from_right(|ui| {
        if ui
            .icon_button(Icon("trash-can"), "Delete this army")
            .clicked()
        {
            controller.ask(
                format!("Delete {}?", army.name),
                "Its rounds stay in the history.",
                "Delete",
                Command::DeleteArmy(army.id.clone()),
            );
        }
        ui.rest(|ui| {
            for (role, text) in [
                (Role::Attacker, "Send to attack"),
                (Role::Defender, "Send to defend"),
            ] {
                if ui
                    .add(
                        Button::new(text).fill(ui.palette().tinted(colour_of(&ui.palette(), role))),
                    )
                    .named(format_args!("send:{}", role.id()))
                    .clicked()
                {
                    let command = Command::LoadArmy {
                        role,
                        army: army.id.clone(),
                    };
                    let name = army.name.clone();
                    controller.replace_armies(command, FollowUp::GoToBattle { role, name });
                }
            }
        });
    });
}
