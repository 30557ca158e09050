//! The viewer's frame rate, for `scripts/bench viewer`.

use bevy::platform::time::Instant;
use bevy::prelude::*;
use serde_json::json;

use super::Viewer;
use super::clock::horizon;
use crate::battle::UnitId;
use crate::client::battle::field::picture_bytes;
use crate::client::prelude::*;
use crate::client::shell::Open;
use crate::dice::Dice;

/// Frames in which shaders are still being compiled.
pub(super) const WARM_UP: u32 = 10;
const SEEKS: usize = 30;

#[derive(Resource)]
struct Benchmark {
    level: String,
    seconds: f64,
}

#[derive(Default)]
struct Stopwatch {
    menu_frames: u32,
    opened: Option<Instant>,
    start_ms: Option<u128>,
    frames: Vec<Frame>,
    seeks_ms: Vec<f64>,
    peak_bytes: usize,
}

struct Frame {
    seconds: f64,
    sprites: usize,
    /// The pixels in the outlines of all the units in view.
    covered: f64,
}

impl Frame {
    fn of(viewer: &Viewer, seconds: f64) -> Self {
        let covered = viewer.camera.viewport().map_or(0.0, |viewport| {
            let units = (0..).map(UnitId).take(viewer.scene.units.len());
            let outlines = units.map(|unit| viewer.field.outline(&viewer.scene, viewport, unit));
            let shown = outlines.map(|outline| outline.intersect(viewport.view));
            shown
                .filter(egui::Rect::is_positive)
                .map(|area| area.area())
                .sum()
        });
        Self {
            seconds,
            sprites: viewer.sprites,
            covered: covered.into(),
        }
    }
}

/// Opens `level` from the menu, plays it for `seconds`, seeks about in it, and prints the figures.
pub fn viewer_bench(level: String, seconds: f64) -> impl Fn(&mut App) {
    move |app| {
        app.insert_resource(Benchmark {
            level: level.clone(),
            seconds,
        });
        app.add_systems(Update, measure.run_if(not(in_state(Screen::Loading))));
        app.add_systems(bevy_egui::EguiPrimaryContextPass, |mut shell: Shell| {
            shell.context().request_repaint()
        });
    }
}

fn measure(
    mut commands: Commands,
    benchmark: Res<Benchmark>,
    viewer: Option<ResMut<Viewer>>,
    time: Res<Time<Real>>,
    mut watch: Local<Stopwatch>,
) {
    let (Some(mut viewer), Some(opened)) = (viewer, watch.opened) else {
        watch.menu_frames += 1;
        if watch.menu_frames == WARM_UP {
            commands.write_message(Open(benchmark.level.clone()));
            watch.opened = Some(Instant::now());
        }
        return;
    };
    watch.peak_bytes = watch.peak_bytes.max(picture_bytes());
    let Some(start_ms) = watch.start_ms else {
        watch.start_ms = (viewer.scene.tick > 0).then(|| opened.elapsed().as_millis());
        return;
    };
    let played: f64 = watch.frames.iter().map(|frame| frame.seconds).sum();
    if played < benchmark.seconds && viewer.clock.is_playing() {
        return watch.frames.push(Frame::of(&viewer, time.delta_secs_f64()));
    }
    if viewer.playback.outcome().is_none() {
        return;
    }
    // The frame just gone was the one that the last seek landed in.
    watch.seeks_ms.push(1000.0 * time.delta_secs_f64());
    let tick = Dice::new(watch.seeks_ms.len() as u64).below(horizon(&viewer.playback) as usize);
    viewer.clock.stop_at(tick as u32);
    if watch.seeks_ms.len() == SEEKS {
        watch.seeks_ms.sort_by(f64::total_cmp);
        let units = viewer.playback.setup().deployment.units.len();
        let mean = |of: fn(&Frame) -> f64| {
            watch.frames.iter().map(of).sum::<f64>() / watch.frames.len().max(1) as f64
        };
        let figures = json!({
            "units": units,
            "sprites": mean(|frame| frame.sprites as f64).round() as u64,
            "unit_pixels": (mean(|frame| frame.covered) / units as f64).sqrt(),
            "fps": watch.frames.len() as f64 / played,
            "start_ms": start_ms,
            "seek_median_ms": watch.seeks_ms[SEEKS / 2],
            "seek_worst_ms": watch.seeks_ms[SEEKS - 1],
            "atlas_mb": watch.peak_bytes.div_ceil(1 << 20),
        });
        println!("{figures}");
        commands.write_message(AppExit::Success);
    }
}
