//! The files built into the game, and the user's files that extend them.

use std::path::{Path, PathBuf};

use include_dir::{Dir, File, include_dir};

use super::{Home, LoadError, Notice, Source, storage};

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");
static LEVELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");

/// A built-in file by its path in the repository, such as `assets/theme.ron`.
pub fn built_in(path: &str) -> Result<Source, LoadError> {
    let (root, folder, rest) = split_root(path);
    let file = folder
        .get_file(rest)
        .ok_or_else(|| LoadError::new(path, "no such built-in file"))?;
    Ok(embedded_source(root, file))
}

/// The built-in files directly in a folder such as `assets/chess`, in order of name.
pub fn built_in_folder(path: &str) -> Vec<Source> {
    let (root, folder, rest) = split_root(path);
    let files = folder.get_dir(rest).into_iter().flat_map(Dir::files);
    let mut sources: Vec<_> = files.map(|file| embedded_source(root, file)).collect();
    sources.sort_by(|a, b| a.name.cmp(&b.name));
    sources
}

/// Every built-in level, folder by folder.
pub(super) fn built_in_levels() -> Vec<Source> {
    let mut folders: Vec<_> = LEVELS
        .dirs()
        .map(|folder| folder.path().to_string_lossy())
        .collect();
    folders.sort();
    folders
        .iter()
        .flat_map(|folder| built_in_folder(&format!("levels/{folder}")))
        .collect()
}

fn split_root(path: &str) -> (&'static str, &'static Dir<'static>, &str) {
    match path.strip_prefix("levels/") {
        Some(rest) => ("levels", &LEVELS, rest),
        None => (
            "assets",
            &ASSETS,
            path.strip_prefix("assets/").unwrap_or(path),
        ),
    }
}

fn embedded_source(root: &str, file: &'static File<'static>) -> Source {
    // The same name on every system, whichever way its slashes lean.
    let name = format!("{root}/{}", file.path().display()).replace('\\', "/");
    Source::new(name, String::from_utf8_lossy(file.contents()))
}

impl Home {
    /// The `.ron` files directly in one of the user's folders, in order of name.
    pub fn ron_files(&self, folder: &str) -> Vec<PathBuf> {
        let mut files = entries(&self.data(folder));
        files.retain(|path| storage::is_file(path) && has_extension(path, &["ron"]));
        files
    }

    /// Hands each of the user's files in `folder` to `merge`.
    ///
    /// `merge` takes a file whole or not at all, and returns the built-in entries that it replaced,
    /// each worded like `unit "Pawn"`. A broken file is reported and the rest still load.
    pub fn merge_folder(
        &self,
        folder: &str,
        notices: &mut Vec<Notice>,
        mut merge: impl FnMut(&Source) -> Result<Vec<String>, LoadError>,
    ) {
        for path in self.ron_files(folder) {
            match Source::read(&path).and_then(|source| merge(&source)) {
                Ok(replaced) => {
                    notices.extend(replaced.into_iter().map(|entry| Notice::Replaced {
                        file: path.display().to_string(),
                        entry,
                    }))
                }
                Err(error) => notices.push(Notice::LeftOut(error)),
            }
        }
    }
}

/// What a folder holds, in order of name and without hidden files. A missing folder holds nothing.
pub(super) fn entries(folder: &Path) -> Vec<PathBuf> {
    let is_hidden = |path: &Path| {
        let name = path.file_name().unwrap_or_default();
        name.as_encoded_bytes().starts_with(b".")
    };
    let listed = storage::list(folder).into_iter().flatten();
    let mut paths: Vec<_> = listed.filter(|path| !is_hidden(path)).collect();
    paths.sort();
    paths
}

pub(super) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| {
        extensions
            .iter()
            .any(|known| found.eq_ignore_ascii_case(known))
    })
}
