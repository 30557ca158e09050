//! A player's realm: who rules it, its god, and what it has in store.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::{ProvinceId, RealmId, Report};
use crate::battle::is_default;
use crate::battle::magic::{Path, Paths, Research, School};
use crate::campaign::Settling;
use crate::campaign::faith::{Cult, God};
use crate::campaign::land::{Bid, Gift};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Realm {
    /// Its nation in the roster, which is also its name.
    pub nation: String,
    pub ruler: Ruler,
    /// Its standing at the start of each month.
    pub annals: Vec<crate::campaign::Standing>,
    pub team: Team,
    pub capital: Option<ProvinceId>,
    pub god: God,
    #[serde(skip_serializing_if = "is_default")]
    pub cult: Cult,
    pub gold: i32,
    /// Blood's are slaves.
    pub gems: BTreeMap<Path, i32>,
    /// Items that nobody bears.
    pub vault: Vec<String>,
    pub research: Research,
    /// Points towards the next level of each school.
    pub study: BTreeMap<School, i32>,
    /// The schools to raise by a level, in order.
    pub syllabus: Vec<School>,
    /// How deep it has searched each province for sites.
    #[serde(skip_serializing_if = "is_default")]
    pub searched: BTreeMap<ProvinceId, Paths>,
    /// What it is sending this month, and to whom.
    #[serde(skip_serializing_if = "is_default")]
    pub outbox: Vec<(RealmId, Gift)>,
    /// By band of mercenaries.
    #[serde(skip_serializing_if = "is_default")]
    pub bids: BTreeMap<String, Bid>,
    /// How its ruler wants its fights settled, if not as was chosen at set-up.
    #[serde(skip_serializing_if = "is_default")]
    pub settling: Option<Settling>,
    /// Whether it has ended its turn.
    #[serde(skip_serializing_if = "is_default")]
    pub is_ready: bool,
    /// The turn on which it was eliminated.
    #[serde(skip_serializing_if = "is_default")]
    pub fell: Option<u32>,
    /// What it learnt in the last month.
    pub reports: Vec<Report>,
}

impl Realm {
    pub fn independents() -> Self {
        Self {
            nation: "Independents".into(),
            ruler: Ruler::Nobody,
            ..Self::default()
        }
    }

    pub fn gems_of(&self, path: Path) -> i32 {
        self.gems.get(&path).copied().unwrap_or(0)
    }

    /// Spends them, if `count` is negative.
    pub fn add_gems(&mut self, path: Path, count: i32) {
        let held = self.gems.entry(path).or_default();
        *held = held.saturating_add(count);
    }
}

/// Realms with the same number are allies. 0 is the independents'.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Team(pub u8);

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ruler {
    /// With the player's name.
    Human(String),
    Computer(Difficulty),
    #[default]
    Nobody,
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray,
)]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
    Mighty,
}
