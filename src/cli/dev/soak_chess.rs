//! `omenfall dev soak-chess`: random games, each checked turn by turn.

use rayon::prelude::*;

use crate::chess::{Catalogue, random_level, soak};
use crate::cli::{Context, Failure, Outcome};

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(long, default_value_t = 1000)]
    games: u64,
    /// Game i uses this seed plus i
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

pub fn run(arguments: &Arguments, context: &mut Context) -> Outcome {
    let catalogue = Catalogue::load(&context.home, &mut context.notices);
    let progress = context.progress(arguments.games);
    let play = |game: u64| {
        let seed = arguments.seed.wrapping_add(game);
        let played = soak(&random_level(&catalogue, seed), &catalogue, seed);
        progress.inc(1);
        played
            .map(|game| game.moves().count())
            .map_err(|breach| Failure::new(format!("seed {seed}: {breach}")))
    };
    let plies: Result<usize, _> = (0..arguments.games).into_par_iter().map(play).sum();
    drop(progress);
    let plies = plies?;
    context.say(format!(
        "{} games and {plies} plies kept every invariant",
        arguments.games
    ))
}
