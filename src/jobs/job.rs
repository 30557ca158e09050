//! Long work with a result, news along the way, and a way to call it off.

use std::any::Any;
use std::collections::VecDeque;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use super::{Message, locked, system};

/// It ends in a `T`, and may send `U`s before that. Dropping it asks it to stop and discards its result.
pub struct Job<T, U = ()> {
    /// `None` once the result has been taken.
    running: Option<Box<dyn Running<T, U>>>,
    progress: Arc<Progress<U>>,
}

/// It can capture nothing, so that a worker can run it from its input alone.
pub(super) type Work<I, T, U> = fn(I, &Progress<U>) -> T;

/// A job as the system that runs it sees it.
pub(super) trait Running<T, U>: Send + Sync {
    /// Brings `progress` up to date, and gives the result if there is one.
    fn look_in(&mut self, progress: &Progress<U>) -> Option<Result<T, JobError>>;

    /// For work that cannot see the page's [`Progress`].
    fn stop(&self) {}
}

/// What passes between a job and whoever waits for it.
pub struct Progress<U = ()> {
    /// Steps done, in whatever unit the job counts.
    pub(super) done: AtomicU64,
    pub(super) stop: AtomicBool,
    pub(super) updates: Mutex<VecDeque<U>>,
    /// In a worker, this exchanges all of the above with the page.
    pub(super) relay: fn(&Self),
}

/// A job panicked. The shell has already shown this to the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("A fault in Omenfall stopped this work: {0}")]
pub struct JobError(pub(super) String);

impl JobError {
    pub fn from_panic(payload: &(dyn Any + Send)) -> Self {
        let written = payload.downcast_ref::<String>().map(String::as_str);
        let cause = written.or_else(|| payload.downcast_ref::<&str>().copied());
        Self(cause.unwrap_or("it gave no reason").to_owned())
    }
}

impl<T: Message, U: Message> Job<T, U> {
    pub fn spawn<I: Message>(input: I, work: fn(I, &Progress<U>) -> T) -> Self {
        Self::spawn_reading(&[], input, work)
    }

    /// The same for work that reads these files and folders. In a browser it can see no others.
    pub fn spawn_reading<I: Message>(
        files: &[PathBuf],
        input: I,
        work: fn(I, &Progress<U>) -> T,
    ) -> Self {
        let progress = Arc::new(Progress::new(|_| {}));
        Self {
            running: Some(system::run(files, input, work, &progress)),
            progress,
        }
    }
}

impl<T: Send + 'static> Job<T> {
    /// For short work that needs the game's own memory or writes its files. A browser does it between
    /// two frames.
    pub fn spawn_nearby(work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self {
            running: Some(Box::new(Nearby::start(work))),
            progress: Arc::new(Progress::new(|_| {})),
        }
    }
}

impl<T, U> Job<T, U> {
    /// The result, once. Call this before asking how far it is.
    pub fn result(&mut self) -> Option<Result<T, JobError>> {
        let result = self.running.as_mut()?.look_in(&self.progress)?;
        self.running = None;
        Some(result)
    }

    /// Whether its result has yet to be taken.
    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// Asks it to stop early. Its result still comes.
    pub fn stop(&self) {
        self.progress.stop.store(true, Ordering::Relaxed);
        self.running.iter().for_each(|running| running.stop());
    }

    pub fn done(&self) -> u64 {
        self.progress.done.load(Ordering::Relaxed)
    }

    /// What it has sent, oldest first. Each is given once.
    pub fn updates(&self) -> impl Iterator<Item = U> {
        std::iter::from_fn(|| locked(&self.progress.updates).pop_front())
    }
}

impl<T, U> Drop for Job<T, U> {
    fn drop(&mut self) {
        self.stop();
    }
}

impl<U> Progress<U> {
    pub(super) fn new(relay: fn(&Self)) -> Self {
        Self {
            done: AtomicU64::new(0),
            stop: AtomicBool::new(false),
            updates: Mutex::default(),
            relay,
        }
    }

    pub fn set_done(&self, steps: u64) {
        self.done.store(steps, Ordering::Relaxed);
        (self.relay)(self);
    }

    /// Counts one more step, and says whether to go on.
    pub fn step(&self) -> bool {
        self.done.fetch_add(1, Ordering::Relaxed);
        self.goes_on()
    }

    pub fn goes_on(&self) -> bool {
        (self.relay)(self);
        !self.stop.load(Ordering::Relaxed)
    }

    pub fn send(&self, update: U) {
        locked(&self.updates).push_back(update);
        (self.relay)(self);
    }

    /// For a search, which reads a flag at every node. In a worker only the other methods raise it, so
    /// a dropped job that calls none of them is ended with its worker.
    pub fn stop_flag(&self) -> &AtomicBool {
        &self.stop
    }
}

/// Work in the game's own memory, and the place where it leaves its result.
pub(super) struct Nearby<T>(Arc<Mutex<Option<Result<T, JobError>>>>);

impl<T: Send + 'static> Nearby<T> {
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let place = Arc::<Mutex<_>>::default();
        let shared = Arc::clone(&place);
        system::detach(move || {
            let result = panic::catch_unwind(AssertUnwindSafe(work));
            *locked(&shared) = Some(result.map_err(|payload| JobError::from_panic(&*payload)));
        });
        Self(place)
    }
}

impl<T: Send, U> Running<T, U> for Nearby<T> {
    fn look_in(&mut self, _: &Progress<U>) -> Option<Result<T, JobError>> {
        locked(&self.0).take()
    }
}
