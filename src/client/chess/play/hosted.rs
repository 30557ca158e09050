//! A game that another mode has asked for. It is played out once, unsaved, and handed back.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::controls::Order;
use super::{Autosave, Question, Sitting, sit_down};
use crate::chess::{Aids, Game, PerSide, Table};
use crate::client::chess::contest::Contest;
use crate::client::prelude::*;

/// Takes the game back, finished or not, and returns to its own screen.
pub type Host = fn(&mut World, Game);

/// Opens the play screen on a game between two people, or on a finished one to look through.
pub fn host_game(game: Game, players: PerSide<String>, host: Host) -> impl FnOnce(&mut World) {
    let table = Table {
        players,
        aids: Aids {
            hints: false,
            undo: false,
            ..Aids::default()
        },
        ..Table::default()
    };
    move |world| {
        sit_down(world, Contest::new(game, table), Autosave::default());
        world.resource_mut::<Sitting>().host = Some(host);
    }
}

impl Sitting {
    pub(super) fn back_button(&self, ui: &mut Ui) -> Option<Order> {
        let label = if self.contest.mover().is_some() {
            "Call off"
        } else {
            "Return"
        };
        ui.button(label).clicked().then_some(Order::HandBack)
    }

    /// Asks first if the game is not over.
    pub(super) fn leave_for_host(&mut self, shell: &mut Shell) {
        if self.contest.mover().is_some() {
            self.question = Some(Question::CallOff);
        } else {
            self.hand_back(shell);
        }
    }

    pub(super) fn hand_back(&self, shell: &mut Shell) {
        if let Some(host) = self.host {
            let game = self.contest.game.clone();
            shell
                .commands
                .queue(move |world: &mut World| host(world, game));
        }
    }
}
