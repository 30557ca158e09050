//! The History page: every round by session and turn, and the journal of all else.

use bevy_egui::egui::{Align, Button, Layout, RichText, ScrollArea, Sense, Ui, vec2};

use super::controller::{Controller, Memo, Page};
use super::fields::{Fields, colour_of};
use super::result;
use crate::client::prelude::{Form, Icon, Look, Widgets, widgets};
use crate::war::{Command, Id, Role, Round, Sides, War, name_key};

const ROW_HEIGHT: f32 = 44.0;

enum Row {
    Session(String),
    /// By its place in the history.
    Round(usize),
}

#[derive(Default)]
pub struct HistoryPage {
    journal: bool,
    query: String,
    selected: Option<Id>,
    rows: Memo<(u64, String), Vec<Row>>,
}

impl HistoryPage {
    pub fn show(&mut self, ui: &mut Ui, controller: &mut Controller) {
        let war = controller.war();
        let chosen = war
            .history
            .iter()
            .rfind(|round| Some(&round.id) == self.selected.as_ref());
        let shown = chosen.or(war.history.last()).map(|round| &**round);
        widgets::left_panel(ui, "rounds", 370.0, |ui| {
            ui.horizontal(|ui| {
                ui.choice(
                    "journal",
                    &mut self.journal,
                    [(false, "Rounds"), (true, "Journal")],
                );
                ui.text_field(&mut self.query, "Filter");
            });
            widgets::footer(ui, |ui| actions(ui, controller));
            if self.journal {
                journal(ui, &war, &name_key(&self.query))
            } else {
                self.list(ui, controller, shown)
            }
        });
        widgets::centre(ui, |ui| match shown {
            Some(round) => details(ui, controller, &war, round),
            None => widgets::full_card(ui, |ui| {
                ui.nothing_here(
                    Icon("scroll-unfurled"),
                    "Nothing has been fought",
                    "Every round is kept here, with each die and modifier.",
                )
            }),
        });
    }

    fn list(&mut self, ui: &mut Ui, controller: &Controller, shown: Option<&Round>) {
        let war = controller.war();
        let rows = self
            .rows
            .get((controller.version(), self.query.clone()), || {
                rows(&war, &name_key(&self.query))
            });
        ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            ROW_HEIGHT + 8.0,
            rows.len(),
            |ui, visible| {
                for row in &rows[visible] {
                    match row {
                        Row::Session(label) => {
                            ui.allocate_ui_with_layout(
                                vec2(ui.available_width(), ROW_HEIGHT + 8.0),
                                Layout::left_to_right(Align::Max),
                                |ui| ui.section(label),
                            );
                        }
                        Row::Round(place) => {
                            let round = &war.history[*place];
                            if ui
                                .list_row(shown.is_some_and(|shown| shown.id == round.id), |ui| {
                                    card(ui, &war, round)
                                })
                                .clicked()
                            {
                                self.selected = Some(round.id.clone());
                            }
                        }
                    }
                }
            },
        );
    }
}

/// The newest session first, and within it the rounds in the order fought.
fn rows(war: &War, query: &str) -> Vec<Row> {
    let fits = |round: &Round| {
        Role::BOTH
            .iter()
            .any(|&role| name_key(&round.sides[role].name).contains(query))
    };
    let mut found: Vec<_> = war
        .history
        .iter()
        .enumerate()
        .filter(|(_, round)| fits(round))
        .collect();
    found.sort_by_key(|(_, round)| {
        (
            std::cmp::Reverse(round.session.started),
            &round.session.id.0,
            round.session.turn,
            round.number,
        )
    });
    let sessions = found.chunk_by(|(_, one), (_, next)| one.session.id == next.session.id);
    sessions
        .flat_map(|rounds| {
            [Row::Session(rounds[0].1.session.label())]
                .into_iter()
                .chain(rounds.iter().map(|&(place, _)| Row::Round(place)))
        })
        .collect()
}

fn card(ui: &mut Ui, war: &War, round: &Round) {
    let Sides { attacker, defender } = &round.sides;
    ui.set_height(ROW_HEIGHT);
    Icon(&war.classes.get(&round.sides[round.winner].class).icon).show(
        ui,
        32.0,
        colour_of(&ui.palette(), round.winner),
    );
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.add_space(3.0);
        ui.line(format!(
            "{}.{}  {} v {}",
            round.session.turn, round.number, attacker.name, defender.name
        ));
        // The figures come first, so that it is the headline that is cut short.
        let result = format!(
            "{} and {} left · {}",
            attacker.new_size,
            defender.new_size,
            round.headline()
        );
        ui.line(RichText::new(result).small().weak());
    });
}

fn journal(ui: &mut Ui, war: &War, query: &str) {
    let notes: Vec<_> = war
        .journal
        .iter()
        .rev()
        .filter(|note| query.is_empty() || name_key(&note.text).contains(query))
        .collect();
    if notes.is_empty() {
        ui.caption("Overrides, undos, rerolls, turns, orders and other rolls are recorded here.");
    }
    ScrollArea::vertical()
        .auto_shrink(false)
        .show_rows(ui, 41.0, notes.len(), |ui, rows| {
            for note in &notes[rows] {
                ui.caption(note.time());
                ui.line(&note.text);
            }
        });
}

fn actions(ui: &mut Ui, controller: &mut Controller) {
    ui.horizontal(|ui| {
        if ui.button("Copy the log").clicked() {
            ui.copy_text(controller.war().log());
            controller.say("The log is on the clipboard.");
        }
        if ui.button("Export…").clicked() {
            controller.page = Page::Files;
        }
        if ui.button("Clear…").clicked() {
            controller.ask(
                "Clear the history?",
                "Every round and the journal go. The war is backed up first.",
                "Clear",
                Command::ClearHistory,
            );
        }
    });
}

fn details(ui: &mut Ui, controller: &mut Controller, war: &War, round: &Round) {
    let (picture, _) = ui.allocate_exact_size(
        vec2(ui.available_width(), ui.available_height() * 0.56),
        Sense::hover(),
    );
    result::stage(ui, war, round, f32::MAX, picture);
    ui.add_space(8.0);
    widgets::full_card(ui, |ui| {
        widgets::footer(ui, |ui| {
            ui.row_from_right(|ui| {
                if ui.add_enabled(round.context().is_some(), Button::new("Take back from here…")).clicked() {
                    let id = round.id.clone();
                    let detail = "This round and all after it are removed, and the armies, weather and meters go back to how they were.";
                    controller.ask("Take the war back?", detail, "Take back", Command::TakeBack(id));
                }
                if ui.button("Copy").clicked() {
                    ui.copy_text(round.to_string());
                    controller.say("The round is on the clipboard.");
                }
                let secret = if round.secret { " · secret" } else { "" };
                ui.rest(|ui| ui.caption(format!("Turn {}, round {} · {}{secret}", round.session.turn, round.number, round.mode)));
            });
        });
        widgets::scrolling(ui, "round details", |ui| {
            ui.spacing_mut().item_spacing.x = 24.0;
            ui.columns(2, |columns| {
                for (ui, role) in columns.iter_mut().zip(Role::BOTH) {
                    ui.spacing_mut().item_spacing.x = 8.0;
                    ui.vertical(|ui| result::account(ui, &round.sides[role], true));
                }
            });
        });
    });
}
