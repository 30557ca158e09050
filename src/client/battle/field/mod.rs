//! The battlefield as a picture.
//!
//! Each frame is painted afresh from the scene and the events around it, with no animation left
//! running from the frame before. So any tick looks the same, however it was reached.

mod action;
pub mod canvas;
mod crowd;
mod effects;
mod figures;
mod frame;
mod gpu;
pub mod ground;
pub mod looks;
pub mod preview;
mod seating;
mod shots;
mod sprite;
mod stamp;
#[cfg(test)]
mod tests;
mod units;
pub mod viewport;

use std::sync::LazyLock;

use bevy_egui::egui::{self, Color32, Pos2, Rect, vec2};

use crate::battle::{Playback, Presence, ROUND, Scene, Side, UnitId};
use crate::client::battle::side_colour;
use crate::client::look::{Look, Palette};
use crate::jobs::Job;
use action::Action;
pub use canvas::{Canvas, Caption};
use crowd::Crowd;
use figures::Figures;
use ground::Ground;
pub use viewport::Viewport;

/// At normal speed a round lasts two seconds.
pub const TICKS_PER_SECOND: f64 = ROUND as f64 / 2.0;
/// A click this many points from a figure still picks it.
const PICK_MARGIN: f32 = 5.0;

/// The memory that all fields' pictures hold: every sprite and texture, and the GPU's atlas.
pub fn picture_bytes() -> usize {
    sprite::bytes_held() + 4 * (gpu::ATLAS_SIDE as usize).pow(2)
}

/// What the player has asked to see.
#[derive(Clone, Copy, Debug, Default)]
pub struct Overlays {
    pub team_colours: bool,
    pub grid: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quality {
    /// Fewer particles and no shadows, for machines that draw in software.
    Low,
    High,
}

/// How a battle is to be drawn.
#[derive(Clone, Copy)]
pub struct Style {
    pub palette: Palette,
    pub overlays: Overlays,
    /// Reduced motion: nothing glides, flashes or drifts.
    pub still: bool,
    pub blood: bool,
    pub quality: Quality,
    pub pixels_per_point: f32,
}

impl Style {
    /// As the player's settings have it.
    pub fn of(context: &egui::Context) -> Self {
        let settings = context.settings();
        Self {
            palette: context.palette(),
            overlays: Overlays::default(),
            still: settings.reduced_motion,
            blood: settings.blood,
            quality: if settings.low_quality {
                Quality::Low
            } else {
                Quality::High
            },
            pixels_per_point: context.pixels_per_point(),
        }
    }

    /// A side's colour as it is worn, which is deeper than in panels.
    pub fn cloth(&self, side: Side) -> Color32 {
        let [red, green, blue, _] = side_colour(&self.palette, side).to_normalized_gamma_f32();
        let [red, green, blue] = [red, green, blue].map(|share| (226.0 * share.powf(1.45)) as u8);
        Color32::from_rgb(red, green, blue)
    }
}

/// All that is kept from one frame of a battle to the next, which is only what is slow to make.
pub struct Battlefield {
    crowd: Crowd,
    figures: Figures,
    ground: Ground,
}

impl Battlefield {
    /// Returns at once. Pictures are drawn on other threads, as frames ask for them.
    pub fn new(playback: &Playback) -> Self {
        // The first spark should not have to wait for its drawing.
        Job::spawn_nearby(|| LazyLock::force(&effects::recipes::RECIPES));
        Self {
            crowd: Crowd::new(playback),
            figures: Figures::new(playback.setup().clone(), figures::BUDGET_BYTES),
            ground: Ground::of_battle(playback),
        }
    }

    /// Comes before each frame's [`paint`](Self::paint).
    pub fn update(&mut self, playback: &Playback, scene: &Scene, style: &Style) {
        self.crowd.update(playback, scene, style.still);
        self.figures.update();
    }

    /// Whether the last frame had every picture that it wanted.
    pub fn is_ready(&self) -> bool {
        self.ground.is_ready() && self.figures.is_ready()
    }

    pub fn paint<'a>(
        &'a self,
        playback: &'a Playback,
        scene: &'a Scene,
        viewport: Viewport,
        style: &Style,
    ) -> Canvas<'a> {
        let instant = Instant {
            playback,
            scene,
            crowd: &self.crowd,
            figures: &self.figures,
            style: *style,
        };
        let mut canvas = self.ground.paint(&instant, viewport);
        let action = Action::read(playback, scene, style.still);
        if effects::are_ready() {
            effects::paint(&mut canvas, &instant, &action.visuals);
            units::paint(&mut canvas, &instant, &action.gestures);
            canvas.is_unfinished |= !self.figures.finish_frame();
        } else {
            canvas.is_unfinished = true;
        }
        canvas
    }

    /// The part of the window that a unit's body covers.
    pub fn outline(&self, scene: &Scene, viewport: Viewport, unit: UnitId) -> Rect {
        let (Some(view), Some(spot)) = (scene.units.get(unit.0 as usize), self.crowd.spot(unit))
        else {
            return Rect::ZERO;
        };
        let feet = viewport.above(spot.at, spot.lift);
        let height = self.figures.height(view) * units::man(viewport, spot.at);
        let size = match view.presence {
            Presence::Dead => vec2(0.9, 0.4) * height,
            _ => vec2(0.6, 1.0) * height,
        };
        Rect::from_center_size(feet - vec2(0.0, size.y / 2.0), size)
    }

    /// The unit under a point of the window. The living come before the dead.
    pub fn unit_at(&self, scene: &Scene, viewport: Viewport, point: Pos2) -> Option<UnitId> {
        let near = (0..)
            .map(UnitId)
            .zip(&scene.units)
            .filter_map(|(id, unit)| {
                let outline = self.outline(scene, viewport, id);
                let distance = (16.0 * outline.center().distance(point)) as u32;
                (unit.presence != Presence::Fled && outline.expand(PICK_MARGIN).contains(point))
                    .then_some(((unit.presence == Presence::Dead, distance), id))
            });
        near.min_by_key(|&(key, _)| key).map(|(_, id)| id)
    }
}

/// One instant of a battle.
struct Instant<'a> {
    playback: &'a Playback,
    scene: &'a Scene,
    crowd: &'a Crowd,
    figures: &'a Figures,
    style: Style,
}

impl Instant<'_> {
    /// The time by which weather drifts and flames waver.
    fn seconds(&self) -> f32 {
        if self.style.still {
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
    let other = aspect.wrapping_add(100);
    vec2(noise(thing, aspect) - 0.5, noise(thing, other) - 0.5)
}
