//! The battlefield as a picture.
//!
//! Each frame is painted afresh from the scene and the last moment's events, with no animation
//! left running from the frame before. So any tick looks the same, however it was reached.

mod canvas;
mod crowd;
mod effects;
pub mod ground;
mod lens;
pub mod looks;
mod masses;
pub mod preview;
mod sky;
mod sprites;
mod units;

use bevy::prelude::*;

use crate::battle::{Playback, ROUND, Scene};
use crate::client::prelude::*;
pub use canvas::{Canvas, Caption};
pub use crowd::Crowd;
pub use lens::Lens;
pub use sprites::{Pool, Sprites};
pub use units::stature;

/// At normal speed a round lasts two seconds.
pub const TICKS_PER_SECOND: f64 = ROUND as f64 / 2.0;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(sprites::plugin);
}

/// What the player has asked to see.
#[derive(Clone, Copy, Debug, Default)]
pub struct Overlays {
    pub team_colours: bool,
    pub grid: bool,
}

/// One instant of a battle.
pub struct Instant<'a> {
    pub playback: &'a Playback,
    pub scene: &'a Scene,
    pub crowd: &'a Crowd,
    pub palette: Palette,
    pub overlays: Overlays,
    /// Reduced motion: nothing glides, flashes or drifts.
    pub still: bool,
}

impl<'a> Instant<'a> {
    pub fn paint(&self, lens: Lens) -> Canvas<'a> {
        let mut canvas = Canvas::new(lens, sky::light(self.scene));
        let field = self.playback.field();
        ground::paint(&mut canvas, &self.playback.setup().level, field);
        if self.overlays.grid {
            ground::grid(&mut canvas, field);
        }
        let gestures = effects::paint(&mut canvas, self);
        units::paint(&mut canvas, self, &gestures);
        sky::paint(&mut canvas, self);
        canvas
    }

    /// The time by which weather drifts and flames waver.
    fn seconds(&self) -> f32 {
        if self.still {
            0.0
        } else {
            (f64::from(self.scene.tick) / TICKS_PER_SECOND) as f32
        }
    }
}

/// A number from 0 to 1 that looks random but is always the same for the same pair.
fn noise(thing: u32, aspect: u32) -> f32 {
    let mut bits =
        thing.wrapping_mul(0x9e37_79b1) ^ aspect.wrapping_add(1).wrapping_mul(0x85eb_ca77);
    bits = (bits ^ bits >> 15).wrapping_mul(0x2c1b_3c6d);
    bits = (bits ^ bits >> 12).wrapping_mul(0x297a_2d39);
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// A fixed offset of up to half a unit each way.
fn scatter(thing: u32, aspect: u32) -> egui::Vec2 {
    egui::vec2(noise(thing, aspect) - 0.5, noise(thing, aspect + 100) - 0.5)
}
