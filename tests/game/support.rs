//! Running the game with a user folder of its own.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// A player with an empty user folder, which is also their working directory.
pub struct Player {
    folder: TempDir,
}

impl Player {
    pub fn new() -> Self {
        Self {
            folder: tempfile::tempdir().unwrap(),
        }
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join(file)
    }

    pub fn write(&self, file: &str, content: impl AsRef<[u8]>) {
        let path = self.path(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    /// The RON files in one of the player's folders, beside which lie hidden locks.
    #[cfg(all(feature = "client", target_os = "linux"))]
    pub fn files_in(&self, folder: &str) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let paths = entries.map(|entry| entry.unwrap().path());
        paths
            .filter(|path| path.extension().is_some_and(|ending| ending == "ron"))
            .collect()
    }

    /// Copies a file from `tests/fixtures` into the folder.
    pub fn copy_fixture(&self, fixture: &str, file: &str) {
        let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
        self.write(file, fs::read(fixtures.join(fixture)).unwrap());
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_omenfall"));
        command.args(arguments).current_dir(self.folder.path());
        command.env("OMENFALL_HOME", self.folder.path());
        command.env("XDG_RUNTIME_DIR", self.folder.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    /// The standard output of a command that must succeed.
    #[track_caller]
    pub fn run(&self, arguments: &[&str]) -> String {
        self.output(arguments, 0).0
    }

    #[track_caller]
    pub fn json(&self, arguments: &[&str]) -> Value {
        serde_json::from_str(&self.run(&[arguments, &["--json"]].concat())).unwrap()
    }

    /// The standard error of a command that must refuse its input.
    #[track_caller]
    pub fn refusal(&self, arguments: &[&str]) -> String {
        self.output(arguments, 1).1
    }

    /// The standard output and error of a command that must exit with `status`.
    #[track_caller]
    pub fn output(&self, arguments: &[&str], status: i32) -> (String, String) {
        let output = self.command(arguments).output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let (stdout, stderr) = (text(&output.stdout), text(&output.stderr));
        assert_eq!(
            output.status.code(),
            Some(status),
            "{arguments:?}\n{stdout}{stderr}"
        );
        (stdout, stderr)
    }
}
