//! Auras, which strike the squares around their owners on each pulse.

use std::collections::BTreeSet;

use bevy::prelude::{Res, ResMut, Resource};

use super::{BattleDice, Blow, EffectQueue, PULSE, Presence, ROUND, Sky, UnitId, UnitRef, Units};
use crate::battle::{
    Ability, Affliction, Condition, DamageKind, Effect, Flag, Grid, HarmSource, Profile,
};

/// The strength of a soul vortex, as an aura.
const VORTEX: i32 = 8;

/// The few units that have had an aura, so that no pulse looks through the rest.
#[derive(Resource, Clone, Debug, Default)]
pub struct AuraBearers(BTreeSet<UnitId>);

impl AuraBearers {
    /// To be told of each profile that a unit takes on.
    pub fn note(&mut self, unit: UnitId, profile: &Profile) {
        if profile.has_aura {
            self.0.insert(unit);
        }
    }
}

pub fn has_auras(bearers: Res<AuraBearers>) -> bool {
    !bearers.0.is_empty()
}

/// An aura of value n strikes about n squares a round, each in the block around its owner.
pub fn run_auras(
    bearers: Res<AuraBearers>,
    units: Units,
    grid: Res<Grid>,
    sky: Res<Sky>,
    mut dice: ResMut<BattleDice>,
    mut queue: ResMut<EffectQueue>,
) {
    let owners = bearers.0.iter().map(|&unit| units.get(unit));
    for owner in owners.filter(|unit| unit.position.presence == Presence::Standing) {
        for aura in Ability::AURAS {
            let value = match owner.profile.of(aura) {
                ..=0 => continue,
                _ if aura == Ability::SoulVortex => VORTEX,
                value if aura == Ability::HeatAura && sky.is_wet() => value / 2,
                value => value,
            };
            if dice.below(ROUND as usize) < PULSE as usize * value as usize {
                let offset = (dice.range(-1..=1), dice.range(-1..=1));
                let square = owner.position.square.offset(offset);
                queue.hit_all(grid.units(square), aura_blow(&owner, aura));
            }
        }
    }
}

fn aura_blow(owner: &UnitRef, aura: Ability) -> Blow {
    let blow = Blow::new(HarmSource::Ability(aura), Some(owner.id), owner.side(), 1)
        .with(Flag::Magic)
        .negating()
        .with(Flag::SparesUser);
    let (effect, amount, blow) = match aura {
        Ability::Fear => (Effect::Fear, 1, blow.with(Flag::OnlyEnemies)),
        Ability::HeatAura => (Effect::Fatigue, 3, blow.of_kind(DamageKind::Fire)),
        Ability::ChillAura => (Effect::Fatigue, 3, blow.of_kind(DamageKind::Cold)),
        Ability::PoisonAura => (Effect::Poison, 1, blow.of_kind(DamageKind::Poison)),
        Ability::DiseaseAura => (
            Effect::Afflict([Affliction::Diseased].into()),
            1,
            blow.with(Flag::EasilyResisted),
        ),
        Ability::SleepAura => (
            Effect::Inflict([Condition::Asleep].into()),
            1,
            blow.with(Flag::Resisted).with(Flag::SparesMindless),
        ),
        _ => (
            Effect::Drain,
            1,
            blow.with(Flag::Resisted).with(Flag::SparesInanimate),
        ),
    };
    Blow {
        effect,
        amount,
        ..blow
    }
}
