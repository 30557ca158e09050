//! All that is seen above the skyline.

mod ridges;
mod weather;

use std::f32::consts::TAU;

use bevy_egui::egui::{Color32, Pos2, Rect, lerp, pos2, vec2};
use serde::{Deserialize, Serialize};

use super::air::{Air, Ambience};
use super::floor::vignette;
use super::mesh::{self, Tint, sheer, solid, vertex};
use super::noise::{NoiseMap, ramp};
use super::place::Place;
use super::recipe::Setting;
use super::sprites::{DetailLevel, Prop};
use super::textures::{picture, tiled};
use crate::battle::Light;
use crate::client::battle::field::canvas::{Canvas, Layer, Shape, Stamp, Texture};
use crate::client::battle::field::frame::tint_of;
use crate::client::battle::field::noise;
use ridges::Range;

/// The usual height of the sky, as a share of the view's. All that is in it is sized by this.
const SKY_HEIGHT: f32 = 0.22;

/// The pictures of a sky.
#[derive(Serialize, Deserialize)]
pub struct SkyArt {
    clouds: Texture,
    ranges: Vec<Range>,
    sun: Prop,
    moon: Prop,
    /// In place of both.
    luminary: Option<Prop>,
    fish: Option<Prop>,
}

impl SkyArt {
    pub fn new(place: &Place) -> Self {
        let draw = |drawing| Prop::draw(place, drawing, DetailLevel::Small);
        let ridges = (0..).zip(&place.recipe().ridges);
        Self {
            clouds: clouds(),
            ranges: ridges
                .map(|(seed, ridge)| Range::new(place, ridge, seed))
                .collect(),
            sun: draw("sun"),
            moon: draw("moon"),
            luminary: place.recipe().luminary.as_deref().map(draw),
            fish: place.is_under_water.then(|| draw("fish")),
        }
    }

    /// All that lies behind the ground.
    pub fn paint<'a>(
        &'a self,
        canvas: &mut Canvas<'a>,
        place: &Place,
        ambience: &Ambience,
        air: &Air,
    ) {
        let area = paint_gradient(canvas, air);
        let is_starry =
            place.setting == Setting::Void || (place.has_sky && ambience.light == Light::Night);
        if is_starry {
            stars(canvas, area, ambience.seconds, 1.0 - air.overcast);
        }
        self.paint_luminary(canvas, area, place, ambience, air);
        self.paint_clouds(canvas, area, ambience, air);
        for (order, colour) in (0_u8..).zip(ambience.magic()) {
            aurora(
                canvas,
                area,
                colour,
                0.5 * ambience.seconds + 2.1 * f32::from(order),
            );
        }
        weather::paint_lightning(canvas, area, ambience);
        let light = tint_of(ambience.daylight());
        for (order, range) in (0_u8..).zip(&self.ranges) {
            let nearness = f32::from(order + 1) / self.ranges.len() as f32;
            // The far hills are lit by the sky, and sink into it as the air thickens.
            let colour =
                light * light.element_sum() / 3.0 * Tint::ONE.lerp(air.haze, 0.5 * air.overcast);
            let hidden = if place.has_sky {
                air.fog * (1.25 - 0.55 * nearness)
            } else {
                0.0
            };
            range.paint(
                canvas,
                area,
                nearness,
                if place.has_sky { colour } else { light },
                1.0 - hidden,
            );
        }
        if let Some(fish) = &self.fish {
            weather::paint_shoals(canvas, area, fish, ambience.seconds, air.gradient[0]);
        }
    }

    fn paint_luminary<'a>(
        &'a self,
        canvas: &mut Canvas<'a>,
        area: Rect,
        place: &Place,
        ambience: &Ambience,
        air: &Air,
    ) {
        let (luminary, height, glow) = match (&self.luminary, ambience.light) {
            (Some(own), _) => (own, 0.62, 0.25),
            _ if !place.has_sky => return,
            (None, Light::Day) => (&self.sun, 0.56, 0.6),
            (None, Light::Night) => (&self.moon, 0.7, 0.2),
            (None, Light::Darkness) => return,
        };
        let (unit, clearness) = (sky_unit(canvas), 1.0 - 0.92 * air.overcast);
        let at = pos2(lerp(area.x_range(), 0.61), area.bottom() - height * unit);
        let halo = Stamp::new(
            Layer::Backdrop,
            Shape::Glow,
            at,
            1.7 * unit,
            solid(air.gradient[2].lerp(Tint::ONE, 0.3)),
        );
        canvas.add(halo.stretched(1.7, 1.0).faded(1.4 * glow * clearness));
        let disc = Stamp::sprite(
            Layer::Backdrop,
            &luminary.sprite,
            at,
            unit / 300.0,
            Color32::WHITE,
        );
        canvas.add(disc.faded(clearness));
    }

    fn paint_clouds(&self, canvas: &mut Canvas, area: Rect, ambience: &Ambience, air: &Air) {
        let (unit, (colour, thickness)) = (sky_unit(canvas), air.clouds);
        let view = canvas.viewport.view;
        // A thickness beyond 1 is a second bank.
        let second = if ambience.has_extras {
            thickness - 1.0
        } else {
            0.0
        };
        for (bank, thickness) in [(1.0, thickness.min(1.0)), (1.7, second)] {
            let drift = bank * (0.37 + (0.003 + 0.012 * air.overcast) * ambience.seconds);
            let clouds = mesh::sheet([8, 8], |across, down| {
                let point = area.lerp_inside(vec2(across, down));
                let height = (area.bottom() - point.y) / unit;
                // They flatten towards the horizon.
                let uv = pos2(
                    point.x / (9.0 * unit) + drift,
                    bank - 0.9 * (height + 0.02).sqrt(),
                );
                let colour = colour.lerp(air.gradient[2], 0.5 * down) * vignette(view, point);
                vertex(
                    point,
                    uv,
                    sheer(colour, thickness * ramp(height, 0.15, 0.6)),
                )
            });
            canvas.mesh(Layer::Backdrop, Some(&self.clouds), clouds);
        }
    }

    /// All that falls or drifts in front of the armies.
    pub fn paint_weather(
        &self,
        canvas: &mut Canvas,
        place: &Place,
        ambience: &Ambience,
        air: &Air,
    ) {
        weather::paint(canvas, place, ambience, air, &self.clouds);
    }
}

