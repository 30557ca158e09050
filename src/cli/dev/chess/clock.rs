//! A move's time, counted as processor time so that other work on the machine robs neither player.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{fs, io, thread};

/// What the living threads of a process have had, as Linux's `/proc` tells it.
fn time_had(process: u32) -> io::Result<Duration> {
    // The kernel brings this thread's figure up to date when it yields.
    thread::yield_now();
    let nanoseconds = fs::read_dir(format!("/proc/{process}/task"))?.filter_map(|task| {
        let figures = fs::read_to_string(task.ok()?.path().join("schedstat")).ok()?;
        figures.split(' ').next()?.parse::<u64>().ok()
    });
    let total = nanoseconds.reduce(|sum, more| sum + more);
    let total = total.ok_or_else(|| io::Error::other("the system does not tell processor time"))?;
    Ok(Duration::from_nanos(total))
}

/// Runs `think`, and calls `stop` once a process has had `allowance`. Also returns what it took.
pub fn allow<T>(
    process: u32,
    allowance: Duration,
    think: impl FnOnce() -> T,
    stop: impl FnOnce() + Send,
) -> io::Result<(T, Duration)> {
    let before = time_had(process)?;
    let spent = move || Ok(time_had(process)?.saturating_sub(before));
    let (thinking, finished) = mpsc::channel::<()>();
    let answer = thread::scope(|scope| {
        scope.spawn(move || {
            // One thread cannot use its time faster than the clock runs, so it is safe to sleep.
            let mut left = allowance;
            while finished.recv_timeout(left) == Err(RecvTimeoutError::Timeout) {
                left = allowance.saturating_sub(spent().unwrap_or(allowance));
                if left.is_zero() {
                    return stop();
                }
            }
        });
        let answer = think();
        drop(thinking);
        answer
    });
    spent().map(|spent| (answer, spent))
}
