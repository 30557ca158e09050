//! What falls and drifts: rain, snow, mist, lightning, motes, and the water overhead.

use std::f32::consts::TAU;

use bevy_egui::egui::{Color32, Pos2, Rect, Vec2, lerp, pos2, vec2};

use super::sky_unit;
use crate::battle::{Light, Weather};
use crate::client::battle::field::canvas::{Canvas, Layer, Shape, Stamp, Texture};
use crate::client::battle::field::frame::tint_of;
use crate::client::battle::field::ground::air::{Air, Ambience};
use crate::client::battle::field::ground::mesh::{self, Tint, sheer, solid, tint, vertex};
use crate::client::battle::field::ground::noise::ramp;
use crate::client::battle::field::ground::place::Place;
use crate::client::battle::field::ground::sprites::Prop;
use crate::client::battle::field::{noise, scatter};

const RAIN: Color32 = Color32::from_rgb(0xc8, 0xd8, 0xea);
const FOAM: Color32 = Color32::from_rgb(0xb4, 0xec, 0xf0);
/// How often lightning lights a storm, and for how long, in seconds.
const LIGHTNING_PERIOD: f32 = 4.3;
const LIGHTNING_SECONDS: f32 = 0.3;
/// The counts of drops and flakes are for a view of this many square points.
const USUAL_AREA: f32 = 1280.0 * 700.0;

pub fn paint(canvas: &mut Canvas, place: &Place, ambience: &Ambience, air: &Air, clouds: &Texture) {
    let seconds = ambience.seconds;
    let plenty = (canvas.viewport.view.area() / USUAL_AREA).min(2.0)
        * if ambience.has_extras { 1.0 } else { 0.6 };
    let so_many = |count: f32| (count * plenty * ambience.onset) as u32;
    let light = tint_of(ambience.daylight());
    match ambience.weather {
        Weather::Mist if !ambience.has_extras => {}
        Weather::Clear => {}
        Weather::Rain => rain(canvas, seconds, so_many(300.0), vec2(-130.0, 720.0)),
        Weather::Storm => rain(canvas, seconds, so_many(520.0), vec2(-560.0, 900.0)),
        Weather::Snow => snow(canvas, seconds, so_many(340.0)),
        Weather::Mist => mist(
            canvas,
            seconds,
            clouds,
            sheer(air.haze * light, 0.34 * ambience.onset),
        ),
    }
    if place.is_under_water {
        water(canvas, seconds, light);
    }
    let natural =
        (place.recipe().motes).filter(|_| ambience.weather == Weather::Clear && place.snow == 0.0);
    for (swarm, colour) in (0..).zip(natural.map(tint).into_iter().chain(ambience.magic())) {
        motes(
            canvas,
            seconds,
            swarm,
            (46.0 * plenty) as u32,
            solid(colour),
            ambience.light != Light::Day,
        );
    }
}

/// Where a drop is, that crosses the view at about `velocity` points a second and comes round again.
/// The nearer it is, the faster it moves.
fn drift(view: Rect, drop: u32, seconds: f32, velocity: Vec2) -> Pos2 {
    let area = view.expand(24.0);
    let travelled = vec2(noise(drop, 0), noise(drop, 1)) * area.size()
        + velocity * (0.6 + 0.8 * nearness(drop)) * seconds;
    area.min
        + vec2(
            travelled.x.rem_euclid(area.width()),
            travelled.y.rem_euclid(area.height()),
        )
}

fn nearness(drop: u32) -> f32 {
    noise(drop, 2).powi(2)
}

fn rain(canvas: &mut Canvas, seconds: f32, drops: u32, velocity: Vec2) {
    let viewport = canvas.viewport;
    for drop in 0..drops {
        let head = drift(viewport.view, drop, seconds, velocity);
        let tail = head - velocity * (0.018 + 0.03 * nearness(drop));
        let streak = Stamp::streak(Layer::Sky, tail, head, 0.8 + 0.6 * nearness(drop), RAIN);
        canvas.add(streak.faded(0.16 + 0.26 * nearness(drop)));
    }
    let ground = viewport.view.with_min_y(viewport.skyline() + 8.0);
    for splash in 0..drops / 4 {
        let time = 2.2 * seconds + noise(splash, 4);
        let at = ground.center() + scatter(splash, 7 + time as u32) * ground.size();
        let size = 0.4 * viewport.scale(viewport.to_world(at)) * (0.2 + time.fract());
        let ring = Stamp::new(Layer::Scenery, Shape::Ring, at, size, RAIN);
        canvas.add(ring.stretched(1.0, 0.45).faded(0.8 * (1.0 - time.fract())));
    }
}

fn snow(canvas: &mut Canvas, seconds: f32, flakes: u32) {
    for flake in 0..flakes {
        let sway = vec2(9.0 * (1.3 * seconds + flake as f32).sin(), 0.0);
        let at = drift(canvas.viewport.view, flake, seconds, vec2(-22.0, 62.0)) + sway;
        let size = 2.4 + 4.2 * nearness(flake);
        let stamp = Stamp::new(Layer::Sky, Shape::Shadow, at, size, Color32::WHITE);
        canvas.add(stamp.faded(0.6 + 0.4 * noise(flake, 3)));
    }
}

