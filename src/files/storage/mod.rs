//! Where files are kept: on the disk of a desktop, or in the storage of a browser.
//!
//! Nothing that the window can reach touches a file but through this. `std::fs` and `Path::exists` build
//! for a browser too, but find nothing there.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod disk;

#[cfg(target_family = "wasm")]
use browser as system;
#[cfg(not(target_family = "wasm"))]
use disk as system;

use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::SystemTime;

use super::SaveError;
#[cfg(target_family = "wasm")]
pub use browser::files_under;
pub use system::{
    Lock, Reader, absolute, canonical, describe, list, open, remove_empty_folder, remove_file,
    rename,
};
pub(super) use system::{replace, try_lock, user_folders, wait_for_lock};

/// What lies at a path. A device or a pipe is neither a file nor a folder.
#[derive(Clone, Copy, Debug)]
pub struct Description {
    pub is_file: bool,
    pub is_folder: bool,
    pub is_read_only: bool,
    pub bytes: u64,
    pub modified: Option<SystemTime>,
}

pub fn exists(path: &Path) -> bool {
    describe(path).is_some()
}

pub fn is_file(path: &Path) -> bool {
    describe(path).is_some_and(|found| found.is_file)
}

pub fn is_folder(path: &Path) -> bool {
    describe(path).is_some_and(|found| found.is_folder)
}

/// 0 for what is not there.
pub fn size(path: &Path) -> u64 {
    describe(path).map_or(0, |found| found.bytes)
}

pub fn modified(path: &Path) -> Option<SystemTime> {
    describe(path)?.modified
}

/// Removes a file, unless it is gone already.
pub fn delete(path: &Path) -> Result<(), SaveError> {
    match remove_file(path) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(SaveError::from_io(path, &error)),
        _ => Ok(()),
    }
}

pub(super) fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    io::Read::read_to_end(&mut open(path)?, &mut bytes)?;
    Ok(bytes)
}
