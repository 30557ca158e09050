//! The window: the only code that knows sprites, sound or egui.
//!
//! A screen sends commands to its mode and draws the events that come back. It works out no rule.

mod battle;
mod campaign;
mod chess;
pub mod figure;
mod history;
mod host;
mod look;
mod menu;
mod presets;
mod profile;
mod settings;
mod shell;
mod sound;
#[cfg(not(target_family = "wasm"))]
mod startup;
mod war;
pub mod widgets;

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::{EguiPlugin, EguiPrimaryContextPass};

use crate::files::{Home, Notice};
#[cfg(feature = "bare-scene")]
pub use battle::bare_bench;
pub use battle::{Film, viewer_bench};
pub use settings::Settings;
#[cfg(not(target_family = "wasm"))]
pub use startup::{run, run_with, show_failure};

/// What a screen needs from the rest of the client.
mod prelude {
    pub use bevy_egui::EguiPrimaryContextPass;
    pub use bevy_egui::egui;

    pub use super::host::FilePicker;
    pub use super::look::{Icon, Look, Palette, RealmColours};
    pub use super::menu::{MenuEntry, MenuExt};
    pub use super::settings::{Hotkey, Settings};
    pub use super::shell::report::Named;
    pub use super::shell::{Autosave, DraftKeeper, OpenExt, RecoverExt, Shell, report};
    pub use super::sound::Sound;
    pub use super::widgets::{self, Form, Menus, Widgets};
    pub use super::{Pass, Screen};
    pub use crate::jobs::Job;
}

/// The mode in view. Each mode has a sub-state for its own screens.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    #[default]
    Loading,
    Menu,
    Profile,
    Chess,
    Battle,
    War,
    Campaign,
}

/// The order of a frame's egui pass.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pass {
    /// The theme and settings reach egui.
    Prepare,
    Screen,
    /// Dialogs and messages that any screen can have on top of it.
    Overlay,
}

/// What the command line asks of the window.
#[derive(Resource, Clone, Debug)]
pub struct Launch {
    /// A level, save or replay to open in place of the menu.
    pub level: Option<String>,
    pub report: Option<PathBuf>,
}

/// Adds the game to an engine that has started. `notices` are shown once it is up.
fn assemble(app: &mut App, home: Home, launch: Launch, settings: Settings, notices: &[Notice]) {
    app.insert_resource(home)
        .insert_resource(launch)
        .insert_resource(settings);
    // A system that fails skips a frame's work; ending the program would lose the player's game.
    app.set_error_handler(bevy::ecs::error::error);
    app.add_plugins((EguiPlugin::default(), plugin));
    app.world_mut()
        .write_message_batch(notices.iter().map(shell::Toast::from));
}

fn plugin(app: &mut App) {
    app.init_state::<Screen>();
    app.configure_sets(
        EguiPrimaryContextPass,
        (Pass::Prepare, Pass::Screen, Pass::Overlay)
            .chain()
            .run_if(not(in_state(Screen::Loading))),
    );
    app.add_plugins((
        shell::plugin,
        settings::plugin,
        look::plugin,
        sound::plugin,
        menu::plugin,
        profile::plugin,
    ));
    app.add_plugins(battle::plugin);
    app.add_plugins(campaign::plugin);
    app.add_plugins(chess::plugin);
    app.add_plugins(war::plugin);
}
