//! Loading rosters, and checking that their numbers are possible and their names known.

use std::borrow::Cow;
use std::path::PathBuf;

use strum::VariantArray;

use super::{Checker, Problem, entry_checker, locate};
use crate::battle::look::check_look_of;
use crate::battle::{
    Age, Armour, Level, Nation, Range, Retinue, Roster, Stat, Trait, Unit, Weapon, magic,
};
use crate::files::{Document, Home, LoadError, Notice, Source, built_in_folder, file_stem};
use crate::text::Label;

const MAX_WEAPONS: usize = 10;
const MAX_PIECES: usize = 10;
const MAX_FIRST_SHAPES: usize = 200;
const MAX_TRAITS: usize = 200;
/// What one use of a weapon may strike, counting a cloud once for each of its rounds.
const MAX_SQUARES: i32 = 10_000;

impl Roster {
    /// The game's own content. The tests check it, so start-up need not.
    pub fn built_in() -> Result<Self, LoadError> {
        let mut roster = Self::default();
        for source in built_in_folder("assets/battle") {
            roster.merge(Self::parse(&source)?);
        }
        Ok(roster)
    }

    /// The game's own content, with the files in the user's `assets/battle` on top.
    pub fn load(home: &Home, notices: &mut Vec<Notice>) -> Result<Self, LoadError> {
        let mut roster = Self::built_in()?;
        home.merge_folder("assets/battle", notices, |source| roster.add_file(source));
        Ok(roster)
    }

    /// Merges a roster file in, whole or not at all, and returns the entries that it replaced.
    pub fn add_file(&mut self, source: &Source) -> Result<Vec<String>, LoadError> {
        let added = Self::parse(source)?;
        let mut merged = self.clone();
        let replaced = merged.merge(added.clone());
        if let Some(problem) = added
            .problems_within(&merged)
            .iter()
            .find(|problem| problem.severe)
        {
            return Err(locate(problem, source, None));
        }
        *self = merged;
        Ok(replaced)
    }

    /// This roster, with the one from the user's `rosters` folder that the level names.
    pub fn for_level(&self, level: &Level, home: &Home) -> Result<Cow<'_, Self>, LoadError> {
        let Some(name) = &level.roster else {
            return Ok(Cow::Borrowed(self));
        };
        let mut roster = self.clone();
        roster.add_file(&Source::read(&Self::file_named(name, home))?)?;
        Ok(Cow::Owned(roster))
    }

    /// Where the roster of this name is, or would be, in the user's `rosters` folder.
    pub fn file_named(name: &str, home: &Home) -> PathBuf {
        let is_named = |file: &PathBuf| file.file_stem().is_some_and(|stem| stem == name);
        let exact = home.ron_files("rosters").into_iter().find(is_named);
        exact.unwrap_or_else(|| {
            home.data("rosters")
                .join(format!("{}.ron", file_stem(name)))
        })
    }

    /// What is wrong with a roster that stands alone.
    pub fn problems(&self) -> Vec<Problem> {
        self.problems_within(self)
    }

    /// What is wrong with this roster's entries, when their names may refer to any in `all`.
    pub fn problems_within(&self, all: &Self) -> Vec<Problem> {
        let mut problems = Vec::new();
        for (name, weapon) in &self.weapons {
            check_weapon(
                &mut entry_checker("weapons", name, &mut problems),
                weapon,
                all,
            );
        }
        for (name, piece) in &self.armour {
            check_armour(&mut entry_checker("armour", name, &mut problems), piece);
        }
        for (name, unit) in &self.units {
            let mut checker = entry_checker("units", name, &mut problems);
            check_unit(&mut checker, unit, all);
            check_look_of(&mut checker, name, unit, all);
        }
        for (name, nation) in &self.nations {
            check_nation(
                &mut entry_checker("nations", name, &mut problems),
                nation,
                all,
            );
        }
        for (role, units) in &self.roles {
            check_units(
                &mut entry_checker("roles", role.into(), &mut problems),
                units,
                all,
            );
        }
        magic::check_content(self, all, &mut problems);
        problems
    }
}

