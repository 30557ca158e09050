//! `omenfall dev frames`: opens a window and prints its frame rate.

use crate::cli::{Context, Failure, Outcome, check};
use crate::client::{self, Launch};

#[derive(clap::Args)]
pub struct Arguments {
    /// The battle to play in the viewer
    #[arg(required_unless_present = "bare")]
    level: Option<String>,
    /// Draw this many sprites in a bare Bevy scene instead
    #[arg(long, value_name = "SPRITES", conflicts_with = "level")]
    bare: Option<u32>,
    #[arg(long, default_value_t = 15)]
    seconds: u16,
}

pub fn run(arguments: Arguments, context: &mut Context) -> Outcome {
    let seconds = arguments.seconds.into();
    let Some(level) = arguments.level else {
        client::bare_bench(arguments.bare.unwrap_or_default(), seconds);
        return Ok(());
    };
    check::check(&level, context)?;
    let launch = Launch {
        level: None,
        report: None,
    };
    client::run_with(
        context.home.clone(),
        launch,
        client::viewer_bench(level, seconds),
    )
    .map_err(Failure::new)
}
