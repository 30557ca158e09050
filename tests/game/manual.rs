//! The manual says what the game does: its commands run, its files are valid and its links lead somewhere.
//!
//! A page is followed from top to bottom in one folder. An example whose first line is a comment
//! with a path, such as `// levels/outpost.ron`, is saved there for the commands after it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::Player;

fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let (mut pages, mut unread) = (vec![root.join("README.md")], vec![root.join("docs")]);
    while let Some(path) = unread.pop() {
        if path.is_dir() {
            unread.extend(
                fs::read_dir(path)
                    .unwrap()
                    .map(|entry| entry.unwrap().path()),
            );
        } else if path.extension().is_some_and(|extension| extension == "md") {
            pages.push(path);
        }
    }
    pages
}

/// Each fenced block's language and text.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(|block| block.split_once('\n'))
}

fn is_whole_file(ron: &str) -> bool {
    let first = ron
        .lines()
        .find(|line| !line.starts_with("//"))
        .unwrap_or_default();
    let starts_with_kind = first
        .split_once('(')
        .is_some_and(|(kind, _)| kind.chars().all(char::is_alphabetic));
    starts_with_kind && ron.contains("version:")
}

/// Stands in for the reader's own tables and mod.
fn give_dominions_data(player: &Player) {
    let tables = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/battle/tables");
    for table in fs::read_dir(tables).unwrap().map(Result::unwrap) {
        let file = format!("gamedata/{}", table.file_name().to_string_lossy());
        player.write(&file, fs::read(table.path()).unwrap());
    }
    player.copy_fixture("battle/pickmen.dm", "MyMod.dm");
}

/// The complaint of a shell command that fails.
fn failure(player: &Player, command: &str) -> Option<String> {
    let mut shell = Command::new("bash");
    shell.arg("-c").arg(format!(
        "omenfall() {{ \"$GAME\" \"$@\"; }}; set -o pipefail; {command}"
    ));
    shell
        .env("GAME", env!("CARGO_BIN_EXE_omenfall"))
        .env("OMENFALL_HOME", player.path(""));
    let output = shell
        .current_dir(player.path(""))
        .env_remove("DISPLAY")
        .output()
        .unwrap();
    (!output.status.success())
        .then(|| format!("{command}\n{}", String::from_utf8_lossy(&output.stderr)))
}

#[test]
fn every_command_runs_and_every_example_file_is_valid() {
    let (mut tried, mut failures) = (0, Vec::new());
    for page in pages() {
        let (player, text) = (Player::new(), fs::read_to_string(&page).unwrap());
        give_dominions_data(&player);
        for (language, block) in blocks(&text) {
            let comment = block
                .lines()
                .next()
                .and_then(|line| line.strip_prefix("// ").or(line.strip_prefix("-- ")));
            let name = comment.filter(|name| name.contains('.') && !name.contains(' '));
            let mut commands = Vec::new();
            if language == "console" {
                let joined = block.replace("\\\n", "");
                commands.extend(
                    joined
                        .lines()
                        .filter_map(|line| line.strip_prefix("$ "))
                        .map(str::to_owned),
                );
            } else if language == "ron" && is_whole_file(block) {
                player.write(name.unwrap_or("example.ron"), block);
                commands.push(format!("omenfall check {}", name.unwrap_or("example.ron")));
            } else if language == "csv" {
                player.write("example.csv", block);
                commands.push("omenfall check example.csv".to_owned());
            } else if let Some(name) = name {
                player.write(name, block);
            }
            tried += commands.len();
            let complaints = commands
                .iter()
                .filter_map(|command| failure(&player, command));
            failures.extend(complaints.map(|complaint| format!("{}: {complaint}", page.display())));
        }
    }
    assert!(tried > 0 && failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn every_link_and_picture_exists() {
    let mut broken = Vec::new();
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let targets = text
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split([')', '#']).next());
        let missing = targets
            .filter(|target| !target.contains("://") && !page.with_file_name(target).exists());
        broken.extend(missing.map(|target| format!("{}: {target}", page.display())));
    }
    assert_eq!(broken, [""; 0]);
}
