//! The built-in puzzles, proved, and the attempts that a player makes at them.

use std::collections::BTreeSet;

use super::*;

fn built_in() -> Vec<Puzzle> {
    let (folder, mut notices) = (tempfile::tempdir().unwrap(), Vec::new());
    let puzzles = Puzzle::all(&Home::at(folder.path()), &mut notices);
    assert_eq!(notices, []);
    puzzles
}

fn mv(text: &str) -> Move {
    text.parse().unwrap()
}

/// The Knight wins by forking the King and the Rook from c7, and in no other way.
fn fork(solution: &str) -> Puzzle {
    let solution: Vec<_> = solution.split_whitespace().collect();
    let text = format!(
        r#"Puzzle(version: 1, name: "Fork", rule: "Forks", solution: {solution:?}, position: Chess(
            version: 1, ply: 3, white: {{"h2": "King", "d5": "Knight"}}, black: {{"e8": "King", "a6": "Rook"}}))"#
    );
    Puzzle::from_source(&Source::new("fork.ron", text)).unwrap()
}

fn session(puzzle: &Puzzle) -> PuzzleSession {
    PuzzleSession::new(puzzle, &Catalogue::built_in()).unwrap()
}

#[test]
fn every_puzzle_has_exactly_one_solution_in_which_its_rule_acts() {
    for puzzle in built_in() {
        assert!(puzzle.fires.is_some(), "{}", puzzle.id);
        assert_eq!(
            puzzle.prove(&Catalogue::built_in()),
            Ok(()),
            "{}",
            puzzle.id
        );
    }
}

#[test]
fn forty_puzzles_on_forty_rules_grow_longer() {
    let puzzles = built_in();
    assert_eq!(
        puzzles
            .iter()
            .map(|puzzle| &puzzle.rule)
            .collect::<BTreeSet<_>>()
            .len(),
        40
    );
    assert!(puzzles.is_sorted_by_key(Puzzle::length));
    assert!(puzzles.iter().filter(|puzzle| puzzle.length() >= 3).count() >= 20);
}

#[test]
fn hints_lead_through_every_puzzle() {
    for puzzle in built_in() {
        let mut attempt = session(&puzzle);
        for left in (1..=puzzle.length()).rev() {
            assert_eq!(
                (attempt.state(), attempt.moves_left()),
                (Attempt::Solving, left)
            );
            let hint = attempt.hint().unwrap();
            attempt.play(hint).unwrap();
        }
        assert_eq!(attempt.state(), Attempt::Solved, "{}", puzzle.id);
        assert!(!attempt.is_clean());
    }
}

#[test]
fn an_unaided_solution_is_clean_and_an_illegal_move_costs_nothing() {
    let mut attempt = session(&fork("d5c7 e8d7 c7a6"));
    assert!(attempt.play(mv("d5d6")).is_err());
    assert_eq!(attempt.play(mv("d5c7")), Ok(Attempt::Solving));
    assert_eq!(attempt.play(mv("c7a6")), Ok(Attempt::Solved));
    assert!(attempt.is_clean());
}

#[test]
fn a_wrong_move_is_refuted_and_can_be_taken_back() {
    let mut attempt = session(&fork("d5c7 e8d7 c7a6"));
    assert_eq!(attempt.play(mv("d5f6")), Ok(Attempt::Failed));
    // Of the replies that escape, the harshest takes the Knight.
    assert_eq!(attempt.game().moves().last(), Some(mv("a6f6")));
    assert_eq!(attempt.hint(), None);
    attempt.take_back();
    assert_eq!(attempt.play(mv("d5c7")), Ok(Attempt::Solving));
    assert_eq!(attempt.play(mv("h2h3")), Ok(Attempt::Failed));
    attempt.take_back();
    assert_eq!(attempt.game().moves().count(), 2);
    attempt.restart();
    assert_eq!(
        (attempt.game().moves().count(), attempt.is_clean()),
        (0, false)
    );
}

#[test]
fn an_unsound_puzzle_is_told_its_problem() {
    assert_eq!(fork("d5c7 e8d7 c7a6").prove(&Catalogue::built_in()), Ok(()));
    let mut two_knights = fork("d5c7 e8d7 c7a6");
    two_knights
        .position
        .white
        .insert("b5".parse().unwrap(), "Knight".to_owned());
    let mut wrong_rule = fork("d5c7 e8d7 c7a6");
    wrong_rule.fires = Some(Cause::Decay);
    let cases = [
        (fork(""), "from 1 to 6 moves"),
        (fork("d5d6"), "d5d6 cannot be played"),
        (fork("d5c7"), "does not end with White winning"),
        (fork("d5b4 e8e7 b4a6"), "d5b4 does not win in time"),
        (two_knights, "so does b5c7"),
        (wrong_rule, "does nothing in the solution"),
    ];
    for (puzzle, expected) in cases {
        let problem = puzzle
            .prove(&Catalogue::built_in())
            .unwrap_err()
            .to_string();
        assert!(problem.contains(expected), "{problem}");
    }
}
