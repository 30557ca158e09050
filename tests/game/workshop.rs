//! `battle import`, and the files that the workshop stores.

use std::fs;

use serde_json::json;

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
    assert!(report.contains("effect of kind 123"), "{report}");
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
fn spells_and_nations_can_be_looked_up() {
    let player = with_an_imported_roster();
    let look_up = |what, name| player.json(&["battle", what, name, "--roster", "old.ron"]);
    let national = look_up("spell", "shield the host");
    assert_eq!(national["school"], "Alteration");
    assert_eq!(national["nations"], json!(["Kaldmark (early)"]));
    let follow_up = look_up("spell", "1");
    assert_eq!(
        ["name", "school", "nations", "unmodelled"].map(|field| follow_up[field].clone()),
        [json!("Hot Wind"), json!(null), json!([]), json!([])]
    );
    let nation = look_up("nation", "Kaldmark (late)");
    assert_eq!(nation["troops"], json!(["Gate Warden"]));
    assert_eq!(nation["keys"]["troops"], json!(["Gate Warden #7"]));
    assert_eq!(nation["commanders"], json!(["Ash Reader"]));
    let refusal = player.refusal(&["battle", "nation", "kaldmark", "--roster", "old.ron"]);
    assert!(
        refusal.contains("\"Kaldmark (early)\" or \"Kaldmark (late)\""),
        "{refusal}"
    );
    assert!(
        player
            .run(&["battle", "nation", "Aldmark"])
            .contains("Pikeman")
    );
}

#[test]
fn an_import_can_try_every_weapon_and_spell() {
    let report = Player::new().json(&["battle", "import", TABLES, "--out", "r.ron", "--check"]);
    assert_eq!(
        report["self_check"],
        json!({"weapons": 12, "spells": 7, "problems": []})
    );
}

#[test]
fn a_roster_from_an_earlier_importer_opens_and_asks_to_be_imported_again() {
    const REQUEST: &str = "should be imported again";
    let player = with_an_imported_roster();
    player.copy_fixture("battle/imported-v1.ron", "first.ron");
    player.copy_fixture("battle/roster-v3.ron", "third.ron");
    player.write("mine.ron", BATTLE.replace("Pickman", "Gate Warden"));
    for command in [
        ["unit", "1"],
        ["spell", "2"],
        ["nation", "Aldmark"],
        ["run", "mine.ron"],
    ] {
        let warnings = |roster| {
            player
                .output(&["battle", command[0], command[1], "--roster", roster], 0)
                .1
        };
        assert!(warnings("first.ron").contains(REQUEST), "{command:?}");
        assert_eq!([warnings("old.ron"), warnings("third.ron")], ["", ""]);
    }
    assert!(player.run(&["check", "first.ron"]).contains(REQUEST));
}

#[test]
fn a_dominions_map_is_named_as_one() {
    let player = Player::new();
    player.write(
        "isles.map",
        "-- Two isles\n#dom2title Isles\n#imagefile isles.tga\n#neighbour 1 2\n",
    );
    for command in [
        &["campaign", "run", "isles.map", "--turns", "1"][..],
        &["check", "isles.map"],
    ] {
        assert!(player.refusal(command).contains("a Dominions map"));
    }
}

#[test]
fn a_failed_import_leaves_the_old_roster_whole() {
    let player = with_an_imported_roster();
    let before = fs::read(player.path("old.ron")).unwrap();
    let refusal = player.refusal(&["battle", "import", TABLES, "lost.dm", "--out", "old.ron"]);
    assert!(refusal.contains("lost.dm: cannot be read"), "{refusal}");
    let refusal = player.refusal(&["battle", "import", ".", "--out", "old.ron"]);
    assert!(refusal.contains("there is no BaseU.csv"), "{refusal}");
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
fn armies_and_duels_of_earlier_versions_open() {
    let player = Player::new();
    player.copy_fixture("battle/army-v1.ron", "army.ron");
    player.copy_fixture("battle/duel-v1.ron", "duel.ron");
    player.copy_fixture("battle/duel-v2.ron", "imported.ron");
    let verdicts = player.run(&["check", "army.ron", "duel.ron", "imported.ron"]);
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
