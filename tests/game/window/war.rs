//! The war table, as a GM works it.

use std::fs;

use serde_json::{Value, json};

use super::Window;
use crate::support::Player;

const ATTACKER: [u8; 3] = [0x6d, 0xb7, 0xff];

fn at_the_table(player: &Player) -> Window {
    let window = Window::open(player, &[]);
    window.choose("war-battle");
    window.click("load-example");
    window
}

/// With two saved armies facing each other, and a third in reserve.
fn with_saved_armies(player: &Player) -> Window {
    player.write(
        "armies.csv",
        "name,class,size,str\nRiders,cavalry,150,50\nWatch,pikes,100,40\nReserve,swords,90,60\n",
    );
    player.run(&["war", "import", "armies.csv"]);
    let window = Window::open(player, &[]);
    window.choose("war-armies");
    window.click_all(&[
        "army:Riders",
        "send:attacker",
        "army:Watch",
        "send:defender",
        "to-battle",
    ]);
    window
}

/// The attacker of the example loses 20, and its defender 60.
fn type_real_dice(window: &Window) {
    for (side, dice) in [
        ("attacker", "6 6 5 4 3 3 2 1"),
        ("defender", "5 3 3 3 3 2 2 2"),
    ] {
        window.click(&format!("real-dice:{side}"));
        window.type_text(dice);
    }
}

#[test]
fn a_round_is_fought_saved_and_undone() {
    let player = Player::new();
    let window = at_the_table(&player);
    // Eight d6 a side.
    window.wait_for_text("Attacker wins 34.8%");
    window.hover("title");
    window.picture("war-battle");
    window.click("to-battle");
    type_real_dice(&window);
    window.click("roll");
    // The attacker loses two ties and a pair, and the defender one wide pair and four narrow ones.
    window.wait_for_state("/war/sizes", json!([150 - 20, 100 - 60]));
    window.wait_for_text("Attacker victory");
    window.assert_drawn(window.rect("dice"), ATTACKER, 0.04);
    window.picture("war-report");
    assert!(
        player
            .run(&["war", "export", "-", "--as", "log"])
            .contains("size 100 to 40")
    );

    window.key("ctrl+z");
    window.wait_for_state("/war/sizes", json!([150, 100]));
    let log = player.run(&["war", "export", "-", "--as", "log"]);
    assert!(
        log.contains("Undid: Fight a round.") && !log.contains("size 100 to 40"),
        "{log}"
    );

    window.click("roll");
    window.wait_for_state("/war/rounds", 1);
}

#[test]
fn an_import_is_previewed_and_another_copys_armies_are_kept() {
    let player = Player::new();
    player.copy_fixture("war/export-8.json", "export.json");
    let window = Window::open(&player, &["export.json"]);
    window.wait_for_text("Armies added: 3");
    window.wait_for_state("/war/armies", 0);
    window.click("import");
    window.wait_for_state("/war/armies", 3);

    player.write(
        "more.csv",
        "name,class,size,str\nLatecomers,rebels,100,20\n",
    );
    player.run(&["war", "import", "more.csv"]);
    window.click("new-army");
    window.wait_for_state("/war/armies", 5);
    assert_eq!(player.json(&["war", "armies"])[4]["name"], "Latecomers");
}

#[test]
fn a_failed_save_is_announced_and_made_good() {
    let player = Player::new();
    player.write("wars", "a file where the folder should be");
    let window = at_the_table(&player);
    window.wait_for_text("Not saved");
    window.wait_for_state("/war/sizes", json!([150, 100]));
    fs::remove_file(player.path("wars")).unwrap();
    window.key("ctrl+s");
    window.wait_for_state("/war/saved", true);
    assert!(
        fs::read_to_string(player.path("wars/my-war.ron"))
            .unwrap()
            .contains("Dawn Lancers")
    );
}

#[test]
fn campaign_rules_reach_the_breakdown_and_the_aftermath() {
    let player = Player::new();
    player.write("factions.csv", "name,relation\nHollow Crown,enemy\n");
    player.write(
        "armies.csv",
        "name,class,size,str,faction\nThe Unburied,undead,200,60,Hollow Crown\nLast Bows,archers,20,60,\n",
    );
    for file in ["factions.csv", "armies.csv"] {
        player.run(&["war", "import", file]);
    }
    let window = Window::open(&player, &[]);
    window.choose("war-battle");
    window.click_all(&[
        "page:Campaign",
        "all-rules",
        "page:Armies",
        "army:Last Bows",
        "send:defender",
        "page:Armies",
        "army:The Unburied",
        "send:attacker",
        "page:Battle",
        "defender-tab:Field",
        "flanking",
        "to-battle",
    ]);
    // Six for STR, -3 against undead, +1 for a clear day and +1 for flanking.
    window.wait_for_text("Real dice: 5 faces");
    for (side, dice) in [
        ("attacker", "6 6 6 6 6 6 6 6 6 6"),
        ("defender", "1 1 1 1 1"),
    ] {
        window.click(&format!("real-dice:{side}"));
        window.type_text(dice);
    }
    window.click_all(&[
        "roll",
        "aftermath",
        "roll-survivors:false",
        "term:Raze",
        "decide-fate:Gold",
    ]);
    window.wait_for_text("its survivors wait here");
}

