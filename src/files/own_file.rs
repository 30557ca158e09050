//! The file of a game in progress or of work in an editor, which is saved again and again.

use std::hash::BuildHasher;
use std::path::{Path, PathBuf};

use bevy::platform::hash::FixedHasher;
use serde::{Deserialize, Serialize};

use super::{Document, SaveError, file_stem, lock, storage, unused_path};

/// Two open copies of the game can continue the same save. Their games cannot be merged, so whichever
/// finds that the other has written goes on in a file of its own.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OwnFile {
    path: PathBuf,
    /// What the file held when this copy last saw it.
    seen: Option<u64>,
}

impl OwnFile {
    /// A file that has just been read, or one that does not exist yet.
    pub fn at(path: PathBuf) -> Self {
        Self {
            seen: fingerprint(&path),
            path,
        }
    }

    /// A new file in `folder`, called after `title`.
    pub fn named(folder: &Path, title: &str) -> Self {
        Self {
            path: unused_path(folder, &file_stem(title), "ron"),
            seen: None,
        }
    }

    /// A new file in `folder`, called after today's date and `title`.
    pub fn dated(folder: &Path, title: &str) -> Self {
        let today = jiff::ZonedDateTime::now().date();
        Self::named(folder, &format!("{today} {title}"))
    }

    /// A file that has just been read, if it lies in the game's own `folder`. No other is written to.
    pub fn within(folder: &Path, path: &Path) -> Option<Self> {
        let (folder, path) = (storage::canonical(folder)?, storage::canonical(path)?);
        (path.parent() == Some(&folder)).then(|| Self::at(path))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn save(&mut self, document: &(impl Document + Serialize)) -> Result<(), SaveError> {
        let folder = self.path.parent().unwrap_or(&self.path).to_owned();
        let _lock = lock(&folder.join("saves"))?;
        if fingerprint(&self.path).is_some_and(|found| Some(found) != self.seen) {
            let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
            self.path = unused_path(&folder, &stem, "ron");
        }
        document.save(&self.path)?;
        self.seen = fingerprint(&self.path);
        Ok(())
    }
}

fn fingerprint(path: &Path) -> Option<u64> {
    storage::read(path)
        .ok()
        .map(|bytes| FixedHasher.hash_one(bytes))
}
