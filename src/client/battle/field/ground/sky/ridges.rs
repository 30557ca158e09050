//! Ranges of hills, peaks and woods on the horizon.

use bevy_egui::egui::{Rect, lerp, pos2, vec2};

use super::super::super::canvas::{Canvas, Layer, Texture};
use super::super::super::noise;
use super::super::floor::vignette;
use super::super::mesh::{self, Tint, sheer, tint, vertex};
use super::super::noise::{Sheet, ramp};
use super::super::place::Place;
use super::super::recipe::{Relief, Ridge};
use super::super::textures::{picture, tiled};
use super::sky_unit;

const WIDTH: usize = 2048;
/// The texture's pixels to the usual height of the sky.
const PIXELS_IN_SKY: f32 = 220.0;
/// Clear rows above the highest summit, and rows that are hidden behind the ground. They keep the
/// texture's top and bottom from blending into each other.
const PADDING: f32 = 8.0;

pub struct Range {
    texture: Texture,
    /// In pixels.
    height: f32,
    hangs: bool,
}

/// One hill or tree, in pixels.
struct Summit {
    x: f32,
    half_width: f32,
    height: f32,
    is_pointed: bool,
}

impl Relief {
    /// How many summits the range has, how wide they are for their height, and how rough.
    fn build(self) -> (u32, f32, f32) {
        match self {
            Self::Hills => (15, 4.6, 0.07),
            Self::Peaks | Self::SnowyPeaks => (22, 1.75, 0.2),
            Self::Mesas => (10, 1.7, 0.05),
            Self::Woods => (420, 0.4, 0.0),
            Self::Spires | Self::Stalactites => (64, 0.36, 0.1),
        }
    }

    /// The share of its height that a summit has at a share of the way out to its foot.
    fn profile(self, out: f32, is_pointed: bool) -> f32 {
        match self {
            Self::Hills => ramp(out, 1.0, 0.0),
            Self::Peaks | Self::SnowyPeaks => (1.0 - out).powf(1.15),
            Self::Mesas => 0.55 * ramp(out, 0.5, 0.42) + 0.45 * ((1.0 - out) / 0.55).min(1.0),
            Self::Woods if is_pointed => 1.0 - 0.85 * out,
            Self::Woods => 0.45 + 0.4 * (1.0 - out * out).sqrt(),
            Self::Spires | Self::Stalactites => (1.0 - out).powf(1.7),
        }
    }
}

