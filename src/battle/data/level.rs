//! A battle as a file holds it: the place, the two armies, and any content of its own.

use std::collections::BTreeMap;

use bevy::prelude::Resource;
use serde::{Deserialize, Serialize};
use strum::{EnumMessage, IntoStaticStr, VariantArray};

use super::{Armour, Army, Nation, Scenery, Season, Unit, Weapon};
use crate::battle::magic::{Blessing, Item, Spell};
use crate::files::{Document, Version, is_default};
use crate::set::members;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Battle", deny_unknown_fields)]
pub struct Level {
    pub version: Version<{ Level::VERSION }>,
    #[serde(default)]
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub about: String,
    /// The name of a file in the user's `rosters` folder that it draws on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub roster: Option<String>,
    /// Left out, it is rolled from the scales.
    #[serde(default, skip_serializing_if = "is_default")]
    pub weather: Option<Weather>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub scales: Scales,
    #[serde(default, skip_serializing_if = "is_default")]
    pub terrain: Terrain,
    #[serde(default, skip_serializing_if = "is_default")]
    pub light: Light,
    #[serde(default, skip_serializing_if = "is_default")]
    pub venue: Venue,
    #[serde(default, skip_serializing_if = "is_default")]
    pub season: Season,
    #[serde(default, skip_serializing_if = "is_default")]
    pub scenery: Vec<Scenery>,
    /// The dead of the province, whom spells raise as soulless. Left out, there are enough.
    #[serde(default, skip_serializing_if = "is_default")]
    pub corpses: Option<u32>,
    /// Whether the defender stands behind a wall with a gate.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fort: bool,
    /// Whether the attacker ambushes the defender's commander, who has only its bodyguards.
    #[serde(default, skip_serializing_if = "is_default")]
    pub assassination: bool,
    /// The side for which each of the living who falls rises again, and the unit that it rises as.
    #[serde(default, skip_serializing_if = "is_default")]
    pub haunting: Option<(Side, String)>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub weapons: BTreeMap<String, Weapon>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub armour: BTreeMap<String, Armour>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub units: BTreeMap<String, Unit>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub spells: BTreeMap<String, Spell>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub items: BTreeMap<String, Item>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub blessings: BTreeMap<String, Blessing>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub nations: BTreeMap<String, Nation>,
    pub attacker: Army,
    pub defender: Army,
}

impl Document for Level {
    const KIND: &'static str = "Battle";
    const VERSION: u32 = 3;
    const LINE_DEPTH: usize = 5;
}

impl Level {
    /// The army of one of [`Side::ARMIES`].
    pub fn army(&self, side: Side) -> &Army {
        if side == Side::Attacker {
            &self.attacker
        } else {
            &self.defender
        }
    }

    pub fn army_mut(&mut self, side: Side) -> &mut Army {
        if side == Side::Attacker {
            &mut self.attacker
        } else {
            &mut self.defender
        }
    }

    /// Whether weather can reach the field.
    pub fn has_sky(&self) -> bool {
        self.terrain.has_sky() && self.venue != Venue::Void
    }

    /// The candles in the province as this side feels them: negative if they are the enemy's.
    pub fn candles(&self, side: Side) -> i32 {
        match side {
            Side::Wild => 0,
            _ => self.army(side).candles - self.army(side.enemy()).candles,
        }
    }
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// Starts on the left.
    Attacker,
    Defender,
    /// Horrors and other uncontrolled units, hostile to both armies.
    Wild,
}

impl Side {
    pub const ARMIES: [Self; 2] = [Self::Attacker, Self::Defender];
    pub const ALL: [Self; 3] = [Self::Attacker, Self::Defender, Self::Wild];

    /// Its field in a level.
    pub fn key(self) -> &'static str {
        ["attacker", "defender", "wild"][self as usize]
    }

    /// The other army.
    pub fn enemy(self) -> Self {
        if self == Self::Attacker {
            Self::Defender
        } else {
            Self::Attacker
        }
    }

    /// The step in x that leads away from its own edge.
    pub fn forward(self) -> i32 {
        if self == Self::Attacker { 1 } else { -1 }
    }
}

#[derive(
    Resource,
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    EnumMessage,
    IntoStaticStr,
    VariantArray,
)]
pub enum Weather {
    /// No effect.
    #[default]
    Clear,
    /// Flying and fire spells tire twice as much, flames go out and heat auras are halved.
    Rain,
    /// Flying tires twice as much, flames go out and heat auras are halved.
    Snow,
    /// Rain, with precision halved, half of all mundane missiles lost, and no flying.
    Storm,
    /// Precision is halved.
    Mist,
}

members!(Weather);

/// The province's scales, each from -3 to 3.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scales {
    #[serde(skip_serializing_if = "is_default")]
    pub order: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub production: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub heat: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub growth: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub luck: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub magic: i32,
}

impl Scales {
    /// Each scale by its field's name.
    pub fn named(self) -> [(&'static str, i32); 6] {
        [
            ("order", self.order),
            ("production", self.production),
            ("heat", self.heat),
            ("growth", self.growth),
            ("luck", self.luck),
            ("magic", self.magic),
        ]
    }
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    EnumMessage,
    IntoStaticStr,
    VariantArray,
)]
pub enum Terrain {
    /// No effect.
    #[default]
    Plain,
    /// No effect.
    Farm,
    /// Vines hold harder.
    Forest,
    /// No effect but on some spells.
    Mountain,
    /// No effect.
    Swamp,
    /// Vines hold less.
    Waste,
    /// Dark, with no weather.
    Cave,
    /// Under water: no weather or fire, few missiles, and swinging weapons are slow.
    Sea,
    /// Under water, and dark.
    DeepSea,
}

impl Terrain {
    pub fn is_under_water(self) -> bool {
        matches!(self, Self::Sea | Self::DeepSea)
    }

    pub fn has_sky(self) -> bool {
        !self.is_under_water() && self != Self::Cave
    }
}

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
    Serialize,
    Deserialize,
    EnumMessage,
    IntoStaticStr,
    VariantArray,
)]
pub enum Light {
    /// No effect.
    #[default]
    Day,
    /// Attack, defence and precision -3.
    Night,
    /// Attack, defence and precision -6.
    Darkness,
}

/// Where a battle is fought. Anywhere but in a province the field is small, and to rout is to die.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Venue {
    #[default]
    Province,
    Arena,
    /// Nobody conserves gems there, or is sent home from it.
    OtherPlane,
    /// Another plane, with no weather, that halves the precision of all but the void-sane.
    Void,
}

impl Venue {
    pub fn is_other_plane(self) -> bool {
        matches!(self, Self::OtherPlane | Self::Void)
    }
}
