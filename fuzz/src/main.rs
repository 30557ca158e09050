//! Feeds made-up input to one of the game's parsers, through a player's command if it has one.
//!
//! `scripts/fuzz` builds and runs this. `OMENFALL_FUZZ` names the target, and the working directory
//! is a scratch folder with a copy of the test tables.

#![no_main]

mod replay;

use std::sync::LazyLock;
use std::{env, fs};

static TARGET: LazyLock<String> = LazyLock::new(|| env::var("OMENFALL_FUZZ").unwrap_or_default());

libfuzzer_sys::fuzz_target!(init: prepare(), |input: &[u8]| feed(input));

fn prepare() {
    if *TARGET == "events" {
        replay::sow().expect("the scratch folder is writable");
    }
}

fn feed(input: &[u8]) {
    match TARGET.as_str() {
        "code" => with_file("input.txt", input, "chess play input.txt"),
        "fen" => with_file("input.fen", input, "chess play input.fen"),
        "pgn" => with_file("input.pgn", input, "check input.pgn"),
        "move" => {
            let moves = String::from_utf8_lossy(input);
            let words = ["chess", "text", "classic", "--"].into_iter();
            omenfall::fuzz(&words.chain(moves.split(' ')).collect::<Vec<_>>());
        }
        "ron" | "save" => with_file("input.ron", input, "check input.ron"),
        "events" => {
            let replay = replay::with_events(input).expect("a battle was fought");
            with_file("input.ron", replay.as_bytes(), "check input.ron");
        }
        "csv" => with_file("input.csv", input, "check input.csv"),
        "json" => with_file("input.json", input, "check input.json"),
        "bundle" => with_file("input.zip", input, "check input.zip"),
        "xlsx" => with_file("input.xlsx", input, "check input.xlsx"),
        "mod" => with_file("input.dm", input, "battle import tables input.dm --out -"),
        "table" => replace_table(input),
        "formula" => omenfall::fuzz_formula(&String::from_utf8_lossy(input)),
        "sides" => {
            let army = format!("--attacker={}", String::from_utf8_lossy(input));
            omenfall::fuzz(&["war", "pools", &army, "--defender=archers:100/40"]);
        }
        other => panic!("there is no fuzz target named {other:?}"),
    }
}

fn with_file(path: &str, content: &[u8], command: &str) {
    fs::write(path, content).expect("the scratch folder is writable");
    omenfall::fuzz(&command.split(' ').collect::<Vec<_>>());
}

/// The first line names the table that the rest takes the place of.
fn replace_table(input: &[u8]) {
    for table in fs::read_dir("tables").expect("the tables were copied") {
        let table = table.expect("the tables were copied").file_name();
        let table = table.to_string_lossy();
        if let Some(content) = input.strip_prefix(format!("{table}\n").as_bytes()) {
            let path = format!("tables/{table}");
            let original = fs::read(&path).expect("the tables were copied");
            with_file(&path, content, "battle import tables --out -");
            return fs::write(path, original).expect("the scratch folder is writable");
        }
    }
}
