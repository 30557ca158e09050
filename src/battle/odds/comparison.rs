//! Two versions of a battle on the same seeds: is the difference more than noise?

use serde::Serialize;

use super::Odds;
use super::chance::Z_95;
use crate::battle::Side;

/// A difference that luck alone would give less often than this counts as real.
const SIGNIFICANCE: f64 = 0.05;

/// How the attacker fares in one version of a battle against another.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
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
}

impl Comparison {
    /// Both must start from the same seed.
    pub fn between(this: &Odds, other: &Odds) -> Self {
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
        )
    }

    pub(super) fn of_counts(pairs: u32, gained: u32, lost: u32) -> Self {
        // Bonett and Price's interval: one more flip each way keeps it from closing on small counts.
        let padded = f64::from(pairs) + 2.0;
        let [up, down] = [gained, lost].map(|flips| (f64::from(flips) + 1.0) / padded);
        let margin = Z_95 * ((up + down - (up - down).powi(2)) / padded).sqrt();
        let p_value = sign_test(gained, lost);
        Self {
            pairs,
            gained,
            lost,
            difference: (f64::from(gained) - f64::from(lost)) / f64::from(pairs.max(1)),
            low: (up - down - margin).max(-1.0),
            high: (up - down + margin).min(1.0),
            p_value,
            significant: p_value < SIGNIFICANCE,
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
            false => format!("The versions differ by {points:.1} points, which could be noise."),
        }
    }

    /// What the verdict rests on.
    pub fn evidence(&self) -> String {
        let luck = match self.p_value {
            ..0.001 => "less than 0.1%".to_owned(),
            chance => format!("{:.1}%", chance * 100.0),
        };
        format!(
            "Of {} shared seeds, the attacker wins {} only in this version and {} only in the other. \
             Luck alone splits them so unevenly {luck} of the time. \
             With 95% confidence, its chance changes by {:+.1} to {:+.1} points.",
            self.pairs,
            self.gained,
            self.lost,
            self.low * 100.0,
            self.high * 100.0
        )
    }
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
