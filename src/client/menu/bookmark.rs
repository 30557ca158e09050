//! What the menu's Continue button opens.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::client::prelude::*;
use crate::client::shell::{Toast, saving};
use crate::files::{Document, Home, SaveKey, Saver, Store};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Bookmark>().init_resource::<Bookmark>();
    app.add_systems(OnEnter(Screen::Menu), load.after(saving::flush));
    app.add_systems(Last, save);
}

#[derive(Resource, Message, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bookmark {
    version: u32,
    label: String,
    file: PathBuf,
}

impl Document for Bookmark {
    const KIND: &'static str = "Bookmark";
}

impl Default for Bookmark {
    fn default() -> Self {
        Self::new("", Path::new(""))
    }
}

impl Bookmark {
    pub fn new(label: impl Display, file: &Path) -> Self {
        let file = std::path::absolute(file).unwrap_or_default();
        Self {
            version: Self::VERSION,
            label: label.to_string(),
            file,
        }
    }

    /// Its label and file, unless there is nothing to continue.
    pub(super) fn place(&self) -> Option<(&str, &Path)> {
        self.file.is_file().then_some((&self.label, &self.file))
    }

    /// Makes this what the menu continues.
    pub fn place_in(&self, home: &Home) {
        // If this fails, so did the save that it points to, and the player has been told of that.
        _ = Self::store(home).update(&mut Vec::new(), |stored| stored.clone_from(self));
    }

    fn store(home: &Home) -> Store<Self> {
        Store::at(home.data("bookmark.ron"))
    }
}

fn load(home: Res<Home>, mut bookmark: ResMut<Bookmark>, mut toasts: MessageWriter<Toast>) {
    let mut notices = Vec::new();
    *bookmark = Bookmark::store(&home).load(&mut notices);
    toasts.write_batch(notices.iter().map(Toast::from));
}

fn save(
    home: Res<Home>,
    saver: Res<Saver>,
    mut placed: MessageReader<Bookmark>,
    key: Local<SaveKey>,
) {
    if let Some(latest) = placed.read().last().cloned() {
        let home = home.clone();
        saver.submit(*key, None, move || {
            latest.place_in(&home);
            Ok(())
        });
    }
}
