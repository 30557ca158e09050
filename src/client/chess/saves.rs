//! The list of saved games, newest first.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use bevy::prelude::*;
use bevy_egui::egui::{ScrollArea, Ui};

use super::board::Board;
use super::contest::Contest;
use super::{ChessScreen, enter, layout, play};
use crate::chess::{Save, Side};
use crate::client::prelude::*;
use crate::files::{Document, Home, LoadError, Source};

pub(super) fn plugin(app: &mut App) {
    app.add_menu_entry(MenuEntry {
        mode: Screen::Chess,
        order: 5,
        name: "chess-saves",
        label: "Saved games",
        hint: "Resume a game, or watch and review a finished one",
        start: |world| enter(world, ChessScreen::Saves),
    });
    app.add_systems(OnEnter(ChessScreen::Saves), list);
    app.add_systems(
        EguiPrimaryContextPass,
        show.in_set(Pass::Screen)
            .run_if(in_state(ChessScreen::Saves)),
    );
}

#[derive(Resource)]
struct SavedGames {
    entries: Vec<Entry>,
    selected: usize,
    /// The selected game. Only that one is kept whole.
    opened: Option<Result<Contest, LoadError>>,
    is_deleting: bool,
}

struct Entry {
    path: PathBuf,
    changed: SystemTime,
    /// Its title and how far it got, read when the row first comes into view.
    summary: Option<(Icon<'static>, String, String)>,
}

fn read(path: &Path) -> Result<Contest, LoadError> {
    let source = Source::read(path)?;
    let save = Save::parse(&source)?;
    Ok(Contest::new(
        save.open().map_err(|problem| problem.locate(&source))?,
        save.options,
    ))
}

impl Entry {
    fn date(&self) -> String {
        let zoned = jiff::ZonedDateTime::try_from(self.changed);
        zoned
            .map(|time| time.strftime("%-d %b %Y, %H:%M").to_string())
            .unwrap_or_default()
    }

    fn file_name(&self) -> String {
        let name = self.path.file_name().unwrap_or_default();
        name.to_string_lossy().into_owned()
    }

    fn summarise(&self) -> (Icon<'static>, String, String) {
        let Ok(contest) = read(&self.path) else {
            return (
                Icon("hazard-sign"),
                self.file_name(),
                "Cannot be opened".to_owned(),
            );
        };
        let icon = if contest.mover().is_some() {
            Icon("hourglass")
        } else {
            Icon("laurels-trophy")
        };
        (
            icon,
            contest.title(),
            format!("{} · {}", self.date(), contest.standing()),
        )
    }
}

fn list(mut commands: Commands, home: Res<Home>) {
    let entry = |path: PathBuf| {
        let changed = fs::metadata(&path)
            .and_then(|found| found.modified())
            .unwrap_or(SystemTime::UNIX_EPOCH);
        Entry {
            path,
            changed,
            summary: None,
        }
    };
    let mut entries: Vec<_> = home
        .ron_files(play::SAVES_FOLDER)
        .into_iter()
        .map(entry)
        .collect();
    entries.sort_by_key(|entry| Reverse(entry.changed));
    commands.insert_resource(SavedGames {
        entries,
        selected: 0,
        opened: None,
        is_deleting: false,
    });
}

fn show(mut shell: Shell, mut games: ResMut<SavedGames>) {
    let (games, mut ui) = (&mut *games, shell.begin("Chess · saved games"));
    if ui.pressed(Hotkey::Cancel) {
        shell.leave();
    }
    widgets::left_panel(&mut ui, "chess saves", 330.0, |ui| games.rows(ui));
    let Some(entry) = games.entries.get(games.selected) else {
        widgets::centre(&mut ui, |ui| {
            layout::headline(
                ui,
                "No saved games yet",
                "Every game is saved here as it is played.",
            )
        });
        return;
    };
    let opened = games.opened.get_or_insert_with(|| read(&entry.path));
    widgets::right_panel(&mut ui, "chess save", layout::RECORD_WIDTH, |ui| {
        layout::footer(ui, |ui| {
            games.is_deleting |= layout::wide_button(ui, "Delete…")
                .named("delete-save")
                .clicked();
            let is_over = opened
                .as_ref()
                .is_ok_and(|contest| contest.mover().is_none());
            if layout::main_button(
                ui,
                "open-save",
                if is_over { "Open the replay" } else { "Resume" },
                opened.is_ok(),
            ) {
                shell.open(entry.path.display());
            }
        });
        match opened {
            Ok(contest) => facts(ui, contest),
            Err(error) => _ = ui.colored_label(ui.palette().bad, error.to_string()),
        }
    });
    if let Ok(contest) = opened {
        widgets::centre(&mut ui, |ui| {
            let about = format!("{} · {}", entry.date(), entry.file_name());
            layout::headline(ui, &contest.title(), &about);
            Board::show(
                ui,
                contest.game.position(),
                contest.game.catalogue(),
                contest.options.lone_person().unwrap_or(Side::White),
            );
        });
    }
    if games.is_deleting {
        games.confirm_deletion(&mut shell);
    }
}

/// Where a game stands.
pub fn facts(ui: &mut Ui, contest: &Contest) {
    let (game, position) = (&contest.game, contest.game.position());
    ui.section(
        Some(&*game.level().name)
            .filter(|name| !name.is_empty())
            .unwrap_or("This game"),
    );
    ui.label(game.outcome().map_or_else(
        || format!("{} is to move.", position.to_move()),
        |outcome| outcome.to_string(),
    ));
    ui.fact("Actions taken", game.moves().count().to_string());
    for side in Side::BOTH {
        ui.fact(
            format!("{side}’s morale"),
            position.morale[side].to_string(),
        );
        if let Some(clock) = &contest.clock {
            ui.fact(format!("{side}’s clock"), clock.face(side).to_string());
        }
    }
}

impl SavedGames {
    fn rows(&mut self, ui: &mut Ui) {
        ui.section("Saved games");
        ui.spacing_mut().item_spacing.y = 2.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            layout::ENTRY_HEIGHT,
            self.entries.len(),
            |ui, rows| {
                for row in rows {
                    let entry = &mut self.entries[row];
                    let (icon, title, detail) =
                        entry.summary.take().unwrap_or_else(|| entry.summarise());
                    if layout::entry(
                        ui,
                        row == self.selected,
                        (icon, ui.palette().text),
                        &title,
                        &detail,
                    )
                    .clicked()
                    {
                        (self.selected, self.opened) = (row, None);
                    }
                    entry.summary = Some((icon, title, detail));
                }
            },
        );
    }

    fn confirm_deletion(&mut self, shell: &mut Shell) {
        let answer = widgets::confirm(
            &shell.context(),
            "Delete this game?",
            "Its file will be gone for good.",
            "Delete",
        );
        self.is_deleting = answer.is_none();
        if answer != Some(true) {
            return;
        }
        let path = &self.entries[self.selected].path;
        let removed = fs::remove_file(path).map_err(|error| format!("{}: {error}", path.display()));
        if shell.or_warn(removed).is_some() {
            self.entries.remove(self.selected);
            (self.selected, self.opened) = (
                self.selected.min(self.entries.len().saturating_sub(1)),
                None,
            );
        }
    }
}
