//! Self-play, and the fitting of the evaluation to its positions.

use std::fs;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::NEVER;
use super::starts::{classic, king_hunt, random_armies};
use crate::chess::{Analysis, Catalogue, Computer, Game, Limits, Move, Samples, Score};
use crate::cli::{Context, Failure, Outcome};
use crate::dice::Dice;

const MAX_PLIES: usize = 260;
/// A game ends once its score has been beyond this for so many plies.
const DECISIVE: i32 = 1100;
const DECISIVE_PLIES: usize = 4;
/// With decay off, it also ends after this many plies with no kill.
const MAX_IDLE_PLIES: usize = 50;

/// One line of a file of games.
#[derive(Serialize, Deserialize)]
struct Record {
    seed: u64,
    /// The first few are random.
    moves: Vec<Move>,
    /// For each of the rest, what the search made of it.
    scores: Vec<i32>,
}

/// Which games self-play plays.
#[derive(Clone, Copy)]
pub enum Armies {
    Random,
    Orthodox,
    Both,
}

/// The games that seeds start. The two that most seeds share are set up only once.
struct Starts {
    king_hunt: Game,
    classic: Game,
}

impl Starts {
    fn new() -> Result<Self, Failure> {
        Ok(Self {
            king_hunt: Game::new(&king_hunt()?, &Catalogue::built_in())?,
            classic: Game::new(&classic()?, &Catalogue::built_in())?,
        })
    }

    /// Half the seeds have random armies, and half the orthodox one.
    fn of(&self, seed: u64) -> Result<(Analysis, Arc<Catalogue>), Failure> {
        let game = match seed % 8 {
            0 | 2 | 4 => &self.king_hunt,
            6 => &self.classic,
            _ => &Game::new(&random_armies(seed), &Catalogue::built_in())?,
        };
        Ok((game.analysis(), game.catalogue().clone()))
    }
}

pub fn self_play(games: Range<u64>, armies: Armies, nodes: u64, context: &mut Context) -> Outcome {
    let (starts, progress) = (Starts::new()?, context.progress(games.end - games.start));
    for number in progress.wrap_iter(games) {
        let seed = match armies {
            Armies::Random => 2 * number + 1,
            Armies::Orthodox => 8 * number,
            Armies::Both => number,
        };
        context.say_json(&play(&starts, seed, Limits::nodes(nodes))?)?;
    }
    Ok(())
}

fn play(starts: &Starts, seed: u64, limits: Limits) -> Result<Record, Failure> {
    let (mut now, catalogue) = starts.of(seed)?;
    let (mut computer, mut dice) = (Computer::new(&catalogue), Dice::new(seed));
    let (mut moves, mut scores) = (Vec::new(), Vec::<i32>::new());
    for _ in 0..if seed.is_multiple_of(2) { 6 } else { 2 } {
        if let Some(&random) = dice.pick(&now.legal_moves()) {
            now = now.after(random)?;
            moves.push(random);
        }
    }
    let (mut position, mut idle_plies) = (now.position(), 0);
    while let Some(best_line) = computer.think(&position, limits, &NEVER) {
        moves.push(best_line.best);
        scores.push(best_line.score.0);
        now = now.after(best_line.best)?;
        let before = std::mem::replace(&mut position, now.position());
        let is_idle = !position.decay && position.pieces.len() == before.pieces.len();
        idle_plies = if is_idle { idle_plies + 1 } else { 0 };
        let decisive = scores.iter().rev().take_while(|it| it.abs() > DECISIVE);
        if decisive.count() >= DECISIVE_PLIES
            || idle_plies >= MAX_IDLE_PLIES
            || scores.len() >= MAX_PLIES
        {
            break;
        }
    }
    Ok(Record {
        seed,
        moves,
        scores,
    })
}

pub fn fit(files: &[PathBuf], context: &mut Context) -> Outcome {
    let (starts, mut samples) = (Starts::new()?, Samples::default());
    for file in files {
        let text = fs::read_to_string(file)
            .map_err(|error| Failure::new(format!("{}: {error}", file.display())))?;
        for (number, line) in (1..).zip(text.lines()) {
            add_game(line, &starts, &mut samples).map_err(|failure| match failure {
                Failure::Message(cause) => {
                    Failure::new(format!("{}:{number}: {cause}", file.display()))
                }
                other => other,
            })?;
        }
    }
    let table = context.busy("Fitting", || samples.fit());
    table.lines().try_for_each(|line| context.say(line))
}

fn add_game(line: &str, starts: &Starts, samples: &mut Samples) -> Outcome {
    let Record {
        seed,
        moves,
        scores,
    } = serde_json::from_str(line)?;
    let (mut now, mut turns) = (starts.of(seed)?.0, Vec::new());
    for played in moves {
        let next = now.after(played)?;
        turns.push((std::mem::replace(&mut now, next), played));
    }
    let (mut result, mut calm) = (0.5, Vec::new());
    let random = turns.len().saturating_sub(scores.len());
    for ((position, played), score) in turns.into_iter().skip(random).zip(scores) {
        let for_white = Score(score).for_white(position.to_move());
        result = if score.abs() > DECISIVE {
            for_white.share()
        } else {
            0.5
        };
        // The evaluation is asked only about positions in which no kill is pending.
        let is_quiet = matches!(played, Move::Act { to, .. } if !position.is_occupied(to));
        if is_quiet && for_white.plies_to_end().is_none() {
            calm.push((position, Score(score)));
        }
    }
    samples.add_game(&calm, result);
    Ok(())
}
