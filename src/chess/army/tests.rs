//! What makes an army legal, and what it costs.

use std::collections::BTreeSet;

use super::*;
use crate::chess::Game;
use crate::chess::tests::scenario::{square, units};
use crate::files::{Home, Notice};

fn orthodox_with(changes: &str) -> Army {
    let mut army = Army::orthodox();
    army.units.extend(units(changes));
    army
}

fn problems(army: &Army) -> Vec<String> {
    let problems = army.problems(&Catalogue::built_in(), BUDGET);
    problems.iter().map(ToString::to_string).collect()
}

#[test]
fn the_orthodox_army_is_legal_and_costs_77() {
    assert_eq!(Army::orthodox().cost(&Catalogue::built_in()), 77);
    assert_eq!(problems(&Army::orthodox()), [""; 0]);
}

#[test]
fn an_army_may_cost_100_and_no_more() {
    assert_eq!(
        problems(&orthodox_with("Queen a1, Queen h1, Pawn+++ a2, Pawn++ b2")),
        [""; 0]
    );
    assert_eq!(
        problems(&orthodox_with("Queen a1, Queen h1, Pawn+++ a2, Pawn+++ b2")),
        ["The army costs 101, which is 1 over the budget of 100."]
    );
}

#[test]
fn each_problem_says_what_is_wrong_and_where() {
    let mut army = orthodox_with("Pawn a1, Knight a2, GeminiTwin b1, Rok c1, Pawn d3, King h1");
    army.units.remove(&square("g2"));
    let expected = [
        "Pawn on a1 belongs on the second rank.",
        "Knight on a2 belongs on the first rank.",
        "GeminiTwin on b1 cannot be recruited.",
        "c1: unknown unit \"Rok\"; did you mean \"Rook\"?",
        "d3 is outside the army's two ranks.",
        "g2 is empty; it needs a minion.",
        "There is a second King on h1.",
    ];
    assert_eq!(problems(&army), expected);
    assert_eq!(
        problems(&orthodox_with("Rook e1")),
        ["The army has no King."]
    );
}

#[test]
fn blacks_army_is_turned_half_a_circle_and_back() {
    let black = orthodox_with("Wisp a1, Frog b2");
    let level = Level::of_armies(&Army::orthodox(), &black);
    for (at, name) in units("King d8, Queen e8, Wisp h8, Frog g7") {
        assert_eq!(level.black[&at], name);
    }
    assert_eq!(Army::of(&level, Side::Black).units, black.units);
    assert_eq!(Army::of(&level, Side::White).units, Army::orthodox().units);
}

#[test]
fn twelve_themed_armies_are_legal_and_can_meet() {
    let themed = Army::themed();
    assert_eq!(
        themed
            .iter()
            .map(|army| &army.name)
            .collect::<BTreeSet<_>>()
            .len(),
        12
    );
    for army in &themed {
        assert_eq!(problems(army), [""; 0], "{}", army.name);
        let game = Game::new(&Level::of_armies(army, army), &Catalogue::built_in()).unwrap();
        assert!(game.legal_moves().len() > 10, "{}", army.name);
    }
}

#[test]
fn a_random_army_is_legal_and_follows_its_seed() {
    let catalogue = Catalogue::built_in();
    let mut seen = BTreeSet::new();
    for (seed, budget) in (0..60).zip([0, 40, 100, 160].into_iter().cycle()) {
        let army = Army::random(&catalogue, budget, seed);
        assert_eq!(army.problems(&catalogue, budget), []);
        assert!(army.cost(&catalogue) >= budget / 2);
        assert_eq!(army, Army::random(&catalogue, budget, seed));
        seen.insert(army.units);
    }
    assert!(seen.len() >= 45);
}

#[test]
fn a_players_random_army_spends_nearly_all_its_budget() {
    let catalogue = Catalogue::built_in();
    for seed in 0..20 {
        let army = Army::default().well_filled(&catalogue, BUDGET, seed);
        assert_eq!(problems(&army), [""; 0]);
        assert!(army.cost(&catalogue) >= BUDGET - 5);
    }
}

#[test]
fn filling_a_draft_keeps_what_it_has() {
    let draft = Army {
        units: units("Queen+++ d1, Queen+++ e1, Dove a2"),
        ..Army::default()
    };
    let filled = draft.filled(&Catalogue::built_in(), BUDGET, 1);
    assert_eq!(problems(&filled), [""; 0]);
    assert!(
        draft
            .units
            .iter()
            .all(|(at, name)| &filled.units[at] == name)
    );
}

#[test]
fn drafts_are_saved_side_by_side_and_a_broken_file_spoils_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path());
    let draft = Army {
        name: "Étoile / \"1\"".to_owned(),
        units: units("Rook a1"),
        ..Army::default()
    };
    let first = draft.store(&home, None).unwrap().path().to_owned();
    let second = draft.store(&home, None).unwrap();
    let second = Army::orthodox().store(&home, Some(second)).unwrap();
    std::fs::write(first.with_file_name("cut.ron"), "Army(version: 1, units: {").unwrap();

    let mut notices = Vec::new();
    let saved = Army::saved(&home, &mut notices);
    assert!(matches!(notices[..], [Notice::LeftOut(_)]));
    assert_eq!(saved.len(), 2);
    assert!(saved.contains(&SavedArmy {
        path: second.path().to_owned(),
        army: Army::orthodox()
    }));
    let kept = SavedArmy {
        path: first,
        army: draft,
    };
    assert!(saved.contains(&kept));
    kept.delete().unwrap();
    assert_eq!(Army::saved(&home, &mut notices).len(), 1);
}

#[test]
fn two_copies_that_edit_one_army_keep_both_edits() {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path());
    let named = |name: &str| Army {
        name: name.to_owned(),
        ..Army::orthodox()
    };
    let file = named("Old").store(&home, None).unwrap();
    named("Left").store(&home, Some(file.clone())).unwrap();
    named("Right").store(&home, Some(file)).unwrap();

    let saved = Army::saved(&home, &mut Vec::new());
    let mut names: Vec<_> = saved.iter().map(|saved| &saved.army.name).collect();
    names.sort();
    assert_eq!(names, ["Left", "Right"]);
}

#[test]
fn a_players_own_army_follows_their_name_and_is_listed_for_nobody_else() {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path());
    let owners = |white: &str, black: &str| {
        let mut options = crate::chess::MatchOptions::default();
        (options.players.white, options.players.black) = (white.to_owned(), black.to_owned());
        Side::BOTH.map(|side| Owner::of(&options, side))
    };
    let counts =
        |white, black| owners(white, black).map(|owner| owner.armies(&home, &mut Vec::new()).len());
    owners("Ada", "Bo")[0]
        .store(&Army::orthodox(), &home, None)
        .unwrap();
    assert_eq!(counts("Ada", "Bo"), [1, 0]);
    assert_eq!(counts("Bo", " ADA"), [0, 1]);
    assert_eq!(counts("Ada", "ada!"), [0, 0]);
    assert_eq!(counts("", ""), [0, 0]);
    assert_eq!(Army::saved(&home, &mut Vec::new()), []);
}
