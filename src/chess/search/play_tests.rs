//! How the computer carries itself: it has a plan, and no board bogs it down.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::{BestLine, Computer, Limits, Strength};
use crate::chess::tests::scenario::scenario;
use crate::chess::{Army, Catalogue, Game, Level, Move, Side, Square, random_level};
use crate::files::{Document, built_in};

static NEVER: AtomicBool = AtomicBool::new(false);

/// An army whose Demon has far more moves than any other unit, against the orthodox one.
fn demon_game() -> Game {
    let army = Army::parse(&built_in("assets/chess/armies/ember-host.ron").unwrap()).unwrap();
    Game::new(
        &Level::of_armies(&army, &Army::orthodox()),
        &Catalogue::built_in(),
    )
    .unwrap()
}

/// Of White's first eleven moves: the most quiet ones by one unit that was in no danger, and how
/// many of all those went straight back to where the unit came from.
fn shuffling(strength: Strength, seed: u64, computer: &mut Computer) -> (usize, usize) {
    let (mut game, mut steps) = (demon_game(), Vec::new());
    let mut returns = 0;
    for _ in 0..22 {
        let (moves, position): (Vec<_>, _) = (game.moves().collect(), game.position());
        let Some(chosen) = computer.choose(position, &moves, strength, seed, None, &NEVER) else {
            break;
        };
        if let Move::Act { from, to } = chosen.best
            && position.to_move() == Side::White
            && position.piece(to).is_none()
            && game
                .analysis()
                .threats(Side::Black)
                .iter()
                .all(|threat| threat.to != from)
        {
            steps.push(position.piece(from).unwrap().id);
            returns += usize::from(moves.iter().rev().nth(1) == Some(&Move::new(to, from)));
        }
        game.play(chosen.best).unwrap();
    }
    let by_unit = steps
        .iter()
        .map(|unit| steps.iter().filter(|other| *other == unit).count());
    (by_unit.max().unwrap_or(0), returns)
}

#[test]
fn no_level_shuffles_one_unit_about_in_the_opening() {
    let mut computer = Computer::new(&Catalogue::built_in());
    for (strength, games) in [
        (Strength::Novice, 8),
        (Strength::Casual, 8),
        (Strength::Club, 8),
        (Strength::Expert, 1),
    ] {
        for seed in 0..games {
            let (by_one_unit, returns) = shuffling(strength, seed, &mut computer);
            assert!(
                by_one_unit <= 4,
                "{strength:?}, seed {seed}: {by_one_unit} moves"
            );
            assert_eq!(returns, 0, "{strength:?}, seed {seed}");
        }
    }
}

#[test]
fn it_still_goes_back_when_that_wins_a_unit() {
    // The Knight came from c7, where it now forks the King and the Queen. The Bishop keeps them
    // from castling out of it.
    let mut trial = scenario(
        "King g1, Knight c7, Pawn a2, Pawn f2, Pawn g2, Pawn h3",
        "King e8, Queen b8, Bishop c8, Pawn h7",
    )
    .start();
    trial.play("c7d5 b8a8");
    let (game, moves) = (&trial.game, trial.game.moves().collect::<Vec<_>>());
    let mut computer = Computer::new(game.catalogue());
    let chosen = computer.choose(game.position(), &moves, Strength::Expert, 1, None, &NEVER);
    assert_eq!(chosen.unwrap().best.to_string(), "d5c7");
}

#[test]
fn it_saves_its_king_by_a_swap() {
    // The Knight cannot be taken or blocked, and the King has no free square.
    let game = scenario("King a1, Apprentice b1, Pawn a2, Pawn b2", "Knight c2")
        .start()
        .game;
    let chosen = think(&game, Limits::nodes(3000)).unwrap();
    assert_eq!(chosen.best.to_string(), "b1a1");
}

#[test]
fn a_poisoned_queen_sells_her_life_for_a_covered_rook() {
    let trial = scenario("Queen d1, Pawn a2", "Rook d6, Pawn c7")
        .poisoned("d1", 2)
        .start();
    let chosen = think(&trial.game, Limits::nodes(3000)).unwrap();
    assert_eq!(chosen.best.to_string(), "d1d6");
}

/// So many ranks of each side filled with one kind of unit, round a King.
fn crowd(kind: &str, ranks: u8) -> Game {
    let army = |side| {
        let squares = Square::all().filter(|at| at.rank_of(side) < ranks);
        let unit = |at: Square| {
            if at.file() == 4 && at.rank_of(side) == 0 {
                "King"
            } else {
                kind
            }
        };
        squares.map(|at| (at, unit(at).to_owned())).collect()
    };
    let level = Level {
        ply: 3,
        white: army(Side::White),
        black: army(Side::Black),
        ..Level::default()
    };
    Game::new(&level, &Catalogue::built_in()).unwrap()
}

fn think(game: &Game, limits: Limits) -> Option<BestLine> {
    Computer::new(game.catalogue()).think(game.position(), limits, &NEVER)
}

#[test]
fn crowded_boards_reach_depth_two_in_few_nodes() {
    let catalogue = Catalogue::built_in();
    let crowds = [
        ("Queen", 2),
        ("Queen", 3),
        ("Queen", 4),
        ("Queen+++", 2),
        ("Demon+++", 3),
        ("Wizard+++", 3),
        ("Knight+++", 3),
    ];
    let crowds = crowds.map(|(kind, ranks)| crowd(kind, ranks));
    let random =
        (0..12).map(|seed| Game::new(&random_level(&catalogue, seed), &catalogue).unwrap());
    for game in crowds.into_iter().chain(random) {
        // A tenth of a second's work, and half a second's, at 200,000 nodes a second.
        for (depth, max_nodes) in [(1, 20_000), (2, 100_000)] {
            let limits = Limits {
                depth: Some(depth),
                ..Limits::nodes(max_nodes)
            };
            let reached = think(&game, limits).map_or(depth, |line| line.depth);
            assert_eq!(reached, depth, "{game:?}");
        }
    }
}

#[test]
fn a_search_with_no_time_still_looks_at_every_move() {
    let line = think(&crowd("Queen", 2), Limits::time(Duration::ZERO)).unwrap();
    assert!(line.depth >= 1 && line.nodes < 21_000, "{line:?}");
}

#[test]
fn its_best_lines_start_with_different_moves_and_come_best_first() {
    // The Rook can take a Rook, a Pawn or nothing.
    let game = scenario("Rook b4", "Rook b6, Pawn g4").start().game;
    let (mut depths, mut last) = (Vec::new(), Vec::new());
    let limits = Limits {
        depth: Some(4),
        ..Limits::default()
    };
    Computer::new(game.catalogue()).think_aloud(game.position(), 3, limits, &NEVER, |lines| {
        depths.push(lines[0].depth);
        last = lines;
    });
    assert_eq!(depths, [1, 2, 3, 4]);
    let firsts: Vec<_> = last.iter().map(|line| line.best.to_string()).collect();
    assert_eq!(firsts[0], "b4b6");
    assert!(firsts[1] != firsts[0] && !firsts[..2].contains(&firsts[2]));
    assert!(last.is_sorted_by(|a, b| a.score >= b.score), "{last:?}");
}
