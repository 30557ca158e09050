//! The economy's content, as files hold it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::data::CampaignData;
use super::ground::Ground;
use super::unit_type::UnitName;
use crate::battle::Scales;
use crate::battle::magic::{Gems, Path, Paths};
use crate::files::is_default;
use crate::set::Set;

pub const MAX_BUILDING_MONTHS: i32 = 60;
/// The world holds only one of each item of this level.
pub const UNIQUE_ITEM_LEVEL: u8 = 8;
/// No site is hidden deeper.
pub const MAX_SITE_LEVEL: u8 = 4;
/// The places for a site that a province has.
pub const MAX_SITES: usize = 8;

/// The prices and chances that are the same for every realm.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Economy {
    pub temple: i32,
    pub laboratory: i32,
    /// The points that each level of a school takes, from the first.
    pub research: Vec<i32>,
    /// The gems that an item takes for each level that it needs in a path, from the first.
    pub forging: Vec<i32>,
    /// The gems for a first level in a path.
    pub first_empowerment: i32,
    /// The gems for any other, for each level that the mage will then have.
    pub empowerment: i32,
    /// The chance that each place for a site in a plain holds one.
    pub plain_sites: i32,
    /// The same on other ground. A province has the best chance among its grounds.
    pub sites: BTreeMap<Ground, i32>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FortKind {
    /// Each fort is built on the tier below it, from 0.
    pub tier: usize,
    pub gold: i32,
    pub months: i32,
    pub administration: i32,
    pub commander_points: i32,
    /// More recruitment points, in percent.
    pub recruitment: i32,
    pub stores: i32,
    pub wall: i32,
}

/// A place of power. Its scales, sickness, slow ageing, conflict and fire act even while it is hidden.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SiteKind {
    pub about: String,
    /// The path and level that find it. With none, it is in plain sight.
    #[serde(skip_serializing_if = "is_default")]
    pub hidden: Option<(Path, u8)>,
    #[serde(skip_serializing_if = "is_default")]
    pub habitat: Habitat,
    /// The nation in whose capital it lies.
    #[serde(skip_serializing_if = "is_default")]
    pub home_of: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub gems: Gems,
    #[serde(skip_serializing_if = "is_default")]
    pub gold: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub resources: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub supplies: i32,
    /// Added each month.
    #[serde(skip_serializing_if = "is_default")]
    pub unrest: i32,
    /// For each mage who studies here.
    #[serde(skip_serializing_if = "is_default")]
    pub research: i32,
    /// It draws the province's scales this far.
    #[serde(skip_serializing_if = "is_default")]
    pub scales: Scales,
    /// Each unit's monthly chance to fall sick.
    #[serde(skip_serializing_if = "is_default")]
    pub disease: i32,
    /// Each unit's chance to skip a year of age.
    #[serde(skip_serializing_if = "is_default")]
    pub slow_ageing: i32,
    /// A bonus to its owner's dominion against hostile candles.
    #[serde(skip_serializing_if = "is_default")]
    pub conflict: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub volcano: bool,
    /// Whom its holder can recruit.
    #[serde(skip_serializing_if = "is_default")]
    pub troops: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub commanders: Vec<String>,
}

/// Where a site or a people is met.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Habitat {
    /// Any of these. With none, any dry land.
    #[serde(skip_serializing_if = "is_default")]
    pub ground: Set<Ground>,
    /// Its weight against the others that suit a province. At 0, only a map can place it.
    pub frequency: i32,
}

/// Folk who defend their province while it is free, and serve whoever takes it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct People {
    pub about: String,
    pub habitat: Habitat,
    /// The first two are its province defence.
    pub troops: Vec<String>,
    pub leaders: Vec<String>,
    /// Priests too.
    #[serde(skip_serializing_if = "is_default")]
    pub mages: Vec<String>,
    /// Where it joins the forts of a nation that has wild allies.
    #[serde(skip_serializing_if = "is_default")]
    pub allied_in: Option<WildTerrain>,
}

/// The kinds of country that have wild allies of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum WildTerrain {
    Hills,
    Wastes,
    Forests,
    /// Open country is of two kinds, by the province's number.
    EvenLands,
    OddLands,
}

/// What it takes to forge an item.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Recipe", default, deny_unknown_fields)]
pub struct ItemRecipe {
    /// In Construction.
    pub level: u8,
    pub paths: Paths,
}

/// Mercenaries, who come and go together.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Band {
    pub about: String,
    pub leader: String,
    /// A squad of each.
    pub troops: Vec<(String, u16)>,
}

impl CampaignData {
    /// The fort of a tier, with its name.
    pub fn fort(&self, tier: usize) -> Option<(&String, &FortKind)> {
        self.forts.iter().find(|(_, fort)| fort.tier == tier)
    }
}

impl Band {
    pub fn members(&self) -> impl Iterator<Item = (UnitName, u16)> {
        let troops = self.troops.iter().map(|(name, count)| (name, *count));
        let everyone = [(&self.leader, 1)].into_iter().chain(troops);
        everyone.map(|(name, count)| (name.as_str().into(), count))
    }
}

impl SiteKind {
    pub fn is_seen_with(&self, paths: Paths) -> bool {
        self.hidden.is_none_or(|(path, level)| paths[path] >= level)
    }
}
