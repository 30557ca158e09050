//! Fits the evaluation's weights to games, by logistic regression on temporal differences.
//!
//! A position should score what the positions after it score, and the last one what came of the
//! game. That needs far fewer games than results alone, most of which turn on a later blunder.

use std::fmt::Write;
use std::ops::Range;

use strum::IntoEnumIterator;

use super::doubt::{DOUBT_SCALE, MAX_DOUBT, MIN_DOUBT};
use super::king::{MAX_PERIL, PERIL_SCALE};
use super::profile::ProfileCache;
use super::terms::{ENTRIES, Term};
use super::weights::{FULL_BOARD, Tally, WEIGHT_SCALE, WEIGHTS, Weight};
use super::{Evaluator, Survey};
use crate::chess::board::Board;
use crate::chess::search::score::ODDS_SCALE;
use crate::chess::{Analysis, Score, Side};
use crate::dice::Dice;

/// Positions of one game are much alike, so it takes this many to count as one result.
const KINSHIP: f32 = 2.5;
/// A weight is expected to be this much of its present one, which stands for the games before.
const INHERITANCE: f32 = 0.9;
/// A position is judged by its own score, and by this much of how it is judged a ply later.
const HINDSIGHT: f32 = 0.88;
/// The part of that score which is the search's. The rest is that of the weights being fitted.
const SEARCH_PART: f32 = 0.25;
const ROUNDS: usize = 16;
const BATCH: usize = 1024;
/// The first steps move a weight by this share of its spread.
const FIRST_STEP: f32 = 0.05;

/// A weight's mean over a game, and how much more it is on a full board than on a bare one.
type Unknown = [f32; 2];

/// The entries that are not nothing, with their amounts.
type Terms = Box<[(u16, i16)]>;

/// The amount of every term, for the mover.
struct Amounts {
    by_entry: Vec<i32>,
    sign: i32,
    /// Those of the mover's King, and of the other.
    perils: [Vec<(u16, i16)>; 2],
}

impl Amounts {
    fn new() -> Self {
        Self {
            by_entry: vec![0; ENTRIES],
            sign: 1,
            perils: Default::default(),
        }
    }

    /// Takes those that are no peril.
    fn take_terms(&mut self) -> Terms {
        let present = (0..).zip(&mut self.by_entry).filter(|(_, it)| **it != 0);
        let taken = present.map(|(entry, amount)| (entry, std::mem::take(amount) as i16));
        taken.collect()
    }
}

impl Tally for Amounts {
    fn add(&mut self, term: Term, column: usize, amount: i32) {
        self.by_entry[term.entry(column)] += self.sign * amount;
    }

    fn add_peril(&mut self, term: Term, column: usize, amount: i32) {
        if amount != 0 {
            let peril = &mut self.perils[usize::from(self.sign < 0)];
            peril.push((term.entry(column) as u16, amount as i16));
        }
    }

    fn settle_peril(&mut self, _: i32) {}

    fn add_known(&mut self, _: Weight, list: impl FnOnce(&mut Self)) {
        list(self);
    }

    fn switch_sides(&mut self) {
        self.sign = -self.sign;
    }
}

struct Sample {
    /// The terms of the plain sum, of the mover's peril, of the other side's, and of the doubt.
    sums: [Terms; 4],
    /// From -0.5 on a bare board to 0.5 on a full one.
    fullness: f32,
    ply: u32,
    /// The mover's share of the point, as the search saw it.
    searched: f32,
    /// The same in hindsight, which the weights should predict.
    target: f32,
}

/// The samples of one game, and White's share of its point.
struct SampledGame {
    samples: Range<usize>,
    last_ply: u32,
    result: f32,
}

/// A value within limits, and 1 if it is free to change or else 0.
fn limited(value: f32, least: i32, most: i32) -> (f32, f32) {
    let kept = value.clamp(least as f32, most as f32);
    (kept, f32::from(kept == value))
}

fn share_of(score: f32) -> f32 {
    1.0 / (1.0 + (-score / ODDS_SCALE).exp())
}

impl Sample {
    fn sum(&self, terms: &Terms, unknowns: &[Unknown]) -> f32 {
        let mut sum = [0.0; 2];
        for &(entry, amount) in terms {
            let [mean, slope] = unknowns[usize::from(entry)];
            sum = [
                sum[0] + mean * f32::from(amount),
                sum[1] + slope * f32::from(amount),
            ];
        }
        sum[0] + sum[1] * self.fullness
    }

