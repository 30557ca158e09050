//! A finished game, gone over move by move.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{Computer, Limits, Score};
use crate::chess::{Catalogue, Ending, Move, Position, Side, Turn};

const NODES_A_POSITION: u64 = 60_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    /// The position after each turn, as White sees it.
    pub scores: Vec<Score>,
    pub turning_points: Vec<TurningPoint>,
}

/// A move that gave much of the game away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
pub enum Severity {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Severity {
    /// By the share of the game's point that was lost.
    fn of(lost: f32) -> Option<Self> {
        match lost {
            0.35.. => Some(Self::Blunder),
            0.22.. => Some(Self::Mistake),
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
        let share = |score: Score| score.for_white(played.side).share();
        Some(TurningPoint {
            turn,
            side: played.side,
            played: played.mv,
            better: better.filter(|&better| better != played.mv)?,
            before,
            after,
            severity: Severity::of(share(before) - share(after))?,
        })
    });
    Some(Review {
        turning_points: turning_points.collect(),
        scores: findings.iter().map(|&(score, _)| score).collect(),
    })
}

/// White's score, and the best move. A resignation says nothing about the board, so it is ignored.
fn appraise(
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
