//! Smooth noise: whole sheets of it that tile, and single values anywhere.

use std::f32::consts::TAU;

use bevy_egui::egui::{Pos2, Vec2, lerp};

use crate::client::battle::field::noise;

/// Eases from 0 at `from` to 1 at `to`.
#[inline]
pub fn ramp(value: f32, from: f32, to: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// A number for a cell of an endless grid, to be given to [`noise`].
pub fn cell(x: i32, y: i32) -> u32 {
    x.wrapping_add(y.wrapping_mul(7919)).cast_unsigned()
}

/// From 0 to 1, with about one swell to a unit.
pub fn swell(at: Pos2, aspect: u32) -> f32 {
    let corner = at.floor();
    let value = |x, y| noise(cell(corner.x as i32 + x, corner.y as i32 + y), aspect);
    let row = |y| lerp(value(0, y)..=value(1, y), ramp(at.x - corner.x, 0.0, 1.0));
    lerp(row(0)..=row(1), ramp(at.y - corner.y, 0.0, 1.0))
}

/// Gradient noise for each pixel of a picture, mostly within 0.5 of zero.
pub struct NoiseMap {
    size: [usize; 2],
    values: Vec<f32>,
}

impl NoiseMap {
    /// The first octave has so many `swells` across and down. Each further one has twice as many.
    pub fn new(size: [usize; 2], swells: [usize; 2], octaves: u32, seed: u32) -> Self {
        let values = vec![0.0; size[0] * size[1]];
        let mut sheet = Self { size, values };
        for octave in 0..octaves {
            let swells = swells.map(|count| count << octave);
            sheet.add(swells, 0.58_f32.powi(octave as i32), 16 * seed + octave);
        }
        sheet
    }

    /// Works a row at a time, which leaves one blend of two lines for each pixel.
    fn add(&mut self, [columns, rows]: [usize; 2], strength: f32, seed: u32) {
        let [width, height] = self.size;
        let slopes: Vec<_> = (0..(columns * rows) as u32)
            .map(|corner| Vec2::angled(TAU * noise(corner, seed)) * strength)
            .collect();
        let split = |pixel: usize, swells: usize, pixels: usize| {
            let at = (pixel as f32 + 0.5) * swells as f32 / pixels as f32;
            (at as usize, at.fract(), ramp(at.fract(), 0.0, 1.0))
        };
        let across: Vec<_> = (0..width).map(|x| split(x, columns, width)).collect();
        for (y, values) in self.values.chunks_mut(width).enumerate() {
            let (row, down, blend) = split(y, rows, height);
            let line = |column: usize| {
                let slope = |row: usize| slopes[row % rows * columns + column % columns];
                let (upper, lower) = (slope(row), slope(row + 1));
                let offset = lerp(upper.y * down..=lower.y * (down - 1.0), blend);
                (offset, lerp(upper.x..=lower.x, blend))
            };
            let lines: Vec<_> = (0..=columns).map(line).collect();
            for (value, &(column, along, blend)) in values.iter_mut().zip(&across) {
                let left = lines[column].0 + lines[column].1 * along;
                let right = lines[column + 1].0 + lines[column + 1].1 * (along - 1.0);
                *value += left + (right - left) * blend;
            }
        }
    }

    #[inline]
    pub fn at(&self, x: usize, y: usize) -> f32 {
        self.values[y * self.size[0] + x]
    }
}
