//! What each round does to a unit: regeneration, rest, and the harm of lasting conditions.
//!
//! Each rule is a function of one unit, which a system calls for those on the field and
//! [`Fight::play_out`] for one that has left.

use bevy::prelude::{Query, Res, ResMut};

use super::components::Health;
use super::escapes::escapes;
use super::{
    BattleDice, Blow, EffectQueue, Fight, Presence, Sky, Timers, UnitEffect, UnitId, UnitRef, Units,
};
use crate::battle::{Ability, Cause, Condition, DamageKind, Effect, Flag, HarmSource, Scales};
use crate::dice::Dice;

/// How long a unit's wounds run on after it has left the battle.
const ROUNDS_PLAYED_OUT: usize = 100;

/// The conditions that go on doing harm off the field.
const LINGERING: [Condition; 8] = [
    Condition::Poisoned,
    Condition::Burning,
    Condition::Frozen,
    Condition::Bleeding,
    Condition::Decaying,
    Condition::Plagued,
    Condition::Festering,
    Condition::Desiccated,
];

pub fn regenerate(units: Units, mut queue: ResMut<EffectQueue>) {
    for unit in units.on_field_where(|unit| regeneration(unit) > 0) {
        queue.add(unit.id, UnitEffect::Heal(regeneration(&unit)));
    }
}

pub fn recover_from_fatigue(units: Units, mut queue: ResMut<EffectQueue>) {
    for unit in units.on_field_where(|unit| unit.fatigue > 0 || rest(unit) < 0) {
        queue.add(unit.id, UnitEffect::Refresh(rest(&unit)));
    }
}

pub fn take_lasting_harm(
    units: Units,
    mut healths: Query<&mut Health>,
    timers: Res<Timers>,
    sky: Res<Sky>,
    scales: Res<Scales>,
    mut dice: ResMut<BattleDice>,
    mut queue: ResMut<EffectQueue>,
) {
    let mut harm = LastingHarm {
        timers: &timers,
        sky: *sky,
        cold: -scales.heat,
        dice: &mut dice.0,
        queue: &mut queue,
    };
    let may_suffer = |unit: &UnitRef| !unit.conditions.is_empty() || wrong_element(unit).is_some();
    for unit in units.on_field_where(may_suffer) {
        if let Ok(mut health) = healths.get_mut(units.entity(unit.id)) {
            harm.suffer(&unit, &mut health);
        }
    }
}

/// The hit points that it regains in a round.
#[inline]
fn regeneration(unit: &UnitRef) -> i32 {
    (unit.profile.max_hp() * unit.profile.of(Ability::Regeneration).max(0) + 99) / 100
}

/// The fatigue that it recovers in a round.
fn rest(unit: &UnitRef) -> i32 {
    let rest = if unit.conditions.has(Condition::Unconscious) {
        5
    } else {
        1
    };
    rest + unit.profile.of(Ability::Reinvigoration)
}

/// The ability by which the element that it is in harms it, if there is one.
fn wrong_element(unit: &UnitRef) -> Option<Ability> {
    let ability = if unit.under_water() {
        Ability::WaterDamage
    } else {
        Ability::LandDamage
    };
    unit.profile.has(ability).then_some(ability)
}

/// What one round of lasting harm depends on, and where it goes.
struct LastingHarm<'a> {
    timers: &'a Timers,
    sky: Sky,
    cold: i32,
    dice: &'a mut Dice,
    queue: &'a mut EffectQueue,
}

