//! A view that pans and zooms. Positions are in the world's own units, and points are the window's.

use bevy_egui::egui::{Context, Event, Id, MouseWheelUnit, Pos2, Rangef, Rect, Response, Ui, Vec2};

use super::Widgets;
use crate::client::settings::Hotkey;

/// In points a second.
const PAN_SPEED: f32 = 800.0;
const ZOOM_STEP: f32 = 1.3;
/// Scrolling so many points zooms by a factor of e.
const WHEEL_POINTS: f32 = 450.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport<P = Flat> {
    /// The part of the window that shows the world.
    pub view: Rect,
    pub centre: Pos2,
    /// Points to a unit of the world, at the centre.
    pub zoom: f32,
    pub projection: P,
}

/// How a world is laid over the window, and how far a view of it may go.
pub trait Projection: Copy {
    fn to_window(viewport: Viewport<Self>, position: Pos2) -> Pos2;

    fn to_world(viewport: Viewport<Self>, point: Pos2) -> Pos2;

    fn zoom_range(viewport: Viewport<Self>) -> Rangef;

    /// With the middle of the picture moved by so many points.
    fn panned(viewport: Viewport<Self>, points: Vec2) -> Viewport<Self>;

    /// Moved so as to put `position` at `point`, or as near as the world allows.
    fn holding(viewport: Viewport<Self>, position: Pos2, point: Pos2) -> Viewport<Self> {
        Self::panned(viewport, point - viewport.to_window(position))
    }

    /// The height in the window above which a drag takes hold of lower ground instead.
    fn drag_ceiling(_: Viewport<Self>) -> f32 {
        f32::NEG_INFINITY
    }

    /// The same for a zoom.
    fn zoom_ceiling(_: Viewport<Self>) -> f32 {
        f32::NEG_INFINITY
    }
}

/// The hotkeys that steer a viewport on one screen.
pub struct ViewKeys {
    pub left: Hotkey,
    pub right: Hotkey,
    pub up: Hotkey,
    pub down: Hotkey,
    pub zoom_in: Hotkey,
    pub zoom_out: Hotkey,
}

impl<P: Projection> Viewport<P> {
    pub fn to_window(self, position: Pos2) -> Pos2 {
        P::to_window(self, position)
    }

    pub fn to_world(self, point: Pos2) -> Pos2 {
        P::to_world(self, point)
    }

    /// The bounds of the part of the world that is in view.
    pub fn visible(self) -> Rect {
        let view = self.view;
        let corners = [view.min, view.right_top(), view.left_bottom(), view.max];
        Rect::from_points(&corners.map(|corner| self.to_world(corner)))
    }

    /// Moves the middle of the picture by so many points.
    pub fn pan(&mut self, points: Vec2) {
        *self = P::panned(*self, points);
    }

    /// Moves what is under `from` to `to`.
    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        let lower = Vec2::DOWN * (P::drag_ceiling(*self) - from.y.min(to.y)).max(0.0);
        *self = P::holding(*self, self.to_world(from + lower), to + lower);
    }

    /// Zooms so that whatever is under `point` stays there.
    pub fn zoom_at(&mut self, mut point: Pos2, factor: f32) {
        point.y = point.y.max(P::zoom_ceiling(*self));
        let held = self.to_world(point);
        self.zoom = P::zoom_range(*self).clamp(self.zoom * factor);
        *self = P::holding(*self, held, point);
    }

    /// Goes a share of the way to `goal`.
    pub fn approach(&mut self, goal: &Self, share: f32) {
        self.centre = self.centre.lerp(goal.centre, share);
        self.zoom += (goal.zoom - self.zoom) * share;
    }

    /// Applies a drag of `response`, the wheel over it, and the keys. Returns whether there were any.
    pub fn steer(&mut self, ui: &mut Ui, response: &Response, keys: &ViewKeys) -> bool {
        let mut is_steered = response.dragged();
        if let Some(pointer) = response.interact_pointer_pos()
            && response.drag_delta() != Vec2::ZERO
        {
            self.drag(pointer - response.drag_delta(), pointer);
        }
        let pans = [
            (keys.left, Vec2::RIGHT),
            (keys.right, Vec2::LEFT),
            (keys.up, Vec2::DOWN),
            (keys.down, Vec2::UP),
        ];
        for (key, direction) in pans {
            if ui.pressed(key) || key.is_held(ui) {
                self.pan(direction * PAN_SPEED * ui.input(|input| input.stable_dt.min(0.1)));
                ui.request_repaint();
                is_steered = true;
            }
        }
        if let Some(pointer) = response.hover_pos() {
            let (slide, factor) = scrolling(ui, response.id);
            if slide != Vec2::ZERO {
                self.pan(slide);
                is_steered = true;
            }
            if factor != 1.0 {
                self.zoom_at(pointer, factor);
                is_steered = true;
            }
        }
        for (key, factor) in [
            (keys.zoom_in, ZOOM_STEP),
            (keys.zoom_out, ZOOM_STEP.recip()),
        ] {
            if ui.pressed(key) {
                self.zoom_at(self.to_window(self.centre), factor);
                is_steered = true;
            }
        }
        is_steered
    }
}

