//! The Armies page: a table that sorts and filters, and an editor whose changes are saved as made.

use bevy_egui::egui::{Align, Button, Layout, RichText, ScrollArea, Sense, Ui};
use egui_extras::{Column, TableBuilder, TableRow};
use serde::{Deserialize, Serialize};

use super::army_orders::OrdersForm;
use super::controller::{Controller, Memo, Page};
use super::fields::{Fields, colour_of};
use super::unsaved::FollowUp;
use super::{doctrines, side, typing};
use crate::client::prelude::{Icon, Look, Named, Widgets, widgets};
use crate::war::{Army, Command, Event, Id, MAX_STAT, Role, Term, War, name_key};

#[derive(Clone, Copy, PartialEq)]
enum Heading {
    Name,
    Class,
    Faction,
    Size,
    Str,
    Dice,
    Quality,
}

/// The name takes whatever width the others leave.
const HEADINGS: [(Heading, &str, f32); 7] = [
    (Heading::Name, "Name", 0.0),
    (Heading::Class, "Class", 112.0),
    (Heading::Faction, "Faction", 118.0),
    (Heading::Size, "Size", 56.0),
    (Heading::Str, "STR", 52.0),
    (Heading::Dice, "Dice", 52.0),
    (Heading::Quality, "Quality", 100.0),
];

/// A column, and whether it runs from high to low.
type Sort = Option<(Heading, bool)>;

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
            ui.full_card(|ui| {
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
        ui.footer("army count", |ui| {
            ui.caption(format!("{} of {} armies", rows.len(), war.armies.len()))
        });
        let table = TableBuilder::new(ui)
            .striped(true)
            .sense(Sense::click())
            .auto_shrink(false)
            .cell_layout(Layout::left_to_right(Align::Center));
        let table = HEADINGS.iter().fold(table, |table, &(heading, _, width)| {
            table.column(
                if heading == Heading::Name {
                    Column::remainder()
                } else {
                    Column::exact(width)
                }
                .clip(true),
            )
        });
        let table = table.header(28.0, |mut header| {
            for (heading, name, _) in HEADINGS {
                let descending = self
                    .sort
                    .filter(|&(sorted, _)| sorted == heading)
                    .map(|(_, descending)| descending);
                let arrow =
                    descending.map_or("", |descending| if descending { " ↓" } else { " ↑" });
                let (_, cell) = header.col(|ui| {
                    _ = ui.label(RichText::new(format!("{name}{arrow}")).color(ui.palette().accent))
                });
                if cell.clicked() {
                    self.sort = Some((heading, descending == Some(false)));
                }
            }
        });
        table.body(|body| {
            body.rows(32.0, rows.len(), |mut row| {
                let army = &war.armies[rows[row.index()]];
                row.set_selected(controller.selected.as_ref() == Some(&army.id));
                cells(&mut row, &war, army);
                if row
                    .response()
                    .named(format_args!("army:{}", army.name))
                    .clicked()
                {
                    controller.selected = Some(army.id.clone());
                }
            });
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
        ui.footer("army actions", |ui| actions(ui, controller, saved));
        ui.scrolling("army editor", |ui| {
            ui.number("Size", &mut army.size, 0..=MAX_STAT)
                .named("size");
            ui.number("STR", &mut army.str, 0..=MAX_STAT);
            ui.number("Original size", &mut army.original_size, 0..=MAX_STAT);
            ui.number("Original STR", &mut army.original_str, 0..=MAX_STAT);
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
    if let Some((heading, descending)) = sort {
        rows.sort_by_cached_key(|&(_, army)| match heading {
            Heading::Name => (0, name_key(&army.name)),
            Heading::Class => (0, name_key(war.classes.name(&army.class))),
            Heading::Faction => (0, name_key(army.faction_label())),
            Heading::Size => (army.size, String::new()),
            Heading::Str => (army.str, String::new()),
            Heading::Dice => (army.total_dice(), String::new()),
            Heading::Quality => (
                army.quality().map_or(0, |quality| quality.from),
                String::new(),
            ),
        });
        if descending {
            rows.reverse();
        }
    }
    rows.into_iter().map(|(place, _)| place).collect()
}

fn cells(row: &mut TableRow, war: &War, army: &Army) {
    row.col(|ui| {
        ui.emblem(war, army, 24.0);
        ui.line(&army.name);
    });
    let numbers = [army.size, army.str, army.total_dice()].map(|number| number.to_string());
    for text in [war.classes.name(&army.class), army.faction_label()]
        .into_iter()
        .chain(numbers.iter().map(String::as_str))
    {
        row.col(|ui| _ = ui.line(text));
    }
    row.col(|ui| match army.quality() {
        Some(quality) => _ = ui.line(&quality.name),
        None if army.is_defeated() => _ = ui.chip("Defeated", ui.palette().bad),
        None => {}
    });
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
