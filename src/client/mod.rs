//! The window: the only code that knows sprites, sound or egui.
//!
//! A screen sends commands to its mode and draws the events that come back. It works out no rule.

mod battle;
mod campaign;
mod chess;
pub mod figure;
mod history;
mod look;
mod menu;
mod presets;
mod profile;
mod settings;
mod shell;
mod sound;
mod startup;
mod war;
pub mod widgets;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

#[cfg(feature = "bare-scene")]
pub use battle::bare_bench;
pub use battle::{Film, viewer_bench};
pub use settings::Settings;
pub use startup::{Launch, run, run_with, show_failure};

/// What a screen needs from the rest of the client.
mod prelude {
    pub use bevy_egui::EguiPrimaryContextPass;
    pub use bevy_egui::egui;

    pub use super::look::{Icon, Look, Palette, RealmColours};
    pub use super::menu::{MenuEntry, MenuExt};
    pub use super::settings::{Hotkey, Settings};
    pub use super::shell::report::Named;
    pub use super::shell::{
        Autosave, DraftKeeper, FilePicker, Job, OpenExt, RecoverExt, Shell, report,
    };
    pub use super::sound::Sound;
    pub use super::widgets::{self, Form, Menus, Widgets};
    pub use super::{Pass, Screen};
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
