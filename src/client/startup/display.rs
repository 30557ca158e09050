//! Choosing between X11 and Wayland.

use std::env;
use std::os::unix::process::CommandExt;
use std::process::Command;

const X11: &str = "DISPLAY";
const WAYLAND: &str = "WAYLAND_DISPLAY";

fn is_set(variable: &str) -> bool {
    env::var_os(variable).is_some_and(|value| !value.is_empty())
}

pub(super) fn exists() -> bool {
    is_set(X11) || is_set(WAYLAND)
}

/// Where there are both, takes X11, since only there does a window hear of a dropped file.
///
/// Bevy leaves the choice to the environment, which a program with threads cannot safely change. So
/// this starts the program afresh, and returns only if there was no need or no way.
pub(super) fn prefer_x11() {
    if let (true, Ok(program)) = (is_set(X11) && is_set(WAYLAND), env::current_exe()) {
        let mut afresh = Command::new(program);
        _ = afresh
            .args(env::args_os().skip(1))
            .env_remove(WAYLAND)
            .exec();
    }
}
