//! Challenges: beat a fixed enemy on a budget, with a choice of units and a goal.
//!
//! A [`Challenge`] holds a whole battle. Its defender is the enemy and its attacker is the known
//! solution, whose commanders and squads the player's take the place of. An [`Attempt`] fights that
//! battle on fixed seeds and awards the stars, and a [`Defeat`] says what went wrong in a lost one.

mod attempt;
mod baseline;
mod check;
mod defeat;
mod goal;
mod kept;
mod order;
mod recruiting;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use super::Level;
use crate::files::{Document, Version};
pub use attempt::{Attempt, BATTLES, MAX_STARS, Star, WINS_NEEDED};
pub use check::check;
pub use defeat::Defeat;
#[cfg(test)]
pub use defeat::Setback;
pub use goal::Goal;
pub use kept::KeptArmies;
pub use order::{Chapter, chapters, list, next};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Challenge {
    pub version: Version,
    pub name: String,
    /// The brief, which the player always sees.
    #[serde(default)]
    pub about: String,
    /// Shown only on request.
    #[serde(default)]
    pub hint: String,
    #[serde(default)]
    pub goal: Goal,
    /// In the points of [`army_cost`](super::generate::army_cost).
    pub budget: i64,
    pub stars: StarLimits,
    pub offer: Offer,
    /// The attacker's research, bless and province come free to the player.
    pub battle: Level,
}

impl Document for Challenge {
    const KIND: &'static str = "Challenge";
}

/// What a win must stay within to earn the second star and the third.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StarLimits {
    /// The points that the army costs.
    pub thrift: i64,
    /// The player's dead in the typical battle.
    pub losses: u32,
}

/// What the budget can be spent on, each as often as the player likes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Offer {
    /// The player starts with one of the first.
    pub commanders: Vec<String>,
    #[serde(default)]
    pub troops: Vec<String>,
    #[serde(default)]
    pub items: Vec<String>,
    /// Whether mages may buy gems and blood slaves.
    #[serde(default)]
    pub gems: bool,
}
