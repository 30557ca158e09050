//! Rules that draw on all the others: random events, fits of insanity, graphs, history and victory.

mod chronicle;
mod events;
mod graphs;
mod insanity;
mod throne_race;
mod victory;

pub use chronicle::{career, extend_chronicle, map_at};
pub use events::{event_chance, good_event_chance, roll_events};
pub use graphs::record_standings;
pub use insanity::roll_insanity;
pub use throne_race::{Contender, throne_race};
pub use victory::judge_realms;
