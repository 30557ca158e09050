//! What the page tells the game: a dropped file, the link that it was opened by, and messages.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use bevy::winit::{EventLoopProxyWrapper, WinitUserEvent};
use bevy_egui::{EguiContext, PrimaryEguiContext};
use serde::Deserialize;
use wasm_bindgen::closure::Closure;

use super::page;
use crate::client::host::LinkedSeed;
use crate::client::shell::{Open, Toast};
use crate::client::{Screen, chess};
use crate::files::Saver;

pub(super) fn plugin(app: &mut App) {
    let event_loop = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
    let saver = app.world().resource::<Saver>().clone();
    let wake = move || _ = event_loop.send_event(WinitUserEvent::WakeUp);
    page::connect(
        Closure::<dyn Fn()>::new(wake).into_js_value(),
        Closure::<dyn Fn()>::new(move || saver.flush()).into_js_value(),
    );
    app.add_systems(Last, forget_seed.run_if(resource_exists::<LinkedSeed>));
    app.add_systems(
        PreUpdate,
        take_events.run_if(not(in_state(Screen::Loading))),
    );
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum PageEvent {
    News(String),
    Warning(String),
    Dropped(PathBuf),
    /// A link's file has been unpacked to this path.
    LinkedFile {
        path: String,
        seed: Option<String>,
    },
    LinkedConquest(String),
}

fn take_events(
    mut commands: Commands,
    window: Single<Entity, With<PrimaryWindow>>,
    mut context: Single<&mut EguiContext, With<PrimaryEguiContext>>,
) -> Result {
    while let Some(event) = page::next_event() {
        context.get_mut().request_repaint();
        match serde_json::from_str(&event)? {
            PageEvent::News(text) => _ = commands.write_message(Toast::news(text)),
            PageEvent::Warning(text) => _ = commands.write_message(Toast::warning(text)),
            PageEvent::Dropped(path_buf) => {
                let window = *window;
                commands.write_message(FileDragAndDrop::DroppedFile { window, path_buf });
            }
            PageEvent::LinkedFile { path, seed } => open_link(path, seed, &mut commands),
            PageEvent::LinkedConquest(seed) => commands.queue(chess::conquest_with_seed(seed)),
        }
    }
    Ok(())
}

fn open_link(path: String, seed: Option<String>, commands: &mut Commands) {
    let Ok(seed) = seed.map(|seed| seed.parse()).transpose() else {
        let cause = "The link is damaged: its seed is not a whole number.";
        commands.write_message(Toast::warning(cause));
        return;
    };
    if let Some(seed) = seed {
        commands.insert_resource(LinkedSeed(seed));
    }
    commands.write_message(Open(path));
}

/// The link's file has been opened in this frame, whether or not it was a battle.
fn forget_seed(mut commands: Commands) {
    commands.remove_resource::<LinkedSeed>();
}
