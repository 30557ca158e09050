//! `omenfall campaign run`.

use std::fs;

use serde_json::{Value, json};

use crate::support::Player;

fn run(player: &Player, level: &str, turns: &str, more: &[&str]) -> Value {
    player.json(&[&["campaign", "run", level, "--turns", turns], more].concat())
}

#[test]
fn a_new_game_has_a_capital_for_each_nation_and_the_computer_expands_from_it() {
    let player = Player::new();
    let start = run(&player, "borderlands", "0", &["--seed", "1"]);
    assert_eq!(
        ["turn", "winner", "battles", "rituals"].map(|field| &start[field]),
        [&json!(1), &Value::Null, &json!(0), &json!(0)]
    );
    let later = run(&player, "borderlands", "8", &["--seed", "1"]);
    assert!(later["turn"] == 9 && later["battles"].as_u64() > Some(0));
    for (seat, name) in ["Aldmark", "Sarkesh"].into_iter().enumerate() {
        let (first, last) = (&start["nations"][seat], &later["nations"][seat]);
        assert!(first["name"] == name && first["provinces"] == 1 && first["gold"] == 400);
        for field in ["provinces", "units", "candles"] {
            assert!(
                last[field].as_u64() > first[field].as_u64(),
                "{name}'s {field}"
            );
        }
    }
}

#[test]
fn stopping_to_save_and_going_on_gives_the_same_game() {
    let player = Player::new();
    let whole = run(
        &player,
        "borderlands",
        "10",
        &["--seed", "4", "--save", "whole.ron"],
    );
    run(
        &player,
        "borderlands",
        "6",
        &["--seed", "4", "--save", "parts.ron"],
    );
    let parts = run(
        &player,
        "parts.ron",
        "4",
        &["--seed", "99", "--save", "parts.ron"],
    );
    // `casts` counts only those of one run.
    let without_casts = |mut summary: Value| {
        summary.as_object_mut().unwrap().remove("casts").unwrap();
        summary
    };
    assert_eq!(without_casts(whole.clone()), without_casts(parts));
    let saved = |file| fs::read(player.path(file)).unwrap();
    assert!(saved("whole.ron") == saved("parts.ron"));
    assert_ne!(whole, run(&player, "borderlands", "10", &["--seed", "5"]));
}

#[test]
fn a_drawn_seed_is_printed_and_repeats_the_game() {
    let player = Player::new();
    let command = ["campaign", "run", "borderlands", "--turns", "3"];
    let (table, message) = player.output(&command, 0);
    let seed = message
        .trim()
        .trim_start_matches("Seed ")
        .trim_end_matches('.');
    assert!(
        table.starts_with("Borderlands, turn 4. Nobody has won."),
        "{table}"
    );
    assert_eq!(
        player.run(&[&command[..], &["--seed", seed]].concat()),
        table
    );
}

#[test]
fn a_game_that_is_won_goes_no_further() {
    let player = Player::new();
    run(
        &player,
        "borderlands",
        "0",
        &["--seed", "1", "--save", "game.ron"],
    );
    let text = fs::read_to_string(player.path("game.ron")).unwrap();
    player.write("game.ron", text.replace("winner: None", "winner: 2"));
    let outcome = run(&player, "game.ron", "5", &[]);
    assert_eq!(
        [&outcome["turn"], &outcome["winner"]],
        [&json!(1), &json!("Sarkesh")]
    );
}

#[test]
fn bad_levels_and_bad_usage_are_refused() {
    let player = Player::new();
    let refusal = |level| player.refusal(&["campaign", "run", level, "--turns", "1"]);
    assert!(refusal("borderland").contains("borderlands"));
    assert!(refusal("ford").contains("Campaign"));
    player.output(&["campaign", "run", "borderlands"], 2);
    player.output(&["campaign", "run", "borderlands", "--turns", "10001"], 2);
}
