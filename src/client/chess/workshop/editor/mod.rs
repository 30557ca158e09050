//! The position editor, which makes levels.

mod fields;

use bevy::prelude::*;
use bevy_egui::egui::{ScrollArea, Sense, Ui, vec2};

use super::browser::{BROWSER_WIDTH, Browser, UnitRange};
use super::placing::{self, EditedBoard, Gesture, Placing, mirrored};
use crate::chess::{self, Game, Level, MatchOptions, PerSide, Position, Side, Square};
use crate::client::chess::board::Board;
use crate::client::chess::card::Card;
use crate::client::chess::{ChessScreen, Units, code, enter, layout, setup};
use crate::client::history::History;
use crate::client::prelude::*;
use crate::files::{Document, LoadError, OwnFile, Problem, Source, file_stem};

/// The name under which drafts are stored.
const EDITOR: &str = "chess position";
/// The two rows under the board.
const TOOLS_HEIGHT: f32 = 64.0;

pub(super) fn plugin(app: &mut App) {
    app.add_menu_entry(MenuEntry {
        mode: Screen::Chess,
        order: 9,
        name: "chess-editor",
        label: "Position editor",
        hint: "Set up any position, then play it or save it as a level",
        start: begin,
    });
    app.add_recoverer(EDITOR, recover);
    app.add_systems(OnExit(ChessScreen::Editor), forget_if_given_up);
    app.add_systems(
        EguiPrimaryContextPass,
        show.in_set(Pass::Screen)
            .run_if(in_state(ChessScreen::Editor)),
    );
}

#[derive(Resource)]
struct Editor {
    level: Level,
    /// The file that Save replaces.
    file: Option<OwnFile>,
    history: History<Level>,
    browser: Browser,
    /// Whose units the browser places.
    side: Side,
    placing: Placing,
    picker: FilePicker,
    draft: DraftKeeper<Level>,
    /// The position has been taken to a match, and the player may come back to it.
    is_in_play: bool,
}

/// Comes back to the position as it was left, so that it can be played and then changed.
fn begin(world: &mut World) {
    let fresh = Editor::new(kings_only(), &Units::of(world));
    let editor = match world.remove_resource::<Editor>() {
        Some(Editor {
            level,
            file,
            history,
            draft,
            ..
        }) => Editor {
            level,
            file,
            history,
            draft,
            ..fresh
        },
        None => fresh,
    };
    world.insert_resource(editor);
    enter(world, ChessScreen::Editor);
}

fn recover(source: &Source, file: Option<OwnFile>, world: &mut World) -> Result<(), LoadError> {
    let level = Level::parse(source)?;
    let editor = Editor {
        file,
        history: History::recovered(&level),
        ..Editor::new(level, &Units::of(world))
    };
    world.insert_resource(editor);
    enter(world, ChessScreen::Editor);
    Ok(())
}

fn forget_if_given_up(mut commands: Commands, editor: Res<Editor>) {
    if !(editor.is_in_play || editor.history.is_saved(&editor.level)) {
        commands.remove_resource::<Editor>();
    }
}

fn kings_only() -> Level {
    let king_on = |rank| {
        Square::new(4, rank)
            .map(|at| (at, "King".to_owned()))
            .into_iter()
            .collect()
    };
    Level {
        white: king_on(0),
        black: king_on(7),
        ..default()
    }
}

