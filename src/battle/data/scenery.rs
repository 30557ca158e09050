//! What a level says of how its field looks. No rule reads any of it.

use serde::{Deserialize, Serialize};
use strum::{EnumMessage, IntoStaticStr, VariantArray};

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    EnumMessage,
    IntoStaticStr,
    VariantArray,
)]
pub enum Season {
    /// Fresh green and blossom. It matters only to units with a seasonal power.
    Spring,
    /// It matters only to units with a seasonal power.
    #[default]
    Summer,
    /// Red leaves and a low sun. It matters only to units with a seasonal power.
    Autumn,
    /// Bare trees, and snow unless it is hot. It matters only to units with a seasonal power.
    Winter,
}

/// Places and sizes are in squares of an 80 by 40 field, and are scaled to the real one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
#[serde(deny_unknown_fields)]
pub enum Scenery {
    /// Shallow enough to wade anywhere.
    River {
        width: i32,
        through: Vec<(i32, i32)>,
    },
    Road {
        width: i32,
        through: Vec<(i32, i32)>,
    },
    Patch {
        of: GroundCover,
        at: (i32, i32),
        radius: i32,
    },
    /// It stands beyond the far edge, since nobody could walk through it.
    Landmark { kind: Landmark, x: i32 },
}

impl Scenery {
    /// The most that a level may have, and the most points of one river or road.
    pub const MAX_COUNT: usize = 32;
    pub const MAX_POINTS: usize = 16;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum GroundCover {
    Mud,
    Flowers,
    Bones,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, VariantArray,
)]
pub enum Landmark {
    Village,
    Windmill,
    Castle,
    Ruin,
    StandingStones,
    Camp,
    Graves,
    Obelisk,
    Shipwreck,
}