#[test]
fn pasted_rows_and_a_workbook_are_previewed_field_by_field() {
    let player = Player::new();
    player.copy_fixture("war/muster.xlsx", "muster.xlsx");
    let window = Window::open(&player, &["muster.xlsx"]);
    window.click("import");
    window.wait_for_state("/war/armies", 2);
    window.paste("Name\tClass\tSize\tSTR\tBanner\nMarsh Bows\tArcher\t1,100\t70\tgreen\n");
    window.wait_for_text("size from 1200 to 1100");
    window.wait_for_text("Passed over: unknown column \"Banner\"");
    window.click("import");
    window.wait_for_text("Imported.");
    assert_eq!(player.json(&["war", "armies"])[1]["size"], 1100);
    // The notice of that leaves Undo within reach.
    window.click("key:Undo");
    assert_eq!(player.json(&["war", "armies"])[1]["size"], 1200);
}

#[test]
fn loading_over_an_army_with_losses_asks_first() {
    let player = Player::new();
    let window = with_saved_armies(&player);
    type_real_dice(&window);
    window.key("Return");
    window.wait_for_state("/war/sizes", json!([130, 40]));
    window.wait_for_line("Weather");
    window.click_all(&["page:Armies", "army:Reserve", "send:defender"]);
    window.wait_for_text("Watch has size 40 on the table, but is saved with 100.");
    window.click("answer:Cancel");
    window.wait_for_state("/war/sizes", json!([130, 40]));
    window.click("send:defender");
    window.click("answer:Save");
    window.wait_for_state("/war/sizes", json!([130, 90]));
    window.click("clear");
    window.click("answer:Discard");
    window.wait_for_state("/war/sizes", json!([null, null]));
    let armies = player.json(&["war", "armies"]);
    assert_eq!([&armies[0]["size"], &armies[1]["size"]], [150, 40]);
}

#[test]
fn a_killed_game_keeps_a_battle_in_progress_and_its_typed_dice() {
    let player = Player::new();
    let window = with_saved_armies(&player);
    type_real_dice(&window);
    window.click("roll");
    window.wait_for_state("/war/sizes", json!([130, 40]));
    window.click("real-dice:attacker");
    window.type_text("6 5 1");

    let window = window.kill_and_reopen(&player, &[]);
    window.choose("war-battle");
    window.wait_for_state("/war/sizes", json!([130, 40]));
    for text in ["Attacker victory", "Roll again", "6 5 1"] {
        window.wait_for_text(text);
    }
}

#[test]
fn a_killed_game_keeps_a_half_filled_army() {
    let player = Player::new();
    let window = Window::open(&player, &[]);
    window.choose("war-armies");
    window.click("new-army");
    window.type_text("Fen Levy");
    window.click("size");
    window.type_text("340");
    window.click(&window.name_where(|name| name.starts_with("text:") && name.contains("notes")));
    window.type_text("Waits at the for");

    let window = window.kill_and_reopen(&player, &[]);
    window.click("continue");
    window.wait_for_text("Waits at the for");
    window.click("page:History");
    let sheet = player.run(&["war", "export", "-", "--as", "armies-csv"]);
    assert!(
        sheet.ends_with("Fen Levy,swords,340,60,340,60,,Waits at the for,"),
        "{sheet}"
    );
}

#[test]
fn the_players_see_only_what_the_gm_reveals() {
    let player = Player::new();
    let window = with_saved_armies(&player);
    let players_see = |part: &str| {
        let seen = |report: &Value| report["second_window"].to_string();
        seen(&window.wait_until(part, |report| seen(report).contains(part)))
    };
    window.click("players-view");
    // Neither army is an ally.
    let seen = players_see("An unknown army");
    assert!(
        !seen.contains("Riders") && !seen.contains("Watch"),
        "{seen}"
    );
    window.move_window("players", 1280);

    type_real_dice(&window);
    window.click("roll");
    let seen = players_see("Attacker victory");
    assert!(
        seen.contains("lost 20") && seen.contains("lost 60"),
        "{seen}"
    );

    window.click_all(&["page:Armies", "army:Riders", "reveal", "option:Sighted"]);
    assert!(!players_see("Riders").contains("Size"));
    window.click_all(&["reveal", "option:Known"]);
    let seen = players_see("Size 130");
    assert!(
        !seen.contains("Watch") && !seen.contains("Reserve"),
        "{seen}"
    );

    window.click("players-view");
    window.wait_until("it to close", |report| report["second_window"].is_null());
}

#[test]
fn a_click_on_a_heading_sorts_the_armies() {
    let player = Player::new();
    let window = with_saved_armies(&player);
    window.click("page:Armies");
    let listed = || {
        let mut names = ["Riders", "Watch", "Reserve"];
        names.sort_by_cached_key(|name| window.rect(&format!("army:{name}"))[1]);
        names
    };
    window.click("sort:0");
    assert_eq!(listed(), ["Reserve", "Riders", "Watch"]);
    // By STR: 60, 50 and 40.
    window.click_all(&["sort:5", "sort:5"]);
    assert_eq!(listed(), ["Watch", "Riders", "Reserve"]);
    window.click("sort:5");
    assert_eq!(listed(), ["Riders", "Watch", "Reserve"]);
}
