//! A unit's move map: which action it has at each offset from its square.

use std::collections::BTreeMap;
use std::fmt;
use std::hash::{Hash, Hasher};

use serde::{Deserialize, Serialize};

use super::Action;
use crate::chess::{Offset, Side, Square, Squares};

/// Offsets run from -7 to 7.
const SPAN: usize = 15;

/// How a map is saved: the offsets of each action.
type Listing = BTreeMap<Action, Vec<(i8, i8)>>;

#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "Listing", into = "Listing")]
pub struct MoveMap {
    grid: [[Option<Action>; SPAN]; SPAN],
    reaches: Vec<Reach>,
    /// A bit for each action in the map.
    actions: u64,
}

#[derive(Clone)]
struct Reach {
    action: Action,
    pattern: Pattern,
}

/// A set of offsets, laid out so that one load gives their squares as a bitboard.
#[derive(Clone, Default)]
pub struct Pattern {
    /// For each rank that the unit may stand on, 15 files with the unit on the middle one.
    files: [[[u8; SPAN]; 8]; 2],
}

impl Pattern {
    /// Adds an offset, as White sees it.
    pub fn insert(&mut self, offset: Offset) {
        for side in Side::BOTH {
            let offset = offset.facing(side);
            for (rank, files) in (0..).zip(&mut self.files[side as usize]) {
                if let target @ 0..8 = rank + offset.dy {
                    files[cell(offset).0] |= 1 << target;
                }
            }
        }
    }

    /// Its squares for a unit of `side` on `at`.
    #[inline]
    pub fn around(&self, at: Square, side: Side) -> Squares {
        let files = &self.files[side as usize][usize::from(at.rank())];
        let board = files[7 - usize::from(at.file())..].first_chunk();
        Squares(board.map_or(0, |&board| u64::from_le_bytes(board)))
    }
}

/// The ways in which rules change a move map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rewrite<M> {
    BreakArmour,
    SpendCastle,
    Void,
    /// Take over the squares of another map.
    Assimilate(M),
}

impl MoveMap {
    /// Builds a map from its squares, and says what is wrong with one that the rules cannot use.
    pub fn new(cells: impl IntoIterator<Item = (Offset, Action)>) -> Result<Self, String> {
        let mut grid = [[None; SPAN]; SPAN];
        for (offset, action) in cells {
            let place = || format!("({}, {})", offset.dx, offset.dy);
            if let Some(problem) = misplaced(offset, action) {
                return Err(format!("{action:?} at {} {problem}", place()));
            }
            let (column, row) = cell(offset);
            if let Some(other) = grid[column][row]
                .replace(action)
                .filter(|&old| old != action)
            {
                return Err(format!("{} has both {other:?} and {action:?}", place()));
            }
        }
        Ok(Self::from_grid(grid))
    }

    fn from_grid(grid: [[Option<Action>; SPAN]; SPAN]) -> Self {
        let mut reaches = BTreeMap::<Action, Pattern>::new();
        for (offset, action) in cells_of(&grid) {
            reaches.entry(action).or_default().insert(offset);
        }
        Self {
            grid,
            actions: reaches
                .keys()
                .fold(0, |set, &action| set | 1 << action as u32),
            reaches: reaches
                .into_iter()
                .map(|(action, pattern)| Reach { action, pattern })
                .collect(),
        }
    }

    /// The action at an offset, as White sees it.
    pub fn at(&self, offset: Offset) -> Option<Action> {
        let (column, row) = cell(offset);
        *self.grid.get(column)?.get(row)?
    }

    /// Every offset that has an action, as White sees it.
    pub fn cells(&self) -> impl Iterator<Item = (Offset, Action)> {
        cells_of(&self.grid)
    }

    pub fn actions(&self) -> impl Iterator<Item = Action> {
        self.reaches.iter().map(|reach| reach.action)
    }

