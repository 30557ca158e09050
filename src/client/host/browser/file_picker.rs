//! Choosing a file: one of those that the game keeps in the browser, or one from the device.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use bevy_egui::egui::{self, Align, Layout, ScrollArea, Ui};

use super::page;
use crate::client::prelude::{Icon, Look, Named, Widgets, widgets};
use crate::client::widgets::SaveFile;
use crate::files::{Home, storage};

const DIALOG_WIDTH: f32 = 520.0;
const LIST_HEIGHT: f32 = 340.0;

/// One dialog at a time. `P` says what the file is wanted for, and comes back with it.
pub struct FilePicker<P = ()> {
    open: Option<(P, Stage)>,
}

enum Stage {
    /// With the dialog's title. The newest file is first.
    Listing(String, Vec<SaveFile>),
    /// The browser's own dialog is open.
    Asking,
    Chosen(PathBuf),
    Cancelled,
}

impl<P> Default for FilePicker<P> {
    fn default() -> Self {
        Self { open: None }
    }
}

impl<P> FilePicker<P> {
    /// Goes straight to the device's files unless `start` is a folder of the player's that holds some.
    pub fn pick_file(&mut self, purpose: P, title: &str, start: &Path) {
        let is_ours = start.starts_with(Home::of_this_user().data(""));
        let paths = storage::files_under(start).into_iter().filter(|_| is_ours);
        let mut files: Vec<_> = paths.map(SaveFile::at).collect();
        files.sort_by_key(|file| Reverse(file.changed));
        let stage = match files.is_empty() {
            true => Stage::ask(false),
            false => Stage::Listing(title.to_owned(), files),
        };
        self.open = Some((purpose, stage));
    }

    pub fn pick_folder(&mut self, purpose: P, _title: &str, _start: &Path) {
        self.open = Some((purpose, Stage::ask(true)));
    }

    /// The file is downloaded under the name of `suggested`, and the browser says where it goes.
    pub fn save_file(&mut self, purpose: P, _title: &str, suggested: &Path) {
        let path = Path::new(&page::downloads()).join(suggested.file_name().unwrap_or_default());
        self.open = Some((purpose, Stage::Chosen(path)));
    }

    /// Draws the dialog if it is open, and returns the choice once it is made.
    pub fn show(&mut self, context: &egui::Context) -> Option<(P, PathBuf)> {
        let (purpose, stage) = self.open.take()?;
        let next = match &stage {
            Stage::Listing(title, files) => {
                widgets::dialog(context, title, DIALOG_WIDTH, |ui| list(ui, files))
                    .unwrap_or(Some(Stage::Cancelled))
            }
            Stage::Asking => page::chosen().map(|path| match path.is_empty() {
                true => Stage::Cancelled,
                false => Stage::Chosen(path.into()),
            }),
            Stage::Chosen(_) | Stage::Cancelled => None,
        };
        match next.unwrap_or(stage) {
            Stage::Chosen(path) => {
                context.request_repaint();
                return Some((purpose, path));
            }
            Stage::Cancelled => context.request_repaint(),
            waiting => self.open = Some((purpose, waiting)),
        }
        None
    }
}

impl Stage {
    fn ask(is_folder: bool) -> Self {
        page::choose(is_folder);
        Self::Asking
    }
}

fn list(ui: &mut Ui, files: &[SaveFile]) -> Option<Stage> {
    let mut next = None;
    ui.caption("Kept in this browser");
    let rows = ScrollArea::vertical().max_height(LIST_HEIGHT);
    rows.show_rows(ui, widgets::ENTRY_HEIGHT, files.len(), |ui, rows| {
        for file in &files[rows] {
            let folder = file
                .path
                .parent()
                .and_then(Path::file_name)
                .unwrap_or_default();
            let detail = format!("{} · {}", file.date(), folder.display());
            let icon = (Icon("archive-register"), ui.palette().text);
            let row = widgets::entry(ui, false, icon, &file.name(), &detail);
            if row.named(format_args!("file:{}", file.name())).clicked() {
                next = Some(Stage::Chosen(file.path.clone()));
            }
        }
    });
    ui.add_space(12.0);
    let row = egui::vec2(DIALOG_WIDTH, 28.0);
    ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| {
        if ui
            .primary_button("From this device…")
            .named("from-device")
            .clicked()
        {
            next = Some(Stage::ask(false));
        }
        if ui.button("Cancel").named("cancel").clicked() {
            next = Some(Stage::Cancelled);
        }
    });
    next
}
