//! The odds of a battle: the same fight over a range of seeds, and what the results have in common.

mod causes;
mod chance;
mod comparison;
mod differences;
mod export;
mod live;
mod sweep;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use serde::{Deserialize, Serialize};

use super::magic::SpellId;
use super::{BattleDetails, Fate, Losses, Outcome, Setup, Side, fight_in_detail};
use causes::CauseTotals;
pub use causes::{Causes, mean_in_words};
pub use chance::{Chance, Spread};
pub use comparison::{Comparison, Stopping};
pub use differences::Differences;
pub use live::WinCount;
pub use sweep::{SquadNumber, SquadSizes, Sweep, SweepPoint};

pub const MAX_RUNS: u32 = 1_000_000;

/// Which battles to fight. Run `i` has seed `first_seed + i`, whichever thread takes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trial {
    pub first_seed: u64,
    pub runs: u32,
    pub threads: NonZeroUsize,
}

impl Trial {
    pub fn all_cores() -> NonZeroUsize {
        thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
    }

    /// Calls `run` with each seed but the first `done`. A thread stops once it has answered false.
    fn share_out(self, done: u32, run: impl Fn(u64) -> bool + Sync) {
        // Threads take the next seed when they are free, since one battle can outlast several.
        let next = AtomicU32::new(done);
        let work = || {
            while let index = next.fetch_add(1, Ordering::Relaxed)
                && index < self.runs
                && run(self.first_seed.wrapping_add(index.into()))
            {}
        };
        thread::scope(|scope| {
            for _ in 1..self.threads.get().min(self.runs as usize) {
                // Where the system allows no more threads, those that it has do the work.
                _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
    }
}

/// Imported rules that play no part in a battle, each after the name of what has it.
pub type Unmodelled = BTreeSet<(String, String)>;

/// Called after every seed. Once it answers false, no further seed is begun.
pub type KeepGoing<'a> = &'a (dyn Fn() -> bool + Sync);

/// One army's share of a run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RunLosses {
    pub started: u32,
    pub dead: u32,
    pub fled: u32,
    pub gold_lost: i64,
    pub gems_spent: u32,
    /// In the level's order.
    pub commanders: Box<[Fate]>,
}

/// A figure's name for the player, and how to read it.
type LossFigure = (&'static str, fn(&RunLosses) -> i64);

impl RunLosses {
    const FIGURES: [LossFigure; 4] = [
        ("Dead", |lost| lost.dead.into()),
        ("Fled", |lost| lost.fled.into()),
        ("Gold lost", |lost| lost.gold_lost),
        ("Gems spent", |lost| lost.gems_spent.into()),
    ];
}

/// An [`Outcome`] without its names, so that a million fit in memory.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Run {
    pub seed: u64,
    pub winner: Side,
    pub rounds: u32,
    losses: [RunLosses; 2],
}

impl Run {
    fn new(outcome: &Outcome) -> Self {
        let lost = |losses: &Losses| RunLosses {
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
            losses: Side::ARMIES.map(|side| lost(outcome.of(side))),
        }
    }

    pub fn losses(&self, side: Side) -> &RunLosses {
        &self.losses[side as usize]
    }
}

/// Runs with consecutive seeds, in order.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Odds {
    pub runs: Vec<Run>,
    setup: Arc<Setup>,
    commanders: [Vec<String>; 2],
    causes: CauseTotals,
    incomplete_spells: BTreeSet<SpellId>,
}

impl Odds {
    /// Fights the trial's battles. If it is stopped early, it holds the first of them.
    pub fn gather(setup: &Arc<Setup>, trial: Trial, keep_going: KeepGoing) -> Self {
        let mut odds = [Self::empty(setup)];
        Self::extend_each(&mut odds, trial, keep_going);
        let [odds] = odds;
        odds
    }

    fn empty(setup: &Arc<Setup>) -> Self {
        Self {
            runs: Vec::new(),
            setup: setup.clone(),
            commanders: Default::default(),
            causes: CauseTotals::default(),
            incomplete_spells: BTreeSet::new(),
        }
    }

