//! The place where a battle is fought: its ground, its scenery, its sky, and the marks of the fight.
//!
//! A [`Place`] says which recipe applies, and a [`Landscape`] holds the pictures that are made from
//! it. They tile, so they take the same time and memory for a field of any size.

mod air;
mod arena;
mod block;
mod courses;
mod floor;
mod fort;
mod landscape;
mod layout;
mod marks;
mod mesh;
mod noise;
mod place;
mod props;
mod recipe;
mod sky;
mod sprites;
#[cfg(test)]
mod tests;
mod textures;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use bevy_egui::egui::{Color32, Context, Id, Painter, Pos2, pos2};

use super::canvas::{Canvas, Layer, Shape, Stamp};
use super::viewport::extent;
use super::{Instant, Quality, Style, Viewport, looks};
use crate::battle::{Field, Level, Playback, ROUND, Setup, Side, Sky, Tick, Weather};
use crate::jobs::{Job, locked};
use air::Ambience;
pub use fort::{elevation, wall_squares};
use landscape::Landscape;
use marks::Traces;
use place::Place;

/// A wall on a plan.
pub const WALL: Color32 = Color32::from_rgb(0x8c, 0x88, 0x80);
/// How long conjured weather takes to gather, to soak the ground, and to cover it in snow.
const ONSET_TICKS: Tick = ROUND / 2;
const SOAKING_TICKS: Tick = 3 * ROUND;
const SNOWING_TICKS: Tick = 30 * ROUND;
const MAX_SNOWFALL: f32 = 0.7;
/// Below this many points to a square, the grid has only every tenth line.
const FINE_GRID_FROM: f32 = 7.0;

pub struct Ground {
    place: Place,
    /// The weather in which the battle begins.
    weather: Weather,
    making: Mutex<Job<Landscape>>,
    landscape: OnceLock<Landscape>,
    /// Whether a frame has been painted with it.
    has_shown: AtomicBool,
}

impl Ground {
    /// Returns at once, and leaves its pictures to a job.
    fn new(place: Place, weather: Weather) -> Self {
        let making = Job::spawn(place.clone(), |place, _| Landscape::new(place));
        Self {
            place,
            weather,
            making: making.into(),
            landscape: OnceLock::new(),
            has_shown: AtomicBool::new(false),
        }
    }

    fn landscape(&self) -> Option<&Landscape> {
        if let Some(Ok(made)) = locked(&self.making).result() {
            _ = self.landscape.set(made);
        }
        self.landscape.get()
    }

    pub(super) fn of_battle(playback: &Playback) -> Self {
        let (level, weather) = (&playback.setup().level, playback.opening().weather);
        Self::new(Place::of(level, playback.field(), weather), weather)
    }

    /// The ground of a level that has yet to be fought. It is kept until another is asked for.
    pub(super) fn of_level(context: &Context, setup: &Setup) -> Arc<Self> {
        let level = &setup.level;
        let weather = level.weather.filter(|_| level.has_sky());
        let weather = weather.unwrap_or_default();
        let place = Place::of(level, setup.deployment.field, weather);
        context.data_mut(|data| {
            let kept = data.get_temp_mut_or_default::<Option<Arc<Self>>>(Id::NULL);
            kept.take_if(|kept| kept.place != place || kept.weather != weather);
            Arc::clone(kept.get_or_insert_with(|| Arc::new(Self::new(place, weather))))
        })
    }

    pub(super) fn is_ready(&self) -> bool {
        self.has_shown.load(Ordering::Relaxed)
    }

