//! Whose doing a harm is, where its event names no unit: exhaustion, a fire that burns on, a swarm.
//!
//! It is read from the events before, so an old replay is judged as a new battle is.

use std::collections::BTreeMap;

use super::{Cause, Entry, Event, HarmSource, Scene};
use crate::battle::magic::{MagicEvent, SpellId};
use crate::battle::{Ability, Condition, Effect, Side, Tick, UnitId};

#[derive(Clone, Debug, Default)]
pub(super) struct Blame {
    /// The latest blow to land, and the latest thing to tire a unit.
    struck: Option<RecentAttack>,
    tired: Option<RecentAttack>,
    /// The side whose blow gave a unit a condition that it still has.
    conditions: BTreeMap<(UnitId, Condition), Side>,
    /// The side that last cast each spell.
    casters: BTreeMap<SpellId, Side>,
    /// What last hurt each unit, by its number.
    hurts: Vec<Option<(HarmSource, Side)>>,
}

#[derive(Clone, Copy, Debug)]
struct RecentAttack {
    tick: Tick,
    victim: UnitId,
    source: HarmSource,
    side: Side,
}

impl RecentAttack {
    fn is_on(&self, victim: UnitId, tick: Tick) -> bool {
        (self.victim, self.tick) == (victim, tick)
    }
}

impl Blame {
    /// Takes in an entry, before `scene` does.
    pub fn note(&mut self, &Entry { tick, ref event }: &Entry, scene: &Scene) {
        let attack = |victim, source, side| RecentAttack {
            tick,
            victim,
            source,
            side,
        };
        match *event {
            Event::Wound(ref wound) => {
                let side = self.for_harm(wound.target, wound.cause, tick, scene);
                self.struck = Some(attack(wound.target, wound.cause.source, side));
                if wound.effect == Effect::Fatigue {
                    self.tired = self.struck;
                }
            }
            Event::Fatigue {
                unit,
                source: Some(source),
                ..
            } if !(self.tired)
                .is_some_and(|last| last.is_on(unit, tick) && last.source == source) =>
            {
                let side = match source {
                    HarmSource::Condition(condition) => self.for_condition(unit, condition, scene),
                    _ => side_of(unit, scene),
                };
                self.tired = Some(attack(unit, source, side));
            }
            Event::Condition {
                unit,
                condition,
                gained,
            } => match self.struck.filter(|blow| gained && blow.is_on(unit, tick)) {
                Some(blow) => _ = self.conditions.insert((unit, condition), blow.side),
                None => _ = self.conditions.remove(&(unit, condition)),
            },
            Event::Hurt(ref hurt) => {
                let (by, source, place) = (hurt.by, hurt.source, hurt.unit.0 as usize);
                let side = self.for_harm(hurt.unit, Cause { by, source }, tick, scene);
                self.hurts.resize(scene.units.len(), None);
                self.hurts[place] = Some((source, side));
            }
            Event::Magic(ref magic) => {
                if let MagicEvent::Cast { caster, spell, .. } = **magic {
                    self.casters.insert(spell, side_of(caster, scene));
                }
            }
            _ => {}
        }
    }

    /// The side behind a loss of hit points. What no enemy did counts as the victim's own side's.
    pub fn for_harm(&self, victim: UnitId, cause: Cause, tick: Tick, scene: &Scene) -> Side {
        let own = side_of(victim, scene);
        match (cause.by, cause.source) {
            (Some(by), _) => side_of(by, scene),
            (None, HarmSource::Exhaustion) => {
                let tired = self.tired.filter(|attack| attack.is_on(victim, tick));
                tired.map_or(own, |attack| attack.side)
            }
            (None, HarmSource::Condition(condition)) => {
                self.for_condition(victim, condition, scene)
            }
            (None, HarmSource::Spell(spell)) => *self.casters.get(&spell).unwrap_or(&own.enemy()),
            (None, HarmSource::Ability(Ability::LandDamage | Ability::WaterDamage)) => own,
            (None, HarmSource::TurnLimit) => own,
            (None, HarmSource::Weapon(_) | HarmSource::Ability(_) | HarmSource::NoEscape) => {
                own.enemy()
            }
        }
    }

    pub fn for_death(&self, victim: UnitId, cause: Cause, tick: Tick, scene: &Scene) -> Side {
        let hurt = self.hurts.get(victim.0 as usize).copied().flatten();
        match (cause.by, cause.source, hurt) {
            (None, source, Some((last, side))) if source == last => side,
            (None, HarmSource::Ability(Ability::Undying), Some((_, side))) => side,
            // A spell that kills with no wound and no caster is being paid for in blood.
            (None, HarmSource::Spell(_), _) => side_of(victim, scene),
            _ => self.for_harm(victim, cause, tick, scene),
        }
    }

    fn for_condition(&self, victim: UnitId, condition: Condition, scene: &Scene) -> Side {
        let own = side_of(victim, scene);
        match condition {
            Condition::Berserk | Condition::Dissolving => own,
            _ => *self
                .conditions
                .get(&(victim, condition))
                .unwrap_or(&own.enemy()),
        }
    }
}

fn side_of(unit: UnitId, scene: &Scene) -> Side {
    scene.units[unit.0 as usize].side
}
