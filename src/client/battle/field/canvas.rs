//! One frame's list of things to draw, kept if they are in view.

use bevy_egui::egui::{Color32, Mesh, Painter, Pos2, Rect, vec2};

use super::Viewport;
use super::frame::{Frame, Tint, tint_of};
pub use super::sprite::{Shape, Sprite, Texture, Wrap};
pub use super::stamp::{Layer, Stamp};

/// More would bury the fight that they describe.
const MAX_CAPTIONS: usize = 12;
/// Further pools of light show on the ground, but not on what stands in them.
const MAX_LAMPS: usize = 32;
/// A pool of light is this tall for its width, since it lies on the ground.
const POOL_SHAPE: f32 = 0.62;
/// The share of the dark that falls on the armies. It is less than none, so that even dark armour
/// stands out from the ground by night.
const DARK_ON_UNITS: f32 = -0.45;
/// The share that falls on the walls among them.
const DARK_ON_WALLS: f32 = 0.6;

/// Words over the field.
pub struct Caption {
    pub at: Pos2,
    pub text: String,
    pub colour: Color32,
    /// Whether it has a dark pill behind it.
    pub boxed: bool,
}

enum Item<'a> {
    Stamp(Stamp<'a>),
    /// With the height in the window by which it is sorted.
    Mesh(Layer, f32, Option<Texture>, Box<Mesh>),
}

struct Lamp {
    at: Pos2,
    radius: f32,
    light: Tint,
}

pub struct Canvas<'a> {
    pub viewport: Viewport,
    /// The colour of the daylight, by which all that is on the ground is multiplied.
    light: Color32,
    backdrop: Color32,
    items: Vec<Item<'a>>,
    lamps: Vec<Lamp>,
    pub captions: Vec<Caption>,
    /// Whether a picture that it wanted is still being drawn.
    pub(super) is_unfinished: bool,
}

impl<'a> Canvas<'a> {
    pub fn new(viewport: Viewport, light: Color32) -> Self {
        Self {
            viewport,
            light,
            backdrop: Color32::BLACK,
            items: Vec::new(),
            lamps: Vec::new(),
            captions: Vec::new(),
            is_unfinished: false,
        }
    }

    /// Sets the colour of whatever nothing covers.
    pub fn fill(&mut self, colour: Color32) {
        self.backdrop = colour * self.light;
    }

    /// Whether anything within `reach` points of `at` is in view.
    pub fn shows(&self, at: Pos2, reach: f32) -> bool {
        self.viewport.view.expand(reach).contains(at)
    }

    pub fn add(&mut self, stamp: Stamp<'a>) {
        let size = stamp.size.abs();
        if stamp.opacity >= 0.01 && self.shows(stamp.at, size.x + size.y) {
            self.items.push(Item::Stamp(stamp));
        }
    }

    /// Triangles in the window's points. An additive vertex colour adds light.
    pub fn mesh(&mut self, layer: Layer, texture: Option<&Texture>, mesh: Mesh) {
        self.add_mesh(layer, f32::MIN, texture, mesh);
    }

    /// The same for something that stands among the units, at this height in the window.
    pub fn mesh_sorted(&mut self, depth: f32, texture: Option<&Texture>, mesh: Mesh) {
        self.add_mesh(Layer::Units, depth, texture, mesh);
    }

    fn add_mesh(&mut self, layer: Layer, depth: f32, texture: Option<&Texture>, mesh: Mesh) {
        if !mesh.is_empty() {
            let mesh = Item::Mesh(layer, depth, texture.cloned(), Box::new(mesh));
            self.items.push(mesh);
        }
    }

