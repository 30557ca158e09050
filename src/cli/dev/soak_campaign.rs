//! `omenfall dev soak-campaign`: random campaigns, each checked month by month.

use std::sync::Arc;

use rayon::prelude::*;

use crate::campaign::content::Rules;
use crate::campaign::soak;
use crate::cli::{Context, Failure, Outcome};

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(long, default_value_t = 100)]
    games: u64,
    #[arg(long, default_value_t = 40)]
    turns: u32,
    /// Game i uses this seed plus i
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

pub fn run(arguments: &Arguments, context: &mut Context) -> Outcome {
    let rules = Arc::new(Rules::load(&context.home, &mut context.notices)?);
    let progress = context.progress(arguments.games);
    let play = |game: u64| {
        let seed = arguments.seed.wrapping_add(game);
        let played = soak::soak(&rules, seed, arguments.turns);
        progress.inc(1);
        let counts = played.map(|game| [game.military.fought, game.magic.cast]);
        counts.map_err(|breach| Failure::new(format!("seed {seed}: {breach}")))
    };
    let counts: Result<Vec<_>, _> = (0..arguments.games).into_par_iter().map(play).collect();
    drop(progress);
    let add = |[a, b]: [u32; 2], [c, d]: [u32; 2]| [a + c, b + d];
    let [fights, rituals] = counts?.into_iter().fold([0; 2], add);
    context.say(format!(
        "{} campaigns, with {fights} fights and {rituals} rituals, kept every invariant",
        arguments.games
    ))
}
