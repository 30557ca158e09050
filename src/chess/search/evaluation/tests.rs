//! What the evaluation must see, whatever its weights have been fitted to.

use super::{ProfileCache, Survey};
use crate::chess::Side;
use crate::chess::tests::scenario::{Scenario, scenario, square};

/// The survey of a position, and its score for White.
fn survey(scenario: Scenario) -> (Survey, i32) {
    let (now, mut survey) = (scenario.start().game.analysis(), Survey::empty());
    let score = survey.evaluate(now.judge(), &ProfileCache::new(&now.rules));
    (survey, score)
}

#[test]
fn a_lead_that_cannot_catch_the_king_counts_for_little_unless_decay_will_end_the_game() {
    let score = |white, decay| survey(scenario(white, "King e6").with(|it| it.decay = decay)).1;
    let (bishop, rook) = ("King e3, Bishop c3", "King e3, Rook c3");
    assert!(3 * score(bishop, false) < score(bishop, true));
    assert!(3 * score(bishop, false) < score(rook, false));
}

#[test]
fn a_champion_backs_up_another_only_along_their_line() {
    let is_backed = |white, at| {
        let (survey, _) = survey(scenario(white, "Pawn h7"));
        survey.camp(Side::White).strikes.twice.contains(square(at))
    };
    assert!(is_backed("Bishop b1, Queen d3", "h7"));
    assert!(!is_backed("Bishop b1, Queen d3", "d7"));
    assert!(!is_backed("Bishop b1, Rook d3", "h7"));
    assert!(!is_backed("Bishop b1, Pawn c2, Queen d3", "h7"));
}