    /// A pool of light on the ground, which also brightens what stands in it.
    pub fn shine(&mut self, at: Pos2, radius: f32, colour: Color32, strength: f32) {
        if strength < 0.02 || !self.shows(at, radius) {
            return;
        }
        // Light tells more in the dark, and less where there is some already.
        let lit = self.lamplight(at).max_element();
        let strength = strength * (1.5 - 0.7 * self.light.intensity()) / (1.0 + 5.0 * lit);
        let pool = Stamp::new(Layer::Underfoot, Shape::Glow, at, 2.0 * radius, colour);
        self.add(
            pool.stretched(1.0, POOL_SHAPE)
                .glowing()
                .faded(0.36 * strength),
        );
        if self.lamps.len() < MAX_LAMPS {
            let light = tint_of(colour) * 0.45 * strength;
            self.lamps.push(Lamp { at, radius, light });
        }
    }

    /// Adds words, unless others are in the way.
    pub(super) fn caption(&mut self, at: Pos2, text: String, colour: Color32) {
        let room = Rect::from_center_size(at, vec2(56.0, 32.0));
        let is_in_the_way = |other: &Caption| room.contains(other.at);
        if self.captions.len() < MAX_CAPTIONS
            && self.shows(at, 0.0)
            && !self.captions.iter().any(is_in_the_way)
        {
            self.captions.push(Caption {
                at,
                text,
                colour,
                boxed: false,
            });
        }
    }

    pub fn stamp_count(&self) -> usize {
        self.items.len()
    }

    /// Draws all but the captions, over what `painter` has drawn so far.
    pub fn show(&self, painter: &Painter) {
        let frame = self.frame(painter.pixels_per_point());
        let view = self.viewport.view.intersect(painter.ctx().viewport_rect());
        if view.is_positive() {
            painter.add(super::gpu::shape(view, frame));
        }
        if self.is_unfinished {
            painter.ctx().request_repaint();
        }
    }

    /// Everything as triangles, from the back to the front.
    pub(super) fn frame(&self, pixels_per_point: f32) -> Frame {
        let key = |(place, item): (usize, &Item)| {
            let (layer, depth) = match item {
                Item::Stamp(stamp) if stamp.layer == Layer::Units => (stamp.layer, stamp.depth),
                Item::Stamp(stamp) => (stamp.layer, f32::MIN),
                Item::Mesh(layer, depth, ..) => (*layer, *depth),
            };
            (layer, (64.0 * depth) as i32, place as u32)
        };
        let mut order: Vec<_> = self.items.iter().enumerate().map(key).collect();
        order.sort_unstable();
        let mut frame = Frame::new(self.backdrop, self.items.len());
        for (layer, _, place) in order {
            match &self.items[place as usize] {
                Item::Stamp(stamp) => frame.stamp(stamp, self.light_on(stamp), pixels_per_point),
                Item::Mesh(_, _, texture, mesh) => {
                    frame.mesh(texture.as_ref(), mesh, self.daylight(layer, DARK_ON_WALLS));
                }
            }
        }
        frame
    }

    /// `among_units` is the share of the dark that falls on what is in their layer.
    fn daylight(&self, layer: Layer, among_units: f32) -> Tint {
        match layer {
            Layer::Backdrop | Layer::Effects | Layer::Sky => Tint::ONE,
            Layer::Units => Tint::ONE.lerp(tint_of(self.light), among_units),
            _ => tint_of(self.light),
        }
    }

    fn light_on(&self, stamp: &Stamp) -> Tint {
        if stamp.glow > 0.0 {
            return Tint::ONE;
        }
        let mut light = self.daylight(stamp.layer, DARK_ON_UNITS);
        if matches!(stamp.layer, Layer::Units | Layer::Fallen) {
            light += self.lamplight(stamp.at);
        }
        light.min(Tint::splat(1.35))
    }

    fn lamplight(&self, at: Pos2) -> Tint {
        let light = |lamp: &Lamp| {
            let away = (at - lamp.at) * vec2(1.0, 1.0 / POOL_SHAPE) / lamp.radius;
            lamp.light * (1.0 - away.length_sq()).max(0.0).powi(2)
        };
        self.lamps.iter().map(light).sum()
    }
}
