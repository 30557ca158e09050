//! An X server for one test.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

const SIZE: [i64; 2] = [1280, 800];

/// A new X server, and the name of its display.
pub fn start_display() -> (Child, String) {
    let screen = format!("{}x{}x24", SIZE[0], SIZE[1]);
    let mut command = Command::new("Xvfb");
    command.args([
        "-displayfd",
        "1",
        "-noreset",
        "-nolisten",
        "tcp",
        "-screen",
        "0",
        &screen,
    ]);
    let started = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
    let mut server = started.expect("Xvfb starts; scripts/test installs it");
    let mut number = String::new();
    BufReader::new(server.stdout.as_mut().unwrap())
        .read_line(&mut number)
        .unwrap();
    (server, format!(":{}", number.trim()))
}