/// Banks that lie thickest in the distance, and leave the nearest ground clear.
fn mist(canvas: &mut Canvas, seconds: f32, clouds: &Texture, colour: Color32) {
    let viewport = canvas.viewport;
    let top = viewport.skyline() - 0.5 * sky_unit(canvas);
    let area = Rect::from_x_y_ranges(
        viewport.view.x_range(),
        top..=lerp(viewport.view.y_range(), 0.85),
    );
    let banks = mesh::sheet([1, 8], |across, down| {
        let drifted = 0.7 * across + 0.006 * (viewport.centre.x + seconds);
        let thickness = ramp(down, 0.0, 0.2) * ramp(down, 1.0, 0.2);
        let uv = pos2(drifted, 1.5 * (down + 0.1).sqrt());
        vertex(
            area.lerp_inside(vec2(across, down)),
            uv,
            colour.gamma_multiply(thickness),
        )
    });
    canvas.mesh(Layer::Sky, Some(clouds), banks);
}

/// It strikes behind the hills, so that nobody takes it for a spell.
pub fn paint_lightning(canvas: &mut Canvas, sky: Rect, ambience: &Ambience) {
    // It comes at the end of each period, so never while the time stands at 0.
    let left = LIGHTNING_PERIOD - ambience.seconds % LIGHTNING_PERIOD;
    if ambience.weather != Weather::Storm || left > LIGHTNING_SECONDS {
        return;
    }
    let (strike, strength) = (
        (ambience.seconds / LIGHTNING_PERIOD) as u32,
        left / LIGHTNING_SECONDS,
    );
    let mut from = sky.lerp_inside(vec2(0.1 + 0.8 * noise(strike, 0), 0.0));
    let flash = Stamp::new(Layer::Backdrop, Shape::Glow, from, 3.0 * sky.height(), RAIN);
    canvas.add(flash.stretched(2.0, 1.0).glowing().faded(0.6 * strength));
    for joint in 1..=8 {
        let to = from + vec2(1.8 * (noise(strike, joint) - 0.5), 1.0) * sky.height() / 8.0;
        let bolt = Stamp::line(
            Layer::Backdrop,
            Shape::Beam,
            [from, to],
            4.0,
            Color32::WHITE,
        );
        canvas.add(bolt.faded(2.0 * strength));
        from = to;
    }
}

/// Pollen by day and fireflies by night, or the sparks of an enchantment.
fn motes(
    canvas: &mut Canvas,
    seconds: f32,
    swarm: u32,
    count: u32,
    colour: Color32,
    is_dark: bool,
) {
    for mote in (0..count).map(|mote| 1000 * (swarm + 1) + mote) {
        let wander = Vec2::angled(0.7 * seconds + TAU * noise(mote, 3)) * 7.0;
        let at = drift(canvas.viewport.view, mote, seconds, vec2(7.0, -9.0)) + wander;
        let glimmer = 0.55 + 0.45 * (1.6 * seconds + TAU * noise(mote, 4)).sin();
        let size = (3.0 + 4.0 * nearness(mote)) * if is_dark { 1.5 } else { 1.0 };
        canvas.add(
            Stamp::new(Layer::Sky, Shape::Glow, at, size, colour)
                .glowing()
                .faded(glimmer),
        );
    }
}

/// Shafts of light from the surface, and rising bubbles.
fn water(canvas: &mut Canvas, seconds: f32, light: Tint) {
    let view = canvas.viewport.view;
    for shaft in 0..7_u8 {
        let own = |aspect| noise(shaft.into(), aspect);
        let top = (f32::from(shaft) + own(0)) / 7.0 + 0.015 * (0.4 * seconds + TAU * own(1)).sin();
        let strength = 0.1 + 0.05 * (0.7 * seconds + TAU * own(2)).sin();
        let beam = mesh::sheet([2, 1], |across, down| {
            let width = (0.025 + 0.05 * own(3)) * (1.0 + 1.2 * down);
            let x = top + (top - 0.9) * 0.25 * down + (across - 0.5) * width;
            let glow =
                tint_of(FOAM) * light * light * strength * f32::from(across == 0.5) * (1.0 - down);
            vertex(
                view.lerp_inside(vec2(x, down * (0.55 + 0.3 * own(4)))),
                Pos2::ZERO,
                solid(glow).additive(),
            )
        });
        canvas.mesh(Layer::Sky, None, beam);
    }
    for bubble in 0..54 {
        let sway = vec2(4.0 * (2.0 * seconds + bubble as f32).sin(), 0.0);
        let at = drift(view, bubble, seconds, vec2(0.0, -45.0)) + sway;
        let size = 4.0 + 9.0 * nearness(bubble);
        canvas.add(Stamp::new(Layer::Sky, Shape::Ring, at, size, FOAM).faded(0.7));
        let glint = at - Vec2::splat(0.18 * size);
        canvas.add(Stamp::new(Layer::Sky, Shape::Glow, glint, 0.5 * size, FOAM).faded(0.7));
    }
}

/// Small fish in the distance, above anything that fights.
pub fn paint_shoals<'a>(
    canvas: &mut Canvas<'a>,
    sky: Rect,
    fish: &'a Prop,
    seconds: f32,
    deep: Tint,
) {
    let unit = sky_unit(canvas);
    for shoal in 0..5 {
        let heading = if shoal % 2 == 0 { 1.0 } else { -1.0 };
        let across = (noise(shoal, 0) + 0.012 * heading * seconds).rem_euclid(1.0);
        let middle = sky.lerp_inside(vec2(1.3 * across - 0.15, 0.2 + 0.4 * noise(shoal, 1)));
        for member in (0..9).map(|member| 16 * shoal + member) {
            let bob = vec2(0.0, 2.0 * (1.5 * seconds + member as f32).sin());
            let at = middle + scatter(member, 2) * vec2(0.8, 0.28) * unit + bob;
            let size = unit * (0.6 + 0.6 * noise(shoal, 3)) / 700.0;
            let stamp = Stamp::sprite(Layer::Backdrop, &fish.sprite, at, size, solid(deep * 0.45));
            canvas.add(stamp.stretched(heading, 1.0).faded(0.6));
        }
    }
}
