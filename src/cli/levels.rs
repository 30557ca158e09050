//! `omenfall levels`.

use super::{Context, Outcome};
use crate::files::{list_levels, one_line};

#[derive(clap::Args)]
pub struct Arguments {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments, context: &mut Context) -> Outcome {
    let levels = list_levels(&context.home, &mut context.notices);
    if arguments.json {
        return context.say_json(&levels);
    }
    let width = levels
        .iter()
        .map(|level| level.name.chars().count())
        .max()
        .unwrap_or(0);
    for level in levels {
        context.say(format!(
            "{:width$}  {:9}  {}",
            one_line(&level.name),
            level.mode,
            one_line(&level.about)
        ))?;
    }
    Ok(())
}
