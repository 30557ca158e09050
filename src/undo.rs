//! Undo and redo, for every editor and game.

use std::collections::VecDeque;

/// The steps that can be undone and redone. A step is whatever its owner needs in order to go
/// back: a copy of the work as it was, or the commands that were given.
#[derive(Clone, Debug)]
pub struct UndoStack<T> {
    /// The oldest first.
    done: VecDeque<T>,
    /// The next to be redone last.
    undone: Vec<T>,
    max_steps: usize,
}

impl<T> UndoStack<T> {
    /// A stack that forgets its oldest step to stay within `max_steps`.
    pub fn new(max_steps: usize) -> Self {
        Self {
            done: VecDeque::new(),
            undone: Vec::new(),
            max_steps,
        }
    }

    /// For an owner that goes back by playing every step again from the start.
    pub fn unlimited() -> Self {
        Self::new(usize::MAX)
    }

    /// Adds a step, after which nothing can be redone.
    pub fn push(&mut self, step: T) {
        self.done.push_back(step);
        if self.done.len() > self.max_steps {
            self.done.pop_front();
        }
        self.forget_undone();
    }

    /// For a change that joins the latest step, as each part of one drag does.
    pub fn forget_undone(&mut self) {
        self.undone.clear();
    }

    /// The step that an undo would take back.
    pub fn next_undo(&self) -> Option<&T> {
        self.done.back()
    }

    pub fn next_redo(&self) -> Option<&T> {
        self.undone.last()
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// The steps that stand, the oldest first.
    pub fn steps(&self) -> impl Iterator<Item = &T> {
        self.done.iter()
    }

    /// Takes back the latest step, and returns it. Where steps are copies of the work, swap the
    /// work with it, which leaves in the stack the copy that a redo needs.
    pub fn undo(&mut self) -> Option<&mut T> {
        self.undone.push(self.done.pop_back()?);
        self.undone.last_mut()
    }

    /// The reverse of [`Self::undo`].
    pub fn redo(&mut self) -> Option<&mut T> {
        self.done.push_back(self.undone.pop()?);
        self.done.back_mut()
    }
}

#[cfg(test)]
mod tests {
    use super::UndoStack;

    #[test]
    fn a_new_step_ends_what_could_be_redone() {
        let mut stack = UndoStack::unlimited();
        stack.push('a');
        stack.push('b');
        assert_eq!(stack.undo(), Some(&mut 'b'));
        assert_eq!(stack.redo(), Some(&mut 'b'));
        stack.undo();
        stack.push('c');
        assert_eq!(stack.redo(), None);
        assert_eq!(stack.steps().collect::<String>(), "ac");
    }

    #[test]
    fn a_full_stack_forgets_its_oldest_step() {
        let mut stack = UndoStack::new(2);
        "abc".chars().for_each(|step| stack.push(step));
        assert_eq!(stack.steps().collect::<String>(), "bc");
    }
}
