//! Battlefield enchantments at work, from their casting until their caster dies or leaves.

use super::landing::{self, Release};
use super::{
    Arrivals, Enchantment, MagicChance, MagicEvent, Paths, Pending, Rate, SpellEffect, SpellPart,
    Strikes, special,
};
use crate::battle::{
    Ability, Blow, Condition, Contact, DamageKind, Effect, Fight, Flag, Light, Square, Terrain,
    Tick, UnitId, Weather,
};
use crate::set::Set;

const SWARM_TICKS: Tick = 5120;

/// One part of a spell that holds the field.
#[derive(Clone, Debug)]
pub(super) struct ActiveEnchantment {
    release: Release,
    part: usize,
}

/// An [`ActiveEnchantment`] with its data looked up.
struct ResolvedEnchantment<'w> {
    release: Release,
    part: &'w SpellPart,
    enchantment: &'w Enchantment,
    blow: Blow,
}

impl ActiveEnchantment {
    fn rule<'w>(&self, fight: &Fight<'w, '_>) -> Option<ResolvedEnchantment<'w>> {
        let spell = &fight.setup().magic[self.release.spell];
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

fn rules<'w>(fight: &Fight<'w, '_>) -> Vec<ResolvedEnchantment<'w>> {
    fight
        .magic
        .enchantments
        .iter()
        .filter_map(|active| active.rule(fight))
        .collect()
}

/// Whether the caster's side has this enchantment up already.
pub(super) fn holds(fight: &Fight, release: &Release) -> bool {
    fight
        .magic
        .enchantments
        .iter()
        .any(|active| active.is(release))
}

pub(super) fn begin(fight: &mut Fight, release: &Release, part: usize) {
    let repeated = fight
        .magic
        .enchantments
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
    let Some(rule) = active.rule(fight) else {
        return;
    };
    fight.magic.enchantments.push(active.clone());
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
        .magic
        .enchantments
        .extract_if(.., |active| active.release.caster == caster)
        .collect();
    let mut last = None;
    for rule in ended
        .iter()
        .filter_map(|active| active.rule(fight))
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

pub(super) fn pulse(fight: &mut Fight) {
    for rule in rules(fight) {
        match rule.enchantment {
            Enchantment::Strikes(strikes) => strike(fight, &rule, strikes),
            Enchantment::Moat => guard_wall(fight, &rule),
            _ => {}
        }
    }
}

fn strike(fight: &mut Fight, rule: &ResolvedEnchantment, strikes: &Strikes) {
    let field = fight.field();
    let count = match strikes.rate {
        Rate::Percent(percent) => field.length * field.width * i32::from(percent) / 100,
        Rate::Squares(squares) => squares.into(),
    } * if strikes.storm_doubles && fight.sky.has(Weather::Storm) {
        2
    } else {
        1
    };
    let mut blow = Blow {
        effect: strikes.effect,
        ..rule.blow
    };
    if strikes.climate_adds {
        let heat = fight.scales.heat;
        blow.amount += if rule.part.kinds.has(DamageKind::Cold) {
            -heat
        } else {
            heat
        }
        .max(0);
    }
    let mut squares: Vec<Square> = (0..count).map(|_| fight.random_square()).collect();
    if let Rate::Percent(_) = strikes.rate {
        // Nothing comes of an empty square, and the log need not hold hundreds of them.
        squares.retain(|&square| {
            fight
                .grid
                .units(square)
                .iter()
                .any(|&unit| fight.affects(&blow, unit))
        });
    }
    if strikes.missile {
        // Nobody dodges or parries what falls from an enchantment.
        let blow = blow.with(Flag::IgnoresShields);
        for square in squares {
            if let Some((unit, contact)) = fight.missile_target(&blow, square) {
                fight.hit(&blow, unit, contact);
            }
        }
    } else if strikes.effect == Effect::Refresh {
        let units: Vec<UnitId> = squares
            .iter()
            .flat_map(|&square| fight.grid.units(square))
            .copied()
            .collect();
        for unit in units {
            let amount = blow.amount + fight.dice.drn().total() - fight.dice.drn().total();
            if amount > 0 && fight.fatigue(unit) > 0 && fight.affects(&blow, unit) {
                fight.refresh(unit, amount);
            }
        }
    } else if !squares.is_empty() {
        fight.blast(&blow, &squares);
    }
}

/// Burns the enemies who have walked into the column before the wall since the last pulse.
fn guard_wall(fight: &mut Fight, rule: &ResolvedEnchantment) {
    let field = fight.field();
    let Some(wall) = field.wall else { return };
    let column = (0..field.width)
        .flat_map(|y| fight.grid.units(Square::new(wall - 1, y)))
        .copied();
    let inside: Vec<UnitId> = column
        .filter(|&unit| fight.side(unit) != rule.release.side)
        .collect();
    let before = std::mem::replace(&mut fight.magic.in_moat, inside.clone());
    let rain = fight.sky.has(Weather::Rain) || fight.sky.has(Weather::Storm);
    for unit in inside.into_iter().filter(|unit| !before.contains(unit)) {
        if fight.profile(unit).flies
            || fight.is_immune(unit, Condition::Burning)
            || rain && fight.roll_magic(unit, MagicChance::Doused, 50)
        {
            continue;
        }
        if fight.magic.scorched.insert(unit) {
            fight.hit(&rule.blow, unit, Contact::AREA);
        }
        if fight.on_field(unit) {
            fight.inflict(unit, Condition::Burning);
        }
    }
}

pub(super) fn round_start(fight: &mut Fight) {
    let deaths = std::mem::take(&mut fight.magic.recent_deaths);
    for rule in rules(fight) {
        match rule.enchantment {
            Enchantment::Arrivals(arrivals) => arrive(fight, &rule, arrivals, deaths),
            Enchantment::Frenzy(percent) => {
                for unit in fight.unit_ids() {
                    let calm = fight.on_field(unit)
                        && !fight.conditions(unit).any([
                            Condition::Berserk,
                            Condition::Routing,
                            Condition::Unconscious,
                        ]);
                    if calm
                        && fight.affects(&rule.blow, unit)
                        && fight.dice.chance((*percent).into())
                    {
                        fight.inflict(unit, Condition::Berserk);
                    }
                }
            }
            _ => {}
        }
    }
}

fn arrive(fight: &mut Fight, rule: &ResolvedEnchantment, arrivals: &Arrivals, deaths: u32) {
    let wilds = matches!(
        fight.setup().level.terrain,
        Terrain::Forest | Terrain::Mountain
    );
    let drawn = arrivals.per_deaths.map_or(0, |per| deaths / u32::from(per)) as i32;
    let count = rule.blow.amount * if arrivals.wilds_double && wilds { 2 } else { 1 } + drawn;
    special::summon(fight, &rule.release, &arrivals.of, count);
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
    fight.magic.recent_deaths += 1;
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
        fight.magic.enchantments.iter().any(|other| {
            other.release.caster == active.release.caster && other.is(&active.release)
        });
    let Some(rule) = active.rule(fight).filter(|_| held) else {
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
