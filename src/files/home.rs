//! Where the user's own files live.

use std::path::{Path, PathBuf};

use directories::ProjectDirs;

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

    /// The system's usual folders, or one beside the working directory on a system with no user.
    pub fn of_this_user() -> Self {
        ProjectDirs::from("", "", "omenfall").map_or_else(
            || Self::at(".omenfall"),
            |folders| Self {
                settings: folders.config_dir().to_owned(),
                data: folders.data_dir().to_owned(),
            },
        )
    }

    pub fn settings(&self, file: impl AsRef<Path>) -> PathBuf {
        self.settings.join(file)
    }

    /// A path in the data folder, such as `saves/chess`.
    pub fn data(&self, path: impl AsRef<Path>) -> PathBuf {
        self.data.join(path)
    }
}
