//! Questions about one position, answered on the flat board without touching the game.

use std::sync::Arc;

use super::board::{Board, Calendar, Flat};
use super::recorder::Recorder;
use super::rules::{Judge, Referee, Rulebook, drains};
use super::{
    Action, Catalogue, Cause, Choice, Move, Outcome, Position, Refusal, Side, Square, Squares, Turn,
};
use crate::files::Problem;

#[derive(Clone)]
pub struct Analysis {
    pub(super) rules: Arc<Rulebook>,
    pub(super) board: Box<Flat>,
}

impl Flat {
    /// Takes a legal action, or passes, and runs the next upkeep in silence.
    pub fn advance(&mut self, rules: &Rulebook, choice: Option<Choice>) {
        let sink = &mut ();
        let mut referee = Referee::new(rules, self, sink);
        referee.act(choice);
        referee.run_upkeep();
    }
}

impl Analysis {
    /// Takes up a position in which a player is to act.
    pub fn new(catalogue: &Arc<Catalogue>, position: &Position) -> Result<Self, Problem> {
        position.check(catalogue)?;
        Ok(Self::of_checked(
            &Arc::new(Rulebook::new(catalogue)),
            position,
        ))
    }

    pub(super) fn of_checked(rules: &Arc<Rulebook>, position: &Position) -> Self {
        let mut board = Box::new(Flat::empty());
        position.set_up(&mut *board, rules);
        Self {
            rules: rules.clone(),
            board,
        }
    }

    /// Runs a game's first upkeep on the flat board.
    #[cfg(test)]
    pub fn opening(catalogue: &Arc<Catalogue>, start: &Position) -> (Self, Turn) {
        let mut analysis = Self::new(catalogue, start).unwrap();
        let mut recorder = Recorder::for_upkeep(&analysis.rules, start.clone());
        Referee::new(&analysis.rules, &mut *analysis.board, &mut recorder).run_upkeep();
        let turn = recorder.finish(&*analysis.board);
        (analysis, turn)
    }

    pub(super) fn judge(&self) -> Judge<'_, Flat> {
        Judge {
            rules: &self.rules,
            board: &self.board,
        }
    }

    pub fn position(&self) -> Position {
        Position::of(&*self.board, &self.rules)
    }

    pub fn to_move(&self) -> Side {
        self.board.to_move()
    }

    pub fn is_occupied(&self, at: Square) -> bool {
        !self.board.is_empty(at)
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.board.part::<Calendar>().outcome
    }

    pub fn legal_moves(&self) -> Vec<Move> {
        self.judge().legal_moves()
    }

    /// What a unit of either side could do if it were its turn.
    pub fn choices(&self, from: Square) -> Vec<Choice> {
        let mut choices = Vec::new();
        if let Some(unit) = self.board.occupant(from) {
            self.judge()
                .each_action(&unit, Squares::ALL, |action, squares| {
                    choices.extend(squares.map(|to| Choice { from, to, action }));
                });
        }
        choices.sort_by_key(|choice| choice.to);
        choices
    }

    /// The action that a move stands for (`None` for a pass), or the rule that forbids it.
    pub fn check(&self, mv: Move) -> Result<Option<Choice>, Refusal> {
        self.judge().check(mv)
    }

    /// The same for a unit of either side, whoever's turn it is.
    pub fn explain(&self, from: Square, to: Square) -> Result<Choice, Refusal> {
        self.judge().explain(from, to)
    }

    /// All that would follow a move, through the next upkeep.
    pub fn preview(&self, mv: Move) -> Result<Turn, Refusal> {
        let choice = self.check(mv)?;
        let mut board = self.board.clone();
        let mut recorder = Recorder::for_action(&self.rules, self.position(), choice);
        let mut referee = Referee::new(&self.rules, &mut *board, &mut recorder);
        referee.act(choice);
        referee.run_upkeep();
        Ok(recorder.finish(&*board))
    }

    pub fn after(&self, mv: Move) -> Result<Self, Refusal> {
        let choice = self.check(mv)?;
        let mut next = self.clone();
        next.board.advance(&self.rules, choice);
        Ok(next)
    }

    /// What a side could do to enemy units as they stand, by choice or by trigger.
    pub fn threats(&self, by: Side) -> Vec<Choice> {
        let (judge, enemies) = (self.judge(), self.board.side(by.other()));
        let mut threats = Vec::new();
        for from in self.board.side(by) {
            let unit = self.board.unit(from);
            let mut found = |action, squares: Squares| {
                threats.extend(squares.map(|to| Choice { from, to, action }));
            };
            judge.each_action(&unit, enemies, &mut found);
            for action in [Action::AutoAttack, Action::AutoPull] {
                let squares = self.rules.map(&unit).reach(action, from, by);
                found(action, judge.legal(&unit, action, squares));
            }
        }
        threats
    }

    /// The squares on which a side could get at an enemy, if one stood there.
    pub fn threatened_squares(&self, by: Side) -> Squares {
        let mut threatened: Squares = self.threats(by).iter().map(|threat| threat.to).collect();
        for unit in self.board.side(by).map(|at| self.board.unit(at)) {
            for (action, squares) in self.rules.map(&unit).reaches(unit.at, by) {
                if action.works_on_enemy() && action != Action::DeathFreezeMinions {
                    threatened |= self.judge().within_reach(&unit, action, squares);
                }
            }
        }
        threatened
    }

    /// The morale that a side loses in each of its upkeeps as things stand, and to what.
    pub fn drains(&self, side: Side) -> impl Iterator<Item = (Cause, i32)> {
        let all = drains(&*self.board, side).into_iter();
        all.filter(|&(_, loss)| loss > 0)
    }

    /// Where the guard stands that will swap with the unit on a square when an enemy targets it.
    pub fn guard_of(&self, at: Square) -> Option<Square> {
        Some(self.judge().guard_of(&self.board.occupant(at)?)?.at)
    }

    /// The number of sequences of `depth` moves.
    pub fn perft(&self, depth: usize) -> u64 {
        let mut boards = vec![Flat::empty(); depth.saturating_sub(1)];
        if depth == 0 {
            1
        } else {
            count_sequences(&self.rules, &self.board, &mut boards)
        }
    }
}

/// Counts sequences of one more move than there are spare boards to play them on.
fn count_sequences(rules: &Rulebook, board: &Flat, spare: &mut [Flat]) -> u64 {
    if board.part::<Calendar>().outcome.is_some() {
        return 0;
    }
    let judge = Judge { rules, board };
    let mut count = 0;
    let Some((next, spare)) = spare.split_first_mut() else {
        for at in board.side(board.to_move()) {
            judge.each_action(&board.unit(at), Squares::ALL, |_, squares| {
                count += squares.len() as u64
            });
        }
        return count.max(1);
    };
    let mut follow = |choice| {
        next.copy_from(board);
        next.advance(rules, choice);
        count += count_sequences(rules, next, spare);
    };
    let mut must_pass = true;
    judge.each_choice(Squares::ALL, |choice| {
        must_pass = false;
        follow(Some(choice));
    });
    if must_pass {
        follow(None);
    }
    count
}
