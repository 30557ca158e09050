//! What is kept of a position's evaluation. Many a node is settled by that alone.

use super::history::Likeness;
use super::transpositions::Key;

const KEPT: usize = 1 << 15;

/// The little that pruning asks of a position, all of it for the mover.
#[derive(Clone, Copy, Debug, Default)]
pub struct Glance {
    /// The evaluation, before it is corrected.
    pub score: i16,
    pub likeness: Likeness,
    /// Whether the King can be struck.
    pub in_danger: bool,
    /// Whether a safe check would leave him at most one square to flee to.
    pub is_cornered: bool,
    pub has_champion: bool,
}

/// The latest glances, each with its position's digest.
pub struct Glances(Box<[(u64, Glance)]>);

impl Glances {
    pub fn new() -> Self {
        Self(vec![Default::default(); KEPT].into())
    }

    #[inline]
    pub fn get(&self, key: Key) -> Option<Glance> {
        let (digest, glance) = self.0[key.digest() as usize % KEPT];
        (digest == key.digest()).then_some(glance)
    }

    #[inline]
    pub fn keep(&mut self, key: Key, glance: Glance) {
        self.0[key.digest() as usize % KEPT] = (key.digest(), glance);
    }
}
