//! The analysis board: free moves for both sides, variations, the computer's lines and the review.

mod controls;
mod engine;
mod explorer;
mod graph;
mod move_tree;
mod opening;
mod retry;
mod review;

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use serde_json::json;

use super::stage::{Advice, Control, Plate, Scene};
use super::{ChessScreen, layout};
use crate::chess::{GameTree, Move, NodeId, PerSide, SavedAnalysis, Score, Side};
use crate::client::prelude::*;
use controls::AnalysisCommand;
use engine::Engine;
use explorer::Explorer;
pub use opening::open_text;
use retry::Retry;
use review::ReviewPanel;

const ANALYSES_FOLDER: &str = "saves/analysis";

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(opening::plugin);
    app.add_systems(
        EguiPrimaryContextPass,
        (show, opening::choose_game)
            .chain()
            .in_set(Pass::Screen)
            .run_if(in_state(ChessScreen::Analysis).and_then(resource_exists::<AnalysisScreen>)),
    );
    app.add_systems(OnExit(ChessScreen::Analysis), |mut commands: Commands| {
        commands.remove_resource::<AnalysisScreen>()
    });
}

/// What the board was opened from, which says where leaving goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// A file, a paste or the menu.
    Nothing,
    /// A match, which waits behind it.
    Match,
    /// A match that another mode waits for, so no other game can be opened.
    HostedMatch,
}

#[derive(Resource)]
pub struct AnalysisScreen {
    explorer: Explorer,
    origin: Origin,
    /// `None` in a game in progress whose players have turned hints off.
    engine: Option<Engine>,
    review: Option<ReviewPanel>,
    retry: Option<Retry>,
    autosave: Autosave,
    /// Whether the player knows that the variations are being kept.
    has_saved: bool,
    /// A comment is being typed.
    is_typing: bool,
    picker: FilePicker,
    /// The bar holds the last score until the next is in.
    score: Score,
    /// The move to which the list last scrolled.
    listed: Option<NodeId>,
}

fn show(mut shell: Shell, mut screen: ResMut<AnalysisScreen>) {
    if screen.show(&mut shell) {
        shell.leave();
    }
}

impl AnalysisScreen {
    fn new(tree: GameTree, origin: Origin, autosave: Autosave) -> Self {
        Self {
            explorer: Explorer::new(tree),
            origin,
            engine: Some(Engine::default()),
            review: None,
            retry: None,
            autosave,
            has_saved: false,
            is_typing: false,
            picker: FilePicker::default(),
            score: Score(0),
            listed: None,
        }
    }

    pub fn without_computer(self) -> Self {
        Self {
            engine: None,
            ..self
        }
    }

    pub fn start_review(&mut self) {
        self.review = Some(ReviewPanel::start(&self.explorer.tree));
    }

    /// Makes a move from the position in view.
    pub fn play(&mut self, shell: &mut Shell, chosen: Move) {
        if let Err(refusal) = self.explorer.play(&[chosen]) {
            self.explorer.stage.object(shell, chosen, refusal);
        }
    }

