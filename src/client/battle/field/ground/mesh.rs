//! Colours and sheets of triangles.

use bevy_egui::egui::epaint::Vertex;
use bevy_egui::egui::{Color32, Mesh, Pos2};

pub(super) use crate::client::battle::field::frame::Tint;
use crate::files::Rgb;

pub fn tint(Rgb(channels): Rgb) -> Tint {
    Tint::from_array(channels.map(f32::from)) / 255.0
}

/// Red, green, blue and alpha, with the alpha multiplied in.
#[inline]
pub fn bytes(colour: Tint, opacity: f32) -> [u8; 4] {
    let alpha = 255.0 * opacity.clamp(0.0, 1.0);
    let byte = |channel: f32| (channel.min(1.0) * alpha) as u8;
    [byte(colour.x), byte(colour.y), byte(colour.z), alpha as u8]
}

pub fn sheer(colour: Tint, opacity: f32) -> Color32 {
    let [red, green, blue, alpha] = bytes(colour, opacity);
    Color32::from_rgba_premultiplied(red, green, blue, alpha)
}

pub fn solid(colour: Tint) -> Color32 {
    sheer(colour, 1.0)
}

pub fn vertex(pos: Pos2, uv: Pos2, color: Color32) -> Vertex {
    Vertex { pos, uv, color }
}

/// So many cells across and down, given the vertex at each column and row. Clear cells are left out.
pub fn grid([columns, rows]: [u32; 2], corner: impl Fn(u32, u32) -> Vertex) -> Mesh {
    let mut mesh = Mesh::default();
    for row in 0..=rows {
        (mesh.vertices).extend((0..=columns).map(|column| corner(column, row)));
    }
    for first in (0..rows).flat_map(|row| (0..columns).map(move |x| row * (columns + 1) + x)) {
        let [a, b, c, d] = [first, first + 1, first + columns + 1, first + columns + 2];
        let shows = |index: u32| mesh.vertices[index as usize].color != Color32::TRANSPARENT;
        if [a, b, c, d].into_iter().any(shows) {
            mesh.indices.extend([a, b, c, c, b, d]);
        }
    }
    mesh
}

/// The same, given the vertex at each share of the way across and down.
pub fn sheet(cells: [u32; 2], corner: impl Fn(f32, f32) -> Vertex) -> Mesh {
    grid(cells, |column, row| {
        corner(
            column as f32 / cells[0] as f32,
            row as f32 / cells[1] as f32,
        )
    })
}

/// A line with soft edges.
pub fn line([from, to]: [Pos2; 2], width: f32, colour: Color32) -> Mesh {
    let side = (to - from).normalized().rot90();
    let core = (width - 1.0).max(0.0) / 2.0;
    let colour = colour.gamma_multiply(width.min(1.0));
    let offsets = [-core - 1.0, -core, core, core + 1.0];
    let colours = [Color32::TRANSPARENT, colour, colour, Color32::TRANSPARENT];
    grid([3, 1], |across, end| {
        let at = [from, to][end as usize] + side * offsets[across as usize];
        vertex(at, Pos2::ZERO, colours[across as usize])
    })
}
