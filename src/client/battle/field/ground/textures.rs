//! The textures that are spread over the ground. All of them tile, so a field of any size needs no more.

use std::f32::consts::TAU;

use bevy_egui::egui::{Pos2, pos2, vec2};
use tiny_skia::{LineCap, LineJoin, Paint, PathBuilder, Pixmap, Stroke, Transform};

use super::mesh::{Tint, bytes, tint};
use super::noise::{NoiseMap, cell, ramp};
use super::place::Place;
use super::recipe::Pattern;
use crate::client::battle::field::canvas::{Texture, Wrap};
use crate::client::battle::field::{noise, scatter};
use crate::drawing::Ink;
use crate::files::Rgb;

const FLOOR: usize = 1024;
/// The share of a river's or a road's texture that is water or road. The rest is its banks.
pub const COURSE_SHARE: f32 = 0.62;

/// A picture, given the colour and the opacity of each pixel.
pub fn picture([width, height]: [usize; 2], pixel: impl Fn(usize, usize) -> (Tint, f32)) -> Pixmap {
    let mut pixmap = Pixmap::new(width as u32, height as u32).expect("no side is zero");
    for (y, row) in pixmap.data_mut().chunks_mut(4 * width).enumerate() {
        for (x, channels) in row.as_chunks_mut().0.iter_mut().enumerate() {
            let (colour, opacity) = pixel(x, y);
            *channels = bytes(colour, opacity);
        }
    }
    pixmap
}

pub fn tiled(pixmap: &Pixmap) -> Texture {
    Texture::new(pixmap, Wrap::Repeat)
}

#[inline]
fn speckle(x: usize, y: usize) -> f32 {
    noise((x + 4099 * y) as u32, 0) - 0.5
}

/// Three scales of noise under the place's own pattern, and any snow that lies.
pub fn floor(place: &Place) -> Texture {
    let (recipe, size) = (place.recipe(), [FLOOR; 2]);
    let (broad, fine) = (
        NoiseMap::new(size, [4, 8], 4, 1),
        NoiseMap::new(size, [44, 84], 2, 2),
    );
    let patches = NoiseMap::new(size, [5, 9], 5, 3);
    let [dark, middle, light] = recipe.floor.map(|tone| tint(place.weathered(tone)));
    let patch = tint(place.weathered(recipe.patches.0));
    let patch_level = 0.5 - recipe.patches.1;
    let mut pixmap = picture(size, |x, y| {
        let (broad, fine) = (broad.at(x, y), fine.at(x, y));
        let patchiness = patches.at(x, y) + 0.12 * fine;
        let tone = broad + 0.2 * fine;
        // A few soft steps look painted, where an even blend would look out of focus.
        let shade = 0.4 * ramp(tone, -0.1, -0.17) + 0.6 * ramp(tone, 0.0, -0.6);
        let sun = 0.35 * ramp(tone, 0.1, 0.17) + 0.65 * ramp(tone, 0.0, 0.6);
        let mut colour = middle.lerp(dark, shade).lerp(light, sun);
        colour = colour.lerp(
            patch,
            0.7 * ramp(patchiness, patch_level - 0.08, patch_level + 0.1),
        );
        let wave = |count: f32, bend: f32| (TAU * (count * y as f32 / FLOOR as f32 + bend)).sin();
        match recipe.pattern {
            Pattern::Furrows => colour *= 1.0 + 0.075 * wave(28.0, 0.3 * broad + 0.25 * fine),
            Pattern::Dapples => colour *= 0.92 + 0.17 * ramp(broad + 0.45 * fine, 0.02, 0.3),
            Pattern::Ripples => {
                let crest = ramp(wave(44.0, 3.5 * broad + 0.2 * fine), 0.2, 1.0);
                colour *= 1.02 - 0.1 * crest * ramp(patchiness, 0.3, -0.2);
            }
            Pattern::Pools(water) => {
                let depth = -patchiness;
                colour *= 1.0 - 0.25 * ramp(depth, 0.1, 0.2);
                let water = tint(water) * (1.12 - 0.25 * ramp(depth, 0.21, 0.4));
                colour = colour.lerp(water, 0.85 * ramp(depth, 0.2, 0.225));
            }
            Pattern::Caustics(sunlight) => {
                colour *= 1.0 - 0.04 * wave(44.0, 3.0 * broad);
                let net = ramp(patchiness.abs().min((broad + 0.1 * fine).abs()), 0.06, 0.0);
                colour = colour.lerp(tint(sunlight), 0.24 * net);
            }
            Pattern::Grass | Pattern::Cracks(_) => {}
        }
        (colour * (1.0 + 0.09 * fine + 0.05 * speckle(x, y)), 1.0)
    });
    match recipe.pattern {
        Pattern::Grass | Pattern::Dapples | Pattern::Furrows | Pattern::Pools(_) => {
            blades(
                &mut pixmap,
                place.weathered(recipe.floor[0]).darker(0.15),
                0,
            );
            blades(
                &mut pixmap,
                place.weathered(recipe.floor[2]).lighter(0.1),
                1,
            );
        }
        Pattern::Cracks(colour) => cracks(&mut pixmap, colour, &broad),
        Pattern::Ripples | Pattern::Caustics(_) => {}
    }
    if place.snow > 0.0 {
        let [shade, snow] = place.climate().snow.map(tint);
        let (ground, _) = pixmap.data().as_chunks::<4>();
        let level = 0.55 - 1.1 * place.snow;
        pixmap = picture(size, |x, y| {
            let [red, green, blue, _] = ground[y * FLOOR + x];
            let frosted = tint(Rgb([red, green, blue])).lerp(shade, 0.12 + 0.3 * place.snow);
            let depth = patches.at(x, y) + 0.22 * fine.at(x, y) - level;
            let slope = broad.at(x, (y + 7) % FLOOR) - broad.at(x, y);
            let lit = 0.5 * ramp(depth, 0.0, 0.25) + 0.3 + 2.2 * slope + 0.12 * speckle(x, y);
            let cover = 0.25 * ramp(depth, -0.2, 0.0) + 0.75 * ramp(depth, -0.02, 0.04);
            (frosted.lerp(shade.lerp(snow, lit), cover), 1.0)
        });
    }
    tiled(&pixmap)
}

