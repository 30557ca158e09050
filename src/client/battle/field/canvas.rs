//! One frame's list of things to draw, placed on the field and kept if they are in view.

use bevy_egui::egui::{Color32, Pos2, Rect, Vec2, vec2};

use super::Lens;
use crate::client::look::Icon;

/// From the ground up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    Ground,
    Scenery,
    Fallen,
    Underfoot,
    Units,
    /// This and those above it shine by their own light.
    Badges,
    Effects,
    Sky,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::VariantArray)]
pub enum Shape {
    Block,
    Disc,
    /// A disc that fades from its middle.
    Glow,
    Ring,
    /// A thin line that fades towards its tail.
    Streak,
}

#[derive(Clone, Copy, Debug)]
pub enum Glyph<'a> {
    Shape(Shape),
    Icon(Icon<'a>),
}

impl From<Shape> for Glyph<'_> {
    fn from(shape: Shape) -> Self {
        Self::Shape(shape)
    }
}

impl<'a> From<Icon<'a>> for Glyph<'a> {
    fn from(icon: Icon<'a>) -> Self {
        Self::Icon(icon)
    }
}

/// A sprite, in the window's points. A negative width mirrors it.
#[derive(Clone, Copy, Debug)]
pub struct Stamp<'a> {
    pub layer: Layer,
    pub glyph: Glyph<'a>,
    pub at: Pos2,
    pub size: Vec2,
    /// Clockwise, in radians.
    pub angle: f32,
    pub colour: Color32,
    pub opacity: f32,
}

impl<'a> Stamp<'a> {
    pub fn new(
        layer: Layer,
        glyph: impl Into<Glyph<'a>>,
        at: Pos2,
        size: f32,
        colour: Color32,
    ) -> Self {
        Self {
            layer,
            glyph: glyph.into(),
            at,
            size: Vec2::splat(size),
            angle: 0.0,
            colour,
            opacity: 1.0,
        }
    }

    pub fn block(layer: Layer, area: Rect, colour: Color32) -> Self {
        Self {
            size: area.size(),
            ..Self::new(layer, Shape::Block, area.center(), 0.0, colour)
        }
    }

    pub fn streak(layer: Layer, tail: Pos2, head: Pos2, width: f32, colour: Color32) -> Self {
        let along = head - tail;
        // Half of the texture's height is the soft edge.
        let size = vec2(along.length(), 2.0 * width);
        Self {
            size,
            ..Self::new(layer, Shape::Streak, tail + along / 2.0, 0.0, colour)
        }
        .turned(along.angle())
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
            opacity: self.opacity * opacity,
            ..self
        }
    }
}

/// Words over the field.
pub struct Caption {
    pub at: Pos2,
    pub text: String,
    pub colour: Color32,
    /// Whether it has a dark pill behind it.
    pub boxed: bool,
}

pub struct Canvas<'a> {
    pub lens: Lens,
    /// The colour of the daylight, by which all that stands on the ground is multiplied.
    light: Color32,
    pub backdrop: Color32,
    pub stamps: Vec<Stamp<'a>>,
    pub captions: Vec<Caption>,
}

impl<'a> Canvas<'a> {
    /// More would bury the fight that they describe.
    const MOST_CAPTIONS: usize = 48;

    pub(super) fn new(lens: Lens, light: Color32) -> Self {
        Self {
            lens,
            light,
            backdrop: Color32::BLACK,
            stamps: Vec::new(),
            captions: Vec::new(),
        }
    }

    pub(super) fn fill(&mut self, colour: Color32) {
        self.backdrop = colour * self.light;
    }

    pub(super) fn shows(&self, at: Pos2, size: f32) -> bool {
        self.lens.view.expand(size).contains(at)
    }

    pub(super) fn add(&mut self, mut stamp: Stamp<'a>) {
        if stamp.opacity < 0.01 || !self.shows(stamp.at, stamp.size.abs().max_elem() / 2.0) {
            return;
        }
        if self.light != Color32::WHITE && stamp.layer < Layer::Badges {
            let lit = stamp.colour * self.light;
            // The dark falls more lightly on the armies, which must still be told apart.
            stamp.colour = if stamp.layer == Layer::Units {
                lit.lerp_to_gamma(stamp.colour, 0.6)
            } else {
                lit
            };
        }
        self.stamps.push(stamp);
    }

    pub(super) fn caption(&mut self, at: Pos2, text: impl ToString, colour: Color32, boxed: bool) {
        let room = if boxed {
            vec2(150.0, 40.0)
        } else {
            vec2(40.0, 22.0)
        };
        let is_in_the_way = |other: &Caption| {
            other.boxed == boxed && Rect::from_center_size(at, room).contains(other.at)
        };
        if self.captions.len() < Self::MOST_CAPTIONS
            && self.shows(at, 0.0)
            && !self.captions.iter().any(is_in_the_way)
        {
            self.captions.push(Caption {
                at,
                text: text.to_string(),
                colour,
                boxed,
            });
        }
    }
}
