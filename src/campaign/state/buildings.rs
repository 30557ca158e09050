//! Forts, temples and laboratories, standing or being built.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::Campaign;
use super::ids::{ProvinceId, RealmId};
use super::order::Actor;
use crate::text::Label;

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    IntoStaticStr,
    VariantArray,
)]
pub enum Building {
    Fort,
    Temple,
    Laboratory,
}

/// A building that its province's holder has paid for. It waits while nobody works on it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Construction {
    pub building: Building,
    /// Given back if the order is changed before any work is done.
    pub gold: i32,
    pub months_done: i32,
}

impl Building {
    pub fn noun(self) -> String {
        self.label().to_lowercase()
    }

    pub fn stands_in(self, campaign: &Campaign, province: ProvinceId) -> bool {
        let land = &campaign[province];
        match self {
            Self::Fort => land.fort.is_some(),
            Self::Temple => land.temple,
            Self::Laboratory => land.laboratory,
        }
    }
}

impl Campaign {
    pub fn construction_of(
        &self,
        province: ProvinceId,
        building: Building,
    ) -> Option<&Construction> {
        let mut construction = self[province].construction.iter();
        construction.find(|construction| construction.building == building)
    }

    /// Whether the commander can use a laboratory where it stands: its own realm's or an ally's.
    pub fn has_laboratory(&self, actor: Actor) -> bool {
        let land = &self[actor.at];
        land.laboratory && self.are_friends(land.holder(), self[actor.id].realm)
    }

    /// Whether the province has a fort that is open to the realm.
    pub fn shelters(&self, province: ProvinceId, realm: RealmId) -> bool {
        let fort = self[province].fort.as_ref();
        fort.is_some_and(|fort| self.are_friends(fort.owner, realm))
    }
}
