//! Ranges of hills, peaks and woods on the horizon.

use bevy_egui::egui::{Rect, lerp, pos2, vec2};
use serde::{Deserialize, Serialize};

use super::sky_unit;
use crate::client::battle::field::canvas::{Canvas, Layer, Texture};
use crate::client::battle::field::ground::floor::vignette;
use crate::client::battle::field::ground::mesh::{self, Tint, sheer, tint, vertex};
use crate::client::battle::field::ground::noise::{NoiseMap, ramp};
use crate::client::battle::field::ground::place::Place;
use crate::client::battle::field::ground::recipe::{Relief, Ridge};
use crate::client::battle::field::ground::textures::{picture, tiled};
use crate::client::battle::field::noise;

const WIDTH: usize = 2048;
/// The texture's pixels to the usual height of the sky.
const PIXELS_IN_SKY: f32 = 220.0;
/// Clear rows above the highest summit, and rows that are hidden behind the ground. They keep the
/// texture's top and bottom from blending into each other.
const PADDING: f32 = 8.0;
const SHADE: Tint = Tint::new(0.87, 0.89, 0.94);

#[derive(Serialize, Deserialize)]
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

/// A range's picture while it is being painted.
struct Painting {
    relief: Relief,
    size: [usize; 2],
    tallest: f32,
    crags: NoiseMap,
    rock: Tint,
    /// In shade and in the light.
    snow: [Tint; 2],
    /// The share of the tallest summit above which it is white.
    snowline: f32,
    /// Each is a colour and an opacity.
    pixels: Vec<(Tint, f32)>,
}

impl Painting {
    /// With only a low foot that runs its whole length.
    fn new(place: &Place, ridge: &Ridge, seed: u32) -> Self {
        let tallest = ridge.height * PIXELS_IN_SKY;
        let size = [WIDTH, (tallest + 2.0 * PADDING) as usize];
        let green = ridge.colour.towards(place.weathered(ridge.colour), 0.5);
        let (colour, frost, snowline) = match ridge.of {
            Relief::Hills => (green, 0.75, 2.0),
            Relief::Woods => (green, 0.3, 2.0),
            Relief::SnowyPeaks => (ridge.colour, 0.3, 0.6 - 0.35 * place.snow),
            Relief::Peaks => (ridge.colour, 0.3, 1.0 - 0.7 * place.snow),
            Relief::Mesas | Relief::Spires | Relief::Stalactites => (ridge.colour, 0.3, 2.0),
        };
        let snow = place.climate().snow.map(tint);
        let mut painting = Self {
            relief: ridge.of,
            size,
            tallest,
            crags: NoiseMap::new(size, [48, 1 + size[1] / 40], 3, seed),
            rock: tint(colour).lerp(snow[0], frost * place.snow),
            snow,
            snowline,
            pixels: Vec::new(),
        };
        for y in 0..size[1] {
            let opacity = (0.14 * tallest - painting.height_of(y)).clamp(0.0, 1.0);
            painting.pixels.extend([(painting.rock, opacity); WIDTH]);
        }
        painting
    }

    fn height_of(&self, row: usize) -> f32 {
        self.size[1] as f32 - PADDING - row as f32
    }

    /// Paints one column of a summit, in front of what is there.
    fn add_column(&mut self, summit: &Summit, offset: i32) {
        let (relief, roughness) = (self.relief, self.relief.build().2);
        let x = (summit.x as i32 + offset).rem_euclid(WIDTH as i32) as usize;
        let across = offset as f32 / summit.half_width;
        let [own, next] = [across.abs(), across.abs() + 1.0 / summit.half_width]
            .map(|out| summit.height * relief.profile(out.min(1.0), summit.is_pointed));
        let top = own * (1.0 + roughness * self.crags.at(x, 0));
        let blur = if relief == Relief::Hills { 0.55 } else { 0.012 };
        for y in 0..self.size[1] {
            let (height, crag) = (self.height_of(y), self.crags.at(x, y));
            // A steep edge is softened over more rows.
            let cover = ((top - height) / (1.0 + own - next)).min(1.0);
            if cover <= 0.0 {
                continue;
            }
            let spine = (0.12 + 3.0 * roughness * crag) * (1.0 - height / summit.height);
            let white = ramp(
                height / self.tallest + 0.3 * crag - self.snowline,
                0.0,
                0.02,
            );
            let lit = (self.rock * 1.07).lerp(self.snow[1], white);
            let shaded = (self.rock * SHADE).lerp(self.snow[0], white);
            let face = lit.lerp(shaded, ramp(across - spine, -blur, blur));
            let (colour, opacity) = &mut self.pixels[y * WIDTH + x];
            *opacity += (1.0 - *opacity) * cover;
            *colour = colour.lerp(face, cover / *opacity);
        }
    }
}

/// From the tallest, which is farthest.
fn summits(relief: Relief, tallest: f32, seed: u32) -> Vec<Summit> {
    let (count, spread, _) = relief.build();
    let summit = |number: u32| {
        let own = |aspect| noise(number + 1000 * seed, aspect);
        let height = 0.92 * tallest * (0.42 + 0.58 * own(0));
        Summit {
            x: WIDTH as f32 * (number as f32 + 1.4 * own(1)) / count as f32,
            half_width: spread * height.midpoint(tallest) * (0.8 + 0.5 * own(2)),
            height,
            is_pointed: own(3) < 0.55,
        }
    };
    let mut summits: Vec<_> = (0..count).map(summit).collect();
    summits.sort_by(|a, b| b.height.total_cmp(&a.height));
    summits
}

impl Range {
    pub fn new(place: &Place, ridge: &Ridge, order: u32) -> Self {
        let seed = 31 * place.setting as u32 + order;
        let mut painting = Painting::new(place, ridge, seed);
        for summit in summits(ridge.of, painting.tallest, seed) {
            for offset in -summit.half_width as i32..=summit.half_width as i32 {
                painting.add_column(&summit, offset);
            }
        }
        let [_, middle, horizon] = place.recipe().sky.map(tint);
        let hangs = ridge.of == Relief::Stalactites;
        let distance = if hangs {
            Tint::ZERO
        } else {
            horizon.midpoint(middle)
        };
        let pixmap = picture(painting.size, |x, y| {
            let (colour, opacity) = painting.pixels[y * WIDTH + x];
            let lowness = ramp(painting.height_of(y) / painting.tallest, 0.6, 0.0);
            (
                colour.lerp(painting.rock.lerp(distance, 0.4), lowness),
                opacity,
            )
        });
        Self {
            texture: tiled(&pixmap),
            height: painting.size[1] as f32,
            hangs,
        }
    }

    /// The nearer it is, from 0 to 1, the more it moves with the camera.
    pub fn paint(&self, canvas: &mut Canvas, sky: Rect, nearness: f32, light: Tint, opacity: f32) {
        let viewport = canvas.viewport;
        let scale = sky_unit(canvas) / PIXELS_IN_SKY;
        let shift = viewport.centre.x * 7.0 * nearness * nearness;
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