pub fn stroke(pixmap: &mut Pixmap, points: &[Pos2], width: f32, colour: Rgb, opacity: f32) {
    let mut path = PathBuilder::new();
    for point in points {
        if path.is_empty() {
            path.move_to(point.x, point.y);
        }
        path.line_to(point.x, point.y);
    }
    let (mut paint, Rgb([red, green, blue])) = (Paint::default(), colour);
    paint.set_color_rgba8(red, green, blue, (255.0 * opacity) as u8);
    let stroke = Stroke {
        width,
        line_cap: LineCap::Round,
        line_join: LineJoin::Round,
        ..Stroke::default()
    };
    if let Some(path) = path.finish() {
        pixmap.stroke_path(&path, &paint, &stroke, Transform::identity(), None);
    }
}

fn blades(pixmap: &mut Pixmap, colour: Rgb, aspect: u32) {
    for blade in (0..3500).map(|blade| 2 * blade + aspect) {
        let root = pos2(noise(blade, 1), noise(blade, 2)) * FLOOR as f32;
        let tip = root + vec2(5.0 * noise(blade, 3) - 1.0, -3.0 - 4.0 * noise(blade, 4));
        stroke(pixmap, &[root, tip], 1.0, colour, 0.5);
    }
}

/// The joints of a crooked brick wall, which fade out where `wear` is low.
fn cracks(pixmap: &mut Pixmap, colour: Rgb, wear: &NoiseMap) {
    const CELLS: i32 = 26;
    let side = FLOOR as f32 / CELLS as f32;
    let own = |x: i32, y: i32| cell(x.rem_euclid(CELLS), y.rem_euclid(CELLS));
    let corner = |x, y| (pos2(x as f32, y as f32) + scatter(own(x, y), 5) * 0.75) * side;
    for (x, y) in (-1..=CELLS).flat_map(|y| (-1..=CELLS).map(move |x| (x, y))) {
        let [left, top] = [x, y].map(|line| (line.rem_euclid(CELLS) as f32 * side) as usize);
        let depth = ramp(wear.at(left, top), -0.15, 0.25);
        let down = ((x + y) % 2 == 0).then(|| corner(x, y + 1));
        for end in down.into_iter().chain([corner(x + 1, y)]) {
            let bend = corner(x, y).lerp(end, 0.5) + scatter(own(x, y), 6) * 0.25 * side;
            stroke(
                pixmap,
                &[corner(x, y), bend, end],
                1.0 + depth,
                colour,
                0.55 * depth,
            );
        }
    }
}

/// Light and dark specks, which keep the ground sharp when it is close.
pub fn grain() -> Texture {
    let specks = NoiseMap::new([256; 2], [22, 28], 3, 4);
    tiled(&picture([256; 2], |x, y| match specks.at(x, y) {
        light if light > 0.0 => (Tint::new(1.0, 1.0, 0.85), 0.08 * ramp(light, 0.15, 0.3)),
        dark => (Tint::ZERO, 0.1 * ramp(dark, -0.15, -0.3)),
    }))
}

/// Churned earth, with some of what grew there showing through.
pub fn earth(place: &Place) -> Texture {
    let size = [512; 2];
    let (clods, wear) = (
        NoiseMap::new(size, [26, 44], 2, 5),
        NoiseMap::new(size, [7, 9], 4, 6),
    );
    let slush = place.climate().snow[0];
    let earth = tint(place.recipe().earth.towards(slush, 0.3 * place.snow));
    tiled(&picture(size, |x, y| {
        let (clod, wear) = (clods.at(x, y), wear.at(x, y));
        let relief = 0.1 * ramp(clod, 0.2, 0.3) - 0.14 * ramp(clod, -0.22, -0.32);
        let colour = earth * (1.0 - 0.25 * wear + relief + 0.06 * speckle(x, y));
        (colour, 0.6 + 0.4 * ramp(wear + 0.3 * clod, -0.3, 0.0))
    }))
}

