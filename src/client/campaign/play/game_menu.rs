//! The Game menu: saving a copy, opening another game, how fights are settled, and leaving the war.

use bevy_egui::egui::{Button, Ui};
use strum::VariantArray;

use super::{Scene, Session};
use crate::campaign::command::Command;
use crate::campaign::hot_seat;
use crate::campaign::rules::diplomacy::DiplomacyCommand;
use crate::campaign::save::{MonthFiles, SAVES, Save};
use crate::campaign::state::{Departure, FightPreference};
use crate::client::battle::card;
use crate::client::campaign::board::Request;
use crate::client::prelude::*;
use crate::files::{Document, file_stem};
use crate::text::Label;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MenuAction {
    SaveCopy,
    Open,
    /// For the realm whose turn it is, and for no other.
    Settle(FightPreference),
    Leave(Departure),
}

impl Session {
    pub(super) fn game_menu(&self, ui: &mut Ui) -> Option<MenuAction> {
        let entries = [
            (MenuAction::SaveCopy, Hotkey::Save, "Save a copy…"),
            (MenuAction::Open, Hotkey::Open, "Open…"),
        ];
        let pressed = entries.iter().find(|entry| ui.pressed(entry.1));
        let mut action = pressed.map(|entry| entry.0);
        let menu = ui.menu_button("Game", |ui| {
            for (wanted, key, label) in entries {
                if ui
                    .add(Button::new(label).shortcut_text(key.keys(ui)))
                    .clicked()
                {
                    action = Some(wanted);
                }
            }
            let Scene::Turn(turn_screen) = &self.scene else {
                return;
            };
            ui.separator();
            ui.caption("How fights are settled: your own wish");
            let current = self.game.fight_preference(turn_screen.realm());
            for &preference in FightPreference::VARIANTS {
                let option = ui
                    .radio(current == preference, preference.label())
                    .named(format_args!("settling:{preference:?}"));
                if option.on_hover_text(card::help(&preference)).clicked() {
                    action = Some(MenuAction::Settle(preference));
                }
            }
            ui.caption("Dice need every human in the fight to agree.");
            if self.game[turn_screen.realm()].fell.is_some() {
                return;
            }
            ui.separator();
            for (departure, label) in [
                (Departure::HandOver, "Hand my realm to the computer…"),
                (Departure::Concession, "Concede…"),
            ] {
                if ui
                    .button(label)
                    .named(format_args!("leave:{departure:?}"))
                    .clicked()
                {
                    action = Some(MenuAction::Leave(departure));
                }
            }
        });
        menu.response.named("game-menu");
        action
    }

    pub(super) fn run_menu_action(&mut self, action: Option<MenuAction>, shell: &mut Shell) {
        let folder = shell.home.data(SAVES);
        match action {
            Some(action @ MenuAction::Open) => {
                self.picker.pick_file(action, "Open a game", &folder)
            }
            Some(action @ MenuAction::SaveCopy) => {
                let name = format!("{}-turn-{}.ron", file_stem(&self.game.name), self.game.turn);
                self.picker
                    .save_file(action, "Save a copy of this game", &folder.join(name));
            }
            Some(MenuAction::Settle(preference)) => {
                if let Scene::Turn(turn_screen) = &mut self.scene {
                    let request = Request::Commands(vec![Command::Settle(preference)]);
                    turn_screen.grant(request, shell);
                }
            }
            Some(MenuAction::Leave(departure)) => self.leaving = Some(departure),
            None => {}
        }
        self.confirm_leaving(shell);
        match self.picker.show(&shell.context()) {
            Some((MenuAction::Open, path)) => shell.open(path.display()),
            Some((MenuAction::SaveCopy, path)) => {
                let saved = Save::of(&self.game).save(&path);
                if shell.or_warn(saved).is_some() {
                    shell.say(format!("Saved as {}.", path.display()));
                    // The months of a game that the copy has replaced are not the copy's.
                    let left_behind = MonthFiles::beside(&path);
                    if self.archive.files().as_ref() != Some(&left_behind) {
                        shell.or_warn(left_behind.delete());
                    }
                    // The game's own file must stay the latest, or resuming would play on in the copy.
                    shell.commands.queue(self.save());
                }
            }
            Some((MenuAction::Settle(_) | MenuAction::Leave(_), _)) | None => {}
        }
    }

    fn confirm_leaving(&mut self, shell: &mut Shell) {
        let (Some(departure), Scene::Turn(turn_screen)) = (self.leaving, &mut self.scene) else {
            return;
        };
        let nation = &self.game[turn_screen.realm()].nation;
        let is_last = hot_seat::humans(&self.game).count() == 1;
        let (question, detail, verb) = match departure {
            Departure::Concession => (
                "Concede the war?",
                format!(
                    "Your turn ends, and {nation} falls as the month passes. Its armies scatter and its land rules itself."
                ),
                "Concede",
            ),
            Departure::HandOver => (
                "Hand over your realm?",
                format!(
                    "A Normal computer rules {nation} from this turn on, and may change your orders. {}",
                    match is_last {
                        true => "With no human left, the fog lifts and you can watch.",
                        false => "You cannot take it back while another human plays.",
                    }
                ),
                "Hand over",
            ),
        };
        let answer = widgets::confirm(&shell.context(), question, &detail, verb);
        self.leaving = self.leaving.filter(|_| answer.is_none());
        if answer == Some(true) {
            let leave = Command::Diplomacy(DiplomacyCommand::Leave(departure));
            turn_screen.grant(Request::Commands(vec![leave]), shell);
        }
    }
}
