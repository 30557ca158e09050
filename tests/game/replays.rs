//! Battle replays on the command line.

use crate::support::Player;

#[test]
fn a_replay_from_the_first_release_still_opens() {
    let player = Player::new();
    player.copy_fixture("battle/replay-v1.ron", "old.ron");
    assert!(
        player
            .run(&["check", "old.ron"])
            .contains("a replay of a battle")
    );
}

#[test]
fn a_replay_needs_nothing_from_the_folder_that_it_was_made_in() {
    let maker = Player::new();
    maker.write(
        "assets/battle/mine.ron",
        r#"Roster(version: 1, units: {"Yeoman": (hp: 14)})"#,
    );
    let army = r#"(commanders: [(unit: "Yeoman", order: Attack)])"#;
    maker.write(
        "duel.ron",
        format!("Battle(version: 1, attacker: {army}, defender: {army})"),
    );
    let outcome = maker.json(&[
        "battle",
        "run",
        "duel.ron",
        "--seed",
        "1",
        "--save",
        "replay.ron",
    ]);

    let friend = Player::new();
    let [level, replay] =
        ["duel.ron", "replay.ron"].map(|file| maker.path(file).display().to_string());
    assert!(friend.refusal(&["check", &level]).contains("Yeoman"));
    assert!(
        friend
            .run(&["check", &replay])
            .contains(&format!("of {} rounds", outcome["rounds"]))
    );
}

#[test]
fn a_replay_with_rolled_paths_opens() {
    let player = Player::new();
    player.copy_fixture("battle/replay-v3.ron", "fen.ron");
    assert!(player.run(&["check", "fen.ron"]).contains("of 28 rounds"));
}

#[test]
fn a_replay_with_secrets_withheld_opens() {
    let player = Player::new();
    player.copy_fixture("battle/replay-v2.ron", "seen.ron");
    assert!(
        player
            .run(&["check", "seen.ron"])
            .contains("a replay of a battle")
    );
}
