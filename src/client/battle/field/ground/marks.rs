//! What the fight and the rain have left on the ground.

use bevy_egui::egui::{Color32, Pos2, Rect, Vec2, pos2, vec2};
use serde::{Deserialize, Serialize};

use super::air::Ambience;
use super::mesh::{self, Tint, sheer, solid, tint, vertex};
use super::noise::{cell, ramp, swell};
use super::place::Place;
use super::sprites::{DetailLevel, Prop};
use super::textures;
use crate::battle::{GroundCover, Mark, MarkKind, Scenery, Tick};
use crate::client::battle::field::canvas::{Canvas, Layer, Texture};
use crate::client::battle::field::viewport::{extent, middle};
use crate::client::battle::field::{noise, scatter};

/// The squares that the texture of trodden earth covers each way.
const EARTH_TILE: f32 = 10.0;
/// How long a mark takes to spread.
const SPREAD_TICKS: f32 = 900.0;
/// Below this many points to a square, an arrow or a splash would not be seen.
const SMALL_MARKS_FROM: f32 = 9.0;
const PUDDLE_SPACING: f32 = 3.5;

#[derive(Serialize, Deserialize)]
pub struct MarkArt {
    earth: Texture,
    arrow: Prop,
    splashes: [Prop; 2],
    scorch: Prop,
    rime: Prop,
    puddle: Prop,
    /// How worn each corner of a square is before the fight, from 0 to 1.
    mud: Vec<f32>,
}

/// The marks that have been made by a tick, each with its number.
pub struct Traces {
    pub marks: Vec<(u32, Mark)>,
    pub tick: Tick,
    pub shows_blood: bool,
}

impl MarkArt {
    pub fn new(place: &Place) -> Self {
        let draw = |drawing| Prop::draw(place, drawing, DetailLevel::Small);
        let muddiness = |at: Pos2| {
            let patches = place.scenery.iter().map(|piece| match *piece {
                Scenery::Patch {
                    of: GroundCover::Mud,
                    at: middle,
                    radius,
                } => {
                    let out =
                        at.distance(place.locate(middle)) / (radius as f32 * place.stretch().x);
                    ramp(out, 1.1, 0.3)
                }
                _ => 0.0,
            });
            patches.sum()
        };
        let (length, width) = (place.field.length, place.field.width);
        let corners = (0..=width).flat_map(|y| (0..=length).map(move |x| pos2(x as f32, y as f32)));
        Self {
            earth: textures::earth(place),
            arrow: draw("spent arrow"),
            splashes: ["splash", "drops"].map(draw),
            scorch: draw("scorch"),
            rime: draw("rime"),
            puddle: draw("puddle"),
            mud: corners.map(muddiness).collect(),
        }
    }

    /// Each blow wears its own square, and those around it a little.
    pub fn paint_earth(&self, canvas: &mut Canvas, place: &Place, traces: &Traces) {
        let (viewport, field) = (canvas.viewport, place.field);
        let index = |x: i32, y: i32| (y * (field.length + 1) + x) as usize;
        let mut wear = self.mud.clone();
        let blows = traces
            .marks
            .iter()
            .filter(|(_, mark)| mark.kind == MarkKind::Trodden);
        for (_, mark) in blows.filter(|(_, mark)| field.contains(mark.square)) {
            let ((x, y), spread) = (mark.square.xy(), traces.spread(mark));
            for row in (y - 1).max(0)..=(y + 2).min(field.width) {
                for column in (x - 1).max(0)..=(x + 2).min(field.length) {
                    let is_own = (x..=x + 1).contains(&column) && (y..=y + 1).contains(&row);
                    wear[index(column, row)] += spread * if is_own { 0.05 } else { 0.014 };
                }
            }
        }
        let seen = viewport.visible().expand(1.0).intersect(extent(field));
        let (corner, cells) = (
            seen.min.floor(),
            (seen.max.floor() - seen.min.floor()).max(Vec2::ZERO),
        );
        let earth = mesh::grid([cells.x as u32, cells.y as u32], |x, y| {
            let at = corner + vec2(x as f32, y as f32);
            let colour = match wear[index(at.x as i32, at.y as i32)] {
                0.0 => Color32::TRANSPARENT,
                wear => {
                    let uneven = wear * (0.6 + 0.8 * swell(at / 1.7, 9));
                    sheer(
                        Tint::splat(1.0 - 0.14 * wear.min(1.5)),
                        0.9 * uneven.min(1.0),
                    )
                }
            };
            vertex(viewport.to_window(at), at / EARTH_TILE, colour)
        });
        canvas.mesh(Layer::Ground, Some(&self.earth), earth);
    }

