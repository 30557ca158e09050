//! The queue of who acts next, by tick and then by unit number.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::{PULSE, Tick, UnitId};

/// The tick above the unit's number in one word, which sorts faster than a pair.
type Turn = u64;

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

    /// Takes the next turn, if it comes before `limit`.
    pub fn pop_before(&mut self, limit: Tick) -> Option<(Tick, UnitId)> {
        while self.due.is_empty() && self.latecomers.is_empty() && self.first_bucket * PULSE < limit
        {
            let next = self.buckets.pop_front().unwrap_or_default();
            // The empty bucket goes to the back, to be filled again without allocating.
            self.buckets
                .push_back(std::mem::replace(&mut self.due, next));
            self.due.sort_unstable_by_key(|&turn| Reverse(turn));
            self.first_bucket += 1;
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
