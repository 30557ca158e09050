//! Files in a browser. `web/storage.js` holds them in memory, and keeps the player's in IndexedDB.
//!
//! A write cannot wait for the browser, so it always succeeds here. If it then cannot be kept, the page
//! says so and goes on trying.

use std::io::{self, Cursor, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use wasm_bindgen::prelude::*;

use super::Description;

#[wasm_bindgen(js_namespace = ["omenfall", "storage"])]
extern "C" {
    #[wasm_bindgen(js_name = home)]
    fn home_folder() -> String;
    /// A file's size, and when it was written in milliseconds since 1970.
    fn stat(path: &str) -> Option<Vec<f64>>;
    #[wasm_bindgen(js_name = list)]
    fn paths_in(folder: &str) -> Vec<String>;
    fn read(path: &str) -> Option<Vec<u8>>;
    fn write(path: &str, bytes: Vec<u8>);
    #[wasm_bindgen(js_name = rename)]
    fn move_files(from: &str, to: &str) -> bool;
    fn remove(path: &str) -> bool;
    fn lock(path: &str) -> bool;
    fn unlock(path: &str);
}

pub type Reader = Cursor<Vec<u8>>;

#[derive(Debug)]
pub struct Lock(String);

impl Drop for Lock {
    fn drop(&mut self) {
        unlock(&self.0);
    }
}

fn key(path: &Path) -> String {
    let plain: PathBuf = path.components().collect();
    plain.display().to_string()
}

fn found(is_found: bool) -> io::Result<()> {
    is_found.then_some(()).ok_or(ErrorKind::NotFound.into())
}

pub fn user_folders() -> [PathBuf; 2] {
    [home_folder().into(), home_folder().into()]
}

/// A folder exists for as long as a file lies in it.
pub fn describe(path: &Path) -> Option<Description> {
    let folder = Description {
        is_file: false,
        is_folder: true,
        is_read_only: false,
        bytes: 0,
        modified: None,
    };
    let Some(&[bytes, milliseconds]) = stat(&key(path)).as_deref() else {
        return list(path).is_ok().then_some(folder);
    };
    Some(Description {
        is_file: true,
        is_folder: false,
        bytes: bytes as u64,
        modified: SystemTime::UNIX_EPOCH.checked_add(Duration::from_millis(milliseconds as u64)),
        ..folder
    })
}

pub fn canonical(path: &Path) -> Option<PathBuf> {
    describe(path).and_then(|_| absolute(path))
}

pub fn absolute(path: &Path) -> Option<PathBuf> {
    Some(key(path).into())
}

pub fn list(folder: &Path) -> io::Result<impl Iterator<Item = PathBuf> + use<>> {
    let paths = paths_in(&key(folder));
    found(!paths.is_empty())?;
    Ok(paths.into_iter().map(PathBuf::from))
}

/// The files in a folder and in all the folders under it.
pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let files_at = |path: PathBuf| match stat(&key(&path)) {
        Some(_) => vec![path],
        None => files_under(&path),
    };
    list(folder)
        .into_iter()
        .flatten()
        .flat_map(files_at)
        .collect()
}

pub fn open(path: &Path) -> io::Result<Reader> {
    let failure = || match list(path) {
        Ok(_) => ErrorKind::IsADirectory.into(),
        Err(error) => error,
    };
    read(&key(path)).map(Cursor::new).ok_or_else(failure)
}

pub fn replace(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut bytes = Vec::new();
    fill(&mut bytes)?;
    write(&key(path), bytes);
    Ok(())
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    found(move_files(&key(from), &key(to)))
}

pub fn remove_file(path: &Path) -> io::Result<()> {
    found(remove(&key(path)))
}

pub fn remove_empty_folder(_: &Path) {}

pub fn try_lock(path: &Path) -> io::Result<Option<Lock>> {
    let key = key(path);
    Ok(lock(&key).then(|| Lock(key)))
}

/// A tab sees only the locks that another holds from frame to frame, so waiting would not help.
pub fn wait_for_lock(path: &Path) -> io::Result<Option<Lock>> {
    try_lock(path)
}
