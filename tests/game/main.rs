//! Tests of the built game, as a player or a script meets it. One binary, since each links Bevy.

mod battle;
mod campaign;
mod campaign_files;
mod challenges;
mod chess;
mod chess_files;
mod chess_notation;
mod commands;
#[cfg(feature = "client")]
mod figures;
mod imports;
#[cfg(unix)]
mod manual;
mod odds;
mod outputs;
mod replays;
#[cfg(target_os = "linux")]
mod safety;
mod support;
mod war;
#[cfg(all(feature = "client", target_os = "linux"))]
mod window;
mod wording;
mod workshop;
