//! The screen that imports a player's Dominions tables and mods, and reports on the result.

mod report_view;
mod rosters;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{Button, ScrollArea, Ui, vec2};

use super::editor::ROSTER_CHOICE;
use super::{BattleScreen, Content, edit};
use crate::battle::import::{Import, Report, import};
use crate::battle::workshop::{ROSTER_FOLDER, blank_level};
use crate::battle::{Level, Roster};
use crate::client::prelude::*;
use crate::files::{Choices, Document, Home, file_stem, storage};
pub(super) use rosters::roster_menu;

const SOURCES_CHOICE: &str = "import sources";
const USUAL_NAME: &str = "dominions";

pub(super) fn plugin(app: &mut App) {
    app.add_menu_entry(MenuEntry {
        mode: Screen::Battle,
        order: 4,
        name: "battle-import",
        label: "Import Dominions",
        hint: "Bring in your own dom5inspector tables and .dm mods",
        start: |world| BattleScreen::Import.enter(world),
    });
    app.init_resource::<ImportForm>();
    app.add_systems(OnEnter(BattleScreen::Import), recall);
    app.add_systems(Update, take_drops.run_if(in_state(BattleScreen::Import)));
    app.add_systems(
        EguiPrimaryContextPass,
        show.in_set(Pass::Screen)
            .run_if(in_state(BattleScreen::Import)),
    );
}

#[derive(Resource, Default)]
struct ImportForm {
    tables: String,
    mods: Vec<PathBuf>,
    name: String,
    picker: FilePicker<FilePurpose>,
    job: Option<Job<Result<Import, String>>>,
    /// What the last reading found. Nothing is written until the player keeps it.
    result: Option<Result<Import, String>>,
    /// The name that `result` was kept under.
    kept_as: Option<String>,
    /// The player's rosters that should be imported again, and the search for them.
    outdated: Vec<String>,
    search: Option<Job<Vec<String>>>,
}

#[derive(Clone, Copy)]
enum FilePurpose {
    Tables,
    Mod,
}

fn recall(choices: Res<Choices>, home: Res<Home>, mut form: ResMut<ImportForm>) {
    let files = home.ron_files(ROSTER_FOLDER);
    form.search = Some(Job::spawn_reading(&files, files.clone(), |files, _| {
        rosters::outdated(&files)
    }));
    if let Some(sources) = choices.get(SOURCES_CHOICE) {
        (form.tables, form.mods, form.name) = sources;
    }
}

fn take_drops(mut drops: MessageReader<FileDragAndDrop>, mut form: ResMut<ImportForm>) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf: path, .. } = drop {
            let is_a = |kind| (path.extension()).is_some_and(|it| it.eq_ignore_ascii_case(kind));
            match path.parent() {
                _ if storage::is_folder(path) || is_a("zip") => {
                    form.take(FilePurpose::Tables, path)
                }
                Some(folder) if is_a("csv") => form.take(FilePurpose::Tables, folder),
                _ => form.take(FilePurpose::Mod, path),
            }
        }
    }
}

fn show(mut shell: Shell, mut form: ResMut<ImportForm>, content: Res<Content>) {
    let form = &mut *form;
    let mut ui = shell.begin("Battle · import Dominions data");
    if let Some(result) = form.job.as_mut().and_then(|job| job.poll(&ui)) {
        let result = result.unwrap_or_else(|failed| Err(failed.to_string()));
        (form.job, form.result) = (None, Some(result));
    }
    if let Some(found) = form.search.as_mut().and_then(|job| job.poll(&ui)) {
        (form.search, form.outdated) = (None, found.unwrap_or_default());
    }
    widgets::left_panel(&mut ui, "import", 360.0, |ui| {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            form.sources(ui, &content);
            form.destination(ui, &mut shell, &content);
        });
    });
    widgets::centre(&mut ui, |ui| {
        widgets::card(ui).show(ui, |ui| {
            ui.set_min_size(ui.available_size());
            match &form.result {
                _ if form.job.is_some() => report_view::waiting(ui),
                Some(Ok(import)) => report_view::show(ui, import),
                Some(Err(error)) => report_view::failure(ui, error),
                None => report_view::introduction(ui, &form.outdated),
            }
        });
    });
    if let Some((wanted, path)) = form.picker.show(&ui) {
        form.take(wanted, &path);
    }
    shell.remember(SOURCES_CHOICE, &(&form.tables, &form.mods, &form.name));
    report::state(&ui, "import", || form.report());
    if ui.pressed(Hotkey::Cancel) {
        shell.leave();
    }
}

impl ImportForm {
    fn report(&self) -> Option<&Report> {
        Some(&self.result.as_ref()?.as_ref().ok()?.report)
    }

