//! Saving, undoing, and sharing a war between two running copies.

use std::fs;

use tempfile::TempDir;

use super::*;
use crate::files::Home;

fn shelf() -> (TempDir, Shelf) {
    let folder = tempfile::tempdir().unwrap();
    let shelf = Shelf::new(&Home::at(folder.path()));
    (folder, shelf)
}

fn enlist(table: &mut Table, name: &str) {
    table
        .change("Enlist", |war, _| {
            war.save_army(Army::new(name, ClassId::default(), 100, 60))
        })
        .unwrap();
}

fn names(table: &Table) -> Vec<&str> {
    table
        .war()
        .armies
        .iter()
        .map(|army| army.name.as_str())
        .collect()
}

#[test]
fn a_war_comes_back_from_its_file_whole() {
    let (_folder, shelf) = shelf();
    let mut table = shelf.create("The \"Long\" (War)").unwrap();
    enlist(&mut table, "Watch");
    let play = |war: &mut War, dice: &mut Dice| {
        war.load_example();
        war.classes.add("Ghouls", &ClassId::new("warforged"))?;
        war.advance_turn(dice)?;
        war.settings.mode = Mode::Quick;
        fought(war, dice)
    };
    table.change("Play", play).unwrap();
    assert_eq!(shelf.open_current().unwrap().war(), table.war());
}

#[test]
fn undo_and_redo_are_saved_and_journalled() {
    let (_folder, shelf) = shelf();
    let mut table = shelf.open_current().unwrap();
    enlist(&mut table, "Watch");
    table.undo();
    assert!(names(&shelf.open_current().unwrap()).is_empty());
    table.redo();
    assert_eq!(names(&shelf.open_current().unwrap()), ["Watch"]);
    assert!(
        table.war().log().contains("Undid: Enlist.")
            && table.war().log().contains("Redid: Enlist.")
    );
}

#[test]
fn a_refused_change_leaves_nothing_behind() {
    let (_folder, shelf) = shelf();
    let mut table = shelf.open_current().unwrap();
    let half_done = table.change("Half", |war, dice| {
        war.meters.cp = 5;
        fought(war, dice)
    });
    assert_eq!(
        (half_done, table.war().meters.cp, table.undo_label()),
        (Err(Refusal::NoArmy(Attacker)), 0, None)
    );
}

#[test]
fn two_copies_keep_each_others_changes() {
    let (_folder, shelf) = shelf();
    let (mut first, mut second) = (shelf.open_current().unwrap(), shelf.open_current().unwrap());
    enlist(&mut first, "One");
    enlist(&mut second, "Two");
    first.undo();
    enlist(&mut first, "Three");
    second.refresh();
    assert_eq!(names(&second), ["Three", "Two", "One"]);
}

#[test]
fn a_failed_save_keeps_the_war_and_is_tried_again() {
    let (folder, shelf) = shelf();
    let obstacle = folder.path().join("wars");
    fs::write(&obstacle, "").unwrap();
    let mut table = shelf.open_current().unwrap();
    enlist(&mut table, "Watch");
    assert_eq!(
        (names(&table), table.trouble().is_some()),
        (vec!["Watch"], true)
    );
    fs::remove_file(obstacle).unwrap();
    table.refresh();
    assert_eq!(
        (names(&shelf.open_current().unwrap()), table.trouble()),
        (vec!["Watch"], None)
    );
}

#[test]
fn a_damaged_file_is_never_overwritten() {
    let (_folder, shelf) = shelf();
    let mut table = shelf.create("Saga").unwrap();
    let path = table.path().to_owned();
    fs::write(&path, "War(version: 1, name: ").unwrap();
    enlist(&mut table, "Watch");
    assert_eq!(fs::read_to_string(&path).unwrap(), "War(version: 1, name: ");
    assert!(Table::open(&path).is_err());
    assert_eq!(
        names(&Table::open(&shelf.find("Saga (recovered)").unwrap().path).unwrap()),
        ["Watch"]
    );
}

#[test]
fn wars_are_kept_apart_and_a_deleted_one_is_backed_up() {
    let (_folder, shelf) = shelf();
    shelf.create("Alpha").unwrap();
    let mut second = shelf.create("Beta").unwrap();
    enlist(&mut second, "Watch");
    assert!(shelf.create(" beta").is_err());
    shelf.remember(&second).unwrap();
    assert_eq!(shelf.open_current().unwrap().war().name, "Beta");
    let backup = shelf.delete(&second).unwrap();
    assert_eq!(
        (shelf.list().len(), names(&Table::open(&backup).unwrap())),
        (1, vec!["Watch"])
    );
}
