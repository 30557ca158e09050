//! Matches squads with commanders who can lead them, so that the player seldom has to.

use super::Refusal;
use crate::battle::{Commander, Level, Party, Profile, Setup, Side, Squad, Stat, Unit};

/// Adds a squad under the nearest commander with room for it, or else under nobody.
pub fn add_squad(level: &mut Level, setup: &Setup, side: Side, squad: Squad) -> Party {
    let army = level.army_mut(side);
    let able = army
        .commanders
        .iter()
        .enumerate()
        .filter(|(_, commander)| can_take(setup, side, commander, &squad));
    let distance = |commander: &Commander| {
        let ((x, y), (other_x, other_y)) = commander.at.zip(squad.at)?;
        Some(x.abs_diff(other_x).saturating_add(y.abs_diff(other_y)))
    };
    let commander = able
        .min_by_key(|(_, commander)| distance(commander))
        .map(|(index, _)| index);
    let squads = match commander {
        Some(index) => &mut army.commanders[index].squads,
        None => &mut army.squads,
    };
    squads.push(squad);
    Party {
        side,
        commander,
        squad: Some(squads.len() - 1),
    }
}

/// Adds a commander, who takes on as many leaderless squads as it can.
pub fn add_commander(
    level: &mut Level,
    setup: &Setup,
    side: Side,
    mut commander: Commander,
) -> Party {
    let army = level.army_mut(side);
    for squad in std::mem::take(&mut army.squads) {
        match can_take(setup, side, &commander, &squad) {
            true => commander.squads.push(squad),
            false => army.squads.push(squad),
        }
    }
    army.commanders.push(commander);
    Party {
        side,
        commander: Some(army.commanders.len() - 1),
        squad: None,
    }
}

/// Gives every squad a leader: one who has room, or else the cheapest recruit who can lead it.
///
/// Recruits come from `offered`, or else from the army's nation.
pub fn appoint(
    level: &mut Level,
    setup: &Setup,
    side: Side,
    offered: Option<&[String]>,
) -> Result<(), Refusal> {
    for squad in std::mem::take(&mut level.army_mut(side).squads) {
        add_squad(level, setup, side, squad);
    }
    while let Some(squad) = level.army(side).squads.first() {
        let roster = &setup.roster;
        let own = level
            .army(side)
            .nation
            .as_ref()
            .and_then(|name| roster.nations.get(name));
        let home = own.or_else(|| {
            roster
                .nations
                .values()
                .find(|nation| nation.troops.contains(&squad.unit))
        });
        let nations = roster
            .nations
            .values()
            .filter(|&nation| home.is_none_or(|home| std::ptr::eq(home, nation)));
        let native = nations
            .flat_map(|nation| &nation.commanders)
            .filter(|_| offered.is_none());
        let recruits = native
            .chain(offered.unwrap_or_default())
            .map(|unit| Commander {
                unit: unit.clone(),
                ..Commander::default()
            });
        let cheapest = recruits
            .filter(|recruit| can_take(setup, side, recruit, squad))
            .min_by_key(|recruit| setup.units.get(&recruit.unit).map(|unit| unit.gold));
        let recruit = cheapest.ok_or_else(|| Refusal::NoLeader(squad.describe(&squad.unit)))?;
        add_commander(level, setup, side, recruit);
    }
    Ok(())
}

fn can_take(setup: &Setup, side: Side, commander: &Commander, squad: &Squad) -> bool {
    if commander.squads.len() >= Commander::MAX_SQUADS {
        return false;
    }
    let Some(profile) = profile(setup, side, commander) else {
        return false;
    };
    let has_enough = |stat| {
        setup.led_by(commander.squads.iter().chain([squad]), stat) <= profile.stat(stat).into()
    };
    setup.units[profile.kind].leadership >= squad.formation.leadership()
        && profile.can_breathe(setup.level.terrain.is_under_water())
        && [
            Stat::Leadership,
            Stat::UndeadLeadership,
            Stat::MagicLeadership,
        ]
        .into_iter()
        .all(has_enough)
}

/// With its items and edits if the set-up has such a commander, and else as its type is.
fn profile(setup: &Setup, side: Side, commander: &Commander) -> Option<Profile> {
    let is_alike = |known: &Commander| {
        (&known.unit, &known.edits, &known.items, known.paths)
            == (
                &commander.unit,
                &commander.edits,
                &commander.items,
                commander.paths,
            )
    };
    match setup.level.army(side).commanders.iter().position(is_alike) {
        Some(index) => setup.card(Party {
            side,
            commander: Some(index),
            squad: None,
        }),
        None => Some(Profile::of_type(setup, setup.units.id(&commander.unit)?)),
    }
}

impl Setup {
    /// How many of the troops in `squads` take this kind of leadership.
    pub fn led_by<'a>(&self, squads: impl IntoIterator<Item = &'a Squad>, leadership: Stat) -> i64 {
        let members = squads.into_iter().flat_map(Squad::members);
        let led =
            members.filter(|(unit, _)| self.units.get(unit).map(Unit::led_by) == Some(leadership));
        led.map(|(_, count)| i64::from(count)).sum()
    }
}
