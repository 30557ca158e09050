//! Keeping a campaign on disk: after each ruler's turn, at each stop in a month, after each move of
//! a duel, and on leaving.

use std::path::Path;

use bevy::prelude::*;

use super::Session;
use crate::campaign::{SAVES, Save};
use crate::client::menu::Bookmark;
use crate::client::shell::Toast;
use crate::files::{Home, OwnFile};

#[derive(Default)]
pub struct Autosave {
    /// Chosen when there is first something to save.
    file: Option<OwnFile>,
    /// Whether a file holds the game as it stands.
    is_current: bool,
    has_failed: bool,
}

impl Autosave {
    /// Carries on in `path` if that is one of the game's own saves. Any other file is left as it is.
    pub fn continuing(path: &Path, home: &Home) -> Self {
        Self {
            file: OwnFile::within(&home.data(SAVES), path),
            is_current: true,
            has_failed: false,
        }
    }

    pub fn note_change(&mut self) {
        self.is_current = false;
    }

    pub fn has_failed(&self) -> bool {
        self.has_failed
    }
}

/// Saves the game if it has changed, and makes it the one that the menu continues.
pub fn write(world: &mut World) {
    let folder = world.resource::<Home>().data(SAVES);
    let Some(session) = world.get_resource_mut::<Session>() else {
        return;
    };
    let Session { game, autosave, .. } = session.into_inner();
    if autosave.is_current {
        return;
    }
    let unused = || OwnFile::dated(&folder, &game.name);
    let file = autosave.file.get_or_insert_with(unused);
    let saved = file.save(&Save::of(game));
    (autosave.is_current, autosave.has_failed) = (saved.is_ok(), saved.is_err());
    let bookmark = Bookmark::new(format!("Campaign: {}", game.caption()), file.path());
    match saved {
        Ok(()) => _ = world.write_message(bookmark),
        Err(error) => _ = world.write_message(Toast::warning(error)),
    }
}
