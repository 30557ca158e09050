//! A province: its land, its borders, its buildings and who stands in it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::buildings::Construction;
use super::forces::Soldier;
use super::ids::{CommanderId, ProvinceId, RealmId};
use crate::battle::Scales;
use crate::campaign::content::{Crossing, Ground, UnitName};
use crate::files::is_default;
use crate::set::Set;

pub const MAX_DEFENCE: i32 = 100;
pub const MAX_QUEUE: usize = 250;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Province {
    pub name: String,
    /// Its middle on the map. Neighbours lie about 100 apart, and y grows downwards.
    pub at: (i32, i32),
    /// With none of these, it is a plain.
    pub ground: Set<Ground>,
    pub borders: Vec<Border>,
    /// Under siege, the besieger.
    pub owner: RealmId,
    pub population: i32,
    /// Before forts, scales and unrest.
    pub resources: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub unrest: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub dominion: Option<Dominion>,
    /// Its own. Rules read [`Campaign::scales`](super::Campaign::scales), which adds enchantments.
    #[serde(skip_serializing_if = "is_default")]
    pub scales: Scales,
    /// The level of province defence.
    #[serde(skip_serializing_if = "is_default")]
    pub defence: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub fort: Option<Fort>,
    #[serde(skip_serializing_if = "is_default")]
    pub temple: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub laboratory: bool,
    #[serde(rename = "works", skip_serializing_if = "is_default")]
    pub construction: Vec<Construction>,
    #[serde(skip_serializing_if = "is_default")]
    pub sites: Vec<Site>,
    #[serde(skip_serializing_if = "is_default")]
    pub throne: Option<Throne>,
    /// The people who live here, and whom any owner can recruit.
    #[serde(skip_serializing_if = "is_default")]
    pub people: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub corpses: Corpses,
    #[serde(skip_serializing_if = "is_default")]
    pub recruitment: Recruitment,
    /// Troops that no commander leads.
    #[serde(skip_serializing_if = "is_default")]
    pub garrisons: BTreeMap<RealmId, Vec<Soldier>>,
    /// In order of id. [`Campaign::place`](super::Campaign::place) keeps it.
    #[serde(skip)]
    pub(in crate::campaign) commanders: Vec<CommanderId>,
}

impl Province {
    /// An empty, independent plain.
    pub fn new(name: String, at: (i32, i32)) -> Self {
        Self {
            name,
            at,
            ..Self::default()
        }
    }

    /// Who has its buildings: the fort's owner, or with no fort the province's.
    pub fn holder(&self) -> RealmId {
        self.fort.as_ref().map_or(self.owner, |fort| fort.owner)
    }

    pub fn is_sea(&self) -> bool {
        self.ground.has(Ground::Sea)
    }

    pub fn neighbours(&self) -> impl Iterator<Item = ProvinceId> {
        self.borders.iter().map(|border| border.to)
    }

    pub fn border_to(&self, other: ProvinceId) -> Option<&Border> {
        self.borders.iter().find(|border| border.to == other)
    }

    /// Everyone's commanders who are here, hidden or not.
    pub fn commanders(&self) -> &[CommanderId] {
        &self.commanders
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Border {
    pub to: ProvinceId,
    #[serde(default, skip_serializing_if = "is_default")]
    pub crossing: Crossing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dominion {
    /// The realm whose god it is. A disciple's candles are its master's.
    pub god: RealmId,
    /// 1 to 10.
    pub candles: i32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Fort {
    pub owner: RealmId,
    /// Its place in the list of forts: 0 for palisades.
    pub tier: usize,
    /// What a siege has taken off its wall.
    #[serde(skip_serializing_if = "is_default")]
    pub breach: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub months_besieged: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub is_ice: bool,
    /// The months of melting that no frost has made good.
    #[serde(skip_serializing_if = "is_default")]
    pub melt: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub is_half_melted: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Site {
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub found: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Throne {
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub claimed_by: Option<RealmId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Corpses {
    pub armed: i32,
    pub unarmed: i32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Recruitment {
    /// Paid for, and waiting for resources and points.
    pub queue: Vec<Recruit>,
    /// Whether the same is ordered again each month.
    pub repeats: bool,
    /// What has been spent on each entry. It may be shorter than the queue.
    #[serde(skip_serializing_if = "is_default")]
    pub progress: Vec<Effort>,
    /// Finished by a repeating queue, and not yet ordered again.
    #[serde(skip_serializing_if = "is_default")]
    pub to_repeat: Vec<Recruit>,
    /// The levels of province defence bought this month.
    #[serde(skip_serializing_if = "is_default")]
    pub defence_bought: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub rally: Option<Rally>,
}

/// Where a province sends its new commanders, with the troops of its garrison.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rally {
    pub to: ProvinceId,
    /// Whether new mages go too, instead of staying to research.
    #[serde(default, skip_serializing_if = "is_default")]
    pub takes_mages: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recruit {
    pub kind: UnitName,
    #[serde(default, skip_serializing_if = "is_default")]
    pub as_commander: bool,
}

/// Resources, with recruitment or commander points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Effort {
    pub resources: i32,
    pub points: i32,
}

impl Recruitment {
    pub fn remove(&mut self, place: usize) -> Recruit {
        if place < self.progress.len() {
            self.progress.remove(place);
        }
        self.queue.remove(place)
    }
}
