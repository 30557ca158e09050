//! What a realm is told of the month that has passed.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::fight::FightId;
use super::ids::ProvinceId;
use crate::files::is_default;

/// It holds its words, so that it still says what happened after the rules have changed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Report {
    pub topic: Topic,
    pub text: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub glance: Glance,
    #[serde(default, skip_serializing_if = "is_default")]
    pub province: Option<ProvinceId>,
    /// The rolls that decided it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub checks: Vec<CheckRecord>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fight: Option<FightId>,
}

/// What a report says to a ruler who only skims it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Glance {
    #[serde(skip_serializing_if = "is_default")]
    pub tone: Tone,
    /// Only weighty news has one.
    #[serde(skip_serializing_if = "is_default")]
    pub headline: String,
    /// A few words each: the losses, the commanders who fell, what was unlocked.
    #[serde(skip_serializing_if = "is_default")]
    pub points: Vec<(Tone, String)>,
}

/// How news bears on the realm that is told it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tone {
    #[default]
    Plain,
    Good,
    Bad,
}

impl Tone {
    pub fn of(is_good: bool) -> Self {
        if is_good { Self::Good } else { Self::Bad }
    }
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    IntoStaticStr,
    VariantArray,
)]
pub enum Topic {
    /// Something that all the world hears of.
    Proclamation,
    Diplomacy,
    Battle,
    Siege,
    Intrigue,
    Magic,
    Faith,
    Event,
    Realm,
    /// An order that could not be carried out.
    DroppedOrder,
}

/// A roll that a report shows. A report holds what it was for, and its dice, in words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Check")]
pub enum CheckRecord<What = String, Thrown = String> {
    /// A d100 that passes at or under `percent`.
    Chance {
        what: What,
        percent: i32,
        rolled: i32,
    },
    /// Two sides, each a number and its dice.
    Contest {
        what: What,
        ours: (i32, i32),
        theirs: (i32, i32),
        won: bool,
    },
    /// An amount, with its dice: "a 20-sided die".
    Amount {
        what: What,
        dice: Thrown,
        rolled: i32,
    },
}

impl<What, Thrown> CheckRecord<What, Thrown> {
    pub fn passed(&self) -> bool {
        match *self {
            Self::Chance {
                percent, rolled, ..
            } => rolled <= percent,
            Self::Contest { won, .. } => won,
            Self::Amount { .. } => true,
        }
    }
}
