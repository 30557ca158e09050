//! The ways onto the analysis board: from a match, the menu, a file, a drop or a paste.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::egui::{ScrollArea, Ui};

use super::{ANALYSES_FOLDER, AnalysisScreen, Origin};
use crate::chess::{self, Fen, Game, GameTree, MatchOptions, Pgn, SavedAnalysis};
use crate::client::chess::{ChessScreen, Units, enter, layout};
use crate::client::prelude::*;
use crate::client::shell::{Open, Toast};
use crate::files::{Document, Home, LoadError, Saver, Source, checksum, storage};
use crate::text::counted;

/// How many of the newest files that may be of a game are read, to find the one that is.
const MAX_FILES_TRIED: usize = 20;
const GAME_LIST_HEIGHT: f32 = 320.0;

pub(super) fn plugin(app: &mut App) {
    app.add_menu_entry(MenuEntry {
        mode: Screen::Chess,
        order: 4,
        name: "chess-analysis",
        label: "Analysis board",
        hint: "Try out moves with the computer’s best lines, or study a PGN or a FEN",
        start: begin_blank,
    });
    app.add_opener(|source, world| {
        let is_ours =
            source.kind() == Some(SavedAnalysis::KIND) || Pgn::is_in(source) || Fen::is_in(source);
        is_ours.then(|| open(source, world))
    });
    app.add_systems(Update, open_dropped_file.run_if(in_state(Screen::Chess)));
    app.add_systems(OnExit(ChessScreen::Analysis), |mut commands: Commands| {
        commands.remove_resource::<GameChoice>()
    });
}

/// A name for the file of a game's analysis, by which it can be found again.
pub fn file_title(game: &Game, options: &MatchOptions) -> String {
    format!("{} {}", fingerprint(game, options), options.title())
}

/// The same for a game however far it has gone.
fn fingerprint(game: &Game, options: &MatchOptions) -> String {
    let facts = serde_json::to_vec(&(game.start(), &options.players, options.seed));
    checksum(&facts.unwrap_or_default())[..8].to_owned()
}

impl AnalysisScreen {
    /// A match's game after so many moves, with the variations that were made on it before.
    pub fn of_match(
        shell: &Shell,
        game: &Game,
        options: &MatchOptions,
        turn: usize,
        origin: Origin,
    ) -> Self {
        shell.saver.flush();
        let (tree, autosave) = match earlier_analysis(&shell.home, game, options) {
            Some((tree, path)) => (
                tree,
                Autosave::continuing(ANALYSES_FOLDER, &path, &shell.home),
            ),
            None => (
                GameTree::new(game.clone(), options.clone()),
                Autosave::new(ANALYSES_FOLDER),
            ),
        };
        let mut screen = Self::new(tree, origin, autosave.without_bookmark());
        screen.explorer.go_to_main_line(turn);
        screen
    }
}

fn earlier_analysis(
    home: &Home,
    game: &Game,
    options: &MatchOptions,
) -> Option<(GameTree, PathBuf)> {
    let (mut files, wanted) = (home.ron_files(ANALYSES_FOLDER), fingerprint(game, options));
    files.retain(|path| path.to_string_lossy().contains(&wanted));
    files.sort_by_cached_key(|path| Reverse(storage::modified(path)));
    files.into_iter().take(MAX_FILES_TRIED).find_map(|path| {
        let tree = SavedAnalysis::read(&path)
            .ok()?
            .carried_over(game, options)?;
        Some((tree, path))
    })
}

/// Goes to the analysis board with a game.
fn begin(tree: GameTree) -> impl FnOnce(&mut World) {
    move |world| show_tree(world, tree, Autosave::new(ANALYSES_FOLDER))
}

pub(super) fn begin_blank(world: &mut World) {
    open_or_warn(
        Ok(Source::new("the orthodox position", Fen::ORTHODOX)),
        world,
    );
}

fn show_tree(world: &mut World, tree: GameTree, autosave: Autosave) {
    world.insert_resource(AnalysisScreen::new(tree, Origin::Nothing, autosave));
    enter(world, ChessScreen::Analysis);
}

/// Opens text from the clipboard.
pub fn open_text(text: String) -> impl FnOnce(&mut World) {
    move |world| open_or_warn(Ok(Source::new("the pasted text", text)), world)
}

/// Opens any chess file here, even one that would otherwise open as a match.
pub(super) fn open_file(path: PathBuf) -> impl FnOnce(&mut World) {
    move |world| {
        // It may be the very analysis that is waiting to be written.
        world.resource::<Saver>().flush();
        open_or_warn(Source::read(&path), world)
    }
}

fn open_or_warn(source: Result<Source, LoadError>, world: &mut World) {
    if let Err(error) = source.and_then(|source| open(&source, world)) {
        world.write_message(Toast::warning(error));
    }
}

