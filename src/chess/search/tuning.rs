//! Fits the evaluation's weights to the results of games, by logistic regression.

use strum::{EnumCount, IntoEnumIterator};

use super::evaluation::term_amounts;
use super::profile::ProfileCache;
use super::score::ODDS_SCALE;
use super::weights::{FULL_BOARD, Term, WEIGHT_SCALE, WEIGHTS};
use crate::chess::Analysis;

const UNKNOWNS: usize = 2 * Term::COUNT;
/// A weight is expected to be off by this share of itself, and by `SLACK` in a typical score.
const DOUBT: f64 = 0.35;
const SLACK: f64 = 8.0;
/// Positions of one game are much alike, so it takes this many to count as one piece of evidence.
const KINSHIP: f64 = 8.0;
const ROUNDS: usize = 60;

type Vector = [f64; UNKNOWNS];

/// Positions, each with the share of the point that its mover went on to get.
#[derive(Default)]
pub struct Samples(Vec<([f32; UNKNOWNS], f32)>);

impl Samples {
    /// Adds positions of one game.
    pub fn add_game<'a>(&mut self, positions: impl IntoIterator<Item = (&'a Analysis, f32)>) {
        let mut profiles = None;
        for (position, share) in positions {
            let profiles = profiles.get_or_insert_with(|| ProfileCache::new(&position.rules));
            let term_amounts = term_amounts(position.judge(), profiles);
            let full = term_amounts.fullness as f32 / FULL_BOARD as f32;
            let odds = |unknown: usize| {
                let blend = if unknown.is_multiple_of(2) {
                    full
                } else {
                    1.0 - full
                };
                term_amounts.amounts[unknown / 2] as f32 * blend
                    / (WEIGHT_SCALE as f32 * ODDS_SCALE)
            };
            self.0.push((std::array::from_fn(odds), share));
        }
    }

    /// The table of weights that predicts the samples best, as Rust source.
    pub fn fit(&self) -> String {
        let start: Vector = std::array::from_fn(|unknown| WEIGHTS[unknown / 2][unknown % 2].into());
        let stiffness: Vector =
            std::array::from_fn(|unknown| self.stiffness(unknown, start[unknown]));
        let mut curvature = self.greatest_curvature();
        (0..UNKNOWNS).for_each(|unknown| curvature[unknown][unknown] += stiffness[unknown]);
        let mut weights = start;
        for _ in 0..ROUNDS {
            let mut slope = self.slope(&weights);
            for unknown in 0..UNKNOWNS {
                slope[unknown] += stiffness[unknown] * (start[unknown] - weights[unknown]);
            }
            let step = solve(&curvature, &slope);
            weights = std::array::from_fn(|unknown| weights[unknown] + step[unknown]);
        }
        let rows = Term::iter().zip(weights.chunks(2));
        let rows = rows
            .map(|(term, pair)| format!("    [{:6.0}, {:6.0}], // {term:?}\n", pair[0], pair[1]));
        let (count, before, after) = (self.0.len(), self.error(&start), self.error(&weights));
        format!(
            "{}{count} positions; mean squared error {before:.5}, now {after:.5}",
            rows.collect::<String>()
        )
    }

    /// How strongly a weight is held to its present value, which keeps noise out of small terms.
    fn stiffness(&self, unknown: usize, weight: f64) -> f64 {
        let present = self
            .0
            .iter()
            .map(|(odds, _)| f64::from(odds[unknown]))
            .filter(|&it| it != 0.0);
        let (squares, count) =
            present.fold((1e-9, 1.0), |(sum, count), it| (sum + it * it, count + 1.0));
        let typical_score = (squares / count).sqrt() * f64::from(ODDS_SCALE);
        KINSHIP / (DOUBT * weight.abs() + SLACK / typical_score).powi(2)
    }

    fn error(&self, weights: &Vector) -> f64 {
        let errors = self
            .0
            .iter()
            .map(|(odds, share)| (predict(odds, weights) - f64::from(*share)).powi(2));
        errors.sum::<f64>() / self.0.len() as f64
    }

    /// The gradient of the log-likelihood.
    fn slope(&self, weights: &Vector) -> Vector {
        let mut slope = [0.0; UNKNOWNS];
        for (odds, share) in &self.0 {
            add_scaled(&mut slope, odds, f64::from(*share) - predict(odds, weights));
        }
        slope
    }

    /// A bound on its curvature. Newton's method with this in place of the real one cannot overshoot.
    fn greatest_curvature(&self) -> Vec<Vector> {
        let mut curvature = vec![[0.0; UNKNOWNS]; UNKNOWNS];
        for (odds, _) in &self.0 {
            for (row, &amount) in curvature.iter_mut().zip(odds) {
                add_scaled(row, odds, f64::from(amount) / 4.0);
            }
        }
        curvature
    }
}

fn add_scaled(sum: &mut Vector, odds: &[f32; UNKNOWNS], scale: f64) {
    for (sum, &amount) in sum.iter_mut().zip(odds) {
        *sum += f64::from(amount) * scale;
    }
}

fn predict(odds: &[f32; UNKNOWNS], weights: &Vector) -> f64 {
    let sum: f64 = odds
        .iter()
        .zip(weights)
        .map(|(&amount, weight)| f64::from(amount) * weight)
        .sum();
    1.0 / (1.0 + (-sum).exp())
}

/// Gauss-Seidel iteration, which converges because the matrix is positive definite.
fn solve(matrix: &[Vector], target: &Vector) -> Vector {
    let mut solution = [0.0; UNKNOWNS];
    for unknown in (0..UNKNOWNS).cycle().take(500 * UNKNOWNS) {
        let reached: f64 = matrix[unknown]
            .iter()
            .zip(&solution)
            .map(|(cell, it)| cell * it)
            .sum();
        solution[unknown] += (target[unknown] - reached) / matrix[unknown][unknown];
    }
    solution
}
