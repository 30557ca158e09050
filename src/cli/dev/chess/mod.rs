//! `omenfall dev chess`: the speed and strength of the search, and its tuning.

mod arbiter;
mod clock;
mod conquest;
mod matches;
mod peer;
mod players;
mod score;
mod speed;
mod starts;
mod tune;

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use crate::cli::{Context, Outcome};
use tune::Armies;

/// Nothing stops a search of these commands before its limit.
static NEVER: AtomicBool = AtomicBool::new(false);

#[derive(clap::Subcommand)]
pub enum Command {
    /// Nodes a second beside Fairy-Stockfish, on two threads, and memory
    Speed {
        #[command(flatten)]
        peer: PeerPath,
    },
    /// Play Fairy-Stockfish at equal time, in games that only a King's capture decides
    Peer(matches::PeerArguments),
    /// Play another build with random armies, until a sequential test says if this one is stronger
    Build(matches::BuildArguments),
    /// Play random armies: each level against the one below, and against a greedy player
    Levels {
        /// For each of the quick pairings; the two slow ones get a quarter of it
        #[arg(long, default_value_t = 100)]
        games: u64,
    },
    /// Play the conquest, to see whether its runs and rewards are fair
    Conquest(conquest::Arguments),
    /// Play games against itself, and print each as a line of JSON
    SelfPlay {
        #[arg(long, default_value_t = 2000)]
        games: u32,
        #[arg(long, default_value_t = 1500)]
        nodes: u64,
        /// That of the first game
        #[arg(long, default_value_t = 0)]
        seed: u32,
        /// Play only random armies, where half would be orthodox
        #[arg(long)]
        fantasy: bool,
        /// Play only the orthodox armies, in games that only a King's capture decides
        #[arg(long, conflicts_with = "fantasy")]
        orthodox: bool,
    },
    /// Fit the evaluation's weights to files of self-play, and print them
    Tune {
        #[arg(required = true)]
        files: Vec<PathBuf>,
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
        Command::Peer(arguments) => matches::against_peer(&arguments, context),
        Command::Build(arguments) => matches::against_build(&arguments, context),
        Command::Levels { games } => matches::levels(games, context),
        Command::Conquest(arguments) => conquest::run(&arguments, context),
        Command::SelfPlay {
            games,
            nodes,
            seed,
            fantasy,
            orthodox,
        } => {
            let armies = match (fantasy, orthodox) {
                (true, _) => Armies::Random,
                (_, true) => Armies::Orthodox,
                _ => Armies::Both,
            };
            let first = u64::from(seed);
            tune::self_play(first..first + u64::from(games), armies, nodes, context)
        }
        Command::Tune { files } => tune::fit(&files, context),
    }
}
