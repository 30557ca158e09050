//! Settling a fight with the war table's dice.

use super::battle;
use super::dice_table::DiceTable;
use super::settlement::{self, Settlement};
use super::trials::Trials;
use crate::battle::Side;
use crate::battle::odds::Trial;
use crate::campaign::rules::military::{self, Force};
use crate::campaign::state::{Campaign, Fight, FightDetails};
use crate::campaign::text;
use crate::dice::Dice;
use crate::war::{LineSource, PoolLine, Role};

/// The dice say who wins and how dearly. The trial battle that went the same way says who falls.
pub(super) fn settle(
    campaign: &mut Campaign,
    fight: &Fight,
    forces: &[Force; 2],
    seed: u64,
) -> Settlement {
    let level = military::battle_level(campaign, fight, forces).0;
    let setup = military::battle_setup(campaign, &level);
    let table = DiceTable::new(Trials::of(&setup, Trial::all_cores(), &|| true));
    let mut dice = Dice::new(seed);
    let mut rolled = table.roll(&mut dice);
    let winner = rolled.winner;
    let results = match rolled.trial {
        Some(trial) => battle::settle(campaign, fight, forces, trial.seed).results,
        None => settlement::share_out_both(campaign, forces, winner, rolled.sizes, &mut dice),
    };
    let (trials, last) = (table.trials(), rolled.rounds.len().saturating_sub(1));
    for (n, round) in rolled.rounds.iter_mut().enumerate() {
        for (side, role) in Side::ARMIES.into_iter().zip(Role::BOTH) {
            let account = &mut round.sides[role];
            account.name.clone_from(&forces[side as usize].name);
            let basis = text::dice_basis(trials.started(side), trials.wins(side), trials.count());
            (account.lines).push(PoolLine::new(LineSource::Base, basis, 0));
            if n == last && side == winner {
                let rank = rolled.trial.map(|_| rolled.costlier_than / 10);
                account.effects.push(text::dice_losses(&account.name, rank));
            }
        }
    }
    Settlement {
        winner,
        results,
        account: FightDetails::Dice(rolled.rounds),
    }
}
