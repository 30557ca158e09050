//! What a win offers: the loser's recruits, other recruits of the region, or an upgrade.

use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::army::{check_recruits, cost_of, next_tier};
use super::{Place, RunArmy, Stage};
use crate::chess::{Catalogue, readable};
use crate::dice::Dice;
use crate::files::Problem;

const OFFER_SIZE: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Reward {
    Recruits(Vec<String>),
    /// Every unit of one kind becomes a higher tier.
    Upgrade {
        from: String,
        to: String,
        count: u8,
    },
}

impl Reward {
    /// The units that the army will have for it.
    pub fn units(&self) -> Vec<String> {
        match self {
            Self::Recruits(units) => units.clone(),
            Self::Upgrade { to, count, .. } => vec![to.clone(); usize::from(*count)],
        }
    }

    /// What it adds to the army's cost.
    pub fn cost(&self) -> u32 {
        let replaced = match self {
            Self::Recruits(_) => 0,
            Self::Upgrade { from, count, .. } => cost_of([from]) * u32::from(*count),
        };
        cost_of(&self.units()).saturating_sub(replaced)
    }

    /// Returns the units for which there is then no room on the ranks.
    pub(super) fn give(&self, army: &mut RunArmy) -> Vec<String> {
        match self {
            Self::Recruits(units) => {
                let units = units.iter().cloned();
                units.filter_map(|unit| army.enlist(unit)).collect()
            }
            Self::Upgrade { from, to, .. } => {
                let all = army.placed.values_mut().chain(&mut army.reserve);
                all.filter(|unit| *unit == from)
                    .for_each(|unit| unit.clone_from(to));
                Vec::new()
            }
        }
    }

    /// For one that has been read from a file.
    pub(super) fn check(&self) -> Result<(), Problem> {
        match self {
            Self::Recruits(units) => check_recruits(units),
            Self::Upgrade { from, to, .. } => check_recruits(&[from.clone(), to.clone()]),
        }
    }
}

/// `Ranger`, `3 × Spearman` or `Knight and 2 × Pawn+`.
impl fmt::Display for Reward {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let units = self.units();
        let groups = units.chunk_by(|a, b| a == b).map(|same| match same {
            [unit] => readable(unit),
            _ => format!("{} × {}", same.len(), readable(&same[0])),
        });
        f.write_str(&Vec::from_iter(groups).join(" and "))
    }
}

/// The choice after beating `beaten` at `stage`. Its own recruits come first.
pub fn offer(
    road: &[Stage],
    (stage, beaten): (&Stage, &Place),
    army: &RunArmy,
    dice: &mut Dice,
) -> Vec<Reward> {
    let upgrade = dice.pick(&upgrades(army, stage.upgrade.into())).cloned();
    let region = road.iter().filter(|other| other.region == stage.region);
    let mut others: Vec<_> = region.flat_map(|stage| &stage.places).collect();
    others.retain(|place| !place.opponent.boss);
    dice.shuffle(&mut others);
    let mut offer = Vec::new();
    for place in std::iter::once(beaten).chain(others) {
        let recruits = Reward::Recruits(place.opponent.recruits.clone());
        if !offer.contains(&recruits) {
            offer.push(recruits);
        }
    }
    offer.truncate(OFFER_SIZE - usize::from(upgrade.is_some()));
    offer.extend(upgrade);
    offer
}

/// For each kind on the ranks, the lowest tier that adds `worth`. If none does, whatever adds most.
fn upgrades(army: &RunArmy, worth: u32) -> Vec<Reward> {
    let (catalogue, units) = (Catalogue::built_in(), army.units());
    let kinds: BTreeSet<_> = army.placed.values().collect();
    let best_for = |from: &String| {
        catalogue.get(from).filter(|kind| kind.recruitable)?;
        let count = units.iter().filter(|unit| *unit == from).count();
        let tiers = std::iter::successors(next_tier(from), |unit| next_tier(unit));
        let upgrades = tiers.map(|to| Reward::Upgrade {
            from: from.clone(),
            to,
            count: count.try_into().unwrap_or(u8::MAX),
        });
        upgrades.min_by_key(|upgrade| worth.saturating_sub(upgrade.cost()))
    };
    let mut all: Vec<_> = kinds.into_iter().filter_map(best_for).collect();
    let enough = all.iter().map(Reward::cost).max().unwrap_or(0).min(worth);
    all.retain(|upgrade| upgrade.cost() >= enough);
    all
}
