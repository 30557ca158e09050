//! Joins the tables of the dom5inspector project into one body of content.

mod download;
mod effects;
mod gear;
mod nations;
mod rows;
mod spells;
mod units;

use std::path::Path;

use super::Warnings;
use super::catalogue::{Catalogue, Id, Named};
use super::commands::{self, Section, Word};
use super::content::Content;
use crate::files::LoadError;
use download::Download;
use rows::{Row, Table};

const REQUIRED: [&str; 14] = [
    "BaseU.csv",
    "BaseI.csv",
    "weapons.csv",
    "effects_weapons.csv",
    "attributes_by_weapon.csv",
    "armors.csv",
    "protections_by_armor.csv",
    "attributes_by_armor.csv",
    "spells.csv",
    "effects_spells.csv",
    "attributes_by_spell.csv",
    "nations.csv",
    "fort_troop_types_by_nation.csv",
    "fort_leader_types_by_nation.csv",
];

/// Without these, nations lack their capitals' recruits and their gods.
const FOR_NATIONS: [&str; 3] = [
    "MagicSites.csv",
    "attributes_by_nation.csv",
    "pretender_types_by_nation.csv",
];

/// The content, and those of the tables that complete the nations which the download lacks.
pub fn read(
    download: &Path,
    warnings: &mut Warnings,
) -> Result<(Content, Vec<&'static str>), LoadError> {
    let mut download = Download::open(download)?;
    // Another edition may well lack a table, which is not what is wrong with it.
    if !download.has("BaseU.csv") {
        download.require(&REQUIRED)?;
    }
    let units = download.read("BaseU.csv")?;
    if let Some(edition) = other_edition(&rows::column_names(&units)?) {
        return Err(units.error(format!(
            "these tables are for Dominions {edition}, and only those for Dominions 5 can be imported"
        )));
    }
    download.require(&REQUIRED)?;
    let lacking = FOR_NATIONS.into_iter().filter(|it| !download.has(it));
    let lacking = lacking.collect();
    let mut reader = Reader {
        download,
        content: Content::default(),
        warnings,
    };
    reader.weapons()?;
    reader.armours()?;
    reader.nations()?;
    reader.spells()?;
    reader.items()?;
    reader.monsters(&units)?;
    reader.recruits()?;
    Ok((reader.content, lacking))
}

/// Dominions 6 added the path of Glamour and mounts, and 5 recruitment points and spirit sight.
fn other_edition(unit_columns: &[String]) -> Option<u8> {
    /// A table with fewer columns is somebody's own, and may lack any ability.
    const COLUMNS_OF_A_WHOLE_TABLE: usize = 150;
    let has = |name| unit_columns.iter().any(|column| column == name);
    let is_whole = unit_columns.len() >= COLUMNS_OF_A_WHOLE_TABLE;
    if has("g") || has("mountmnr") {
        Some(6)
    } else {
        (is_whole && !has("rpcost") && !has("spiritsight")).then_some(4)
    }
}

struct Reader<'a> {
    download: Download,
    content: Content,
    warnings: &'a mut Warnings,
}

impl Reader<'_> {
    /// Reads a table, which must have all of `columns`, given with spaces between them.
    fn table(&mut self, name: &str, columns: &str) -> Result<Table, LoadError> {
        Table::parse(&self.download.read(name)?, columns)
    }

    /// The same for a table that need not be there. One that is broken is passed over with a warning.
    fn optional_table(&mut self, name: &str, columns: &str) -> Option<Table> {
        let table = self.download.has(name).then(|| self.table(name, columns))?;
        let warn = |mut error: LoadError| {
            error.cause += ", so the table is left out";
            self.warnings.push(error);
        };
        table.map_err(warn).ok()
    }

    /// Gives `take` each attribute that is not harmless, with its owner and its value.
    fn attributes(
        &mut self,
        table: &Table,
        owner: &str,
        section: Section,
        mut take: impl FnMut(&mut Content, Id, Word, i64),
    ) {
        for row in table.rows() {
            let word = commands::look_up(section, row.text("attribute"));
            let read = || {
                let is_needed = !word.is_harmless() && !word.is_unknown();
                let value = is_needed.then(|| row.number("raw_value")).transpose()?;
                Ok((row.number(owner)?, value.unwrap_or(1)))
            };
            match read() {
                Ok(_) if word.is_harmless() => {}
                Ok((id, value)) => take(&mut self.content, id, word, value),
                Err(error) => {
                    self.warnings.push(error);
                    // As an attribute of no known meaning, it is listed on its owner.
                    let (name, meaning) = (row.text("attribute"), None);
                    let name = &format!("{name} with an unreadable value");
                    if let Ok(id) = row.number(owner) {
                        take(&mut self.content, id, Word { name, meaning }, 1);
                    }
                }
            }
        }
    }
}

fn catalogue<T: Default>(
    table: &Table,
    warnings: &mut Warnings,
    read: impl Fn(Row, &mut Warnings) -> Result<T, LoadError>,
) -> Result<Catalogue<T>, LoadError> {
    let mut catalogue = Catalogue::default();
    for row in table.rows() {
        if row.text("id").is_empty() {
            return Err(row.error("this row has no id"));
        }
        let id = row.number("id")?;
        if catalogue.contains(id) {
            warnings.push(row.error(format!("id {id} is given twice; this row is the one used")));
        }
        catalogue.insert(id, Named::new(row.text("name"), read(row, warnings)?));
    }
    Ok(catalogue)
}
