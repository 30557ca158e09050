//! Writing CSV as Fantasy War Sim does, with nothing in it that a spreadsheet would run.

use crate::files::{mark_formulas, unmark_formulas};

const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];
/// A spreadsheet that splits on these in place of commas starts a cell after each, quotes or not.
const BREAKS: [char; 4] = [';', '\t', '\r', '\n'];
/// Makes text of what follows it. A tab would not do, being one of the [`BREAKS`].
const MARK: char = '\'';

/// Rows joined by CR LF, with no final break.
pub fn write(rows: impl Iterator<Item = Vec<String>>) -> String {
    let line = |row: Vec<String>| {
        row.iter()
            .map(|text| cell(text))
            .collect::<Vec<_>>()
            .join(",")
    };
    rows.map(line).collect::<Vec<_>>().join("\r\n")
}

fn cell(text: &str) -> String {
    let (first, later) = split_at_break(text);
    let marked = first.to_owned() + &mark_formulas(later, MARK);
    let is_number = text.parse::<f64>().is_ok_and(f64::is_finite);
    if text.trim_start().starts_with(FORMULA_STARTS) && !is_number {
        // Every reader of these sheets trims a leading tab, so the first mark can be one.
        quoted(&format!("\t{marked}"))
    } else if marked != text || text.contains([',', '"', '\r', '\n']) {
        quoted(&marked)
    } else {
        marked
    }
}

pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

fn split_at_break(text: &str) -> (&str, &str) {
    text.split_at(text.find(BREAKS).unwrap_or(text.len()))
}

/// A cell's text as it was before it was written.
pub fn unmark(cell: &str) -> String {
    match split_at_break(cell) {
        (whole, "") => whole.trim().into(),
        (first, later) => (first.to_owned() + &unmark_formulas(later, MARK))
            .trim()
            .into(),
    }
}
