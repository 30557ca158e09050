//! How far a sample of battles can be trusted.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The normal distribution has 95% of its weight within this many standard deviations.
pub(super) const Z_95: f64 = 1.959_964;

/// How often something happened, and the range in which its true chance lies with 95% confidence.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chance {
    pub count: u32,
    pub share: f64,
    pub low: f64,
    pub high: f64,
}

impl Chance {
    /// Wilson's interval, which stays honest when the share is near 0 or 1, as battles' often are.
    pub fn new(count: u32, runs: u32) -> Self {
        let (hits, runs, z2) = (f64::from(count), f64::from(runs.max(1)), Z_95 * Z_95);
        let centre = (hits + z2 / 2.0) / (runs + z2);
        let margin = Z_95 * (hits * (runs - hits) / runs + z2 / 4.0).sqrt() / (runs + z2);
        let share = hits / runs;
        Self {
            count,
            share,
            low: (centre - margin).clamp(0.0, share),
            high: (centre + margin).clamp(share, 1.0),
        }
    }

    pub(super) fn among<T>(runs: &[T], happened: impl Fn(&T) -> bool) -> Self {
        let count = runs.iter().filter(|run| happened(run)).count();
        Self::new(count as u32, runs.len() as u32)
    }

    /// `61.2%`
    pub fn percent(self) -> String {
        format!("{:.1}%", self.share * 100.0)
    }

    /// `58.1% to 64.2%`
    pub fn interval(self) -> String {
        format!("{:.1}% to {:.1}%", self.low * 100.0, self.high * 100.0)
    }
}

impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} ({})", self.percent(), self.interval())
    }
}

/// Where a figure fell over many runs. Eight runs in ten lie from `low` to `high`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Spread {
    pub mean: f64,
    pub least: i64,
    pub low: i64,
    pub median: i64,
    pub high: i64,
    pub most: i64,
}

impl Spread {
    pub fn of(figures: impl Iterator<Item = i64>) -> Self {
        let mut sorted: Vec<_> = figures.collect();
        if sorted.is_empty() {
            return Self::default();
        }
        sorted.sort_unstable();
        let percentile = |percent: usize| sorted[(sorted.len() * percent).div_ceil(100).max(1) - 1];
        Self {
            mean: sorted.iter().map(|&figure| figure as f64).sum::<f64>() / sorted.len() as f64,
            least: percentile(0),
            low: percentile(10),
            median: percentile(50),
            high: percentile(90),
            most: percentile(100),
        }
    }
}

impl fmt::Display for Spread {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.least == self.most {
            return write!(f, "always {}", self.least);
        }
        write!(
            f,
            "{:.1} on average, mostly {} to {}",
            self.mean, self.low, self.high
        )
    }
}
