//! Rivers and roads.

use bevy_egui::egui::{Color32, Pos2, Vec2, pos2, vec2};
use serde::{Deserialize, Serialize};

use super::air::Ambience;
use super::floor::vignette;
use super::mesh::{self, Tint, sheer, vertex};
use super::noise::{ramp, swell};
use super::place::Place;
use super::textures::{self, COURSE_SHARE};
use crate::battle::{Field, Scenery};
use crate::client::battle::field::canvas::{Canvas, Layer, Shape, Stamp, Texture};
use crate::client::battle::field::noise;
use crate::client::battle::field::sprite::as_pair;
use crate::client::battle::field::viewport::{VERGE, extent};

/// The steps from one of a level's points to the next.
const STEPS: usize = 14;
/// How far a course runs on past the edge, in lengths of the field.
const RUN_ON: f32 = 1.5;
/// How fast a river flows, in squares a second.
const CURRENT: f32 = 0.5;
/// How much of a road shows through the river that it fords.
const FORD_CLEARNESS: f32 = 0.5;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Surface {
    Road,
    River,
}

#[derive(Serialize, Deserialize)]
pub struct Course {
    surface: Surface,
    /// In squares, without its banks.
    pub width: f32,
    pub stations: Vec<CoursePoint>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct CoursePoint {
    #[serde(with = "as_pair")]
    pub at: Pos2,
    /// From the middle to the outer edge of one bank.
    #[serde(with = "as_pair")]
    side: Vec2,
    /// From the start, in squares.
    distance: f32,
    opacity: f32,
}

#[derive(Serialize, Deserialize)]
pub struct Courses {
    pub all: Vec<Course>,
    road: Option<Texture>,
    river: Option<Texture>,
}

impl Courses {
    pub fn new(place: &Place) -> Self {
        let courses = place.scenery.iter().filter_map(|piece| match piece {
            Scenery::Road { width, through } => Some((Surface::Road, *width, through)),
            Scenery::River { width, through } => Some((Surface::River, *width, through)),
            Scenery::Patch { .. } | Scenery::Landmark { .. } => None,
        });
        let mut all: Vec<_> = courses
            .map(|(surface, width, through)| Course::new(place, surface, width, through))
            .collect();
        clear_fords(&mut all);
        let has = |surface| all.iter().any(|course| course.surface == surface);
        Self {
            road: has(Surface::Road).then(|| textures::road(place)),
            river: has(Surface::River).then(|| textures::river(place)),
            all,
        }
    }

    /// `project` takes a point in the middle of a course, and a step across it, to the window.
    pub fn paint(
        &self,
        canvas: &mut Canvas,
        surface: Surface,
        light: Tint,
        project: impl Fn(Pos2, Vec2) -> Pos2,
    ) {
        let view = canvas.viewport.view;
        for course in self.all.iter().filter(|course| course.surface == surface) {
            let cells = [4, course.stations.len() as u32 - 1];
            let strip = mesh::grid(cells, |column, row| {
                let (station, across) = (course.stations[row as usize], column as f32 / 4.0);
                let point = project(station.at, station.side * (2.0 * across - 1.0));
                let uv = pos2(across, station.distance * COURSE_SHARE / course.width / 3.0);
                let colour = sheer(light * vignette(view, point), station.opacity);
                vertex(point, uv, colour)
            });
            let texture = match course.surface {
                Surface::Road => &self.road,
                Surface::River => &self.river,
            };
            canvas.mesh(Layer::Ground, texture.as_ref(), strip);
        }
    }

