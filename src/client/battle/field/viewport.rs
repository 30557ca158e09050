//! Which part of the field is in view. Field positions are in squares, and the window's in points.
//!
//! The field is seen in perspective, with row 0 farthest. The closer the view, the stronger the
//! perspective is made, by just enough to bring the far edge down to the skyline. So every framing
//! has a horizon, and no unit ever stands above it.

use bevy_egui::egui::{Pos2, Rangef, Rect, Vec2, pos2, vec2};

use crate::battle::{Field, Square};
use crate::client::widgets::{self, Projection};

/// How deep a square at the centre is drawn, for its length.
const FORESHORTENING: f32 = 0.85;
/// How far down the view the centre is, and the skyline at its highest.
const FOCUS: f32 = 0.6;
const SKYLINE: f32 = 0.22;
/// The rows of ground between the far edge of the field and the skyline.
pub const VERGE: f32 = 3.0;
/// The weakest perspective: how much smaller things are a field's width away.
const MIN_TAPER: f32 = 0.3;
/// Rows at and behind the camera are drawn this much larger, which puts them far below the view.
const MAX_MAGNIFICATION: f32 = 8.0;
/// A fort is seen from the attackers' side, since a wall seen end on would have no face. Each nearer
/// row is drawn so many squares to the right.
pub const FORT_SKEW: f32 = 0.85;
const FARTHEST: f32 = 0.5;
const CLOSEST: f32 = 140.0;
/// Framing a few units any closer would lose all sense of the field.
const CLOSEST_FRAMING: f32 = 62.0;
/// How far down the view the nearest row of a shot may be, and how small its farthest.
const SHOT_FLOOR: f32 = 0.94;
const MIN_SHOT_MAGNIFICATION: f32 = 0.45;

/// Its zoom is the length of a square at the centre, in points.
pub type Viewport = widgets::Viewport<Perspective>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Perspective {
    field: Field,
}

/// The middle of a square.
pub fn middle(square: Square) -> Pos2 {
    pos2(f32::from(square.x) + 0.5, f32::from(square.y) + 0.5)
}

pub fn extent(field: Field) -> Rect {
    Rect::from_min_size(Pos2::ZERO, vec2(field.length as f32, field.width as f32))
}

/// The highest value from `low` to `high` that passes, given that all below it pass too.
fn highest(mut low: f32, mut high: f32, passes: impl Fn(f32) -> bool) -> f32 {
    for _ in 0..24 {
        let between = low.midpoint(high);
        if passes(between) {
            low = between;
        } else {
            high = between;
        }
    }
    low
}

impl Viewport {
    /// Looks at `centre`, or as near as keeps the field in view and the sky from filling it.
    pub fn new(view: Rect, field: Field, centre: Pos2, zoom: f32) -> Self {
        let mut viewport = Self {
            view,
            centre: extent(field).clamp(centre),
            zoom,
            projection: Perspective { field },
        };
        let farthest = 0.8 * viewport.rise() / viewport.row() - VERGE;
        let farthest = farthest.min(extent(field).center().y);
        viewport.centre.y = viewport.centre.y.max(farthest);
        viewport
    }

    /// The closest viewport that shows all of `area`.
    pub fn framing(view: Rect, field: Field, area: Rect) -> Self {
        let at = |zoom| Self::new(view, field, area.center(), zoom);
        at(highest(FARTHEST, CLOSEST_FRAMING, |zoom| {
            let corners = [area.min, area.left_bottom(), area.max];
            (corners.iter()).all(|&corner| view.contains(at(zoom).to_window(corner)))
        }))
    }

    /// All of `area` too, but from as low and close as leaves its far side large enough to make out.
    /// Near rows take up far more of the picture than far ones, so it looks short of the middle.
    pub fn shot(view: Rect, field: Field, area: Rect) -> Self {
        let floor = view.lerp_inside(Vec2::splat(SHOT_FLOOR)).y;
        let at = |zoom| {
            let at_row = |y| Self::new(view, field, pos2(area.center().x, y), zoom);
            at_row(highest(area.center().y, area.bottom(), |y| {
                at_row(y).to_window(area.max).y > floor
            }))
        };
        at(highest(FARTHEST, CLOSEST_FRAMING, |zoom| {
            let viewport = at(zoom);
            let corners = [area.min, area.right_top(), area.left_bottom(), area.max];
            viewport.magnification(area.top()) >= MIN_SHOT_MAGNIFICATION
                && (corners.iter()).all(|&corner| view.contains(viewport.to_window(corner)))
        }))
    }

