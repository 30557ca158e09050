//! What the player's keyboard calls its keys, and which it lacks.

use bevy_egui::egui::{self, Key};

use super::Binding;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keyboard {
    Pc,
    Mac,
}

impl Keyboard {
    pub fn of(context: &egui::Context) -> Self {
        if context.os().is_mac() {
            Self::Mac
        } else {
            Self::Pc
        }
    }

    /// The modifier of shortcuts, and of a click that adds to a selection.
    pub fn command(self) -> &'static str {
        match self {
            Self::Pc => "Ctrl",
            Self::Mac => "Cmd",
        }
    }

    /// Several ways to do one thing: `Ctrl+Y or Ctrl+Shift+Z`. Keys that this keyboard lacks are
    /// named only if there are no others.
    pub fn caption(self, bindings: &[Binding]) -> String {
        let has_one = bindings.iter().any(|&binding| self.has(binding));
        let shown = bindings
            .iter()
            .filter(|&&binding| !has_one || self.has(binding));
        let names: Vec<_> = shown.map(|&binding| self.name(binding)).collect();
        if names.is_empty() {
            "no key".to_owned()
        } else {
            names.join(" or ")
        }
    }

    /// A Mac laptop reaches the function keys and the block above the arrows only through Fn.
    pub(super) fn has(self, Binding { key, .. }: Binding) -> bool {
        let needs_fn = (Key::F1..=Key::F35).contains(&key)
            || matches!(
                key,
                Key::Insert | Key::Delete | Key::Home | Key::End | Key::PageUp | Key::PageDown
            );
        self == Self::Pc || !needs_fn
    }

    fn name(self, binding: Binding) -> String {
        let alt = match self {
            Self::Pc => "Alt",
            Self::Mac => "Option",
        };
        let key = match (binding.key, self) {
            (Key::Questionmark, _) => "?",
            (Key::Escape, _) => "Esc",
            (Key::Enter, Self::Mac) => "Return",
            (Key::Backspace, Self::Mac) => "Delete",
            (Key::Delete, Self::Mac) => "Fn+Delete",
            (key, _) => key.name(),
        };
        let parts = [
            binding.command.then_some(self.command()),
            binding.alt.then_some(alt),
            binding.shift.then_some("Shift"),
            Some(key),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join("+")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_are_named_as_they_are_printed_on_the_keyboard() {
        for (keys, pc, mac) in [
            ("Ctrl+Shift+Z", "Ctrl+Shift+Z", "Cmd+Shift+Z"),
            ("F11 Alt+Enter", "F11 or Alt+Enter", "Option+Return"),
            ("Delete Backspace", "Delete or Backspace", "Delete"),
            ("Delete", "Delete", "Fn+Delete"),
            ("", "no key", "no key"),
        ] {
            let names = keys.split_whitespace();
            let bindings: Vec<Binding> = names.map(|name| name.parse().unwrap()).collect();
            assert_eq!(Keyboard::Pc.caption(&bindings), pc);
            assert_eq!(Keyboard::Mac.caption(&bindings), mac);
        }
    }
}