    pub fn paint<'a>(&'a self, canvas: &mut Canvas<'a>, place: &Place, traces: &Traces) {
        let viewport = canvas.viewport;
        // Nothing stains the ground or sticks in it under water.
        let shows_blood = traces.shows_blood && !place.is_under_water;
        for &(number, mark) in &traces.marks {
            let at = middle(mark.square) + scatter(number, 0) * 0.9;
            let is_near = viewport.scale(at) > SMALL_MARKS_FROM;
            let size = 0.75 + 0.5 * noise(number, 1);
            let flat = |prop: &'a Prop| {
                let square = viewport.square(at);
                let facing = if number % 2 == 0 { 1.0 } else { -1.0 };
                let stamp = prop.stamp(
                    Layer::Ground,
                    viewport,
                    at,
                    size * traces.spread(&mark).sqrt(),
                );
                stamp.stretched(facing, 0.8 * square.y / square.x)
            };
            canvas.add(match mark.kind {
                MarkKind::Scorch => flat(&self.scorch),
                MarkKind::Rime => flat(&self.rime),
                MarkKind::Blood if is_near && shows_blood => {
                    let mut splash = flat(&self.splashes[usize::from(noise(number, 2) < 0.55)]);
                    splash.colour = solid(tint(place.climate().blood));
                    splash.faded(0.7)
                }
                MarkKind::Arrow { from_left } if is_near => {
                    let lean = (0.35 + 0.5 * noise(number, 2)) * if from_left { -1.0 } else { 1.0 };
                    self.arrow
                        .stamp(Layer::Scenery, viewport, at, 1.0)
                        .turned(lean)
                }
                _ => continue,
            });
        }
    }

    /// Puddles grow as the ground gets wet, and take the colour of the sky.
    pub fn paint_puddles<'a>(&'a self, canvas: &mut Canvas<'a>, ambience: &Ambience, sky: Tint) {
        let viewport = canvas.viewport;
        if ambience.wetness == 0.0 || viewport.zoom < SMALL_MARKS_FROM {
            return;
        }
        let seen: Rect = viewport.visible() / PUDDLE_SPACING;
        for row in 0..=seen.bottom() as i32 {
            for column in seen.left() as i32 - 1..=seen.right() as i32 {
                let number = cell(column, row);
                let at = (pos2(column as f32, row as f32) + scatter(number, 3)) * PUDDLE_SPACING;
                let size = (2.4 * noise(number, 4) - 1.0) * ambience.wetness;
                if size > 0.3 {
                    let square = viewport.square(at);
                    let mut puddle = self.puddle.stamp(Layer::Ground, viewport, at, size);
                    puddle.colour = solid(sky * Tint::new(0.85, 1.0, 1.15));
                    canvas.add(puddle.stretched(1.0, square.y / square.x).faded(0.5));
                }
            }
        }
    }
}

impl Traces {
    pub const NONE: Self = Self {
        marks: Vec::new(),
        tick: 0,
        shows_blood: false,
    };

    fn spread(&self, mark: &Mark) -> f32 {
        ((self.tick - mark.tick) as f32 / SPREAD_TICKS).min(1.0)
    }
}
