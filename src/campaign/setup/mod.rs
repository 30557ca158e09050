//! Before the first month: what the players choose, and the game that is made from that.

mod choices;
mod draft;
mod start;

pub use choices::{GameSetup, Player};
pub use draft::SetupDraft;
pub use start::{map_preview, new_game};
