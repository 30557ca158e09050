//! Why the odds are what they are: how wins came about, what killed, and who ran first.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Chance;
use crate::battle::{BattleDetails, Id, Kills, Outcome, Setup, Side, Unit, WinKind};

/// How many runs something happened in, and the sum of a figure over them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct RunSum {
    runs: u32,
    total: u64,
}

impl RunSum {
    fn add(&mut self, figure: u32) {
        self.runs += 1;
        self.total += u64::from(figure);
    }

    fn mean(self) -> f64 {
        self.total as f64 / f64::from(self.runs.max(1))
    }
}

/// Added up as the runs end, so its size does not depend on their number, nor its sums on their order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct CauseTotals {
    runs: u32,
    kills: Kills,
    armies: [ArmyTotals; 2],
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct ArmyTotals {
    /// Each sums the units left standing.
    wins: BTreeMap<WinKind, RunSum>,
    /// These two sum rounds.
    routs: RunSum,
    first_to_run: BTreeMap<Id<Unit>, RunSum>,
    routs_first: u32,
}

/// What lies behind one army's odds.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Causes {
    /// Its wins, but for those in which it had routed too.
    pub firm_wins: Chance,
    /// The commonest first.
    pub wins_by: Vec<WinShare>,
    /// The deadliest first. They add up to its mean dead.
    pub killed_by: Vec<KillShare>,
    /// The mean number that its own side killed.
    pub killed_by_own_side: f64,
    /// The whole army routs.
    pub routs: Chance,
    /// It does so in an earlier round than the enemy, or alone.
    pub routs_first: Chance,
    pub mean_rout_round: Option<f64>,
    /// The commonest first.
    pub first_to_run: Vec<RunnerShare>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct WinShare {
    pub how: WinKind,
    pub count: u32,
    /// Of all runs.
    pub share: f64,
    pub mean_standing: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct KillShare {
    /// The spell, weapon or other cause.
    pub means: String,
    /// The type of unit that used it, and that unit's side.
    pub unit: Option<String>,
    pub side: Option<Side>,
    pub is_own_side: bool,
    /// Kills in one run.
    pub mean: f64,
}

/// A type of troops whose squad was the army's first to fail a morale check.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RunnerShare {
    pub unit: String,
    /// Of all runs.
    pub share: f64,
    pub mean_round: f64,
}

impl CauseTotals {
    pub fn add(&mut self, outcome: &Outcome, details: &BattleDetails) {
        self.runs += 1;
        self.kills.merge(&details.kills);
        let wins = &mut self.armies[outcome.winner as usize].wins;
        let standing = outcome.of(outcome.winner).standing;
        wins.entry(details.win).or_default().add(standing);
        let rout_round = |side: Side| details.army_routs[side as usize].map(|(round, _)| round);
        for (army, side) in self.armies.iter_mut().zip(Side::ARMIES) {
            if let Some(round) = rout_round(side) {
                army.routs.add(round);
                let is_first = rout_round(side.enemy()).is_none_or(|theirs| round < theirs);
                army.routs_first += u32::from(is_first);
            }
            if let Some((kind, round)) = details.first_to_run[side as usize] {
                army.first_to_run.entry(kind).or_default().add(round);
            }
        }
    }

    pub fn of(&self, setup: &Setup, side: Side) -> Causes {
        let (army, runs) = (&self.armies[side as usize], f64::from(self.runs.max(1)));
        let wins = army.wins.iter().map(|(&how, sum)| WinShare {
            how,
            count: sum.runs,
            share: f64::from(sum.runs) / runs,
            mean_standing: sum.mean(),
        });
        let mut wins_by: Vec<_> = wins.collect();
        wins_by.sort_by_key(|win| Reverse(win.count));
        let firm = wins_by.iter().filter(|win| win.how != WinKind::BothRouted);

        let killers = self.kills.killers(setup, side).into_iter();
        let killed_by: Vec<_> = killers
            .map(|killer| KillShare {
                unit: killer.by.map(|(_, kind)| setup.units[kind].name.clone()),
                side: killer.by.map(|(side, _)| side),
                is_own_side: killer.by.is_some_and(|(by, _)| by == side),
                mean: killer.kills as f64 / runs,
                means: killer.means,
            })
            .collect();
        let own = killed_by.iter().filter(|kill| kill.is_own_side);

        let mut runners: BTreeMap<&String, RunSum> = BTreeMap::new();
        for (&kind, sum) in &army.first_to_run {
            let named = runners.entry(&setup.units[kind].name).or_default();
            (named.runs, named.total) = (named.runs + sum.runs, named.total + sum.total);
        }
        let mut runners: Vec<_> = runners.into_iter().collect();
        runners.sort_by_key(|(_, sum)| Reverse(sum.runs));
        let runners = runners.into_iter().map(|(unit, sum)| RunnerShare {
            unit: unit.clone(),
            share: f64::from(sum.runs) / runs,
            mean_round: sum.mean(),
        });
        Causes {
            firm_wins: Chance::new(firm.map(|win| win.count).sum(), self.runs),
            killed_by_own_side: own.fold(0.0, |sum, kill| sum + kill.mean),
            routs: Chance::new(army.routs.runs, self.runs),
            routs_first: Chance::new(army.routs_first, self.runs),
            mean_rout_round: (army.routs.runs > 0).then(|| army.routs.mean()),
            first_to_run: runners.collect(),
            wins_by,
            killed_by,
        }
    }
}

impl Causes {
    /// The share of all runs that it won although it had routed too.
    pub fn hollow_wins(&self) -> Option<&WinShare> {
        (self.wins_by.iter()).find(|win| win.how == WinKind::BothRouted)
    }

    /// The `count` deadliest, and the mean dead of all the others together.
    pub fn top_killers(&self, count: usize) -> (&[KillShare], Option<f64>) {
        let (top, rest) = self.killed_by.split_at(count.min(self.killed_by.len()));
        (top, rest.iter().map(|kill| kill.mean).reduce(|a, b| a + b))
    }

    /// Who runs, and when, in a sentence or two.
    pub fn routs_in_words(&self) -> Vec<String> {
        let army = match self.mean_rout_round {
            Some(round) => format!(
                "The army routs in {} of runs, around round {round:.0}, and is the first to do so in {}.",
                self.routs.percent(),
                self.routs_first.percent()
            ),
            None => "The army never routs as a whole.".to_owned(),
        };
        let squad = self.first_to_run.first().map(|runner| {
            format!(
                "Its first squad to run is most often {}: in {:.1}% of runs, around round {:.0}.",
                runner.unit,
                runner.share * 100.0,
                runner.mean_round
            )
        });
        std::iter::once(army).chain(squad).collect()
    }
}

impl KillShare {
    /// "Pike (Pikeman)", "Fireball (its own Mage)" or "Poison".
    pub fn label(&self) -> String {
        match &self.unit {
            Some(unit) if self.is_own_side => format!("{} (its own {unit})", self.means),
            Some(unit) => format!("{} ({unit})", self.means),
            None => self.means.clone(),
        }
    }
}

/// A mean number of units, which is never rounded to none.
pub fn mean_in_words(mean: f64) -> String {
    if mean > 0.0 && mean < 0.05 {
        "<0.1".to_owned()
    } else {
        format!("{mean:.1}")
    }
}
