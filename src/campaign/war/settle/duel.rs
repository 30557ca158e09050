//! Settling a fight by a game of chess, in which the attacker is White.

use super::{Account, Campaign, Fight, Force, Lot, Method, Settlement};
use crate::battle::{ArmyStrength, Side, UnitEnd};
use crate::chess::{self, Army, BUDGET, Catalogue, Class, Game, Level, Position};
use crate::dice::Dice;

/// A finished game.
#[derive(Clone, Debug, PartialEq)]
pub struct Duel {
    /// With its moves.
    level: Level,
    outcome: chess::Outcome,
    /// What each side's pieces were worth at the start and at the end.
    worth: [(u32, u32); 2],
}

impl Method {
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

impl Campaign {
    /// The next fight as a game with the built-in pieces. The stronger side has a full army.
    pub fn duel_level(&self) -> Option<Level> {
        let fight = self
            .next_fight()
            .filter(|fight| fight.is_open_to_choice())?;
        let forces = self.forces(fight)?;
        let budgets = self.proportions(fight, &forces, BUDGET);
        let (catalogue, mut dice) = (Catalogue::built_in(), Dice::new(fight.seed?));
        let [white, black] = [0, 1].map(|n| Army {
            name: forces[n].name.clone(),
            ..army(&catalogue, budgets[n], dice.bits())
        });
        Some(Level {
            about: format!("{} {}.", fight.engagement.title(), self.scene(fight)),
            ..Level::of_armies(&white, &black)
        })
    }

    /// A draw leaves the defender in place. No result but a win is a way out of the battle: a side
    /// that does not win the game loses at least those whom the battle would have cost it.
    pub(super) fn heed_duel(
        &self,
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
        let (_, battle, in_battle) = self.fight_out(fight, forces, seed);
        let mut worth = duel.worth;
        if victor == Some(battle.winner.enemy()) {
            // It would not have routed there, so it is worn down to where any army does.
            let (before, after) = &mut worth[battle.winner as usize];
            *after = (*after).min(*before * ArmyStrength::ROUT_PERCENT as u32 / 100);
        }
        let mut lots = self.share_out_both(forces, winner, worth, &mut Dice::new(seed));
        let dead = |lots: &[Lot]| lots.iter().filter(|lot| is_lost(lot)).count();
        for side in (Side::ARMIES.into_iter()).filter(|&side| victor != Some(side)) {
            let (lots, in_battle) = (&mut lots[side as usize], &in_battle[side as usize]);
            if dead(in_battle) >= dead(lots) {
                let has_won = side == winner;
                let living = if has_won {
                    UnitEnd::Standing
                } else {
                    UnitEnd::Fled
                };
                // Whoever holds the field keeps its first commander.
                for (lot, fought) in lots.iter_mut().zip(in_battle).skip(has_won.into()) {
                    lot.end = Some(if is_lost(fought) {
                        UnitEnd::Slain
                    } else {
                        living
                    });
                }
            }
        }
        Settlement {
            winner,
            lots,
            account: Account::Duel {
                level: Box::new(duel.level),
                outcome: duel.outcome,
            },
        }
    }
}

fn is_lost(lot: &Lot) -> bool {
    !matches!(
        lot.end,
        None | Some(UnitEnd::Standing | UnitEnd::Fled | UnitEnd::SentHome)
    )
}

/// Where the budget is too small for a whole army, its champions and then its minions are left out,
/// from the flanks inwards. The King keeps at least one companion.
fn army(catalogue: &Catalogue, budget: u32, seed: u64) -> Army {
    let mut army = Army::default().well_filled(catalogue, budget, seed);
    let is_king = |name: &String| {
        catalogue
            .get(name)
            .is_some_and(|kind| kind.class == Class::King)
    };
    let others = army.units.iter().filter(|(_, name)| !is_king(name));
    let mut spare: Vec<_> = others.map(|(&at, _)| at).collect();
    spare.sort_by_key(|at| (std::cmp::Reverse(at.rank()), (2 * at.file()).abs_diff(7)));
    while army.cost(catalogue) > budget && spare.len() > 1 {
        spare.pop().map(|at| army.units.remove(&at));
    }
    army
}
