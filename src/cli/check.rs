//! `omenfall check`: each mode is asked in turn whether a file is one of its own.

use super::{Context, Failure, Outcome};
#[cfg(feature = "client")]
use crate::client::Settings;
use crate::files::{
    Bookmark, Document, Home, LoadError, Notice, Source, StoredChoices, StoredDraft, Theme,
    open_level,
};

#[cfg(not(feature = "client"))]
type Settings = crate::files::SettingsFile<serde::de::IgnoredAny>;

/// `None` for a file of another mode; otherwise what the file is, such as `a chess level`.
type FileCheck = fn(&Source, &Home, &mut Vec<Notice>) -> Option<Result<String, LoadError>>;

const FILE_CHECKS: &[FileCheck] = &[
    |source, _, _| crate::battle::import::check_mod(source),
    crate::campaign::save::check_file,
    super::battle::check,
    crate::battle::workshop::check,
    crate::battle::challenge::check,
    |source, _, _| Theme::check_syntax(source, "a theme"),
    |source, _, _| Bookmark::check_syntax(source, "a bookmark"),
    |source, _, _| StoredChoices::check_syntax(source, "remembered choices"),
    |source, _, _| StoredDraft::check_syntax(source, "an editor's draft"),
    |source, _, _| Settings::check_syntax(source, "settings"),
    |source, _, _| crate::chess::profile::check(source),
    |source, _, _| crate::chess::conquest::check(source, crate::battle::look::check_names),
    crate::chess::check,
    super::war::check,
];

#[derive(clap::Args)]
pub struct Arguments {
    /// Paths, or names of levels
    #[arg(required = true, value_name = "FILE")]
    files: Vec<String>,
}

pub fn run(arguments: &Arguments, context: &mut Context) -> Outcome {
    let mut outcome = Ok(());
    for file in &arguments.files {
        match check(file, context) {
            Ok(what) => context.say(format!("{file}: valid, {what}"))?,
            Err(error) => {
                context.tell(format!("error: {error}"));
                outcome = Err(Failure::Reported);
            }
        }
    }
    outcome
}

pub fn check(file: &str, context: &mut Context) -> Result<String, LoadError> {
    if let Some(verdict) = super::war::check_exchange(file, &context.home) {
        return verdict;
    }
    let source = open_level(&context.home, file, &mut context.notices, |found| {
        Ok(found.clone())
    })?;
    let verdict = FILE_CHECKS
        .iter()
        .find_map(|check| check(&source, &context.home, &mut context.notices));
    verdict.unwrap_or_else(|| Err(source.not_ours()))
}
