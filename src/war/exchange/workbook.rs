//! Excel workbooks, whose sheets of armies and factions are read as their CSV would be.

use std::fmt::Display;
use std::io::{self, Cursor, Read};

use calamine::{Data, DataRef, Dimensions, Reader, SheetType, SheetVisible, Xlsx};
use csv::StringRecord;
use zip::ZipArchive;

use super::columns::SheetKind;
use super::grid::Grid;
use super::rows::SheetRows;
use super::sheets::Sheet;
use super::{Import, Problems, excerpt};
use crate::files::LoadError;
use crate::war::Classes;

const MAX_UNPACKED_BYTES: u64 = 64 << 20;
const MAX_SHEETS: usize = 200;
/// What a cell takes in memory beside its text, blank or not.
const CELL_BYTES: u64 = 8;

type Book<'a> = Xlsx<Cursor<&'a [u8]>>;

pub fn is_workbook(bytes: &[u8]) -> bool {
    ZipArchive::new(Cursor::new(bytes))
        .is_ok_and(|archive| archive.index_for_name("xl/workbook.xml").is_some())
}

pub fn read(name: &str, bytes: &[u8], classes: &Classes) -> Result<Import, Problems> {
    limit_unpacked_size(name, bytes)?;
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(|error| unreadable(name, error))?;
    let mut sheets = book.sheets_metadata().to_vec();
    sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet);
    if sheets.len() > MAX_SHEETS {
        let cause = format!("a workbook holds at most {MAX_SHEETS} sheets");
        return Err(LoadError::new(name, cause).into());
    }
    let (mut rows, mut budget) = (SheetRows::default(), MAX_UNPACKED_BYTES);
    let mut unread = Problems::default();
    for about in &sheets {
        let title = &about.name;
        if about.visible != SheetVisible::Visible {
            rows.passed_over
                .add(|| format!("the sheet \"{title}\", which is hidden"));
            continue;
        }
        let grid = grid(&mut book, title, &format!("{name}/{title}"), &mut budget)?;
        let found = Sheet::find(&grid).and_then(|sheet| Ok((sheet.kind()?, sheet)));
        // Any list of names has the columns of a faction sheet.
        let is_about_factions = |sheet: &Sheet| {
            sheet.has_relations() || sheets.len() == 1 || title.to_lowercase().contains("faction")
        };
        match found {
            _ if grid.rows.is_empty() => {}
            Ok((kind, sheet)) if kind == SheetKind::Armies || is_about_factions(&sheet) => {
                rows.read(&sheet, kind, classes);
            }
            other => {
                rows.passed_over
                    .add(|| format!("the sheet \"{title}\", which lists no armies or factions"));
                if let Err(problem) = other {
                    unread.add(|| problem);
                }
            }
        }
    }
    if rows.is_empty() {
        unread.add(|| LoadError::new(name, "no visible sheet lists armies or factions"));
        return Err(unread);
    }
    rows.finish()
}

fn unreadable(name: &str, error: impl Display) -> LoadError {
    LoadError::new(name, format!("this is not a readable workbook: {error}"))
}

fn too_large(name: &str) -> LoadError {
    let limit = MAX_UNPACKED_BYTES >> 20;
    LoadError::new(
        name,
        format!("unpacked, it is larger than the limit of {limit} MB"),
    )
}

/// The sizes that a zip states may be lies, so it is unpacked once, into nothing.
fn limit_unpacked_size(name: &str, bytes: &[u8]) -> Result<(), LoadError> {
    let mut archive =
        ZipArchive::new(Cursor::new(bytes)).map_err(|error| unreadable(name, error))?;
    let mut left = MAX_UNPACKED_BYTES;
    for index in 0..archive.len() {
        let entry = archive
            .by_index(index)
            .map_err(|error| unreadable(name, error))?;
        let size = io::copy(&mut entry.take(left + 1), &mut io::sink())
            .map_err(|error| unreadable(name, error))?;
        left = left.checked_sub(size).ok_or_else(|| too_large(name))?;
    }
    Ok(())
}

