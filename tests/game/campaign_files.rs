//! The campaign's maps, lore and saves, through the commands.

use crate::support::Player;

#[test]
fn files_of_the_first_version_still_open_and_play() {
    let player = Player::new();
    player.copy_fixture("campaign/lore-1.ron", "assets/campaign/mine.ron");
    player.copy_fixture("campaign/map-1.ron", "levels/neck.ron");
    player.copy_fixture("campaign/save-1.ron", "war.ron");
    player.run(&["check", "assets/campaign/mine.ron", "neck", "war.ron"]);

    // The lore gives Aldmark 500 gold, a marshal, a bishop and 30 pikemen.
    let start = player.json(&["campaign", "run", "neck", "--turns", "0", "--seed", "1"]);
    assert_eq!(start["nations"][0]["gold"], 500);
    assert!(start["nations"][0]["units"].as_u64() >= Some(32));
    let later = player.json(&["campaign", "run", "war.ron", "--turns", "1"]);
    assert_eq!(later["turn"], 10);
}

#[test]
fn a_generated_map_is_written_out_as_a_level() {
    let player = Player::new();
    let draw = |provinces| {
        let size = ["--realms", "3", "--provinces", provinces];
        [&["campaign", "map", "--out", "levels/mine.ron"][..], &size].concat()
    };
    assert!(
        player
            .refusal(&draw("35"))
            .contains("must be from 36 to 2000")
    );
    player.run(&draw("45"));
    assert!(
        player
            .run(&["check", "mine"])
            .contains("45 provinces for 3 realms")
    );
    let levels = player.json(&["levels"]);
    let mut levels = levels.as_array().unwrap().iter();
    assert!(levels.any(|level| level["name"] == "mine" && level["mode"] == "campaign"));
}

#[test]
fn a_save_of_the_second_version_plays_on_from_the_middle_of_its_orders() {
    let player = Player::new();
    player.copy_fixture("campaign/save-2.ron", "war.ron");
    let later = player.json(&["campaign", "run", "war.ron", "--turns", "1"]);
    assert_eq!(later["turn"], 4);
}
