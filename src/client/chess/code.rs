//! Pasting a community code, a FEN or a PGN, to play it, watch it, analyse it or take an army from it.

use bevy::prelude::*;
use bevy_egui::EguiClipboard;
use bevy_egui::egui::{Event, ScrollArea, TextEdit, TextStyle, Ui};

use super::board::Board;
use super::contest::Contest;
use super::{ChessScreen, Units, analysis, enter, layout, play, saves, setup};
use crate::chess::{
    self, Army, Code, Fen, Game, GameTree, Level, MatchOptions, PerSide, Pgn, Save, Side,
};
use crate::client::host::{self, Link};
use crate::client::prelude::*;
use crate::files::{Document, Notice, Source};

pub(super) fn plugin(app: &mut App) {
    app.add_menu_entry(MenuEntry {
        mode: Screen::Chess,
        order: 6,
        name: "chess-code",
        label: "Paste a code",
        hint: "A FEN, a PGN, or the code that Chess Evolved Online players share",
        start: |world| enter(world, ChessScreen::Code),
    });
    app.add_systems(OnEnter(ChessScreen::Code), |mut commands: Commands| {
        commands.insert_resource(Pasted::default())
    });
    app.add_systems(
        EguiPrimaryContextPass,
        show.in_set(Pass::Screen)
            .run_if(in_state(ChessScreen::Code)),
    );
}

#[derive(Resource, Default)]
struct Pasted {
    text: String,
    /// What the text holds, unless it is blank.
    read: Option<Result<Contest, String>>,
    caveat: Option<String>,
    /// Only the analysis board can show all that a PGN holds.
    is_pgn: bool,
}

/// Puts a game on the clipboard, in a form that this screen reads.
pub fn copy(shell: &mut Shell, game: &Game, options: &MatchOptions) {
    let players = PerSide::from_fn(|side| options.name(side));
    let (text, news) = match Code::of(game, &players) {
        Ok(code) => (
            Ok(code.to_string()),
            "The code is on the clipboard.".to_owned(),
        ),
        Err(error) => (
            Save::of(game, options.clone()).to_ron(),
            format!("It is on the clipboard in a form that only Omenfall reads, because {error}."),
        ),
    };
    if let Some(text) = shell.or_warn(text) {
        shell.context().copy_text(text);
        shell.say(news);
    }
}

/// For the top bar. `shown` is the game as far as the position in view.
pub fn link_button(ui: &mut Ui, shown: impl FnOnce() -> Game) {
    let about = "A link that opens this position, with the moves that led to it";
    host::link_button(ui, about, || Link::to_file(&Save::level_of(&shown())));
}

/// Puts a game on the clipboard for people to read.
pub fn copy_text(shell: &mut Shell, tree: &GameTree) {
    shell.context().copy_text(tree.to_text());
    shell.say("The game is on the clipboard, as text.");
}

/// A code, a FEN, a PGN's first game, or the text of a level or a save.
fn read(text: &str, units: &Units) -> Result<Contest, String> {
    let source = Source::new("the text", text.to_owned());
    if source.kind().is_none() && !Pgn::is_in(&source) && !Fen::is_in(&source) {
        // It was meant for a code, whose errors name the field.
        Code::parse(&source.text, units).map_err(|error| error.to_string())?;
    }
    let (game, options) = chess::load(&source, units).map_err(|error| error.to_string())?;
    Ok(Contest::new(
        game,
        MatchOptions {
            rated: false,
            ..options
        },
    ))
}

