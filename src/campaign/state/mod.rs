//! Everything that a save holds.

mod forces;
mod ids;
mod province;
mod realm;
mod report;
mod roll_call;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use forces::*;
pub use ids::*;
pub use province::*;
pub use realm::*;
pub use report::*;
use serde::{Deserialize, Serialize};

use super::{Fog, Rules, Settling, Stage, faith, land, magic, war};
use crate::dice::Dice;

/// A whole game. Index it by [`ProvinceId`], [`RealmId`] or [`CommanderId`].
///
/// It is plain data so that a copy can be stripped down to what one ruler knows.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Campaign {
    pub name: String,
    /// The month being planned or resolved, from 1.
    pub turn: u32,
    pub stage: Stage,
    /// As it was chosen at set-up. Each realm may choose otherwise for itself.
    pub settling: Settling,
    pub dice: Dice,
    /// The independents first, then the players.
    pub realms: Vec<Realm>,
    pub provinces: Vec<Province>,
    pub(super) commanders: BTreeMap<CommanderId, Commander>,
    pub(super) next_commander: CommanderId,
    pub land: land::State,
    pub faith: faith::State,
    pub war: war::State,
    pub magic: magic::State,
    pub rules: Arc<Rules>,
    /// Only in a copy that [`Self::seen_by`] made.
    #[serde(skip)]
    pub(super) fog: Option<Fog>,
}

impl Campaign {
    /// A first month with nobody on the map. `players` become realms 1 and up.
    pub fn new(
        name: String,
        rules: Arc<Rules>,
        provinces: Vec<Province>,
        players: Vec<Realm>,
        seed: u64,
    ) -> Self {
        Self {
            name,
            turn: 1,
            stage: Stage::Orders,
            settling: Settling::default(),
            dice: Dice::new(seed),
            realms: [Realm::independents()].into_iter().chain(players).collect(),
            provinces,
            commanders: BTreeMap::new(),
            next_commander: CommanderId(1),
            land: land::State::new(seed),
            faith: faith::State::default(),
            war: war::State::default(),
            magic: magic::State::default(),
            rules,
            fog: None,
        }
    }

    pub fn province_ids(&self) -> impl Iterator<Item = ProvinceId> + use<> {
        (0..self.provinces.len() as u16).map(ProvinceId)
    }

    /// Every realm but the independents, fallen or not.
    pub fn players(&self) -> impl Iterator<Item = RealmId> + use<> {
        (1..self.realms.len() as u8).map(RealmId)
    }

    /// Whether two realms are one, or on one team.
    pub fn are_friends(&self, one: RealmId, other: RealmId) -> bool {
        self[one].team == self[other].team
    }

    /// Whether `other` is a player who is not on the realm's team.
    pub fn is_rival(&self, other: RealmId, realm: RealmId) -> bool {
        other != RealmId::INDEPENDENTS && !self.are_friends(other, realm)
    }

    /// A province's candles as a realm feels them: negative if they are hostile.
    pub fn candles_for(&self, province: ProvinceId, realm: RealmId) -> i32 {
        match self[province].dominion {
            Some(dominion) if self.are_friends(dominion.god, realm) => dominion.candles,
            Some(dominion) => -dominion.candles,
            None => 0,
        }
    }

    /// Whether a fort is held against the province's owner.
    pub fn is_besieged(&self, province: ProvinceId) -> bool {
        let province = &self[province];
        !self.are_friends(province.holder(), province.owner)
    }
}