    pub fn whole(view: Rect, field: Field) -> Self {
        Self::framing(view, field, extent(field).expand(1.0))
    }

    fn field(&self) -> Field {
        self.projection.field
    }

    /// Where the centre is in the window.
    fn focus(&self) -> Pos2 {
        self.view.lerp_inside(vec2(0.5, FOCUS))
    }

    /// The points from the centre up to the highest skyline.
    fn rise(&self) -> f32 {
        ((FOCUS - SKYLINE) * self.view.height()).max(1.0)
    }

    /// The depth of a row at the centre, in points.
    fn row(&self) -> f32 {
        FORESHORTENING * self.zoom
    }

    /// One over the camera's distance from the centre, in rows.
    fn taper(&self) -> f32 {
        let needed = self.row() / self.rise() - 1.0 / (self.centre.y + VERGE);
        needed.max(MIN_TAPER / self.field().width as f32)
    }

    fn skew(&self) -> f32 {
        self.field().wall.map_or(0.0, |_| FORT_SKEW)
    }

    /// How much larger things are in a row than at the centre.
    fn magnification(&self, y: f32) -> f32 {
        1.0 / (1.0 + (self.centre.y - y) * self.taper()).max(1.0 / MAX_MAGNIFICATION)
    }

    /// The points to a square for the width and height of what stands at `position`.
    pub fn scale(&self, position: Pos2) -> f32 {
        self.zoom * self.magnification(position.y)
    }

    /// The size on the ground of a square at `position`, in points.
    pub fn square(&self, position: Pos2) -> Vec2 {
        let magnification = self.magnification(position.y);
        vec2(self.zoom, self.row() * magnification) * magnification
    }

    /// The point that is `height` squares above the ground at `position`.
    pub fn above(self, position: Pos2, height: f32) -> Pos2 {
        self.to_window(position) - vec2(0.0, height * self.scale(position))
    }

    /// The height in the window at which the ground ends.
    pub fn skyline(&self) -> f32 {
        self.to_window(pos2(0.0, -VERGE)).y
    }

    /// Whether a square is in view, and not too far off to make out.
    pub fn shows(&self, square: Square) -> bool {
        let at = middle(square);
        let inside = self.view.shrink(self.scale(at));
        inside.contains(self.to_window(at)) && self.magnification(at.y) > 0.5
    }

    fn centred_on(self, centre: Pos2) -> Self {
        Self::new(self.view, self.field(), centre, self.zoom)
    }

    pub fn look_at(&mut self, square: Square) {
        *self = self.centred_on(middle(square));
    }
}

impl Projection for Perspective {
    fn to_window(viewport: Viewport, position: Pos2) -> Pos2 {
        let square = vec2(viewport.zoom, viewport.row()) * viewport.magnification(position.y);
        let offset = position - viewport.centre;
        viewport.focus() + (offset + Vec2::X * viewport.skew() * offset.y) * square
    }

    /// For a point in the sky, that is the ground on the skyline.
    fn to_world(viewport: Viewport, point: Pos2) -> Pos2 {
        let offset = pos2(point.x, point.y.max(viewport.skyline())) - viewport.focus();
        let rows = offset.y / viewport.row();
        let columns = offset.x / viewport.zoom - viewport.skew() * rows;
        viewport.centre + vec2(columns, rows) / (1.0 + rows * viewport.taper())
    }

    fn zoom_range(viewport: Viewport) -> Rangef {
        let whole = Viewport::whole(viewport.view, viewport.field());
        Rangef::new(0.8 * whole.zoom, CLOSEST)
    }

    fn panned(viewport: Viewport, points: Vec2) -> Viewport {
        let squares = points / viewport.square(viewport.centre);
        viewport.centred_on(viewport.centre - squares + Vec2::X * viewport.skew() * squares.y)
    }