fn show(mut shell: Shell, mut editor: ResMut<Editor>, units: Res<Units>) {
    let editor = &mut *editor;
    let is_saved = editor.history.is_saved(&editor.level);
    let subtitle = if is_saved {
        "Chess · position editor"
    } else {
        "Chess · position editor · not saved"
    };
    let mut ui = shell.begin_with(subtitle, |ui| editor.history.buttons(ui, &mut editor.level));
    if !is_saved && shell.guard("This position") {
        editor.save(&mut shell);
    }
    report::state(&ui, "editor", || editor.level.clone());
    let game = Game::new(&editor.level, &units);
    widgets::left_panel(&mut ui, "editor units", BROWSER_WIDTH, |ui| {
        ui.choice(
            "side",
            &mut editor.side,
            Side::BOTH.map(|side| (side, format!("Place for {side}"))),
        );
        editor.browser.show(ui, &units, editor.side);
    });
    widgets::right_panel(&mut ui, "editor fields", layout::RECORD_WIDTH, |ui| {
        layout::footer(ui, |ui| editor.file_buttons(ui, &mut shell, &game));
        ScrollArea::vertical()
            .id_salt("fields")
            .auto_shrink(false)
            .show(ui, |ui| editor.details(ui, &units));
    });
    widgets::centre(&mut ui, |ui| {
        editor.board(ui, &units, game.as_ref().ok());
        editor.tools(ui);
    });
    if let Some(((), path)) = editor.picker.show(&ui) {
        let opened = Source::read(&path)
            .and_then(|source| Ok((chess::load(&source, &units)?.0, chess::caveat(&source))));
        if let Some((game, caveat)) = shell.or_warn(opened) {
            shell.announce(caveat.as_slice());
            // Saved anew, since the file may hold a game or a puzzle that a level would lose.
            (editor.level, editor.file) = (game.level().clone(), None);
            // The board shows the start, so moves would be played unseen and refuse later edits.
            editor.level.moves.clear();
        }
    }
    if ui.pressed(Hotkey::Cancel) {
        shell.leave();
    }
    let work = (!editor.history.is_saved(&editor.level)).then_some(&editor.level);
    editor
        .draft
        .keep(&mut shell, "A chess position", work, editor.file.as_ref());
}

impl Editor {
    fn new(level: Level, units: &Units) -> Self {
        Self {
            history: History::new(&level),
            level,
            file: None,
            browser: Browser::new(UnitRange::Everything, units),
            side: Side::White,
            placing: default(),
            picker: default(),
            draft: DraftKeeper::new(EDITOR),
            is_in_play: false,
        }
    }

    fn board(&mut self, ui: &mut Ui, units: &Units, game: Option<&Game>) {
        let (room, _) = ui.allocate_exact_size(
            ui.available_size() - vec2(0.0, TOOLS_HEIGHT),
            Sense::hover(),
        );
        let board = Board::new(ui, room, Side::White);
        let unit_on = |at| {
            Side::BOTH
                .into_iter()
                .find_map(|side| Some((self.level.army(side).get(&at)?.as_str(), side)))
        };
        let bench = EditedBoard {
            board: &board,
            ranks: 8,
            units,
            side: self.side,
            unit_on: &unit_on,
        };
        if let Some(gesture) = self.placing.read(ui, &bench, &mut self.browser) {
            apply(&mut self.level, gesture, self.side);
        }
        match game {
            Some(game) => board.paint_position(game.start(), game.catalogue()),
            None => self
                .bare_position(units)
                .iter()
                .for_each(|position| board.paint_position(position, units)),
        }
    }

    /// The units alone, to show while something else about the level is wrong.
    fn bare_position(&self, units: &Units) -> Result<Position, Problem> {
        Level {
            white: self.level.white.clone(),
            black: self.level.black.clone(),
            ..default()
        }
        .position(units)
    }

    fn tools(&mut self, ui: &mut Ui) {
        ui.vertical_centered(|ui| ui.caption(placing::instructions(&self.browser)));
        ui.columns_const(|[mirror, copy, clear]| {
            let level = &mut self.level;
            if layout::wide_button(mirror, "Mirror")
                .on_hover_text("Left to right")
                .clicked()
            {
                mirror_level(level);
            }
            if layout::wide_button(copy, "Copy White to Black")
                .named("copy-white")
                .clicked()
            {
                let opposite = |at: &Square| {
                    Square::new(at.file(), 7 - at.rank()).filter(|at| !level.white.contains_key(at))
                };
                level.black = level
                    .white
                    .iter()
                    .filter_map(|(at, name)| Some((opposite(at)?, name.clone())))
                    .collect();
                level.states.retain(|at, _| level.white.contains_key(at));
            }
            if layout::wide_button(clear, "Clear").clicked() {
                *level = Level {
                    name: level.name.clone(),
                    ..kings_only()
                };
            }
        });
    }