    /// Glints that drift downstream, or streaks on the ice.
    pub fn paint_ripples(&self, canvas: &mut Canvas, place: &Place, ambience: &Ambience) {
        let viewport = canvas.viewport;
        let seconds = if place.is_frozen() {
            0.0
        } else {
            ambience.seconds
        };
        let rivers = self
            .all
            .iter()
            .filter(|course| course.surface == Surface::River);
        for river in rivers {
            for (number, pair) in (0..).zip(river.stations.windows(2)) {
                let length = pair[1].distance - pair[0].distance;
                let count = (0.6 * length * river.width / place.enlargement().powi(2)).min(12.0);
                for ripple in 16 * number..16 * number + (count + noise(number, 0)) as u32 {
                    let age = (noise(ripple, 1) + seconds * CURRENT / 1.5).fract();
                    let downstream = (pair[1].at - pair[0].at).normalized() * 1.5 * (age - 0.5);
                    let across = pair[0].side * COURSE_SHARE * (1.4 * noise(ripple, 2) - 0.7);
                    let at = pair[0].at.lerp(pair[1].at, noise(ripple, 3)) + across + downstream;
                    let size = (0.08 + 0.2 * noise(ripple, 4)) * river.width * viewport.scale(at);
                    let point = viewport.to_window(at);
                    let glint = Stamp::new(Layer::Ground, Shape::Disc, point, size, Color32::WHITE);
                    let strength = 0.42 * ramp((age - 0.5).abs(), 0.5, 0.15);
                    if at.y > 0.2 - VERGE {
                        canvas.add(glint.stretched(1.0, 0.11).faded(strength));
                    }
                }
            }
        }
    }
}

impl Course {
    fn new(place: &Place, surface: Surface, width: i32, through: &[(i32, i32)]) -> Self {
        let mut points: Vec<_> = through.iter().map(|&point| place.locate(point)).collect();
        let ends = [through[0], through[through.len() - 1]];
        for end in ends {
            points.reverse();
            points.extend(run_on(place, end));
        }
        let curve = curve(&points);
        let width = width as f32 * place.stretch().x;
        let length: f32 = curve.windows(2).map(|step| step[0].distance(step[1])).sum();
        let mut distance = 0.0;
        let station = |(index, &at): (usize, &Pos2)| {
            let before = curve[index.saturating_sub(1)];
            let heading = (*curve.get(index + 1).unwrap_or(&at) - before).normalized();
            distance += before.distance(at);
            // An end within the field peters out.
            let to_an_end = distance.min(length - distance) / (1.5 * width);
            let girth =
                (0.85 + 0.3 * swell(at / (2.5 * width), 4)) * to_an_end.clamp(0.0, 1.0).sqrt();
            let side = heading.rot90() * girth * width / COURSE_SHARE / 2.0;
            CoursePoint {
                at,
                side,
                distance,
                opacity: 1.0,
            }
        };
        Self {
            surface,
            width,
            stations: curve.iter().enumerate().map(station).collect(),
        }
    }
}

/// Makes the rivers shallow where roads cross them.
fn clear_fords(courses: &mut [Course]) {
    let (rivers, roads): (Vec<_>, Vec<_>) =
        (courses.iter_mut()).partition(|course| course.surface == Surface::River);
    for station in rivers.into_iter().flat_map(|river| &mut river.stations) {
        for road in &roads {
            let distances = road.stations.iter().map(|on| on.at.distance(station.at));
            let nearness = ramp(distances.fold(f32::MAX, f32::min) / road.width, 1.3, 0.5);
            station.opacity = station.opacity.min(1.0 - FORD_CLEARNESS * nearness);
        }
    }
}

/// Further points for a course that ends on an edge, each further off than the last.
fn run_on(place: &Place, (x, y): (i32, i32)) -> impl Iterator<Item = Pos2> {
    let outward = |at: i32, size: i32| f32::from(at == size - 1) - f32::from(at == 0);
    let Field { length, width, .. } = Field::STANDARD;
    let heading = vec2(outward(x, length), outward(y, width));
    let (end, reach) = (
        place.locate((x, y)),
        RUN_ON * extent(place.field).width().max(80.0),
    );
    let shares = [0.1, 0.25, 0.55, 1.0].into_iter();
    (shares.filter(move |_| heading != Vec2::ZERO)).map(move |share| end + heading * reach * share)
}

/// A smooth line through the points.
fn curve(points: &[Pos2]) -> Vec<Pos2> {
    let last = points.len() - 1;
    let heading = |index: usize| {
        (points[(index + 1).min(last)] - points[index.saturating_sub(1)]).normalized()
    };
    let leg = |index: usize| {
        let (from, to) = (points[index], points[index + 1]);
        let pull = from.distance(to) / 3.0;
        let (out, back) = (from + heading(index) * pull, to - heading(index + 1) * pull);
        (0..STEPS).map(move |step| {
            let share = step as f32 / STEPS as f32;
            let between = out.lerp(back, share);
            let first = from.lerp(out, share).lerp(between, share);
            first.lerp(between.lerp(back.lerp(to, share), share), share)
        })
    };
    (0..last).flat_map(leg).chain([points[last]]).collect()
}
