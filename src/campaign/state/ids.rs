//! Stable numbers and names for the things in a campaign.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::Campaign;
use super::forces::Commander;
use super::province::Province;
use super::realm::Realm;
use crate::campaign::content::serialize_with_type;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(transparent)]
pub struct ProvinceId(pub u16);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(transparent)]
pub struct RealmId(pub u8);

impl RealmId {
    /// Owns whatever no player does, and is everyone's enemy.
    pub const INDEPENDENTS: Self = Self(0);
}

/// Never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct CommanderId(pub u32);

serialize_with_type!(ProvinceId);
serialize_with_type!(RealmId);

impl Index<ProvinceId> for Campaign {
    type Output = Province;

    fn index(&self, id: ProvinceId) -> &Province {
        &self.provinces[usize::from(id.0)]
    }
}

impl IndexMut<ProvinceId> for Campaign {
    fn index_mut(&mut self, id: ProvinceId) -> &mut Province {
        &mut self.provinces[usize::from(id.0)]
    }
}

impl Index<RealmId> for Campaign {
    type Output = Realm;

    fn index(&self, id: RealmId) -> &Realm {
        &self.realms[usize::from(id.0)]
    }
}

impl IndexMut<RealmId> for Campaign {
    fn index_mut(&mut self, id: RealmId) -> &mut Realm {
        &mut self.realms[usize::from(id.0)]
    }
}

/// For a commander known to exist. An id kept across a fight goes through [`Campaign::commander`].
impl Index<CommanderId> for Campaign {
    type Output = Commander;

    fn index(&self, id: CommanderId) -> &Commander {
        &self.commanders[&id]
    }
}

impl IndexMut<CommanderId> for Campaign {
    fn index_mut(&mut self, id: CommanderId) -> &mut Commander {
        self.commanders.get_mut(&id).expect("the commander exists")
    }
}
