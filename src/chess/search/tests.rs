//! What the search promises. Expected moves and scores follow from the rules.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::transpositions::Key;
use super::{BestLine, Computer, Limits, Severity, Strength, review};
use crate::chess::rules::Rulebook;
use crate::chess::tests::scenario::{Scenario, scenario, square};
use crate::chess::units::Rewrite;
use crate::chess::{
    Analysis, Army, Catalogue, Game, Level, Mark, MarkKind, Move, Offset, Piece, Position, Side,
    Square, Squares, UnitId, random_level,
};
use crate::dice::Dice;

static NEVER: AtomicBool = AtomicBool::new(false);

fn depth(depth: u8) -> Limits {
    Limits {
        depth: Some(depth),
        ..Limits::default()
    }
}

fn think(game: &Game, limits: Limits) -> BestLine {
    Computer::new(game.catalogue())
        .think(game.position(), limits, &NEVER)
        .unwrap()
}

fn best(scenario: Scenario) -> String {
    think(&scenario.start().game, depth(4)).best.to_string()
}

fn orthodox() -> Game {
    let army = Army::orthodox();
    Game::new(&Level::of_armies(&army, &army), &Catalogue::built_in()).unwrap()
}

/// The positions of a random game, all reached on one flat board.
pub(super) fn random_line(seed: u64, plies: usize) -> Vec<Analysis> {
    let catalogue = Catalogue::built_in();
    let start = random_level(&catalogue, seed).position(&catalogue).unwrap();
    let mut dice = Dice::new(seed);
    let next = |now: &Analysis| now.after(*dice.pick(&now.legal_moves())?).ok();
    let line = std::iter::successors(Some(Analysis::opening(&catalogue, &start).0), next);
    line.take(plies)
        .filter(|now| now.outcome().is_none())
        .collect()
}

#[test]
fn it_wins_on_morale_at_once() {
    // The Knight is all of Black's morale.
    let game = scenario("Rook a1", "Knight a7, Pawn b2")
        .bonus(0, 0)
        .start()
        .game;
    let best_line = think(&game, depth(3));
    assert_eq!(best_line.best.to_string(), "a1a7");
    assert_eq!(best_line.score.plies_to_end(), Some(1));
    assert_eq!(best_line.score.to_string(), "wins in 1");
}

#[test]
fn it_knows_that_armour_stops_an_attack() {
    assert_eq!(
        best(scenario("Queen d3", "HauntedArmor d4, Knight b5")),
        "d3b5"
    );
}

#[test]
fn it_does_not_kill_into_a_samurais_trigger() {
    assert_eq!(best(scenario("Queen d1", "Rook d6, Pawn a7")), "d1d6");
    assert_ne!(best(scenario("Queen d1", "Rook d6, Samurai d7")), "d1d6");
}

#[test]
fn it_sees_a_win_by_poison_several_plies_away() {
    // The poison runs out in the upkeep of ply 7, four moves from now, and takes all Black's morale.
    let game = scenario("Rook a1", "Knight g7")
        .bonus(0, 0)
        .poisoned("g7", 5)
        .start()
        .game;
    assert_eq!(think(&game, depth(8)).score.plies_to_end(), Some(4));
}

#[test]
fn it_steps_out_from_under_a_thunder_mark() {
    let mv = best(scenario("Queen d4, Pawn a2", "Pawn a6").marked("d4", MarkKind::Thunder, 5));
    assert!(mv.starts_with("d4"), "{mv}");
}

#[test]
fn a_side_with_no_action_passes_and_a_finished_game_has_no_move() {
    let mut game = scenario("Tree a1", "Pawn a7")
        .kingless(Side::White)
        .start()
        .game;
    assert_eq!(think(&game, depth(3)).best, Move::Pass);
    game.resign(Side::White);
    assert_eq!(
        Computer::new(game.catalogue()).think(game.position(), depth(3), &NEVER),
        None
    );
}

#[test]
fn one_thread_repeats_itself_and_keeps_to_its_nodes() {
    let best_line = think(&orthodox(), Limits::nodes(3000));
    assert_eq!(best_line.nodes, 3000);
    assert_eq!(think(&orthodox(), Limits::nodes(3000)), best_line);
}

#[test]
fn a_board_full_of_queens_does_not_carry_it_far_past_its_nodes() {
    let queens = |side| {
        Squares::half_of(side)
            .map(|at| (at, "Queen".to_owned()))
            .collect()
    };
    let level = Level {
        ply: 3,
        white: queens(Side::White),
        black: queens(Side::Black),
        ..Level::default()
    };
    let best_line = think(
        &Game::new(&level, &Catalogue::built_in()).unwrap(),
        Limits::nodes(50),
    );
    // Past its limit it only makes sure of one move: a position for each reply.
    assert!(best_line.nodes < 200, "{best_line:?}");
}

