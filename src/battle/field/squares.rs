//! A set of squares that finds its nearest member without visiting the others.

use super::{Field, Square};

/// One bit for each place along a side of the longest field.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Bits([u64; 4]);

impl Bits {
    fn has(&self, place: i32) -> bool {
        self.0[place as usize / 64] & (1 << (place % 64)) != 0
    }

    fn set(&mut self, place: i32, on: bool) {
        let (word, bit) = (&mut self.0[place as usize / 64], 1 << (place % 64));
        *word = if on { *word | bit } else { *word & !bit };
    }

    /// The first set bit at `place` or after it.
    fn at_or_after(&self, place: i32) -> Option<i32> {
        let mut word = place as usize / 64;
        let mut bits = self.0.get(word)? & (u64::MAX << (place % 64));
        while bits == 0 {
            word += 1;
            bits = *self.0.get(word)?;
        }
        Some(word as i32 * 64 + bits.trailing_zeros() as i32)
    }

    fn iter(&self) -> impl Iterator<Item = i32> {
        std::iter::successors(self.at_or_after(0), |place| self.at_or_after(place + 1))
    }

    /// The last set bit before `place`.
    fn before(&self, place: i32) -> Option<i32> {
        let mut word = place as usize / 64;
        let mut bits = self.0[word] & !(u64::MAX << (place % 64));
        while bits == 0 {
            word = word.checked_sub(1)?;
            bits = self.0[word];
        }
        Some(word as i32 * 64 + 63 - bits.leading_zeros() as i32)
    }

    /// The set bit nearest to `place`; of two, the lower.
    fn nearest(&self, place: i32) -> Option<i32> {
        match (self.before(place), self.at_or_after(place)) {
            (Some(low), Some(high)) if high - place < place - low => Some(high),
            (low, high) => low.or(high),
        }
    }
}

/// Kept by column, because armies face each other across columns: the first few that hold anything
/// settle a search.
#[derive(Clone, Debug)]
pub struct Squares {
    columns: Vec<Bits>,
    filled: Bits,
}

impl Squares {
    pub fn new(field: Field) -> Self {
        Self {
            columns: vec![Bits::default(); field.length as usize],
            filled: Bits::default(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.filled == Bits::default()
    }

    pub fn has(&self, square: Square) -> bool {
        self.columns[square.x as usize].has(square.y.into())
    }

    /// Whether it has a member in the block of nine around a square on the field.
    pub fn is_near(&self, square: Square) -> bool {
        let (x, y) = square.xy();
        let columns =
            &self.columns[(x - 1).max(0) as usize..self.columns.len().min(x as usize + 2)];
        !self.is_empty()
            && columns
                .iter()
                .any(|column| column.has((y - 1).max(0)) || column.has(y) || column.has(y + 1))
    }

    pub fn set(&mut self, square: Square, on: bool) {
        let column = &mut self.columns[square.x as usize];
        column.set(square.y.into(), on);
        self.filled
            .set(square.x.into(), on || *column != Bits::default());
    }

    /// Every member, column by column.
    pub fn iter(&self) -> impl Iterator<Item = Square> {
        let column = |x: i32| {
            self.columns[x as usize]
                .iter()
                .map(move |y| Square::new(x, y))
        };
        self.filled.iter().flat_map(column)
    }

    /// The member nearest to a square on the field. Of two, the one in the nearer column.
    pub fn nearest(&self, from: Square) -> Option<Square> {
        let (x, y) = from.xy();
        let (mut left, mut right) = (self.filled.before(x), self.filled.at_or_after(x));
        let (mut nearest, mut least) = (None, i32::MAX);
        loop {
            let column = match (left, right) {
                (Some(low), Some(high)) if high - x < x - low => high,
                (Some(column), _) | (None, Some(column)) => column,
                (None, None) => return nearest,
            };
            if (column - x).pow(2) >= least {
                return nearest;
            }
            let found = Square::new(column, self.columns[column as usize].nearest(y)?);
            if from.distance_squared(found) < least {
                (nearest, least) = (Some(found), from.distance_squared(found));
            }
            if column < x {
                left = self.filled.before(column);
            } else {
                right = self.filled.at_or_after(column + 1);
            }
        }
    }
}
