//! A human at the screen: the month's reports first, then the board, and the graphs on request.

use std::sync::Arc;

use bevy_egui::egui::Ui;

use super::graphs::Graphs;
use super::reports::{Exit, Reports};
use super::turn::Turn;
use crate::campaign::command::Command;
use crate::campaign::state::{Campaign, RealmId};
use crate::client::campaign::board::{Board, Request};
use crate::client::campaign::{main_button, page};
use crate::client::prelude::*;

pub struct TurnScreen {
    turn: Turn,
    page: Page,
    reports: Reports,
    graphs: Graphs,
    has_changed: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Page {
    Reports,
    Board,
    Graphs,
}

impl TurnScreen {
    pub fn new(game: &Campaign, realm: RealmId) -> Self {
        let turn = Turn::new(game, realm);
        Self {
            reports: Reports::new(&turn.view, realm),
            turn,
            page: Page::Reports,
            graphs: Graphs::default(),
            has_changed: false,
        }
    }

    pub fn realm(&self) -> RealmId {
        self.turn.realm
    }

    pub fn view(&self) -> &Arc<Campaign> {
        &self.turn.view
    }

    /// Whether the game has changed since this was last asked.
    pub fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.has_changed)
    }

    fn has_fallen(&self) -> bool {
        self.view()[self.realm()].fell.is_some()
    }

    pub fn bar_buttons(&mut self, ui: &mut Ui, game: &mut Campaign) {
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
            self.turn.redo(game);
            self.has_changed = true;
        }
        if ui.key_button("Undo", Hotkey::Undo, is_at_board && self.turn.can_undo()) {
            self.turn.undo(game);
            self.has_changed = true;
        }
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell, game: &mut Campaign, board: &mut Board) {
        let (view, before) = (self.view().clone(), self.page);
        match self.page {
            Page::Board => {
                for request in board.show(ui, &view) {
                    self.grant(request, shell, game);
                }
            }
            Page::Reports => {
                let way_on = if self.has_fallen() {
                    "Leave the war"
                } else {
                    "Give orders"
                };
                match self.reports.show(ui, shell, &view, way_on) {
                    Some(_) if self.has_fallen() => self.grant(Request::EndTurn, shell, game),
                    Some(Exit::To(province)) => {
                        board.look_at(province);
                        self.page = Page::Board;
                    }
                    Some(Exit::Done) => self.page = Page::Board,
                    None => {}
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

    pub fn grant(&mut self, request: Request, shell: &mut Shell, game: &mut Campaign) {
        let step = match request {
            Request::Commands(step) => step,
            Request::EndTurn => vec![Command::EndTurn],
            Request::Reports => return self.page = Page::Reports,
            Request::Play(sound) => return shell.play(sound),
            Request::Refuse(why) => return refuse(shell, why),
        };
        match self.turn.give(game, step) {
            Ok(()) => self.has_changed = true,
            Err(refusal) => refuse(shell, refusal),
        }
    }
}

fn refuse(shell: &mut Shell, why: impl std::fmt::Display) {
    shell.say(why);
    shell.play(Sound::Refuse);
}
