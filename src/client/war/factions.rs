//! The Factions page.

use bevy_egui::egui::{ScrollArea, Ui};
use serde::{Deserialize, Serialize};

use super::controller::{Controller, Memo, Page};
use super::fields::{Fields, relation_colour};
use super::typing;
use crate::client::prelude::{Form, Icon, Look, Widgets, widgets};
use crate::war::{Command, Faction, Term, War, name_key, unused_name};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct FactionsPage {
    #[serde(skip)]
    query: String,
    selected: String,
    #[serde(skip)]
    members: Memo<(u64, String), Vec<usize>>,
}

impl FactionsPage {
    pub fn show(&mut self, ui: &mut Ui, controller: &mut Controller) {
        let war = controller.war();
        let shown = war.faction(&self.selected).or(war.factions.first());
        widgets::left_panel(ui, "factions", 340.0, |ui| self.list(ui, controller, shown));
        widgets::centre(ui, |ui| {
            widgets::full_card(ui, |ui| match shown {
                Some(faction) => self.editor(ui, controller, &war, faction),
                None => ui.nothing_here(
                    Icon("tattered-banner"),
                    "No factions yet",
                    "Factions group armies into allies, neutrals and enemies.",
                ),
            });
        });
    }

    fn list(&mut self, ui: &mut Ui, controller: &mut Controller, shown: Option<&Faction>) {
        let (war, palette) = (controller.war(), ui.palette());
        ui.row_from_right(|ui| {
            if ui.primary_button("New faction").clicked() {
                self.selected = unused_name("New faction", |name| war.faction(name).is_some());
                controller.send(Command::NewFaction(self.selected.clone()));
                typing::focus(ui, (&self.selected, "faction name"));
            }
            ui.rest(|ui| ui.text_field(&mut self.query, "Filter"));
        });
        let query = name_key(&self.query);
        let found: Vec<_> = war
            .factions
            .iter()
            .filter(|faction| name_key(&faction.name).contains(&query))
            .collect();
        ScrollArea::vertical()
            .auto_shrink(false)
            .show_rows(ui, 36.0, found.len(), |ui, rows| {
                for &faction in &found[rows] {
                    let colour = relation_colour(&palette, faction.relation);
                    let row = ui.list_row(shown == Some(faction), |ui| {
                        ui.row_from_right(|ui| {
                            ui.chip(faction.relation.label(), colour);
                            ui.rest(|ui| {
                                Icon("tattered-banner").show(ui, 24.0, colour);
                                ui.line(&faction.name);
                            });
                        });
                    });
                    if row.clicked() {
                        self.selected.clone_from(&faction.name);
                    }
                }
            });
    }

    fn editor(&mut self, ui: &mut Ui, controller: &mut Controller, war: &War, saved: &Faction) {
        let mut faction = saved.clone();
        ui.horizontal(|ui| {
            Icon("tattered-banner").show(ui, 64.0, relation_colour(&ui.palette(), saved.relation));
            ui.vertical(|ui| {
                ui.row_from_right(|ui| {
                    if ui
                        .icon_button(Icon("trash-can"), "Delete this faction")
                        .clicked()
                    {
                        let name = saved.name.clone();
                        controller.ask(
                            format!("Delete {name}?"),
                            "Its armies stay, with no faction.",
                            "Delete",
                            Command::DeleteFaction(name),
                        );
                    }
                    faction.name = ui
                        .committed((&saved.name, "faction name"), &saved.name, "Name", 1)
                        .unwrap_or(saved.name.clone());
                });
                ui.terms(&mut faction.relation);
            });
        });
        if let Some(notes) = ui.committed((&saved.name, "faction notes"), &saved.notes, "Notes", 2)
        {
            faction.notes = notes;
        }
        let recruit = ui.row_from_right(|ui| {
            let recruit = ui.army_picker("Add an army", war, |army| army.faction != saved.name);
            ui.rest(|ui| ui.section("Its armies"));
            recruit.map(|army| army.id)
        });
        let members = self
            .members
            .get((controller.version(), saved.name.clone()), || {
                (0..war.armies.len())
                    .filter(|&place| war.armies[place].faction == saved.name)
                    .collect()
            });
        ScrollArea::vertical()
            .auto_shrink(false)
            .show_rows(ui, 36.0, members.len(), |ui, rows| {
                for army in members[rows]
                    .iter()
                    .filter_map(|&place| war.armies.get(place))
                {
                    if ui.army_row(war, army, false).clicked() {
                        (controller.page, controller.selected) =
                            (Page::Armies, Some(army.id.clone()));
                    }
                }
            });
        if faction != *saved || recruit.is_some() {
            let name = faction.name.clone();
            let done = controller.send(Command::EditFaction {
                name: saved.name.clone(),
                edited: faction,
                recruit,
            });
            if done.is_some() && controller.war().faction(&self.selected).is_none() {
                self.selected = name;
            }
        }
    }
}
