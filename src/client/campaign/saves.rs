//! The list of saved campaigns, newest first. It shows nothing that any ruler may not know.

use std::cmp::Reverse;
use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

use bevy::prelude::*;
use bevy_egui::egui::{ScrollArea, Ui};

use super::{CampaignScreen, main_button, narrow_page, side_button};
use crate::campaign::save::SAVES;
use crate::client::prelude::*;
use crate::client::shell::{Open, Toast};
use crate::files::{Home, Source};

const WIDTH: f32 = 720.0;

pub(super) fn plugin(app: &mut App) {
    app.add_menu_entry(MenuEntry {
        mode: Screen::Campaign,
        order: 1,
        name: "campaign-latest",
        label: "Resume the latest",
        hint: "Go on with the campaign that was played last",
        start: |world| match newest_first(world.resource()).first() {
            Some(entry) => _ = world.write_message(Open(entry.path.display().to_string())),
            None => _ = world.write_message(Toast::news("No campaign has been played yet.")),
        },
    });
    app.add_menu_entry(MenuEntry {
        mode: Screen::Campaign,
        order: 2,
        name: "campaign-saves",
        label: "Saved campaigns",
        hint: "Every campaign is saved as it is played",
        start: |world| CampaignScreen::Saves.enter(world),
    });
    app.add_systems(OnEnter(CampaignScreen::Saves), list);
    app.add_systems(
        EguiPrimaryContextPass,
        show.in_set(Pass::Screen)
            .run_if(in_state(CampaignScreen::Saves)),
    );
}

#[derive(Resource)]
struct SavedGames {
    entries: Vec<Entry>,
    selected: usize,
    is_deleting: bool,
}

struct Entry {
    path: PathBuf,
    changed: SystemTime,
    /// Read when its row first comes into view.
    caption: Option<String>,
}

fn newest_first(home: &Home) -> Vec<Entry> {
    let entry = |path: PathBuf| Entry {
        changed: (fs::metadata(&path).and_then(|found| found.modified()))
            .unwrap_or(SystemTime::UNIX_EPOCH),
        path,
        caption: None,
    };
    let mut entries: Vec<_> = home.ron_files(SAVES).into_iter().map(entry).collect();
    entries.sort_by_key(|entry| Reverse(entry.changed));
    entries
}

fn list(mut commands: Commands, home: Res<Home>) {
    commands.insert_resource(SavedGames {
        entries: newest_first(&home),
        selected: 0,
        is_deleting: false,
    });
}

fn show(mut shell: Shell, mut games: ResMut<SavedGames>) {
    let mut ui = shell.begin("Campaign · saved games");
    narrow_page(&mut ui, WIDTH, |ui| {
        widgets::footer(ui, |ui| games.buttons(ui, &mut shell));
        ui.title("Saved campaigns");
        games.rows(ui, &mut shell);
    });
    if games.is_deleting {
        games.confirm_deletion(&mut shell);
    } else if ui.pressed(Hotkey::Cancel) {
        shell.leave();
    }
}

impl SavedGames {
    fn buttons(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let Some(entry) = self.entries.get(self.selected) else {
            return;
        };
        ui.columns(2, |columns| {
            self.is_deleting |= side_button(&mut columns[0], "Delete…", true)
                .named("delete-save")
                .clicked();
            if main_button(&mut columns[1], "open-save", "Resume", true) {
                shell.open(entry.path.display());
            }
        });
    }

    fn rows(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if self.entries.is_empty() {
            ui.weak("None yet. Every campaign is saved here as it is played.");
        }
        ui.spacing_mut().item_spacing.y = 2.0;
        let list = ScrollArea::vertical().auto_shrink(false);
        list.show_rows(ui, widgets::ENTRY_HEIGHT, self.entries.len(), |ui, rows| {
            for row in rows {
                let Entry {
                    path,
                    changed,
                    caption,
                } = &mut self.entries[row];
                let caption = caption.get_or_insert_with(|| {
                    let about = Source::read(path)
                        .ok()
                        .and_then(|source| source.top_text("about"));
                    about.unwrap_or_else(|| "Cannot be read".to_owned())
                });
                let date = jiff::ZonedDateTime::try_from(*changed);
                let date = date.map(|time| time.strftime("%-d %b %Y, %H:%M").to_string());
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                let detail = format!("{} · {name}", date.unwrap_or_default());
                let icon = (Icon("stone-throne"), ui.palette().text);
                let line = widgets::entry(ui, row == self.selected, icon, caption, &detail);
                if line.double_clicked() {
                    shell.open(path.display());
                } else if line.clicked() {
                    self.selected = row;
                }
            }
        });
    }

    fn confirm_deletion(&mut self, shell: &mut Shell) {
        let (question, detail) = ("Delete this campaign?", "Its file will be gone for good.");
        let answer = widgets::confirm(&shell.context(), question, detail, "Delete");
        self.is_deleting = answer.is_none();
        if answer == Some(true) {
            let path = &self.entries[self.selected].path;
            let removed = fs::remove_file(path);
            let removed = removed.map_err(|error| format!("{}: {error}", path.display()));
            if shell.or_warn(removed).is_some() {
                self.entries.remove(self.selected);
                self.selected = self.selected.min(self.entries.len().saturating_sub(1));
            }
        }
    }
}
