//! Communions: masters gain levels from their slaves, who bear a share of the fatigue.

use super::cost::{CastCost, in_communion, slave_fatigue, slave_share};
use super::{MagicEvent, SpellId, mage};
use crate::battle::{Ability, Condition, Fight, HarmSource, UnitId};

/// A side's one communion.
#[derive(Clone, Debug, Default)]
pub(super) struct Communion {
    masters: Vec<UnitId>,
    slaves: Vec<UnitId>,
}

impl Communion {
    /// The slaves that serve `unit`: none unless it is a master.
    pub fn slaves_of(&self, unit: UnitId) -> &[UnitId] {
        if self.masters.contains(&unit) {
            &self.slaves
        } else {
            &[]
        }
    }

    pub fn is_slave(&self, unit: UnitId) -> bool {
        self.slaves.contains(&unit)
    }

    pub fn has(&self, unit: UnitId) -> bool {
        self.is_slave(unit) || self.masters.contains(&unit)
    }
}

/// Enrols a mage whose traits make it a master or a slave, or anyone who is born a slave. Its first role is its last.
pub(super) fn join(fight: &mut Fight, unit: UnitId) {
    let profile = fight.profile(unit);
    let (master, slave) = (
        profile.has(Ability::CommunionMaster),
        profile.has(Ability::CommunionSlave),
    );
    let is_mage = fight.is_commander(unit) && !mage::paths(fight, unit).is_empty();
    let is_born_slave = fight.unit_type(unit).has(Ability::CommunionSlave);
    let master = master && !is_born_slave;
    if !(is_born_slave || is_mage && (master || slave)) {
        return;
    }
    let side = fight.side(unit);
    let communion = fight.magic.communion_mut(side);
    if communion.has(unit) {
        return;
    }
    if master {
        &mut communion.masters
    } else {
        &mut communion.slaves
    }
    .push(unit);
    let slaves = communion.slaves.len() as u32;
    fight.log_magic(|| MagicEvent::JoinCommunion {
        unit,
        master,
        slaves,
    });
}

/// Takes a unit out of whichever communion it is in. The last master to go frees the slaves.
pub(super) fn leave(fight: &mut Fight, unit: UnitId) {
    let Some(communion) = fight
        .magic
        .communions
        .iter_mut()
        .find(|communion| communion.has(unit))
    else {
        return;
    };
    let was_master = !communion.is_slave(unit);
    communion.masters.retain(|&master| master != unit);
    communion.slaves.retain(|&slave| slave != unit);
    let ended = was_master && communion.masters.is_empty();
    if ended {
        communion.slaves.clear();
    }
    let slaves = communion.slaves.len() as u32;
    fight.log_magic(|| MagicEvent::LeaveCommunion {
        unit,
        slaves,
        ended,
    });
}

/// Hands each of a master's slaves its part of a spell's fatigue, awake or not.
pub(super) fn share_fatigue(fight: &mut Fight, master: UnitId, spell: SpellId, cost: &CastCost) {
    let slaves = fight
        .magic
        .communion(fight.side(master))
        .slaves_of(master)
        .to_vec();
    let level = |fight: &Fight, unit| {
        in_communion(
            mage::paths(fight, unit)[cost.gems.path],
            slaves.len() as u32,
        )
    };
    let master_level = level(fight, master);
    for &slave in &slaves {
        let slave_level = level(fight, slave);
        let tenths = slave_share(cost.share, slave_level, master_level);
        let fatigue = slave_fatigue(tenths, fight.dice.range(0..=9));
        fight.log_magic(|| MagicEvent::SlaveFatigue {
            slave,
            master,
            spell,
            share: cost.share,
            slave_level,
            master_level,
            tenths,
            fatigue,
        });
        fight.tire(slave, fatigue, HarmSource::Spell(spell));
        // A chorus needs breath: its singers drop out before the fatigue can kill them.
        if fight.profile(slave).has(Ability::Spellsinger)
            && fight.conditions(slave).has(Condition::Unconscious)
        {
            leave(fight, slave);
        }
    }
}
