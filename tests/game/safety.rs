//! Nothing is lost when the game is killed or the disk fails.

use std::fs;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use crate::support::Player;

/// The start of an earlier save, which `--save` may replace.
const OLD: &str = "ChessGame(version: 1)";
const SAVE: [&str; 6] = ["chess", "play", "classic", "e2e4", "--save", "game.ron"];

/// Runs the game with no file allowed to grow past 512 bytes, after the shell command `first`.
fn with_tiny_disk(player: &Player, first: &str) -> std::process::Output {
    let mut shell = Command::new("sh");
    shell.arg("-c").arg(format!(
        "{first}; ulimit -c 0; ulimit -f 1; exec \"$0\" \"$@\""
    ));
    shell.arg(env!("CARGO_BIN_EXE_omenfall")).args(SAVE);
    shell
        .current_dir(player.path(""))
        .env("OMENFALL_HOME", player.path(""))
        .output()
        .unwrap()
}

#[test]
fn a_kill_in_the_middle_of_a_write_leaves_the_old_file() {
    let player = Player::new();
    player.write("game.ron", OLD);
    // The system kills a program at the very write that passes the limit.
    let killed = with_tiny_disk(&player, "true");
    assert_eq!(killed.status.code(), None);
    assert_eq!(fs::read_to_string(player.path("game.ron")).unwrap(), OLD);
}

#[test]
fn a_kill_at_any_moment_leaves_the_old_file_or_the_new_one() {
    let player = Player::new();
    player.run(&SAVE);
    let new = fs::read(player.path("game.ron")).unwrap();
    for delay in (0..60).step_by(2) {
        player.write("game.ron", OLD);
        let mut game = player.command(&SAVE).stdout(Stdio::null()).spawn().unwrap();
        sleep(Duration::from_millis(delay));
        game.kill().unwrap();
        game.wait().unwrap();
        let left = fs::read(player.path("game.ron")).unwrap();
        assert!(left == OLD.as_bytes() || left == new);
    }
}

#[test]
fn a_full_disk_gives_a_message_and_leaves_the_old_file() {
    let player = Player::new();
    player.write("game.ron", OLD);
    let refused = with_tiny_disk(&player, "trap '' XFSZ");
    let error = String::from_utf8_lossy(&refused.stderr);
    assert_eq!(refused.status.code(), Some(1));
    assert!(
        error.contains("game.ron: cannot be saved: the disk is full"),
        "{error}"
    );
    assert_eq!(fs::read_to_string(player.path("game.ron")).unwrap(), OLD);
}

#[test]
fn a_place_that_cannot_be_written_gives_a_message() {
    // Not even the superuser can make a file here.
    let error = Player::new().refusal(&["chess", "play", "classic", "--save", "/sys/game.ron"]);
    assert!(error.contains("/sys/game.ron: cannot be saved"), "{error}");
}

#[test]
fn a_file_from_a_newer_release_says_so() {
    let player = Player::new();
    player.run(&SAVE);
    let saved = fs::read_to_string(player.path("game.ron")).unwrap();
    player.write("game.ron", saved.replacen("version: 1", "version: 2", 1));
    let error = player.refusal(&["chess", "play", "game.ron"]);
    assert!(
        error.contains("game.ron:2: the file is from a newer Omenfall"),
        "{error}"
    );
}
