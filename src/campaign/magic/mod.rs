//! Rituals, domes and global enchantments.
//!
//! A [`Ritual`] is data: a price, and [`Effect`]s whose amounts are [`Formula`]s. [`book`] says what
//! a mage can cast, a [`Casting`] orders it, [`rites`] casts it, and what lasts is an [`Enchantment`].

mod audit;
mod book;
mod casting;
mod counsel;
mod domes;
mod effects;
mod enchantment;
mod formula;
mod globals;
mod influences;
mod outline;
mod rites;
mod ritual;

pub use audit::*;
pub use book::*;
pub use casting::*;
pub use counsel::*;
pub use effects::*;
pub use enchantment::*;
pub use formula::{Formula, ProvinceFact, SceneFact, UnitFact, Word};
pub use globals::*;
pub use rites::cast_rituals;
pub use ritual::*;
