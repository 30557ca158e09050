//! Which part of the map is in view.

use bevy_egui::egui::{Pos2, Rect, Vec2};

use super::cells::COARSEST;

const CLOSEST: f32 = 3.0;
/// Framing a small map any closer would only make its names look lost.
const CLOSEST_FRAMING: f32 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    /// The part of the window that shows the map.
    pub view: Rect,
    pub centre: Pos2,
    /// Points to a unit of the map.
    pub zoom: f32,
}

impl Lens {
    pub fn framing(view: Rect, area: Rect) -> Self {
        let zoom = (view.size() / area.expand(22.0).size()).min_elem();
        Self {
            view,
            centre: area.center(),
            zoom: zoom.clamp(0.001, CLOSEST_FRAMING),
        }
    }

    pub fn to_window(self, place: Pos2) -> Pos2 {
        self.view.center() + (place - self.centre) * self.zoom
    }

    pub fn to_map(self, point: Pos2) -> Pos2 {
        self.centre + (point - self.view.center()) / self.zoom
    }

    /// The part of the map in view.
    pub fn visible(self) -> Rect {
        Rect::from_min_max(self.to_map(self.view.min), self.to_map(self.view.max))
    }

    /// How many points of an outline may be taken as one step, and it still look smooth.
    pub fn stride(self) -> usize {
        ((0.7 / self.zoom).ceil() as usize)
            .clamp(1, COARSEST)
            .next_power_of_two()
    }

    /// Moves the picture by so many points, keeping some of `world` in view.
    pub fn pan(&mut self, points: Vec2, world: Rect) {
        self.centre = world.clamp(self.centre - points / self.zoom);
    }

    /// Zooms so that whatever is under `point` stays there.
    pub fn zoom_at(&mut self, point: Pos2, factor: f32, world: Rect) {
        let held = self.to_map(point);
        let farthest = 0.8 * Self::framing(self.view, world).zoom;
        self.zoom = (self.zoom * factor).clamp(farthest, CLOSEST);
        self.pan(point - self.to_window(held), world);
    }
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::pos2;

    use super::*;

    #[test]
    fn the_whole_map_fits_and_zooming_holds_what_is_under_the_pointer() {
        let view = Rect::from_min_max(pos2(0.0, 100.0), pos2(900.0, 620.0));
        let world = Rect::from_min_max(pos2(-50.0, -50.0), pos2(3000.0, 2000.0));
        let mut lens = Lens::framing(view, world);
        assert!(lens.visible().contains_rect(world));
        let pointer = pos2(300.0, 200.0);
        let before = lens.to_map(pointer);
        lens.zoom_at(pointer, 3.0, world);
        assert!(lens.to_map(pointer).distance(before) < 0.01);
    }
}
