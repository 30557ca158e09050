//! Small work that comes up again and again.

use std::time::Duration;

use super::system::Timer;

/// It runs on a thread of its own, or in a browser between frames, and ends when this is dropped.
pub struct Chore(Timer);

impl Chore {
    /// `work` waits for [`Self::run_in`]. It returns how soon it wants to run again, if at all.
    pub fn new(work: impl FnMut() -> Option<Duration> + Send + 'static) -> Self {
        Self(Timer::new(work))
    }

    /// This takes the place of any time that was set before.
    pub fn run_in(&self, delay: Duration) {
        self.0.set(delay);
    }
}
