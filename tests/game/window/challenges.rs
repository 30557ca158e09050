//! Playing the challenges: losing one, mending the army, winning it, and coming back to it.

use super::Window;
use crate::support::Player;

const SQUADS: &str = "/editor/level/attacker/commanders/0/squads";

/// Picks a unit, and clicks in the player's zone, at a spot given in percent of its size.
fn place(window: &Window, unit: &str, [x, y]: [i64; 2]) {
    window.click(&format!("unit:{unit}"));
    let [left, top, right, bottom] = window.rect("zone:Attacker");
    window.move_to([
        left + (right - left) * x / 100,
        top + (bottom - top) * y / 100,
    ]);
    window.click_here();
}

/// Fights, and goes through the typical battle to the result.
fn fight(window: &Window) {
    window.click("fight");
    window.wait_until("the battle", |report| {
        report["state"]["battle"]["outcome"].is_object()
    });
    let seed = window.state("/battle/seed");
    window.key("End");
    window.click("go-on");
    window.wait_for_state("/challenge/phase", "result");
    assert_eq!(window.state("/challenge/attempt/typical_seed"), seed);
}

#[test]
fn a_challenge_is_lost_then_won_and_its_army_and_stars_survive_a_kill() {
    let player = Player::new();
    let window = Window::open(&player, &[]);
    window.choose("battle-challenges");
    window.wait_for_state("/challenges/chosen", "hedge-of-steel");
    window.wait_for_sleep();
    window.picture("challenges");
    window.click("play");
    window.wait_for_text("Win the battle");
    assert!(!window.shows("Odds") && !window.shows("Nothing is longer"));

    place(&window, "Levy", [80, 50]);
    window.wait_for_state(&format!("{SQUADS}/0/count"), 20);
    let enemy = window.state("/editor/level/defender");
    window.click("zone:Defender");
    window.click("side:Defender");
    assert_eq!(window.state("/editor/level/defender"), enemy);
    fight(&window);
    window.wait_for_text("What killed you");
    window.wait_for_line("Knight");
    window.click("hint");
    window.wait_for_text("Nothing is longer than a pike");
    window.picture("challenge-defeat");

    window.click("try-again");
    window.wait_for_state(&format!("{SQUADS}/0/unit"), "Levy");
    window.click("key:Undo");
    // The second click buys as many as the budget has left.
    place(&window, "Pikeman", [90, 46]);
    let [left, top, right, bottom] = window.rect("zone:Attacker");
    window.move_to([right - (right - left) / 10, top + (bottom - top) * 58 / 100]);
    window.click_here();
    window.wait_for_state(&format!("{SQUADS}/1/unit"), "Pikeman");
    window.key("Escape");
    window.hover("enemy:Knight");
    window.wait_for_text("The first blow of the lance");
    window.hover("title");
    window.picture("challenge-deploy");
    let squads = window.state(SQUADS);
    fight(&window);
    window.wait_for_text("Missed: ");
    window.picture("challenge-victory");
    let stars = window.state("/challenge/best");
    assert!(stars == 1 || stars == 2, "a whole budget is not thrifty");
    window.click("next");
    window.wait_for_state("/challenge/id", "the-long-walk");

    let window = window.kill_and_reopen(&player, &["hedge-of-steel"]);
    window.wait_for_state(SQUADS, squads);
    window.click("challenges");
    window.wait_for_state("/challenges/stars", stars);
}

#[test]
fn a_drag_buys_no_more_than_the_budget_has_left() {
    let player = Player::new();
    let window = Window::open(&player, &["hedge-of-steel"]);
    window.click("unit:Levy");
    let [left, top, right, bottom] = window.rect("zone:Attacker");
    window.drag_between([left + 8, top + 8], [(left + right) / 2, bottom - 8]);
    // Of 620 points the Captain takes 61, and a Levy costs 10.
    window.wait_for_text("611 of 620 points");
    assert!(
        !window.shows("to win"),
        "the odds would give the challenge away"
    );
}

#[test]
fn an_army_over_the_budget_cannot_fight_and_a_broken_challenge_says_why() {
    let player = Player::new();
    player.copy_fixture("battle/challenge-v1.ron", "levels/toll.ron");
    player.write(
        "levels/hedge.ron",
        "Challenge(version: 1, name: \"Unfinished\")",
    );
    let window = Window::open(&player, &["toll"]);
    window.wait_for_text("Win, and keep Edda alive");
    place(&window, "Knight", [90, 30]);
    place(&window, "Forge Adept", [30, 80]);
    window.wait_for_text("and the budget is 700");
    window.click("fight");
    assert_eq!(window.state("/challenge/phase"), "deploying");
    window.click("start-over");
    window.wait_for_text("You have no troops");

    window.click("challenges");
    window.click("level:hedge");
    window.wait_for_text("hedge.ron:1: the field \"budget\" is missing");
}
