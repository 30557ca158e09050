//! The menu's next step, rated games against the computer, and the players' pages.

use std::fs;

use super::Window;
use super::chess::{play, wait_for_moves};
use crate::support::Player;

#[test]
fn a_first_launch_leads_with_the_tutorial_and_keeps_the_modes_folded() {
    let player = Player::new();
    let window = Window::open(&player, &[]);
    window.wait_for_line("Start the tutorial");
    assert!(!window.shows("Hot-seat"));
    window.click("next-step");
    window.wait_for_text("lesson 1 of");
}

#[test]
fn a_game_against_the_computer_is_rated_until_help_is_turned_on() {
    let player = Player::new();
    let window = Window::open(&player, &[]);
    window.choose("chess-computer");
    window.click_all(&["level:classic", "start"]);
    window.wait_for_text("You · 1200");
    window.click("key:Evaluation");
    window.wait_for_text("Make this game unrated?");
    window.click_all(&["answer:false", "key:Resign", "answer:true"]);
    // Casual has 850, so it wins 32 / (1 + 10^(-350 / 400)).
    window.wait_for_line("1172 (-28)");

    window.click("rematch");
    wait_for_moves(&window, 1);
    window.click_all(&["key:Hint", "answer:true"]);
    window.wait_until("a hint", |report| {
        report["state"]["chess"]["advice"][0].is_object()
    });
    let window = window.kill_and_reopen(&player, &[]);
    window.click_all(&[
        "continue",
        "key:Resign",
        "answer:true",
        "see-board",
        "menu",
        "profile",
    ]);
    window.wait_for_line("after 1 rated game");
    window.wait_for_line("1172");
    window.wait_for_line("0–0–1");
}

#[test]
fn a_win_against_the_computer_offers_the_next_level() {
    let player = Player::new();
    let level = r#"Chess(version: 1, ply: 3, white: {"e1": "King", "a1": "Rook"}, black: {"h8": "King", "a6": "Knight"})"#;
    player.write("levels/brief.ron", level);
    let window = Window::open(&player, &[]);
    window.choose("chess-computer");
    window.click("level:brief");
    window.wait_for_text("A game from your own position is unrated.");
    window.click("start");
    play(&window, "a1a6");
    window.click("next-level");
    window.wait_for_text("White · Club");
}

#[test]
fn a_damaged_profile_is_set_aside_and_earlier_ratings_are_there_for_each_player() {
    let player = Player::new();
    player.copy_fixture("chess/ratings-1.ron", "chess-ratings.ron");
    player.write("profiles.ron", "Profiles(version: 1, players: [(name: ");
    let window = Window::open(&player, &[]);
    window.wait_for_text("the file was set aside as");
    assert!(player.path("profiles.ron.damaged").exists());
    window.click("profile");
    window.wait_for_line("1400");
    window.click("player:Bo");
    window.wait_for_line("1000");

    window.click("add-player");
    window.rect("save");
    window.type_text("ada");
    window.wait_for_text("There is already a player called Ada.");
    window.type_text("m");
    window.key("Return");
    window.wait_for_line("1200");
    let stored = fs::read_to_string(player.path("profiles.ron")).unwrap();
    assert!(stored.contains("current: \"adam\""), "{stored}");
}

#[test]
fn the_page_counts_stars_and_leads_to_the_challenges() {
    let player = Player::new();
    let profiles = r#"Profiles(version: 1, players: [(name: "Red", rating: 1234, rated_games: 4,
        past_ratings: [1200, 1204, 1220, 1203], lessons: ["morale"], puzzles: {"recoil": Clean},
        challenges: {"hedge-of-steel": 3, "past-the-shields": 2, "no-longer-here": 3},
        by_level: {Novice: (won: 3), Casual: (won: 5, lost: 1), Club: (won: 2, lost: 3)},
        by_army: {"The Levy": (won: 7, lost: 3), "Ember Host": (won: 3, lost: 1)},
        runs: [(id: 1, seed: 4711, level: 1, army: "The Levy", wins: 7, losses: 3, ending: Lost)],
    )])"#;
    player.write("profiles.ron", profiles);
    let window = Window::open(&player, &[]);
    window.click("profile");
    // Stars of a challenge that is gone do not count.
    window.wait_for_text("5 of ");
    window.wait_for_line("7 of 12");
    window.hover("title");
    window.picture("profile");
    window.click("pursuit:battle-challenges");
    window.wait_until("the challenges", |report| report["screen"] == "battle");
}

#[test]
fn the_last_lesson_leads_on_to_the_conquest() {
    let player = Player::new();
    let lessons =
        fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/chess/lessons")).unwrap();
    let id_of = |text: String| text.split('"').nth(1).unwrap().to_owned();
    let mut ids: Vec<_> = lessons
        .map(|it| id_of(fs::read_to_string(it.unwrap().path()).unwrap()))
        .collect();
    ids.retain(|id| id != "decay");
    let profiles = format!(
        r#"Profiles(version: 1, players: [(name: "Red", rating: 1200, lessons: {ids:?})])"#
    );
    player.write("profiles.ron", profiles);
    let window = Window::open(&player, &[]);
    window.click("next-step");
    play(&window, "c3a3 a1b1");
    window.click("next-step");
    window.wait_for_text("conquest · new run");
}