/// How far this frame's scrolling pans, and by what factor it zooms.
///
/// A wheel or a pinch zooms, and two fingers pan. egui spreads a scroll over several frames, so the
/// device that began it is remembered under `id`.
fn scrolling(context: &Context, id: Id) -> (Vec2, f32) {
    let unit_of = |event: &Event| match event {
        Event::MouseWheel { unit, .. } => Some(*unit),
        _ => None,
    };
    if let Some(unit) = context.input(|input| input.events.iter().find_map(unit_of)) {
        context.data_mut(|data| data.insert_temp(id, unit));
    }
    let (scroll, pinch) = context.input(|input| (input.smooth_scroll_delta, input.zoom_delta()));
    match context.data(|data| data.get_temp(id)) {
        Some(MouseWheelUnit::Point) => (scroll, pinch),
        _ => (Vec2::X * scroll.x, pinch * (scroll.y / WHEEL_POINTS).exp()),
    }
}

/// A map, seen from straight above.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flat {
    world: Rect,
}

impl Flat {
    const MAX_ZOOM: f32 = 3.0;
    /// Framing a small map any closer would only make its names look lost.
    const MAX_FRAMING_ZOOM: f32 = 1.5;

    /// The viewport that shows all of `world`.
    pub fn whole(view: Rect, world: Rect) -> Viewport {
        let zoom = (view.size() / world.expand(22.0).size()).min_elem();
        Viewport {
            view,
            centre: world.center(),
            zoom: zoom.clamp(0.001, Self::MAX_FRAMING_ZOOM),
            projection: Self { world },
        }
    }
}

impl Projection for Flat {
    fn to_window(viewport: Viewport, position: Pos2) -> Pos2 {
        viewport.view.center() + (position - viewport.centre) * viewport.zoom
    }

    fn to_world(viewport: Viewport, point: Pos2) -> Pos2 {
        viewport.centre + (point - viewport.view.center()) / viewport.zoom
    }

    fn zoom_range(viewport: Viewport) -> Rangef {
        let whole = Self::whole(viewport.view, viewport.projection.world);
        Rangef::new(0.8 * whole.zoom, Self::MAX_ZOOM)
    }

    fn panned(viewport: Viewport, points: Vec2) -> Viewport {
        let world = viewport.projection.world;
        Viewport {
            centre: world.clamp(viewport.centre - points / viewport.zoom),
            ..viewport
        }
    }
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::{Modifiers, RawInput, TouchPhase, pos2, vec2};

    use super::*;

    const VIEW: Rect = Rect::from_min_max(pos2(0.0, 100.0), pos2(900.0, 620.0));
    const WORLD: Rect = Rect::from_min_max(pos2(-50.0, -50.0), pos2(3000.0, 2000.0));

    #[test]
    fn zooming_and_dragging_keep_the_map_under_the_pointer() {
        let mut viewport = Flat::whole(VIEW, WORLD);
        let (pointer, moved) = (pos2(300.0, 200.0), pos2(420.0, 260.0));
        let held = viewport.to_world(pointer);
        viewport.zoom_at(pointer, 3.0);
        assert!(viewport.to_world(pointer).distance(held) < 0.01);
        viewport.drag(pointer, moved);
        assert!(viewport.to_world(moved).distance(held) < 0.01);
    }

    fn scrolled(unit: MouseWheelUnit, delta: Vec2) -> (Vec2, f32) {
        let (phase, modifiers) = (TouchPhase::Move, Modifiers::NONE);
        let input = RawInput {
            events: vec![Event::MouseWheel {
                unit,
                delta,
                phase,
                modifiers,
            }],
            ..RawInput::default()
        };
        let context = Context::default();
        context.begin_pass(input);
        scrolling(&context, Id::NULL)
    }

    #[test]
    fn two_fingers_pan_and_a_wheel_zooms() {
        let slide = vec2(3.0, -4.0);
        assert_eq!(scrolled(MouseWheelUnit::Point, slide), (slide, 1.0));
        let (slide, factor) = scrolled(MouseWheelUnit::Line, vec2(0.0, 1.0));
        assert!(slide == Vec2::ZERO && factor > 1.0);
    }

    #[test]
    fn the_whole_map_fits_and_cannot_be_panned_out_of_sight() {
        let mut viewport = Flat::whole(VIEW, WORLD);
        assert!(viewport.visible().contains_rect(WORLD));
        viewport.pan(Vec2::splat(1e6));
        assert!(viewport.visible().intersects(WORLD));
    }
}
