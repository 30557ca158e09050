//! Where each unit is between its squares.
//!
//! Places are sampled from the log on a steady beat, a little ahead of what is shown, and a curve
//! is laid through them. So units glide round corners and shuffle up, and still depend on nothing
//! but the tick.

use bevy_egui::egui::{Pos2, Vec2};

use super::seating::{Fronts, Seating, prominence};
use super::viewport::middle;
use super::{ground, noise, scatter};
use crate::battle::{Condition, Origin, Playback, Presence, Scene, Tick, UnitId, UnitView};

const BEAT: Tick = 600;
/// The curve starts towards a sample a beat and a half early, so the dead hold their seats so long.
const DYING: Tick = 2 * BEAT;
/// How high fliers fly, in squares.
const CEILING: f32 = 1.7;
/// How far a front rank stands back from the enemy, in squares, so that the two lines can be told apart.
const STANDOFF: f32 = 0.17;
/// A squad has a banner if it took the field with so many, and one more for each `COMPANY`.
const MIN_FOR_BANNER: usize = 5;
const COMPANY: usize = 150;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spot {
    /// The ground under its feet.
    pub at: Pos2,
    /// How far its feet are above that, in squares.
    pub lift: f32,
    /// In squares a thousand ticks.
    pub velocity: Vec2,
    pub has_banner: bool,
    /// See [`prominence`].
    pub prominence: f32,
}

/// Each unit's place and lift at one tick.
struct Sample {
    tick: Tick,
    /// How much of the log there was, up to that tick.
    read_until: Tick,
    places: Vec<(Pos2, f32)>,
}

pub struct Crowd {
    /// By unit number.
    pub spots: Vec<Spot>,
    /// The strip that each unit was deployed on, and its prominence.
    homes: Vec<(u8, f32)>,
    samples: Vec<Sample>,
    /// Reads ahead in the log.
    scout: Scene,
}

impl Crowd {
    pub fn new(playback: &Playback) -> Self {
        let scout = playback.opening();
        let mut seating = Seating::new(playback.field());
        let home = |unit: &UnitView| {
            let seat = seating.take(unit.square, playback.profile(unit.profile).room.into(), 0);
            (seat.strip, prominence(unit.square, seat, scout.units.len()))
        };
        let mut crowd = Self {
            spots: Vec::new(),
            homes: scout.units.iter().map(home).collect(),
            samples: Vec::new(),
            scout: Scene::default(),
        };
        crowd.update(playback, &scout, true);
        Self { scout, ..crowd }
    }

    pub fn update(&mut self, playback: &Playback, scene: &Scene, still: bool) {
        self.spots.clear();
        if still {
            let places = self.places(playback, scene, None).into_iter();
            self.spots.extend(places.map(|(at, lift)| Spot {
                at,
                lift,
                ..Spot::default()
            }));
        } else {
            self.glide(playback, scene);
        }
        for ((number, spot), unit) in (0..).zip(&mut self.spots).zip(&scene.units) {
            let summoned = || 2.0 / noise(number, 1).sqrt();
            spot.prominence =
                (self.homes.get(number as usize)).map_or_else(summoned, |home| home.1);
            if unit.commander {
                spot.prominence = f32::INFINITY;
            }
            spot.lift += ground::elevation(playback.field(), spot.at);
        }
        self.hand_out_banners(scene);
    }

