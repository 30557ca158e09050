//! Rituals, domes and global enchantments.
//!
//! A [`Mage`] knows what it can cast, [`casting`] checks the order, [`rituals`] casts it, and
//! [`apply`] applies its effects.

mod apply;
mod casting;
mod domes;
mod globals;
mod influences;
mod mage;
mod reports;
mod rituals;

pub use apply::{apply_effects, apply_fight_effects};
pub use casting::{casting_chance, dome_months, expected_yields, rival_globals};
pub use domes::last_month_of_dome;
#[cfg(test)]
pub use globals::chance_to_overcome;
pub use globals::{GLOBAL_SLOTS, end_lapsed_enchantments, work_globals};
pub use mage::Mage;
pub use rituals::cast_rituals;
