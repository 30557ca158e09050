//! What a status looks like on a unit's body, for as long as it lasts.

use bevy_egui::egui::{Color32, Vec2, vec2};

use super::Canvas;
use crate::chess::Status;

/// Each of these is a lit colour and a shaded one.
pub const ICE: [Color32; 2] = [
    Color32::from_rgb(0xe6, 0xf8, 0xff),
    Color32::from_rgb(0x4f, 0xa8, 0xe8),
];
pub const ROCK: [Color32; 2] = [
    Color32::from_rgb(0xb4, 0xb0, 0xa8),
    Color32::from_rgb(0x5c, 0x59, 0x56),
];
pub const VENOM: [Color32; 2] = [
    Color32::from_rgb(0x9c, 0xe8, 0x3c),
    Color32::from_rgb(0x24, 0x68, 0x1c),
];

/// The foot and the reach of the crystals or rocks that hold a unit.
const SPIRES: [(Vec2, Vec2); 6] = [
    (vec2(-0.3, 0.45), vec2(-0.13, -0.52)),
    (vec2(0.3, 0.45), vec2(0.13, -0.44)),
    (vec2(-0.17, 0.46), vec2(-0.04, -0.31)),
    (vec2(0.18, 0.46), vec2(0.05, -0.33)),
    (vec2(-0.05, 0.46), vec2(-0.02, -0.2)),
    (vec2(0.06, 0.46), vec2(0.03, -0.24)),
];

impl Canvas {
    /// On the unit at the origin. `growth` goes from 0 to 1 as the status takes hold.
    pub fn paint_status(&self, status: Status, growth: f32, opacity: f32) {
        match status {
            Status::Frozen => {
                self.glow(vec2(0.0, 0.15), 0.55, ICE[1], 0.35 * growth * opacity);
                for (foot, reach) in SPIRES {
                    self.shard(foot, reach * growth, ICE, 0.88 * opacity);
                }
                self.star(vec2(-0.41, -0.06), 0.09 * growth, Color32::WHITE, opacity);
            }
            Status::Petrified => {
                let crack = [(0.04, -0.28), (-0.04, -0.12), (0.06, 0.0), (-0.03, 0.2)];
                let crack = crack.map(|(x, y)| vec2(x, y * growth));
                self.line(&crack, 0.02, Color32::BLACK, 0.7 * growth * opacity);
                for (foot, reach) in SPIRES {
                    self.shard(foot, reach * 0.62 * growth, ROCK, opacity);
                }
            }
            Status::Poisoned => {
                for (x, y, radius) in [
                    (-0.36, 0.14, 0.065),
                    (-0.4, -0.03, 0.045),
                    (0.37, 0.2, 0.05),
                ] {
                    self.bubble(vec2(x, y), radius * growth, VENOM, opacity);
                }
            }
            Status::Compelled => {
                for (width, colour) in [
                    (0.05, super::INK),
                    (0.026, Color32::from_rgb(0xff, 0xb0, 0x60)),
                ] {
                    self.ring(
                        vec2(0.0, -0.33),
                        vec2(0.25, 0.075) * growth,
                        width,
                        colour,
                        opacity,
                    );
                }
            }
        }
    }
}
