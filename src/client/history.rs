//! Undo and redo for an editor, by keeping copies of what it edits.

use std::mem;

use bevy_egui::egui::{Id, Ui};

use super::settings::Hotkey;
use super::widgets::Widgets;
use crate::undo::UndoStack;

const MAX_STEPS: usize = 500;

pub struct History<T> {
    stack: UndoStack<T>,
    /// The draft as it was when last noted.
    present: T,
    saved: Option<T>,
    /// The text field in which the step under way is being typed.
    typing: Option<Id>,
}

impl<T: Clone + PartialEq> History<T> {
    pub fn new(draft: &T) -> Self {
        Self {
            stack: UndoStack::new(MAX_STEPS),
            present: draft.clone(),
            saved: Some(draft.clone()),
            typing: None,
        }
    }

    /// For a draft that has never been saved as it is.
    pub fn recovered(draft: &T) -> Self {
        Self {
            saved: None,
            ..Self::new(draft)
        }
    }

    pub fn mark_saved(&mut self, draft: &T) {
        self.saved = Some(draft.clone());
    }

    pub fn is_saved(&self, draft: &T) -> bool {
        self.saved.as_ref() == Some(draft)
    }

    /// Notes any change and adds Redo and Undo to a top bar. Call it in every frame.
    pub fn buttons(&mut self, ui: &mut Ui, draft: &mut T) {
        // A drag, or the typing in one field, is one step.
        let typing = ui
            .memory(|memory| memory.focused())
            .filter(|_| ui.text_edit_focused());
        let has_left_a_field = mem::replace(&mut self.typing, typing) != typing;
        let (is_down, is_pressed) =
            ui.input(|input| (input.pointer.any_down(), input.pointer.any_pressed()));
        if is_pressed || (!is_down && (typing.is_none() || has_left_a_field)) {
            self.note(draft);
        }
        if ui.key_button("Redo", Hotkey::Redo, self.stack.can_redo()) {
            self.redo(draft);
        }
        if ui.key_button(
            "Undo",
            Hotkey::Undo,
            self.stack.can_undo() || self.present != *draft,
        ) {
            self.undo(draft);
        }
    }

    fn note(&mut self, draft: &T) {
        if self.present != *draft {
            self.stack
                .push(mem::replace(&mut self.present, draft.clone()));
        }
    }

    fn undo(&mut self, draft: &mut T) {
        self.note(draft);
        if let Some(earlier) = self.stack.undo() {
            mem::swap(&mut self.present, earlier);
            draft.clone_from(&self.present);
        }
    }

    fn redo(&mut self, draft: &mut T) {
        self.note(draft);
        if let Some(later) = self.stack.redo() {
            mem::swap(&mut self.present, later);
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