fn show(
    mut shell: Shell,
    mut pasted: ResMut<Pasted>,
    mut clipboard: ResMut<EguiClipboard>,
    units: Res<Units>,
) {
    let mut ui = shell.begin("Chess · paste a code");
    if ui.pressed(Hotkey::Cancel) {
        shell.leave();
    }
    widgets::left_panel(&mut ui, "chess code", 330.0, |ui| {
        let may_analyse = pasted.is_pgn || matches!(pasted.read, Some(Ok(_)));
        if may_analyse
            && layout::footer(ui, |ui| {
                layout::wide_button(ui, "Open on the analysis board")
                    .named("analyse-code")
                    .clicked()
            })
        {
            shell
                .commands
                .queue(analysis::open_text(pasted.text.clone()));
        }
        pasted.field(ui, &mut clipboard, &units)
    });
    let Some(Ok(contest)) = &pasted.read else {
        widgets::centre(&mut ui, |ui| {
            Board::new(ui, ui.available_rect_before_wrap(), Side::White)
        });
        return;
    };
    widgets::right_panel(&mut ui, "chess code use", layout::RECORD_WIDTH, |ui| {
        layout::footer(ui, |ui| buttons(ui, &mut shell, contest));
        saves::facts(ui, contest);
        if let Some(caveat) = &pasted.caveat {
            ui.colored_label(ui.palette().accent, format!("Note that {caveat}."));
        }
    });
    widgets::centre(&mut ui, |ui| {
        layout::headline(ui, &contest.title(), "");
        Board::show(
            ui,
            contest.game.position(),
            contest.game.catalogue(),
            Side::White,
        );
    });
}

impl Pasted {
    fn field(&mut self, ui: &mut Ui, clipboard: &mut EguiClipboard, units: &Units) {
        ui.section("The code");
        ui.weak(
            "Paste a code, a FEN or a PGN here. To copy one out, use the Game menu while you play.",
        );
        let is_asked = layout::wide_button(ui, "Paste from the clipboard")
            .named("paste")
            .clicked();
        let paste =
            take_paste(ui).or_else(|| is_asked.then(|| clipboard.get_text().unwrap_or_default()));
        let is_pasted = paste.is_some();
        if let Some(text) = paste {
            self.text = text;
        }
        if let Some(Err(error)) = &self.read {
            ui.colored_label(ui.palette().bad, error);
        }
        let field = ScrollArea::vertical().id_salt("code").show(ui, |ui| {
            let field = TextEdit::multiline(&mut self.text)
                .font(TextStyle::Monospace)
                .hint_text("54,White,Black,…");
            ui.add(
                field
                    .id_source("code")
                    .desired_rows(14)
                    .desired_width(f32::INFINITY),
            )
            .named("code")
        });
        if is_pasted || field.inner.changed() {
            self.read = (!self.text.trim().is_empty()).then(|| read(&self.text, units));
            let source = Source::new("the text", self.text.clone());
            self.caveat = match chess::caveat(&source) {
                Some(Notice::Caveat { text, .. }) => Some(text),
                _ => None,
            };
            self.is_pgn = Pgn::is_in(&source);
        }
    }
}

/// A paste replaces the whole code, whether or not the field has the focus.
pub fn take_paste(ui: &Ui) -> Option<String> {
    let is_paste = |event: &mut Event| matches!(event, Event::Paste(_));
    match ui.input_mut(|input| input.events.extract_if(.., is_paste).last())? {
        Event::Paste(text) => Some(text),
        _ => None,
    }
}

fn buttons(ui: &mut Ui, shell: &mut Shell, contest: &Contest) {
    let game = &contest.game;
    for side in Side::BOTH {
        if layout::wide_button(ui, &format!("Keep {side}’s army"))
            .named(format_args!("keep-army:{side:?}"))
            .on_hover_text("Adds it to your saved armies.")
            .clicked()
        {
            let army = Army {
                name: format!("{}’s army", contest.options.name(side)),
                ..Army::of(game.level(), side)
            };
            let stored = army.store(&shell.home, None);
            if shell.or_warn(stored).is_some() {
                shell.say(format!("{} is now among your saved armies.", army.name));
            }
        }
    }
    if contest.mover().is_some() && layout::wide_button(ui, "Set up a match from here").clicked() {
        shell.commands.queue(setup::with_level(Level {
            moves: game.moves().collect(),
            ..game.level().clone()
        }));
    }
    if layout::main_button(ui, "open-code", "Open on the board", true) {
        shell.commands.queue(play::begin(Contest::new(
            game.clone(),
            contest.options.clone(),
        )));
    }
}
