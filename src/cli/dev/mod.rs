//! `omenfall dev`: benchmarks, soak tests and tuning, which the scripts call.

mod balance;
mod bench_battle;
mod bench_campaign;
mod bench_fights;
mod chess;
mod cpu_time;
mod matches;
mod might;
mod soak_battle;
mod soak_campaign;
mod soak_chess;
#[cfg(feature = "client")]
mod viewer;
mod war;

use super::{Context, Outcome};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Measure and tune the chess search
    #[command(subcommand)]
    Chess(chess::Command),
    /// Fight every nation against every other, and show who wins
    Balance(balance::Arguments),
    /// Print the frame rate of the battle viewer
    #[cfg(feature = "client")]
    Frames(viewer::Arguments),
    /// Print the frame rate of a bare Bevy scene of so many sprites
    #[cfg(feature = "bare-scene")]
    BareFrames(viewer::BareArguments),
    /// Keep the frames of a battle in the viewer, as PPM files
    #[cfg(feature = "client")]
    Film(viewer::FilmArguments),
    /// Time the simulation and playback of a great battle
    BenchBattle(bench_battle::Arguments),
    /// Fight random battles and check every round
    SoakBattle(soak_battle::Arguments),
    /// Time the war table's odds, and a war of 10,000 armies
    WarBench,
    /// Play random chess games and check every turn
    SoakChess(soak_chess::Arguments),
    /// Time turns in the middle of a campaign
    BenchCampaign(bench_campaign::TimingArguments),
    /// Play campaigns between computer rulers, and count who wins and what they do
    Matches(matches::Arguments),
    /// Settle close fights by battle and by dice, and compare them
    BenchFights(bench_fights::Arguments),
    /// Measure each unit by trial battles, and print the table of might
    Might(might::Arguments),
    /// Play random campaigns and check every month
    SoakCampaign(soak_campaign::Arguments),
}

pub fn run(command: Command, context: &mut Context) -> Outcome {
    match command {
        Command::Chess(command) => chess::run(command, context),
        Command::Balance(arguments) => balance::run(arguments, context),
        #[cfg(feature = "client")]
        Command::Frames(arguments) => viewer::run(arguments, context),
        #[cfg(feature = "bare-scene")]
        Command::BareFrames(arguments) => viewer::bare(arguments),
        #[cfg(feature = "client")]
        Command::Film(arguments) => viewer::film(arguments, context),
        Command::BenchBattle(arguments) => bench_battle::run(&arguments, context),
        Command::SoakBattle(arguments) => soak_battle::run(&arguments, context),
        Command::WarBench => war::run(context),
        Command::SoakChess(arguments) => soak_chess::run(&arguments, context),
        Command::BenchCampaign(arguments) => bench_campaign::time(&arguments, context),
        Command::Matches(arguments) => matches::run(&arguments, context),
        Command::BenchFights(arguments) => bench_fights::run(&arguments, context),
        Command::Might(arguments) => might::run(&arguments, context),
        Command::SoakCampaign(arguments) => soak_campaign::run(&arguments, context),
    }
}
