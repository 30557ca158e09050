//! The tutorial: short lessons in which the player makes each point by moving.

use std::sync::Arc;

use serde::Deserialize;

use super::{Catalogue, Game, Level, Move, Refusal};
use crate::files::{Document, Problem, built_in_folder};

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename = "Lesson", deny_unknown_fields)]
pub struct Lesson {
    #[serde(rename = "version")]
    _version: u32,
    /// The name by which saved progress knows it.
    pub id: String,
    pub name: String,
    pub position: Level,
    pub steps: Vec<Step>,
    /// What the player reads when the last step is done.
    pub closing: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    pub text: String,
    /// Any of these moves does what the text asks.
    pub goal: Vec<Move>,
    #[serde(default)]
    pub reply: Option<Move>,
}

impl Document for Lesson {
    const KIND: &'static str = "Lesson";
}

impl Lesson {
    /// In the order in which they are best taken.
    pub fn all() -> Vec<Self> {
        let sources = built_in_folder("assets/chess/lessons");
        sources
            .iter()
            .filter_map(|source| Self::parse(source).ok())
            .collect()
    }
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum StepRefusal {
    #[error(transparent)]
    Illegal(#[from] Refusal),
    #[error("That move is legal, but it is not what this step asks for.")]
    NotTheGoal,
    #[error("The lesson is over.")]
    Over,
}

#[derive(Clone)]
pub struct LessonSession {
    lesson: Lesson,
    game: Game,
    steps_done: usize,
}

impl LessonSession {
    pub fn new(lesson: &Lesson, catalogue: &Arc<Catalogue>) -> Result<Self, Problem> {
        let game = Game::new(&lesson.position, catalogue)?;
        Ok(Self {
            lesson: lesson.clone(),
            game,
            steps_done: 0,
        })
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    fn step(&self) -> Option<&Step> {
        self.lesson.steps.get(self.steps_done)
    }

    /// What to read and do now, or the closing words.
    pub fn text(&self) -> &str {
        self.step().map_or(&self.lesson.closing, |step| &step.text)
    }

    /// How many steps are done, and how many there are.
    pub fn progress(&self) -> (usize, usize) {
        (self.steps_done, self.lesson.steps.len())
    }

    pub fn is_done(&self) -> bool {
        self.step().is_none()
    }

    pub fn hint(&self) -> Option<Move> {
        self.step()?.goal.first().copied()
    }

    /// Plays a move that meets the step's goal, and the reply. Any other changes nothing.
    pub fn play(&mut self, chosen: Move) -> Result<(), StepRefusal> {
        let step = self.step().ok_or(StepRefusal::Over)?;
        self.game.analysis().check(chosen)?;
        if !step.goal.contains(&chosen) {
            return Err(StepRefusal::NotTheGoal);
        }
        for played in [chosen].into_iter().chain(step.reply) {
            self.game.play(played)?;
        }
        self.steps_done += 1;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Side;

    /// Every way through a lesson, so that no accepted move can strand the script.
    fn endings(session: LessonSession) -> Vec<LessonSession> {
        let Some(step) = session.step() else {
            return vec![session];
        };
        assert!(!step.goal.is_empty());
        let ways = step.goal.iter().flat_map(|&chosen| {
            let mut next = session.clone();
            let played = next.play(chosen);
            played.unwrap_or_else(|misstep| panic!("{}: {chosen}: {misstep}", session.lesson.id));
            endings(next)
        });
        ways.collect()
    }

    #[test]
    fn every_way_through_every_lesson_ends_in_the_players_win() {
        let lessons = Lesson::all();
        assert_eq!(lessons.len(), built_in_folder("assets/chess/lessons").len());
        assert!(lessons.len() >= 10);
        for lesson in &lessons {
            for end in endings(LessonSession::new(lesson, &Catalogue::built_in()).unwrap()) {
                let winner = end.game().outcome().and_then(|outcome| outcome.winner);
                assert_eq!(
                    winner,
                    Some(Side::White),
                    "{}: {:?}",
                    lesson.id,
                    end.game().position().morale
                );
                assert_eq!(end.text(), lesson.closing);
            }
        }
    }

    #[test]
    fn a_move_that_misses_the_goal_changes_nothing() {
        let lesson = &Lesson::all()[0];
        let mut session = LessonSession::new(lesson, &Catalogue::built_in()).unwrap();
        let legal = session.game().legal_moves();
        let stray = legal
            .into_iter()
            .find(|chosen| !lesson.steps[0].goal.contains(chosen));
        assert!(matches!(
            session.play(stray.unwrap()),
            Err(StepRefusal::NotTheGoal)
        ));
        assert!(matches!(
            session.play(Move::Pass),
            Err(StepRefusal::Illegal(_))
        ));
        assert_eq!(
            (session.progress().0, session.game().moves().count()),
            (0, 0)
        );
    }
}
