//! Who plays a game, and on what terms. It is saved with the game, and no rule reads it.

use serde::{Deserialize, Serialize};

use super::{PerSide, Side, Strength};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Table", default, deny_unknown_fields)]
pub struct MatchOptions {
    /// People's names, which may be empty.
    pub players: PerSide<String>,
    /// The sides that the computer plays.
    pub computers: PerSide<Option<Strength>>,
    /// Varies the computer's play.
    pub seed: u64,
    pub aids: Aids,
    pub time: Option<TimeControl>,
    /// The time that each side has left.
    pub clocks_ms: Option<PerSide<u64>>,
    /// The result counts for the players' ratings.
    pub rated: bool,
    /// The armies are the players' own, and go with them when they change colours.
    pub own_armies: bool,
    /// The part of the level's bonus morale that was given to the player and not to the colour.
    pub handicap: PerSide<u16>,
}

/// The help that the players have agreed to allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Aids {
    pub preview: bool,
    pub threats: bool,
    /// The evaluation bar too.
    pub hints: bool,
    pub undo: bool,
}

impl Default for Aids {
    fn default() -> Self {
        Self {
            preview: true,
            threats: true,
            hints: true,
            undo: true,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TimeControl {
    /// For each side's whole game.
    pub minutes: u16,
    /// Added after each move.
    pub extra_seconds: u16,
}

/// Names are the same player whatever their letter case.
pub fn is_same_name(first: &str, second: &str) -> bool {
    first.trim().to_lowercase() == second.trim().to_lowercase()
}

impl MatchOptions {
    /// What a side's player is called, if anything.
    pub fn player(&self, side: Side) -> Option<String> {
        let person = Some(self.players[side].trim()).filter(|name| !name.is_empty());
        match self.computers[side] {
            Some(strength) => Some(format!("{} computer", strength.label())),
            None => person.map(str::to_owned),
        }
    }

    /// The player, or else the colour.
    pub fn name(&self, side: Side) -> String {
        self.player(side).unwrap_or_else(|| side.to_string())
    }

    /// Who plays whom: `Ada v Club computer`.
    pub fn title(&self) -> String {
        format!("{} v {}", self.name(Side::White), self.name(Side::Black))
    }

    pub fn is_person(&self, side: Side) -> bool {
        self.computers[side].is_none()
    }

    /// The side of the one person who plays against the computer.
    pub fn lone_person(&self) -> Option<Side> {
        Side::BOTH
            .into_iter()
            .find(|&side| self.is_person(side) && !self.is_person(side.other()))
    }

    /// The same players in each other's seats, with full clocks.
    pub fn swapped(&self) -> Self {
        Self {
            players: PerSide::from_fn(|side| self.players[side.other()].clone()),
            computers: PerSide::from_fn(|side| self.computers[side.other()]),
            handicap: PerSide::from_fn(|side| self.handicap[side.other()]),
            clocks_ms: None,
            ..self.clone()
        }
    }
}
