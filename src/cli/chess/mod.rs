//! `omenfall chess`.

mod best;
mod report;

use std::path::PathBuf;
use std::time::Instant;

use serde_json::json;

use super::{Context, Failure, Force, Outcome};
use crate::chess::{self, Code, Game, MatchOptions, Move, Save};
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
    /// Search for the best move
    Best(best::Arguments),
    /// Count the sequences of moves of a given length
    Perft {
        /// A level or save, by name or path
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
    /// A level or save, by name or path
    level: String,
    /// Moves such as e2e4, or pass
    #[arg(value_name = "MOVE")]
    moves: Vec<String>,
}

impl Line {
    fn play(&self, context: &mut Context) -> Result<(Game, MatchOptions), Failure> {
        let (mut game, options) = chess::open(&self.level, &context.home, &mut context.notices)?;
        for (number, text) in (1..).zip(&self.moves) {
            let mv: Move = text
                .parse()
                .map_err(|cause| Failure::new(format!("move {number}: {cause}")))?;
            game.play(mv).map_err(|refusal| {
                Failure::new(format!("move {number}, {mv}, is illegal. {refusal}"))
            })?;
        }
        Ok((game, options))
    }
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
        Command::Best(arguments) => best::run(&arguments, context),
        Command::Perft { level, depth, json } => perft(&level, depth, json, context),
    }
}

fn perft(level: &str, depth: u8, json: bool, context: &mut Context) -> Outcome {
    let (game, _) = chess::open(level, &context.home, &mut context.notices)?;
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
