//! The two armies of a battle as chess armies: alike in their units, and as strong as their trials.

use std::cmp::Reverse;

use super::likeness::likeness;
use super::trials::Trials;
use crate::battle::{Profile, Setup, Side};
use crate::chess::{Army, BUDGET, Catalogue, Class, Kind, Square, Summon};

/// From the middle outwards. The King stands on the first.
const FILES: [u8; 8] = [4, 3, 5, 2, 6, 1, 7, 0];
/// How many champions can stand for commanders, in an army that has troops.
const MAX_OFFICERS: usize = 3;

/// The attacker's and the defender's. The stronger costs a full army's points if its units can.
pub fn duel_armies(setup: &Setup, trials: &Trials) -> [Army; 2] {
    let catalogue = Catalogue::built_in();
    let strengths = trials.strengths();
    let ranks = Side::ARMIES.map(|side| Ranks::of(&catalogue, setup, side));
    let within_reach = |n: usize| 100 * ranks[n].greatest_cost(&catalogue) / strengths[n].max(1);
    let whole = BUDGET.min(within_reach(0)).min(within_reach(1));
    Side::ARMIES.map(|side| {
        let budget = whole * strengths[side as usize] / 100;
        let ranks = ranks[side as usize].clone().fitted(&catalogue, budget);
        Army {
            name: setup.army_name(side),
            ..ranks.army(&catalogue)
        }
    })
}

/// A King's companions, each rank from the middle outwards.
#[derive(Clone)]
struct Ranks<'a> {
    champions: Vec<&'a Kind>,
    minions: Vec<&'a Kind>,
}

impl<'a> Ranks<'a> {
    /// Minions follow the troops' numbers. Champions are the other commanders, mages first, and then
    /// follow the troops' hit points. The King is the first commander.
    fn of(catalogue: &'a Catalogue, setup: &Setup, side: Side) -> Self {
        let (mut officers, mut troops) = (Vec::new(), Vec::new());
        let squads = setup.deployment.squads.iter();
        for squad in squads.filter(|squad| squad.party.side == side) {
            let list = if squad.is_commander {
                &mut officers
            } else {
                &mut troops
            };
            let members = squad.members.iter();
            list.extend(members.map(|(gear, count)| (Profile::new(setup, gear.clone()), *count)));
        }
        if troops.is_empty() {
            troops = std::mem::take(&mut officers);
        }
        // A mage who leads is a King and a champion both, since a King casts nothing.
        if (officers.first()).is_some_and(|(leader, _)| leader.paths.is_empty()) {
            officers.remove(0);
        }
        officers.sort_by_key(|(officer, _)| officer.paths.is_empty());
        let like = |class, units: &[(Profile, u32)], weight: fn(&Profile) -> u32| {
            let weighed = |(unit, count): &(Profile, u32)| {
                (
                    likeness(catalogue, class, setup, unit),
                    count * weight(unit),
                )
            };
            Vec::from_iter(units.iter().map(weighed))
        };
        let places = officers.len().min(MAX_OFFICERS);
        let mut champions = share_places(like(Class::Champion, &officers, |_| 1), places);
        let by_bulk = like(Class::Champion, &troops, |unit| unit.max_hp() as u32);
        champions.extend(share_places(by_bulk, FILES.len() - 1 - places));
        Self {
            champions,
            minions: share_places(like(Class::Minion, &troops, |_| 1), FILES.len()),
        }
    }

    fn units(&self) -> impl Iterator<Item = &'a Kind> {
        self.champions.iter().chain(&self.minions).copied()
    }

    fn cost(&self) -> u32 {
        self.units().map(|kind| u32::from(kind.cost)).sum()
    }

    fn greatest_cost(&self, catalogue: &Catalogue) -> u32 {
        let best = self
            .units()
            .filter_map(|kind| catalogue.tiers(&kind.family).last());
        best.map(|kind| u32::from(kind.cost)).sum()
    }

    /// Too small a budget leaves out champions and then minions, from the flanks inwards, but the
    /// King keeps a champion. What is left of it raises the units a tier at a time, each in turn.
    fn fitted(mut self, catalogue: &'a Catalogue, budget: u32) -> Self {
        while self.cost() > budget && self.champions.len() > 1 {
            self.champions.pop();
        }
        while self.cost() > budget && self.minions.pop().is_some() {}
        let mut cost = self.cost();
        let mut has_raised = true;
        while std::mem::take(&mut has_raised) {
            for kind in self.champions.iter_mut().chain(&mut self.minions) {
                let tiers = catalogue.tiers(&kind.family);
                if let Some(next) = tiers.get(usize::from(kind.tier) + 1)
                    && let raised = cost + u32::from(next.cost) - u32::from(kind.cost)
                    && raised <= budget
                {
                    (*kind, cost, has_raised) = (next, raised, true);
                }
            }
        }
        self
    }

    fn army(&self, catalogue: &Catalogue) -> Army {
        let king = catalogue.summon(Summon::King, 0);
        let mut army = Army::default();
        let back = [&[king][..], &self.champions].concat();
        for (rank, kinds) in [(0, &back), (1, &self.minions)] {
            let squares = FILES.iter().filter_map(|&file| Square::new(file, rank));
            (army.units).extend(squares.zip(kinds.iter().map(|kind| kind.name.clone())));
        }
        army
    }
}

/// Shares out places in proportion to weight, by Sainte-Laguë's method. Its order mixes the kinds,
/// so that the first few places are a fair share too.
fn share_places(weighed: Vec<(&Kind, u32)>, places: usize) -> Vec<&Kind> {
    let mut kinds: Vec<(&Kind, u64)> = Vec::new();
    for (kind, weight) in weighed {
        match kinds.iter_mut().find(|(known, _)| known.id == kind.id) {
            Some((_, total)) => *total += u64::from(weight),
            None => kinds.push((kind, weight.into())),
        }
    }
    let mut chosen: Vec<&Kind> = Vec::new();
    for _ in 0..places {
        let claim = |&&(kind, weight): &&(&Kind, u64)| {
            let held = chosen.iter().filter(|other| other.id == kind.id).count();
            Reverse(1000 * weight / (2 * held as u64 + 1))
        };
        let next = kinds.iter().min_by_key(claim).map(|&(kind, _)| kind);
        chosen.extend(next);
    }
    chosen
}
