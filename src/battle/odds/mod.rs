//! The odds of a battle: the same fight over a range of seeds, and what the results have in common.

mod chance;
mod comparison;
mod export;
mod sweep;
#[cfg(test)]
mod tests;

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use serde::Serialize;

use super::{Fate, Losses, Outcome, Setup, Side, fight};
pub use chance::{Chance, Spread};
pub use comparison::Comparison;
pub use sweep::{Counts, Point, SquadNumber, Sweep};

pub const MAX_RUNS: u32 = 1_000_000;

/// Which battles to fight. Run `i` has seed `first_seed + i`, whichever thread takes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trial {
    pub first_seed: u64,
    pub runs: u32,
    pub threads: NonZeroUsize,
}

impl Trial {
    pub fn all_cores() -> NonZeroUsize {
        thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
    }
}

/// Called after every seed. Once it answers false, no further seed is begun.
pub type Carry<'a> = &'a (dyn Fn() -> bool + Sync);

/// One army's share of a run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Toll {
    pub started: u32,
    pub dead: u32,
    pub fled: u32,
    pub gold_lost: i64,
    pub gems_spent: u32,
    /// In the level's order.
    pub commanders: Box<[Fate]>,
}

/// An [`Outcome`] without its names, so that a million fit in memory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    pub seed: u64,
    pub winner: Side,
    pub rounds: u32,
    tolls: [Toll; 2],
}

impl Run {
    fn new(outcome: &Outcome) -> Self {
        let toll = |losses: &Losses| Toll {
            started: losses.started,
            dead: losses.dead,
            fled: losses.fled,
            gold_lost: losses.gold_lost,
            gems_spent: losses.gems_spent,
            commanders: losses
                .commanders
                .iter()
                .map(|commander| commander.fate)
                .collect(),
        };
        Self {
            seed: outcome.seed,
            winner: outcome.winner,
            rounds: outcome.rounds,
            tolls: Side::ARMIES.map(|side| toll(outcome.of(side))),
        }
    }

    pub fn toll(&self, side: Side) -> &Toll {
        &self.tolls[side as usize]
    }
}

/// Runs with consecutive seeds, in order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Odds {
    pub runs: Vec<Run>,
    armies: [String; 2],
    commanders: [Vec<String>; 2],
}

impl Odds {
    /// Fights the trial's battles. If it is stopped early, it holds the first of them.
    pub fn gather(setup: &Arc<Setup>, trial: Trial, carry_on: Carry) -> Self {
        let [odds] = Self::gather_each([setup], trial, carry_on);
        odds
    }