    /// A canvas with all but the armies on it.
    pub(super) fn paint(&self, instant: &Instant, viewport: Viewport) -> Canvas<'_> {
        let (tick, style) = (instant.scene.tick, &instant.style);
        let traces = Traces {
            marks: instant.playback.marks().until(tick).collect(),
            tick,
            shows_blood: style.blood,
        };
        let mut canvas = self.canvas(viewport, &self.ambience(instant), &traces, style);
        if style.overlays.grid {
            grid(&mut canvas, self.place.field);
        }
        canvas
    }

    /// The same before the battle.
    pub(super) fn paint_still(
        &self,
        level: &Level,
        viewport: Viewport,
        style: &Style,
    ) -> Canvas<'_> {
        let ambience = Ambience {
            weather: self.weather,
            onset: 1.0,
            wetness: f32::from(Ambience::RAINS.contains(&self.weather)),
            light: Sky::natural(level, self.weather).light,
            has_extras: style.quality == Quality::High,
            ..Ambience::default()
        };
        self.canvas(viewport, &ambience, &Traces::NONE, style)
    }

    fn canvas(
        &self,
        viewport: Viewport,
        ambience: &Ambience,
        traces: &Traces,
        style: &Style,
    ) -> Canvas<'_> {
        let mut canvas = Canvas::new(viewport, ambience.daylight());
        if let Some(landscape) = self.landscape() {
            landscape.paint(&mut canvas, ambience, traces, style.cloth(Side::Defender));
            self.has_shown.store(true, Ordering::Relaxed);
        } else {
            landscape::paint_bare(&mut canvas, &self.place, ambience);
            canvas.is_unfinished = true;
        }
        canvas
    }

    fn ambience(&self, instant: &Instant) -> Ambience {
        let (scene, playback) = (instant.scene, instant.playback);
        let lasted = |weathers: &[Weather], whole: Tick| {
            (playback.marks().ticks_of(weathers, scene.tick) as f32 / whole as f32).min(1.0)
        };
        // The weather in which a battle begins set in long before it.
        let set_in = |weathers: &[Weather], whole| {
            lasted(weathers, whole).max(f32::from(weathers.contains(&self.weather)))
        };
        let colour = |&(_, spell)| looks::family(playback.setup().magic[spell].look());
        Ambience {
            weather: scene.weather,
            onset: set_in(&[scene.weather], ONSET_TICKS),
            wetness: set_in(&Ambience::RAINS, SOAKING_TICKS),
            snowfall: MAX_SNOWFALL * lasted(&[Weather::Snow], SNOWING_TICKS).sqrt(),
            light: scene.light,
            enchantments: scene.enchantments.iter().map(colour).collect(),
            seconds: instant.seconds(),
            has_extras: instant.style.quality == Quality::High,
        }
    }
}

/// A level's ground, rivers and roads from above, over all that `painter` can reach. `project` takes
/// a position on the field to the window.
pub fn paint_plan(painter: &Painter, setup: &Setup, project: impl Fn(Pos2) -> Pos2) {
    /// It is dimmed, so that what is drawn over it stands out.
    const LIGHT: Color32 = Color32::from_gray(0xa8);
    let ground = Ground::of_level(painter.ctx(), setup);
    let viewport = Viewport::whole(painter.clip_rect(), ground.place.field);
    let mut canvas = Canvas::new(viewport, LIGHT);
    canvas.fill(mesh::solid(mesh::tint(ground.place.colour())));
    match ground.landscape() {
        Some(landscape) => landscape.paint_plan(&mut canvas, project),
        None => canvas.is_unfinished = true,
    }
    canvas.show(painter);
}

fn grid(canvas: &mut Canvas, field: Field) {
    let viewport = canvas.viewport;
    let seen = extent(field).intersect(viewport.visible());
    let step = if viewport.zoom < FINE_GRID_FROM {
        10
    } else {
        1
    };
    let lines = |count: i32| (0..=count).step_by(step).map(|line| line as f32);
    let columns = lines(field.length).map(|x| [pos2(x, seen.top()), pos2(x, seen.bottom())]);
    let rows = lines(field.width).map(|y| [pos2(seen.left(), y), pos2(seen.right(), y)]);
    for ends in columns.chain(rows) {
        let ends = ends.map(|end| viewport.to_window(end));
        canvas.add(Stamp::line(Layer::Scenery, Shape::Beam, ends, 2.0, Color32::BLACK).faded(0.4));
    }
}
