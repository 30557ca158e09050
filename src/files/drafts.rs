//! An editor's unsaved work, kept on disk in case the game is stopped.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::storage::{self, Lock};
use super::{Document, Home, Notice, OwnFile, SaveError, Source};

const FOLDER: &str = "drafts";

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename = "Draft", deny_unknown_fields)]
pub struct StoredDraft {
    version: u32,
    /// The editor that can go on with it.
    pub editor: String,
    pub about: String,
    /// Where Save would have written.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<OwnFile>,
    /// What Save would have written.
    text: String,
}

impl Document for StoredDraft {
    const KIND: &'static str = "Draft";
}

/// The place of one draft. While this lives, no other copy of the game offers it or writes to it,
/// and the system lifts that lock however this copy ends.
#[derive(Debug)]
pub struct DraftFile {
    path: PathBuf,
    _lock: Lock,
}

impl DraftFile {
    /// A place that holds no draft yet.
    pub fn unused(home: &Home) -> Result<Self, SaveError> {
        let mut number = 0;
        loop {
            number += 1;
            let path = home.data(FOLDER).join(format!("draft-{number}.ron"));
            if let Some(file) = Self::claim(path)?.filter(|file| !storage::exists(&file.path)) {
                return Ok(file);
            }
        }
    }

    /// The drafts that no running copy of the game is working on.
    pub fn abandoned(home: &Home, notices: &mut Vec<Notice>) -> Vec<(Self, StoredDraft)> {
        let paths = home.ron_files(FOLDER).into_iter();
        let files = paths.filter_map(|path| Self::claim(path).ok().flatten());
        let read = files.filter_map(|file| {
            let draft = StoredDraft::read(&file.path);
            let draft = draft.map_err(|error| notices.push(Notice::LeftOut(error)));
            Some((file, draft.ok()?))
        });
        read.collect()
    }

    fn claim(path: PathBuf) -> Result<Option<Self>, SaveError> {
        let lock = storage::try_lock(&path).map_err(|error| SaveError::from_io(&path, &error))?;
        Ok(lock.map(|_lock| Self { path, _lock }))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn write(
        &self,
        editor: &str,
        about: &str,
        work: &(impl Document + Serialize),
        file: Option<&OwnFile>,
    ) -> Result<(), SaveError> {
        let draft = StoredDraft {
            version: StoredDraft::VERSION,
            editor: editor.to_owned(),
            about: about.to_owned(),
            // RON holds no path that is not Unicode. Save will then ask for a name.
            file: file.filter(|file| file.path().to_str().is_some()).cloned(),
            text: work.to_checked_ron(&self.path)?,
        };
        draft.save(&self.path)
    }

    pub fn delete(&self) -> Result<(), SaveError> {
        storage::delete(&self.path)
    }
}

impl StoredDraft {
    /// The work, as a file called `name`.
    pub fn work(&self, name: impl std::fmt::Display) -> Source {
        Source::new(name, self.text.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::StoredChoices;

    #[test]
    fn a_draft_is_offered_only_once_its_copy_of_the_game_has_gone() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        let begin = |about| {
            let (file, work) = (DraftFile::unused(&home).unwrap(), StoredChoices::default());
            file.write("editor", about, &work, None).unwrap();
            file
        };
        let offered = || -> Vec<_> {
            let drafts = DraftFile::abandoned(&home, &mut Vec::new());
            drafts.into_iter().map(|(_, draft)| draft.about).collect()
        };
        let (first, second) = (begin("first"), begin("second"));
        assert!(offered().is_empty());
        drop(first);
        let _third = begin("third");
        assert_eq!(offered(), ["first"]);
        second.delete().unwrap();
        drop(second);
        assert_eq!(offered(), ["first"]);
    }
}
