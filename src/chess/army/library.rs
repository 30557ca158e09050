//! The armies that come with the game, and those in the user's folder.

use std::path::PathBuf;

use super::Army;
use crate::chess::{MatchOptions, Side};
use crate::files::{
    Document, Home, Notice, OwnFile, SaveError, built_in, built_in_folder, file_stem, storage,
};

const FOLDER: &str = "armies/chess";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedArmy {
    pub path: PathBuf,
    pub army: Army,
}

/// Whose saved armies. Those of a player or a seat are listed only behind that one's cover.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Owner {
    Everyone,
    Player(String),
    /// Whoever plays this side under no name of their own.
    Seat(Side),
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

    /// The armies that every player can see.
    pub fn saved(home: &Home, notices: &mut Vec<Notice>) -> Vec<SavedArmy> {
        Owner::Everyone.armies(home, notices)
    }

    /// Saves the army where every player can see it.
    pub fn store(&self, home: &Home, replacing: Option<OwnFile>) -> Result<OwnFile, SaveError> {
        Owner::Everyone.store(self, home, replacing)
    }
}

impl Owner {
    /// Who plays a side. Two names that would share a folder count as none.
    pub fn of(options: &MatchOptions, side: Side) -> Self {
        let folder_of = |side| options.player(side).map(|name| file_stem(&name));
        match folder_of(side) {
            Some(name) if folder_of(side.other()).as_ref() != Some(&name) => Self::Player(name),
            _ => Self::Seat(side),
        }
    }

    fn folder(&self) -> String {
        match self {
            Self::Everyone => FOLDER.to_owned(),
            Self::Player(name) => format!("{FOLDER}/players/{name}"),
            Self::Seat(side) => format!("{FOLDER}/{}", side.key()),
        }
    }

    /// Its armies, drafts included, in the order of their files.
    pub fn armies(&self, home: &Home, notices: &mut Vec<Notice>) -> Vec<SavedArmy> {
        let mut saved = Vec::new();
        for path in home.ron_files(&self.folder()) {
            match Army::read(&path) {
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

    /// Saves an army over `replacing`, or else in a new file, and says where.
    pub fn store(
        &self,
        army: &Army,
        home: &Home,
        replacing: Option<OwnFile>,
    ) -> Result<OwnFile, SaveError> {
        // File names show in warnings and in file choosers, so a secret army's says nothing.
        let title = if *self == Self::Everyone {
            &army.name
        } else {
            "army"
        };
        let mut file =
            replacing.unwrap_or_else(|| OwnFile::named(&home.data(self.folder()), title));
        file.save(army).map(|()| file)
    }
}

impl SavedArmy {
    pub fn delete(&self) -> Result<(), SaveError> {
        storage::delete(&self.path)
    }
}
