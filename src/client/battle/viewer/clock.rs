//! The viewer's place in the battle. It only reads the log, so no speed can change the outcome.

use std::ops::Range;

use bevy_egui::egui;

use crate::battle::{Playback, ROUND, Tick};
use crate::client::battle::field::TICKS_PER_SECOND;

/// Played after the last event, so that the last of the dead can fall and the winner be named.
const EPILOGUE: Tick = ROUND * 9 / 8;
/// A jump to a key moment lands this long before it, to show it coming.
pub const RUN_UP: Tick = ROUND / 3;
/// After a longer stall the battle slows down, rather than skipping what was missed.
const MAX_FRAME_SECONDS: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speed {
    Slow,
    Normal,
    Fast,
    Fastest,
}

impl Speed {
    fn factor(self) -> f64 {
        match self {
            Self::Slow => 0.5,
            Self::Normal => 1.0,
            Self::Fast => 4.0,
            Self::Fastest => 16.0,
        }
    }
}

pub struct Clock {
    time: f64,
    pub speed: Speed,
    playing: bool,
    /// Whether the last frame was played too. If not, the time since then was spent asleep.
    rolling: bool,
    /// Keeps up with the simulation until it ends.
    skipping: bool,
}

impl Default for Clock {
    fn default() -> Self {
        Self {
            time: 0.0,
            speed: Speed::Normal,
            playing: true,
            rolling: false,
            skipping: false,
        }
    }
}

/// The last tick that can be shown so far.
pub fn horizon(playback: &Playback) -> Tick {
    match playback.outcome() {
        Some(_) => playback.ready_until() + EPILOGUE,
        None => playback.ready_until(),
    }
}

pub fn round_of(tick: Tick) -> u32 {
    tick / ROUND + 1
}

impl Clock {
    pub fn tick(&self) -> Tick {
        self.time as Tick
    }

    pub fn round(&self) -> u32 {
        round_of(self.tick())
    }

    pub fn is_playing(&self) -> bool {
        self.playing
    }

    pub fn is_at_end(&self, playback: &Playback) -> bool {
        playback.outcome().is_some() && self.tick() >= horizon(playback)
    }

    /// Moves on by so much real time, and returns the ticks that were played through.
    pub fn advance(
        &mut self,
        seconds: f64,
        playback: &Playback,
        context: &egui::Context,
    ) -> Range<Tick> {
        let horizon = f64::from(horizon(playback));
        self.time = if self.skipping {
            horizon
        } else {
            self.time.min(horizon)
        };
        let before = self.tick();
        if self.playing && self.rolling {
            let ticks = seconds.min(MAX_FRAME_SECONDS) * TICKS_PER_SECOND * self.speed.factor();
            self.time = (self.time + ticks).min(horizon);
        }
        if self.is_at_end(playback) {
            (self.playing, self.skipping) = (false, false);
        }
        self.rolling = self.playing;
        if self.playing {
            context.request_repaint();
        }
        before..self.tick()
    }

    /// Plays or pauses. From the end, it plays again from the start.
    pub fn toggle(&mut self, playback: &Playback) {
        if self.is_at_end(playback) {
            self.seek(0);
        }
        self.playing = !self.playing;
    }

    pub fn play_at(&mut self, speed: Speed) {
        (self.speed, self.playing) = (speed, true);
    }

    pub fn seek(&mut self, tick: Tick) {
        (self.time, self.rolling, self.skipping) = (tick.into(), false, false);
    }

    pub fn stop_at(&mut self, tick: Tick) {
        self.seek(tick);
        self.playing = false;
    }

    pub fn skip_to_end(&mut self) {
        (self.skipping, self.playing) = (true, true);
    }
}
