//! Smooth chance that depends on nothing but a place, so that a map always looks the same.

use bevy_egui::egui::{Pos2, Vec2, lerp, vec2};

/// From -1 to 1, with no likeness between one pair of numbers and the next.
pub fn scatter(x: i32, y: i32, salt: u32) -> f32 {
    let mut bits = (x as u32).wrapping_mul(0x9e37_79b1)
        ^ (y as u32).wrapping_mul(0x85eb_ca77)
        ^ salt.wrapping_mul(0xc2b2_ae3d);
    for shift in [15, 13] {
        bits = (bits ^ (bits >> shift)).wrapping_mul(0x2c1b_3c6d);
    }
    (bits >> 8) as f32 / (1 << 23) as f32 - 1.0
}

/// Rolling hills through the values that `at` gives for whole numbers.
pub fn rolling(place: Pos2, at: impl Fn(i32, i32) -> f32) -> f32 {
    let corner = place.floor();
    let ease = |share: f32| share * share * (3.0 - 2.0 * share);
    let (x, y) = (corner.x as i32, corner.y as i32);
    let row = |y| {
        lerp(
            at(x, y)..=at(x.wrapping_add(1), y),
            ease(place.x - corner.x),
        )
    };
    lerp(row(y)..=row(y.wrapping_add(1)), ease(place.y - corner.y))
}

pub fn swell(place: Pos2, wavelength: f32, salt: u32) -> f32 {
    rolling(place / wavelength, |x, y| scatter(x, y, salt))
}

/// Moves a point a little. Cells that share an edge bend it alike, and so still fit together.
pub fn wander(place: Pos2) -> Pos2 {
    let octave = |(salt, wavelength, height): (u32, f32, f32)| -> Vec2 {
        let along = |salt| swell(place, wavelength, salt);
        vec2(along(salt), along(salt + 1)) * height
    };
    [(1, 70.0, 10.0), (3, 27.0, 5.0), (5, 10.0, 1.7)]
        .into_iter()
        .map(octave)
        .fold(place, |place, shift| place + shift)
}
