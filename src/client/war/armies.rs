//! The Armies page: a table that sorts and filters, and an editor whose changes are saved as made.

use egui_extras::{Column, TableBuilder, TableRow};

use serde::{Deserialize, Serialize};

use super::army_orders::OrdersForm;
use super::desk::Memo;
use super::page::*;
use super::{doctrines, side, typing};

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
pub struct Armies {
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

impl Armies {
    pub fn is_half_filled(&self) -> bool {
        self.orders.is_half_filled()
    }

    /// After a launch, only the army whose editing broke off is still new.
    pub fn resume(&mut self, selected: Option<&Id>) {
        self.made.retain(|id| Some(id) == selected);
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        widgets::right_panel(ui, "army", 340.0, |ui| {
            match desk
                .selected
                .as_ref()
                .and_then(|id| desk.war().army(id).cloned())
            {
                Some(army) => self.editor(ui, desk, &army),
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
                        desk.selected = desk.act("New army", |war, _| {
                            let name =
                                unused_name("New army", |name| war.army_named(name).is_some());
                            war.save_army(Army::blank(&name))
                        });
                        if let Some(id) = &desk.selected {
                            typing::focus(ui, (id, "name"));
                            self.made.push(id.clone());
                        }
                        (self.query, self.sort) = Default::default();
                    }
                    if ui.button("Import…").clicked() {
                        desk.page = Page::Files;
                    }
                    ui.rest(|ui| {
                        ui.text_field(&mut self.query, "Filter by name, class or faction")
                    });
                });
                if desk.war().armies.is_empty() {
                    return ui.nothing_here(
                        Icon("files"),
                        "No armies yet",
                        "Make one, drop a file on this window, or paste rows from a spreadsheet.",
                    );
                }
                self.table(ui, desk);
            });
        });
    }

    fn table(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let war = desk.war();
        let rows = self
            .rows
            .get((desk.version(), self.query.clone(), self.sort), || {
                sorted(&war, &self.query, self.sort)
            });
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
                row.set_selected(desk.selected.as_ref() == Some(&army.id));
                cells(&mut row, &war, army);
                if row
                    .response()
                    .named(format_args!("army:{}", army.name))
                    .clicked()
                {
                    desk.selected = Some(army.id.clone());
                }
            });
        });
    }

    fn editor(&mut self, ui: &mut Ui, desk: &mut Desk, saved: &Army) {
        let (war, id, mut army) = (desk.war(), &saved.id, saved.clone());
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
        ui.horizontal_wrapped(|ui| ui.standing_chips(&war, saved));
        ui.footer("army actions", |ui| actions(ui, desk, saved));
        ui.scrolling("army editor", |ui| {
            ui.number("Size", &mut army.size, 0..=MAX_STAT)
                .named("size");
            ui.number("STR", &mut army.str, 0..=MAX_STAT);
            ui.number("Original size", &mut army.original_size, 0..=MAX_STAT);
            ui.number("Original STR", &mut army.original_str, 0..=MAX_STAT);
            side::reveal(ui, desk, saved);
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
            self.orders.show(ui, desk, id);
        });
        if army != *saved {
            desk.revise(&format!("Edit {}", saved.name), |war, _| {
                if self.made.contains(id) {
                    war.revise_new_army(saved, army)
                } else {
                    war.revise_army(saved, army)
                }
            });
        }
    }
}

/// `stem`, or the first of `stem 2`, `stem 3` and so on that is not taken.
pub fn unused_name(stem: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number: u32| format!("{stem} {number}"));
    std::iter::once(stem.to_owned())
        .chain(numbered)
        .find(|name| !is_taken(name))
        .unwrap_or_default()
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

fn actions(ui: &mut Ui, desk: &mut Desk, army: &Army) {
    ui.row_from_right(|ui| {
        if ui
            .icon_button(Icon("trash-can"), "Delete this army")
            .clicked()
        {
            let id = army.id.clone();
            desk.ask(
                format!("Delete {}?", army.name),
                "Its rounds stay in the history.",
                "Delete",
                move |desk| {
                    desk.edit("Delete an army", |war| war.delete_army(&id));
                },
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
                    let news = format!(
                        "{} is on the table. Now pick the {}.",
                        army.name,
                        role.other().id()
                    );
                    desk.load(role, army.id.clone(), move |desk| {
                        match desk.war().battle.sides[role.other()].army {
                            Some(_) => desk.page = Page::Battle,
                            None => desk.say(news),
                        }
                    });
                }
            }
        });
    });
}
