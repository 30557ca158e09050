//! Timing work on a machine that may be busy with other things.

use std::time::Instant;
use std::{fs, thread};

/// In seconds of this thread's CPU time where the system tells it, so that other work does not count.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let cpu = || {
        // The kernel brings the figure up to date when the thread yields.
        thread::yield_now();
        fs::read_to_string("/proc/thread-self/schedstat")
            .ok()?
            .split(' ')
            .next()?
            .parse::<f64>()
            .ok()
    };
    let (before, started) = (cpu(), Instant::now());
    let result = work();
    let spent = before
        .zip(cpu())
        .map(|(before, after)| (after - before) / 1e9)
        .filter(|&seconds| seconds > 0.0);
    (result, spent.unwrap_or(started.elapsed().as_secs_f64()))
}
