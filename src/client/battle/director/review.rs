//! The review with which a battle opens: a close pass along each army, in slow motion.

use bevy_egui::egui::emath::easing::sin_in_out;
use bevy_egui::egui::{Rect, pos2};

use super::{CLOSE, Director, rect, seconds, share};
use crate::battle::{CueKind, Playback, Tick};

/// How much of the battle it takes, and at what share of the usual speed.
const LENGTH: Tick = seconds(1.0);
pub const REVIEW_SPEED: f64 = 0.18;
/// How far through it the camera reaches each of its stops.
const TIMES: [f32; 7] = [0.0, 0.04, 0.2, 0.43, 0.62, 0.84, 1.0];
/// The most rows that a pass goes to either side of an army's middle.
const MAX_SWEEP: f32 = 4.0;

pub(super) struct SlowReplay {
    /// Both armies twice, each end of each pass, and the shot that follows.
    stops: [Rect; 7],
}

impl SlowReplay {
    /// There is none if blows fall at once.
    pub fn new(playback: &Playback, director: &Director) -> Option<Self> {
        let is_too_late = playback.cues().iter().any(|cue| {
            cue.tick < LENGTH
                && matches!(
                    cue.subject,
                    CueKind::Meeting { .. } | CueKind::Charge { .. }
                )
        });
        let bodies = playback.surveys().first().filter(|_| !is_too_late)?.bodies;
        let [[a, b], [c, d]] = [bodies[0]?, bodies[1]?].map(|body| pass(rect(body)));
        let [first, last] = [0, LENGTH].map(|tick| director.area(tick, false));
        Some(Self {
            stops: [first, first, a, b, d, c, last],
        })
    }

    /// The squares to show, until it is over. A `still` camera cuts to each army.
    pub fn area(&self, tick: Tick, still: bool) -> Option<Rect> {
        let time = share(tick, 0, LENGTH);
        let leg = TIMES[1..].iter().position(|&stop| time < stop)?;
        if still {
            return Some(self.stops[[0, 2, 2, 5, 5, 5][leg]]);
        }
        let gone = (time - TIMES[leg]) / (TIMES[leg + 1] - TIMES[leg]);
        Some(self.stops[leg].lerp_towards(&self.stops[leg + 1], sin_in_out(gone)))
    }
}

/// From the near wing of a body of troops to its middle, with the rest behind.
fn pass(body: Rect) -> [Rect; 2] {
    let (middle, sweep) = (body.center(), (body.height() / 2.0).min(MAX_SWEEP));
    [1.5 * sweep, -0.25 * sweep]
        .map(|rows| Rect::from_center_size(pos2(middle.x, middle.y + rows), CLOSE))
}
