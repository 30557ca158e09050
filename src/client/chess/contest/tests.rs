//! The terms of a match: clocks, undo, rematches and playing on.

use std::time::Duration;

use super::*;
use crate::chess::{Strength, TimeControl};
use crate::client::chess::testing::{game, square};
use crate::files::{Document, Source};

fn contest(options: MatchOptions, moves: &str) -> Contest {
    let mut contest = Contest::new(game("e1 King, a1 Rook", "e8 King, h8 Rook"), options);
    for chosen in moves.split_whitespace() {
        contest.play(chosen.parse().unwrap()).unwrap();
    }
    contest
}

fn timed() -> MatchOptions {
    MatchOptions {
        time: Some(TimeControl {
            minutes: 1,
            extra_seconds: 0,
        }),
        ..MatchOptions::default()
    }
}

fn against_the_computer() -> MatchOptions {
    MatchOptions {
        computers: PerSide {
            white: None,
            black: Some(Strength::Club),
        },
        ..MatchOptions::default()
    }
}

#[test]
fn the_clock_waits_for_the_first_move_and_for_effects() {
    let (mut contest, start) = (contest(timed(), ""), Instant::now());
    let after = |seconds| start + Duration::from_secs(seconds);
    contest.tick(start, false);
    contest.tick(after(100), false);
    contest.play("a1a2".parse().unwrap()).unwrap();
    contest.tick(after(101), true);
    contest.tick(after(200), false);
    contest.tick(after(205), false);
    assert_eq!(
        contest.save().options.clocks_ms,
        Some(PerSide {
            white: 60_000,
            black: 55_000
        })
    );
    assert_eq!(
        contest.tick(after(260), false),
        Some(Alarm::Out(Side::Black))
    );
    assert_eq!(contest.game.outcome().unwrap().winner, Some(Side::White));
    assert!(!contest.can_undo());
}

#[test]
fn undo_takes_back_the_computers_answer_too() {
    for (options, moves, left) in [
        (MatchOptions::default(), "a1a2 h8h7 a2a3 h7h6", 3),
        (against_the_computer(), "a1a2 h8h7 a2a3 h7h6", 2),
        (against_the_computer(), "a1a2 h8h7 a2a3", 2),
    ] {
        let mut contest = contest(options, moves);
        contest.undo();
        assert_eq!(contest.game.moves().count(), left);
    }
}

#[test]
fn undo_needs_its_aid_and_cannot_reopen_a_rated_game() {
    let mut strict = MatchOptions::default();
    strict.aids.undo = false;
    assert!(!contest(strict, "a1a2").can_undo());
    let to_the_end = "a1a8 h8h7 a8e8";
    assert!(contest(MatchOptions::default(), to_the_end).can_undo());
    assert!(
        !contest(
            MatchOptions {
                rated: true,
                ..MatchOptions::default()
            },
            to_the_end
        )
        .can_undo()
    );
}

#[test]
fn playing_on_from_a_replay_leaves_the_match_as_it_was() {
    let finished = contest(
        MatchOptions {
            rated: true,
            ..MatchOptions::default()
        },
        "a1a8 h8h7 a8e8",
    );
    let branch = finished.branch(1);
    assert_eq!(
        (branch.mover(), branch.options.rated),
        (Some(Side::Black), false)
    );
    assert_eq!((finished.mover(), finished.game.moves().count()), (None, 3));
}

#[test]
fn in_a_rematch_armies_and_handicaps_change_colour_with_their_players() {
    let mut strong = Army::orthodox();
    strong.units.insert(square("a1"), "Rook+".to_owned());
    let options = MatchOptions {
        own_armies: true,
        handicap: PerSide { white: 0, black: 9 },
        ..against_the_computer()
    };
    let first = Contest::start(
        Level::of_armies(&strong, &Army::orthodox()),
        options,
        &Catalogue::built_in(),
    )
    .unwrap();
    let second = first.rematch(1).unwrap();
    assert_eq!(second.options.lone_person(), Some(Side::Black));
    assert_eq!(
        second.game.position().piece(square("h8")).unwrap().kind,
        "Rook+"
    );
    assert_eq!(second.game.position().morale.white, 77 + 9);
    assert_eq!(second.game.level().bonus.black, 0);
}

#[test]
fn a_save_keeps_the_terms_of_the_match() {
    let options = MatchOptions {
        seed: u64::MAX,
        time: timed().time,
        ..against_the_computer()
    };
    let saved = contest(options.clone(), "a1a2").save().to_ron().unwrap();
    let opened = Save::parse(&Source::new("save", saved)).unwrap();
    assert_eq!(
        opened.options,
        MatchOptions {
            clocks_ms: Some(PerSide {
                white: 60_000,
                black: 60_000
            }),
            ..options
        }
    );
}

#[test]
fn a_resumed_clock_waits_for_a_player_and_refunds_nothing() {
    let (mut first, start) = (contest(timed(), "a1a2"), Instant::now());
    let after = |seconds| start + Duration::from_secs(seconds);
    first.tick(start, false);
    first.tick(after(20), false);
    let save = first.save();
    let mut resumed = Contest::new(save.open().unwrap(), save.options);
    resumed.tick(after(100), false);
    resumed.tick(after(200), false);
    resumed.is_waiting = false;
    resumed.tick(after(300), false);
    resumed.tick(after(305), false);
    assert_eq!(
        resumed.clock.unwrap().left(Side::Black),
        Duration::from_secs(60 - 20 - 5)
    );
}

#[test]
fn redo_brings_back_all_that_was_undone_until_another_move_is_made() {
    let mut contest = contest(against_the_computer(), "a1a2 h8h7 a2a3 h7h6");
    let whole = contest.game.position().clone();
    contest.undo();
    contest.undo();
    assert_eq!((contest.redo(), contest.redo()), (Ok(()), Ok(())));
    assert_eq!(*contest.game.position(), whole);
    contest.undo();
    contest.play("a2a4".parse().unwrap()).unwrap();
    assert!(!contest.can_redo());
}

#[test]
fn undo_reopens_a_drawn_or_resigned_game_with_all_its_moves_unless_it_is_rated() {
    for end in [Game::agree_draw, |game: &mut Game| game.resign(Side::White)] {
        for (rated, mover) in [(false, Some(Side::White)), (true, None)] {
            let mut contest = contest(
                MatchOptions {
                    rated,
                    ..MatchOptions::default()
                },
                "a1a2 h8h7",
            );
            end(&mut contest.game);
            contest.undo();
            assert_eq!((contest.mover(), contest.game.moves().count()), (mover, 2));
        }
    }
}
