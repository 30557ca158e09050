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

#[test]
fn a_save_of_the_third_version_keeps_its_pact_rally_point_and_lessons() {
    let player = Player::new();
    player.copy_fixture("campaign/save-3.ron", "war.ron");
    player.run(&[
        "campaign",
        "run",
        "war.ron",
        "--turns",
        "0",
        "--save",
        "again.ron",
    ]);
    let saved = std::fs::read_to_string(player.path("again.ron")).unwrap();
    for part in [
        "kind: Pact",
        "takes_mages: true",
        "[Thrones, Prophet]",
        "bloodiest",
    ] {
        assert!(saved.contains(part), "{part}");
    }
    let later = player.json(&["campaign", "run", "war.ron", "--turns", "1"]);
    assert_eq!(later["turn"], 21);
}

#[test]
fn lore_of_the_second_version_adds_a_character() {
    let player = Player::new();
    player.copy_fixture("campaign/lore-2.ron", "assets/campaign/mine.ron");
    let verdict = player.run(&["check", "assets/campaign/mine.ron"]);
    assert!(verdict.contains("campaign lore"));
}

#[test]
fn nations_take_the_seats_of_a_new_game_in_order() {
    let player = Player::new();
    let run = |level, nations| {
        let options = ["--turns", "0", "--seed", "1", "--nations", nations];
        [&["campaign", "run", level][..], &options].concat()
    };
    for level in ["borderlands", "six-crowns", "uncharted"] {
        let start = player.json(&run(level, "Nerith,ossuary"));
        let seats = start["nations"].as_array().unwrap().iter();
        let names: Vec<_> = seats.map(|seat| &seat["name"]).collect();
        assert_eq!(names, ["Nerith", "Ossuary"]);
        assert!(start["casts"].as_object().unwrap().is_empty());
    }
    player.copy_fixture("campaign/save-2.ron", "war.ron");
    for (level, nations, cause) in [
        ("borderlands", "Nerith,Osuary", "did you mean \"Ossuary\""),
        ("borderlands", "Nerith,Nerith", "cannot both be Nerith"),
        ("borderlands", "Nerith", "takes 2 realms"),
        ("borderlands", "Nerith,Ossuary,Aldmark", "takes 2 realms"),
        ("war.ron", "Nerith,Ossuary", "already has its nations"),
    ] {
        assert!(player.refusal(&run(level, nations)).contains(cause));
    }
}

#[test]
fn a_save_goes_on_under_the_prices_that_it_was_saved_with() {
    let after_a_month = |lore: Option<&str>| {
        let player = Player::new();
        player.copy_fixture("campaign/save-2.ron", "war.ron");
        if let Some(lore) = lore {
            player.write("assets/campaign/mine.ron", lore);
        }
        let runs = [("war.ron", "2"), ("borderlands", "1")];
        runs.map(|(level, turns)| {
            let game = player.json(&["campaign", "run", level, "--turns", turns, "--seed", "1"]);
            game["nations"][0]["gold"].clone()
        })
    };
    let richer = r#"Lore(version: 2, traditions: {"Aldmark": [Trade(500)]})"#;
    let ([saved, new], [saved_since, new_since]) =
        (after_a_month(None), after_a_month(Some(richer)));
    assert_eq!(saved, saved_since);
    assert_ne!(new, new_since);
}

#[test]
fn a_save_opens_whatever_it_is_called() {
    let player = Player::new();
    player.run(&[
        "campaign",
        "run",
        "borderlands",
        "--seed",
        "1",
        "--turns",
        "0",
        "--save",
        "game.json",
    ]);
    assert!(player.run(&["check", "game.json"]).contains("campaign"));
}
