//! What all commands have in common, with `levels` and `check`.

use crate::support::Player;

#[test]
fn bad_usage_exits_with_2() {
    let (_, error) = Player::new().output(&["levels", "--jsno"], 2);
    assert!(error.contains("--json"), "{error}");
}

#[test]
fn check_names_a_missing_file() {
    let error = Player::new().refusal(&["check", "nowhere.ron"]);
    assert!(error.contains("nowhere.ron: cannot be read"), "{error}");
}

const OWN_CLASSIC: &str = r#"Chess(
    version: 1,
    about: "Mine",
    white: {"e1": "King", "a1": "Rook"},
    black: {"e8": "King", "a8": "Rook"},
)"#;

#[test]
fn levels_lists_the_built_in_ones_and_the_users() {
    let player = Player::new();
    player.write("levels/duel.RON", OWN_CLASSIC);
    let levels = player.json(&["levels"]);
    let level = |name: &str| {
        levels
            .as_array()
            .unwrap()
            .iter()
            .find(|level| level["name"] == name)
            .unwrap()
    };
    assert_eq!(
        [&level("classic")["mode"], &level("ford")["mode"]],
        ["chess", "battle"]
    );
    assert_eq!(level("duel")["about"], "Mine");
}

#[test]
fn a_users_level_replaces_the_built_in_one_unless_it_is_broken() {
    let player = Player::new();
    let perft = ["chess", "perft", "classic", "1", "--json"];
    player.write("levels/classic.ron", OWN_CLASSIC);
    let (_, warning) = player.output(&perft, 0);
    assert!(warning.contains("replaces the built-in level"), "{warning}");

    player.write("levels/classic.ron", OWN_CLASSIC.replace("Rook", "Roook"));
    let (count, warning) = player.output(&perft, 0);
    assert!(
        warning.contains("classic.ron:4:") && warning.contains("did you mean \"Rook\""),
        "{warning}"
    );
    assert!(count.contains("\"nodes\":20,"), "{count}");
}

#[test]
fn a_misspelt_level_gets_a_suggestion() {
    let error = Player::new().refusal(&["check", "clasic"]);
    assert!(error.contains("did you mean \"classic\"?"), "{error}");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = Player::new()
        .command(&["levels"])
        .stdout(writer)
        .output()
        .unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}
