//! A game that another mode has asked for. That mode stores it, and has it back at the end.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::controls::PlayCommand;
use super::{PlayScreen, Question, SAVES_FOLDER, open_match};
use crate::chess::{Aids, Game, MatchOptions, PerSide};
use crate::client::chess::contest::Contest;
use crate::client::prelude::*;

#[derive(Clone, Copy)]
pub struct Host {
    /// Stores the game as it opens and after each change. Returns whether it could.
    pub keep: fn(&mut World, &Game) -> bool,
    /// Takes the game back, finished or not, and returns to its own screen.
    pub take_back: fn(&mut World, &Game),
    /// Whose colours White and Black wear.
    pub colours: RealmColours,
}

/// Opens the play screen on a game between two people, or on a finished one to look through.
pub fn host_game(game: Game, players: PerSide<String>, host: Host) -> impl FnOnce(&mut World) {
    let options = MatchOptions {
        players,
        aids: Aids {
            hints: false,
            undo: false,
            ..Aids::default()
        },
        ..MatchOptions::default()
    };
    move |world| {
        open_match(
            world,
            Contest::new(game, options),
            Autosave::new(SAVES_FOLDER),
        );
        world.resource_mut::<PlayScreen>().host = Some(host);
        keep(world);
    }
}

/// Has the host store the game as it stands.
pub(super) fn keep(world: &mut World) {
    let hosted = |screen: &PlayScreen| Some((screen.host?, screen.contest.game.clone()));
    if let Some((host, game)) = world.get_resource::<PlayScreen>().and_then(hosted) {
        let is_kept = (host.keep)(world, &game);
        world.resource_mut::<PlayScreen>().has_host_failed = !is_kept;
    }
}

impl PlayScreen {
    pub(super) fn back_button(&self, ui: &mut Ui) -> Option<PlayCommand> {
        let label = if self.contest.mover().is_some() {
            "Call off"
        } else {
            "Return"
        };
        ui.button(label)
            .named("hand-back")
            .clicked()
            .then_some(PlayCommand::HandBack)
    }

    /// Asks first if the game is not over.
    pub(super) fn leave_for_host(&mut self, shell: &mut Shell) {
        if self.contest.mover().is_some() {
            self.question = Some(Question::CallOff);
        } else {
            self.hand_back(shell);
        }
    }

    pub(super) fn hand_back(&self, shell: &mut Shell) {
        if let Some(host) = self.host {
            let game = self.contest.game.clone();
            shell
                .commands
                .queue(move |world: &mut World| (host.take_back)(world, &game));
        }
    }
}
