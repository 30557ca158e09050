//! The tufts, trees, rocks and buildings of a place, as they are painted.

use bevy_egui::egui::Pos2;
use serde::{Deserialize, Serialize};

use super::air::Ambience;
use super::floor::vignette;
use super::mesh::{Tint, solid};
use super::noise::ramp;
use super::sprites::Prop;
use crate::client::battle::field::canvas::{Canvas, Layer};
use crate::client::battle::field::noise;
use crate::client::battle::field::sprite::as_pair;

/// Tufts fade in between so many points to a square. Any smaller, they would only be speckle.
const TUFTS_FROM: [f32; 2] = [12.0, 20.0];

#[derive(Serialize, Deserialize)]
pub struct Placed {
    #[serde(with = "as_pair")]
    pub at: Pos2,
    pub prop: usize,
    pub size: f32,
    /// A number of its own, by which it differs from the others.
    pub number: u32,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Props {
    pub sprites: Vec<Prop>,
    /// Both from the back to the front.
    pub tufts: Vec<Placed>,
    pub standing: Vec<Placed>,
}

impl Props {
    pub fn paint_tufts<'a>(&'a self, canvas: &mut Canvas<'a>, has_extras: bool) {
        let (viewport, visible) = (canvas.viewport, canvas.viewport.visible().expand(1.0));
        let is_too_far = |tuft: &Placed| viewport.scale(tuft.at) < TUFTS_FROM[0];
        let near = self.tufts[self.tufts.partition_point(is_too_far)..].iter();
        for tuft in
            near.filter(|tuft| visible.contains(tuft.at) && (has_extras || tuft.number % 2 == 0))
        {
            let mut stamp =
                self.sprites[tuft.prop].stamp(Layer::Ground, viewport, tuft.at, tuft.size);
            stamp.colour = solid(Tint::splat(0.95 * vignette(viewport.view, stamp.at)));
            let clearness = ramp(viewport.scale(tuft.at), TUFTS_FROM[0], TUFTS_FROM[1]);
            canvas.add(stamp.stretched(tuft.facing(), 1.0).faded(clearness));
        }
    }

    /// `haze` is the colour of the distance.
    pub fn paint_standing<'a>(
        &'a self,
        canvas: &mut Canvas<'a>,
        ambience: &Ambience,
        haze: Tint,
        fog: f32,
    ) {
        let viewport = canvas.viewport;
        let (view, skyline) = (viewport.view, viewport.skyline());
        for placed in &self.standing {
            let prop = &self.sprites[placed.prop];
            let mut stamp = prop.stamp(Layer::Scenery, viewport, placed.at, placed.size);
            if !canvas.shows(stamp.at, stamp.size.max_elem()) {
                continue;
            }
            let own = 0.88 + 0.12 * noise(placed.number, 7);
            stamp.colour = solid(Tint::splat(own * vignette(view, stamp.at)));
            let distance = ramp(
                (stamp.at.y - skyline) / view.height(),
                0.08 + 0.4 * fog,
                0.0,
            );
            let sway = (1.1 * ambience.seconds + 0.4 * placed.at.x).sin();
            let is_slender = stamp.size.y > 2.0 * stamp.size.x;
            let hazy = stamp.washed(solid(haze), (0.16 + 0.6 * fog) * distance);
            let lean = if is_slender { 0.025 * sway } else { 0.0 };
            canvas.add(
                hazy.stretched(placed.facing(), 1.0)
                    .turned(lean)
                    .faded(1.0 - 0.45 * fog * distance),
            );
        }
    }
}

impl Placed {
    fn facing(&self) -> f32 {
        if self.number % 3 == 1 { -1.0 } else { 1.0 }
    }
}
