//! Matches against Fairy-Stockfish and other builds, and between levels.

use std::env;
use std::path::PathBuf;
use std::time::Duration;

use clap::value_parser;

use super::PeerPath;
use super::arbiter::{self, Finished};
use super::peer::{Allowance, KingRule, Peer, PeerPlayer};
use super::players::{Answer, Build, Effort, Engine, Greedy, Player};
use super::score::{MatchScore, Verdict};
use super::starts::{king_hunt, opening, random_armies};
use crate::chess::{Catalogue, Game, Limits, Move, Side, Strength};
use crate::cli::{Context, Failure, Outcome};
use crate::dice::Dice;

/// The top level is held to this, a small part of its two seconds, so that the match ends in minutes.
const CHAMPION_NODES: u64 = 200_000;
/// Self-play counts its seeds from 0, so a match's armies are none that the weights have met.
const FIRST_SEED: u64 = 1_000_000;
const OPENING_PLIES: usize = 6;

#[derive(clap::Args)]
pub struct PeerArguments {
    #[command(flatten)]
    peer: PeerPath,
    #[arg(long, default_value_t = 200)]
    games: u64,
    /// Leave out so many games at the start, to go on with a match that was cut short
    #[arg(long, default_value_t = 0)]
    skip: u64,
    /// Each engine's milliseconds of processor time for a move
    #[arg(long, value_name = "MS", default_value_t = 100, value_parser = value_parser!(u64).range(1..))]
    time: u64,
    /// Give each this many nodes instead, which a busy machine does not affect
    #[arg(long, value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// How it is told that a King must not be lost
    #[arg(long, value_enum, default_value_t = KingRule::Check)]
    king: KingRule,
    /// Print each game's moves
    #[arg(long)]
    moves: bool,
}

#[derive(clap::Args)]
pub struct BuildArguments {
    /// The other build's executable
    program: PathBuf,
    /// The most games to play
    #[arg(long, default_value_t = 2000)]
    games: u64,
    /// Play them all, even once the test has its answer
    #[arg(long)]
    all: bool,
    /// Each build's milliseconds for a move
    #[arg(long, value_name = "MS", default_value_t = 20, value_parser = value_parser!(u64).range(1..))]
    time: u64,
    /// Give each this many nodes instead, which a busy machine does not affect
    #[arg(long, value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
}

/// What one player has spent.
#[derive(Clone, Copy, Default)]
struct Work {
    moves: u32,
    nodes: u64,
    ms: f64,
}

impl Work {
    fn add(&mut self, answer: &Answer) {
        self.moves += 1;
        self.nodes += answer.nodes;
        self.ms += answer.ms;
    }

    fn describe(self, name: &str) -> String {
        let (each, rate) = (self.ms / f64::from(self.moves), self.nodes as f64 / self.ms);
        format!("{name}: {each:.1} ms a move and {rate:.0},000 nodes/s")
    }
}

/// Each start is played twice, with the players changing sides.
struct Match<'a> {
    players: [&'a mut dyn Player; 2],
    start: &'a dyn Fn(u64) -> Result<Game, Failure>,
    /// The first player's.
    score: MatchScore,
    work: [Work; 2],
    /// Those of the latest game.
    moves: Vec<Move>,
}

