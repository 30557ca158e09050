//! What armies leave behind from one phase or month to the next.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use serde::{Deserialize, Serialize};

use super::fight::Fight;
use super::forces::Soldier;
use super::ids::{CommanderId, ProvinceId, RealmId};
use super::realm::FightPreference;
use super::record::FightRecord;
use super::sight::ForcesSnapshot;
use crate::files::is_default;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MilitaryState {
    /// Those still to be settled in this phase.
    pub waiting: VecDeque<Fight>,
    /// What each human has asked for the rest of this month's fights, in place of their usual wish.
    #[serde(skip_serializing_if = "is_default")]
    pub month_preferences: BTreeMap<RealmId, FightPreference>,
    /// How many fights have been settled in the whole game.
    pub fought: u32,
    /// The fights of the past month, in order of id.
    pub records: Vec<FightRecord>,
    /// The provinces that were pillaged in the past month.
    #[serde(skip_serializing_if = "is_default")]
    pub pillaged: BTreeSet<ProvinceId>,
    #[serde(skip_serializing_if = "is_default")]
    pub tournament: Option<Tournament>,
    /// Each realm that has a spy at another's court, with that other.
    #[serde(skip_serializing_if = "is_default")]
    pub(in crate::campaign) infiltrated: BTreeSet<(RealmId, RealmId)>,
    /// Parties on the border of the hostile province that they are about to enter.
    #[serde(skip_serializing_if = "is_default")]
    pub(in crate::campaign) advances: Vec<(CommanderId, ProvinceId)>,
    /// Those who are outside the walls until the next retreat, whoever holds the fort.
    #[serde(skip_serializing_if = "is_default")]
    pub(in crate::campaign) in_the_field: BTreeSet<CommanderId>,
    /// Those who have left a field with their squads, and wait for the next retreat.
    #[serde(skip_serializing_if = "is_default")]
    pub(in crate::campaign) fleeing: BTreeSet<CommanderId>,
    #[serde(skip_serializing_if = "is_default")]
    pub(in crate::campaign) stragglers: Vec<Stragglers>,
    /// What other rulers still see of the forces that have been rearranged this month.
    #[serde(rename = "unmustered", skip_serializing_if = "is_default")]
    pub(in crate::campaign) snapshots: Vec<ForcesSnapshot>,
}

impl MilitaryState {
    /// Whether a realm may see another's graphs.
    pub fn has_infiltrated(&self, realm: RealmId, target: RealmId) -> bool {
        self.infiltrated.contains(&(realm, target))
    }
}

/// One that has been announced, and is fought in the month after.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tournament {
    pub prize: String,
    /// Those who are still in it, once it has begun. The first two are the pair who fight.
    #[serde(default, skip_serializing_if = "is_default")]
    pub champions: Vec<CommanderId>,
}

/// Troops in flight with no commander.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stragglers {
    pub realm: RealmId,
    pub province: ProvinceId,
    pub soldiers: Vec<Soldier>,
}

impl Stragglers {
    pub fn join(all: &mut Vec<Self>, realm: RealmId, province: ProvinceId, soldier: Soldier) {
        match all.last_mut() {
            Some(last) if (last.realm, last.province) == (realm, province) => {
                last.soldiers.push(soldier);
            }
            _ => all.push(Self {
                realm,
                province,
                soldiers: vec![soldier],
            }),
        }
    }
}
