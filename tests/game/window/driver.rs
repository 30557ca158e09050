//! Starts the game on a display of its own, clicks with `xdotool` and reads `--report`.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::Value;

use super::display::start_display;
use super::report::{Rect, find, is_a_name, shows, texts};
use crate::support::Player;

/// Far longer than anything takes, so that a slow machine fails no test.
const PATIENCE: Duration = Duration::from_secs(120);
const TIME_TO_SAVE: Duration = Duration::from_secs(2);

/// Software rendering takes every core, so windows open one at a time.
static ONE_WINDOW: Mutex<()> = Mutex::new(());

pub struct Window {
    game: Child,
    server: Child,
    display: String,
    report: PathBuf,
    log: PathBuf,
    _turn: MutexGuard<'static, ()>,
}

impl Window {
    /// With no battle behind the menu, which would only slow down a test that passes through it.
    pub fn open(player: &Player, arguments: &[&str]) -> Self {
        let mut command = player.command(arguments);
        command.env("OMENFALL_NO_BACKDROP", "1");
        Self::start(player, command)
    }

    /// The menu as a player sees it.
    pub fn open_menu(player: &Player) -> Self {
        Self::start(player, player.command(&[]))
    }

    pub fn start(player: &Player, mut command: Command) -> Self {
        let turn = ONE_WINDOW.lock().unwrap_or_else(PoisonError::into_inner);
        let (server, display) = start_display();
        let (report, log) = (player.path("report.json"), player.path("window.log"));
        _ = fs::remove_file(&report);
        command
            .arg("--report")
            .arg(&report)
            .env("DISPLAY", &display)
            .env("OMENFALL_SEED", "1")
            .env("WINIT_X11_SCALE_FACTOR", "1");
        let game = command.stderr(File::create(&log).unwrap()).spawn().unwrap();
        let window = Self {
            game,
            server,
            display,
            report,
            log,
            _turn: turn,
        };
        window.wait_until("the first screen", |report| report["texts"][0].is_object());
        // With no window manager, nothing else would give the window the keyboard.
        window.focus(true);
        window
    }

    /// Leaves the window alone for the time within which all work is saved, kills it so that it
    /// cannot tidy up, and starts the game again on the same folder.
    pub fn kill_and_reopen(self, player: &Player, arguments: &[&str]) -> Self {
        sleep(TIME_TO_SAVE);
        drop(self);
        Self::open(player, arguments)
    }

    /// The first report that `holds`.
    #[track_caller]
    pub fn wait_until(&self, what: &str, holds: impl Fn(&Value) -> bool) -> Value {
        let started = Instant::now();
        loop {
            let report = self.report();
            if holds(&report) {
                return report;
            }
            let log = self.log();
            let is_broken = log.contains("panicked") || log.contains("ERROR");
            assert!(
                !is_broken && started.elapsed() < PATIENCE,
                "waited for {what}\n{log}\n{report}"
            );
            sleep(Duration::from_millis(20));
        }
    }

    /// Waits for the state under a JSON pointer, such as `/chess/ply`, to have a value.
    #[track_caller]
    pub fn wait_for_state(&self, pointer: &str, value: impl Into<Value>) {
        let value = value.into();
        self.wait_until(&format!("{pointer} = {value}"), |report| {
            report["state"].pointer(pointer) == Some(&value)
        });
    }

    /// Waits for some text on screen to contain `part`.
    #[track_caller]
    pub fn wait_for_text(&self, part: &str) {
        self.wait_until(&format!("the text {part:?}"), |report| shows(report, part));
    }

    /// Waits for some text on screen to be exactly `line`.
    #[track_caller]
    pub fn wait_for_line(&self, line: &str) {
        self.wait_until(&format!("the line {line:?}"), |report| {
            texts(report).any(|drawn| drawn["text"] == line)
        });
    }

    pub fn shows(&self, part: &str) -> bool {
        shows(&self.report(), part)
    }

    pub fn report(&self) -> Value {
        fs::read(&self.report).map_or(Value::Null, |bytes| serde_json::from_slice(&bytes).unwrap())
    }

    /// The state under a JSON pointer, or null.
    pub fn state(&self, pointer: &str) -> Value {
        let mut report = self.report();
        report["state"]
            .pointer_mut(pointer)
            .map_or(Value::Null, Value::take)
    }

    /// The first name that fits, for a row whose id the test cannot know.
    #[track_caller]
    pub fn name_where(&self, fits: impl Fn(&str) -> bool) -> String {
        let first = |report: &Value| {
            report["rects"]
                .as_object()?
                .keys()
                .find(|name| fits(name))
                .cloned()
        };
        first(&self.wait_until("a name that fits", |report| first(report).is_some())).unwrap()
    }

