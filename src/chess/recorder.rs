//! The sink that keeps what it hears, as events.

use std::sync::Arc;

use bevy::prelude::Resource;

use super::board::Board;
use super::position::Patch;
use super::rules::{Report, Rulebook, Sink};
use super::{Choice, Event, Move, PerSide, Played, Position, Turn};

/// Records one turn.
#[derive(Resource)]
pub struct Recorder {
    rules: Arc<Rulebook>,
    /// The position after the latest event.
    seen: Position,
    played: Option<Played>,
    events: Vec<Event>,
}

impl Recorder {
    pub fn for_upkeep(rules: &Arc<Rulebook>, before: Position) -> Self {
        Self {
            rules: rules.clone(),
            seen: before,
            played: None,
            events: Vec::new(),
        }
    }

    pub fn for_action(rules: &Arc<Rulebook>, before: Position, choice: Option<Choice>) -> Self {
        let name = |square| before.piece(square).map(|piece| piece.kind.clone());
        let played = Played {
            mv: choice.map_or(Move::Pass, Move::from),
            side: before.to_move(),
            unit: choice.and_then(|choice| name(choice.from)),
            action: choice.map(|choice| choice.action),
            target: choice.and_then(|choice| name(choice.to)),
        };
        Self {
            played: Some(played),
            ..Self::for_upkeep(rules, before)
        }
    }

    pub fn rules(&self) -> &Arc<Rulebook> {
        &self.rules
    }

    pub fn finish(&mut self, board: &impl Board) -> Turn {
        Turn {
            played: self.played.take(),
            events: std::mem::take(&mut self.events),
            after: Position::of(board, &self.rules),
        }
    }
}

impl Sink for Recorder {
    fn record(&mut self, board: &impl Board, rules: &Rulebook, report: impl FnOnce() -> Report) {
        self.keep(report(), Position::of(board, rules));
    }
}

impl Recorder {
    fn keep(&mut self, report: Report, now: Position) {
        self.events.push(Event {
            ply: now.ply,
            text: report.sentence(),
            phase: report.phase,
            cause: report.cause,
            by: report.by,
            effect: report.effect,
            morale: PerSide::from_fn(|side| {
                now.morale[side].saturating_sub(self.seen.morale[side])
            }),
            patch: Patch::between(&self.seen, &now),
        });
        self.seen = now;
    }
}
