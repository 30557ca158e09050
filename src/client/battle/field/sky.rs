//! Weather, darkness, enchantments and the water overhead.

use bevy_egui::egui::{Color32, Pos2, Vec2, vec2};

use super::canvas::{Canvas, Layer, Shape, Stamp};
use super::looks::{self, Style, rgb};
use super::{Instant, noise};
use crate::battle::{Light, Scene, Weather};

const RAIN: Color32 = rgb(0xb4c8dc);
/// How often lightning lights a storm, and for how long.
const LIGHTNING_PERIOD: f32 = 5.0;
const LIGHTNING_SECONDS: f32 = 0.18;

const MOST_ENCHANTMENTS: u32 = 4;

/// The colour of what light there is.
pub(super) fn light(scene: &Scene) -> Color32 {
    let hour = match scene.light {
        Light::Day => Color32::WHITE,
        Light::Night => rgb(0x8c96cd),
        Light::Darkness => rgb(0x5f5a87),
    };
    let overcast = match scene.weather {
        Weather::Storm => rgb(0xb4bed2),
        Weather::Rain => rgb(0xeef2fa),
        Weather::Clear | Weather::Snow | Weather::Mist => Color32::WHITE,
    };
    hour * overcast
}

pub(super) fn paint(canvas: &mut Canvas, instant: &Instant) {
    let seconds = instant.seconds();
    if instant.playback.setup().level.terrain.is_under_water() {
        water(canvas, seconds);
    }
    for (place, &(_, spell)) in (0..MOST_ENCHANTMENTS).zip(&instant.scene.enchantments) {
        motes(
            canvas,
            seconds,
            place,
            looks::family(instant.playback.setup().magic[spell].look()),
        );
    }
    match instant.scene.weather {
        Weather::Clear => {}
        Weather::Rain => rain(canvas, seconds, 170, vec2(-130.0, 620.0)),
        Weather::Storm => {
            rain(canvas, seconds, 340, vec2(-620.0, 820.0));
            lightning(canvas, seconds);
        }
        Weather::Snow => snow(canvas, seconds),
        Weather::Mist => mist(canvas, seconds),
    }
}

/// Where a drop is, that crosses the view at about `velocity` points a second and comes round again.
fn drift(canvas: &Canvas, drop: u32, seconds: f32, velocity: Vec2, margin: f32) -> Pos2 {
    let area = canvas.lens.view.expand(margin);
    let pace = 0.7 + 0.6 * noise(drop, 2);
    let travelled = vec2(noise(drop, 0), noise(drop, 1)) * area.size() + velocity * pace * seconds;
    area.min
        + vec2(
            travelled.x.rem_euclid(area.width()),
            travelled.y.rem_euclid(area.height()),
        )
}

fn rain(canvas: &mut Canvas, seconds: f32, drops: u32, velocity: Vec2) {
    for drop in 0..drops {
        let head = drift(canvas, drop, seconds, velocity, 20.0);
        let streak = Stamp::streak(Layer::Sky, head - velocity * 0.026, head, 1.0, RAIN);
        canvas.add(streak.faded(0.14 + 0.26 * noise(drop, 3)));
    }
}

fn lightning(canvas: &mut Canvas, seconds: f32) {
    let until_next = LIGHTNING_PERIOD - seconds % LIGHTNING_PERIOD;
    if until_next < LIGHTNING_SECONDS {
        let (strike, view) = ((seconds / LIGHTNING_PERIOD) as u32, canvas.lens.view);
        let from = view.lerp_inside(vec2(noise(strike, 0), 0.0));
        canvas
            .add(Stamp::new(Layer::Sky, Shape::Glow, from, view.height(), RAIN).faded(until_next));
        super::effects::bolt(
            canvas,
            from,
            from + vec2(-60.0, 0.25 * view.height()),
            strike,
            RAIN,
        );
    }
}

fn snow(canvas: &mut Canvas, seconds: f32) {
    for flake in 0..260 {
        let sway = vec2(9.0 * (1.3 * seconds + flake as f32).sin(), 0.0);
        let at = drift(canvas, flake, seconds, vec2(-18.0, 60.0), 12.0) + sway;
        let size = 2.5 + 3.0 * noise(flake, 2);
        canvas.add(
            Stamp::new(Layer::Sky, Shape::Disc, at, size, Color32::WHITE)
                .faded(0.4 + 0.5 * noise(flake, 3)),
        );
    }
}

fn mist(canvas: &mut Canvas, seconds: f32) {
    for bank in 0..16 {
        let at = drift(canvas, bank, seconds, vec2(14.0, 0.0), 0.0);
        let view = canvas.lens.view;
        // It thins towards the sides, where it would otherwise jump across.
        let thickness = (5.0 * (0.5 - ((at.x - view.center().x) / view.width()).abs())).min(1.0);
        let length = view.width() * (0.45 + 0.3 * noise(bank, 3));
        canvas.add(
            Stamp::new(Layer::Sky, Shape::Glow, at, length, rgb(0xd2dadf))
                .stretched(1.0, 0.3)
                .faded(0.08 * thickness),
        );
    }
}

/// An enchantment hangs over the field as a few of its family's signs.
fn motes(canvas: &mut Canvas, seconds: f32, enchantment: u32, style: Style) {
    for mote in (0..12).map(|mote| 1000 * (enchantment + 1) + mote) {
        let at = drift(canvas, mote, seconds, vec2(6.0, -22.0), 12.0);
        canvas.add(Stamp::new(Layer::Sky, style.icon, at, 14.0, style.colour).faded(0.22));
    }
}

/// Shafts of light from the surface, and rising bubbles.
fn water(canvas: &mut Canvas, seconds: f32) {
    let (view, foam) = (canvas.lens.view, rgb(0x9fe0ea));
    for shaft in 0..6 {
        let across =
            (shaft as f32 + noise(shaft, 0)) / 6.0 + 0.02 * (0.4 * seconds + shaft as f32).sin();
        let beam = Stamp::new(
            Layer::Sky,
            Shape::Glow,
            view.lerp_inside(vec2(across, 0.1)),
            view.height(),
            foam,
        );
        canvas.add(beam.stretched(0.13, 1.5).turned(0.3).faded(0.06));
    }
    for bubble in 0..50 {
        let sway = vec2(4.0 * (2.0 * seconds + bubble as f32).sin(), 0.0);
        let at = drift(canvas, bubble, seconds, vec2(0.0, -45.0), 12.0) + sway;
        canvas.add(
            Stamp::new(
                Layer::Sky,
                Shape::Ring,
                at,
                5.0 + 7.0 * noise(bubble, 2),
                foam,
            )
            .faded(0.35),
        );
    }
}
