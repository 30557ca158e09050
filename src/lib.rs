//! Omenfall: fantasy chess, tactical battles, a dice war table and a campaign that explain every
//! rule and roll.
//!
//! The library is the game's one binary and has no other entry point. Programs drive it through
//! its command line, whose commands and JSON fields are stable.

// Much of each mode serves the window alone. The build with the client still finds dead code.
#![cfg_attr(not(feature = "client"), allow(dead_code, unused_imports))]

mod battle;
mod campaign;
mod chess;
mod cli;
#[cfg(feature = "client")]
mod client;
mod dice;
mod drawing;
mod files;
mod set;
mod text;
mod undo;
mod war;

pub use cli::run;
#[cfg(fuzzing)]
pub use cli::{fuzz, fuzz_formula};
