//! What can go wrong with a file, worded for the person who has to mend it.

use std::fmt;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// Prints as `armies/north.ron:12: unknown unit "Wyvren"; did you mean "Wyvern"?`
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct LoadError {
    pub file: String,
    /// Counted from 1. `None` when the problem is with the file as a whole.
    pub line: Option<usize>,
    pub cause: String,
}

impl LoadError {
    pub fn new(file: impl fmt::Display, cause: impl fmt::Display) -> Self {
        Self {
            file: file.to_string(),
            line: None,
            cause: cause.to_string(),
        }
    }

    #[must_use]
    pub fn at_line(self, line: usize) -> Self {
        Self {
            line: Some(line),
            ..self
        }
    }

    /// The file could not be read at all.
    pub fn unreadable(path: &Path, error: &io::Error) -> Self {
        Self::new(
            path.display(),
            format!("cannot be read: {}", in_plain_words(error)),
        )
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: {}", self.file, self.cause),
            None => write!(f, "{}: {}", self.file, self.cause),
        }
    }
}

/// A write that did not happen. Whatever the file held before, it still holds.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: cannot be saved: {cause}", .path.display())]
pub struct SaveError {
    pub path: PathBuf,
    pub cause: String,
}

impl SaveError {
    pub fn new(path: &Path, cause: impl fmt::Display) -> Self {
        Self {
            path: path.to_owned(),
            cause: cause.to_string(),
        }
    }

    pub fn from_io(path: &Path, error: &io::Error) -> Self {
        Self::new(path, in_plain_words(error))
    }
}

/// Something that the player should hear about, though the game carries on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Notice {
    #[error("{0} (the file was left out)")]
    LeftOut(LoadError),
    /// The file was read, but may not mean what its maker meant.
    #[error("{file}: {text}")]
    Caveat { file: String, text: String },
    #[error("{file}: replaces the built-in {entry}")]
    Replaced { file: String, entry: String },
    #[error("{error} (the file was set aside as {})", .kept_as.display())]
    SetAside { error: LoadError, kept_as: PathBuf },
}

fn in_plain_words(error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::NotFound => "there is no such file or folder".into(),
        ErrorKind::PermissionDenied => "permission is denied".into(),
        ErrorKind::IsADirectory => "it is a folder".into(),
        ErrorKind::NotADirectory | ErrorKind::AlreadyExists => {
            "a file stands where its folder should be".into()
        }
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
            "the disk is full".into()
        }
        ErrorKind::ReadOnlyFilesystem => "the disk is read-only".into(),
        _ => error.to_string(),
    }
}
