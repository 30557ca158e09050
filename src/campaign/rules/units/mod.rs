//! What all other rules ask about soldiers and commanders: their numbers, mobility and squads.

mod age;
mod leadership;
mod might;
mod mobility;
mod raising;
mod squads;
mod stats;

pub use age::{ageing_slowdown, blessed_youth, is_old, start_age};
pub use leadership::{LEADERSHIPS, leadership_index, leadership_use, room_for};
pub use might::{commander_might, party_might, soldier_might};
pub use mobility::{
    Mobility, MoveAbility, border_obstacle, can_fly, can_forage, commander_mobility, map_move,
    mobility, party_mobilities,
};
pub use raising::raise_commander;
pub use squads::{Post, shoots, take_troops, transfer};
pub use stats::{
    battle_commander, commander_profile, commander_stat, edits, is_a_mage, paths, priest_level,
    profile, sort_items, stat,
};
