//! Rules that draw on all the others: random events, fits of insanity, graphs and victory.

mod events;
mod graphs;
mod insanity;
mod victory;

pub use events::{event_chance, good_event_chance, roll_events};
pub use graphs::record_standings;
pub use insanity::roll_insanity;
pub use victory::judge_realms;
