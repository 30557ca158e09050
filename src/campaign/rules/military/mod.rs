//! Armies on the map: marches, retreats, sieges, raids, intrigue, and the fights that they queue.

mod arena;
mod army_builder;
mod attack;
mod command;
mod conquest;
mod drowning;
mod forces;
mod gear;
mod intrigue;
mod level;
mod march;
mod movement;
mod odds;
mod order;
mod plunder;
mod rally;
mod retreat;
mod sailing;
mod scenery;
mod siege;
mod stealth;

pub use arena::{end_bout, hold_arena};
pub use army_builder::{FighterPlaces, warlord};
pub use attack::{
    Attack, AttackKind, Danger, TRIAL_BATTLES, TrialResult, attack_danger, attacks,
    may_meet_unseen_defence, objective, party_level, try_attack,
};
pub use command::ArmyCommand;
#[cfg(test)]
pub use conquest::change_hands;
pub use conquest::{award_ground, take_the_field};
pub use drowning::drown;
pub use forces::{Fighter, Force, both_sides, defenders, militia_might};
pub use gear::can_bear;
pub use intrigue::{carry_out_intrigues, offered_intrigues};
#[cfg(test)]
pub use level::fight_level;
pub use level::{army_preview, battle_level, battle_setup, surroundings};
pub use march::{March, reach, route, route_stops};
pub use movement::{join_battle, move_among_friends, move_to_attack};
pub use order::offered_orders;
pub use plunder::{end_raid, pillage, raid};
pub use rally::rally;
pub use retreat::retreat;
pub use sailing::{Voyage, is_captain, shores_in_sight};
pub use siege::{besiege, siege_damage, siege_repair, storm_forts, wall};
pub use stealth::{discover_sneaks, is_stealthy};

use crate::campaign::state::Campaign;

/// Forgets the last month, as the orders for this one close.
pub fn open_month(campaign: &mut Campaign) {
    campaign.military.records.clear();
    campaign.military.month_preferences.clear();
    campaign.military.pillaged.clear();
    campaign.military.snapshots.clear();
    stealth::take_cover(campaign);
}
#[cfg(test)]
pub use forces::is_behind_walls;
