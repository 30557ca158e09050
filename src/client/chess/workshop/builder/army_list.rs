//! The dialog that lists the player's armies and the built-in ones.

use std::path::PathBuf;

use bevy_egui::egui::{Align, Label, Layout, RichText, ScrollArea, Ui};

use crate::chess::{Army, BUDGET, Catalogue, SavedArmy, Side};
use crate::client::chess::board::show_unit;
use crate::client::chess::setup::Choosing;
use crate::client::prelude::*;

pub struct ArmyList {
    saved: Vec<SavedArmy>,
    /// Behind the cover, the armies that everyone can see. They open as copies, so that a secret
    /// change is never saved over one.
    shared: Vec<Army>,
    built_in: Vec<Army>,
    /// The position in `saved` of an army that the player has asked to delete.
    doomed: Option<usize>,
}

pub enum Answer {
    Looking,
    Closed,
    /// An army to work on, and its file if it is the player's own.
    Take(Army, Option<PathBuf>),
}

impl ArmyList {
    pub fn read(shell: &mut Shell, unseen: Option<&Choosing>) -> Self {
        let mut notices = Vec::new();
        let everyones = Army::saved(&shell.home, &mut notices);
        shell.announce(&notices);
        let (saved, shared) = match unseen {
            Some(choosing) => (choosing.own_armies(shell), everyones),
            None => (everyones, Vec::new()),
        };
        Self {
            saved,
            shared: shared.into_iter().map(|saved| saved.army).collect(),
            built_in: [vec![Army::orthodox()], Army::themed()].concat(),
            doomed: None,
        }
    }

    pub fn show(&mut self, shell: &mut Shell, units: &Catalogue) -> Answer {
        let context = shell.context();
        let answer = widgets::dialog(&context, "Armies", 720.0, |ui| {
            let list = ScrollArea::vertical()
                .min_scrolled_height(480.0)
                .max_height(480.0);
            let taken = list
                .auto_shrink(false)
                .show(ui, |ui| self.list(ui, units))
                .inner;
            if ui.button("Close").named("close").clicked() {
                Answer::Closed
            } else {
                taken
            }
        });
        if let Some(doomed) = self.doomed {
            let question = format!("Delete {}?", self.saved[doomed].army.name);
            if let Some(is_sure) =
                widgets::confirm(&context, &question, "This cannot be undone.", "Delete")
            {
                if is_sure && shell.or_warn(self.saved[doomed].delete()).is_some() {
                    self.saved.remove(doomed);
                }
                self.doomed = None;
            }
        }
        answer.unwrap_or(Answer::Closed)
    }

    fn list(&mut self, ui: &mut Ui, units: &Catalogue) -> Answer {
        let mut answer = Answer::Looking;
        if !self.saved.is_empty() {
            ui.section("Yours");
        }
        for (position, SavedArmy { path, army }) in self.saved.iter().enumerate() {
            let delete = |ui: &mut Ui| {
                if ui.icon_button(Icon("trash-can"), "Delete").clicked() {
                    self.doomed = Some(position);
                }
            };
            if row(ui, army, units, delete) {
                answer = Answer::Take(army.clone(), Some(path.clone()));
            }
        }
        for (heading, armies) in [("Shared", &self.shared), ("Built in", &self.built_in)] {
            if !armies.is_empty() {
                ui.section(heading);
            }
            for army in armies {
                if row(ui, army, units, |_| {}) {
                    answer = Answer::Take(army.clone(), None);
                }
            }
        }
        answer
    }
}

/// Returns whether it was clicked.
fn row(ui: &mut Ui, army: &Army, units: &Catalogue, buttons: impl FnOnce(&mut Ui)) -> bool {
    let row = ui.list_row(false, |ui| {
        ui.set_height(40.0);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            buttons(ui);
            ui.spacing_mut().item_spacing.x = 0.0;
            let champions = army.units.iter().rev().filter(|(at, _)| at.rank() == 0);
            for kind in champions.filter_map(|(_, name)| units.find(name).ok()) {
                show_unit(ui, 32.0, kind, Side::White);
            }
            ui.add_space(12.0);
            ui.with_layout(Layout::top_down(Align::Min), |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                let state = if army.problems(units, BUDGET).is_empty() {
                    ""
                } else {
                    " · draft"
                };
                ui.add(
                    Label::new(format!("{} · {}{state}", army.name, army.cost(units))).truncate(),
                );
                ui.add(Label::new(RichText::new(&army.about).small().weak()).truncate());
            });
        });
    });
    row.named(format_args!("army:{}", army.name)).clicked()
}
