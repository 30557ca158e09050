//! `omenfall battle odds`.

use std::fs;

use crate::support::Player;

/// Recruits with sticks: so many against six.
fn drill(player: &Player, file: &str, attackers: u32) {
    let level = format!(
        r#"Battle(version: 1, weather: Clear,
            weapons: {{"Stick": (damage: 3, length: 1, kinds: [Blunt])}},
            units: {{"Recruit": (weapons: ["Stick"], unmodelled: ["siege bonus"])}},
            attacker: (name: "Red", commanders: [(unit: "Recruit", squads: [(unit: "Recruit", count: {attackers})])]),
            defender: (name: "Blue", commanders: [(unit: "Recruit", squads: [(unit: "Recruit", count: 6)])]))"#
    );
    player.write(file, level);
}

#[test]
fn the_counts_are_those_of_single_runs_on_consecutive_seeds() {
    let player = Player::new();
    drill(&player, "even.ron", 6);
    let is_won = |seed: &u32| {
        player.json(&["battle", "run", "even.ron", "--seed", &seed.to_string()])["winner"]
            == "attacker"
    };
    let wins = (5..13).filter(is_won).count();
    for threads in ["1", "3"] {
        let odds = player.json(&[
            "battle",
            "odds",
            "even.ron",
            "--runs",
            "8",
            "--seed",
            "5",
            "--threads",
            threads,
        ]);
        assert_eq!(
            [
                &odds["runs"],
                &odds["attacker_wins"],
                &odds["defender_wins"]
            ],
            [8, wins, 8 - wins]
        );
    }
}

#[test]
fn what_is_not_modelled_is_listed_beside_the_odds() {
    let player = Player::new();
    drill(&player, "even.ron", 6);
    let printed = player.run(&["battle", "odds", "even.ron", "--runs", "2"]);
    assert!(printed.contains("Recruit: siege bonus"), "{printed}");
}

#[test]
fn two_versions_are_compared_and_exported_on_the_same_seeds() {
    let player = Player::new();
    drill(&player, "many.ron", 30);
    drill(&player, "few.ron", 1);
    let odds = player.json(&[
        "battle",
        "odds",
        "many.ron",
        "--against",
        "few.ron",
        "--runs",
        "8",
        "--seed",
        "1",
        "--csv",
        "both.csv",
    ]);
    assert_eq!(odds["comparison"]["gained"], 8);
    assert_eq!(odds["comparison"]["significant"], true);
    let table = fs::read_to_string(player.path("both.csv")).unwrap();
    let rows: Vec<_> = table.lines().collect();
    assert_eq!(rows.len(), 17);
    assert!(
        rows[1].starts_with("many.ron,1,attacker,") && rows[9].starts_with("few.ron,1,defender,")
    );
}

#[test]
fn the_odds_say_how_the_wins_came_about_and_what_differs() {
    let player = Player::new();
    drill(&player, "many.ron", 30);
    drill(&player, "few.ron", 1);
    let command = [
        "battle",
        "odds",
        "many.ron",
        "--against",
        "few.ron",
        "--runs",
        "3",
        "--seed",
        "1",
    ];
    let printed = player.run(&command);
    for line in [
        "How it wins",
        "Stick (Recruit)",
        "Killed by its own side: 0.0",
        "Red, Recruit squad, count: 30 here, 1 in the other",
        // Three seeds that all flip are what luck gives one time in four.
        "could be noise",
        "would take about 100 runs",
    ] {
        assert!(printed.contains(line), "{line} is not in {printed}");
    }
    let odds = player.json(&command);
    assert_eq!(
        (&odds["runs"], &odds["comparison"]["stopping"]),
        (&3.into(), &"fixed".into())
    );
    assert_eq!(odds["attacker"]["firm_wins"]["count"], 3);
    assert_eq!(odds["defender"]["killed_by"][0]["means"], "Stick");
    assert_eq!(odds["differences"]["level"][0]["this"], "30");
}

#[test]
fn a_sweep_says_how_many_are_enough_and_lists_the_squads_when_given_a_wrong_one() {
    let player = Player::new();
    drill(&player, "even.ron", 6);
    let sweep = [
        "battle", "odds", "even.ron", "--runs", "8", "--seed", "1", "--sweep",
    ];
    let found = player.json(
        &[
            &sweep[..],
            &["attacker:1", "--from", "1", "--to", "30", "--step", "29"],
        ]
        .concat(),
    );
    assert_eq!(found["enough"], 30);
    let error = player.refusal(&[&sweep[..], &["defender:2"]].concat());
    assert!(
        error.contains("no squad defender:2") && error.contains("defender:1  6 Recruit"),
        "{error}"
    );
}

#[test]
fn no_runs_or_no_threads_is_bad_usage() {
    for flag in ["--runs", "--threads"] {
        Player::new().output(&["battle", "odds", "ford", flag, "0"], 2);
    }
}

#[test]
fn dice_come_out_as_the_battle_does() {
    let player = Player::new();
    let level = r#"Battle(version: 1,
        attacker: (commanders: [(unit: "Captain", squads: [(unit: "Man-at-Arms", count: 30)])]),
        defender: (commanders: [(unit: "Necromancer", paths: {}, edits: (traits: [UndeadLeadership(50)]),
            squads: [(unit: "Skeleton", count: 50)])]),
    )"#;
    player.write("graves.ron", level);
    let odds = [
        "battle",
        "odds",
        "graves.ron",
        "--seed",
        "1",
        "--runs",
        "60",
    ];
    let [battle, dice] =
        ["battle", "dice"].map(|by| player.json(&[&odds[..], &["--by", by]].concat()));
    let gap = |pointer| {
        let [one, other] = [&battle, &dice].map(|odds| odds.pointer(pointer).unwrap().as_f64());
        (one.unwrap() - other.unwrap()).abs()
    };
    assert_eq!(dice["runs"], 60);
    assert!(gap("/attacker_wins") <= 9.0 && gap("/defender_wins") <= 9.0);
    assert!(gap("/attacker/dead/mean") <= 3.0 && gap("/defender/dead/mean") <= 5.0);
}
