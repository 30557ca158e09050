//! A player's realm: who rules it, its god, and what it has in store.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::{EnumMessage, IntoStaticStr, VariantArray};

use super::Campaign;
use super::economy::{Bid, Gift};
use super::graphs::Standing;
use super::ids::{ProvinceId, RealmId};
use super::lesson::Lesson;
use super::religion::Cult;
use super::report::Report;
use crate::battle::magic::{Path, Paths, Research, School};
use crate::campaign::content::INDEPENDENTS_NAME;
use crate::campaign::content::{Character, EVEN_TEMPERED, God, Traditions};
use crate::files::is_default;
use crate::set::Set;

/// A treasury holds no more.
pub const MAX_GOLD: i32 = 1_000_000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Realm {
    /// Its nation in the roster, which is also its name.
    pub nation: String,
    pub ruler: Ruler,
    /// By name. A human's realm has one too, for when the computer rules it.
    #[serde(skip_serializing_if = "is_default")]
    pub character: Option<String>,
    /// Its standing at the start of each month.
    #[serde(rename = "annals")]
    pub standings: Vec<Standing>,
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
    #[serde(rename = "syllabus")]
    pub research_queue: Vec<School>,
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
    #[serde(rename = "settling", skip_serializing_if = "is_default")]
    pub fight_preference: Option<FightPreference>,
    /// What the guide need not teach its ruler again.
    #[serde(skip_serializing_if = "is_default")]
    pub lessons_learnt: Set<Lesson>,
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
            nation: INDEPENDENTS_NAME.into(),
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

    pub fn earn(&mut self, gold: i32) {
        self.gold = self.gold.saturating_add(gold).min(MAX_GOLD);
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

impl Campaign {
    pub fn traditions(&self, realm: RealmId) -> Traditions {
        let listed = self.rules.data.traditions.get(&self[realm].nation);
        listed.into_iter().flatten().copied().collect()
    }

    pub fn character(&self, realm: RealmId) -> &Character {
        let name = self[realm].character.as_ref();
        let character = name.and_then(|name| self.rules.data.characters.get(name));
        character.unwrap_or(&EVEN_TEMPERED)
    }

    pub fn is_human(&self, realm: RealmId) -> bool {
        self[realm].ruler.name().is_some()
    }

    pub fn fight_preference(&self, realm: RealmId) -> FightPreference {
        self[realm]
            .fight_preference
            .unwrap_or(self.fight_preference)
    }
}

impl Ruler {
    /// The percentage by which the computer's difficulty raises its gold and resources.
    pub fn difficulty_bonus(&self) -> i32 {
        match self {
            Self::Computer(Difficulty::Easy) => -20,
            Self::Computer(Difficulty::Mighty) => 70,
            _ => 0,
        }
    }

    /// A human's name.
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Human(name) => Some(name),
            _ => None,
        }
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
pub enum FightPreference {
    /// Ask when two realms meet, unless that would tell another player of the fight. Otherwise, a battle.
    #[default]
    AskForRivals,
    /// Ask about every fight, even though other players will notice that the month has paused.
    AlwaysAsk,
    /// Every fight is a tactical battle, which the report links to.
    Battles,
    /// Roll the war table's dice, if every human in the fight wants that.
    Dice,
}
