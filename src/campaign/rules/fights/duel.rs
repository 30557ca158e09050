//! Settling a fight by a game of chess, in which the attacker is White.

use serde::{Deserialize, Serialize};

use super::battle;
use super::settlement::{self, FighterResult, SettleMethod, Settlement};
use crate::battle::{ArmyStrength, Side, UnitEnd};
use crate::campaign::rules::military::Force;
use crate::campaign::state::{Campaign, Fight, FightDetails};
use crate::chess::{self, Game, Level, Position};
use crate::dice::Dice;

/// A finished game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Duel {
    /// With its moves.
    level: Level,
    outcome: chess::Outcome,
    /// What each side's pieces were worth at the start and at the end.
    worth: [(u32, u32); 2],
}

impl SettleMethod {
    /// `None` while the game goes on.
    pub fn duel(game: &Game) -> Option<Self> {
        let worth = |position: &Position, side| {
            let own = position.pieces.iter().filter(|piece| piece.side == side);
            own.map(|piece| u32::from(piece.value)).sum()
        };
        Some(Self::Duel(Box::new(Duel {
            outcome: game.outcome()?,
            level: Level {
                moves: game.moves().collect(),
                ..game.level().clone()
            },
            worth: chess::Side::BOTH
                .map(|side| (worth(game.start(), side), worth(game.position(), side))),
        })))
    }
}

/// A draw leaves the defender in place. No result but a win is a way out of the battle: a side
/// that does not win the game loses at least those whom the battle would have cost it.
pub(super) fn settle(
    campaign: &Campaign,
    duel: Duel,
    fight: &Fight,
    forces: &[Force; 2],
    seed: u64,
) -> Settlement {
    let victor = duel.outcome.winner.map(|colour| match colour {
        chess::Side::White => Side::Attacker,
        chess::Side::Black => Side::Defender,
    });
    let winner = victor.unwrap_or(Side::Defender);
    let (_, battle, in_battle) = battle::fight_out(campaign, fight, forces, seed);
    let mut worth = duel.worth;
    if victor == Some(battle.winner.enemy()) {
        // It would not have routed there, so it is worn down to where any army does.
        let (before, after) = &mut worth[battle.winner as usize];
        *after = (*after).min(*before * ArmyStrength::ROUT_PERCENT as u32 / 100);
    }
    let mut results =
        settlement::share_out_both(campaign, forces, winner, worth, &mut Dice::new(seed));
    let dead = |results: &[FighterResult]| results.iter().filter(|result| is_lost(result)).count();
    for side in (Side::ARMIES.into_iter()).filter(|&side| victor != Some(side)) {
        let (results, in_battle) = (&mut results[side as usize], &in_battle[side as usize]);
        if dead(in_battle) >= dead(results) {
            let has_won = side == winner;
            let living = if has_won {
                UnitEnd::Standing
            } else {
                UnitEnd::Fled
            };
            // Whoever holds the field keeps its first commander.
            for (result, fought) in results.iter_mut().zip(in_battle).skip(has_won.into()) {
                result.end = Some(if is_lost(fought) {
                    UnitEnd::Slain
                } else {
                    living
                });
            }
        }
    }
    Settlement {
        winner,
        results,
        account: FightDetails::Duel {
            level: Box::new(duel.level),
            outcome: duel.outcome,
        },
    }
}

fn is_lost(result: &FighterResult) -> bool {
    !matches!(
        result.end,
        None | Some(UnitEnd::Standing | UnitEnd::Fled | UnitEnd::SentHome)
    )
}
