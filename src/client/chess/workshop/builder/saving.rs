//! The builder's files: saving, drafts, and the questions that come before work is given up.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use serde::{Deserialize, Serialize};

use super::army_list::{self, ArmyList};
use super::{Builder, Purpose};
use crate::chess::{Army, Owner};
use crate::client::chess::setup::{self, Choosing};
use crate::client::chess::{ChessScreen, Units, layout};
use crate::client::history::History;
use crate::client::prelude::*;
use crate::files::{Document, LoadError, OwnFile, Source};

/// The name under which drafts are stored.
pub const EDITOR: &str = "chess army";

/// An army that is not saved yet.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ArmyDraft {
    version: u32,
    army: Army,
    /// The match for which it was being built unseen. It is then recovered behind the cover.
    unseen: Option<Choosing>,
}

impl Document for ArmyDraft {
    const KIND: &'static str = "ArmyDraft";
}

/// What the player has asked for, which may have to wait for an answer.
#[derive(Clone)]
pub enum Request {
    GoBack,
    Take(Army, Option<OwnFile>),
    Play,
}

#[derive(Clone, Copy, Debug)]
enum Answer {
    Save,
    SaveCopy,
    GoOn,
    Cancel,
}

pub fn recover(source: &Source, file: Option<OwnFile>, world: &mut World) -> Result<(), LoadError> {
    let ArmyDraft { army, unseen, .. } = ArmyDraft::parse(source)?;
    let is_covered = unseen.is_some();
    super::begin(world, army, unseen.map_or(Purpose::Alone, Purpose::Unseen));
    let mut builder = world.resource_mut::<Builder>();
    builder.history = History::recovered(&builder.army);
    (builder.file, builder.is_covered) = (file, is_covered);
    Ok(())
}

impl Builder {
    pub(super) fn is_saved(&self) -> bool {
        self.history.is_saved(&self.army)
    }

    fn owner(&self) -> Owner {
        self.unseen().map_or(Owner::Everyone, Choosing::owner)
    }

    /// Call it last in every frame.
    pub(super) fn keep_draft(&mut self, shell: &mut Shell) {
        // The cover has no guard, since the other player could answer it. The draft stays.
        let is_at_risk = !(self.is_saved() || self.is_done || self.is_covered);
        if is_at_risk && shell.guard("This army") {
            self.save(shell);
        }
        let about = match self.unseen() {
            Some(choosing) => format!("The army that {} was building unseen", choosing.player()),
            None => format!("The chess army “{}”", self.army.name),
        };
        let draft = (!(self.is_saved() || self.is_done)).then(|| ArmyDraft {
            version: ArmyDraft::VERSION,
            army: self.army.clone(),
            unseen: self.unseen().cloned(),
        });
        self.draft
            .keep(shell, about, draft.as_ref(), self.file.as_ref());
    }

    pub(super) fn file_buttons(&mut self, ui: &mut Ui, shell: &mut Shell, is_legal: bool) {
        if let Some(choosing) = self.unseen() {
            ui.caption(format!(
                "What you save here is listed only behind {}’s cover, unless you share it.",
                choosing.player()
            ));
        }
        ui.spacing_mut().button_padding.x = 2.0;
        let button = |ui: &mut Ui, label: &str, key: Hotkey| {
            layout::wide_button(ui, label)
                .named_for(key)
                .on_hover_text(ui.keys_of(key))
                .clicked()
                || ui.pressed(key)
        };
        ui.columns_const(|[open, save, copy]| {
            if button(open, "Armies…", Hotkey::Open) {
                self.army_list = Some(ArmyList::read(shell, self.unseen()));
            }
            if button(save, "Save", Hotkey::Save) {
                self.save(shell);
            }
            if self.unseen().is_some() {
                let share = layout::wide_button(copy, "Share");
                if share
                    .on_hover_text("Saves a copy that every player can see")
                    .clicked()
                {
                    self.is_sharing = true;
                }
            } else {
                let duplicate = layout::wide_button(copy, "Duplicate");
                if duplicate
                    .on_hover_text("Saves a copy, and goes on with that")
                    .clicked()
                {
                    self.save_copy(shell);
                }
            }
        });
        if layout::big_button(ui, "play", "Play with this army", is_legal) {
            self.request = Some(Request::Play);
        }
    }

    fn save_copy(&mut self, shell: &mut Shell) -> bool {
        (self.file, self.army.name) = (None, format!("{} copy", self.army.name));
        self.save(shell)
    }

