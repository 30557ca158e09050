//! The kinds of land and border, and the names that generated provinces get.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::{EnumCount, IntoStaticStr, VariantArray};

use crate::set::members;

/// A way of naming places: a root, set into a form such as `"{}wood"` or `"The {} Fens"`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Tongue", deny_unknown_fields)]
pub struct PlaceNames {
    pub roots: Vec<String>,
    /// For plains, and for any ground with no forms of its own.
    pub forms: Vec<String>,
    #[serde(default)]
    pub by_ground: BTreeMap<Ground, Vec<String>>,
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    EnumCount,
    IntoStaticStr,
    VariantArray,
)]
pub enum Ground {
    Farm,
    Forest,
    Highland,
    Mountain,
    Swamp,
    Waste,
    Cave,
    Sea,
    /// With `Sea`.
    Deep,
    FreshWater,
}

members!(Ground);

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray,
)]
pub enum Crossing {
    #[default]
    Open,
    Road,
    River,
    Pass,
    Impassable,
}

impl Crossing {
    /// By any army, in any weather.
    pub fn is_walkable(self) -> bool {
        matches!(self, Self::Open | Self::Road)
    }
}
