//! The armies that come with the game, and those in the user's folder.

use std::path::PathBuf;
use std::{fs, io};

use super::Army;
use crate::files::{Document, Home, Notice, OwnFile, SaveError, built_in, built_in_folder};

const FOLDER: &str = "armies/chess";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedArmy {
    pub path: PathBuf,
    pub army: Army,
}

impl Army {
    pub fn themed() -> Vec<Self> {
        let sources = built_in_folder("assets/chess/armies");
        sources
            .iter()
            .filter_map(|source| Self::parse(source).ok())
            .collect()
    }

    /// The pieces of ordinary chess.
    pub fn orthodox() -> Self {
        let source = built_in("assets/chess/orthodox.ron");
        source
            .and_then(|source| Self::parse(&source))
            .unwrap_or_default()
    }

    /// The user's armies, drafts included, in the order of their files.
    pub fn saved(home: &Home, notices: &mut Vec<Notice>) -> Vec<SavedArmy> {
        let mut saved = Vec::new();
        for path in home.ron_files(FOLDER) {
            match Self::read(&path) {
                Ok(mut army) => {
                    if army.name.trim().is_empty() {
                        army.name = path
                            .file_stem()
                            .unwrap_or_default()
                            .to_string_lossy()
                            .into_owned();
                    }
                    saved.push(SavedArmy { path, army });
                }
                Err(error) => notices.push(Notice::LeftOut(error)),
            }
        }
        saved
    }

    /// Saves the army over `replacing`, or else in a new file, and says where.
    pub fn store(&self, home: &Home, replacing: Option<OwnFile>) -> Result<OwnFile, SaveError> {
        let mut file = replacing.unwrap_or_else(|| OwnFile::named(&home.data(FOLDER), &self.name));
        file.save(self).map(|()| file)
    }
}

impl SavedArmy {
    pub fn delete(&self) -> Result<(), SaveError> {
        match fs::remove_file(&self.path) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                Err(SaveError::from_io(&self.path, &error))
            }
            _ => Ok(()),
        }
    }
}
