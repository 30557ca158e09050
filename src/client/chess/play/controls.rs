//! The play screen's buttons, and what each of them does.

use bevy_egui::egui::Ui;

use super::{PlayScreen, Question, SAVES_FOLDER, begin};
use crate::chess::{GameTree, Strength};
use crate::client::chess::stage::latest;
use crate::client::chess::{ChessScreen, code, layout};
use crate::client::prelude::*;
use crate::dice::fresh_seed;
use crate::files::{Document, file_stem};

/// What a player can ask of a match, apart from a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayCommand {
    Undo,
    Redo,
    StartClock,
    Hint,
    /// Turns the evaluation bar on or off.
    Evaluation,
    OfferDraw,
    Resign,
    /// Starts a new match from the position in view.
    PlayOn,
    Rematch,
    /// The same match against a stronger computer.
    StepUp(Strength),
    Analyse,
    /// Analyses, starting with each side's accuracy and mistakes.
    Review,
    NewGame,
    CopyCode,
    CopyText,
    SaveCopy,
    Open,
    /// Returns to the mode that asked for this game.
    HandBack,
}

impl PlayScreen {
    fn game_menu(ui: &mut Ui) -> Option<PlayCommand> {
        let entries = [
            (PlayCommand::NewGame, Hotkey::NewGame, "New game"),
            (PlayCommand::Open, Hotkey::Open, "Open…"),
            (
                PlayCommand::CopyCode,
                Hotkey::CopyCode,
                "Copy the game’s code",
            ),
            (PlayCommand::CopyText, Hotkey::CopyText, "Copy as text"),
            (PlayCommand::SaveCopy, Hotkey::Save, "Save a copy…"),
        ];
        layout::key_menu(ui, "Game", &entries)
    }

    pub(super) fn bar_buttons(&mut self, ui: &mut Ui) -> Option<PlayCommand> {
        let command = match self.host {
            Some(_) => self.back_button(ui),
            None => Self::game_menu(ui),
        };
        code::link_button(ui, || self.contest.branch(self.stage.playback.turn()).game);
        let aids = self.aids();
        self.stage.bar_buttons(ui, aids);
        let mut is_on = self.shows_evaluation;
        if aids.hints || self.is_being_rated() {
            layout::switch(ui, "Evaluation", Hotkey::Evaluation, &mut is_on);
        }
        let command =
            command.or((is_on != self.shows_evaluation).then_some(PlayCommand::Evaluation));
        let redoes = self.contest.can_redo() && ui.key_button("Redo", Hotkey::Redo, true);
        let analyses = self.may_analyse() && ui.key_button("Analyse", Hotkey::Analyse, true);
        command
            .or(redoes.then_some(PlayCommand::Redo))
            .or(analyses.then_some(PlayCommand::Analyse))
    }

    /// The right panel.
    pub(super) fn record_panel(&mut self, ui: &mut Ui) -> Option<PlayCommand> {
        widgets::right_panel(ui, "chess record", layout::RECORD_WIDTH, |ui| {
            let command = layout::footer(ui, |ui| {
                let starts = self.contest.is_waiting && self.contest.mover().is_some() && {
                    ui.caption("The clocks are stopped until you start them or move.");
                    layout::big_button(ui, "start-clock", "Start the clock", true)
                };
                self.stage.scrubber(ui, &self.contest.game);
                self.buttons(ui)
                    .or(starts.then_some(PlayCommand::StartClock))
            });
            self.show_rival(ui);
            let game = &self.contest.game;
            ui.section("Moves");
            self.stage
                .move_list(ui, game, ui.available_height() - 210.0);
            ui.separator();
            if let Some(outcome) = game.outcome().filter(|_| !self.owes_result) {
                ui.colored_label(ui.palette().accent, outcome.to_string());
            }
            self.stage.chronicle(ui, game);
            command
        })
    }

    fn buttons(&self, ui: &mut Ui) -> Option<PlayCommand> {
        let (contest, playback) = (&self.contest, &self.stage.playback);
        let viewed = &contest.game.turns()[playback.turn()].after;
        let is_live = contest.mover().is_some();
        let may_hint = (self.aids().hints || self.is_being_rated())
            && viewed.outcome.is_none()
            && (!is_live || contest.options.is_person(viewed.to_move()));
        let may_speak = contest.speaker().is_some();
        let undo = (PlayCommand::Undo, "Undo", Hotkey::Undo, contest.can_undo());
        let hint = (PlayCommand::Hint, "Hint", Hotkey::Hint, may_hint);
        let review = (
            PlayCommand::Review,
            "Review",
            Hotkey::Review,
            latest(&contest.game) > 0,
        );
        // An unrated copy of a rated game could be analysed while that game waits.
        let play_on = (
            PlayCommand::PlayOn,
            "Play on",
            Hotkey::PlayOn,
            !self.is_being_rated(),
        );
        let mut row = match (is_live, playback.is_browsing()) {
            (true, false) => vec![
                undo,
                hint,
                (PlayCommand::OfferDraw, "Draw", Hotkey::OfferDraw, may_speak),
                (PlayCommand::Resign, "Resign", Hotkey::Resign, may_speak),
            ],
            (true, true) => vec![undo, hint, play_on],
            (false, true) => vec![review, hint, play_on],
            (false, false) => vec![
                review,
                undo,
                (PlayCommand::Rematch, "Rematch", Hotkey::Rematch, true),
            ],
        };
        if self.host.is_some() {
            row.retain(|(command, ..)| {
                ![PlayCommand::Undo, PlayCommand::PlayOn, PlayCommand::Rematch].contains(command)
            });
        }
        layout::key_buttons(ui, &row)
    }

