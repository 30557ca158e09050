//! In chess, no slip or kill costs a player work, and nobody sees an army that is not theirs.

use std::thread::sleep;
use std::time::Duration;

use serde_json::Value;

use super::Window;
use super::chess::{HANGING_QUEEN, play, state, wait_for_moves};
use crate::support::Player;

#[test]
fn a_won_game_survives_a_slip_on_draw_undo_or_play_on() {
    let player = Player::new();
    player.write("levels/queen.ron", HANGING_QUEEN);
    let window = Window::open(&player, &[]);
    window.choose("chess-computer");
    window.click_all(&["level:queen", "start"]);
    // While Black keeps its Queen, it wants no draw.
    play(&window, "h2h3");
    wait_for_moves(&window, 2);
    window.click_all(&["key:OfferDraw", "answer:true"]);
    window.wait_for_text("The computer declines");
    window.click("key:Undo");
    wait_for_moves(&window, 0);
    play(&window, "a1a6");
    wait_for_moves(&window, 2);
    let won = state(&window)["moves"].clone();

    window.key("o");
    window.wait_for_text("Offer a draw?");
    window.click("answer:false");
    window.key("ctrl+z");
    wait_for_moves(&window, 0);
    window.click("key:Redo");
    window.wait_for_state("/chess/moves", won.clone());
    window.key("Left");
    window.key("p");
    window.wait_for_text("The game in progress will wait");
    window.click("answer:false");

    // The computer has not thought since the restart, and still knows that it is losing.
    let window = window.kill_and_reopen(&player, &[]);
    window.click_all(&["continue", "key:OfferDraw", "answer:true"]);
    window.wait_for_state("/chess/result", "draw");
    window.click_all(&["see-board", "key:Undo"]);
    window.wait_for_state("/chess/result", Value::Null);
    assert_eq!(state(&window)["moves"], won);
}

#[test]
fn a_killed_rated_game_keeps_its_clock_and_its_set_up_and_then_waits() {
    let player = Player::new();
    let window = Window::open(&player, &[]);
    window.choose("chess-hot-seat");
    for (field, name) in [("player-name:White", "Ada"), ("player-name:Black", "Bo")] {
        window.click(field);
        window.type_text(name);
    }
    window.click_all(&[
        "rated",
        "clock:Some(TimeControl { minutes: 30, extra_seconds: 0 })",
        "level:classic",
        "start",
    ]);
    window.rect("scrubber");
    play(&window, "e2e4");
    let seconds_left = |report: &Value| report["state"]["clocks"]["black"].as_u64().unwrap() / 1000;
    let before = window.wait_until("five seconds to pass", |report| {
        seconds_left(report) <= 1795
    });

    let window = window.kill_and_reopen(&player, &[]);
    window.click("continue");
    window.hover("start-clock");
    let resumed = seconds_left(&window.report());
    assert!(resumed <= seconds_left(&before), "{resumed}");
    sleep(Duration::from_secs(2));
    window.hover("e7");
    assert_eq!(seconds_left(&window.report()), resumed);
    window.click("start-clock");
    window.wait_until("the clock", |report| seconds_left(report) < resumed);

    window.click("menu");
    window.choose("chess-hot-seat");
    window.click("start");
    for text in ["rated hot-seat", "Ada · 1200", "30:00"] {
        window.wait_for_text(text);
    }
    window.wait_for_state("/chess/pieces/d1", "White Queen");
}

