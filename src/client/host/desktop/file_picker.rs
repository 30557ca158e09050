//! Choosing a file or folder, in a dialog that wears the game's theme.

use std::path::{Path, PathBuf};

use bevy_egui::egui;
use egui_file_dialog::{DialogState, FileDialog};

/// One dialog at a time. `P` says what the file is wanted for, and comes back with it.
pub struct FilePicker<P = ()> {
    open: Option<(P, Box<FileDialog>)>,
}

impl<P> Default for FilePicker<P> {
    fn default() -> Self {
        Self { open: None }
    }
}

impl<P> FilePicker<P> {
    pub fn pick_file(&mut self, purpose: P, title: &str, start: &Path) {
        self.start(purpose, dialog(title, start), FileDialog::pick_file);
    }

    pub fn pick_folder(&mut self, purpose: P, title: &str, start: &Path) {
        self.start(purpose, dialog(title, start), FileDialog::pick_directory);
    }

    /// `suggested` is the folder to start in and the file's name.
    pub fn save_file(&mut self, purpose: P, title: &str, suggested: &Path) {
        let name = suggested.file_name().unwrap_or_default().to_string_lossy();
        self.start(
            purpose,
            dialog(title, suggested).default_file_name(&name),
            FileDialog::save_file,
        );
    }

    /// Draws the dialog if it is open, and returns the choice once it is made.
    pub fn show(&mut self, context: &egui::Context) -> Option<(P, PathBuf)> {
        let (_, dialog) = self.open.as_mut()?;
        dialog.update(context);
        if matches!(dialog.state(), DialogState::Open) {
            return None;
        }
        let (purpose, mut dialog) = self.open.take()?;
        Some((purpose, dialog.take_picked()?))
    }

    fn start(&mut self, purpose: P, mut dialog: FileDialog, mode: fn(&mut FileDialog)) {
        mode(&mut dialog);
        self.open = Some((purpose, Box::new(dialog)));
    }
}

/// Starts in the nearest folder to `start` that exists.
fn dialog(title: &str, start: &Path) -> FileDialog {
    let folder = start
        .ancestors()
        .find(|folder| folder.is_dir())
        .unwrap_or(Path::new("."));
    FileDialog::new()
        .title(title)
        .initial_directory(folder.to_owned())
        .default_size([820.0, 480.0])
        .anchor(egui::Align2::CENTER_CENTER, [0.0, 0.0])
}
