//! Where things are strewn: tufts anywhere, and trees, rocks and buildings only beyond the field.

use std::collections::BTreeMap;

use bevy_egui::egui::{Pos2, Rect, Vec2, pos2, vec2};
use tiny_skia::Pixmap;

use super::courses::Courses;
use super::noise::{cell, ramp, swell};
use super::place::Place;
use super::props::{Placed, Props};
use super::recipe::{Recipes, Scatter, Setting};
use super::sprites::{DetailLevel, Prop};
use super::textures::stroke;
use crate::battle::{Landmark, Scenery};
use crate::client::battle::field::viewport::{FORT_SKEW, VERGE, extent};
use crate::client::battle::field::{noise, scatter};
use crate::files::Rgb;

/// The squares to each prop where they are thickest, and on the skyline.
const PROP_SPACING: Vec2 = vec2(2.3, 2.0);
const SKYLINE_SPACING: Vec2 = vec2(1.25, 0.9);
/// The squares that are kept clear between the field and anything that stands.
const MARGIN: f32 = 0.8;
/// The rows that a thing a square tall can hide behind it.
const ROWS_HIDDEN: f32 = 1.3;

/// Lays the props out, drawing each when it is first needed.
struct Layout<'a> {
    place: &'a Place,
    props: Props,
    drawn: BTreeMap<(&'static str, DetailLevel), usize>,
    /// All the land that can come into view.
    land: Rect,
    /// A pixel to each square of the land, painted where nothing may grow.
    taken: Pixmap,
}

pub fn lay_out(place: &Place, courses: &Courses) -> Props {
    let field = extent(place.field);
    let mut land = field.expand2(vec2(
        field.width().max(90.0) * 1.3,
        field.height().max(30.0) * 0.6,
    ));
    land.min.y = -VERGE;
    let taken = Pixmap::new(land.width() as u32, land.height() as u32);
    let mut layout = Layout {
        place,
        props: Props::default(),
        drawn: BTreeMap::new(),
        land,
        taken: taken.expect("the land is larger than the field"),
    };
    for course in &courses.all {
        let line = course.stations.iter().map(|station| station.at);
        layout.take(line, 1.2 * course.width + 0.6);
    }
    if let Some(wall) = place.field.wall {
        let ends = [land.top(), land.bottom()].map(|y| pos2(wall as f32 + 0.5, y));
        layout.take(ends, 3.0);
    }
    layout.strew_tufts();
    layout.add_scenery();
    layout.plant();
    let mut props = layout.props;
    for placed in [&mut props.tufts, &mut props.standing] {
        placed.sort_by(|a, b| a.at.y.total_cmp(&b.at.y));
    }
    props
}

/// A spot in each cell of `area`, with a number that is the cell's own.
fn spots(area: Rect, spacing: Vec2) -> impl Iterator<Item = (u32, Pos2)> {
    let cells = area.size() / spacing;
    (0..cells.y as i32).flat_map(move |row| {
        (0..cells.x as i32).map(move |column| {
            let number = cell(column, row);
            let middle = vec2(column as f32 + 0.5, row as f32 + 0.5);
            (number, area.min + (middle + scatter(number, 0)) * spacing)
        })
    })
}

