//! Soft shapes for spells and statuses. Places and lengths are in squares, so they suit any board.

use std::f32::consts::{PI, TAU};

use bevy_egui::egui::{Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};

use super::translucent;
use crate::client::prelude::*;
use crate::dice::Dice;

/// The points along a curve.
const CURVE_STEPS: u32 = 20;

#[derive(Clone)]
pub struct Canvas {
    painter: Painter,
    origin: Pos2,
    /// The width of a square, in points.
    cell: f32,
}

/// One of a cloud of sparks, drops or splinters.
#[derive(Clone, Copy)]
pub struct Particle {
    /// A direction. Those of a cloud are spread all round.
    pub way: Vec2,
    /// These three are chance numbers from 0 to 1.
    pub speed: f32,
    pub size: f32,
    pub delay: f32,
}

/// A cloud that is the same in every frame. Another seed gives another.
pub fn particles(seed: u64, count: u8) -> impl Iterator<Item = Particle> {
    let mut dice = Dice::new(seed);
    (0..count).map(move |index| {
        let [turn, speed, size, delay] = [(); 4].map(|()| dice.below(1000) as f32 / 1000.0);
        Particle {
            way: Vec2::angled(TAU * (f32::from(index) + turn) / f32::from(count)),
            speed,
            size,
            delay,
        }
    })
}

/// Rises from 0 to 1 and falls back, as `share` goes from 0 to 1.
pub fn swell(share: f32) -> f32 {
    (share.clamp(0.0, 1.0) * PI).sin().max(0.0)
}

impl Canvas {
    /// With the middle of `square` as its origin.
    pub fn around(painter: &Painter, square: Rect) -> Self {
        Self {
            painter: painter.clone(),
            origin: square.center(),
            cell: square.width(),
        }
    }

    fn point(&self, at: Vec2) -> Pos2 {
        self.origin + at * self.cell
    }

    /// Where a point of the window is on the canvas.
    pub fn place(&self, point: Pos2) -> Vec2 {
        (point - self.origin) / self.cell
    }

    pub fn disc(&self, at: Vec2, radius: f32, colour: Color32, opacity: f32) {
        let colour = translucent(colour, opacity);
        self.painter
            .circle_filled(self.point(at), radius * self.cell, colour);
    }

    /// A disc that fades towards its edge: light, mist or smoke.
    pub fn glow(&self, at: Vec2, radius: f32, colour: Color32, opacity: f32) {
        const RINGS: u32 = 7;
        const SPOKES: u32 = 20;
        let mut mesh = Mesh::default();
        for ring in 0..=RINGS {
            let share = ring as f32 / RINGS as f32;
            let colour = translucent(colour, opacity * (1.0 - share * share).powi(3));
            for spoke in 0..SPOKES {
                let way = Vec2::angled(TAU * spoke as f32 / SPOKES as f32);
                mesh.colored_vertex(self.point(at + way * radius * share), colour);
                if ring > 0 {
                    let [this, next] = [spoke, (spoke + 1) % SPOKES].map(|n| ring * SPOKES + n);
                    mesh.add_triangle(this, next, this - SPOKES);
                    mesh.add_triangle(next, next - SPOKES, this - SPOKES);
                }
            }
        }
        self.painter.add(mesh);
    }

    /// An oval line, with its two radii.
    pub fn ring(&self, at: Vec2, radii: Vec2, width: f32, colour: Color32, opacity: f32) {
        let pen = Stroke::new(width * self.cell, translucent(colour, opacity));
        self.painter.add(Shape::ellipse_stroke(
            self.point(at),
            radii * self.cell,
            pen,
        ));
    }

    pub fn line(&self, points: &[Vec2], width: f32, colour: Color32, opacity: f32) {
        let pen = Stroke::new(width * self.cell, translucent(colour, opacity));
        let points = points.iter().map(|&at| self.point(at)).collect();
        self.painter.line(points, pen);
    }

    /// It must be convex.
    pub fn polygon(&self, corners: &[Vec2], colour: Color32, opacity: f32) {
        let corners = corners.iter().map(|&at| self.point(at)).collect();
        let fill = translucent(colour, opacity);
        self.painter
            .add(Shape::convex_polygon(corners, fill, Stroke::NONE));
    }

