//! The campaign: realms on a map of provinces give secret orders, and each month resolves them all.
//!
//! A [`state::Campaign`] is plain data, played under its [`content::Rules`]. A ruler changes it only
//! by a [`command::Command`], and [`turn`] runs the phases of a month, whose rules are in [`rules`].

pub mod ai;
pub mod command;
pub mod content;
pub mod event;
pub mod explain;
pub mod fog;
pub mod hot_seat;
pub mod map;
pub mod refusal;
pub mod rules;
pub mod save;
pub mod setup;
pub mod soak;
pub mod state;
#[cfg(test)]
mod tests;
pub mod text;
pub mod turn;
