//! Army and faction sheets.

use std::collections::HashMap;
use std::fmt::Display;

use super::cells::{self, Rows};
use super::{FactionRow, Faults, Import};
use crate::files::{LoadError, Source, unknown_name};
use crate::war::roster::MAX_ARMIES;
use crate::war::terms::same_word;
use crate::war::{Army, ClassId, Classes, MAX_STAT, Relation, Term, Training, War, name_key};

pub const TEMPLATE: &str = "name,classId,size,str,faction,notes,doctrines\r\n\
    Ford Guard,pikes,150,60,River League,\"Holds the crossing, at any price\",heavy_protection\r\n\
    Ember Bows,archers,100,70,River League,,anti_air;elemental_ammunition:fire\r\n\
    The Unburied,undead,200,50,Hollow Crown,,";

/// Titles and blank rows may come before the header, up to this many.
const HEADER_SEARCH: usize = 50;
/// How far into the text the header is looked for, so that a file of one endless row is soon refused.
const HEADER_BYTES: usize = 1 << 20;

/// The spellings of a column's header. The first is the one that we write.
type Column = &'static [&'static str];

const NAME: Column = &["name", "army name"];
const CLASS: Column = &["classId", "army class id", "army class", "class"];
const SIZE: Column = &["size"];
const STR: Column = &["str", "strength"];
const ORIGINAL_SIZE: Column = &["originalSize", "base size"];
const ORIGINAL_STR: Column = &[
    "originalStr",
    "original strength",
    "base str",
    "base strength",
];
const FACTION: Column = &["faction"];
const NOTES: Column = &["notes"];
const DOCTRINES: Column = &["doctrines"];
/// Ours alone: a GM's class, for which `classId` holds the built-in one that it is like.
const OWN_CLASS: Column = &["ownClass"];
const FACTION_NAME: Column = &["name", "faction", "faction name"];
const RELATION: Column = &["relation", "alignment"];

/// A kind of sheet. Its first columns are the required ones.
struct Layout {
    columns: &'static [Column],
    required: usize,
}

const ARMIES: Layout = Layout {
    columns: &[
        NAME,
        CLASS,
        SIZE,
        STR,
        ORIGINAL_SIZE,
        ORIGINAL_STR,
        FACTION,
        NOTES,
        DOCTRINES,
        OWN_CLASS,
    ],
    required: 4,
};
const FACTIONS: Layout = Layout {
    columns: &[FACTION_NAME, RELATION, NOTES],
    required: 1,
};

fn is_header_of(column: Column, cell: &str) -> bool {
    column.iter().any(|spelling| same_word(spelling, cell))
}

/// A text whose header has been found.
pub struct Sheet<'a> {
    source: &'a Source,
    delimiter: char,
    header: Vec<String>,
    /// Counted from 1, like every row in a message.
    header_row: usize,
}

impl<'a> Sheet<'a> {
    /// The header is the earliest row that names the most columns, under any delimiter.
    pub fn find(source: &'a Source) -> Result<Self, LoadError> {
        let known = || ARMIES.columns.iter().chain(&FACTIONS.columns[..2]);
        let head = &source.text[..source.text.floor_char_boundary(HEADER_BYTES)];
        let mut best = (0, None);
        for delimiter in [',', ';', '\t', '|'] {
            for (header, header_row) in Rows::new(head, delimiter)
                .map_while(Result::ok)
                .zip(1..=HEADER_SEARCH)
            {
                let named = known()
                    .filter(|column| header.iter().any(|cell| is_header_of(column, cell)))
                    .count();
                if named > best.0 {
                    best = (
                        named,
                        Some(Self {
                            source,
                            delimiter,
                            header,
                            header_row,
                        }),
                    );
                }
            }
        }
        let cause = "no header row was found; armies need the columns name, classId, size and str, and factions need name";
        best.1.ok_or_else(|| source.error(cause).at_line(1))
    }

    fn holds_armies(&self) -> bool {
        [CLASS, SIZE, STR, DOCTRINES]
            .iter()
            .any(|column| self.header.iter().any(|cell| is_header_of(column, cell)))
    }

