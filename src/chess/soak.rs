//! Random games that check themselves, for the property tests and for `omenfall dev soak-chess`.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{
    ActionKind, Analysis, Army, BUDGET, Catalogue, Class, Game, Level, Move, PerSide, Position,
    Side, Square,
};
use crate::dice::Dice;

/// Long enough for decay, and for a butterfly to return.
const MAX_PLIES: usize = 130;

#[derive(Debug, thiserror::Error)]
#[error("{broken}, after these moves: {}", .moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" "))]
pub struct BrokenInvariant {
    broken: String,
    moves: Vec<Move>,
}

/// Two random armies for an even seed, and for an odd one a crowd of any units anywhere.
pub fn random_level(catalogue: &Catalogue, seed: u64) -> Level {
    let mut dice = Dice::new(seed);
    if seed.is_multiple_of(2) {
        let [white, black] = Side::BOTH.map(|_| Army::random(catalogue, BUDGET, dice.bits()));
        return Level::of_armies(&white, &black);
    }
    let bonus = PerSide::from_fn(|_| dice.range(0..=150));
    let mut level = Level {
        ply: dice.range(1..=90).unsigned_abs(),
        bonus,
        ..Level::default()
    };
    let kings: Vec<_> = catalogue
        .kinds()
        .iter()
        .filter(|kind| kind.class == Class::King)
        .collect();
    let any: Vec<_> = catalogue.kinds().iter().collect();
    let crowding = dice.range(25..=90);
    for at in Square::all() {
        let kinds = if dice.chance(8) { &kings } else { &any };
        let units = if dice.chance(50) {
            &mut level.white
        } else {
            &mut level.black
        };
        if dice.chance(crowding) {
            units.extend(dice.pick(kinds).map(|kind| (at, kind.name.clone())));
        }
    }
    level
}

/// Plays `level` at random on both stores, checks every turn, and then checks replay and undo.
pub fn soak(level: &Level, catalogue: &Arc<Catalogue>, seed: u64) -> Result<Game, BrokenInvariant> {
    let refused = |problem: crate::files::Problem| BrokenInvariant {
        broken: problem.to_string(),
        moves: Vec::new(),
    };
    let mut game = Game::new(level, catalogue).map_err(refused)?;
    let mut dice = Dice::new(seed);
    match play_out(&mut game, &mut dice).and_then(|()| check_history(&game, &mut dice)) {
        Ok(()) => Ok(game),
        Err(broken) => Err(BrokenInvariant {
            broken: broken.to_string(),
            moves: game.moves().collect(),
        }),
    }
}

type Checked = Result<(), Box<dyn std::error::Error>>;

fn ensure(holds: bool, otherwise: &'static str) -> Checked {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}

fn play_out(game: &mut Game, dice: &mut Dice) -> Checked {
    let mut flat = game.analysis();
    for _ in 0..MAX_PLIES {
        let legal = game.legal_moves();
        ensure(
            legal == flat.legal_moves(),
            "the stores differ on the legal moves",
        )?;
        ensure(
            legal.is_empty() == game.outcome().is_some(),
            "only a finished game has no moves",
        )?;
        let [from, to] = [(); 2].map(|()| Square::from_index(dice.below(64)));
        let probe = Move::new(from, to);
        ensure(
            flat.check(probe).is_ok() == legal.contains(&probe),
            "a move is listed but refused, or the reverse",
        )?;
        let Some(chosen) = lively_move(&flat, &legal, dice) else {
            break;
        };
        let before = game.position().clone();
        let turn = game.play(chosen)?;
        ensure(
            *turn == flat.preview(chosen)?,
            "the stores differ on a turn's events",
        )?;
        flat = flat.after(chosen)?;
        ensure(
            turn.after == flat.position(),
            "a silent move differs from a recorded one",
        )?;
        let change = turn.morale_change();
        let explained = PerSide::from_fn(|side| before.morale[side] + change[side]);
        ensure(
            turn.after.morale == explained,
            "morale changed without an event",
        )?;
        let mut shown = before;
        for event in &turn.events {
            shown.apply(event);
            check_position(&shown)?;
        }
        ensure(
            picture(&shown) == picture(&turn.after),
            "a unit changed without an event",
        )?;
        ensure(
            turn.events.is_sorted_by_key(|event| event.phase),
            "events are out of phase order",
        )?;
        let spent = Side::BOTH.iter().any(|&side| turn.after.morale[side] <= 0);
        ensure(
            spent == turn.after.outcome.is_some(),
            "the game ends exactly when morale is spent",
        )?;
    }
    Ok(())
}

/// Most legal moves are plain steps, so the best of a few is taken, to make things happen.
fn lively_move(now: &Analysis, legal: &[Move], dice: &mut Dice) -> Option<Move> {
    let position = now.position();
    let is_lively = |&chosen: &Move| {
        let choice = now.check(chosen).ok().flatten();
        choice.is_some_and(|choice| {
            position.piece(choice.to).is_some()
                || !matches!(choice.action.kind(), ActionKind::Move | ActionKind::Melee)
        })
    };
    (0..4)
        .filter_map(|_| dice.pick(legal).copied())
        .max_by_key(is_lively)
}

fn check_position(position: &Position) -> Checked {
    let ids: BTreeSet<_> = position.pieces.iter().map(|piece| piece.id).collect();
    ensure(
        ids.len() == position.pieces.len(),
        "a unit is on two squares",
    )?;
    ensure(
        position.pieces.is_sorted_by(|a, b| a.at < b.at),
        "two units share a square",
    )
}

fn picture(position: &Position) -> Vec<(Square, Side, &str, u16)> {
    position
        .pieces
        .iter()
        .map(|piece| (piece.at, piece.side, piece.kind.as_str(), piece.value))
        .collect()
}

fn check_history(game: &Game, dice: &mut Dice) -> Checked {
    let moves: Vec<_> = game.moves().collect();
    let mut replay = Game::new(
        &Level {
            moves: moves.clone(),
            ..game.level().clone()
        },
        game.catalogue(),
    )?;
    ensure(
        replay.turns() == game.turns(),
        "a replay differs from its game",
    )?;
    // Whatever undo failed to restore shows when the same moves then turn out differently.
    let kept = dice.below(moves.len() + 1);
    for left in (kept..moves.len()).rev() {
        ensure(
            replay.undo() && *replay.position() == game.turns()[left].after,
            "undo gives another position",
        )?;
    }
    for &chosen in &moves[kept..] {
        replay.play(chosen)?;
    }
    ensure(
        replay.turns() == game.turns(),
        "the game goes differently after undo",
    )
}