/// Cells can share one long text, or lie far apart, so each is paid for from `budget`.
fn grid(book: &mut Book, title: &str, name: &str, budget: &mut u64) -> Result<Grid, LoadError> {
    let merges = book
        .merge_cells_by_sheet_name(title)
        .map_err(|error| unreadable(name, error))?;
    let mut reader = book
        .worksheet_cells_reader(title)
        .map_err(|error| unreadable(name, error))?;
    let mut grid = Grid::new(name, None);
    grid.title = Some(format!("the sheet \"{title}\""));
    let (mut cells, mut number) = (StringRecord::new(), 0);
    while let Some(cell) = reader
        .next_cell_with_formula_metadata()
        .map_err(|error| unreadable(name, error))?
    {
        let (row, column) = cell.pos;
        if cell.formula.is_some() && matches!(cell.value, DataRef::Empty) {
            let (number, place) = (row as usize + 1, column as usize);
            grid.uncalculated.insert((number, place));
            grid.warn(|| {
                format!(
                    "row {number}, column {}: a formula has no stored result, so it is not read. \
                     Open the workbook in a spreadsheet and save it again.",
                    place + 1
                )
            });
        }
        let text = shown(cell.value.into());
        if text.is_empty() {
            continue;
        }
        if row as usize + 1 != number {
            grid.push(number, &cells)?;
            cells.clear();
            number = row as usize + 1;
        }
        let gap = (column as usize)
            .checked_sub(cells.len())
            .ok_or_else(|| unreadable(name, format!("row {number} is out of order")))?;
        *budget = budget
            .checked_sub((gap as u64 + 1) * CELL_BYTES + text.len() as u64)
            .ok_or_else(|| too_large(name))?;
        cells.extend(std::iter::repeat_n("", gap));
        cells.push_field(&text);
    }
    grid.push(number, &cells)?;
    for merge in &merges {
        fill_down(&mut grid, merge, budget)?;
    }
    Ok(grid)
}

/// A cell that is merged over several rows is stored in the first, but stands for all of them.
fn fill_down(grid: &mut Grid, merge: &Dimensions, budget: &mut u64) -> Result<(), LoadError> {
    let (first, last) = (merge.start.0 as usize + 1, merge.end.0 as usize + 1);
    let place = merge.start.1 as usize;
    let Ok(top) = grid.rows.binary_search_by_key(&first, |row| row.number) else {
        return Ok(());
    };
    if last <= first || grid.rows[top].cell(place).is_empty() {
        return Ok(());
    }
    let text = grid.rows[top].cell(place).to_owned();
    for row in grid.rows[top + 1..]
        .iter_mut()
        .take_while(|row| row.number <= last)
    {
        let width = row.cells.len().max(place + 1);
        let cost = width as u64 * CELL_BYTES + (row.cells.as_slice().len() + text.len()) as u64;
        *budget = budget
            .checked_sub(cost)
            .ok_or_else(|| too_large(&grid.name))?;
        let cell = |at: usize| {
            if at == place {
                text.as_str()
            } else {
                row.cell(at)
            }
        };
        row.cells = (0..width).map(cell).collect();
    }
    grid.warn(|| {
        format!(
            "rows {first} to {last}, column {}: the merged cell \"{}\" is read in each row.",
            place + 1,
            excerpt(&text)
        )
    });
    Ok(())
}

fn shown(value: Data) -> String {
    match value {
        // A spreadsheet shows 15 digits, and so hides that 100 * 1.1 is not quite 110.
        Data::Float(number) => format!("{number:.14e}")
            .parse()
            .unwrap_or(number)
            .to_string(),
        // Its serial number would pass for a size.
        Data::DateTime(date) => match date.to_ymd_hms_milli() {
            (year, month, day, 0, 0, ..) => format!("{year}-{month:02}-{day:02}"),
            (year, month, day, hour, minute, ..) => {
                format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}")
            }
        },
        other => other.to_string(),
    }
}
