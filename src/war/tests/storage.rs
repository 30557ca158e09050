//! Saving, undoing, and sharing a war between two running copies.

use std::fs;

use tempfile::TempDir;

use super::*;
use crate::files::Home;
use crate::war::gm::Meter;

fn saves() -> (TempDir, SavedWars) {
    let folder = tempfile::tempdir().unwrap();
    let saves = SavedWars::new(&Home::at(folder.path()));
    (folder, saves)
}

fn enlist(table: &mut OpenWar, name: &str) {
    let (role, army) = (
        Attacker,
        Army::new(name, ClassId::default(), 100, 60).into(),
    );
    table.send(Command::PlaceArmy { role, army }).unwrap();
    table.send(Command::WriteBack(vec![role])).unwrap();
}

fn names(table: &OpenWar) -> Vec<&str> {
    table
        .war()
        .armies
        .iter()
        .map(|army| army.name.as_str())
        .collect()
}

#[test]
fn a_war_comes_back_from_its_file_whole() {
    let (_folder, saves) = saves();
    let mut table = saves.create("The \"Long\" (War)").unwrap();
    enlist(&mut table, "Watch");
    let commands = [
        Command::LoadExample,
        Command::AddClass {
            name: "Ghouls".into(),
            like: ClassId::new("warforged"),
        },
        Command::NextTurn,
        Command::SetBattle {
            structures: true,
            secret: false,
            mode: Mode::Quick,
        },
        Command::AutoRound { fought: 0 },
        Command::RollFormula {
            formula: "2d6".into(),
            public: true,
        },
        Command::SetTreasury {
            gold: 5,
            gold_per_cp: 50,
        },
    ];
    for command in commands {
        table.send(command).unwrap();
    }
    assert_eq!(saves.open_current().unwrap().war(), table.war());
}

#[test]
fn undo_and_redo_are_saved_and_journalled() {
    let (_folder, saves) = saves();
    let mut table = saves.open_current().unwrap();
    enlist(&mut table, "Watch");
    table.undo();
    assert!(names(&saves.open_current().unwrap()).is_empty());
    table.redo();
    assert_eq!(names(&saves.open_current().unwrap()), ["Watch"]);
    assert!(
        table.war().log().contains("Undid: Save an army.")
            && table.war().log().contains("Redid: Save an army.")
    );
}

#[test]
fn a_refused_command_is_no_step() {
    let (_folder, saves) = saves();
    let mut table = saves.open_current().unwrap();
    let refusal = table.send(Command::AutoRound { fought: 0 }).unwrap_err();
    assert_eq!(refusal, Refusal::NoArmy(Attacker));
    assert!(table.next_undo().is_none() && !table.path().exists());
}

#[test]
fn a_drag_is_one_step_and_another_value_is_the_next() {
    let (_folder, saves) = saves();
    let mut table = saves.open_current().unwrap();
    for (meter, value) in [(Meter::Cp, 1), (Meter::Supply, 1), (Meter::Supply, 2)] {
        table.send(Command::SetMeter { meter, value }).unwrap();
    }
    table.undo();
    assert_eq!((table.war().meters.cp, table.war().meters.supply), (1, 0));
}

#[test]
fn a_war_is_backed_up_before_it_is_wiped() {
    let (_folder, saves) = saves();
    let mut table = saves.open_current().unwrap();
    enlist(&mut table, "Watch");
    let [Event::BackedUp(backup)] = &table.send(Command::Wipe).unwrap()[..] else {
        panic!("no backup")
    };
    assert!(names(&table).is_empty());
    assert_eq!(names(&OpenWar::open(backup).unwrap()), ["Watch"]);
}

#[test]
fn two_copies_keep_each_others_changes() {
    let (_folder, saves) = saves();
    let (mut first, mut second) = (saves.open_current().unwrap(), saves.open_current().unwrap());
    enlist(&mut first, "One");
    enlist(&mut second, "Two");
    first.undo();
    enlist(&mut first, "Three");
    second.refresh();
    assert_eq!(names(&second), ["Three", "Two", "One"]);
}

#[test]
fn a_failed_save_keeps_the_war_and_is_tried_again() {
    let (folder, saves) = saves();
    let obstacle = folder.path().join("wars");
    fs::write(&obstacle, "").unwrap();
    let mut table = saves.open_current().unwrap();
    enlist(&mut table, "Watch");
    assert_eq!(
        (names(&table), table.save_error().is_some()),
        (vec!["Watch"], true)
    );
    fs::remove_file(obstacle).unwrap();
    table.refresh();
    assert_eq!(
        (names(&saves.open_current().unwrap()), table.save_error()),
        (vec!["Watch"], None)
    );
}

#[test]
fn a_damaged_file_is_never_overwritten() {
    let (_folder, saves) = saves();
    let mut table = saves.create("Saga").unwrap();
    let path = table.path().to_owned();
    fs::write(&path, "War(version: 1, name: ").unwrap();
    enlist(&mut table, "Watch");
    assert_eq!(fs::read_to_string(&path).unwrap(), "War(version: 1, name: ");
    assert!(OpenWar::open(&path).is_err());
    assert_eq!(
        names(&OpenWar::open(&saves.find("Saga (recovered)").unwrap().path).unwrap()),
        ["Watch"]
    );
}

#[test]
fn wars_are_kept_apart_and_a_deleted_one_is_backed_up() {
    let (_folder, saves) = saves();
    saves.create("Alpha").unwrap();
    let mut second = saves.create("Beta").unwrap();
    enlist(&mut second, "Watch");
    assert!(saves.create(" beta").is_err());
    saves.remember(&second).unwrap();
    assert_eq!(saves.open_current().unwrap().war().name, "Beta");
    let backup = saves.delete(&second).unwrap();
    assert_eq!(
        (saves.list().len(), names(&OpenWar::open(&backup).unwrap())),
        (1, vec!["Watch"])
    );
}
