//! The dialogs of a match: resigning, draws, takebacks and the result.

use bevy_egui::egui::{RichText, Ui};

use super::controls::PlayCommand;
use super::{BackgroundSearch, PlayScreen, Rival};
use crate::chess::conquest::PLAYER;
use crate::chess::{Outcome, Side, Strength, move_number};
use crate::client::chess::board::side_colour;
use crate::client::chess::conquest::show_portrait;
use crate::client::chess::layout;
use crate::client::prelude::*;

/// Each names the side that must answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Resign(Side),
    Draw(Side),
    Takeback(Side),
    /// The one person must, before the computer is asked.
    OfferDraw,
    /// Anyone may, before a game in progress is left for a new one.
    PlayOn,
    /// Anyone must, before a rated game gives this help.
    Unrate(PlayCommand),
    Result(Outcome),
    /// Both must.
    CallOff,
}

impl PlayScreen {
    /// Shows the open dialog, if there is one.
    pub(super) fn ask(&mut self, shell: &mut Shell) -> Option<PlayCommand> {
        self.announce_result(shell);
        let (question, context) = (self.question?, shell.context());
        let name = |side: Side| self.name(side);
        let (title, detail, verb) = match question {
            Question::Result(outcome) => return self.show_result(&context, outcome),
            Question::CallOff => (
                "Call off this duel?".to_owned(),
                "Its moves will be lost, and the fight must be settled afresh.".to_owned(),
                "We both agree",
            ),
            Question::Unrate(_) => (
                "Make this game unrated?".to_owned(),
                "A rated game is played without help. If you turn help on, the result will not count for any rating or record."
                    .to_owned(),
                "Play unrated",
            ),
            Question::OfferDraw => (
                "Offer a draw?".to_owned(),
                "The computer accepts only if it thinks that you are winning. The game then ends."
                    .to_owned(),
                "Offer it",
            ),
            Question::PlayOn => (
                "Start a new game from here?".to_owned(),
                "The game in progress will wait in Saved games.".to_owned(),
                "Start it",
            ),
            Question::Resign(side) => {
                let cost = match self.rival.as_ref().map(|rival| rival.lives) {
                    None if self.host.is_some() => {
                        " Your army will lose the fight, and at least as many lives as in a battle."
                    }
                    None => "",
                    Some(1) => " This is your last life, so the run will end.",
                    Some(_) => " It will cost you a life.",
                };
                let detail = format!("{} will win.{cost}", name(side.other()));
                ("Resign this game?".to_owned(), detail, "Resign")
            }
            Question::Draw(side) => (
                format!("{} offers a draw", name(side.other())),
                format!("{}, do you accept?", name(side)),
                "Accept",
            ),
            Question::Takeback(side) => (
                format!("{} asks to take back", name(side.other())),
                format!(
                    "This game is rated, so it needs your consent, {}.",
                    name(side)
                ),
                "Allow it",
            ),
        };
        let refusal = match question {
            Question::Draw(_) | Question::Takeback(_) => "Decline",
            _ => "Cancel",
        };
        let is_agreed = widgets::ask(&context, &title, &detail, &[(verb, true), (refusal, false)])?;
        self.question = None;
        match question {
            Question::Unrate(help) if is_agreed => {
                self.unrate(shell);
                return Some(help);
            }
            Question::CallOff if is_agreed => self.hand_back(shell),
            Question::OfferDraw if is_agreed => self.draw_offer = Some(BackgroundSearch::default()),
            Question::PlayOn if is_agreed => self.play_on(shell),
            Question::Takeback(_) if is_agreed => self.undo(shell),
            Question::Resign(side) if is_agreed => {
                self.contest.game.resign(side);
                self.note_change(shell);
            }
            Question::Draw(_) if is_agreed => {
                self.contest.game.agree_draw();
                self.note_change(shell);
            }
            _ => {}
        }
        None
    }

    /// The result waits for the last effects, and replaces any question that it has overtaken.
    fn announce_result(&mut self, shell: &mut Shell) {
        let is_due = self.owes_result && !self.stage.playback.has_news(&self.contest.game);
        let Some(outcome) = self.contest.game.outcome() else {
            return;
        };
        if self.owes_result {
            self.question = is_due.then_some(Question::Result(outcome));
        }
        if is_due {
            self.owes_result = false;
            shell.play(match outcome.winner {
                None => Sound::Draw,
                Some(winner) if self.contest.options.is_person(winner) => Sound::Victory,
                Some(_) => Sound::Defeat,
            });
        }
    }

