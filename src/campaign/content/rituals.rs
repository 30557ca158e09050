//! Rituals, domes, globals and influences as files hold them.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::effects::{Effect, Effects, Feature, Transformation, Whose, any_effect, flattened};
use super::formula::{Formula, SceneFact, Word};
use super::unit_type::UnitName;
use crate::battle::magic::{Gems, Path, Paths, School};
use crate::battle::{CommanderOrder, Target};
use crate::files::is_default;

/// The highest price, and the most gems that can be added to one.
pub const MAX_RITUAL_GEMS: i32 = 999;

/// Conditions, each under the words that say what is missing if it fails: "a forest".
pub type Conditions = BTreeMap<String, Formula>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ritual {
    #[serde(default, skip_serializing_if = "is_default")]
    pub about: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub icon: String,
    pub school: (School, u8),
    /// It is paid for in this path's gems.
    pub path: (Path, u8),
    #[serde(default, skip_serializing_if = "is_default")]
    pub second: Option<(Path, u8)>,
    pub gems: Formula,
    /// What must hold of the caster and its province.
    #[serde(default, skip_serializing_if = "is_default")]
    pub needs: Conditions,
    /// In provinces. With 0 it works where it is cast.
    #[serde(default, skip_serializing_if = "is_default")]
    pub range: u8,
    /// Whether its range stops at impassable borders and frozen coasts.
    #[serde(default, skip_serializing_if = "is_default")]
    pub overland: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub target: Conditions,
    /// Whether a province can suffer it only once in a month.
    #[serde(default, skip_serializing_if = "is_default")]
    pub once_a_month: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub does: Effects,
    #[serde(default, skip_serializing_if = "is_default")]
    pub dome: Option<Dome>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub global: Option<Global>,
    /// Whether it is cast against a global enchantment.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dispels: bool,
}

/// A guard against rituals that are aimed at a province from outside.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Dome {
    /// The lowest is tried first.
    pub rank: u8,
    /// In percent.
    pub stops: Formula,
    pub lasts: DomeDuration,
    #[serde(skip_serializing_if = "is_default")]
    pub outlasts_conquest: bool,
    /// A path whose rituals it stops only at this percent risk of being destroyed.
    #[serde(skip_serializing_if = "is_default")]
    pub weakness: Option<(Path, u8)>,
    /// What befalls the caster of each ritual that meets it, where that caster stands.
    #[serde(skip_serializing_if = "is_default")]
    pub retort: Effects,
    #[serde(skip_serializing_if = "is_default")]
    pub scales: Vec<ScaleShift>,
    /// Battle spells that the defenders of its fort hold against a storm.
    #[serde(skip_serializing_if = "is_default")]
    pub guards_walls: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub monthly: Effects,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum DomeDuration {
    /// Through the next month, and one more for each extra gem.
    #[default]
    Timed,
    /// Until a ritual gets through.
    UntilPierced,
    Always,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Global {
    #[serde(rename = "portent", skip_serializing_if = "is_default")]
    pub world_effect: Option<WorldEffect>,
    #[serde(skip_serializing_if = "is_default")]
    pub scales: Vec<ScaleShift>,
    /// The percent chance that it stops a hostile ritual aimed at a province of the caster's realm,
    /// ahead of any dome.
    #[serde(skip_serializing_if = "is_default")]
    pub shields: Option<Formula>,
    /// The unit as which the living rise when they fall in a battle in the caster's dominion.
    #[serde(skip_serializing_if = "is_default")]
    pub raises: Option<String>,
    /// Names that keep their values from month to month, with those that they start from.
    #[serde(skip_serializing_if = "is_default")]
    pub memory: BTreeMap<String, i32>,
    #[serde(skip_serializing_if = "is_default")]
    pub monthly: Effects,
}

/// A change to the whole world that other rules must heed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum WorldEffect {
    /// Rivers can be crossed, and coasts cannot.
    FrozenSeas,
    /// Every battle is fought in a storm, nobody flies on the map, and passes are shut.
    EndlessStorm,
}

/// A change to a scale as it is felt, for as long as an enchantment lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Shift", deny_unknown_fields)]
pub struct ScaleShift {
    pub scale: Feature,
    pub by: i8,
    /// It grows by as much again for every so many months, from nothing.
    #[serde(default, skip_serializing_if = "is_default")]
    pub every: Option<u8>,
    /// Whether only the provinces of the caster's realm feel it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub at_home: bool,
}

