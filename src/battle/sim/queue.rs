//! The wounds and other changes that systems cause, and the one system that applies them.
//!
//! Any of them may kill, move or summon a unit, which takes the whole [`Fight`]. Queuing them lets every
//! other system borrow only what it reads and writes.

use bevy::prelude::{Deref, DerefMut, Res, ResMut, Resource};

use super::{Blow, Contact, Fight, Presence, UnitId, WholeBattle};
use crate::battle::{Cause, Chance, Condition, HarmSource, Square, magic};

/// Something that is to befall one unit.
#[derive(Clone, Debug)]
pub enum UnitEffect {
    /// A blow to its whole square.
    Hit(Blow),
    /// Damage with no roll.
    Harm(i32, Cause),
    Kill(HarmSource),
    Tire(i32, HarmSource),
    Heal(i32),
    Refresh(i32),
    Inflict(Condition),
    Cure(Condition),
    /// The percent chance of a cure, rolled once the harm before it is done.
    MayRecover(Condition, i32),
}

#[derive(Clone, Debug)]
pub enum Queued {
    Unit(UnitId, UnitEffect),
    /// Hits everyone on the squares.
    Blast(Blow, Vec<Square>),
    /// Hits one unit on the square.
    Missile(Blow, Square),
    Reinforcements(magic::Reinforcements),
}

/// First in, first applied. It is empty between schedules, so no snapshot holds it.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct EffectQueue(Vec<Queued>);

impl EffectQueue {
    pub fn add(&mut self, unit: UnitId, effect: UnitEffect) {
        self.0.push(Queued::Unit(unit, effect));
    }

    pub fn hit_all(&mut self, units: &[UnitId], blow: Blow) {
        units
            .iter()
            .for_each(|&unit| self.add(unit, UnitEffect::Hit(blow)));
    }
}

pub fn has_effects(queue: Res<EffectQueue>) -> bool {
    !queue.is_empty()
}

pub fn apply_effects(mut queue: ResMut<EffectQueue>, mut battle: WholeBattle) {
    battle.fight().apply_queue(&mut queue);
}

impl Fight<'_> {
    pub(super) fn apply_queue(&mut self, queue: &mut EffectQueue) {
        for queued in queue.drain(..) {
            match queued {
                // What came earlier in the queue may have killed it.
                Queued::Unit(unit, _) if self.position(unit).presence == Presence::Dead => {}
                Queued::Unit(unit, effect) => self.apply_to(unit, effect),
                Queued::Blast(blow, squares) => self.blast(&blow, &squares),
                Queued::Missile(blow, square) => {
                    if let Some((unit, contact)) = self.missile_target(&blow, square) {
                        self.hit(&blow, unit, contact);
                    }
                }
                Queued::Reinforcements(reinforcements) => reinforcements.arrive(self),
            }
        }
    }

    fn apply_to(&mut self, unit: UnitId, effect: UnitEffect) {
        match effect {
            UnitEffect::Hit(blow) => _ = self.hit(&blow, unit, Contact::AREA),
            UnitEffect::Harm(amount, Cause { by, source }) => self.harm(unit, amount, by, source),
            UnitEffect::Kill(source) => self.kill(unit, None, source),
            UnitEffect::Tire(amount, source) => self.tire(unit, amount, source),
            UnitEffect::Heal(amount) => _ = self.heal(unit, amount),
            UnitEffect::Refresh(amount) => self.refresh(unit, amount),
            UnitEffect::Inflict(condition) => self.inflict(unit, condition),
            UnitEffect::Cure(condition) => self.cure(unit, condition),
            UnitEffect::MayRecover(condition, percent) => {
                if percent >= 100 || self.roll(unit, Chance::Recover(condition), percent) {
                    self.cure(unit, condition);
                }
            }
        }
    }
}