    fn save(&mut self, shell: &mut Shell) -> bool {
        if self.army.name.trim().is_empty() {
            self.army.name = "My army".to_owned();
        }
        let stored = self
            .owner()
            .store(&self.army, &shell.home, self.file.clone());
        let Some(file) = shell.or_warn(stored) else {
            return false;
        };
        self.is_new |= self.file.is_none();
        self.file = Some(file);
        self.history.mark_saved(&self.army);
        // A message can outlast its player's turn at the screen.
        let name = if self.unseen().is_some() {
            "Your army"
        } else {
            &self.army.name
        };
        shell.say(format!("{name} is saved."));
        true
    }

    /// Runs whichever dialog is open, and does what was asked for once it is answered.
    pub(super) fn dialogs(&mut self, shell: &mut Shell, units: &Units) {
        if let Some(army_list) = &mut self.army_list {
            match army_list.show(shell, units) {
                army_list::Answer::Looking => return,
                army_list::Answer::Closed => {}
                army_list::Answer::Take(army, file) => {
                    self.request = Some(Request::Take(army, file.map(OwnFile::at)));
                }
            }
            self.army_list = None;
        }
        if self.is_sharing {
            self.confirm_sharing(shell);
        }
        let Some(request) = self.request.clone() else {
            return;
        };
        let Some(answer) = self.ask(&shell.context(), &request) else {
            return;
        };
        self.request = None;
        let goes_on = match answer {
            Answer::Save => self.save(shell),
            Answer::SaveCopy => self.save_copy(shell),
            Answer::GoOn => true,
            Answer::Cancel => false,
        };
        if goes_on {
            self.grant(shell, request);
        }
        shell.context().request_repaint();
    }

    fn ask(&self, context: &egui::Context, request: &Request) -> Option<Answer> {
        let unsaved = |question: &str, verb: &str| {
            let answers = [
                ("Save", Answer::Save),
                (verb, Answer::GoOn),
                ("Cancel", Answer::Cancel),
            ];
            widgets::ask(context, question, "This army has not been saved.", &answers)
        };
        match request {
            _ if self.is_saved() => Some(Answer::GoOn),
            Request::GoBack => unsaved("Leave without saving?", "Leave"),
            Request::Take(..) => unsaved("Open another army?", "Discard it"),
            Request::Play if self.file.is_none() => Some(Answer::Save),
            Request::Play => {
                let answers = [
                    ("Keep both", Answer::SaveCopy),
                    ("Replace it", Answer::Save),
                    ("Cancel", Answer::Cancel),
                ];
                let detail = "You have changed this army since it was saved.";
                widgets::ask(context, "Replace the saved army?", detail, &answers)
            }
        }
    }

    fn grant(&mut self, shell: &mut Shell, request: Request) {
        self.is_done = !matches!(request, Request::Take(..));
        match (request, self.unseen().cloned()) {
            (Request::Take(army, file), _) => {
                self.history = History::new(&army);
                (self.army, self.file, self.is_new) = (army, file, false);
            }
            (Request::GoBack, None) => shell.go(ChessScreen::Setup),
            (Request::GoBack, Some(choosing)) => {
                shell.commands.queue(setup::resume(choosing, None))
            }
            (Request::Play, Some(choosing)) => {
                shell
                    .commands
                    .queue(setup::resume(choosing, Some(self.army.clone())));
            }
            (Request::Play, None) => {
                let new_file = self.file.as_ref().filter(|_| self.is_new);
                let new_file = new_file.map(|file| file.path().to_owned());
                shell
                    .commands
                    .queue(setup::with_army(self.army.clone(), new_file));
            }
        }
    }

    fn confirm_sharing(&mut self, shell: &mut Shell) {
        let detail = "A copy will be in every player’s list, your opponent’s too.";
        let answer = widgets::confirm(&shell.context(), "Share this army?", detail, "Share it");
        self.is_sharing = answer.is_none();
        if answer == Some(true) {
            let stored = self.army.store(&shell.home, None);
            if shell.or_warn(stored).is_some() {
                shell.say("A copy is now among the shared armies.");
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_first_version_draft_opens_for_the_player_who_was_building_it() {
        let text = include_str!("../../../../../tests/fixtures/chess/army-draft-1.ron");
        let draft = ArmyDraft::parse(&Source::new("draft", text.to_owned())).unwrap();
        let choosing = draft.unseen.unwrap();
        assert_eq!((draft.army.units.len(), choosing.budget()), (2, 120));
        assert_eq!(choosing.owner(), Owner::Player("bo".to_owned()));
    }
}