impl<'a> Match<'a> {
    fn new(
        players: [&'a mut dyn Player; 2],
        start: &'a dyn Fn(u64) -> Result<Game, Failure>,
    ) -> Self {
        Self {
            players,
            start,
            score: MatchScore::default(),
            work: Default::default(),
            moves: Vec::new(),
        }
    }

    /// Plays a game, and says how it went.
    fn play(&mut self, number: u64) -> Result<String, Failure> {
        let ours = Side::BOTH[number as usize % 2];
        let game = (self.start)(FIRST_SEED + number / 2)?;
        let Finished {
            winner,
            ending,
            moves,
            answers,
        } = arbiter::play(game, &mut self.players, ours, Dice::new(number))?;
        self.moves = moves;
        for (side, answer) in &answers {
            self.work[usize::from(*side != ours)].add(answer);
        }
        let (points, result) = match winner {
            Some(winner) if winner == ours => (1.0, "won"),
            Some(_) => (0.0, "lost"),
            None => (0.5, "drew"),
        };
        self.score.add(points);
        let (number, plies, score) = (number + 1, answers.len(), &self.score);
        Ok(format!(
            "{number}: {result} as {ours} in {plies} plies, by {ending}. {score}"
        ))
    }

    fn report(&self, opponent: &str, context: &mut Context) -> Outcome {
        context.say(self.work[0].describe("This build"))?;
        context.say(self.work[1].describe(opponent))?;
        context.say(format!("Against {opponent}: {}", self.score))
    }
}

fn with_random_armies(seed: u64) -> Result<Game, Failure> {
    Ok(Game::new(&random_armies(seed), &Catalogue::built_in())?)
}

pub fn against_peer(arguments: &PeerArguments, context: &mut Context) -> Outcome {
    let &PeerArguments { time, nodes, .. } = arguments;
    let time = Duration::from_millis(time);
    let (effort, allowance) = match nodes {
        Some(nodes) => (
            Effort::Search(Limits::nodes(nodes)),
            Allowance::Nodes(nodes),
        ),
        None => (Effort::ProcessorTime(time), Allowance::ProcessorTime(time)),
    };
    let peer = Peer::start(&arguments.peer.stockfish)?;
    let mut peer = PeerPlayer::new(peer, arguments.king, allowance, &context.home)?;
    let mut ours = Engine::new(effort);
    let start = |seed| opening(&king_hunt()?, OPENING_PLIES, seed);
    let mut contest = Match::new([&mut ours, &mut peer], &start);
    for number in arguments.skip..arguments.games {
        context.say(contest.play(number)?)?;
        if arguments.moves {
            context.say(Vec::from_iter(contest.moves.iter().map(Move::to_string)).join(" "))?;
        }
    }
    contest.report("Fairy-Stockfish", context)
}

pub fn against_build(arguments: &BuildArguments, context: &mut Context) -> Outcome {
    let &BuildArguments { time, nodes, .. } = arguments;
    // This build is run in the same way as the other, so that neither has a warmer start.
    let [mut ours, mut other] =
        [env::current_exe()?, arguments.program.clone()].map(|program| Build {
            program,
            home: context.home.clone(),
            time: Duration::from_millis(time),
            nodes,
        });
    let mut contest = Match::new([&mut ours, &mut other], &with_random_armies);
    let mut decided = None;
    for number in 0..arguments.games {
        context.say(contest.play(number)?)?;
        decided = decided.or(contest.score.verdict().map(|it| (it, number + 1)));
        if decided.is_some() && !arguments.all {
            break;
        }
    }
    contest.report(&arguments.program.display().to_string(), context)?;
    context.say(match decided {
        Some((Verdict::Stronger, games)) => format!("Accepted as stronger after {games} games"),
        Some((Verdict::NoStronger, games)) => format!("Rejected after {games} games"),
        None => format!(
            "Undecided, with a log-likelihood ratio of {:.2}",
            contest.score.evidence()
        ),
    })
}

fn quiet_match(
    players: [&mut dyn Player; 2],
    games: u64,
    context: &Context,
) -> Result<MatchScore, Failure> {
    let [first, second] = players;
    let mut contest = Match::new([first, second], &with_random_armies);
    for number in context.progress(games).wrap_iter(0..games) {
        contest.play(number)?;
    }
    Ok(contest.score)
}

pub fn levels(games: u64, context: &mut Context) -> Outcome {
    let player = |strength| match strength {
        Strength::Champion => Engine::new(Effort::Search(Limits::nodes(CHAMPION_NODES))),
        _ => Engine::new(Effort::Level(strength)),
    };
    let score = quiet_match([&mut player(Strength::Expert), &mut Greedy], games, context)?;
    context.say(format!("Expert against the greedy player: {score}"))?;
    for &[below, above] in Strength::ALL.array_windows() {
        let games = if above >= Strength::Master {
            games.div_ceil(8) * 2
        } else {
            games
        };
        let score = quiet_match([&mut player(above), &mut player(below)], games, context)?;
        context.say(format!(
            "{} against {}: {score}",
            above.label(),
            below.label()
        ))?;
    }
    Ok(())
}
