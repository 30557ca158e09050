//! Every kind of unit that a game can use: the built-in ones and the user's.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::{Arc, LazyLock};

use bevy::prelude::Component;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{MoveMap, Passive, Trait, Traits, UnitDef, UnitFile};
use crate::files::{
    Document, Home, LoadError, Notice, Problem, Source, built_in, find_name, unknown_name,
};

const MAX_UNITS: usize = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display)]
pub enum Class {
    Minion,
    Champion,
    King,
    /// Summoned, and neither a minion nor a champion.
    Token,
}

/// The parts that rules need a unit for. The built-in unit file says which unit plays each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Summon {
    King,
    Sapling,
    Pillar,
    Skeleton,
    Ghost,
    BonePile,
    Bat,
    Twin,
    Butterfly,
    Slime,
}

/// A kind's place in its catalogue. It is never saved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Component)]
pub struct KindId(pub(in crate::chess) u16);

/// One tier of one unit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kind {
    pub id: KindId,
    /// With its tier, as in `Ranger+`.
    pub name: String,
    /// Without its tier.
    pub family: String,
    pub tier: u8,
    pub class: Class,
    /// The price in an army, and the value of a fresh unit.
    pub cost: u16,
    pub recruitable: bool,
    /// Whether a RoyalGuard can teleport to its side.
    pub royal: bool,
    /// Whether it comes from the user's folder, a level or a save.
    pub custom: bool,
    pub icon: String,
    pub moves: Arc<MoveMap>,
    pub passives: Vec<Passive>,
    pub traits: Traits,
}

