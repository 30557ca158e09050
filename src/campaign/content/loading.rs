//! Gathering the rules from the game's files and the user's.

use super::Rules;
use super::audit::{self, Audit, Problem};
use super::data::CampaignData;
use crate::battle::{Nation, Roster, Unit};
use crate::files::{Document, Home, LoadError, Notice, Source, built_in_folder};

/// Each area checks its own sections of the data.
const AUDITS: &[fn(&mut Audit)] = &[
    audit_roster,
    audit_lists,
    audit::check_economy,
    audit::check_religion,
    audit::check_military,
    audit::check_magic,
    audit::check_first_armies,
    audit::check_place_names,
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
        merged.audit().map_err(|problem| problem.blame(source))?;
        *self = merged;
        Ok(replaced)
    }

    pub fn audit(&self) -> Result<(), Problem> {
        AUDITS.iter().try_for_each(|check| Audit::run(self, check))
    }
}

/// A battle finds a name in any letter case, but a soldier on the map is known by its exact kind.
fn audit_roster(audit: &mut Audit) {
    let roster = &audit.rules.roster;
    let mut check = |section: &str, name: &str, units: Vec<&String>| {
        audit.at(section, |audit| {
            audit.at(name, |audit| {
                units.iter().for_each(|unit| _ = audit.unit(unit));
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

fn audit_lists(audit: &mut Audit) {
    /// The longest list, and the greatest value in one either way.
    const MAX: i32 = 999;
    fn check(audit: &mut Audit, values: impl ExactSizeIterator<Item = i32>) {
        audit.within("the list's length", values.len(), 0..=MAX as usize);
        values.for_each(|value| _ = audit.within("a value", value, -MAX..=MAX));
    }

    let data = &audit.rules.data;
    audit.each_named("talents", &data.talents, |audit, unit, talents| {
        audit.unit(unit);
        check(audit, talents.iter().map(|one| one.parts().1.into()));
    });
    audit.each_named(
        "item_talents",
        &data.item_talents,
        |audit, item, talents| {
            audit.item(item);
            check(audit, talents.iter().map(|one| one.parts().1.into()));
        },
    );
    audit.each_named("traditions", &data.traditions, |audit, nation, ways| {
        audit.nation(nation);
        check(audit, ways.iter().map(|one| one.parts().1.into()));
    });
}