    /// Draws the whole window. Returns whether the player wants to leave.
    pub fn show(&mut self, shell: &mut Shell) -> bool {
        if let Some(retry) = &mut self.retry {
            if let Some(turn) = retry.show(shell) {
                self.retry = None;
                self.explorer.go_to_main_line(turn);
                shell.context().request_repaint();
            }
            return false;
        }
        self.explorer.update(shell);
        self.review
            .take_if(|review| !review.covers(&self.explorer.tree));
        if let Some(review) = &mut self.review {
            review.update(&shell.context(), &self.explorer.tree);
        }
        let mut command = None;
        let subtitle = format!(
            "Chess · analysis · {}",
            self.explorer.tree.options().title()
        );
        let mut ui = shell.begin_with(&subtitle, |ui| command = self.bar_buttons(ui));
        command = command.or(self.record_panel(&mut ui));
        let shows_card = self.explorer.stage.needs_left_panel();
        if !shows_card {
            command = command.or(widgets::left_panel(
                &mut ui,
                "chess card",
                layout::PANEL_WIDTH,
                |ui| self.review_panel(ui),
            ));
        }
        let (advice, evaluation) = (self.advice(), self.evaluation());
        let Explorer {
            tree, game, stage, ..
        } = &mut self.explorer;
        let scene = Scene {
            plates: PerSide::from_fn(|side| plate(tree, side)),
            advice,
            evaluation,
            ..Scene::new(game, Control::Explore)
        };
        let chosen = match shows_card {
            true => stage.show(&mut ui, shell, &scene),
            false => stage.show_board(&mut ui, shell, &scene),
        };
        if let Some(chosen) = chosen {
            self.play(shell, chosen);
        }
        command = command.or_else(|| self.read_keys(&mut ui));
        if let Some(command) = command {
            self.obey(shell, command);
        }
        self.take_in_files(shell, &ui);
        self.keep(shell);
        self.report(&ui);
        command == Some(AnalysisCommand::Leave)
    }

    /// Where the position in view stands in the game that was reviewed, if it is in it.
    fn reviewed_turn(&self) -> Option<(&ReviewPanel, usize)> {
        Some((self.review.as_ref()?, self.explorer.main_line_turn()?))
    }

    fn advice(&self) -> Vec<Advice> {
        let reviewed = self.reviewed_turn().into_iter();
        let mut advice: Vec<_> = reviewed
            .flat_map(|(review, turn)| review.advice(turn))
            .collect();
        if advice.is_empty() {
            advice.extend(
                self.engine
                    .iter()
                    .flat_map(|engine| engine.advice(self.explorer.position())),
            );
        }
        advice
    }

    fn evaluation(&mut self) -> Option<Score> {
        let (engine, position) = (self.engine.as_ref()?, self.explorer.position());
        let ended = position
            .outcome
            .map(|outcome| Score::of_outcome(outcome, Side::White, 0));
        let reviewed = self
            .reviewed_turn()
            .and_then(|(review, turn)| review.score(turn));
        let known = ended.or(engine.score(position)).or(reviewed);
        self.score = known.unwrap_or(self.score);
        (engine.is_on || reviewed.is_some()).then_some(self.score)
    }

    /// Saves the variations and comments after each change to them.
    fn keep(&mut self, shell: &mut Shell) {
        if !std::mem::take(&mut self.explorer.has_changed) {
            return;
        }
        let tree = &self.explorer.tree;
        let label = format!("Chess analysis: {}", tree.options().title());
        let title = opening::file_title(tree.game(), tree.options());
        shell
            .commands
            .queue(self.autosave.save(title, label, SavedAnalysis::of(tree)));
        if !std::mem::replace(&mut self.has_saved, true) {
            shell.say("Your variations are saved as you go, apart from the game.");
        }
        shell.context().request_repaint();
    }

    fn report(&self, ui: &Ui) {
        report::state(ui, "analysis", || {
            let tree = &self.explorer.tree;
            let main_line = tree
                .main_line()
                .into_iter()
                .filter_map(|id| tree.move_to(id));
            json!({
                "main_line": main_line.collect::<Vec<_>>(),
                "moves": tree.move_count(),
                "best": self.engine.as_ref().map(|engine| engine.first_moves(self.explorer.position())),
                "accuracy": self.review.as_ref().and_then(|review| Some(review.findings()?.accuracy)),
            })
        });
    }
}

fn plate(tree: &GameTree, side: Side) -> Plate {
    let level = tree.options().computers[side].map(|strength| strength.label().to_string());
    let player = level
        .or_else(|| tree.options().player(side))
        .filter(|name| *name != side.to_string());
    Plate {
        name: player.map_or_else(|| side.to_string(), |name| format!("{side} · {name}")),
        clock: None,
    }
}
