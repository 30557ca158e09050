//! The `chess` commands and chess files, as a script meets them.

use std::fs;

use serde_json::{Value, json};

use crate::support::Player;

const OUTPOST: &str = r#"Chess(
    version: 1,
    name: "Outpost",
    ply: 3,
    bonus: (white: 0, black: 5),
    decay: true,
    moves: ["c3c4"],
    white: {"e1": "King", "c3": "Ranger+"},
    black: {"e8": "King", "c7": "Pawn"},
)"#;

fn with_level(text: impl AsRef<[u8]>) -> Player {
    let player = Player::new();
    player.write("level.ron", text);
    player
}

fn with_units(white: &str, black: &str) -> Player {
    with_level(format!(
        "Chess(version: 1, ply: 3, white: {{{white}}}, black: {{{black}}})"
    ))
}

fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

fn play(player: &Player, line: &str) -> Value {
    player.json(&words(&format!("chess play {line}")))
}

fn piece<'a>(position: &'a Value, at: &str) -> &'a Value {
    let mut pieces = position["pieces"].as_array().unwrap().iter();
    pieces.find(|piece| piece["at"] == at).unwrap()
}

#[track_caller]
fn assert_refused(player: &Player, command: &str, phrases: &[&str]) {
    let error = player.refusal(&words(command));
    assert!(
        phrases.iter().all(|phrase| error.contains(phrase)),
        "{phrases:?} in {error}"
    );
}

#[test]
fn play_describes_the_position_after_a_levels_own_moves() {
    let position = play(&with_level(OUTPOST), "level.ron");
    assert_eq!(position["ply"], 4);
    assert_eq!(position["to_move"], "black");
    assert_eq!(position["morale"], json!({"white": 8, "black": 5}));
    assert_eq!(position["result"], Value::Null);
    assert_eq!(position["marks"], json!([]));
    let ranger = piece(&position, "c4");
    let facts = ["side", "kind", "value", "statuses"].map(|field| &ranger[field]);
    assert_eq!(json!(facts), json!(["white", "Ranger+", 8, {}]));
    assert_eq!(
        position["legal"],
        json!(words("c7c5 c7c6 e8d7 e8d8 e8e7 e8f7 e8f8"))
    );
    let event = &position["events"][0];
    assert_eq!(
        (&event["ply"], &event["phase"]),
        (&json!(3), &json!("action"))
    );
    assert_eq!(event["text"], "Ranger+ moves from c3 to c4.");
}

#[test]
fn play_gives_timers_in_plies_and_marks_with_their_ply() {
    let player = with_units(
        r#""a1": "King", "d2": "FrostMage", "e1": "ThunderMage""#,
        r#""h8": "King", "d5": "Rook""#,
    );
    let position = play(&player, "level.ron e1e5 h8g8 d2d5");
    assert_eq!(piece(&position, "d5")["statuses"], json!({"frozen": 5}));
    let mark = ["at", "kind", "due"].map(|field| &position["marks"][0][field]);
    assert_eq!(json!(mark), json!(["e5", "thunder", 11]));
}

#[test]
fn a_finished_game_has_a_result_and_nothing_more_to_play() {
    let player = with_units(
        r#""a1": "King", "d1": "Rook""#,
        r#""h8": "King", "d5": "Knight""#,
    );
    let position = play(&player, "level.ron d1d5");
    assert_eq!(
        (&position["result"], &position["legal"]),
        (&json!("white"), &json!([]))
    );
    assert_refused(
        &player,
        "chess play level.ron d1d5 h8g8",
        &["move 2", "over"],
    );
    assert_refused(&player, "chess best level.ron d1d5 --depth 1", &["over"]);
    player.run(&words("chess play level.ron d1d5 --save end.ron"));
    assert_eq!(player.json(&words("chess perft end.ron 1"))["nodes"], 0);

    let even = with_units(
        r#""a1": "King", "d1": "Rook""#,
        r#""h8": "King", "d5": "Wisp""#,
    );
    assert_eq!(play(&even, "level.ron d1d5")["result"], "draw");
}

