//! Challenges on the command line.

use std::fs;

use crate::support::Player;

const FIXTURE: &str = "battle/challenge-v1.ron";

#[test]
fn levels_lists_the_challenges_and_a_players_own() {
    let player = Player::new();
    player.copy_fixture(FIXTURE, "levels/toll.ron");
    let levels = player.json(&["levels"]);
    let levels = levels.as_array().unwrap().iter();
    let (built_in, own): (Vec<_>, Vec<_>) = levels
        .filter(|level| level["mode"] == "challenge")
        .partition(|level| level["built_in"] == true);
    assert!(built_in.len() >= 24);
    assert_eq!((own.len(), &own[0]["title"]), (1, &"The Toll".into()));
}

#[test]
fn run_and_odds_fight_the_known_solution_as_the_attacker() {
    let player = Player::new();
    player.copy_fixture(FIXTURE, "levels/toll.ron");
    let outcome = player.json(&["battle", "run", "toll", "--seed", "1"]);
    assert_eq!(outcome["winner"], "attacker");
    assert_eq!(outcome["attacker"]["started"], 8 + 2);
    let odds = player.json(&[
        "battle",
        "odds",
        "hedge-of-steel",
        "--runs",
        "20",
        "--seed",
        "1",
    ]);
    assert!(odds["attacker_wins"].as_u64().unwrap() >= 16);
}

#[test]
fn check_fights_a_challenge_and_warns_of_one_that_needs_no_idea() {
    let player = Player::new();
    player.copy_fixture(FIXTURE, "toll.ron");
    let verdict = player.run(&["check", "toll.ron"]);
    assert!(
        verdict.starts_with("toll.ron: valid, a challenge"),
        "{verdict}"
    );
    assert!(verdict.contains("the solution wins 20 of 20"), "{verdict}");
    assert!(
        verdict.contains("warning: it can be won without an idea"),
        "{verdict}"
    );
    assert!(!player.run(&["check", "hedge-of-steel"]).contains("warning"));
}

#[test]
fn every_command_refuses_a_broken_challenge_with_its_place_and_cause() {
    let player = Player::new();
    player.copy_fixture(FIXTURE, "toll.ron");
    let text = fs::read_to_string(player.path("toll.ron")).unwrap();
    player.write("toll.ron", text.replace("\"Levy\"", "\"Levvy\""));
    for command in [&["check"][..], &["battle", "run"], &["battle", "odds"]] {
        let error = player.refusal(&[command, &["toll.ron"]].concat());
        assert!(error.contains("toll.ron:11:"), "{error}");
        assert!(
            error.contains("unknown unit \"Levvy\"; did you mean \"Levy\"?"),
            "{error}"
        );
    }
}
