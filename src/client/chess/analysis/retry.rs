//! Retrying one side's mistakes: each position again, until the player finds a good move.

use std::sync::atomic::AtomicBool;

use bevy_egui::egui::{RichText, Ui};
use serde::{Deserialize, Serialize};

use super::review::better_move;
use crate::chess::{
    Computer, Game, GameTree, Move, Position, Review, Score, Side, TurningPoint, appraise,
};
use crate::client::chess::background_search::{BackgroundSearch, Question};
use crate::client::chess::layout;
use crate::client::chess::stage::{Advice, Control, Scene, Stage, latest};
use crate::client::prelude::*;

/// Asks for White's score, as a review finds it.
#[derive(Serialize, Deserialize)]
struct Appraisal;

impl Question for Appraisal {
    type Answer = Score;

    fn answer(
        self,
        computer: &mut Computer,
        position: &Position,
        stop: &AtomicBool,
    ) -> Option<Score> {
        appraise(computer, position, stop).map(|(score, _)| score)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Attempt {
    Awaited,
    /// A move is on the board, and the computer is weighing it.
    Judging,
    /// With White's score after it.
    Poor(Score),
    Good,
    /// The player asked for the answer.
    Shown,
}

#[derive(Clone, Copy)]
enum RetryCommand {
    Again,
    Show,
    Next,
    Stop,
}

/// Its moves are made on a game of its own, so that failed tries do not clutter the variations.
pub struct Retry {
    tree: GameTree,
    /// Never empty, and all of one side.
    mistakes: Vec<TurningPoint>,
    index: usize,
    /// How many the player has mended unaided.
    mended: usize,
    attempt: Attempt,
    game: Game,
    stage: Stage,
    judge: BackgroundSearch<Score>,
}

fn before(tree: &GameTree, mistake: &TurningPoint) -> Game {
    tree.game_to(tree.main_line()[mistake.turn - 1])
}

impl Retry {
    /// `None` if the side made no mistake.
    pub fn new(tree: &GameTree, review: &Review, side: Side) -> Option<Self> {
        let mut mistakes = review.turning_points.clone();
        mistakes.retain(|point| point.side == side);
        let game = before(tree, mistakes.first()?);
        Some(Self {
            stage: Stage::new(&game, side),
            game,
            tree: tree.clone(),
            mistakes,
            index: 0,
            mended: 0,
            attempt: Attempt::Awaited,
            judge: BackgroundSearch::default(),
        })
    }

    fn mistake(&self) -> TurningPoint {
        self.mistakes[self.index]
    }

    /// Draws the whole window. When the player stops, returns the turn of the main line to show.
    pub fn show(&mut self, shell: &mut Shell) -> Option<usize> {
        self.stage.update(shell, &self.game);
        self.await_judgement(shell);
        let (mistake, mut command) = (self.mistake(), None);
        let mut ui = shell.begin_with(
            &format!("Chess · retry {}’s mistakes", mistake.side),
            |ui| {
                let stops = ui
                    .button("Back to the analysis")
                    .named("stop-retry")
                    .clicked();
                command = stops.then_some(RetryCommand::Stop);
            },
        );
        command = command.or(widgets::right_panel(
            &mut ui,
            "chess record",
            layout::RECORD_WIDTH,
            |ui| {
                let command = layout::footer(ui, |ui| self.buttons(ui));
                self.task(ui);
                command
            },
        ));
        let is_awaited = self.attempt == Attempt::Awaited;
        let scene = Scene {
            advice: Vec::from_iter(is_awaited.then_some(Advice::Mistake(mistake.played))),
            ..Scene::new(
                &self.game,
                if is_awaited {
                    Control::Move { confirm: false }
                } else {
                    Control::Look
                },
            )
        };
        if let Some(chosen) = self.stage.show(&mut ui, shell, &scene) {
            self.try_move(shell, chosen);
        }
        let command =
            command.or_else(|| ui.pressed(Hotkey::Cancel).then_some(RetryCommand::Stop))?;
        shell.context().request_repaint();
        match command {
            RetryCommand::Next if self.index + 1 < self.mistakes.len() => {
                self.index += 1;
                self.reset();
            }
            RetryCommand::Next | RetryCommand::Stop => return Some(mistake.turn - 1),
            RetryCommand::Again => self.reset(),
            RetryCommand::Show => {
                self.reset();
                shell.or_warn(self.game.play(mistake.better).map(drop));
                self.attempt = Attempt::Shown;
            }
        }
        None
    }

    fn reset(&mut self) {
        (self.game, self.attempt) = (before(&self.tree, &self.mistake()), Attempt::Awaited);
        self.stage.rewind(&self.game);
        self.judge.interrupt();
    }

    fn try_move(&mut self, shell: &mut Shell, chosen: Move) {
        if let Err(refusal) = self.game.play(chosen) {
            return self.stage.object(shell, chosen, refusal);
        }
        let mistake = self.mistake();
        match chosen {
            _ if chosen == mistake.better => self.settle(shell, mistake.before),
            _ if chosen == mistake.played => self.settle(shell, mistake.after),
            _ => self.attempt = Attempt::Judging,
        }
    }

    fn await_judgement(&mut self, shell: &mut Shell) {
        if self.attempt != Attempt::Judging {
            return;
        }
        let score = self.judge.ask(
            &shell.context(),
            &self.game,
            self.game.position(),
            Appraisal,
        );
        if let Some(&score) = score {
            self.settle(shell, score);
        }
    }

    fn settle(&mut self, shell: &mut Shell, score: Score) {
        let is_good = self.mistake().is_mended_by(score);
        self.attempt = if is_good {
            Attempt::Good
        } else {
            Attempt::Poor(score)
        };
        self.mended += usize::from(is_good);
        shell.play(if is_good {
            Sound::Victory
        } else {
            Sound::Refuse
        });
    }

    fn task(&self, ui: &mut Ui) {
        let (mistake, palette, count) = (self.mistake(), ui.palette(), self.mistakes.len());
        let side = mistake.side;
        ui.title(format!("Mistake {} of {count}", self.index + 1));
        let played = self.tree.turn(self.tree.main_line()[mistake.turn]);
        ui.label(format!(
            "{side} played {} {}.",
            played.number(),
            played.describe()
        ));
        let own = |score: Score| score.for_white(side);
        ui.weak(format!(
            "For {side}, that took the game from {} to {}.",
            own(mistake.before),
            own(mistake.after)
        ));
        ui.separator();
        let tried = self.game.turns()[latest(&self.game)].describe();
        let (heading, colour, detail) = match self.attempt {
            Attempt::Awaited => (
                "Your move",
                palette.accent,
                format!("Find a better move for {side} than the red one."),
            ),
            Attempt::Judging => (
                "Thinking…",
                palette.dim,
                format!("The computer is weighing {tried}."),
            ),
            Attempt::Poor(score) => (
                "You can do better",
                palette.bad,
                format!("After {tried}, it is {} for {side}.", own(score)),
            ),
            Attempt::Good if self.game.moves().last() == Some(mistake.better) => (
                "The best move",
                palette.good,
                format!("{tried} is the computer’s choice too."),
            ),
            Attempt::Good => (
                "A good move",
                palette.good,
                format!(
                    "The computer’s choice was {}.",
                    better_move(&self.tree, &mistake)
                ),
            ),
            Attempt::Shown => (
                "The answer",
                palette.accent,
                format!("The best move was {tried}."),
            ),
        };
        ui.label(
            RichText::new(heading)
                .font(widgets::serif(22.0))
                .color(colour),
        );
        ui.label(detail);
        if self.index + 1 == count && matches!(self.attempt, Attempt::Good | Attempt::Shown) {
            ui.separator();
            ui.label(format!(
                "That was the last. You mended {} of {count}.",
                self.mended
            ));
        }
    }

    fn buttons(&self, ui: &mut Ui) -> Option<RetryCommand> {
        if matches!(self.attempt, Attempt::Good | Attempt::Shown) {
            let label = if self.index + 1 < self.mistakes.len() {
                "Next mistake"
            } else {
                "Finish"
            };
            return layout::main_button(ui, "next-mistake", label, true)
                .then_some(RetryCommand::Next);
        }
        let row = [
            (RetryCommand::Show, "Show the answer", Hotkey::Hint, true),
            (RetryCommand::Next, "Skip this one", Hotkey::NextMove, true),
        ];
        let command = layout::key_buttons(ui, &row);
        let retries = matches!(self.attempt, Attempt::Poor(_))
            && layout::main_button(ui, "retry", "Try again", true);
        command.or(retries.then_some(RetryCommand::Again))
    }
}
