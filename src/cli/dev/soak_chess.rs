//! `omenfall dev soak-chess`: random games, each checked turn by turn.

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
    let mut plies = 0;
    for seed in (0..arguments.games).map(|game| arguments.seed.wrapping_add(game)) {
        let game = soak(&random_level(&catalogue, seed), &catalogue, seed)
            .map_err(|breach| Failure::new(format!("seed {seed}: {breach}")))?;
        plies += game.moves().count();
        progress.inc(1);
    }
    drop(progress);
    context.say(format!(
        "{} games and {plies} plies kept every invariant",
        arguments.games
    ))
}
