//! Matches between levels, and against a greedy player and Fairy-Stockfish.

use std::fmt;
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::peer::Peer;
use crate::chess::{
    Analysis, Army, BUDGET, Catalogue, Computer, Game, Level, Limits, Move, Side, Strength,
    UnitFile,
};
use crate::cli::{Context, Failure, Outcome};
use crate::dice::Dice;
use crate::files::{Document, Source, built_in};

const LAST_PLY: u32 = 300;
const MOVE_TIME: Duration = Duration::from_millis(100);
/// The top level is held to this, a small part of its two seconds, so that the match ends in minutes.
const CHAMPION_NODES: u64 = 200_000;

/// A penalty that no side survives makes a lost King a lost game, as it is for Fairy-Stockfish.
const MORTAL_KING: &str = r#"ChessUnits(version: 1, units: {"King": (class: King, royal: true, tiers: [(
    cost: 0,
    moves: {MoveAttack: [Ring(1, 1)], Castle: [Straight(3, 4)]},
    passives: [DeathPenalty(morale: 1000)],
)])})"#;

pub static NEVER: AtomicBool = AtomicBool::new(false);

enum Player<'a> {
    Level(Strength),
    Search(Limits),
    /// Takes the best lead in morale after its own move and the upkeep that follows.
    Greedy,
    Peer(&'a mut Peer, &'static str),
}

impl Player<'_> {
    fn choose(
        &mut self,
        now: &Analysis,
        moves: &[Move],
        computer: &mut Computer,
        dice: &mut Dice,
    ) -> Result<Move, Failure> {
        let position = &now.position();
        let best_line = match self {
            Self::Level(strength) => {
                computer.choose(position, moves, *strength, dice.bits(), None, &NEVER)
            }
            Self::Search(limits) => computer.think(position, *limits, &NEVER),
            Self::Greedy => return Ok(greediest(now, dice)),
            Self::Peer(peer, limit) => return peer.choose(position, limit),
        };
        best_line
            .map(|best_line| best_line.best)
            .ok_or_else(|| Failure::new("the search found no move"))
    }
}

fn greediest(now: &Analysis, dice: &mut Dice) -> Move {
    let (side, mut moves) = (now.to_move(), now.legal_moves());
    dice.shuffle(&mut moves);
    let lead = |&mv: &Move| {
        let after = now.after(mv).ok()?.position();
        let wins = after
            .outcome
            .is_some_and(|outcome| outcome.winner == Some(side));
        Some((wins, after.morale[side] - after.morale[side.other()]))
    };
    moves.into_iter().max_by_key(lead).unwrap_or(Move::Pass)
}

#[derive(Default)]
struct MatchScore {
    won: u32,
    drawn: u32,
    lost: u32,
    /// The games won while the loser still had a King.
    won_on_morale: u32,
}

impl fmt::Display for MatchScore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            won,
            drawn,
            lost,
            won_on_morale,
        } = self;
        let score = f64::from(2 * won + drawn) * 50.0 / f64::from(won + drawn + lost);
        write!(
            f,
            "{score:.1}%: won {won} ({won_on_morale} with the King still up), drew {drawn}, lost {lost}"
        )
    }
}

/// The first player's results. Each start is played twice, with the players changing sides.
fn play_match(
    mut players: [Player; 2],
    games: u64,
    start: impl Fn(u64) -> Result<Game, Failure>,
    context: &Context,
) -> Result<MatchScore, Failure> {
    let (mut results, progress) = (MatchScore::default(), context.progress(games));
    for number in 0..games {
        let game = start(number / 2)?;
        let ours = if number % 2 == 0 {
            Side::White
        } else {
            Side::Black
        };
        let mut computers = [(); 2].map(|()| Computer::new(game.catalogue()));
        let (mut now, mut dice) = (game.analysis(), Dice::new(number));
        let mut moves: Vec<_> = game.moves().collect();
        for _ in game.position().ply..LAST_PLY {
            if now.outcome().is_none() {
                let seat = usize::from(now.to_move() != ours);
                let chosen = players[seat].choose(&now, &moves, &mut computers[seat], &mut dice)?;
                now = now.after(chosen)?;
                moves.push(chosen);
            }
        }
        match now.outcome().and_then(|outcome| outcome.winner) {
            Some(winner) if winner == ours => {
                let pieces = now.position().pieces;
                results.won += 1;
                results.won_on_morale +=
                    u32::from(pieces.iter().any(|it| it.original_king && it.side != ours));
            }
            Some(_) => results.lost += 1,
            None => results.drawn += 1,
        }
        progress.inc(1);
    }
    Ok(results)
}

pub fn classic() -> Result<Level, Failure> {
    Ok(Level::parse(&built_in("levels/chess/classic.ron")?)?)
}

pub fn random_armies(seed: u64) -> Level {
    let army = |seed| Army::random(&Catalogue::built_in(), BUDGET, seed);
    Level::of_armies(&army(2 * seed), &army(2 * seed + 1))
}

/// A level after some plies of a weak but sound player, which differ by seed.
pub fn opening(level: &Level, plies: usize, seed: u64) -> Result<Game, Failure> {
    let mut game = Game::new(level, &Catalogue::built_in())?;
    let mut computer = Computer::new(game.catalogue());
    for _ in 0..plies {
        let moves: Vec<_> = game.moves().collect();
        if let Some(best_line) =
            computer.choose(game.position(), &moves, Strength::Club, seed, None, &NEVER)
        {
            game.play(best_line.best)?;
        }
    }
    Ok(game)
}

pub fn against_peer(
    program: &Path,
    games: u64,
    equal_time: bool,
    nodes: Option<u64>,
    context: &mut Context,
) -> Outcome {
    let mut peer = Peer::start(program)?;
    peer.learn_our_rules(&context.home)?;
    let units = UnitFile::parse(&Source::new("the mortal King", MORTAL_KING))?.units;
    let level = Level {
        decay: false,
        units,
        ..classic()?
    };
    let limit = if equal_time {
        "movetime 100"
    } else {
        "depth 6"
    };
    let ours = Player::Search(nodes.map_or(Limits::time(MOVE_TIME), Limits::nodes));
    let results = play_match(
        [ours, Player::Peer(&mut peer, limit)],
        games,
        |seed| opening(&level, 6, seed),
        context,
    )?;
    context.say(format!("Against Fairy-Stockfish at {limit}: {results}"))
}

pub fn levels(games: u64, context: &mut Context) -> Outcome {
    let start = |seed| Ok(Game::new(&random_armies(seed), &Catalogue::built_in())?);
    let results = play_match(
        [Player::Level(Strength::Expert), Player::Greedy],
        games,
        start,
        context,
    )?;
    context.say(format!("Expert against the greedy player: {results}"))?;
    for &[below, above] in Strength::ALL.array_windows() {
        let player = match above {
            Strength::Champion => Player::Search(Limits::nodes(CHAMPION_NODES)),
            _ => Player::Level(above),
        };
        let games = if above >= Strength::Master {
            games.div_ceil(8) * 2
        } else {
            games
        };
        let results = play_match([player, Player::Level(below)], games, start, context)?;
        context.say(format!(
            "{} against {}: {results}",
            above.label(),
            below.label()
        ))?;
    }
    Ok(())
}
