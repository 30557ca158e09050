//! One army's try at a challenge: the same seeds every time, so that luck does not decide it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Challenge;
use crate::battle::odds::{Odds, Run, Trial};
use crate::battle::{Setup, Side};

/// An attempt is this many battles, on the seeds from 1.
pub const BATTLES: u32 = 20;
pub const WINS_NEEDED: u32 = 15;
pub const MAX_STARS: u8 = Star::ALL.len() as u8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Star {
    /// Enough of the battles met the goal. The other two need this one.
    Victory,
    Thrift,
    FewLosses,
}

impl Star {
    pub const ALL: [Self; 3] = [Self::Victory, Self::Thrift, Self::FewLosses];
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attempt {
    /// Whether each battle met the goal, in order of seed.
    pub battles: Vec<bool>,
    pub cost: i64,
    /// Of the wins if there were enough and else of the losses, the one with the median dead.
    pub typical_seed: u64,
    /// The player's dead in that battle.
    pub dead: u32,
    pub stars: Vec<Star>,
}

impl Attempt {
    /// Fights the battles on every core. `keep_going` is asked after each, and `None` means that it
    /// stopped them.
    pub fn fight(
        challenge: &Challenge,
        setup: &Arc<Setup>,
        keep_going: &(dyn Fn() -> bool + Sync),
    ) -> Option<Self> {
        let trial = Trial {
            first_seed: 1,
            runs: BATTLES,
            threads: Trial::all_cores(),
        };
        let runs = Odds::gather(setup, trial, keep_going).runs;
        if runs.len() < BATTLES as usize {
            return None;
        }
        let is_met = |run: &Run| challenge.goal.is_met(&setup.level, run);
        let battles: Vec<_> = runs.iter().map(is_met).collect();
        let is_won = count_wins(&battles) >= WINS_NEEDED;
        let mut alike: Vec<_> = runs.iter().filter(|run| is_met(run) == is_won).collect();
        let dead_in = |run: &Run| run.losses(Side::Attacker).dead;
        alike.sort_by_key(|run| (dead_in(run), run.rounds));
        let typical = alike.get(alike.len() / 2)?;

        let cost = Challenge::cost(&setup.level.attacker, &setup.roster);
        let dead = dead_in(typical);
        let is_within = |star: &Star| match star {
            Star::Victory => true,
            Star::Thrift => cost <= challenge.stars.thrift,
            Star::FewLosses => dead <= challenge.stars.losses,
        };
        let stars = Star::ALL.into_iter();
        Some(Self {
            battles,
            cost,
            typical_seed: typical.seed,
            dead,
            stars: stars.filter(|star| is_won && is_within(star)).collect(),
        })
    }

    pub fn wins(&self) -> u32 {
        count_wins(&self.battles)
    }

    pub fn is_won(&self) -> bool {
        self.stars.contains(&Star::Victory)
    }

    pub fn star_count(&self) -> u8 {
        self.stars.len() as u8
    }
}

fn count_wins(battles: &[bool]) -> u32 {
    battles.iter().copied().map(u32::from).sum()
}
