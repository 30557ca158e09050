//! The list of keys, on which each can be changed.

use bevy_egui::egui::{Align, Button, Layout, ScrollArea, Ui, vec2};
use strum::IntoEnumIterator;

use super::hotkeys::KeyGroup;
use super::{Binding, Hotkey, Keyboard, Settings};
use crate::client::shell::report::Named;
use crate::client::widgets::Widgets;

pub(super) struct KeysPage {
    pub group: KeyGroup,
    /// The hotkey that the next press will be bound to.
    pub listening: Option<Hotkey>,
    note: String,
}

impl Default for KeysPage {
    fn default() -> Self {
        Self {
            group: KeyGroup::Everywhere,
            listening: None,
            note: String::new(),
        }
    }
}

impl KeysPage {
    pub fn show(&mut self, ui: &mut Ui, settings: &mut Settings) {
        self.listen(ui, settings);
        ui.choice(
            "key-group",
            &mut self.group,
            KeyGroup::iter().map(|group| (group, group.to_string())),
        );
        ui.add_space(4.0);
        ScrollArea::vertical()
            .max_height(ui.available_height() - 28.0)
            .auto_shrink(false)
            .show(ui, |ui| {
                let group = self.group;
                for hotkey in Hotkey::iter().filter(|hotkey| hotkey.group() == group) {
                    self.row(ui, hotkey);
                }
            });
        ui.caption(if self.note.is_empty() {
            "Click a key to change it. Tab moves between buttons, and Enter presses one."
        } else {
            &self.note
        });
    }

    fn row(&mut self, ui: &mut Ui, hotkey: Hotkey) {
        ui.horizontal(|ui| {
            ui.label(hotkey.label());
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let listening = self.listening == Some(hotkey);
                let text = if listening {
                    "Press a key…".to_owned()
                } else {
                    hotkey.keys(ui)
                };
                let button = ui
                    .add(
                        Button::new(text)
                            .selected(listening)
                            .min_size(vec2(190.0, 26.0)),
                    )
                    .named(format_args!("binding:{hotkey:?}"));
                if button.clicked() {
                    self.listening = (!listening).then_some(hotkey);
                }
            });
        });
    }

    fn listen(&mut self, ui: &Ui, settings: &mut Settings) {
        let Some(hotkey) = self.listening else { return };
        let pressed = ui.input_mut(|input| {
            let pressed = input.events.iter().find_map(Binding::pressed_in);
            input
                .events
                .retain(|event| Binding::pressed_in(event).is_none());
            pressed
        });
        let Some(binding) = pressed else { return };
        self.listening = None;
        self.note.clear();
        if hotkey != Hotkey::Cancel && Hotkey::Cancel.bindings(settings).contains(&binding) {
            return;
        }
        for other in hotkey.rivals() {
            let mut bindings = other.bindings(settings);
            if bindings.contains(&binding) {
                bindings.retain(|&kept| kept != binding);
                settings.keys.insert(other, bindings);
                let name = Keyboard::of(ui).caption(&[binding]);
                self.note = format!("{name} was taken from \"{}\".", other.label());
            }
        }
        settings.keys.insert(hotkey, vec![binding]);
    }
}
