//! Undo and redo for an editor, by keeping copies of what it edits.

use std::mem;

use bevy_egui::egui::Ui;

use super::settings::Hotkey;
use super::widgets::Widgets;

const MOST_STEPS: usize = 500;

pub struct History<T> {
    past: Vec<T>,
    /// The draft as it was when last noted.
    present: T,
    future: Vec<T>,
    saved: T,
}

impl<T: Clone + PartialEq> History<T> {
    pub fn new(draft: &T) -> Self {
        Self {
            past: Vec::new(),
            present: draft.clone(),
            future: Vec::new(),
            saved: draft.clone(),
        }
    }

    pub fn mark_saved(&mut self, draft: &T) {
        self.saved = draft.clone();
    }

    pub fn is_saved(&self, draft: &T) -> bool {
        self.saved == *draft
    }

    /// Notes any change and adds Redo and Undo to a top bar. Call it in every frame.
    pub fn buttons(&mut self, ui: &mut Ui, draft: &mut T) {
        // A drag, or the typing of a name, is one step.
        if !ui.input(|input| input.pointer.any_down()) && !ui.text_edit_focused() {
            self.note(draft);
        }
        if ui.key_button("Redo", Hotkey::Redo, !self.future.is_empty()) {
            self.redo(draft);
        }
        if ui.key_button(
            "Undo",
            Hotkey::Undo,
            !self.past.is_empty() || self.present != *draft,
        ) {
            self.undo(draft);
        }
    }

    fn note(&mut self, draft: &T) {
        if self.present != *draft {
            self.past
                .push(mem::replace(&mut self.present, draft.clone()));
            self.past
                .drain(..self.past.len().saturating_sub(MOST_STEPS));
            self.future.clear();
        }
    }

    fn undo(&mut self, draft: &mut T) {
        self.note(draft);
        if let Some(earlier) = self.past.pop() {
            self.future.push(mem::replace(&mut self.present, earlier));
            draft.clone_from(&self.present);
        }
    }

    fn redo(&mut self, draft: &mut T) {
        self.note(draft);
        if let Some(later) = self.future.pop() {
            self.past.push(mem::replace(&mut self.present, later));
            draft.clone_from(&self.present);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::History;

    #[test]
    fn a_change_after_an_undo_ends_what_could_be_redone() {
        let mut history = History::new(&1);
        let mut draft = 2;
        history.undo(&mut draft);
        assert!(draft == 1 && history.is_saved(&draft));
        history.redo(&mut draft);
        assert!(draft == 2 && !history.is_saved(&draft));
        history.undo(&mut draft);
        draft = 3;
        history.redo(&mut draft);
        assert_eq!(draft, 3);
    }
}
