//! Lasting injuries: severed parts, and the afflictions that a wound may bring.

use super::pipeline::{ANNIHILATING, Injury};
use super::{Fight, UnitId};
use crate::battle::{
    Ability, Affliction, Afflictions, Chance, Condition, DamageKind, Event, HarmSource, Location,
    Profile,
};
use crate::set::Set;

/// The chance in percent that a wound afflicts.
pub fn affliction_chance(damage: i32, hp_before: i32, profile: &Profile) -> i32 {
    let cursed = profile.loadout.afflictions.has(Affliction::Cursed);
    let chance = damage * 100 / profile.max_hp().max(hp_before) + if cursed { 15 } else { 0 };
    chance * 5 / profile.of(Ability::Regeneration).max(5)
}

impl Fight<'_> {
    pub fn afflict(&mut self, unit: UnitId, affliction: Affliction) {
        let (held, profile) = (self.afflictions(unit), self.profile(unit));
        let immune = affliction == Affliction::Diseased
            && (!profile.is_alive() || profile.has(Ability::Demon));
        let resistance = match affliction {
            Affliction::Diseased => profile.of(Ability::DiseaseResistance),
            _ => 0,
        };
        if !immune
            && (affliction.repeats() || !held.has(affliction))
            && !self.roll(
                unit,
                Chance::Ability(Ability::DiseaseResistance),
                resistance,
            )
        {
            *self.afflictions_mut(unit) = held.with(affliction);
            self.log(|| Event::Afflicted { unit, affliction });
            self.update_profile(unit, |_| {});
        }
    }

    /// Rolls for the afflictions that some types come to a battle with. A level that lists any fixes them.
    pub(super) fn roll_old_injuries(&mut self, unit: UnitId) {
        let profile = self.profile(unit);
        let chances =
            [Ability::StartsAfflicted, Ability::StartsMaimed].map(|ability| profile.of(ability));
        let inborn =
            || -> Afflictions { self.unit_type(unit).afflictions.iter().copied().collect() };
        if chances == [0, 0] || self.afflictions(unit) != inborn() {
            return;
        }
        for (percent, is_always_major) in chances.into_iter().zip([false, true]) {
            if self.roll(unit, Chance::OldInjury, percent) {
                let is_major = is_always_major || self.dice.die(3) == 1;
                let grade: &[_] = if is_major {
                    &Affliction::MAJOR
                } else {
                    &Affliction::MINOR
                };
                let affliction = grade[self.dice.below(grade.len())];
                self.afflict(unit, affliction);
            }
        }
    }

    /// A slash for half of its hit points takes the part off.
    pub(super) fn sever(&mut self, injury: &mut Injury) {
        if injury.kind != Some(DamageKind::Slash) || 2 * injury.amount < injury.profile.max_hp() {
            return;
        }
        match injury.contact.location {
            Some(Location::Head) => self.afflict(injury.unit, Affliction::LostHead),
            Some(Location::Arm) => self.afflict(injury.unit, Affliction::LostArm),
            Some(Location::Leg) => self.afflict(injury.unit, Affliction::Crippled),
            Some(Location::Body) | None => {}
        }
    }

    pub(super) fn roll_affliction(&mut self, injury: &mut Injury) {
        let (unit, profile) = (injury.unit, &injury.profile);
        let lasting = matches!(
            injury.blow.source,
            HarmSource::Condition(_)
                | HarmSource::Ability(Ability::LandDamage | Ability::WaterDamage)
        );
        // The dead need no afflictions, unless they may rise again.
        let moot = self.is_down(unit) && !self.may_revive(unit);
        if lasting || moot || injury.amount >= ANNIHILATING {
            return;
        }
        let resistance = profile.of(Ability::AfflictionResistance);
        if !self.roll(
            unit,
            Chance::Affliction,
            affliction_chance(injury.amount, injury.hp_before, profile),
        ) {
            return;
        }
        if resistance > 0 && self.dice.die(resistance + 1) > 1 {
            return self.trigger(unit, Ability::AfflictionResistance);
        }
        let location = injury
            .contact
            .location
            .unwrap_or_else(|| self.roll_location(Set::EMPTY, unit));
        let (minor, major): (&[_], &[_]) = match location {
            Location::Head => (
                &[Affliction::LostEye, Affliction::Mute],
                &[
                    Affliction::Blind,
                    Affliction::Feebleminded,
                    Affliction::Dementia,
                ],
            ),
            Location::Body => (
                &[Affliction::ChestWound, Affliction::NeverHealingWound],
                &[Affliction::Diseased],
            ),
            Location::Arm => (&[Affliction::Weakened], &[Affliction::LostArm]),
            Location::Leg => (&[Affliction::Limp], &[Affliction::Crippled]),
        };
        if self.dice.die(3) == 1 {
            let affliction = major[self.dice.below(major.len())];
            return self.afflict(unit, affliction);
        }
        // Fright and bleeding can come of a minor wound anywhere.
        match self.dice.below(minor.len() + 2) {
            0 => self.afflict(unit, Affliction::BattleFright),
            1 => self.inflict(unit, Condition::Bleeding),
            n => self.afflict(unit, minor[n - 2]),
        }
    }
}