#[test]
fn an_army_is_undone_a_unit_at_a_time_and_survives_a_kill_and_every_way_out() {
    let player = Player::new();
    let window = Window::open(&player, &[]);
    window.choose("chess-builder");
    window.click("search");
    window.type_text("arch");
    for square in ["a2", "b2", "c2"] {
        window.drag("unit:Archer", square);
    }
    window.wait_for_state("/builder/units/c2", "Archer");
    window.key("ctrl+z");
    window.wait_for_state("/builder/units/c2", "Pawn");
    window.wait_for_state("/builder/units/b2", "Archer");

    let window = window.kill_and_reopen(&player, &[]);
    window.click("answer:Recover");
    window.wait_for_state("/builder/units/b2", "Archer");
    window.click("key:Open");
    window.click("army:Ember Host");
    window.wait_for_text("Open another army?");
    window.click_all(&["answer:Cancel", "menu"]);
    window.wait_for_text("Leave without saving?");
    window.click("answer:Save");
    window.wait_for_text("Hot-seat");
    let saved = std::fs::read_to_string(&player.files_in("armies/chess")[0]).unwrap();
    assert!(saved.contains(r#""b2": "Archer""#), "{saved}");
    assert!(!window.shows("Recover"));
}

#[test]
fn playing_with_a_changed_army_does_not_replace_the_saved_one_unasked() {
    let player = Player::new();
    let window = Window::open(&player, &[]);
    window.choose("chess-builder");
    window.click_all(&["key:Save", "random-army", "play", "answer:SaveCopy"]);
    window.wait_for_text("Choose armies");
    assert_eq!(player.files_in("armies/chess").len(), 2);
}

#[test]
fn a_position_with_a_mark_survives_a_kill_and_is_copied_whole() {
    let player = Player::new();
    let level = r#"Chess(version: 1, marks: [(at: "d5", kind: Thunder, due: 7)],
        white: {"e1": "King", "a1": "Rook"}, black: {"e8": "King", "h8": "Rook"})"#;
    player.write("levels/storm.ron", level);
    let window = Window::open(&player, &[]);
    window.choose("chess-editor");
    window.click("key:Open");
    window.pick_file("storm.ron");
    window.wait_for_state("/editor/white/a1", "Rook");
    window.click("search");
    window.type_text("arch");
    for square in ["c3", "d3"] {
        window.drag("unit:Archer", square);
    }
    window.click("key:Undo");
    window.wait_until("one Archer", |report| {
        let white = &report["state"]["editor"]["white"];
        white["c3"] == "Archer" && white["d3"].is_null()
    });

    let window = window.kill_and_reopen(&player, &[]);
    window.click_all(&["answer:Recover", "copy-code"]);
    window.wait_for_text("on the clipboard");
    window.click_all(&["menu", "answer:Leave"]);
    window.choose("chess-code");
    window.click_all(&["paste", "open-code"]);
    window.wait_for_state("/chess/pieces/c3", "White Archer");
    window.wait_for_text("Thunder strikes d5");
}

/// Nothing in the window, or in the state behind it, names White's army.
#[track_caller]
fn assert_keeps_the_secret(window: &Window, once_showing: &str) {
    window.wait_for_text(once_showing);
    let report = window.report();
    assert!(!report.to_string().contains("Zebra"), "{report}");
    assert_ne!(report["state"]["builder"]["units"]["a2"], "Archer");
}

#[test]
fn an_army_built_behind_the_cover_is_in_nothing_that_the_other_player_can_open() {
    let player = Player::new();
    let window = Window::open(&player, &[]);
    window.choose("chess-hot-seat");
    window.click("field:Armies");
    assert!(!window.shows("Build an army first"));
    window.click_all(&["start", "ready", "build-army", "army-name"]);
    window.type_text(" Zebra");
    window.drag("unit:Archer", "a2");
    window.wait_for_state("/builder/units/a2", "Archer");

    let window = window.kill_and_reopen(&player, &[]);
    assert_keeps_the_secret(&window, "White was building unseen");
    window.click("answer:Recover");
    assert_keeps_the_secret(&window, "Hand over to White");
    window.click("ready");
    window.wait_for_state("/builder/units/a2", "Archer");
    window.click("play");
    window.wait_for_text("An army for White");
    window.wait_for_text("Zebra");
    window.click("take-army");

    assert_keeps_the_secret(&window, "Hand over to Black");
    let window = window.kill_and_reopen(&player, &[]);
    assert_keeps_the_secret(&window, "White chose unseen");
    window.click("answer:Recover");
    assert_keeps_the_secret(&window, "Hand over to Black");
    window.click("ready");
    assert_keeps_the_secret(&window, "An army for Black");
    window.click("build-army");
    window.key("ctrl+z");
    window.click("army-name");
    window.key("ctrl+z");
    assert_keeps_the_secret(&window, "army builder");
    window.click("key:Open");
    assert_keeps_the_secret(&window, "Built in");
    window.click_all(&["close", "back"]);
    window.wait_for_text("An army for Black");
    window.key("Escape");
    assert_keeps_the_secret(&window, "White has chosen");
    window.click_all(&["answer:true", "unseen", "start"]);
    assert_keeps_the_secret(&window, "An army for White");
    window.click("menu");
    assert_keeps_the_secret(&window, "Hot-seat");
    window.choose("chess-builder");
    window.click("key:Open");
    assert_keeps_the_secret(&window, "Built in");
    window.click_all(&["close", "menu"]);
    window.choose("chess-saves");
    assert_keeps_the_secret(&window, "No saved games yet");

    window.click("menu");
    window.choose("chess-hot-seat");
    window.click_all(&["unseen", "start", "ready"]);
    window.click_all(&["army:My army Zebra", "take-army", "ready", "take-army"]);
    window.wait_for_state("/chess/pieces/a2", "White Archer");
    let window = window.kill_and_reopen(&player, &[]);
    window.click("continue");
    window.wait_for_state("/chess/pieces/a2", "White Archer");
}

#[test]
fn an_army_brought_from_the_builder_goes_behind_the_cover_with_its_builder() {
    let player = Player::new();
    let window = Window::open(&player, &[]);
    window.choose("chess-builder");
    window.click("army-name");
    window.type_text(" Zebra");
    window.click_all(&["play", "seat:Black:None", "start"]);
    assert_keeps_the_secret(&window, "Hand over to White");
    window.click("ready");
    window.wait_for_text("Zebra");
    window.click_all(&["take-army", "ready"]);
    assert_keeps_the_secret(&window, "An army for Black");
    window.click_all(&["menu", "answer:Later"]);
    window.choose("chess-builder");
    window.click("key:Open");
    assert_keeps_the_secret(&window, "Built in");
}
