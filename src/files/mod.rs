//! Finding, reading and writing files, for the window and the command line alike.

mod document;
mod error;
mod home;
mod levels;
mod library;
mod names;
mod outline;
mod own_file;
mod source;
mod store;
#[cfg(test)]
mod tests;
mod theme;
mod write;

pub use document::{Document, ron_line};
pub use error::{LoadError, Notice, SaveError};
pub use home::Home;
pub use levels::{LevelInfo, LevelMode, list_levels, open_level};
pub use library::{built_in, built_in_folder};
pub use names::{find_name, unknown_name};
pub use own_file::OwnFile;
pub use source::{MAX_FILE_BYTES, Source, decode_text, read_bytes};
pub use store::{Store, lock};
pub use theme::{Role, Theme};
pub use write::{file_stem, unused_path, write_atomic, write_atomic_with};
