//! Chess levels, saves and unit files: each version opens whole, and damage is named.

use std::fs;

use serde_json::{Value, json};

use crate::support::Player;

fn with_fixture(fixture: &str, file: &str) -> Player {
    let player = Player::new();
    player.copy_fixture(&format!("chess/{fixture}"), file);
    player
}

fn edit(player: &Player, file: &str, from: &str, to: &str) {
    let text = fs::read_to_string(player.path(file)).unwrap();
    assert!(text.contains(from), "{from} is not in {file}");
    player.write(file, text.replace(from, to));
}

/// Where `level-1.ron` stands after its three moves, which is also what `save-1.ron` holds.
fn assert_is_the_fixture_game(game: &Value) {
    let pieces = game["pieces"].as_array().unwrap().iter();
    let pieces: Vec<_> = pieces
        .map(|it| json!([it["at"], it["kind"], it["value"], it["statuses"]]))
        .collect();
    let expected = json!([
        ["a1", "Ballista", 9, {}],
        ["c3", "Knight", 9, {"frozen": 2}],
        ["e7", "King", 0, {}],
        ["f1", "Rook", 12, {}],
        ["f7", "Pawn+", 1, {"poisoned": 5}],
        ["g1", "King", 0, {}],
    ]);
    assert_eq!(json!(pieces), expected);
    assert_eq!(
        (&game["ply"], &game["morale"]),
        (&json!(6), &json!({"white": 40, "black": 21}))
    );
    assert_eq!(
        game["graveyard"],
        json!({"white": ["Queen"], "black": ["Bishop"]})
    );
    assert_eq!(
        game["death_squares"],
        json!({"white": ["b2"], "black": ["a7"]})
    );
    assert_eq!(game["marks"][0]["due"], 30);
}

#[test]
fn a_level_and_a_save_of_version_1_open_whole() {
    for fixture in ["level-1.ron", "save-1.ron"] {
        assert_is_the_fixture_game(
            &with_fixture(fixture, "game.ron").json(&["chess", "play", "game.ron"]),
        );
    }
}

#[test]
fn a_replay_shows_what_happened_after_its_rules_have_changed() {
    let player = with_fixture("save-1.ron", "game.ron");
    edit(&player, "game.ron", "RangedDestroy: [", "Move: [");
    assert!(player.run(&["check", "game.ron"]).contains("earlier rules"));
    let game = player.json(&["chess", "play", "game.ron"]);
    assert_is_the_fixture_game(&game);
    assert!(
        game["events"]
            .to_string()
            .contains("Ballista on a1 destroys Bishop on a7.")
    );
    // From here on the Ballista plays by its new rules.
    player.run(&["chess", "play", "game.ron", "e7e8", "a1a4"]);
}

#[test]
fn a_damaged_save_is_refused_with_its_line() {
    let damage = [
        (
            "kind: \"Knight\"",
            "kind: \"Knigt\"",
            "did you mean \"Knight\"",
        ),
        ("at: \"c3\"", "at: \"a1\"", "two units stand on a1"),
        (
            "ply: 6,\n",
            "ply: 8,\n",
            "not the one that the turns lead to",
        ),
    ];
    for (from, to, cause) in damage {
        let player = with_fixture("save-1.ron", "game.ron");
        edit(&player, "game.ron", from, to);
        let error = player.refusal(&["check", "game.ron"]);
        assert!(
            error.contains(cause) && !error.contains("game.ron: "),
            "{error}"
        );
    }
}

#[test]
fn a_unit_file_of_version_1_adds_its_unit_with_every_shape() {
    let player = with_fixture("units-1.ron", "assets/chess/mine.ron");
    let level = r#"Chess(version: 1, ply: 3, king_drain: false,
        white: {"d2": "Lamplighter"}, black: {"e4": "Rook", "g2": "Rook", "a8": "Rook"})"#;
    player.write("level.ron", level);
    let game = player.json(&["chess", "play", "level.ron"]);
    assert_eq!(
        game["legal"],
        json!(["d2c1", "d2d3", "d2d4", "d2e1", "d2e4", "d2g2"])
    );
}

#[test]
fn replacing_a_built_in_unit_is_announced() {
    let player = with_fixture("units-1.ron", "assets/chess/mine.ron");
    edit(&player, "assets/chess/mine.ron", "Lamplighter", "Hoplite");
    let (_, warnings) = player.output(&["chess", "perft", "classic", "1"], 0);
    assert!(
        warnings.contains("replaces the built-in unit \"Hoplite\""),
        "{warnings}"
    );
}

#[test]
fn a_broken_unit_file_is_named_and_left_out() {
    let problems = [
        (
            "\"Lamplighter+\"",
            "\"Lampligter+\"",
            "mine.ron:13: ",
            "did you mean \"Lamplighter+\"",
        ),
        (
            "Freeze:",
            "Freze:",
            "mine.ron:12: ",
            "did you mean \"Freeze\"",
        ),
        ("Freeze:", "Petrify:", "mine.ron:11: ", "needs a line"),
        (
            "Diagonal(2, 2)",
            "Diagonal(2, 9)",
            "mine.ron:15: ",
            "from 1 to 7",
        ),
        (
            "Straight(3, 3)",
            "Straight(2, 3)",
            "mine.ron:11: ",
            "has both Move and Attack",
        ),
    ];
    for (from, to, place, cause) in problems {
        let player = with_fixture("units-1.ron", "assets/chess/mine.ron");
        edit(&player, "assets/chess/mine.ron", from, to);
        let (count, warning) = player.output(&["chess", "perft", "classic", "1"], 0);
        assert!(count.starts_with("20 "), "{count}");
        assert!(
            warning.contains(place) && warning.contains(cause),
            "{warning}"
        );
    }
}