/// A drop is taken on the screens that have no work to lose by it.
fn open_dropped_file(
    mut drops: MessageReader<FileDragAndDrop>,
    screen: Res<State<ChessScreen>>,
    mut commands: Commands,
) {
    for drop in drops.read() {
        let FileDragAndDrop::DroppedFile { path_buf, .. } = drop else {
            continue;
        };
        match screen.get() {
            ChessScreen::Analysis => commands.queue(open_file(path_buf.clone())),
            ChessScreen::Setup | ChessScreen::Saves | ChessScreen::Code => {
                commands.write_message(Open(path_buf.display().to_string()));
            }
            _ => {}
        }
    }
}

fn open(source: &Source, world: &mut World) -> Result<(), LoadError> {
    let units = Units::of(world);
    if Pgn::is_in(source) {
        return open_pgn(Pgn::parse(source)?, &units, world);
    }
    let tree = chess::load_tree(source, 0, &units)?;
    let autosave = if source.kind() == Some(SavedAnalysis::KIND) {
        Autosave::continuing(ANALYSES_FOLDER, Path::new(&source.name), world.resource())
    } else {
        world.write_message_batch(chess::caveat(source).iter().map(Toast::from));
        Autosave::new(ANALYSES_FOLDER)
    };
    show_tree(world, tree, autosave);
    Ok(())
}

/// A PGN file that cannot simply be opened: it has several games, or one that leaves our rules.
#[derive(Resource)]
pub(super) struct GameChoice {
    pgn: Pgn,
    /// The game that was picked and refused: the reasons, and the part of it that is legal.
    refused: Option<(Vec<LoadError>, Option<GameTree>)>,
}

fn open_pgn(pgn: Pgn, units: &Units, world: &mut World) -> Result<(), LoadError> {
    let mut refused = None;
    if pgn.games().len() == 1 {
        let (tree, refusals) = pgn.read_what_is_legal(0, units)?;
        if refusals.is_empty() {
            begin(tree)(world);
            return Ok(());
        }
        refused = Some((refusals, Some(tree)));
    }
    if !world.contains_resource::<AnalysisScreen>() {
        begin_blank(world);
    }
    world.insert_resource(GameChoice { pgn, refused });
    Ok(())
}

pub(super) fn choose_game(mut shell: Shell, choice: Option<ResMut<GameChoice>>, units: Res<Units>) {
    let Some(mut choice) = choice else { return };
    let title = match choice.pgn.games().len() {
        1 => "This game cannot be opened whole".to_owned(),
        count => format!("Choose one of {count} games"),
    };
    let answer = widgets::dialog(&shell.context(), &title, 480.0, |ui| {
        choice.show(ui, &units)
    });
    // Still open, or else closed with or without a game.
    let Some(chosen) = answer.unwrap_or(Some(None)) else {
        return;
    };
    shell.commands.remove_resource::<GameChoice>();
    if let Some(tree) = chosen {
        shell.commands.queue(begin(tree));
    }
    shell.context().request_repaint();
}

impl GameChoice {
    fn show(&mut self, ui: &mut Ui, units: &Units) -> Option<Option<GameTree>> {
        if let Some(index) = self.list(ui) {
            self.refused = match self.pgn.read_what_is_legal(index, units) {
                Ok((tree, refusals)) if refusals.is_empty() => return Some(Some(tree)),
                Ok((tree, refusals)) => Some((refusals, Some(tree))),
                Err(error) => Some((vec![error], None)),
            };
        }
        if let Some((refusals, legal)) = &self.refused {
            ui.colored_label(ui.palette().bad, refusals[0].to_string());
            if refusals.len() > 1 {
                ui.weak(format!(
                    "The same goes for {}.",
                    counted(refusals.len() - 1, "other line")
                ));
            }
            ui.add_space(6.0);
            if legal.is_some() && layout::big_button(ui, "open-legal", "Open it up to there", true)
            {
                return Some(legal.clone());
            }
        }
        layout::wide_button(ui, "Cancel")
            .named("cancel")
            .clicked()
            .then_some(None)
    }

    /// Returns the index of the game that was clicked.
    fn list(&self, ui: &mut Ui) -> Option<usize> {
        let (games, mut clicked) = (self.pgn.games(), None);
        if games.len() == 1 {
            return None;
        }
        let area = ScrollArea::vertical()
            .max_height(GAME_LIST_HEIGHT)
            .auto_shrink([false, true]);
        area.show_rows(ui, widgets::ENTRY_HEIGHT, games.len(), |ui, rows| {
            for index in rows {
                let game = &games[index];
                let title = format!("{}. {}", index + 1, game.options().title());
                let mut facts = vec![game.event().to_owned(), game.about()];
                facts.retain(|fact| !fact.is_empty());
                let row = layout::entry(
                    ui,
                    false,
                    (Icon("chess-pawn"), ui.palette().text),
                    &title,
                    &facts.join(" · "),
                );
                if row.named(format_args!("game:{}", index + 1)).clicked() {
                    clicked = Some(index);
                }
            }
        });
        clicked
    }
}
