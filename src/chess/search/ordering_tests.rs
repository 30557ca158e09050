//! What the search makes of moves before it tries them.

use std::sync::atomic::AtomicBool;

use super::ordering::{Candidate, MoveClass};
use super::tests::random_line;
use super::transpositions::TranspositionTable;
use super::worker::{Memory, Worker};
use super::{Control, Limits, Weakness};
use crate::chess::tests::scenario::{scenario, square};
use crate::chess::{Analysis, Move};

fn candidates(now: &Analysis) -> Vec<Candidate> {
    let (table, never) = (TranspositionTable::new(), AtomicBool::new(false));
    let control = Control::new(Limits::default(), Weakness::default(), &[], &never);
    let mut memory = Memory::new(&now.rules);
    let mut worker = Worker::new(now, &table, &control, &mut memory);
    let (sorter, candidates) = worker.sorter(0);
    sorter.list_all(candidates);
    candidates.clone()
}

fn class(white: &str, black: &str, mv: &str) -> MoveClass {
    let all = candidates(&scenario(white, black).start().game.analysis());
    let is_it = |it: &&Candidate| Move::from(it.choice).to_string() == mv;
    all.iter().find(is_it).unwrap().class
}

#[test]
fn the_stages_list_every_legal_move_once() {
    for now in (0..12).flat_map(|seed| random_line(seed, 60).into_iter().step_by(5)) {
        let mut listed = Vec::from_iter(candidates(&now).iter().map(|it| Move::from(it.choice)));
        listed.sort_unstable();
        let mut legal = now.legal_moves();
        legal.retain(|&mv| mv != Move::Pass);
        assert_eq!(listed, legal, "{:?}", now.position());
    }
}

#[test]
fn a_defender_counts_only_if_the_rules_let_it_take_back() {
    // A Behemoth is proof against minions, and an Antimage against magic. A Frog must have a
    // square to land on.
    for (killer, defender, expected) in [
        ("Rook a4", "Pawn b6", MoveClass::Costly),
        ("Behemoth a4", "Pawn b6", MoveClass::Gain),
        ("Rook a4", "Spider b5", MoveClass::Costly),
        ("Antimage a4", "Spider b5", MoveClass::Gain),
        ("Rook a4", "Frog b6", MoveClass::Gain),
    ] {
        let black = format!("Pawn a5, {defender}");
        assert_eq!(
            class(killer, &black, "a4a5"),
            expected,
            "{killer}, {defender}"
        );
    }
}

#[test]
fn a_pinned_unit_may_only_keep_to_its_line() {
    let class = |mv| class("King d1, Rook d3", "Rook d6, Pawn g3", mv);
    assert_eq!(class("d3c3"), MoveClass::Reckless);
    assert_eq!(class("d3g3"), MoveClass::Reckless);
    assert_eq!(class("d3d2"), MoveClass::Quiet);
    assert_eq!(class("d3d6"), MoveClass::Gain);
}

#[test]
fn a_pinned_unit_may_still_shoot() {
    let shot = class("King d1, Ranger d3", "Rook d6, Knight f5", "d3f5");
    assert_eq!(shot, MoveClass::Gain);
}

#[test]
fn a_unit_that_steps_off_an_allys_line_to_the_king_gives_check() {
    let trial = scenario("Rook d1, Knight d4, Pawn a2", "King d8").start();
    for candidate in candidates(&trial.game.analysis()) {
        let is_knight = candidate.choice.from == square("d4");
        assert_eq!(candidate.is_check, is_knight, "{candidate:?}");
    }
    // A Pawn's step keeps it on the line.
    let trial = scenario("Rook d1, Pawn d4", "King d8").start();
    assert!(
        !candidates(&trial.game.analysis())
            .iter()
            .any(|it| it.is_check)
    );
}
