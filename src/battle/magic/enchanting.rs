//! Battlefield enchantments at work, from their casting until their caster dies or leaves.

use std::collections::BTreeSet;

use bevy::prelude::Resource;

use super::landing::{self, Release};
use super::{Enchantment, MagicEvent, Paths, Pending, SpellEffect, SpellPart, special};
use crate::battle::{Ability, Blow, Contact, Fight, Light, Setup, Tick, UnitId};
use crate::set::Set;

const SWARM_TICKS: Tick = 5120;

/// The enchantments that hold the field, and what they keep track of.
#[derive(Resource, Clone, Debug, Default)]
pub struct Enchantments {
    active: Vec<ActiveEnchantment>,
    /// Since the start of the round.
    pub(super) recent_deaths: u32,
    /// Who stood under a burning wall at the last pulse, and whom it has ever hurt.
    pub(super) in_moat: Vec<UnitId>,
    pub(super) scorched: BTreeSet<UnitId>,
}

/// One part of a spell that holds the field.
#[derive(Clone, Debug)]
pub(super) struct ActiveEnchantment {
    release: Release,
    part: usize,
}

/// An [`ActiveEnchantment`] with its data looked up.
pub(super) struct ResolvedEnchantment<'w> {
    pub release: Release,
    pub part: &'w SpellPart,
    pub enchantment: &'w Enchantment,
    pub blow: Blow,
}

impl ActiveEnchantment {
    fn rule<'w>(&self, setup: &'w Setup) -> Option<ResolvedEnchantment<'w>> {
        let spell = &setup.magic[self.release.spell];
        let part = &spell.parts[self.part];
        let SpellEffect::Enchant(enchantment) = &part.work else {
            return None;
        };
        Some(ResolvedEnchantment {
            release: self.release,
            part,
            enchantment,
            blow: self.release.blow(spell, part),
        })
    }

    fn is(&self, release: &Release) -> bool {
        (self.release.spell, self.release.side) == (release.spell, release.side)
    }
}

impl Enchantments {
    pub(super) fn is_empty(&self) -> bool {
        self.active.is_empty()
    }

    pub(super) fn resolved<'a>(
        &self,
        setup: &'a Setup,
    ) -> impl Iterator<Item = ResolvedEnchantment<'a>> {
        self.active
            .iter()
            .filter_map(move |active| active.rule(setup))
    }
}

fn rules<'w>(fight: &Fight<'w>) -> Vec<ResolvedEnchantment<'w>> {
    fight.enchantments.resolved(fight.setup()).collect()
}

/// Whether the caster's side has this enchantment up already.
pub(super) fn holds(fight: &Fight, release: &Release) -> bool {
    fight
        .enchantments
        .active
        .iter()
        .any(|active| active.is(release))
}

pub(super) fn begin(fight: &mut Fight, release: &Release, part: usize) {
    let repeated = fight
        .enchantments
        .active
        .iter()
        .any(|active| active.is(release) && active.part == part);
    if repeated || !fight.on_field(release.caster) {
        return;
    }
    if !holds(fight, release) {
        let look = fight.setup().magic[release.spell].look();
        fight.log_magic(|| MagicEvent::Enchant {
            caster: release.caster,
            spell: release.spell,
            look,
        });
    }
    let active = ActiveEnchantment {
        release: *release,
        part,
    };
    let Some(rule) = active.rule(fight.setup()) else {
        return;
    };
    fight.enchantments.active.push(active.clone());
    match rule.enchantment {
        Enchantment::Weather(_) | Enchantment::Light(_) => change_sky(fight),
        Enchantment::Grants(_) => fight
            .unit_ids()
            .for_each(|unit| grant_traits(fight, &rule, unit)),
        Enchantment::Swarm => fight.postpone(SWARM_TICKS, Pending::Swarm(active, None)),
        _ => {}
    }
}

/// Ends all that `caster` was holding up.
pub(super) fn end(fight: &mut Fight, caster: UnitId) {
    let ended: Vec<ActiveEnchantment> = fight
        .enchantments
        .active
        .extract_if(.., |active| active.release.caster == caster)
        .collect();
    let mut last = None;
    for rule in ended
        .iter()
        .filter_map(|active| active.rule(fight.setup()))
        .collect::<Vec<_>>()
    {
        let spell = rule.release.spell;
        if last.replace(spell) != Some(spell) {
            fight.log_magic(|| MagicEvent::EnchantmentEnds { caster, spell });
        }
        match rule.enchantment {
            Enchantment::Weather(_) | Enchantment::Light(_) => change_sky(fight),
            Enchantment::Grants(_) => revoke_traits(fight, fight.setup().magic.spell_name(spell)),
            _ => {}
        }
    }
}

