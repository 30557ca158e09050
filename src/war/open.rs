//! An open war: each command is all or nothing, saved at once, and can be undone.

use std::fs;
use std::hash::BuildHasher;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use bevy::platform::hash::FixedHasher;

use super::game::{MAX_WAR_BYTES, Session};
use super::history::local_time;
use super::saves::read_war_file;
use super::{Command, Event, Refusal, War};
use crate::dice::Dice;
use crate::files::{Document, LoadError, SaveError, file_stem, lock, unused_path, write_atomic};

/// Rounds older than this can still be taken back, from the history.
const UNDO_DEPTH: usize = 200;
const BACKUPS: &str = "backups";

struct Step {
    command: Arc<Command>,
    war: War,
}

pub struct OpenWar {
    war: War,
    path: PathBuf,
    /// Outside the war and its snapshots, so that an undone round does not roll the same again.
    dice: Dice,
    undo: Vec<Step>,
    redo: Vec<Step>,
    /// A hash of the file as this copy last read or wrote it.
    seen: Option<u64>,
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
            undo: Vec::new(),
            redo: Vec::new(),
            seen: None,
            modified: None,
            save_error: None,
            outside_change: None,
            revision: 0,
        }
    }

    pub fn open(path: &Path) -> Result<Self, LoadError> {
        let source = read_war_file(path)?;
        let war = War::load(&source)?;
        Ok(Self {
            war,
            seen: Some(FixedHasher.hash_one(&*source.text)),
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
        self.locked(|table| {
            let mut war = table.war.clone();
            let mut events = war.apply(&command, &mut table.dice)?;
            if destroys_data(&command, &events) {
                events.push(Event::BackedUp(table.back_up().map_err(Refusal::NoBackup)?));
            }
            if war != table.war {
                let war = table.replace(war);
                if !table
                    .next_undo()
                    .is_some_and(|last| command.continues(last))
                {
                    let command = Arc::new(command);
                    table.undo.push(Step { command, war });
                    table
                        .undo
                        .drain(..table.undo.len().saturating_sub(UNDO_DEPTH));
                }
                table.redo.clear();
            }
            Ok(events)
        })
    }

    /// The command that Undo would take back.
    pub fn next_undo(&self) -> Option<&Command> {
        self.undo.last().map(|step| &*step.command)
    }

    pub fn next_redo(&self) -> Option<&Command> {
        self.redo.last().map(|step| &*step.command)
    }

    pub fn undo(&mut self) {
        self.locked(|table| {
            let step = table
                .undo
                .pop()
                .map(|step| table.restore(step, Event::Undone));
            table.redo.extend(step);
        });
    }

    pub fn redo(&mut self) {
        self.locked(|table| {
            let step = table
                .redo
                .pop()
                .map(|step| table.restore(step, Event::Redone));
            table.undo.extend(step);
        });
    }

    /// Takes in another copy's changes, and tries a failed save again. Cheap when neither is due.
    pub fn refresh(&mut self) {
        let modified = fs::metadata(&self.path)
            .and_then(|file| file.modified())
            .ok();
        if self.save_error.is_some() || std::mem::replace(&mut self.modified, modified) != modified
        {
            self.locked(|_| ());
        }
    }

    /// Writes the war now, even if nothing has changed.
    pub fn save(&mut self) {
        self.locked(|table| table.revision += 1);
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

    /// Goes to a snapshot and returns the way back. The journal does not go back: it records the trip.
    fn restore(
        &mut self,
        Step { command, mut war }: Step,
        event: fn(Arc<Command>) -> Event,
    ) -> Step {
        // An empty one was wiped by the very change that is being undone.
        if !self.war.journal.is_empty() {
            war.journal.clone_from(&self.war.journal);
        }
        war.record(&event(Arc::clone(&command)));
        Step {
            command,
            war: self.replace(war),
        }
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
        if !self.path.is_file() {
            return;
        }
        let source = read_war_file(&self.path);
        let found = source
            .as_ref()
            .ok()
            .map(|source| FixedHasher.hash_one(&*source.text));
        if found.is_some() && found == self.seen {
            return;
        }
        match source.and_then(|source| War::load(&source)) {
            Ok(war) if self.save_error.is_none() => {
                self.replace(war);
                self.seen = found;
                // These snapshots lack the other copy's change, and undoing to one would erase it.
                self.undo.clear();
                self.redo.clear();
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
        self.seen = Some(FixedHasher.hash_one(write_war(&self.war, &self.path)?.as_str()));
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

fn write_war(war: &War, path: &Path) -> Result<String, SaveError> {
    let text = war.text().map_err(|error| SaveError::new(path, error))?;
    let has_too_many_values =
        text.len() > War::MAX_VALUES && text.matches(',').count() > War::MAX_VALUES;
    if text.len() as u64 > MAX_WAR_BYTES || has_too_many_values {
        return Err(SaveError::new(
            path,
            "the war has outgrown its file; export the history and clear it",
        ));
    }
    write_atomic(path, text.as_bytes())?;
    Ok(text)
}

fn back_up(war: &War, path: &Path) -> Result<PathBuf, SaveError> {
    let stem = format!(
        "{}-{}",
        file_stem(&war.name),
        local_time(jiff::Timestamp::now(), "%F-%H%M%S")
    );
    let backup = unused_path(&folder(path).join(BACKUPS), &stem, "ron");
    write_war(war, &backup).map(|_| backup)
}