fn check_weapon(check: &mut Checker, weapon: &Weapon, all: &Roster) {
    for (field, value, range) in [
        ("damage", weapon.damage, -999..=99_999),
        ("attack", weapon.attack, -999..=999),
        ("defence", weapon.defence, -999..=999),
        ("length", weapon.length, -1..=9),
        ("attacks", weapon.attacks, 1..=100),
        ("reload", weapon.reload, 1..=100),
        ("ammo", weapon.ammo, 0..=9999),
        ("area", weapon.area, 0..=1000),
        ("skips", weapon.skips.into(), 0..=9),
        ("cloud", weapon.cloud, 0..=150),
        ("resources", weapon.resources, 0..=9999),
    ] {
        check.within(field, value, range);
    }
    let squares = [weapon.attacks, weapon.area, weapon.cloud]
        .into_iter()
        .fold(1, |product: i32, factor| {
            product.saturating_mul(factor.max(1))
        });
    check.within("attacks times area times cloud", squares, 1..=MAX_SQUARES);
    if let Some(Range::Squares(number) | Range::Thrown(number)) = weapon.range {
        check.within("range", number, 1..=999);
    }
    for name in weapon.on_damage.iter().chain(&weapon.on_hit) {
        check.known("weapon", name, &all.weapons);
    }
}

fn check_armour(check: &mut Checker, piece: &Armour) {
    for (field, value, range) in [
        ("protection", piece.protection, 0..=999),
        ("hood", piece.hood, 0..=999),
        ("defence", piece.defence, -999..=999),
        ("parry", piece.parry, 0..=999),
        ("encumbrance", piece.encumbrance, -99..=999),
        ("resources", piece.resources, 0..=9999),
    ] {
        check.within(field, value, range);
    }
}

fn check_unit(check: &mut Checker, unit: &Unit, all: &Roster) {
    for &stat in Stat::VARIANTS {
        check.within(stat.field(), unit.stat(stat), stat.range());
    }
    check.within("gold", unit.gold, 0..=999_999);
    check.within("resources", unit.resources, 0..=999_999);
    check.within("gear_size", unit.gear_size.unwrap_or(1), 0..=6);
    check_age(check, unit.age);
    check.within("the number of weapons", unit.weapons.len(), 0..=MAX_WEAPONS);
    check.within(
        "the number of pieces of armour",
        unit.armour.len(),
        0..=MAX_PIECES,
    );
    check.within("the number of retinues", unit.retinue.len(), 0..=MAX_PIECES);
    check.within("the number of afflictions", unit.afflictions.len(), 0..=50);
    check_traits(check, &unit.traits);
    for name in &unit.weapons {
        check.known("weapon", name, &all.weapons);
    }
    for name in &unit.armour {
        check.known("armour", name, &all.armour);
    }
    if let Some(name) = &unit.opening_spell {
        check.known("spell", name, &all.spells);
    }
    let shapes = &unit.shapes;
    let risen = shapes.rises_as.iter().filter(|name| !name.is_empty());
    let retinue = unit.retinue.iter().flat_map(Retinue::kinds);
    check.within(
        "the number of first shapes",
        shapes.first.len(),
        0..=MAX_FIRST_SHAPES,
    );
    check_units(check, shapes.alive().chain(risen).chain(retinue), all);
}

pub(super) fn check_age(check: &mut Checker, age: Age) -> bool {
    check.within("years", age.years, 0..=Age::MAX_YEARS)
        & check.within("span", age.span, 1..=Age::MAX_YEARS)
}

/// Refuses too many traits, and values that no rule could mean. Says whether all was well.
pub fn check_traits(check: &mut Checker, traits: &[Trait]) -> bool {
    check.within("the number of traits", traits.len(), 0..=MAX_TRAITS)
        && traits
            .iter()
            .map(|held| held.parts())
            .all(|(ability, value)| {
                (-999..=999).contains(&value) || check.within(&ability.label(), value, -999..=999)
            })
}

fn check_nation(check: &mut Checker, nation: &Nation, all: &Roster) {
    let lists = [
        &nation.troops,
        &nation.commanders,
        &nation.heroes,
        &nation.gods,
        &nation.militia,
        &nation.militia_commanders,
    ];
    check_units(
        check,
        lists.into_iter().flatten().chain(&nation.guardian_spirit),
        all,
    );
}

fn check_units<'a>(check: &mut Checker, names: impl IntoIterator<Item = &'a String>, all: &Roster) {
    for name in names {
        check.known("unit", name, &all.units);
    }
}
