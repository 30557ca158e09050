//! The list of saved games, newest first.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::board::Board;
use super::contest::Contest;
use super::{ChessScreen, enter, layout, play};
use crate::chess::{Save, Side};
use crate::client::prelude::*;
use crate::client::widgets::{SaveFile, SaveList, SaveSummary};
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
    list: SaveList,
    /// The selected game. Only that one is kept whole.
    opened: Option<(PathBuf, Result<Contest, LoadError>)>,
}

fn read(path: &Path) -> Result<Contest, LoadError> {
    let source = Source::read(path)?;
    let save = Save::parse(&source)?;
    Ok(Contest::new(
        save.open().map_err(|problem| problem.locate(&source))?,
        save.options,
    ))
}

fn summarise(file: &SaveFile) -> Option<SaveSummary> {
    let contest = read(&file.path).ok()?;
    Some(SaveSummary {
        icon: if contest.mover().is_some() {
            Icon("hourglass")
        } else {
            Icon("laurels-trophy")
        },
        title: contest.title(),
        detail: contest.standing(),
    })
}

fn list(mut commands: Commands, home: Res<Home>) {
    commands.insert_resource(SavedGames {
        list: SaveList::read(&home, play::SAVES_FOLDER),
        opened: None,
    });
}

fn show(mut shell: Shell, mut games: ResMut<SavedGames>) {
    let (games, mut ui) = (&mut *games, shell.begin("Chess · saved games"));
    if ui.pressed(Hotkey::Cancel) {
        shell.leave();
    }
    widgets::left_panel(&mut ui, "chess saves", 330.0, |ui| {
        ui.section("Saved games");
        games.list.show(ui, &mut shell, summarise);
    });
    let Some(file) = games.list.selected() else {
        widgets::centre(&mut ui, |ui| {
            layout::headline(
                ui,
                "No saved games yet",
                "Every game is saved here as it is played.",
            )
        });
        return;
    };
    games.opened.take_if(|(path, _)| *path != file.path);
    let (_, opened) = games
        .opened
        .get_or_insert_with(|| (file.path.clone(), read(&file.path)));
    let mut deletes = false;
    widgets::right_panel(&mut ui, "chess save", layout::RECORD_WIDTH, |ui| {
        layout::footer(ui, |ui| {
            deletes = layout::wide_button(ui, "Delete…")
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
                shell.open(file.path.display());
            }
        });
        match opened {
            Ok(contest) => facts(ui, contest),
            Err(error) => _ = ui.colored_label(ui.palette().bad, error.to_string()),
        }
    });
    if let Ok(contest) = opened {
        widgets::centre(&mut ui, |ui| {
            let about = format!("{} · {}", file.date(), file.name());
            layout::headline(ui, &contest.title(), &about);
            Board::show(
                ui,
                contest.game.position(),
                contest.game.catalogue(),
                contest.options.lone_person().unwrap_or(Side::White),
            );
        });
    }
    if deletes {
        games.list.begin_deletion();
    }
    games.list.confirm_deletion(&mut shell, "Delete this game?");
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