impl Range {
    pub fn new(place: &Place, ridge: &Ridge, order: u32) -> Self {
        let (relief, seed) = (ridge.of, 31 * place.setting as u32 + order);
        let (count, spread, roughness) = relief.build();
        let tallest = ridge.height * PIXELS_IN_SKY;
        let size = [WIDTH, (tallest + 2.0 * PADDING) as usize];
        let crags = Sheet::new(size, [48, 1 + size[1] / 40], 3, seed);
        let mut summits: Vec<_> = (0..count)
            .map(|number| {
                let own = |aspect| noise(number + 1000 * seed, aspect);
                let height = 0.92 * tallest * (0.42 + 0.58 * own(0));
                Summit {
                    x: WIDTH as f32 * (number as f32 + 1.4 * own(1)) / count as f32,
                    half_width: spread * height.midpoint(tallest) * (0.8 + 0.5 * own(2)),
                    height,
                    is_pointed: own(3) < 0.55,
                }
            })
            .collect();
        summits.sort_by(|a, b| b.height.total_cmp(&a.height));

        let is_green = matches!(relief, Relief::Hills | Relief::Woods);
        let rock = if is_green {
            ridge.colour.towards(place.weathered(ridge.colour), 0.5)
        } else {
            ridge.colour
        };
        let [shaded_snow, snow] = place.climate().snow.map(tint);
        let rock = tint(rock).lerp(
            shaded_snow,
            place.snow * if relief == Relief::Hills { 0.75 } else { 0.3 },
        );
        let snowline = match relief {
            Relief::SnowyPeaks => 0.6 - 0.35 * place.snow,
            Relief::Peaks => 1.0 - 0.7 * place.snow,
            _ => 2.0,
        };
        let [_, middle, horizon] = place.recipe().sky.map(tint);
        let hangs = relief == Relief::Stalactites;
        let mist = if hangs {
            rock * 0.6
        } else {
            rock.lerp(horizon.lerp(middle, 0.5), 0.4)
        };

        // Each is a colour and an opacity. The range has a low foot that runs its whole length.
        let above_foot = |y: usize| size[1] as f32 - PADDING - y as f32;
        let foot = |y| (rock, (0.14 * tallest - above_foot(y)).clamp(0.0, 1.0));
        let mut pixels: Vec<_> = (0..size[1]).flat_map(|y| [foot(y); WIDTH]).collect();
        for summit in &summits {
            for offset in -summit.half_width as i32..=summit.half_width as i32 {
                let x = (summit.x as i32 + offset).rem_euclid(WIDTH as i32) as usize;
                let across = offset as f32 / summit.half_width;
                let profile =
                    |out: f32| summit.height * relief.profile(out.min(1.0), summit.is_pointed);
                let top = profile(across.abs()) * (1.0 + roughness * crags.at(x, 0));
                // A steep edge is softened over more rows.
                let softness = 1.0
                    + (profile(across.abs()) - profile(across.abs() + 1.0 / summit.half_width))
                        .abs();
                for y in (0..size[1]).filter(|&y| above_foot(y) < top) {
                    let (height, crag) = (above_foot(y), crags.at(x, y));
                    let below_summit = 1.0 - height / summit.height;
                    let spine = across - (0.12 + 3.0 * roughness * crag) * below_summit;
                    let shade = if relief == Relief::Hills {
                        ramp(spine, -0.5, 0.6)
                    } else {
                        ramp(spine, -0.012, 0.012)
                    };
                    let white = ramp(height / tallest + 0.3 * crag, snowline, snowline + 0.02);
                    let lit = (rock * 1.07).lerp(snow, white);
                    let dark = (rock * Tint::new(0.87, 0.89, 0.94)).lerp(shaded_snow, white);
                    let cover = ((top - height) / softness).min(1.0);
                    let (colour, opacity) = &mut pixels[y * WIDTH + x];
                    *opacity += (1.0 - *opacity) * cover;
                    *colour = colour.lerp(lit.lerp(dark, shade), cover / opacity.max(0.001));
                }
            }
        }
        let pixmap = picture(size, |x, y| {
            let (colour, opacity) = pixels[y * WIDTH + x];
            (
                colour.lerp(mist, ramp(above_foot(y) / tallest, 0.6, 0.0)),
                opacity,
            )
        });
        Self {
            texture: tiled(&pixmap),
            height: size[1] as f32,
            hangs,
        }
    }

    /// The nearer it is, from 0 to 1, the more it moves with the camera.
    pub fn paint(&self, canvas: &mut Canvas, sky: Rect, nearness: f32, light: Tint, opacity: f32) {
        let viewport = canvas.viewport;
        let scale = sky_unit(canvas) / PIXELS_IN_SKY;
        let shift = viewport.centre().x * 7.0 * nearness * nearness;
        let (foot, rise) = match self.hangs {
            true => (sky.top(), scale),
            false => (sky.bottom(), -scale),
        };
        let strip = mesh::sheet([8, 1], |across, up| {
            let height = (self.height - 1.5 * PADDING) * up;
            let point = pos2(lerp(sky.x_range(), across), foot + rise * height);
            let pixel = vec2(
                (point.x - sky.center().x) / scale + shift,
                self.height - PADDING - height,
            );
            let uv = pixel / vec2(WIDTH as f32, self.height);
            vertex(
                point,
                uv.to_pos2(),
                sheer(light * vignette(viewport.view, point), opacity),
            )
        });
        canvas.mesh(Layer::Backdrop, Some(&self.texture), strip);
    }
}
