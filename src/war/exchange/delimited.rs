//! CSV and its kin, read by the `csv` crate.
//!
//! That crate reads something from any text, so each cell is checked against what was written: a
//! stray quote must neither vanish nor swallow the rows after it.

use csv::{ReaderBuilder, StringRecord};

use super::cells::quoted;
use super::columns::known_in;
use super::excerpt;
use super::grid::{Grid, HEADER_SEARCH};
use super::number::parse_stat;
use crate::files::{LoadError, Source};

const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];
const LINE_BREAKS: [char; 2] = ['\r', '\n'];
/// How far into the text the header is looked for, so that a file of one endless row is soon refused.
const HEADER_BYTES: usize = 1 << 20;

/// The delimiter is the first under which a row near the top names the most columns.
pub fn read(source: &Source) -> Grid {
    let head = &source.text[..source.text.floor_char_boundary(HEADER_BYTES)];
    let named = |delimiter| {
        let grid = split(&source.name, head, delimiter, HEADER_SEARCH);
        let named = grid.rows.iter().map(known_in).max().unwrap_or(0);
        (named, delimiter)
    };
    let tried = DELIMITERS.into_iter().rev().map(named);
    match tried.max_by_key(|&(named, _)| named) {
        Some((1.., delimiter)) => split(&source.name, &source.text, delimiter, usize::MAX),
        _ => Grid::new(&source.name, None),
    }
}

fn split(name: &str, text: &str, delimiter: char, max_rows: usize) -> Grid {
    let mut grid = Grid::new(name, Some(delimiter));
    let text = close_up_quotes(text, delimiter);
    grid.problem = fill(&mut grid, &text, delimiter, max_rows).err();
    grid
}

fn fill(grid: &mut Grid, text: &str, delimiter: char, max_rows: usize) -> Result<(), LoadError> {
    let mut reader = ReaderBuilder::new()
        .delimiter(delimiter as u8)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let (mut record, mut cells) = (StringRecord::new(), StringRecord::new());
    let (mut rest, mut number) = (text.trim_start_matches('\u{feff}'), 1);
    while grid.rows.len() < max_rows
        && reader
            .read_record(&mut record)
            .map_err(|error| grid.error(number, error))?
    {
        // The crate passes over empty lines, but they count as rows.
        let start = rest.trim_start_matches(LINE_BREAKS);
        let breaks = &rest[..rest.len() - start.len()];
        number += breaks.len() - breaks.matches("\r\n").count();
        rest = start;
        cells.clear();
        for (cell, column) in record.iter().zip(1_usize..) {
            let (cell, after) = as_written(rest, cell, delimiter).ok_or_else(|| {
                let cause = format!(
                    "row {number}: a quote opens column {column}, and none closes it at its end"
                );
                grid.error(number, cause)
            })?;
            if let Some(line) = row_within(cell, delimiter, record.len()) {
                grid.warn(|| {
                    format!(
                        "row {number}, column {column}: \"{}\" looks like a row, but is inside quotes \
                         and so is read as part of this cell. Is a quote stray, or a ditto mark?",
                        excerpt(line)
                    )
                });
            }
            cells.push_field(cell);
            rest = after.strip_prefix(delimiter).unwrap_or(after);
        }
        grid.push(number, &cells)?;
    }
    Ok(())
}

/// A line of a cell of several that is as wide as a row, or has a name, a class and two numbers.
fn row_within(cell: &str, delimiter: char, width: usize) -> Option<&str> {
    let is_row = |line: &&str| {
        let count = line.split(delimiter).count();
        let numbers = line
            .split(delimiter)
            .filter(|part| parse_stat(part.trim()).is_ok());
        count >= width.max(2) || count >= 4 && numbers.count() >= 2
    };
    if !cell.contains(LINE_BREAKS) {
        return None;
    }
    cell.split(LINE_BREAKS).find(is_row)
}

/// The cell that `text` starts with, which the crate read as `cell`, and the text after it.
fn as_written<'a: 'b, 'b>(
    text: &'a str,
    cell: &'b str,
    delimiter: char,
) -> Option<(&'b str, &'a str)> {
    if !text.starts_with('"') {
        return Some((cell, text.strip_prefix(cell)?));
    }
    let ends = [delimiter, '\r', '\n'];
    let trimmed = cell.trim_end_matches(' ');
    for inside in [cell, trimmed] {
        if let Some(after) = text.strip_prefix(&quoted(inside)) {
            let after = after.trim_start_matches(' ');
            if after.is_empty() || after.starts_with(ends) {
                return Some((inside, after));
            }
        }
    }
    // Text that only starts with a quotation, such as `"Iron" Guard`, keeps its quotes.
    let (plain, after) = text.split_at(text.find(ends).unwrap_or(text.len()));
    let is_whole = plain.matches('"').count().is_multiple_of(2)
        && plain.replace('"', "") == cell.replace('"', "");
    is_whole.then_some((plain, after))
}

/// Drops the spaces that people type between a delimiter and an opening quote.
fn close_up_quotes(text: &str, delimiter: char) -> String {
    let mut closed = String::with_capacity(text.len());
    for piece in text.split_inclusive(delimiter) {
        let start = piece.trim_start_matches(' ');
        let inside = start.trim_start_matches('"');
        // Within a quoted cell quotes come in pairs, but for the last, and no text follows that.
        let opens = (start.len() - inside.len()) % 2 == 1
            && inside.starts_with(|next| ![delimiter, '\r', '\n'].contains(&next));
        closed += if opens { start } else { piece };
    }
    closed
}
