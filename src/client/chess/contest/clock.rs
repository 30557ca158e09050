//! A chess clock. It counts the time that has passed, however few frames were drawn in it.

use std::fmt;
use std::time::Duration;

use bevy::platform::time::Instant;

use crate::chess::{PerSide, Side, TimeControl};

/// Below this the clock shows tenths.
const LAST_SECONDS: Duration = Duration::from_secs(10);

pub struct Clock {
    left: PerSide<Duration>,
    extra: Duration,
    /// The time left at which a player is warned.
    low: Duration,
    /// Whose time is running, and up to when it has been counted.
    running: Option<(Side, Instant)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alarm {
    Low(Side),
    Out(Side),
}

/// What one side's clock shows.
#[derive(Clone, Copy)]
pub struct ClockFace {
    left: Duration,
    pub is_running: bool,
    pub is_low: bool,
}

impl Clock {
    pub fn new(control: TimeControl, left_ms: Option<PerSide<u64>>) -> Self {
        let base = Duration::from_secs(60 * u64::from(control.minutes));
        Self {
            left: PerSide::from_fn(|side| {
                left_ms.map_or(base, |left| Duration::from_millis(left[side]))
            }),
            extra: Duration::from_secs(control.extra_seconds.into()),
            low: (base / 8).clamp(Duration::from_secs(10), Duration::from_secs(60)),
            running: None,
        }
    }

    /// Charges the side whose time was running, and from `now` runs that of `next`.
    pub fn run(&mut self, next: Option<Side>, now: Instant) -> Option<Alarm> {
        let (side, since) = std::mem::replace(&mut self.running, next.map(|side| (side, now)))?;
        let was_low = self.face(side).is_low;
        self.left[side] = self.left[side].saturating_sub(now.saturating_duration_since(since));
        if self.left[side].is_zero() {
            self.running = None;
            return Some(Alarm::Out(side));
        }
        (self.face(side).is_low && !was_low).then_some(Alarm::Low(side))
    }

    /// Stops the clock after a side's move, and gives it its extra time.
    pub fn punch(&mut self, side: Side) {
        self.running = None;
        self.left[side] = self.left[side].saturating_add(self.extra);
    }

    pub fn left(&self, side: Side) -> Duration {
        self.left[side]
    }

    pub fn left_ms(&self) -> PerSide<u64> {
        PerSide::from_fn(|side| self.left[side].as_millis().try_into().unwrap_or(u64::MAX))
    }

    pub fn face(&self, side: Side) -> ClockFace {
        let is_running = self.running.is_some_and(|(running, _)| running == side);
        ClockFace {
            left: self.left[side],
            is_running,
            is_low: self.left[side] <= self.low,
        }
    }

    /// How long the running clock will show what it shows now.
    pub fn next_change(&self) -> Option<Duration> {
        let left = self.left[self.running?.0];
        let unit = if left <= LAST_SECONDS { 100 } else { 1000 };
        Some(Duration::from_millis(
            (left.subsec_millis() % unit + 1).into(),
        ))
    }
}

impl fmt::Display for ClockFace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = self.left.as_secs();
        write!(f, "{}:{:02}", seconds / 60, seconds % 60)?;
        if self.left < LAST_SECONDS {
            write!(f, ".{}", self.left.subsec_millis() / 100)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WHITE: Option<Side> = Some(Side::White);

    /// A clock that has just been started for White, and the moment so many milliseconds later.
    fn started(minutes: u16) -> (Clock, impl Fn(u64) -> Instant) {
        let (mut clock, start) = (
            Clock::new(
                TimeControl {
                    minutes,
                    extra_seconds: 2,
                },
                None,
            ),
            Instant::now(),
        );
        clock.run(WHITE, start);
        (clock, move |ms| start + Duration::from_millis(ms))
    }

    #[test]
    fn only_running_time_is_charged_and_a_move_earns_the_extra() {
        let (mut clock, after) = started(5);
        clock.run(WHITE, after(7_000));
        clock.punch(Side::White);
        clock.run(Some(Side::Black), after(10_000));
        clock.run(None, after(11_000));
        clock.run(None, after(99_000));
        assert_eq!(
            clock.left_ms(),
            PerSide {
                white: 295_000,
                black: 299_000
            }
        );
    }

    #[test]
    fn the_warning_comes_once_at_an_eighth_of_the_time_but_within_10_to_60_seconds() {
        for (minutes, warning_ms) in [(1, 10_000), (4, 30_000), (30, 60_000)] {
            let (mut clock, after) = started(minutes);
            let due = u64::from(minutes) * 60_000 - warning_ms;
            let alarms = [due - 1, due, due + 1].map(|ms| clock.run(WHITE, after(ms)));
            assert_eq!(alarms, [None, Some(Alarm::Low(Side::White)), None]);
        }
    }

    #[test]
    fn the_last_ten_seconds_show_tenths_and_then_the_flag_falls() {
        let (mut clock, after) = started(1);
        let faces = [49_500, 50_560].map(|ms| {
            clock.run(WHITE, after(ms));
            clock.face(Side::White).to_string()
        });
        assert_eq!(faces, ["0:10", "0:09.4"]);
        assert_eq!(
            clock.run(WHITE, after(61_000)),
            Some(Alarm::Out(Side::White))
        );
    }
}
