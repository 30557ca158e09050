//! The only form in which screens and computer rulers hold the game.

use std::ops::Deref;

use serde::{Deserialize, Serialize};

use crate::campaign::state::{Campaign, whole};

/// A copy of the game with all that its viewer must not know taken out.
///
/// It reads as a [`Campaign`], so that every rule can answer questions about it. The reverse does
/// not hold: code that asks for a `View` cannot be handed the true game by mistake.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct View(#[serde(with = "whole")] pub(super) Campaign);

impl View {
    /// For a game that has no secrets left: one that is over or not begun, or that no human plays.
    pub fn without_fog(campaign: Campaign) -> Self {
        Self(campaign)
    }

    /// For trying a command out. What the rules do to a view can tell nothing that it lacks.
    pub(in crate::campaign) fn known_mut(&mut self) -> &mut Campaign {
        &mut self.0
    }
}

impl Deref for View {
    type Target = Campaign;

    fn deref(&self) -> &Campaign {
        &self.0
    }
}
