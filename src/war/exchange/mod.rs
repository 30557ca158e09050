//! Files shared with Fantasy War Sim and with spreadsheets, in and out.
//!
//! Reading a file checks all of it and touches nothing. Only a whole, valid [`Import`] can be applied.

mod bundle;
mod cells;
mod columns;
mod delimited;
mod format;
mod grid;
mod json;
mod json_army;
mod json_battle;
mod json_export;
mod json_file;
mod json_repeats;
mod json_round;
mod json_unread;
mod json_weather;
mod loose;
mod merge;
mod number;
mod rows;
mod sheet_export;
mod sheets;
mod summary;
mod workbook;

use std::borrow::Cow;
use std::fmt;
use std::path::Path;

use super::game::MAX_WAR_BYTES;
use super::{Army, Classes, Refusal, Relation, War};
use crate::files::{
    Document, LoadError, MAX_FILE_BYTES, Source, decode_with_code_page, read_bytes,
};
use crate::text::joined;
use rows::ArmyRow;

pub use format::Format;
pub use summary::Summary;

/// Past this many, problems and things passed over are counted but not listed.
const MAX_LISTED: usize = 1000;
/// How much of a value a message quotes, in letters.
const MAX_EXCERPT: usize = 40;
/// Spreadsheet files that are not read, but are known well enough to say so.
const OTHER_SPREADSHEETS: [&str; 4] = ["xls", "xlsb", "ods", "numbers"];

/// All that is wrong with a file.
#[derive(Debug, Default, thiserror::Error)]
pub struct Problems {
    pub listed: Vec<LoadError>,
    pub unlisted: usize,
}

impl Problems {
    /// `problem` is only worded if it will be listed, since suggesting a name takes time.
    fn add(&mut self, problem: impl FnOnce() -> LoadError) {
        if self.listed.len() < MAX_LISTED {
            self.listed.push(problem())
        } else {
            self.unlisted += 1
        }
    }

    fn is_full(&self) -> bool {
        self.listed.len() >= MAX_LISTED
    }

    fn or<T>(self, value: T) -> Result<T, Self> {
        if self.listed.is_empty() {
            Ok(value)
        } else {
            Err(self)
        }
    }
}

impl From<LoadError> for Problems {
    fn from(problem: LoadError) -> Self {
        Self {
            listed: vec![problem],
            unlisted: 0,
        }
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&joined(&self.listed, "\n"))?;
        if self.unlisted > 0 {
            write!(f, "\nand {} more that were not checked", self.unlisted)
        } else {
            Ok(())
        }
    }
}

/// What a file holds that an import does not take, each with its place.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct PassedOver {
    listed: Vec<String>,
    unlisted: usize,
}

impl PassedOver {
    fn add(&mut self, what: impl FnOnce() -> String) {
        if self.listed.len() < MAX_LISTED {
            self.listed.push(what())
        } else {
            self.unlisted += 1
        }
    }

    pub fn is_empty(&self) -> bool {
        self.listed.is_empty()
    }

    pub fn lines(&self) -> impl Iterator<Item = String> {
        let more = (self.unlisted > 0).then(|| format!("{} more", self.unlisted));
        let all = self.listed.iter().cloned().chain(more);
        all.map(|what| format!("Passed over: {what}"))
    }
}

/// A file that has been read and found valid.
#[derive(Debug)]
pub struct Import {
    content: Content,
    pub passed_over: PassedOver,
    /// What may have been read otherwise than it was meant.
    pub warnings: Vec<String>,
}

#[derive(Debug)]
enum Content {
    /// From sheets: a row updates the army or faction of the same name.
    Rows {
        factions: Vec<FactionRow>,
        armies: Vec<ArmyRow>,
    },
    /// From the armies or factions JSON: only armies with a new id are added.
    Additions {
        factions: Option<Vec<FactionRow>>,
        armies: Vec<Army>,
        classes: Classes,
    },
    /// From a full export: each part that it has replaces the war's.
    Parts(Box<json::ExportParts>),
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
    pub fn read(path: &Path, classes: &Classes) -> Result<Self, Problems> {
        let bytes = read_bytes(path, max_bytes(path))?;
        Self::parse_cow(&path.display().to_string(), bytes.into(), classes)
    }

    /// The content decides the format, so a paste or a misnamed file reads as well.
    pub fn parse(name: &str, bytes: &[u8], classes: &Classes) -> Result<Self, Problems> {
        Self::parse_cow(name, bytes.into(), classes)
    }

    /// Bytes that it owns become the text with no copy.
    fn parse_cow(name: &str, file: Cow<[u8]>, classes: &Classes) -> Result<Self, Problems> {
        let (extension, bytes, size) = (extension(Path::new(name)), &*file, file.len());
        limit_size(name, size, max_bytes(Path::new(name)))?;
        if workbook::is_workbook(bytes) || extension == "xlsx" {
            return workbook::read(name, bytes, classes);
        }
        if OTHER_SPREADSHEETS.contains(&extension.as_str()) {
            let cause = format!("a .{extension} file is not read; save it as .xlsx or CSV");
            return Err(LoadError::new(name, cause).into());
        }
        if bundle::is_zip(bytes) || extension == "zip" {
            return bundle::read(name, bytes, classes);
        }
        let (source, warning) = decode(name, file.into_owned());
        let mut import = match source.text.trim_start().chars().next() {
            None => Err(source.error("the file is empty").into()),
            Some(first) if first == '{' || extension == "json" => json::read(&source, classes),
            _ if source.kind() == Some(War::KIND) || extension == "ron" => Ok(Self {
                content: Content::Whole(Box::new(War::load(&source)?)),
                passed_over: PassedOver::default(),
                warnings: Vec::new(),
            }),
            _ => {
                limit_size(name, size, MAX_FILE_BYTES)?;
                sheets::read(&source, classes)
            }
        }?;
        import.warnings.extend(warning);
        Ok(import)
    }

    /// What applying it would do.
    pub fn preview(&self, war: &War) -> Result<Summary, Refusal> {
        self.apply(&mut war.clone())
    }
}

/// The text of a file, with a warning if its code page had to be guessed.
fn decode(name: &str, bytes: Vec<u8>) -> (Source, Option<String>) {
    let (text, code_page) = decode_with_code_page(bytes);
    let warning = code_page.map(|code_page| {
        let file = Path::new(name).file_name().unwrap_or_default().display();
        format!(
            "{file} is not Unicode, so its code page was guessed: {code_page}. \
             If letters look wrong, save it as UTF-8 and import it again."
        )
    });
    (Source::new(name, text), warning)
}

/// A file under any other name, or standard input, may turn out to hold a whole war.
fn max_bytes(path: &Path) -> u64 {
    match extension(path).as_str() {
        "csv" | "tsv" | "xlsx" | "zip" => MAX_FILE_BYTES,
        _ => MAX_WAR_BYTES,
    }
}

fn limit_size(name: &str, size: usize, limit: u64) -> Result<(), LoadError> {
    if size as u64 <= limit {
        return Ok(());
    }
    let cause = format!("the file is larger than the limit of {} MB", limit >> 20);
    Err(LoadError::new(name, cause))
}

/// The start of a value, for a message.
fn excerpt(text: &str) -> String {
    match text.char_indices().nth(MAX_EXCERPT) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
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
    let extension = extension(path);
    matches!(extension.as_str(), "csv" | "tsv" | "xlsx" | "zip" | "json")
        || OTHER_SPREADSHEETS.contains(&extension.as_str())
}
