//! Trial battles between two armies, which give dice and chess their measure of each.

use std::num::NonZeroUsize;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::battle::odds::{KeepGoing, Odds, Run, Trial};
use crate::battle::{Setup, Side};

/// Enough to put a close fight's chance within 10 points, 19 times in 20.
const MAX_TRIALS: u32 = 100;
const MIN_TRIALS: u32 = 8;
/// A side that wins all of so many needs no more.
const SWEEP: u32 = 40;
/// How many units all the trials may field together, so that great armies fight fewer.
const MAX_FIELDED: u32 = 60_000;
/// Far from the seeds that people type, so that their battles are a fair check on the trials.
const FIRST_SEED: u64 = 1 << 62;
/// In percent, how much weaker a chess army must be to lose nearly always between equal players.
const DECISIVE_LEAD: u32 = 30;
/// From this chance the wins no longer tell how great the lead is, and the losses must.
const NEARLY_SURE: u32 = 95;

/// The same armies always give the same trials, and none of the game's dice are used.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Trials {
    runs: Vec<Run>,
}

impl Trials {
    /// If it is stopped early, it holds the first of them.
    pub fn of(setup: &Arc<Setup>, threads: NonZeroUsize, keep_going: KeepGoing) -> Self {
        let fielded = setup.deployment.units.len().max(1) as u32;
        let most = (MAX_FIELDED / fielded).clamp(MIN_TRIALS, MAX_TRIALS);
        let fight = |done: u32, runs| {
            let first_seed = FIRST_SEED + u64::from(done);
            let trial = Trial {
                first_seed,
                runs,
                threads,
            };
            Odds::gather(setup, trial, keep_going).runs
        };
        let mut trials = Self {
            runs: fight(0, most.min(SWEEP)),
        };
        if !trials.is_sweep() {
            (trials.runs).extend(fight(trials.count(), most - trials.count()));
        }
        trials
    }

    pub fn count(&self) -> u32 {
        self.runs.len() as u32
    }

    pub fn wins(&self, side: Side) -> u32 {
        self.won_by(side).count() as u32
    }

    /// The side that won most, or the defender if neither did.
    pub fn favourite(&self) -> Side {
        if 2 * self.wins(Side::Attacker) > self.count() {
            Side::Attacker
        } else {
            Side::Defender
        }
    }

    pub(super) fn is_sweep(&self) -> bool {
        self.wins(self.favourite()) == self.count()
    }

    /// How many units a side fields.
    pub fn started(&self, side: Side) -> u32 {
        self.runs.first().map_or(0, |run| run.losses(side).started)
    }

    pub(super) fn runs(&self) -> &[Run] {
        &self.runs
    }

    fn won_by(&self, side: Side) -> impl Iterator<Item = &Run> {
        self.runs.iter().filter(move |run| run.winner == side)
    }

    /// The victory that was costlier for its winner than so many in a thousand of that side's.
    pub(super) fn victory(&self, winner: Side, costlier_than: u32) -> Option<&Run> {
        let mut wins: Vec<_> = self.won_by(winner).collect();
        wins.sort_by_key(|run| (run.losses(winner).dead, run.losses(winner).gold_lost));
        wins.get(wins.len() * costlier_than as usize / 1000)
            .copied()
    }

    /// Each side's strength on a chessboard, in percent of the favourite's.
    pub(super) fn strengths(&self) -> [u32; 2] {
        let favourite = self.favourite();
        let chance = 100 * self.wins(favourite) / self.count();
        let mut underdog = 100 - DECISIVE_LEAD * (chance - 50) / 50;
        if chance >= NEARLY_SURE {
            underdog = underdog.min(self.strength_by_losses(favourite));
        }
        Side::ARMIES.map(|side| if side == favourite { 100 } else { underdog })
    }

    /// The loser's, by Lanchester's square law: an army that beats one of strength `s` has
    /// `√(1 - s²)` of itself left. The loser's share of dead is taken to be all that an army can bear.
    fn strength_by_losses(&self, winner: Side) -> u32 {
        let share_dead = |side| {
            let dead = self.won_by(winner).map(|run| run.losses(side).dead);
            1000 * u64::from(dead.sum::<u32>()) / u64::from(self.started(side).max(1))
        };
        let spent = (1000 * share_dead(winner) / share_dead(winner.enemy()).max(1)).min(1000);
        ((1000 * 1000 - (1000 - spent).pow(2)).isqrt() / 10) as u32
    }
}
