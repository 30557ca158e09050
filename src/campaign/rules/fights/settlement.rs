//! What the three ways to settle a fight share: each says who won and what befell every fighter.

use serde::{Deserialize, Serialize};

use super::duel::{self, Duel};
use super::queue::find_next_fight;
use super::{aftermath, battle, dice};
use crate::battle::magic::Gems;
use crate::battle::{LastingEffects, Side, UnitEnd};
use crate::campaign::rules::military::{self, Fighter, Force};
use crate::campaign::state::{Campaign, FightDetails};
use crate::dice::Dice;

/// How a fight is settled.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum SettleMethod {
    Battle,
    Dice,
    Duel(Box<Duel>),
}

pub(super) struct Settlement {
    pub winner: Side,
    /// By side, in the order of [`Force::fighters`].
    pub results: [Vec<FighterResult>; 2],
    pub account: FightDetails,
}

/// What befell one body.
#[derive(Clone, Debug, Default)]
pub(super) struct FighterResult {
    /// `None` if it took no part.
    pub end: Option<UnitEnd>,
    pub scars: Option<LastingEffects>,
    pub gems_spent: Gems,
}

/// Settles the next fight, if there is one. One that is not open to choice is a battle.
pub fn settle(campaign: &mut Campaign, method: SettleMethod) {
    let next = find_next_fight(campaign).then(|| campaign.military.waiting.pop_front());
    let Some(fight) = next.flatten() else { return };
    let Some(forces) = military::both_sides(campaign, &fight) else {
        return;
    };
    let seed = fight.seed.unwrap_or(0);
    let settlement = match method {
        SettleMethod::Dice if fight.is_open_to_choice() => {
            dice::settle(campaign, &fight, &forces, seed)
        }
        SettleMethod::Duel(duel) if fight.is_open_to_choice() => {
            duel::settle(campaign, *duel, &fight, &forces, seed)
        }
        _ => battle::settle(campaign, &fight, &forces, seed),
    };
    aftermath::conclude(campaign, &fight, &forces, settlement);
}

/// Spreads the loss of so many parts in a thousand over a force. Its troops lose that share, and
/// each commander runs half that risk. The winner's first commander lives, and the loser flees.
fn share_out(
    campaign: &Campaign,
    force: &Force,
    lost: u32,
    has_won: bool,
    dice: &mut Dice,
) -> Vec<FighterResult> {
    let fighters = force.fighters(campaign);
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
    let result = |end| FighterResult {
        end: Some(end),
        ..FighterResult::default()
    };
    ends.into_iter().map(result).collect()
}

/// The same for both sides, given what each started with and what it has left.
pub(super) fn share_out_both(
    campaign: &Campaign,
    forces: &[Force; 2],
    winner: Side,
    worth: [(u32, u32); 2],
    dice: &mut Dice,
) -> [Vec<FighterResult>; 2] {
    Side::ARMIES.map(|side| {
        let (before, after) = worth[side as usize];
        let lost = 1000 * before.saturating_sub(after) / before.max(1);
        share_out(campaign, &forces[side as usize], lost, side == winner, dice)
    })
}
