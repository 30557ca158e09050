//! A battle that is fought on a thread.

use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, TryRecvError};

use crate::battle::log::recorder::{Recorder, RoundUpdate};
use crate::jobs::{Job, locked};

/// In a mutex only so that a playback can be shared between threads.
pub struct Feed(Mutex<Receiver<RoundUpdate>>);

impl Feed {
    pub fn start(recorder: Recorder) -> Self {
        let (sender, receiver) = mpsc::channel();
        Job::spawn_nearby(move || {
            recorder
                .map_while(|update| sender.send(update).ok())
                .count()
        });
        Self(receiver.into())
    }

    /// Hands over the rounds that are ready, and says whether more may come.
    pub fn deliver(&mut self, mut take: impl FnMut(RoundUpdate)) -> bool {
        loop {
            match locked(&self.0).try_recv() {
                Ok(update) => take(update),
                Err(error) => return error == TryRecvError::Empty,
            }
        }
    }
}
