//! Settling the fights that other rules have queued.
//!
//! [`queue`] sees that the next fight still has two sides, a [`battle`], the [`dice`] or a [`duel`]
//! says what befalls each fighter, and [`aftermath`] writes that back to the map.

mod aftermath;
mod battle;
mod dice;
mod duel;
mod follow_up;
mod queue;
mod settlement;
mod spoils;
mod survivors;

pub use duel::duel_level;
pub use queue::{find_next_fight, next_fight_sides};
pub use settlement::{SettleMethod, settle};
