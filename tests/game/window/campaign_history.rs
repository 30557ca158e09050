//! Treaties, the throne race, earlier months, and the end of a campaign.

use super::Window;
use super::campaign::{NECK, end_turn, lift_cover, march, seat_a_second_human};
use crate::support::Player;

fn two_humans(player: &Player, map: &str) -> Window {
    player.write("levels/neck.ron", map);
    let window = Window::open(player, &["neck"]);
    seat_a_second_human(&window);
    window.click("start");
    lift_cover(&window, "Player 1");
    window
}

/// From one player's reports to the next player's.
fn pass_to(window: &Window, next: &str) {
    window.click("leave-reports");
    end_turn(window);
    lift_cover(window, next);
}

#[test]
fn a_truce_is_offered_accepted_and_broken() {
    let player = Player::new();
    let window = two_humans(&player, NECK);
    window.click_all(&["leave-reports", "key:Realms", "realm:2", "envoy:Truce"]);
    window.wait_for_text("You are offering a truce");
    window.click("close");
    end_turn(&window);
    lift_cover(&window, "Player 2");
    assert!(!window.shows("truce"));
    pass_to(&window, "Player 1");
    pass_to(&window, "Player 2");

    window.click("see-offer");
    window.wait_for_text("Lasts 6 months");
    window.click_all(&["envoy:Accept", "close"]);
    end_turn(&window);
    lift_cover(&window, "Player 1");
    window.wait_for_text("It holds to the end of turn 7");
    window.click_all(&["leave-reports", "key:Realms", "realm:2"]);
    window.hover("envoy:Truce");
    window.scroll_down_to_control("envoy:Break");
    window.click_all(&["envoy:Break", "close"]);
    end_turn(&window);
    lift_cover(&window, "Player 2");
    assert!(!window.shows("Betrayed"));
    pass_to(&window, "Player 1");
    pass_to(&window, "Player 2");
    window.wait_for_text("Betrayed by");
}

#[test]
fn an_earlier_month_shows_only_ones_own_battle_and_can_be_played_again() {
    let player = Player::new();
    let window = two_humans(&player, &NECK.replace("defenders: 0, ", ""));
    march(&window, "province:1");
    end_turn(&window);
    lift_cover(&window, "Player 2");
    for next in ["Player 1", "Player 2", "Player 1"] {
        pass_to(&window, next);
    }
    window.click("earlier-month");
    window.wait_for_state("/campaign/past", 2);
    window.click_all(&["fight:1", "watch"]);
    window.wait_for_state("/battle/playing", true);
    window.key("q");
    window.wait_for_text("Back to the present");
    window.click("leave-reports");
    window.wait_for_text("Give orders");

    pass_to(&window, "Player 2");
    window.click("earlier-month");
    window.wait_for_state("/campaign/past", 2);
    assert!(!window.shows("Middle:") && window.report()["rects"]["fight:1"].is_null());
    window.click_all(&["play-again", "answer:true"]);
    window.wait_for_state("/campaign/turn", 2);
    lift_cover(&window, "Player 1");
    pass_to(&window, "Player 2");
    window.click("earlier-month");
    window.wait_for_state("/campaign/past", 1);
    let is_save = |file: &&std::path::PathBuf| file.extension().is_some_and(|it| it == "ron");
    assert_eq!(
        player
            .files_in("saves/campaign")
            .iter()
            .filter(is_save)
            .count(),
        2
    );
}

#[test]
fn a_concession_ends_the_war_which_is_retold_and_no_longer_leads_the_menu() {
    let player = Player::new();
    let window = two_humans(&player, NECK);
    march(&window, "province:1");
    end_turn(&window);
    lift_cover(&window, "Player 2");
    window.click_all(&["game-menu", "leave:Concession", "answer:true"]);
    window.wait_for_text("It won by outlasting every rival");
    window.wait_for_text("its ruler conceded");
    window.wait_for_state("/replay/turn", 2);
    window.click("replay-back");
    window.wait_for_state("/replay/turn", 1);
    window.click("menu");
    window.wait_for_text("Look again at Campaign: The Neck, won by Player 1");
    assert!(!window.shows("Where you left off"));
}

#[test]
fn the_war_goes_on_when_a_realm_is_handed_to_the_computer() {
    let player = Player::new();
    let window = two_humans(&player, NECK);
    window.click_all(&["game-menu", "leave:HandOver", "answer:true"]);
    window.wait_for_state("/campaign/scene", "turn");
    window.click("leave-reports");
    end_turn(&window);
    window.wait_for_text("the computer rules it now");
}
