//! What commands write and print: no output destroys another kind of file or drives a terminal.

use std::fs;

use crate::support::Player;
use crate::workshop::TABLES;

/// Each way to write a file. The file's name goes last.
const WRITERS: [&[&str]; 7] = [
    &["chess", "play", "classic", "--save"],
    &["battle", "run", "assassination", "--log"],
    &["battle", "run", "assassination", "--save"],
    &["battle", "odds", "assassination", "--runs", "1", "--csv"],
    &["battle", "import", TABLES, "--out"],
    &["campaign", "run", "borderlands", "--turns", "0", "--save"],
    &[
        "campaign",
        "map",
        "--realms",
        "2",
        "--provinces",
        "24",
        "--out",
    ],
];

#[test]
fn an_output_replaces_its_own_kind_of_file_and_no_other() {
    let player = Player::new();
    let mut files = vec!["notes.txt".to_owned(), "level.ron".to_owned()];
    player.write("notes.txt", "Buy dice.");
    player.write("level.ron", "Chess(version: 1)");
    for (number, writer) in WRITERS.iter().enumerate() {
        let file = format!("output-{number}");
        // An empty file, such as a script's temporary one, holds nothing to lose.
        player.write(&file, "");
        for _ in 0..2 {
            player.run(&[writer, &[file.as_str()][..]].concat());
        }
        files.push(file);
    }
    for (number, writer) in WRITERS.iter().enumerate() {
        for file in files
            .iter()
            .filter(|file| **file != format!("output-{number}"))
        {
            let before = fs::read(player.path(file)).unwrap();
            let error = player.refusal(&[writer, &[file.as_str()][..]].concat());
            assert!(error.contains(file) && error.contains("--force"), "{error}");
            assert!(fs::read(player.path(file)).unwrap() == before, "{file}");
        }
        player.write("forced", "Buy dice.");
        player.run(&[writer, &["forced", "--force"][..]].concat());
        assert_ne!(fs::read(player.path("forced")).unwrap(), b"Buy dice.");
    }
}

#[test]
fn a_map_that_was_written_or_edited_by_hand_is_left_alone_unless_forced() {
    let player = Player::new();
    let draw = [
        "campaign",
        "map",
        "--realms",
        "2",
        "--provinces",
        "24",
        "--out",
        "m.ron",
    ];
    let read = || fs::read_to_string(player.path("m.ron")).unwrap();
    player.run(&draw);
    let edited = read().replace("Uncharted Lands", "My Lands");
    let by_hand = include_str!("../../levels/campaign/borderlands.ron");
    for map in [edited.as_str(), by_hand] {
        player.write("m.ron", map);
        assert!(player.refusal(&draw).contains("--force"));
        assert_eq!(read(), map);
        player.run(&[&draw[..], &["--force"]].concat());
        assert_ne!(read(), map);
    }
}

#[test]
fn a_write_protected_or_newer_save_is_left_alone_unless_forced() {
    let player = Player::new();
    let save = |file| ["chess", "play", "classic", "--save", file];
    player.write("newer.ron", "ChessGame(version: 999)");
    assert!(player.refusal(&save("newer.ron")).contains("--force"));

    player.run(&save("kept.ron"));
    let mut permissions = fs::metadata(player.path("kept.ron")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(player.path("kept.ron"), permissions).unwrap();
    let error = player.refusal(&save("kept.ron"));
    assert!(
        error.contains("write-protected") && error.contains("--force"),
        "{error}"
    );
    player.run(&[
        "chess", "play", "classic", "e2e4", "--save", "kept.ron", "--force",
    ]);
    assert_eq!(
        player.json(&["chess", "play", "kept.ron"])["to_move"],
        "black"
    );
}

#[test]
fn an_output_is_refused_before_the_level_is_even_opened() {
    let player = Player::new();
    player.write("notes.txt", "Buy dice.");
    let error = player.refusal(&["battle", "odds", "no-such-level", "--csv", "notes.txt"]);
    assert!(error.contains("--force"), "{error}");
    let error = player.refusal(&["battle", "run", "ford", "--log", "x", "--save", "./x"]);
    assert!(error.contains("a file each") && !player.path("x").exists());
}

#[test]
fn no_command_prints_a_control_character_from_a_file() {
    const CODES: &str = r"\u{1b}[2J\u{7}\r\u{8}\u{7f}\u{9b}\u{202e}!";
    let player = Player::new();
    let battle = r#"Battle(version: 1, name: "N%", about: "A%", units: {"U%": (about: "%")},
        attacker: (name: "R%", commanders: [(unit: "U%", name: "C%", squads: [(unit: "Pikeman", count: 5)])]),
        defender: (name: "B%", commanders: [(unit: "Captain")]))"#;
    player.write("levels/odd.ron", battle.replace('%', CODES));
    let chess = r#"Chess(version: 1, white: {"e1": "K%"}, black: {"e8": "King"})"#;
    player.write("broken.ron", chess.replace('%', CODES));
    player.write(
        "assets/battle/broken.ron",
        format!(r#"Roster(version: 1, units: {{"U{CODES}": (weapons: ["W{CODES}"])}})"#),
    );
    player.write("odd.dm", "#modname \"M\u{1b}[2J\u{9b}\"\n");
    let commands = [
        "levels",
        "levels --json",
        "check broken.ron",
        "check odd.dm",
        "chess play broken.ron",
        "battle run odd",
        "battle run odd --json",
        "battle run odd --log -",
        "battle odds odd --runs 2",
        "battle odds odd --runs 2 --json",
        "battle odds odd --runs 2 --csv -",
    ];
    for command in commands {
        let arguments: Vec<_> = command.split(' ').collect();
        let output = player.command(&arguments).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        let is_code = |letter: char| letter != '\n' && letter.is_control() || letter == '\u{202e}';
        assert!(
            printed.contains(r"\u001b") && !printed.contains(is_code),
            "{command}: {printed:?}"
        );
    }
    let odds = player.json(&["battle", "odds", "odd", "--runs", "1"]);
    assert_eq!(
        odds["attacker"]["name"],
        "R\u{1b}[2J\u{7}\r\u{8}\u{7f}\u{9b}\u{202e}!"
    );
}

#[test]
fn check_reads_mods_and_the_files_that_the_window_keeps() {
    let player = Player::new();
    let files = [
        ("battle/pickmen.dm", "a Dominions mod"),
        ("settings-1.ron", "settings"),
        ("bookmark-1.ron", "a bookmark"),
        ("choices-1.ron", "remembered choices"),
        ("draft-1.ron", "an editor's draft"),
    ];
    for (file, what) in files {
        player.copy_fixture(file, file);
        let verdict = player.run(&["check", file]);
        assert!(verdict.contains(&format!("valid, {what}")), "{verdict}");
    }
    player.write("notes.dm", "Buy dice.");
    assert!(
        player
            .refusal(&["check", "notes.dm"])
            .contains("not a Dominions mod")
    );
    player.write(
        "settings.ron",
        "Settings(\n version: 1,\n colour_blnd: true)",
    );
    let error = player.refusal(&["check", "settings.ron"]);
    assert!(error.contains("settings.ron:3: unknown field"), "{error}");
}
