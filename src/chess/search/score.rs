//! How good a position is.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::chess::{Outcome, Side};

/// A win on the spot. One that is `n` plies away scores `n` less.
pub(super) const WIN: i32 = 30_000;
/// Every score from this one up is a forced win.
pub(super) const DECIDED: i32 = WIN - 1000;
/// The lead that makes the odds of winning e to 1. Tuning holds the evaluation to this scale.
pub(super) const ODDS_SCALE: f32 = 450.0;

/// A Pawn is worth about 100, and a point of morale about 35.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Score(pub i32);

impl Score {
    /// The score of a game that ends `plies` from now.
    pub fn of_outcome(outcome: Outcome, side: Side, plies: usize) -> Self {
        Self(match outcome.winner {
            Some(winner) if winner == side => WIN - plies as i32,
            Some(_) => plies as i32 - WIN,
            None => 0,
        })
    }

    /// Converts between White's view and that of `side`.
    #[must_use]
    pub fn for_white(self, side: Side) -> Self {
        match side {
            Side::White => self,
            Side::Black => Self(-self.0),
        }
    }

    /// The share of the game's point that it promises, from 0 to 1.
    pub fn share(self) -> f32 {
        1.0 / (1.0 + (-self.0 as f32 / ODDS_SCALE).exp())
    }

    /// The plies to a forced end: positive for a win, and negative for a loss.
    pub fn plies_to_end(self) -> Option<i32> {
        (self.0.abs() >= DECIDED).then(|| (WIN - self.0.abs()) * self.0.signum())
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verb = if self.0 > 0 { "wins" } else { "loses" };
        match self
            .plies_to_end()
            .map(|plies| plies.unsigned_abs().div_ceil(2))
        {
            Some(0) => f.write_str(verb),
            Some(moves) => write!(f, "{verb} in {moves}"),
            None => write!(f, "{:+.1}", f64::from(self.0) / 100.0),
        }
    }
}
