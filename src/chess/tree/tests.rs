//! Variations: how they branch, change places, read as text and are kept.

use super::*;
use crate::chess::{Army, Level, Side};
use crate::files::{Document, Source};

fn game(moves: &str) -> Game {
    let army = Army::orthodox();
    let level = Level {
        name: "Test".into(),
        about: String::new(),
        moves: moves
            .split_whitespace()
            .map(|mv| mv.parse().unwrap())
            .collect(),
        ..Level::of_armies(&army, &army)
    };
    Game::new(&level, &Catalogue::built_in()).unwrap()
}

/// Follows moves from the start, adding those that are new.
fn follow(tree: &mut GameTree, moves: &str) -> NodeId {
    let moves = moves.split_whitespace();
    moves.fold(NodeId::ROOT, |id, mv| {
        tree.play(id, mv.parse().unwrap()).unwrap()
    })
}

fn main_line(tree: &GameTree) -> String {
    let moves: Vec<_> = tree.main_game().moves().map(String::from).collect();
    moves.join(" ")
}

/// 1. e4 e5 (1… c5 2. Nf3 (2. c3)) 2. d4
fn branched() -> GameTree {
    let mut tree = GameTree::new(game("e2e4 e7e5 d2d4"), MatchOptions::default());
    follow(&mut tree, "e2e4 c7c5 g1f3");
    follow(&mut tree, "e2e4 c7c5 c2c3");
    tree
}

#[test]
fn a_new_move_starts_a_variation_and_leaves_the_game_alone() {
    let mut tree = branched();
    assert_eq!(
        (main_line(&tree).as_str(), tree.move_count()),
        ("e2e4 e7e5 d2d4", 6)
    );
    let end = follow(&mut tree, "e2e4 c7c5 g1f3");
    assert_eq!(tree.move_count(), 6, "known moves are only followed");
    assert_eq!(tree.game_to(end).turns(), game("e2e4 c7c5 g1f3").turns());
    let refused = tree.play(end, "e4e5".parse().unwrap());
    assert_eq!(refused, Err(Refusal::NotYourTurn(Side::Black).into()));
}

#[test]
fn promoting_lifts_a_variation_one_level_at_a_time() {
    let mut tree = branched();
    let deepest = follow(&mut tree, "e2e4 c7c5 c2c3");
    let mut at_once = tree.clone();
    tree.promote(deepest);
    assert_eq!(main_line(&tree), "e2e4 e7e5 d2d4");
    tree.promote(deepest);
    assert_eq!(main_line(&tree), "e2e4 c7c5 c2c3");
    at_once.make_main_line(deepest);
    assert_eq!(at_once.passages(), tree.passages());
}

#[test]
fn deleting_takes_all_that_follows_and_the_next_variation_steps_up() {
    let mut tree = branched();
    let e5 = follow(&mut tree, "e2e4 e7e5");
    assert_eq!(tree.delete(e5), 2);
    assert_eq!(
        (main_line(&tree).as_str(), tree.move_count()),
        ("e2e4 c7c5 g1f3", 4)
    );
}

#[test]
fn alternatives_go_round_the_nearest_fork() {
    let mut tree = branched();
    let [e4, d4, c5, f3, c3] = [
        "e2e4",
        "e2e4 e7e5 d2d4",
        "e2e4 c7c5",
        "e2e4 c7c5 g1f3",
        "e2e4 c7c5 c2c3",
    ]
    .map(|moves| follow(&mut tree, moves));
    assert_eq!(tree.alternative(d4, 1), Some(c5));
    assert_eq!(tree.alternative(f3, -1), Some(c3));
    assert_eq!(tree.alternative(e4, 1), None);
}

#[test]
fn play_goes_on_past_a_resignation() {
    let mut resigned = game("e2e4");
    resigned.resign(Side::Black);
    let mut tree = GameTree::new(resigned, MatchOptions::default());
    assert_eq!(
        tree.outcome().map(|it| it.reason),
        Some(Ending::Resignation)
    );
    follow(&mut tree, "e2e4 e7e5");
    assert_eq!(tree.outcome(), None);
}

const BRANCHED_TEXT: &str = "\
White v Black
Test

1. Pawn e2–e4, Pawn e7–e5
    or 1… Pawn c7–c5!?
       (Sharper.)
    2. Knight g1–f3
        or 2. Pawn c2–c3
2. Pawn d2–d4";

fn annotated() -> GameTree {
    let mut tree = branched();
    let c5 = follow(&mut tree, "e2e4 c7c5");
    *tree.annotation_mut(c5) = Annotation {
        sign: "!?".into(),
        comment: "Sharper.".into(),
    };
    tree
}

#[test]
fn the_text_gives_each_variation_after_the_move_that_it_replaces() {
    assert_eq!(annotated().to_text(), BRANCHED_TEXT);
}

#[test]
fn a_saved_analysis_opens_whole_and_a_damaged_one_names_its_move() {
    let text = SavedAnalysis::of(&annotated()).to_ron().unwrap();
    let load = |text: String| SavedAnalysis::load(&Source::new("a.ron", text));
    assert_eq!(load(text.clone()).unwrap().to_text(), BRANCHED_TEXT);
    let error = load(text.replace("c2c3", "c2c6")).err().unwrap();
    assert_eq!(
        error.cause,
        format!("move 6, c2c6: {}", Refusal::OutOfReach)
    );
    assert!(load(text.replace("after: 4", "after: 40")).is_err());
}

#[test]
fn variations_carry_over_to_the_same_game_and_to_no_other() {
    let (saved, options) = (SavedAnalysis::of(&annotated()), MatchOptions::default());
    let longer = saved
        .carried_over(&game("e2e4 e7e5 d2d4 e5d4"), &options)
        .unwrap();
    assert_eq!(longer.to_text(), format!("{BRANCHED_TEXT}, Pawn takes d4"));
    assert!(
        saved
            .carried_over(&game("e2e4 e7e6 d2d4"), &options)
            .is_none()
    );
}