fn change_sky(fight: &mut Fight) {
    let (mut weather, mut lights) = (Set::EMPTY, Vec::new());
    for rule in rules(fight) {
        match *rule.enchantment {
            Enchantment::Weather(added) => weather.insert(added),
            Enchantment::Light(light) => lights.push(light),
            _ => {}
        }
    }
    let light = if lights.contains(&Light::Day) {
        Some(Light::Day)
    } else {
        lights.into_iter().max()
    };
    fight.set_sky(weather, light);
}

fn grant_traits(fight: &mut Fight, rule: &ResolvedEnchantment, unit: UnitId) {
    let Enchantment::Grants(granted) = rule.enchantment else {
        return;
    };
    if fight.on_field(unit)
        && fight.affects(&rule.blow, unit)
        && !granted
            .spared()
            .is_some_and(|spared| fight.profile(unit).has(spared))
    {
        landing::add_to_boon(
            fight,
            unit,
            fight.setup().magic.spell_name(rule.release.spell),
            granted.traits.clone(),
        );
    }
}

/// Takes an enchantment's traits from everyone. If the other side holds the same one, they are granted again.
fn revoke_traits(fight: &mut Fight, name: &str) {
    for unit in fight.unit_ids() {
        if fight.on_field(unit) && fight.has_boon(unit, name) {
            fight.revoke(unit, name);
            grant_to_newcomer(fight, unit);
        }
    }
}

/// Gives a unit that has just come the traits of every enchantment.
pub(super) fn grant_to_newcomer(fight: &mut Fight, unit: UnitId) {
    rules(fight)
        .iter()
        .for_each(|rule| grant_traits(fight, rule, unit));
}

/// A mage's paths with what the field adds. Two castings of one spell count once.
pub(super) fn boost(fight: &Fight, unit: UnitId, mut paths: Paths) -> Paths {
    let mut counted = Vec::new();
    for rule in rules(fight) {
        let Enchantment::Boost(boost) = rule.enchantment else {
            continue;
        };
        if fight.affects(&rule.blow, unit) && !counted.contains(&rule.release.spell) {
            counted.push(rule.release.spell);
            let raised = paths.boosted(boost.paths).iter();
            paths = raised
                .map(|(path, level)| {
                    (
                        path,
                        level.min(boost.up_to.unwrap_or(level)).max(paths[path]),
                    )
                })
                .collect();
        }
    }
    paths
}

/// Whether turbulence tears apart the spell that `caster` is releasing.
pub(super) fn disrupts(fight: &mut Fight, caster: UnitId) -> bool {
    let found = rules(fight)
        .into_iter()
        .find(|rule| *rule.enchantment == Enchantment::Turbulence);
    found.is_some_and(|rule| {
        fight.affects(&rule.blow, caster) && !fight.resists(caster, rule.blow.by, 0, None)
    })
}

pub(super) fn on_wound(fight: &mut Fight, unit: UnitId) {
    for rule in rules(fight) {
        if let Enchantment::BloodScent(percent, summons) = rule.enchantment
            && fight.profile(unit).is_alive()
            && fight.dice.chance((*percent).into())
        {
            special::summon(fight, &rule.release, summons, 1);
        }
    }
}

pub(super) fn on_death(fight: &mut Fight, unit: UnitId) {
    fight.enchantments.recent_deaths += 1;
    if fight.haunt(unit) {
        return;
    }
    for rule in rules(fight) {
        if let Enchantment::RaisesFallen(percent) = rule.enchantment
            && fight.dice.chance((*percent).into())
            && fight.raise(unit, rule.release.side)
        {
            return;
        }
    }
}

/// The swarm's turn to bite. It keeps its `victim` for as long as that lasts.
pub(super) fn swarm(fight: &mut Fight, active: ActiveEnchantment, victim: Option<UnitId>) {
    let held =
        fight.enchantments.active.iter().any(|other| {
            other.release.caster == active.release.caster && other.is(&active.release)
        });
    let Some(rule) = active.rule(fight.setup()).filter(|_| held) else {
        return;
    };
    // It has no source, so nothing can be turned back on its caster.
    let blow = Blow {
        by: None,
        ..rule.blow
    };
    let victim = victim.filter(|&unit| fight.on_field(unit)).or_else(|| {
        let prey: Vec<UnitId> = fight
            .unit_ids()
            .filter(|&unit| fight.on_field(unit) && fight.affects(&blow, unit))
            .collect();
        let undead: Vec<UnitId> = prey
            .iter()
            .copied()
            .filter(|&unit| fight.profile(unit).has(Ability::Undead))
            .collect();
        fight
            .dice
            .pick(if undead.is_empty() { &prey } else { &undead })
            .copied()
    });
    if let Some(unit) = victim {
        fight.hit(&blow, unit, Contact::AREA);
    }
    fight.postpone(SWARM_TICKS, Pending::Swarm(active, victim));
}
