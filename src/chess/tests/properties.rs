//! What holds in every game, tried on seeded random ones. `soak` makes the checks of each turn.

use std::collections::HashSet;

use strum::IntoEnumIterator;

use super::scenario::{Trial, scenario, units};
use crate::chess::{
    Action, Catalogue, Cause, Code, Game, Level, MatchOptions, Move, PerSide, Save, Side, Square,
    random_level, soak,
};
use crate::files::{Document, Source};

#[track_caller]
fn soaked(level: &Level, seed: u64) -> Game {
    soak(level, &Catalogue::built_in(), seed)
        .unwrap_or_else(|breach| panic!("seed {seed}: {breach}"))
}

fn random_game(seed: u64) -> Game {
    soaked(&random_level(&Catalogue::built_in(), seed), seed)
}

/// A level with `unit(square)` on each square, White's on the lower four ranks.
fn board_of(unit: impl Fn(Square) -> Option<&'static str>) -> Level {
    let half = |side| {
        let squares = Square::all().filter(|at| at.rank_of(side) < 4);
        squares
            .filter_map(|at| Some((at, unit(at)?.to_owned())))
            .collect()
    };
    let bonus = PerSide {
        white: 300,
        black: 300,
    };
    Level {
        bonus,
        white: half(Side::White),
        black: half(Side::Black),
        ..Level::default()
    }
}

#[test]
fn random_games_keep_every_invariant_and_reach_nearly_every_action() {
    let mut causes = HashSet::new();
    for game in (0..60).map(random_game) {
        causes.extend(
            game.turns()
                .iter()
                .flat_map(|turn| &turn.events)
                .map(|event| event.cause),
        );
    }
    let missed: Vec<_> = Action::iter()
        .filter(|&action| !causes.contains(&Cause::Action(action)))
        .collect();
    assert!(missed.len() <= 8, "the games never used {missed:?}");
}

#[test]
fn a_saved_game_opens_as_it_was_and_plays_on_alike() {
    for mut game in (100..108).map(random_game) {
        let rest: Vec<_> = game.moves().skip(30).take(10).collect();
        game.rewind(30);
        let text = Save::of(&game, MatchOptions::default()).to_ron().unwrap();
        let mut opened = Save::parse(&Source::new("save.ron", text))
            .unwrap()
            .open()
            .unwrap();
        assert_eq!(opened.turns(), game.turns());
        for chosen in rest {
            assert_eq!(opened.play(chosen), game.play(chosen));
        }
    }
}

#[test]
fn a_community_code_reproduces_its_game() {
    for game in (200..212).step_by(2).map(random_game) {
        let text = Code::of(&game, &PerSide::default()).unwrap().to_string();
        let level = Code::parse(&text, game.catalogue()).unwrap().level;
        assert_eq!(
            Game::new(&level, game.catalogue()).unwrap().turns(),
            game.turns()
        );
    }
}

#[test]
fn summons_can_fill_the_board() {
    // Each mage raises a pillar on the free square diagonally beside it, until none is free.
    let level = board_of(|at| (at.file() % 2 == 0).then_some("StoneMage"));
    let mut trial = Trial::of(&level);
    while trial.position().pieces.len() < 64 {
        let summons = |&chosen: &Move| {
            matches!(chosen, Move::Act { from, to }
                if (to - from).dx.abs() == 1 && (to - from).dy.abs() == 1 && trial.position().piece(to).is_none())
        };
        let legal = trial.legal_moves();
        let keeps_still =
            |&chosen: &Move| matches!(chosen, Move::Act { from, to } if from.file() == to.file());
        let chosen = legal
            .iter()
            .copied()
            .find(summons)
            .or(legal.iter().copied().find(keeps_still));
        trial.play(&chosen.unwrap().to_string());
    }
    let pillars = trial
        .position()
        .pieces
        .iter()
        .filter(|piece| piece.kind == "StonePillar");
    assert_eq!(pillars.count(), 32);
    soaked(
        &Level {
            moves: trial.game.moves().collect(),
            ..level
        },
        1,
    );
}

#[test]
fn boards_packed_with_summoners_and_things_that_burst_play_on() {
    let crowd = [
        "Dryad+++",
        "GiantSlime+++",
        "Lich+++",
        "Phoenix",
        "Aquarius",
        "Dove",
        "Tombstone+++",
        "Gemini",
        "Toad",
    ];
    for seed in 0..3 {
        let game = soaked(
            &board_of(|at| Some(crowd[(at.index() + seed) % crowd.len()])),
            seed as u64,
        );
        assert!(game.moves().count() > 20);
    }
}

#[test]
fn a_board_of_kings_plays_to_its_end() {
    let game = soaked(&board_of(|_| Some("King")), 1);
    let loser = game.outcome().unwrap().winner.unwrap().other();
    // 300 morale pays for twelve Kings.
    assert_eq!(
        game.position()
            .pieces
            .iter()
            .filter(|piece| piece.side == loser)
            .count(),
        32 - 12
    );
}

#[test]
fn when_nobody_can_act_and_nothing_drains_both_pass_for_ever() {
    let still = scenario("Tree a1", "Tree a8")
        .kingless(Side::White)
        .kingless(Side::Black);
    let trial = still
        .with(|level| (level.decay, level.king_drain) = (false, false))
        .start();
    let game = soaked(trial.game.level(), 1);
    assert!(game.moves().count() > 100 && game.moves().all(|chosen| chosen == Move::Pass));
    assert_eq!(game.outcome(), None);
}

#[test]
fn every_unit_in_every_tier_plays_alike_on_both_stores() {
    let catalogue = Catalogue::built_in();
    for kind in catalogue.kinds() {
        let mut level = Level {
            ply: 3,
            bonus: PerSide {
                white: 99,
                black: 99,
            },
            ..Level::default()
        };
        level.white = units(&format!("King h1, Rook c3, Pawn e4, {} d4", kind.name));
        level.black = units("King h8, Rook d5, Pawn e5, Wisp c6, Knight b6, Pawn d7");
        let mut trial = Trial::of(&level);
        // One move of each action is enough.
        let mut choices = trial.game.analysis().choices("d4".parse().unwrap());
        choices.sort_by_key(|choice| (choice.action, trial.position().piece(choice.to).is_none()));
        choices.dedup_by_key(|choice| choice.action);
        let flat = trial.game.analysis();
        for chosen in choices.into_iter().map(Move::from) {
            assert_eq!(
                trial.game.play(chosen).unwrap(),
                &flat.preview(chosen).unwrap(),
                "{}",
                kind.name
            );
            assert!(trial.game.undo());
        }
    }
}
