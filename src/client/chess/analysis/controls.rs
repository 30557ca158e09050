//! The analysis board's panels, buttons and keys, and what each of them does.

use bevy_egui::egui::{Ui, vec2};

use super::move_tree::MoveTree;
use super::{ANALYSES_FOLDER, AnalysisScreen, Origin, Retry, opening};
use crate::chess::{Aids, GameTree, Level, MAX_COMMENT_LETTERS, NodeId, Side};
use crate::client::chess::{code, layout, setup};
use crate::client::prelude::*;
use crate::text::{counted, plural};

/// The room for what the move in view did.
const CHRONICLE_HEIGHT: f32 = 150.0;

/// What a player can ask of the analysis board, apart from a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnalysisCommand {
    GoTo(NodeId),
    /// To the position after so many moves of the main line.
    GoToTurn(usize),
    Promote(NodeId),
    MakeMainLine(NodeId),
    Delete(NodeId),
    PlayBest,
    Undo,
    Redo,
    Review,
    Retry(Side),
    /// Sets up a match from the position in view.
    PlayOn,
    CopyText,
    CopyCode,
    Open,
    New,
    Leave,
}

impl AnalysisScreen {
    pub(super) fn bar_buttons(&mut self, ui: &mut Ui) -> Option<AnalysisCommand> {
        let leaves = self.origin != Origin::Nothing
            && ui
                .button("Back to the game")
                .named("back-to-game")
                .clicked();
        let mut entries = vec![
            (AnalysisCommand::CopyText, Hotkey::CopyText, "Copy as text"),
            (
                AnalysisCommand::CopyCode,
                Hotkey::CopyCode,
                "Copy this line’s code",
            ),
        ];
        if self.origin != Origin::HostedMatch {
            entries.extend([
                (AnalysisCommand::Open, Hotkey::Open, "Open…"),
                (AnalysisCommand::New, Hotkey::NewGame, "New board"),
            ]);
        }
        let command = layout::key_menu(ui, "Game", &entries);
        code::link_button(ui, || self.explorer.tree.game_to(self.explorer.current()));
        self.explorer.stage.bar_buttons(ui, Aids::default());
        let redoes = self.explorer.can_redo() && ui.key_button("Redo", Hotkey::Redo, true);
        command
            .or(leaves.then_some(AnalysisCommand::Leave))
            .or(redoes.then_some(AnalysisCommand::Redo))
    }

    /// The right panel.
    pub(super) fn record_panel(&mut self, ui: &mut Ui) -> Option<AnalysisCommand> {
        widgets::right_panel(ui, "chess record", layout::RECORD_WIDTH, |ui| {
            let command = layout::footer(ui, |ui| {
                self.comment_field(ui);
                self.explorer.stage.scrubber(ui, &self.explorer.game);
                self.buttons(ui)
            });
            let current = self.explorer.current();
            let may_think = self
                .review
                .as_ref()
                .is_none_or(|review| !review.is_working());
            if let Some(engine) = &mut self.engine {
                if let Some(moves) = engine.show(ui, &self.explorer.tree, current, may_think) {
                    // They are legal, so only a full tree could refuse them, as the board will say.
                    _ = self.explorer.play(&moves);
                }
                ui.separator();
            }
            ui.section("Moves");
            let current = self.explorer.current();
            let list = MoveTree {
                tree: &self.explorer.tree,
                current,
                review: self.review.as_ref(),
                scrolls: self.listed.replace(current) != Some(current),
                command,
            };
            list.show(ui)
        })
    }

    fn comment_field(&mut self, ui: &mut Ui) {
        let current = self.explorer.current();
        let mut comment = self.explorer.tree.annotation(current).comment.clone();
        let hint = if current == NodeId::ROOT {
            "Comment on this position"
        } else {
            "Comment on this move"
        };
        let field = ui.text_field(&mut comment, hint).named("comment");
        if field.lost_focus() {
            // The letters that came just before Enter, in the same frame, are no hotkeys.
            ui.input_mut(|input| {
                input
                    .events
                    .retain(|event| !matches!(event, egui::Event::Key { .. }))
            });
        }
        // All that is typed in one go is one step to undo.
        self.is_typing &= field.has_focus();
        if field.changed() {
            if !std::mem::replace(&mut self.is_typing, true) {
                self.explorer.remember();
            }
            self.explorer.tree.annotation_mut(current).comment =
                comment.chars().take(MAX_COMMENT_LETTERS).collect();
            self.explorer.has_changed = true;
        }
    }

    fn buttons(&self, ui: &mut Ui) -> Option<AnalysisCommand> {
        let (explorer, current) = (&self.explorer, self.explorer.current());
        let is_open = explorer.position().outcome.is_none();
        let mut row = vec![
            (
                AnalysisCommand::Undo,
                "Undo",
                Hotkey::Undo,
                explorer.can_undo(),
            ),
            (
                AnalysisCommand::Promote(current),
                "Promote",
                Hotkey::PromoteVariation,
                explorer.main_line_turn().is_none(),
            ),
            (
                AnalysisCommand::Delete(current),
                "Delete",
                Hotkey::DeleteMoves,
                current != NodeId::ROOT,
            ),
        ];
        if self.origin != Origin::HostedMatch {
            row.push((AnalysisCommand::PlayOn, "Play on", Hotkey::PlayOn, is_open));
        }
        layout::key_buttons(ui, &row)
    }

