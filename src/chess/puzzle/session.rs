//! One player's attempt at a puzzle, with the game defending.

use std::sync::Arc;

use super::{Prover, Puzzle};
use crate::chess::{Catalogue, Game, Move, Refusal, Side};
use crate::files::Problem;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attempt {
    Solving,
    Solved,
    /// The win can no longer be forced in time. The board shows the defence that stops it.
    Failed,
}

#[derive(Clone)]
pub struct PuzzleSession {
    puzzle: Puzzle,
    game: Game,
    state: Attempt,
    clean: bool,
}

impl PuzzleSession {
    pub fn new(puzzle: &Puzzle, catalogue: &Arc<Catalogue>) -> Result<Self, Problem> {
        let game = puzzle.start(catalogue)?;
        Ok(Self {
            puzzle: puzzle.clone(),
            game,
            state: Attempt::Solving,
            clean: true,
        })
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn solver(&self) -> Side {
        self.puzzle.solver()
    }

    pub fn state(&self) -> Attempt {
        self.state
    }

    /// Whether the player has had no hint and made no wrong move.
    pub fn is_clean(&self) -> bool {
        self.clean
    }

    pub fn moves_left(&self) -> usize {
        self.puzzle
            .length()
            .saturating_sub(self.played().len().div_ceil(2))
    }

    /// Plays the solver's move and the toughest reply. Once the attempt is over, it does nothing.
    pub fn play(&mut self, chosen: Move) -> Result<Attempt, Refusal> {
        if self.state != Attempt::Solving {
            return Ok(self.state);
        }
        self.game.play(chosen)?;
        let (left, solver) = (self.moves_left(), self.solver());
        let search = || Prover::new(solver).toughest_defence(&self.game.analysis(), left);
        if let Some(reply) = self.next_in_solution().or_else(search) {
            self.game.play(reply)?;
        }
        let on_course = || {
            self.next_in_solution().is_some()
                || Prover::new(solver).wins(&self.game.analysis(), left)
        };
        self.state = match self.game.outcome() {
            Some(outcome) if outcome.winner == Some(solver) => Attempt::Solved,
            None if on_course() => Attempt::Solving,
            _ => Attempt::Failed,
        };
        self.clean &= self.state != Attempt::Failed;
        Ok(self.state)
    }

    /// A move that wins from here. Asking counts as help.
    pub fn hint(&mut self) -> Option<Move> {
        if self.state != Attempt::Solving {
            return None;
        }
        self.clean = false;
        self.next_in_solution().or_else(|| {
            let winners =
                Prover::new(self.solver()).winning_moves(&self.game.analysis(), self.moves_left());
            winners.first().copied()
        })
    }

    /// Goes back to before the solver's last move.
    pub fn take_back(&mut self) {
        self.rewind(self.played().len().saturating_sub(1) / 2 * 2);
    }

    pub fn restart(&mut self) {
        self.rewind(0);
    }

    fn rewind(&mut self, plies: usize) {
        self.game.rewind(self.puzzle.position.moves.len() + plies);
        self.state = Attempt::Solving;
    }

    fn played(&self) -> Vec<Move> {
        self.game
            .moves()
            .skip(self.puzzle.position.moves.len())
            .collect()
    }

    fn next_in_solution(&self) -> Option<Move> {
        self.puzzle
            .solution
            .strip_prefix(&self.played()[..])?
            .first()
            .copied()
    }
}