    /// Fights those of the trial's battles that the versions still lack. Every version is fought on
    /// each seed in turn, so that they stop on the same one.
    fn extend_each<const N: usize>(versions: &mut [Self; N], trial: Trial, keep_going: KeepGoing) {
        let setups = versions.each_ref().map(|odds| odds.setup.clone());
        let done = versions.first().map_or(0, |odds| odds.runs.len() as u32);
        let shared = Mutex::new(versions);
        trial.share_out(done, |seed| {
            let results = setups.each_ref().map(|setup| fight_in_detail(setup, seed));
            let mut all = shared.lock().unwrap_or_else(PoisonError::into_inner);
            for (odds, (outcome, details)) in all.iter_mut().zip(&results) {
                odds.add(outcome, details);
            }
            keep_going()
        });
        for odds in shared.into_inner().unwrap_or_else(PoisonError::into_inner) {
            odds.runs
                .sort_by_key(|run| run.seed.wrapping_sub(trial.first_seed));
        }
    }

    fn add(&mut self, outcome: &Outcome, details: &BattleDetails) {
        if self.runs.is_empty() {
            self.commanders = commander_names(outcome);
        }
        self.runs.push(Run::new(outcome));
        self.causes.add(outcome, details);
        self.incomplete_spells.extend(&details.incomplete_spells);
    }

    /// What the level names, and the spells that casters chose for themselves in these runs.
    pub fn unmodelled(&self) -> Unmodelled {
        let spells = self
            .incomplete_spells
            .iter()
            .map(|&id| &self.setup.magic[id]);
        let cast = spells.flat_map(|spell| {
            let rules = spell.unmodelled.iter();
            rules.map(|rule| (spell.name.clone(), rule.clone()))
        });
        self.setup.unmodelled().into_iter().chain(cast).collect()
    }

    fn causes(&self, side: Side) -> Causes {
        self.causes.of(&self.setup, side)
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
        wins.sort_by_key(|run| (run.losses(winner).dead, run.rounds));
        wins.get(wins.len() / 2).map(|run| run.seed)
    }

    pub fn summary(&self) -> Summary {
        Summary {
            runs: self.runs.len(),
            attacker_wins: self.wins(Side::Attacker).count,
            defender_wins: self.wins(Side::Defender).count,
            seed: self.runs.first().map_or(0, |run| run.seed),
            rounds: Spread::of(self.runs.iter().map(|run| run.rounds.into())),
            attacker: self.army_summary(Side::Attacker),
            defender: self.army_summary(Side::Defender),
        }
    }

    fn army_summary(&self, side: Side) -> ArmySummary {
        let [dead, fled, gold_lost, gems_spent] = RunLosses::FIGURES
            .map(|(_, figure)| Spread::of(self.runs.iter().map(|run| figure(run.losses(side)))));
        let commander = |(place, name): (usize, &String)| Survival {
            name: name.clone(),
            label: commander_label(&self.commanders[side as usize], place),
            lives: Chance::among(&self.runs, |run| {
                run.losses(side).commanders.get(place) != Some(&Fate::Dead)
            }),
        };
        ArmySummary {
            name: self.setup.army_name(side),
            name_in_sentence: self.setup.army_name_in_sentence(side),
            wins: self.wins(side),
            typical_win: self.typical_win(side),
            started: self
                .runs
                .iter()
                .map(|run| run.losses(side).started)
                .max()
                .unwrap_or(0),
            dead,
            fled,
            gold_lost,
            gems_spent,
            causes: self.causes(side),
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

fn commander_label(names: &[String], place: usize) -> String {
    let name = &names[place];
    match names.iter().filter(|other| *other == name).count() {
        1 => name.clone(),
        _ => format!("{name} (commander {})", place + 1),
    }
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
    attacker: ArmySummary,
    defender: ArmySummary,
}

impl Summary {
    pub fn of(&self, side: Side) -> &ArmySummary {
        if side == Side::Attacker {
            &self.attacker
        } else {
            &self.defender
        }
    }
}

/// What one army can expect.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ArmySummary {
    pub name: String,
    #[serde(skip)]
    pub name_in_sentence: String,
    pub wins: Chance,
    /// The seed of a win of its own with middling losses.
    pub typical_win: Option<u64>,
    pub started: u32,
    pub dead: Spread,
    pub fled: Spread,
    pub gold_lost: Spread,
    pub gems_spent: Spread,
    pub commanders: Vec<Survival>,
    #[serde(flatten)]
    pub causes: Causes,
}

impl ArmySummary {
    /// Each kind of loss, by its name for the player.
    pub fn losses(&self) -> [(&'static str, Spread); 4] {
        let spreads = [self.dead, self.fled, self.gold_lost, self.gems_spent];
        std::array::from_fn(|place| (RunLosses::FIGURES[place].0, spreads[place]))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Survival {
    pub name: String,
    /// The name, with its place in the army if another commander has it too.
    #[serde(skip)]
    pub label: String,
    /// Standing or fled at the end.
    pub lives: Chance,
}
