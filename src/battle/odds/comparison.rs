//! Two versions of a battle on the same seeds: is the difference more than noise?

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::{Deserialize, Serialize};

use super::chance::Z_95;
use super::{KeepGoing, MAX_RUNS, Odds, Trial};
use crate::battle::{Setup, Side};
use crate::text::thousands;

/// Two equal versions are called different in at most this share of comparisons.
const SIGNIFICANCE: f64 = 0.05;
/// How often a comparison that goes on may look at its results.
const MAX_LOOKS: u32 = 5;
/// The normal distribution has 99% of its weight within this many standard deviations: one look's share.
const Z_99: f64 = 2.575_829;
/// It has 80% of its weight below this. That is how often the runs that are asked for would tell.
const Z_POWER: f64 = 0.841_621;
/// A change in the chance to win that is not worth more runs.
const NEGLIGIBLE: f64 = 0.01;

/// When a comparison ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stopping {
    /// After the trial's runs, with one test.
    Fixed,
    /// The runs double until the difference is clear or negligible, with a test each time.
    ///
    /// Each test is another chance of a false alarm, so each gets an equal part of the 5% that one
    /// test would have (Bonferroni's bound, which holds however the tests depend on each other).
    Sequential,
}

impl Stopping {
    fn looks(self) -> u32 {
        match self {
            Self::Fixed => 1,
            Self::Sequential => MAX_LOOKS,
        }
    }

    /// The numbers of runs after which it looks.
    fn schedule(self, first: u32) -> impl Iterator<Item = u32> {
        (0..self.looks()).map(move |look| first.saturating_mul(1 << look).min(MAX_RUNS))
    }

    /// The most runs that it may take, if it first looks after `first`.
    pub fn max_runs(self, first: u32) -> u32 {
        self.schedule(first).last().unwrap_or(first)
    }
}

/// How the attacker fares in one version of a battle against another.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    /// Seeds that both versions were fought on.
    pub pairs: u32,
    /// Seeds that the attacker wins in this version and loses in the other.
    pub gained: u32,
    /// The reverse.
    pub lost: u32,
    /// The change in the attacker's share of wins, and its 95% interval.
    pub difference: f64,
    pub low: f64,
    pub high: f64,
    /// The chance of a split this uneven if the versions were equally good: McNemar's exact test.
    pub p_value: f64,
    pub significant: bool,
    pub stopping: Stopping,
    /// What `p_value` has to be under.
    pub threshold: f64,
    /// The whole interval lies within one point of no change.
    pub negligible: bool,
    /// If it could not tell: how many runs would, four times in five, were the difference as it seems.
    pub runs_needed: Option<u32>,
}

impl Comparison {
    /// Fights this version and the other on the same seeds, for as long as `stopping` says.
    pub fn gather(
        versions: [&Arc<Setup>; 2],
        trial: Trial,
        stopping: Stopping,
        keep_going: KeepGoing,
    ) -> (Self, [Odds; 2]) {
        let stopped = AtomicBool::new(false);
        let note_stop = || {
            stopped.fetch_or(!keep_going(), Ordering::Relaxed);
            !stopped.load(Ordering::Relaxed)
        };
        let mut odds = versions.map(Odds::empty);
        for runs in stopping.schedule(trial.runs) {
            Odds::extend_each(&mut odds, Trial { runs, ..trial }, &note_stop);
            let so_far = Self::between(&odds[0], &odds[1], stopping);
            if so_far.significant || so_far.negligible || stopped.load(Ordering::Relaxed) {
                break;
            }
        }
        (Self::between(&odds[0], &odds[1], stopping), odds)
    }

    /// Both must start from the same seed.
    pub(super) fn between(this: &Odds, other: &Odds, stopping: Stopping) -> Self {
        let pairs = || this.runs.iter().zip(&other.runs);
        let flips_to = |side| {
            pairs()
                .filter(|(ours, theirs)| ours.winner == side && theirs.winner != side)
                .count() as u32
        };
        Self::of_counts(
            pairs().len() as u32,
            flips_to(Side::Attacker),
            flips_to(Side::Defender),
            stopping,
        )
    }

