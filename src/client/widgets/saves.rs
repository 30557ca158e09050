//! A list of the saved games in one of the player's folders, newest first.

use std::cmp::Reverse;
use std::path::PathBuf;
use std::time::SystemTime;

use bevy_egui::egui::{ScrollArea, Ui};

use super::{ENTRY_HEIGHT, confirm, entry};
use crate::client::look::{Icon, Look};
use crate::client::shell::Shell;
use crate::client::shell::report::Named;
use crate::files::{Home, storage};

pub struct SaveList {
    files: Vec<SaveFile>,
    selected: usize,
    is_deleting: bool,
}

pub struct SaveFile {
    pub path: PathBuf,
    pub changed: SystemTime,
    /// Read when its row first comes into view.
    summary: Option<SaveSummary>,
}

/// What a row says about its game.
pub struct SaveSummary {
    pub icon: Icon<'static>,
    pub title: String,
    /// Shown after the date.
    pub detail: String,
}

impl SaveFile {
    pub fn at(path: PathBuf) -> Self {
        Self {
            changed: storage::modified(&path).unwrap_or(SystemTime::UNIX_EPOCH),
            path,
            summary: None,
        }
    }

    pub fn date(&self) -> String {
        let zoned = jiff::ZonedDateTime::try_from(self.changed);
        zoned
            .map(|time| time.strftime("%-d %b %Y, %H:%M").to_string())
            .unwrap_or_default()
    }

    pub fn name(&self) -> String {
        self.path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned()
    }

    fn unreadable(&self) -> SaveSummary {
        SaveSummary {
            icon: Icon("hazard-sign"),
            title: self.name(),
            detail: "Cannot be opened".to_owned(),
        }
    }
}

impl SaveList {
    /// With the newest selected.
    pub fn read(home: &Home, folder: &str) -> Self {
        let mut files: Vec<_> = home
            .ron_files(folder)
            .into_iter()
            .map(SaveFile::at)
            .collect();
        files.sort_by_key(|file| Reverse(file.changed));
        Self {
            files,
            selected: 0,
            is_deleting: false,
        }
    }

    /// `None` if there are no saves.
    pub fn selected(&self) -> Option<&SaveFile> {
        self.files.get(self.selected)
    }

    /// A click selects a game, and a double click opens it. `summarise` gives `None` for a broken file.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        shell: &mut Shell,
        summarise: impl Fn(&SaveFile) -> Option<SaveSummary>,
    ) {
        ui.spacing_mut().item_spacing.y = 2.0;
        let list = ScrollArea::vertical().auto_shrink(false);
        list.show_rows(ui, ENTRY_HEIGHT, self.files.len(), |ui, rows| {
            for row in rows {
                let file = &mut self.files[row];
                let known = file.summary.take().or_else(|| summarise(file));
                let summary = known.unwrap_or_else(|| file.unreadable());
                let icon = (summary.icon, ui.palette().text);
                let detail = format!("{} · {}", file.date(), summary.detail);
                let line = entry(ui, row == self.selected, icon, &summary.title, &detail)
                    .named(format_args!("save:{}", file.name()));
                if line.double_clicked() {
                    shell.open(file.path.display());
                } else if line.clicked() {
                    self.selected = row;
                }
                file.summary = Some(summary);
            }
        });
    }

    /// Has [`Self::confirm_deletion`] ask about the selected game.
    pub fn begin_deletion(&mut self) {
        self.is_deleting = self.selected().is_some();
    }

    /// Call it in every frame. Returns the file that it has just deleted.
    pub fn confirm_deletion(&mut self, shell: &mut Shell, question: &str) -> Option<PathBuf> {
        if !self.is_deleting {
            return None;
        }
        let answer = confirm(
            &shell.context(),
            question,
            "Its file will be gone for good.",
            "Delete",
        );
        self.is_deleting = answer.is_none();
        if answer != Some(true) {
            return None;
        }
        let path = &self.files[self.selected].path;
        let removed =
            storage::remove_file(path).map_err(|error| format!("{}: {error}", path.display()));
        shell.or_warn(removed)?;
        let file = self.files.remove(self.selected);
        self.selected = self.selected.min(self.files.len().saturating_sub(1));
        Some(file.path)
    }
}
