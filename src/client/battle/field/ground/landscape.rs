//! All the pictures of one place, and the order in which they are painted.

use bevy_egui::egui::{Color32, Pos2, Vec2, pos2};
use serde::{Deserialize, Serialize};

use super::air::{Air, Ambience};
use super::arena::Stands;
use super::courses::{Courses, Surface};
use super::floor::{self, Floor};
use super::fort::Fort;
use super::layout::lay_out;
use super::marks::{MarkArt, Traces};
use super::mesh::{Tint, solid, tint};
use super::place::Place;
use super::props::Props;
use super::sky::{self, SkyArt};
use crate::client::battle::field::canvas::{Canvas, Layer};
use crate::client::battle::field::viewport::{VERGE, extent};

#[derive(Serialize, Deserialize)]
pub struct Landscape {
    place: Place,
    sky: SkyArt,
    floor: Floor,
    courses: Courses,
    props: Props,
    marks: MarkArt,
    fort: Option<Fort>,
    stands: Option<Stands>,
}

impl Landscape {
    /// Takes a good part of a second, so it is for another thread than the frame's.
    pub fn new(place: Place) -> Self {
        let courses = Courses::new(&place);
        Self {
            sky: SkyArt::new(&place),
            floor: Floor::new(&place),
            props: lay_out(&place, &courses),
            marks: MarkArt::new(&place),
            fort: Fort::new(&place),
            stands: Stands::new(&place),
            courses,
            place,
        }
    }

    /// `cloth` is the colour of a fort's flags.
    pub fn paint<'a>(
        &'a self,
        canvas: &mut Canvas<'a>,
        ambience: &Ambience,
        traces: &Traces,
        cloth: Color32,
    ) {
        let (place, viewport) = (&self.place, canvas.viewport);
        let air = Air::of(place, ambience);
        self.sky.paint(canvas, place, ambience, &air);
        self.floor.paint(canvas, place, ambience);
        let wet = Tint::splat(1.0 - 0.15 * ambience.wetness);
        let project = |at: Pos2, step: Vec2| {
            viewport.to_window(pos2(at.x + step.x, (at.y + step.y).max(-VERGE)))
        };
        self.courses.paint(canvas, Surface::Road, wet, project);
        self.props.paint_tufts(canvas, ambience.has_extras);
        self.marks.paint_earth(canvas, place, traces);
        self.marks.paint_puddles(canvas, ambience, air.haze);
        self.marks.paint(canvas, place, traces);
        // Water washes the marks away.
        self.courses.paint(canvas, Surface::River, wet, project);
        self.courses.paint_ripples(canvas, place, ambience);
        floor::paint_haze(canvas, air.haze, air.fog);
        self.props
            .paint_standing(canvas, ambience, air.haze, air.fog);
        if let Some(stands) = &self.stands {
            stands.paint(canvas, place.field, ambience.seconds);
        }
        if let Some(fort) = &self.fort {
            fort.paint(canvas, ambience, cloth);
        }
        self.sky.paint_weather(canvas, place, ambience, &air);
    }

    /// The ground, rivers and roads from above. `project` takes a position on the field to the window.
    /// Where it squeezes the field, the grass keeps its grain and a river its width.
    pub fn paint_plan(&self, canvas: &mut Canvas, project: impl Fn(Pos2) -> Pos2) {
        let middle = extent(self.place.field).center();
        let square = project(middle + Vec2::Y).distance(project(middle)).max(1.0);
        self.floor.paint_plan(canvas, &self.place, square);
        let project = |at: Pos2, step: Vec2| project(at) + step * square;
        for surface in [Surface::Road, Surface::River] {
            self.courses.paint(canvas, surface, Tint::ONE, project);
        }
    }
}

/// The plain colours of a place, which stand in for it while its pictures are made.
pub fn paint_bare(canvas: &mut Canvas, place: &Place, ambience: &Ambience) {
    sky::paint_gradient(canvas, &Air::of(place, ambience));
    let colour = solid(0.85 * tint(place.colour()));
    let ground = floor::cover(canvas.viewport, |_, _| (Pos2::ZERO, colour));
    canvas.mesh(Layer::Ground, None, ground);
}
