//! Edits of several commanders and squads at once.

use std::collections::BTreeSet;

use super::*;
use crate::battle::Side::Attacker;
use crate::battle::{Order, Step};

/// Two generals, each with a squad: the first, its squad, the second and its squad.
fn two_commands() -> (Draft, [Party; 4]) {
    let mut draft = blank();
    let first = draft.add_commander("General", (20, 8));
    let second = draft.add_commander("General", (20, 14));
    let ours = draft.add_squad("Pike", 3, (26, 8));
    let theirs = draft.add_squad("Pike", 2, (26, 14));
    (draft, [first, ours, second, theirs])
}

#[test]
fn a_group_keeps_its_pattern_at_the_edge_of_the_zone_and_is_undone_in_one_step() {
    let (mut draft, all) = two_commands();
    let before = draft.level().clone();
    draft.edit(Edit::Shift(all.into(), (-1, -100)));
    let top = *draft.setup().deployment.field.zone(Attacker).1.start();
    let places = all.map(|party| draft.anchor(party).unwrap().xy());
    assert_eq!(places, [(19, top), (25, top), (19, top + 6), (25, top + 6)]);
    draft.undo();
    assert_eq!(*draft.level(), before);
}

#[test]
fn removing_a_group_takes_exactly_those_chosen() {
    let (mut draft, [first, _, _, theirs]) = two_commands();
    draft.edit(Edit::Remove(vec![first, theirs, first]));
    let left = Commander {
        squads: vec![squad("Pike", 3, (26, 8))],
        ..commander("General", (20, 14))
    };
    assert_eq!(draft.level().attacker.commanders, [left]);
    assert_eq!(
        draft.apply(Edit::Remove(vec![first, theirs]), None),
        Err(Refusal::Gone)
    );
    assert_eq!(draft.level().attacker.commanders.len(), 1);
}

#[test]
fn a_squad_that_is_chosen_with_its_commander_is_copied_once() {
    let (mut draft, all) = two_commands();
    let copies = draft.apply(Edit::Duplicate(all.into()), None).unwrap();
    assert_eq!(draft.level().attacker.all_squads().count(), 4);
    // Seven rows wide, and a gap of one.
    let places: Vec<_> = (copies.iter().map(|&copy| draft.anchor(copy).unwrap().xy())).collect();
    assert_eq!(places, [(20, 16), (26, 16), (20, 22), (26, 22)]);
}

#[test]
fn no_copy_of_a_commander_stands_on_or_just_under_another() {
    for at in [Some((20, 8)), None] {
        let mut draft = blank();
        let general = Commander {
            at,
            ..commander("General", (0, 0))
        };
        let original = draft.edit(Edit::AddCommander(Attacker, general));
        draft.add_squad("Pike", 12, (28, 30));
        let mut latest = original;
        for _ in 0..6 {
            draft.edit(Edit::Duplicate(vec![original]));
            latest = draft.edit(Edit::Duplicate(vec![latest]));
        }
        let commanders = draft
            .level()
            .parties(Attacker)
            .filter(|party| party.squad.is_none());
        let squares: BTreeSet<_> = commanders
            .map(|party| draft.anchor(party).unwrap().xy())
            .collect();
        assert_eq!(squares.len(), 13);
        assert!(squares.iter().all(|&(x, y)| !squares.contains(&(x, y + 1))));
    }
}

#[test]
fn orders_go_to_the_squads_of_a_group_and_a_script_to_its_commanders() {
    let (mut draft, all @ [first, ours, _, theirs]) = two_commands();
    let script = Script {
        steps: vec![Step::Hold],
        ..Script::default()
    };
    draft.edit(Edit::Give(all.into(), GroupOrder::Script(script.clone())));
    draft.edit(Edit::Give(
        vec![first, theirs],
        GroupOrder::Squads(Some(Order::Retreat)),
    ));
    let commanders = &draft.level().attacker.commanders;
    assert!(
        commanders
            .iter()
            .all(|commander| Script::of(commander) == script)
    );
    assert_eq!(
        [ours, theirs].map(|party| draft.squad(party).order),
        [None, Some(Order::Retreat)]
    );
}

#[test]
fn namesakes_are_told_apart_by_weapon_and_then_by_what_else_differs() {
    let guard = |weapons: &[&str], armour: &[&str], morale| Unit {
        name: "Guard".into(),
        weapons: weapons.iter().map(|&name| name.into()).collect(),
        armour: armour.iter().map(|&name| name.into()).collect(),
        morale,
        ..Unit::default()
    };
    let units = [
        ("a", guard(&["Knife", "Flail"], &["Mail"], 10)),
        ("b", guard(&["Knife", "Maul"], &["Mail"], 10)),
        ("c", guard(&["Knife", "Maul"], &["Plate"], 10)),
        ("d", guard(&["Knife", "Maul"], &["Plate"], 14)),
    ];
    let roster = Roster {
        units: units.map(|(key, unit)| (key.to_owned(), unit)).into(),
        ..Roster::default()
    };
    assert_eq!(
        unit_notes(&roster, &["a", "b", "c", "d"]),
        [
            "Flail, Knife",
            "Maul, Mail, Knife",
            "Maul, Plate, morale 10, Knife",
            "Maul, Plate, morale 14, Knife"
        ]
    );
    assert_eq!(unit_notes(&roster, &["d"]), ["Knife, Maul"]);
}
