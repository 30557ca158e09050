//! A finished game, gone over move by move.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use serde::{Deserialize, Serialize};

use super::{Computer, Limits, Score};
use crate::chess::{Catalogue, Ending, Move, PerSide, Position, Side, Turn};

const NODES_A_POSITION: u64 = 60_000;

/// How fast a move's accuracy falls with the share of the point that it lost: by half for a sixth.
const ACCURACY_DECAY: f32 = 4.2;
/// The most that a second try may lose of the point, and still count as a good move.
const MAX_RETRY_LOSS: f32 = 0.06;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Review {
    /// In percent. `None` for a side that made no move.
    pub accuracy: PerSide<Option<u8>>,
    /// The position after each turn, as White sees it.
    pub scores: Vec<Score>,
    pub turning_points: Vec<TurningPoint>,
}

/// A move that gave much of the game away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TurningPoint {
    /// Its place in the game's turns.
    pub turn: usize,
    pub side: Side,
    pub played: Move,
    pub better: Move,
    /// As White sees it, like `after`.
    pub before: Score,
    pub after: Score,
    pub severity: Severity,
}

impl TurningPoint {
    /// Whether another move in its place, which leads to White's `score`, is about as good as the best.
    pub fn is_mended_by(&self, score: Score) -> bool {
        share_lost(self.side, self.before, score) <= MAX_RETRY_LOSS
    }
}

/// How much of the game's point a side gave away between two of White's scores.
fn share_lost(side: Side, before: Score, after: Score) -> f32 {
    (before.for_white(side).share() - after.for_white(side).share()).max(0.0)
}

/// Half way between the plain and the harmonic mean of the moves' accuracies, so that one blunder
/// shows through many easy moves.
pub(super) fn accuracy(losses: impl Iterator<Item = f32>) -> Option<u8> {
    let moves: Vec<_> = losses.map(|lost| (-ACCURACY_DECAY * lost).exp()).collect();
    let count = moves.len() as f32;
    let plain = moves.iter().sum::<f32>() / count;
    let harmonic = count / moves.iter().map(|share| share.recip()).sum::<f32>();
    (!moves.is_empty()).then(|| (50.0 * (plain + harmonic)).round() as u8)
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display,
)]
pub enum Severity {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Severity {
    /// By the share of the game's point that was lost.
    fn of(lost: f32) -> Option<Self> {
        match lost {
            0.25.. => Some(Self::Blunder),
            0.18.. => Some(Self::Mistake),
            0.12.. => Some(Self::Inaccuracy),
            _ => None,
        }
    }
}

/// Scores every position of a game, telling `progress` how many are done. `None` if it is stopped.
pub fn review(
    catalogue: &Arc<Catalogue>,
    turns: &[Turn],
    stop: &AtomicBool,
    mut progress: impl FnMut(usize),
) -> Option<Review> {
    let mut computer = Computer::new(catalogue);
    let mut findings = Vec::new();
    // Backwards, so that what came of a move is in the table when the move is judged.
    for Turn { after, .. } in turns.iter().rev() {
        findings.push(appraise(&mut computer, after, stop).filter(|_| !stop.load(Relaxed))?);
        progress(findings.len());
    }
    findings.reverse();
    let turning_points = (1..turns.len()).filter_map(|turn| {
        let ((before, better), (after, _)) = (findings[turn - 1], findings[turn]);
        let played = turns[turn].played.as_ref()?;
        Some(TurningPoint {
            turn,
            side: played.side,
            played: played.mv,
            better: better.filter(|&better| better != played.mv)?,
            before,
            after,
            severity: Severity::of(share_lost(played.side, before, after))?,
        })
    });
    let loss = |turn: usize, side: Side| {
        let ((before, best), (after, _)) = (findings[turn - 1], findings[turn]);
        let played = turns[turn]
            .played
            .as_ref()
            .filter(|played| played.side == side)?;
        // The best move loses nothing, whatever the next search makes of it.
        Some(if best == Some(played.mv) {
            0.0
        } else {
            share_lost(side, before, after)
        })
    };
    Some(Review {
        accuracy: PerSide::from_fn(|side| {
            accuracy((1..turns.len()).filter_map(|turn| loss(turn, side)))
        }),
        turning_points: turning_points.collect(),
        scores: findings.iter().map(|&(score, _)| score).collect(),
    })
}

/// White's score, and the best move. A resignation says nothing about the board, so it is ignored.
pub fn appraise(
    computer: &mut Computer,
    position: &Position,
    stop: &AtomicBool,
) -> Option<(Score, Option<Move>)> {
    if let Some(outcome) = position
        .outcome
        .filter(|outcome| outcome.reason == Ending::Morale)
    {
        return Some((Score::of_outcome(outcome, Side::White, 0), None));
    }
    let open = Position {
        outcome: None,
        ..position.clone()
    };
    let best_line = computer.think(&open, Limits::nodes(NODES_A_POSITION), stop)?;
    Some((
        best_line.score.for_white(open.to_move()),
        Some(best_line.best),
    ))
}
