//! A human at the screen: the month's reports first, then the board, and the graphs on request.

use std::collections::BTreeSet;
use std::sync::Arc;

use bevy_egui::egui::{Color32, Frame, Margin, Panel, Ui};

use super::graphs::Graphs;
use super::reports::{Exit, Reports};
use super::throne_race::ThroneRace;
use super::turn::{Turn, TurnAction};
use crate::campaign::command::Command;
use crate::campaign::fog::View;
use crate::campaign::state::RealmId;
use crate::campaign::text;
use crate::client::campaign::board::{Board, Request};
use crate::client::campaign::{main_button, page};
use crate::client::prelude::*;

pub struct TurnScreen {
    pub turn: Turn,
    page: Page,
    reports: Reports,
    graphs: Graphs,
    race: ThroneRace,
    /// The realms whose offers the ruler has looked at.
    heard: BTreeSet<RealmId>,
    /// The session shows it, since only it can read an earlier month.
    pub month_wanted: Option<u32>,
    /// The session carries these out, since only it holds the true game.
    actions: Vec<TurnAction>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Page {
    Reports,
    Board,
    Graphs,
}

impl TurnScreen {
    /// `turns` are those whose reports can be read.
    pub fn new(turn: Turn, turns: Vec<u32>) -> Self {
        Self {
            reports: Reports::new(&turn.view, turn.realm, turns),
            race: ThroneRace::new(&turn.view),
            heard: BTreeSet::new(),
            month_wanted: None,
            turn,
            page: Page::Reports,
            graphs: Graphs::default(),
            actions: Vec::new(),
        }
    }

    pub fn realm(&self) -> RealmId {
        self.turn.realm
    }

    pub fn view(&self) -> &Arc<View> {
        &self.turn.view
    }

    pub fn take_actions(&mut self) -> Vec<TurnAction> {
        std::mem::take(&mut self.actions)
    }

    fn has_fallen(&self) -> bool {
        self.view()[self.realm()].fell.is_some()
    }

    pub fn bar_buttons(&mut self, ui: &mut Ui) {
        if self.has_fallen() {
            return;
        }
        if ui.key_button("Graphs", Hotkey::Graphs, true) {
            self.page = if self.page == Page::Graphs {
                Page::Board
            } else {
                Page::Graphs
            };
        }
        let is_at_board = self.page == Page::Board;
        if ui.key_button("Redo", Hotkey::Redo, is_at_board && self.turn.can_redo()) {
            self.actions.push(TurnAction::Redo);
        }
        if ui.key_button("Undo", Hotkey::Undo, is_at_board && self.turn.can_undo()) {
            self.actions.push(TurnAction::Undo);
        }
        self.race.show(ui, self.view(), self.realm());
    }

    /// What cannot wait: a rival who is about to win, and an offer that lapses with this turn.
    fn alerts(&mut self, ui: &mut Ui, board: &mut Board) {
        let (view, realm, palette) = (self.view().clone(), self.realm(), ui.palette());
        if let Some((words, throne)) = self.race.warning(&view, realm)
            && alert(
                ui,
                "throne-warning",
                (Icon("stone-throne"), palette.bad),
                &words,
                "Show",
            )
            && let Some(throne) = throne
        {
            board.look_at(throne);
            self.page = Page::Board;
        }
        let mut offers = view.diplomacy.offers.iter();
        let waiting = offers.find(|offer| {
            view.speaker(offer.to) == Some(realm)
                && view.errand(realm, offer.from).is_none()
                && !self.heard.contains(&offer.from)
        });
        if let Some(offer) = waiting {
            let (nation, noun) = (&view[offer.from].nation, text::treaty_noun(offer.kind));
            let words = format!("{nation} offers you a {noun}, which lapses with this turn.");
            let sign = (Icon("shaking-hands"), palette.accent);
            if alert(ui, "see-offer", sign, &words, "See the terms") {
                self.heard.insert(offer.from);
                board.open_realm(offer.from);
                self.page = Page::Board;
            }
        }
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell, board: &mut Board) {
        let (view, before) = (self.view().clone(), self.page);
        if !self.has_fallen() {
            self.alerts(ui, board);
        }
        match self.page {
            Page::Board => {
                for request in board.show(ui, shell, &view) {
                    self.grant(request, shell);
                }
            }
            Page::Reports => {
                let way_on = if self.has_fallen() {
                    "Leave the war"
                } else {
                    "Give orders"
                };
                match self.reports.show(ui, shell, &view, way_on) {
                    Some(Exit::Month(turn)) => self.month_wanted = Some(turn),
                    Some(_) if self.has_fallen() => self.grant(Request::EndTurn, shell),
                    Some(Exit::To(province)) => {
                        board.look_at(province);
                        self.page = Page::Board;
                    }
                    Some(Exit::Done) => self.page = Page::Board,
                    Some(Exit::PlayAgain) | None => {}
                }
            }
            Page::Graphs => page(ui, |ui| {
                let is_done = widgets::footer(ui, |ui| {
                    main_button(ui, "back-to-map", "Back to the map", true)
                });
                self.graphs.show(ui, &view);
                if is_done || ui.pressed(Hotkey::Cancel) {
                    self.page = Page::Board;
                }
            }),
        }
        if self.page != before {
            ui.request_repaint();
        }
    }

    pub fn grant(&mut self, request: Request, shell: &mut Shell) {
        let step = match request {
            Request::Commands(step) => step,
            Request::EndTurn => vec![Command::EndTurn],
            Request::Reports => return self.page = Page::Reports,
            Request::Play(sound) => return shell.play(sound),
            Request::Refuse(why) => return refuse(shell, why),
        };
        self.actions.push(TurnAction::Give(step));
    }
}

/// A strip across the top of the screen. Returns whether its button was pressed.
fn alert(
    ui: &mut Ui,
    name: &'static str,
    (icon, colour): (Icon, Color32),
    words: &str,
    verb: &str,
) -> bool {
    let frame = Frame::new()
        .fill(ui.palette().tinted(colour))
        .inner_margin(Margin::symmetric(16, 0));
    let strip = Panel::top(name)
        .exact_size(30.0)
        .resizable(false)
        .frame(frame);
    let row = |ui: &mut Ui| {
        icon.show(ui, 20.0, ui.palette().text);
        ui.line(words);
        ui.row_button(verb, true).named(name).clicked()
    };
    let shown = strip
        .show_separator_line(false)
        .show(ui, |ui| ui.horizontal_centered(row));
    shown.inner.inner
}

pub fn refuse(shell: &mut Shell, why: impl std::fmt::Display) {
    shell.say(why);
    shell.play(Sound::Refuse);
}
