//! A set of squares that finds its nearest member without visiting the others.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::gaps::Gaps;
use super::{Field, Square};

/// How far up and down a column one read sees.
const WINDOW: i32 = 28;

/// One bit for each row, between margins as wide as the window.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
struct Column([u8; 32]);

const _: () = assert!(Field::MAX_SIDE + 2 * WINDOW <= 8 * size_of::<Column>() as i32);

impl Column {
    /// A row's byte, and its bit in that.
    #[inline]
    fn place(row: i32) -> (usize, u8) {
        let place = (row + WINDOW) as usize;
        (place / 8, 1 << (place % 8))
    }

    #[inline]
    fn words(&self) -> impl Iterator<Item = u64> {
        let (words, _) = self.0.as_chunks();
        words.iter().map(|&bytes| u64::from_le_bytes(bytes))
    }

    #[inline]
    fn is_empty(&self) -> bool {
        self.words().fold(0, |all, word| all | word) == 0
    }

    #[inline]
    fn rows(&self) -> impl Iterator<Item = i32> {
        let mut words = self.words();
        let (mut bits, mut first) = (0, -WINDOW - 64);
        std::iter::from_fn(move || {
            while bits == 0 {
                (bits, first) = (words.next()?, first + 64);
            }
            let row = first + bits.trailing_zeros() as i32;
            bits &= bits - 1;
            Some(row)
        })
    }

    /// How far it is from `row` to the nearest member before it, and to the nearest from it on. Where
    /// the window shows none, that is at least [`WINDOW`].
    #[inline]
    fn gaps_around(&self, row: i32) -> (i32, i32) {
        let mut bytes = [0; 8];
        bytes.copy_from_slice(&self.0[row as usize / 8..][..8]);
        let window = u64::from_le_bytes(bytes) >> (row as usize % 8);
        let (before, after) = (window << (64 - WINDOW), window >> WINDOW);
        (
            (before | 1).leading_zeros() as i32 + 1,
            (after | 1 << WINDOW).trailing_zeros() as i32,
        )
    }

    /// The member nearest to `row`; of two, the lower.
    #[inline]
    fn nearest(&self, row: i32) -> Option<i32> {
        match self.gaps_around(row) {
            (up, down) if up.min(down) >= WINDOW => self.nearest_from_afar(row),
            (up, down) => Some(row + select_unpredictable(up <= down, -up, down)),
        }
    }

    /// The last member before `row`.
    #[inline]
    fn before(&self, row: i32) -> Option<i32> {
        let place = (row + WINDOW) as usize;
        let (mut index, words) = (place / 64, self.0.as_chunks().0);
        let mut bits = u64::from_le_bytes(words[index]) & !(u64::MAX << (place % 64));
        while bits == 0 {
            index = index.checked_sub(1)?;
            bits = u64::from_le_bytes(words[index]);
        }
        Some(64 * index as i32 + bits.ilog2() as i32 - WINDOW)
    }

    /// The first member at `row` or after it.
    #[inline]
    fn at_or_after(&self, row: i32) -> Option<i32> {
        let place = (row + WINDOW) as usize;
        let (mut index, words) = (place / 64, self.0.as_chunks().0);
        let mut bits = u64::from_le_bytes(words[index]) & (u64::MAX << (place % 64));
        while bits == 0 {
            index += 1;
            bits = u64::from_le_bytes(*words.get(index)?);
        }
        Some(64 * index as i32 + bits.trailing_zeros() as i32 - WINDOW)
    }

    fn nearest_from_afar(&self, row: i32) -> Option<i32> {
        let (before, after) = (self.before(row), self.at_or_after(row));
        match (before, after) {
            (Some(low), Some(high)) if high - row < row - low => after,
            _ => before.or(after),
        }
    }
}

/// Kept by column, because armies face each other across columns: the first few that hold anything
/// settle a search.
#[derive(Clone, Debug)]
pub struct Squares {
    columns: Box<[Column]>,
    /// From the first column with a member to the last.
    span: Range<i32>,
    gaps: Option<Gaps>,
}

impl Squares {
    /// Reversed, so that the first member sets both ends.
    const NO_SPAN: Range<i32> = Range {
        start: Field::MAX_SIDE,
        end: 0,
    };

