//! The pages that open over a ruler's board: rituals, mercenaries, lists and graphs.

use serde_json::json;

use super::Window;
use super::battle::{BLUE, ORANGE};
use super::campaign::{NECK, end_turn, lift_cover, march, seat_a_second_human};
use crate::support::Player;

/// Aldmark starts rich, with a mage who can cast one ritual.
const LORE: &str = r#"Lore(version: 1,
    first_armies: {"Aldmark": (gold: 5000, leader: "Forge Adept", troops: [("Spearman", 5)])},
    rituals: {
        "Whistle": (about: "Wolves answer.", icon: "wolf-howl", school: (Conjuration, 0),
            path: (Earth, 1), gems: 2, does: [Summon(of: ["Wolf"], count: "1 + level")]),
    },
)"#;

/// The first of two humans, so that no computer ruler has a say, at the board.
fn as_aldmark(player: &Player) -> Window {
    let map = NECK
        .replace(
            r#"(province: "West")"#,
            r#"(province: "West", nation: "Aldmark")"#,
        )
        .replace(
            r#"(province: "East")"#,
            r#"(province: "East", nation: "Sarkesh")"#,
        );
    player.write("levels/neck.ron", map);
    player.write("assets/campaign/mine.ron", LORE);
    let window = Window::open(player, &["neck"]);
    seat_a_second_human(&window);
    window.click("start");
    lift_cover(&window, "Player 1");
    window
}

/// From the first player's board to their next month's reports.
fn next_month(window: &Window) {
    end_turn(window);
    lift_cover(window, "Player 2");
    window.click("leave-reports");
    end_turn(window);
    lift_cover(window, "Player 1");
}

fn gold(window: &Window) -> i64 {
    window.state("/board/gold").as_i64().unwrap()
}

#[test]
fn the_spell_book_says_what_a_ritual_lacks_and_orders_one_that_lacks_nothing() {
    let player = Player::new();
    let window = as_aldmark(&player);
    window.click("leave-reports");
    // The capital's site yields 3 Earth gems a month.
    next_month(&window);
    window.click_all(&["leave-reports", "key:SpellBook", "search"]);
    window.type_text("kennel");
    window.click("ritual:Kennel of Cinders");
    window.wait_for_text("needs Conjuration 1");
    assert!(window.report()["rects"]["cast"].is_null());

    window.click("search");
    window.key("ctrl+a");
    window.key("BackSpace");
    window.click_all(&["reach:Now", "ritual:Whistle"]);
    assert!(!window.shows("Kennel of Cinders"));
    window.click("cast");
    window.wait_until("the order", |report| {
        report["state"]["board"]["commanders"]
            .to_string()
            .contains("Whistle")
    });
    next_month(&window);
    // A Forge Adept has Earth 2.
    window.wait_for_text("3 × Wolf");
}

#[test]
fn a_bid_sets_gold_aside_and_brings_a_band() {
    let player = Player::new();
    let window = as_aldmark(&player);
    window.click_all(&["leave-reports", "key:Mercenaries"]);
    window.wait_for_text("No band is for hire");
    window.click("close");
    next_month(&window);
    window.click_all(&["leave-reports", "key:Mercenaries"]);
    let (bid, before) = (
        window.name_where(|name| name.starts_with("bid:")),
        gold(&window),
    );
    window.click(&bid);
    window.wait_for_text("You bid");
    let least = before - gold(&window);
    assert!(least > 0);
    window.wait_for_text(&format!("You bid {least} gold, to meet them in West."));
    // They take no less than they ask.
    window.click_all(&["change-bid:−", "change-bid:+"]);
    window.wait_for_state("/board/gold", before - least - 25);
    window.click("withdraw-bid");
    window.wait_for_state("/board/gold", before);

    let count = |window: &Window| window.state("/board/commanders").as_array().unwrap().len();
    let commanders = count(&window);
    window.click_all(&[&bid, "close"]);
    next_month(&window);
    window.wait_for_text(bid.trim_start_matches("bid:"));
    window.click_all(&["leave-reports", "key:Lists"]);
    assert_eq!(count(&window), commanders + 1);

    // The band is larger than the five spearmen, so it heads the list by troops.
    window.click("sort:5");
    let leader = window.state(&format!("/board/commanders/{commanders}/id"));
    let row = format!("row:Commander(CommanderId({leader}))");
    assert!(window.rect(&row)[1] - window.rect("sort:5")[3] < 28);
    window.click(&row);
    window.wait_for_state("/board/chosen", json!([leader]));
}

#[test]
fn the_graphs_follow_a_conquest_and_hide_a_rival() {
    let player = Player::new();
    let window = as_aldmark(&player);
    march(&window, "province:1");
    next_month(&window);
    window.click_all(&["leave-reports", "key:Graphs"]);
    window.wait_for_line("Aldmark 2");
    window.wait_for_line("Sarkesh unknown");
    let graph = window.rect("graph");
    window.assert_drawn(graph, BLUE, 0.0003);
    assert_eq!(window.share_of(graph, ORANGE), 0.0);

    window.click("measure:Forts");
    window.wait_for_line("Aldmark 1");
    window.click("back-to-map");
    window.rect("end-turn");
}
