//! Gathering the rules from the game's files and the user's.

use super::Rules;
use super::checks::{self, Checker, Problem};
use super::data::CampaignData;
use crate::battle::{Nation, Roster, Unit};
use crate::campaign::content::{check_item, check_nation, check_unit};
use crate::files::{Document, Home, LoadError, Notice, Source, built_in_folder};

/// Each area checks its own sections of the data.
const CHECKS: &[fn(&mut Checker)] = &[
    audit_roster,
    audit_lists,
    checks::check_economy,
    checks::check_religion,
    checks::check_military,
    checks::check_magic,
    checks::check_first_armies,
    checks::check_place_names,
    checks::check_characters,
];

impl Rules {
    /// The battle roster, with the `Roster` and `Lore` files of `assets/campaign` on top. The tests
    /// check them, so start-up need not.
    pub fn built_in() -> Result<Self, LoadError> {
        let (mut roster, mut data) = (Roster::built_in()?, CampaignData::default());
        for source in built_in_folder("assets/campaign") {
            if source.kind() == Some(Roster::KIND) {
                roster.merge(Roster::parse(&source)?);
            } else {
                data.merge(CampaignData::parse(&source)?);
            }
        }
        Ok(Self::new(roster, data))
    }

    /// The game's own rules, with the user's files on top. A broken one is reported and left out.
    pub fn load(home: &Home, notices: &mut Vec<Notice>) -> Result<Self, LoadError> {
        let mut rules = Self::built_in()?;
        for folder in ["assets/battle", "assets/campaign"] {
            home.merge_folder(folder, notices, |source| rules.add_file(source));
        }
        Ok(rules)
    }

    /// Merges a `Roster` or `Lore` file in, whole or not at all, and returns the entries that it
    /// replaced.
    pub fn add_file(&mut self, source: &Source) -> Result<Vec<String>, LoadError> {
        let (mut roster, mut data) = (self.roster.clone(), self.data.clone());
        let replaced = if source.kind() == Some(Roster::KIND) {
            roster.add_file(source)?
        } else {
            data.merge(CampaignData::parse(source)?)
        };
        let merged = Self::new(roster, data);
        merged.check().map_err(|problem| problem.locate(source))?;
        *self = merged;
        Ok(replaced)
    }

    pub fn check(&self) -> Result<(), Problem> {
        CHECKS
            .iter()
            .try_for_each(|check| Checker::first_problem(self, check))
    }
}

/// A battle finds a name in any letter case, but a soldier on the map is known by its exact kind.
fn audit_roster(checker: &mut Checker) {
    let roster = &checker.rules.roster;
    let mut check = |section: &str, name: &str, units: Vec<&String>| {
        checker.at(section, |checker| {
            checker.at(name, |checker| {
                units.iter().for_each(|unit| _ = check_unit(checker, unit));
            });
        });
    };
    for (name, nation) in &roster.nations {
        check("nations", name, units_of(nation));
    }
    for (name, unit) in &roster.units {
        check("units", name, shapes_of(unit));
    }
    for (role, units) in &roster.roles {
        check("roles", role.into(), units.iter().collect());
    }
}

fn units_of(nation: &Nation) -> Vec<&String> {
    let lists = [
        &nation.troops,
        &nation.commanders,
        &nation.militia,
        &nation.militia_commanders,
    ];
    let listed = lists.into_iter().flatten();
    listed.chain(&nation.guardian_spirit).collect()
}

fn shapes_of(unit: &Unit) -> Vec<&String> {
    let shapes = &unit.shapes;
    let resized = shapes.shrinks.iter().chain(&shapes.grows);
    let others = shapes.second.iter().chain(&shapes.rises_as);
    resized.map(|(_, name)| name).chain(others).collect()
}

fn audit_lists(checker: &mut Checker) {
    /// The longest list, and the greatest value in one either way.
    const MAX: i32 = 999;
    fn check(checker: &mut Checker, values: impl ExactSizeIterator<Item = i32>) {
        checker.within("the list's length", values.len(), 0..=MAX as usize);
        values.for_each(|value| _ = checker.within("a value", value, -MAX..=MAX));
    }

    let data = &checker.rules.data;
    checker.each_named("talents", &data.talents, |checker, unit, talents| {
        check_unit(checker, unit);
        check(checker, talents.iter().map(|one| one.parts().1.into()));
    });
    checker.each_named(
        "item_talents",
        &data.item_talents,
        |checker, item, talents| {
            check_item(checker, item);
            check(checker, talents.iter().map(|one| one.parts().1.into()));
        },
    );
    checker.each_named(
        "bless_slow_ageing",
        &data.bless_slow_ageing,
        |checker, blessing, &percent| {
            checker.known_exactly("blessing", blessing, &checker.rules.roster.blessings);
            checker.within("the percentage", percent, 0..=100);
        },
    );
    checker.each_named("traditions", &data.traditions, |checker, nation, ways| {
        check_nation(checker, nation);
        check(checker, ways.iter().map(|one| one.parts().1.into()));
    });
}
