//! Commanders, their squads and each soldier in them.

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use super::ids::{ProvinceId, RealmId};
use super::order::Order;
use crate::battle::magic::{Gems, Paths};
use crate::battle::{self, Affliction, Formation, Step, Target};
use crate::campaign::content::{Plane, UnitName};
use crate::files::is_default;

/// Nobody is remembered for less than this.
const MIN_FAME: i32 = 15;

/// One body, a commander's too.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Soldier {
    pub kind: UnitName,
    /// In years.
    pub age: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub experience: i32,
    /// Hit points lost and not yet healed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wounds: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub afflictions: Vec<Affliction>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub horror_marks: i32,
    /// How far a horror has grown inside it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub horror_seed: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_starving: bool,
}

impl Soldier {
    pub fn stars(&self) -> u8 {
        [15, 50, 100, 200, 400].partition_point(|&points| points <= self.experience) as u8
    }

    /// Says whether it is the worse for it: most afflictions can be had only once.
    pub fn afflict(&mut self, affliction: Affliction) -> bool {
        let is_new = affliction.repeats() || !self.afflictions.contains(&affliction);
        // A battle counts lost eyes and arms in a byte.
        let is_added = is_new && self.afflictions.len() < u8::MAX.into();
        self.afflictions.extend(is_added.then_some(affliction));
        is_added
    }

    pub fn is_diseased(&self) -> bool {
        self.afflictions.contains(&Affliction::Diseased)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Squad {
    #[serde(skip_serializing_if = "is_default")]
    pub tactics: Tactics,
    pub soldiers: Vec<Soldier>,
}

/// What a squad does in a battle, as in [`battle::Squad`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tactics {
    pub at: Option<(i32, i32)>,
    pub formation: Formation,
    pub order: Option<battle::Order>,
    pub target: Target,
}

/// What a commander does in a battle, as in [`battle::Commander`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Script {
    pub at: Option<(i32, i32)>,
    pub steps: Vec<Step>,
    pub then: Option<battle::CommanderOrder>,
    pub target: Target,
    pub conserves_gems: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Commander {
    pub name: String,
    pub realm: RealmId,
    pub body: Soldier,
    /// [`Campaign::place`](super::Campaign::place) changes it.
    pub(in crate::campaign) whereabouts: Whereabouts,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rank: Rank,
    /// Its own levels. Rules read `units::paths`, which adds items.
    #[serde(default, skip_serializing_if = "is_default")]
    pub paths: Paths,
    #[serde(default, skip_serializing_if = "is_default")]
    pub gems: Gems,
    #[serde(default, skip_serializing_if = "is_default")]
    pub items: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub order: Order,
    /// Whether a human's last order to it was to defend, so that it is not idle.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_sentry: bool,
    /// Whether it has appeared during the month that is being resolved.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_new: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub script: Script,
    /// Whether it is sneaking or hiding, unseen by its enemies.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_hidden: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub kills: i32,
    /// The chance in percent that it has gained of giving itself its order.
    #[serde(default, skip_serializing_if = "is_default")]
    pub insanity: i32,
    /// Whether it has done so this month, and takes no other.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_raving: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub squads: Vec<Squad>,
}

impl Commander {
    pub fn whereabouts(&self) -> Whereabouts {
        self.whereabouts
    }

    pub fn province(&self) -> Option<ProvinceId> {
        match self.whereabouts {
            Whereabouts::In(province) => Some(province),
            _ => None,
        }
    }

    pub fn troops(&self) -> impl Iterator<Item = &Soldier> {
        self.squads.iter().flat_map(|squad| &squad.soldiers)
    }

    /// Its own body, then its troops.
    pub fn party(&self) -> impl Iterator<Item = &Soldier> {
        std::iter::once(&self.body).chain(self.troops())
    }

    pub fn fame(&self) -> i32 {
        self.body.experience.saturating_add(self.kills)
    }

    pub fn is_famous(&self) -> bool {
        self.rank != Rank::God && self.realm != RealmId::INDEPENDENTS && self.fame() >= MIN_FAME
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Whereabouts {
    In(ProvinceId),
    /// A god that has yet to wake.
    Asleep,
    Banished(Plane),
    /// Kept because it may return: a god, an immortal, a hero.
    Dead,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
pub enum Rank {
    #[default]
    Common,
    Hero,
    Prophet,
    /// A disciple too.
    God,
}
