//! Files on a desktop.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use atomic_write_file::AtomicWriteFile;
use directories::ProjectDirs;

use super::Description;

/// How long to wait for another copy of the game to finish its write.
const LOCK_PATIENCE: Duration = Duration::from_secs(5);

pub type Reader = File;

/// The system lifts it when this is dropped, however the game ends.
#[derive(Debug)]
pub struct Lock {
    _file: File,
}

/// For settings and for data. On a system with no user, both are beside the working directory.
pub fn user_folders() -> [PathBuf; 2] {
    match ProjectDirs::from("", "", "omenfall") {
        Some(folders) => [folders.config_dir(), folders.data_dir()].map(Path::to_owned),
        None => [".omenfall"; 2].map(PathBuf::from),
    }
}

pub fn describe(path: &Path) -> Option<Description> {
    let found = fs::metadata(path).ok()?;
    Some(Description {
        is_file: found.is_file(),
        is_folder: found.is_dir(),
        is_read_only: found.permissions().readonly(),
        bytes: found.len(),
        modified: found.modified().ok(),
    })
}

/// The one spelling of a path that exists.
pub fn canonical(path: &Path) -> Option<PathBuf> {
    fs::canonicalize(path).ok()
}

/// A path that means the same wherever the game is started from.
pub fn absolute(path: &Path) -> Option<PathBuf> {
    std::path::absolute(path).ok()
}

/// What lies directly in a folder, in no order.
pub fn list(folder: &Path) -> io::Result<impl Iterator<Item = PathBuf> + use<>> {
    Ok(fs::read_dir(folder)?.flatten().map(|entry| entry.path()))
}

pub fn open(path: &Path) -> io::Result<Reader> {
    File::open(path)
}

/// Streams to a temporary file that takes the place of `path` once it is whole and on disk.
pub fn replace(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    // Renaming over a device or a pipe would destroy it.
    if describe(path).is_some_and(|found| !found.is_file) {
        return buffered(File::options().write(true).open(path)?, write);
    }
    // A link keeps pointing at its file.
    let path = canonical(path).unwrap_or_else(|| path.to_owned());
    make_parent(&path)?;
    let mut file = AtomicWriteFile::open(&path)?;
    buffered(&mut file, write)?;
    file.commit()
}

fn buffered(
    target: impl Write,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut target = BufWriter::new(target);
    write(&mut target)?;
    target.flush()
}

fn make_parent(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}

/// Of a file or a folder.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)
}

pub fn remove_file(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
}

/// One that holds anything stays.
pub fn remove_empty_folder(path: &Path) {
    _ = fs::remove_dir(path);
}

/// `None` if another copy of the game holds the lock on `path`.
///
/// The lock is on a hidden file beside it, because each save replaces the file itself.
pub fn try_lock(path: &Path) -> io::Result<Option<Lock>> {
    make_parent(path)?;
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    // Windows locks only a file that is open for reading or writing: appending is not enough.
    let file = File::options()
        .read(true)
        .write(true)
        .create(true)
        .truncate(false)
        .open(path.with_file_name(format!(".{name}.lock")))?;
    match file.try_lock() {
        Ok(()) => Ok(Some(Lock { _file: file })),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(error)) => Err(error),
    }
}

/// The same, but only once the other copy has had time to finish.
pub fn wait_for_lock(path: &Path) -> io::Result<Option<Lock>> {
    let started = Instant::now();
    while started.elapsed() < LOCK_PATIENCE {
        if let Some(lock) = try_lock(path)? {
            return Ok(Some(lock));
        }
        thread::sleep(Duration::from_millis(2));
    }
    Ok(None)
}
