//! A battle as a folder of frames, for `scripts/screenshots`.
//!
//! The clock is stepped a frame at a time, so the film is smooth however slowly it is drawn.

use std::ops::Range;
use std::path::PathBuf;

use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};

use super::Viewer;
use crate::battle::Tick;
use crate::client::battle::field::TICKS_PER_SECOND;
use crate::client::prelude::*;

/// After a step, the window takes so many frames to ask for all that it needs.
const FRAMES_TO_SETTLE: u32 = 2;

#[derive(Resource, Clone)]
pub struct Film {
    pub folder: PathBuf,
    /// Of the battle at its normal speed.
    pub seconds: Range<f64>,
    pub frames_a_second: u16,
}

#[derive(Resource, Default)]
struct Progress {
    frames: u32,
    settled: u32,
}

impl Plugin for Film {
    fn build(&self, app: &mut App) {
        app.insert_resource(self.clone())
            .init_resource::<Progress>();
        app.add_systems(Update, step.run_if(resource_exists::<Viewer>));
        app.add_systems(EguiPrimaryContextPass, |mut shell: Shell| {
            shell.context().request_repaint()
        });
    }
}

fn step(
    mut commands: Commands,
    film: Res<Film>,
    mut progress: ResMut<Progress>,
    mut viewer: ResMut<Viewer>,
) {
    let second = film.seconds.start + f64::from(progress.frames) / f64::from(film.frames_a_second);
    if second >= film.seconds.end || viewer.shows_report() {
        commands.write_message(AppExit::Success);
        return;
    }
    let tick = (second * TICKS_PER_SECOND) as Tick;
    viewer.clock.stop_at(tick);
    let is_ready = viewer.playback.outcome().is_some() && viewer.field.is_ready();
    if is_ready && viewer.scene.tick == tick {
        progress.settled += 1;
        if progress.settled == FRAMES_TO_SETTLE {
            commands.spawn(Screenshot::primary_window()).observe(keep);
        }
    }
}

/// Writes a PPM file, which takes no time to encode.
fn keep(shot: On<ScreenshotCaptured>, film: Res<Film>, mut progress: ResMut<Progress>) -> Result {
    let path = film.folder.join(format!("{:04}.ppm", progress.frames));
    (progress.frames, progress.settled) = (progress.frames + 1, 0);
    let picture = shot.image.clone().try_into_dynamic()?.to_rgb8();
    let header = format!("P6 {} {} 255\n", picture.width(), picture.height());
    Ok(std::fs::write(
        path,
        [header.as_bytes(), picture.as_raw()].concat(),
    )?)
}
