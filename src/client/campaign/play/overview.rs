//! The whole game with no fog: at its end, or while only computers are left to play it.

use std::sync::Arc;

use bevy_egui::egui::{RichText, ScrollArea, Ui};

use super::graphs::Graphs;
use super::reports::Reports;
use crate::campaign::{Campaign, Measure, RealmId};
use crate::client::campaign::board::{Map, Marks, parts};
use crate::client::campaign::{main_button, page};
use crate::client::prelude::*;

pub struct Overview {
    game: Arc<Campaign>,
    /// One realm's last month, in place of all else.
    reports: Option<Reports>,
}

/// What is being looked at. It is kept from month to month.
#[derive(Default)]
pub struct Vantage {
    shows_graphs: bool,
    graphs: Graphs,
    map: Map,
}

pub enum Wish {
    PlayMonth,
    /// A human takes a computer's realm over.
    Rule(RealmId),
}

/// What the humans at the screen should hear of the end.
pub fn fanfare(game: &Campaign) -> Option<Sound> {
    let winner = game.faith.winner?;
    let mut humans = game
        .players()
        .filter(|&realm| game[realm].ruler.name().is_some());
    let has_won = humans.any(|realm| game.are_friends(realm, winner));
    Some(if has_won {
        Sound::Victory
    } else {
        Sound::Defeat
    })
}

impl Overview {
    pub fn new(game: &Campaign, vantage: &mut Vantage) -> Self {
        vantage.shows_graphs |= game.faith.winner.is_some();
        Self {
            game: Arc::new(game.clone()),
            reports: None,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell, vantage: &mut Vantage) -> Option<Wish> {
        if let Some(reports) = &mut self.reports {
            if reports.show(ui, shell, &self.game, "Back").is_some() {
                self.reports = None;
                ui.request_repaint();
            }
            return None;
        }
        let mut wish = None;
        widgets::left_panel(ui, "overview", 380.0, |ui| {
            let is_over = self.game.faith.winner.is_some();
            let label = if is_over {
                "Leave the war"
            } else {
                "Play a month"
            };
            match widgets::footer(ui, |ui| main_button(ui, "go-on", label, true)) {
                true if is_over => shell.leave(),
                true => wish = Some(Wish::PlayMonth),
                false => {}
            }
            self.verdict(ui);
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                for realm in self.ranking() {
                    wish = wish.take().or(self.realm(ui, realm));
                }
            });
        });
        page(ui, |ui| {
            ui.choice(
                "graphs",
                &mut vantage.shows_graphs,
                [(true, "Graphs"), (false, "Map")],
            );
            ui.separator();
            if vantage.shows_graphs {
                vantage.graphs.show(ui, &self.game);
            } else {
                vantage.map.show(ui, &self.game, &Marks::default());
            }
        });
        wish
    }

    fn verdict(&self, ui: &mut Ui) {
        let game = &self.game;
        ui.vertical_centered(|ui| {
            let Some(winner) = game.faith.winner else {
                Icon("all-seeing-eye").show(ui, 72.0, ui.palette().dim);
                ui.title("The war goes on");
                ui.weak("No human rules a realm. Watch, or take one over.");
                return;
            };
            Icon("laurel-crown").show(ui, 96.0, parts::realm_colour(ui, winner));
            let victory = format!("{} has won", game[winner].nation);
            ui.label(RichText::new(victory).font(widgets::serif(32.0)));
            let months = parts::count(game.turn as usize - 1, "month");
            ui.weak(format!(
                "{} is the one god of the world, after {months}.",
                game[winner].god.name
            ));
        });
        ui.separator();
    }

    /// The victors, then those who lasted longest, then those with most land.
    fn ranking(&self) -> Vec<RealmId> {
        let game = &self.game;
        let mut realms: Vec<_> = game.players().collect();
        realms.sort_by_key(|&realm| {
            let has_won = game
                .faith
                .winner
                .is_some_and(|winner| game.are_friends(winner, realm));
            std::cmp::Reverse((
                has_won,
                game[realm].fell.unwrap_or(u32::MAX),
                self.land(realm),
            ))
        });
        realms
    }

    fn land(&self, realm: RealmId) -> usize {
        let standing = self.game[realm].annals.last();
        standing.map_or(0, |standing| standing[Measure::Provinces] as usize)
    }

    fn realm(&mut self, ui: &mut Ui, realm: RealmId) -> Option<Wish> {
        let (game, mut wish) = (self.game.clone(), None);
        let detail = match game[realm].fell {
            Some(turn) => format!("Fell on turn {turn}"),
            None => {
                let thrones = game.throne_points(realm).total;
                format!(
                    "{} · thrones {thrones}",
                    parts::count(self.land(realm), "province")
                )
            }
        };
        let buttons = |ui: &mut Ui| {
            if parts::small_button(ui, "Reports", true).clicked() {
                self.reports = Some(Reports::new(&game, realm));
                ui.request_repaint();
            }
            let is_open = game.faith.winner.is_none() && game[realm].fell.is_none();
            if is_open {
                let rule = parts::small_button(ui, "Rule", true);
                report::rect(ui, format_args!("rule:{}", realm.0), rule.rect);
                wish = rule.clicked().then_some(Wish::Rule(realm));
            }
        };
        ui.horizontal(|ui| {
            ui.set_height(40.0);
            parts::split(ui, buttons, |ui| {
                parts::emblem(&game, realm).show(ui, 32.0, parts::realm_colour(ui, realm));
                let ruler = game[realm].ruler.name().unwrap_or("computer");
                parts::two_lines(ui, format!("{} ({ruler})", game[realm].nation), &detail);
            });
        });
        wish
    }
}
