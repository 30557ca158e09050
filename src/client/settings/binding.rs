//! A key with its modifiers: how it is written, and when it reaches the screen.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use bevy_egui::egui::{self, Event, Key, Modifiers};
use serde::{Deserialize, Serialize};

/// A key and its modifiers, stored like `Ctrl+Shift+Z`. On macOS, Ctrl stands for Cmd.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Binding {
    pub(super) command: bool,
    pub(super) alt: bool,
    pub(super) shift: bool,
    pub(super) key: Key,
}

impl Binding {
    pub(super) fn new(key: Key, modifiers: Modifiers) -> Self {
        // Whether a sign needs Shift depends on the keyboard, so there Shift says nothing.
        let is_sign =
            matches!(key.symbol_or_name().as_bytes(), [sign] if sign.is_ascii_punctuation());
        Self {
            command: modifiers.command,
            alt: modifiers.alt,
            shift: modifiers.shift && !is_sign,
            key,
        }
    }

    pub(super) fn pressed_in(event: &Event) -> Option<Self> {
        match *event {
            Event::Key {
                key,
                pressed: true,
                modifiers,
                ..
            } if !is_modifier(key) => Some(Self::new(key, modifiers)),
            _ => None,
        }
    }

    /// Dialogs, menus, text fields and the focused widget come before a screen's hotkeys.
    pub(super) fn reaches_the_screen(self, context: &egui::Context) -> bool {
        let (covered, focused) = context.memory(|memory| {
            (
                memory.top_modal_layer().is_some(),
                memory.focused().is_some(),
            )
        });
        let works_a_widget = matches!(
            self.key,
            Key::Space
                | Key::Enter
                | Key::Tab
                | Key::ArrowUp
                | Key::ArrowDown
                | Key::ArrowLeft
                | Key::ArrowRight
        );
        let is_typing =
            context.text_edit_focused() && !(self.command && matches!(self.key, Key::S | Key::O));
        !(covered || OpenMenu::is_in(context) || is_typing || (focused && works_a_widget))
    }
}

/// Whether a menu was open as the frame began. The Esc that closes it must do nothing else.
#[derive(Clone, Copy)]
pub struct OpenMenu(bool);

impl OpenMenu {
    pub fn watch_for(context: &egui::Context) {
        let note = |ui: &mut egui::Ui| {
            let found = Self(egui::Popup::is_any_open(ui.ctx()));
            ui.data_mut(|data| data.insert_temp(egui::Id::NULL, found));
        };
        context.on_begin_pass("open menus", Arc::new(note));
    }

    fn is_in(context: &egui::Context) -> bool {
        let noted = context.data(|data| data.get_temp(egui::Id::NULL));
        matches!(noted, Some(Self(true)))
    }
}

fn is_modifier(key: Key) -> bool {
    ["Shift", "Control", "Alt", "Super"]
        .iter()
        .any(|name| key.name().starts_with(name))
}

impl fmt::Display for Binding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (held, name) in [
            (self.command, "Ctrl"),
            (self.alt, "Alt"),
            (self.shift, "Shift"),
        ] {
            if held {
                write!(f, "{name}+")?;
            }
        }
        f.write_str(self.key.name())
    }
}

impl FromStr for Binding {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let unknown = || format!("\"{text}\" is not a key; write one like \"Ctrl+Z\"");
        let mut parts = text.split('+').map(str::trim);
        let key = parts
            .next_back()
            .and_then(Key::from_name)
            .ok_or_else(unknown)?;
        let mut modifiers = Modifiers::NONE;
        for part in parts {
            match part.to_lowercase().as_str() {
                "ctrl" | "cmd" => modifiers.command = true,
                "alt" => modifiers.alt = true,
                "shift" => modifiers.shift = true,
                _ => return Err(unknown()),
            }
        }
        Ok(Self::new(key, modifiers))
    }
}

impl TryFrom<String> for Binding {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Binding> for String {
    fn from(binding: Binding) -> Self {
        binding.to_string()
    }
}
