//! The score of a match, its margin of error, and the sequential test that can end it early.

use std::fmt;

/// A change is accepted if it is likelier to gain this many Elo than none.
const GAIN: f64 = 15.0;
/// The log of the odds at which the test is wrong one time in twenty, either way.
const PROOF: f64 = 2.944;
/// Fewer pairs than this say too little of how much results vary.
const MIN_PAIRS: usize = 10;

/// The first player's points in each game: 1, a half or 0. Each start makes a pair of games.
#[derive(Default)]
pub struct MatchScore(Vec<f64>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Stronger,
    NoStronger,
}

impl MatchScore {
    pub fn add(&mut self, points: f64) {
        self.0.push(points);
    }

    /// The count, mean and variance of the pairs' shares. A pair cancels the luck of its start.
    fn pairs(&self) -> (f64, f64, f64) {
        let shares = || self.0.chunks_exact(2).map(|pair| pair[0].midpoint(pair[1]));
        let count = shares().len().max(1) as f64;
        let mean = shares().sum::<f64>() / count;
        let squares = shares().fold(0.0, |sum, share| sum + (share - mean).powi(2));
        (count, mean, squares / count)
    }

    /// The log of how much likelier the results are with `GAIN` than with none.
    pub fn evidence(&self) -> f64 {
        let (count, mean, variance) = self.pairs();
        let hoped = 1.0 / (1.0 + 10_f64.powf(-GAIN / 400.0));
        // Equal results so far are no proof that they will always be equal.
        let variance = variance + 0.25 / count;
        count * (hoped - 0.5) * (mean - hoped.midpoint(0.5)) / variance
    }

    /// What the sequential probability ratio test says, once it can.
    pub fn verdict(&self) -> Option<Verdict> {
        let is_ripe = self.0.len().is_multiple_of(2) && self.0.len() >= 2 * MIN_PAIRS;
        match self.evidence() {
            evidence if !is_ripe || evidence.abs() < PROOF => None,
            0.0.. => Some(Verdict::Stronger),
            _ => Some(Verdict::NoStronger),
        }
    }
}

impl fmt::Display for MatchScore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let games = |points| self.0.iter().filter(|&&it| it == points).count();
        let (count, _, variance) = self.pairs();
        write!(
            f,
            "{:.1}% ± {:.1}: won {}, drew {}, lost {}",
            100.0 * self.0.iter().sum::<f64>() / self.0.len().max(1) as f64,
            196.0 * (variance / count).sqrt(),
            games(1.0),
            games(0.5),
            games(0.0)
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn repeated(games: &[f64], times: usize) -> MatchScore {
        MatchScore(games.repeat(times))
    }

    #[test]
    fn the_test_waits_for_evidence_and_then_follows_it() {
        let three_in_four = [1.0, 1.0, 1.0, 0.0];
        assert_eq!(repeated(&three_in_four, 4).verdict(), None);
        assert_eq!(
            repeated(&three_in_four, 40).verdict(),
            Some(Verdict::Stronger)
        );
        let even = [1.0, 1.0, 0.0, 0.0];
        assert_eq!(repeated(&even, 40).verdict(), None);
        assert_eq!(repeated(&even, 2000).verdict(), Some(Verdict::NoStronger));
    }

    #[test]
    fn the_margin_is_that_of_the_pairs() {
        // 100 pairs, each a quarter from the mean: 1.96 standard errors are 4.9 points.
        let score = repeated(&[1.0, 1.0, 1.0, 0.0], 50);
        assert_eq!(score.to_string(), "75.0% ± 4.9: won 150, drew 0, lost 50");
    }
}
