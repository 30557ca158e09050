//! Jobs and chores on a desktop, where each has a thread.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use super::job::{Nearby, Running, Work};
use super::{Message, Progress};

pub fn run<I: Message, T: Message, U: Message>(
    _files: &[PathBuf],
    input: I,
    work: Work<I, T, U>,
    progress: &Arc<Progress<U>>,
) -> Box<dyn Running<T, U>> {
    let progress = Arc::clone(progress);
    Box::new(Nearby::start(move || work(input, &progress)))
}

pub fn detach(work: impl FnOnce() + Send + 'static) {
    thread::spawn(work);
}

pub struct Timer(Sender<Duration>);

impl Timer {
    pub fn new(mut work: impl FnMut() -> Option<Duration> + Send + 'static) -> Self {
        let (sender, delays) = mpsc::channel();
        thread::spawn(move || {
            let mut delay = Duration::MAX;
            loop {
                delay = match delays.recv_timeout(delay) {
                    Ok(latest) => latest,
                    Err(RecvTimeoutError::Timeout) => work().unwrap_or(Duration::MAX),
                    Err(RecvTimeoutError::Disconnected) => return,
                };
            }
        });
        Self(sender)
    }

    pub fn set(&self, delay: Duration) {
        _ = self.0.send(delay);
    }
}
