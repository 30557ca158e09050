//! A match, apart from how it is drawn: the game, its players and its clock.

mod clock;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use bevy::platform::time::Instant;

use crate::chess::{
    Aids, Army, Catalogue, Ending, Game, Level, MatchOptions, Move, PerSide, Refusal, Save, Side,
};
use crate::files::Problem;
pub use clock::{Alarm, Clock, ClockFace};

pub struct Contest {
    pub game: Game,
    pub options: MatchOptions,
    pub clock: Option<Clock>,
    /// A timed game has been resumed, and stands still until a player starts it or moves.
    pub is_waiting: bool,
    /// The moves that each undo took back, the latest last.
    undone: Vec<Vec<Move>>,
}

impl Contest {
    pub fn new(game: Game, options: MatchOptions) -> Self {
        let clock = options
            .time
            .map(|control| Clock::new(control, options.clocks_ms));
        let is_under_way = game.turns().len() > 1 && game.outcome().is_none();
        Self {
            is_waiting: is_under_way && clock.is_some() && options.clocks_ms.is_some(),
            undone: Vec::new(),
            game,
            options,
            clock,
        }
    }

    /// Starts from a level, with the options' handicap on top of its morale.
    pub fn start(
        mut level: Level,
        options: MatchOptions,
        catalogue: &Arc<Catalogue>,
    ) -> Result<Self, Problem> {
        for side in Side::BOTH {
            level.bonus[side] = level.bonus[side].saturating_add(options.handicap[side].into());
        }
        Ok(Self::new(Game::new(&level, catalogue)?, options))
    }

    /// The side to move, while the game lasts.
    pub fn mover(&self) -> Option<Side> {
        self.game
            .outcome()
            .is_none()
            .then(|| self.game.position().to_move())
    }

    /// The side for which Draw and Resign speak.
    pub fn speaker(&self) -> Option<Side> {
        let mover = self.mover()?;
        self.options
            .lone_person()
            .or(self.options.is_person(mover).then_some(mover))
    }

    /// Counts the time up to `now`, and ends the game if it has run out. The clock waits for the
    /// first move, after the game is resumed, and while `is_paused`.
    pub fn tick(&mut self, now: Instant, is_paused: bool) -> Option<Alarm> {
        let running = self
            .mover()
            .filter(|_| !is_paused && !self.is_waiting && self.game.turns().len() > 1);
        let alarm = self.clock.as_mut()?.run(running, now)?;
        if let Alarm::Out(side) = alarm {
            self.game.lose_on_time(side);
        }
        Some(alarm)
    }

    pub fn is_short_of_time(&self, side: Side) -> bool {
        self.clock
            .as_ref()
            .is_some_and(|clock| clock.face(side).is_low)
    }

    pub fn play(&mut self, chosen: Move) -> Result<(), Refusal> {
        let side = self.game.position().to_move();
        self.game.play(chosen)?;
        (self.is_waiting, self.undone) = (false, Vec::new());
        if let Some(clock) = &mut self.clock {
            clock.punch(side);
        }
        Ok(())
    }

    /// How many moves an undo would leave: all of them after a resignation or an agreed draw, and
    /// otherwise those before a person's latest.
    fn undo_point(&self) -> Option<usize> {
        match self.game.outcome().map(|outcome| outcome.reason) {
            _ if !self.options.aids.undo => return None,
            Some(reason) if self.options.rated || reason == Ending::Time => return None,
            Some(Ending::Resignation | Ending::Agreement) => {
                return Some(self.game.turns().len() - 1);
            }
            _ => {}
        }
        let mut played = self.game.turns().iter().map(|turn| turn.played.as_ref());
        played
            .rposition(|played| played.is_some_and(|played| self.options.is_person(played.side)))?
            .checked_sub(1)
    }

    pub fn can_undo(&self) -> bool {
        self.undo_point().is_some()
    }

    /// Takes back a person's latest move, and the computer's answer with it.
    pub fn undo(&mut self) {
        if let Some(kept) = self.undo_point() {
            let moves: Vec<_> = self.game.moves().skip(kept).collect();
            self.undone.extend((!moves.is_empty()).then_some(moves));
            self.game.rewind(kept);
        }
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty() && self.mover().is_some()
    }

    /// Plays again what the latest undo took back.
    pub fn redo(&mut self) -> Result<(), Refusal> {
        let mut moves = self.undone.pop().into_iter().flatten();
        moves.try_for_each(|chosen| self.game.play(chosen).map(drop))
    }

    /// A new, unrated match that goes on from after so many moves of this one.
    pub fn branch(&self, moves: usize) -> Self {
        let mut game = self.game.clone();
        game.rewind(moves);
        Self::new(
            game,
            MatchOptions {
                rated: false,
                aids: Aids {
                    hints: self.options.aids.hints || self.options.rated && self.mover().is_none(),
                    ..self.options.aids
                },
                clocks_ms: None,
                ..self.options.clone()
            },
        )
    }

    /// The same match with the colours swapped.
    pub fn rematch(&self, seed: u64) -> Result<Self, Problem> {
        let mut level = self.game.level().clone();
        if self.options.own_armies {
            let army = |side| Army {
                name: self.army_name(side),
                ..Army::of(&level, side)
            };
            let swapped = Level::of_armies(&army(Side::Black), &army(Side::White));
            (level.name, level.white, level.black) = (swapped.name, swapped.white, swapped.black);
        }
        level.bonus = PerSide::from_fn(|side| {
            level.bonus[side].saturating_sub(self.options.handicap[side].into())
        });
        Self::start(
            level,
            MatchOptions {
                seed,
                ..self.options.swapped()
            },
            self.game.catalogue(),
        )
    }

    /// What a side plays with: its own army, or its half of a level.
    pub fn army_name(&self, side: Side) -> String {
        let level = self.game.level();
        match level.army_name(side).filter(|_| self.options.own_armies) {
            Some(name) => name.to_owned(),
            None => format!("{} ({side})", level.name).trim().to_owned(),
        }
    }

    pub fn save(&self) -> Save {
        Save::of(
            &self.game,
            MatchOptions {
                clocks_ms: self.clock.as_ref().map(Clock::left_ms),
                ..self.options.clone()
            },
        )
    }

    /// Who plays whom: `Ada v Club computer`.
    pub fn title(&self) -> String {
        self.options.title()
    }

    /// How far the game has got: `move 14`, or `White won`.
    pub fn standing(&self) -> String {
        match self.game.outcome().map(|outcome| outcome.winner) {
            None => format!(
                "move {}",
                crate::chess::move_number(self.game.position().ply)
            ),
            Some(None) => "drawn".to_owned(),
            Some(Some(winner)) => format!("{winner} won"),
        }
    }
}
