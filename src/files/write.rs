//! Writing a file so that a crash leaves either the old one or the new one.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use super::escape::printable_file;
use super::{SaveError, storage};

pub fn write_atomic(path: &Path, bytes: &[u8]) -> Result<(), SaveError> {
    write_atomic_with(path, |file| file.write_all(bytes))
}

/// What is written takes the place of `path` only once it is whole.
///
/// Missing folders are made. The path `-` is standard output.
pub fn write_atomic_with(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), SaveError> {
    match replace(path, write) {
        // The reader of a pipe has all that it wants.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.map_err(|error| SaveError::from_io(path, &error)),
    }
}

fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    if path == Path::new("-") {
        let mut bytes = Vec::new();
        write(&mut bytes)?;
        return print(&bytes);
    }
    storage::replace(path, write)
}

/// Text is printed without its control characters. An archive or a picture cannot lose any, so it
/// goes only to a pipe or a file.
fn print(bytes: &[u8]) -> io::Result<()> {
    const ZIP: &[u8] = b"PK\x03\x04";

    let mut out = io::stdout().lock();
    match str::from_utf8(bytes) {
        Ok(text) if !bytes.starts_with(ZIP) => out.write_all(printable_file(text).as_bytes())?,
        _ if out.is_terminal() => return Err(io::Error::other("a terminal shows only text")),
        _ => out.write_all(bytes)?,
    }
    out.flush()
}

/// A file name for something that the player named, safe on every system: `Red Keep!` is `red-keep`.
pub fn file_stem(name: &str) -> String {
    const MAX_LENGTH: usize = 48;
    let lower = name.to_lowercase();
    let words: Vec<_> = lower
        .split(|c: char| !c.is_alphanumeric())
        .filter(|w| !w.is_empty())
        .collect();
    let stem: String = words.join("-").chars().take(MAX_LENGTH).collect();
    let device = stem.trim_end_matches(|c: char| c.is_ascii_digit());
    match stem.as_str() {
        "" => "unnamed".to_owned(),
        // Windows keeps these names for devices.
        _ if ["con", "prn", "aux", "nul", "com", "lpt"].contains(&device) => format!("{stem}-file"),
        _ => stem,
    }
}

/// `folder/stem.extension`, or the first of `stem-2`, `stem-3` and so on that is free.
pub fn unused_path(folder: &Path, stem: &str, extension: &str) -> PathBuf {
    let mut path = folder.join(format!("{stem}.{extension}"));
    let mut number = 1;
    while storage::exists(&path) {
        number += 1;
        path = folder.join(format!("{stem}-{number}.{extension}"));
    }
    path
}
