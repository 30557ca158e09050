//! Units as their files write them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Action, Class, MoveMap, Passive, Summon};
use crate::chess::Offset;
use crate::files::{Document, Problem};

const MAX_NAME_LETTERS: usize = 40;
const MAX_TIERS: usize = 4;
const MAX_COST: u16 = 1000;
const MAX_PASSIVES: usize = 16;

#[derive(Debug, Deserialize)]
#[serde(rename = "ChessUnits", deny_unknown_fields)]
pub struct UnitFile {
    #[serde(rename = "version")]
    _version: u32,
    #[serde(default)]
    pub summons: BTreeMap<Summon, String>,
    pub units: BTreeMap<String, UnitDef>,
}

impl Document for UnitFile {
    const KIND: &'static str = "ChessUnits";
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct UnitDef {
    pub class: Class,
    #[serde(default = "plain_icon")]
    pub icon: String,
    /// Left out, minions and champions can be recruited.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub recruitable: Option<bool>,
    #[serde(default)]
    pub royal: bool,
    pub tiers: Vec<TierDef>,
}

fn plain_icon() -> String {
    "chess-pawn".to_owned()
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TierDef {
    pub cost: u16,
    #[serde(default)]
    pub moves: BTreeMap<Action, Vec<Shape>>,
    #[serde(default)]
    pub passives: Vec<Passive>,
}

/// A group of offsets. Each is the same to the left and to the right, as every move map is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shape {
    /// So many squares to either side, and so many forward.
    At(i8, i8),
    /// So many squares one way and so many across, in all eight ways, as a Knight leaps.
    Leap(u8, u8),
    /// From one distance to another, straight ahead.
    Forward(u8, u8),
    /// From one distance to another, along ranks and files.
    Straight(u8, u8),
    Diagonal(u8, u8),
    /// Every square from one range to another.
    Ring(u8, u8),
}

impl Shape {
    fn covers(self, offset: Offset) -> bool {
        let (across, along) = (offset.dx.unsigned_abs(), offset.dy.unsigned_abs());
        let between = |near, far| (near..=far).contains(&offset.range());
        match self {
            Self::At(dx, dy) => across == dx.unsigned_abs() && offset.dy == dy,
            Self::Leap(a, b) => (across, along) == (a, b) || (across, along) == (b, a),
            Self::Forward(near, far) => across == 0 && offset.dy > 0 && between(near, far),
            Self::Straight(near, far) => (across == 0 || along == 0) && between(near, far),
            Self::Diagonal(near, far) => across == along && between(near, far),
            Self::Ring(near, far) => between(near, far),
        }
    }

    /// How far it reaches, or `None` if its distances are the wrong way round.
    fn range(self) -> Option<u8> {
        match self {
            Self::At(dx, dy) => Some(Offset::new(dx, dy).range()),
            Self::Leap(a, b) => Some(a.max(b)),
            Self::Forward(near, far)
            | Self::Straight(near, far)
            | Self::Diagonal(near, far)
            | Self::Ring(near, far) => (near <= far).then_some(far),
        }
    }
}

impl TierDef {
    pub fn move_map(&self) -> Result<MoveMap, String> {
        if self.cost > MAX_COST {
            return Err(format!("a unit costs at most {MAX_COST}"));
        }
        if self.passives.len() > MAX_PASSIVES {
            return Err(format!("a unit has at most {MAX_PASSIVES} passives"));
        }
        let mut cells = std::collections::BTreeSet::new();
        for (&action, shapes) in &self.moves {
            for &shape in shapes {
                let Some(range @ 1..=7) = shape.range() else {
                    return Err(format!(
                        "{shape:?} must reach from 1 to 7 squares, nearest first"
                    ));
                };
                let span = -(range as i8)..=range as i8;
                for dx in span.clone() {
                    let column = span.clone().map(|dy| Offset::new(dx, dy));
                    cells.extend(column.filter(|&at| shape.covers(at)).map(|at| (at, action)));
                }
            }
        }
        MoveMap::new(cells)
    }
}

impl UnitDef {
    pub fn check(&self, name: &str) -> Result<(), Problem> {
        let is_plain = |letter: char| letter.is_alphanumeric() || " -'".contains(letter);
        // A final digit would be read as a tier in a community code.
        let cause = if !(1..=MAX_NAME_LETTERS).contains(&name.chars().count())
            || !name.chars().all(is_plain)
            || !name.starts_with(char::is_alphabetic)
            || !name.ends_with(char::is_alphabetic)
        {
            format!(
                "\"{name:.60}\" cannot name a unit: use up to {MAX_NAME_LETTERS} letters, digits, \
                 spaces and hyphens, with a letter first and last"
            )
        } else if !(1..=MAX_TIERS).contains(&self.tiers.len()) {
            format!("{name} needs from 1 to {MAX_TIERS} tiers")
        } else {
            return Ok(());
        };
        Err(Problem::new(["units", name], cause))
    }
}
