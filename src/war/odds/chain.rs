//! Exact odds: chance flows from each state of the two armies to those that a round can leave.

use std::ops::Range;

use bevy::platform::collections::HashMap;

use super::tally::Tally;
use super::{Effort, EndOdds, Ending, Muster, RoundOdds};
use crate::war::fight::Standing;
use crate::war::roll::Handling;
use crate::war::settle::{Luck, Settled};
use crate::war::tables::Toggle;
use crate::war::{Hand, Matched, Mode, Role, Sides};

/// At [`Effort::Live`], in multiplications.
const BUDGET: u64 = 30_000_000;
/// What it costs to settle one outcome and find its state.
const OUTCOME_COST: u64 = 40;
/// Roughly what a Compare to the end costs, over the product of the two sizes.
const COST_PER_SIZE_SQUARED: u64 = 100;
/// Chances below this are dropped. Together they stay under one in a million.
const NEGLIGIBLE: f64 = 1e-13;

type Armies = Sides<Standing>;

/// Every method gives `None` when the dice cannot be tallied, or the budget runs out.
pub struct Chain {
    budget: u64,
    tallies: HashMap<Sides<(Hand, Handling)>, Tally>,
    places: HashMap<Armies, usize>,
    states: Vec<State>,
    edges: Vec<(usize, f64)>,
}

struct State {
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
            tallies: HashMap::default(),
            places: HashMap::default(),
            states: Vec::new(),
            edges: Vec::new(),
        }
    }

    pub fn round(&mut self, muster: &mut Muster) -> Option<RoundOdds> {
        let armies = muster.matched.fight.standing();
        let (matched, hands) = muster.hands(armies, Sides::default());
        let mut odds = RoundOdds::default();
        for (chance, round) in self.outcomes(matched, hands, armies)? {
            odds.add(chance, round.winner, round.loss);
        }
        Some(odds)
    }

    pub fn end(&mut self, first: &mut Muster, later: &mut Muster, limit: u32) -> Option<EndOdds> {
        // A tally does not know whether a die showed 1.
        if Role::BOTH.iter().any(|&role| {
            first.matched.modifiers[role]
                .toggles
                .contains(&Toggle::Risky)
        }) {
            return None;
        }
        // Failing late would waste the whole budget, so a Compare between huge armies is not begun.
        let Sides { attacker, defender } = first.matched.fight.standing();
        let work = u64::from(attacker.size) * u64::from(defender.size);
        if first.matched.fight.settings.mode == Mode::Compare
            && work > self.budget / COST_PER_SIZE_SQUARED
        {
            return None;
        }
        let mut odds = EndOdds::default();
        // The first state is not among `places`: its round has toggles that a return to it would not.
        self.states.push(State {
            armies: first.matched.fight.standing(),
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
                    odds.add(chance, Ending::of(self.states[place].armies, fought));
                }
                for &(next, step) in &self.edges[edges] {
                    if self.states[next].arriving == 0.0 {
                        reached.push(next);
                    }
                    self.states[next].arriving += chance * step;
                }
            }
            let arrivals = reached
                .into_iter()
                .map(|place| (place, std::mem::take(&mut self.states[place].arriving)));
            live = arrivals
                .filter(|&(_, chance)| chance > NEGLIGIBLE)
                .collect();
        }
        for (place, chance) in live {
            odds.add(chance, Ending::of(self.states[place].armies, limit));
        }
        Some(odds)
    }

    fn edges_from(&mut self, place: usize, muster: &mut Muster) -> Option<Range<usize>> {
        if let Some(edges) = &self.states[place].edges {
            return Some(edges.clone());
        }
        let (armies, start) = (self.states[place].armies, self.edges.len());
        let (matched, hands) = muster.hands(armies, Sides::default());
        if matched.has_thefts() {
            return None;
        }
        if matched.refusal(armies, hands.attacker.count()).is_none() {
            for (chance, round) in self.outcomes(matched, hands, armies)? {
                let next = *self.places.entry(round.after).or_insert_with(|| {
                    self.states.push(State {
                        armies: round.after,
                        edges: None,
                        arriving: 0.0,
                    });
                    self.states.len() - 1
                });
                self.edges.push((next, chance));
            }
        }
        Some(
            self.states[place]
                .edges
                .insert(start..self.edges.len())
                .clone(),
        )
    }

    /// Every way that one round can go, with its chance.
    fn outcomes(
        &mut self,
        matched: &Matched,
        hands: Sides<&Hand>,
        armies: Armies,
    ) -> Option<Vec<(f64, Settled)>> {
        if matched.has_thefts() {
            return None;
        }
        let settings = &matched.fight.settings;
        let key = Sides::each(|role| (hands[role].clone(), matched.modifiers[role].handling));
        if !self.tallies.contains_key(&key) {
            let tally = Tally::of(&key, settings.mode, &mut self.budget)?;
            self.tallies.insert(key.clone(), tally);
        }
        let (lucks, mut outcomes) = (lucks(matched), Vec::new());
        self.tallies[&key].scores(
            matched.effective_sizes(armies),
            settings.loss_preset,
            |chance, score| {
                let settle = |&(share, luck)| {
                    (
                        chance * share,
                        matched.settle(armies, score, luck, |_, _| ()),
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
fn lucks(matched: &Matched) -> Vec<(f64, Sides<Luck>)> {
    let mut lucks = vec![(1.0, Sides::<Luck>::default())];
    for role in Role::BOTH
        .into_iter()
        .filter(|&role| matched.can_steal_souls(role))
    {
        let both_ways = |(chance, luck): (f64, Sides<Luck>)| {
            let mut lucky = luck;
            lucky[role].steals_souls = true;
            [(chance * 5.0 / 6.0, luck), (chance / 6.0, lucky)]
        };
        lucks = lucks.into_iter().flat_map(both_ways).collect();
    }
    lucks
}
