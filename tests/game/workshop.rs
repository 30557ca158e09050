//! `battle import`, and the files that the workshop stores.

use std::fs;

use crate::support::Player;

pub const TABLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/battle/tables");

const BATTLE: &str = r#"Battle(
    version: 1,
    attacker: (name: "Miners", commanders: [(unit: "Banneret", squads: [(unit: "Pickman", count: 20)])]),
    defender: (name: "Mage", research: {Evocation: 3}, commanders: [(unit: "Ash Reader", script: [Cast("Ember Ball")])]),
)"#;

fn with_an_imported_roster() -> Player {
    let player = Player::new();
    player.copy_fixture("battle/pickmen.dm", "pickmen.dm");
    let (report, warnings) = player.output(
        &["battle", "import", TABLES, "pickmen.dm", "--out", "old.ron"],
        0,
    );
    assert!(report.contains("ice protection"), "{report}");
    assert!(
        warnings.contains("warning: pickmen.dm:14: #tunnelling"),
        "{warnings}"
    );
    player
}

#[test]
fn an_imported_roster_can_be_looked_up_and_fought_with() {
    let player = with_an_imported_roster();
    player.run(&["check", "old.ron"]);
    let pickman = player.json(&["battle", "unit", "5000", "--roster", "old.ron"]);
    assert_eq!(
        (&pickman["name"], &pickman["hp"]),
        (&"Pickman".into(), &12.into())
    );
    player.write("mine.ron", BATTLE);
    let outcome = player.json(&[
        "battle", "run", "mine.ron", "--roster", "old.ron", "--seed", "1",
    ]);
    assert_eq!(outcome["attacker"]["started"], 21);
}

#[test]
fn a_failed_import_leaves_the_old_roster_whole() {
    let player = with_an_imported_roster();
    let before = fs::read(player.path("old.ron")).unwrap();
    let refusal = player.refusal(&["battle", "import", TABLES, "lost.dm", "--out", "old.ron"]);
    assert!(refusal.contains("lost.dm: cannot be read"), "{refusal}");
    let refusal = player.refusal(&["battle", "import", ".", "--out", "old.ron"]);
    assert!(
        refusal.contains("these tables are missing: BaseU.csv"),
        "{refusal}"
    );
    assert_eq!(fs::read(player.path("old.ron")).unwrap(), before);
}

#[test]
fn a_roster_never_replaces_a_mod() {
    let player = with_an_imported_roster();
    player.refusal(&["battle", "import", TABLES, "--out", "pickmen.dm"]);
    assert!(
        fs::read_to_string(player.path("pickmen.dm"))
            .unwrap()
            .starts_with("#modname")
    );
}

#[test]
fn armies_and_duels_of_version_1_open() {
    let player = Player::new();
    player.copy_fixture("battle/army-v1.ron", "army.ron");
    player.copy_fixture("battle/duel-v1.ron", "duel.ron");
    let verdicts = player.run(&["check", "army.ron", "duel.ron"]);
    assert!(
        verdicts.contains("a battle army") && verdicts.contains("a saved duel"),
        "{verdicts}"
    );
}

#[test]
fn an_army_of_version_2_opens() {
    let player = Player::new();
    player.copy_fixture("battle/army-v2.ron", "army.ron");
    assert!(player.run(&["check", "army.ron"]).contains("a battle army"));
}

#[test]
fn a_saved_army_with_a_misspelt_unit_is_refused_on_its_line() {
    let player = Player::new();
    player.write(
        "army.ron",
        "BattleArmy(version: 1, army: (\ncommanders: [\n(unit: \"Captian\")]))",
    );
    let refusal = player.refusal(&["check", "army.ron"]);
    assert!(
        refusal.contains("army.ron:3:") && refusal.contains("did you mean \"Captain\""),
        "{refusal}"
    );
}