#[test]
fn a_forced_pass_is_written_pass() {
    let player = with_units(r#""a1": "Comet""#, r#""h8": "King", "d5": "Drake""#);
    assert_eq!(play(&player, "level.ron")["legal"], json!(["pass"]));
    assert_eq!(play(&player, "level.ron pass")["ply"], 4);
    assert_refused(&player, "chess play classic pass", &["move 1"]);
}

#[test]
fn without_json_the_same_facts_are_in_words() {
    let text = with_level(OUTPOST).run(&words("chess play level.ron"));
    for fact in [
        "Ranger+ moves from c3 to c4.",
        "morale 8",
        "morale 5",
        "Black to move",
        "c7c5",
    ] {
        assert!(text.contains(fact), "{text}");
    }
}

#[test]
fn perft_counts_sequences() {
    let player = Player::new();
    for (depth, nodes) in [("0", 1), ("1", 20), ("3", 8902)] {
        let counted = player.json(&["chess", "perft", "classic", depth]);
        assert_eq!(counted["nodes"], nodes);
        assert!(counted["ms"].is_number());
    }
}

#[test]
fn best_finds_a_fork_and_repeats_itself() {
    let player = Player::new();
    player.copy_fixture("chess/puzzle-1.ron", "fork.ron");
    for limit in ["--depth 4", "--nodes 20000", "--time 2000 --threads 2"] {
        assert_eq!(
            player.json(&words(&format!("chess best fork.ron {limit}")))["move"],
            "d5c7"
        );
    }
    let search = || {
        let found = player.json(&words("chess best classic e2e4 --depth 3"));
        assert!(found["ms"].is_number());
        ["move", "score", "depth", "nodes"].map(|field| found[field].clone())
    };
    assert_eq!(search(), search());
    assert_eq!(search()[2], 3);
}

#[test]
fn bad_usage_exits_with_2() {
    let commands = [
        "play",
        "perft classic",
        "perft classic -1",
        "best classic",
        "best classic --depth 2 --time 5",
        "code",
    ];
    for command in commands {
        Player::new().output(&words(&format!("chess {command}")), 2);
    }
}

#[test]
fn a_save_goes_on_as_if_the_game_had_never_stopped() {
    let player = Player::new();
    player.run(&words(
        "chess play classic e2e4 d7d5 --save games/début.ron",
    ));
    assert_eq!(
        play(&player, "games/début.ron e4d5"),
        play(&player, "classic e2e4 d7d5 e4d5")
    );
}

#[test]
fn an_illegal_move_is_named_and_leaves_the_save_untouched() {
    let player = Player::new();
    player.run(&words("chess play classic e2e4 --save game.ron"));
    let saved = fs::read(player.path("game.ron")).unwrap();
    assert_refused(
        &player,
        "chess play game.ron e7e5 e4e5 --save game.ron",
        &["move 2", "e4e5"],
    );
    assert_refused(
        &player,
        "chess play game.ron e7e9 --save game.ron",
        &["move 1", "e7e9"],
    );
    assert_refused(&player, "chess play game.ron ééé", &["not a move"]);
    assert_eq!(fs::read(player.path("game.ron")).unwrap(), saved);

    player.write("cut.ron", &saved[..saved.len() / 2]);
    assert_refused(&player, "chess play cut.ron", &["cut.ron:", "cut off"]);
}

#[test]
fn a_bad_level_is_refused_with_its_line_and_cause() {
    let cases = [
        (
            "Ranger+",
            "Rangr+",
            &["level.ron:8:", "did you mean \"Ranger+\""][..],
        ),
        ("\"c7\"", "\"c3\"", &["level.ron:", "two units", "c3"]),
        ("\"c7\"", "\"e8\"", &["level.ron:9:", "e8"]),
        ("\"c7\"", "\"c9\"", &["level.ron:9:", "c9"]),
        ("c3c4", "c3c8", &["level.ron:7:", "c3c8"]),
        (
            "decay",
            "decya",
            &["level.ron:6:", "did you mean \"decay\""],
        ),
        ("ply: 3", "ply: 0", &["level.ron:4:", "ply"]),
        ("ply: 3", "ply: 4294967295", &["level.ron:4:", "ply"]),
        ("black: 5", "black: 2147483647", &["level.ron:5:", "bonus"]),
        ("version: 1", "version: 2", &["level.ron:2:", "newer"]),
        ("\"Pawn\"},\n)", "\"Pa", &["level.ron:", "cut off"]),
    ];
    for (good, bad, phrases) in cases {
        let player = with_level(OUTPOST.replace(good, bad));
        assert_refused(&player, "chess play level.ron", phrases);
        assert_refused(&player, "check level.ron", phrases);
    }
    assert_refused(
        &Player::new(),
        "chess play clasic",
        &["did you mean \"classic\""],
    );
    assert_refused(
        &with_level(""),
        "chess perft level.ron 1",
        &["level.ron", "empty"],
    );
}

#[test]
fn a_level_saved_on_windows_reads_the_same() {
    let untidy = format!(
        "\u{feff}{}",
        OUTPOST.replace('\n', "\r\n").replace("Ranger", "ranger")
    );
    assert_eq!(
        play(&with_level(untidy), "level.ron"),
        play(&with_level(OUTPOST), "level.ron")
    );
}

#[test]
fn a_file_that_holds_a_code_is_a_level() {
    let player = Player::new();
    let code = player.run(&words("chess code classic e2e4 e7e5"));
    assert!(
        code.starts_with("54,White,Black,") && code.ends_with(",52,36,12,28\n"),
        "{code}"
    );
    player.write(
        "levels/shared.txt",
        format!("\u{feff}{},,\r\n", code.trim()),
    );
    assert_eq!(
        play(&player, "shared g1f3"),
        play(&player, "classic e2e4 e7e5 g1f3")
    );
    assert_eq!(player.run(&words("chess code shared")), code);
    assert!(
        player
            .run(&words("check shared"))
            .contains("community code")
    );

    player.write("bad.txt", code.replacen("Rook", "Rok", 1));
    assert_refused(
        &player,
        "chess play bad.txt",
        &["bad.txt", "field 37", "did you mean \"Rook\""],
    );
    player.write("cut.txt", &code[..60]);
    assert_refused(&player, "check cut.txt", &["cut.txt", "165 fields"]);
}

#[test]
fn code_refuses_a_start_that_it_cannot_hold() {
    assert_refused(
        &with_level(OUTPOST),
        "chess code level.ron",
        &["level.ron", "ply 3"],
    );
}

#[test]
fn puzzles_are_levels() {
    let player = Player::new();
    let levels = player.json(&["levels"]);
    let puzzles: Vec<_> = levels
        .as_array()
        .unwrap()
        .iter()
        .filter(|level| level["mode"] == "puzzle")
        .collect();
    assert_eq!(puzzles.len(), 40);
    assert_eq!(play(&player, "against-the-wall g3g6")["result"], "white");
}

#[test]
fn files_of_version_1_are_valid() {
    let player = Player::new();
    let fixtures = [
        ("army-1.ron", "costs 79"),
        ("puzzle-1.ron", "win in 2 moves"),
        ("progress-1.ron", "progress"),
        ("ratings-1.ron", "ratings"),
        ("match-1.ron", "a saved chess game"),
        ("run-1.ron", "a run of the conquest"),
    ];
    for (file, verdict) in fixtures {
        player.copy_fixture(&format!("chess/{file}"), file);
        assert!(player.run(&["check", file]).contains(verdict), "{file}");
    }
}

#[test]
fn check_takes_a_draft_army_but_not_an_unknown_unit_or_an_unsound_puzzle() {
    let player = with_level("Army(version: 1, units: {\"e1\": \"King\"})");
    assert!(
        player
            .run(&words("check level.ron"))
            .contains("a1 is empty")
    );
    player.write("army.ron", "Army(version: 1, units: {\n\"e1\": \"Kign\"})");
    assert_refused(
        &player,
        "check army.ron",
        &["army.ron:2:", "did you mean \"King\""],
    );
    let puzzle = include_str!("../fixtures/chess/puzzle-1.ron");
    player.write(
        "twice.ron",
        puzzle.replace("\"h2\": \"King\"", "\"h2\": \"King\", \"b5\": \"Knight\""),
    );
    assert_refused(
        &player,
        "check twice.ron",
        &["twice.ron:9:", "so does b5c7"],
    );
}

#[test]
fn a_save_opens_without_the_file_of_its_custom_unit() {
    let player = with_units(
        r#""a1": "King", "c1": "Camel""#,
        r#""h8": "King", "d7": "Rook""#,
    );
    let camel =
        r#""Camel": (class: Champion, tiers: [(cost: 5, moves: {JumpAttack: [Leap(1, 3)]})])"#;
    player.write(
        "assets/chess/camel.ron",
        format!("ChessUnits(version: 1, units: {{{camel}}})"),
    );
    player.run(&words("chess play level.ron c1b4 --save game.ron"));
    fs::remove_file(player.path("assets/chess/camel.ron")).unwrap();
    assert_refused(&player, "chess play level.ron", &["Camel"]);
    assert_eq!(
        piece(&play(&player, "game.ron h8g8 b4c7"), "c7")["kind"],
        "Camel"
    );
}

#[test]
fn a_short_soak_finds_nothing() {
    let report = Player::new().run(&words("dev soak-chess --games 4 --seed 1000"));
    assert!(report.starts_with("4 games"), "{report}");
}
