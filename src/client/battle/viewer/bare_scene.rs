//! The baseline of `scripts/bench viewer`: the frame rate of plain Bevy sprites.

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use serde_json::json;

use super::benchmark::WARM_UP;
use crate::client::prelude::*;
use crate::client::settings;
use crate::dice::Dice;

/// Of the textures, in pixels.
const GROUND_SIDE: u32 = 1024;
const FIGURE_SIDE: u32 = 64;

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
