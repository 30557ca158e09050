//! Puzzles: small positions that are won in a few moves, each by way of one obscure rule.

mod prover;
mod session;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::sync::Arc;

use prover::Prover;
use serde::Deserialize;
pub use session::{Attempt, PuzzleSession};

use super::{Catalogue, Cause, Game, Level, Move, Side};
use crate::files::{
    Document, Home, LevelMode, LoadError, Notice, Problem, Source, list_levels, open_level,
};
use crate::text::counted;

/// The most moves that a puzzle may ask of its solver.
const MAX_LENGTH: usize = 6;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename = "Puzzle", deny_unknown_fields)]
pub struct Puzzle {
    #[serde(rename = "version")]
    _version: u32,
    /// The name of its file, by which commands and saved progress know it.
    #[serde(skip)]
    pub id: String,
    pub name: String,
    /// Puzzles are listed from the lowest.
    #[serde(default)]
    pub difficulty: u32,
    /// The title of the rule on which it turns.
    pub rule: String,
    /// That rule, in a sentence or two.
    #[serde(default)]
    pub about: String,
    /// Why the solution works, for when it has been found.
    #[serde(default)]
    pub explanation: String,
    /// The same rule as events name it, so that it can be shown to act in the solution.
    #[serde(default)]
    pub fires: Option<Cause>,
    /// The solver's moves and the toughest replies, up to the end of the game.
    pub solution: Vec<Move>,
    pub position: Level,
}

impl Document for Puzzle {
    const KIND: &'static str = "Puzzle";
}

impl Puzzle {
    pub fn from_source(source: &Source) -> Result<Self, LoadError> {
        let mut puzzle = Self::parse(source)?;
        puzzle.id = Path::new(&source.name)
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        if puzzle.position.name.is_empty() {
            puzzle.position.name.clone_from(&puzzle.name);
        }
        Ok(puzzle)
    }

    pub fn open(wanted: &str, home: &Home, notices: &mut Vec<Notice>) -> Result<Self, LoadError> {
        open_level(home, wanted, notices, Self::from_source)
    }

    /// The built-in puzzles in rising difficulty, and then the user's.
    pub fn all(home: &Home, notices: &mut Vec<Notice>) -> Vec<Self> {
        let mut puzzles = Vec::new();
        for level in list_levels(home, notices) {
            if level.mode == LevelMode::Puzzle {
                match Self::open(&level.name, home, notices) {
                    Ok(puzzle) => puzzles.push((!level.built_in, puzzle)),
                    Err(error) => notices.push(Notice::LeftOut(error)),
                }
            }
        }
        puzzles.sort_by_key(|(own, puzzle)| (*own, puzzle.difficulty));
        puzzles.into_iter().map(|(_, puzzle)| puzzle).collect()
    }

    /// How many moves the solver has. The game may end in the upkeep after the last reply.
    pub fn length(&self) -> usize {
        self.solution.len().div_ceil(2)
    }

    pub fn solver(&self) -> Side {
        let first = Side::on_ply(self.position.ply);
        if self.position.moves.len() % 2 == 1 {
            first.other()
        } else {
            first
        }
    }

    pub fn task(&self) -> String {
        format!(
            "{} to play and win in {}.",
            self.solver(),
            counted(self.length() as u64, "move")
        )
    }

    /// The game as the solver finds it, once the solution is seen to be legal and to win.
    pub fn start(&self, catalogue: &Arc<Catalogue>) -> Result<Game, Problem> {
        let start =
            Game::new(&self.position, catalogue).map_err(|problem| problem.within("position"))?;
        if !(1..=MAX_LENGTH).contains(&self.length()) {
            return Err(Problem::new(
                ["solution"],
                format!("a solution has from 1 to {MAX_LENGTH} moves by the solver"),
            ));
        }
        let mut game = start.clone();
        let mut fired = self.fires.is_none();
        for &chosen in &self.solution {
            let turn = game
                .play(chosen)
                .map_err(|refusal| problem_with(chosen, format!("cannot be played. {refusal}")))?;
            fired |= turn
                .events
                .iter()
                .any(|event| Some(event.cause) == self.fires);
        }
        if game.outcome().and_then(|outcome| outcome.winner) != Some(self.solver()) {
            return Err(Problem::new(
                ["solution"],
                format!("the solution does not end with {} winning", self.solver()),
            ));
        }
        if !fired {
            return Err(Problem::new(
                ["fires"],
                "that rule does nothing in the solution",
            ));
        }
        Ok(start)
    }

    /// Searches every line, to show that each of the solver's moves is the only one that wins in
    /// time, and that each reply holds out as long as any.
    pub fn prove(&self, catalogue: &Arc<Catalogue>) -> Result<(), Problem> {
        let mut now = self.start(catalogue)?.analysis();
        let mut prover = Prover::new(self.solver());
        for (plies, &chosen) in self.solution.iter().enumerate() {
            if plies % 2 == 0 {
                let left = self.length() - plies / 2;
                let winners = prover.winning_moves(&now, left);
                let quicker = prover.wins(&now, left - 1);
                if prover.gave_up() {
                    return Err(Problem::new(
                        ["solution"],
                        "the puzzle is too large to prove; use fewer units or moves",
                    ));
                } else if !winners.contains(&chosen) {
                    return Err(problem_with(
                        chosen,
                        "does not win in time against every defence",
                    ));
                } else if let Some(rival) = winners.iter().find(|&&winner| winner != chosen) {
                    return Err(problem_with(
                        chosen,
                        format!("is not the only move that wins; so does {rival}"),
                    ));
                } else if quicker {
                    return Err(problem_with(
                        chosen,
                        "wins sooner than the solution does, whose defence is too weak or too long",
                    ));
                }
            }
            now = now
                .after(chosen)
                .map_err(|refusal| problem_with(chosen, refusal))?;
        }
        Ok(())
    }

    pub fn check(source: &Source, catalogue: &Arc<Catalogue>) -> Result<String, LoadError> {
        let puzzle = Self::from_source(source)?;
        puzzle
            .prove(catalogue)
            .map_err(|problem| problem.locate(source))?;
        Ok(format!(
            "a chess puzzle with one solution. {}",
            puzzle.task()
        ))
    }
}

fn problem_with(chosen: Move, cause: impl std::fmt::Display) -> Problem {
    Problem::new(
        ["solution".to_owned(), chosen.to_string()],
        format!("{chosen} {cause}"),
    )
}
