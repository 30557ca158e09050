//! The Game menu: saving a copy, opening another game, and how fights are settled.

use bevy_egui::egui::{Button, Ui};
use strum::VariantArray;

use super::{Session, autosave};
use crate::battle::Label;
use crate::campaign::{SAVES, Save, Settling};
use crate::client::battle::card;
use crate::client::prelude::*;
use crate::files::{Document, file_stem};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Errand {
    SaveCopy,
    Open,
}

impl Session {
    pub(super) fn game_menu(&mut self, ui: &mut Ui) -> Option<Errand> {
        let entries = [
            (Errand::SaveCopy, Hotkey::Save, "Save a copy…"),
            (Errand::Open, Hotkey::Open, "Open…"),
        ];
        let pressed = entries.iter().find(|entry| ui.pressed(entry.1));
        let mut errand = pressed.map(|entry| entry.0);
        ui.menu_button("Game", |ui| {
            for (wanted, key, label) in entries {
                if ui
                    .add(Button::new(label).shortcut_text(key.keys(ui)))
                    .clicked()
                {
                    errand = Some(wanted);
                }
            }
            ui.separator();
            ui.caption("How fights are settled");
            for &way in Settling::VARIANTS {
                let option = ui.radio_value(&mut self.game.settling, way, way.label());
                if option.on_hover_text(card::help(&way)).changed() {
                    self.autosave.note_change();
                }
            }
        });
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
            None => {}
        }
        match self.picker.show(&shell.context()) {
            Some((Errand::Open, path)) => {
                shell.commands.queue(autosave::write);
                shell.open(path.display());
            }
            Some((Errand::SaveCopy, path)) => {
                let saved = Save::of(&self.game).save(&path);
                if shell.or_warn(saved).is_some() {
                    shell.say(format!("Saved as {}.", path.display()));
                    // The game's own file must stay the latest, or resuming would play on in the copy.
                    self.autosave.note_change();
                    shell.commands.queue(autosave::write);
                }
            }
            None => {}
        }
    }
}
