//! A game in progress: the live `World`, and every turn that led to it.

use std::fmt;
use std::sync::Arc;

use bevy::prelude::{Schedule, World};

use super::board::{Board, Calendar, clear_world, empty_world};
use super::recorder::Recorder;
use super::rules::{Judge, Rulebook, turn_start_schedule, with_referee};
use super::{Analysis, Catalogue, Ending, Level, Move, Outcome, Position, Refusal, Side, Turn};
use crate::files::Problem;

/// The longest game, which keeps every save within the limits on files.
pub const MAX_MOVES: usize = 5000;

pub struct Game {
    level: Level,
    rules: Arc<Rulebook>,
    world: World,
    upkeep: Schedule,
    start: Position,
    /// Never empty: the first is the opening upkeep.
    turns: Vec<Turn>,
    /// The digest of the units that it began with, if they have changed since.
    pub(super) earlier_rules: Option<String>,
}

impl Game {
    /// Sets a level up, runs its first upkeep and plays its moves.
    pub fn new(level: &Level, catalogue: &Arc<Catalogue>) -> Result<Self, Problem> {
        let catalogue = catalogue.with_units(&level.units)?;
        let start = level.position(&catalogue)?;
        let opening = Level {
            moves: Vec::new(),
            ..level.clone()
        };
        let mut game = Self::resume(opening, &catalogue, start, Vec::new());
        game.world
            .insert_resource(Recorder::for_upkeep(&game.rules, game.start.clone()));
        game.finish_turn();
        for (played, &mv) in level.moves.iter().enumerate() {
            if let Err(refusal) = game.play(mv) {
                let cause = format!("move {}, {mv}, is illegal. {refusal}", played + 1);
                return Err(Problem::new(&level.moves[..=played], cause).within("moves"));
            }
        }
        Ok(game)
    }

    /// Takes up a game whose positions have been checked, without playing it again.
    pub(super) fn resume(
        level: Level,
        catalogue: &Arc<Catalogue>,
        start: Position,
        turns: Vec<Turn>,
    ) -> Self {
        let rules = Arc::new(Rulebook::new(catalogue));
        let mut world = empty_world();
        turns
            .last()
            .map_or(&start, |turn| &turn.after)
            .set_up(&mut world, &rules);
        Self {
            level,
            rules,
            world,
            upkeep: turn_start_schedule(),
            start,
            turns,
            earlier_rules: None,
        }
    }

    fn judge(&self) -> Judge<'_, World> {
        Judge {
            rules: &self.rules,
            board: &self.world,
        }
    }

    /// Takes an action and runs the next upkeep. A refused move changes nothing.
    pub fn play(&mut self, mv: Move) -> Result<&Turn, Refusal> {
        let choice = self.judge().check(mv)?;
        if self.turns.len() > MAX_MOVES {
            return Err(Refusal::GameTooLong);
        }
        let recorder = Recorder::for_action(&self.rules, self.position().clone(), choice);
        self.world.insert_resource(recorder);
        with_referee(&mut self.world, |referee| referee.act(choice));
        Ok(self.finish_turn())
    }

    fn finish_turn(&mut self) -> &Turn {
        self.upkeep.run(&mut self.world);
        let turn = self
            .world
            .resource_scope::<Recorder, _>(|world, mut recorder| recorder.finish(world));
        self.turns.push_mut(turn)
    }

    /// Takes back a resignation, an agreed draw or a loss on time, or else the latest move.
    pub fn undo(&mut self) -> bool {
        let moves = self.turns.len() - 1;
        let kept = if self.was_cut_short() {
            Some(moves)
        } else {
            moves.checked_sub(1)
        };
        kept.inspect(|&kept| self.rewind(kept)).is_some()
    }

    /// Goes back to the position after so many moves, to play on from there.
    pub fn rewind(&mut self, moves_kept: usize) {
        self.turns.truncate(moves_kept.saturating_add(1));
        if self.was_cut_short() {
            self.set_outcome(None);
        }
        clear_world(&mut self.world);
        self.turns[self.turns.len() - 1]
            .after
            .set_up(&mut self.world, &self.rules);
    }

    fn was_cut_short(&self) -> bool {
        self.outcome()
            .is_some_and(|outcome| outcome.reason != Ending::Morale)
    }

    pub fn resign(&mut self, side: Side) {
        self.end(Some(side.other()), Ending::Resignation);
    }

    pub fn lose_on_time(&mut self, side: Side) {
        self.end(Some(side.other()), Ending::Time);
    }

    pub fn agree_draw(&mut self) {
        self.end(None, Ending::Agreement);
    }

    fn end(&mut self, winner: Option<Side>, reason: Ending) {
        self.set_outcome(self.outcome().or(Some(Outcome { winner, reason })));
    }

    fn set_outcome(&mut self, outcome: Option<Outcome>) {
        self.world.part_mut::<Calendar>().outcome = outcome;
        if let Some(turn) = self.turns.last_mut() {
            turn.after.outcome = outcome;
        }
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.position().outcome
    }

    pub fn position(&self) -> &Position {
        self.turns.last().map_or(&self.start, |turn| &turn.after)
    }

    /// The position before the first upkeep.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// Turn `n` ends in the position after `n` moves.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.turns
            .iter()
            .filter_map(|turn| Some(turn.played.as_ref()?.mv))
    }

    pub fn legal_moves(&self) -> Vec<Move> {
        self.judge().legal_moves()
    }

    /// The level that it began from, without its moves.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The units of this game, the level's own among them.
    pub fn catalogue(&self) -> &Arc<Catalogue> {
        self.rules.catalogue()
    }

    /// Whether its units have changed since it began, so that its moves might not give it again.
    pub fn predates_rules(&self) -> bool {
        self.earlier_rules.is_some()
    }

    pub fn analysis(&self) -> Analysis {
        Analysis::of_checked(&self.rules, self.position())
    }

    /// An analysis of the position after so many moves, or of the latest.
    pub fn analysis_at(&self, moves: usize) -> Analysis {
        let position = self
            .turns
            .get(moves)
            .map_or(self.position(), |turn| &turn.after);
        Analysis::of_checked(&self.rules, position)
    }
}

impl Clone for Game {
    fn clone(&self) -> Self {
        let game = Self::resume(
            self.level.clone(),
            self.catalogue(),
            self.start.clone(),
            self.turns.clone(),
        );
        Self {
            earlier_rules: self.earlier_rules.clone(),
            ..game
        }
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves: Vec<_> = self.moves().collect();
        f.debug_struct("Game")
            .field("level", &self.level)
            .field("moves", &moves)
            .finish()
    }
}
