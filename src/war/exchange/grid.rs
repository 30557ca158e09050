//! Rows of cells, whether they came from text or from a workbook.

use std::collections::HashSet;

use csv::StringRecord;

use super::MAX_LISTED;
use super::cells::unmark;
use crate::files::LoadError;
use crate::war::roster::MAX_ARMIES;

/// Titles may come before the header, in up to this many rows.
pub const HEADER_SEARCH: usize = 50;
/// As wide as a spreadsheet goes.
const MAX_COLUMNS: usize = 16_384;

pub struct Grid {
    /// As errors show it.
    pub name: String,
    /// Which sheet it is, in a file that has several.
    pub title: Option<String>,
    /// `None` for a sheet of a workbook.
    pub delimiter: Option<char>,
    /// Those that are not blank.
    pub rows: Vec<Row>,
    /// What stopped the reading short. It is listed after the problems of the rows before it.
    pub problem: Option<LoadError>,
    /// The row number and place of each formula that has no stored result.
    pub uncalculated: HashSet<(usize, usize)>,
    /// What may have been read otherwise than it was meant.
    pub warnings: Vec<String>,
}

pub struct Row {
    /// Counted from 1, blank rows too, as a spreadsheet counts.
    pub number: usize,
    pub cells: StringRecord,
}

impl Row {
    pub fn cell(&self, place: usize) -> &str {
        self.cells.get(place).unwrap_or_default()
    }
}

impl Grid {
    pub fn new(name: &str, delimiter: Option<char>) -> Self {
        Self {
            name: name.into(),
            title: None,
            delimiter,
            rows: Vec::new(),
            problem: None,
            uncalculated: HashSet::new(),
            warnings: Vec::new(),
        }
    }

    pub fn error(&self, row: usize, cause: impl std::fmt::Display) -> LoadError {
        LoadError::new(&self.name, cause).at_line(row)
    }

    /// Something that the sheet holds, with the sheet's title if that is needed to find it.
    pub fn locate(&self, what: String) -> String {
        match &self.title {
            Some(title) => format!("in {title}, {what}"),
            None => what,
        }
    }

    pub fn warn(&mut self, what: impl FnOnce() -> String) {
        match self.warnings.len() {
            ..MAX_LISTED => self.warnings.push(what()),
            MAX_LISTED => self.warnings.push("there is more of the kind".into()),
            _ => {}
        }
    }

    /// `None` if the file does not say what the cell holds, which is not the same as a blank.
    pub fn given<'a>(&self, row: &'a Row, place: usize) -> Option<&'a str> {
        match self.delimiter {
            Some(_) => row.cells.get(place),
            None if self.uncalculated.contains(&(row.number, place)) => None,
            None => Some(row.cell(place)),
        }
    }

    pub fn too_long(&self) -> LoadError {
        LoadError::new(
            &self.name,
            format!("a sheet holds at most {MAX_ARMIES} rows"),
        )
    }

    /// Adds a row, unless it is blank.
    pub fn push(&mut self, number: usize, written: &StringRecord) -> Result<(), LoadError> {
        if written.len() > MAX_COLUMNS {
            let cause = format!("row {number}: a sheet holds at most {MAX_COLUMNS} columns");
            return Err(self.error(number, cause));
        }
        if written.iter().all(|cell| cell.trim().is_empty()) {
            return Ok(());
        }
        if self.rows.len() > MAX_ARMIES + HEADER_SEARCH {
            return Err(self.too_long());
        }
        let cells = written.iter().map(unmark).collect();
        self.rows.push(Row { number, cells });
        Ok(())
    }
}
