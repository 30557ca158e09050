//! For every square of a great field, how far up or down its column a set has a member.
//!
//! A search there may have to weigh a hundred columns. With this table they lie side by side, and
//! vector instructions take many at once.

use std::ops::Range;

use super::{Field, Square};

/// Columns are weighed in whole runs of so many.
const RUN: usize = 16;
const LENGTH: usize = (Field::MAX_SIDE as usize).next_multiple_of(RUN);
/// The gap in an empty column.
const NONE: u8 = u8::MAX;

/// For each column from [`LENGTH`] to the left to as many to the right: its distance squared, and its
/// rank among columns that tie.
static OFFSETS: [[u16; 2 * LENGTH]; 2] = {
    let (mut table, mut place) = ([[0; 2 * LENGTH]; 2], 0);
    while place < 2 * LENGTH {
        let across = place.abs_diff(LENGTH) as u16;
        table[0][place] = across * across;
        table[1][place] = 2 * across + (place > LENGTH) as u16;
        place += 1;
    }
    table
};

/// By row.
#[derive(Clone, Debug)]
pub struct Gaps(Box<[[u8; LENGTH]]>);

impl Gaps {
    pub fn new(field: Field) -> Self {
        Self(vec![[NONE; LENGTH]; field.width as usize].into())
    }

    /// Takes in a new member.
    pub fn narrow(&mut self, member: Square) {
        fn narrow_along<'a>(rows: impl Iterator<Item = &'a mut [u8; LENGTH]>, x: usize, first: u8) {
            for (row, gap) in rows.zip(first..NONE) {
                if row[x] <= gap {
                    break;
                }
                row[x] = gap;
            }
        }
        let (above, rest) = self.0.split_at_mut(member.y as usize);
        narrow_along(above.iter_mut().rev(), member.x as usize, 1);
        narrow_along(rest.iter_mut(), member.x as usize, 0);
    }

    /// Forgets a member, given the rows of the next ones up and down its column.
    pub fn widen(&mut self, member: Square, above: Option<i32>, below: Option<i32>) {
        const FAR: i32 = 1000;
        let (above, below) = (above.unwrap_or(-FAR), below.unwrap_or(FAR));
        let (x, y) = member.xy();
        let (first, last) = ((above + y) / 2, (y + below) / 2);
        for row in first.max(0)..(last + 1).min(self.0.len() as i32) {
            self.0[row as usize][x as usize] =
                (row - above).min(below - row).min(NONE.into()) as u8;
        }
    }

    /// The one of `columns` with the member nearest to a square, unless that is as far off as an empty
    /// column counts. Of two, the nearer column, and then the left one.
    pub fn nearest_column(&self, from: Square, columns: Range<i32>) -> Option<i32> {
        let runs = columns.start as usize / RUN * RUN..(columns.end as usize).next_multiple_of(RUN);
        let offsets = runs.start + LENGTH - from.x as usize..;
        let gaps = &self.0[from.y as usize][runs];
        let distances = (gaps.iter().zip(&OFFSETS[0][offsets.clone()]))
            .map(|(&gap, &across)| across.saturating_add(u16::from(gap).pow(2)));
        let least = distances.clone().fold(u16::MAX, u16::min);
        // A column's excess goes above the 9 bits of its rank. A test for equality would not vectorise.
        let rank = (distances.zip(&OFFSETS[1][offsets]))
            .map(|(distance, &rank)| ((distance - least).min(63) << 9 | rank) as i16)
            .fold(i16::MAX, i16::min);
        let (across, way) = (i32::from(rank / 2), 2 * i32::from(rank % 2) - 1);
        (least < u16::from(NONE).pow(2)).then_some(i32::from(from.x) + across * way)
    }
}