    fn show_result(&mut self, context: &egui::Context, outcome: Outcome) -> Option<PlayCommand> {
        let title = match outcome.winner {
            None => "A draw".to_owned(),
            winner if winner == self.contest.options.lone_person() => "You win".to_owned(),
            Some(winner) => format!("{} wins", self.name(winner)),
        };
        let answer = widgets::dialog(context, &title, 400.0, |ui| {
            ui.vertical_centered(|ui| {
                match (outcome.winner, &self.rival) {
                    (Some(winner), Some(Rival { place, .. }))
                        if !self.contest.options.is_person(winner) =>
                    {
                        show_portrait(ui, 96.0, &place.opponent.portrait)
                    }
                    (Some(winner), _) => {
                        Icon("laurels-trophy").show(ui, 96.0, side_colour(&ui.palette(), winner))
                    }
                    (None, _) => Icon("shaking-hands").show(ui, 96.0, ui.palette().text),
                };
                ui.label(RichText::new(outcome.to_string()).font(widgets::serif(19.0)));
            });
            ui.add_space(6.0);
            widgets::inset(ui).show(ui, |ui| self.result_facts(ui, outcome));
            ui.add_space(6.0);
            match self.host {
                Some(_) => layout::main_button(ui, "go-on", "Continue", true)
                    .then_some(Some(PlayCommand::HandBack))
                    .or(button_row(ui, &[REVIEW, SEE_BOARD])),
                None => result_buttons(ui, self.next_level(outcome)),
            }
        });
        // Still open, or else closed with or without an order.
        let command = answer.unwrap_or(Some(None))?;
        self.question = None;
        command
    }

    /// The level above the one that a person has just beaten.
    fn next_level(&self, outcome: Outcome) -> Option<Strength> {
        let options = &self.contest.options;
        let person = options
            .lone_person()
            .filter(|&side| outcome.winner == Some(side))?;
        let beaten = options.computers[person.other()]?;
        Strength::ALL.into_iter().find(|&level| level > beaten)
    }

    fn result_facts(&self, ui: &mut Ui, outcome: Outcome) {
        let position = self.contest.game.position();
        ui.fact("Ended on move", move_number(position.ply).to_string());
        for side in Side::BOTH {
            ui.fact(
                format!("{side}’s morale"),
                position.morale[side].to_string(),
            );
        }
        if let Some(rival) = &self.rival {
            let is_lost = outcome.winner == Some(PLAYER.other());
            let left = rival.lives.saturating_sub(is_lost.into());
            ui.fact("Lives left", left.to_string());
        }
        self.rating_facts(ui);
    }
}

fn result_buttons(ui: &mut Ui, next_level: Option<Strength>) -> Option<Option<PlayCommand>> {
    let rematch = "Rematch, with colours swapped";
    let mut answer = None;
    if let Some(level) = next_level {
        let label = format!("Try the next level: {}", level.label());
        if layout::main_button(ui, "next-level", &label, true) {
            answer = Some(Some(PlayCommand::StepUp(level)));
        }
    }
    let is_rematch = match next_level {
        Some(_) => layout::wide_button(ui, rematch).named("rematch").clicked(),
        None => layout::main_button(ui, "rematch", rematch, true),
    };
    answer = answer.or(is_rematch.then_some(Some(PlayCommand::Rematch)));
    answer.or(button_row(ui, &[REVIEW, NEW_GAME, SEE_BOARD]))
}

/// A lesser button of the result: its name, its label, and what it does besides closing the dialog.
type ResultButton = (&'static str, &'static str, Option<PlayCommand>);

const REVIEW: ResultButton = ("review", "Review the game", Some(PlayCommand::Review));
const NEW_GAME: ResultButton = ("new-game", "New game", Some(PlayCommand::NewGame));
const SEE_BOARD: ResultButton = ("see-board", "See the board", None);

fn button_row(ui: &mut Ui, buttons: &[ResultButton]) -> Option<Option<PlayCommand>> {
    let mut answer = None;
    ui.columns(buttons.len(), |columns| {
        for (ui, &(name, label, command)) in columns.iter_mut().zip(buttons) {
            ui.spacing_mut().button_padding.x = 2.0;
            if layout::wide_button(ui, label).named(name).clicked() {
                answer = Some(command);
            }
        }
    });
    answer
}
