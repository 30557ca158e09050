//! One table of the dom5inspector project: a header row, and columns found by name.

use csv::{ReaderBuilder, StringRecord};

use crate::files::{LoadError, Source};

/// About thirty times the rows of the largest real table.
const MAX_ROWS: usize = 100_000;
const MAX_COLUMNS: usize = 2_000;
/// A spreadsheet may leave a title or blank lines above the header.
const LINES_SEARCHED_FOR_HEADER: usize = 10;

pub struct Table {
    pub file: String,
    /// In lower case.
    pub columns: Vec<String>,
    rows: Vec<(usize, StringRecord)>,
}

impl Table {
    /// Reads a table, which must have the `required` columns, given with spaces between them.
    pub fn parse(source: &Source, required: &str) -> Result<Self, LoadError> {
        let required: Vec<_> = required.split_whitespace().collect();
        let (header_line, delimiter) = find_header(source, &required)?;
        let mut reader = ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            // The tables as published have no quoting; a spreadsheet's copy of them has.
            .quoting(delimiter != b'\t' || source.text.starts_with('"'))
            .from_reader(source.text.as_bytes());
        let mut table = Self {
            file: source.name.clone(),
            columns: Vec::new(),
            rows: Vec::new(),
        };
        let mut lines = LineCounter::new(&source.text);
        for record in reader.records() {
            let record = record.map_err(|error| source.error(error))?;
            let line = lines.line_at(record.position().map_or(0, |at| at.byte() as usize));
            if line < header_line || record.iter().all(|cell| cell.trim().is_empty()) {
                continue;
            }
            table
                .push(line, record)
                .map_err(|cause| source.error(cause).at_line(line))?;
        }
        let lacking = required.iter().filter(|name| !table.has(name));
        let cause = match lacking.copied().collect::<Vec<_>>().as_slice() {
            [] => return Ok(table),
            [column] => format!("the column \"{column}\" is missing"),
            several => format!("these columns are missing: {}", several.join(", ")),
        };
        Err(source.error(cause).at_line(header_line))
    }

    fn push(&mut self, line: usize, record: StringRecord) -> Result<(), String> {
        if record.len() > MAX_COLUMNS {
            return Err(format!("a table may have at most {MAX_COLUMNS} columns"));
        }
        if self.columns.is_empty() {
            let names = record.iter().map(|name| name.trim().to_lowercase());
            self.columns = names.collect();
            return Ok(());
        }
        if self.rows.len() == MAX_ROWS {
            return Err(format!("a table may have at most {MAX_ROWS} rows"));
        }
        // Editors trim the empty `end` field, and spreadsheets add empty ones.
        let needed = self.columns.iter();
        let needed = needed.take_while(|name| !["end", ""].contains(&name.as_str()));
        let has_strays = record
            .iter()
            .skip(self.columns.len())
            .any(|c| !c.is_empty());
        if record.len() < needed.count() || has_strays {
            let (found, wanted) = (record.len(), self.columns.len());
            return Err(format!(
                "this row has {found} fields, but the header has {wanted}"
            ));
        }
        self.rows.push((line, record));
        Ok(())
    }

    pub fn has(&self, column: &str) -> bool {
        self.columns.iter().any(|name| name == column)
    }

    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.rows.iter().map(move |(line, cells)| Row {
            table: self,
            line: *line,
            cells,
        })
    }
}

/// The names of a table's columns in lower case, even if the rest of it cannot be read.
pub fn column_names(source: &Source) -> Result<Vec<String>, LoadError> {
    let (line, delimiter) = find_header(source, &["id", "name"])?;
    let header = source.text.lines().nth(line - 1).unwrap_or_default();
    let cells = header.split(char::from(delimiter)).take(MAX_COLUMNS);
    let name = |cell: &str| cell.trim().trim_matches('"').to_lowercase();
    Ok(cells.map(name).collect())
}

/// The line that names the most of the required columns, and the delimiter that it uses.
fn find_header(source: &Source, required: &[&str]) -> Result<(usize, u8), LoadError> {
    if source.text.trim().is_empty() {
        return Err(source.error("the table is empty"));
    }
    let lines = source.text.lines().take(LINES_SEARCHED_FOR_HEADER);
    let mut best = (0, 1, b'\t');
    for (line, text) in (1..).zip(lines) {
        for delimiter in [b'\t', b';', b','] {
            let cells = text.split(char::from(delimiter)).take(MAX_COLUMNS);
            let names = cells.map(|cell| cell.trim().trim_matches('"'));
            let is_required = |name: &&str| required.iter().any(|r| r.eq_ignore_ascii_case(name));
            let found = names.filter(is_required).count();
            if found > best.0 {
                best = (found, line, delimiter);
            }
        }
    }
    Ok((best.1, best.2))
}

/// Turns rising byte offsets into line numbers. The reader's own count lags on CRLF and blank lines.
struct LineCounter<'a> {
    text: &'a [u8],
    offset: usize,
    line: usize,
}

impl<'a> LineCounter<'a> {
    fn new(text: &'a str) -> Self {
        Self {
            text: text.as_bytes(),
            offset: 0,
            line: 1,
        }
    }

    fn line_at(&mut self, offset: usize) -> usize {
        while let Some(&byte) = self.text.get(self.offset) {
            if self.offset >= offset && byte != b'\r' && byte != b'\n' {
                break;
            }
            self.offset += 1;
            let is_lone_return = byte == b'\r' && self.text.get(self.offset) != Some(&b'\n');
            self.line += usize::from(byte == b'\n' || is_lone_return);
        }
        self.line
    }
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    table: &'a Table,
    line: usize,
    cells: &'a StringRecord,
}

impl<'a> Row<'a> {
    /// Empty if the table has no such column.
    pub fn text(self, column: &str) -> &'a str {
        let position = self.table.columns.iter().position(|name| name == column);
        position
            .and_then(|position| self.cells.get(position))
            .map_or("", str::trim)
    }

    /// An empty field reads as 0.
    pub fn number(self, column: &str) -> Result<i64, LoadError> {
        self.parse(column, self.text(column))
    }

    pub fn parse(self, column: &str, text: &str) -> Result<i64, LoadError> {
        if text.is_empty() {
            return Ok(0);
        }
        // A spreadsheet may show whole numbers with decimals.
        let whole = match text.split_once(['.', ',']) {
            Some((whole, "0" | "00")) => whole,
            _ => text,
        };
        whole.parse().map_err(|_| {
            let shown: String = text.chars().take(40).collect();
            self.error(format!(
                "the column \"{column}\" holds \"{shown}\", where a whole number is needed"
            ))
        })
    }

    /// The fields that are not empty, each with its column.
    pub fn filled(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        let pairs = self.table.columns.iter().zip(self.cells);
        pairs
            .filter(|(column, cell)| !cell.trim().is_empty() && !column.is_empty())
            .map(|(column, cell)| (column.as_str(), cell.trim()))
    }

    pub fn error(self, cause: impl std::fmt::Display) -> LoadError {
        LoadError::new(&self.table.file, cause).at_line(self.line)
    }
}
