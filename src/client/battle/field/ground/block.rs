//! Boxes of masonry in perspective, outlined like the figures.

use std::ops::RangeInclusive;

use bevy_egui::egui::{Color32, Mesh, Pos2, Rect, pos2, vec2};

use super::mesh::{self, Tint, solid, vertex};
use crate::client::battle::field::Viewport;

/// The squares that the masonry's texture covers each way.
pub const MASONRY_TILE: f32 = 2.2;
pub const OUTLINE: Color32 = Color32::from_rgb(0x1a, 0x16, 0x20);

/// A box of masonry.
pub struct Block {
    pub ground: Rect,
    pub heights: RangeInclusive<f32>,
    /// Whether it runs on into the next row, and into the one before, with no edge to draw.
    pub joins_nearer: bool,
    pub joins_farther: bool,
}

impl Block {
    pub fn new(ground: Rect, heights: RangeInclusive<f32>) -> Self {
        Self {
            ground,
            heights,
            joins_nearer: false,
            joins_farther: false,
        }
    }

    /// Adds its top and whichever sides face the camera, each lit from the upper left.
    pub fn add_to(&self, mesh: &mut Mesh, viewport: Viewport) {
        let (ground, (&base, &top)) = (self.ground, (self.heights.start(), self.heights.end()));
        let width = (viewport.scale(ground.center()) / 26.0).clamp(0.5, 2.6);
        let edge = |mesh: &mut Mesh, ends: [(Pos2, f32); 2]| {
            let ends = ends.map(|(at, height)| viewport.above(at, height));
            mesh.append(mesh::line(ends, width, OUTLINE));
        };
        let side = |mesh: &mut Mesh, from: Pos2, to: Pos2, light: Tint, upright: [bool; 2]| {
            if viewport.to_window(from).x >= viewport.to_window(to).x {
                return;
            }
            mesh.append(mesh::sheet([1, 1], |along, up| {
                let (at, height) = (from.lerp(to, along), base + (top - base) * up);
                let uv = pos2(at.x + at.y, -height) / MASONRY_TILE;
                let shade = 0.76 + 0.24 * height.min(1.0);
                vertex(viewport.above(at, height), uv, solid(light * shade))
            }));
            edge(mesh, [(from, base), (to, base)]);
            for (at, _) in [from, to]
                .into_iter()
                .zip(upright)
                .filter(|&(_, shows)| shows)
            {
                edge(mesh, [(at, base), (at, top)]);
            }
        };
        let [far_left, far_right] = [ground.left_top(), ground.right_top()];
        let [near_left, near_right] = [ground.left_bottom(), ground.right_bottom()];
        let (far_end, near_end) = (!self.joins_farther, !self.joins_nearer);
        side(
            mesh,
            far_left,
            near_left,
            Tint::new(0.86, 0.84, 0.82),
            [far_end, near_end],
        );
        side(
            mesh,
            near_right,
            far_right,
            Tint::new(0.55, 0.56, 0.64),
            [near_end, far_end],
        );
        if near_end {
            side(
                mesh,
                near_left,
                near_right,
                Tint::new(0.68, 0.68, 0.74),
                [true; 2],
            );
        }
        mesh.append(mesh::sheet([1, 1], |across, down| {
            let at = ground.lerp_inside(vec2(across, down));
            let uv = pos2(at.x, 0.6 * at.y) / MASONRY_TILE;
            vertex(viewport.above(at, top), uv, Color32::WHITE)
        }));
        for (from, to, shows) in [
            (far_left, near_left, true),
            (far_right, near_right, true),
            (far_left, far_right, far_end),
            (near_left, near_right, near_end),
        ] {
            if shows {
                edge(mesh, [(from, top), (to, top)]);
            }
        }
    }
}
