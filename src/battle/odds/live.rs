//! A count of wins that can be read while it grows, for an editor to show as the player works.

use std::sync::{Arc, Mutex};

use super::{Chance, KeepGoing, Trial};
use crate::battle::{Setup, winner_of};
use crate::files::locked;

/// By side.
#[derive(Debug, Default)]
pub struct WinCount(Mutex<[u32; 2]>);

impl WinCount {
    /// Fights the trial's battles. It asks `keep_going` after every round, so even a great battle stops soon.
    pub fn gather(&self, setup: &Arc<Setup>, trial: Trial, keep_going: KeepGoing) {
        trial.share_out(0, |seed| {
            let winner = winner_of(setup, seed, keep_going);
            winner
                .inspect(|&side| locked(&self.0)[side as usize] += 1)
                .is_some()
        });
    }

    /// Each army's chance, once a battle has ended.
    pub fn so_far(&self) -> Option<[Chance; 2]> {
        let wins = *locked(&self.0);
        let runs = wins.iter().sum();
        (runs > 0).then(|| wins.map(|count| Chance::new(count, runs)))
    }
}
