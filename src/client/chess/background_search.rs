//! The computer, thinking off the frame thread.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, PoisonError};

use crate::chess::{BestLine, Computer, Game, Position};
use crate::client::prelude::*;

/// Works on one position at a time. Being asked about another, or dropped, interrupts it.
pub struct BackgroundSearch<T = BestLine> {
    /// Made by the first search and kept, with what it has learnt, for the next.
    computer: Arc<Mutex<Option<Computer>>>,
    question: Option<(Position, Job<Option<T>>)>,
    answer: Option<(Position, T)>,
}

impl<T> Default for BackgroundSearch<T> {
    fn default() -> Self {
        Self {
            computer: Arc::default(),
            question: None,
            answer: None,
        }
    }
}

impl<T: Send + 'static> BackgroundSearch<T> {
    /// The answer on a position, once `search` has reached it. Ask again in each frame until then.
    pub fn ask(
        &mut self,
        context: &egui::Context,
        game: &Game,
        position: &Position,
        search: impl FnOnce(&mut Computer, &Position, &AtomicBool) -> Option<T> + Send + 'static,
    ) -> Option<&T> {
        if self
            .question
            .as_ref()
            .is_none_or(|(asked, _)| asked != position)
        {
            let (computer, catalogue, asked) = (
                Arc::clone(&self.computer),
                Arc::clone(game.catalogue()),
                position.clone(),
            );
            let job = Job::spawn(move |progress| {
                let mut computer = computer.lock().unwrap_or_else(PoisonError::into_inner);
                search(
                    computer.get_or_insert_with(|| Computer::new(&catalogue)),
                    &asked,
                    &progress.stop,
                )
            });
            self.question = Some((position.clone(), job));
        }
        if let Some(Ok(Some(answer))) = self.question.as_mut()?.1.poll(context) {
            self.answer = Some((position.clone(), answer));
        }
        self.answer
            .as_ref()
            .filter(|(answered, _)| answered == position)
            .map(|(_, answer)| answer)
    }

    pub fn interrupt(&mut self) {
        self.question = None;
    }

    /// The latest answer, and the position that it is on.
    pub fn latest(&self) -> Option<&(Position, T)> {
        self.answer.as_ref()
    }
}
