//! All the content that battles are made of, by name.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::{Armour, Level, Unit, Weapon};
use crate::battle::magic::{Blessing, Item, Spell};
use crate::files::{Document, Version, is_default};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Roster {
    pub version: Version<{ Roster::VERSION }>,
    /// The edition of the importer that wrote it. The first did not say.
    #[serde(default, skip_serializing_if = "is_default")]
    pub importer: u32,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub weapons: BTreeMap<String, Weapon>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub armour: BTreeMap<String, Armour>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub units: BTreeMap<String, Unit>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub spells: BTreeMap<String, Spell>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub items: BTreeMap<String, Item>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub blessings: BTreeMap<String, Blessing>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub nations: BTreeMap<String, Nation>,
    /// The units that rules call up without naming them. One is drawn from each list at random.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub roles: BTreeMap<Role, Vec<String>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Nation {
    #[serde(skip_serializing_if = "is_default")]
    pub about: String,
    #[serde(skip_serializing_if = "is_default")]
    pub icon: String,
    pub troops: Vec<String>,
    pub commanders: Vec<String>,
    /// Commanders that it cannot recruit, but that the editor offers with it.
    #[serde(skip_serializing_if = "is_default")]
    pub heroes: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub gods: Vec<String>,
    /// The troops of its province defence: the first from level 1, the second from level 20.
    /// Left out, its first troops serve.
    #[serde(skip_serializing_if = "is_default")]
    pub militia: Vec<String>,
    /// Their commanders, likewise.
    #[serde(skip_serializing_if = "is_default")]
    pub militia_commanders: Vec<String>,
    /// The spirit that may join each of its priests in battle.
    #[serde(skip_serializing_if = "is_default")]
    pub guardian_spirit: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub doctrine: Doctrine,
    /// What an import could not carry over.
    #[serde(skip_serializing_if = "is_default")]
    pub unmodelled: Vec<String>,
}

/// One squad of province defence, with its commander.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MilitiaSquad {
    pub commander: String,
    pub troop: String,
    pub count: u32,
}

impl Nation {
    /// Its province defence: one troop a level under one commander, and from level 20 one more a
    /// level under a second. `None` if it has nobody to call on.
    pub fn militia_squads(&self, level: i32) -> Option<Vec<MilitiaSquad>> {
        let nth = |own: &[String], all: &[String], n: usize| {
            let names = if own.is_empty() { all } else { own };
            names.get(n).or(names.first()).cloned()
        };
        let counts = [level, level - 19].into_iter().enumerate();
        let squad = |(n, count): (usize, i32)| {
            Some(MilitiaSquad {
                commander: nth(&self.militia_commanders, &self.commanders, n)?,
                troop: nth(&self.militia, &self.troops, n)?,
                count: count as u32,
            })
        };
        counts.filter(|&(_, count)| count > 0).map(squad).collect()
    }
}

/// How the computer likes to play a nation.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Doctrine {
    pub bless: Vec<String>,
    /// Each caster is scripted with those of these that it can cast, in this order.
    pub spells: Vec<String>,
    /// What it gives its casters.
    pub items: Vec<String>,
}

/// A part that some unit must play for a rule to work.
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
pub enum Role {
    /// A corpse that has risen.
    Soulless,
    /// The same, by its build and its gear. Left out, each is `Soulless`.
    SmallSoulless,
    GiantSoulless,
    ArmedSoulless,
    ArmouredSoulless,
    ArmedGiantSoulless,
    ArmouredGiantSoulless,
    DrownedSoulless,
    ArmouredDrownedSoulless,
    ScaledSoulless,
    ArmouredScaledSoulless,
    WingedSoulless,
    Skeleton,
    LesserHorror,
    GreaterHorror,
    DoomHorror,
    /// One of the swarm that a body bursts into.
    Bug,
    WaterBug,
    /// The bug that carries the soul.
    SoulVessel,
    WaterSoulVessel,
    BloodSlave,
}

/// What an army or a unit costs to raise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Cost {
    pub gold: i64,
    pub resources: i64,
}

impl Document for Roster {
    const KIND: &'static str = "Roster";
    const VERSION: u32 = 3;
}

impl Roster {
    /// Raise it whenever the importer is mended in a way that changes who wins.
    pub const IMPORTER: u32 = 2;
    pub const OUTDATED_IMPORT: &str = "This roster should be imported again. An earlier Omenfall \
        made it, and got things wrong that change who wins: mages learned follow-up spells, nets and \
        webs held nobody, mods' stunning weapons dealt damage, and random magic, gods and capitals' \
        recruits were missing.";

