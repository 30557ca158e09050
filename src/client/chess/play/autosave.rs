//! Keeping a match on disk after every change.

use std::path::{Path, PathBuf};

use crate::chess::Side;
use crate::client::chess::contest::Contest;
use crate::client::prelude::*;
use crate::files::{Home, OwnFile, SaveError};

pub const SAVES_FOLDER: &str = "saves/chess";

pub fn folder(home: &Home) -> PathBuf {
    home.data(SAVES_FOLDER)
}

#[derive(Default)]
pub struct Autosave {
    /// Chosen when there is first something to save.
    file: Option<OwnFile>,
    has_failed: bool,
}

impl Autosave {
    /// Carries on in `path` if that is one of the game's own saves. Any other file is left as it is.
    pub fn continuing(path: &Path, home: &Home) -> Self {
        Self {
            file: OwnFile::within(&folder(home), path),
            has_failed: false,
        }
    }

    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    /// Saves, and makes this the game that the menu continues.
    pub fn write(&mut self, shell: &mut Shell, contest: &Contest) {
        let file = self.file.get_or_insert_with(|| {
            let [white, black] = Side::BOTH.map(|side| contest.table.name(side));
            OwnFile::dated(&folder(&shell.home), &format!("{white} v {black}"))
        });
        let saved = file.save(&contest.save());
        self.has_failed = shell.or_warn(saved).is_none();
        if !self.has_failed {
            shell.bookmark(
                format!("Chess: {}, {}", contest.title(), contest.standing()),
                file.path(),
            );
        }
    }

    /// On leaving, when only the clock can have changed since the last move.
    pub fn write_clock(&mut self, contest: &Contest) -> Result<(), SaveError> {
        match &mut self.file {
            Some(file) if contest.clock.is_some() && contest.mover().is_some() => {
                file.save(&contest.save())
            }
            _ => Ok(()),
        }
    }
}
