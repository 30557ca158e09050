//! The rules, each written once for any [`Board`].
//!
//! A [`Judge`] reads a board and says what is legal. A [`Referee`] changes it, and reports each
//! change to a [`Sink`].

mod actions;
mod choices;
mod deaths;
mod effects;
mod kills;
mod legality;
mod lookups;
mod refusal;
mod rulebook;
mod triggers;
mod upkeep;

pub use choices::Choice;
pub use deaths::SECOND_LIFE;
pub use kills::VALUE_CAP;
pub use refusal::Refusal;
pub use rulebook::Rulebook;
pub use upkeep::{DECAY_AFTER, KING_DRAIN, drains, turn_start_schedule, with_referee};

use super::board::{Board, Calendar, Tag, Unit};
use super::units::{Action, Trait};
use super::{Actor, Cause, Effect, Phase};

/// Hears what happens. A report is built only if the sink calls for it.
pub trait Sink {
    fn record(&mut self, board: &impl Board, rules: &Rulebook, report: impl FnOnce() -> Report);
}

/// The sink of the search, which compiles to nothing.
impl Sink for () {
    #[inline(always)]
    fn record(&mut self, _: &impl Board, _: &Rulebook, _: impl FnOnce() -> Report) {}
}

pub struct Report {
    pub phase: Phase,
    pub cause: Cause,
    pub by: Option<Actor>,
    pub effect: Effect,
}

/// The rule behind a change, and the unit that set it off.
#[derive(Clone, Copy)]
struct Origin<'a> {
    cause: Cause,
    by: Option<&'a Unit>,
}

impl<'a> Origin<'a> {
    fn rule(cause: Cause) -> Self {
        Self { cause, by: None }
    }

    fn action(action: Action, by: &'a Unit) -> Self {
        Self {
            cause: Cause::Action(action),
            by: Some(by),
        }
    }

    fn passive(passive: impl Into<Trait>, by: &'a Unit) -> Self {
        Self {
            cause: Cause::Passive(passive.into()),
            by: Some(by),
        }
    }
}

pub struct Judge<'a, B> {
    pub rules: &'a Rulebook,
    pub board: &'a B,
}

impl<B> Clone for Judge<'_, B> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<B> Copy for Judge<'_, B> {}

pub struct Referee<'a, B, S> {
    rules: &'a Rulebook,
    board: &'a mut B,
    sink: &'a mut S,
    phase: Phase,
}

impl<'a, B: Board, S: Sink> Referee<'a, B, S> {
    pub fn new(rules: &'a Rulebook, board: &'a mut B, sink: &'a mut S) -> Self {
        Self {
            rules,
            board,
            sink,
            phase: Phase::Action,
        }
    }

    /// Takes a legal action, or passes, and hands the turn over. The next upkeep is still to run.
    #[inline]
    pub fn act(&mut self, choice: Option<Choice>) {
        self.phase = Phase::Action;
        match choice {
            Some(choice) => self.take_action(choice),
            None => {
                let side = self.board.to_move();
                self.report(Origin::rule(Cause::NoAction), |_| Effect::Passed { side });
            }
        }
        for at in self.board.tagged(Tag::Enchanted) {
            let unit = self.edit(at, |unit| unit.enchanted -= 1);
            if unit.enchanted == 0 {
                self.report(Origin::rule(Cause::Enchant), |rules| Effect::Disenchanted {
                    unit: rules.actor(&unit),
                });
            }
        }
        self.board.part_mut::<Calendar>().ply += 1;
    }

    fn judge(&self) -> Judge<'_, B> {
        Judge {
            rules: self.rules,
            board: self.board,
        }
    }

    /// Reports a change that has just been made.
    #[inline(always)]
    fn report(&mut self, origin: Origin, effect: impl FnOnce(&Rulebook) -> Effect) {
        let (rules, phase) = (self.rules, self.phase);
        self.sink.record(self.board, rules, || Report {
            phase,
            cause: origin.cause,
            by: origin.by.map(|unit| rules.actor(unit)),
            effect: effect(rules),
        });
    }
}
