//! The stages of the pipeline that come before hit points are lost.

use super::pipeline::{ANNIHILATING, Injury, OVERWHELMING};
use super::{Blow, Contact, Delayed, Fight, UnitId};
use crate::battle::{Ability, Chance, Condition, Flag, HarmSource, Location, Square};

const BOND_REACH: i32 = 5;
const SLAVE_REACH: i32 = 8;

impl Fight<'_> {
    /// Rolls for a defence that the unit has.
    fn works(&mut self, injury: &Injury, defence: Ability, percent: i32) -> bool {
        self.roll(injury.unit, Chance::Ability(defence), percent)
    }

    pub(super) fn mirror_image(&mut self, injury: &mut Injury) {
        let unfooled = injury.contact.in_area
            || injury
                .blow
                .flags
                .any([Flag::SparesMindless, Flag::Internal])
            || matches!(injury.blow.source, HarmSource::Spell(_));
        if injury.meets(Ability::MirrorImage) && !unfooled {
            let finds_it = 100 / (injury.profile.of(Ability::MirrorImage) + 1);
            if self.works(injury, Ability::MirrorImage, 100 - finds_it) {
                injury.missed = true;
                injury.leave(0);
            }
        }
    }

    pub(super) fn protective_force(&mut self, injury: &mut Injury) {
        let bypassed = injury
            .blow
            .flags
            .any([Flag::Internal, Flag::ArmourNegating]);
        if injury.meets(Ability::ProtectiveForce)
            && !bypassed
            && self.works(injury, Ability::ProtectiveForce, 50)
        {
            injury.leave((injury.amount - injury.profile.of(Ability::ProtectiveForce)).max(0));
        }
    }

    pub(super) fn mistform(&mut self, injury: &mut Injury) {
        const MAX_CUT: i32 = 25;
        if injury.meets(Ability::Mistform) && !injury.blow.flags.has(Flag::Internal) {
            let scattered = injury.blow.flags.has(Flag::Magic) || injury.amount >= MAX_CUT;
            injury.leave((injury.amount - MAX_CUT).max(1));
            if scattered || self.roll(injury.unit, Chance::MistformEnds, 1) {
                self.use_up(injury.unit, Ability::Mistform);
            }
        }
    }

    pub(super) fn mossbody(&mut self, injury: &mut Injury) {
        if injury.meets(Ability::Mossbody)
            && !injury.blow.flags.has(Flag::Internal)
            && self.works(injury, Ability::Mossbody, 75)
        {
            injury.leave((injury.amount - 15).max(0));
        }
    }

    pub(super) fn ethereal(&mut self, injury: &mut Injury) {
        if injury.profile.has(Ability::Ethereal)
            && !injury.blow.flags.has(Flag::Magic)
            && self.works(injury, Ability::Ethereal, 75)
        {
            injury.missed = true;
            injury.leave(0);
        }
    }

    /// Fate is not spent on a scratch that the unit can afford.
    fn is_scratch(&self, injury: &Injury) -> bool {
        injury.amount == 1 && self.hp(injury.unit) > 2
    }

    pub(super) fn twist_fate(&mut self, injury: &mut Injury) {
        if injury.meets(Ability::TwistFate)
            && !self.is_scratch(injury)
            && !self.is(injury.unit, Condition::LuckCursed)
        {
            injury.leave(0);
            self.use_up(injury.unit, Ability::TwistFate);
        }
    }

    pub(super) fn fools_luck(&mut self, injury: &mut Injury) {
        if !injury.meets(Ability::FoolsLuck) {
            return;
        }
        let turned = self.health(injury.unit).luck_has_turned;
        if if turned {
            injury.amount > 1
        } else {
            !self.is_scratch(injury)
        } {
            injury.leave(if turned { injury.amount * 2 } else { 0 });
            self.health_mut(injury.unit).luck_has_turned = !turned;
            self.trigger(injury.unit, Ability::FoolsLuck);
        }
    }

    pub(super) fn luck(&mut self, injury: &mut Injury) {
        if injury.meets(Ability::Luck)
            && injury.profile.is_alive()
            && injury.amount >= self.fatal_amount(injury.unit)
            && !self.is(injury.unit, Condition::LuckCursed)
            && self.works(injury, Ability::Luck, 75)
        {
            injury.leave(0);
        }
    }

    /// Magic that turns a wound back, or shares it, needs an attacker who is alive and in the world.
    fn reachable_attacker(&self, injury: &Injury) -> Option<UnitId> {
        injury
            .blow
            .by
            .filter(|&by| self.on_field(by) && !self.is_on_other_plane())
    }

    /// Makes the attacker take the wound, unless it resists. Says whether it did.
    fn turn_back(&mut self, injury: &Injury, ability: Ability) -> bool {
        if !injury.profile.has(ability) || injury.is_true() || injury.amount >= ANNIHILATING {
            return false;
        }
        let Some(attacker) = self
            .reachable_attacker(injury)
            .filter(|&by| by != injury.unit)
        else {
            return false;
        };
        let caught = !self.resists(attacker, Some(injury.unit), 1, None);
        if caught {
            self.harm(
                attacker,
                injury.amount,
                Some(injury.unit),
                HarmSource::Ability(ability),
            );
        }
        caught
    }

    pub(super) fn damage_reversal(&mut self, injury: &mut Injury) {
        if self.turn_back(injury, Ability::DamageReversal) {
            injury.leave(0);
        }
    }

    pub(super) fn blood_vengeance(&mut self, injury: &mut Injury) {
        self.turn_back(injury, Ability::BloodVengeance);
    }

    /// The unit's friends on the squares around it that have an ability, by number.
    fn friends_with(
        &self,
        unit: UnitId,
        ability: Ability,
        squares: impl Iterator<Item = Square>,
    ) -> Vec<UnitId> {
        let own = squares.filter(|&square| self.grid.holder(square) == Some(self.side(unit)));
        let near = own.flat_map(|square| self.grid.units(square)).copied();
        let mut friends: Vec<_> = near
            .filter(|&other| other != unit && self.has(other, ability) && !self.is_down(other))
            .collect();
        friends.sort_unstable();
        friends
    }

    pub(super) fn pain_transfer(&mut self, injury: &mut Injury) {
        if !injury.meets(Ability::PainTransfer) {
            return;
        }
        let here = self.square(injury.unit);
        let slaves = self.friends_with(injury.unit, Ability::BloodSlave, here.block(SLAVE_REACH));
        if let Some(slave) = slaves
            .into_iter()
            .min_by_key(|&slave| here.distance_squared(self.square(slave)))
        {
            injury.leave(0);
            self.kill(
                slave,
                injury.blow.by,
                HarmSource::Ability(Ability::PainTransfer),
            );
        }
    }

    pub(super) fn blood_bond(&mut self, injury: &mut Injury) {
        if !injury.profile.has(Ability::BloodBond)
            || injury.is_true()
            || self.reachable_attacker(injury).is_none()
        {
            return;
        }
        let here = self.square(injury.unit);
        let near = here
            .block(BOND_REACH)
            .filter(|&square| here.distance(square) <= BOND_REACH);
        let bonded = self.friends_with(injury.unit, Ability::BloodBond, near);
        let share = injury.amount / (bonded.len() as i32 + 1);
        injury.leave(injury.amount - share * bonded.len() as i32);
        for friend in bonded {
            self.harm(
                friend,
                share,
                injury.blow.by,
                HarmSource::Ability(Ability::BloodBond),
            );
        }
    }

    pub(super) fn holy_avenger(&mut self, injury: &mut Injury) {
        let power = injury.profile.of(Ability::HolyAvenger);
        if power > 0 && !injury.is_true() {
            let blow = self
                .blow_from(injury.unit, Ability::HolyAvenger, power)
                .negating()
                .with(Flag::Resisted);
            let delay = self.clock.until_next_pulse();
            self.clock.schedule(
                delay,
                Delayed::Bolt {
                    blow,
                    culprit: injury.blow.by,
                },
            );
            self.trigger(injury.unit, Ability::HolyAvenger);
        }
    }

    pub(super) fn avenge(&mut self, blow: &Blow, culprit: Option<UnitId>) {
        let culprit = culprit.filter(|&unit| self.stands(unit) && self.side(unit) != blow.side);
        if let Some(target) = culprit.or_else(|| self.random_enemy(blow.side, Self::stands)) {
            self.units_in_blast(blow, &[self.square(target)]);
            self.hit(blow, target, Contact::AREA);
        }
    }

    pub(super) fn limb_cap(&mut self, injury: &mut Injury) {
        let limb = matches!(injury.contact.location, Some(Location::Arm | Location::Leg));
        if limb && !injury.is_true() && injury.amount < OVERWHELMING {
            injury.leave(injury.amount.min((injury.profile.max_hp() + 1) / 2));
        }
    }
}
