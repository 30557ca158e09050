//! One number for what an army is worth, so that two can be matched.

use crate::battle::magic::{Path, paths_needed};
use crate::battle::{Army, Commander, Edits, Roster, Unit};
use crate::files::look_up;

const GEM: i64 = 10;
const BLOOD_SLAVE: i64 = 5;
/// For each level of magic above the unit's own.
const EMPOWERMENT: i64 = 60;
/// For each level of the god that a bless needs.
const GOD_LEVEL: i64 = 8;
const CANDLE: i64 = 10;
/// Each star of experience adds this percentage.
const STAR: i64 = 10;

pub(super) fn gem_price(path: Path) -> i64 {
    if path == Path::Blood {
        BLOOD_SLAVE
    } else {
        GEM
    }
}

/// Gold and resources together. What is only ever summoned is priced by its hit points.
pub fn unit_price(unit: &Unit, roster: &Roster) -> i64 {
    let cost = roster.cost(unit);
    cost.resources
        + if cost.gold > 0 {
            cost.gold
        } else {
            3 * i64::from(unit.hp)
        }
}

fn veteran_price(name: &str, edits: &Edits, roster: &Roster) -> i64 {
    let plain = look_up(&roster.units, name).map_or(0, |unit| unit_price(unit, roster));
    plain * (100 + STAR * i64::from(edits.stars)) / 100
}

pub(super) fn commander_price(commander: &Commander, roster: &Roster) -> i64 {
    let own = look_up(&roster.units, &commander.unit)
        .map(|unit| unit.paths)
        .unwrap_or_default();
    let levels = commander
        .paths
        .unwrap_or(own)
        .iter()
        .map(|(path, level)| i64::from(level.saturating_sub(own[path])));
    let gems = commander
        .gems
        .iter()
        .map(|(path, count)| gem_price(path) * i64::from(count));
    let items = commander
        .items
        .iter()
        .filter_map(|name| look_up(&roster.items, name))
        .map(|item| i64::from(item.gold));
    veteran_price(&commander.unit, &commander.edits, roster)
        + EMPOWERMENT * levels.sum::<i64>()
        + gems.chain(items).sum::<i64>()
}

/// An army's units, items, gems, research, bless, candles and province defence, in gold.
pub fn army_cost(army: &Army, roster: &Roster) -> i64 {
    let commanders = army
        .commanders
        .iter()
        .map(|commander| commander_price(commander, roster));
    let troops = army.all_squads().flat_map(|squad| {
        squad.members().map(|(name, count)| {
            veteran_price(name, &squad.edits, roster).saturating_mul(count.into())
        })
    });
    let research = army
        .research
        .0
        .values()
        .map(|&level| 2 * i64::from(level).pow(2));
    let god = paths_needed(
        army.bless
            .iter()
            .filter_map(|name| look_up(&roster.blessings, name)),
    );
    let bless = god.iter().map(|(_, level)| GOD_LEVEL * i64::from(level));
    let defence = i64::from(army.province_defence.max(0));
    let province = [
        defence * (defence + 1) / 2,
        CANDLE * i64::from(army.candles.max(0)),
    ];
    commanders
        .chain(troops)
        .chain(research)
        .chain(bless)
        .chain(province)
        .fold(0, i64::saturating_add)
}
