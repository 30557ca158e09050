//! The queue of who acts next, by tick and then by unit number.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::{PULSE, Tick, UnitId};

/// The tick above the unit's number in one word, which sorts faster than a pair.
type Turn = u64;

/// The values of one digit in a sort by digits. Two hold any unit's number, and one a pulse's ticks.
const RADIX: usize = 1 << 10;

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
    latecomers: BinaryHeap<Reverse<Turn>>,
}

impl TurnQueue {
    #[inline]
    pub fn push(&mut self, tick: Tick, unit: UnitId) {
        let turn = Turn::from(tick) << 32 | Turn::from(unit.0);
        let Some(bucket) = (tick / PULSE)
            .checked_sub(self.first_bucket)
            .map(|bucket| bucket as usize)
        else {
            return self.latecomers.push(Reverse(turn));
        };
        if bucket >= self.buckets.len() {
            self.buckets.resize(bucket + 1, Vec::new());
        }
        self.buckets[bucket].push(turn);
    }

    /// The units that act next, but for latecomers, in no order.
    #[inline]
    pub fn upcoming(&self, count: usize) -> impl Iterator<Item = UnitId> {
        let next = &self.due[self.due.len().saturating_sub(count)..];
        next.iter().map(|&turn| UnitId(turn as u32))
    }

    fn open_bucket(&mut self) {
        let mut next = self.buckets.pop_front().unwrap_or_default();
        if next.len() < RADIX {
            next.sort_unstable_by_key(|&turn| Reverse(turn));
            std::mem::swap(&mut self.due, &mut next);
        } else {
            debug_assert!(
                next.iter()
                    .all(|&turn| (turn as u32 as usize) < RADIX * RADIX)
            );
            let start = self.first_bucket * PULSE;
            self.due.resize(next.len(), 0);
            sort_by_digit(&next, &mut self.due, |turn| turn as usize);
            sort_by_digit(&self.due, &mut next, |turn| turn as usize / RADIX);
            sort_by_digit(&next, &mut self.due, |turn| {
                ((turn >> 32) as Tick - start) as usize
            });
            next.clear();
        }
        // The empty bucket goes to the back, to be filled again without allocating.
        self.buckets.push_back(next);
        self.first_bucket += 1;
    }

    /// Takes the next turn, if it comes before `limit`.
    #[inline]
    pub fn pop_before(&mut self, limit: Tick) -> Option<(Tick, UnitId)> {
        while self.due.is_empty() && self.latecomers.is_empty() && self.first_bucket * PULSE < limit
        {
            self.open_bucket();
        }
        let late = self.latecomers.peek().map_or(Turn::MAX, |turn| turn.0);
        let turn = self.due.last().map_or(late, |&due| due.min(late));
        let tick = (turn >> 32) as Tick;
        if tick >= limit {
            return None;
        }
        if turn == late {
            self.latecomers.pop();
        } else {
            self.due.pop();
        }
        Some((tick, UnitId(turn as u32)))
    }
}

/// Copies turns from the highest last digit of their `key` to the lowest, and keeps the order of equals.
fn sort_by_digit(turns: &[Turn], sorted: &mut [Turn], key: impl Fn(Turn) -> usize) {
    let mut places = [0_u32; RADIX];
    for &turn in turns {
        places[key(turn) % RADIX] += 1;
    }
    let mut next = 0;
    for place in places.iter_mut().rev() {
        next += std::mem::replace(place, next);
    }
    for &turn in turns {
        let place = &mut places[key(turn) % RADIX];
        sorted[*place as usize] = turn;
        *place += 1;
    }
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
