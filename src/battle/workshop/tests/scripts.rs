//! Scripts that are copied and kept.

use std::fs;

use super::*;

const FIRST_VERSION: &str = include_str!("../../../../tests/fixtures/battle/scripts-v1.ron");

fn kept() -> SavedScripts {
    SavedScripts::parse(&Source::new("scripts", FIRST_VERSION)).unwrap()
}

#[test]
fn a_script_of_version_1_goes_whole_to_a_commander_who_keeps_the_rest() {
    let script = &kept().scripts["Fire line"];
    assert_eq!(
        script.describe(),
        "Hold, Fireball ×2, then attack rearmost; 1 spell forbidden"
    );
    let mut general = commander("General", (20, 8));
    script.give_to(&mut general);
    assert_eq!((&Script::of(&general), general.at), (script, Some((20, 8))));
    assert!(general.conserve_gems);
    assert_eq!(Script::default().describe(), "");
}

#[test]
fn damaged_scripts_are_reported_and_set_aside_and_saving_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path());
    let cut_off = &FIRST_VERSION[..90];
    fs::write(home.data("battle-scripts.ron"), cut_off).unwrap();
    let (store, mut notices) = (SavedScripts::store(&home), Vec::new());
    store.update(&mut notices, |saved| *saved = kept()).unwrap();
    assert_eq!(store.load(&mut notices), kept());
    let [Notice::SetAside { kept_as, .. }] = &notices[..] else {
        panic!("{notices:?}")
    };
    assert_eq!(fs::read_to_string(kept_as).unwrap(), cut_off);
}
