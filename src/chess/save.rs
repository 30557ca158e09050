//! Saves, which are also replays.
//!
//! A save holds what happened and not only the moves, so it opens and shows the same game after the
//! rules have been corrected. It also holds the user's units that the game can need.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::position::Patch;
use super::{Catalogue, Event, Game, Level, MAX_MOVES, MatchOptions, Played, Position, Turn};
use crate::files::{Document, LoadError, Problem, Source, checksum, is_default};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename = "ChessGame", deny_unknown_fields)]
pub struct Save {
    version: u32,
    /// A digest of the units in play, as they were when the game began.
    rules: String,
    #[serde(default, rename = "table")]
    pub options: MatchOptions,
    level: Level,
    start: Position,
    /// The latest position.
    pub position: Position,
    turns: Vec<SavedTurn>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedTurn {
    #[serde(default, skip_serializing_if = "is_default")]
    played: Option<Played>,
    events: Vec<Event>,
    /// What changed after the last event, such as timers.
    rest: Patch,
}

impl Document for Save {
    const KIND: &'static str = "ChessGame";

    fn reopen(source: &Source) -> Result<(), LoadError> {
        let opened = Self::parse(source)?.open();
        opened.map(drop).map_err(|problem| problem.locate(source))
    }
}

fn families(game: &Game) -> BTreeSet<&str> {
    game.catalogue().families_in_play(game.start().kinds())
}

fn rules_digest(game: &Game) -> String {
    let kinds = families(game)
        .into_iter()
        .flat_map(|family| game.catalogue().tiers(family));
    let facts = kinds.map(|kind| {
        (
            &kind.name,
            kind.class,
            kind.royal,
            kind.cost,
            &kind.moves,
            &kind.passives,
        )
    });
    let bytes = serde_json::to_vec(&facts.collect::<Vec<_>>()).unwrap_or_default();
    checksum(&bytes)
}

impl Save {
    /// A game as a level that plays its moves, with the custom units that it needs.
    pub fn level_of(game: &Game) -> Level {
        Level {
            moves: game.moves().collect(),
            ..Self::of(game, MatchOptions::default()).level
        }
    }

    pub fn of(game: &Game, options: MatchOptions) -> Self {
        let definition = |family: &str| {
            Some((
                family.to_owned(),
                game.catalogue().custom_definition(family)?.clone(),
            ))
        };
        let units = families(game).into_iter().filter_map(definition).collect();
        let befores =
            std::iter::once(game.start()).chain(game.turns().iter().map(|turn| &turn.after));
        let turns = befores.zip(game.turns()).map(|(before, turn)| {
            let mut shown = before.clone();
            turn.events.iter().for_each(|event| shown.apply(event));
            SavedTurn {
                played: turn.played.clone(),
                events: turn.events.clone(),
                rest: Patch::between(&shown, &turn.after),
            }
        });
        Self {
            version: Self::VERSION,
            rules: game
                .earlier_rules
                .clone()
                .unwrap_or_else(|| rules_digest(game)),
            options,
            level: Level {
                units,
                ..game.level().clone()
            },
            start: game.start().clone(),
            position: game.position().clone(),
            turns: turns.collect(),
        }
    }

    /// The game, with the built-in units and those that the save carries. Nothing is played again.
    pub fn open(&self) -> Result<Game, Problem> {
        let catalogue = Catalogue::built_in().with_units(&self.level.units)?;
        self.start
            .check(&catalogue)
            .map_err(|problem| problem.within("start"))?;
        self.position
            .check(&catalogue)
            .map_err(|problem| problem.within("position"))?;
        if !(1..=MAX_MOVES + 1).contains(&self.turns.len()) {
            let cause = format!("a save holds its first upkeep and at most {MAX_MOVES} moves");
            return Err(Problem::new(["turns"], cause));
        }
        let mut position = self.start.clone();
        let mut turns = Vec::new();
        for (
            number,
            SavedTurn {
                played,
                events,
                rest,
            },
        ) in self.turns.iter().cloned().enumerate()
        {
            let damaged = |cause: &dyn std::fmt::Display| {
                let turns = std::iter::repeat_n("events", number + 1);
                Problem::new(turns, format!("turn {number} is damaged: {cause}"))
            };
            if played.is_some() != (number > 0) {
                return Err(damaged(&"every turn but the first has a move"));
            }
            for patch in events.iter().map(|event| &event.patch).chain([&rest]) {
                patch.apply_to(&mut position);
                position
                    .check(&catalogue)
                    .map_err(|problem| damaged(&problem))?;
            }
            turns.push(Turn {
                played,
                events,
                after: position.clone(),
            });
        }
        if position != self.position {
            return Err(Problem::new(
                ["position"],
                "the position is not the one that the turns lead to",
            ));
        }
        let mut game = Game::resume(self.level.clone(), &catalogue, self.start.clone(), turns);
        game.earlier_rules = (self.rules != rules_digest(&game)).then(|| self.rules.clone());
        Ok(game)
    }
}
