//! Settling the fights that other rules have queued.
//!
//! [`queue`] sees that the next fight still has two sides, a [`battle`], the [`dice`] or a [`duel`]
//! says what befalls each fighter, and [`aftermath`] writes that back to the map. The [`dice_table`]
//! and the [`duel_armies`] take their strength from [`trials`] of the battle.

mod aftermath;
mod battle;
mod dice;
mod dice_table;
mod duel;
mod duel_armies;
mod follow_up;
mod forecast;
mod likeness;
mod queue;
mod settlement;
mod spoils;
mod survivors;
mod trials;

pub use dice_table::DiceTable;
pub use duel_armies::duel_armies;
pub use forecast::{FightForecast, Prospect, TRIAL_DUELS, duel_level, try_duel};
pub use queue::{find_next_fight, next_fight_sides};
pub use settlement::{SettleMethod, settle};
pub use trials::Trials;
