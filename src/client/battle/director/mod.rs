//! The director: where the camera looks at each tick of a battle, and the caption that says why.
//!
//! Its plan is made from the log's cues alone, so a tick looks the same however it was reached, and
//! the camera can set off before the moment that it is meant to catch.

mod captions;
mod plan;
mod review;
#[cfg(test)]
mod tests;

use std::f32::consts::PI;

use bevy_egui::egui::emath::easing::sin_in_out;
use bevy_egui::egui::{Rect, Vec2, vec2};

use super::field::TICKS_PER_SECOND;
use super::field::viewport::{extent, middle};
use crate::battle::{Bounds, Playback, RoundOverview, Tick};
pub use captions::Caption;
pub use review::REVIEW_SPEED;
use review::SlowReplay;

const fn seconds(seconds: f64) -> Tick {
    (seconds * TICKS_PER_SECOND) as Tick
}

/// How long the camera takes from one shot to the next.
const GLIDE: Tick = seconds(1.3);
/// Squares left clear around the armies.
const MARGIN: Vec2 = vec2(3.0, 1.5);
/// In squares: the least that a shot shows, and the most that a close one does.
const CLOSE: Vec2 = vec2(19.0, 6.0);
const MEDIUM: Vec2 = vec2(32.0, 30.0);

/// The camera's work from `start` until the next shot's. It drifts from one area to the other.
#[derive(Clone, Copy, Debug, PartialEq)]
struct CameraShot {
    start: Tick,
    end: Tick,
    from: Rect,
    to: Rect,
    /// How many times faster than usual the clock may run.
    pace: u8,
}

pub struct Director {
    /// In order, with no gaps. There is always one.
    shots: Vec<CameraShot>,
    captions: Vec<Caption>,
    review: Option<SlowReplay>,
}

impl Director {
    /// Plans for as much of the battle as has been simulated.
    pub fn new(playback: &Playback) -> Self {
        let mut director = Self {
            shots: plan::shots(playback),
            captions: Vec::new(),
            review: None,
        };
        director.review = SlowReplay::new(playback, &director);
        director.captions = captions::choose(playback, &director);
        director
    }

    fn place(&self, tick: Tick) -> usize {
        let begun = self.shots.partition_point(|shot| shot.start <= tick);
        begun.saturating_sub(1)
    }

    /// The squares to show. A `still` camera cuts from shot to shot, and does not move in between.
    pub fn area(&self, tick: Tick, still: bool) -> Rect {
        let place = self.place(tick);
        let shot = &self.shots[place];
        if still {
            return shot.from.union(shot.to);
        }
        let (area, glided) = (shot.area(tick), share(tick, shot.start, shot.start + GLIDE));
        let Some(left) = self.shots[..place].last().map(|before| before.to) else {
            return area;
        };
        // On a long way it draws back a little, so that the eye keeps its bearings.
        let glided = sin_in_out(glided);
        let back = (area.center() - left.center()).abs() * 0.2 * (PI * glided).sin();
        left.lerp_towards(&area, glided).expand2(back)
    }

    /// What to show in place of [`area`](Self::area) as the battle opens, at [`REVIEW_SPEED`].
    pub fn review(&self, tick: Tick, still: bool) -> Option<Rect> {
        self.review.as_ref()?.area(tick, still)
    }

    pub fn caption(&self, tick: Tick) -> Option<&Caption> {
        let begun = self.captions.partition_point(|it| it.ticks.start <= tick);
        let latest = self.captions[..begun].last();
        latest.filter(|caption| caption.ticks.contains(&tick))
    }

    /// How many times faster than usual the clock may run, because so little is happening.
    pub fn pace(&self, tick: Tick) -> u8 {
        match self.caption(tick) {
            Some(_) => 1,
            None => self.shots[self.place(tick)].pace,
        }
    }
}

impl CameraShot {
    fn area(&self, tick: Tick) -> Rect {
        self.from
            .lerp_towards(&self.to, share(tick, self.start, self.end))
    }
}

/// How far `tick` is from `start` to `end`, from 0 to 1.
fn share(tick: Tick, start: Tick, end: Tick) -> f32 {
    (tick.saturating_sub(start) as f32 / end.saturating_sub(start).max(1) as f32).min(1.0)
}

fn rect(area: Bounds) -> Rect {
    Rect::from_min_max(middle(area.min), middle(area.max))
}

/// The area grown to a close shot, or cut down to a medium one.
fn close_up(area: Rect) -> Rect {
    let size = area.expand2(MARGIN).size().clamp(CLOSE, MEDIUM);
    Rect::from_center_size(area.center(), size)
}

/// Where something is at a tick, between two rounds' surveys.
fn track(
    playback: &Playback,
    tick: Tick,
    find: fn(&RoundOverview) -> Option<Rect>,
) -> Option<Rect> {
    let surveys = playback.surveys();
    let next = surveys.partition_point(|survey| survey.tick <= tick);
    let held = |place: usize| {
        let survey = surveys.get(place)?;
        Some((survey.tick, find(survey)?))
    };
    let (start, from) = held(next.saturating_sub(1))?;
    Some(held(next).map_or(from, |(end, to)| {
        from.lerp_towards(&to, share(tick, start, end))
    }))
}

fn champions(playback: &Playback, tick: Tick) -> Option<Rect> {
    track(playback, tick, |survey| survey.champions.map(rect))
}

/// Both armies at a tick. At speed this stands in for the director, whose cuts would be a blur.
pub fn wide_shot(playback: &Playback, tick: Tick) -> Rect {
    let armies = track(playback, tick, |survey| {
        survey
            .armies
            .into_iter()
            .flatten()
            .map(rect)
            .reduce(Rect::union)
    });
    let area = armies.unwrap_or(extent(playback.field())).expand2(MARGIN);
    Rect::from_center_size(area.center(), area.size().max(CLOSE))
}
