//! A ruler's first month, given by mouse.

use serde_json::{Value, json};

use super::Window;
use crate::support::Player;

const FIRST_REALM: [u8; 3] = [0x6d, 0xb7, 0xff];

fn at_the_board(player: &Player) -> Window {
    let window = Window::open(player, &["borderlands"]);
    window.click("start");
    window.click("leave-reports");
    window.wait_for_text("Step 1 of 5");
    window
}

fn board(window: &Window) -> Value {
    window.report()["state"]["board"].take()
}

/// The row of the army set-up for the selected commander, or for one of its squads.
/// The first army has crossbowmen and then spearmen.
fn member(window: &Window, squad: Option<usize>) -> String {
    format!("member:{}:{squad:?}", window.state("/board/chosen/0"))
}

/// Selects the commander who leads the first army, and returns its place in the board's report.
fn select_the_army(window: &Window) -> String {
    let board = board(window);
    let mut commanders = board["commanders"].as_array().unwrap().iter().enumerate();
    let (place, leader) = commanders.find(|(_, one)| one["troops"] != 0).unwrap();
    window.click(&format!("commander:{}", leader["id"]));
    window.wait_for_state("/board/chosen", json!([leader["id"]]));
    format!("/board/commanders/{place}")
}

#[test]
fn troops_are_recruited_and_research_is_queued() {
    let player = Player::new();
    let window = at_the_board(&player);
    window.click("follow-advice");
    for _ in 0..3 {
        window.click("recruit-troop:Spearman");
    }
    // A realm starts with 400 gold, and a spearman costs 10.
    window.wait_for_state("/board/gold", 370);
    window.click("queued:Spearman");
    window.wait_for_state("/board/gold", 380);
    window.click("repeat");
    window.wait_for_state("/board/province/recruitment/repeats", true);

    window.wait_for_text("Step 2 of 5");
    window.click_all(&["follow-advice", "recruit-commander:Forge Adept"]);

    window.click("key:Research");
    window.click("research:Evocation");
    window.click("research:Conjuration");
    window.wait_for_state("/board/syllabus", json!(["Evocation", "Conjuration"]));
    window.click("close");
    window.wait_for_text("Step 4 of 5");

    window.click("end-turn");
    window.wait_for_text("idle.");
    window.click("end-turn-anyway");
    window.wait_for_state("/campaign/turn", 2);
}

#[test]
fn an_army_is_sent_along_a_route_after_its_chances_are_shown() {
    let player = Player::new();
    let window = at_the_board(&player);
    let leader = select_the_army(&window);
    window.hover("order:Economy(BloodHunt)");
    window.wait_for_text("Chance, in percent");
    // The chance of a hunter who knows no Blood magic.
    window.wait_for_text("10%");

    window.hover("province:17");
    window.wait_for_text("Takes 2 months");
    window.wait_for_text("of 20 trial battles");
    window.picture("campaign-orders");
    window.right_click("province:17");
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

    window.click("key:Undo");
    window.wait_for_state(&format!("{leader}/order"), "Defend");
}

#[test]
fn escape_closes_a_menu_before_it_lets_go_of_a_commander() {
    let player = Player::new();
    let window = at_the_board(&player);
    select_the_army(&window);
    window.click("game-menu");
    window.wait_for_text("How fights are settled");
    window.key("Escape");
    window.wait_until("the menu to close", |report| {
        !report["texts"]
            .to_string()
            .contains("How fights are settled")
    });
    window.rect("let-go");
    window.key("Escape");
    window.wait_for_state("/board/chosen", json!([]));
}

#[test]
fn a_squad_is_split_in_the_army_set_up() {
    let player = Player::new();
    let window = at_the_board(&player);
    let troops = format!("{}/troops", select_the_army(&window));
    window.click("key:ArmySetUp");
    window.click(&member(&window, Some(2)));
    window.click("move-five:−Spearman");
    window.wait_for_state(&troops, 43 - 5);
    window.click(&member(&window, None));
    window.click("move-all:+Spearman");
    window.wait_for_state(&troops, 43);
    for squad in ["15 × Spearman", "5 × Spearman"] {
        window.wait_for_line(squad);
    }
    window.click(&member(&window, Some(0)));
    window.click("move-all:−Crossbowman");
    window.wait_for_state(&troops, 43 - 15);
    window.click("close");
    window.click("key:TakeTroops");
    window.wait_for_state(&troops, 43);
}

#[test]
fn a_click_only_looks_and_a_hopeless_attack_is_questioned() {
    let player = Player::new();
    let window = at_the_board(&player);
    let leader = select_the_army(&window);
    window.wait_for_text("A left click only looks");
    window.click("province:13");
    window.wait_for_state("/board/province/id", 13);
    window.wait_for_state(&format!("{leader}/order"), "Defend");

    // The captain leaves its troops at home, and goes alone against some seventy.
    window.click("province:9");
    select_the_army(&window);
    window.click("key:ArmySetUp");
    for kind in ["Crossbowman", "Knight", "Spearman"] {
        window.click(&member(&window, Some(0)));
        window.click(&format!("move-all:−{kind}"));
    }
    window.wait_for_state(&format!("{leader}/troops"), 0);
    window.click("close");
    window.click("key:March");
    window.click("province:13");
    window.click("end-turn");
    window.wait_for_text("1 attack may well fail.");
    window.wait_for_text("Won 0 of 20 trial battles");
    window.picture("campaign-end-turn");
    window.click("back");
    window.wait_for_state("/campaign/turn", 1);
}
