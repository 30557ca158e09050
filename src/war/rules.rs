//! The rule tables of `assets/war`, read once.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use serde::Deserialize;

use super::gm::{GmRule, Meter, Meters, Policy, PolicyRules, Tier};
use super::nearby::ActionRules;
use super::special::Special;
use super::{
    Class, ClassId, Climate, Doctrine, LossPreset, NearbyAction, Phenomenon, Season, Sides, Tag,
};
use crate::files::{Document, built_in};

pub static RULES: LazyLock<Rules> = LazyLock::new(|| Rules {
    classes: built_in_document::<WarClasses>("assets/war/classes.ron").classes,
    battle: built_in_document("assets/war/battle.ron"),
    weather: built_in_document("assets/war/weather.ron"),
    gm: built_in_document("assets/war/gm.ron"),
});

pub fn built_in_document<T: Document>(path: &str) -> T {
    let table = built_in(path).and_then(|source| T::parse(&source));
    table.unwrap_or_else(|error| panic!("a built-in table is broken: {error}"))
}

impl Document for WarClasses {
    const KIND: &str = "WarClasses";
}

impl Document for WarBattle {
    const KIND: &str = "WarBattle";
}

impl Document for WarWeather {
    const KIND: &str = "WarWeather";
}

impl Document for WarGm {
    const KIND: &str = "WarGm";
}

pub struct Rules {
    pub classes: Vec<Arc<Class>>,
    pub battle: WarBattle,
    pub weather: WarWeather,
    pub gm: WarGm,
}

#[derive(Deserialize)]
struct WarClasses {
    classes: Vec<Arc<Class>>,
}

#[derive(Deserialize)]
pub struct WarBattle {
    pub qualities: Vec<Quality>,
    pub quick_losses: BTreeMap<LossPreset, QuickLosses>,
    doctrines: BTreeMap<Doctrine, DoctrineRules>,
    pub actions: BTreeMap<NearbyAction, ActionRules>,
}

#[derive(Deserialize)]
pub struct WarWeather {
    pub next: BTreeMap<Tag, Vec<Tag>>,
    pub seasons: BTreeMap<Season, SeasonRules>,
    pub climates: BTreeMap<Climate, BTreeMap<Tag, Tag>>,
    phenomena: BTreeMap<Phenomenon, PhenomenonRules>,
    pub wild_events: Vec<WildEvents>,
}

#[derive(Deserialize)]
pub struct WarGm {
    /// Each rule in a sentence or two.
    pub rules: BTreeMap<GmRule, String>,
    pub tiers: BTreeMap<Meter, Vec<Tier>>,
    pub policies: BTreeMap<Policy, PolicyRules>,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Quality {
    pub from: u32,
    pub name: String,
    /// How hard an army this fine is to supply. It is only advice.
    pub strain: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct QuickLosses {
    pub loser: u32,
    pub tie: Sides<u32>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DoctrineRules {
    pub about: String,
    pub only: Vec<ClassId>,
    pub except: Vec<ClassId>,
    /// If it has one, its specials count only in a round for which the GM switches it on.
    pub toggle: Option<Toggle>,
    pub specials: Vec<Special>,
    /// The price in CP, and what taking it does to the other meters.
    pub cost: Meters,
    pub slows: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
pub enum Toggle {
    /// Using it costs a die in the next round.
    Tiring,
    /// The same, but only if a die shows 1.
    Risky,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SeasonRules {
    pub hours: (u8, u8),
    pub tags: Vec<Tag>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PhenomenonRules {
    pub pressure: bool,
    pub implies: Vec<Tag>,
    #[serde(default)]
    pub specials: Vec<Special>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WildEvents {
    pub die: u32,
    pub titles: Vec<String>,
}

impl Doctrine {
    pub fn rules(self) -> &'static DoctrineRules {
        &RULES.battle.doctrines[&self]
    }
}

impl Phenomenon {
    pub fn rules(self) -> &'static PhenomenonRules {
        &RULES.weather.phenomena[&self]
    }
}
