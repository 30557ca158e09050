//! Odds by fighting many times, with the same code that fights real rounds.

use bevy::platform::collections::HashMap;

use super::{Effort, EndOdds, Ending, Method, PoolCache, RoundOdds};
use crate::dice::Dice;
use crate::war::fight::SideState;
use crate::war::settle::Settled;
use crate::war::{Conditions, Sides};

/// Budgets at [`Effort::Live`], in dice thrown.
const ROUND_BUDGET: u64 = 400_000;
const END_BUDGET: u64 = 1_200_000;
/// A round's other work, as a number of dice.
const OVERHEAD: u64 = 8;
/// And that of working out a pool that has not been met before.
const POOL_COST: u64 = 30;
const MAX_RUNS: u32 = 40_000;

struct Sampler {
    dice: Dice,
    spent: u64,
}

impl Sampler {
    /// The seed is fixed so that the odds on the screen do not flicker.
    fn new() -> Self {
        Self {
            dice: Dice::new(0),
            spent: 0,
        }
    }

    /// `None` if the round is refused and `refusable` allows that.
    fn round(
        &mut self,
        pools: &mut PoolCache,
        armies: Sides<SideState>,
        refusable: bool,
    ) -> Option<Settled> {
        let stolen = pools.prepared.roll_thefts(&mut self.dice, |_, _, _, _| ());
        let (prepared, dice_sets) = pools.dice_sets(armies, stolen);
        self.spent += OVERHEAD;
        if refusable
            && prepared
                .refusal(armies, dice_sets.attacker.count())
                .is_some()
        {
            return None;
        }
        self.spent += u64::from(dice_sets.attacker.count() + dice_sets.defender.count());
        Some(
            prepared
                .throw(
                    armies,
                    dice_sets,
                    Sides::default(),
                    &mut self.dice,
                    drop,
                    |_, _| (),
                )
                .settled,
        )
    }

    /// One auto-battle. `later` holds the rounds after the first, under all conditions met so far.
    fn battle(
        &mut self,
        first: &mut PoolCache,
        later: &mut HashMap<Conditions, PoolCache>,
        limit: u32,
    ) -> Ending {
        let mut armies = first.prepared.fight.standing();
        let mut weather = first.prepared.fight.weather.clone();
        for fought in 0..limit {
            let pools = if fought == 0 {
                &mut *first
            } else {
                let fight = &first.prepared.fight;
                later
                    .entry(weather.conditions(&fight.calendar))
                    .or_insert_with(|| PoolCache::new(fight.clone().later().under(&weather)))
            };
            let known_pools = pools.dice_sets.len();
            let Some(round) = self.round(pools, armies, true) else {
                return Ending::of(armies, fought);
            };
            self.spent += POOL_COST * (pools.dice_sets.len() - known_pools) as u64;
            let (fight, loser) = (&pools.prepared.fight, round.winner.other());
            armies = round.after;
            if let Some(check) = fight.check_morale(loser, armies[loser].size, &mut self.dice) {
                armies[loser].size -= check.deserters;
                if check.flees {
                    return Ending::of(armies, fought + 1);
                }
            }
            if fight.step_weather(&mut weather, &mut self.dice) {
                return Ending {
                    phenomenon_began: true,
                    ..Ending::of(armies, fought + 1)
                };
            }
        }
        Ending::of(armies, limit)
    }

    /// Repeats a trial until the budget is spent.
    fn repeat<T>(budget: u64, effort: Effort, mut trial: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let (mut sampler, mut results) = (Self::new(), Vec::new());
        while sampler.spent < budget * effort as u64
            && results.len() < MAX_RUNS as usize * effort as usize
        {
            results.push(trial(&mut sampler));
        }
        results
    }
}

pub fn round(pools: &mut PoolCache, effort: Effort) -> RoundOdds {
    let armies = pools.prepared.fight.standing();
    let rounds = Sampler::repeat(ROUND_BUDGET, effort, |sampler| {
        sampler.round(pools, armies, false)
    });
    let mut odds = RoundOdds {
        method: Method::Sampled(rounds.len() as u32),
        ..RoundOdds::default()
    };
    for round in rounds.iter().flatten() {
        odds.add(1.0 / rounds.len() as f64, round.winner, round.loss);
    }
    odds
}

pub fn end(first: &mut PoolCache, limit: u32, effort: Effort) -> EndOdds {
    let mut later = HashMap::default();
    let fights = Sampler::repeat(END_BUDGET, effort, |sampler| {
        sampler.battle(first, &mut later, limit)
    });
    let mut odds = EndOdds {
        method: Method::Sampled(fights.len() as u32),
        ..EndOdds::default()
    };
    for &ending in &fights {
        odds.add(1.0 / fights.len() as f64, ending);
    }
    odds
}
