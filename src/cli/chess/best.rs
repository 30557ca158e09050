//! `omenfall chess best`.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use clap::value_parser;
use serde_json::json;

use super::Line;
use crate::chess::{Computer, Limits, MAX_DEPTH, MAX_THREADS};
use crate::cli::{Context, Failure, Outcome};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    line: Line,
    #[command(flatten)]
    limit: Limit,
    /// Search on this many threads
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u8).range(1..=MAX_THREADS as i64))]
    threads: u8,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
struct Limit {
    /// Think for this many milliseconds
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(1..))]
    time: Option<u64>,
    /// Look this many plies ahead
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=i64::from(MAX_DEPTH)))]
    depth: Option<u8>,
    /// Stop after reaching this many positions
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
}

pub fn run(arguments: &Arguments, context: &mut Context) -> Outcome {
    let (game, _) = arguments.line.play(context)?;
    let Limit { time, depth, nodes } = arguments.limit;
    let limits = Limits {
        depth,
        nodes,
        time: time.map(Duration::from_millis),
        threads: arguments.threads.into(),
    };
    let mut computer = Computer::new(game.catalogue());
    let started = Instant::now();
    let think = || computer.think(game.position(), limits, &AtomicBool::new(false));
    let Some(best_line) = context.busy("Thinking", think) else {
        let outcome = game
            .outcome()
            .map(|outcome| outcome.to_string())
            .unwrap_or_default();
        return Err(Failure::new(format!(
            "the game is over, so there is no best move. {outcome}"
        )));
    };
    let ms = started.elapsed().as_millis();
    if arguments.json {
        return context.say_json(&json!({
            "move": best_line.best,
            "score": best_line.score.0,
            "depth": best_line.depth,
            "nodes": best_line.nodes,
            "ms": ms,
            "line": best_line.line,
            "plies_to_end": best_line.score.plies_to_end(),
        }));
    }
    let line: Vec<_> = best_line.line.iter().map(ToString::to_string).collect();
    context.say(format!(
        "Best move: {}\nScore for {}: {}\nExpected play: {}\nDepth {}, {} nodes, {ms} ms",
        best_line.best,
        game.position().to_move(),
        best_line.score,
        line.join(" "),
        best_line.depth,
        best_line.nodes,
    ))
}
