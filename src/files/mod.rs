//! Finding, reading and writing files, for the window and the command line alike.

mod bookmark;
mod checker;
mod choices;
mod document;
mod drafts;
mod error;
mod escape;
mod fields;
mod home;
mod levels;
mod library;
mod names;
mod outline;
mod output;
mod own_file;
mod problem;
mod rgb;
mod saver;
mod settings;
mod source;
pub mod storage;
mod store;
#[cfg(test)]
mod tests;
mod theme;
mod write;

pub use bookmark::Bookmark;
pub use checker::Checker;
pub use choices::{Choices, StoredChoices};
pub use document::{Document, ron_line};
pub use drafts::{DraftFile, StoredDraft};
pub use error::{LoadError, Notice, SaveError};
pub use escape::{mark_formulas, one_line, printable, unmark_formulas};
pub use fields::{Version, is_default};
pub use home::Home;
pub use levels::{LevelInfo, LevelMode, list_levels, open_level};
pub use library::{built_in, built_in_folder};
pub use names::{closest_name, find_name, look_up, unknown_name};
pub use output::{checksum, head_of, is_occupied, reason_to_keep};
pub use own_file::OwnFile;
pub use problem::{Keys, Problem};
pub use rgb::Rgb;
pub use saver::{SaveKey, Saver};
pub use settings::SettingsFile;
pub use source::{
    MAX_FILE_BYTES, MAX_REPLAY_BYTES, REPLAY_KIND, Source, decode_text, decode_with_code_page,
    read_bytes,
};
pub use store::{Store, lock};
pub use theme::{Role, Theme};
pub use write::{file_stem, unused_path, write_atomic, write_atomic_with};