/// Snow that has fallen during the battle.
pub fn fresh_snow(place: &Place) -> Texture {
    let drifts = NoiseMap::new([256; 2], [4, 6], 5, 7);
    let [shade, snow] = place.climate().snow.map(tint);
    tiled(&picture([256; 2], |x, y| {
        let depth = ramp(drifts.at(x, y), -0.3, 0.2);
        (shade.lerp(snow, depth), 0.5 + 0.5 * depth)
    }))
}

/// How far a pixel is from the middle of a course: 1 at the edge of its water or road.
fn from_middle(x: usize, width: usize) -> f32 {
    (2.0 * x as f32 / width as f32 - 1.0).abs() / COURSE_SHARE
}

/// A stretch of river from bank to bank, with its bed showing through.
pub fn river(place: &Place) -> Texture {
    let (size, climate) = ([256, 768], place.climate());
    let (bends, bed) = (
        NoiseMap::new(size, [2, 5], 4, 8),
        NoiseMap::new(size, [20, 84], 2, 9),
    );
    let tones = if place.is_frozen() {
        climate.ice
    } else {
        climate.water
    };
    let [deep, middle, shallow] = tones.map(|tone| match place.recipe().pattern {
        Pattern::Pools(water) if !place.is_frozen() => tint(tone.towards(water, 0.6)),
        _ => tint(tone),
    });
    let sand = climate.sand.towards(place.recipe().earth, 0.25);
    let sand = tint(sand.towards(climate.snow[0], 0.75 * place.snow));
    tiled(&picture(size, |x, y| {
        let (bend, bed) = (bends.at(x, y), bed.at(x, y));
        let out = from_middle(x, size[0]) + 0.17 * bend;
        let pebble = ramp(bed, 0.3, 0.38) - 0.6 * ramp(bed, -0.28, -0.36);
        let water = deep
            .lerp(middle, ramp(out + 0.3 * bend, 0.1, 0.7))
            .lerp(shallow, ramp(out, 0.66, 1.0))
            * (1.0 + 0.13 * pebble * ramp(out, 0.0, 0.8));
        // Anyone can wade it, so its bed and its stones show through.
        let clearness = f32::from(!place.is_frozen());
        let water = water
            .lerp(shallow, 0.3 * clearness)
            .lerp(sand * (0.9 + 0.25 * pebble), 0.2 * clearness)
            .lerp(sand * 0.8, 0.5 * clearness * ramp(bed, 0.42, 0.46));
        let foam = ramp(out, 0.945, 0.97) * (0.4 + 0.6 * bed);
        let bank = sand * (0.72 + 0.28 * ramp(out, 1.03, 1.14) + 0.12 * pebble);
        let colour = (water.lerp(Tint::ONE, foam)).lerp(bank, ramp(out, 0.99, 1.01));
        (colour, ramp(out + 0.12 * bed - 0.2 * bend, 1.36, 1.24))
    }))
}

/// A stretch of road, with two ruts and ragged verges.
pub fn road(place: &Place) -> Texture {
    let (size, climate) = ([256, 768], place.climate());
    let (wear, grit) = (
        NoiseMap::new(size, [3, 8], 4, 10),
        NoiseMap::new(size, [44, 70], 2, 11),
    );
    let dust = climate.sand.towards(place.recipe().earth, 0.42);
    let dust = tint(dust.towards(climate.snow[0], 0.5 * place.snow));
    tiled(&picture(size, |x, y| {
        let (wear, grit, out) = (wear.at(x, y), grit.at(x, y), from_middle(x, size[0]));
        let rut = ramp((out + 0.08 * wear - 0.42).abs(), 0.13, 0.03) * (0.12 + 0.15 * wear);
        let stones = 0.07 * ramp(grit, 0.36, 0.44) + 0.06 * grit;
        let colour = dust * (1.0 + 0.16 * wear - rut + stones + 0.05 * speckle(x, y));
        (
            colour,
            0.88 * ramp(out + 0.45 * wear + 0.2 * grit, 1.12, 0.88),
        )
    }))
}

/// Four blocks along and eight courses up.
pub fn masonry(place: &Place) -> Texture {
    let stains = NoiseMap::new([256; 2], [6, 6], 4, 12);
    let local = Ink::Stone.colour(&place.recipe().inks);
    let stone = tint(place.climate().masonry.towards(local, 0.55));
    tiled(&picture([256; 2], |x, y| {
        let (course, down) = (y / 32, y % 32);
        let shifted = (x + 32 * (course % 2)) % 256;
        let (block, along) = (shifted / 64, shifted % 64);
        let relief = match (along, down) {
            (..3, _) | (_, ..3) => 0.55,
            (..6, _) | (_, ..6) => 1.14,
            (_, 28..) => 0.88,
            _ => 1.0,
        };
        let own = 0.9 + 0.2 * noise((4 * course + block) as u32, 1);
        (stone * relief * (own + 0.16 * stains.at(x, y)), 1.0)
    }))
}
