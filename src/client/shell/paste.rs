//! Makes a paste arrive as one. On the desktop, bevy_egui sends the key and then typed text.

use std::mem;

use bevy::prelude::*;
use bevy_egui::egui::{Event, Key};
use bevy_egui::{EguiInput, EguiPreUpdateSet};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        mark_pastes
            .after(EguiPreUpdateSet::ProcessInput)
            .before(EguiPreUpdateSet::BeginPass),
    );
}

fn mark_pastes(mut inputs: Query<&mut EguiInput>) {
    for mut input in &mut inputs {
        let mut follows_shortcut = false;
        for event in &mut input.events {
            if follows_shortcut && let Event::Text(text) = event {
                *event = Event::Paste(mem::take(text));
            }
            follows_shortcut = matches!(
                event,
                Event::Key { key: Key::V, pressed: true, modifiers, .. } if modifiers.command
            );
        }
    }
}
