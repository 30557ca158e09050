//! The tables of nations: their recruits, their capitals' sites and their gods.

use super::rows::Table;
use super::{Reader, catalogue};
use crate::battle::import::catalogue::Id;
use crate::battle::import::commands::{self, Meaning, Rank, Section};
use crate::battle::import::content::{Nation, Site};
use crate::files::LoadError;

const PAIR_COLUMNS: &str = "monster_number nation_number";

/// Each is the start of a table's name.
const FORT_RECRUITS: [(&str, Rank); 2] = [
    ("fort_troop", Rank::Troop),
    ("fort_leader", Rank::Commander),
];
const OTHER_RECRUITS: [(&str, Rank); 5] = [
    ("nonfort_troop", Rank::Troop),
    ("nonfort_leader", Rank::Commander),
    ("coast_troop", Rank::Troop),
    ("coast_leader", Rank::Commander),
    ("pretender", Rank::God),
];

impl Reader<'_> {
    pub(super) fn nations(&mut self) -> Result<(), LoadError> {
        let table = self.table("nations.csv", "id name epithet era")?;
        self.content.nations = catalogue(&table, self.warnings, |row, _| {
            Ok(Nation {
                epithet: row.text("epithet").to_owned(),
                era: row.number("era")?,
                ..Nation::default()
            })
        })?;
        Ok(())
    }

    pub(super) fn recruits(&mut self) -> Result<(), LoadError> {
        let file = |start| format!("{start}_types_by_nation.csv");
        for (start, rank) in FORT_RECRUITS {
            let table = self.table(&file(start), PAIR_COLUMNS)?;
            self.pairs(&table, |nation, unit| nation.recruits.add(rank, unit));
        }
        for (start, rank) in OTHER_RECRUITS {
            if let Some(table) = self.optional_table(&file(start), PAIR_COLUMNS) {
                self.pairs(&table, |nation, unit| nation.recruits.add(rank, unit));
            }
        }
        if let Some(table) = self.optional_table(&file("unpretender"), PAIR_COLUMNS) {
            self.pairs(&table, |nation, god| nation.barred_gods.push(god));
        }
        let columns = "nation_number attribute raw_value";
        if let Some(table) = self.optional_table("attributes_by_nation.csv", columns) {
            let (owner, section) = ("nation_number", Section::Nation);
            self.attributes(&table, owner, section, |content, id, word, value| {
                if let Some(nation) = content.nations.value_mut(id) {
                    nation.set(word, value);
                }
            });
        }
        self.sites();
        Ok(())
    }

    /// Gives `take` each nation and unit that a table pairs.
    fn pairs(&mut self, table: &Table, take: impl Fn(&mut Nation, Id)) {
        for row in table.rows() {
            let mut read = || {
                let (unit, id) = (row.number("monster_number")?, row.number("nation_number")?);
                let nation = self.content.nations.value_mut(id);
                let nation = nation.ok_or_else(|| row.error(format!("there is no nation {id}")))?;
                if !self.content.monsters.contains(unit) {
                    return Err(row.error(format!("there is no unit {unit}")));
                }
                take(nation, unit);
                Ok(())
            };
            if let Err(error) = read() {
                self.warnings.push(error);
            }
        }
    }

    /// Of a site, only its recruits are read.
    fn sites(&mut self) {
        let Some(table) = self.optional_table("MagicSites.csv", "id name") else {
            return;
        };
        let sites = catalogue(&table, self.warnings, |row, warnings| {
            let mut site = Site::default();
            for (column, text) in row.filled() {
                if let Some(&Meaning::Recruit(rank)) =
                    commands::look_up(Section::Site, column).meaning
                {
                    match row.parse(column, text) {
                        Ok(unit) => site.recruits.add(rank, unit),
                        Err(error) => warnings.push(error),
                    }
                }
            }
            Ok(site)
        });
        match sites {
            Ok(sites) => (self.content.sites, self.content.has_site_table) = (sites, true),
            Err(mut error) => {
                error.cause += ", so the table is left out";
                self.warnings.push(error);
            }
        }
    }
}