    fn places(&self, layout: &Layout) -> Result<HashMap<&'static str, usize>, Faults> {
        let (mut places, mut faults) = (HashMap::new(), Faults::default());
        let fault = |cause: String| self.source.error(cause).at_line(self.header_row);
        for (index, column) in layout.columns.iter().enumerate() {
            let mut found = self
                .header
                .iter()
                .enumerate()
                .filter(|(_, cell)| is_header_of(column, cell));
            match (found.next(), found.next()) {
                (Some((place, _)), None) => _ = places.insert(column[0], place),
                (Some((_, first)), Some((_, second))) => {
                    faults.add(|| {
                        fault(format!(
                            "the columns \"{first}\" and \"{second}\" both give {}",
                            column[0]
                        ))
                    });
                }
                (None, _) if index < layout.required => {
                    let mut guesses = self
                        .header
                        .iter()
                        .map(|cell| unknown_name("column", cell, *column));
                    let guess = guesses
                        .find(|guess| guess.ends_with('?'))
                        .map(|guess| format!(" ({guess})"));
                    faults.add(|| {
                        fault(format!(
                            "the column \"{}\" is missing{}",
                            column[0],
                            guess.unwrap_or_default()
                        ))
                    });
                }
                (None, _) => {}
            }
        }
        faults.or(places)
    }

    /// Reads every row that is not blank, and gathers the faults of all.
    fn rows<T>(
        &self,
        layout: &Layout,
        mut read: impl FnMut(&mut Row, &str) -> T,
    ) -> Result<Vec<T>, Faults> {
        let places = self.places(layout)?;
        let (mut faults, mut items) = (Faults::default(), Vec::new());
        let mut names: HashMap<String, usize> = HashMap::new();
        for (cells, number) in Rows::new(&self.source.text, self.delimiter)
            .zip(1..)
            .skip(self.header_row)
        {
            let Ok(mut cells) = cells else {
                faults.add(|| {
                    self.source
                        .error(format!("row {number}: a quote is never closed"))
                        .at_line(number)
                });
                break;
            };
            // Sheets that were joined together repeat their header.
            if cells.iter().all(String::is_empty) || cells == self.header {
                continue;
            }
            if items.len() + faults.unlisted == MAX_ARMIES {
                return Err(self
                    .source
                    .error(format!("a sheet holds at most {MAX_ARMIES} rows"))
                    .into());
            }
            if faults.is_full() {
                faults.unlisted += 1;
                continue;
            }
            let surplus = cells.split_off(self.header.len().min(cells.len()));
            let mut row = Row {
                sheet: self,
                places: &places,
                cells,
                number,
                faults: &mut faults,
            };
            row.take_surplus(surplus);
            let name = row.cell(NAME).to_owned();
            match *names.entry(name_key(&name)).or_insert(number) {
                _ if name.is_empty() => row.fault(NAME, "the name is empty"),
                first if first != number => {
                    row.fault(NAME, format!("\"{name}\" is already in row {first}"))
                }
                _ => {}
            }
            items.push(read(&mut row, &name));
        }
        faults.or(items)
    }

    pub fn armies(&self, classes: &Classes) -> Result<Vec<Army>, Faults> {
        let mut known: HashMap<String, ClassId> = HashMap::new();
        self.rows(&ARMIES, |row, name| {
            let own = Some(ClassId::new(row.cell(OWN_CLASS)))
                .filter(|id| classes.added.iter().any(|class| class.id == *id));
            let text = row.cell(CLASS).to_owned();
            let class = own.or_else(|| known.get(&text).cloned()).or_else(|| {
                let class = row.check(CLASS, classes.parse(&text))?;
                Some(known.entry(text).or_insert(class).clone())
            });
            let (size, str) = (row.number(SIZE, None), row.number(STR, None));
            let doctrines = Training::parse_all(row.cell(DOCTRINES).split(';'));
            Army {
                original_size: row.number(ORIGINAL_SIZE, Some(size)),
                original_str: row.number(ORIGINAL_STR, Some(str)),
                faction: row.cell(FACTION).into(),
                notes: row.cell(NOTES).into(),
                doctrines: row.check(DOCTRINES, doctrines).unwrap_or_default(),
                ..Army::new(name, class.unwrap_or_default(), size, str)
            }
        })
    }

    pub fn factions(&self) -> Result<Vec<FactionRow>, Faults> {
        self.rows(&FACTIONS, |row, name| FactionRow {
            name: name.into(),
            relation: Some(Relation::parse(row.cell(RELATION)).unwrap_or_default()),
            notes: row
                .places
                .contains_key(NOTES[0])
                .then(|| row.cell(NOTES).into()),
        })
    }
}

struct Row<'a> {
    sheet: &'a Sheet<'a>,
    places: &'a HashMap<&'static str, usize>,
    cells: Vec<String>,
    number: usize,
    faults: &'a mut Faults,
}

