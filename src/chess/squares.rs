//! Sets of squares as bitboards, and what can be seen along lines.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, Not, Sub, SubAssign};

use serde::{Deserialize, Serialize};

use super::{Offset, Side, Square};

/// A set of squares, which iterates in scan order. Each byte is a file.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "Vec<Square>", into = "Vec<Square>")]
pub struct Squares(pub(super) u64);

const FIRST_RANK: u64 = 0x0101_0101_0101_0101;

impl Squares {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u64::MAX);

    pub const fn only(square: Square) -> Self {
        Self(1 << square.index())
    }

    /// Every square or none.
    pub const fn all_if(condition: bool) -> Self {
        if condition { Self::ALL } else { Self::NONE }
    }

    /// The four ranks nearest to `side`.
    pub const fn half_of(side: Side) -> Self {
        match side {
            Side::White => Self(FIRST_RANK * 0x0f),
            Side::Black => Self(FIRST_RANK * 0xf0),
        }
    }

    /// The rank furthest from `side`.
    pub const fn last_rank_of(side: Side) -> Self {
        match side {
            Side::White => Self(FIRST_RANK << 7),
            Side::Black => Self(FIRST_RANK),
        }
    }

    /// These squares and all within `range` of one of them.
    #[inline]
    pub fn widened(self, range: u8) -> Self {
        let grow = |set: u64, _| {
            let column = set | (set << 1) & !FIRST_RANK | (set & !FIRST_RANK) >> 1;
            column | column << 8 | column >> 8
        };
        Self((0..range.min(7)).fold(self.0, grow))
    }

    /// Each one rank further from `side`.
    pub const fn advanced(self, side: Side) -> Self {
        match side {
            Side::White => Self(self.0 << 1 & !FIRST_RANK),
            Side::Black => Self((self.0 & !FIRST_RANK) >> 1),
        }
    }

    /// These squares, and all that are further from `side` on their files.
    pub const fn swept(self, side: Side) -> Self {
        let (mut set, mut ranks) = (self.0, 1);
        while ranks < 8 {
            let low = FIRST_RANK * ((1 << ranks) - 1);
            set |= match side {
                Side::White => set << ranks & !low,
                Side::Black => (set & !low) >> ranks,
            };
            ranks *= 2;
        }
        Self(set)
    }

    /// The squares to the left and right of these.
    pub const fn beside(self) -> Self {
        Self(self.0 << 8 | self.0 >> 8)
    }

    /// The files that these are on.
    pub const fn whole_files(self) -> Self {
        const HIGH: u64 = FIRST_RANK << 7;
        let carried = (((self.0 & !HIGH) + !HIGH) | self.0) & HIGH;
        Self((carried >> 7) * 0xff)
    }

    /// The rest of a square's file, as `side` looks along it.
    pub const fn ahead_of(square: Square, side: Side) -> Self {
        let (file, bit) = (LINES[square.index()][0], Self::only(square).0);
        match side {
            Side::White => Self(file & !(bit - 1)),
            Side::Black => Self(file & (bit - 1)),
        }
    }

    /// The squares of the same colour as one.
    pub const fn coloured_like(square: Square) -> Self {
        const LIGHT: Squares = Squares(0x55aa_55aa_55aa_55aa);
        Self(LIGHT.0 ^ Self::all_if(!LIGHT.contains(square)).0)
    }

    /// The squares between two on a rank, file or diagonal. Any other pair has none.
    pub fn between(from: Square, to: Square) -> Self {
        let line = ray(from, (to - from).signum(), Self::only(to).0);
        (Self(line) - Self::only(to)) & Self::all_if((to - from).is_straight())
    }

    #[inline]
    pub fn adjacent_to(square: Square) -> Self {
        Self::only(square).widened(1) - Self::only(square)
    }

    pub const fn contains(self, square: Square) -> bool {
        self.0 >> square.index() & 1 == 1
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn first(mut self) -> Option<Square> {
        self.next()
    }

    /// Of squares on one file, the nearest to `side`.
    pub fn nearest_to(self, side: Side) -> Option<Square> {
        match side {
            Side::White => self.first(),
            Side::Black => Some(Square::from_index(self.0.checked_ilog2()? as usize)),
        }
    }

    pub fn insert(&mut self, square: Square) {
        *self |= Self::only(square);
    }

    pub fn remove(&mut self, square: Square) {
        *self -= Self::only(square);
    }

    /// The members that pass a test.
    pub fn such_that(self, mut test: impl FnMut(Square) -> bool) -> Self {
        self.filter(|&square| test(square)).collect()
    }

    /// The members on a rank, file or diagonal of `from` with none of `blockers` in between.
    #[inline]
    pub fn in_sight_of(self, from: Square, blockers: Self) -> Self {
        let [file, rank, rising, falling] = LINES[from.index()];
        let mut seen = 0;
        if self.0 & (file | rank) != 0 {
            let shift = from.file() * 8;
            let inner = (blockers.0 >> (shift + 1)) as usize % 64;
            seen |= u64::from(FILE_SIGHT[usize::from(from.rank())][inner]) << shift;
            seen |= sight_across_files(from, rank, blockers.0);
        }
        if self.0 & (rising | falling) != 0 {
            seen |= sight_across_files(from, rising, blockers.0);
            seen |= sight_across_files(from, falling, blockers.0);
        }
        Self(self.0 & seen)
    }
}

