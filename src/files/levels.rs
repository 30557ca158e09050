//! Levels by name: the built-in ones, and the user's, which may replace them.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::library::{built_in_levels, entries, has_extension};
use super::{Home, LoadError, Notice, Source, storage, unknown_name};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum LevelMode {
    Chess,
    Puzzle,
    Battle,
    Challenge,
    Campaign,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct LevelInfo {
    /// The file's name without its extension, by which commands know the level.
    pub name: String,
    pub mode: LevelMode,
    pub about: String,
    /// The name that the level gives itself.
    pub title: String,
    pub built_in: bool,
}

/// Every level, by mode and then by name. Only the head of each file is read.
pub fn list_levels(home: &Home, notices: &mut Vec<Notice>) -> Vec<LevelInfo> {
    let built_in = built_in_levels();
    let mut levels: Vec<_> = built_in
        .iter()
        .filter_map(|source| info(source, true).ok())
        .collect();
    for path in user_levels(home) {
        match Source::read(&path).and_then(|source| info(&source, false)) {
            Ok(level) => {
                levels.retain(|other| !other.name.eq_ignore_ascii_case(&level.name));
                levels.push(level);
            }
            Err(error) => notices.push(Notice::LeftOut(error)),
        }
    }
    levels.sort_by(|a, b| (a.mode, &a.name).cmp(&(b.mode, &b.name)));
    levels
}

/// Finds the level that `wanted` stands for, a path or a name, and hands it to `load`.
///
/// A user's level replaces the built-in one of the same name, unless it is broken.
pub fn open_level<T>(
    home: &Home,
    wanted: &str,
    notices: &mut Vec<Notice>,
    mut load: impl FnMut(&Source) -> Result<T, LoadError>,
) -> Result<T, LoadError> {
    let path = Path::new(wanted);
    if wanted == "-" || storage::describe(path).is_some_and(|found| !found.is_folder) {
        return load(&Source::read(path)?);
    }
    let is_wanted = |path: &Path| level_name(path).eq_ignore_ascii_case(wanted);
    let built_in = built_in_levels()
        .into_iter()
        .find(|source| is_wanted(Path::new(&source.name)));
    let own = user_levels(home).into_iter().rfind(|path| is_wanted(path));
    match (own, built_in) {
        (None, Some(built_in)) => load(&built_in),
        (Some(own), None) => load(&Source::read(&own)?),
        (Some(own), Some(built_in)) => match Source::read(&own).and_then(|source| load(&source)) {
            Ok(level) => {
                let (file, entry) = (own.display().to_string(), format!("level \"{wanted}\""));
                notices.push(Notice::Replaced { file, entry });
                Ok(level)
            }
            Err(error) => {
                notices.push(Notice::LeftOut(error));
                load(&built_in)
            }
        },
        // It was meant as a path, so reading it gives the right error.
        (None, None) if wanted.contains(['/', '\\', '.']) => load(&Source::read(path)?),
        (None, None) => {
            let names = list_levels(home, &mut Vec::new())
                .into_iter()
                .map(|level| level.name);
            Err(LoadError::new(wanted, unknown_name("level", wanted, names)))
        }
    }
}

/// The files in the user's `levels` folder and in the folders directly under it.
fn user_levels(home: &Home) -> Vec<PathBuf> {
    let listed = entries(&home.data("levels")).into_iter();
    let files = listed.flat_map(|path| {
        if storage::is_folder(&path) {
            entries(&path)
        } else {
            vec![path]
        }
    });
    files
        .filter(|path| storage::is_file(path) && has_extension(path, &["ron", "txt"]))
        .collect()
}

fn level_name(path: &Path) -> String {
    path.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

fn info(source: &Source, built_in: bool) -> Result<LevelInfo, LoadError> {
    let path = Path::new(&source.name);
    let mode = match source.kind() {
        Some("Chess") => LevelMode::Chess,
        Some("Puzzle") => LevelMode::Puzzle,
        Some("Battle") => LevelMode::Battle,
        Some("Challenge") => LevelMode::Challenge,
        Some("Campaign") => LevelMode::Campaign,
        // A community code is plain text.
        None if has_extension(path, &["txt"]) => LevelMode::Chess,
        _ => {
            let cause =
                "a level starts with `Chess(`, `Puzzle(`, `Battle(`, `Challenge(` or `Campaign(`";
            return Err(source.error(cause).at_line(1));
        }
    };
    let name = level_name(path);
    let title = source.top_text("name").unwrap_or_else(|| name.clone());
    let about = source.top_text("about").unwrap_or_else(|| title.clone());
    Ok(LevelInfo {
        name,
        mode,
        about,
        title,
        built_in,
    })
}
