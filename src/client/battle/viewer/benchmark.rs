//! Frame rates for `scripts/bench viewer`: the viewer's, and a bare Bevy scene's to set it beside.

use std::time::Instant;

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use serde_json::json;

use super::Viewer;
use super::clock::horizon;
use crate::battle::UnitId;
use crate::client::battle::field::picture_bytes;
use crate::client::prelude::*;
use crate::client::settings;
use crate::client::shell::Open;
use crate::dice::Dice;

/// Frames in which shaders are still being compiled.
const WARM_UP: u32 = 10;
const SEEKS: usize = 30;
/// Of the bare scene's textures, in pixels.
const GROUND_SIDE: u32 = 1024;
const FIGURE_SIDE: u32 = 64;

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

fn noise(side: u32) -> Image {
    let mut dice = Dice::new(1);
    let pixels = (0..side * side).flat_map(|_| (dice.bits() as u32 | 0xff << 24).to_le_bytes());
    Image::new(
        Extent3d {
            width: side,
            height: side,
            depth_or_array_layers: 1,
        },
        TextureDimension::D2,
        pixels.collect(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    )
}

#[derive(Component)]
struct Soldier;

/// A texture over a window like the game's, so many moving sprites `pixels` square, and nothing else.
pub fn bare_bench(sprites: u32, pixels: f32, seconds: f64) {
    let window = settings::window(&Settings::default());
    let size = window.size();
    let spawn = move |mut commands: Commands, mut images: ResMut<Assets<Image>>| {
        let mut sprite = |side, size| Sprite {
            image: images.add(noise(side)),
            ..Sprite::sized(size)
        };
        commands.spawn(widgets::flat_camera());
        commands.spawn(sprite(GROUND_SIDE, size));
        let (soldier, mut dice) = (sprite(FIGURE_SIDE, Vec2::splat(pixels)), Dice::new(1));
        for _ in 0..sprites {
            let [x, y] = size
                .to_array()
                .map(|length| dice.below(length as usize) as f32 - length / 2.0);
            commands.spawn((Soldier, soldier.clone(), Transform::from_xyz(x, y, 1.0)));
        }
    };
    let sway = |mut places: Query<&mut Transform, With<Soldier>>, time: Res<Time>| {
        let step = 20.0 * time.elapsed_secs().cos() * time.delta_secs();
        places
            .iter_mut()
            .for_each(|mut place| place.translation.x += step);
    };
    let count = move |mut commands: Commands,
                      time: Res<Time<Real>>,
                      mut frames: Local<u32>,
                      mut played: Local<f64>| {
        *frames += 1;
        if *frames > WARM_UP && *played < seconds {
            *played += time.delta_secs_f64();
            if *played >= seconds {
                println!(
                    "{}",
                    json!({"sprites": sprites, "fps": f64::from(*frames - WARM_UP) / *played})
                );
                commands.write_message(AppExit::Success);
            }
        }
    };
    let mut app = App::new();
    app.add_plugins(crate::client::startup::engine(window));
    app.insert_resource(bevy::winit::WinitSettings::continuous());
    app.add_systems(Startup, spawn)
        .add_systems(Update, (sway, count))
        .run();
}
