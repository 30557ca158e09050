//! A count of wins that can be read while it grows, for an editor to show as the player works.

use std::sync::Arc;

use super::{Chance, KeepGoing, Trial};
use crate::battle::{Setup, Side, winner_of};

/// By side.
#[derive(Clone, Copy, Debug, Default)]
pub struct WinCount([u32; 2]);

impl WinCount {
    /// Fights the trial's battles, and tells of each winner. It asks `keep_going` after every round, so
    /// even a great battle stops soon.
    pub fn gather(
        setup: &Arc<Setup>,
        trial: Trial,
        keep_going: KeepGoing,
        tell: impl Fn(Side) + Sync,
    ) {
        trial.share_out(0, |seed| {
            winner_of(setup, seed, keep_going).map(&tell).is_some()
        });
    }

    pub fn add(&mut self, winner: Side) {
        self.0[winner as usize] += 1;
    }

    /// Each army's chance, once a battle has ended.
    pub fn so_far(&self) -> Option<[Chance; 2]> {
        let runs = self.0.iter().sum();
        (runs > 0).then(|| self.0.map(|count| Chance::new(count, runs)))
    }
}
