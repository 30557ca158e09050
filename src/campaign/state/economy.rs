//! Mercenaries, bids and gifts.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Campaign;
use super::ids::{CommanderId, ProvinceId, RealmId};
use crate::battle::magic::Path;
use crate::dice::Dice;

/// What all the world knows.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct EconomyState {
    /// Drawn once for a world. With a province's number, it says which wild allies live there.
    pub is_odd_world: bool,
    /// The mercenary bands that are about, each with its contract if it has one.
    pub bands: BTreeMap<String, Option<Contract>>,
}

impl EconomyState {
    pub fn new(seed: u64) -> Self {
        Self {
            is_odd_world: Dice::new(seed).chance(50),
            bands: BTreeMap::new(),
        }
    }
}

/// It leaves the sender's stores at once, and arrives as the month begins.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Gift {
    Message(String),
    Gold(i32),
    Gems(Path, i32),
    Item(String),
    /// Only to an ally. Its buildings and its defence go with it.
    Province(ProvinceId),
}

/// Its gold is set aside at once, and comes back if it loses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bid {
    pub gold: i32,
    /// Where a new band is to arrive.
    pub at: ProvinceId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Contract {
    pub employer: RealmId,
    pub leader: CommanderId,
    pub last_month: u32,
}

impl Campaign {
    /// Whether a commander leads a hired band, whose troops serve nobody else.
    pub fn is_mercenary(&self, id: CommanderId) -> bool {
        let mut contracts = self.economy.bands.values().flatten();
        contracts.any(|contract| contract.leader == id)
    }
}
