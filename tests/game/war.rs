//! The `war` commands, and the files that the war table stores.

use std::fs;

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

#[test]
fn a_version_2_war_opens_whole() {
    let player = Player::new();
    player.copy_fixture("war/war-2.ron", "wars/vale.ron");
    let war: Value =
        serde_json::from_str(&player.run(&["war", "export", "-", "--as", "everything"])).unwrap();
    // Only a choice other than the usual one is written.
    assert_eq!(war.pointer("/armies/0/omenfall"), None);
    assert_eq!(war["armies"][1]["omenfall"]["reveal"], "Hidden");
    assert_eq!(war["armies"][0]["originalSize"], 300);
}

#[test]
fn the_odds_are_those_of_fighting_until_something_stops_it() {
    let player = Player::new();
    let dusk = "war odds --attacker archers:100/50 --defender drow:100/60 --mode quick --intensity 3 --hour 17";
    let end = |flags: &str| {
        let command = format!("{dusk} {flags}");
        player.json(&command.split_whitespace().collect::<Vec<_>>())["end"].clone()
    };
    // The defenders are hopeless in sunlight, but have the better pool from the second round on.
    let (changing, locked) = (end(""), end("--lock-weather"));
    assert!(changing["attacker_destroyed"].as_f64() > Some(0.5) && changing["exact"] == false);
    assert!(locked["attacker_destroyed"].as_f64() < Some(0.001) && locked["exact"] == true);
}

#[test]
fn a_preview_says_what_would_change_and_what_is_not_read() {
    let player = Player::new();
    player.write("in.csv", SHEET);
    player.run(&["war", "import", "in.csv"]);
    player.write(
        "in.csv",
        "name,class,size,str,banner\nFord Guard,pikes,80,40,red\n",
    );
    assert_eq!(
        player.run(&["war", "import", "in.csv", "--preview"]),
        "Into \"My war\":\nArmies updated: 1\nUpdated Ford Guard: size from 100 to 80\n\
         Passed over: unknown column \"banner\"\nThis was a preview: nothing was imported.\n"
    );
}

#[test]
fn a_workbook_is_checked_and_imported() {
    let player = Player::new();
    player.copy_fixture("war/muster.xlsx", "muster.xlsx");
    player.run(&["check", "muster.xlsx"]);
    player.run(&["war", "import", "muster.xlsx"]);
    let armies = player.json(&["war", "armies"]);
    assert_eq!(
        (&armies[1]["name"], &armies[1]["size"], &armies[1]["notes"]),
        (&json!("Marsh Bows"), &json!(1200), &json!("2026-03-01"))
    );
}

#[test]
fn an_export_replaces_only_its_own_kind_of_file() {
    let player = Player::new();
    player.write("in.csv", SHEET);
    player.run(&["war", "import", "in.csv"]);
    player.write("mine.csv", "name,class,size,str,banner\nA,pikes,1,1,red\n");
    player.write("mine.txt", "Session notes\n");
    let formats = [
        "everything",
        "bundle",
        "armies-csv",
        "factions-csv",
        "armies-json",
        "factions-json",
        "template",
    ];
    for format in formats {
        player.run(&["war", "export", format, "--as", format]);
        player.run(&["war", "export", format, "--as", format]);
    }
    for file in formats
        .into_iter()
        .chain(["mine.csv", "mine.txt", "wars/my-war.ron"])
    {
        let before = fs::read(player.path(file)).unwrap();
        for format in formats.into_iter().filter(|&format| format != file) {
            // The template is itself a sheet of armies.
            if (file, format) != ("template", "armies-csv") {
                let refusal = player.refusal(&["war", "export", file, "--as", format]);
                assert!(refusal.contains("--force"), "{refusal}");
            }
        }
        assert_eq!(fs::read(player.path(file)).unwrap(), before);
    }
    player.run(&["war", "export", "mine.csv", "--force"]);
    assert!(
        fs::read_to_string(player.path("mine.csv"))
            .unwrap()
            .contains("Ford Guard")
    );
}

#[test]
fn a_log_replaces_a_log_and_no_other_text() {
    let player = Player::new();
    player.copy_fixture("war/war-1.ron", "wars/river.ron");
    player.run(&["war", "export", "log.txt"]);
    player.run(&["war", "export", "log.txt"]);
    player.write("notes.txt", "The River War\n\n[draft] The bridge falls.\n");
    assert!(
        player
            .refusal(&["war", "export", "notes.txt"])
            .contains("--force")
    );
}

#[test]
fn an_empty_war_exports_over_nothing() {
    let player = Player::new();
    player.write("in.csv", SHEET);
    player.run(&["war", "import", "in.csv"]);
    let files = ["out.csv", "out.zip", "out.json"];
    for file in files {
        player.run(&["war", "export", file]);
    }
    player.run(&["war", "new", "Empty"]);
    for file in files {
        let before = fs::read(player.path(file)).unwrap();
        assert!(player.refusal(&["war", "export", file]).contains("--force"));
        assert_eq!(fs::read(player.path(file)).unwrap(), before);
        player.run(&["war", "export", file, "--force"]);
        player.run(&["check", file]);
    }
}

#[test]
fn no_war_is_guessed_at_when_the_choice_of_one_is_damaged_or_stale() {
    let player = Player::new();
    player.write("in.csv", SHEET);
    player.run(&["war", "new", "Alpha"]);
    player.run(&["war", "new", "Beta"]);
    for choice in [
        "OpenWar(version: 1, fi",
        "OpenWar(version: 1, file: \"gone.ron\")",
    ] {
        player.write("open-war.ron", choice);
        for _ in 0..2 {
            let refusal = player.refusal(&["war", "import", "in.csv"]);
            assert!(refusal.contains("open-war.ron") && refusal.contains("--war"));
        }
        assert_eq!(player.run(&["war", "list"]), "  Alpha\n  Beta\n");
    }
    player.run(&["war", "import", "in.csv", "--war", "Beta"]);
    assert_eq!(player.json(&["war", "armies", "--war", "Alpha"]), json!([]));
}
