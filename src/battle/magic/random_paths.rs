//! Levels of magic that a type of mage has by chance, rolled anew for each battle.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::{MagicEvent, Path, Paths, items_of};
use crate::battle::{Fight, Unit, UnitId};
use crate::text::joined;

/// [`path_outcomes`] follows only so many of the likeliest.
const MAX_OUTCOMES: usize = 256;

/// `picks` times, a `chance` in percent of `levels` more in one of the paths `from`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RandomPath {
    pub from: Vec<Path>,
    pub chance: u8,
    pub levels: u8,
    pub picks: u8,
}

impl RandomPath {
    /// The most that one unit may list, and the most picks of each.
    pub const MAX_COUNT: usize = 16;
    pub const MAX_PICKS: u8 = 10;
}

impl Default for RandomPath {
    fn default() -> Self {
        Self {
            from: Vec::new(),
            chance: 100,
            levels: 1,
            picks: 1,
        }
    }
}

/// Such as "+1 Fire or Earth", or "2 × 10%: +1 Air".
impl fmt::Display for RandomPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.picks != 1 {
            write!(f, "{} × ", self.picks)?;
        }
        if self.chance < 100 {
            write!(f, "{}%: ", self.chance)?;
        }
        let names = self.from.iter().map(Path::to_string);
        write!(f, "+{} {}", self.levels, joined(names, " or "))
    }
}

fn each_pick(unit: &Unit) -> impl Iterator<Item = &RandomPath> {
    let random = unit.random_paths.iter();
    random.flat_map(|random| std::iter::repeat_n(random, random.picks.into()))
}

/// The paths that a mage of this type may end up with, likeliest first, each with its chance in 10,000.
pub fn path_outcomes(unit: &Unit) -> Vec<(Paths, u32)> {
    const WHOLE: u64 = 1_000_000_000_000;
    let mut outcomes = vec![(unit.paths, WHOLE)];
    for pick in each_pick(unit) {
        let mut next: BTreeMap<Paths, u64> = BTreeMap::new();
        for (paths, share) in outcomes {
            let lucky = share * u64::from(pick.chance.min(100)) / 100;
            *next.entry(paths).or_default() += share - lucky;
            for &path in &pick.from {
                let raised = paths.plus([(path, pick.levels)].into_iter().collect());
                *next.entry(raised).or_default() += lucky / pick.from.len() as u64;
            }
        }
        outcomes = next.into_iter().filter(|&(_, share)| share > 0).collect();
        outcomes.sort_by_key(|&(paths, share)| Reverse((share, paths)));
        outcomes.truncate(MAX_OUTCOMES);
    }
    let rounded = |share: u64| ((share * 10_000 + WHOLE / 2) / WHOLE) as u32;
    outcomes
        .into_iter()
        .map(|(paths, share)| (paths, rounded(share)))
        .collect()
}

/// Rolls a commander's random paths, on the record.
pub(super) fn roll(fight: &mut Fight, unit: UnitId) {
    let kind = fight.unit_type(unit);
    let mut rolled = Paths::default();
    for pick in each_pick(kind) {
        let (chance, roll) = (pick.chance.into(), fight.dice.die(100));
        let path = (roll <= chance)
            .then(|| fight.dice.pick(&pick.from).copied())
            .flatten();
        let gained = path.map(|path| (path, pick.levels));
        rolled = rolled.plus(gained.into_iter().collect());
        fight.log_magic(|| MagicEvent::RandomPath {
            unit,
            chance,
            roll,
            gained,
        });
    }
    if rolled.is_empty() {
        return;
    }
    // Its items have raised the paths that it was sure of, and now raise the new ones.
    let roster = &fight.setup().roster;
    for (_, item) in fight
        .commander(unit)
        .into_iter()
        .flat_map(|commander| items_of(commander, roster))
    {
        let on_new_paths = item.boost.iter().filter(|&(path, _)| kind.paths[path] == 0);
        rolled = rolled.boosted(on_new_paths.collect());
    }
    fight.set_rolled_paths(unit, rolled);
}
