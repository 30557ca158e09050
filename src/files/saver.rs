//! Writing files in the background, soon after each change, so that no frame waits for a
//! disk and no work waits for a frame or a clean exit.

use std::collections::BTreeMap;
use std::mem;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use bevy::platform::time::Instant;

use super::SaveError;
use crate::jobs::{Chore, locked};

/// The rest after each round of writes, in which the changes of a drag become one.
const PAUSE: Duration = Duration::from_millis(200);
const RETRY: Duration = Duration::from_secs(1);

/// Stands for one thing that is saved again and again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SaveKey(u64);

impl SaveKey {
    pub fn new() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

impl Default for SaveKey {
    fn default() -> Self {
        Self::new()
    }
}

#[derive(Clone, bevy::prelude::Resource)]
pub struct Saver {
    shared: Arc<Shared>,
    writer: Arc<Chore>,
}

struct Shared {
    queue: Mutex<Queue>,
    /// Held through a round of writes, so that an older one never lands on a newer.
    turn: Mutex<()>,
    on_failure: Box<dyn Fn(&SaveError) + Send + Sync>,
}

#[derive(Default)]
struct Queue {
    waiting: Vec<Task>,
    /// Each write whose last try failed, with the work that hangs on it.
    failed: BTreeMap<SaveKey, (Option<&'static str>, SaveError)>,
}

struct Task {
    key: SaveKey,
    work: Option<&'static str>,
    write: Box<dyn FnMut() -> Result<(), SaveError> + Send>,
}

impl Saver {
    /// `on_failure` hears of a write once, however often it is tried again.
    pub fn start(on_failure: impl Fn(&SaveError) + Send + Sync + 'static) -> Self {
        let shared = Arc::new(Shared {
            queue: Mutex::default(),
            turn: Mutex::default(),
            on_failure: Box::new(on_failure),
        });
        let (writing, mut rested_at) = (Arc::clone(&shared), Instant::now());
        let writer = Chore::new(move || {
            let rest = rested_at.saturating_duration_since(Instant::now());
            if !rest.is_zero() {
                return Some(rest);
            }
            writing.write_waiting();
            rested_at = Instant::now() + PAUSE;
            writing.has_waiting().then_some(RETRY)
        });
        Self {
            shared,
            writer: Arc::new(writer),
        }
    }

    /// Has `write` run soon, in place of any write that still waits under `key`, and again until it
    /// succeeds. `work`, such as "This game", is what the player would lose if it never did.
    pub fn submit(
        &self,
        key: SaveKey,
        work: Option<&'static str>,
        write: impl FnMut() -> Result<(), SaveError> + Send + 'static,
    ) {
        let (mut queue, write) = (locked(&self.shared.queue), Box::new(write));
        queue.waiting.retain(|task| task.key != key);
        queue.waiting.push(Task { key, work, write });
        self.writer.run_in(Duration::ZERO);
    }

    /// Returns once all that was submitted has been written, or has failed once more.
    pub fn flush(&self) {
        self.shared.write_waiting();
        // The writer may have looked at the queue while this had it empty.
        if self.shared.has_waiting() {
            self.writer.run_in(PAUSE);
        }
    }

    /// Work that is not on disk because its write keeps failing.
    pub fn failing(&self) -> Option<(&'static str, SaveError)> {
        let queue = locked(&self.shared.queue);
        let mut failed = queue.failed.values();
        failed.find_map(|(work, error)| Some(((*work)?, error.clone())))
    }

    /// Gives up on the writes that keep failing.
    pub fn abandon_failing(&self) {
        let _turn = locked(&self.shared.turn);
        let mut queue = locked(&self.shared.queue);
        let failed = mem::take(&mut queue.failed);
        queue.waiting.retain(|task| !failed.contains_key(&task.key));
    }
}

impl Shared {
    fn has_waiting(&self) -> bool {
        !locked(&self.queue).waiting.is_empty()
    }

    fn write_waiting(&self) {
        let _turn = locked(&self.turn);
        let tasks = mem::take(&mut locked(&self.queue).waiting);
        for mut task in tasks {
            let written = panic::catch_unwind(AssertUnwindSafe(&mut task.write));
            let problem = |_| {
                Err(SaveError::new(
                    Path::new("Omenfall"),
                    "a problem stopped it",
                ))
            };
            let mut queue = locked(&self.queue);
            let Err(error) = written.unwrap_or_else(problem) else {
                queue.failed.remove(&task.key);
                continue;
            };
            let before = queue.failed.insert(task.key, (task.work, error.clone()));
            if queue.waiting.iter().all(|newer| newer.key != task.key) {
                queue.waiting.insert(0, task);
            }
            drop(queue);
            if before.is_none() {
                (self.on_failure)(&error);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicBool;
    use std::sync::mpsc;

    use super::*;

    const PATIENCE: Duration = Duration::from_secs(60);

    #[test]
    fn changes_made_during_a_write_become_one_write_of_the_last() {
        let (saver, key) = (Saver::start(|_| {}), SaveKey::new());
        let (wrote, written) = mpsc::channel();
        let (release, held) = mpsc::channel::<()>();
        let first = wrote.clone();
        saver.submit(key, None, move || {
            first.send(0).unwrap();
            held.recv().unwrap();
            Ok(())
        });
        assert_eq!(written.recv_timeout(PATIENCE), Ok(0));
        for change in 1..=50 {
            let wrote = wrote.clone();
            saver.submit(key, None, move || {
                wrote.send(change).unwrap();
                Ok(())
            });
        }
        release.send(()).unwrap();
        saver.flush();
        assert_eq!(written.try_iter().collect::<Vec<_>>(), [50]);
    }

    #[test]
    fn a_failed_write_is_told_once_and_tried_until_it_succeeds() {
        let (tell, told) = mpsc::channel();
        let saver = Saver::start(move |error| tell.send(error.clone()).unwrap());
        let (wrote, written) = mpsc::channel();
        let has_room = Arc::new(AtomicBool::new(false));
        let disk = Arc::clone(&has_room);
        let full = SaveError::new(Path::new("game.ron"), "the disk is full");
        let error = full.clone();
        saver.submit(SaveKey::new(), Some("This game"), move || {
            if !disk.load(Ordering::Relaxed) {
                return Err(error.clone());
            }
            wrote.send(()).unwrap();
            Ok(())
        });
        saver.flush();
        saver.flush();
        assert_eq!(saver.failing(), Some(("This game", full.clone())));
        has_room.store(true, Ordering::Relaxed);
        written.recv_timeout(PATIENCE).unwrap();
        saver.flush();
        assert_eq!(saver.failing(), None);
        assert_eq!(told.try_iter().collect::<Vec<_>>(), [full]);
    }
}
