//! The chess army builder, position editor and codex.

use super::Window;
use crate::support::Player;

#[test]
fn an_army_is_built_within_its_budget_and_saved() {
    let player = Player::new();
    let window = Window::open(&player, &[]);
    window.choose("chess-builder");
    window.wait_for_state("/builder/cost", 77);
    window.drag("unit:Archer", "a2");
    window.wait_for_state("/builder/units/a2", "Archer");
    window.drag("unit:Axeman", "a1");
    window.wait_for_text("belongs on the second rank");
    window.drag("a1", "b1");
    window.wait_for_state("/builder/units/b1", "Rook");
    window.key("ctrl+z");
    window.wait_for_state("/builder/units/a1", "Rook");

    window.click("menu");
    window.wait_for_text("This army has not been saved.");
    window.click("answer:Cancel");
    window.click("key:Save");
    window.wait_for_text("is saved.");
    let saved = &player.files_in("armies/chess")[0];
    assert!(
        std::fs::read_to_string(saved)
            .unwrap()
            .contains(r#""a2": "Archer""#)
    );

    window.click("random-army");
    window.wait_for_text("Ready for a match");
    window.click("b1");
    window.picture("chess-builder");
}

#[test]
fn a_position_is_set_up_and_saved_as_a_level() {
    let player = Player::new();
    let window = Window::open(&player, &[]);
    window.choose("chess-editor");
    window.click("unit:Archer");
    window.click("c3");
    window.click("copy-white");
    window.wait_for_state("/editor/black/c6", "Archer");
    window.click("key:Save");
    window.wait_for_text("now among the levels");
    let position = player.json(&["chess", "play", "my-unnamed"]);
    assert_eq!(position["pieces"].as_array().unwrap().len(), 4);
}

#[test]
fn the_builder_goes_back_to_the_set_up_that_opened_it() {
    let player = Player::new();
    let window = Window::open(&player, &[]);
    window.choose("chess-computer");
    window.click_all(&["field:Armies", "build-army", "clear"]);
    window.key("Escape");
    window.click("answer:Cancel");
    window.click("back");
    window.click("answer:GoOn");
    window.wait_for_text("Choose armies");
}

#[test]
fn the_editor_takes_a_levels_start_and_not_its_moves() {
    let player = Player::new();
    let level = r#"Chess(version: 1, moves: ["a1a2"],
        white: {"e1": "King", "a1": "Rook"}, black: {"e8": "King", "h8": "Rook"})"#;
    player.write("levels/rooks.ron", level);
    let window = Window::open(&player, &[]);
    window.choose("chess-editor");
    window.click("key:Open");
    window.pick_file("rooks.ron");
    window.wait_for_state("/editor/white/a1", "Rook");
    window.drag("a1", "b1");
    window.wait_for_state("/editor/white/b1", "Rook");
    window.wait_for_text("Morale is 12 to 12.");
}

#[test]
fn the_codex_finds_a_unit_by_its_rules() {
    let player = Player::new();
    let window = Window::open(&player, &[]);
    window.choose("chess-codex");
    window.click("search");
    window.type_text("petrif");
    window.click("unit:Medusa");
    window.wait_for_text("Medusa+++");
}
