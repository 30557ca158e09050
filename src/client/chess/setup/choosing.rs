//! How far the choice of armies has got. It goes with a player into the builder and its drafts.

use bevy_egui::egui::Ui;
use serde::{Deserialize, Serialize};

use super::Terms;
use crate::chess::{Army, Owner, SavedArmy, Side};
use crate::client::chess::board::side_colour;
use crate::client::prelude::*;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Choosing {
    pub(super) terms: Terms,
    /// White's army, once it is Black's turn to choose.
    pub(super) white: Option<Army>,
}

impl Choosing {
    pub(super) fn new(terms: Terms) -> Self {
        Self { terms, white: None }
    }

    pub fn side(&self) -> Side {
        match self.white {
            None => Side::White,
            Some(_) => Side::Black,
        }
    }

    pub fn player(&self) -> String {
        self.terms.options().name(self.side())
    }

    pub fn budget(&self) -> u32 {
        self.terms.budgets[self.side()]
    }

    pub fn owner(&self) -> Owner {
        Owner::of(&self.terms.options(), self.side())
    }

    /// The armies that the player has saved behind the cover.
    pub fn own_armies(&self, shell: &mut Shell) -> Vec<SavedArmy> {
        let mut notices = Vec::new();
        let armies = self.owner().armies(&shell.home, &mut notices);
        // As passing messages, because a warning would stay up for the other player.
        for notice in notices {
            shell.say(notice);
        }
        armies
    }

    /// Shows the cover. Returns true once the player is ready.
    pub fn hand_over(&self, ui: &mut Ui) -> bool {
        let colour = side_colour(&ui.palette(), self.side());
        let task = "Choose or build your army while the other looks away.";
        widgets::hand_over(ui, &self.player(), task, colour)
    }
}
