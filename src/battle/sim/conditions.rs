//! Gaining and losing conditions: immunities and timers.

use std::collections::BTreeMap;

use bevy::prelude::{Res, ResMut, Resource};

use super::rolls::magic_resistance;
use super::{
    EffectQueue, Fight, PULSE, Presence, ROUND, Rolls, Tick, UnitEffect, UnitId, UnitRef, Units,
};
use crate::battle::{Ability, Condition, Event, Footing, HarmSource, Loadout};

/// The points of ice that first encase a unit.
const ICE: i32 = 10;

/// The few units with a condition that runs out, and the few with poison in them.
#[derive(Resource, Clone, Debug, Default)]
pub struct Timers {
    ticks_left: BTreeMap<(UnitId, Condition), Tick>,
    /// Who last poisoned each unit, to be credited if it dies of it.
    pub(super) poisoners: BTreeMap<UnitId, UnitId>,
}

pub fn has_timers(timers: Res<Timers>) -> bool {
    !timers.ticks_left.is_empty()
}

/// Counts each timer down by a pulse. One who stops being stone must resist, or die.
pub fn run_timers(
    mut timers: ResMut<Timers>,
    units: Units,
    mut rolls: Rolls,
    mut queue: ResMut<EffectQueue>,
) {
    timers.ticks_left.retain(|&(id, condition), ticks| {
        *ticks = ticks.saturating_sub(PULSE);
        if *ticks > 0 {
            return true;
        }
        let unit = units.get(id);
        if unit.position.presence.on_field() {
            queue.add(id, UnitEffect::Cure(condition));
            if condition == Condition::Petrified
                && !rolls
                    .roller()
                    .resists(id, None, magic_resistance(unit.profile), 0)
            {
                queue.add(id, UnitEffect::Kill(HarmSource::Condition(condition)));
            }
        }
        false
    });
}

impl UnitRef<'_> {
    pub fn is_immune(&self, condition: Condition) -> bool {
        let profile = self.profile;
        let granted_chill =
            || profile.has(Ability::ChillAura) && !self.unit_type().has(Ability::ChillAura);
        let bodiless =
            || profile.has(Ability::Ethereal) || profile.has(Ability::Mistform) || granted_chill();
        match condition {
            Condition::Burning => {
                bodiless() || self.under_water() || profile.of(Ability::FireResistance) >= 5
            }
            Condition::Frozen => {
                bodiless()
                    || profile.has(Ability::Undead)
                    || profile.has(Ability::FireShield)
                    || profile.of(Ability::ColdResistance) >= 5
            }
            Condition::Bleeding | Condition::Plagued => !profile.is_alive(),
            Condition::Stunned => profile.has(Ability::StunImmune),
            Condition::Petrified => profile.has(Ability::StoneBeing),
            Condition::Rusty => {
                !profile.iron_armour
                    && !profile
                        .weapons
                        .iter()
                        .any(|wielded| self.setup.weapons[wielded.id].can_rust())
            }
            Condition::Berserk => {
                profile.mindless
                    || self
                        .conditions
                        .any([Condition::Unconscious, Condition::Routing])
            }
            _ => false,
        }
    }
}

impl Fight<'_> {
    pub fn is_immune(&self, unit: UnitId, condition: Condition) -> bool {
        self.unit(unit, self.profile(unit)).is_immune(condition)
    }

    /// Gives a unit a condition for its usual span, unless it is immune.
    pub fn inflict(&mut self, unit: UnitId, condition: Condition) {
        match condition {
            Condition::Stunned | Condition::Paralysed | Condition::OutOfTime => {
                self.inflict_for(unit, condition, ROUND)
            }
            Condition::Petrified => {
                let rounds = self.dice.die(4) + 1;
                self.inflict_for(unit, condition, rounds as Tick * ROUND);
            }
            // It would never wake, if fatigue were not its cause.
            Condition::Unconscious if self.fatigue(unit) < 100 => {
                self.tire(unit, 100 - self.fatigue(unit), HarmSource::Exhaustion)
            }
            _ => _ = self.gain(unit, condition),
        }
    }

    /// Gives a unit a condition for so many ticks, or for as long as it has it already.
    pub fn inflict_for(&mut self, unit: UnitId, condition: Condition, ticks: Tick) {
        if ticks > 0 && self.gain(unit, condition) {
            let left = self.timers.ticks_left.entry((unit, condition)).or_default();
            *left = ticks.max(*left);
        }
    }

    /// Says whether the unit has the condition now.
    fn gain(&mut self, unit: UnitId, condition: Condition) -> bool {
        if self.is(unit, condition) {
            return true;
        }
        if self.position(unit).presence == Presence::Dead || self.is_immune(unit, condition) {
            return false;
        }
        self.conditions_mut(unit).0.insert(condition);
        self.follow_condition(unit, condition, true);
        true
    }

    pub fn cure(&mut self, unit: UnitId, condition: Condition) {
        if self.is(unit, condition) {
            self.conditions_mut(unit).0.remove(condition);
            self.timers.ticks_left.remove(&(unit, condition));
            self.follow_condition(unit, condition, false);
        }
    }

    fn follow_condition(&mut self, unit: UnitId, condition: Condition, gained: bool) {
        self.log(|| Event::Condition {
            unit,
            condition,
            gained,
        });
        match condition {
            Condition::Routing => {
                self.set_footing(
                    unit,
                    Footing {
                        steady: !gained,
                        ..self.position(unit).footing
                    },
                );
                self.cure(unit, Condition::Casting);
            }
            Condition::Encased => self.health_mut(unit).ice = if gained { ICE } else { 0 },
            Condition::Poisoned if !gained => self.health_mut(unit).poison = 0,
            _ if Loadout::CONDITIONS.contains(&condition) => self.update_profile(unit, |_| {}),
            _ => {}
        }
    }

    pub(super) fn poison(&mut self, unit: UnitId, amount: i32, by: Option<UnitId>) {
        let health = self.health_mut(unit);
        health.poison = (health.poison + amount).min(99_999);
        self.timers.poisoners.extend(by.map(|by| (unit, by)));
        self.inflict(unit, Condition::Poisoned);
    }
}
