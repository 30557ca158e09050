//! Settling a fight by a game of chess, in which the attacker is White.

use super::{Account, Campaign, Force, Method, Settlement};
use crate::battle::Side;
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

    /// A draw leaves the defender in place.
    pub(super) fn heed_duel(&self, duel: Duel, forces: &[Force; 2], seed: u64) -> Settlement {
        let winner = match duel.outcome.winner {
            Some(chess::Side::White) => Side::Attacker,
            _ => Side::Defender,
        };
        Settlement {
            winner,
            lots: self.share_out_both(forces, winner, duel.worth, &mut Dice::new(seed)),
            account: Account::Duel {
                level: Box::new(duel.level),
                outcome: duel.outcome,
            },
        }
    }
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
