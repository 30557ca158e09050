//! Running a realm: orders to many, rally points, copied scripts, the guide, and words that fit.

use std::fs;

use serde_json::{Value, json};

use super::Window;
use super::campaign::end_turn;
use crate::support::Player;

/// A captain, two mages and a second captain.
const LORE: &str = r#"Lore(version: 1, first_armies: {
    "Aldmark": (gold: 5000, leader: "Captain", troops: [("Spearman", 20)],
        others: ["Forge Adept", "Forge Adept", "Captain"]),
})"#;

fn at_the_board(player: &Player) -> Window {
    player.write("assets/campaign/mine.ron", LORE);
    let window = Window::open(player, &["borderlands"]);
    window.click_all(&["start", "leave-reports"]);
    window.wait_for_text("Step 1 of 5");
    window
}

fn commanders(report: &Value) -> &[Value] {
    report["state"]["board"]["commanders"]
        .as_array()
        .map_or(&[], Vec::as_slice)
}

fn of_kind(window: &Window, kind: &str) -> Vec<Value> {
    let report = window.report();
    commanders(&report)
        .iter()
        .filter(|one| one["kind"] == kind)
        .cloned()
        .collect()
}

fn wait_for_researchers(window: &Window, count: usize) {
    window.wait_until("the mages' orders", |report| {
        let mages = commanders(report)
            .iter()
            .filter(|one| one["kind"] == "Forge Adept");
        mages
            .filter(|one| one["order"]["Labour"] == "Research")
            .count()
            == count
    });
}

#[test]
fn an_order_from_the_lists_names_who_was_refused_and_is_undone_as_one() {
    let player = Player::new();
    let window = at_the_board(&player);
    window.click_all(&[
        "key:Lists",
        "tick-all",
        "order-group",
        "option:Economy(Research)",
    ]);
    wait_for_researchers(&window, 2);
    let captains = of_kind(&window, "Captain");
    let [first, second] = [0, 1].map(|place| captains[place]["name"].as_str().unwrap());
    window.wait_until("both captains to be refused in one line", |report| {
        let mut texts = report["texts"].as_array().unwrap().iter();
        texts.any(|text| {
            text["text"]
                .as_str()
                .is_some_and(|line| line.contains(first) && line.contains(second))
        })
    });
    window.click_all(&["close", "key:Undo"]);
    wait_for_researchers(&window, 0);
}

#[test]
fn a_banner_selects_the_army_and_a_second_click_those_at_work_too() {
    let player = Player::new();
    let window = at_the_board(&player);
    let (all, mage) = (
        commanders(&window.report()).len(),
        &of_kind(&window, "Forge Adept")[0]["id"],
    );
    window.click_all(&[&format!("commander:{mage}"), "order:Economy(Research)"]);
    wait_for_researchers(&window, 1);
    let banner = format!("banner:{}", window.state("/board/province/id"));
    for (has_mage, least) in [(false, 3), (true, 4)] {
        window.click(&banner);
        window.wait_until("the army to be selected", |report| {
            let chosen = report["state"]["board"]["chosen"].as_array().unwrap();
            (least..=all).contains(&chosen.len()) && chosen.contains(mage) == has_mage
        });
    }
}

#[test]
fn a_script_is_saved_and_given_to_others_and_a_formation_is_kept() {
    let player = Player::new();
    let window = at_the_board(&player);
    let mages = of_kind(&window, "Forge Adept");
    window.click_all(&[&format!("commander:{}", mages[0]["id"]), "key:ArmySetUp"]);
    window.click_all(&["after-that", "option:Some(Retreat)", "share-script"]);
    window.wait_until("both mages to have the script", |report| {
        commanders(report)
            .iter()
            .filter(|one| one["script"]["then"] == "Retreat")
            .count()
            == 2
    });
    for (noun, file) in [
        ("script", "battle-scripts.ron"),
        ("formation", "campaign-formations.ron"),
    ] {
        window.click_all(&[&format!("saved-{noun}s"), &format!("{noun}-name")]);
        window.type_text("Shy");
        window.click_all(&[&format!("save-{noun}"), &format!("{noun}:Shy")]);
        player.run(&["check", file]);
        assert!(
            fs::read_to_string(player.path(file))
                .unwrap()
                .contains("Shy")
        );
    }
    window.click_all(&[
        "close",
        "key:Lists",
        "tick-all",
        "saved-scripts",
        "script:Shy",
    ]);
    window.wait_until("all on the map to have the script", |report| {
        let mut on_the_map = commanders(report).iter().filter(|one| !one["at"].is_null());
        on_the_map.all(|one| one["script"]["then"] == "Retreat")
    });
}

#[test]
fn the_guide_goes_on_after_the_first_turn_and_teaches_each_lesson_once() {
    let player = Player::new();
    let window = at_the_board(&player);
    window.click_all(&["follow-advice", "recruit-troop:Spearman"]);
    end_turn(&window);
    window.click("leave-reports");
    window.wait_for_state("/board/lesson", "TakingTroops");
    window.click_all(&["follow-lesson", "key:TakeTroops"]);
    window.wait_for_state("/board/lesson", "Prophet");
    window.click_all(&[
        "let-go",
        "dismiss-lesson",
        "key:Recruit",
        "recruit-troop:Spearman",
    ]);
    end_turn(&window);
    window.wait_for_state("/campaign/turn", 3);
    window.click("leave-reports");
    window.wait_for_text("End turn");
    let lesson = window.state("/board/lesson");
    assert!(lesson != "TakingTroops" && lesson != "Prophet", "{lesson}");
}

/// The first realm of a game that the computer has played for some turns.
fn grown_realm(player: &Player) -> Window {
    player.run(&[
        "campaign",
        "run",
        "borderlands",
        "--turns",
        "12",
        "--seed",
        "1",
        "--save",
        "war.ron",
    ]);
    let save = fs::read_to_string(player.path("war.ron")).unwrap();
    player.write(
        "war.ron",
        save.replacen("Computer(Normal)", "Human(\"Ada\")", 1),
    );
    let window = Window::open(player, &["war.ron"]);
    window.click("leave-reports");
    window
}

#[track_caller]
fn assert_nothing_is_cut(window: &Window) {
    let report = window.report();
    let texts = report["texts"].as_array().unwrap().iter();
    let cut: Vec<_> = texts
        .filter(|text| text["is_cut"] == true)
        .map(|text| &text["text"])
        .collect();
    assert!(cut.is_empty(), "{cut:?}");
}

#[test]
fn a_grown_realm_sets_a_rally_point_and_no_words_are_cut_short() {
    let player = Player::new();
    let window = grown_realm(&player);
    window.click_all(&["key:Recruit", "rally"]);
    let capital = window.state("/board/province/id");
    let held = window.state("/board/held");
    let neighbours = window.state("/board/province/neighbours");
    let mut near = neighbours.as_array().unwrap().iter();
    let goal = near
        .find(|&id| held.as_array().unwrap().contains(id))
        .unwrap();
    window.click(&format!("province:{goal}"));
    window.wait_for_state("/board/province/recruitment/rally", json!({"to": goal}));
    assert_nothing_is_cut(&window);

    window.click(&format!("banner:{capital}"));
    window.wait_for_text("Patrol");
    assert_nothing_is_cut(&window);
    for page in ["Lists", "Research", "SpellBook", "Mercenaries"] {
        window.click(&format!("key:{page}"));
        window.rect("close");
        assert_nothing_is_cut(&window);
        window.click("close");
    }
}
