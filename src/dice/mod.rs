//! Chance: one seeded generator that gives the same numbers on every machine.

mod roll;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;
use std::sync::{LazyLock, Mutex, PoisonError};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

pub use roll::Roll;

/// The source of every random number in a game. It lives in the game's state.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Dice(Xoshiro256PlusPlus);

/// A seed for a player who gave none, short enough to read out and type in again.
///
/// `OMENFALL_SEED` fixes the sequence of them, so that a test of the window meets the same game.
pub fn fresh_seed() -> u64 {
    static SEEDS: LazyLock<Mutex<Dice>> = LazyLock::new(|| {
        let fixed = std::env::var("OMENFALL_SEED").ok();
        let fixed = fixed.and_then(|seed| seed.parse().ok());
        Mutex::new(Dice::new(fixed.unwrap_or_else(rand::random)))
    });
    let mut seeds = SEEDS.lock().unwrap_or_else(PoisonError::into_inner);
    1 + seeds.below(999_999) as u64
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// Sixty-four random bits, for hash keys and for seeding other dice.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number from 0 to `count - 1`, or 0 when `count` is 0.
    ///
    /// `rand` promises a stable stream of bits but not a stable way of mapping them to a range, and
    /// replays depend on both. The bias of this mapping is at most `count` in 2^64.
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.bits()) * count as u128) >> 64) as usize
    }

    /// A number in `range`, both ends included. An empty range gives its start.
    #[inline]
    pub fn range(&mut self, range: RangeInclusive<i32>) -> i32 {
        let (low, high) = (i64::from(*range.start()), i64::from(*range.end()));
        let count = (high - low + 1).max(0) as usize;
        (low + self.below(count) as i64) as i32
    }

    /// A closed die: 1 to `faces`. A die with no faces gives 0.
    #[inline]
    pub fn die(&mut self, faces: i32) -> i32 {
        if faces <= 0 { 0 } else { self.range(1..=faces) }
    }

    /// An open die: its top face counts one less and is rolled again, without limit.
    #[inline]
    pub fn open_die(&mut self, faces: i32) -> i32 {
        let mut total: i32 = 0;
        loop {
            let face = self.die(faces);
            if faces <= 1 || face < faces {
                return total.saturating_add(face);
            }
            total = total.saturating_add(faces - 1);
        }
    }

    /// The sum of `count` open dice.
    pub fn open_dice(&mut self, count: i32, faces: i32) -> i32 {
        (0..count).fold(0, |sum: i32, _| sum.saturating_add(self.open_die(faces)))
    }

    /// Two open six-sided dice, the roll behind nearly every contest in a battle.
    #[inline]
    pub fn drn(&mut self) -> Roll {
        Roll::new(self.open_die(6), self.open_die(6))
    }

    /// True `percent` times in a hundred.
    #[inline]
    pub fn chance(&mut self, percent: i32) -> bool {
        self.die(100) <= percent
    }

    /// One of `items`, each as likely as the next.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
