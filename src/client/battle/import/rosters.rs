//! The imported rosters that the player has kept.

use std::path::{Path, PathBuf};

use bevy_egui::egui::Ui;

use crate::battle::Roster;
use crate::battle::workshop::ROSTER_FOLDER;
use crate::client::widgets::{MenuItem, Menus};
use crate::files::{Document, Home, Source};

const NO_ROSTER: &str = "Omenfall’s own";

/// A menu of them and of none. Returns the choice once one is made.
pub fn roster_menu(ui: &mut Ui, current: Option<&str>, home: &Home) -> Option<Option<String>> {
    let choices = || {
        let files = home.ron_files(ROSTER_FOLDER);
        let names = files.iter().filter_map(|file| name(file));
        let imported =
            names.map(|name| MenuItem::new(Some(name.to_owned()), name).with_note("imported"));
        std::iter::once(MenuItem::new(None, NO_ROSTER))
            .chain(imported)
            .collect()
    };
    ui.drop_down("roster", current.unwrap_or(NO_ROSTER), choices)
}

/// The names of those that should be imported again. It reads each file whole, which is slow.
pub fn outdated(files: &[PathBuf]) -> Vec<String> {
    let is_outdated = |file: &&PathBuf| {
        let roster = Source::read(file).and_then(|source| Roster::parse(&source));
        roster.is_ok_and(|roster| roster.is_outdated_import())
    };
    let names = files.iter().filter(is_outdated).filter_map(|it| name(it));
    names.map(str::to_owned).collect()
}

fn name(file: &Path) -> Option<&str> {
    file.file_stem()?.to_str()
}
