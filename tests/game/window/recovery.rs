//! The window is killed in the middle of work, and the work is there at the next start.

use serde_json::json;

use super::Window;
use crate::support::Player;
use crate::workshop::TABLES;

const SQUAD: &str = "/editor/level/attacker/squads/0/unit";

fn place_pikemen(window: &Window) {
    window.click("unit:Pikeman");
    window.click("zone:Attacker");
    window.wait_for_state(SQUAD, "Pikeman");
}

#[test]
fn a_battle_design_is_offered_after_a_kill_and_saved_on_leaving() {
    let player = Player::new();
    let window = Window::open(&player, &[]);
    window.choose("battle-editor");
    place_pikemen(&window);

    let window = window.kill_and_reopen(&player, &[]);
    window.click("answer:Recover");
    window.wait_for_state(SQUAD, "Pikeman");
    window.wait_for_state("/editor/saved", false);

    // Thinking better of the name keeps the player in the editor.
    window.click("menu");
    window.click("answer:Save");
    window.wait_for_text("Save the battle");
    window.key("Escape");
    window.click("menu");
    window.click("answer:Save");
    window.wait_for_text("Save the battle");
    window.type_text("Kept");
    window.click("save-battle");
    window.wait_for_text("Every rule and every roll");
    assert!(player.path("levels/battle/kept.ron").exists());
    assert!(player.files_in("drafts").is_empty() && !window.shows("Recover"));
}

#[test]
fn a_draft_stays_until_the_player_gives_it_up() {
    let player = Player::new();
    player.copy_fixture("draft-1.ron", "drafts/draft-1.ron");
    let window = Window::open(&player, &[]);
    window.wait_for_text("Night raid");
    window.click("answer:Later");
    window.choose("battle-editor");
    place_pikemen(&window);
    window.click("menu");
    window.click("answer:Leave");
    window.wait_for_text("Every rule and every roll");
    assert_eq!(
        player.files_in("drafts"),
        [player.path("drafts/draft-1.ron")]
    );

    let window = window.kill_and_reopen(&player, &[]);
    window.click("answer:Recover");
    window.wait_for_state("/editor/level/attacker/name", "Raiders");
}

#[test]
fn settings_the_windows_size_and_the_chosen_roster_outlive_a_kill() {
    let player = Player::new();
    player.run(&["battle", "import", TABLES, "--out", "rosters/old.ron"]);
    let window = Window::open(&player, &[]);
    window.choose("battle-editor");
    window.click("tab:Field");
    window.click("roster");
    window.click(r#"option:Some("old")"#);
    window.click("settings");
    window.click("reduced-motion");
    window.resize([1280, 760]);

    let window = window.kill_and_reopen(&player, &[]);
    let saved = std::fs::read_to_string(player.path("settings.ron")).unwrap();
    assert!(
        saved.contains("reduced_motion: true") && saved.contains("(1280, 760)"),
        "{saved}"
    );
    window.click("answer:Discard");
    window.choose("battle-editor");
    window.wait_for_state("/editor/level/roster", "old");
}

#[test]
fn a_duellists_army_outlives_a_kill_and_the_other_player_finds_no_way_to_it() {
    let player = Player::new();
    let window = Window::open(&player, &[]);
    window.choose("battle-duel");
    window.click("start");
    window.click("ready");
    window.click("tab:Army");
    window.click("raise-army");
    window.click("save-army");
    let first_army = "/editor/level/attacker/commanders";
    let army = window.report()["state"]
        .pointer(first_army)
        .cloned()
        .unwrap();
    assert_ne!(army, json!([]));

    let window = window.kill_and_reopen(&player, &[]);
    window.click("continue");
    window.click("ready");
    window.wait_for_state(first_army, army);
    window.click("lock-in");
    window.click("ready");
    window.wait_for_state(first_army, json!([]));
    assert!(!player.path("armies").exists() && !player.path("drafts").exists());
}

#[test]
fn a_save_dialog_asks_before_it_replaces_a_file() {
    let player = Player::new();
    std::fs::create_dir_all(player.path("saves/chess")).unwrap();
    let window = Window::open(&player, &["classic"]);
    window.key("ctrl+s");
    window.key("Return");
    window.wait_for_text("Saved as");
    let copy = player.files_in("saves/chess").into_iter().next().unwrap();
    std::fs::write(&copy, "Buy dice.").unwrap();
    window.key("ctrl+s");
    window.key("Return");
    window.wait_for_text("already exists");
    assert_eq!(std::fs::read_to_string(copy).unwrap(), "Buy dice.");
}
