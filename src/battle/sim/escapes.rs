//! The roll that a unit makes each round to be rid of bonds, ice, sleep or thirst.

use bevy::prelude::{Query, Res, ResMut};

use super::components::{Health, MoraleLoss, SquadId};
use super::rolls::magic_resistance;
use super::{Blow, EffectQueue, Roller, Rolls, Squads, UnitEffect, UnitId, UnitRef, Units};
use crate::battle::{
    Ability, Chance, Condition, ContestKind, DamageKind, Flag, HarmSource, Scales, Score,
    ScoreLabel, Stat, Terrain,
};

pub fn try_to_escape(
    units: Units,
    mut bodies: Query<(&mut Health, &SquadId, &MoraleLoss)>,
    squads: Res<Squads>,
    scales: Res<Scales>,
    mut rolls: Rolls,
    mut queue: ResMut<EffectQueue>,
) {
    let mut roller = rolls.roller();
    for unit in units.on_field_where(|unit| !unit.conditions.is_empty()) {
        let Ok((mut health, &squad, &loss)) = bodies.get_mut(units.entity(unit.id)) else {
            continue;
        };
        let morale = || squads[squad].morale_of(unit.profile, loss);
        for condition in unit.conditions.iter() {
            if !escapes(&unit, &mut health, condition, morale, *scales, &mut roller) {
                continue;
            }
            queue.add(unit.id, UnitEffect::Cure(condition));
            if condition == Condition::FireBound {
                let flames = Blow::new(HarmSource::Condition(condition), None, unit.side(), 3)
                    .with(Flag::Magic)
                    .negating()
                    .of_kind(DamageKind::Fire);
                queue.add(unit.id, UnitEffect::Hit(flames));
            }
        }
    }
}

/// Whether it breaks free of a condition. From most there is no escape.
pub(super) fn escapes(
    unit: &UnitRef,
    health: &mut Health,
    condition: Condition,
    morale: impl FnOnce() -> Score,
    scales: Scales,
    roller: &mut Roller,
) -> bool {
    let profile = unit.profile;
    let strength = || Score::new(ScoreLabel::Strength, profile.stat(Stat::Strength));
    let (own, difficulty) = match condition {
        Condition::Webbed | Condition::Netted | Condition::Entangled | Condition::EarthGripped
            if profile.has(Ability::Teleport) =>
        {
            roller.trigger(unit.id, Ability::Teleport);
            return true;
        }
        Condition::Asleep => return roller.roll(unit.id, Chance::Recover(condition), 10),
        Condition::Encased => return chip_ice(unit.id, health, strength(), roller),
        Condition::Webbed | Condition::Slimed => (strength(), 22),
        Condition::Netted => (strength(), 20),
        Condition::EarthGripped => (strength(), 23),
        Condition::Entangled => (strength(), 19),
        Condition::Fettered => (magic_resistance(profile), 20),
        Condition::Desiccated => (magic_resistance(profile), 22),
        Condition::FireBound => (morale(), 21),
        _ => return false,
    };
    let mut against = Score::new(ScoreLabel::Difficulty, difficulty);
    if condition == Condition::Entangled {
        let terrain = unit.setup.level.terrain;
        let lushness = i32::from(terrain == Terrain::Forest) - i32::from(terrain == Terrain::Waste);
        against.add(ScoreLabel::Terrain, scales.growth + lushness);
    }
    let own = own.rolled(roller.dice);
    roller.contest(unit.id, None, ContestKind::Escape(condition), own, against)
}

/// What strength and dice have over 12 comes off the ice.
fn chip_ice(unit: UnitId, health: &mut Health, strength: Score, roller: &mut Roller) -> bool {
    const HARDNESS: i32 = 12;
    let own = strength.rolled(roller.dice);
    let against =
        Score::new(ScoreLabel::Difficulty, HARDNESS - 1).plus(ScoreLabel::Ice, health.ice);
    health.ice -= (own.total() - HARDNESS).clamp(0, health.ice);
    roller.contest(
        unit,
        None,
        ContestKind::Escape(Condition::Encased),
        own,
        against,
    )
}
