//! The data that a campaign is played under: the battle roster, and the campaign's own on top of it.

mod cards;
mod characters;
mod checks;
mod commanders;
mod data;
mod economy;
mod effects;
mod events;
mod formula;
mod gods;
mod ground;
mod loading;
mod might;
mod planes;
mod rituals;
mod scales;
mod talents;
mod thrones;
mod traditions;
mod typed_id;
mod unit_age;
mod unit_type;

pub use characters::{Character, EVEN_TEMPERED};
pub use checks::{Checker, Problem, check_item, check_nation, check_unit};
pub use commanders::{Hero, INDEPENDENTS_NAME};
pub use data::CampaignData;
pub use economy::{
    Band, FortKind, Habitat, ItemRecipe, MAX_BUILDING_MONTHS, MAX_SITE_LEVEL, MAX_SITES, People,
    SiteKind, UNIQUE_ITEM_LEVEL, WildTerrain,
};
pub use effects::{
    Among, Armour, Chance, Contest, Effect, Effects, Feature, HostAttack, HostOwner, Provinces,
    RazeTarget, Seek, Shapes, Summons, Transformation, TravelParty, Units, Whose, Wound,
};
pub use events::{EventTrigger, Limits, RandomEvent};
pub use formula::{Expr, Formula, Operator, ProvinceFact, Reader, SceneFact, UnitFact, Word};
pub use gods::{Awakening, God, GodForm};
pub use ground::{Crossing, Ground, PlaceNames};
pub use might::MightTable;
pub use planes::{Plane, PlaneHazards};
pub use rituals::{
    Bearer, Conditions, Dome, DomeDuration, Global, MAX_RITUAL_GEMS, Purpose, Ritual, ScaleShift,
    WorldEffect,
};
pub use scales::Scale;
pub use talents::{Talent, TalentKind, Talents};
pub use thrones::ThroneKind;
pub use traditions::{TraditionKind, Traditions};
pub(in crate::campaign) use typed_id::serialize_with_type;
pub use unit_age::{has_set_age, upbringing};
pub use unit_type::{UnitName, UnitType, magic_levels, usual_worth};

use std::collections::BTreeMap;
use std::ops::Index;

use serde::{Deserialize, Serialize};

use crate::battle::{Roster, Unit};
use cards::CardCache;
use rituals::Influence;

/// A save holds all of it, so a game goes on under the data that it began with.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "StoredRules", into = "StoredRules")]
pub struct Rules {
    pub roster: Roster,
    pub data: CampaignData,
    unit_types: BTreeMap<UnitName, UnitType>,
    pub(super) cards: CardCache,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredRules {
    roster: Roster,
    #[serde(rename = "lore")]
    data: CampaignData,
}

impl Rules {
    pub fn new(roster: Roster, data: CampaignData) -> Self {
        let unit_type = |(name, unit): (&String, &Unit)| {
            let talents = data.talents.get(name).into_iter().flatten();
            let talents = talents.copied().collect();
            let unit_type = UnitType {
                unit: unit.clone(),
                age: unit_age::natural_age(unit, &talents, data.god_forms.get(name)),
                talents,
                cost: roster.cost(unit),
            };
            (UnitName::from(name.as_str()), unit_type)
        };
        let unit_types = roster.units.iter().map(unit_type).collect();
        Self {
            roster,
            data,
            unit_types,
            cards: Default::default(),
        }
    }

    pub fn influences_of(&self, bearer: Bearer) -> impl Iterator<Item = (&String, &Influence)> {
        (self.data.influences.iter()).filter(move |(_, influence)| influence.of == bearer)
    }

    /// The nations that can be played, which are those with a first army.
    pub fn realm_nations(&self) -> impl Iterator<Item = &String> {
        self.data.first_armies.keys()
    }

    pub fn item_has(&self, item: &str, talent_kind: TalentKind) -> bool {
        let mut talents = self.data.item_talents.get(item).into_iter().flatten();
        talents.any(|talent| talent.ability() == talent_kind)
    }
}

impl Index<&UnitName> for Rules {
    type Output = UnitType;

    fn index(&self, kind: &UnitName) -> &UnitType {
        &self.unit_types[kind]
    }
}

impl From<StoredRules> for Rules {
    fn from(written: StoredRules) -> Self {
        Self::new(written.roster, written.data)
    }
}

impl From<Rules> for StoredRules {
    fn from(Rules { roster, data, .. }: Rules) -> Self {
        Self { roster, data }
    }
}
#[cfg(test)]
pub use traditions::Tradition;
#[cfg(test)]
pub use unit_age::natural_age;