/// Subtracting the viewer's bit flips the line up to the first blocker; swapping bytes turns it round.
#[inline]
fn sight_across_files(from: Square, line: u64, blockers: u64) -> u64 {
    let (viewer, blockers) = (Squares::only(from).0, blockers & line);
    let up = blockers.wrapping_sub(viewer);
    let down = blockers.swap_bytes().wrapping_sub(viewer.swap_bytes());
    (up ^ down.swap_bytes()) & line
}

const fn ray(mut from: Square, direction: Offset, blockers: u64) -> u64 {
    let mut squares = 0;
    while let Some(next) = from.step(direction) {
        squares |= Squares::only(next).0;
        if Squares(blockers).contains(next) {
            break;
        }
        from = next;
    }
    squares
}

const fn line(from: Square, dx: i8, dy: i8, blockers: u64) -> u64 {
    ray(from, Offset::new(dx, dy), blockers) | ray(from, Offset::new(-dx, -dy), blockers)
}

/// The file, rank and two diagonals through each square, without the square itself.
static LINES: [[u64; 4]; 64] = {
    let mut lines = [[0; 4]; 64];
    let mut index = 0;
    while index < 64 {
        let at = Square::from_index(index);
        lines[index] = [
            line(at, 0, 1, 0),
            line(at, 1, 0, 0),
            line(at, 1, 1, 0),
            line(at, 1, -1, 0),
        ];
        index += 1;
    }
    lines
};

/// What each rank sees of its file, for each filling of the file's six inner squares.
static FILE_SIGHT: [[u8; 64]; 8] = {
    let mut sight = [[0; 64]; 8];
    let mut index = 0;
    while index < 8 * 64 {
        let (rank, inner) = (index / 64, index % 64);
        sight[rank][inner] = line(Square::from_index(rank), 0, 1, (inner as u64) << 1) as u8;
        index += 1;
    }
    sight
};

impl Iterator for Squares {
    type Item = Square;

    #[inline]
    fn next(&mut self) -> Option<Square> {
        if self.0 == 0 {
            return None;
        }
        let square = Square::from_index(self.0.trailing_zeros() as usize);
        self.0 &= self.0 - 1;
        Some(square)
    }
}

impl FromIterator<Square> for Squares {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares
            .into_iter()
            .map(Self::only)
            .fold(Self::NONE, Self::bitor)
    }
}

impl From<Vec<Square>> for Squares {
    fn from(squares: Vec<Square>) -> Self {
        squares.into_iter().collect()
    }
}

impl From<Squares> for Vec<Square> {
    fn from(squares: Squares) -> Self {
        squares.collect()
    }
}

impl fmt::Debug for Squares {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}

impl BitOr for Squares {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Squares {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Squares {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl Not for Squares {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl BitOrAssign for Squares {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl SubAssign for Squares {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
