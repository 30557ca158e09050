//! Where the user's own files live.

use std::path::{Path, PathBuf};

use super::storage;

/// The user's folders. Nothing is created in them until something is saved.
#[derive(Clone, Debug, PartialEq, Eq, bevy::prelude::Resource)]
pub struct Home {
    settings: PathBuf,
    data: PathBuf,
}

impl Home {
    /// One folder for both settings and data.
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        let folder = folder.into();
        Self {
            settings: folder.clone(),
            data: folder,
        }
    }

    /// The system's usual folders.
    pub fn of_this_user() -> Self {
        let [settings, data] = storage::user_folders();
        Self { settings, data }
    }

    pub fn settings(&self, file: impl AsRef<Path>) -> PathBuf {
        self.settings.join(file)
    }

    /// A path in the data folder, such as `saves/chess`.
    pub fn data(&self, path: impl AsRef<Path>) -> PathBuf {
        self.data.join(path)
    }
}