    /// Where the control of this name is, once it holds still.
    #[track_caller]
    pub fn rect(&self, name: &str) -> Rect {
        assert!(
            is_a_name(name),
            "{name:?} is wording: give the control a name with `.named(..)`"
        );
        let mut before = None;
        loop {
            let report =
                self.wait_until(&format!("{name:?}"), |report| find(report, name).is_some());
            let found = find(&report, name);
            if found == before {
                return found.unwrap();
            }
            before = found;
            self.next_frame();
        }
    }

    #[track_caller]
    pub fn hover(&self, name: &str) {
        let [left, top, right, bottom] = self.rect(name);
        self.move_to([(left + right) / 2, (top + bottom) / 2]);
    }

    pub fn move_to(&self, [x, y]: [i64; 2]) {
        self.xdotool(&["mousemove", &x.to_string(), &y.to_string()]);
        let is_near = |seen: &Value, wanted: i64| {
            seen.as_f64()
                .is_some_and(|seen| (seen - wanted as f64).abs() < 1.5)
        };
        self.wait_until("the pointer", |report| {
            is_near(&report["pointer"][0], x) && is_near(&report["pointer"][1], y)
        });
    }

    #[track_caller]
    pub fn click(&self, name: &str) {
        self.hover(name);
        self.click_here();
    }

    #[track_caller]
    pub fn click_all(&self, names: &[&str]) {
        for name in names {
            self.click(name);
        }
    }

    /// Starts the menu's entry of this name, whose first word is its mode's card.
    #[track_caller]
    pub fn choose(&self, entry: &str) {
        let card = format!("mode:{}", entry.split('-').next().unwrap());
        let entry = format!("menu:{entry}");
        self.rect(&card);
        if find(&self.report(), &entry).is_none() {
            self.click(&card);
        }
        self.click(&entry);
    }

    /// Answers the file dialog with a file of the folder that it shows. It is a library's, and has
    /// no names, so this goes by keyboard.
    #[track_caller]
    pub fn pick_file(&self, file: &str) {
        self.wait_for_text(file);
        self.key("slash");
        self.key("End");
        self.type_text(&format!("/{file}"));
        self.key("Return");
    }

    #[track_caller]
    pub fn right_click(&self, name: &str) {
        self.hover(name);
        self.send(&["click", "3"]);
    }

    /// Turns the wheel where the pointer is, until a text comes into view.
    #[track_caller]
    pub fn scroll_up_to(&self, part: &str) {
        self.turn_wheel_until("4", part, |report| shows(report, part));
    }

    #[track_caller]
    pub fn scroll_down_to(&self, part: &str) {
        self.turn_wheel_until("5", part, |report| shows(report, part));
    }

    /// The same, until a control comes into view.
    #[track_caller]
    pub fn scroll_down_to_control(&self, name: &str) {
        self.turn_wheel_until("5", name, |report| find(report, name).is_some());
    }

    #[track_caller]
    fn turn_wheel_until(&self, button: &str, what: &str, holds: impl Fn(&Value) -> bool) {
        for _ in (0..40).take_while(|_| !holds(&self.report())) {
            self.send(&["click", button]);
        }
        self.wait_until(what, holds);
    }

    pub fn click_here(&self) {
        self.send(&["click", "1"]);
    }

    #[track_caller]
    pub fn drag(&self, from: &str, to: &str) {
        self.drag_with("1", from, to);
    }

    /// `button` is 1 for the left and 3 for the right.
    #[track_caller]
    pub fn drag_with(&self, button: &str, from: &str, to: &str) {
        self.hover(from);
        self.send(&["mousedown", button]);
        self.hover(to);
        self.next_frame();
        self.send(&["mouseup", button]);
    }

    /// A key as xdotool names it, such as `ctrl+z` or `End`.
    pub fn key(&self, key: &str) {
        // The game reads modifiers once a frame, so they are held for longer, as a hand holds them.
        match key.rsplit_once('+') {
            Some((modifiers, key)) => {
                self.send(&["keydown", modifiers]);
                self.send(&["key", key]);
                self.send(&["keyup", modifiers]);
            }
            None => self.send(&["key", key]),
        }
    }

    /// Does something while a key such as `shift` is held down.
    pub fn holding(&self, key: &str, action: impl FnOnce()) {
        self.send(&["keydown", key]);
        action();
        self.send(&["keyup", key]);
    }

    /// Drags between two points with the left button.
    pub fn drag_between(&self, from: [i64; 2], to: [i64; 2]) {
        self.move_to(from);
        self.send(&["mousedown", "1"]);
        self.move_to(to);
        self.next_frame();
        self.send(&["mouseup", "1"]);
    }

