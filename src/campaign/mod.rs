//! The campaign: realms on a map of provinces give secret orders, and each month resolves them all.
//!
//! A [`Campaign`] is plain data ([`state`]) under its [`Rules`] ([`content`]). A ruler changes it only
//! by [`Command`]s, and [`turn`] lists the phases of a month. The rules of those phases are in
//! [`land`], [`faith`], [`war`] and [`magic`].

mod annals;
mod command;
mod content;
mod explain;
pub mod faith;
pub mod land;
pub mod magic;
pub mod map;
mod open;
mod order;
mod pledges;
pub mod ruler;
mod save;
mod setup_draft;
mod sight;
pub mod soak;
mod start;
mod state;
mod table;
mod terms;
#[cfg(test)]
mod tests;
mod turn;
pub mod war;

pub use annals::*;
pub use command::*;
pub use content::*;
pub use explain::*;
pub use open::*;
pub use order::*;
pub use save::*;
pub use setup_draft::SetupDraft;
pub use sight::*;
pub use start::*;
pub use state::*;
pub use table::*;
pub use terms::*;
pub use turn::*;
