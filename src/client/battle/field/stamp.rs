//! One sprite, placed, sized and coloured.

use bevy_egui::egui::{Color32, Pos2, Rect, Vec2, vec2};

use super::sprite::{Shape, Sprite};

/// From the back to the front.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize)]
pub enum Layer {
    /// The sky and the far hills, which the daylight does not dim.
    Backdrop,
    Ground,
    /// What lies flat on the ground.
    Scenery,
    Fallen,
    Underfoot,
    /// All that stands. Of two things here, the one lower in the window is in front.
    Units,
    /// This and the sky shine by their own light.
    Effects,
    Sky,
}

/// A sprite in the window's points.
#[derive(Clone, Copy, Debug)]
pub struct Stamp<'a> {
    pub layer: Layer,
    pub sprite: &'a Sprite,
    /// Where the sprite's anchor goes.
    pub at: Pos2,
    /// A negative width mirrors it.
    pub size: Vec2,
    /// Clockwise, in radians.
    pub angle: f32,
    /// Multiplies the sprite's own colours.
    pub colour: Color32,
    /// Multiplies them too, and may be more than 1.
    pub brightness: f32,
    pub opacity: f32,
    /// How much of it is light, which is added to what is behind it, from 0 to 1.
    pub glow: f32,
    /// A colour that replaces this share of the sprite's own, and keeps their light and shade.
    pub wash: (Color32, f32),
    /// The height in the window by which it is sorted among [`Layer::Units`].
    pub depth: f32,
}

impl<'a> Stamp<'a> {
    pub fn sprite(
        layer: Layer,
        sprite: &'a Sprite,
        at: Pos2,
        points_per_pixel: f32,
        colour: Color32,
    ) -> Self {
        Self {
            layer,
            sprite,
            at,
            size: sprite.size() * points_per_pixel,
            angle: 0.0,
            colour,
            brightness: 1.0,
            opacity: 1.0,
            glow: 0.0,
            wash: (Color32::WHITE, 0.0),
            depth: at.y,
        }
    }

    pub fn new(layer: Layer, shape: Shape, at: Pos2, size: f32, colour: Color32) -> Self {
        Self {
            size: Vec2::splat(size),
            ..Self::sprite(layer, shape.sprite(), at, 1.0, colour)
        }
    }

    pub fn block(layer: Layer, area: Rect, colour: Color32) -> Self {
        Self::new(layer, Shape::Block, area.center(), 1.0, colour)
            .stretched(area.width(), area.height())
    }

    /// A shape drawn out from one point to another.
    pub fn line(layer: Layer, shape: Shape, ends: [Pos2; 2], width: f32, colour: Color32) -> Self {
        let along = ends[1] - ends[0];
        Self::new(layer, shape, ends[0] + along / 2.0, 1.0, colour)
            .stretched(along.length(), width)
            .turned(along.angle())
    }

    pub fn streak(layer: Layer, tail: Pos2, head: Pos2, width: f32, colour: Color32) -> Self {
        // Half of the sprite's height is its soft edge.
        Self::line(layer, Shape::Streak, [tail, head], 2.0 * width, colour)
    }

    pub fn stretched(self, x: f32, y: f32) -> Self {
        Self {
            size: self.size * vec2(x, y),
            ..self
        }
    }

    pub fn turned(self, angle: f32) -> Self {
        Self { angle, ..self }
    }

    pub fn faded(self, opacity: f32) -> Self {
        Self {
            opacity: self.opacity * opacity.clamp(0.0, 1.0),
            ..self
        }
    }

    pub fn glowing(self) -> Self {
        Self { glow: 1.0, ..self }
    }

    pub fn washed(self, colour: Color32, share: f32) -> Self {
        Self {
            wash: (colour, share),
            ..self
        }
    }

    pub fn sorted_at(self, depth: f32) -> Self {
        Self { depth, ..self }
    }
}
