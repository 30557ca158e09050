//! An open war: each command is all or nothing, saved at once, and can be undone.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use super::file::{self, Fingerprint, WarFile};
use super::game::Session;
use super::history::local_time;
use super::shared::Lines;
use super::{Command, Event, Refusal, War};
use crate::dice::Dice;
use crate::files::{LoadError, SaveError, file_stem, lock, storage, unused_path};
use crate::undo::UndoStack;

/// Rounds older than this can still be taken back, from the history.
const MAX_UNDO_STEPS: usize = 200;
const BACKUPS: &str = "backups";

/// A command, and the war on the far side of it.
struct Step {
    command: Arc<Command>,
    war: War,
}

pub struct OpenWar {
    war: War,
    path: PathBuf,
    /// Outside the war and its snapshots, so that an undone round does not roll the same again.
    dice: Dice,
    steps: UndoStack<Step>,
    /// Of the file as this copy last read or wrote it.
    seen: Option<Fingerprint>,
    modified: Option<SystemTime>,
    save_error: Option<SaveError>,
    outside_change: Option<Event>,
    revision: u64,
}

impl OpenWar {
    pub(super) fn start(path: PathBuf, name: &str) -> Self {
        Self {
            war: War::new(name),
            path,
            dice: Dice::new(rand::random()),
            steps: UndoStack::new(MAX_UNDO_STEPS),
            seen: None,
            modified: None,
            save_error: None,
            outside_change: None,
            revision: 0,
        }
    }

    pub fn open(path: &Path) -> Result<Self, LoadError> {
        let file = WarFile::read(path)?;
        let seen = Some(file.fingerprint());
        let war = War::load(&file.decode())?;
        Ok(Self {
            war,
            seen,
            ..Self::start(path.into(), "")
        })
    }

    pub fn war(&self) -> &War {
        &self.war
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Rises whenever the war changes.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Why the war in memory is not on disk, if it is not.
    pub fn save_error(&self) -> Option<&SaveError> {
        self.save_error.as_ref()
    }

    /// What another copy of the game has done to the war, if the GM has not been told yet.
    pub fn take_outside_change(&mut self) -> Option<Event> {
        self.outside_change.take()
    }

    /// A session starts at every launch. It is saved with the first change.
    pub fn start_session(&mut self) {
        self.war.session = Session::start();
    }

    /// Applies a command to the war as it is on disk now, so that no other copy's work is lost.
    ///
    /// One that replaces or wipes data takes effect only once the war is backed up.
    pub fn send(&mut self, command: Command) -> Result<Vec<Event>, Refusal> {
        self.locked(|open| {
            let mut war = open.war.clone();
            let mut events = war.apply(&command, &mut open.dice)?;
            if destroys_data(&command, &events) {
                events.push(Event::BackedUp(open.back_up().map_err(Refusal::NoBackup)?));
            }
            if war != open.war {
                let war = open.replace(war);
                if open.next_undo().is_some_and(|last| command.continues(last)) {
                    open.steps.forget_undone();
                } else {
                    let command = Arc::new(command);
                    open.steps.push(Step { command, war });
                }
            }
            Ok(events)
        })
    }

    /// The command that Undo would take back.
    pub fn next_undo(&self) -> Option<&Command> {
        self.steps.next_undo().map(|step| &*step.command)
    }

    pub fn next_redo(&self) -> Option<&Command> {
        self.steps.next_redo().map(|step| &*step.command)
    }

    pub fn undo(&mut self) {
        self.restore(UndoStack::undo, Event::Undone);
    }

    pub fn redo(&mut self) {
        self.restore(UndoStack::redo, Event::Redone);
    }

    /// Takes in another copy's changes, and tries a failed save again. Cheap when neither is due.
    pub fn refresh(&mut self) {
        let modified = storage::modified(&self.path);
        if self.save_error.is_some() || std::mem::replace(&mut self.modified, modified) != modified
        {
            self.locked(|_| ());
        }
    }

    /// Writes the war now, even if nothing has changed.
    pub fn save(&mut self) {
        self.locked(|open| open.revision += 1);
    }

    pub fn backups(&self) -> PathBuf {
        folder(&self.path).join(BACKUPS)
    }

    /// Copies the war into the `backups` folder beside it.
    pub fn back_up(&self) -> Result<PathBuf, SaveError> {
        back_up(&self.war, &self.path)
    }

    fn replace(&mut self, war: War) -> War {
        self.revision += 1;
        std::mem::replace(&mut self.war, war)
    }

    /// Swaps the war with that of a step. The journal does not go back: it records the trip.
    fn restore(
        &mut self,
        take: fn(&mut UndoStack<Step>) -> Option<&mut Step>,
        event: fn(Arc<Command>) -> Event,
    ) {
        self.locked(|open| {
            let Some(step) = take(&mut open.steps) else {
                return;
            };
            // An empty one was wiped by the very change that is being undone.
            if !open.war.journal.is_empty() {
                step.war.journal.clone_from(&open.war.journal);
            }
            step.war.record(&event(Arc::clone(&step.command)));
            std::mem::swap(&mut open.war, &mut step.war);
            open.revision += 1;
        });
    }

    /// Runs `work` between reading the file and writing it, with other copies kept out.
    fn locked<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let guard = lock(&self.path);
        self.catch_up();
        let revision = self.revision;
        let result = work(self);
        if self.revision != revision || self.save_error.is_some() {
            self.save_error = guard.and_then(|_held| self.write()).err();
        }
        result
    }

    fn catch_up(&mut self) {
        if !storage::is_file(&self.path) {
            return;
        }
        let file = WarFile::read(&self.path);
        let found = file.as_ref().ok().map(WarFile::fingerprint);
        if found.is_some() && found == self.seen {
            return;
        }
        let loaded = file.and_then(|file| War::load(&file.decode()));
        match loaded {
            Ok(war) if self.save_error.is_none() => {
                self.replace(war);
                self.seen = found;
                // These snapshots lack the other copy's change, and undoing to one would erase it.
                self.steps = UndoStack::new(MAX_UNDO_STEPS);
                self.outside_change = Some(Event::Reloaded);
            }
            // The two cannot be merged, so each keeps a file.
            _ => {
                self.war.name += " (recovered)";
                self.path = unused_path(folder(&self.path), &file_stem(&self.war.name), "ron");
                self.outside_change = Some(Event::Recovered {
                    name: self.war.name.clone(),
                });
                self.revision += 1;
                self.save_error = self.write().err();
            }
        }
    }

    fn write(&mut self) -> Result<(), SaveError> {
        self.seen = Some(file::write(&self.war, &self.path, Lines::Remember)?);
        Ok(())
    }
}

fn destroys_data(command: &Command, events: &[Event]) -> bool {
    matches!(command, Command::Wipe | Command::ClearHistory)
        || matches!(events, [Event::Imported(summary)] if summary.overwrites())
}

fn folder(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

fn back_up(war: &War, path: &Path) -> Result<PathBuf, SaveError> {
    let stem = format!(
        "{}-{}",
        file_stem(&war.name),
        local_time(jiff::Timestamp::now(), "%F-%H%M%S")
    );
    let backup = unused_path(&folder(path).join(BACKUPS), &stem, "ron");
    file::write(war, &backup, Lines::Forget).map(|_| backup)
}
