//! `omenfall dev soak-battle`: random battles, each checked round by round.

use std::sync::Arc;

use rayon::prelude::*;

use crate::battle::soak::{random_level, soak};
use crate::battle::{Roster, Setup};
use crate::cli::{Context, Failure, Outcome};

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(long, default_value_t = 1000)]
    battles: u64,
    /// Battle i uses this seed plus i
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

pub fn run(arguments: &Arguments, context: &mut Context) -> Outcome {
    let roster = Roster::load(&context.home, &mut context.notices)?;
    let progress = context.progress(arguments.battles);
    let fight = |seed: u64| {
        let setup = Setup::new(&random_level(&roster, seed), &roster)
            .map_err(|problem| problem.to_string());
        let breach = setup.and_then(|setup| soak(&Arc::new(setup), seed)).err();
        progress.inc(1);
        breach.map(|breach| format!("seed {seed}: {breach}"))
    };
    let breach = (0..arguments.battles)
        .into_par_iter()
        .find_map_first(|battle| fight(arguments.seed.wrapping_add(battle)));
    drop(progress);
    match breach {
        Some(breach) => Err(Failure::new(breach)),
        None => context.say(format!(
            "{} battles kept every invariant",
            arguments.battles
        )),
    }
}
