//! The user's wars: one file each, and a note of which is open.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::file::WarFile;
use super::{OpenWar, Refusal, name_key};
use crate::files::{Document, Home, LoadError, SaveError, Store, file_stem, storage, unused_path};

const FOLDER: &str = "wars";
const CHOICE: &str = "open-war.ron";
const FIRST_WAR: &str = "My war";

#[derive(Serialize, Deserialize)]
#[serde(rename = "OpenWar", deny_unknown_fields)]
pub struct WarChoice {
    version: u32,
    file: String,
}

impl Default for WarChoice {
    fn default() -> Self {
        Self {
            version: Self::VERSION,
            file: String::new(),
        }
    }
}

impl Document for WarChoice {
    const KIND: &str = "OpenWar";
}

#[derive(Debug, Clone, PartialEq)]
pub struct SavedWar {
    pub name: String,
    pub path: PathBuf,
}

#[derive(Clone)]
pub struct SavedWars {
    home: Home,
}

impl SavedWars {
    pub fn new(home: &Home) -> Self {
        Self { home: home.clone() }
    }

    /// A damaged war is listed under its file's name, so that opening it can say what is wrong.
    pub fn list(&self) -> Vec<SavedWar> {
        let listed = |path: PathBuf| {
            let name = WarFile::read(&path)
                .ok()
                .and_then(|file| file.decode().top_text("name"));
            let stem = || {
                path.file_stem()
                    .unwrap_or_default()
                    .to_string_lossy()
                    .into_owned()
            };
            SavedWar {
                name: name.unwrap_or_else(stem),
                path,
            }
        };
        self.home
            .ron_files(FOLDER)
            .into_iter()
            .map(listed)
            .collect()
    }

    pub fn holds(&self, path: &Path) -> bool {
        self.home
            .ron_files(FOLDER)
            .iter()
            .any(|war| storage::canonical(war) == storage::canonical(path))
    }

    pub fn find(&self, name: &str) -> Option<SavedWar> {
        self.list()
            .into_iter()
            .find(|war| name_key(&war.name) == name_key(name))
    }

    /// The file of the war that was last open, or of the first if none has been chosen.
    ///
    /// A choice that cannot be read is an error and stays one, lest work go into the wrong war.
    pub fn current(&self) -> Result<Option<PathBuf>, LoadError> {
        let (files, note) = (self.home.ron_files(FOLDER), self.home.settings(CHOICE));
        if files.is_empty() || !storage::exists(&note) {
            return Ok(files.first().cloned());
        }
        let file = WarChoice::read(&note)?.file;
        let is_chosen = |path: &PathBuf| path.file_name().is_some_and(|name| *name == *file);
        match files.into_iter().find(is_chosen) {
            Some(path) => Ok(Some(path)),
            None => Err(LoadError::new(
                note.display(),
                format!("it names the war \"{file}\", which is not there"),
            )),
        }
    }

    pub fn open_current(&self) -> Result<OpenWar, LoadError> {
        self.current()?
            .map_or_else(|| Ok(self.start(FIRST_WAR)), |path| OpenWar::open(&path))
    }

    /// The first war that can be read, or else a new one.
    pub fn open_any(&self) -> OpenWar {
        let files = self.home.ron_files(FOLDER);
        let opened = files.iter().find_map(|path| OpenWar::open(path).ok());
        opened.unwrap_or_else(|| self.start("New war"))
    }

    pub fn free_name(&self, name: &str) -> Result<String, Refusal> {
        match name.trim() {
            "" => Err(Refusal::NoName),
            name if self.find(name).is_some() => Err(Refusal::NameTaken(name.into())),
            name => Ok(name.into()),
        }
    }

    /// Starts a war and saves it.
    pub fn create(&self, name: &str) -> Result<OpenWar, Refusal> {
        let mut table = self.start(&self.free_name(name)?);
        table.save();
        table
            .save_error()
            .cloned()
            .map_or(Ok(table), |error| Err(Refusal::NotSaved(error)))
    }

    /// A new, empty war. Its file is written with its first change.
    pub fn start(&self, name: &str) -> OpenWar {
        OpenWar::start(
            unused_path(&self.home.data(FOLDER), &file_stem(name), "ron"),
            name.trim(),
        )
    }

    /// Makes this the war that opens next time, here and on the command line.
    pub fn remember(&self, table: &OpenWar) -> Result<(), SaveError> {
        let file = table
            .path()
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        self.choice()
            .update(&mut Vec::new(), |choice| choice.file = file)
            .map(drop)
    }

    /// Removes a war, once a copy of it is safe among the backups.
    pub fn delete(&self, table: &OpenWar) -> Result<PathBuf, SaveError> {
        let backup = table.back_up()?;
        storage::delete(table.path())?;
        Ok(backup)
    }

    fn choice(&self) -> Store<WarChoice> {
        Store::at(self.home.settings(CHOICE))
    }
}
