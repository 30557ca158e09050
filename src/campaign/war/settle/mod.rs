//! The three ways to settle a fight. Each says who won and what befell every body, and the
//! [`aftermath`](super::aftermath) is the same for all.

mod battle;
mod dice;
mod duel;

pub use dice::Arm;
pub use duel::Duel;

use super::forces::{Fighter, Force};
use super::{Account, Engagement, Fight, find_next_fight};
use crate::battle::magic::Gems;
use crate::battle::{LastingEffects, Side, UnitEnd};
use crate::campaign::Campaign;
use crate::dice::Dice;

/// What its walls make of a fort's defenders, in percent, where no battle shows the walls themselves.
const BEHIND_WALLS: i64 = 150;

/// How a fight is settled.
#[derive(Clone, Debug, PartialEq)]
pub enum Method {
    Battle,
    Dice,
    Duel(Box<Duel>),
}

pub(super) struct Settlement {
    pub winner: Side,
    /// By side, in the order of [`Force::fighters`].
    pub lots: [Vec<Lot>; 2],
    pub account: Account,
}

/// What befell one body.
#[derive(Clone, Debug, Default)]
pub(super) struct Lot {
    /// `None` if it took no part.
    pub end: Option<UnitEnd>,
    pub scars: Option<LastingEffects>,
    pub gems_spent: Gems,
}

impl Campaign {
    /// Settles the next fight, if there is one. One that is not open to choice is a battle.
    pub fn settle(&mut self, method: Method) {
        let next = find_next_fight(self).then(|| self.war.waiting.pop_front());
        let Some(fight) = next.flatten() else { return };
        let Some(forces) = self.forces(&fight) else {
            return;
        };
        let seed = fight.seed.unwrap_or(0);
        let settlement = match method {
            Method::Dice if fight.is_open_to_choice() => self.throw_dice(&fight, &forces, seed),
            Method::Duel(duel) if fight.is_open_to_choice() => {
                self.heed_duel(*duel, &fight, &forces, seed)
            }
            _ => self.give_battle(&fight, &forces, seed),
        };
        self.conclude(&fight, &forces, settlement);
    }

    /// Each side's strength, on a scale on which the stronger has `whole`.
    fn proportions(&self, fight: &Fight, forces: &[Force; 2], whole: u32) -> [u32; 2] {
        let mut strengths = (forces.each_ref()).map(|force| i64::from(self.force_strength(force)));
        if fight.engagement == Engagement::Storm {
            strengths[1] = strengths[1] * BEHIND_WALLS / 100;
        }
        let most = strengths[0].max(strengths[1]).max(1);
        strengths.map(|strength| ((i64::from(whole) * strength + most / 2) / most).max(1) as u32)
    }

    /// Spreads the loss of so many parts in a thousand over a force. Its troops lose that share, and
    /// each commander runs half that risk. The winner's first commander lives, and the loser flees.
    fn share_out(&self, force: &Force, lost: u32, has_won: bool, dice: &mut Dice) -> Vec<Lot> {
        let fighters = force.fighters(self);
        let living = if has_won {
            UnitEnd::Standing
        } else {
            UnitEnd::Fled
        };
        let mut ends = vec![living; fighters.len()];
        let (commanders, mut troops): (Vec<_>, Vec<_>) =
            (0..fighters.len()).partition(|&n| matches!(fighters[n], Fighter::Commander(_)));
        dice.shuffle(&mut troops);
        let fallen = (troops.len() * lost as usize + 500) / 1000;
        troops
            .iter()
            .take(fallen)
            .for_each(|&n| ends[n] = UnitEnd::Slain);
        let risk = if lost >= 1000 { lost } else { lost / 2 };
        for n in commanders.into_iter().skip(has_won.into()) {
            if dice.die(1000) <= risk as i32 {
                ends[n] = UnitEnd::Slain;
            }
        }
        let lot = |end| Lot {
            end: Some(end),
            ..Lot::default()
        };
        ends.into_iter().map(lot).collect()
    }

    /// The same for both sides, given what each started with and what it has left.
    fn share_out_both(
        &self,
        forces: &[Force; 2],
        winner: Side,
        worth: [(u32, u32); 2],
        dice: &mut Dice,
    ) -> [Vec<Lot>; 2] {
        Side::ARMIES.map(|side| {
            let (before, after) = worth[side as usize];
            let lost = 1000 * before.saturating_sub(after) / before.max(1);
            self.share_out(&forces[side as usize], lost, side == winner, dice)
        })
    }
}
