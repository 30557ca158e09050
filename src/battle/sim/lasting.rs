//! What each round does to a unit: regeneration, rest, and the harm of lasting conditions.

use super::{Blow, Contact, Fight, Presence, UnitId};
use crate::battle::{Ability, Cause, Chance, Condition, DamageKind, Effect, Flag, HarmSource};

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

pub fn regenerate(mut fight: Fight) {
    fight.for_each_on_field(Fight::regenerate);
}

pub fn recover_from_fatigue(mut fight: Fight) {
    fight.for_each_on_field(Fight::rest);
}

pub fn take_lasting_harm(mut fight: Fight) {
    fight.for_each_on_field(Fight::suffer);
}

impl Fight<'_, '_> {
    fn regenerate(&mut self, unit: UnitId) {
        let profile = self.profile(unit);
        if profile.has(Ability::Regeneration) {
            self.heal(
                unit,
                (profile.max_hp() * profile.of(Ability::Regeneration) + 99) / 100,
            );
        }
    }

    fn rest(&mut self, unit: UnitId) {
        let rest = if self.is(unit, Condition::Unconscious) {
            5
        } else {
            1
        };
        self.refresh(unit, rest + self.profile(unit).of(Ability::Reinvigoration));
    }

    /// The ability by which the element that it is in harms it, if there is one.
    fn wrong_element(&self, unit: UnitId) -> Option<Ability> {
        Some(if self.under_water() {
            Ability::WaterDamage
        } else {
            Ability::LandDamage
        })
        .filter(|&ability| self.has(unit, ability))
    }

    fn suffer(&mut self, unit: UnitId) {
        for condition in self.conditions(unit).iter() {
            if self.position(unit).presence != Presence::Dead {
                self.suffer_from(unit, condition);
            }
        }
        if let Some(ability) = self.wrong_element(unit) {
            let profile = self.profile(unit);
            let thousandths = profile.max_hp() * profile.of(ability);
            let damage = (thousandths + self.dice.range(0..=999)) / 1000;
            self.harm(unit, damage, None, HarmSource::Ability(ability));
        }
    }

    fn suffer_from(&mut self, unit: UnitId, condition: Condition) {
        let (profile, source, cold) = (
            self.profile(unit).clone(),
            HarmSource::Condition(condition),
            -self.scales.heat,
        );
        let mut by = None;
        // The hit points and fatigue that it costs, and the chance that it then ends.
        let (damage, fatigue, ends) = match condition {
            Condition::Poisoned => {
                let health = self.health_mut(unit);
                let dose = (health.poison + 9) / 10;
                health.poison -= dose;
                by = self.timers.poisoners.get(&unit).copied();
                (
                    dose,
                    0,
                    if self.health(unit).poison == 0 {
                        100
                    } else {
                        0
                    },
                )
            }
            Condition::Burning => {
                let goes_out = (25 + profile.of(Ability::FireResistance) + 5 * cold).max(1);
                (
                    self.dice.die(profile.size()),
                    0,
                    if self.sky.is_wet() { 100 } else { goes_out },
                )
            }
            Condition::Frozen => (
                0,
                self.dice.die(6) + self.dice.die(6),
                (25 + profile.of(Ability::ColdResistance) + 6 * cold).max(25),
            ),
            Condition::Bleeding => {
                let closes = (10 + profile.of(Ability::Regeneration))
                    / if self.under_water() { 2 } else { 1 };
                ((profile.max_hp() + self.dice.die(20) - 1) / 20, 10, closes)
            }
            Condition::Decaying => {
                self.health_mut(unit).decay += 5;
                let age = self.unit_type(unit).age;
                (
                    i32::from(age.years + self.health(unit).decay > age.span),
                    0,
                    0,
                )
            }
            Condition::Plagued => (self.dice.die(2), self.dice.die(4), 0),
            Condition::Festering if profile.has(Ability::Undead) => (2, 0, 0),
            Condition::Festering => (1, 0, 20),
            Condition::Desiccated => (0, self.dice.die(8) + self.dice.die(8), 0),
            Condition::Berserk => (0, 2, 0),
            Condition::Encased => {
                let chill = Blow::new(source, None, self.side(unit), 5)
                    .with(Flag::Magic)
                    .negating()
                    .of_kind(DamageKind::Cold);
                self.hit(
                    &Blow {
                        effect: Effect::Fatigue,
                        ..chill
                    },
                    unit,
                    Contact::AREA,
                );
                return;
            }
            _ => return,
        };
        self.harm(unit, damage, by, source);
        self.tire(unit, fatigue, source);
        if self.position(unit).presence != Presence::Dead
            && (ends >= 100 || self.roll(unit, Chance::Recover(condition), ends))
        {
            self.cure(unit, condition);
        }
    }

    /// Whether regeneration still has work to do on a unit that has left, or that would die without it.
    fn is_mending(&self, unit: UnitId) -> bool {
        let (profile, hp) = (self.profile(unit), self.hp(unit));
        profile.has(Ability::Regeneration)
            && hp < profile.max_hp()
            && (hp <= 0 || !self.on_field(unit))
    }

    /// Lets a unit's wounds run their course once its battle is over.
    pub(super) fn play_out(&mut self, unit: UnitId) {
        for _ in 0..ROUNDS_PLAYED_OUT {
            let ailing = self.conditions(unit).any(LINGERING) || self.wrong_element(unit).is_some();
            if !(ailing || self.is_mending(unit)) || self.position(unit).presence == Presence::Dead
            {
                break;
            }
            self.regenerate(unit);
            self.rest(unit);
            self.suffer(unit);
            if self.is(unit, Condition::Desiccated) && self.escapes(unit, Condition::Desiccated) {
                self.cure(unit, Condition::Desiccated);
            }
        }
        if self.hp(unit) <= 0 {
            self.die(
                unit,
                Cause {
                    by: None,
                    source: HarmSource::Ability(Ability::Undying),
                },
            );
        }
    }
}
