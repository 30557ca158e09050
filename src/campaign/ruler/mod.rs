//! Computer rulers: from one realm's view of the game, a month's commands.
//!
//! A ruler remembers nothing. Each month its [`Council`] reads the view afresh, and hands out tasks
//! to the commanders who are still free, from the most pressing task to the least.

mod agents;
mod armies;
mod clergy;
mod council;
mod drill;
mod goals;
mod items;
mod muster;
mod recruiting;
mod scholars;
mod spending;
mod survey;
mod temper;
mod travel;
mod works;

use council::{Calling, Council};
pub use temper::Mind;

use super::*;

impl Mind {
    /// The commands that it gives, in order, for the realm whose view this is.
    pub fn commands(self, view: Campaign) -> Vec<Command> {
        let Some(mut council) = Council::convene(view, self.temper()) else {
            return Vec::new();
        };
        council.keep_building();
        council.serve_the_god();
        council.send_agents();
        council.muster();
        council.hand_out_items();
        council.plan_works();
        council.keep_studying();
        council.search_for_sites();
        council.hunt_for_blood();
        council.wage_war();
        council.fetch_troops();
        council.work_magic();
        council.preach();
        council.stand_down();
        council.spend();
        council.commands
    }
}

impl Campaign {
    /// Has each computer ruler that has not yet ended its turn give its commands and end it.
    pub fn rule_computers(&mut self) {
        for realm in self.players() {
            if matches!(self[realm].ruler, Ruler::Computer(_)) {
                self.rule_by_computer(realm);
            }
        }
    }

    /// Plays the rest of the month with the computer ruling every realm, and a battle for every fight.
    pub fn play_by_computer(&mut self) {
        self.players()
            .for_each(|realm| self.rule_by_computer(realm));
        self.resolve();
    }

    /// Plays a realm's turn, unless it has ended. A human's realm is played at the usual difficulty.
    pub fn rule_by_computer(&mut self, realm: RealmId) {
        let difficulty = match self[realm].ruler {
            Ruler::Computer(difficulty) => difficulty,
            _ => Difficulty::default(),
        };
        // Like a player's, a refused command is simply not given.
        _ = self.rule(realm, Mind::Computer(difficulty));
    }

    /// Gives the commands that `mind` chooses from the realm's view, and ends the realm's turn.
    ///
    /// An error is the first that the game refused although the view took it.
    pub fn rule(&mut self, realm: RealmId, mind: Mind) -> Result<(), Refusal> {
        if self.stage != Stage::Orders || self[realm].is_ready {
            return Ok(());
        }
        let mut verdict = Ok(());
        if self[realm].fell.is_none() {
            for command in mind.commands(self.seen_by(realm)) {
                let given = self.command(realm, &command);
                verdict = verdict.and(given);
            }
        }
        self[realm].is_ready = true;
        verdict
    }
}