#[test]
fn the_expected_line_is_legal_on_any_number_of_threads() {
    for threads in [1, 3] {
        let mut game = orthodox();
        let best_line = think(
            &game,
            Limits {
                threads,
                ..depth(5)
            },
        );
        assert_eq!((best_line.depth, best_line.line[0]), (5, best_line.best));
        for mv in best_line.line {
            game.play(mv).unwrap();
        }
    }
}

#[test]
fn a_search_with_no_limit_stops_when_told_and_still_has_a_move() {
    let game = orthodox();
    let stopped = Computer::new(game.catalogue()).think(
        game.position(),
        Limits::default(),
        &AtomicBool::new(true),
    );
    assert!(game.legal_moves().contains(&stopped.unwrap().best));
}

#[test]
fn play_varies_by_seed_alone() {
    let game = orthodox();
    let choose = |seed| {
        let best_line = Computer::new(game.catalogue()).choose(
            game.position(),
            &[],
            Strength::Club,
            seed,
            None,
            &NEVER,
        );
        best_line.unwrap().best
    };
    assert_eq!(choose(1), choose(1));
    assert!((2..8).any(|seed| choose(seed) != choose(1)));
}

#[test]
fn the_third_level_never_walks_into_a_loss_in_one_move() {
    let is_lost = |now: &Analysis, side: Side| {
        now.outcome()
            .is_some_and(|it| it.winner == Some(side.other()))
    };
    let (mut computer, mut traps) = (Computer::new(&Catalogue::built_in()), 0);
    for seed in 0..16 {
        let Some(mut position) = random_line(seed, 12).last().map(Analysis::position) else {
            continue;
        };
        // With so little morale, most losses are fatal.
        let side = position.to_move();
        position.morale[side] = 6;
        let now = Analysis::new(&Catalogue::built_in(), &position).unwrap();
        let loses = |mv| {
            let next = now.after(mv).unwrap();
            let mut replies = next.legal_moves().into_iter();
            is_lost(&next, side) || replies.any(|reply| is_lost(&next.after(reply).unwrap(), side))
        };
        let (fatal, safe): (Vec<_>, Vec<_>) =
            now.legal_moves().into_iter().partition(|&mv| loses(mv));
        if !fatal.is_empty() && !safe.is_empty() {
            traps += 1;
            let best_line = computer
                .choose(&position, &[], Strength::Club, seed, None, &NEVER)
                .unwrap();
            assert!(safe.contains(&best_line.best), "seed {seed}: {best_line:?}");
        }
    }
    assert!(
        traps >= 5,
        "only {traps} positions had both safe and fatal moves"
    );
}

#[test]
fn a_review_finds_the_move_that_threw_the_game_away() {
    // Taking the Rook wins; the Queen's other move gives her, and all White's morale, to it.
    let mut trial = scenario("Queen d1", "Rook d7").bonus(0, 0).start();
    trial.play("d1d2 d7d2");
    let review = review(trial.game.catalogue(), trial.game.turns(), &NEVER, |_| ()).unwrap();
    let ends: Vec<_> = review
        .scores
        .iter()
        .map(|score| (score.0.signum(), score.plies_to_end()))
        .collect();
    assert_eq!(ends, [(1, Some(1)), (-1, Some(-1)), (-1, Some(0))]);
    let [point] = review.turning_points[..] else {
        panic!("{review:?}");
    };
    assert_eq!(
        (point.turn, point.better.to_string(), point.severity),
        (1, "d1d7".into(), Severity::Blunder)
    );
    // White's one move lost the whole point, and Black's was the best.
    assert!(review.accuracy.white.is_some_and(|percent| percent < 5));
    assert_eq!(review.accuracy.black, Some(100));
    assert!(point.is_mended_by(point.before) && !point.is_mended_by(point.after));
}

#[test]
fn leaving_the_queen_to_be_taken_is_a_blunder_even_when_a_little_behind() {
    let mut game = orthodox();
    for played in ["e2e4", "b8c6", "d1g4", "g8f6", "f1a6", "f6g4"] {
        game.play(played.parse().unwrap()).unwrap();
    }
    let review = review(game.catalogue(), game.turns(), &NEVER, |_| ()).unwrap();
    let point = review.turning_points.iter().find(|point| point.turn == 5);
    assert_eq!(point.map(|point| point.severity), Some(Severity::Blunder));
}

#[test]
fn one_blunder_shows_in_the_accuracy_of_a_long_game() {
    let with = |blunders: usize| {
        let losses = (0..30).map(|number| if number < blunders { 0.6 } else { 0.0 });
        super::review::accuracy(losses).unwrap()
    };
    assert_eq!(with(0), 100);
    assert!(with(2) < with(1) && with(1) < 90);
    assert_eq!(super::review::accuracy(std::iter::empty()), None);
}

