//! Hand to hand: the hit roll, harassment, charges, where the blow lands, and what strikes back.

use arrayvec::ArrayVec;
use bevy::prelude::Query;

use super::components::Harassment;
use super::{Blow, Contact, Fight, ROUND, Tick, UnitId};
use crate::battle::{
    Ability, Chance, Condition, DamageKind, Effect, Event, Flag, HarmSource, Hit, Location,
    Profile, Score, ScoreLabel, Square, Stat, Strike, Wielded,
};

/// One point of harassment.
const POINT: u32 = 1000;
/// The longest weapon that brings its wielder onto poison barbs.
const BARBS_REACH: i32 = 1;

pub fn fade_harassment(mut units: Query<&mut Harassment>) {
    for mut column in units.contiguous_iter_mut().into_iter().flatten() {
        for harassment in column.bypass_change_detection() {
            harassment.0 = harassment.0 * 95 / 100;
        }
    }
}

impl Fight<'_> {
    /// Fights an adjacent enemy, if it has one.
    #[inline(always)]
    pub(super) fn fight_adjacent(&mut self, unit: UnitId) -> Option<Tick> {
        self.enemy_adjacent(unit).then(|| self.engage(unit))?
    }

    /// Tramples or strikes a random adjacent enemy square, by preference one with its squad's target.
    fn engage(&mut self, unit: UnitId) -> Option<Tick> {
        let (square, side) = (self.square(unit), self.side(unit));
        let mut squares: ArrayVec<Square, 8> = self.grid.enemies_beside(square, side).collect();
        if let Some(target) = self.squads[self.squad(unit)].target {
            let wanted = |square: &Square| {
                self.grid
                    .units(*square)
                    .iter()
                    .any(|&enemy| self.squad(enemy) == target)
            };
            if squares.iter().any(wanted) {
                squares.retain(|square| wanted(square));
            }
        }
        let square = *self.dice.pick(&squares)?;
        Some(if self.can_trample(unit, square) {
            self.trample(unit, square)
        } else {
            self.melee(unit, square)
        })
    }

    /// Strikes a square with every melee weapon, once for each of its attacks.
    pub fn melee(&mut self, unit: UnitId, square: Square) -> Tick {
        let profile = self.profile(unit).clone();
        let mut skipped = 0;
        for wielded in &profile.weapons {
            if skipped > 0 {
                skipped -= 1;
                continue;
            }
            let flags = wielded.flags;
            let at_hand =
                wielded.range.is_none() || flags.any([Flag::UsableInMelee, Flag::SometimesInMelee]);
            if !at_hand
                || (flags.any([Flag::HalfTheTime, Flag::SometimesInMelee]) && !self.dice.chance(50))
            {
                continue;
            }
            let strikes = if wielded.range.is_some() {
                1
            } else {
                self.setup().weapons[wielded.id].attacks
            };
            for _ in 0..strikes {
                // A repel or a fire shield may have felled it, or changed its shape.
                let able = self.stands(unit)
                    && !self.conditions(unit).any(Condition::helpless())
                    && self.profile(unit).kind == profile.kind;
                if !able || !self.is_loaded(unit, wielded) {
                    break;
                }
                skipped = self.setup().weapons[wielded.id].skips;
                if wielded.range.is_some() {
                    self.volley(unit, wielded, square);
                } else if let Some(target) = self.pick_by_size(square) {
                    self.strike(unit, wielded, target);
                }
            }
        }
        if let Some(first) = profile
            .weapons
            .iter()
            .find(|wielded| wielded.range.is_none())
        {
            self.tire(unit, profile.melee_fatigue, HarmSource::Weapon(first.id));
        }
        self.paced(unit, ROUND)
    }

    /// One of the units on a square, the larger the likelier.
    pub(super) fn pick_by_size(&mut self, square: Square) -> Option<UnitId> {
        let points = self.size_points(square);
        let mut point = self.dice.die(points);
        self.grid.units(square).iter().copied().find(|&unit| {
            point -= self.profile(unit).size();
            point <= 0
        })
    }

    pub(super) fn size_points(&self, square: Square) -> i32 {
        self.grid
            .units(square)
            .iter()
            .map(|&unit| self.profile(unit).size())
            .sum()
    }

    pub fn strike(&mut self, attacker: UnitId, wielded: &Wielded, target: UnitId) {
        let weapon = &self.setup().weapons[wielded.id];
        if self.is_overawed(attacker, target) || self.is_warded_off(attacker, weapon.length, target)
        {
            return;
        }
        let mut blow = self.blow_of(attacker, wielded);
        if weapon.area > 0 {
            self.spend(attacker, wielded);
            return self.sweep(
                &blow,
                wielded.id,
                self.square(attacker),
                self.square(target),
            );
        }
        if self.is_repelled(attacker, wielded, target)
            || !self.stands(attacker)
            || !self.stands(target)
        {
            return;
        }
        blow.charge = self.spend_charge(attacker, wielded, target);
        let hit = self.roll_to_hit(attacker, wielded, target);
        self.harass(target);
        let defender = self.profile(target).clone();
        if hit == Hit::Miss {
            return self.entangle_striker(&defender, target, attacker);
        }
        self.spend(attacker, wielded);
        let location = self.melee_location(attacker, wielded, target);
        let shield = (hit == Hit::Shield).then(|| blow.past_shield(self.profile(target).shield));
        self.deliver(&blow, wielded.id, target, Contact::at(location, shield));
        if !wielded.flags.has(Flag::Natural) {
            self.add_enchantments(attacker, wielded, target, location);
        }
        self.strike_back(&defender, target, attacker, weapon.length.max(0));
        self.entangle_striker(&defender, target, attacker);
        if weapon.can_rust() {
            self.wear_if_rusty(attacker, Condition::WeaponDamaged);
        }
    }

    pub(super) fn attack_of(&self, attacker: UnitId, wielded: &Wielded, target: UnitId) -> Score {
        let (own, other) = (self.profile(attacker), self.profile(target));
        let hidden = other.has(Ability::Invisible) || other.has(Ability::Unseen);
        let fooled = hidden && !own.is_blind() && !own.has(Ability::SpiritSight);
        Score::new(ScoreLabel::Attack, wielded.attack)
            .plus(ScoreLabel::UnseenTarget, if fooled { -10 } else { 0 })
            .plus(ScoreLabel::Fatigue, -self.fatigue(attacker) / 20)
    }

    /// A unit's defence as things stand, and its parry.
    pub fn defence_of(&self, unit: UnitId) -> (Score, i32) {
        let (profile, conditions) = (self.profile(unit), self.conditions(unit));
        let (mut defence, mut parry) = (
            Score::new(ScoreLabel::Defence, profile.stat(Stat::Defence)),
            profile.parry,
        );
        if conditions.any(Condition::DEFENCELESS) {
            defence.set(ScoreLabel::Helpless, 0);
            return (defence, 0);
        }
        if conditions.any(Condition::HELD) {
            defence.set(ScoreLabel::HeldFast, defence.value() / 4);
            parry /= 4;
        }
        defence.add(ScoreLabel::Fatigue, -self.fatigue(unit) / 10);
        defence.add(
            ScoreLabel::Harassment,
            -self.harassed(unit, profile.has(Ability::Mounted)),
        );
        defence.add(
            ScoreLabel::Routing,
            if conditions.has(Condition::Routing) {
                -4
            } else {
                0
            },
        );
        (defence.at_least_zero(), parry)
    }

    pub(super) fn harass(&mut self, unit: UnitId) {
        let harassment = self.harassment_mut(unit);
        harassment.0 = (harassment.0 + POINT).min(1000 * POINT);
    }

    pub(super) fn harassed(&self, unit: UnitId, halved: bool) -> i32 {
        let points = (self.harassment(unit).0 / POINT) as i32 / if halved { 2 } else { 1 };
        (points - self.profile(unit).of(Ability::Unsurroundable)).max(0)
    }

    fn roll_to_hit(&mut self, attacker: UnitId, wielded: &Wielded, target: UnitId) -> Hit {
        let (defence, parry) = self.defence_of(target);
        let flails = wielded.flags.has(Flag::Flail) && self.profile(target).parry > 0;
        let attack = self
            .attack_of(attacker, wielded, target)
            .at_least_zero()
            .plus(ScoreLabel::FlailAgainstShield, 2 * i32::from(flails));
        let (attack, defence) = (attack.rolled(self.dice), defence.rolled(self.dice));
        let hit = match attack.total() - defence.total() {
            ..=0 => Hit::Miss,
            margin if margin <= parry && !wielded.flags.has(Flag::IgnoresShields) => Hit::Shield,
            _ => Hit::Clean,
        };
        let (weapon, profiles) = (
            wielded.id,
            [self.profile_id(attacker), self.profile_id(target)],
        );
        self.log(|| {
            Event::Strike(Box::new(Strike {
                attacker,
                target,
                weapon,
                profiles,
                attack,
                defence,
                parry,
                hit,
            }))
        });
        hit
    }

    /// The damage that a charge adds to a weapon's first strike.
    fn spend_charge(&mut self, attacker: UnitId, wielded: &Wielded, target: UnitId) -> i32 {
        let bit = 1 << wielded.slot;
        if !wielded.flags.any([Flag::Charge, Flag::HeavyCharge])
            || self.weapon_use(attacker).charged & bit != 0
        {
            return 0;
        }
        self.weapon_use_mut(attacker).charged |= bit;
        let profile = self.profile(attacker);
        let cap = profile.stat(Stat::Strength)
            / if wielded.flags.has(Flag::HeavyCharge) {
                1
            } else {
                2
            };
        cap.min(match profile.flies {
            true => 2 * profile.size(),
            false if self.unit_type(target).has(Ability::Flying) => 0,
            false => profile.size() + profile.stat(Stat::Speed) / 4,
        })
    }

    pub(super) fn melee_location(
        &mut self,
        attacker: UnitId,
        wielded: &Wielded,
        target: UnitId,
    ) -> Location {
        let aimed = self.roll_location(wielded.flags, target);
        let (length, victim) = (
            self.setup().weapons[wielded.id].length,
            self.profile(target),
        );
        let reach = victim.size()
            - (length - 1).max(0)
            - self.profile(attacker).size()
            - victim.of(Ability::LowHead);
        let within_reach = match aimed {
            Location::Head => reach <= 0,
            Location::Body => reach <= 1,
            Location::Arm => reach <= 2,
            Location::Leg => true,
        };
        match within_reach {
            true => aimed,
            false if victim.has(Ability::NoLegs) => Location::Body,
            false => Location::Leg,
        }
    }

    /// What a bless or a spell adds to each melee hit.
    fn add_enchantments(
        &mut self,
        attacker: UnitId,
        wielded: &Wielded,
        target: UnitId,
        location: Location,
    ) {
        let contact = Contact::at(location, None);
        if self.has(attacker, Ability::FlamingWeapons) && !wielded.flags.has(Flag::Icy) {
            self.hit(
                &self
                    .blow_from(attacker, Ability::FlamingWeapons, 6)
                    .piercing_fire(),
                target,
                contact,
            );
        }
        if self.has(attacker, Ability::ThunderWeapons) {
            let shock = self
                .blow_from(attacker, Ability::ThunderWeapons, 1)
                .negating()
                .of_kind(DamageKind::Shock);
            self.hit(&shock.with(Flag::Capped), target, contact);
            self.hit(
                &Blow {
                    effect: Effect::Fatigue,
                    amount: 3,
                    ..shock
                },
                target,
                contact,
            );
        }
    }

    /// What a hit costs the striker, by what its target was when it was struck.
    fn strike_back(&mut self, defender: &Profile, target: UnitId, attacker: UnitId, length: i32) {
        let flames = defender.of(Ability::FireShield);
        if flames > 0 {
            self.hit(
                &self
                    .blow_from(target, Ability::FireShield, flames - length)
                    .piercing_fire(),
                attacker,
                Contact::AREA,
            );
        }
        let barbs = defender.of(Ability::PoisonBarbs);
        if barbs > 0 && length <= BARBS_REACH {
            let prick = self
                .blow_from(target, Ability::PoisonBarbs, barbs)
                .negating();
            let poison = Blow {
                effect: Effect::Poison,
                ..prick
            };
            self.hit(&poison, attacker, Contact::AREA);
        }
        self.take_reprisals(defender, target, attacker, length);
        if defender.has(Ability::ChargedBody) {
            self.use_up(target, Ability::ChargedBody);
            let shock = self
                .blow_from(target, Ability::ChargedBody, 20)
                .negating()
                .of_kind(DamageKind::Shock);
            self.hit(&shock, attacker, Contact::AREA);
            self.hit(&shock, target, Contact::AREA);
        }
    }

    /// A vine shield catches at whoever strikes, hit or miss.
    fn entangle_striker(&mut self, defender: &Profile, target: UnitId, attacker: UnitId) {
        if defender.has(Ability::VineShield) && self.stands(attacker) {
            self.trigger(target, Ability::VineShield);
            let vines = Blow {
                effect: Effect::Inflict([Condition::Entangled].into()),
                ..self
                    .blow_from(target, Ability::VineShield, 0)
                    .with(Flag::DefenceNegates)
            };
            self.hit(&vines, attacker, Contact::AREA);
        }
    }

    /// Rusty gear is damaged by one hit in four.
    pub(super) fn wear_if_rusty(&mut self, unit: UnitId, damage: Condition) {
        if self.is(unit, Condition::Rusty)
            && !self.is(unit, damage)
            && self.roll(unit, Chance::Suffer(damage), 25)
        {
            self.inflict(unit, damage);
        }
    }
}
