//! Exact odds: chance flows from each state of the two armies to those that a round can leave.

use std::ops::Range;

use bevy::platform::collections::HashMap;

use super::distribution::ScoreDistribution;
use super::{Effort, EndOdds, Ending, PoolCache, RoundOdds};
use crate::war::fight::SideState;
use crate::war::roll::RollModifiers;
use crate::war::rules::Toggle;
use crate::war::settle::{Settled, SideLuck};
use crate::war::{DiceSet, Mode, PreparedFight, Role, Sides};

/// At [`Effort::Live`], in multiplications.
const BUDGET: u64 = 30_000_000;
/// What it costs to settle one outcome and find its state.
const OUTCOME_COST: u64 = 40;
/// Roughly what a Compare to the end costs, over the product of the two sizes.
const COST_PER_SIZE_SQUARED: u64 = 100;
/// Chances below this are dropped. Together they stay under one in a million.
const NEGLIGIBLE: f64 = 1e-13;

type Armies = Sides<SideState>;

/// Every method gives `None` when the dice cannot be counted, or the budget runs out.
pub struct Chain {
    budget: u64,
    distributions: HashMap<Sides<(DiceSet, RollModifiers)>, ScoreDistribution>,
    places: HashMap<Armies, usize>,
    nodes: Vec<Node>,
    edges: Vec<(usize, f64)>,
}

struct Node {
    armies: Armies,
    /// Once worked out; empty if no round can be fought from here.
    edges: Option<Range<usize>>,
    /// The chance of being here when the next round begins.
    arriving: f64,
}

impl Chain {
    pub fn new(effort: Effort) -> Self {
        let budget = BUDGET * effort as u64;
        Self {
            budget,
            distributions: HashMap::default(),
            places: HashMap::default(),
            nodes: Vec::new(),
            edges: Vec::new(),
        }
    }

    pub fn round(&mut self, pools: &mut PoolCache) -> Option<RoundOdds> {
        let armies = pools.prepared.fight.standing();
        let (prepared, dice_sets) = pools.dice_sets(armies, Sides::default());
        let mut odds = RoundOdds::default();
        for (chance, round) in self.outcomes(prepared, dice_sets, armies)? {
            odds.add(chance, round.winner, round.loss);
        }
        Some(odds)
    }

    pub fn end(
        &mut self,
        first: &mut PoolCache,
        later: &mut PoolCache,
        limit: u32,
    ) -> Option<EndOdds> {
        // A distribution does not know whether a die showed 1.
        if Role::BOTH.iter().any(|&role| {
            first.prepared.modifiers[role]
                .toggles
                .contains(&Toggle::Risky)
        }) {
            return None;
        }
        // Failing late would waste the whole budget, so a Compare between huge armies is not begun.
        let Sides { attacker, defender } = first.prepared.fight.standing();
        let work = u64::from(attacker.size) * u64::from(defender.size);
        if first.prepared.fight.settings.mode == Mode::Compare
            && work > self.budget / COST_PER_SIZE_SQUARED
        {
            return None;
        }
        let mut odds = EndOdds::default();
        // The first state is not among `places`: its round has toggles that a return to it would not.
        self.nodes.push(Node {
            armies: first.prepared.fight.standing(),
            edges: None,
            arriving: 0.0,
        });
        let mut live = vec![(0, 1.0)];
        for fought in 0..limit {
            let mut reached = Vec::new();
            for (place, chance) in live {
                let edges = self.edges_from(place, if fought == 0 { first } else { later })?;
                self.budget = self.budget.checked_sub(edges.len() as u64)?;
                if edges.is_empty() {
                    odds.add(chance, Ending::of(self.nodes[place].armies, fought));
                }
                for &(next, step) in &self.edges[edges] {
                    if self.nodes[next].arriving == 0.0 {
                        reached.push(next);
                    }
                    self.nodes[next].arriving += chance * step;
                }
            }
            let arrivals = reached
                .into_iter()
                .map(|place| (place, std::mem::take(&mut self.nodes[place].arriving)));
            live = arrivals
                .filter(|&(_, chance)| chance > NEGLIGIBLE)
                .collect();
        }
        for (place, chance) in live {
            odds.add(chance, Ending::of(self.nodes[place].armies, limit));
        }
        Some(odds)
    }

    fn edges_from(&mut self, place: usize, pools: &mut PoolCache) -> Option<Range<usize>> {
        if let Some(edges) = &self.nodes[place].edges {
            return Some(edges.clone());
        }
        let (armies, start) = (self.nodes[place].armies, self.edges.len());
        let (prepared, dice_sets) = pools.dice_sets(armies, Sides::default());
        if prepared.has_thefts() {
            return None;
        }
        if prepared
            .refusal(armies, dice_sets.attacker.count())
            .is_none()
        {
            for (chance, round) in self.outcomes(prepared, dice_sets, armies)? {
                let next = *self.places.entry(round.after).or_insert_with(|| {
                    self.nodes.push(Node {
                        armies: round.after,
                        edges: None,
                        arriving: 0.0,
                    });
                    self.nodes.len() - 1
                });
                self.edges.push((next, chance));
            }
        }
        Some(
            self.nodes[place]
                .edges
                .insert(start..self.edges.len())
                .clone(),
        )
    }

    /// Every way that one round can go, with its chance.
    fn outcomes(
        &mut self,
        prepared: &PreparedFight,
        dice_sets: Sides<&DiceSet>,
        armies: Armies,
    ) -> Option<Vec<(f64, Settled)>> {
        if prepared.has_thefts() {
            return None;
        }
        let settings = &prepared.fight.settings;
        let key = Sides::each(|role| {
            (
                dice_sets[role].clone(),
                prepared.modifiers[role].roll_modifiers,
            )
        });
        if !self.distributions.contains_key(&key) {
            let distribution = ScoreDistribution::of(&key, settings.mode, &mut self.budget)?;
            self.distributions.insert(key.clone(), distribution);
        }
        let (lucks, mut outcomes) = (lucks(prepared), Vec::new());
        self.distributions[&key].scores(
            prepared.effective_sizes(armies),
            settings.loss_preset,
            |chance, score| {
                let settle = |&(share, luck)| {
                    (
                        chance * share,
                        prepared.settle(armies, score, luck, |_, _| ()),
                    )
                };
                outcomes.extend(lucks.iter().map(settle));
            },
        );
        self.budget = self
            .budget
            .checked_sub(OUTCOME_COST * (outcomes.len() as u64 + 4))?;
        Some(outcomes)
    }
}

/// The ways that the two sides' soul rolls can go.
fn lucks(prepared: &PreparedFight) -> Vec<(f64, Sides<SideLuck>)> {
    let mut lucks = vec![(1.0, Sides::<SideLuck>::default())];
    for role in Role::BOTH
        .into_iter()
        .filter(|&role| prepared.can_steal_souls(role))
    {
        let both_ways = |(chance, luck): (f64, Sides<SideLuck>)| {
            let mut lucky = luck;
            lucky[role].steals_souls = true;
            [(chance * 5.0 / 6.0, luck), (chance / 6.0, lucky)]
        };
        lucks = lucks.into_iter().flat_map(both_ways).collect();
    }
    lucks
}
