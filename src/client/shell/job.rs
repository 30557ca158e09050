//! Long work off the frame thread, with progress and a way to call it off.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::thread::{self, JoinHandle};

use bevy_egui::egui;

/// How often the window looks in on a running job.
const POLL_SECONDS: f32 = 0.05;

/// Dropping a job asks it to stop and discards its result.
pub struct Job<T> {
    thread: Option<JoinHandle<T>>,
    progress: Arc<Progress>,
}

/// Shared between a job and the screen that waits for it.
#[derive(Default)]
pub struct Progress {
    /// Steps done, in whatever unit the job counts.
    pub done: AtomicU64,
    pub stop: AtomicBool,
}

impl<T: Send + 'static> Job<T> {
    pub fn spawn(work: impl FnOnce(&Progress) -> T + Send + 'static) -> Self {
        let progress = Arc::<Progress>::default();
        let shared = Arc::clone(&progress);
        Self {
            thread: Some(thread::spawn(move || work(&shared))),
            progress,
        }
    }

    /// The result, once. Until then it keeps the window looking.
    pub fn poll(&mut self, context: &egui::Context) -> Option<T> {
        if !self.thread.as_ref()?.is_finished() {
            context.request_repaint_after_secs(POLL_SECONDS);
            return None;
        }
        context.request_repaint();
        self.thread.take()?.join().ok()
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
