//! The `war` commands, and the files that the war table stores.

use serde_json::{Value, json};

use crate::support::Player;

const SIDES: [&str; 4] = ["--attacker", "cavalry:150/50", "--defender", "pikes:100/40"];
const SHEET: &str =
    "name,class,size,str,faction,doctrines\nFord Guard,pikes,100,40,League,heavy_protection\n";

fn war<'a>(command: &'a str, more: &[&'a str]) -> Vec<&'a str> {
    [&["war", command], SIDES.as_slice(), more].concat()
}

#[test]
fn pools_are_lines_that_add_up() {
    let pools = Player::new().json(&war("pools", &["--weather", "clear"]));
    let defender = &pools["defender"];
    assert_eq!(
        (&defender["total"], &defender["usable"], &defender["dice"]),
        (&json!(6), &json!(10), &json!([6; 8].to_vec()))
    );
    let lines = defender["lines"].as_array().unwrap();
    assert_eq!(
        lines
            .iter()
            .map(|line| line["dice"].as_i64().unwrap())
            .sum::<i64>(),
        10
    );
}

#[test]
fn a_seed_repeats_a_fight_and_nothing_is_saved() {
    let player = Player::new();
    let fight = war("fight", &["--seed", "7", "--until-stop"]);
    assert_eq!(player.json(&fight), player.json(&fight));
    assert!(player.json(&fight)["stop"].is_string());
    assert!(!player.path("wars").exists());
}

#[test]
fn odds_give_the_round_and_the_end() {
    let odds = Player::new().json(&war("odds", &["--mode", "quick"]));
    // Eight d6 a side.
    assert!((odds["round"]["attacker_wins"].as_f64().unwrap() - 0.4711).abs() < 1e-4);
    let shares = [
        "defender_destroyed",
        "attacker_destroyed",
        "both",
        "stalled",
    ]
    .map(|end| odds["end"][end].as_f64().unwrap());
    assert!((shares.iter().sum::<f64>() - 1.0).abs() < 1e-6);
}

#[test]
fn misspelt_names_get_a_suggestion() {
    let player = Player::new();
    assert!(
        player
            .refusal(&war("pools", &["--weather", "fgo"]))
            .contains("did you mean \"FOG\"?")
    );
    let refusal = player.refusal(&[
        "war",
        "odds",
        "--attacker",
        "cavalyr:1/1",
        "--defender",
        "pikes:1/1",
    ]);
    assert!(refusal.contains("--attacker: unknown class \"cavalyr\"; did you mean \"cavalry\"?"));
}

#[test]
fn imported_armies_are_listed_fought_and_exported() {
    let player = Player::new();
    player.write("in.csv", SHEET);
    player.run(&["war", "import", "in.csv", "--preview"]);
    assert_eq!(player.json(&["war", "armies"]), json!([]));
    player.run(&["war", "import", "in.csv"]);
    let armies = json!([{
        "name": "Ford Guard", "class": "pikes", "size": 100, "str": 40, "faction": "League", "notes": "",
        "doctrines": ["heavy_protection"],
    }]);
    assert_eq!(player.json(&["war", "armies"]), armies);
    let pools = player.json(&[
        "war",
        "pools",
        "--attacker",
        "cavalry:150/50",
        "--defender",
        "ford guard",
    ]);
    assert_eq!(pools["attacker"]["usable"], 7);
    for file in ["out.csv", "out.zip", "out.json"] {
        player.run(&["war", "export", file, "--war", "My war"]);
        player.run(&["check", file]);
        player.run(&["war", "new", file]);
        player.run(&["war", "import", file]);
        assert_eq!(player.json(&["war", "armies"]), armies);
    }
}

#[test]
fn a_bad_import_changes_nothing_and_a_replacing_one_is_backed_up() {
    let player = Player::new();
    player.write("in.csv", SHEET);
    player.run(&["war", "import", "in.csv"]);
    player.write(
        "bad.csv",
        "name,class,size,str\nGood,pikes,1,1\nBad,pikes,many,1\n",
    );
    assert!(
        player
            .refusal(&["war", "import", "bad.csv"])
            .contains("row 3, column size")
    );
    assert_eq!(player.json(&["war", "armies"]).as_array().unwrap().len(), 1);

    player.write("empty.json", r#"{"schemaVersion": 8, "armies": []}"#);
    let report = player.run(&["war", "import", "empty.json"]);
    assert_eq!(player.json(&["war", "armies"]), json!([]));
    player.run(&[
        "war",
        "import",
        report.rsplit(" is in ").next().unwrap().trim(),
    ]);
    assert_eq!(player.json(&["war", "armies"])[0]["name"], "Ford Guard");
}

#[test]
fn a_version_1_war_opens_whole() {
    let player = Player::new();
    player.run(&["war", "new", "Another"]);
    player.copy_fixture("war/war-1.ron", "wars/river.ron");
    player.copy_fixture("war/open-war-1.ron", "open-war.ron");
    player.run(&["check", "wars/river.ron", "open-war.ron"]);
    let war: Value =
        serde_json::from_str(&player.run(&["war", "export", "-", "--as", "everything"])).unwrap();
    for (field, value) in [
        ("/armies/1/doctrines/0/choice/damageType", json!("fire")),
        ("/armies/2/omenfall/record/victories", json!(1)),
        (
            "/battleHistory/0/losses",
            json!({"attacker": 25, "defender": 20}),
        ),
        ("/battleHistory/3/id", json!("r1")),
        ("/war/resources/morale", json!(-2)),
        ("/weather/season", json!("autumn")),
        ("/omenfall/classes/added/0/name", json!("New Swords")),
        ("/omenfall/campaign/beaten/0/size", json!(130)),
        ("/omenfall/journal/1/public", json!(true)),
    ] {
        assert_eq!(war.pointer(field), Some(&value), "{field}");
    }
}
