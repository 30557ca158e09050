//! Tactical battles: two armies, set up and scripted beforehand, fight it out on a tick clock.
//!
//! A level and a roster ([`data`]) are checked and deployed ([`setup`]), fought in a headless world
//! ([`sim`]), and recorded as events from which every view is made ([`log`]).

mod data;
mod field;
pub mod generate;
pub mod import;
mod log;
pub mod look;
pub mod magic;
pub mod odds;
mod profile;
mod setup;
mod sim;
pub mod soak;
#[cfg(test)]
mod tests;
pub mod workshop;

pub use data::*;
pub use field::*;
pub use log::*;
pub use profile::*;
pub use setup::*;
pub use sim::*;
