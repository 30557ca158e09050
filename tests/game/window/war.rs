//! The war table, as a GM works it.

use std::fs;

use serde_json::json;

use super::Window;
use crate::support::Player;

const ATTACKER: [u8; 3] = [0x6d, 0xb7, 0xff];

fn at_the_table(player: &Player) -> Window {
    let window = Window::open(player, &[]);
    window.click("Open the war table");
    window.click("Load an example");
    window
}

#[test]
fn a_round_is_fought_saved_and_undone() {
    let player = Player::new();
    let window = at_the_table(&player);
    // Eight d6 a side.
    window.wait_for_text("Attacker wins 34.8%");
    window.picture("war-battle");
    window.click("To battle");
    for (side, dice) in [
        ("Attacker", "6 6 5 4 3 3 2 1"),
        ("Defender", "5 3 3 3 3 2 2 2"),
    ] {
        window.click(&format!("{side} real dice"));
        window.type_text(dice);
    }
    window.click("Roll");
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

    window.click("Roll");
    window.wait_for_state("/war/rounds", 1);
}

#[test]
fn an_import_is_previewed_and_another_copys_armies_are_kept() {
    let player = Player::new();
    player.copy_fixture("war/export-8.json", "export.json");
    let window = Window::open(&player, &["export.json"]);
    window.wait_for_text("Armies added: 3");
    window.wait_for_state("/war/armies", 0);
    window.click("Import");
    window.wait_for_state("/war/armies", 3);

    player.write(
        "more.csv",
        "name,class,size,str\nLatecomers,rebels,100,20\n",
    );
    player.run(&["war", "import", "more.csv"]);
    window.click("New army");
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
    for name in [
        "Open the war table",
        "Campaign",
        "All on",
        "Armies",
        "Last Bows",
        "Send to defend",
        "Armies",
        "The Unburied",
        "Send to attack",
        "Battle",
        "Field",
        "Flanking with an ally",
        "To battle",
    ] {
        window.click(name);
    }
    // Six for STR, -3 against undead, +1 for a clear day and +1 for flanking.
    window.wait_for_text("type 5d6");
    for (side, dice) in [
        ("Attacker", "6 6 6 6 6 6 6 6 6 6"),
        ("Defender", "1 1 1 1 1"),
    ] {
        window.click(&format!("{side} real dice"));
        window.type_text(dice);
    }
    for name in [
        "Roll",
        "Aftermath",
        "Roll for survivors",
        "Raze",
        "The enemy does so",
    ] {
        window.click(name);
    }
    window.wait_for_text("its survivors wait here");
}
