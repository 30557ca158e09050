//! Files shared with Fantasy War Sim and with spreadsheets, in and out.
//!
//! Reading a file checks all of it and touches nothing. Only a whole, valid [`Import`] can be applied.

mod bundle;
mod cells;
mod json;
mod json_battle;
mod json_export;
mod json_round;
mod json_weather;
mod loose;
mod merge;
mod sheets;

use std::fmt;
use std::path::{Path, PathBuf};

use super::state::MAX_WAR_BYTES;
use super::terms::terms;
use super::{Army, Classes, Refusal, Relation, Table, War};
use crate::files::{
    Document, LoadError, MAX_FILE_BYTES, SaveError, Source, decode_text, read_bytes, write_atomic,
};

pub use merge::Summary;

/// Past this many, faults are counted but not listed.
const MAX_FAULTS: usize = 1000;

/// All that is wrong with a file.
#[derive(Debug, Default, thiserror::Error)]
pub struct Faults {
    pub listed: Vec<LoadError>,
    pub unlisted: usize,
}

impl Faults {
    /// `fault` is only worded if it will be listed, since suggesting a name takes time.
    fn add(&mut self, fault: impl FnOnce() -> LoadError) {
        if self.listed.len() < MAX_FAULTS {
            self.listed.push(fault())
        } else {
            self.unlisted += 1
        }
    }

    fn is_full(&self) -> bool {
        self.listed.len() >= MAX_FAULTS
    }

    fn or<T>(self, value: T) -> Result<T, Self> {
        if self.listed.is_empty() {
            Ok(value)
        } else {
            Err(self)
        }
    }
}

impl From<LoadError> for Faults {
    fn from(fault: LoadError) -> Self {
        Self {
            listed: vec![fault],
            unlisted: 0,
        }
    }
}

impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&super::history::listed(&self.listed, "\n"))?;
        if self.unlisted > 0 {
            write!(f, "\nand {} more that were not checked", self.unlisted)
        } else {
            Ok(())
        }
    }
}

/// A file that has been read and found valid.
#[derive(Debug)]
pub enum Import {
    /// From CSV: a row overwrites the army or faction of the same name.
    Rows {
        factions: Vec<FactionRow>,
        armies: Vec<Army>,
    },
    /// From the armies or factions JSON: only armies with a new id are added.
    Additions {
        factions: Vec<FactionRow>,
        armies: Vec<Army>,
        classes: Classes,
    },
    /// From a full export: each part that it has replaces the war's.
    Parts(Box<json::Parts>),
    /// One of our own war files, such as a backup.
    Whole(Box<War>),
}

#[derive(Debug)]
pub struct FactionRow {
    name: String,
    /// A faction keeps what its row does not give.
    relation: Option<Relation>,
    notes: Option<String>,
}

impl Import {
    pub fn read(path: &Path, classes: &Classes) -> Result<Self, Faults> {
        let is_whole_war = matches!(extension(path).as_str(), "json" | "ron");
        let bytes = read_bytes(
            path,
            if is_whole_war {
                MAX_WAR_BYTES
            } else {
                MAX_FILE_BYTES
            },
        )?;
        Self::parse(&path.display().to_string(), &bytes, classes)
    }

    /// The content decides the format, so a paste or a misnamed file reads as well.
    pub fn parse(name: &str, bytes: &[u8], classes: &Classes) -> Result<Self, Faults> {
        let extension = extension(Path::new(name));
        if bytes.starts_with(b"PK\x03\x04") || extension == "zip" {
            return bundle::read(name, bytes, classes);
        }
        let source = Source::new(name, decode_text(bytes));
        match source.text.trim_start().chars().next() {
            None => Err(source.error("the file is empty").into()),
            Some(first) if first == '{' || extension == "json" => json::read(&source, classes),
            _ if source.kind() == Some(War::KIND) || extension == "ron" => {
                Ok(Self::Whole(Box::new(War::load(&source)?)))
            }
            _ => sheets::read(&source, classes),
        }
    }

    /// What applying it would do.
    pub fn preview(&self, war: &War) -> Result<Summary, Refusal> {
        self.apply(&mut war.clone())
    }
}

impl Table {
    /// Applies an import. If it overwrites anything, the war is backed up first, to the returned path.
    pub fn import(&mut self, import: &Import) -> Result<(Summary, Option<PathBuf>), Refusal> {
        if import.preview(self.war())?.overwrites() {
            let (summary, backup) = self.change_after_backup("Import", |war| import.apply(war))?;
            return Ok((summary, Some(backup)));
        }
        Ok((self.change("Import", |war, _| import.apply(war))?, None))
    }
}

terms! {
    Format as "format" {
        Everything "everything" "Everything",
        Bundle "bundle" "Armies and factions, zipped",
        ArmySheet "armies-csv" "Armies for a spreadsheet",
        FactionSheet "factions-csv" "Factions for a spreadsheet",
        Armies "armies-json" "Armies as JSON",
        Factions "factions-json" "Factions as JSON",
        History "history-json" "History as JSON",
        Template "template" "Army sheet template",
        Log "log" "The log as text",
    }
}

impl Format {
    /// The name that Fantasy War Sim gives such a file.
    pub fn file_name(self) -> &'static str {
        match self {
            Self::Everything => "war_table_export.json",
            Self::Bundle => "war_table_content_bundle.zip",
            Self::ArmySheet => "war_table_armies.csv",
            Self::FactionSheet => "war_table_factions.csv",
            Self::Armies => "war_table_armies.json",
            Self::Factions => "war_table_factions.json",
            Self::History => "war_table_history.json",
            Self::Template => "war_table_armies_template.csv",
            Self::Log => "war_table_log.txt",
        }
    }

    pub fn of_path(path: &Path) -> Option<Self> {
        let usual = [Self::ArmySheet, Self::Bundle, Self::Everything, Self::Log];
        usual
            .into_iter()
            .find(|format| extension(Path::new(format.file_name())) == extension(path))
    }

    pub fn bytes(self, war: &War) -> std::io::Result<Vec<u8>> {
        Ok(match self {
            Self::Everything => serde_json::to_vec_pretty(&json_export::everything(war))?,
            Self::Armies => serde_json::to_vec_pretty(&json_export::armies(war))?,
            Self::Factions => serde_json::to_vec_pretty(&json_export::factions(war))?,
            Self::History => serde_json::to_vec_pretty(&json_export::history(war))?,
            Self::Bundle => bundle::write(war)?,
            Self::ArmySheet => sheets::armies(war).into(),
            Self::FactionSheet => sheets::factions(war).into(),
            Self::Template => sheets::TEMPLATE.into(),
            Self::Log => war.log().into(),
        })
    }

    pub fn export(self, war: &War, path: &Path) -> Result<(), SaveError> {
        write_atomic(
            path,
            &self
                .bytes(war)
                .map_err(|error| SaveError::from_io(path, &error))?,
        )
    }
}

fn extension(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

/// Whether a path is named like one of the files that only the war table reads.
pub fn is_exchange_file(path: &Path) -> bool {
    matches!(extension(path).as_str(), "csv" | "tsv" | "zip" | "json")
}
