//! The parts of the state that belong to no unit: resources of the `World`, and fields of `Flat`.

use arrayvec::ArrayVec;
use bevy::prelude::{Deref, DerefMut, Resource};
use serde::{Deserialize, Serialize};
use strum::EnumCount;

use super::{Unit, UnitId};
use crate::chess::units::KindId;
use crate::chess::{Outcome, PerSide, Side, Square, Squares};

/// A graveyard forgets its oldest entry beyond this many.
pub const MAX_BURIED: usize = 64;
/// One of each kind on each square.
const MAX_MARKS: usize = 3 * 64;
/// A full board, and a Butterfly summoned on each square, can die between two emptyings.
const MAX_DEATHS: usize = 2 * 64;

#[derive(Clone, Copy, Debug, Default, Resource)]
pub struct Calendar {
    pub ply: u32,
    pub decay: bool,
    pub king_drain: bool,
    pub outcome: Option<Outcome>,
    pub next_id: u16,
}

#[derive(Clone, Copy, Debug, Default, Resource, Deref, DerefMut)]
pub struct Morale(pub PerSide<i32>);

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, strum::Display,
)]
#[strum(serialize_all = "lowercase")]
pub enum MarkKind {
    Thunder,
    Meteor,
    Butterfly,
}

impl MarkKind {
    /// The plies from its placing to its fall.
    pub const fn delay(self) -> u32 {
        match self {
            Self::Thunder => 8,
            Self::Meteor => 12,
            Self::Butterfly => 41,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mark {
    pub at: Square,
    pub kind: MarkKind,
    /// The ply in whose upkeep it falls.
    pub due: u32,
    /// The side and tier of whoever placed it.
    #[serde(default)]
    pub side: Side,
    #[serde(default)]
    pub tier: u8,
}

/// In scan order.
#[derive(Clone, Debug, Default, Resource, Deref, DerefMut)]
pub struct Marks(pub ArrayVec<Mark, MAX_MARKS>);

impl Marks {
    pub fn squares(&self, kind: MarkKind) -> Squares {
        self.iter()
            .filter(|mark| mark.kind == kind)
            .map(|mark| mark.at)
            .collect()
    }

    /// Adds a mark to a square that has none of its kind.
    pub fn add(&mut self, mark: Mark) {
        let place = self.partition_point(|other| *other < mark);
        self.insert(place, mark);
    }
}

#[derive(Clone, Debug, Default, Resource)]
pub struct Graves {
    pub squares: PerSide<Squares>,
    /// Whether the side has ever had a death square.
    pub has_lost: PerSide<bool>,
    /// Fallen champions, oldest first.
    pub yard: PerSide<ArrayVec<KindId, MAX_BURIED>>,
}

/// A death whose effects are still to come.
#[derive(Clone, Copy, Debug)]
pub struct Death {
    /// As it was, but on its place of death.
    pub unit: Unit,
    pub in_melee: bool,
    /// The caster of the Destroy that killed it, whom its effects pass by.
    pub caster: Option<UnitId>,
}

/// Oldest first. It is empty whenever a player is to act.
#[derive(Clone, Debug, Default, Resource, Deref, DerefMut)]
pub struct DeathQueue(pub ArrayVec<Death, MAX_DEATHS>);

/// A reason for a rule to look at a unit. A rule whose tag is on no square returns at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount)]
pub enum Tag {
    King,
    Minion,
    Transparent,
    Enchanted,
    /// Has a status.
    Afflicted,
    Promotes,
    /// Pulls, attacks or cures by itself.
    Triggers,
    Guards,
    /// Has an upkeep passive other than promotion, or is doomed.
    Ages,
    /// Reacts to the deaths of others.
    Mourns,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Tags(u16);

impl Tags {
    #[must_use]
    pub fn with(self, tag: Tag, applies: bool) -> Self {
        Self(self.0 | u16::from(applies) << tag as u16)
    }
}

/// Where each side's units stand, and the units with each tag.
#[derive(Clone, Copy, Debug, Default, Resource)]
pub struct Index {
    sides: [Squares; 2],
    tags: [Squares; Tag::COUNT],
}

impl Index {
    pub fn side(&self, side: Side) -> Squares {
        self.sides[side as usize]
    }

    pub fn tagged(&self, tag: Tag) -> Squares {
        self.tags[tag as usize]
    }

    #[inline]
    pub fn add(&mut self, at: Square, side: Side, Tags(mut tags): Tags) {
        self.sides[side as usize].insert(at);
        while tags != 0 {
            self.tags[tags.trailing_zeros() as usize].insert(at);
            tags &= tags - 1;
        }
    }

    #[inline]
    pub fn remove(&mut self, at: Square) {
        for set in self.sides.iter_mut().chain(&mut self.tags) {
            set.remove(at);
        }
    }
}
