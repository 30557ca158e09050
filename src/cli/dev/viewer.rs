//! `omenfall dev frames` and `dev film`: open a window, and print its frame rate or keep its frames.

use std::path::PathBuf;

use crate::cli::{Context, Failure, Outcome, check};
use crate::client::{self, Film, Launch};

#[derive(clap::Args)]
pub struct Arguments {
    /// The battle to play in the viewer
    level: String,
    #[arg(long, default_value_t = 15)]
    seconds: u16,
}

pub fn run(arguments: Arguments, context: &mut Context) -> Outcome {
    let (level, seconds) = (arguments.level, arguments.seconds.into());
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

#[cfg(feature = "bare-scene")]
#[derive(clap::Args)]
pub struct BareArguments {
    sprites: u32,
    /// The side of each sprite
    #[arg(long, default_value_t = 16.0)]
    pixels: f32,
    #[arg(long, default_value_t = 15)]
    seconds: u16,
}

#[cfg(feature = "bare-scene")]
pub fn bare(arguments: BareArguments) -> Outcome {
    client::bare_bench(
        arguments.sprites,
        arguments.pixels,
        arguments.seconds.into(),
    );
    Ok(())
}

#[derive(clap::Args)]
pub struct FilmArguments {
    /// The battle or replay to film
    level: String,
    /// An existing folder for the frames
    folder: PathBuf,
    /// The second of the battle to start at
    #[arg(long, default_value_t = 0.0)]
    from: f64,
    #[arg(long, default_value_t = 10.0)]
    seconds: f64,
    /// Frames a second
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u16).range(1..))]
    rate: u16,
}

pub fn film(arguments: FilmArguments, context: &mut Context) -> Outcome {
    check::check(&arguments.level, context)?;
    let launch = Launch {
        level: Some(arguments.level),
        report: None,
    };
    let film = Film {
        folder: arguments.folder,
        seconds: arguments.from..arguments.from + arguments.seconds,
        frames_a_second: arguments.rate,
    };
    client::run_with(context.home.clone(), launch, film).map_err(Failure::new)
}