    /// Its score, and how fast that changes with each of its sums.
    fn score(&self, unknowns: &[Unknown]) -> (f32, [f32; 4]) {
        let [plain, own, other, doubt] = self.sums.each_ref().map(|it| self.sum(it, unknowns));
        let [(own, own_rate), (other, other_rate)] = [own, other].map(|peril| {
            let (peril, is_free) = limited(peril, 0, MAX_PERIL);
            let share = peril / PERIL_SCALE as f32;
            (peril * share, 2.0 * share * is_free)
        });
        let (doubt, is_free) = limited(doubt, MIN_DOUBT, MAX_DOUBT);
        let (lead, kept) = (plain - own + other, 1.0 - doubt / DOUBT_SCALE as f32);
        let doubt_rate = -lead / DOUBT_SCALE as f32 * is_free;
        let rates = [kept, -own_rate * kept, other_rate * kept, doubt_rate];
        (lead * kept, rates)
    }

    fn share(&self, unknowns: &[Unknown]) -> f32 {
        share_of(self.score(unknowns).0)
    }
}

/// Positions, game by game.
#[derive(Default)]
pub struct Samples {
    all: Vec<Sample>,
    games: Vec<SampledGame>,
}

impl Samples {
    /// Adds a game's calm positions in order, each with the search's score, and White's share of
    /// its point. It leaves out those in which the King is struck.
    pub fn add_game(&mut self, positions: &[(Analysis, Score)], result: f32) {
        let Some((last, _)) = positions.last() else {
            return;
        };
        let (profiles, mut survey) = (ProfileCache::new(&last.rules), Survey::empty());
        let first = self.all.len();
        for (position, searched) in positions {
            let (judge, mover) = (position.judge(), position.to_move());
            survey.evaluate(judge, &profiles);
            let struck = judge.board.kings(mover) & survey.camp(mover.other()).strikes.any;
            if struck.is_empty() {
                self.all.push(sample(position, &profiles, *searched));
            }
        }
        self.games.push(SampledGame {
            samples: first..self.all.len(),
            last_ply: last.board.ply(),
            result,
        });
    }

    /// Works each target out afresh, back from the end of its game.
    fn look_back(&mut self, unknowns: &[Unknown]) {
        for game in &self.games {
            let (mut later_ply, mut for_white) = (game.last_ply + 1, game.result);
            for sample in self.all[game.samples.clone()].iter_mut().rev() {
                let turned = |share: f32| match Side::on_ply(sample.ply) {
                    Side::White => share,
                    Side::Black => 1.0 - share,
                };
                let own =
                    sample.share(unknowns) * (1.0 - SEARCH_PART) + sample.searched * SEARCH_PART;
                let hindsight = HINDSIGHT.powf((later_ply - sample.ply) as f32);
                sample.target = turned(for_white);
                for_white = turned(own + hindsight * (sample.target - own));
                later_ply = sample.ply;
            }
        }
    }

    /// The weights that predict the samples best, as `weights.ron` holds them.
    pub fn fit(mut self) -> String {
        let present = present_weights();
        let mut unknowns = present.clone();
        self.look_back(&unknowns);
        let (spreads, before) = (self.spreads(), self.mean_error(&unknowns));
        let mut descents = vec![[Descent::default(); 2]; ENTRIES];
        let (mut dice, count) = (Dice::new(0), self.all.len());
        let steps = ROUNDS * count.div_ceil(BATCH);
        let mut taken = 0;
        for _ in 0..ROUNDS {
            let mut shuffled = Vec::from_iter(&self.all);
            dice.shuffle(&mut shuffled);
            for batch in shuffled.chunks(BATCH) {
                let step = FIRST_STEP * (1.0 - taken as f32 / steps as f32).powi(2);
                let gradient = gradient(batch, &unknowns);
                for (entry, &spread) in spreads.iter().enumerate().filter(|&(_, &it)| it > 0.0) {
                    for part in 0..2 {
                        let unknown = &mut unknowns[entry][part];
                        let stray = *unknown - INHERITANCE * present[entry][part];
                        let restraint = KINSHIP * stray / (spread * spread * count as f32);
                        let slope = (gradient[entry][part] + restraint) * spread;
                        *unknown -= step * spread * descents[entry][part].follow(slope);
                    }
                }
                taken += 1;
            }
            self.look_back(&unknowns);
        }
        let after = self.mean_error(&unknowns);
        format!(
            "// Fitted to {count} positions. Their mean squared error went from {before:.5} to {after:.5}.\n{}",
            table(&unknowns)
        )
    }

    /// How far each weight is expected to stray, which keeps noise out of rare terms.
    fn spreads(&self) -> Vec<f32> {
        let mut sizes = vec![(1.0, 1.0); ENTRIES];
        for &(entry, amount) in self.all.iter().flat_map(|sample| &sample.sums).flatten() {
            let (squares, count) = &mut sizes[usize::from(entry)];
            *squares += f64::from(amount).powi(2);
            *count += 1.0;
        }
        let terms = Term::iter().flat_map(|term| term.entries().map(move |_| term));
        let spread = |(term, (squares, count)): (Term, (f64, f64))| {
            term.spread() / (squares / count).sqrt() as f32
        };
        terms.zip(sizes).map(spread).collect()
    }

