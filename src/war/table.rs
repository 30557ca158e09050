//! An open war: each change is all or nothing, saved at once, and can be undone.

use std::fs;
use std::hash::BuildHasher;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use bevy::platform::hash::FixedHasher;

use super::history::local_time;
use super::shelf::read_war_file;
use super::state::{MAX_WAR_BYTES, Session};
use super::{Refusal, War};
use crate::dice::Dice;
use crate::files::{Document, LoadError, SaveError, file_stem, lock, unused_path, write_atomic};

/// Rounds older than this can still be taken back, from the history.
const UNDO_DEPTH: usize = 200;
const BACKUPS: &str = "backups";

struct Step {
    label: String,
    war: War,
}

pub struct Table {
    war: War,
    path: PathBuf,
    /// Outside the war and its snapshots, so that an undone round does not roll the same again.
    dice: Dice,
    undo: Vec<Step>,
    redo: Vec<Step>,
    /// A hash of the file as this copy last read or wrote it.
    seen: Option<u64>,
    modified: Option<SystemTime>,
    trouble: Option<SaveError>,
    news: Option<String>,
    revision: u64,
}

impl Table {
    pub(super) fn start(path: PathBuf, name: &str) -> Self {
        Self {
            war: War::new(name),
            path,
            dice: Dice::new(rand::random()),
            undo: Vec::new(),
            redo: Vec::new(),
            seen: None,
            modified: None,
            trouble: None,
            news: None,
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
    pub fn trouble(&self) -> Option<&SaveError> {
        self.trouble.as_ref()
    }

    /// What another copy of the game has done to the war, if the GM has not been told yet.
    pub fn take_news(&mut self) -> Option<String> {
        self.news.take()
    }

    /// A session starts at every launch. It is saved with the first change.
    pub fn start_session(&mut self) {
        self.war.session = Session::start();
    }

    /// Applies a change to the war as it is on disk now, so that no other copy's work is lost.
    pub fn change<T>(
        &mut self,
        label: &str,
        change: impl FnOnce(&mut War, &mut Dice) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        self.locked(|table| {
            let mut war = table.war.clone();
            let result = change(&mut war, &mut table.dice)?;
            if war != table.war {
                let before = table.replace(war);
                table.undo.push(Step {
                    label: label.into(),
                    war: before,
                });
                table
                    .undo
                    .drain(..table.undo.len().saturating_sub(UNDO_DEPTH));
                table.redo.clear();
            }
            Ok(result)
        })
    }

    /// A change that joins the one before it if it has the same label, as typing and dragging do.
    pub fn adjust(
        &mut self,
        label: &str,
        change: impl FnOnce(&mut War, &mut Dice) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        self.change(label, change)?;
        if let [.., earlier, last] = self.undo.as_slice()
            && earlier.label == label
            && last.label == label
        {
            self.undo.pop();
        }
        Ok(())
    }

    pub fn undo_label(&self) -> Option<&str> {
        self.undo.last().map(|step| step.label.as_str())
    }

    pub fn redo_label(&self) -> Option<&str> {
        self.redo.last().map(|step| step.label.as_str())
    }

    pub fn undo(&mut self) {
        self.locked(|table| {
            let step = table.undo.pop().map(|step| table.travel(step, "Undid"));
            table.redo.extend(step);
        });
    }

    pub fn redo(&mut self) {
        self.locked(|table| {
            let step = table.redo.pop().map(|step| table.travel(step, "Redid"));
            table.undo.extend(step);
        });
    }

    /// Takes in another copy's changes, and tries a failed save again. Cheap when neither is due.
    pub fn refresh(&mut self) {
        let modified = fs::metadata(&self.path)
            .and_then(|file| file.modified())
            .ok();
        if self.trouble.is_some() || std::mem::replace(&mut self.modified, modified) != modified {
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

    /// A change that replaces or wipes data. It happens only once the war is backed up.
    pub fn change_after_backup<T>(
        &mut self,
        label: &str,
        change: impl FnOnce(&mut War) -> Result<T, Refusal>,
    ) -> Result<(T, PathBuf), Refusal> {
        let path = self.path.clone();
        self.change(label, |war, _| {
            let backup = back_up(war, &path).map_err(Refusal::NoBackup)?;
            Ok((change(war)?, backup))
        })
    }

    fn replace(&mut self, war: War) -> War {
        self.revision += 1;
        std::mem::replace(&mut self.war, war)
    }

    /// Goes to a snapshot and returns the way back. The journal does not go back: it records the trip.
    fn travel(&mut self, Step { label, mut war }: Step, verb: &str) -> Step {
        // An empty one was wiped by the very change that is being undone.
        if !self.war.journal.is_empty() {
            war.journal.clone_from(&self.war.journal);
        }
        war.note(format!("{verb}: {label}."));
        Step {
            label,
            war: self.replace(war),
        }
    }

    /// Runs `work` between reading the file and writing it, with other copies kept out.
    fn locked<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let guard = lock(&self.path);
        self.catch_up();
        let revision = self.revision;
        let result = work(self);
        if self.revision != revision || self.trouble.is_some() {
            self.trouble = guard.and_then(|_held| self.write()).err();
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
            Ok(war) if self.trouble.is_none() => {
                self.replace(war);
                self.seen = found;
                // These snapshots lack the other copy's change, and undoing to one would erase it.
                self.undo.clear();
                self.redo.clear();
                self.news = Some("This war was changed elsewhere, and has been read again.".into());
            }
            // The two cannot be merged, so each keeps a file.
            _ => {
                self.war.name += " (recovered)";
                self.path = unused_path(folder(&self.path), &file_stem(&self.war.name), "ron");
                self.news = Some(format!(
                    "The file was changed elsewhere. Your work goes on as \"{}\".",
                    self.war.name
                ));
                self.revision += 1;
                self.trouble = self.write().err();
            }
        }
    }

    fn write(&mut self) -> Result<(), SaveError> {
        self.seen = Some(FixedHasher.hash_one(write_war(&self.war, &self.path)?.as_str()));
        Ok(())
    }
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
