//! The preview of an import: what it would do, or all that is wrong with it.

use std::path::Path;

use super::page::*;
use crate::files::LoadError;
use crate::war::exchange::{Faults, Import, Summary};

const LIST_HEIGHT: f32 = 250.0;

pub struct Preview {
    name: String,
    /// With the war as it would be, whose classes and factions the new armies may need.
    verdict: Result<(Import, Summary, War), Faults>,
}

impl Preview {
    pub fn of_file(path: &Path, desk: &Desk) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        Self::new(&name, Import::read(path, &desk.war().classes), desk)
    }

    pub fn of_paste(text: &str, desk: &Desk) -> Self {
        const NAME: &str = "The pasted text";
        Self::new(
            NAME,
            Import::parse(NAME, text.as_bytes(), &desk.war().classes),
            desk,
        )
    }

    fn new(name: &str, import: Result<Import, Faults>, desk: &Desk) -> Self {
        let verdict = import.and_then(|import| {
            let mut after = War::clone(&desk.war());
            let summary = import
                .apply(&mut after)
                .map_err(|refusal| LoadError::new(name, refusal))?;
            Ok((import, summary, after))
        });
        Self {
            name: name.into(),
            verdict,
        }
    }

    /// Returns whether it stays open.
    pub fn show(&self, context: &egui::Context, desk: &mut Desk) -> bool {
        let title = if self.verdict.is_ok() {
            "Import this?"
        } else {
            "This cannot be imported"
        };
        let stays = widgets::dialog(context, title, 620.0, |ui| {
            ui.line(RichText::new(&self.name).weak());
            match &self.verdict {
                Ok((_, summary, after)) => changes(ui, summary, after),
                Err(faults) => list_faults(ui, faults),
            }
            ui.add_space(8.0);
            ui.row_from_right(|ui| match &self.verdict {
                Ok((import, ..)) if ui.primary_button("Import").clicked() => {
                    apply(desk, import);
                    false
                }
                Ok(_) => !ui.button("Cancel").clicked(),
                Err(faults) => {
                    let closed = ui.primary_button("Close").clicked();
                    if ui.button("Copy the list").clicked() {
                        ui.copy_text(faults.to_string());
                    }
                    !closed
                }
            })
        });
        stays.unwrap_or(false)
    }
}

fn changes(ui: &mut Ui, summary: &Summary, after: &War) {
    summary.lines().iter().for_each(|line| _ = ui.label(line));
    if summary.overwrites() {
        ui.label(RichText::new("The war is backed up first.").color(ui.palette().accent));
    }
    let count = summary.updated.len() + summary.added.len();
    ScrollArea::vertical()
        .max_height(LIST_HEIGHT)
        .show_rows(ui, 28.0, count, |ui, rows| {
            let updated = summary
                .updated
                .iter()
                .map(|army| (army, "Updated", ui.palette().accent));
            let added = summary
                .added
                .iter()
                .map(|army| (army, "New", ui.palette().good));
            for (army, change, colour) in updated
                .chain(added)
                .skip(rows.start)
                .take(rows.len())
                .collect::<Vec<_>>()
            {
                ui.row_from_right(|ui| {
                    ui.chip(change, colour);
                    ui.caption(format!(
                        "{} {} / {} · {}",
                        after.classes.name(&army.class),
                        army.size,
                        army.str,
                        army.faction_label()
                    ));
                    ui.rest(|ui| {
                        ui.emblem(after, army, 24.0);
                        ui.line(&army.name);
                    });
                });
            }
        });
}

fn list_faults(ui: &mut Ui, faults: &Faults) {
    ui.label("Nothing has changed. Mend these, and import it again.");
    ScrollArea::vertical()
        .max_height(LIST_HEIGHT)
        .show(ui, |ui| {
            for fault in &faults.listed {
                let file = Path::new(&fault.file)
                    .file_name()
                    .unwrap_or_default()
                    .display();
                ui.label(
                    RichText::new(
                        LoadError {
                            file: file.to_string(),
                            ..fault.clone()
                        }
                        .to_string(),
                    )
                    .color(ui.palette().bad),
                );
            }
        });
    if faults.unlisted > 0 {
        ui.caption(format!("{} more were not checked.", faults.unlisted));
    }
}

fn apply(desk: &mut Desk, import: &Import) {
    match desk.with_table(|table| table.import(import)) {
        Ok((_, Some(backup))) => desk.say(format!(
            "Imported. The war as it was is in {}",
            backup.display()
        )),
        Ok((summary, None)) => desk.say(summary),
        Err(refusal) => return desk.warn(refusal),
    }
    desk.page = Page::Armies;
}