    pub fn new(field: Field) -> Self {
        Self {
            columns: vec![Column::default(); field.length as usize].into(),
            span: Self::NO_SPAN,
            gaps: None,
        }
    }

    /// A set that is searched more often than it changes. Only on a great field does that pay for a table.
    pub fn for_searching(field: Field) -> Self {
        Self {
            gaps: (field.width > 2 * WINDOW).then(|| Gaps::new(field)),
            ..Self::new(field)
        }
    }

    #[inline]
    fn column(&self, x: i32) -> &Column {
        &self.columns[x as usize]
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.span.is_empty()
    }

    #[inline]
    pub fn has(&self, square: Square) -> bool {
        let (byte, bit) = Column::place(square.y.into());
        self.column(square.x.into()).0[byte] & bit != 0
    }

    #[inline]
    pub fn insert(&mut self, square: Square) {
        let (x, (byte, bit)) = (i32::from(square.x), Column::place(square.y.into()));
        self.columns[x as usize].0[byte] |= bit;
        self.span = self.span.start.min(x)..self.span.end.max(x + 1);
        if let Some(gaps) = &mut self.gaps {
            gaps.narrow(square);
        }
    }

    #[inline]
    pub fn remove(&mut self, square: Square) {
        let (x, (byte, bit)) = (i32::from(square.x), Column::place(square.y.into()));
        let column = &mut self.columns[x as usize];
        if let Some(gaps) = &mut self.gaps {
            let y = i32::from(square.y);
            gaps.widen(square, column.before(y), column.at_or_after(y + 1));
        }
        column.0[byte] &= !bit;
        if x == self.span.start || x + 1 == self.span.end {
            let span = self.ends_where(|x| !self.column(x).is_empty());
            self.span = span.map_or(Self::NO_SPAN, |(first, last)| first..last + 1);
        }
    }

    #[inline]
    fn ends_where(&self, test: impl Fn(i32) -> bool) -> Option<(i32, i32)> {
        let mut columns = self.span.clone();
        let first = columns.find(|&x| test(x))?;
        Some((first, columns.rfind(|&x| test(x)).unwrap_or(first)))
    }

    /// The first and the last column in which a member passes `test`.
    pub fn span_where(&self, test: impl Fn(Square) -> bool) -> Option<(i32, i32)> {
        self.ends_where(|x| self.column(x).rows().any(|y| test(Square::new(x, y))))
    }

    /// Every member, column by column.
    pub fn iter(&self) -> impl Iterator<Item = Square> {
        let members = |x: i32| self.column(x).rows().map(move |y| Square::new(x, y));
        self.span.clone().flat_map(members)
    }

    /// The member nearest to a square on the field. Of two, the one in the nearer column, and then the
    /// one that is farther left or up.
    #[inline]
    pub fn nearest(&self, from: Square) -> Option<Square> {
        if self.is_empty() {
            return None;
        }
        let x = (self.gaps.as_ref())
            .and_then(|gaps| gaps.nearest_column(from, self.span.clone()))
            .unwrap_or_else(|| self.nearest_column(from));
        Some(Square::new(x, self.column(x).nearest(from.y.into())?))
    }

    /// Looks at the columns from the nearest outwards, until they are too far off to matter.
    fn nearest_column(&self, from: Square) -> i32 {
        let ((x, y), Range { start, end }) = (from.xy(), self.span.clone());
        let (mut least, mut best) = (i32::MAX, start);
        let mut across = (start - x).max(x + 1 - end).max(0);
        let farthest = (x - start).max(end - 1 - x);
        while across <= farthest && across * across < least {
            for place in [x - across, x + across] {
                if !self.span.contains(&place) {
                    continue;
                }
                let column = self.column(place);
                let (up, down) = column.gaps_around(y);
                let mut along = up.min(down);
                if along >= WINDOW {
                    let may_matter =
                        across * across + WINDOW * WINDOW < least && !column.is_empty();
                    match may_matter.then(|| column.nearest_from_afar(y)).flatten() {
                        Some(row) => along = (row - y).abs(),
                        None => continue,
                    }
                }
                let distance = across * across + along * along;
                best = select_unpredictable(distance < least, place, best);
                least = least.min(distance);
            }
            across += 1;
        }
        best
    }
}
