//! Maps as level files hold them: drawn by hand, or asked of the generator.

mod check;
mod generator;

pub use generator::MapRecipe;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::campaign::content::{Checker, Crossing, Ground, Problem, Rules};
use crate::files::{Document, Home, LoadError, Notice, Source, Version, is_default, open_level};
use crate::set::Set;

pub const REALMS: RangeInclusive<usize> = 2..=6;
pub const MAX_PROVINCES: usize = 2_000;
/// How far from the origin a province may lie, either way.
pub const MAX_COORDINATE: i32 = 100_000;
pub const MAX_BORDERS: usize = 24;
pub const MAX_INDEPENDENTS: i32 = 20;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Campaign", deny_unknown_fields)]
pub struct Map {
    pub version: Version,
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub about: String,
    /// The levels of thrones that win. Left out, more than half of those that can be marched to.
    #[serde(default, skip_serializing_if = "is_default")]
    pub thrones_to_win: Option<i32>,
    /// In place of capitals and provinces.
    #[serde(default, skip_serializing_if = "is_default")]
    pub generate: Option<MapRecipe>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub capitals: Vec<Capital>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub provinces: BTreeMap<String, MapProvince>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Capital {
    pub province: String,
    /// Who starts there, unless the players choose otherwise.
    #[serde(default, skip_serializing_if = "is_default")]
    pub nation: Option<String>,
}

/// A province on a map. What is left out is rolled when a game starts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Plot", deny_unknown_fields)]
pub struct MapProvince {
    pub at: (i32, i32),
    #[serde(default, skip_serializing_if = "is_default")]
    pub ground: Set<Ground>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub throne: Option<ThroneChoice>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub population: Option<i32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub resources: Option<i32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub people: Option<String>,
    /// The strength of its independent army.
    #[serde(default, skip_serializing_if = "is_default")]
    pub defenders: Option<i32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub sites: Option<Vec<String>>,
    pub borders: BTreeMap<String, Crossing>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ThroneChoice {
    /// Any throne of this level.
    Level(i32),
    Named(String),
}

impl Document for Map {
    const KIND: &'static str = "Campaign";
}

impl Map {
    /// A map by its path or its level's name.
    pub fn open(
        home: &Home,
        level: &str,
        rules: &Rules,
        notices: &mut Vec<Notice>,
    ) -> Result<Self, LoadError> {
        open_level(home, level, notices, |source| Self::load(source, rules))
    }

    pub fn load(source: &Source, rules: &Rules) -> Result<Self, LoadError> {
        let map = Self::parse(source)?;
        map.check(rules).map_err(|problem| problem.locate(source))?;
        Ok(map)
    }

    pub fn check(&self, rules: &Rules) -> Result<(), Problem> {
        Checker::first_problem(rules, |checker| check::map(self, checker))
    }

    /// A map that asks the generator for its land.
    pub fn of_recipe(recipe: MapRecipe) -> Self {
        Self {
            name: "Uncharted Lands".into(),
            generate: Some(recipe),
            ..Self::default()
        }
    }

    /// The map with all its provinces. `seed` serves a recipe that has none of its own.
    pub fn drawn(&self, rules: &Rules, seed: u64) -> Cow<'_, Self> {
        let Some(recipe) = self.generate else {
            return Cow::Borrowed(self);
        };
        let (capitals, provinces) = recipe.draw(rules, recipe.seed.unwrap_or(seed));
        Cow::Owned(Self {
            generate: None,
            capitals,
            provinces,
            ..self.clone()
        })
    }

    /// Has a map that is yet to be drawn hold so many realms. Any other stays as it is.
    pub fn make_room(&mut self, realms: usize) {
        if let Some(recipe) = &mut self.generate {
            recipe.realms = realms;
            recipe.provinces = recipe.provinces.max(*MapRecipe::sizes(realms).start());
        }
    }

    /// The most realms that can play on it.
    pub fn realms(&self) -> usize {
        self.generate
            .map_or(self.capitals.len(), |recipe| recipe.realms)
    }

    /// The levels of thrones that win, when so many can be marched to. A map cannot ask for more.
    pub fn levels_to_win(&self, levels: i32) -> i32 {
        self.thrones_to_win.unwrap_or(levels / 2 + 1).min(levels)
    }

    pub fn size(&self) -> usize {
        self.generate
            .map_or(self.provinces.len(), |recipe| recipe.provinces)
    }
}

impl MapProvince {
    /// The population and resources that its ground usually has.
    pub fn usual_wealth(&self) -> (i32, i32) {
        let worth = |ground| match ground {
            Ground::Farm => Some((14_000, 25)),
            Ground::Forest => Some((5_500, 65)),
            Ground::Highland => Some((5_000, 75)),
            Ground::Mountain => Some((3_500, 95)),
            Ground::Swamp => Some((3_000, 25)),
            Ground::Waste => Some((1_500, 35)),
            Ground::Cave => Some((3_000, 80)),
            Ground::Sea => Some((5_000, 35)),
            Ground::Deep => Some((2_500, 45)),
            Ground::FreshWater => None,
        };
        let poorest = self.ground.iter().filter_map(worth).min();
        let (population, resources) = poorest.unwrap_or((8_000, 40));
        let watered = i32::from(self.ground.has(Ground::FreshWater));
        (population + watered * population / 5, resources)
    }
}
