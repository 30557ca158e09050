//! Opening the window, or saying in one sentence why it cannot open.

#[cfg(windows)]
mod console;
#[cfg(target_os = "linux")]
mod display;
mod graphics;
mod window_icon;

use std::io::{self, IsTerminal};
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, OnceLock};

use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::window::ExitCondition;

use super::Launch;
use super::settings::{self, Settings};
use crate::files::{Home, Saver};
use crate::text::capitalised;

/// The engine's warnings are about its own workings, and a player can do nothing about them.
const LOG_FILTER: &str = "wgpu=off,naga=off,winit=off,arboard=off,sctk_adwaita=off";

/// Runs the game until its window closes.
pub fn run(home: Home, launch: Launch) -> Result<(), String> {
    run_with(home, launch, |_: &mut App| {})
}

/// The same with one more plugin, such as a benchmark.
pub fn run_with(home: Home, launch: Launch, extra: impl Plugin) -> Result<(), String> {
    #[cfg(windows)]
    console::close_if_ours();
    #[cfg(target_os = "linux")]
    if display::exists() {
        display::prefer_x11();
    } else {
        return Err(NO_DISPLAY.into());
    }
    let mut notices = Vec::new();
    let settings = Settings::store(&home).load(&mut notices);
    let mut app = start_engine(&settings)?;
    super::assemble(&mut app, home, launch, settings, &notices);
    app.add_plugins((window_icon::plugin, extra));
    let saver = app.world().resource::<Saver>().clone();
    // Whatever waits to be saved is written after a panic too.
    let exit = panic::catch_unwind(AssertUnwindSafe(|| app.run()));
    saver.flush();
    match exit.unwrap_or(AppExit::error()) {
        AppExit::Error(status) if status.get() != INTERRUPTED => {
            Err("the window stopped unexpectedly".into())
        }
        _ => Ok(()),
    }
}

/// Shows why the game could not start to a player who has no terminal to read it in.
pub fn show_failure(reason: &str) {
    #[cfg(windows)]
    console::close_if_ours();
    #[cfg(target_os = "linux")]
    if !display::exists() {
        return;
    }
    if !(io::stdin().is_terminal() || io::stdout().is_terminal() || io::stderr().is_terminal()) {
        rfd::MessageDialog::new()
            .set_level(rfd::MessageLevel::Error)
            .set_title("Omenfall could not start")
            .set_description(capitalised(reason))
            .show();
    }
}

/// The status that Bevy reports for Ctrl+C.
const INTERRUPTED: u8 = 130;

/// Bevy itself, with one window.
pub(super) fn engine(window: Window) -> bevy::app::PluginGroupBuilder {
    let plugins = DefaultPlugins
        .set(LogPlugin {
            level: Level::ERROR,
            filter: LOG_FILTER.into(),
            ..default()
        })
        .set(WindowPlugin {
            primary_window: Some(window),
            exit_condition: ExitCondition::OnPrimaryClosed,
            // The shell asks first if there is unsaved work.
            close_when_requested: false,
            ..default()
        })
        .add_before::<RenderPlugin>(graphics::plugin)
        .disable::<RenderPlugin>();
    super::sound::without_missing_device(plugins)
}

/// Bevy panics when the display or the graphics driver is missing, so the panic is caught and read.
fn start_engine(settings: &Settings) -> Result<App, String> {
    let plugins = engine(settings::window(settings));
    let complaint = Arc::new(OnceLock::new());
    let heard = Arc::clone(&complaint);
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |panic| _ = heard.set(panic.to_string())));
    let mut app = App::new();
    let started = panic::catch_unwind(AssertUnwindSafe(|| _ = app.add_plugins(plugins)));
    panic::set_hook(usual_hook);
    match started {
        Ok(()) => Ok(app),
        Err(_) => Err(explain(complaint.get().map_or("", String::as_str))),
    }
}

const NO_DISPLAY: &str =
    "there is no display to open a window on; `omenfall --help` lists the commands that need none";

fn explain(complaint: &str) -> String {
    let mentions = |words: &[&str]| words.iter().any(|word| complaint.contains(word));
    if mentions(&["GPU", "wgpu", "adapter", "renderer"]) {
        "no graphics driver was found; install one with Vulkan, OpenGL, Metal or DirectX 12 \
         (on Debian and Ubuntu, the packages libvulkan1 and mesa-vulkan-drivers)"
            .into()
    } else if mentions(&[".so", "ibrary"]) {
        "an X11 library is missing; on Debian and Ubuntu, install the packages \
         libx11-xcb1, libxcursor1, libxi6 and libxkbcommon-x11-0"
            .into()
    } else if mentions(&["event loop"]) {
        NO_DISPLAY.into()
    } else {
        format!(
            "the window could not be opened: {}",
            complaint.replace('\n', " ")
        )
    }
}
