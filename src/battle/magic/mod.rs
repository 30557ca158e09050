//! Battle magic: spells, items and blessings as data, what casting costs, and casting itself.
//!
//! A spell goes through [`casting`] (decide, prepare, pay), [`choice`] (where to aim) and
//! [`landing`] (what it does). [`state`] lists the moments at which the battle calls in.

mod bless;
mod book;
mod casting;
mod check;
mod choice;
mod communion;
mod cost;
mod crowds;
mod describe;
mod enchanting;
mod enchantment;
mod event;
mod explain;
mod forecast;
mod growth;
mod item;
mod landing;
mod mage;
mod path;
mod reasons;
mod skill;
mod spell;
mod state;
#[cfg(test)]
mod tests;
mod timing;
mod volley;
mod wonders;
mod worth;

pub use bless::*;
pub use book::{BLESS, INCARNATE_BLESS, Prepared, SpellId, prepare, unmodelled};
pub use casting::{cast, interrupt, resume};
pub use check::*;
pub use cost::*;
pub use enchantment::*;
pub use event::*;
pub use forecast::*;
pub use growth::*;
pub use item::*;
pub use mage::{afflicted, level};
pub use path::*;
pub use reasons::*;
pub use skill::*;
pub use spell::*;
pub use state::*;
pub use timing::*;
pub use wonders::horror_for;
pub use wonders::marks_gained;
