//! A unit on the board, as the rules read it.

use bevy::prelude::Component;
use serde::{Deserialize, Serialize};

use crate::chess::units::KindId;
use crate::chess::{Offset, Side, Square};

/// Follows a unit wherever it goes. A unit that transforms gets a new one.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Component,
    Serialize,
    Deserialize,
)]
#[serde(transparent)]
pub struct UnitId(pub u16);

/// A move map's place in the rule book's table. It is never saved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Component)]
pub struct MapId(pub u16);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Status {
    Frozen,
    Petrified,
    Poisoned,
    Compelled,
}

impl Status {
    pub const ALL: [Self; 4] = [
        Self::Frozen,
        Self::Petrified,
        Self::Poisoned,
        Self::Compelled,
    ];
}

/// The plies left on each status. For part of an upkeep a status lingers with none left, so the
/// count is stored plus one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Timers([u8; 4]);

impl Timers {
    pub fn get(self, status: Status) -> Option<u8> {
        self.0[status as usize].checked_sub(1)
    }

    pub fn set(&mut self, status: Status, plies: Option<u8>) {
        self.0[status as usize] = plies.map_or(0, |plies| plies.saturating_add(1));
    }

    pub fn left(self, status: Status) -> u8 {
        self.get(status).unwrap_or(0)
    }

    pub fn is_running(self, status: Status) -> bool {
        self.left(status) > 0
    }

    pub fn is_clear(self) -> bool {
        self.bits() == 0
    }

    pub fn bits(self) -> u32 {
        u32::from_le_bytes(self.0)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Unit {
    pub id: UnitId,
    pub kind: KindId,
    pub map: MapId,
    pub at: Square,
    pub side: Side,
    pub value: u16,
    pub timers: Timers,
    /// The way that it steps while compelled.
    pub heading: Offset,
    /// The actions, of both sides, until its enchant ends.
    pub enchanted: u8,
    /// The steps that a Dove owes.
    pub owed: u8,
    pub moved: bool,
    pub original_king: bool,
    pub nullified: bool,
    pub voided: bool,
    /// By a butterfly mark.
    pub doomed: bool,
}

impl Unit {
    /// Whether it is frozen or petrified.
    pub fn is_held(&self) -> bool {
        self.timers.is_running(Status::Frozen) || self.timers.is_running(Status::Petrified)
    }

    pub fn end_status(&mut self, status: Status) {
        self.timers.set(status, None);
        if status == Status::Compelled {
            self.heading = Offset::default();
        }
    }
}
