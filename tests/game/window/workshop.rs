//! Designing a battle, fighting a duel and importing a roster.

use serde_json::{Value, json};

use super::Window;
use crate::support::Player;
use crate::workshop::TABLES;

/// The attacker's cloth, as it is shaded on a small figure.
const BLUE: [u8; 3] = [0x50, 0x87, 0xc3];
const ATTACKER: &str = "/editor/level/attacker";

/// Points at a spot in a side's zone, given in percent of its width and height.
fn point_in(window: &Window, zone: &str, [x, y]: [i64; 2]) {
    let [left, top, right, bottom] = window.rect(zone);
    window.move_to([
        left + (right - left) * x / 100,
        top + (bottom - top) * y / 100,
    ]);
}

fn place(window: &Window, unit: &str, spot: [i64; 2]) {
    window.click("search");
    window.key("ctrl+a");
    window.type_text(&unit[..4]);
    window.click(&format!("unit:{unit}"));
    point_in(window, "zone:Attacker", spot);
    window.click_here();
}

#[test]
fn a_battle_is_built_saved_fought_and_edited_again() {
    let player = Player::new();
    let window = Window::open(&player, &[]);
    window.choose("battle-editor");
    // Off the list of units, whose cards would cover the field.
    window.hover("search");
    let [left, top, right, bottom] = window.rect("zone:Attacker");
    let zone = [left + 4, top + 4, right - 4, bottom - 4];
    assert_eq!(window.share_of(zone, BLUE), 0.0);
    place(&window, "Pikeman", [80, 50]);
    window.wait_for_text("has troops without a leader");
    window.click("appoint-leaders");
    window.wait_for_state(&format!("{ATTACKER}/commanders/0/squads/0/count"), 20);
    window.assert_drawn(zone, BLUE, 0.00003);

    place(&window, "Forge Adept", [40, 25]);
    window.click("step:1");
    window.type_text("slag b");
    window.click(r#"option:Some(Cast("Slag Bolt"))"#);
    window.wait_for_state(
        &format!("{ATTACKER}/commanders/1/script"),
        json!([{"Cast": "Slag Bolt"}]),
    );
    window.wait_for_text("fatigue ");

    window.click("edit:Mirror(Attacker)");
    window.wait_for_text("Ready for battle.");
    window.key("ctrl+z");
    window.wait_for_text("The army is empty");
    window.key("ctrl+y");
    window.wait_for_text("Ready for battle.");

    window.click("menu");
    window.wait_for_text("has not been saved");
    window.click("answer:Cancel");
    window.key("ctrl+s");
    window.type_text("First try");
    window.click("save-battle");
    window.wait_for_state("/editor/saved", true);
    let designed = window.state("/editor/level");

    window.click("start");
    window.wait_for_state("/battle/standing", json!([22, 22]));
    window.key("End");
    window.wait_for_state("/battle/report", true);
    let seed = window.state("/battle/seed").to_string();
    let outcome = player.json(&["battle", "run", "first-try", "--seed", &seed]);
    assert_eq!(window.state("/battle/outcome"), outcome);

    window.click("edit");
    window.wait_for_state("/editor/level", designed);
}

#[test]
fn armies_with_no_commander_are_offered_leaders_before_they_fight() {
    let player = Player::new();
    let window = Window::open(&player, &[]);
    window.choose("battle-editor");
    place(&window, "Pikeman", [80, 50]);
    window.click_all(&["edit:Mirror(Attacker)", "start", "answer:Appoint"]);
    // Twenty pikemen a side, and one commander for each.
    window.wait_for_state("/battle/standing", json!([21, 21]));
}

#[test]
fn a_built_in_battle_opens_in_the_editor_with_its_scripts() {
    let player = Player::new();
    let window = Window::open(&player, &[]);
    window.choose("battle-editor");
    window.click("key:Open");
    window.click("level:ford");
    window.click("member:Some(2):None");
    window.wait_for_text("Tempered Mail");
    window.picture("battle-editor");
    window.key("Left");
    window.wait_for_state(&format!("{ATTACKER}/commanders/2/at"), json!([23, 17]));
    window.wait_for_text("unsaved");
}

#[test]
fn a_saved_duel_resumes_behind_the_cover_and_is_fought_to_its_end() {
    let player = Player::new();
    player.copy_fixture("battle/duel-v1.ron", "duel.ron");
    let window = Window::open(&player, &["duel.ron"]);
    window.wait_for_text("Hand over to Orange");
    assert_eq!(window.state("/editor"), Value::Null);

    // Blue has locked in knights, and Orange is shown the pikemen of the last round.
    window.click("ready");
    window.wait_for_state(&format!("{ATTACKER}/commanders/0/squads/0/unit"), "Pikeman");
    window.click("lock-in");
    window.click("go-on");
    window.wait_for_state("/battle/standing", json!([13, 4]));
    window.key("End");
    window.wait_for_state("/battle/report", true);
    window.key("q");
    window.wait_for_text("Blue wins the duel");
}

#[test]
fn the_computer_raises_both_armies_of_a_new_duel() {
    let player = Player::new();
    let window = Window::open(&player, &[]);
    window.choose("battle-duel");
    window.click("computer:Defender:true");
    window.click("start");
    window.click("tab:Army");
    window.click("raise-army");
    window.click("lock-in");
    window.wait_for_state("/duel/stage", "Fight");
    window.click("menu");
    window.wait_for_text("Duel: Player 1 against Computer 2");
    let saves = player.files_in("saves/battle");
    player.run(&["check", saves[0].to_str().unwrap()]);
}

#[test]
fn tables_are_imported_and_their_units_offered_in_the_editor() {
    let player = Player::new();
    let window = Window::open(&player, &[]);
    window.choose("battle-import");
    window.click("tables");
    window.type_text(TABLES);
    window.click("read");
    window.wait_for_text("each did something");
    assert!(!player.path("rosters").exists());
    window.click("keep-roster");
    window.click("design");
    window.click("unit:Ash Reader");
    window.wait_for_text("Random magic");
}

#[test]
fn an_outdated_roster_is_named_and_its_nations_still_fight_a_duel() {
    let player = Player::new();
    player.copy_fixture("battle/imported-v1.ron", "rosters/old.ron");
    let window = Window::open(&player, &[]);
    window.choose("battle-import");
    window.wait_for_text("Import “old” again");
    window.click("menu");
    window.choose("battle-duel");
    window.click_all(&["computer:Defender:true", "roster", "option:Some(\"old\")"]);
    window.wait_for_text("Import this roster again");
    window.click_all(&["start", "tab:Army", "raise-army", "lock-in"]);
    window.wait_for_state("/duel/stage", "Fight");
    window.click("go-on");
    window.wait_for_state("/battle/report", false);
}