fn key(rules: &Arc<Rulebook>, position: &Position) -> Key {
    Key::of(&Analysis::of_checked(rules, position).board)
}

/// Every smallest change to a unit that a rule could tell.
fn changed_pieces(piece: &Piece) -> Vec<Piece> {
    let changes: [fn(&mut Piece); 14] = [
        |it| it.side = it.side.other(),
        |it| it.kind = if it.kind == "Dummy" { "Pawn" } else { "Dummy" }.into(),
        |it| it.value += 1,
        |it| it.moved ^= true,
        |it| it.statuses.frozen += 1,
        |it| it.statuses.petrified += 1,
        |it| it.statuses.poisoned += 1,
        |it| (it.statuses.compelled, it.heading) = (99, Some(Offset::new(0, 1))),
        |it| (it.statuses.compelled, it.heading) = (99, Some(Offset::new(1, 0))),
        |it| it.enchanted += 1,
        |it| it.nullified ^= true,
        |it| it.voided ^= true,
        |it| it.original_king ^= true,
        |it| {
            let map = Catalogue::built_in()
                .get("ChaosPortal")
                .unwrap()
                .moves
                .rewritten(Rewrite::BreakArmour);
            it.moves = it.moves.is_none().then(|| Arc::new(map));
        },
    ];
    changes.map(|change| altered(piece, change)).into()
}

/// The same for the rest of a position. The pattern has no `..`, so a new field cannot be missed.
fn changed_positions(position: &Position) -> Vec<Position> {
    let Position {
        ply: _,
        morale: _,
        pieces: _,
        marks: _,
        death_squares: _,
        graveyard: _,
        has_lost: _,
        decay: _,
        king_drain: _,
        outcome: _,
        next_id: _,
    } = position;
    let mut changed = vec![
        altered(position, |it| it.ply += 1),
        altered(position, |it| it.ply += 2),
        altered(position, |it| it.decay ^= true),
        altered(position, |it| it.king_drain ^= true),
        altered(position, |it| _ = it.pieces.pop()),
    ];
    for side in Side::BOTH {
        changed.push(altered(position, |it| it.morale[side] += 1));
        changed.push(altered(position, |it| it.has_lost[side] ^= true));
        let free = (!position.death_squares[side]).first().unwrap();
        changed.push(altered(position, |it| it.death_squares[side].insert(free)));
        for order in [["Rook", "Knight"], ["Knight", "Rook"]] {
            changed.push(altered(position, |it| {
                it.graveyard[side].extend(order.map(String::from))
            }));
        }
        for (at, due, tier) in [
            ("a1", 900, 0),
            ("a2", 900, 0),
            ("a1", 901, 0),
            ("a1", 900, 1),
        ] {
            let mark = Mark {
                at: square(at),
                kind: MarkKind::Butterfly,
                due,
                side,
                tier,
            };
            changed.push(altered(position, |it| it.marks = vec![mark]));
        }
    }
    for kind in [MarkKind::Thunder, MarkKind::Meteor] {
        let mark = Mark {
            at: square("a1"),
            kind,
            due: 900,
            side: Side::White,
            tier: 0,
        };
        changed.push(altered(position, |it| it.marks = vec![mark]));
    }
    changed
}

fn altered<T: Clone>(original: &T, change: impl FnOnce(&mut T)) -> T {
    let mut copy = original.clone();
    change(&mut copy);
    copy
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_running_hash_is_that_of_the_position_whatever_its_ids(seed: u32) {
        for now in random_line(seed.into(), 80) {
            let renumbered = altered(&now.position(), |it| {
                it.next_id += 100;
                it.pieces.iter_mut().for_each(|piece| piece.id = UnitId(piece.id.0 + 100));
            });
            prop_assert_eq!(Key::of(&now.board), key(&now.rules, &renumbered));
        }
    }

    #[test]
    fn every_change_that_a_rule_could_tell_changes_the_key(seed: u32, plies in 1..80usize) {
        let line = random_line(seed.into(), plies);
        prop_assume!(!line.is_empty());
        let (rules, position) = (&line[line.len() - 1].rules, line[line.len() - 1].position());
        let mut variants = changed_positions(&position);
        for (number, piece) in position.pieces.iter().enumerate() {
            let pieces = changed_pieces(piece).into_iter();
            variants.extend(pieces.map(|piece| altered(&position, |it| it.pieces[number] = piece)));
            let free = Square::all().find(|&at| position.piece(at).is_none());
            variants.extend(free.map(|at| altered(&position, |it| it.pieces[number].at = at)));
        }
        let mut seen = HashMap::from([(key(rules, &position), position)]);
        for variant in variants {
            prop_assert_eq!(seen.insert(key(rules, &variant), variant), None);
        }
    }
}
