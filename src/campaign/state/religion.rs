//! Gods, prophets and thrones, and the dead who may return.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::Campaign;
use super::forces::{Commander, Whereabouts};
use super::ids::{CommanderId, ProvinceId, RealmId};
use crate::campaign::content::{GodForm, ThroneKind, UnitName};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ReligionState {
    /// The levels of claimed thrones that win the game. With 0, only outlasting all others does.
    pub thrones_to_win: i32,
    pub winner: Option<RealmId>,
    /// The dead who are on their way back.
    pub returning: BTreeMap<CommanderId, PendingReturn>,
    /// The living who have been promised another body.
    pub second_births: BTreeMap<CommanderId, SecondBirth>,
    /// The dead who are kept for their fame.
    pub honoured: Vec<CommanderId>,
    /// The events that have had their one time.
    pub past_events: BTreeSet<String>,
}

/// What has become of a realm's worship since its god was designed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Cult {
    /// The commander who is its god, or the three of a trinity.
    pub bodies: Vec<CommanderId>,
    /// The last one named. [`Campaign::prophet`] knows whether it still serves.
    pub prophet: Option<CommanderId>,
    /// Priests' levels, month upon month, towards calling the god back.
    pub prayers: i32,
    /// The heroes who have come, and come only once.
    pub heroes: BTreeSet<String>,
}

impl Campaign {
    /// Whether a realm has been given a god and is still in the game.
    pub fn worships(&self, realm: RealmId) -> bool {
        !self[realm].cult.bodies.is_empty() && self[realm].fell.is_none()
    }

    pub fn worshippers(&self) -> Vec<RealmId> {
        self.players().filter(|&one| self.worships(one)).collect()
    }

    /// All the candles on the map that are friendly to a realm.
    pub fn total_candles(&self, realm: RealmId) -> i32 {
        self.province_ids()
            .map(|id| self.candles_for(id, realm).max(0))
            .sum()
    }

    pub fn god_form(&self, realm: RealmId) -> Option<&GodForm> {
        self.rules.data.god_forms.get(&self[realm].god.form)
    }

    /// The realm whose god this one worships: itself, unless it has a disciple.
    pub fn god_of(&self, realm: RealmId) -> RealmId {
        if !self[realm].god.is_disciple {
            return realm;
        }
        let mut team = self.players().filter(|&one| self.are_friends(one, realm));
        team.find(|&one| !self[one].god.is_disciple)
            .unwrap_or(realm)
    }

    /// All the realms that share this one's god, itself included.
    pub fn realms_sharing_god(&self, realm: RealmId) -> impl Iterator<Item = RealmId> {
        let god = self.god_of(realm);
        self.players().filter(move |&one| self.god_of(one) == god)
    }

    /// The bodies of a realm's own god or disciple.
    pub fn god_bodies(&self, realm: RealmId) -> impl Iterator<Item = (CommanderId, &Commander)> {
        let bodies = self[realm].cult.bodies.iter();
        bodies.filter_map(|&id| Some((id, self.commander(id)?)))
    }

    /// A realm's living prophet.
    pub fn prophet(&self, realm: RealmId) -> Option<CommanderId> {
        self[realm].cult.prophet.filter(|&id| {
            self.commander(id).is_some_and(|prophet| {
                prophet.realm == realm && prophet.whereabouts() != Whereabouts::Dead
            })
        })
    }

    /// A realm's capital, while it has the buildings there.
    pub fn held_capital(&self, realm: RealmId) -> Option<ProvinceId> {
        self[realm]
            .capital
            .filter(|&capital| self[capital].holder() == realm)
    }

    /// Whether a temple here is the realm's, or an ally's.
    pub fn has_temple(&self, province: ProvinceId, realm: RealmId) -> bool {
        self[province].temple && self.are_friends(self[province].holder(), realm)
    }

    pub fn throne_at(&self, province: ProvinceId) -> Option<&ThroneKind> {
        self.rules
            .data
            .thrones
            .get(&self[province].throne.as_ref()?.name)
    }

    pub fn claimant(&self, province: ProvinceId) -> Option<RealmId> {
        self[province].throne.as_ref()?.claimed_by
    }

    /// The throne here, if its claim stands. One is void as soon as another team holds the province.
    pub fn claimed_throne(&self, province: ProvinceId) -> Option<&ThroneKind> {
        let stands = self.are_friends(self.claimant(province)?, self[province].holder());
        self.throne_at(province).filter(|_| stands)
    }

    /// The thrones that a realm's team has claimed. All the world knows of a claim.
    pub fn thrones_of(&self, realm: RealmId) -> impl Iterator<Item = (&str, &ThroneKind)> {
        self.provinces.iter().filter_map(move |province| {
            let throne = province.throne.as_ref()?;
            throne
                .claimed_by
                .filter(|&one| self.are_friends(one, realm))?;
            Some((
                throne.name.as_str(),
                self.rules.data.thrones.get(&throne.name)?,
            ))
        })
    }

    /// The levels of all the thrones on the map.
    pub fn throne_levels(&self) -> i32 {
        let throne_kinds = self.province_ids().filter_map(|id| self.throne_at(id));
        throne_kinds.map(|throne_kind| throne_kind.level).sum()
    }

    /// The levels of the thrones that every realm can march to, whatever its troops and the weather.
    /// Where some realm can march to none, the map is meant for fliers or swimmers, and all count.
    pub fn reachable_throne_levels(&self) -> i32 {
        let levels_from = |capital| {
            let (mut reached, mut edge) = (BTreeSet::from([capital]), vec![capital]);
            while let Some(province) = edge.pop() {
                edge.extend(
                    self.walks_from(province)
                        .filter(|&next| reached.insert(next)),
                );
            }
            let thrones = reached.into_iter().filter_map(|id| self.throne_at(id));
            thrones.map(|throne_kind| throne_kind.level).sum()
        };
        let capitals = self.players().filter_map(|realm| self[realm].capital);
        let fewest = capitals.map(levels_from).min().filter(|&levels| levels > 0);
        fewest.unwrap_or(self.throne_levels())
    }
}

/// The body in which a commander will wake after its next death, and where.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SecondBirth {
    pub at: ProvinceId,
    pub kind: UnitName,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PendingReturn {
    /// The month at whose end it comes back.
    pub turn: u32,
    pub way: ReturnKind,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ReturnKind {
    Immortality,
    /// As a young sacred commander of its nation.
    Reincarnation,
    /// In another body, with its name and magic.
    Reborn(SecondBirth),
}
