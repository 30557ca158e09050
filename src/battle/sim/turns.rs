//! The queue of who acts next, by tick and then by unit number.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::{PULSE, Tick, UnitId};

/// A tick of some pulse above a unit's number, in one small word that sorts fast.
type Turn = u32;

/// The bits of one digit in a sort by digits. Two hold any unit's number, and one a pulse's ticks.
const DIGIT: u32 = 10;
const UNIT_BITS: u32 = 2 * DIGIT;
/// Fewer turns than this are sorted faster by comparing them.
const MIN_TO_SORT_BY_DIGITS: usize = 400;
/// Enough for a small battle, whose buckets then never grow.
const BUCKET_CAPACITY: usize = 64;

/// Turns are put in a bucket for each pulse, which is sorted once when its pulse comes. One heap of 20,000
/// would miss the cache at every level.
#[derive(Clone, Debug, Default)]
pub struct TurnQueue {
    /// The first pulse that is still in a bucket.
    first_bucket: Tick,
    buckets: VecDeque<Vec<Turn>>,
    /// The bucket that was opened last, latest first.
    due: Vec<Turn>,
    /// Turns that were given too late for their bucket.
    latecomers: BinaryHeap<Reverse<(Tick, UnitId)>>,
}

impl TurnQueue {
    #[inline]
    pub fn push(&mut self, tick: Tick, unit: UnitId) {
        debug_assert!(unit.0 < 1 << UNIT_BITS);
        let bucket = (tick / PULSE).checked_sub(self.first_bucket);
        let Some(bucket) = bucket.map(|bucket| bucket as usize) else {
            return self.latecomers.push(Reverse((tick, unit)));
        };
        if bucket >= self.buckets.len() {
            self.add_buckets(bucket + 1);
        }
        self.buckets[bucket].push((tick % PULSE) << UNIT_BITS | unit.0);
    }

    #[cold]
    fn add_buckets(&mut self, total: usize) {
        (self.buckets).resize_with(total, || Vec::with_capacity(BUCKET_CAPACITY));
    }

    /// The units that act next, but for latecomers, in no order.
    #[inline]
    pub fn upcoming(&self, count: usize) -> impl Iterator<Item = UnitId> {
        let next = &self.due[self.due.len().saturating_sub(count)..];
        next.iter().map(|&turn| unit_of(turn))
    }

    /// Takes the next turn, if it comes before `limit`.
    #[inline(always)]
    pub fn pop_before(&mut self, limit: Tick) -> Option<(Tick, UnitId)> {
        while self.due.is_empty() && self.latecomers.is_empty() && self.first_bucket * PULSE < limit
        {
            self.open_bucket();
        }
        let due = self.due.last().map(|&turn| {
            let pulse = self.first_bucket - 1;
            (pulse * PULSE + (turn >> UNIT_BITS), unit_of(turn))
        });
        let late = self.latecomers.peek().map(|late| late.0);
        let is_late_first = late.is_some_and(|late| due.is_none_or(|due| late < due));
        let next = if is_late_first { late } else { due };
        let next = next.filter(|&(tick, _)| tick < limit)?;
        if is_late_first {
            self.latecomers.pop();
        } else {
            self.due.pop();
        }
        Some(next)
    }

    fn open_bucket(&mut self) {
        let mut next = self.buckets.pop_front().unwrap_or_default();
        if next.len() < MIN_TO_SORT_BY_DIGITS {
            next.sort_unstable_by_key(|&turn| Reverse(turn));
            std::mem::swap(&mut self.due, &mut next);
        } else {
            sort_by_digits(&mut next, &mut self.due);
        }
        // The empty bucket goes to the back, to be filled again without allocating.
        self.buckets.push_back(next);
        self.first_bucket += 1;
    }
}

#[inline]
fn unit_of(turn: Turn) -> UnitId {
    UnitId(turn % (1 << UNIT_BITS))
}

/// Moves turns into `sorted`, latest first, by a radix sort.
fn sort_by_digits(turns: &mut Vec<Turn>, sorted: &mut Vec<Turn>) {
    let digit = |turn: Turn, place: u32| (turn >> (DIGIT * place)) as usize % (1 << DIGIT);
    let mut counts = [[0_u32; 1 << DIGIT]; 3];
    for &turn in turns.iter() {
        for place in 0..3 {
            counts[place as usize][digit(turn, place)] += 1;
        }
    }
    sorted.resize(turns.len(), 0);
    let (mut from, mut to) = (&mut turns[..], &mut sorted[..]);
    for (place, slots) in (0..).zip(&mut counts) {
        let mut next = 0;
        for slot in slots.iter_mut().rev() {
            next += std::mem::replace(slot, next);
        }
        for &turn in from.iter() {
            let slot = &mut slots[digit(turn, place)];
            to[*slot as usize] = turn;
            *slot += 1;
        }
        (from, to) = (to, from);
    }
    turns.clear();
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Dice;

    #[test]
    fn turns_come_by_tick_and_then_by_number_however_many_share_a_pulse() {
        let mut dice = Dice::new(1);
        for count in [10, 3000, 20_000] {
            let mut turn = || (dice.below(1000) as Tick, UnitId(dice.below(700_000) as u32));
            let mut turns: Vec<_> = (0..count).map(|_| turn()).collect();
            let mut queue = TurnQueue::default();
            turns
                .iter()
                .for_each(|&(tick, unit)| queue.push(tick, unit));
            turns.sort();
            let taken: Vec<_> = std::iter::from_fn(|| queue.pop_before(1000)).collect();
            assert_eq!(taken, turns);
        }
    }
}
