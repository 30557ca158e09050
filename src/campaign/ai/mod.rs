//! Computer rulers: from one realm's view of the game, a month's commands.
//!
//! A ruler remembers nothing. Each month its [`AiPlanner`] reads the view afresh, and hands out tasks
//! to the commanders who are still free, from the most pressing task to the least.

mod agents;
mod analysis;
mod arena;
mod armies;
mod building;
mod diplomacy;
mod goals;
mod god;
mod items;
mod levies;
mod mages;
mod marches;
mod mercenaries;
mod parties;
mod planner;
mod plunder;
mod priests;
mod recruiting;
mod rituals;
mod seat;
mod settings;
mod spending;
mod tactics;
mod thrones;
mod travel;
mod trials;
mod troops;

pub use seat::{play_computers, play_month, play_realm, play_realm_as};
pub use settings::AiRuler;

use crate::campaign::command::Command;
use crate::campaign::fog::View;
use planner::AiPlanner;

impl AiRuler {
    /// The commands that it gives, in order, for the realm whose view this is.
    pub fn commands(self, view: View) -> Vec<Command> {
        let Some(mut planner) = AiPlanner::new(view, self.settings()) else {
            return Vec::new();
        };
        planner.negotiate();
        planner.keep_building();
        planner.claim_thrones();
        planner.look_after_the_god();
        planner.serve_the_god();
        planner.send_agents();
        planner.assign_troops();
        planner.cast_rituals();
        planner.enter_the_arena();
        planner.hand_out_items();
        planner.plan_construction();
        planner.keep_studying();
        planner.search_for_sites();
        planner.hunt_for_blood();
        planner.wage_war();
        planner.fetch_troops();
        planner.work_magic();
        planner.preach();
        planner.stand_down();
        planner.spend();
        planner.commands
    }
}
