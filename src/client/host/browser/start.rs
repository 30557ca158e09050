//! Starting the game on the page's canvas.

use std::panic;
use std::path::PathBuf;

use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy_egui::egui::os::OperatingSystem;
use bevy_egui::{EguiContext, PrimaryEguiContext};
use wasm_bindgen::prelude::wasm_bindgen;

use super::{download, events, page};
use crate::client::{self, Launch, Screen, Settings, war};
use crate::files::Home;

/// Returns at once, and leaves the game running. `is_players_view` is for the war table's second window.
#[wasm_bindgen]
pub fn play(is_players_view: bool) {
    let window = Window {
        title: "Omenfall".into(),
        canvas: Some("#game".into()),
        fit_canvas_to_parent: true,
        ..default()
    };
    let engine = DefaultPlugins
        .set(LogPlugin {
            level: Level::ERROR,
            ..default()
        })
        .set(WindowPlugin {
            primary_window: Some(window),
            ..default()
        });
    // The GM's window makes the sounds.
    #[cfg(feature = "sound")]
    let engine = match is_players_view {
        true => engine.disable::<bevy::audio::AudioPlugin>(),
        false => engine,
    };
    let mut app = App::new();
    app.add_plugins(engine);
    // WebAssembly cannot unwind, so a panic on the page's thread is the end.
    panic::set_hook(Box::new(|panic| page::fail(&panic.to_string())));

    let (home, mut notices) = (Home::of_this_user(), Vec::new());
    let settings = Settings {
        // A browser allows it only after a click.
        full_screen: false,
        ..Settings::store(&home).load(&mut notices)
    };
    let launch = Launch {
        level: None,
        report: page::has_switch("report").then(PathBuf::new),
    };
    client::assemble(&mut app, home, launch, settings, &notices);
    app.add_plugins((events::plugin, download::plugin));
    if is_players_view {
        app.add_plugins(war::players_tab::plugin);
    }
    app.add_systems(OnExit(Screen::Loading), reveal);
    app.run();
}

fn reveal(mut context: Single<&mut EguiContext, With<PrimaryEguiContext>>) {
    // Captions then name a Mac's keys on a Mac.
    let system = OperatingSystem::from_user_agent(&page::user_agent());
    context.get_mut().set_os(system);
    page::reveal();
}
