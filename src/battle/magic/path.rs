//! Paths of magic, gems, and the schools in which spells are researched.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};
use strum::{Display, EnumCount, EnumIter, IntoEnumIterator};

/// A kind of magic. Holy is the priests' path: it has no gems and needs no research.
#[derive(
    Clone,
    Copy,
    Debug,
    Display,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    EnumCount,
    EnumIter,
)]
pub enum Path {
    Fire,
    Air,
    Water,
    Earth,
    Astral,
    Death,
    Nature,
    Blood,
    Holy,
}

impl Path {
    /// The letter that stands for the path, as in "F2 S1".
    pub fn letter(self) -> char {
        ['F', 'A', 'W', 'E', 'S', 'D', 'N', 'B', 'H'][self as usize]
    }
}

/// A number for each path, written as `{Fire: 2, Astral: 1}`.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(from = "BTreeMap<Path, u8>", into = "BTreeMap<Path, u8>")]
pub struct Paths([u8; Path::COUNT]);

/// The gems that a commander carries. Its Blood "gems" are slaves, who stand beside it.
pub type Gems = Paths;

impl Paths {
    /// The paths whose number is above zero, in the usual order.
    pub fn iter(&self) -> impl Iterator<Item = (Path, u8)> + use<> {
        Path::iter().zip(self.0).filter(|&(_, level)| level > 0)
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Adds `more` to every path, known or not.
    pub fn plus(mut self, more: Paths) -> Self {
        for (path, levels) in more.iter() {
            self[path] = self[path].saturating_add(levels);
        }
        self
    }

    /// Adds `boost` to the paths that are already known: nothing is ever raised from zero.
    pub fn boosted(mut self, boost: Paths) -> Self {
        for (path, level) in self.iter() {
            self[path] = level.saturating_add(boost[path]);
        }
        self
    }
}

impl Index<Path> for Paths {
    type Output = u8;

    fn index(&self, path: Path) -> &u8 {
        &self.0[path as usize]
    }
}

impl IndexMut<Path> for Paths {
    fn index_mut(&mut self, path: Path) -> &mut u8 {
        &mut self.0[path as usize]
    }
}

impl FromIterator<(Path, u8)> for Paths {
    fn from_iter<I: IntoIterator<Item = (Path, u8)>>(levels: I) -> Self {
        let mut paths = Self::default();
        for (path, level) in levels {
            paths[path] = level;
        }
        paths
    }
}

impl From<BTreeMap<Path, u8>> for Paths {
    fn from(levels: BTreeMap<Path, u8>) -> Self {
        levels.into_iter().collect()
    }
}

impl From<Paths> for BTreeMap<Path, u8> {
    fn from(paths: Paths) -> Self {
        paths.iter().collect()
    }
}

impl fmt::Display for Paths {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (n, (path, level)) in self.iter().enumerate() {
            let gap = if n == 0 { "" } else { " " };
            write!(f, "{gap}{}{level}", path.letter())?;
        }
        Ok(())
    }
}

/// Where a spell is researched. Divine spells are known to every priest.
#[derive(
    Clone,
    Copy,
    Debug,
    Display,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    EnumIter,
)]
pub enum School {
    Conjuration,
    Alteration,
    Evocation,
    Construction,
    Enchantment,
    Thaumaturgy,
    Blood,
    Divine,
}

/// The highest level of a school.
pub const MAX_RESEARCH: u8 = 9;

/// How far an army has come in each school, written as `{Evocation: 5}`. A school left out is at 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Research(pub BTreeMap<School, u8>);

impl Research {
    /// The same level in every school that is researched.
    pub fn everywhere(level: u8) -> Self {
        let schools = School::iter().filter(|&school| school != School::Divine);
        Self(schools.map(|school| (school, level)).collect())
    }

    pub fn level(&self, school: School) -> u8 {
        match school {
            School::Divine => MAX_RESEARCH,
            _ => self.0.get(&school).copied().unwrap_or(0),
        }
    }
}
