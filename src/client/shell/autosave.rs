//! Autosave for every mode: a game goes to disk after each change, off the frame thread.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use bevy::prelude::*;
use serde::Serialize;

use super::{Toast, ToastSender};
use crate::client::Screen;
use crate::files::{Bookmark, Choices, Document, Home, OwnFile, SaveKey, Saver};
use crate::jobs::locked;

pub(super) fn plugin(app: &mut App) {
    let sender = app.world().resource::<ToastSender>().clone();
    let mut notices = Vec::new();
    let choices = Choices::load(app.world().resource(), &mut notices);
    notices.iter().for_each(|notice| sender.send(notice.into()));
    app.insert_resource(choices);
    app.insert_resource(Saver::start(move |error| {
        sender.send(Toast::warning(format!("{error}. The game keeps trying.")));
    }));
    app.add_systems(OnEnter(Screen::Menu), flush);
}

/// Whatever reads the player's files on the menu runs after this.
pub fn flush(saver: Res<Saver>) {
    saver.flush();
}

/// The file of one game in progress.
#[derive(Clone)]
pub struct Autosave {
    key: SaveKey,
    /// In the player's data.
    folder: &'static str,
    /// Chosen when there is first something to save.
    file: Arc<Mutex<Option<OwnFile>>>,
    /// Whether each save makes it the game that the menu continues.
    moves_bookmark: bool,
}

impl Autosave {
    pub fn new(folder: &'static str) -> Self {
        Self {
            key: SaveKey::new(),
            folder,
            file: Arc::default(),
            moves_bookmark: true,
        }
    }

    /// Carries on in `path` if that is in `folder`. Any other file is left as it is.
    pub fn continuing(folder: &'static str, path: &Path, home: &Home) -> Self {
        Self {
            file: Arc::new(OwnFile::within(&home.data(folder), path).into()),
            ..Self::new(folder)
        }
    }

    /// For notes beside a game, which must not take its place on the menu.
    pub fn without_bookmark(self) -> Self {
        Self {
            moves_bookmark: false,
            ..self
        }
    }

    /// Its file, once it has one. This waits for any write that is under way.
    pub fn path(&self) -> Option<PathBuf> {
        locked(&self.file)
            .as_ref()
            .map(|file| file.path().to_owned())
    }

    /// A command that saves `game`, and makes it the one that the menu continues, as `label`.
    /// A new file is called after `title`.
    #[must_use = "nothing is saved until the command is queued"]
    pub fn save<T: Display, L: Display, D: Document + Serialize + Send + 'static>(
        &self,
        title: T,
        label: L,
        game: D,
    ) -> impl FnOnce(&mut World) + Send + use<T, L, D> {
        let Self {
            key,
            folder,
            file,
            moves_bookmark,
        } = self.clone();
        let (title, label) = (title.to_string(), label.to_string());
        move |world| {
            let home = world.resource::<Home>().clone();
            let write = move || {
                let mut file = locked(&file);
                let file = file.get_or_insert_with(|| OwnFile::dated(&home.data(folder), &title));
                file.save(&game)?;
                if moves_bookmark {
                    Bookmark::new(&label, file.path()).place_in(&home);
                }
                Ok(())
            };
            let saver = world.resource::<Saver>();
            saver.submit(key, Some("This game"), write);
        }
    }
}