    /// The left panel.
    pub(super) fn review_panel(&mut self, ui: &mut Ui) -> Option<AnalysisCommand> {
        let room = vec2(
            ui.available_width(),
            ui.available_height() - CHRONICLE_HEIGHT,
        );
        let command = ui.allocate_ui(room, |ui| {
            ui.set_min_size(room);
            match &self.review {
                Some(review) => {
                    review.show(ui, &self.explorer.tree, self.explorer.main_line_turn())
                }
                None => self.introduction(ui),
            }
        });
        ui.separator();
        self.explorer.stage.chronicle(ui, &self.explorer.game);
        command.inner
    }

    fn introduction(&self, ui: &mut Ui) -> Option<AnalysisCommand> {
        let (tree, level) = (&self.explorer.tree, self.explorer.tree.game().level());
        ui.title("Analysis");
        for line in [&level.name, &level.about]
            .into_iter()
            .filter(|line| !line.is_empty())
        {
            ui.add(egui::Label::new(line).truncate());
        }
        ui.separator();
        ui.weak("Move for both sides. A new move starts a variation, and the game itself never changes.");
        ui.weak("Click a unit for its rules, and right-click a move for more.");
        ui.weak(format!(
            "{} goes to the variation before, and {} to the next.",
            Hotkey::PreviousVariation.keys(ui),
            Hotkey::NextVariation.keys(ui)
        ));
        if self.origin != Origin::HostedMatch {
            ui.weak("You can paste a FEN, a PGN or a game’s code here.");
        }
        ui.add_space(6.0);
        if self.engine.is_none() {
            ui.label(
                "Hints are off in this game, so the computer stays out of it until it is over.",
            );
            return None;
        }
        let has_moves = tree.move_count() > 0;
        let is_asked = layout::big_button(ui, "review", "Review the game", has_moves)
            || has_moves && ui.pressed(Hotkey::Review);
        ui.caption("Finds each side’s accuracy and mistakes.");
        is_asked.then_some(AnalysisCommand::Review)
    }

    /// The keys that have no button.
    pub(super) fn read_keys(&self, ui: &mut Ui) -> Option<AnalysisCommand> {
        let alternative = |places| {
            let other = self
                .explorer
                .tree
                .alternative(self.explorer.current(), places);
            other.map(AnalysisCommand::GoTo)
        };
        let keys = [
            (Hotkey::PreviousVariation, alternative(-1)),
            (Hotkey::NextVariation, alternative(1)),
            (Hotkey::Hint, Some(AnalysisCommand::PlayBest)),
            (Hotkey::Cancel, Some(AnalysisCommand::Leave)),
        ];
        keys.into_iter().find(|&(key, _)| ui.pressed(key))?.1
    }

    pub(super) fn obey(&mut self, shell: &mut Shell, command: AnalysisCommand) {
        let explorer = &mut self.explorer;
        match command {
            AnalysisCommand::GoTo(node) => explorer.go_to(node),
            AnalysisCommand::GoToTurn(turn) => explorer.go_to_main_line(turn),
            AnalysisCommand::Promote(node) => explorer.rearrange(node, GameTree::promote),
            AnalysisCommand::MakeMainLine(node) => {
                explorer.rearrange(node, GameTree::make_main_line)
            }
            AnalysisCommand::Delete(node) => {
                let count = explorer.delete(node);
                shell.say(format!(
                    "{} {} deleted. Undo brings back what you delete.",
                    counted(count, "move"),
                    plural(count, "is")
                ));
            }
            AnalysisCommand::PlayBest => {
                let moves = self
                    .engine
                    .as_ref()
                    .map(|engine| engine.first_moves(explorer.position()));
                if let Some(&best) = moves.unwrap_or_default().first() {
                    self.play(shell, best);
                }
            }
            AnalysisCommand::Undo => explorer.undo(),
            AnalysisCommand::Redo => explorer.redo(),
            AnalysisCommand::Review => self.start_review(),
            AnalysisCommand::Retry(side) => {
                let findings = self.review.as_ref().and_then(|review| review.findings());
                self.retry = findings.and_then(|review| Retry::new(&explorer.tree, review, side));
                if let Some(engine) = &mut self.engine {
                    engine.rest();
                }
            }
            AnalysisCommand::PlayOn => {
                let game = explorer.tree.game_to(explorer.current());
                let level = Level {
                    moves: game.moves().collect(),
                    ..game.level().clone()
                };
                shell.commands.queue(setup::with_level(level));
            }
            AnalysisCommand::CopyText => code::copy_text(shell, &explorer.tree),
            AnalysisCommand::CopyCode => code::copy(
                shell,
                &explorer.tree.game_to(explorer.current()),
                explorer.tree.options(),
            ),
            AnalysisCommand::Open => {
                let title = "Open an analysis, a PGN or a FEN";
                self.picker
                    .pick_file((), title, &shell.home.data(ANALYSES_FOLDER))
            }
            AnalysisCommand::New => shell.commands.queue(opening::begin_blank),
            AnalysisCommand::Leave => {}
        }
        shell.context().request_repaint();
    }

    /// Opens what is pasted, or picked in the file chooser.
    pub(super) fn take_in_files(&mut self, shell: &mut Shell, ui: &Ui) {
        if let Some(((), path)) = self.picker.show(ui) {
            shell.commands.queue(opening::open_file(path));
        }
        if self.origin != Origin::HostedMatch
            && !ui.text_edit_focused()
            && let Some(text) = code::take_paste(ui)
        {
            shell.commands.queue(opening::open_text(text));
        }
    }
}
