//! Frame rates for `scripts/bench viewer`: the viewer's, and a bare Bevy scene's to set it beside.

use std::time::Instant;

use bevy::prelude::*;
use serde_json::json;

use super::Viewer;
use super::clock::horizon;
use crate::client::prelude::*;
use crate::client::settings;
use crate::client::shell::Open;
use crate::dice::Dice;

/// Frames in which shaders are still being compiled.
const WARM_UP: u32 = 10;
const SEEKS: usize = 30;
/// About as large as the viewer draws a soldier when it frames 2,000.
const BARE_SPRITE_SIZE: f32 = 14.0;

#[derive(Resource)]
struct Trial {
    level: String,
    seconds: f64,
}

#[derive(Default)]
struct Stopwatch {
    menu_frames: u32,
    opened: Option<Instant>,
    start_ms: Option<u128>,
    /// Each frame's length in seconds, and its sprites.
    frames: Vec<(f64, usize)>,
    seeks_ms: Vec<f64>,
}

/// Opens `level` from the menu, plays it for `seconds`, seeks about in it, and prints the figures.
pub fn viewer_bench(level: String, seconds: f64) -> impl Fn(&mut App) {
    move |app| {
        app.insert_resource(Trial {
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
    trial: Res<Trial>,
    viewer: Option<ResMut<Viewer>>,
    time: Res<Time<Real>>,
    mut watch: Local<Stopwatch>,
) {
    let (Some(mut viewer), Some(opened)) = (viewer, watch.opened) else {
        watch.menu_frames += 1;
        if watch.menu_frames == WARM_UP {
            commands.write_message(Open(trial.level.clone()));
            watch.opened = Some(Instant::now());
        }
        return;
    };
    let Some(start_ms) = watch.start_ms else {
        watch.start_ms = (viewer.scene.tick > 0).then(|| opened.elapsed().as_millis());
        return;
    };
    let played: f64 = watch.frames.iter().map(|frame| frame.0).sum();
    if played < trial.seconds && viewer.clock.is_playing() {
        return watch.frames.push((time.delta_secs_f64(), viewer.sprites));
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
        let figures = json!({
            "units": viewer.playback.setup().deployment.units.len(),
            "sprites": watch.frames.iter().map(|frame| frame.1).sum::<usize>() / watch.frames.len().max(1),
            "fps": watch.frames.len() as f64 / played,
            "start_ms": start_ms,
            "seek_median_ms": watch.seeks_ms[SEEKS / 2],
            "seek_worst_ms": watch.seeks_ms[SEEKS - 1],
        });
        println!("{figures}");
        commands.write_message(AppExit::Success);
    }
}

/// So many moving sprites of one icon, in a window like the game's with nothing else in it.
pub fn bare_bench(sprites: u32, seconds: f64) {
    let window = settings::window(&Settings::default());
    let size = window.size();
    let spawn = move |mut commands: Commands, mut images: ResMut<Assets<Image>>| {
        let (image, layout) = widgets::sprite_sheet(&[Icon("pikeman")]);
        let sprite = Sprite {
            image: images.add(image),
            rect: Some(layout.textures[0].as_rect()),
            ..Sprite::sized(Vec2::splat(BARE_SPRITE_SIZE))
        };
        let mut dice = Dice::new(1);
        commands.spawn(widgets::flat_camera());
        for _ in 0..sprites {
            let [x, y] = size
                .to_array()
                .map(|length| dice.below(length as usize) as f32 - length / 2.0);
            commands.spawn((sprite.clone(), Transform::from_xyz(x, y, 0.0)));
        }
    };
    let sway = |mut places: Query<&mut Transform, With<Sprite>>, time: Res<Time>| {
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
