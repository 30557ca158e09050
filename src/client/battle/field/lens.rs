//! Which part of the field is in view. Field positions are in squares, and the window's in points.

use bevy_egui::egui::{Pos2, Rect, Vec2, pos2, vec2};

use crate::battle::{Field, Square};

/// Squares are drawn taller than they are long, which suits both the window and standing figures.
const STRETCH: Vec2 = vec2(1.0, 1.4);
const CLOSEST: f32 = 110.0;
/// Framing a few units any closer would lose all sense of the field.
const CLOSEST_FRAMING: f32 = 42.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    /// The part of the window that shows the field.
    pub view: Rect,
    centre: Pos2,
    /// The length of a square, in points.
    pub zoom: f32,
}

/// The middle of a square.
pub fn middle(square: Square) -> Pos2 {
    pos2(f32::from(square.x) + 0.5, f32::from(square.y) + 0.5)
}

pub fn extent(field: Field) -> Rect {
    Rect::from_min_size(Pos2::ZERO, vec2(field.length as f32, field.width as f32))
}

impl Lens {
    /// The closest lens that shows all of `area`.
    pub fn framing(view: Rect, area: Rect) -> Self {
        let zoom = (view.size() / (area.size() * STRETCH)).min_elem();
        Self {
            view,
            centre: area.center(),
            zoom: zoom.clamp(0.5, CLOSEST_FRAMING),
        }
    }

    pub fn whole(view: Rect, field: Field) -> Self {
        Self::framing(view, extent(field).expand(1.0))
    }

    /// The size of a square, in points.
    pub fn square(&self) -> Vec2 {
        STRETCH * self.zoom
    }

    pub fn to_window(self, position: Pos2) -> Pos2 {
        self.view.center() + (position - self.centre) * self.square()
    }

    pub fn to_field(self, point: Pos2) -> Pos2 {
        self.centre + (point - self.view.center()) / self.square()
    }

    /// The part of the field in view.
    pub fn visible(&self) -> Rect {
        Rect::from_min_max(self.to_field(self.view.min), self.to_field(self.view.max))
    }

    pub fn shows(&self, square: Square) -> bool {
        self.visible().shrink(1.0).contains(middle(square))
    }

    pub fn look_at(&mut self, square: Square) {
        self.centre = middle(square);
    }

    /// Moves the picture by so many points, keeping some of the field in view.
    pub fn pan(&mut self, points: Vec2, field: Field) {
        self.centre = extent(field).clamp(self.centre - points / self.square());
    }

    /// Zooms so that whatever is under `point` stays there.
    pub fn zoom_at(&mut self, point: Pos2, factor: f32, field: Field) {
        let held = self.to_field(point);
        let farthest = 0.8 * Self::whole(self.view, field).zoom;
        self.zoom = (self.zoom * factor).clamp(farthest, CLOSEST);
        self.pan(point - self.to_window(held), field);
    }

    /// Goes a share of the way to `goal`.
    pub fn approach(&mut self, goal: &Self, share: f32) {
        self.centre = self.centre.lerp(goal.centre, share);
        self.zoom += (goal.zoom - self.zoom) * share;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const VIEW: Rect = Rect::from_min_max(pos2(0.0, 44.0), pos2(960.0, 720.0));

    #[test]
    fn zooming_keeps_what_is_under_the_pointer_in_place() {
        let mut lens = Lens::whole(VIEW, Field::STANDARD);
        let pointer = pos2(300.0, 200.0);
        let before = lens.to_field(pointer);
        lens.zoom_at(pointer, 3.0, Field::STANDARD);
        assert!(lens.to_field(pointer).distance(before) < 0.001);
    }

    #[test]
    fn the_whole_field_fits_and_cannot_be_panned_out_of_sight() {
        let mut lens = Lens::whole(VIEW, Field::STANDARD);
        assert!(lens.visible().contains_rect(extent(Field::STANDARD)));
        lens.pan(Vec2::splat(1e6), Field::STANDARD);
        assert!(lens.visible().intersects(extent(Field::STANDARD)));
    }
}