    pub(super) fn of_counts(pairs: u32, gained: u32, lost: u32, stopping: Stopping) -> Self {
        // Bonett and Price's interval: one more flip each way keeps it from closing on small counts.
        let padded = f64::from(pairs) + 2.0;
        let [up, down] = [gained, lost].map(|flips| (f64::from(flips) + 1.0) / padded);
        let z = match stopping {
            Stopping::Fixed => Z_95,
            Stopping::Sequential => Z_99,
        };
        let margin = z * ((up + down - (up - down).powi(2)) / padded).sqrt();
        let (p_value, threshold) = (
            sign_test(gained, lost),
            SIGNIFICANCE / f64::from(stopping.looks()),
        );
        let (significant, negligible) =
            (p_value < threshold, (up - down).abs() + margin < NEGLIGIBLE);
        Self {
            pairs,
            gained,
            lost,
            difference: (f64::from(gained) - f64::from(lost)) / f64::from(pairs.max(1)),
            low: (up - down - margin).max(-1.0),
            high: (up - down + margin).min(1.0),
            p_value,
            significant,
            stopping,
            threshold,
            negligible,
            runs_needed: (!significant && !negligible).then(|| runs_needed(pairs, gained, lost)),
        }
    }

    /// The finding in a sentence, given the armies' names.
    pub fn verdict(&self, attacker: &str, defender: &str) -> String {
        let favoured = if self.gained > self.lost {
            attacker
        } else {
            defender
        };
        let points = self.difference.abs() * 100.0;
        match self.significant {
            _ if self.gained + self.lost == 0 => {
                "Both versions have the same winner on every seed.".to_owned()
            }
            true => format!(
                "This version is better for {favoured} by {points:.1} points. That is more than noise."
            ),
            false if self.negligible => {
                "The versions differ by less than one point, if at all.".to_owned()
            }
            false if self.gained == self.lost => {
                "The versions have won equally often so far.".to_owned()
            }
            false => format!("The versions differ by {points:.1} points, which could be noise."),
        }
    }

    /// If it could not tell, what it would take.
    pub fn advice(&self) -> Option<String> {
        self.runs_needed.map(|runs| {
            format!(
                "To tell a difference of {:.1} points from noise would take about {} runs.",
                self.difference.abs().max(NEGLIGIBLE) * 100.0,
                thousands(runs)
            )
        })
    }

    /// What the verdict rests on.
    pub fn evidence(&self) -> String {
        let luck = match self.p_value {
            ..0.001 => "less than 0.1%".to_owned(),
            chance => format!("{:.1}%", chance * 100.0),
        };
        let rule = match self.stopping {
            Stopping::Fixed => String::new(),
            Stopping::Sequential => format!(
                " The runs double until the answer is clear, with at most {MAX_LOOKS} looks at the result, \
                 so luck must be under {:.0}% to keep false alarms under {:.0}% in all.",
                self.threshold * 100.0,
                SIGNIFICANCE * 100.0
            ),
        };
        format!(
            "Of {} shared seeds, the attacker wins {} only in this version and {} only in the other. \
             Luck alone splits them so unevenly {luck} of the time. \
             With 95% confidence, its chance changes by {:+.1} to {:+.1} points.{rule}",
            self.pairs,
            self.gained,
            self.lost,
            self.low * 100.0,
            self.high * 100.0
        )
    }
}

/// Connor's sample size for McNemar's test, rounded up to a hundred. It is always more than were fought.
fn runs_needed(pairs: u32, gained: u32, lost: u32) -> u32 {
    let share = |count: u32| f64::from(count) / f64::from(pairs.max(1));
    let change = share(gained.abs_diff(lost)).max(NEGLIGIBLE);
    let flips = share(gained + lost).max(change);
    let spread = Z_95 * flips.sqrt() + Z_POWER * (flips - change * change).sqrt();
    let runs = (spread / change).powi(2).ceil() as u32;
    runs.max(pairs + 1).next_multiple_of(100)
}

/// The chance that a fair coin's tosses fall at least as unevenly as this, either way.
fn sign_test(heads: u32, tails: u32) -> f64 {
    let tosses = f64::from(heads + tails);
    // In logarithms, because a half to the power of a few thousand is zero in floating point.
    let mut log_chance = -tosses * std::f64::consts::LN_2;
    let mut tail = log_chance.exp();
    for count in (1..=heads.min(tails)).map(f64::from) {
        log_chance += ((tosses - count + 1.0) / count).ln();
        tail += log_chance.exp();
    }
    (2.0 * tail).min(1.0)
}
