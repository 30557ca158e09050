//! The Files page: the GM's wars, and files in and out.

use std::path::PathBuf;

use bevy_egui::egui::{self, Ui};
use serde::{Deserialize, Serialize};

use super::controller::{Controller, Memo, Request};
use super::fields::Fields;
use super::import::Preview;
use crate::client::prelude::{FilePicker, Form, Hotkey, Icon, Look, Named, Widgets, widgets};
use crate::war::exchange::Format;
use crate::war::{Command, OpenWar, SavedWar, Term, name_key};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct FilesPage {
    #[serde(skip)]
    pub preview: Option<Preview>,
    /// With a format it is for an export.
    #[serde(skip)]
    picker: FilePicker<Option<Format>>,
    /// Where the last file was picked.
    #[serde(skip)]
    folder: Option<PathBuf>,
    new_name: String,
    #[serde(skip)]
    wars: Memo<u64, Vec<SavedWar>>,
}

impl FilesPage {
    pub fn is_half_filled(&self) -> bool {
        !self.new_name.is_empty()
    }

    pub fn show(&mut self, ui: &mut Ui, controller: &mut Controller) {
        widgets::left_panel(ui, "wars", 340.0, |ui| self.wars(ui, controller));
        widgets::right_panel(ui, "export", 400.0, |ui| self.export(ui));
        widgets::centre(ui, |ui| {
            widgets::full_card(ui, |ui| {
                ui.section("Import");
                widgets::footer(ui, |ui| {
                    if ui.button("Restore a backup…").clicked() {
                        self.picker.pick_file(
                            None,
                            "Restore a backup",
                            &controller.table().backups(),
                        );
                    }
                });
                let advice = "Any export of Fantasy War Sim will do, or a sheet of armies or factions (CSV or .xlsx). You can also drop a file on this \
                    window, or paste rows with their header. Nothing changes until you accept the preview.";
                ui.nothing_here(Icon("archive-register"), "Bring your war along", advice);
                ui.add_space(8.0);
                if ui
                    .vertical_centered(|ui| {
                        ui.primary_button("Choose a file…").named("choose-file")
                    })
                    .inner
                    .clicked()
                {
                    self.picker.pick_file(None, "Import", &self.folder());
                }
            });
        });
    }

    /// What can be open over any page: the file dialog, and an import's preview.
    pub fn overlays(&mut self, ui: &mut Ui, controller: &mut Controller) {
        if ui.pressed(Hotkey::Open) {
            self.picker.pick_file(None, "Import", &self.folder());
        }
        let pasted = |event: &egui::Event| {
            if let egui::Event::Paste(text) = event {
                Some(text.clone())
            } else {
                None
            }
        };
        if let Some(text) = ui
            .input(|input| input.events.iter().find_map(pasted))
            .filter(|_| !ui.text_edit_focused())
        {
            self.preview = Some(Preview::of_paste(&text, controller));
        }
        if let Some((format, path)) = self.picker.show(ui) {
            self.folder = path.parent().map(PathBuf::from);
            match format.map(|format| format.export(&controller.war(), &path)) {
                None => self.preview = Some(Preview::of_file(&path, controller)),
                Some(Ok(())) => controller.say(format!("Written to {}", path.display())),
                Some(Err(error)) => controller.warn(error),
            }
        }
        self.preview
            .take_if(|preview| !preview.show(ui, controller));
    }

    fn folder(&self) -> PathBuf {
        self.folder
            .clone()
            .or_else(std::env::home_dir)
            .unwrap_or_default()
    }

    fn wars(&mut self, ui: &mut Ui, controller: &mut Controller) {
        let war = controller.war();
        ui.section("This war");
        if let Some(name) =
            ui.committed(controller.table().path(), &war.name, "Name of this war", 1)
        {
            let free = if name_key(&name) == name_key(&war.name) {
                Ok(name.trim().into())
            } else {
                controller.saves.free_name(&name)
            };
            match free {
                Ok(name) => _ = controller.send(Command::Rename(name)),
                Err(refusal) => controller.refuse(refusal),
            }
        }
        ui.horizontal(|ui| {
            if ui.button("Wipe…").clicked() {
                controller.ask(
                    "Wipe this war?",
                    "Its armies, factions, history and options all go. It is backed up first.",
                    "Wipe",
                    Command::Wipe,
                );
            }
            if ui.button("Delete…").clicked() {
                controller.ask(
                    "Delete this war?",
                    "It leaves the list. A copy stays among the backups.",
                    "Delete",
                    Request::DeleteWar,
                );
            }
        });
        ui.part("Your wars");
        ui.row_from_right(|ui| {
            if ui.primary_button("Start").clicked() {
                match controller.saves.create(&self.new_name) {
                    Ok(table) => {
                        controller.switch_to(table);
                        self.new_name.clear();
                    }
                    Err(refusal) => controller.refuse(refusal),
                }
            }
            ui.rest(|ui| ui.text_field(&mut self.new_name, "Name of a new war"));
        });
        let wars = self
            .wars
            .get(controller.version(), || controller.saves.list());
        widgets::scrolling(ui, "wars", |ui| {
            for listed in wars {
                let row = ui.list_row(listed.path == controller.table().path(), |ui| {
                    Icon("treasure-map").show(ui, 24.0, ui.palette().dim);
                    ui.line(&listed.name);
                });
                match row.clicked().then(|| OpenWar::open(&listed.path)) {
                    Some(Ok(table)) => controller.switch_to(table),
                    Some(Err(error)) => controller.warn(error),
                    None => {}
                }
            }
        });
    }

    fn export(&mut self, ui: &mut Ui) {
        ui.section("Export");
        ui.caption("Fantasy War Sim reads all of these but the log.");
        for &format in Format::ALL {
            let row = ui.list_row(false, |ui| {
                Icon("files").show(ui, 28.0, ui.palette().dim);
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 1.0;
                    ui.label(format.label());
                    ui.caption(format.file_name());
                });
            });
            if row.named(format_args!("export:{format:?}")).clicked() {
                self.picker.save_file(
                    Some(format),
                    "Export",
                    &self.folder().join(format.file_name()),
                );
            }
        }
    }
}
