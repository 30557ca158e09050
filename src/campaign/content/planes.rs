//! The other planes, and what each does to those who are lost in it.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use crate::battle::Light;
use crate::battle::magic::Path;

/// What a plane does each month to those who are lost in it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Peril", default, deny_unknown_fields)]
pub struct PlaneHazards {
    /// The faces of the open die of insanity that they gain.
    pub insanity: i32,
    /// The chance in percent that they are attacked.
    pub attack: i32,
    /// The first of the attackers, whose opening spell sets the plane's climate.
    pub leader: String,
    pub troops: String,
    /// The attackers number `count` and as many d4 as `dice`, the leader included.
    pub count: i32,
    pub dice: i32,
    pub light: Light,
}

impl Plane {
    /// As it stands in a sentence.
    pub fn name(self) -> &'static str {
        match self {
            Self::Inferno => "the Inferno",
            Self::FrozenHell => "the Frozen Hell",
            Self::Void => "the Void",
        }
    }

    /// Where a banishing spell of a path sends its victim.
    pub fn opened_by(path: Path) -> Self {
        match path {
            Path::Fire | Path::Blood => Self::Inferno,
            Path::Water | Path::Death => Self::FrozenHell,
            _ => Self::Void,
        }
    }
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray,
)]
pub enum Plane {
    Inferno,
    FrozenHell,
    Void,
}
