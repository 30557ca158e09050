//! The whole game with no fog: at its end, or while only computers are left to play it.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::prelude::World;
use bevy_egui::egui::{Label, RichText, Ui};

use super::graphs::Graphs;
use super::map_replay::MapReplay;
use super::past::MonthWanted;
use super::reports::{Exit, Reports};
use crate::campaign::fog::View;
use crate::campaign::rules::{religion, world};
use crate::campaign::state::{Campaign, Measure, RealmId};
use crate::campaign::text;
use crate::client::campaign::board::{Map, Marks, parts};
use crate::client::campaign::{main_button, page};
use crate::client::menu;
use crate::client::prelude::*;
use crate::text::counted;

pub struct Overview {
    game: Arc<View>,
    /// One realm's last month, in place of all else.
    reports: Option<(RealmId, Reports)>,
    /// The turns whose reports can be read.
    turns: Vec<u32>,
    /// How each realm won or lost, once the war is over.
    stories: BTreeMap<RealmId, String>,
}

/// What is being looked at. It is kept from month to month.
#[derive(Default)]
pub struct OverviewFocus {
    tab: Tab,
    graphs: Graphs,
    map: Map,
    replay: Option<MapReplay>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Tab {
    Replay,
    Graphs,
    #[default]
    Map,
}

pub enum OverviewAction {
    PlayMonth,
    /// A human takes a computer's realm over.
    Rule(RealmId),
    Month(MonthWanted),
}

/// What the humans at the screen should hear of the end.
pub fn fanfare(game: &Campaign) -> Option<Sound> {
    let winner = game.religion.winner?;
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
    pub fn new(game: &Campaign, turns: Vec<u32>, focus: &mut OverviewFocus) -> Self {
        let is_over = game.religion.winner.is_some();
        focus.replay = None;
        if is_over {
            focus.tab = Tab::Replay;
        }
        let story = |realm| (realm, text::career_story(game, &world::career(game, realm)));
        Self {
            turns,
            stories: game.players().filter(|_| is_over).map(story).collect(),
            game: Arc::new(View::without_fog(game.clone())),
            reports: None,
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        shell: &mut Shell,
        focus: &mut OverviewFocus,
    ) -> Option<OverviewAction> {
        if let Some((realm, reports)) = &mut self.reports {
            if let Exit::Month(turn) = reports.show(ui, shell, &self.game, "Back")? {
                let realm = *realm;
                return Some(OverviewAction::Month(MonthWanted { realm, turn }));
            }
            self.reports = None;
            ui.request_repaint();
            return None;
        }
        let mut action = None;
        widgets::left_panel(ui, "overview", 380.0, |ui| {
            let is_over = self.game.religion.winner.is_some();
            let label = if is_over {
                "Begin a new campaign"
            } else {
                "Play a month"
            };
            let goes_on = widgets::footer(ui, |ui| {
                if is_over {
                    menu::next_step_button(ui, shell, Screen::Battle);
                }
                main_button(ui, "go-on", label, true)
            });
            match goes_on {
                true if is_over => shell
                    .commands
                    .queue(|world: &mut World| menu::start_entry(world, "campaign-new")),
                true => action = Some(OverviewAction::PlayMonth),
                false => {}
            }
            self.verdict(ui);
            widgets::scrolling(ui, "realms", |ui| {
                for realm in self.ranking() {
                    action = action.take().or(self.realm(ui, realm));
                    if let Some(story) = self.stories.get(&realm) {
                        ui.add(Label::new(RichText::new(story).size(13.0)).wrap());
                        ui.add_space(4.0);
                    }
                }
            });
        });
        page(ui, |ui| {
            let tabs = [
                (Tab::Replay, "The war, month by month"),
                (Tab::Graphs, "Graphs"),
                (Tab::Map, "Map"),
            ];
            ui.choice("overview", &mut focus.tab, tabs);
            ui.separator();
            if focus.tab == Tab::Replay && focus.replay.is_none() {
                let plays = self.game.religion.winner.is_some() && !ui.settings().reduced_motion;
                focus.replay = MapReplay::new(&self.game, plays);
            }
            match (focus.tab, &mut focus.replay) {
                (Tab::Replay, Some(replay)) => replay.show(ui, &self.game),
                (Tab::Replay, None) => _ = ui.weak("This game has no earlier months on record."),
                (Tab::Graphs, _) => focus.graphs.show(ui, &self.game),
                (Tab::Map, _) => _ = focus.map.show(ui, &self.game, &Marks::default()),
            }
        });
        action
    }

    fn verdict(&self, ui: &mut Ui) {
        let game = &self.game;
        ui.vertical_centered(|ui| {
            let Some(winner) = game.religion.winner else {
                Icon("all-seeing-eye").show(ui, 72.0, ui.palette().dim);
                ui.title("The war goes on");
                ui.weak("No human rules a realm. Watch, or take one over.");
                return;
            };
            Icon("laurel-crown").show(ui, 64.0, parts::realm_colour(ui, winner));
            let victory = format!("{} has won", game[winner].nation);
            ui.label(RichText::new(victory).font(widgets::serif(32.0)));
            let months = counted(game.turn - 1, "month");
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
                .religion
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
        let standing = self.game[realm].standings.last();
        standing.map_or(0, |standing| standing[Measure::Provinces] as usize)
    }

    fn realm(&mut self, ui: &mut Ui, realm: RealmId) -> Option<OverviewAction> {
        let (game, mut action) = (self.game.clone(), None);
        let detail = match game[realm].fell {
            Some(turn) => format!("Fell on turn {turn}"),
            None => {
                let thrones = match religion::throne_points(&game, realm).total {
                    0 => "no throne".into(),
                    levels => counted(levels, "throne level"),
                };
                format!("{} · {thrones}", counted(self.land(realm), "province"))
            }
        };
        let buttons = |ui: &mut Ui| {
            if ui.row_button("Reports", true).clicked() {
                self.reports = Some((realm, Reports::new(&game, realm, self.turns.clone())));
                ui.request_repaint();
            }
            let is_open = game.religion.winner.is_none() && game[realm].fell.is_none();
            if is_open {
                let rule = ui.row_button("Rule", true);
                report::rect(ui, format_args!("rule:{}", realm.0), rule.rect);
                action = rule.clicked().then_some(OverviewAction::Rule(realm));
            }
        };
        ui.horizontal(|ui| {
            ui.set_height(40.0);
            ui.split(buttons, |ui| {
                parts::emblem(&game, realm).show(ui, 32.0, parts::realm_colour(ui, realm));
                let ruler = game[realm].ruler.name().unwrap_or("computer");
                parts::two_lines(ui, format!("{} ({ruler})", game[realm].nation), &detail);
            });
        });
        action
    }
}