impl Row<'_> {
    fn cell(&self, column: Column) -> &str {
        self.places
            .get(column[0])
            .and_then(|&place| self.cells.get(place))
            .map_or("", String::as_str)
    }

    fn fault(&mut self, column: Column, cause: impl Display) {
        let header = self
            .places
            .get(column[0])
            .map_or(column[0], |&place| &self.sheet.header[place]);
        self.fault_at(format!("column {header}"), cause);
    }

    fn fault_at(&mut self, place: String, cause: impl Display) {
        let (source, number) = (self.sheet.source, self.number);
        self.faults.add(|| {
            source
                .error(format!("row {number}, {place}: {cause}"))
                .at_line(number)
        });
    }

    fn check<T>(&mut self, column: Column, result: Result<T, impl Display>) -> Option<T> {
        result.map_err(|cause| self.fault(column, cause)).ok()
    }

    /// Deals with cells beyond the header's last.
    fn take_surplus(&mut self, surplus: Vec<String>) {
        let width = self.sheet.header.len();
        let Some(first) = surplus.iter().find(|cell| !cell.is_empty()) else {
            return;
        };
        // With semicolons between cells, an unquoted list of doctrines spills over like this.
        if self.sheet.delimiter == ';' && self.places.get(DOCTRINES[0]) == Some(&(width - 1)) {
            self.cells[width - 1] += &format!(";{}", surplus.join(";"));
        } else {
            let start: String = first.chars().take(40).collect();
            self.fault_at(
                format!("after column {width}"),
                format!("\"{start}\" has no header; is a quote missing?"),
            );
        }
    }

    /// A cell with a `fallback` may hold anything but a number out of range.
    fn number(&mut self, column: Column, fallback: Option<u32>) -> u32 {
        let text = self.cell(column);
        let digits = text.strip_prefix('-').unwrap_or(text);
        let shown: String = text.chars().take(40).collect();
        let result = match digits.parse::<u32>() {
            _ if text.is_empty() => {
                fallback.ok_or("a whole number is needed, but the cell is empty".into())
            }
            _ if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) => {
                fallback.ok_or(format!("\"{shown}\" is not a whole number"))
            }
            Ok(0) => Ok(0),
            _ if digits != text => Err(format!("{shown} is below 0")),
            Ok(number) if number <= MAX_STAT => Ok(number),
            _ => Err(format!("{shown} is above the limit of {MAX_STAT}")),
        };
        self.check(column, result).unwrap_or(0)
    }
}

pub fn read(source: &Source, classes: &Classes) -> Result<Import, Faults> {
    let sheet = Sheet::find(source)?;
    let (factions, armies) = match sheet.holds_armies() {
        true => (Vec::new(), sheet.armies(classes)?),
        false => (sheet.factions()?, Vec::new()),
    };
    if factions.is_empty() && armies.is_empty() {
        return Err(source
            .error("there is a header but no rows")
            .at_line(sheet.header_row)
            .into());
    }
    Ok(Import::Rows { factions, armies })
}

fn write(columns: &[Column], rows: impl Iterator<Item = Vec<String>>) -> String {
    let header = columns.iter().map(|column| column[0].to_owned()).collect();
    cells::write(std::iter::once(header).chain(rows))
}

pub fn armies(war: &War) -> String {
    let has_own_classes = !war.classes.added.is_empty();
    let rows = war.armies.iter().map(|army| {
        let class = war.classes.get(&army.class);
        let doctrines: Vec<_> = army
            .doctrines
            .iter()
            .map(|training| training.id())
            .collect();
        let mut row = vec![army.name.clone(), class.built_in().id.as_str().into()];
        row.extend(
            [army.size, army.str, army.original_size, army.original_str]
                .map(|number| number.to_string()),
        );
        row.extend([
            army.faction.clone(),
            army.notes.clone(),
            doctrines.join(";"),
        ]);
        row.extend(has_own_classes.then(|| {
            if class.like.is_some() {
                class.id.as_str()
            } else {
                ""
            }
            .into()
        }));
        row
    });
    write(
        &ARMIES.columns[..ARMIES.columns.len() - usize::from(!has_own_classes)],
        rows,
    )
}

pub fn factions(war: &War) -> String {
    let rows = war.factions.iter().map(|faction| {
        vec![
            faction.name.clone(),
            faction.relation.id().into(),
            faction.notes.clone(),
        ]
    });
    write(FACTIONS.columns, rows)
}
