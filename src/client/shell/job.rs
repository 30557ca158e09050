//! Long work off the frame thread, with progress and a way to call it off.

use std::any::Any;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::thread::{self, JoinHandle};

use bevy_egui::egui;

/// How often the window looks in on a running job.
const POLL_SECONDS: f32 = 0.05;

/// Dropping a job asks it to stop and discards its result.
pub struct Job<T> {
    thread: Option<JoinHandle<T>>,
    progress: Arc<JobProgress>,
}

/// Shared between a job and the screen that waits for it.
#[derive(Default)]
pub struct JobProgress {
    /// Steps done, in whatever unit the job counts.
    pub done: AtomicU64,
    pub stop: AtomicBool,
}

/// A worker panicked. The shell has already shown this to the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("A fault in Omenfall stopped this work: {0}")]
pub struct JobError(String);

impl JobError {
    pub(super) fn from_panic(payload: &(dyn Any + Send)) -> Self {
        let written = payload.downcast_ref::<String>().map(String::as_str);
        let cause = written.or_else(|| payload.downcast_ref::<&str>().copied());
        Self(cause.unwrap_or("it gave no reason").to_owned())
    }
}

impl<T: Send + 'static> Job<T> {
    pub fn spawn(work: impl FnOnce(&JobProgress) -> T + Send + 'static) -> Self {
        let progress = Arc::<JobProgress>::default();
        let shared = Arc::clone(&progress);
        Self {
            thread: Some(thread::spawn(move || work(&shared))),
            progress,
        }
    }

    /// The result, once. Until then it keeps the window looking.
    pub fn poll(&mut self, context: &egui::Context) -> Option<Result<T, JobError>> {
        if !self.thread.as_ref()?.is_finished() {
            context.request_repaint_after_secs(POLL_SECONDS);
            return None;
        }
        context.request_repaint();
        let result = self.thread.take()?.join();
        Some(result.map_err(|payload| JobError::from_panic(&*payload)))
    }

    /// Asks it to stop early. Its result still comes.
    pub fn stop(&self) {
        self.progress.stop.store(true, Ordering::Relaxed);
    }

    pub fn done(&self) -> u64 {
        self.progress.done.load(Ordering::Relaxed)
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.stop.store(true, Ordering::Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_job_that_panics_ends_in_an_error() {
        let (mut job, context) = (
            Job::<()>::spawn(|_| panic!("round {}", 3)),
            Default::default(),
        );
        let result = std::iter::repeat_with(|| job.poll(&context))
            .flatten()
            .next();
        assert_eq!(result, Some(Err(JobError("round 3".to_owned()))));
    }
}