    fn glide(&mut self, playback: &Playback, scene: &Scene) {
        let nearest = (scene.tick + BEAT / 2) / BEAT * BEAT;
        let ticks = [nearest.saturating_sub(BEAT), nearest, nearest + BEAT];
        let read_until = |tick: Tick| tick.min(playback.ready_until());
        self.samples.retain(|sample| {
            ticks.contains(&sample.tick) && sample.read_until == read_until(sample.tick)
        });
        let samples = ticks.map(|tick| {
            let known = self.samples.iter().position(|sample| sample.tick == tick);
            known.unwrap_or_else(|| {
                playback.seek(&mut self.scout, tick);
                self.samples.push(Sample {
                    tick,
                    read_until: read_until(tick),
                    places: self.places(playback, &self.scout, Some(tick)),
                });
                self.samples.len() - 1
            })
        });
        let [before, now, after] = samples.map(|sample| &self.samples[sample].places);
        let share = (scene.tick + BEAT / 2 - nearest) as f32 / BEAT as f32;
        for (number, unit) in scene.units.iter().enumerate() {
            // A summoned unit is missing from the samples before its summons.
            let after = (after.get(number).copied()).unwrap_or((middle(unit.square), 0.0));
            let now = now.get(number).copied().unwrap_or(after);
            let before = before.get(number).copied().unwrap_or(now);
            // A quadratic B-spline.
            let [early, late] = [(1.0 - share).powi(2) / 2.0, share.powi(2) / 2.0];
            let (coming, going) = (now.0 - before.0, after.0 - now.0);
            self.spots.push(Spot {
                at: now.0 - coming * early + going * late,
                lift: now.1 + (before.1 - now.1) * early + (after.1 - now.1) * late,
                velocity: (coming * (1.0 - share) + going * share) * 1000.0 / BEAT as f32,
                ..Spot::default()
            });
        }
    }

    /// Where all are at a tick, or without one where their last moves end.
    fn places(&self, playback: &Playback, scene: &Scene, tick: Option<Tick>) -> Vec<(Pos2, f32)> {
        let mut seating = Seating::new(playback.field());
        let mut places = vec![(Pos2::ZERO, 0.0); scene.units.len()];
        let fronts = Fronts::of(playback.field(), scene);
        // Whoever came first has the first choice of seats.
        let mut order: Vec<_> = (scene.units.iter().map(|unit| unit.moved_at).zip(0..)).collect();
        order.sort_unstable();
        for (moved_at, number) in order {
            let unit = &scene.units[number as usize];
            let since = tick.map_or(Tick::MAX, |tick| tick.saturating_sub(moved_at));
            let is_seated = match unit.presence {
                Presence::Standing => true,
                Presence::Airborne => false,
                Presence::Dead | Presence::Fled => since < DYING,
            };
            let offset = if is_seated {
                let usual = self.homes.get(number as usize).map_or(0, |home| home.0);
                let room = playback.profile(unit.profile).room.into();
                let back = Vec2::X * fronts.away(unit) * STANDOFF;
                seating.take(unit.square, room, usual).offset + back + scatter(number, 0) * 0.1
            } else {
                scatter(number, 0) * 0.8
            };
            let stride = match unit.move_ticks {
                0 => 1.0,
                ticks => (since as f32 / f32::from(ticks)).min(1.0),
            };
            let lift = match unit.presence {
                Presence::Airborne => CEILING * (4.0 * stride).min(3.5 - 3.0 * stride).min(1.0),
                _ => 0.0,
            };
            let at = middle(unit.from).lerp(middle(unit.square), stride) + offset;
            places[number as usize] = (at, lift);
        }
        places
    }

    /// The last of each company who is still in the fight carries its banner.
    fn hand_out_banners(&mut self, scene: &Scene) {
        let squads = scene.units.chunk_by(|one, next| one.squad == next.squad);
        let mut first = 0;
        for company in squads.flat_map(|squad| squad.chunks(COMPANY)) {
            if company.len() >= MIN_FOR_BANNER
                && company[0].origin != Origin::Summoned
                && let Some(bearer) = company.iter().rposition(is_fighting)
            {
                let spot = &mut self.spots[first + bearer];
                (spot.has_banner, spot.prominence) = (true, f32::INFINITY);
            }
            first += company.len();
        }
    }

    pub fn spot(&self, unit: UnitId) -> Option<&Spot> {
        self.spots.get(unit.0 as usize)
    }

    pub fn at(&self, unit: UnitId) -> Option<Pos2> {
        self.spot(unit).map(|spot| spot.at)
    }
}

fn is_fighting(unit: &UnitView) -> bool {
    unit.presence.on_field() && !unit.conditions.has(Condition::Routing)
}
