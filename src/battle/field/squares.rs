//! A set of squares that finds its nearest member without visiting the others.

use super::{Field, Square};

/// How far a search of a column looks at first.
const WINDOW: i32 = 32;

/// One bit for each place along a side of the longest field.
#[derive(Clone, Copy, Debug, Default)]
struct Bits([u64; 4]);

impl Bits {
    #[inline]
    fn has(&self, place: i32) -> bool {
        self.0[place as usize / 64] & (1 << (place % 64)) != 0
    }

    fn insert(&mut self, place: i32) {
        self.0[place as usize / 64] |= 1 << (place % 64);
    }

    fn remove(&mut self, place: i32) {
        self.0[place as usize / 64] &= !(1 << (place % 64));
    }

    #[inline]
    fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    /// The [`WINDOW`] places before `place` and as many from it on, as one word.
    #[inline]
    fn around(&self, place: i32) -> u64 {
        let start = place - WINDOW;
        let word = |index: i32| {
            self.0
                .get(index as usize)
                .map_or(0, |&word| u128::from(word))
        };
        let first = start.div_euclid(64);
        ((word(first + 1) << 64 | word(first)) >> start.rem_euclid(64)) as u64
    }

    /// The first set bit at `place` or after it.
    #[inline]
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

    fn iter_backwards(&self) -> impl Iterator<Item = i32> {
        std::iter::successors(self.before(Field::MAX_SIDE), |&place| self.before(place))
    }

    /// The last set bit before `place`.
    #[inline]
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

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.filled.is_empty()
    }

    pub fn has(&self, square: Square) -> bool {
        self.columns[square.x as usize].has(square.y.into())
    }

    /// Whether it has a member in the block of nine around a square on the field.
    #[inline]
    pub fn is_near(&self, square: Square) -> bool {
        let (x, y) = square.xy();
        let rows = |x: i32| {
            self.columns
                .get(x as usize)
                .map_or(0, |column| column.around(y))
        };
        !self.is_empty() && (rows(x - 1) | rows(x) | rows(x + 1)) >> (WINDOW - 1) & 0b111 != 0
    }

    #[inline]
    pub fn insert(&mut self, square: Square) {
        self.columns[square.x as usize].insert(square.y.into());
        self.filled.insert(square.x.into());
    }

    #[inline]
    pub fn remove(&mut self, square: Square) {
        let column = &mut self.columns[square.x as usize];
        column.remove(square.y.into());
        if column.is_empty() {
            self.filled.remove(square.x.into());
        }
    }

    /// The first and the last column in which a member passes `test`.
    pub fn span_where(&self, test: impl Fn(Square) -> bool) -> Option<(i32, i32)> {
        let passes = |&x: &i32| {
            let mut rows = self.columns[x as usize].iter();
            rows.any(|y| test(Square::new(x, y)))
        };
        Some((
            self.filled.iter().find(passes)?,
            self.filled.iter_backwards().find(passes)?,
        ))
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

    /// The member nearest to a square on the field. Of two, the one in the nearer column, and then the
    /// one that is farther left or up.
    pub fn nearest(&self, from: Square) -> Option<Square> {
        let (x, y) = from.xy();
        let (left, right) = (self.filled.before(x), self.filled.at_or_after(x));
        let mut search = Search {
            x,
            y,
            best: u64::MAX,
        };
        // The nearer side goes first, so that it cuts the other's search short.
        let is_left_nearer =
            left.is_some_and(|left| right.is_none_or(|right| x - left < right - x));
        for goes_left in [is_left_nearer, !is_left_nearer] {
            let (mut column, step, last) = match (goes_left, left, right) {
                (true, Some(left), _) => (left, -1, self.filled.at_or_after(0)?),
                (false, _, Some(right)) => (right, 1, self.filled.before(Field::MAX_SIDE)?),
                _ => continue,
            };
            while search.look_in(column, &self.columns[column as usize]) && column != last {
                column += step;
            }
        }
        let column = i32::from(search.best as u8);
        Some(Square::new(
            column,
            self.columns.get(column as usize)?.nearest(y)?,
        ))
    }
}

/// A search for the column that has the member nearest to a square.
struct Search {
    x: i32,
    y: i32,
    /// The distance squared, then how far off the column is, then the column: one word to compare.
    best: u64,
}

impl Search {
    /// Says whether columns this far off can still matter.
    #[inline]
    fn look_in(&mut self, column: i32, rows: &Bits) -> bool {
        let (across, least) = (u64::from(column.abs_diff(self.x)), self.best >> 16);
        if across * across > least {
            return false;
        }
        let near = rows.around(self.y);
        let (before, after) = (near as u32, (near >> WINDOW) as u32);
        let mut along = (before.leading_zeros() + 1).min(after.trailing_zeros());
        if along == WINDOW as u32 {
            let may_matter =
                across * across + u64::from(along * along) <= least && !rows.is_empty();
            let Some(row) = may_matter.then(|| rows.nearest(self.y)).flatten() else {
                return true;
            };
            along = row.abs_diff(self.y);
        }
        let distance = across * across + u64::from(along * along);
        self.best = self.best.min(distance << 16 | across << 8 | column as u64);
        true
    }
}