    pub(super) fn obey(&mut self, shell: &mut Shell, command: PlayCommand) {
        let (contest, turn) = (&self.contest, self.stage.playback.turn());
        match command {
            PlayCommand::Undo
                if contest.options.rated && contest.options.lone_person().is_none() =>
            {
                self.question = contest.mover().map(Question::Takeback)
            }
            PlayCommand::Undo | PlayCommand::Hint | PlayCommand::Evaluation
                if self.is_being_rated() =>
            {
                self.question = Some(Question::Unrate(command))
            }
            PlayCommand::Evaluation => self.shows_evaluation ^= true,
            PlayCommand::Undo => self.undo(shell),
            PlayCommand::Redo => {
                shell.or_warn(self.contest.redo());
                self.stage.rewind(&self.contest.game);
                self.note_change(shell);
            }
            PlayCommand::StartClock => self.contest.is_waiting = false,
            PlayCommand::Hint => self.hinted = Some(contest.game.turns()[turn].after.clone()),
            PlayCommand::OfferDraw if contest.options.lone_person().is_some() => {
                self.question = Some(Question::OfferDraw)
            }
            PlayCommand::OfferDraw => {
                self.question = contest.speaker().map(|side| Question::Draw(side.other()))
            }
            PlayCommand::Resign => self.question = contest.speaker().map(Question::Resign),
            PlayCommand::PlayOn if contest.mover().is_some() => {
                self.question = Some(Question::PlayOn)
            }
            PlayCommand::PlayOn => self.play_on(shell),
            PlayCommand::Rematch | PlayCommand::StepUp(_) => {
                if let Some(mut rematch) = shell.or_warn(contest.rematch(fresh_seed())) {
                    if let (PlayCommand::StepUp(strength), Some(person)) =
                        (command, rematch.options.lone_person())
                    {
                        rematch.options.computers[person.other()] = Some(strength);
                    }
                    shell.commands.queue(begin(rematch));
                }
            }
            PlayCommand::Analyse => _ = self.analyse(shell),
            PlayCommand::Review => self.analyse(shell).start_review(),
            PlayCommand::CopyText => code::copy_text(
                shell,
                &GameTree::new(contest.game.clone(), contest.options.clone()),
            ),
            PlayCommand::NewGame => shell.go(ChessScreen::Setup),
            PlayCommand::HandBack => self.leave_for_host(shell),
            PlayCommand::CopyCode => {
                let shown = contest.branch(turn);
                code::copy(shell, &shown.game, &shown.options);
            }
            PlayCommand::Open => {
                self.picker
                    .pick_file(command, "Open a game", &shell.home.data(SAVES_FOLDER))
            }
            PlayCommand::SaveCopy => {
                let suggested = shell
                    .home
                    .data(SAVES_FOLDER)
                    .join(file_stem(&contest.title()))
                    .with_extension("ron");
                self.picker
                    .save_file(command, "Save a copy of this game", &suggested);
            }
        }
        shell.context().request_repaint();
    }

    pub(super) fn undo(&mut self, shell: &mut Shell) {
        self.contest.undo();
        self.stage.rewind(&self.contest.game);
        self.note_change(shell);
    }

    pub(super) fn play_on(&self, shell: &mut Shell) {
        let branch = self.contest.branch(self.stage.playback.turn());
        shell.commands.queue(begin(branch));
        shell.say("This is a new game. The one that it came from is unchanged.");
    }

    /// Runs the file chooser, while it is open.
    pub(super) fn choose_file(&mut self, shell: &mut Shell) {
        match self.picker.show(&shell.context()) {
            Some((PlayCommand::SaveCopy, path)) => {
                let mut copy = self.contest.save();
                // Otherwise one game could be finished, and change the ratings, once for each copy.
                copy.options.rated = false;
                if shell.or_warn(copy.save(&path)).is_some() {
                    shell.say(format!("Saved as {}.", path.display()));
                }
            }
            Some((_, path)) => shell.open(path.display()),
            None => {}
        }
    }
}
