//! CSV syntax as Fantasy War Sim has it.
//!
//! The `csv` crate will not do: there a quote in the middle of a cell is plain text, and one that is
//! never closed swallows the rest of the file without an error.

use std::borrow::Cow;

/// The rows of a text. An error is a quote that is never closed.
pub struct Rows<'a> {
    rest: &'a str,
    delimiter: char,
}

pub struct UnclosedQuote;

impl<'a> Rows<'a> {
    pub fn new(text: &'a str, delimiter: char) -> Self {
        Self {
            rest: text,
            delimiter,
        }
    }
}

impl Iterator for Rows<'_> {
    type Item = Result<Vec<String>, UnclosedQuote>;

    fn next(&mut self) -> Option<Self::Item> {
        /// No sheet is wider, and a row of millions of cells would use up memory.
        const MAX_CELLS: usize = 16_384;

        let mut chars = Some(std::mem::take(&mut self.rest))
            .filter(|rest| !rest.is_empty())?
            .chars();
        let (mut cells, mut cell, mut quoted) = (Vec::new(), String::new(), false);
        while let Some(letter) = chars.next() {
            let next_is = |wanted| chars.as_str().starts_with(wanted);
            match letter {
                '"' if quoted && next_is('"') => cell.extend(chars.next()),
                '"' => quoted = !quoted,
                _ if quoted => cell.push(letter),
                '\r' if next_is('\n') => {}
                '\r' | '\n' => break,
                _ if letter == self.delimiter && cells.len() < MAX_CELLS => {
                    cells.push(cell.trim().to_owned());
                    cell.clear();
                }
                _ => cell.push(letter),
            }
        }
        self.rest = chars.as_str();
        cells.push(cell.trim().to_owned());
        Some(if quoted {
            Err(UnclosedQuote)
        } else {
            Ok(cells)
        })
    }
}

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

fn cell(text: &str) -> Cow<'_, str> {
    // After a tab, a spreadsheet shows a would-be formula as text. Readers trim the tab.
    let is_number = text.parse::<f64>().is_ok_and(f64::is_finite);
    let tab = if text.trim_start().starts_with(['=', '+', '-', '@']) && !is_number {
        "\t"
    } else {
        ""
    };
    if tab.is_empty() && !text.contains([',', '"', '\r', '\n']) {
        return text.into();
    }
    format!("\"{tab}{}\"", text.replace('"', "\"\"")).into()
}