impl Kind {
    pub fn has(&self, wanted: Trait) -> bool {
        self.traits.overlaps(Traits::only(wanted))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct UnknownUnit(String);

#[derive(Clone, Debug, Default)]
pub struct Catalogue {
    /// By family, and then by tier.
    kinds: Vec<Kind>,
    ids: HashMap<String, KindId>,
    summons: BTreeMap<Summon, String>,
    custom: BTreeMap<String, UnitDef>,
}

static BUILT_IN: LazyLock<Arc<Catalogue>> = LazyLock::new(|| {
    let load = || {
        let source = built_in("assets/chess/units.ron")?;
        let file = UnitFile::parse(&source)?;
        let empty = Catalogue {
            summons: file.summons,
            ..Catalogue::default()
        };
        empty
            .merged(&file.units, false)
            .map_err(|problem| problem.locate(&source))
    };
    Arc::new(load().unwrap_or_else(|error| panic!("the game was built with a bad file: {error}")))
});

impl Catalogue {
    pub fn built_in() -> Arc<Self> {
        BUILT_IN.clone()
    }

    /// The built-in units, and those in the user's `assets/chess`.
    pub fn load(home: &Home, notices: &mut Vec<Notice>) -> Arc<Self> {
        let mut catalogue = Self::built_in();
        home.merge_folder("assets/chess", notices, |source| {
            let (extended, names) = catalogue.with_file(source)?;
            catalogue = extended;
            let replaced = names
                .into_iter()
                .filter(|name| BUILT_IN.get(name).is_some());
            Ok(replaced.map(|name| format!("unit \"{name}\"")).collect())
        });
        catalogue
    }

    /// This catalogue with the units of a user's file, and their names.
    pub fn with_file(
        self: &Arc<Self>,
        source: &Source,
    ) -> Result<(Arc<Self>, Vec<String>), LoadError> {
        let file = UnitFile::parse(source)?;
        if file
            .summons
            .iter()
            .any(|(part, name)| self.summons.get(part) != Some(name))
        {
            let cause = "summons cannot be changed; replace the summoned unit itself instead";
            return Err(source.error_near(&["summons"], cause));
        }
        let extended = self
            .with_units(&file.units)
            .map_err(|problem| problem.locate(source))?;
        Ok((extended, file.units.into_keys().collect()))
    }

    /// This catalogue with more units, which replace any of the same names.
    pub fn with_units(
        self: &Arc<Self>,
        units: &BTreeMap<String, UnitDef>,
    ) -> Result<Arc<Self>, Problem> {
        if units.is_empty() {
            return Ok(self.clone());
        }
        self.merged(units, true).map(Arc::new)
    }

    fn merged(&self, units: &BTreeMap<String, UnitDef>, custom: bool) -> Result<Self, Problem> {
        let mut merged = self.clone();
        merged
            .kinds
            .retain(|kind| !units.contains_key(&kind.family));
        if merged.kinds.iter().filter(|kind| kind.tier == 0).count() + units.len() > MAX_UNITS {
            return Err(Problem::new(
                ["units"],
                format!("there can be at most {MAX_UNITS} units"),
            ));
        }
        for (family, unit) in units {
            merged.add(family, unit, custom)?;
        }
        merged
            .kinds
            .sort_by(|a, b| (&a.family, a.tier).cmp(&(&b.family, b.tier)));
        merged.ids.clear();
        for (id, kind) in (0..).map(KindId).zip(&mut merged.kinds) {
            kind.id = id;
            merged.ids.insert(kind.name.clone(), id);
        }
        merged.check_names()?;
        Ok(merged)
    }

    fn add(&mut self, family: &str, unit: &UnitDef, custom: bool) -> Result<(), Problem> {
        unit.check(family)?;
        for (tier, def) in (0u8..).zip(&unit.tiers) {
            let name = format!("{family}{}", "+".repeat(tier.into()));
            let moves = def.move_map().map_err(|cause| {
                let costs = std::iter::repeat_n("cost", usize::from(tier) + 1);
                Problem::new(
                    ["units", family].into_iter().chain(costs),
                    format!("{name}: {cause}"),
                )
            })?;
            self.kinds.push(Kind {
                id: KindId::default(),
                name,
                family: family.to_owned(),
                tier,
                class: unit.class,
                cost: def.cost,
                recruitable: unit.recruitable.unwrap_or(true)
                    && matches!(unit.class, Class::Minion | Class::Champion),
                royal: unit.royal,
                custom,
                icon: unit.icon.clone(),
                moves: Arc::new(moves),
                passives: def.passives.clone(),
                traits: Traits::of(&def.passives),
            });
        }
        if custom {
            self.custom.insert(family.to_owned(), unit.clone());
        }
        Ok(())
    }

    /// Every unit that a passive names must exist, so that no rule has to ask.
    fn check_names(&self) -> Result<(), Problem> {
        for kind in &self.kinds {
            let mut names = kind.passives.iter().filter_map(Passive::names);
            if let Some(name) = names.find(|name| self.get(name).is_none()) {
                let cause = format!("{}: {}", kind.name, self.unknown(name));
                return Err(Problem::new(["units", &kind.family, name], cause));
            }
        }
        Ok(())
    }

    pub fn kinds(&self) -> &[Kind] {
        &self.kinds
    }

    pub fn kind(&self, id: KindId) -> &Kind {
        &self.kinds[usize::from(id.0)]
    }

    /// The kind of exactly this name, such as `Ranger+`.
    pub fn get(&self, name: &str) -> Option<&Kind> {
        self.ids.get(name).map(|&id| self.kind(id))
    }

    /// The kind that a person means by `name`, in any letter case.
    pub fn find(&self, name: &str) -> Result<&Kind, UnknownUnit> {
        let names = self.kinds.iter().map(|kind| &kind.name);
        self.get(name)
            .or_else(|| Some(&self.kinds[find_name(name, names)?]))
            .ok_or_else(|| self.unknown(name))
    }

    pub fn unknown(&self, name: &str) -> UnknownUnit {
        UnknownUnit(unknown_name(
            "unit",
            name,
            self.kinds.iter().map(|kind| &kind.name),
        ))
    }

    /// The tiers of a unit, lowest first; none if there is no such unit.
    pub fn tiers(&self, family: &str) -> &[Kind] {
        let Some(first) = self.get(family) else {
            return &[];
        };
        let rest = &self.kinds[usize::from(first.id.0)..];
        &rest[..rest.iter().take_while(|kind| kind.family == family).count()]
    }

    /// The unit that plays a part, at `tier` or the highest that it has.
    pub fn summon(&self, part: Summon, tier: u8) -> &Kind {
        let tiers = self.tiers(&self.summons[&part]);
        &tiers[usize::from(tier).min(tiers.len() - 1)]
    }

    /// The units that can ever appear in a game that starts with `kinds`.
    pub fn families_in_play<'a>(
        &'a self,
        kinds: impl Iterator<Item = &'a str>,
    ) -> BTreeSet<&'a str> {
        let mut waiting: Vec<_> = kinds
            .chain(self.summons.values().map(String::as_str))
            .collect();
        let mut families = BTreeSet::new();
        while let Some(name) = waiting.pop() {
            if let Some(kind) = self.get(name)
                && families.insert(kind.family.as_str())
            {
                let passives = self
                    .tiers(&kind.family)
                    .iter()
                    .flat_map(|tier| &tier.passives);
                waiting.extend(passives.filter_map(Passive::names));
            }
        }
        families
    }

    /// How a unit that is not built in was defined.
    pub fn custom_definition(&self, family: &str) -> Option<&UnitDef> {
        self.custom.get(family)
    }
}

/// For a job. Only the units that are not built in are sent.
impl Serialize for Catalogue {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.custom.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Catalogue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let custom = BTreeMap::deserialize(deserializer)?;
        BUILT_IN.merged(&custom, true).map_err(de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_worker_gets_the_custom_units_too() {
        let stored = include_str!("../../../tests/fixtures/chess/units-1.ron");
        let file = Source::new("units.ron", stored);
        let (catalogue, _) = Catalogue::built_in().with_file(&file).unwrap();
        assert!(catalogue.kinds().iter().any(|kind| kind.custom));
        assert_eq!(
            crate::jobs::message::sent(&catalogue).kinds(),
            catalogue.kinds()
        );
    }
}
