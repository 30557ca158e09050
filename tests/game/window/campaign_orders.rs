//! A ruler's first month, given by mouse.

use serde_json::{Value, json};

use super::Window;
use crate::support::Player;

const FIRST_REALM: [u8; 3] = [0x6d, 0xb7, 0xff];

fn at_the_board(player: &Player) -> Window {
    let window = Window::open(player, &["borderlands"]);
    window.click("Begin");
    window.click("Give orders");
    window.wait_for_text("Step 1 of 4");
    window
}

fn board(window: &Window) -> Value {
    window.report()["state"]["board"].take()
}

/// Selects the commander who leads the first army, and returns its place in the board's report.
fn select_the_army(window: &Window) -> String {
    let board = board(window);
    let mut commanders = board["commanders"].as_array().unwrap().iter().enumerate();
    let (place, leader) = commanders.find(|(_, one)| one["troops"] != 0).unwrap();
    window.click(&format!("commander {}", leader["id"]));
    window.wait_for_state("/board/chosen", json!([leader["id"]]));
    format!("/board/commanders/{place}")
}

#[test]
fn troops_are_recruited_and_research_is_queued() {
    let player = Player::new();
    let window = at_the_board(&player);
    window.click("Show me");
    for _ in 0..3 {
        window.click("troop Spearman");
    }
    // A realm starts with 400 gold, and a spearman costs 10.
    window.wait_for_state("/board/gold", 370);
    window.click("3 × Spearman");
    window.wait_for_state("/board/gold", 380);
    window.click("Repeat");
    window.wait_for_state("/board/province/recruitment/repeats", true);

    window.click("Research");
    window.click("research Evocation");
    window.click("research Conjuration");
    window.wait_for_state("/board/syllabus", json!(["Evocation", "Conjuration"]));
    window.click("Close");
    window.wait_for_text("Step 3 of 4");

    window.click("End turn");
    window.wait_for_text("idle.");
    window.click("End turn anyway");
    window.wait_for_state("/campaign/turn", 2);
}

#[test]
fn an_army_is_sent_along_a_route_after_its_chances_are_shown() {
    let player = Player::new();
    let window = at_the_board(&player);
    let leader = select_the_army(&window);
    window.hover("order Hunt for blood slaves");
    window.wait_for_text("Chance, in percent");
    // The chance of a hunter who knows no Blood magic.
    window.wait_for_text("10%");

    window.hover("Otterford");
    window.wait_for_text("Takes 2 months");
    window.wait_for_text("of 20 trial battles");
    window.picture("campaign-orders");
    window.right_click("Otterford");
    let order = format!("/state{leader}/order");
    let route = format!("{order}/Manoeuvre/Move");
    window.wait_until("a route of two provinces", |report| {
        report
            .pointer(&route)
            .and_then(Value::as_array)
            .map(Vec::len)
            == Some(2)
    });
    window.assert_drawn(window.rect("map"), FIRST_REALM, 0.0005);

    window.click("Undo");
    window.wait_for_state(&format!("{leader}/order"), "Defend");
}

#[test]
fn escape_closes_a_menu_before_it_lets_go_of_a_commander() {
    let player = Player::new();
    let window = at_the_board(&player);
    select_the_army(&window);
    window.click("Game");
    window.wait_for_text("How fights are settled");
    window.key("Escape");
    window.wait_until("the menu to close", |report| {
        !report["texts"]
            .to_string()
            .contains("How fights are settled")
    });
    window.rect("Let go");
    window.key("Escape");
    window.wait_for_state("/board/chosen", json!([]));
}

#[test]
fn a_squad_is_split_in_the_army_set_up() {
    let player = Player::new();
    let window = at_the_board(&player);
    let troops = format!("{}/troops", select_the_army(&window));
    window.click("Army…");
    window.click("20 Spearman");
    window.click("−5 Spearman");
    window.wait_for_state(&troops, 35 - 5);
    window.click("Captain");
    window.click("+All Spearman");
    window.wait_for_state(&troops, 35);
    for squad in ["15 Spearman", "5 Spearman"] {
        window.rect(squad);
    }
    window.click("15 Crossbowman");
    window.click("−All Crossbowman");
    window.wait_for_state(&troops, 35 - 15);
    window.click("Close");
    window.click("Take troops");
    window.wait_for_state(&troops, 35);
}

#[test]
fn a_click_only_looks_and_a_hopeless_attack_is_questioned() {
    let player = Player::new();
    let window = at_the_board(&player);
    let leader = select_the_army(&window);
    window.wait_for_text("A left click only looks");
    window.click("province 13");
    window.wait_for_state("/board/province/id", 13);
    window.wait_for_state(&format!("{leader}/order"), "Defend");

    // The captain leaves its troops at home, and goes alone against some seventy.
    window.click("province 9");
    select_the_army(&window);
    window.click("Army…");
    for (squad, kind) in [
        ("20 Spearman", "Spearman"),
        ("15 Crossbowman", "Crossbowman"),
    ] {
        window.click(squad);
        window.click(&format!("−All {kind}"));
    }
    window.wait_for_state(&format!("{leader}/troops"), 0);
    window.click("Close");
    window.click("March");
    window.click("province 13");
    window.click("End turn");
    window.wait_for_text("1 attack may well fail.");
    window.wait_for_text("Won 0 of 20 trial battles");
    window.picture("campaign-end-turn");
    window.click("Go back");
    window.wait_for_state("/campaign/turn", 1);
}
