//! A file that the game keeps up by itself, and that two running copies may share.

use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::storage::{self, Lock};
use super::{Document, LoadError, Notice, SaveError, Source, unused_path};

/// Settings, ratings, progress and the like. A missing file is the default value.
///
/// A damaged file is renamed, never overwritten. A file from a newer release is left alone.
#[derive(Debug)]
pub struct Store<T> {
    path: PathBuf,
    content: PhantomData<fn() -> T>,
}

impl<T> Clone for Store<T> {
    fn clone(&self) -> Self {
        Self {
            path: self.path.clone(),
            content: PhantomData,
        }
    }
}

impl<T: Document + Serialize + Default> Store<T> {
    pub fn at(path: PathBuf) -> Self {
        Self {
            path,
            content: PhantomData,
        }
    }

    pub fn load(&self, notices: &mut Vec<Notice>) -> T {
        self.read(notices).unwrap_or_else(|error| {
            notices.push(Notice::LeftOut(error));
            T::default()
        })
    }

    /// Applies `change` to what the file holds now, under a lock, and returns what was saved.
    pub fn update(
        &self,
        notices: &mut Vec<Notice>,
        change: impl FnOnce(&mut T),
    ) -> Result<T, SaveError> {
        let _lock = lock(&self.path)?;
        let mut value = self
            .read(notices)
            .map_err(|error| SaveError::new(&self.path, error.cause))?;
        change(&mut value);
        value.save(&self.path)?;
        Ok(value)
    }

    /// An error means that the file is still there and must not be written.
    fn read(&self, notices: &mut Vec<Notice>) -> Result<T, LoadError> {
        if !storage::exists(&self.path) {
            return Ok(T::default());
        }
        let source = Source::read(&self.path)?;
        match T::parse(&source) {
            Err(error) if !source.is_newer_than::<T>() => {
                notices.push(set_aside(&self.path, error)?);
                Ok(T::default())
            }
            parsed => parsed,
        }
    }
}

/// Renames a damaged file so that nothing overwrites it. Gives `error` back if that fails.
fn set_aside(path: &Path, error: LoadError) -> Result<Notice, LoadError> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let kept_as = unused_path(path.parent().unwrap_or(path), &name, "damaged");
    match storage::rename(path, &kept_as) {
        Ok(()) => Ok(Notice::SetAside { error, kept_as }),
        Err(_) => Err(error),
    }
}

/// Keeps other copies of the game from changing `path` until the lock is dropped.
pub fn lock(path: &Path) -> Result<Lock, SaveError> {
    storage::wait_for_lock(path)
        .map_err(|error| SaveError::from_io(path, &error))?
        .ok_or_else(|| SaveError::new(path, "another copy of Omenfall is holding it"))
}
