//! Small pieces of layout that the chess screens share.

use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{Button, Event, Label, RichText, Ui};

use crate::client::prelude::*;
pub use crate::client::widgets::{big_button, entry, footer, wide_button};

pub const PANEL_WIDTH: f32 = 284.0;
/// The panel on the right of a game.
pub const RECORD_WIDTH: f32 = 300.0;

/// A row of equally wide buttons, each with its meaning, label, key and whether it is enabled.
/// Returns the meaning of the one that fired.
pub fn key_buttons<T: Copy>(ui: &mut Ui, buttons: &[(T, &str, Hotkey, bool)]) -> Option<T> {
    let mut fired = None;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        ui.spacing_mut().button_padding.x = 2.0;
        ui.columns(buttons.len(), |columns| {
            for (ui, &(meaning, label, key, enabled)) in columns.iter_mut().zip(buttons) {
                if ui
                    .vertical_centered_justified(|ui| ui.key_button(label, key, enabled))
                    .inner
                {
                    fired = Some(meaning);
                }
            }
        });
    });
    fired
}

/// A menu in the top bar, whose entries each have a meaning, a key and a label. Returns the meaning
/// of the one that fired.
pub fn key_menu<T: Copy>(ui: &mut Ui, title: &str, entries: &[(T, Hotkey, &str)]) -> Option<T> {
    let mut fired = entries
        .iter()
        .find(|entry| ui.pressed(entry.1))
        .map(|entry| entry.0);
    let menu = ui.menu_button(title, |ui| {
        for &(meaning, key, label) in entries {
            let entry = ui.add(Button::new(label).shortcut_text(key.keys(ui)));
            if entry.named_for(key).clicked() {
                fired = Some(meaning);
            }
        }
    });
    menu.response.named("game-menu");
    fired
}

/// A button that is lit while something is on.
pub fn switch(ui: &mut Ui, label: &str, key: Hotkey, is_on: &mut bool) {
    let button = if *is_on {
        widgets::primary(ui, label)
    } else {
        Button::new(label)
    };
    *is_on ^= ui
        .add(button)
        .named_for(key)
        .on_hover_text(ui.keys_of(key))
        .clicked()
        || ui.pressed(key);
}

/// A screen's main button, across a panel. Enter presses it too, unless it is still held down from
/// the screen before.
pub fn main_button(ui: &mut Ui, name: &str, label: &str, enabled: bool) -> bool {
    let is_repeat = |event: &Event| matches!(event, Event::Key { repeat: true, .. });
    let is_held = ui.input(|input| input.events.iter().any(is_repeat));
    big_button(ui, name, label, enabled) || (enabled && !is_held && ui.pressed(Hotkey::PickSquare))
}

/// A name and a line about it, over a board.
pub fn headline(ui: &mut Ui, name: &str, about: &str) {
    ui.vertical_centered(|ui| {
        ui.set_min_height(76.0);
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.add(Label::new(RichText::new(name).font(widgets::serif(26.0))).truncate());
        let mut job =
            LayoutJob::simple(about.to_owned(), widgets::sans(14.0), ui.palette().dim, 0.0);
        job.wrap.max_rows = 2;
        ui.label(job);
    });
}
