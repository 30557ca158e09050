//! The columns of army and faction sheets, and the headers that each goes by.

use super::grid::Row;
use crate::war::terms::same_word;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Column {
    Name,
    Class,
    Size,
    Str,
    OriginalSize,
    OriginalStr,
    Faction,
    Notes,
    Doctrines,
    /// Ours alone: a GM's class, for which `Class` holds the built-in one that it is like.
    OwnClass,
    FactionName,
    Relation,
}

impl Column {
    /// The first is the one that we write.
    pub fn spellings(self) -> &'static [&'static str] {
        match self {
            Self::Name => &["name", "army name"],
            Self::Class => &["classId", "army class id", "army class", "class"],
            Self::Size => &["size"],
            Self::Str => &["str", "strength"],
            Self::OriginalSize => &["originalSize", "base size"],
            Self::OriginalStr => &[
                "originalStr",
                "original strength",
                "base str",
                "base strength",
            ],
            Self::Faction => &["faction", "factions", "faction name"],
            Self::Notes => &["notes", "note"],
            Self::Doctrines => &["doctrines", "doctrine"],
            Self::OwnClass => &["ownClass"],
            Self::FactionName => &["name", "faction", "faction name"],
            Self::Relation => &["relation", "relations", "alignment"],
        }
    }

    pub fn header(self) -> &'static str {
        self.spellings()[0]
    }

    pub fn goes_by(self, header: &str) -> bool {
        self.spellings()
            .iter()
            .any(|spelling| same_word(spelling, header))
    }

    pub fn is_in(self, header: &Row) -> bool {
        header.cells.iter().any(|cell| self.goes_by(cell))
    }
}

/// What a sheet lists.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum SheetKind {
    Armies,
    Factions,
}

impl SheetKind {
    /// In the order in which they are written.
    pub fn columns(self) -> &'static [Column] {
        match self {
            Self::Armies => &[
                Column::Name,
                Column::Class,
                Column::Size,
                Column::Str,
                Column::OriginalSize,
                Column::OriginalStr,
                Column::Faction,
                Column::Notes,
                Column::Doctrines,
                Column::OwnClass,
            ],
            Self::Factions => &[Column::FactionName, Column::Relation, Column::Notes],
        }
    }

    /// The first is the name.
    pub fn required(self) -> &'static [Column] {
        match self {
            Self::Armies => &self.columns()[..4],
            Self::Factions => &self.columns()[..1],
        }
    }
}

/// How many columns a row names, if it is taken for a header.
pub fn known_in(row: &Row) -> usize {
    let columns = SheetKind::Armies
        .columns()
        .iter()
        .chain([&Column::Relation]);
    columns.filter(|column| column.is_in(row)).count()
}
