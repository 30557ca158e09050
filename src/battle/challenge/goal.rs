//! What a battle must achieve to count as won.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::battle::odds::Run;
use crate::battle::{Fate, Level, Side};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Goal {
    /// Hold the field.
    #[default]
    Win,
    /// Hold the field by the end of this round.
    WinBy(u32),
    /// Kill the enemy commander of this name, whoever then holds the field.
    Kill(String),
    /// Hold the field with the player's commander of this name still alive.
    Protect(String),
}

impl Goal {
    /// The side and the name of the commander that it is about.
    pub fn subject(&self) -> Option<(Side, &str)> {
        match self {
            Self::Win | Self::WinBy(_) => None,
            Self::Kill(name) => Some((Side::Defender, name)),
            Self::Protect(name) => Some((Side::Attacker, name)),
        }
    }

    /// That commander's side, and its place among the side's commanders in `level`.
    pub fn subject_in(&self, level: &Level) -> Option<(Side, usize)> {
        let (side, name) = self.subject()?;
        let mut commanders = level.army(side).commanders.iter();
        Some((side, commanders.position(|one| one.name == name)?))
    }

    /// Whether a run of `level` achieved it.
    pub fn is_met(&self, level: &Level, run: &Run) -> bool {
        let holds_field = run.winner == Side::Attacker;
        let fate = self
            .subject_in(level)
            .and_then(|(side, place)| run.losses(side).commanders.get(place).copied());
        match self {
            Self::Win => holds_field,
            Self::WinBy(round) => holds_field && run.rounds <= *round,
            Self::Kill(_) => fate == Some(Fate::Dead),
            Self::Protect(_) => holds_field && fate.is_some_and(|fate| fate != Fate::Dead),
        }
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Win => write!(f, "Win the battle"),
            Self::WinBy(round) => write!(f, "Win by the end of round {round}"),
            Self::Kill(name) => write!(f, "Kill {name}"),
            Self::Protect(name) => write!(f, "Win, and keep {name} alive"),
        }
    }
}
