//! A bolt of lightning, with its forks and its glare.

use bevy_egui::egui::{Color32, Pos2};

use crate::client::battle::field::canvas::{Canvas, Layer, Shape, Stamp};
use crate::client::battle::field::{noise, scatter};

/// The points from one kink to the next, for a bolt one point wide.
const KINK: f32 = 12.0;

/// The same `pattern` gives the same kinks.
pub(super) fn forked(
    canvas: &mut Canvas,
    [from, to]: [Pos2; 2],
    width: f32,
    pattern: u32,
    colour: Color32,
    strength: f32,
) {
    let kinks = (from.distance(to) / (KINK * width)).clamp(3.0, 22.0) as u32;
    let step = (to - from) / kinks as f32;
    let mut tail = from;
    for kink in 1..=kinks {
        let stray = if kink == kinks {
            0.0
        } else {
            0.9 * step.length()
        };
        let head = from + step * kink as f32 + scatter(pattern, kink) * stray;
        stroke(canvas, [tail, head], width, colour, strength);
        if kink < kinks && noise(pattern, 50 + kink) < 0.3 {
            let side = if noise(pattern, 80 + kink) < 0.5 {
                -0.7
            } else {
                0.7
            };
            let elbow = head + 0.6 * step + side * step.rot90();
            let tip = elbow + 0.8 * step + scatter(pattern, 30 + kink) * step.length();
            stroke(canvas, [head, elbow], 0.55 * width, colour, 0.8 * strength);
            stroke(canvas, [elbow, tip], 0.35 * width, colour, 0.6 * strength);
        }
        tail = head;
    }
}

fn stroke(canvas: &mut Canvas, ends: [Pos2; 2], width: f32, colour: Color32, strength: f32) {
    let line = |width, colour| Stamp::line(Layer::Effects, Shape::Beam, ends, width, colour);
    canvas.add(line(7.0 * width, colour).glowing().faded(0.35 * strength));
    canvas.add(
        line(1.9 * width, Color32::WHITE)
            .stretched(1.04, 1.0)
            .faded(strength),
    );
}
