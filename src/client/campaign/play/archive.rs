//! Keeping each month as it opens, so that it can be read, watched and played again.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::{Arc, Mutex};

use bevy::prelude::World;

use crate::campaign::save::{MAX_MONTHS, MonthFiles};
use crate::campaign::state::{Campaign, Stage};
use crate::client::prelude::*;
use crate::files::{SaveKey, Saver};
use crate::jobs::locked;

#[derive(Default)]
pub struct Archive {
    /// They follow the game if it goes on in another file.
    files: Arc<Mutex<Option<MonthFiles>>>,
    /// Those on disk, and those on their way there.
    turns: BTreeSet<u32>,
    /// A month that waits for the game to have a file.
    due: Option<Campaign>,
}

impl Archive {
    /// For a game that was read from this file.
    pub fn beside(save: &Path, game: &Campaign) -> Self {
        let files = MonthFiles::of(save);
        let mut turns = files.turns();
        // A game that is played again from an earlier month keeps that month in a folder of its own.
        turns.retain(|&turn| turn <= game.turn && files.path(turn).file_name() != save.file_name());
        Self {
            files: Arc::new(Some(files).into()),
            turns,
            due: None,
        }
    }

    /// Takes note of the month, if it is open and has not been kept.
    pub fn note(&mut self, game: &Campaign) {
        if game.stage == Stage::Orders && self.turns.insert(game.turn) {
            self.due = Some(game.clone());
        }
    }

    pub fn is_due(&self) -> bool {
        self.due.is_some()
    }

    /// A command that has the month that is due written in the background. It follows a save.
    pub fn write(&mut self, autosave: &Autosave) -> impl FnOnce(&mut World) + Send + use<> {
        let (due, known, autosave) = (self.due.take(), self.files.clone(), autosave.clone());
        move |world| {
            let Some(game) = due else { return };
            let write = move || {
                let Some(files) = autosave.path().as_deref().map(MonthFiles::of) else {
                    return Ok(());
                };
                let before = locked(&known).clone();
                if before.as_ref() != Some(&files) {
                    files.inherit(before.as_ref(), game.turn)?;
                    *locked(&known) = Some(files.clone());
                }
                files.keep(&game)
            };
            world
                .resource::<Saver>()
                .submit(SaveKey::new(), None, write);
        }
    }

    /// The turns whose reports can be read, with the present one last.
    pub fn turns(&self, present: u32) -> Vec<u32> {
        let earlier = self
            .turns
            .range(present.saturating_sub(MAX_MONTHS)..present);
        earlier.copied().chain([present]).collect()
    }

    pub fn files(&self) -> Option<MonthFiles> {
        locked(&self.files).clone()
    }
}
