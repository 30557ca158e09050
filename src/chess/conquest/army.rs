//! The army of a run: the units on its two ranks, which may have gaps, and those in reserve.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Refusal;
use crate::chess::{Army, Catalogue, Class, Square, Summon};
use crate::files::Problem;

pub const RANK_PLACES: usize = 8;
const MAX_RESERVE: usize = 256;
/// The files of a rank in the order in which they are filled, from the King's outwards.
const FILES: [u8; RANK_PLACES] = [4, 3, 5, 2, 6, 1, 7, 0];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RunArmy {
    /// As White places them, the King among them.
    pub placed: BTreeMap<Square, String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reserve: Vec<String>,
}

pub fn cost_of<'a>(units: impl IntoIterator<Item = &'a String>) -> u32 {
    let catalogue = Catalogue::built_in();
    let kinds = units.into_iter().filter_map(|name| catalogue.get(name));
    kinds.map(|kind| u32::from(kind.cost)).sum()
}

pub(super) fn next_tier(unit: &str) -> Option<String> {
    let catalogue = Catalogue::built_in();
    let kind = catalogue.get(unit)?;
    let better = catalogue
        .tiers(&kind.family)
        .get(usize::from(kind.tier) + 1);
    better.map(|kind| kind.name.clone())
}

fn is_king(unit: &str) -> bool {
    let catalogue = Catalogue::built_in();
    catalogue
        .get(unit)
        .is_some_and(|it| it.class == Class::King)
}

fn fits(unit: &str, at: Square) -> bool {
    let catalogue = Catalogue::built_in();
    catalogue.get(unit).is_some_and(|kind| Army::fits(kind, at))
}

/// The squares on which a unit may stand, the most central first.
fn squares_for(unit: &str) -> impl Iterator<Item = Square> {
    let squares = (0..2).flat_map(|rank| FILES.map(|file| Square::new(file, rank)));
    squares.flatten().filter(move |&at| fits(unit, at))
}

impl RunArmy {
    /// A King and as many of `units` as the ranks and the budget hold, the dearest in the middle.
    pub(super) fn arranged(mut units: Vec<String>, budget: u32) -> Self {
        let king = Catalogue::built_in().summon(Summon::King, 0).name.clone();
        let mut army = Self {
            placed: BTreeMap::new(),
            reserve: Vec::new(),
        };
        units.sort_by_cached_key(|unit| Reverse(cost_of([unit])));
        for unit in std::iter::once(king).chain(units) {
            army.enlist(unit);
        }
        army.trim(budget);
        // What was trimmed may have made room for something cheaper.
        for unit in std::mem::take(&mut army.reserve) {
            if army.cost() + cost_of([&unit]) <= budget {
                army.enlist(unit);
            } else {
                army.reserve.push(unit);
            }
        }
        army
    }

    pub fn cost(&self) -> u32 {
        cost_of(self.placed.values())
    }

    /// Every unit but the King, whether placed or in reserve.
    pub fn units(&self) -> Vec<String> {
        let all = self.placed.values().chain(&self.reserve);
        all.filter(|unit| !is_king(unit)).cloned().collect()
    }

    pub fn to_army(&self) -> Army {
        Army {
            units: self.placed.clone(),
            ..Army::default()
        }
    }

    /// The first free square of a unit's rank.
    pub fn free_square(&self, unit: &str) -> Option<Square> {
        squares_for(unit).find(|at| !self.placed.contains_key(at))
    }

    /// Puts a unit on a free square, or in place of a cheaper one. Returns who goes into reserve.
    pub(super) fn enlist(&mut self, unit: String) -> Option<String> {
        let cost_on = |at: &Square| cost_of(self.placed.get(at));
        let cheapest = squares_for(&unit)
            .filter(|at| self.placed.get(at).is_some_and(|other| !is_king(other)))
            .min_by_key(cost_on)
            .filter(|at| cost_on(at) < cost_of([&unit]));
        let left_out = match self.free_square(&unit).or(cheapest) {
            Some(at) => self.placed.insert(at, unit),
            None => Some(unit),
        };
        self.reserve.extend(left_out.clone());
        left_out
    }

    /// Sends as little as it can into reserve to come within the budget, and returns who went.
    pub(super) fn trim(&mut self, budget: u32) -> Vec<String> {
        let mut left_out = Vec::new();
        while let excess @ 1.. = self.cost().saturating_sub(budget) {
            let costs = self.placed.iter().map(|(&at, unit)| (cost_of([unit]), at));
            let enough = costs.clone().filter(|&(cost, _)| cost >= excess).min();
            let Some((_, at)) = enough.or(costs.max()) else {
                break;
            };
            left_out.extend(self.placed.remove(&at));
        }
        self.reserve.extend(left_out.clone());
        left_out
    }

    pub(super) fn swap(&mut self, from: Square, to: Square) -> Result<(), Refusal> {
        let unit = self.placed.get(&from).ok_or(Refusal::NoUnit)?.clone();
        if !fits(&unit, to) {
            return Err(Refusal::WrongRank(unit));
        }
        self.placed.remove(&from);
        if let Some(other) = self.placed.insert(to, unit) {
            self.placed.insert(from, other);
        }
        Ok(())
    }

    pub(super) fn withdraw(&mut self, at: Square) -> Result<(), Refusal> {
        match self.placed.get(&at) {
            None => return Err(Refusal::NoUnit),
            Some(unit) if is_king(unit) => return Err(Refusal::KingMustFight),
            Some(_) => self.reserve.extend(self.placed.remove(&at)),
        }
        Ok(())
    }

    /// Brings a unit out of reserve. Whoever stood on its square takes its place there.
    pub(super) fn deploy(&mut self, index: usize, at: Square, budget: u32) -> Result<(), Refusal> {
        let unit = self.reserve.get(index).ok_or(Refusal::NoUnit)?;
        let other = self.placed.get(&at);
        let cost = self.cost() + cost_of([unit]) - cost_of(other);
        if !fits(unit, at) {
            return Err(Refusal::WrongRank(unit.clone()));
        } else if other.is_some_and(|other| is_king(other)) {
            return Err(Refusal::KingMustFight);
        } else if cost > budget {
            return Err(Refusal::OverBudget { cost, budget });
        }
        let unit = self.reserve.remove(index);
        self.reserve.extend(self.placed.insert(at, unit));
        Ok(())
    }

    /// For one that has been read from a file.
    pub(super) fn check(&self) -> Result<(), Problem> {
        if self.reserve.len() > MAX_RESERVE {
            let cause = format!("a reserve holds at most {MAX_RESERVE} units");
            return Err(Problem::new(["reserve"], cause));
        }
        check_recruits(&self.units())?;
        if let Some((at, unit)) = self.placed.iter().find(|&(&at, unit)| !fits(unit, at)) {
            return Err(Problem::new([at], format!("{unit} cannot stand on {at}")));
        }
        if self.placed.values().filter(|unit| is_king(unit)).count() != 1 {
            return Err(Problem::new(["placed"], "an army needs exactly one King"));
        }
        Ok(())
    }
}

/// Refuses units that no army could hold.
pub(super) fn check_recruits(units: &[String]) -> Result<(), Problem> {
    let catalogue = Catalogue::built_in();
    units.iter().try_for_each(|unit| match catalogue.get(unit) {
        None => Err(Problem::new([unit], catalogue.unknown(unit))),
        Some(kind) if kind.recruitable => Ok(()),
        Some(_) => Err(Problem::new([unit], format!("{unit} cannot be recruited"))),
    })
}
