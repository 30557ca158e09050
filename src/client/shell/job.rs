//! Waiting for a job while the window would otherwise sleep.

use bevy_egui::egui;

use crate::jobs::{Job, JobError};

/// How often the window looks in on a running job.
const POLL_SECONDS: f32 = 0.05;

impl<T, U> Job<T, U> {
    /// The result, once. Until then it keeps the window looking.
    pub fn poll(&mut self, context: &egui::Context) -> Option<Result<T, JobError>> {
        let result = self.result();
        if result.is_some() {
            context.request_repaint();
        } else if self.is_running() {
            context.request_repaint_after_secs(POLL_SECONDS);
        }
        result
    }
}
