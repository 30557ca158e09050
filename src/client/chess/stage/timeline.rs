//! The order in which every effect is shown: cause, flight, hit, fate, and then morale.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum Moment {
    /// The attacker draws back, or the spell gathers.
    Cause,
    /// The unit, missile or spell is on its way.
    Flight,
    Hit,
    /// The target dies, is pushed or is changed.
    Fate,
    Morale,
    /// Nothing moves, and the caption stays up to be read.
    Reading,
}

impl Moment {
    pub const ALL: [Self; 6] = [
        Self::Cause,
        Self::Flight,
        Self::Hit,
        Self::Fate,
        Self::Morale,
        Self::Reading,
    ];
}

/// How long each moment of an effect lasts, and how far it has got, in seconds at normal speed.
#[derive(Clone, Copy, Debug)]
pub struct Timeline {
    lengths: [f32; Moment::ALL.len()],
    now: f32,
}

impl Timeline {
    pub fn new(lengths: [f32; Moment::ALL.len()]) -> Self {
        Self { lengths, now: 0.0 }
    }

    fn start(&self, moment: Moment) -> f32 {
        self.lengths[..moment as usize].iter().sum()
    }

    fn end(&self, moment: Moment) -> f32 {
        self.start(moment) + self.lengths[moment as usize]
    }

    pub fn seconds(&self) -> f32 {
        self.now
    }

    /// `None` once it is over.
    pub fn moment(&self) -> Option<Moment> {
        Moment::ALL
            .into_iter()
            .find(|&moment| self.now < self.end(moment))
    }

    pub fn has_reached(&self, moment: Moment) -> bool {
        self.now >= self.start(moment)
    }

    /// From 0 before a moment to 1 after it.
    pub fn progress(&self, moment: Moment) -> f32 {
        self.progress_through(moment, moment)
    }

    pub fn progress_through(&self, first: Moment, last: Moment) -> f32 {
        let (start, end) = (self.start(first), self.end(last));
        if self.now >= end {
            1.0
        } else {
            ((self.now - start) / (end - start)).max(0.0)
        }
    }

    /// However slow a frame is, it skips no moment, so a hit is always seen before its death.
    pub fn advance(&mut self, seconds: f32) {
        let next = Moment::ALL
            .into_iter()
            .find(|&moment| self.start(moment) > self.now && self.lengths[moment as usize] > 0.0);
        let limit = next.map_or(f32::INFINITY, |next| {
            self.start(next).midpoint(self.end(next))
        });
        self.now = limit.min(self.now + seconds);
    }

    pub fn skip_to(&mut self, moment: Moment) {
        self.now = self.now.max(self.start(moment));
    }

    /// The same length of time, all of it spent at rest.
    pub fn hold_still(&mut self) {
        let whole = self.end(Moment::Reading);
        self.lengths = [0.0; Moment::ALL.len()];
        self.lengths[Moment::Reading as usize] = whole;
    }
}