    fn mean_error(&self, unknowns: &[Unknown]) -> f64 {
        let error = |sample: &Sample| (sample.share(unknowns) - sample.target).powi(2);
        let errors = self.all.iter().map(error);
        errors.map(f64::from).sum::<f64>() / self.all.len().max(1) as f64
    }
}

fn sample(position: &Analysis, profiles: &ProfileCache, searched: Score) -> Sample {
    let (judge, mut survey) = (position.judge(), Survey::empty());
    let lead = survey.lead(judge, profiles);
    let mut tally = Evaluator::run(judge, profiles, &mut survey, Amounts::new());
    let plain = tally.take_terms();
    survey.list_doubts(judge.board, lead, &mut tally);
    let doubts = tally.take_terms();
    let [own, other] = tally.perils.map(Terms::from);
    Sample {
        sums: [plain, own, other, doubts],
        fullness: survey.fullness as f32 / FULL_BOARD as f32 - 0.5,
        ply: position.board.ply(),
        searched: searched.share(),
        target: 0.5,
    }
}

fn present_weights() -> Vec<Unknown> {
    let unknown = |weight: &Weight| {
        let [full, bare] = weight.parts().map(|part| part as f32 / WEIGHT_SCALE as f32);
        [(full + bare) / 2.0, full - bare]
    };
    WEIGHTS.iter().map(unknown).collect()
}

/// That of the mean cross-entropy.
fn gradient(batch: &[&Sample], unknowns: &[Unknown]) -> Vec<Unknown> {
    let mut gradient = vec![[0.0; 2]; ENTRIES];
    for sample in batch {
        let (score, rates) = sample.score(unknowns);
        let error = (share_of(score) - sample.target) / (ODDS_SCALE * BATCH as f32);
        for (terms, rate) in sample.sums.iter().zip(rates) {
            let pull = [error * rate, error * rate * sample.fullness];
            for &(entry, amount) in terms {
                let [mean, slope] = &mut gradient[usize::from(entry)];
                *mean += pull[0] * f32::from(amount);
                *slope += pull[1] * f32::from(amount);
            }
        }
    }
    gradient
}

/// One unknown's part in Adam, which steps by a running mean of slopes over their typical size.
#[derive(Clone, Copy, Default)]
struct Descent {
    mean: f32,
    square: f32,
}

impl Descent {
    fn follow(&mut self, slope: f32) -> f32 {
        self.mean += (slope - self.mean) * 0.1;
        self.square += (slope * slope - self.square) * 0.01;
        self.mean / (self.square.sqrt() + 1e-7)
    }
}

fn table(unknowns: &[Unknown]) -> String {
    let pair = |&[mean, slope]: &Unknown| {
        let scaled = |weight: f32| (weight * WEIGHT_SCALE as f32).round() as i32;
        format!(
            "({}, {}),",
            scaled(mean + slope / 2.0),
            scaled(mean - slope / 2.0)
        )
    };
    let mut table = "{\n".to_owned();
    for term in Term::iter() {
        let lines = unknowns[term.entries()].chunks(8);
        let lines = lines.map(|line| Vec::from_iter(line.iter().map(pair)).join(" "));
        let row = Vec::from_iter(lines).join("\n        ");
        _ = writeln!(table, "    {term:?}: [\n        {row}\n    ],");
    }
    table + "}"
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::search::tests::random_line;
    use crate::chess::{Army, Catalogue, Game, Level};

    #[test]
    fn the_terms_that_tuning_lists_come_to_the_score_that_the_search_sums() {
        let weights = present_weights();
        for position in (0..12).flat_map(|seed| random_line(seed, 60)) {
            let (profiles, mut survey) = (ProfileCache::new(&position.rules), Survey::empty());
            let summed = survey.evaluate(position.judge(), &profiles);
            let (listed, rates) = sample(&position, &profiles, Score(0)).score(&weights);
            // The search rounds each sum, both harms and the result.
            let rounding = rates.iter().map(|rate| rate.abs()).sum::<f32>() + 3.0;
            assert!(
                (listed - summed as f32).abs() < rounding,
                "{listed} and {summed} in {:?}",
                position.position()
            );
        }
    }

    #[test]
    fn a_result_reaches_back_to_each_position_as_its_mover_sees_it() {
        let army = Army::orthodox();
        let game = Game::new(&Level::of_armies(&army, &army), &Catalogue::built_in()).unwrap();
        let start = game.analysis();
        let next = start.after("e2e4".parse().unwrap()).unwrap();
        let mut samples = Samples::default();
        samples.add_game(&[(start, Score(0)), (next, Score(0))], 1.0);
        samples.look_back(&present_weights());
        let [white, black] = [0, 1].map(|ply| samples.all[ply].target);
        assert_eq!(black, 0.0);
        assert!(HINDSIGHT < white && white < 1.0, "{white}");
    }
}
