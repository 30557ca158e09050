//! Stable numbers and names for the things in a campaign.

use std::borrow::Borrow;
use std::fmt;
use std::ops::{Deref, Index, IndexMut};
use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};

use super::{Campaign, Commander, Province, Realm};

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

/// A type of unit, by its name in the roster. Cheap to copy, since every soldier has one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(transparent)]
pub struct Kind(Arc<str>);

/// Files hold these bare. The walk that checks a save is told their types, to look each one up.
macro_rules! serialize_with_type {
    ($($id:ident),+) => {$(
        impl Serialize for $id {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                if serializer.is_human_readable() {
                    self.0.serialize(serializer)
                } else {
                    serializer.serialize_newtype_struct(stringify!($id), &self.0)
                }
            }
        }
    )+};
}

serialize_with_type!(ProvinceId, RealmId, Kind);

impl From<&str> for Kind {
    fn from(name: &str) -> Self {
        Self(name.into())
    }
}

impl Deref for Kind {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for Kind {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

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
