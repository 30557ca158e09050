//! Who can sit at the board in a match, apart from Fairy-Stockfish.

use std::path::PathBuf;
use std::process::{self, Command};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use serde::Deserialize;

use super::{NEVER, clock};
use crate::chess::{BestLine, Computer, Game, Limits, Move, Strength};
use crate::cli::Failure;
use crate::dice::Dice;
use crate::files::{Document, Home};

/// A move, and what its player says of it.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Answer {
    #[serde(rename = "move")]
    pub best: Move,
    /// In hundredths of a Pawn, for the player. A weak player's is not worth having.
    pub score: Option<i32>,
    pub nodes: u64,
    /// Of processor time if that is what it was allowed, and else by the clock.
    pub ms: f64,
}

impl Answer {
    fn of(search: impl FnOnce() -> Option<BestLine>) -> Result<Self, Failure> {
        let started = Instant::now();
        let best_line = search().ok_or_else(|| Failure::new("the search found no move"))?;
        Ok(Self {
            best: best_line.best,
            score: Some(best_line.score.0),
            nodes: best_line.nodes,
            ms: started.elapsed().as_secs_f64() * 1000.0,
        })
    }
}

pub trait Player {
    /// Forgets the game before.
    fn sit_down(&mut self) -> Result<(), Failure> {
        Ok(())
    }

    fn choose(&mut self, game: &Game, dice: &mut Dice) -> Result<Answer, Failure>;
}

/// How the computer plays.
#[derive(Clone, Copy)]
pub enum Effort {
    Level(Strength),
    Search(Limits),
    ProcessorTime(Duration),
}

pub struct Engine {
    effort: Effort,
    computer: Option<Computer>,
}

impl Engine {
    pub fn new(effort: Effort) -> Self {
        Self {
            effort,
            computer: None,
        }
    }
}

impl Player for Engine {
    fn sit_down(&mut self) -> Result<(), Failure> {
        self.computer = None;
        Ok(())
    }

    fn choose(&mut self, game: &Game, dice: &mut Dice) -> Result<Answer, Failure> {
        let computer = (self.computer).get_or_insert_with(|| Computer::new(game.catalogue()));
        let position = game.position();
        match self.effort {
            Effort::Search(limits) => Answer::of(|| computer.think(position, limits, &NEVER)),
            Effort::ProcessorTime(allowance) => {
                let stop = AtomicBool::new(false);
                let think = || Answer::of(|| computer.think(position, Limits::default(), &stop));
                let halt = || stop.store(true, Relaxed);
                let (answer, spent) = clock::allow(process::id(), allowance, think, halt)?;
                Ok(Answer {
                    ms: spent.as_secs_f64() * 1000.0,
                    ..answer?
                })
            }
            Effort::Level(strength) => {
                let (moves, seed) = (Vec::from_iter(game.moves()), dice.bits());
                let choose = || computer.choose(position, &moves, strength, seed, None, &NEVER);
                Ok(Answer {
                    score: None,
                    ..Answer::of(choose)?
                })
            }
        }
    }
}

/// Any build of the game, asked for each move by its `chess best` command, and so with no memory.
pub struct Build {
    pub program: PathBuf,
    pub home: Home,
    pub time: Duration,
    /// Takes the place of the time.
    pub nodes: Option<u64>,
}

impl Player for Build {
    fn choose(&mut self, game: &Game, _: &mut Dice) -> Result<Answer, Failure> {
        let level = self.home.data("match.ron");
        if game.moves().next().is_none() {
            game.level().save(&level)?;
        }
        let limit = match self.nodes {
            Some(nodes) => format!("--nodes={nodes}"),
            None => format!("--time={}", self.time.as_millis()),
        };
        let failure = |cause: String| Failure::new(format!("{}: {cause}", self.program.display()));
        let output = Command::new(&self.program)
            .args(["chess", "best", "--json", &limit])
            .arg(level)
            .args(game.moves().map(|played| played.to_string()))
            .output()
            .map_err(|error| failure(error.to_string()))?;
        serde_json::from_slice(&output.stdout).map_err(|_| {
            let said = String::from_utf8_lossy(&output.stderr);
            failure(format!("it gave no move. {}", said.trim()))
        })
    }
}

/// Takes the best lead in morale after its own move and the upkeep that follows.
pub struct Greedy;

impl Player for Greedy {
    fn choose(&mut self, game: &Game, dice: &mut Dice) -> Result<Answer, Failure> {
        let now = game.analysis();
        let (side, mut moves) = (now.to_move(), now.legal_moves());
        dice.shuffle(&mut moves);
        let lead = |&mv: &Move| {
            let after = now.after(mv).ok()?.position();
            let wins = after
                .outcome
                .is_some_and(|outcome| outcome.winner == Some(side));
            Some((wins, after.morale[side] - after.morale[side.other()]))
        };
        Ok(Answer {
            nodes: moves.len() as u64,
            best: moves.into_iter().max_by_key(lead).unwrap_or(Move::Pass),
            score: None,
            ms: 0.0,
        })
    }
}
