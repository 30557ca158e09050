//! An exhaustive search for forced wins. Unlike the computer opponent, it guesses at nothing.

use crate::chess::{Analysis, Move, Side};

/// How many positions one prover may look at, so that no puzzle can hang the game.
const MAX_POSITIONS: u32 = 3_000_000;

pub struct Prover {
    solver: Side,
    positions: u32,
    /// The move that last settled the question at each depth, which will often do so again.
    settlers: [Option<Move>; 2 * super::MAX_LENGTH + 2],
}

impl Prover {
    pub fn new(solver: Side) -> Self {
        Self {
            solver,
            positions: 0,
            settlers: Default::default(),
        }
    }

    /// If so, a win that it has found is still a win, but it may have missed some.
    pub fn gave_up(&self) -> bool {
        self.positions >= MAX_POSITIONS
    }

    /// Whether the solver can force a win with at most `moves` more moves, whoever is to act.
    pub fn wins(&mut self, now: &Analysis, moves: usize) -> bool {
        if let Some(outcome) = now.outcome() {
            return outcome.winner == Some(self.solver);
        }
        let solving = now.to_move() == self.solver;
        if (solving && moves == 0) || self.gave_up() {
            return false;
        }
        let depth = 2 * moves + usize::from(!solving);
        let mut choices = now.legal_moves();
        if let Some(known) = choices
            .iter()
            .position(|&choice| Some(choice) == self.settlers[depth])
        {
            choices.swap(0, known);
        }
        // The solver needs one move that wins, and the defender one that does not lose.
        let left = moves - usize::from(solving);
        let settler = choices
            .into_iter()
            .find(|&choice| self.wins_after(now, choice, left) == solving);
        self.settlers[depth] = settler.or(self.settlers[depth]);
        settler.is_some() == solving
    }

    fn wins_after(&mut self, now: &Analysis, chosen: Move, moves: usize) -> bool {
        self.positions += 1;
        now.after(chosen).is_ok_and(|next| self.wins(&next, moves))
    }

    /// The solver's moves that win within `moves`, themselves included.
    pub fn winning_moves(&mut self, now: &Analysis, moves: usize) -> Vec<Move> {
        let mut choices = now.legal_moves();
        choices.retain(|&choice| moves > 0 && self.wins_after(now, choice, moves - 1));
        choices
    }

    /// The reply that holds out longest against `moves` more moves, and then does most harm.
    pub fn toughest_defence(&mut self, now: &Analysis, moves: usize) -> Option<Move> {
        let solver = self.solver;
        now.legal_moves().into_iter().max_by_key(|&reply| {
            let next = now.after(reply).ok()?;
            let lasts = (0..=moves)
                .take_while(|&moves| !self.wins(&next, moves))
                .count();
            let morale = next.position().morale;
            Some((
                lasts,
                next.outcome().is_some_and(|end| end.winner != Some(solver)),
                morale[solver.other()] - morale[solver],
            ))
        })
    }
}
