//! The odds of the next round, and of an auto-battle with all that can turn or stop it.
//!
//! They are exact where the dice can be counted within a budget of work, and sampled otherwise. An
//! auto-battle is also sampled when the weather moves on, or an army rolls for morale.
//! Budgets count steps rather than time, so the same table always shows the same odds.

mod chain;
mod distribution;
mod sample;

use std::fmt;

use bevy::platform::collections::HashMap;
use serde::{Deserialize, Serialize};

use super::fight::SideState;
use super::pool::SIZE_PER_MARKSMAN;
use super::{DiceSet, Fight, MAX_ROUNDS, PreparedFight, Role, Sides};

/// How much work to spend, as a multiple of what fits between a click and its answer.
#[derive(Debug, Clone, Copy)]
pub enum Effort {
    Live = 1,
    Thorough = 10,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Method {
    #[default]
    Exact,
    Sampled(u32),
}

impl Method {
    /// A chance in percent. Only what is sure is called 0 or 100, and a sample is never sure.
    pub fn percent(self, chance: f64) -> String {
        let is_sure = self == Self::Exact && !(1e-12..1.0 - 1e-12).contains(&chance);
        match chance * 100.0 {
            ..0.05 if !is_sure => "<0.1%".into(),
            99.95.. if !is_sure => ">99.9%".into(),
            percent => format!("{percent:.1}%"),
        }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Exact => f.write_str("exact"),
            // The widest that a 95% interval can be.
            Self::Sampled(runs) => write!(
                f,
                "sampled {runs} times, ±{:.1}%",
                98.0 / f64::from(runs).sqrt()
            ),
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct RoundOdds {
    pub attacker_wins: f64,
    pub loss: Sides<f64>,
    pub method: Method,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct EndOdds {
    /// The chance that this side alone is destroyed.
    pub destroyed: Sides<f64>,
    pub both: f64,
    /// A round is refused, an army retreats, or the limit on rounds is reached.
    pub stalled: f64,
    /// A phenomenon begins with both armies standing, which stops an auto-battle.
    pub phenomenon: f64,
    pub rounds: f64,
    /// The mean size at the end.
    pub size: Sides<f64>,
    pub method: Method,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Odds {
    pub round: RoundOdds,
    pub end: EndOdds,
}

impl Odds {
    pub fn of(fight: &Fight, effort: Effort) -> Self {
        Self::within(MAX_ROUNDS, fight, effort)
    }

    /// For an auto-battle that the GM has limited to some `rounds`.
    pub fn within(rounds: u32, fight: &Fight, effort: Effort) -> Self {
        let mut calculator = OddsCalculator::new(fight, effort);
        Self {
            round: calculator.round(),
            end: calculator.end(rounds),
        }
    }
}

/// Works out both kinds of odds for one fight, counting each pair of sets of dice only once.
pub struct OddsCalculator {
    first: PoolCache,
    chain: chain::Chain,
    effort: Effort,
}

impl OddsCalculator {
    pub fn new(fight: &Fight, effort: Effort) -> Self {
        Self {
            first: PoolCache::new(fight.clone()),
            chain: chain::Chain::new(effort),
            effort,
        }
    }

    /// They are given even if the round would be refused, to show what is at stake.
    pub fn round(&mut self) -> RoundOdds {
        let exact = self.chain.round(&mut self.first);
        exact.unwrap_or_else(|| sample::round(&mut self.first, self.effort))
    }

    fn end(mut self, limit: u32) -> EndOdds {
        let fight = &self.first.prepared.fight;
        let is_steady = !fight.calendar.steps_after_rounds()
            && Role::BOTH.map(|role| fight.sides[role].morale_limits) == [None; 2];
        // The rounds after the first have none of its toggles.
        let later = is_steady.then(|| PoolCache::new(fight.clone().later()));
        let exact = later.and_then(|mut later| self.chain.end(&mut self.first, &mut later, limit));
        exact.unwrap_or_else(|| sample::end(&mut self.first, limit, self.effort))
    }
}

/// Where an auto-battle has stopped.
#[derive(Clone, Copy)]
struct Ending {
    armies: Sides<SideState>,
    rounds: u32,
    phenomenon_began: bool,
}

impl Ending {
    fn of(armies: Sides<SideState>, rounds: u32) -> Self {
        Self {
            armies,
            rounds,
            phenomenon_began: false,
        }
    }
}

impl RoundOdds {
    fn add(&mut self, chance: f64, winner: Role, loss: Sides<u32>) {
        self.attacker_wins += if winner == Role::Attacker {
            chance
        } else {
            0.0
        };
        self.loss = Sides::each(|role| self.loss[role] + chance * f64::from(loss[role]));
    }
}

impl EndOdds {
    fn add(&mut self, chance: f64, ending: Ending) {
        let Ending { armies, rounds, .. } = ending;
        *match (armies.attacker.size, armies.defender.size) {
            (0, 0) => &mut self.both,
            (0, _) => &mut self.destroyed.attacker,
            (_, 0) => &mut self.destroyed.defender,
            _ if ending.phenomenon_began => &mut self.phenomenon,
            _ => &mut self.stalled,
        } += chance;
        self.rounds += chance * f64::from(rounds);
        self.size = Sides::each(|role| self.size[role] + chance * f64::from(armies[role].size));
    }
}

/// A fight, with the dice that its pools have come to so far.
struct PoolCache {
    prepared: PreparedFight,
    known: HashMap<(Role, SideState, i32), usize>,
    dice_sets: Vec<DiceSet>,
}

impl PoolCache {
    fn new(fight: Fight) -> Self {
        Self {
            prepared: PreparedFight::new(fight),
            known: HashMap::default(),
            dice_sets: Vec::new(),
        }
    }

    /// The fight, and the dice that each side rolls in it.
    fn dice_sets(
        &mut self,
        armies: Sides<SideState>,
        stolen: Sides<i32>,
    ) -> (&PreparedFight, Sides<&DiceSet>) {
        let places = Sides::each(|role| {
            // No rule reads size more finely than the marksmen's does.
            let size = armies[role].size / SIZE_PER_MARKSMAN * SIZE_PER_MARKSMAN;
            let standing = SideState {
                size,
                ..armies[role]
            };
            *self
                .known
                .entry((role, standing, stolen[role]))
                .or_insert_with(|| {
                    self.dice_sets
                        .push(self.prepared.pool(role, standing, stolen[role]).to_roll);
                    self.dice_sets.len() - 1
                })
        });
        (
            &self.prepared,
            Sides::each(|role| &self.dice_sets[places[role]]),
        )
    }
}
