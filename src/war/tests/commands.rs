//! Commands as a whole: checking, refusing whole, and what the journal keeps.

use super::*;
use crate::war::gm::{GmRule, Meter};

fn journal(war: &War) -> Vec<&str> {
    war.journal.iter().map(|note| note.text.as_str()).collect()
}

fn reloaded(war: &War) -> War {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("war.ron");
    file::write(war, &path, shared::Lines::Forget).unwrap();
    OpenWar::open(&path).unwrap().war().clone()
}

#[test]
fn check_gives_the_refusal_that_apply_would() {
    let mut war = plain("swords:50/10", "pikes:100/40");
    war.settings.gm_rules = [GmRule::Stages, GmRule::Aftermath].into();
    war.calendar.lock_weather = true;
    let cases = [
        (Command::AutoRound { fought: 0 }, Refusal::TooFewDice(2)),
        (Command::NextTurn, Refusal::WeatherLocked),
        (Command::Retreat, Refusal::RuleOff(GmRule::Retreat)),
        (Command::RollInvaders, Refusal::NoEnemyFaction),
        (Command::ReleaseSurvivors(0), Refusal::Gone),
        (Command::TakeBack(Id::fresh()), Refusal::Gone),
        (Command::NewFaction(" ".into()), Refusal::NoName),
        (
            Command::DeleteClass(ClassId::new("pikes")),
            Refusal::ClassInUse,
        ),
    ];
    let before = war.clone();
    for (command, refusal) in cases {
        assert_eq!(war.check(&command), Err(refusal.clone()));
        assert_eq!(send(&mut war, command).unwrap_err(), refusal);
        assert_eq!(war, before);
    }
}

#[test]
fn a_reroll_that_is_refused_keeps_the_round() {
    let mut war = plain("swords:200/60", "swords:200/60");
    fought(&mut war, &mut Dice::new(1)).unwrap();
    let (before, origin, typed) = (war.clone(), Origin::Report, Sides::new(vec![6], Vec::new()));
    let refusal = send(&mut war, Command::RerollRound { origin, typed });
    assert!(matches!(refusal, Err(Refusal::TypedCount { .. })));
    assert_eq!(war, before);
}

#[test]
fn setting_one_value_again_leaves_one_line_even_after_a_reload() {
    let mut war = War::new("Test");
    let set = |meter, value| Command::SetMeter { meter, value };
    for command in [
        set(Meter::Morale, 1),
        set(Meter::Supply, 1),
        set(Meter::Supply, 2),
    ] {
        send(&mut war, command).unwrap();
    }
    let mut war = reloaded(&war);
    send(&mut war, set(Meter::Supply, 3)).unwrap();
    assert_eq!(
        journal(&war),
        ["The GM set Morale to 1.", "The GM set Supply to 3."]
    );
}

#[test]
fn notes_keep_their_kinds_in_a_file() {
    let mut war = plain("swords:200/60", "swords:200/60");
    roll_formula(&mut war, "d6", true, &mut Dice::new(1)).unwrap();
    let old = Box::new(war.battle.sides.attacker.clone());
    let mut edited = old.clone();
    edited.orders.dice_to_roll = Some(5);
    send(
        &mut war,
        Command::EditSide {
            role: Attacker,
            old,
            edited,
        },
    )
    .unwrap();
    send(&mut war, Command::NextTurn).unwrap();
    let kinds: Vec<_> = war.journal.iter().map(|note| note.kind.clone()).collect();
    assert_eq!(
        kinds,
        [
            NoteKind::Roll,
            NoteKind::Override("the attacker's dice to roll".into()),
            NoteKind::Other
        ]
    );
    assert_eq!(reloaded(&war).journal, war.journal);
}
