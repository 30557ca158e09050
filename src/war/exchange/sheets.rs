//! Finding a sheet's header, and telling from it what the sheet lists.

use std::collections::HashMap;

use super::columns::{Column, SheetKind, known_in};
use super::grid::{Grid, HEADER_SEARCH, Row};
use super::rows::SheetRows;
use super::{Import, PassedOver, Problems, delimited, excerpt, sheet_export};
use crate::files::{LoadError, Source, closest_name, one_line, unknown_name};
use crate::war::Classes;

const NEEDED: &str = "armies need the columns name, classId, size and str; \
    factions need name, and may have relation and notes";

pub fn read(source: &Source, classes: &Classes) -> Result<Import, Problems> {
    let (grid, mut rows) = (delimited::read(source), SheetRows::default());
    let sheet = Sheet::find(&grid)?;
    rows.read(&sheet, sheet.kind()?, classes);
    if rows.is_empty() && !sheet_export::is_of_an_empty_war(&source.text) {
        let cause = "there is a header but no rows";
        return Err(grid.error(sheet.header.number, cause).into());
    }
    rows.finish()
}

/// A grid whose header has been found.
pub struct Sheet<'a> {
    pub grid: &'a Grid,
    titles: &'a [Row],
    pub header: &'a Row,
    pub body: &'a [Row],
}

impl<'a> Sheet<'a> {
    /// The header is the earliest row that names the most columns.
    pub fn find(grid: &'a Grid) -> Result<Self, LoadError> {
        let scores = grid.rows.iter().take(HEADER_SEARCH).map(known_in);
        match scores.enumerate().rev().max_by_key(|&(_, named)| named) {
            Some((place, 1..)) => Ok(Self {
                grid,
                titles: &grid.rows[..place],
                header: &grid.rows[place],
                body: &grid.rows[place + 1..],
            }),
            _ => Err(grid.error(1, format!("no header row was found; {NEEDED}"))),
        }
    }

    pub fn has_relations(&self) -> bool {
        Column::Relation.is_in(self.header)
    }

    /// A list of armies under other headers also has a name column, and must not pass for factions.
    pub fn kind(&self) -> Result<SheetKind, LoadError> {
        let of_armies = [Column::Class, Column::Size, Column::Str, Column::Doctrines];
        let headers = || self.header.cells.iter().filter(|cell| !cell.is_empty());
        let is_of_factions = |header: &str| {
            let mut columns = SheetKind::Factions.columns().iter();
            columns.any(|column| column.goes_by(header))
        };
        if of_armies.iter().any(|column| column.is_in(self.header)) {
            Ok(SheetKind::Armies)
        } else if self.has_relations() || headers().all(is_of_factions) {
            Ok(SheetKind::Factions)
        } else {
            let found = headers().take(12).map(excerpt).collect::<Vec<_>>();
            let cause = format!("the columns are {}, but {NEEDED}", found.join(", "));
            Err(self.grid.error(self.header.number, cause))
        }
    }

    /// Where each column is, or `None` after adding what is wrong with the header.
    pub fn places(
        &self,
        kind: SheetKind,
        problems: &mut Problems,
    ) -> Option<HashMap<Column, usize>> {
        let (mut places, mut causes) = (HashMap::new(), Vec::new());
        let (headers, mut lacks_one) = (&self.header.cells, false);
        for &column in kind.columns() {
            let name = column.header();
            let mut found = headers
                .iter()
                .enumerate()
                .filter(|(_, header)| column.goes_by(header));
            match (found.next(), found.next()) {
                (Some((place, _)), None) => _ = places.insert(column, place),
                (Some((_, first)), Some((_, second))) => causes.push(format!(
                    "the columns \"{first}\" and \"{second}\" both give {name}"
                )),
                (None, _) if kind.required().contains(&column) => {
                    let guess = headers
                        .iter()
                        .find(|header| {
                            closest_name(&one_line(header), column.spellings()).is_some()
                        })
                        .map(|header| unknown_name("column", header, column.spellings()))
                        .map_or_else(String::new, |guess| format!(" ({guess})"));
                    causes.push(format!("the column \"{name}\" is missing{guess}"));
                    lacks_one = true;
                }
                (None, _) => {}
            }
        }
        causes.extend(lacks_one.then(|| NEEDED.into()));
        for cause in &causes {
            problems.add(|| self.grid.error(self.header.number, cause));
        }
        causes.is_empty().then_some(places)
    }

    /// Names the titles, and the columns that are not read.
    pub fn name_the_rest(
        &self,
        kind: SheetKind,
        places: &HashMap<Column, usize>,
        rest: &mut PassedOver,
    ) {
        let mut add = |what: &dyn Fn() -> String| rest.add(|| self.grid.locate(what()));
        for row in self.titles {
            let start = row.cells.iter().find(|cell| !cell.is_empty());
            let (number, start) = (row.number, excerpt(start.unwrap_or_default()));
            add(&|| format!("row {number}, \"{start}\", above the header"));
        }
        let mut is_filled = vec![false; self.header.cells.len()];
        for row in self.body {
            // In text, cells beyond the header are a problem of their row.
            if self.grid.delimiter.is_none() && row.cells.len() > is_filled.len() {
                is_filled.resize(row.cells.len(), false);
            }
            for (filled, cell) in is_filled.iter_mut().zip(&row.cells) {
                *filled |= !cell.is_empty();
            }
        }
        for (place, filled) in is_filled.into_iter().enumerate() {
            match self.header.cell(place) {
                _ if places.values().any(|&read| read == place) => {}
                "" if !filled => {}
                "" => add(&|| format!("column {}, which has no header", place + 1)),
                header => add(&|| {
                    let known = kind.columns().iter().map(|column| column.header());
                    unknown_name("column", header, known)
                }),
            }
        }
    }
}
