//! The players' view in a browser, where one game cannot draw in two windows.
//!
//! The second window runs a game of its own, which shows only that view, and follows the open war's file.

use bevy::prelude::*;
use bevy_egui::PrimaryEguiContext;
use wasm_bindgen::prelude::wasm_bindgen;

use super::controller::{Controller, Page};
use super::players::{self, PlayersWindow, PlayersWindowOpen};
use super::{Pages, WarTable};
use crate::client::prelude::*;
use crate::files::Home;
use crate::war::{OpenWar, SavedWars};

#[wasm_bindgen(js_namespace = ["omenfall", "host"])]
extern "C" {
    #[wasm_bindgen(js_name = showPlayersView)]
    fn show_players_view(is_wanted: bool);
    #[wasm_bindgen(js_name = isPlayersViewOpen)]
    fn is_players_view_open() -> bool;
    /// It rises whenever another tab has changed a file.
    #[wasm_bindgen(js_name = storageVersion)]
    fn storage_version() -> u32;
}

/// In the GM's window.
pub(super) fn open_or_close(mut wanted: ResMut<PlayersWindowOpen>, mut was_wanted: Local<bool>) {
    if wanted.0 != *was_wanted {
        show_players_view(wanted.0);
    }
    // The GM may have closed it, or the browser refused to open it.
    wanted.0 = wanted.0 && is_players_view_open();
    *was_wanted = wanted.0;
}

/// For the players' window.
pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Menu), take_over);
    app.add_systems(Update, follow_war);
    app.add_systems(EguiPrimaryContextPass, players::show.in_set(Pass::Overlay));
    // Nothing of the GM's screen may be seen or pressed here.
    app.configure_sets(EguiPrimaryContextPass, Pass::Screen.run_if(|| false));
}

fn take_over(mut commands: Commands, context: Single<Entity, With<PrimaryEguiContext>>) {
    commands.entity(*context).insert(PlayersWindow);
    commands.set_state(Screen::War);
}

fn follow_war(
    mut commands: Commands,
    home: Res<Home>,
    table: Option<ResMut<WarTable>>,
    mut seen: Local<Option<u32>>,
) {
    if seen.replace(storage_version()) == *seen {
        return;
    }
    let saves = SavedWars::new(&home);
    let Ok(Some(Ok(war))) = saves
        .current()
        .map(|path| path.as_deref().map(OpenWar::open))
    else {
        return;
    };
    match table {
        Some(mut table) => table.controller.watch(war),
        None => commands.insert_resource(WarTable {
            controller: Controller::new(saves, war, Page::Battle),
            pages: Pages::default(),
            recovered: None,
        }),
    }
}
