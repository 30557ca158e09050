//! `omenfall chess`.

mod best;
mod report;

use std::fmt::Display;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Instant;

use serde_json::json;

use super::{Context, Failure, Force, Outcome};
use crate::chess::{self, Analysis, Code, Game, GameTree, MatchOptions, Move, MoveError, Save};
use crate::files::Document;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play moves, and describe the position that they lead to
    Play {
        #[command(flatten)]
        line: Line,
        /// Write the game to this file, which opens as a level
        #[arg(long, value_name = "FILE")]
        save: Option<PathBuf>,
        #[command(flatten)]
        force: Force,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Print the community code for a level and its moves
    Code {
        #[command(flatten)]
        line: Line,
    },
    /// Print a game as readable text, with its variations and comments
    Text {
        #[command(flatten)]
        line: Line,
    },
    /// Search for the best move
    Best(best::Arguments),
    /// Count the sequences of moves of a given length
    Perft {
        /// A level, a save, or a FEN or PGN file, by name or path
        level: String,
        /// The number of moves in each sequence
        #[arg(value_parser = clap::value_parser!(u8).range(..=64))]
        depth: u8,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
}

/// A level, and moves to play from it.
#[derive(clap::Args)]
pub struct Line {
    /// A level, a save, or a FEN or PGN file, by name or path
    level: String,
    /// Which game of a PGN file to take [default: 1]
    #[arg(long, value_name = "N")]
    game: Option<NonZeroUsize>,
    /// Moves such as e2e4, Nf3, O-O or pass
    #[arg(value_name = "MOVE")]
    moves: Vec<String>,
}

impl Line {
    fn game_index(&self) -> Option<usize> {
        self.game.map(|number| number.get() - 1)
    }

    fn play(&self, context: &mut Context) -> Result<(Game, MatchOptions), Failure> {
        let (mut game, options) = chess::open(
            &self.level,
            self.game_index(),
            &context.home,
            &mut context.notices,
        )?;
        for (number, text) in (1..).zip(&self.moves) {
            let mv = read_move(number, text, &game.analysis())?;
            game.play(mv)
                .map_err(|refusal| illegal(number, text, refusal))?;
        }
        Ok((game, options))
    }

    /// The same with the file's variations. The moves go on with its main line.
    fn play_tree(&self, context: &mut Context) -> Result<GameTree, Failure> {
        let mut tree = chess::open_tree(
            &self.level,
            self.game_index(),
            &context.home,
            &mut context.notices,
        )?;
        let mut node = tree.end_of_main_line();
        for (number, text) in (1..).zip(&self.moves) {
            let mv = read_move(number, text, &tree.analysis(node))?;
            node = tree
                .play(node, mv)
                .map_err(|refusal| illegal(number, text, refusal))?;
        }
        Ok(tree)
    }
}

fn read_move(number: usize, text: &str, now: &Analysis) -> Result<Move, Failure> {
    chess::read_move(text, now).map_err(|error| match error {
        MoveError::NotAMove => Failure::new(format!(
            "move {number}: \"{text:.20}\" is not a move. {error}"
        )),
        _ => illegal(number, text, error),
    })
}

fn illegal(number: usize, text: &str, rule: impl Display) -> Failure {
    Failure::new(format!(
        "move {number}, {}, is illegal. {rule}",
        text.trim()
    ))
}

pub fn run(command: Command, context: &mut Context) -> Outcome {
    match command {
        Command::Play {
            line,
            save,
            force,
            json,
        } => {
            if let Some(path) = &save {
                force.guard_document::<Save>(path, "a saved chess game")?;
            }
            let (game, options) = line.play(context)?;
            if let Some(path) = save {
                Save::of(&game, options).save(&path)?;
            }
            if json {
                context.say_json(&report::json(&game))
            } else {
                context.say(report::text(&game))
            }
        }
        Command::Code { line } => {
            let (game, options) = line.play(context)?;
            let code = Code::of(&game, &options.players);
            context.say(code.map_err(|error| Failure::new(format!("{}: {error}", line.level)))?)
        }
        Command::Text { line } => {
            let tree = line.play_tree(context)?;
            context.say(tree.to_text())
        }
        Command::Best(arguments) => best::run(&arguments, context),
        Command::Perft { level, depth, json } => perft(&level, depth, json, context),
    }
}

fn perft(level: &str, depth: u8, json: bool, context: &mut Context) -> Outcome {
    let (game, _) = chess::open(level, None, &context.home, &mut context.notices)?;
    let started = Instant::now();
    let nodes = context.busy("Counting", || game.analysis().perft(depth.into()));
    let ms = started.elapsed().as_millis();
    if json {
        context.say_json(&json!({"nodes": nodes, "ms": ms}))
    } else {
        context.say(format!(
            "{nodes} sequences of {depth} moves, counted in {ms} ms"
        ))
    }
}
