//! What the menu's Continue button opens.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use bevy::prelude::{Message, Resource};
use serde::{Deserialize, Serialize};

use super::{Document, Home, Store, storage};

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
        let file = storage::absolute(file).unwrap_or_default();
        Self {
            version: Self::VERSION,
            label: label.to_string(),
            file,
        }
    }

    /// Its label and file, unless there is nothing to continue.
    pub fn place(&self) -> Option<(&str, &Path)> {
        storage::is_file(&self.file).then_some((&self.label, &self.file))
    }

    /// Makes this what the menu continues.
    pub fn place_in(&self, home: &Home) {
        // If this fails, so did the save that it points to, and the player has been told of that.
        _ = Self::store(home).update(&mut Vec::new(), |stored| stored.clone_from(self));
    }

    pub fn store(home: &Home) -> Store<Self> {
        Store::at(home.data("bookmark.ron"))
    }
}