    /// An import numbers its units, and puts a number after the name of each weapon.
    fn holds_an_import(&self) -> bool {
        self.units.values().any(|unit| unit.id.is_some())
            && self.weapons.keys().any(|key| key.contains(" #"))
    }

    pub fn is_outdated_import(&self) -> bool {
        self.importer < Self::IMPORTER && self.holds_an_import()
    }

    /// A weapon, and then each that follows it.
    pub fn with_follow_ups(&self, key: &str) -> impl Iterator<Item = &Weapon> + use<'_> {
        let next = |weapon: &&Weapon| self.weapons.get(weapon.follow_up()?);
        std::iter::successors(self.weapons.get(key), next).take(Weapon::MAX_CHAIN)
    }

    /// Adds all of `other`, and returns the names of the entries that it replaced.
    pub fn merge(&mut self, other: Self) -> Vec<String> {
        if other.holds_an_import() && !self.is_outdated_import() {
            self.importer = other.importer;
        }
        self.roles.extend(other.roles);
        [
            merge_entries("weapon", &mut self.weapons, other.weapons),
            merge_entries("armour", &mut self.armour, other.armour),
            merge_entries("unit", &mut self.units, other.units),
            merge_entries("spell", &mut self.spells, other.spells),
            merge_entries("item", &mut self.items, other.items),
            merge_entries("blessing", &mut self.blessings, other.blessings),
            merge_entries("nation", &mut self.nations, other.nations),
        ]
        .concat()
    }

    /// This roster with the level's own content on top.
    pub fn with_level(&self, level: &Level) -> Self {
        let mut roster = self.clone();
        roster.merge(Self::of_level(level));
        // A level does not say which importer made the units that it carries.
        if !self.is_outdated_import() && roster.is_outdated_import() {
            roster.importer = Self::IMPORTER;
        }
        roster
    }

    /// The content that a level defines for itself.
    pub fn of_level(level: &Level) -> Self {
        Self {
            weapons: level.weapons.clone(),
            armour: level.armour.clone(),
            units: level.units.clone(),
            spells: level.spells.clone(),
            items: level.items.clone(),
            blessings: level.blessings.clone(),
            nations: level.nations.clone(),
            ..Self::default()
        }
    }

    /// The level with all of this roster that `base` lacks or has otherwise as its own content, so
    /// that it means the same over `base`.
    pub fn carried_in(&self, level: &Level, base: &Self) -> Level {
        fn carry<T: Clone + PartialEq>(
            own: &mut BTreeMap<String, T>,
            all: &BTreeMap<String, T>,
            base: &BTreeMap<String, T>,
        ) {
            let differing = (all.iter()).filter(|&(name, entry)| base.get(name) != Some(entry));
            own.extend(differing.map(|(name, entry)| (name.clone(), entry.clone())));
        }
        let mut level = level.clone();
        carry(&mut level.weapons, &self.weapons, &base.weapons);
        carry(&mut level.armour, &self.armour, &base.armour);
        carry(&mut level.units, &self.units, &base.units);
        carry(&mut level.spells, &self.spells, &base.spells);
        carry(&mut level.items, &self.items, &base.items);
        carry(&mut level.blessings, &self.blessings, &base.blessings);
        carry(&mut level.nations, &self.nations, &base.nations);
        level
    }

    /// What one such unit costs, with its equipment.
    pub fn cost(&self, unit: &Unit) -> Cost {
        let weapons = unit
            .weapons
            .iter()
            .filter_map(|name| Some(self.weapons.get(name)?.resources));
        let armour = unit
            .armour
            .iter()
            .filter_map(|name| Some(self.armour.get(name)?.resources));
        let gear: i64 = weapons.chain(armour).map(i64::from).sum();
        let gear_size = i64::from(unit.gear_size.unwrap_or(unit.size));
        Cost {
            gold: unit.gold.into(),
            resources: i64::from(unit.resources) + gear * gear_size / 2,
        }
    }
}

/// Adds `theirs` to `ours`, and names each entry that this changed, as in `unit "Levy"`.
pub fn merge_entries<T: PartialEq>(
    what: &str,
    ours: &mut BTreeMap<String, T>,
    theirs: BTreeMap<String, T>,
) -> Vec<String> {
    let changes = |(name, entry): &(&String, &T)| ours.get(*name).is_some_and(|old| old != *entry);
    let replaced = theirs
        .iter()
        .filter(changes)
        .map(|(name, _)| format!("{what} \"{name}\""))
        .collect();
    ours.extend(theirs);
    replaced
}