    fn take(&mut self, wanted: FilePurpose, path: &Path) {
        match wanted {
            FilePurpose::Tables => self.tables = path.display().to_string(),
            FilePurpose::Mod => self.mods.push(path.to_owned()),
        }
        self.forget();
    }

    /// A report of other sources than those on show would mislead.
    fn forget(&mut self) {
        (self.job, self.result, self.kept_as) = (None, None, None);
    }

    fn sources(&mut self, ui: &mut Ui, ours: &Arc<Roster>) {
        ui.section("1. Tables");
        ui.caption("The dom5inspector download, as a zip or a folder.");
        if ui
            .text_field(&mut self.tables, "Where the download is")
            .named("tables")
            .changed()
        {
            self.forget();
        }
        let tables = PathBuf::from(self.tables.trim());
        ui.horizontal(|ui| {
            if ui.button("Choose a zip…").clicked() {
                (self.picker).pick_file(FilePurpose::Tables, "The download’s zip", &tables);
            }
            if ui
                .button("Choose a folder…")
                .named("choose-folder")
                .clicked()
            {
                (self.picker).pick_folder(FilePurpose::Tables, "The download’s folder", &tables);
            }
        });
        ui.add_space(8.0);
        ui.section("2. Mods, if any");
        ui.caption("They are applied from the top down, and a later one wins.");
        self.mod_list(ui);
        if ui.button("Add a mod…").named("add-mod").clicked() {
            self.picker.pick_file(
                FilePurpose::Mod,
                "A .dm mod",
                self.mods.last().unwrap_or(&tables),
            );
        }
        ui.add_space(8.0);
        let button = if self.report().is_some() {
            Button::new("Read again")
        } else {
            widgets::primary(ui, "Read them")
        };
        let can_read = self.job.is_none() && !self.tables.trim().is_empty();
        if ui
            .add_enabled(can_read, button.min_size(vec2(ui.available_width(), 34.0)))
            .named("read")
            .clicked()
        {
            self.forget();
            let files = [vec![tables.clone()], self.mods.clone()].concat();
            let input = (tables, self.mods.clone(), ours.clone());
            self.job = Some(Job::spawn_reading(
                &files,
                input,
                |(tables, mods, ours), _| {
                    let mut import = import(&tables, &mods, &ours).map_err(|it| it.to_string())?;
                    import.check();
                    Ok(import)
                },
            ));
        }
    }

    fn mod_list(&mut self, ui: &mut Ui) {
        for (index, path) in self.mods.clone().iter().enumerate() {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                if ui.button("×").on_hover_text("Leave this mod out").clicked() {
                    self.mods.remove(index);
                    self.forget();
                }
                if ui.add_enabled(index > 0, Button::new("Up")).clicked() {
                    self.mods.swap(index - 1, index);
                    self.forget();
                }
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                ui.add(egui::Label::new(name).truncate());
            });
        }
    }

    fn destination(&mut self, ui: &mut Ui, shell: &mut Shell, ours: &Roster) {
        let Some(Ok(Import { roster, .. })) = &self.result else {
            return;
        };
        ui.add_space(8.0);
        ui.section("3. Keep the roster");
        ui.text_field(&mut self.name, USUAL_NAME);
        let name = file_stem(if self.name.trim().is_empty() {
            USUAL_NAME
        } else {
            &self.name
        });
        let path = shell.home.data(ROSTER_FOLDER).join(format!("{name}.ron"));
        let wide = vec2(ui.available_width(), 34.0);
        if self.kept_as.as_ref() == Some(&name) {
            ui.caption(format!("Kept as {}", path.display()));
            if ui
                .add(widgets::primary(ui, "Design a battle with it").min_size(wide))
                .named("design")
                .clicked()
            {
                let nations = if roster.nations.is_empty() {
                    ours
                } else {
                    roster
                };
                edit(
                    shell,
                    &Level {
                        roster: Some(name),
                        ..blank_level(nations)
                    },
                );
            }
            return;
        }
        let replaces = storage::exists(&path);
        if replaces {
            ui.caption(format!(
                "You already have a roster called “{name}”. Battles that use it will use this one."
            ));
        }
        let verb = if replaces {
            "Replace the roster"
        } else {
            "Keep the roster"
        };
        if ui
            .add(widgets::primary(ui, verb).min_size(wide))
            .named("keep-roster")
            .clicked()
            && shell.or_warn(roster.save(&path)).is_some()
        {
            shell.remember(ROSTER_CHOICE, &name);
            self.outdated.retain(|old| *old != name);
            self.kept_as = Some(name);
        }
    }
}