    /// Fights every version on each seed in turn, so that they stop on the same one.
    pub fn gather_each<const N: usize>(
        versions: [&Arc<Setup>; N],
        trial: Trial,
        carry_on: Carry,
    ) -> [Self; N] {
        let shared = Mutex::new(versions.map(|setup| Self {
            runs: Vec::new(),
            armies: Side::ARMIES.map(|side| setup.army_name(side)),
            commanders: Default::default(),
        }));
        // Threads take the next seed when they are free, since one battle can outlast several.
        let next = AtomicU32::new(0);
        let work = || {
            while let index = next.fetch_add(1, Ordering::Relaxed)
                && index < trial.runs
            {
                let outcomes =
                    versions.map(|setup| fight(setup, trial.first_seed.wrapping_add(index.into())));
                let mut all = shared.lock().unwrap_or_else(PoisonError::into_inner);
                all.iter_mut()
                    .zip(&outcomes)
                    .for_each(|(odds, outcome)| odds.add(outcome));
                if !carry_on() {
                    break;
                }
            }
        };
        thread::scope(|scope| {
            for _ in 1..trial.threads.get().min(trial.runs as usize) {
                // Where the system allows no more threads, those that it has do the work.
                _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
        let mut all = shared.into_inner().unwrap_or_else(PoisonError::into_inner);
        for odds in &mut all {
            odds.runs
                .sort_by_key(|run| run.seed.wrapping_sub(trial.first_seed));
        }
        all
    }

    fn add(&mut self, outcome: &Outcome) {
        if self.runs.is_empty() {
            self.commanders = commander_names(outcome);
        }
        self.runs.push(Run::new(outcome));
    }

    pub fn wins(&self, side: Side) -> Chance {
        Chance::among(&self.runs, |run| run.winner == side)
    }

    /// The seed of the win that cost `winner` the median number of dead.
    pub fn typical_win(&self, winner: Side) -> Option<u64> {
        let mut wins: Vec<_> = self
            .runs
            .iter()
            .filter(|run| run.winner == winner)
            .collect();
        wins.sort_by_key(|run| (run.toll(winner).dead, run.rounds));
        wins.get(wins.len() / 2).map(|run| run.seed)
    }

    pub fn summary(&self) -> Summary {
        Summary {
            runs: self.runs.len(),
            attacker_wins: self.wins(Side::Attacker).count,
            defender_wins: self.wins(Side::Defender).count,
            seed: self.runs.first().map_or(0, |run| run.seed),
            rounds: Spread::of(self.runs.iter().map(|run| run.rounds.into())),
            attacker: self.prospects(Side::Attacker),
            defender: self.prospects(Side::Defender),
        }
    }

    fn prospects(&self, side: Side) -> Prospects {
        let spread = |figure: fn(&Toll) -> i64| {
            Spread::of(self.runs.iter().map(|run| figure(run.toll(side))))
        };
        let commander = |(place, name): (usize, &String)| Survival {
            name: name.clone(),
            lives: Chance::among(&self.runs, |run| {
                run.toll(side).commanders.get(place) != Some(&Fate::Dead)
            }),
        };
        Prospects {
            name: self.armies[side as usize].clone(),
            wins: self.wins(side),
            typical_win: self.typical_win(side),
            started: self
                .runs
                .iter()
                .map(|run| run.toll(side).started)
                .max()
                .unwrap_or(0),
            dead: spread(|toll| toll.dead.into()),
            fled: spread(|toll| toll.fled.into()),
            gold_lost: spread(|toll| toll.gold_lost),
            gems_spent: spread(|toll| toll.gems_spent.into()),
            commanders: self.commanders[side as usize]
                .iter()
                .enumerate()
                .map(commander)
                .collect(),
        }
    }
}

fn commander_names(outcome: &Outcome) -> [Vec<String>; 2] {
    Side::ARMIES.map(|side| {
        let commanders = outcome.of(side).commanders.iter();
        commanders.map(|commander| commander.name.clone()).collect()
    })
}

/// What the runs add up to. It is the shape of `battle odds --json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Summary {
    pub runs: usize,
    pub attacker_wins: u32,
    pub defender_wins: u32,
    /// Of the first run.
    pub seed: u64,
    pub rounds: Spread,
    attacker: Prospects,
    defender: Prospects,
}

impl Summary {
    pub fn of(&self, side: Side) -> &Prospects {
        if side == Side::Attacker {
            &self.attacker
        } else {
            &self.defender
        }
    }
}

/// What one army can expect.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Prospects {
    pub name: String,
    pub wins: Chance,
    /// The seed of a win of its own with middling losses.
    pub typical_win: Option<u64>,
    pub started: u32,
    pub dead: Spread,
    pub fled: Spread,
    pub gold_lost: Spread,
    pub gems_spent: Spread,
    pub commanders: Vec<Survival>,
}

impl Prospects {
    /// Each kind of loss, by its name for the player.
    pub fn losses(&self) -> [(&'static str, Spread); 4] {
        [
            ("Dead", self.dead),
            ("Fled", self.fled),
            ("Gold lost", self.gold_lost),
            ("Gems spent", self.gems_spent),
        ]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Survival {
    pub name: String,
    /// Standing or fled at the end.
    pub lives: Chance,
}