    pub fn has(&self, action: Action) -> bool {
        self.actions >> action as u32 & 1 == 1
    }

    /// Each action with its squares on the board, for a unit of `side` on `at`.
    #[inline]
    pub fn reaches(&self, at: Square, side: Side) -> impl Iterator<Item = (Action, Squares)> {
        self.reaches
            .iter()
            .map(move |reach| (reach.action, reach.pattern.around(at, side)))
    }

    pub fn reach(&self, action: Action, at: Square, side: Side) -> Squares {
        let reach = self.reaches.iter().find(|reach| reach.action == action);
        reach.map_or(Squares::NONE, |reach| reach.pattern.around(at, side))
    }

    /// Whether the void would leave it as it is.
    pub fn is_void(&self) -> bool {
        self.actions().all(|action| voided(action) == action)
    }

    pub fn rewritten(&self, rewrite: Rewrite<&Self>) -> Self {
        let rewrite = |column: usize, row: usize| match (rewrite, self.grid[column][row]) {
            (Rewrite::BreakArmour, Some(Action::ArmorMoveAttack)) => Some(Action::MoveAttack),
            (Rewrite::SpendCastle, Some(Action::Castle)) => None,
            (Rewrite::Void, own) => own.map(voided),
            (Rewrite::Assimilate(other), own) => other.grid[column][row]
                .filter(|&action| action != Action::Castle)
                .or(own),
            (_, own) => own,
        };
        Self::from_grid(std::array::from_fn(|column| {
            std::array::from_fn(|row| rewrite(column, row))
        }))
    }
}

fn voided(action: Action) -> Action {
    if action.needs_line() && !action.follows_path() {
        Action::Move
    } else {
        Action::Teleport
    }
}

fn misplaced(offset: Offset, action: Action) -> Option<&'static str> {
    let range = offset.range();
    if range == 0 {
        Some("is on the unit's own square")
    } else if range > 7 {
        Some("is more than 7 squares away")
    } else if action.needs_line() && !action.follows_path() && !offset.is_straight() {
        Some("needs a line, so it must be on a rank, file or diagonal")
    } else if action == Action::LeapAttack && range > 1 {
        Some("must be next to the unit")
    } else if action == Action::Castle && (!(3..=4).contains(&range) || offset.dx * offset.dy != 0)
    {
        Some("must be 3 or 4 squares away on a rank or file")
    } else {
        None
    }
}

fn cell(offset: Offset) -> (usize, usize) {
    (
        7usize.wrapping_add_signed(offset.dx.into()),
        7usize.wrapping_add_signed(offset.dy.into()),
    )
}

fn cells_of(grid: &[[Option<Action>; SPAN]; SPAN]) -> impl Iterator<Item = (Offset, Action)> {
    (-7..).zip(grid).flat_map(|(dx, column)| {
        (-7..)
            .zip(column)
            .filter_map(move |(dy, &action)| Some((Offset::new(dx, dy), action?)))
    })
}

impl TryFrom<Listing> for MoveMap {
    type Error = String;

    fn try_from(listing: Listing) -> Result<Self, String> {
        Self::new(listing.into_iter().flat_map(|(action, offsets)| {
            offsets
                .into_iter()
                .map(move |(dx, dy)| (Offset::new(dx, dy), action))
        }))
    }
}

impl From<MoveMap> for Listing {
    fn from(map: MoveMap) -> Self {
        let mut listing = Self::new();
        for (offset, action) in map.cells() {
            listing
                .entry(action)
                .or_default()
                .push((offset.dx, offset.dy));
        }
        listing
    }
}

impl PartialEq for MoveMap {
    fn eq(&self, other: &Self) -> bool {
        self.grid == other.grid
    }
}

impl Eq for MoveMap {}

impl Hash for MoveMap {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.grid.hash(state);
    }
}

impl fmt::Debug for MoveMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Listing::from(self.clone()).fmt(f)
    }
}
