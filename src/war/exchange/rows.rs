//! The rows of sheets, read as armies and factions.

use std::collections::HashMap;
use std::fmt::Display;

use super::columns::{Column, SheetKind};
use super::grid::Row;
use super::number::parse_stat;
use super::sheets::Sheet;
use super::{Content, FactionRow, Import, PassedOver, Problems, excerpt};
use crate::war::roster::MAX_ARMIES;
use crate::war::terms::same_word;
use crate::war::{Army, ArmyDoctrine, ClassId, Classes, Relation, name_key};

const BETWEEN_DOCTRINES: [char; 4] = [';', ',', '|', '\n'];

/// One army of a sheet. What its row does not give is `None`, and a saved army keeps it.
#[derive(Debug)]
pub struct ArmyRow {
    pub name: String,
    pub class: ClassId,
    /// Whether the sheet can tell a GM's class from the built-in one that it is like.
    pub tells_own_class: bool,
    pub size: u32,
    pub str: u32,
    pub original_size: Option<u32>,
    pub original_str: Option<u32>,
    pub faction: Option<String>,
    pub notes: Option<String>,
    pub doctrines: Option<Vec<ArmyDoctrine>>,
}

impl ArmyRow {
    pub fn write_into(&self, army: &mut Army, classes: &Classes) {
        // Cells are trimmed, which is no reason to change the saved text.
        let set = |saved: &mut String, text: Option<&String>| {
            if let Some(text) = text.filter(|text| *text != saved.trim()) {
                saved.clone_from(text);
            }
        };
        set(&mut army.name, Some(&self.name));
        set(&mut army.faction, self.faction.as_ref());
        set(&mut army.notes, self.notes.as_ref());
        if self.tells_own_class || !classes.get(&army.class).is(&self.class) {
            army.class = self.class.clone();
        }
        (army.size, army.str) = (self.size, self.str);
        army.original_size = self.original_size.unwrap_or(army.original_size);
        army.original_str = self.original_str.unwrap_or(army.original_str);
        if let Some(doctrines) = &self.doctrines {
            army.doctrines.clone_from(doctrines);
        }
    }
}

/// All that the sheets of one file have given so far.
#[derive(Default)]
pub struct SheetRows {
    pub passed_over: PassedOver,
    pub warnings: Vec<String>,
    armies: Vec<ArmyRow>,
    factions: Vec<FactionRow>,
    problems: Problems,
    /// Where each name was first seen: the count of sheets read by then, and the row.
    names: HashMap<(SheetKind, String), (usize, usize)>,
    sheets: usize,
    /// Spellings of classes that have been looked up, since that is slow.
    classes: HashMap<String, ClassId>,
}

impl SheetRows {
    pub fn is_empty(&self) -> bool {
        self.names.is_empty() && self.problems.listed.is_empty()
    }

    pub fn finish(self) -> Result<Import, Problems> {
        self.problems.or(Import {
            content: Content::Rows {
                factions: self.factions,
                armies: self.armies,
            },
            passed_over: self.passed_over,
            warnings: self.warnings,
        })
    }

    /// Reads every row, and gathers the problems of all.
    pub fn read(&mut self, sheet: &Sheet, kind: SheetKind, classes: &Classes) {
        self.sheets += 1;
        if sheet.body.len() > MAX_ARMIES {
            return self.problems.add(|| sheet.grid.too_long());
        }
        let Some(places) = sheet.places(kind, &mut self.problems) else {
            return;
        };
        sheet.name_the_rest(kind, &places, &mut self.passed_over);
        let warnings = sheet.grid.warnings.iter().cloned();
        self.warnings
            .extend(warnings.map(|what| format!("Check: {}", sheet.grid.locate(what))));
        // Sheets that were joined together repeat their header.
        for row in sheet
            .body
            .iter()
            .filter(|row| row.cells != sheet.header.cells)
        {
            if self.problems.is_full() {
                self.problems.unlisted += 1;
                continue;
            }
            let places = &places;
            let mut reader = RowReader {
                sheet,
                places,
                row,
                all: self,
            };
            match kind {
                // Rows copied from a chat often bring the end of its code block along.
                _ if row.cells.as_slice() == "```" => reader.pass_over("\"```\""),
                SheetKind::Armies if reader.is_total() => reader.pass_over("the totals"),
                SheetKind::Armies => {
                    let army = reader.army(classes);
                    self.armies.push(army);
                }
                SheetKind::Factions => {
                    let faction = reader.faction();
                    self.factions.push(faction);
                }
            }
        }
        if let Some(problem) = &sheet.grid.problem {
            self.problems.add(|| problem.clone());
        }
    }
}

struct RowReader<'a> {
    sheet: &'a Sheet<'a>,
    places: &'a HashMap<Column, usize>,
    row: &'a Row,
    all: &'a mut SheetRows,
}

