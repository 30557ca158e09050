//! Odds by fighting many times, with the same code that fights real rounds.

use super::{Effort, EndOdds, Method, Muster, RoundOdds};
use crate::dice::Dice;
use crate::war::fight::Standing;
use crate::war::settle::Settled;
use crate::war::{MAX_ROUNDS, Sides};

/// Budgets at [`Effort::Live`], in dice thrown.
const ROUND_BUDGET: u64 = 400_000;
const END_BUDGET: u64 = 1_200_000;
/// A round's other work, as a number of dice.
const OVERHEAD: u64 = 8;
const MOST_RUNS: u32 = 40_000;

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
        muster: &mut Muster,
        armies: Sides<Standing>,
        refusable: bool,
    ) -> Option<Settled> {
        let stolen = muster.matched.roll_thefts(&mut self.dice, |_, _, _, _| ());
        let (matched, hands) = muster.hands(armies, stolen);
        self.spent += OVERHEAD;
        if refusable && matched.refusal(armies, hands.attacker.count()).is_some() {
            return None;
        }
        self.spent += u64::from(hands.attacker.count() + hands.defender.count());
        Some(
            matched
                .throw(
                    armies,
                    hands,
                    Sides::default(),
                    &mut self.dice,
                    drop,
                    |_, _| (),
                )
                .settled,
        )
    }

    /// Repeats a trial until the budget is spent.
    fn repeat<T>(budget: u64, effort: Effort, mut trial: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let (mut sampler, mut results) = (Self::new(), Vec::new());
        while sampler.spent < budget * effort as u64
            && results.len() < MOST_RUNS as usize * effort as usize
        {
            results.push(trial(&mut sampler));
        }
        results
    }
}

pub fn round(muster: &mut Muster, effort: Effort) -> RoundOdds {
    let armies = muster.matched.fight.standing();
    let rounds = Sampler::repeat(ROUND_BUDGET, effort, |sampler| {
        sampler.round(muster, armies, false)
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

pub fn end(first: &mut Muster, later: &mut Muster, effort: Effort) -> EndOdds {
    let fights = Sampler::repeat(END_BUDGET, effort, |sampler| {
        let mut armies = first.matched.fight.standing();
        for fought in 0..MAX_ROUNDS {
            match sampler.round(if fought == 0 { first } else { later }, armies, true) {
                Some(round) => armies = round.after,
                None => return (armies, fought),
            }
        }
        (armies, MAX_ROUNDS)
    });
    let mut odds = EndOdds {
        method: Method::Sampled(fights.len() as u32),
        ..EndOdds::default()
    };
    for &(armies, rounds) in &fights {
        odds.add(1.0 / fights.len() as f64, armies, rounds);
    }
    odds
}
