//! Gaining and losing conditions: immunities, timers and escapes.

use std::collections::BTreeMap;

use bevy::prelude::Resource;

use super::{Blow, Contact, Fight, PULSE, Presence, ROUND, Tick, UnitId};
use crate::battle::{
    Ability, Chance, Condition, ContestKind, DamageKind, Event, Flag, Footing, HarmSource, Loadout,
    Score, ScoreLabel, Stat, Terrain,
};

/// The points of ice that first encase a unit.
const ICE: i32 = 10;

/// The few units with a condition that runs out, and the few with poison in them.
#[derive(Resource, Clone, Debug, Default)]
pub struct Timers {
    ticks_left: BTreeMap<(UnitId, Condition), Tick>,
    /// Who last poisoned each unit, to be credited if it dies of it.
    pub(super) poisoners: BTreeMap<UnitId, UnitId>,
}

pub fn run_timers(mut fight: Fight) {
    let mut expired = Vec::new();
    fight.timers.ticks_left.retain(|&key, ticks| {
        *ticks = ticks.saturating_sub(PULSE);
        expired.extend((*ticks == 0).then_some(key));
        *ticks > 0
    });
    for (unit, condition) in expired {
        if fight.on_field(unit) {
            fight.cure(unit, condition);
            if condition == Condition::Petrified && !fight.resists(unit, None, 0, None) {
                fight.kill(unit, None, HarmSource::Condition(condition));
            }
        }
    }
}

pub fn try_to_escape(mut fight: Fight) {
    fight.for_each_on_field(|fight, unit| {
        for condition in fight.conditions(unit).iter() {
            if fight.on_field(unit) && fight.escapes(unit, condition) {
                fight.cure(unit, condition);
                if condition == Condition::FireBound {
                    let flames =
                        Blow::new(HarmSource::Condition(condition), None, fight.side(unit), 3);
                    fight.hit(
                        &flames
                            .with(Flag::Magic)
                            .negating()
                            .of_kind(DamageKind::Fire),
                        unit,
                        Contact::AREA,
                    );
                }
            }
        }
    });
}

impl Fight<'_, '_> {
    pub fn is_immune(&self, unit: UnitId, condition: Condition) -> bool {
        let profile = self.profile(unit);
        let granted_chill =
            || profile.has(Ability::ChillAura) && !self.unit_type(unit).has(Ability::ChillAura);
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
                        .any(|wielded| self.setup().weapons[wielded.id].can_rust())
            }
            Condition::Berserk => {
                profile.mindless
                    || self
                        .conditions(unit)
                        .any([Condition::Unconscious, Condition::Routing])
            }
            _ => false,
        }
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

    /// The roll that a unit makes each round to be rid of a condition, if there is one.
    pub(super) fn escapes(&mut self, unit: UnitId, condition: Condition) -> bool {
        let profile = self.profile(unit);
        let strength = Score::new(ScoreLabel::Strength, profile.stat(Stat::Strength));
        let will = Score::new(
            ScoreLabel::MagicResistance,
            profile.stat(Stat::MagicResistance),
        );
        let (own, difficulty) = match condition {
            Condition::Webbed
            | Condition::Netted
            | Condition::Entangled
            | Condition::EarthGripped
                if profile.has(Ability::Teleport) =>
            {
                self.trigger(unit, Ability::Teleport);
                return true;
            }
            Condition::Asleep => return self.roll(unit, Chance::Recover(condition), 10),
            Condition::Encased => return self.chip_ice(unit, strength),
            Condition::Webbed | Condition::Slimed => (strength, 22),
            Condition::Netted => (strength, 20),
            Condition::EarthGripped => (strength, 23),
            Condition::Entangled => (strength, 19),
            Condition::Fettered => (will, 20),
            Condition::Desiccated => (will, 22),
            Condition::FireBound => (self.morale_of(unit), 21),
            _ => return false,
        };
        let mut against = Score::new(ScoreLabel::Difficulty, difficulty);
        if condition == Condition::Entangled {
            let terrain = self.setup().level.terrain;
            against.add(
                ScoreLabel::Terrain,
                self.scales.growth + i32::from(terrain == Terrain::Forest)
                    - i32::from(terrain == Terrain::Waste),
            );
        }
        let own = own.rolled(&mut self.dice);
        self.contest(unit, None, ContestKind::Escape(condition), own, against)
    }

    /// What strength and dice have over 12 comes off the ice.
    fn chip_ice(&mut self, unit: UnitId, strength: Score) -> bool {
        const HARDNESS: i32 = 12;
        let (own, ice) = (strength.rolled(&mut self.dice), self.health(unit).ice);
        self.health_mut(unit).ice -= (own.total() - HARDNESS).clamp(0, ice);
        self.contest(
            unit,
            None,
            ContestKind::Escape(Condition::Encased),
            own,
            Score::new(ScoreLabel::Difficulty, HARDNESS - 1).plus(ScoreLabel::Ice, ice),
        )
    }
}