/// The usual height of the sky, in points.
fn sky_unit(canvas: &Canvas) -> f32 {
    SKY_HEIGHT * canvas.viewport.view.height()
}

/// Returns the part of the view that is sky.
pub fn paint_gradient(canvas: &mut Canvas, air: &Air) -> Rect {
    let view = canvas.viewport.view;
    let area = view.with_max_y(canvas.viewport.skyline() + 1.0);
    let gradient = mesh::sheet([8, 10], |across, down| {
        let point = area.lerp_inside(vec2(across, down));
        vertex(
            point,
            Pos2::ZERO,
            solid(air.at(down) * vignette(view, point).sqrt()),
        )
    });
    canvas.mesh(Layer::Backdrop, None, gradient);
    area
}

/// White where they are lit from above, and grey beneath.
fn clouds() -> Texture {
    let size = [1024, 256];
    let vapour = NoiseMap::new(size, [5, 5], 5, 20);
    tiled(&picture(size, |x, y| {
        let (own, above) = (vapour.at(x, y), vapour.at(x, (y + size[1] - 5) % size[1]));
        let shade = ramp(above - own, -0.1, 0.15);
        let colour = Tint::ONE.lerp(Tint::new(0.8, 0.82, 0.9), shade);
        (
            colour,
            0.35 * ramp(own, -0.15, 0.15) + 0.65 * ramp(own, 0.08, 0.3),
        )
    }))
}

fn stars(canvas: &mut Canvas, area: Rect, seconds: f32, clearness: f32) {
    for star in 0..170 {
        let at = area.lerp_inside(vec2(noise(star, 0), noise(star, 1)));
        let twinkle = 0.8 + 0.2 * (2.0 * seconds + TAU * noise(star, 2)).sin();
        let size = 1.3 + 1.9 * noise(star, 3).powi(4);
        let star = Stamp::new(Layer::Backdrop, Shape::Disc, at, size, Color32::WHITE)
            .faded(clearness * twinkle * (1.0 - 0.8 * noise(star, 1)));
        canvas.add(star);
    }
}

/// A curtain of light, which is how an enchantment hangs over the field.
fn aurora(canvas: &mut Canvas, area: Rect, colour: Tint, phase: f32) {
    let curtain = mesh::grid([96, 2], |column, row| {
        let across = column as f32 / 96.0;
        let hem =
            0.42 + 0.13 * (7.0 * across + phase).sin() + 0.05 * (19.0 * across - 1.7 * phase).sin();
        let folds = 0.6 + 0.25 * (61.0 * across + 2.0 * phase).sin() + 0.15 * noise(column, 0);
        let (down, strength) =
            [(hem - 0.5, 0.0), (hem, 0.5 * folds), (hem + 0.06, 0.0)][row as usize];
        let point = area.lerp_inside(vec2(1.06 * across - 0.03 + 0.05 * (hem - down), down));
        vertex(point, Pos2::ZERO, solid(colour * strength).additive())
    });
    canvas.mesh(Layer::Backdrop, None, curtain);
}
