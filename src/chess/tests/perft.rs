//! Counts of move sequences, which check move generation and upkeep together.

use super::scenario::Trial;
use crate::chess::Level;
use crate::files::{Document, built_in};

fn level(name: &str) -> Trial {
    Trial::of(&Level::parse(&built_in(&format!("levels/chess/{name}.ron")).unwrap()).unwrap())
}

fn counts(name: &str, depth: usize) -> Vec<u64> {
    let analysis = level(name).game.analysis();
    (1..=depth).map(|depth| analysis.perft(depth)).collect()
}

#[test]
fn the_orthodox_array_has_its_known_counts() {
    assert_eq!(counts("classic", 4), [20, 400, 8902, 197_742]);
}

#[test]
fn muster_has_its_known_counts() {
    assert_eq!(counts("muster", 3), [60, 1695, 103_697]);
}

/// Worked out unit by unit from the move maps.
#[test]
fn each_unit_in_the_brawl_has_the_moves_that_its_rules_give() {
    level("brawl")
        .reaches("a5", "a4 a6 b5 d6")
        .reaches("b1", "a1 a2 b2 c1 c2")
        .reaches("b4", "b5 c5 d1 d7 e2 e4")
        .reaches("b7", "a8 b8 c8")
        .reaches("c2", "")
        .reaches("c3", "b2 b3 c4 d2")
        .reaches("d3", "c4 d1 d2 e2 e4 f1")
        .reaches("d4", "b3 d5 e2 f3")
        .reaches("e1", "b1 d1 d2 e2 f1 f2 h1")
        .reaches("e3", "")
        .reaches("f4", "d2 e4 e5 f2 f3 f5 f6 g4 g5 h2")
        .reaches("g2", "f1 f3 h3")
        .reaches("g3", "f3 g4 g6 h3")
        .reaches("h1", "f1 g1 h2 h3 h4")
        .reaches("h5", "g4 g5 g6 h4 h6");
}
