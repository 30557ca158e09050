//! The data that a campaign is played under: the battle roster, and the lore on top of it.

mod audit;
mod loading;
mod lore;
mod talents;
mod traditions;

use std::collections::BTreeMap;
use std::ops::Index;

pub use audit::*;
pub use lore::*;
use serde::{Deserialize, Serialize};
pub use talents::*;
pub use traditions::*;

use super::{Campaign, Kind, RealmId};
use crate::battle::{Cost, Roster, Unit};

/// A save holds all of it, so a game goes on under the data that it began with.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "Written", into = "Written")]
pub struct Rules {
    pub roster: Roster,
    pub lore: Lore,
    breeds: BTreeMap<Kind, Breed>,
    pub(super) cards: super::war::Cards,
}

/// What is known of a [`Kind`], gathered once. Index [`Rules`] for it.
#[derive(Clone, Debug)]
pub struct Breed {
    pub unit: Unit,
    pub talents: Talents,
    pub cost: Cost,
    /// A troop's starting age, and the age from which any of its kind is old.
    pub age: crate::battle::Age,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    roster: Roster,
    lore: Lore,
}

impl Rules {
    pub fn new(roster: Roster, lore: Lore) -> Self {
        let breed = |(name, unit): (&String, &Unit)| {
            let talents = lore.talents.get(name).into_iter().flatten();
            let talents = talents.copied().collect();
            let breed = Breed {
                unit: unit.clone(),
                age: super::faith::natural_age(unit, &talents, lore.god_forms.get(name)),
                talents,
                cost: roster.cost(unit),
            };
            (Kind::from(name.as_str()), breed)
        };
        let breeds = roster.units.iter().map(breed).collect();
        Self {
            roster,
            lore,
            breeds,
            cards: Default::default(),
        }
    }
}

impl Index<&Kind> for Rules {
    type Output = Breed;

    fn index(&self, kind: &Kind) -> &Breed {
        &self.breeds[kind]
    }
}

impl From<Written> for Rules {
    fn from(written: Written) -> Self {
        Self::new(written.roster, written.lore)
    }
}

impl From<Rules> for Written {
    fn from(Rules { roster, lore, .. }: Rules) -> Self {
        Self { roster, lore }
    }
}

impl Campaign {
    pub fn traditions(&self, realm: RealmId) -> Traditions {
        let listed = self.rules.lore.traditions.get(&self[realm].nation);
        listed.into_iter().flatten().copied().collect()
    }
}
