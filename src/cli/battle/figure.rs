//! `omenfall battle figure`: a type of unit as a picture.

use std::path::PathBuf;

use super::unit::UnitChoice;
use super::{Context, Outcome};
use crate::cli::{Failure, Force};
use crate::client::figure::{Dress, Figure, Pose};
use crate::files::write_atomic;

const PIXELS_PER_MAN: f32 = 256.0;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    unit: UnitChoice,
    /// What it is doing
    #[arg(long, value_enum, ignore_case = true, default_value_t = Still::Stand)]
    pose: Still,
    /// The picture to write, with a transparent ground
    #[arg(long, value_name = "FILE.png")]
    out: PathBuf,
    #[command(flatten)]
    force: Force,
}

/// The frame that shows a pose best.
#[derive(Clone, Copy, clap::ValueEnum)]
enum Still {
    Stand,
    Walk,
    Fly,
    Strike,
    Shoot,
    Cast,
    Flee,
    Dead,
}

pub fn run(arguments: &Arguments, context: &mut Context) -> Outcome {
    let Arguments { out, force, .. } = arguments;
    force.guard(out, "a PNG picture", |head| head.text.contains("PNG\r\n"))?;
    let (setup, kind) = arguments.unit.open(context)?;
    let (pose, frame) = match arguments.pose {
        Still::Stand => (Pose::Stand, 0),
        Still::Walk => (Pose::Walk, 0),
        Still::Fly => (Pose::Fly, 0),
        Still::Strike => (Pose::Strike, 2),
        Still::Shoot => (Pose::Shoot, 0),
        Still::Cast => (Pose::Cast, 1),
        Still::Flee => (Pose::Flee, 0),
        Still::Dead => (Pose::Dead, 0),
    };
    let figure = Figure::of(&setup.units[kind], &setup.roster);
    let picture = figure.draw(pose, frame, Dress::default(), PIXELS_PER_MAN);
    let png = picture.pixmap.encode_png().map_err(Failure::new)?;
    Ok(write_atomic(out, &png)?)
}
