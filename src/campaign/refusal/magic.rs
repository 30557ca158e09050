//! Why a ritual cannot be cast.

use crate::battle::magic::{Path, School};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RitualRefusal {
    NeedsTarget,
    TakesNoTarget,
    OutOfRange,
    NoSuchGlobal,
    DispelsNothing,
    NoSuchRitual,
    TooManyGems,
    Lacks(Vec<Shortfall>),
    AlreadyThere,
    /// What it must be, in the ritual's own words.
    UnsuitedTarget(String),
    NoTargetInRange,
    MageLacks {
        name: String,
        lacks: Vec<Shortfall>,
    },
}

/// Something that keeps a mage from a ritual.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shortfall {
    Path(Path, u8),
    Research(School, u8),
    Laboratory,
    /// A condition, in the ritual's own words.
    Need(String),
    GlobalToDispel,
    /// So many more.
    Gems(Path, i32),
}
