//! A unit's price in gold, which the tables mostly leave to a formula.

use crate::battle::magic::Path;
use crate::battle::{Ability, Unit};

/// A base cost above this asks for the formula, and is 10,000 more than the unit's own share.
const MAX_LISTED: i64 = 1_000;
const FORMULA_OFFSET: i64 = 10_000;

pub fn gold(base_cost: i64, unit: &Unit, is_commander: bool) -> i64 {
    if base_cost <= MAX_LISTED {
        return base_cost;
    }
    let mut gold = i64::from(i32::try_from(base_cost).unwrap_or(i32::MAX)) - FORMULA_OFFSET;
    if unit.has(Ability::Mounted) {
        gold += 10;
    }
    if is_commander {
        let mut callings = [leading(unit), sorcery(unit), priesthood(unit)];
        callings.sort_unstable();
        gold += callings[2] + (callings[1] + callings[0]) / 2;
    }
    if unit.has(Ability::Sacred) {
        gold = gold * 13 / 10;
    }
    if gold > 30 {
        gold - gold % 5
    } else {
        gold.max(0)
    }
}

fn leading(unit: &Unit) -> i64 {
    match unit.leadership {
        ..10 => 0,
        10..40 => 15,
        40..80 => 30,
        80..120 => 60,
        120..160 => 100,
        160.. => 150,
    }
}

fn sorcery(unit: &Unit) -> i64 {
    let paths = unit.paths.iter().filter(|&(path, _)| path != Path::Holy);
    let mut levels: Vec<_> = paths.map(|(_, level)| i64::from(level)).collect();
    levels.sort_unstable();
    let best = levels.pop().map_or(0, |level| 60 * level - 30);
    best + levels.iter().map(|level| 40 * level - 20).sum::<i64>()
}

fn priesthood(unit: &Unit) -> i64 {
    match unit.paths[Path::Holy] {
        0 => 0,
        1 => 20,
        2 => 40,
        3 => 80,
        4.. => 140,
    }
}