    fn details(&mut self, ui: &mut Ui, units: &Units) {
        if let Some(kind) = self
            .browser
            .hovered
            .as_ref()
            .and_then(|name| units.get(name))
        {
            return Card::of_kind(kind).show(ui);
        }
        fields::of_level(ui, &mut self.level);
        if let Some(at) = self.placing.selected {
            ui.separator();
            fields::of_square(ui, &mut self.level, at, units, self.side);
        }
    }

    fn file_buttons(&mut self, ui: &mut Ui, shell: &mut Shell, game: &Result<Game, Problem>) {
        let palette = ui.palette();
        let playable = game.as_ref().ok().filter(|game| game.outcome().is_none());
        match game {
            Err(problem) => ui.colored_label(palette.bad, problem.to_string()),
            Ok(game) => {
                let PerSide { white, black } = game.position().morale;
                let warning = if playable.is_some() {
                    ""
                } else {
                    " A side with none has already lost."
                };
                ui.weak(format!("Morale is {white} to {black}.{warning}"))
            }
        };
        ui.spacing_mut().button_padding.x = 2.0;
        ui.columns_const(|[open, save, copy]| {
            if layout::wide_button(open, "Open…")
                .named_for(Hotkey::Open)
                .on_hover_text(open.keys_of(Hotkey::Open))
                .clicked()
                || open.pressed(Hotkey::Open)
            {
                self.picker.pick_file(
                    (),
                    "Take the position from a level, save or code",
                    &shell.home.data("levels"),
                );
            }
            if layout::wide_button(save, "Save")
                .named_for(Hotkey::Save)
                .on_hover_text(save.keys_of(Hotkey::Save))
                .clicked()
                || save.pressed(Hotkey::Save)
            {
                self.save(shell);
            }
            if let Ok(game) = game
                && layout::wide_button(copy, "Copy code")
                    .named("copy-code")
                    .clicked()
            {
                code::copy(shell, game, &MatchOptions::default());
            }
        });
        if layout::big_button(ui, "play", "Play this position", playable.is_some()) {
            self.is_in_play = true;
            shell.commands.queue(setup::with_level(self.level.clone()));
        }
    }

    fn save(&mut self, shell: &mut Shell) {
        // The prefix keeps it from replacing a built-in level of the same name.
        let title = format!("my {}", file_stem(&self.level.name));
        let unused = || OwnFile::named(&shell.home.data("levels"), &title);
        let mut file = self.file.clone().unwrap_or_else(unused);
        if shell.or_warn(file.save(&self.level)).is_some() {
            shell.say(format!(
                "Saved as {}. It is now among the levels.",
                file.path().display()
            ));
            self.history.mark_saved(&self.level);
            self.file = Some(file);
        }
    }
}

fn apply(level: &mut Level, gesture: Gesture, side: Side) {
    match gesture {
        Gesture::Remove(at) => {
            level.white.remove(&at);
            level.black.remove(&at);
            level.states.remove(&at);
        }
        Gesture::Swap(from, to) => {
            placing::swap(&mut level.white, from, to);
            placing::swap(&mut level.black, from, to);
            placing::swap(&mut level.states, from, to);
        }
        Gesture::Place(name, at) => {
            apply(level, Gesture::Remove(at), side);
            match side {
                Side::White => level.white.insert(at, name),
                Side::Black => level.black.insert(at, name),
            };
        }
    }
}

fn mirror_level(level: &mut Level) {
    for at in Square::all().filter(|at| at.file() < 4) {
        apply(level, Gesture::Swap(at, mirrored(at)), Side::White);
    }
    for mark in &mut level.marks {
        mark.at = mirrored(mark.at);
    }
    for side in Side::BOTH {
        level.death_squares[side] = level.death_squares[side].map(mirrored).collect();
    }
}
