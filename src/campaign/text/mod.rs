//! The campaign's data and state in words.

mod amounts;
mod effects;
mod game;
mod places;
mod rituals;

pub use amounts::{gem_noun, gems, gift};
pub use game::{caption, date, engagement_place, fight_place};
pub use places::{site_benefits, site_summary, throne_benefits};
pub use rituals::ritual_outline;