impl<'a> RowReader<'a> {
    fn army(&mut self, classes: &Classes) -> ArmyRow {
        let spilt = self.surplus();
        let name = self.name(SheetKind::Armies);
        let class = self.class(classes);
        let size = self.number(Column::Size, None).unwrap_or(0);
        let str = self.number(Column::Str, None).unwrap_or(0);
        ArmyRow {
            name,
            class,
            tells_own_class: self.cell(Column::OwnClass).is_some(),
            size,
            str,
            original_size: self.number(Column::OriginalSize, Some(size)),
            original_str: self.number(Column::OriginalStr, Some(str)),
            faction: self.cell(Column::Faction).map(Into::into),
            notes: self.cell(Column::Notes).map(Into::into),
            doctrines: self.cell(Column::Doctrines).and_then(|cell| {
                let items = cell.split(BETWEEN_DOCTRINES).chain(spilt);
                self.check(Column::Doctrines, ArmyDoctrine::parse_all(items))
            }),
        }
    }

    fn faction(&mut self) -> FactionRow {
        self.surplus();
        FactionRow {
            name: self.name(SheetKind::Factions),
            relation: self
                .cell(Column::Relation)
                .and_then(|cell| self.check(Column::Relation, Relation::read(cell))),
            notes: self.cell(Column::Notes).map(Into::into),
        }
    }

    /// `None` if the sheet has no such column, or the row does not give one that it may leave out.
    fn cell(&self, column: Column) -> Option<&'a str> {
        let given = self.sheet.grid.given(self.row, *self.places.get(&column)?);
        given.or_else(|| SheetKind::Armies.required().contains(&column).then_some(""))
    }

    fn is_total(&self) -> bool {
        let name = self.cell(Column::Name).unwrap_or_default();
        let mut words = ["total", "totals", "sum"].into_iter();
        self.cell(Column::Class) == Some("") && words.any(|word| same_word(word, name))
    }

    fn name(&mut self, kind: SheetKind) -> String {
        let column = kind.required()[0];
        let name = self.cell(column).unwrap_or_default();
        let here = (self.all.sheets, self.row.number);
        let first = *self.all.names.entry((kind, name_key(name))).or_insert(here);
        if name.is_empty() {
            self.problem(column, "the name is empty");
        } else if first != here {
            let sheet = if first.0 == here.0 {
                ""
            } else {
                " of an earlier sheet"
            };
            let (name, row) = (excerpt(name), first.1);
            self.problem(column, format!("\"{name}\" is already in row {row}{sheet}"));
        }
        name.into()
    }

    fn class(&mut self, classes: &Classes) -> ClassId {
        if let Some(own) = self.cell(Column::OwnClass).filter(|own| !own.is_empty()) {
            if let Some(class) = classes.find(&ClassId::new(own)) {
                return class.id.clone();
            }
            self.pass_over(format!(
                "the class \"{}\", which this war lacks",
                excerpt(own)
            ));
        }
        let text = self.cell(Column::Class).unwrap_or_default();
        if let Some(class) = self.all.classes.get(text) {
            return class.clone();
        }
        let class = self.check(Column::Class, classes.parse(text));
        self.all
            .classes
            .extend(class.clone().map(|class| (text.into(), class)));
        class.unwrap_or_default()
    }

    fn number(&mut self, column: Column, if_blank: Option<u32>) -> Option<u32> {
        match self.cell(column)? {
            "" if if_blank.is_some() => if_blank,
            text => self.check(column, parse_stat(text)),
        }
    }

    /// The doctrines that spilt past the last column for want of quotes. Other cells there are a problem.
    fn surplus(&mut self) -> Vec<&'a str> {
        let (width, row) = (self.sheet.header.cells.len(), self.row);
        let cells = row.cells.iter().skip(width);
        let cells: Vec<_> = cells.filter(|cell| !cell.is_empty()).collect();
        if cells.is_empty() || self.sheet.grid.delimiter.is_none() {
            return Vec::new();
        }
        if self.places.get(&Column::Doctrines) == Some(&(width - 1))
            && ArmyDoctrine::parse_all(cells.iter().copied()).is_ok()
        {
            return cells;
        }
        self.problem_at(
            format!("after column {width}"),
            format!(
                "\"{}\" has no header; is a quote missing?",
                excerpt(cells[0])
            ),
        );
        Vec::new()
    }

    fn pass_over(&mut self, what: impl Display) {
        let (grid, number) = (self.sheet.grid, self.row.number);
        self.all
            .passed_over
            .add(|| grid.locate(format!("{what}, in row {number}")));
    }

    fn check<T>(&mut self, column: Column, result: Result<T, impl Display>) -> Option<T> {
        result.map_err(|cause| self.problem(column, cause)).ok()
    }

    fn problem(&mut self, column: Column, cause: impl Display) {
        let place = self.places.get(&column);
        let header = place.map_or(column.header(), |&place| self.sheet.header.cell(place));
        self.problem_at(format!("column {header}"), cause);
    }

    fn problem_at(&mut self, place: String, cause: impl Display) {
        let (grid, number) = (self.sheet.grid, self.row.number);
        self.all
            .problems
            .add(|| grid.error(number, format!("row {number}, {place}: {cause}")));
    }
}