impl LastingHarm<'_> {
    fn suffer(&mut self, unit: &UnitRef, health: &mut Health) {
        for condition in unit.conditions.iter() {
            self.suffer_from(unit, health, condition);
        }
        if let Some(ability) = wrong_element(unit) {
            let thousandths = unit.profile.max_hp() * unit.profile.of(ability);
            let damage = (thousandths + self.dice.range(0..=999)) / 1000;
            let cause = Cause {
                by: None,
                source: HarmSource::Ability(ability),
            };
            self.queue.add(unit.id, UnitEffect::Harm(damage, cause));
        }
    }

    fn suffer_from(&mut self, unit: &UnitRef, health: &mut Health, condition: Condition) {
        let (profile, source, dice) = (
            unit.profile,
            HarmSource::Condition(condition),
            &mut *self.dice,
        );
        let mut by = None;
        // The hit points and fatigue that it costs, and the chance that it then ends.
        let (damage, fatigue, ends) = match condition {
            Condition::Poisoned => {
                let dose = (health.poison + 9) / 10;
                health.poison -= dose;
                by = self.timers.poisoners.get(&unit.id).copied();
                (dose, 0, if health.poison == 0 { 100 } else { 0 })
            }
            Condition::Burning => {
                let goes_out = (25 + profile.of(Ability::FireResistance) + 5 * self.cold).max(1);
                let goes_out = if self.sky.is_wet() { 100 } else { goes_out };
                (dice.die(profile.size()), 0, goes_out)
            }
            Condition::Frozen => {
                let thaws = (25 + profile.of(Ability::ColdResistance) + 6 * self.cold).max(25);
                (0, dice.die(6) + dice.die(6), thaws)
            }
            Condition::Bleeding => {
                let closes = (10 + profile.of(Ability::Regeneration))
                    / if unit.under_water() { 2 } else { 1 };
                ((profile.max_hp() + dice.die(20) - 1) / 20, 10, closes)
            }
            Condition::Decaying => {
                health.decay += 5;
                let age = unit.unit_type().age;
                (i32::from(age.years + health.decay > age.span), 0, 0)
            }
            Condition::Plagued => (dice.die(2), dice.die(4), 0),
            Condition::Festering if profile.has(Ability::Undead) => (2, 0, 0),
            Condition::Festering => (1, 0, 20),
            Condition::Desiccated => (0, dice.die(8) + dice.die(8), 0),
            Condition::Berserk => (0, 2, 0),
            Condition::Encased => {
                let cold = Blow::new(source, None, unit.side(), 5)
                    .with(Flag::Magic)
                    .negating()
                    .of_kind(DamageKind::Cold);
                let chill = Blow {
                    effect: Effect::Fatigue,
                    ..cold
                };
                return self.queue.add(unit.id, UnitEffect::Hit(chill));
            }
            _ => return,
        };
        self.queue
            .add(unit.id, UnitEffect::Harm(damage, Cause { by, source }));
        self.queue.add(unit.id, UnitEffect::Tire(fatigue, source));
        self.queue
            .add(unit.id, UnitEffect::MayRecover(condition, ends));
    }
}

impl Fight<'_> {
    /// Lets a unit's wounds run their course once its battle is over.
    pub(super) fn play_out(&mut self, unit: UnitId) {
        let mut queue = EffectQueue::default();
        for _ in 0..ROUNDS_PLAYED_OUT {
            if !self.has_wounds_to_play_out(unit) {
                break;
            }
            self.queue_round_alone(unit, &mut queue);
            self.apply_queue(&mut queue);
        }
        if self.hp(unit) <= 0 {
            let source = HarmSource::Ability(Ability::Undying);
            self.die(unit, Cause { by: None, source });
        }
    }

    fn has_wounds_to_play_out(&self, id: UnitId) -> bool {
        let (unit, hp) = (self.unit(id, self.profile(id)), self.hp(id));
        // Regeneration goes on for one that has left, and for one that would die without it.
        let mends = regeneration(&unit) > 0
            && hp < unit.profile.max_hp()
            && (hp <= 0 || !self.on_field(id));
        let ails = unit.conditions.any(LINGERING) || wrong_element(&unit).is_some();
        unit.position.presence != Presence::Dead && (mends || ails)
    }

    fn queue_round_alone(&mut self, id: UnitId, queue: &mut EffectQueue) {
        let profile = self.profile(id).clone();
        let (unit, mut health) = (self.unit(id, &profile), self.health(id));
        queue.add(id, UnitEffect::Heal(regeneration(&unit)));
        queue.add(id, UnitEffect::Refresh(rest(&unit)));
        let mut harm = LastingHarm {
            timers: self.timers,
            sky: *self.sky,
            cold: -self.scales.heat,
            dice: &mut self.dice.0,
            queue,
        };
        harm.suffer(&unit, &mut health);
        if unit.conditions.has(Condition::Desiccated) {
            let (morale, scales) = (self.morale_of(id), *self.scales);
            if escapes(
                &unit,
                &mut health,
                Condition::Desiccated,
                || morale,
                scales,
                &mut self.roller(),
            ) {
                queue.add(id, UnitEffect::Cure(Condition::Desiccated));
            }
        }
        *self.health_mut(id) = health;
    }
}
