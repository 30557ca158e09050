//! Rated games: what their results do to the profiles, and what makes one unrated.

use bevy_egui::egui::Ui;

use super::PlayScreen;
use crate::chess::profile::{Finish, Profiles, computer_rating};
use crate::chess::{MatchOptions, Outcome, PerSide, Side};
use crate::client::prelude::*;
use crate::client::profile;

pub fn ratings_of(options: &MatchOptions, profiles: &Profiles) -> PerSide<i32> {
    PerSide::from_fn(|side| match options.computers[side] {
        Some(strength) => computer_rating(strength),
        None => profiles.rating(&profiles.seated(&options.players[side])),
    })
}

impl PlayScreen {
    /// Whether help must be asked for, and would make the game unrated.
    pub(super) fn is_being_rated(&self) -> bool {
        self.contest.options.rated && self.contest.mover().is_some()
    }

    pub(super) fn rate(&mut self, shell: &mut Shell, Outcome { winner, .. }: Outcome) {
        let (options, mut gains) = (&self.contest.options, PerSide::default());
        let person = options.lone_person();
        let computer = person.and_then(|side| Some((side, options.computers[side.other()]?)));
        let saved = profile::update(shell, |profiles| match computer {
            None => gains = profiles.rate_game(&options.players, winner),
            Some((side, strength)) => {
                let name = profiles.seated(&options.players[side]);
                let (player, finish) = (profiles.named_mut(&name), Finish::of(side, winner));
                player.record_game(strength, &self.contest.army_name(side), finish);
                gains[side] = player.rate(computer_rating(strength), finish);
            }
        });
        if let Some(profiles) = saved {
            (self.ratings, self.rating_gains) = (Some(ratings_of(options, &profiles)), Some(gains));
        }
    }

    /// Gives up the rating for good, so that help may be given.
    pub(super) fn unrate(&mut self, shell: &mut Shell) {
        let options = &mut self.contest.options;
        (options.rated, options.aids.hints, self.ratings) = (false, true, None);
        shell.commands.queue(self.save());
        shell.say("This game is now unrated.");
    }

    pub(super) fn rating_facts(&self, ui: &mut Ui) {
        let (options, Some((ratings, gains))) =
            (&self.contest.options, self.ratings.zip(self.rating_gains))
        else {
            return;
        };
        for side in Side::BOTH
            .into_iter()
            .filter(|&side| options.is_person(side))
        {
            let whose = match options.player(side) {
                Some(name) => format!("{name}’s rating"),
                None => "Your rating".to_owned(),
            };
            ui.fact(whose, format!("{} ({:+})", ratings[side], gains[side]));
        }
    }
}
