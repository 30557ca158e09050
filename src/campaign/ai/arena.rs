//! Choosing a champion for the arena.

use super::planner::AiPlanner;
use super::rituals::commander_worth;
use crate::campaign::content::Character;
use crate::campaign::rules::military::ArmyCommand;
use crate::campaign::rules::units;
use crate::campaign::state::{Actor, MilitaryOrder, Order, Rank, Script};

/// What the prize and the experience are worth, where a spearman is 10.
const PRIZE: i32 = 200;
/// The might to reckon with in another realm's champion.
const LIKELY_CHAMPION: i64 = 30;

impl AiPlanner {
    /// Sends whoever stands to gain most, if anyone's chance is worth its life. A god or a prophet
    /// is never risked, nor one who has an army to lead.
    pub fn enter_the_arena(&mut self) {
        let view = &self.view;
        if view.military.tournament.is_none() {
            return;
        }
        let others = view
            .players()
            .filter(|&one| one != self.realm && view[one].fell.is_none());
        // About half of them will send somebody.
        let field = (others.count() as i64 + 1) * LIKELY_CHAMPION.pow(2) / 2;
        let prize = i64::from(Character::scaled(
            PRIZE,
            view.character(self.realm).boldness,
        ));
        let gain = |actor: Actor| {
            let fitness = i64::from(units::commander_might(view, actor.id)).pow(2);
            let chance = 100 * fitness / (fitness + field);
            (
                chance * prize - (100 - chance) * commander_worth(view, actor.id),
                actor.id,
            )
        };
        let candidates = self.idle().into_iter().filter(|actor| {
            view[actor.id].rank == Rank::Common
                && self.is_home(actor.at)
                && !view.is_mercenary(actor.id)
                && !self.has_troops(actor.id)
        });
        if let Some((1.., id)) = candidates.map(gain).max()
            && self.order(id, Order::Military(MilitaryOrder::EnterArena))
        {
            // Its script was written for a place behind the troops.
            self.arrange(ArmyCommand::Script(id, Script::default()));
        }
    }
}
