//! What the rarer skins, wards and curses do to whoever hits their owner in melee, or kills it.

use super::{Blow, Contact, Fight, UnitId};
use crate::battle::{Ability, Affliction, Condition, DamageKind, Effect, Flag, Profile};

impl Fight<'_> {
    /// `defender` is what `target` was when it was hit, with a weapon of this `length`.
    pub(super) fn take_reprisals(
        &mut self,
        defender: &Profile,
        target: UnitId,
        attacker: UnitId,
        length: i32,
    ) {
        for ability in [
            Ability::AcidShield,
            Ability::BaneFireShield,
            Ability::PoisonSkin,
            Ability::BlindsAttackers,
            Ability::CursesAttackers,
            Ability::SlimesAttackers,
        ] {
            if !defender.has(ability) {
                continue;
            }
            let blow = self.blow_from(target, ability, defender.of(ability) - length);
            let resisted = |effect| Blow {
                effect,
                ..blow.with(Flag::Resisted)
            };
            let reprisal = match ability {
                Ability::AcidShield => blow.with(Flag::ArmourPiercing).of_kind(DamageKind::Acid),
                Ability::BaneFireShield => blow.with(Flag::ArmourPiercing),
                Ability::PoisonSkin if length > 0 => continue,
                Ability::PoisonSkin => Blow {
                    effect: Effect::Fatigue,
                    ..blow.negating().of_kind(DamageKind::Poison)
                },
                Ability::BlindsAttackers if self.profile(attacker).is_blind() => continue,
                Ability::BlindsAttackers => resisted(Effect::Afflict([Affliction::LostEye].into())),
                Ability::CursesAttackers => resisted(Effect::Afflict([Affliction::Cursed].into())),
                _ => resisted(Effect::Inflict([Condition::Slimed].into())),
            };
            let dealt = self.hit(&reprisal, attacker, Contact::AREA);
            if ability == Ability::BaneFireShield && dealt > 0 {
                self.inflict(attacker, Condition::Decaying);
            }
        }
    }

    pub(super) fn curse_killer(&mut self, dead: UnitId, killer: Option<UnitId>) {
        if self.has(dead, Ability::DeathCurse)
            && let Some(killer) = killer.filter(|&killer| self.on_field(killer))
        {
            self.trigger(dead, Ability::DeathCurse);
            self.afflict(killer, Affliction::Cursed);
        }
    }
}
