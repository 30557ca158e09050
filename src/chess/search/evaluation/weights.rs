//! What each term is worth, as `scripts/bench chess tune` prints it into `weights.ron`.

use std::collections::BTreeMap;
use std::ops::{Add, Mul};
use std::sync::LazyLock;

use super::king::harm_of;
use super::terms::{ENTRIES, Term};

/// The cost of the champions on a board that counts as full.
pub const FULL_BOARD: i32 = 150;
/// Weights are in sixteenths of a score.
pub const WEIGHT_SCALE: i32 = 16;

/// A worth on a full board and one on a bare board, in one word so that one sum adds both.
#[derive(Clone, Copy, Debug, Default)]
pub struct Weight(i64);

impl Weight {
    fn new(full: i32, bare: i32) -> Self {
        Self((i64::from(full) << 32) + i64::from(bare))
    }

    /// On a full board, and on a bare one.
    #[inline]
    pub fn parts(self) -> [i32; 2] {
        [((self.0 + (1 << 31)) >> 32) as i32, self.0 as i32]
    }

    /// Its score at a fullness from 0 to `FULL_BOARD`.
    #[inline]
    pub fn score(self, fullness: i32) -> i32 {
        let [full, bare] = self.parts().map(i64::from);
        let blend = full * i64::from(fullness) + bare * i64::from(FULL_BOARD - fullness);
        (blend / i64::from(FULL_BOARD * WEIGHT_SCALE)) as i32
    }
}

impl Add for Weight {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Mul<i32> for Weight {
    type Output = Self;

    #[inline]
    fn mul(self, amount: i32) -> Self {
        Self(self.0 * i64::from(amount))
    }
}

pub type Weights = [Weight; ENTRIES];

/// A weight that the file lacks is nothing, so that a new term can be played with and then tuned.
pub static WEIGHTS: LazyLock<Weights> = LazyLock::new(|| {
    let rows: BTreeMap<Term, Vec<(i32, i32)>> =
        ron::from_str(include_str!("weights.ron")).expect("tuning writes a valid table");
    let mut weights = [Weight::default(); ENTRIES];
    for (term, row) in rows {
        for (entry, (full, bare)) in term.entries().zip(row) {
            weights[entry] = Weight::new(full, bare);
        }
    }
    weights
});

/// Hears the amount of each term. The search sums them, and tuning lists them.
pub trait Tally {
    fn add(&mut self, term: Term, column: usize, amount: i32);

    /// The same for a term of peril, which counts for nothing until it is settled.
    fn add_peril(&mut self, term: Term, column: usize, amount: i32);

    /// Counts the harm of all the peril that one King has been found to be in.
    fn settle_peril(&mut self, fullness: i32);

    /// Adds the terms that `list` would, whose weights are known to come to `sum`.
    fn add_known(&mut self, sum: Weight, list: impl FnOnce(&mut Self));

    /// What follows counts for the other side.
    fn switch_sides(&mut self);
}

/// The weighted sum, for the side that is being counted.
pub struct Sum {
    weights: &'static Weights,
    pub total: Weight,
    peril: Weight,
}

impl Sum {
    #[inline]
    pub fn new() -> Self {
        Self {
            weights: &WEIGHTS,
            total: Weight::default(),
            peril: Weight::default(),
        }
    }

    pub fn of(list: impl FnOnce(&mut Self)) -> Weight {
        let mut sum = Self::new();
        list(&mut sum);
        sum.total
    }
}

impl Tally for Sum {
    #[inline(always)]
    fn add(&mut self, term: Term, column: usize, amount: i32) {
        self.total = self.total + self.weights[term.entry(column)] * amount;
    }

    #[inline(always)]
    fn add_peril(&mut self, term: Term, column: usize, amount: i32) {
        self.peril = self.peril + self.weights[term.entry(column)] * amount;
    }

    #[inline(always)]
    fn settle_peril(&mut self, fullness: i32) {
        let harm = WEIGHT_SCALE * harm_of(std::mem::take(&mut self.peril).score(fullness));
        self.total = self.total + Weight::new(-harm, -harm);
    }

    #[inline(always)]
    fn add_known(&mut self, sum: Weight, _: impl FnOnce(&mut Self)) {
        self.total = self.total + sum;
    }

    #[inline(always)]
    fn switch_sides(&mut self) {
        self.total = self.total * -1;
    }
}

/// Terms that have been counted once, and can be told again.
#[derive(Clone, Debug, Default)]
pub struct Listing(Vec<(Term, usize, i32)>);

impl Listing {
    pub fn add(&mut self, term: Term, column: usize, amount: i32) {
        self.0.push((term, column, amount));
    }

    pub fn tell(&self, tally: &mut impl Tally) {
        for &(term, column, amount) in &self.0 {
            tally.add(term, column, amount);
        }
    }

    pub fn sum(&self) -> Weight {
        Sum::of(|sum| self.tell(sum))
    }
}
