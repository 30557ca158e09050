//! Setting a battle up quickly, and asking why its odds are what they are.

use std::fs;

use serde_json::json;

use super::Window;
use crate::support::Player;

const COMMANDERS: &str = "/editor/level/attacker/commanders";

/// Two adepts with a squad of guards each, whose types differ only in their weapons.
fn open_drill(player: &Player) -> Window {
    player.write(
        "levels/battle/drill.ron",
        r#"Battle(version: 3, name: "Drill", weather: Clear,
            weapons: {"Flail": (damage: 9, length: 2, kinds: [Blunt]), "Maul": (damage: 9, length: 2, kinds: [Blunt])},
            units: {
                "Guard #1": (name: "Guard", weapons: ["Flail"]),
                "Guard #2": (name: "Guard", weapons: ["Maul"]),
                "Adept": (paths: {Earth: 2, Fire: 1}, random_paths: [(from: [Fire, Air])]),
            },
            attacker: (name: "Red", research: {Evocation: 5}, commanders: [
                (unit: "Adept", at: (20, 10), script: [Hold, Cast("Slag Bolt")], squads: [(unit: "Guard #1", count: 6, at: (26, 10))]),
                (unit: "Adept", at: (20, 28), squads: [(unit: "Guard #2", count: 6, at: (26, 28))]),
            ]),
            defender: (name: "Blue", commanders: [(unit: "Guard #1", squads: [(unit: "Guard #1", count: 1)])]))"#,
    );
    let window = Window::open(player, &[]);
    window.choose("battle-editor");
    window.click_all(&["key:Open", "level:drill"]);
    window.wait_for_text("Hold, Slag Bolt, then cast spells");
    window
}

#[test]
fn several_are_selected_moved_ordered_copied_and_removed_in_single_steps() {
    let player = Player::new();
    let window = open_drill(&player);
    window.wait_for_line("Flail · Attack");
    window.wait_for_line("Maul · Attack");
    let before = window.state("/editor/level");

    window.holding("shift", || {
        window.click_all(&["member:Some(0):Some(0)", "member:Some(1):Some(0)"]);
    });
    window.wait_for_line("2 squads");
    window.click_all(&["order", "option:Some(HoldAndAttack)"]);
    for place in 0..2 {
        window.wait_for_state(
            &format!("{COMMANDERS}/{place}/squads/0/order"),
            "HoldAndAttack",
        );
    }
    window.key("ctrl+z");
    window.wait_for_state("/editor/level", before.clone());

    // A box over the upper half of the zone holds the first adept and its squad.
    let [left, top, right, bottom] = window.rect("zone:Attacker");
    window.drag_between([left + 2, top + 2], [right - 2, (top + bottom) / 2]);
    window.wait_for_line("1 commander and 1 squad");
    window.key("Left");
    window.wait_for_state(&format!("{COMMANDERS}/0/at"), json!([19, 10]));
    window.wait_for_state(&format!("{COMMANDERS}/0/squads/0/at"), json!([25, 10]));
    window.key("ctrl+d");
    window.wait_for_state(&format!("{COMMANDERS}/2/squads/0/unit"), "Guard #1");
    window.key("ctrl+a");
    window.wait_for_state("/editor/selected", 6);
    window.key("Delete");
    window.wait_for_state(COMMANDERS, json!([]));
    for _ in 0..3 {
        window.key("ctrl+z");
    }
    window.wait_for_state("/editor/level", before);
}

#[test]
fn a_script_is_reordered_copied_and_saved_past_a_damaged_file() {
    let player = Player::new();
    player.write("battle-scripts.ron", "BattleScripts(version: 1, scripts: {");
    let window = open_drill(&player);
    let reordered = json!([{"Cast": "Slag Bolt"}, "Hold"]);
    window.click_all(&["member:Some(0):None", "step-earlier:2"]);
    window.wait_for_state(&format!("{COMMANDERS}/0/script"), reordered.clone());
    window.click("forbid");
    window.click(&window.name_where(|name| name.starts_with("option:")));
    window.wait_until("a forbidden spell", |_| {
        window
            .state(&format!("{COMMANDERS}/0/forbidden/0"))
            .is_string()
    });
    // Fire and Air are as likely, so either may be listed first.
    window.click_all(&["paths", "option:Some(0)"]);
    window.wait_for_state(&format!("{COMMANDERS}/0/paths/Earth"), 2);
    window.key("ctrl+c");
    window.wait_for_text("Copied the script");

    window.click("saved-scripts");
    window.wait_for_text("set aside");
    window.click("script-name");
    window.type_text("Slag first");
    window.click("save-script");
    window.rect("script:Slag first");
    let kept = fs::read_to_string(player.path("battle-scripts.ron")).unwrap();
    assert!(
        kept.contains(r#""Slag first""#) && kept.contains("Slag Bolt"),
        "{kept}"
    );

    // The warning lies over the banner, so the first click only dismisses it.
    window.click_all(&["side:Attacker", "side:Attacker", "member:Some(1):None"]);
    let unscripted = window.state(&format!("{COMMANDERS}/1"));
    window.key("ctrl+v");
    window.wait_for_state(&format!("{COMMANDERS}/1/script"), reordered.clone());
    window.key("ctrl+z");
    window.wait_for_state(&format!("{COMMANDERS}/1"), unscripted);
    window.click_all(&["member:Some(1):None", "saved-scripts", "script:Slag first"]);
    window.wait_for_state(&format!("{COMMANDERS}/1/script"), reordered);
    let [first, second] =
        [0, 1].map(|place| window.state(&format!("{COMMANDERS}/{place}/forbidden")));
    assert_eq!(first, second);

    window.click_all(&["tab:Army", "god-path", "option:Some(Fire)"]);
    window.wait_for_state("/editor/level/attacker/god_path", "Fire");
}

#[test]
fn the_odds_say_how_each_side_wins_and_what_an_edit_changed() {
    let player = Player::new();
    let window = open_drill(&player);
    let ask = || {
        window.click("odds");
        window.wait_for_text("How Red wins");
    };
    ask();
    window.wait_for_text("What kills Blue");
    window.key("Escape");
    window.click("member:Some(1):Some(0)");
    window.key("Delete");
    ask();
    window.click_all(&["question:Compare", "runs:100", "go-on", "run"]);
    window.wait_for_state("/odds/comparison/pairs", 100);
    window.wait_for_line("Red, Guard #2 squad");
    window.wait_for_state("/odds/differences/level/0/other", "6 units");
}

#[test]
fn the_chance_to_win_follows_each_edit_and_agrees_with_the_command() {
    let player = Player::new();
    let window = open_drill(&player);
    let odds = player.json(&["battle", "odds", "drill", "--runs", "1000", "--seed", "1"]);
    window.wait_for_state("/live_odds/runs", 1000);
    window.wait_for_state("/live_odds/attacker/count", odds["attacker_wins"].clone());
    window.wait_for_text("to win, from 1000 battles");

    // Fourteen against two, so the side that has them wins.
    window.click("edit:SwapSides");
    window.wait_until("the chance to turn", |report| {
        let high = report["state"]["live_odds"]["attacker"]["high"].as_f64();
        high.is_some_and(|high| high < 0.5)
    });

    window.click("edit:Clear(Attacker)");
    window.wait_for_text("shows once the battle can be fought");
    window.wait_for_state("/live_odds/running", false);
}
