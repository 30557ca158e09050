//! The game's own rules are sound, and a user's file is taken whole or refused with its place.

use super::*;
use crate::files::{Home, Notice, Source, write_atomic};

#[test]
fn the_built_in_rules_are_sound() {
    assert_eq!(RULES.roster.problems(), []);
    assert_eq!(RULES.check(), Ok(()));
}

#[test]
fn an_unknown_name_in_the_data_is_refused_on_its_line() {
    let text = "Lore(\n version: 1,\n traditions: {\n  \"Aldmarc\": [IceForts],\n },\n)";
    let refused = Rules::clone(&RULES).add_file(&Source::new("mine.ron", text));
    assert_eq!(
        refused.unwrap_err().to_string(),
        "mine.ron:4: traditions, Aldmarc: unknown nation \"Aldmarc\"; did you mean \"Aldmark\"?"
    );
}

#[test]
fn a_broken_file_is_left_out_and_the_others_load() {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path());
    for (name, list) in [("a", "[Heat(5000)]"), ("b", "[IceForts]")] {
        let text = format!("Lore(version: 1, traditions: {{\"Aldmark\": {list}}})");
        let path = home.data(format!("assets/campaign/{name}.ron"));
        write_atomic(&path, text.as_bytes()).unwrap();
    }
    let mut notices = Vec::new();
    let rules = Rules::load(&home, &mut notices).unwrap();
    assert!(matches!(&notices[..], [Notice::LeftOut(error)] if error.file.ends_with("a.ron")));
    let traditions = &rules.data.traditions["Aldmark"];
    assert!(traditions.contains(&Tradition::IceForts));
    assert!(!traditions.contains(&Tradition::Heat(5000)));
}
