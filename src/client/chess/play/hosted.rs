//! A game that another mode has asked for. That mode stores it, and has it back at the end.

use bevy::prelude::*;
use bevy_egui::egui::{RichText, Ui};

use super::controls::PlayCommand;
use super::{PlayScreen, Question, SAVES_FOLDER, open_match};
use crate::chess::conquest::{PLAYER, Place};
use crate::chess::{Game, MatchOptions, PerSide};
use crate::client::chess::conquest::introduce;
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

/// Who the computer plays as in a fight of the conquest, and what is at stake.
pub struct Rival {
    pub place: Place,
    /// The player's, as the fight began.
    pub lives: u8,
}

/// Opens the play screen on a game, or on a finished one to look through.
pub fn host_game(game: Game, options: MatchOptions, host: Host) -> impl FnOnce(&mut World) {
    move |world| open_hosted(world, Contest::new(game, options), host)
}

/// Opens the play screen on a fight of the conquest.
pub fn host_fight(world: &mut World, game: Game, rival: Rival, seed: u64, host: Host) {
    let options = MatchOptions {
        computers: PerSide::from_fn(|side| (side != PLAYER).then_some(rival.place.strength)),
        seed,
        ..MatchOptions::default()
    };
    open_hosted(world, Contest::new(game, options), host);
    world.resource_mut::<PlayScreen>().rival = Some(rival);
}

fn open_hosted(world: &mut World, mut contest: Contest, host: Host) {
    let aids = &mut contest.options.aids;
    (aids.hints, aids.undo) = (false, false);
    open_match(world, contest, Autosave::new(SAVES_FOLDER));
    world.resource_mut::<PlayScreen>().host = Some(host);
    keep(world);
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
        let label = if self.rival.is_some() {
            "The road"
        } else if self.contest.mover().is_none() {
            "Return"
        } else if self.contest.options.lone_person().is_none() {
            "Call off"
        } else {
            // The computer would not agree to it.
            return None;
        };
        ui.button(label)
            .named("hand-back")
            .clicked()
            .then_some(PlayCommand::HandBack)
    }

    /// Asks first if that would call a duel off. A fight of the conquest waits.
    pub(super) fn leave_for_host(&mut self, shell: &mut Shell) {
        if self.contest.mover().is_some() && self.rival.is_none() {
            self.question = Some(Question::CallOff);
        } else {
            self.hand_back(shell);
        }
    }

    /// Who the player is up against, at the top of the right panel.
    pub(super) fn show_rival(&self, ui: &mut Ui) {
        if let Some(Rival { place, .. }) = &self.rival {
            introduce(ui, 76.0, place);
            ui.label(RichText::new(&place.opponent.fear).size(13.0));
            if let Some(twist) = &place.twist {
                ui.colored_label(ui.palette().accent, &twist.name)
                    .on_hover_text(&twist.about);
            }
            ui.separator();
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
