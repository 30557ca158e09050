//! A human at the screen: the month's reports first, then the board, and the graphs on request.

use std::sync::Arc;

use bevy_egui::egui::Ui;

use super::graphs::Graphs;
use super::reports::{Exit, Reports};
use super::turn::{Turn, TurnAction};
use crate::campaign::command::Command;
use crate::campaign::fog::View;
use crate::campaign::state::RealmId;
use crate::client::campaign::board::{Board, Request};
use crate::client::campaign::{main_button, page};
use crate::client::prelude::*;

pub struct TurnScreen {
    pub turn: Turn,
    page: Page,
    reports: Reports,
    graphs: Graphs,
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
    pub fn new(turn: Turn) -> Self {
        Self {
            reports: Reports::new(&turn.view, turn.realm),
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
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell, board: &mut Board) {
        let (view, before) = (self.view().clone(), self.page);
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
                    Some(_) if self.has_fallen() => self.grant(Request::EndTurn, shell),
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

pub fn refuse(shell: &mut Shell, why: impl std::fmt::Display) {
    shell.say(why);
    shell.play(Sound::Refuse);
}
