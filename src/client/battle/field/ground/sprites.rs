//! Drawings made into sprites, in a place's own colours.

use bevy_egui::egui::{Color32, Pos2, vec2};
use serde::{Deserialize, Serialize};
use tiny_skia::{Pixmap, Transform};

use super::mesh::{bytes, tint};
use super::noise::swell;
use super::place::Place;
use super::recipe::Recipes;
use crate::client::battle::field::Viewport;
use crate::client::battle::field::canvas::{Layer, Sprite, Stamp};
use crate::drawing::{Colours, Ink, Shape, Sketch};
use crate::files::Rgb;

/// The units of a drawing to the length of a square.
const UNITS_IN_SQUARE: f32 = 87.0;

/// A drawing that can be stood on the field.
#[derive(Clone, Serialize, Deserialize)]
pub struct Prop {
    pub sprite: Sprite,
    pixels_in_square: f32,
    /// Whether it has a light of its own, which the dark does not dim.
    is_luminous: bool,
}

/// How finely a drawing is made.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum DetailLevel {
    /// It lies underfoot, where the camera comes closest, and takes its `Leaf` from the ground.
    Small,
    /// It stands beyond the field and gathers snow. It has the place's leaves of this number.
    Large(usize),
}

impl Prop {
    pub fn draw(place: &Place, drawing: &str, grade: DetailLevel) -> Self {
        let (leaf, scale, outline) = match grade {
            DetailLevel::Small => (place.weathered(place.recipe().floor[2]), 1.5, 1.6),
            DetailLevel::Large(variant) => (place.leaves()[variant], 0.8, 2.2),
        };
        let mut colours: Colours = place.recipe().inks.clone();
        colours.insert(Ink::Leaf, leaf);
        let mut sketch = Sketch::new(outline);
        sketch.add(
            shapes(drawing),
            Transform::from_scale(scale, scale),
            &colours,
        );
        let mut picture = sketch.picture();
        if grade != DetailLevel::Small && place.snow > 0.3 {
            add_snow(&mut picture.pixmap, place);
        }
        let [x, y] = picture.feet;
        Self {
            sprite: Sprite::new(picture.pixmap, vec2(x, y)),
            pixels_in_square: scale * UNITS_IN_SQUARE,
            is_luminous: shapes(drawing)
                .iter()
                .any(|shape| matches!(shape, Shape::Glow(..))),
        }
    }

    /// The squares that it reaches to either side of its foot, and above it.
    pub fn reach(&self) -> (f32, f32) {
        let (size, foot) = (self.sprite.size(), self.sprite.anchor());
        let sideways = foot.x.max(size.x - foot.x);
        (
            sideways / self.pixels_in_square,
            foot.y / self.pixels_in_square,
        )
    }

    /// Standing at a position on the field, at so many times its own size.
    pub fn stamp(&self, layer: Layer, viewport: Viewport, at: Pos2, size: f32) -> Stamp<'_> {
        let scale = size * viewport.scale(at) / self.pixels_in_square;
        let point = viewport.to_window(at);
        Stamp {
            glow: if self.is_luminous { 0.05 } else { 0.0 },
            ..Stamp::sprite(layer, &self.sprite, point, scale, Color32::WHITE)
        }
    }
}

fn shapes(drawing: &str) -> &'static [Shape] {
    &Recipes::built_in().drawings[drawing]
}

/// Whitens the first few pixels below each outline, which is where snow would settle.
fn add_snow(pixmap: &mut Pixmap, place: &Place) {
    const DARKEST_FILL: u32 = 125;
    let width = pixmap.width() as usize;
    let (pixels, _) = pixmap.data_mut().as_chunks_mut::<4>();
    let snow: Rgb = place.climate().snow[1];
    for x in 0..width {
        let unevenness = swell(Pos2::new(x as f32 / 7.0, 0.0), 5);
        let depth = (place.snow * (9.0 + 9.0 * unevenness)) as u32;
        let mut left = 0;
        for pixel in pixels[x..].iter_mut().step_by(width) {
            let brightness: u32 = pixel[..3].iter().copied().map(u32::from).sum();
            if pixel[3] < u8::MAX {
                left = 0;
            } else if brightness < DARKEST_FILL && pixel[2] >= pixel[1] {
                left = depth;
            } else if left > 0 {
                left -= 1;
                *pixel = bytes(tint(snow), 1.0);
            }
        }
    }
}