    pub fn resize(&self, size: [i64; 2]) {
        let [width, height] = size.map(|side| side.to_string());
        self.send(&[
            "search",
            "--name",
            "^Omenfall$",
            "windowsize",
            &width,
            &height,
        ]);
    }

    /// Moves the window whose title contains `title`, so that its left edge is at `x`.
    pub fn move_window(&self, title: &str, x: i64) {
        self.xdotool(&[
            "search",
            "--sync",
            "--name",
            title,
            "windowmove",
            &x.to_string(),
            "0",
        ]);
        self.focus(true);
    }

    /// Puts text on the clipboard, as another program would, and presses Ctrl+V.
    pub fn paste(&self, text: &str) {
        let file = self.report.with_file_name("clipboard.txt");
        fs::write(&file, text).unwrap();
        // It leaves a process to hold the clipboard, which ends with the display.
        let copied = Command::new("xclip")
            .args(["-selection", "clipboard"])
            .arg(file)
            .env("DISPLAY", &self.display)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .status();
        assert!(
            copied
                .expect("xclip runs; scripts/test installs it")
                .success()
        );
        self.key("ctrl+v");
    }

    pub fn type_text(&self, text: &str) {
        self.send(&["type", text]);
    }

    /// Whether, soon, at least `share` of the pixels in `rect` are close to `colour`.
    #[track_caller]
    pub fn assert_drawn(&self, rect: Rect, colour: [u8; 3], share: f64) {
        self.wait_until(&format!("{colour:?} over {share} of {rect:?}"), |_| {
            self.share_of(rect, colour) >= share
        });
    }

    /// The share of the pixels in `rect` that are close to `colour`.
    pub fn share_of(&self, [left, top, right, bottom]: Rect, colour: [u8; 3]) -> f64 {
        let crop = format!("{}x{}+{left}+{top}", right - left, bottom - top);
        let pixels = self.run(
            "import",
            &["-window", "root", "-crop", &crop, "-depth", "8", "rgb:-"],
        );
        let is_close = |pixel: &&[u8]| {
            pixel
                .iter()
                .zip(colour)
                .all(|(seen, wanted)| seen.abs_diff(wanted) <= 12)
        };
        pixels.chunks(3).filter(is_close).count() as f64 * 3.0 / pixels.len() as f64
    }

    /// Keeps a picture for the manual, when `scripts/screenshots` asks for them.
    pub fn picture(&self, name: &str) {
        let Some(folder) = std::env::var_os("OMENFALL_PICTURES") else {
            return;
        };
        sleep(Duration::from_secs(1));
        let path = Path::new(&folder).join(format!("{name}.png"));
        self.run(
            "import",
            &["-window", "root", "-depth", "8", path.to_str().unwrap()],
        );
    }

    /// Waits for half a second to pass with no frame.
    #[track_caller]
    pub fn wait_for_sleep(&self) {
        self.wait_until("the window to sleep", |report| {
            sleep(Duration::from_millis(500));
            report["frame"] == self.report()["frame"]
        });
    }

    /// Gives the keyboard to the game, or takes it away.
    pub fn focus(&self, has_focus: bool) {
        if has_focus {
            self.xdotool(&["search", "--name", "^Omenfall$", "windowfocus"]);
        } else {
            // The root window is the only one at depth 0.
            self.xdotool(&["search", "--maxdepth", "0", "--name", "", "windowfocus"]);
        }
    }

    /// Sends input and waits until the game has had the frames to act on it.
    fn send(&self, input: &[&str]) {
        self.xdotool(input);
        self.next_frame();
        self.next_frame();
    }

    /// Waits for another frame, nudging the pointer because a still window sleeps.
    fn next_frame(&self) {
        let frame = self.report()["frame"].as_u64();
        self.xdotool(&[
            "mousemove_relative",
            "1",
            "0",
            "mousemove_relative",
            "--",
            "-1",
            "0",
        ]);
        self.wait_until("a frame", |report| report["frame"].as_u64() > frame);
    }

    fn xdotool(&self, arguments: &[&str]) {
        self.run("xdotool", arguments);
    }

    fn run(&self, program: &str, arguments: &[&str]) -> Vec<u8> {
        let output = Command::new(program)
            .args(arguments)
            .env("DISPLAY", &self.display)
            .output();
        let output =
            output.unwrap_or_else(|error| panic!("{program}: {error}; scripts/test installs it"));
        assert!(
            output.status.success(),
            "{program}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        output.stdout
    }

    fn log(&self) -> String {
        fs::read_to_string(&self.log).unwrap_or_default()
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        let log = self.log();
        for process in [&mut self.game, &mut self.server] {
            _ = process.kill();
            _ = process.wait();
        }
        assert!(
            std::thread::panicking() || !(log.contains("panicked") || log.contains("ERROR")),
            "{log}"
        );
    }
}
