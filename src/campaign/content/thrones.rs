//! Thrones, as files hold them.

use serde::{Deserialize, Serialize};

use crate::battle::Scales;
use crate::battle::magic::Gems;

/// A kind of throne. Its benefits begin when it is claimed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Seat", default, deny_unknown_fields)]
pub struct ThroneKind {
    pub about: String,
    pub icon: String,
    /// What it counts for towards victory.
    pub level: i32,
    /// Temple checks a month.
    pub checks: usize,
    pub gold: i32,
    pub gems: Gems,
    /// Added to the god's dominion strength.
    pub dominion: i32,
    pub conflict_bonus: i32,
    /// Added to the god's scales.
    pub scales: Scales,
    /// The independent commanders who hold it at first, each with its troops.
    pub guards: Vec<ThroneGuard>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Guard", deny_unknown_fields)]
pub struct ThroneGuard {
    pub leader: String,
    pub troops: Vec<(String, usize)>,
}