    /// A brush stroke. `shape` gives its middle and its width, from 0 at one end to 1 at the other.
    pub fn stroke(&self, colour: Color32, opacity: f32, shape: impl Fn(f32) -> (Vec2, f32)) {
        let (colour, mut mesh) = (translucent(colour, opacity), Mesh::default());
        let at_step = |step: u32| shape(step.min(CURVE_STEPS) as f32 / CURVE_STEPS as f32);
        for step in 0..=CURVE_STEPS {
            let (middle, width) = at_step(step);
            let along = at_step(step + 1).0 - at_step(step.saturating_sub(1)).0;
            let (across, half) = (along.normalized().rot90(), width * self.cell / 2.0);
            // A mesh is not smoothed, so its edges fade over a point.
            let edge = half + half.min(1.0);
            let clear = Color32::TRANSPARENT;
            for (offset, colour) in [
                (-edge, clear),
                (-half, colour),
                (half, colour),
                (edge, clear),
            ] {
                mesh.colored_vertex(self.point(middle) + across * offset, colour);
            }
            for corner in (4 * step..4 * step + 3).filter(|_| step > 0) {
                mesh.add_triangle(corner - 4, corner - 3, corner);
                mesh.add_triangle(corner - 3, corner + 1, corner);
            }
        }
        self.painter.add(mesh);
    }

    /// A stroke that is widest at its head and comes to a point at its tail.
    pub fn streak(&self, tail: Vec2, head: Vec2, width: f32, colour: Color32, opacity: f32) {
        let across = (head - tail).normalized().rot90() * width / 2.0;
        let tip = head - across.rot90();
        self.polygon(&[tail, head + across, tip, head - across], colour, opacity);
    }

    /// A tongue of flame in `colours`, outermost first. It flickers as `phase` changes.
    pub fn flame(&self, foot: Vec2, reach: Vec2, phase: f32, colours: &[Color32], opacity: f32) {
        for (layer, &colour) in colours.iter().enumerate() {
            let reach = reach * (1.0 - 0.26 * layer as f32);
            self.stroke(colour, opacity, |share| {
                let share = share * share;
                let sway = reach.rot90() * 0.13 * share * (phase - share * 6.0).sin();
                let girth = share.sqrt() * (1.0 - share).powf(1.4);
                (foot + reach * share + sway, reach.length() * 1.25 * girth)
            });
        }
    }

    /// A crystal or a splinter, with a lit face and a shaded one.
    pub fn shard(&self, foot: Vec2, reach: Vec2, [lit, shaded]: [Color32; 2], opacity: f32) {
        let across = reach.rot90() * 0.19;
        for (side, colour) in [(across, lit), (-across, shaded)] {
            let face = [
                foot,
                foot + side * 0.6,
                foot + reach * 0.66 + side,
                foot + reach,
            ];
            self.polygon(&face, colour, opacity);
        }
    }

    /// A glint with four points.
    pub fn star(&self, at: Vec2, radius: f32, colour: Color32, opacity: f32) {
        for long in [vec2(radius, 0.0), vec2(0.0, radius)] {
            let short = long.rot90() * 0.2;
            self.polygon(
                &[at + long, at + short, at - long, at - short],
                colour,
                opacity,
            );
        }
    }

    pub fn bubble(&self, at: Vec2, radius: f32, [lit, shaded]: [Color32; 2], opacity: f32) {
        self.disc(at, radius, shaded, opacity);
        self.disc(at, radius * 0.78, lit, opacity);
        self.disc(
            at - Vec2::splat(radius * 0.3),
            radius * 0.24,
            Color32::WHITE,
            opacity,
        );
    }

    /// An icon, turned clockwise by `angle`. `size` is its width and height.
    pub fn icon(
        &self,
        icon: Icon,
        at: Vec2,
        size: Vec2,
        angle: f32,
        [fill, outline]: [Color32; 2],
    ) {
        let rect = Rect::from_center_size(self.point(at), size * self.cell);
        icon.paint_outlined_turned(&self.painter, rect, fill, outline, angle);
    }
}
