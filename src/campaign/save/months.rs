//! A game's earlier months: a whole save of each as it opened, in a folder beside the game's file.
//!
//! They are files, and no part of the game's state, so keeping them slows neither a copy of the game
//! nor its autosave.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::Save;
use crate::campaign::state::{Campaign, RealmId};
use crate::files::{
    Document, LoadError, MAX_FILE_BYTES, SaveError, Source, read_bytes, storage, write_atomic,
};

/// How many months are kept before the present one.
pub const MAX_MONTHS: u32 = 24;
const EXTENSION: &str = "months";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MonthFiles {
    folder: PathBuf,
}

impl MonthFiles {
    /// Those of the game in this file, which may itself be one of them.
    pub fn of(save: &Path) -> Self {
        let save = storage::canonical(save).unwrap_or_else(|| save.to_owned());
        let is_months = |folder: &&Path| folder.extension().is_some_and(|it| it == EXTENSION);
        match save.parent().filter(is_months) {
            Some(folder) => Self {
                folder: folder.to_owned(),
            },
            None => Self::beside(&save),
        }
    }

    /// Those that are named after this file.
    pub fn beside(save: &Path) -> Self {
        let save = storage::canonical(save).unwrap_or_else(|| save.to_owned());
        Self {
            folder: save.with_extension(EXTENSION),
        }
    }

    pub fn path(&self, turn: u32) -> PathBuf {
        self.folder.join(format!("turn-{turn}.ron"))
    }

    pub fn turns(&self) -> BTreeSet<u32> {
        let turn = |path: PathBuf| {
            let name = path.file_name()?.to_str()?;
            let turn = name
                .strip_prefix("turn-")?
                .strip_suffix(".ron")?
                .parse()
                .ok()?;
            (path == self.path(turn)).then_some(turn)
        };
        let entries = storage::list(&self.folder).into_iter().flatten();
        entries.filter_map(turn).collect()
    }

    /// Keeps a month that has just opened, and lets go of those that are too old.
    pub fn keep(&self, game: &Campaign) -> Result<(), SaveError> {
        Save::of(game).save(&self.path(game.turn))?;
        self.remove(self.turns().range(..game.turn.saturating_sub(MAX_MONTHS)))
    }

    /// For a game that goes on in a new file: takes a copy of its months before `turn`, in place of
    /// any that a deleted game of the same name left behind.
    pub fn inherit(&self, from: Option<&Self>, turn: u32) -> Result<(), SaveError> {
        self.remove(&self.turns())?;
        let Some(from) = from else { return Ok(()) };
        for &earlier in from.turns().range(..turn) {
            // One that cannot be read could not have been looked at either.
            if let Ok(bytes) = read_bytes(&from.path(earlier), MAX_FILE_BYTES) {
                write_atomic(&self.path(earlier), &bytes)?;
            }
        }
        Ok(())
    }

    /// An earlier month of the `present` game.
    pub fn open(&self, turn: u32, present: &Campaign) -> Result<Campaign, LoadError> {
        let source = Source::read(&self.path(turn))?;
        let past = Save::open(&source)?;
        let led_here = |realm: RealmId| {
            let (then, now) = (&past[realm], &present[realm]);
            then.nation == now.nation && now.standings.starts_with(&then.standings)
        };
        let is_ours = past.turn == turn
            && past.realms.len() == present.realms.len()
            && past.provinces.len() == present.provinces.len()
            && past.players().all(led_here);
        match is_ours {
            true => Ok(past),
            false => Err(source.error(format!("it is not turn {turn} of this campaign"))),
        }
    }

    /// Anything else that is in the folder stays, and the folder with it.
    pub fn delete(&self) -> Result<(), SaveError> {
        self.remove(&self.turns())?;
        storage::remove_empty_folder(&self.folder);
        Ok(())
    }

    fn remove<'a>(&self, turns: impl IntoIterator<Item = &'a u32>) -> Result<(), SaveError> {
        (turns.into_iter()).try_for_each(|&turn| storage::delete(&self.path(turn)))
    }
}
