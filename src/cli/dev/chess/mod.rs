//! `omenfall dev chess`: the speed and strength of the search, and its tuning.

mod conquest;
mod matches;
mod peer;
mod speed;
mod tune;

use std::path::PathBuf;

use crate::cli::{Context, Outcome};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Nodes a second beside Fairy-Stockfish, on two threads, and memory
    Speed {
        #[command(flatten)]
        peer: PeerPath,
    },
    /// Play orthodox games at 100 ms a move against Fairy-Stockfish at depth 6
    Peer {
        #[command(flatten)]
        peer: PeerPath,
        #[arg(long, default_value_t = 100)]
        games: u64,
        /// Give it 100 ms a move too
        #[arg(long)]
        equal_time: bool,
        /// Search this many nodes a move instead, which a busy machine does not affect
        #[arg(long)]
        nodes: Option<u64>,
    },
    /// Play random armies: each level against the one below, and against a greedy player
    Levels {
        /// For each of the quick pairings; the two slow ones get a quarter of it
        #[arg(long, default_value_t = 100)]
        games: u64,
    },
    /// Play the conquest, to see whether its runs and rewards are fair
    Conquest(conquest::Arguments),
    /// Fit the evaluation's weights to games of self-play, and print them
    Tune {
        #[arg(long, default_value_t = 1500)]
        games: u64,
        #[arg(long, default_value_t = 1500)]
        nodes: u64,
        #[arg(long, default_value_t = 0)]
        seed: u64,
    },
}

#[derive(clap::Args)]
pub struct PeerPath {
    #[arg(
        long,
        value_name = "PROGRAM",
        default_value = "/usr/games/fairy-stockfish"
    )]
    stockfish: PathBuf,
}

pub fn run(command: Command, context: &mut Context) -> Outcome {
    match command {
        Command::Speed { peer } => speed::run(&peer.stockfish, context),
        Command::Peer {
            peer,
            games,
            equal_time,
            nodes,
        } => matches::against_peer(&peer.stockfish, games, equal_time, nodes, context),
        Command::Levels { games } => matches::levels(games, context),
        Command::Conquest(arguments) => conquest::run(&arguments, context),
        Command::Tune { games, nodes, seed } => tune::run(games, nodes, seed, context),
    }
}
