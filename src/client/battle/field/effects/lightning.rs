//! A bolt of lightning, with its forks and its glare.

use bevy_egui::egui::{Color32, Mesh, Pos2};

use crate::client::battle::field::canvas::{Canvas, Layer};
use crate::client::battle::field::noise;

/// The points from one kink to the next, for a bolt one point wide.
const KINK: f32 = 11.0;

/// The same `pattern` gives the same kinks.
pub(super) fn forked(
    canvas: &mut Canvas,
    [from, to]: [Pos2; 2],
    width: f32,
    pattern: u32,
    colour: Color32,
    strength: f32,
) {
    let kinks = (from.distance(to) / (KINK * width)).clamp(4.0, 24.0) as u32;
    let step = (to - from) / kinks as f32;
    let stray = |aspect: u32| step.rot90() * (noise(pattern, aspect) - 0.5);
    let mut trunk = vec![from];
    trunk.extend((1..kinks).map(|kink| from + step * kink as f32 + 1.1 * stray(kink)));
    trunk.push(to);
    for (kink, &root) in (100..).zip(&trunk[1..trunk.len() - 2]) {
        if noise(pattern, kink) < 0.35 {
            let elbow = root + 0.6 * step + 1.8 * stray(kink + 100);
            let wrist = elbow + 0.6 * step + 0.5 * stray(kink + 200);
            let tip = wrist + 0.5 * step + 1.4 * stray(kink + 100);
            let fork = [root, elbow, wrist, tip];
            stroke(canvas, &fork, 0.45 * width, colour, 0.8 * strength);
        }
    }
    stroke(canvas, &trunk, width, colour, strength);
}

/// A white line in a band of light.
fn stroke(canvas: &mut Canvas, points: &[Pos2], width: f32, colour: Color32, strength: f32) {
    let across = (points[points.len() - 1] - points[0]).normalized().rot90() * width;
    let glare = colour.gamma_multiply(0.45 * strength).additive();
    let (core, clear) = (
        Color32::WHITE.gamma_multiply(strength),
        Color32::TRANSPARENT,
    );
    let section = [
        (-4.0, clear),
        (-0.8, glare),
        (-0.4, core),
        (0.4, core),
        (0.8, glare),
        (4.0, clear),
    ];
    let (mut mesh, row) = (Mesh::default(), section.len() as u32);
    for (first, &point) in (0..).step_by(section.len()).zip(points) {
        for (offset, colour) in section {
            mesh.colored_vertex(point + across * offset, colour);
        }
        for here in (first..first + row - 1).filter(|_| first > 0) {
            mesh.add_triangle(here - row, here - row + 1, here);
            mesh.add_triangle(here, here - row + 1, here + 1);
        }
    }
    canvas.mesh(Layer::Effects, None, mesh);
}
