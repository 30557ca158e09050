//! The Game menu: saving a copy, opening another game, and how fights are settled.

use bevy_egui::egui::{Button, Ui};
use strum::VariantArray;

use super::{Scene, Session};
use crate::battle::Label;
use crate::campaign::{Command, SAVES, Save, Settling};
use crate::client::battle::card;
use crate::client::campaign::board::Request;
use crate::client::prelude::*;
use crate::files::{Document, file_stem};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Errand {
    SaveCopy,
    Open,
    /// For the realm whose turn it is, and for no other.
    Settle(Settling),
}

impl Session {
    pub(super) fn game_menu(&self, ui: &mut Ui) -> Option<Errand> {
        let entries = [
            (Errand::SaveCopy, Hotkey::Save, "Save a copy…"),
            (Errand::Open, Hotkey::Open, "Open…"),
        ];
        let pressed = entries.iter().find(|entry| ui.pressed(entry.1));
        let mut errand = pressed.map(|entry| entry.0);
        let menu = ui.menu_button("Game", |ui| {
            for (wanted, key, label) in entries {
                if ui
                    .add(Button::new(label).shortcut_text(key.keys(ui)))
                    .clicked()
                {
                    errand = Some(wanted);
                }
            }
            let Scene::Turn(sitting) = &self.scene else {
                return;
            };
            ui.separator();
            ui.caption("How fights are settled: your own wish");
            let current = self.game.settling_of(sitting.realm());
            for &way in Settling::VARIANTS {
                let option = ui
                    .radio(current == way, way.label())
                    .named(format_args!("settling:{way:?}"));
                if option.on_hover_text(card::help(&way)).clicked() {
                    errand = Some(Errand::Settle(way));
                }
            }
            ui.caption("Dice need every human in the fight to agree.");
        });
        menu.response.named("game-menu");
        errand
    }

    pub(super) fn run_errand(&mut self, errand: Option<Errand>, shell: &mut Shell) {
        let folder = shell.home.data(SAVES);
        match errand {
            Some(errand @ Errand::Open) => self.picker.pick_file(errand, "Open a game", &folder),
            Some(errand @ Errand::SaveCopy) => {
                let name = format!("{}-turn-{}.ron", file_stem(&self.game.name), self.game.turn);
                self.picker
                    .save_file(errand, "Save a copy of this game", &folder.join(name));
            }
            Some(Errand::Settle(way)) => {
                if let Scene::Turn(sitting) = &mut self.scene {
                    let request = Request::Commands(vec![Command::Settle(way)]);
                    sitting.grant(request, shell, &mut self.game);
                }
            }
            None => {}
        }
        match self.picker.show(&shell.context()) {
            Some((Errand::Open, path)) => shell.open(path.display()),
            Some((Errand::SaveCopy, path)) => {
                let saved = Save::of(&self.game).save(&path);
                if shell.or_warn(saved).is_some() {
                    shell.say(format!("Saved as {}.", path.display()));
                    // The game's own file must stay the latest, or resuming would play on in the copy.
                    shell.commands.queue(self.save());
                }
            }
            Some((Errand::Settle(_), _)) | None => {}
        }
    }
}