/// What a commander, an item, a nation or a horror seed brings about each month by its mere nature.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Influence {
    /// A sentence for the card of whatever has it.
    pub about: String,
    pub of: Bearer,
    pub monthly: Effects,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Bearer {
    Unit(String),
    Item(String),
    Nation(String),
    /// A province in which anyone bears a horror seed. It works for no realm.
    Seed,
}

/// How magic takes to a type of unit.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Nature", default, deny_unknown_fields)]
pub struct UnitMagic {
    /// For each path, the percent chance that one who takes this shape gains a level of it.
    #[serde(skip_serializing_if = "is_default")]
    pub attuned: Paths,
    /// The shape of its second birth, whatever the ritual would give.
    #[serde(skip_serializing_if = "is_default")]
    pub twiceborn: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub outfit: Outfit,
}

/// What a unit brings when it comes out of nowhere to lead a host.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Outfit {
    #[serde(skip_serializing_if = "is_default")]
    pub items: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub gems: Gems,
    #[serde(skip_serializing_if = "is_default")]
    pub order: Option<CommanderOrder>,
    #[serde(skip_serializing_if = "is_default")]
    pub target: Target,
}

/// What a ritual is for, as its effects show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray)]
pub enum Purpose {
    Summons,
    Attack,
    Travel,
    Change,
    Search,
    Boon,
    Dome,
    Global,
    Dispel,
}

impl Ritual {
    /// Whether any of its effects depends on the caster's level.
    pub fn uses_level(&self) -> bool {
        let is_level = |word: &&Word| matches!(word, Word::Scene(SceneFact::Level));
        let reads_it = |formula: &Formula| formula.words().iter().any(is_level);
        let of_dome = self
            .dome
            .iter()
            .flat_map(|dome| [&dome.retort, &dome.monthly]);
        let of_global = self.global.iter().map(|global| &global.monthly);
        let mut all = [&self.does].into_iter().chain(of_dome).chain(of_global);
        all.any(|effects| any_effect(effects, |one| one.formulas().into_iter().any(reads_it)))
    }

    pub fn purpose(&self) -> Purpose {
        let has = |wanted: fn(&Effect) -> bool| any_effect(&self.does, wanted);
        let harms = |effect: &Effect| match effect {
            Effect::Attack(_) | Effect::Ambush(_) | Effect::Kill(_) | Effect::Raze(_) => true,
            Effect::Units(units) => {
                !matches!(units.of, Whose::Caster | Whose::Party | Whose::Friends)
            }
            Effect::Change(Feature::Wall, _) => true,
            _ => false,
        };
        let changes = |effect: &Effect| {
            matches!(
                effect,
                Effect::Become(_) | Effect::Twiceborn(_) | Effect::Resurrect(_)
            )
        };
        match () {
            () if self.global.is_some() => Purpose::Global,
            () if self.dome.is_some() => Purpose::Dome,
            () if self.dispels => Purpose::Dispel,
            () if has(|effect| matches!(effect, Effect::Travel(_))) => Purpose::Travel,
            () if self.range > 0 && has(harms) => Purpose::Attack,
            () if has(changes) => Purpose::Change,
            () if has(|effect| matches!(effect, Effect::Summon(_))) => Purpose::Summons,
            () if has(|effect| matches!(effect, Effect::Reveal(_))) => Purpose::Search,
            () => Purpose::Boon,
        }
    }

    /// Every type of unit that it can bring, or turn somebody into.
    pub fn creatures(&self) -> Vec<UnitName> {
        let monthly = self
            .global
            .iter()
            .flat_map(|global| flattened(&global.monthly));
        let mut names = Vec::from_iter(self.global.iter().flat_map(|global| &global.raises));
        for effect in flattened(&self.does).into_iter().chain(monthly) {
            match effect {
                Effect::Summon(summons) => names.extend(&summons.of),
                Effect::Become(Transformation { shapes, .. })
                | Effect::Twiceborn(shapes)
                | Effect::Resurrect(shapes) => {
                    names.extend(shapes.iter().flat_map(|(_, kinds)| kinds));
                }
                _ => {}
            }
        }
        let mut seen = BTreeSet::new();
        names.retain(|&name| seen.insert(name));
        names.into_iter().map(|name| name.as_str().into()).collect()
    }

    /// The levels that a caster needs.
    pub fn paths(&self) -> impl Iterator<Item = (Path, u8)> {
        std::iter::once(self.path).chain(self.second)
    }

    /// Whether gems beyond its price make it stronger or longer.
    pub fn takes_extra_gems(&self) -> bool {
        let is_timed = (self.dome.as_ref()).is_some_and(|dome| dome.lasts == DomeDuration::Timed);
        is_timed || self.global.is_some() || self.dispels
    }
}
