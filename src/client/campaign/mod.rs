//! The campaign's screens: set-up, the design of gods, saved games, and the game itself.

mod board;
mod designer;
mod play;
mod saves;
mod setup;
mod spell_book;

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use crate::client::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_sub_state::<CampaignScreen>();
    app.add_plugins((setup::plugin, designer::plugin, play::plugin, saves::plugin));
}

#[derive(SubStates, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[source(Screen = Screen::Campaign)]
enum CampaignScreen {
    #[default]
    Setup,
    Gods,
    Play,
    Saves,
}

impl CampaignScreen {
    /// Goes to this screen from anywhere.
    fn enter(self, world: &mut World) {
        let mut mode = world.resource_mut::<NextState<Screen>>();
        mode.as_mut().set_if_neq(Screen::Campaign);
        world.resource_mut::<NextState<_>>().set(self);
    }
}

/// A page's main button, across a panel. Enter presses it too.
fn main_button(ui: &mut Ui, name: &str, label: &str, is_enabled: bool) -> bool {
    widgets::big_button(ui, name, label, is_enabled)
        || (is_enabled && ui.pressed(Hotkey::PickProvince))
}

/// A plain button of the same size, to stand beside it.
fn side_button(ui: &mut Ui, label: &str, is_enabled: bool) -> egui::Response {
    let size = [ui.available_width(), 38.0];
    let button = |ui: &mut Ui| ui.add_sized(size, egui::Button::new(label));
    ui.add_enabled_ui(is_enabled, button).inner
}

/// A card that fills what the side panels leave.
fn page<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
    widgets::centre(ui, |ui| widgets::full_card(ui, content))
}

/// The same, down the middle of the window and no wider than `width`.
fn narrow_page<R>(ui: &mut Ui, width: f32, content: impl FnOnce(&mut Ui) -> R) -> R {
    let room = ui.available_rect_before_wrap();
    let column = room.shrink2(egui::vec2((room.width() - width).max(0.0) / 2.0, 0.0));
    let builder = egui::UiBuilder::new().max_rect(column);
    ui.scope_builder(builder, |ui| page(ui, content)).inner
}
