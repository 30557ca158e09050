//! The last stages of the pipeline: other shapes, last acts, revivals and death.

use super::pipeline::{ANNIHILATING, Injury};
use super::{Blow, Fight, Presence, SummonRequest, UnitEnd, UnitId, WholeBattle};
use crate::battle::{
    Ability, Affliction, Cause, Chance, Effect, Event, Flag, HarmSource, Role, Side, magic,
};

/// A soul vessel has one chance in five each round to become its old self.
pub fn take_shape_again(mut battle: WholeBattle) {
    let mut fight = battle.fight();
    fight.for_each_on_field(|fight, unit| {
        if let Some(kind) = fight.identity(unit).true_form
            && fight.fatigue(unit) < 100
            && fight.roll(unit, Chance::TakeShape, 20)
        {
            fight.identity_mut(unit).true_form = None;
            fight
                .afflictions_mut(unit)
                .set
                .remove(Affliction::Feebleminded);
            fight.polymorph(unit, kind);
        }
    });
}

impl Fight<'_> {
    /// Whether it stands in a battle that is still being fought, where its death can touch others.
    pub(super) fn is_fighting(&self, unit: UnitId) -> bool {
        self.stands(unit) && self.clock.winner.is_none()
    }

    pub(super) fn may_revive(&self, unit: UnitId) -> bool {
        self.unit_type(unit).shapes.second.is_some()
            || [
                Ability::PhoenixPyre,
                Ability::ExtraLife,
                Ability::Reforming,
                Ability::SwarmBody,
            ]
            .into_iter()
            .any(|way| self.has(unit, way))
    }

    /// The value of an ability that works on death, if this wound calls on it.
    fn last_act(&self, injury: &Injury, ability: Ability) -> Option<i32> {
        let value = injury.profile.of(ability);
        let called = value > 0
            && injury.amount < ANNIHILATING
            && self.is_down(injury.unit)
            && self.is_fighting(injury.unit);
        called.then_some(value)
    }

    fn explode(&mut self, injury: &Injury, blow: Blow, area: i32) {
        if let HarmSource::Ability(ability) = blow.source {
            self.trigger(injury.unit, ability);
        }
        self.burst(&blow, self.square(injury.unit), area);
    }

    fn explode_in_fire(&mut self, injury: &Injury, ability: Ability, area: i32) {
        self.explode(
            injury,
            self.blow_from(injury.unit, ability, 10).piercing_fire(),
            area,
        );
    }

    /// Brings a fallen unit back with full hit points, at a price in fatigue.
    fn revive(&mut self, unit: UnitId, ability: Ability, fatigue: i32) {
        self.health_mut(unit).hp = 0;
        self.heal(unit, self.profile(unit).max_hp());
        self.tire(unit, fatigue, HarmSource::Ability(ability));
    }

    pub(super) fn shrink_or_grow(&mut self, injury: &mut Injury) {
        if !self.is_down(injury.unit) {
            self.shrink_or_grow_to_hp(injury.unit);
        }
    }

    pub(super) fn second_shape(&mut self, injury: &mut Injury) {
        /// Shapes can name each other, so one blow must not go round them for ever.
        const MAX_SHAPES: usize = 8;
        let unit = injury.unit;
        for _ in 0..MAX_SHAPES {
            let next = self
                .unit_type(unit)
                .shapes
                .second
                .as_ref()
                .filter(|_| self.is_down(unit) && injury.amount < ANNIHILATING);
            let Some(kind) = next.and_then(|name| self.setup().units.id(name)) else {
                return;
            };
            let excess = -self.hp(unit);
            self.change_shape(unit, kind, |max_hp| max_hp - excess);
            injury.profile = self.profile(unit).clone();
        }
    }

    pub(super) fn slay_soul(&mut self, injury: &mut Injury) {
        injury.soul_slain = injury.blow.flags.has(Flag::SlaysSoul) && self.is_down(injury.unit);
    }

    pub(super) fn phoenix_pyre(&mut self, injury: &mut Injury) {
        if self.last_act(injury, Ability::PhoenixPyre).is_some() {
            self.explode_in_fire(injury, Ability::PhoenixPyre, 50);
            if self.fatigue(injury.unit) < 100 && !injury.soul_slain {
                let (square, fatigue) = (self.random_square(), 30 + self.dice.open_die(20));
                self.teleport(injury.unit, square);
                self.revive(injury.unit, Ability::PhoenixPyre, fatigue);
            }
        }
    }

    pub(super) fn inner_fire(&mut self, injury: &mut Injury) {
        if self.last_act(injury, Ability::InnerFire).is_some() {
            let light = self
                .blow_from(injury.unit, Ability::InnerFire, 15)
                .negating()
                .with(Flag::Resisted)
                .with(Flag::OnlyUnholy);
            self.explode(injury, light, 35);
            self.update_profile(injury.unit, |loadout| {
                loadout.spent.push(Ability::InnerFire)
            });
        }
    }

    pub(super) fn death_explosion(&mut self, injury: &mut Injury) {
        if self.last_act(injury, Ability::DeathExplosion).is_some() {
            self.explode_in_fire(injury, Ability::DeathExplosion, 6);
        }
    }

    pub(super) fn deathfire(&mut self, injury: &mut Injury) {
        if let Some(area) = self.last_act(injury, Ability::Deathfire) {
            self.explode_in_fire(injury, Ability::Deathfire, area);
        }
    }

    pub(super) fn death_disease(&mut self, injury: &mut Injury) {
        if let Some(area) = self.last_act(injury, Ability::DeathDisease) {
            let blow = self
                .blow_from(injury.unit, Ability::DeathDisease, 0)
                .with(Flag::Resisted);
            self.explode(
                injury,
                Blow {
                    effect: Effect::Afflict([Affliction::Diseased].into()),
                    ..blow
                },
                area,
            );
        }
    }

    pub(super) fn deathwail(&mut self, injury: &mut Injury) {
        if let Some(area) = self.last_act(injury, Ability::Deathwail) {
            let blow = self
                .blow_from(injury.unit, Ability::Deathwail, 5)
                .negating()
                .with(Flag::Resisted)
                .with(Flag::SparesMindless);
            let penetration = injury.profile.of(Ability::Penetration);
            self.explode(
                injury,
                Blow {
                    effect: Effect::Paralyse,
                    penetration,
                    ..blow
                },
                area,
            );
        }
    }

    pub(super) fn extra_life(&mut self, injury: &mut Injury) {
        if self.last_act(injury, Ability::ExtraLife).is_some() && !injury.soul_slain {
            self.use_up(injury.unit, Ability::ExtraLife);
            self.revive(injury.unit, Ability::ExtraLife, 0);
        }
    }

    pub(super) fn horror_seed(&mut self, injury: &mut Injury) {
        if let Some(seed @ 2..) = self.last_act(injury, Ability::HorrorSeed) {
            self.use_up(injury.unit, Ability::HorrorSeed);
            if let Some(kind) = self.role(if seed >= 9 {
                Role::GreaterHorror
            } else {
                Role::LesserHorror
            }) {
                let near = self.square(injury.unit);
                self.summon(SummonRequest {
                    kind,
                    side: Side::Wild,
                    near,
                    commander: false,
                    by: Some(injury.unit),
                });
            }
        }
    }

    pub(super) fn reforming(&mut self, injury: &mut Injury) {
        if let Some(percent) = self.last_act(injury, Ability::Reforming)
            && self.fatigue(injury.unit) < 100
            && !injury.soul_slain
            && self.roll(injury.unit, Chance::Ability(Ability::Reforming), percent)
        {
            let fatigue = 6 + self.dice.open_die(6);
            self.trigger(injury.unit, Ability::Reforming);
            self.revive(injury.unit, Ability::Reforming, fatigue);
        }
    }

    pub(super) fn swarm_body(&mut self, injury: &mut Injury) {
        let unit = injury.unit;
        let Some(bugs) = self.last_act(injury, Ability::SwarmBody) else {
            return;
        };
        let (vessel, bug) = if self.under_water() {
            (Role::WaterSoulVessel, Role::WaterBug)
        } else {
            (Role::SoulVessel, Role::Bug)
        };
        if injury.soul_slain || self.identity(unit).true_form.is_some() {
            return;
        }
        let Some(vessel) = self.role(vessel) else {
            return;
        };
        self.trigger(unit, Ability::SwarmBody);
        self.identity_mut(unit).true_form = Some(injury.profile.kind);
        self.lose_items(unit);
        self.change_shape(unit, vessel, |max_hp| max_hp);
        self.afflict(unit, Affliction::Feebleminded);
        let side = self.side(unit);
        let scatter = (
            self.dice.range(-1..=1) - 2 * side.forward(),
            self.dice.range(-1..=1),
        );
        let (near, fatigue) = (self.square(unit), 6 + self.dice.open_die(6));
        self.teleport(unit, near.offset(scatter));
        for _ in 0..bugs {
            let hatched = self.role(bug).and_then(|kind| {
                self.summon(SummonRequest {
                    kind,
                    side,
                    near,
                    commander: false,
                    by: Some(unit),
                })
            });
            if hatched.is_none() {
                break;
            }
        }
        self.tire(unit, fatigue, HarmSource::Ability(Ability::SwarmBody));
    }

    /// The fallen die, and so does whoever has lost its last head and needs one.
    pub(super) fn death(&mut self, injury: &mut Injury) {
        let (unit, profile) = (injury.unit, self.profile(injury.unit));
        let needs_head = !profile.has(Ability::Inanimate) && !self.is_on_other_plane();
        let beheaded = needs_head && profile.is_beheaded();
        if !beheaded && !self.is_down(unit) {
            return;
        }
        let (lives_on, was_fighting) =
            (profile.has(Ability::LifeAfterDeath), self.is_fighting(unit));
        self.die(unit, injury.blow.cause());
        if injury.amount >= ANNIHILATING || injury.soul_slain {
            self.fate_notes.note_end(unit, UnitEnd::Annihilated);
        } else if was_fighting {
            if lives_on {
                self.raise(unit, self.side(unit));
            } else if injury.blow.flags.has(Flag::RaisesSlain) {
                self.raise(unit, injury.blow.side);
            }
        }
    }

    /// Death with no stage before it.
    pub fn die(&mut self, unit: UnitId, cause: Cause) {
        let presence = self.position(unit).presence;
        if presence == Presence::Dead {
            return;
        }
        self.lift(unit, Presence::Dead);
        self.credit_kill(unit, cause.by);
        self.note_death(unit, cause);
        self.log(|| Event::Death {
            unit,
            cause: Box::new(cause),
        });
        if presence.on_field() {
            self.curse_killer(unit, cause.by);
            magic::on_gone(self, unit);
        }
    }
}