    fn holding(viewport: Viewport, position: Pos2, point: Pos2) -> Viewport {
        let at_row = |y| viewport.centred_on(pos2(viewport.centre.x, y));
        let moved = at_row(highest(0.0, viewport.field().width as f32, |y| {
            at_row(y).to_window(position).y >= point.y
        }));
        let x = moved.centre.x + (moved.to_window(position).x - point.x) / moved.scale(position);
        viewport.centred_on(pos2(x, moved.centre.y))
    }

    /// The skyline hardly moves, so a drag up there would go nowhere.
    fn drag_ceiling(viewport: Viewport) -> f32 {
        viewport.skyline().midpoint(viewport.focus().y)
    }

    fn zoom_ceiling(viewport: Viewport) -> f32 {
        viewport.to_window(pos2(0.0, 0.5)).y
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const VIEW: Rect = Rect::from_min_max(pos2(0.0, 44.0), pos2(1280.0, 728.0));
    const FIELD: Field = Field::STANDARD;

    /// Far and close, over the middle and the corners of the smallest and largest fields.
    fn viewports() -> impl Iterator<Item = Viewport> {
        let fields = [
            Field::SMALL,
            FIELD,
            FIELD.walled(),
            Field::for_bulk(100_000),
        ];
        fields.into_iter().flat_map(|field| {
            let (whole, area) = (Viewport::whole(VIEW, field).zoom, extent(field));
            [whole, 30.0, CLOSEST].into_iter().flat_map(move |zoom| {
                [area.min, area.center(), area.max]
                    .map(|centre| Viewport::new(VIEW, field, centre, zoom))
            })
        })
    }

    #[test]
    fn every_view_has_a_sky_and_the_farthest_row_is_below_it() {
        for viewport in viewports() {
            let sky = (viewport.skyline() - VIEW.top()) / VIEW.height();
            assert!((0.2..0.45).contains(&sky), "{sky} of {viewport:?}");
            assert!(viewport.to_window(Pos2::ZERO).y > viewport.skyline());
        }
    }

    #[test]
    fn the_ground_under_a_point_is_drawn_at_that_point() {
        for viewport in viewports() {
            for point in [pos2(10.0, 400.0), pos2(900.0, 720.0)] {
                let drawn = viewport.to_window(viewport.to_world(point));
                assert!(drawn.distance(point) < 0.05, "{drawn} in {viewport:?}");
            }
        }
    }

    #[test]
    fn zooming_and_dragging_keep_the_ground_under_the_pointer() {
        let mut viewport = Viewport::whole(VIEW, FIELD);
        let (pointer, moved) = (pos2(300.0, 380.0), pos2(420.0, 520.0));
        let held = viewport.to_world(pointer);
        viewport.zoom_at(pointer, 3.0);
        assert!(viewport.to_world(pointer).distance(held) < 0.01);
        viewport.drag(pointer, moved);
        assert!(viewport.to_world(moved).distance(held) < 0.01);
    }

    #[test]
    fn a_shot_shows_all_of_its_area_and_fills_the_view_with_it() {
        for field in [FIELD, FIELD.walled()] {
            for size in [vec2(19.0, 6.0), vec2(19.0, 24.0), vec2(46.0, 40.0)] {
                for centre in [pos2(40.0, 20.0), pos2(25.0, 12.0), pos2(60.0, 30.0)] {
                    let area = Rect::from_center_size(centre, size).intersect(extent(field));
                    let viewport = Viewport::shot(VIEW, field, area);
                    let corners = [area.min, area.right_top(), area.left_bottom(), area.max];
                    let drawn = Rect::from_points(&corners.map(|at| viewport.to_window(at)));
                    assert!(VIEW.contains_rect(drawn), "{area:?} at {drawn:?}");
                    let filled = (drawn.size() / VIEW.size()).max_elem();
                    assert!(filled > 0.55, "{area:?} at {drawn:?}");
                }
            }
        }
    }

    #[test]
    fn the_whole_field_fits_and_cannot_be_panned_out_of_sight() {
        let mut viewport = Viewport::whole(VIEW, FIELD);
        let area = extent(FIELD);
        for corner in [area.min, area.right_top(), area.left_bottom(), area.max] {
            assert!(VIEW.contains(viewport.to_window(corner)));
        }
        viewport.pan(Vec2::splat(1e6));
        assert!(viewport.visible().intersects(area));
    }
}
