//! The ground, by terrain and temperature, with its scenery, its edges and any wall.

use bevy_egui::egui::{Color32, Pos2};

use super::canvas::Canvas;
use super::looks::rgb;
use crate::battle::{Field, Level, Scales, Square, Terrain};

pub const WALL: Color32 = Color32::from_rgb(0x8c, 0x88, 0x80);
const FROST: Color32 = Color32::from_rgb(0x6c, 0x78, 0x88);
const SCORCH: Color32 = Color32::from_rgb(0x5e, 0x4c, 0x32);

fn land(terrain: Terrain) -> Color32 {
    rgb(match terrain {
        Terrain::Plain => 0x5d7f3c,
        Terrain::Farm => 0x52562f,
        Terrain::Forest => 0x2b432e,
        Terrain::Mountain => 0x4b4f4d,
        Terrain::Swamp => 0x37432f,
        Terrain::Waste => 0x504634,
        Terrain::Cave => 0x48414a,
        Terrain::Sea => 0x1b4856,
        Terrain::DeepSea => 0x1d3a58,
    })
}

/// Cold frosts the open ground and heat scorches it, more with each step.
fn weathered(colour: Color32, terrain: Terrain, scales: Scales) -> Color32 {
    let steps = if terrain.has_sky() {
        scales.heat as f32
    } else {
        0.0
    };
    if steps < 0.0 {
        colour.lerp_to_gamma(FROST, -0.28 * steps - 0.1)
    } else {
        colour.lerp_to_gamma(SCORCH, 0.22 * steps)
    }
}

pub fn colour(terrain: Terrain, scales: Scales) -> Color32 {
    weathered(land(terrain), terrain, scales)
}

pub fn wall_squares(field: Field) -> impl Iterator<Item = Square> {
    let column = field
        .wall
        .into_iter()
        .flat_map(move |x| (0..field.width).map(move |y| Square::new(x, y)));
    column.filter(move |&square| field.is_wall(square))
}

/// How far above the ground a unit stands, in squares.
pub(super) fn elevation(_: Field, _: Pos2) -> f32 {
    0.0
}

pub(super) fn paint(canvas: &mut Canvas, level: &Level, _: Field) {
    canvas.fill(colour(level.terrain, level.scales));
}
