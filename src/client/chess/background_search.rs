//! The computer, thinking off the frame thread.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::chess::{BestLine, Computer, Game, Limits, Position};
use crate::client::prelude::*;
use crate::jobs::{Kept, Message};

/// Something to ask the computer about a position.
pub trait Question: Message {
    type Answer: Message;

    fn answer(
        self,
        computer: &mut Computer,
        position: &Position,
        stop: &AtomicBool,
    ) -> Option<Self::Answer>;
}

/// The best line within these limits.
impl Question for Limits {
    type Answer = BestLine;

    fn answer(
        self,
        computer: &mut Computer,
        position: &Position,
        stop: &AtomicBool,
    ) -> Option<BestLine> {
        computer.think(position, self, stop)
    }
}

/// Works on one position at a time. Being asked about another, or dropped, interrupts it.
pub struct BackgroundSearch<T = BestLine> {
    /// Made by the first search and kept, with what it has learnt, for the next.
    computer: Kept<Computer>,
    question: Option<(Position, Job<Option<T>>)>,
    answer: Option<(Position, T)>,
}

impl<T> Default for BackgroundSearch<T> {
    fn default() -> Self {
        Self {
            computer: Kept::default(),
            question: None,
            answer: None,
        }
    }
}

impl<T: Message> BackgroundSearch<T> {
    /// The answer on a position, once it has been reached. Ask again in each frame until then.
    pub fn ask(
        &mut self,
        context: &egui::Context,
        game: &Game,
        position: &Position,
        question: impl Question<Answer = T>,
    ) -> Option<&T> {
        if self
            .question
            .as_ref()
            .is_none_or(|(asked, _)| asked != position)
        {
            let (computer, catalogue) = (self.computer.clone(), Arc::clone(game.catalogue()));
            let input = (computer, catalogue, position.clone(), question);
            let job = Job::spawn(
                input,
                |(computer, catalogue, position, question), progress| {
                    computer.with(
                        || Computer::new(&catalogue),
                        |computer| question.answer(computer, &position, progress.stop_flag()),
                    )
                },
            );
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
