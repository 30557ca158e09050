//! `omenfall battle run` and `unit`, and the battle part of `check`.

use std::fs;

use serde_json::{Value, json};

use crate::support::Player;

fn player() -> Player {
    let player = Player::new();
    player.copy_fixture("battle/level-v1.ron", "drill.ron");
    player.copy_fixture("battle/roster-v1.ron", "fens.ron");
    player
}

fn number(value: &Value, field: &str) -> i64 {
    value[field]
        .as_i64()
        .unwrap_or_else(|| panic!("no {field} in {value}"))
}

#[test]
fn a_run_accounts_for_every_unit_and_logs_rolls_that_add_up() {
    let player = player();
    let outcome = player.json(&[
        "battle",
        "run",
        "drill.ron",
        "--seed",
        "5",
        "--log",
        "drill.jsonl",
    ]);
    assert_eq!(
        [&outcome["seed"], &outcome["weather"], &outcome["field"]],
        [
            &json!(5),
            &json!("clear"),
            &json!({"length": 80, "width": 40})
        ]
    );
    for army in [&outcome["attacker"], &outcome["defender"]] {
        assert_eq!(
            [
                number(army, "started"),
                number(army, "dead") + number(army, "fled") + number(army, "standing")
            ],
            [31, 31]
        );
    }

    let log = fs::read_to_string(player.path("drill.jsonl")).unwrap();
    let lines: Vec<Value> = log
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let events = |name: &'static str| lines.iter().filter(move |line| line["event"] == name);
    let lead = |line: &Value, own: &str, other: &str| {
        let total = |stat: &str| number(line, stat) + number(line, &format!("{stat}_roll"));
        total(own) - total(other)
    };
    assert!(lines.is_sorted_by_key(|line| number(line, "tick")));
    assert!(
        events("strike").count() > 50
            && events("strike")
                .all(|strike| strike["hit"] == (lead(strike, "attack", "defence") > 0))
    );
    assert!(
        events("wound")
            .filter(|wound| wound["location"] == "body")
            .all(|wound| wound["dealt"] == lead(wound, "damage", "protection").max(0))
    );
    assert_eq!(
        events("death").count() as i64,
        number(&outcome["attacker"], "dead") + number(&outcome["defender"], "dead")
    );

    assert_eq!(
        player.json(&["battle", "run", "drill.ron", "--seed", "5"]),
        outcome
    );
}

#[test]
fn a_unit_is_found_by_key_name_or_number_in_a_given_roster() {
    let player = player();
    for wanted in ["fen stalker", "Stalker", "9001"] {
        let unit = player.json(&["battle", "unit", wanted, "--roster", "fens.ron"]);
        assert_eq!(
            [
                &unit["name"],
                &unit["hp"],
                &unit["defence"],
                &unit["weapons"][0]["attack"]
            ],
            [&json!("Stalker"), &json!(9), &json!(10), &json!(2)]
        );
    }
    assert!(
        player
            .refusal(&["battle", "unit", "Fen Stalkr", "--roster", "fens.ron"])
            .contains("did you mean \"Fen Stalker\"?")
    );
}

#[test]
fn the_users_rosters_are_merged_in_and_a_broken_one_is_left_out() {
    let player = player();
    player.copy_fixture("battle/roster-v1.ron", "assets/battle/fens.ron");
    player.write(
        "assets/battle/broken.ron",
        "Roster(version: 1,\nunits: {\"Ghost\": (size: 9)})",
    );
    let (card, warnings) = player.output(&["battle", "unit", "Fen Spawn"], 0);
    assert!(
        card.starts_with("Fen Spawn")
            && warnings.contains("broken.ron:2: unit \"Ghost\": size is 9"),
        "{warnings}"
    );
}

#[test]
fn a_level_can_name_the_roster_that_it_needs() {
    let player = player();
    let army = r#"(commanders: [(unit: "Fen Stalker")])"#;
    player.write(
        "fen.ron",
        format!("Battle(version: 1,\nroster: \"fens\",\nattacker: {army}, defender: {army})"),
    );
    assert!(player.refusal(&["check", "fen.ron"]).contains("fen.ron:2:"));
    player.copy_fixture("battle/roster-v1.ron", "rosters/fens.ron");
    assert!(
        player
            .run(&["check", "fen.ron", "fens.ron"])
            .contains("a battle of 1 against 1")
    );
}