fn one_of(drawings: &'static [String], share: f32) -> &'static str {
    &drawings[((share * drawings.len() as f32) as usize).min(drawings.len() - 1)]
}

impl Layout<'_> {
    fn take(&mut self, line: impl IntoIterator<Item = Pos2>, width: f32) {
        let corner = self.land.min.to_vec2();
        let line: Vec<_> = line.into_iter().map(|at| at - corner).collect();
        stroke(&mut self.taken, &line, width, Rgb::default(), 1.0);
    }

    fn is_taken(&self, at: Pos2) -> bool {
        let offset = at - self.land.min;
        let pixel = self.taken.pixel(offset.x as u32, offset.y as u32);
        pixel.is_some_and(|pixel| pixel.alpha() > 60)
    }

    fn prop(&mut self, drawing: &'static str, grade: DetailLevel) -> usize {
        let (place, sprites) = (self.place, &mut self.props.sprites);
        *self.drawn.entry((drawing, grade)).or_insert_with(|| {
            sprites.push(Prop::draw(place, drawing, grade));
            sprites.len() - 1
        })
    }

    fn add_tuft(&mut self, drawing: &'static str, number: u32, at: Pos2) {
        if !self.is_taken(at) && noise(number, 8) > 0.8 * self.place.snow {
            let prop = self.prop(self.place.in_season(drawing), DetailLevel::Small);
            let size = 0.7 + 0.55 * noise(number, 2);
            self.props.tufts.push(Placed {
                at,
                prop,
                size,
                number,
            });
        }
    }

    fn strew_tufts(&mut self) {
        let Scatter(thickness, drawings) = &self.place.recipe().tufts;
        let near = extent(self.place.field).expand(30.0).intersect(self.land);
        for (number, at) in spots(near, vec2(1.1, 0.8)) {
            if noise(number, 1) < thickness * (0.55 + 1.5 * swell(at / 5.0, 6).powi(2)) {
                self.add_tuft(one_of(drawings, noise(number, 3)), number, at);
            }
        }
    }

    /// The level's own patches and landmarks.
    fn add_scenery(&mut self) {
        let (place, recipes) = (self.place, Recipes::built_in());
        for piece in &place.scenery {
            match *piece {
                Scenery::Patch { of, at, radius } => {
                    let (middle, radius) = (place.locate(at), radius as f32 * place.stretch().x);
                    let area = Rect::from_center_size(middle, Vec2::splat(2.0 * radius));
                    for (number, at) in spots(area, Vec2::splat(0.75 * place.enlargement())) {
                        if at.y > -1.0
                            && noise(number, 9) < 0.8 * (1.0 - at.distance(middle) / radius)
                        {
                            self.add_tuft(
                                one_of(&recipes.covers[&of], noise(number, 3)),
                                number,
                                at,
                            );
                        }
                    }
                }
                Scenery::Landmark { kind, x } => {
                    self.add_landmark(&recipes.landmarks[&kind], place.locate((x, 0)).x);
                }
                Scenery::River { .. } | Scenery::Road { .. } => {}
            }
        }
        if let Some(wall) = place.field.wall {
            for (kind, behind) in [(Landmark::Castle, 9.0), (Landmark::Village, 21.0)] {
                self.add_landmark(
                    &recipes.landmarks[&kind],
                    wall as f32 + behind * place.enlargement(),
                );
            }
        }
    }

    fn add_landmark(&mut self, drawings: &'static [(String, f32)], x: f32) {
        let size = self.place.enlargement();
        for (order, (drawing, offset)) in (0_u8..).zip(drawings) {
            let prop = self.prop(drawing, DetailLevel::Large(0));
            let at = pos2(x + offset * size, -1.6 + 0.1 * f32::from(order));
            let half = vec2(self.props.sprites[prop].reach().0 * size, 0.0);
            self.take([at - half, at + half], 3.2 * size);
            self.props.standing.push(Placed {
                at,
                prop,
                size,
                number: 0,
            });
        }
    }

    /// Clumps of trees or rocks along the skyline, and around the other three sides.
    fn plant(&mut self) {
        let (place, enlargement) = (self.place, self.place.enlargement());
        let (Scatter(thickness, drawings), variants) =
            (&place.recipe().props, place.leaves().len());
        // An arena has its stands there.
        let clear = extent(place.field).expand(if place.setting == Setting::Arena {
            7.0
        } else {
            MARGIN
        });
        let (skyline, rest) = self.land.split_top_bottom_at_y(-1.0);
        let skyline =
            spots(skyline, SKYLINE_SPACING * vec2(enlargement, 1.0)).map(|spot| (spot, 0.2));
        let rest = spots(rest, PROP_SPACING * enlargement).map(|spot| (spot, 0.0));
        for ((number, at), bonus) in skyline.chain(rest) {
            let clump = ramp(
                swell(at / (5.5 * enlargement), 7),
                0.85 - thickness - bonus,
                1.1 - thickness - bonus,
            );
            if noise(number, 1) > 0.03 + 0.85 * clump || self.is_taken(at) {
                continue;
            }
            // Like grows near like.
            let kind = (0.6 * swell(at / (9.0 * enlargement), 8) + 0.55 * noise(number, 3)).fract();
            let variant = (noise(number, 4) * variants as f32) as usize;
            let prop = self.prop(
                place.in_season(one_of(drawings, kind)),
                DetailLevel::Large(variant),
            );
            let size = (0.9 + 0.55 * noise(number, 2)) * enlargement;
            let (sideways, height) = self.props.sprites[prop].reach();
            // A fort's skew moves what is hidden sideways as well.
            let skew = if place.field.wall.is_some() {
                FORT_SKEW * ROWS_HIDDEN * height
            } else {
                0.0
            };
            let hidden = Rect::from_min_max(
                at - vec2(sideways, ROWS_HIDDEN * height) * size,
                at + vec2((sideways + skew) * size, 0.0),
            );
            if !hidden.intersects(clear) {
                self.props.standing.push(Placed {
                    at,
                    prop,
                    size,
                    number,
                });
            }
        }
    }
}
