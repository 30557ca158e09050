//! Omenfall: fantasy chess, tactical battles, a dice war table and a campaign that explain every
//! rule and roll.
//!
//! The library is the game's one binary and has no other entry point. Programs drive it through
//! its command line, whose commands and JSON fields are stable.

// Much of each mode serves only the window, or only the commands. A desktop's build has both, and still
// finds dead code.
#![cfg_attr(
    any(not(feature = "client"), target_family = "wasm"),
    allow(dead_code, unused_imports)
)]

mod battle;
mod campaign;
mod chess;
#[cfg(not(target_family = "wasm"))]
mod cli;
#[cfg(feature = "client")]
mod client;
mod dice;
mod drawing;
mod files;
mod jobs;
mod set;
mod text;
mod undo;
mod war;

#[cfg(not(target_family = "wasm"))]
pub use cli::run;
#[cfg(fuzzing)]
pub use cli::{fuzz, fuzz_formula};

/// Does nothing in a browser, which has no command line. A page then starts the game, and a worker a job.
#[cfg(target_family = "wasm")]
pub fn run() -> std::process::ExitCode {
    std::process::ExitCode::SUCCESS
}
