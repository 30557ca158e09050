//! Turns a player's own Dominions 5 tables and mods into a roster.
//!
//! The tables are read into [`content::Content`], in Dominions' own terms. Each mod changes that,
//! and [`convert`] then carries over all that our rules can play and lists the rest.

mod catalogue;
mod codes;
mod commands;
mod content;
mod convert;
mod dm;
mod report;
mod self_check;
mod supplements;
mod tables;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

pub use report::{Coverage, Gap, ModSummary, Report, Subject, Warnings};
pub use self_check::SelfCheck;

use crate::battle::Roster;
use crate::files::{LoadError, Source};

const MAX_MODS: usize = 100;

#[derive(Clone, Serialize, Deserialize)]
pub struct Import {
    pub roster: Roster,
    pub report: Report,
    /// The keys of the spells that follow another.
    follow_ups: BTreeSet<String>,
}

/// For `omenfall check`: what a mod is, or `None` for a file that is not named like one.
pub fn check_mod(source: &Source) -> Option<Result<String, LoadError>> {
    let extension = Path::new(&source.name).extension()?;
    extension
        .eq_ignore_ascii_case("dm")
        .then(|| dm::check(source))
}

/// Reads the tables of a download, and applies the mods in order. It writes nothing.
///
/// The new roster is meant to lie on top of `base`, so it avoids the names that are taken there.
pub fn import(download: &Path, mods: &[PathBuf], base: &Roster) -> Result<Import, LoadError> {
    if let Some(extra) = mods.get(MAX_MODS) {
        let cause = format!("at most {MAX_MODS} mods can be imported at once");
        return Err(LoadError::new(extra.display(), cause));
    }
    let mut warnings = Warnings::default();
    let (mut content, missing_tables) = tables::read(download, &mut warnings)?;
    let apply = |path: &PathBuf| dm::apply(&Source::read(path)?, &mut content, &mut warnings);
    let mods = mods.iter().map(apply).collect::<Result<_, _>>()?;
    let roster = convert::roster(&content, base, &mut warnings);
    // A roster that could not be opened must not take the place of one that can.
    let mut merged = base.clone();
    merged.merge(roster.clone());
    if let Some(problem) = roster
        .problems_within(&merged)
        .iter()
        .find(|problem| problem.severe)
    {
        return Err(LoadError::new(download.display(), problem));
    }
    Ok(Import {
        report: Report::new(&roster, mods, warnings, missing_tables),
        follow_ups: self_check::follow_ups(&content, &roster),
        roster,
    })
}
