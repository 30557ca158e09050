//! What spells do that no weapon can: summoning, chains, duels, and meddling with place and time.

use arrayvec::ArrayVec;

use super::landing::{Release, add_to_boon};
use super::{
    Creature, MagicChance, MagicEvent, Path, Pending, Spell, SpellEffect, SummonPlace, Summons,
    items_of, mage,
};
use crate::battle::{
    self, Ability, Blow, Cause, Condition, Contact, Fight, HarmSource, Role, Side, Tick, Trait,
    UnitEnd, UnitId,
};
use crate::dice::Dice;

const CHAIN_JUMP_TICKS: Tick = 120;
/// The percent chance that a chain goes on after each hit.
const CHAIN_GOES_ON: i32 = 80;
/// Five rounds of the caster's own time, at ten times the speed of the world.
const TIME_STOP_TICKS: Tick = 3750;
const HORROR_MARKS: &str = "Horror marks";

/// Works one of the rarer things on a unit that the spell has reached.
pub(super) fn work(
    fight: &mut Fight,
    release: &Release,
    work: &SpellEffect,
    amount: i32,
    unit: UnitId,
) {
    let (spell, by) = (release.spell, Some(release.caster));
    if *work != SpellEffect::Duel {
        fight.log_magic(|| MagicEvent::Touch { unit, spell });
    }
    match work {
        SpellEffect::Duel => duel(fight, release, unit),
        SpellEffect::Blink => blink(fight, unit, amount),
        SpellEffect::Polymorph(_) if fight.has(unit, Ability::PolymorphImmune) => {
            fight.trigger(unit, Ability::PolymorphImmune);
        }
        SpellEffect::Polymorph(name) => {
            if let Some(kind) = fight.setup().units.id(name) {
                fight.polymorph(unit, kind);
            }
        }
        SpellEffect::SendHome => fight.send_home(unit),
        SpellEffect::Banish => {
            let source = HarmSource::Spell(spell);
            fight.die(unit, Cause { by, source });
            let path = fight.setup().magic[spell].path.0;
            fight.fate_notes.note_end(unit, UnitEnd::Banished(path));
        }
        SpellEffect::Overflow => overflow(fight, release, amount, unit),
        SpellEffect::HorrorMark => mark(fight, unit, amount),
        SpellEffect::HellPact if !fight.magic.pacts.contains(&unit) => fight.magic.pacts.push(unit),
        _ => {}
    }
}

pub(super) fn summon(fight: &mut Fight, release: &Release, summons: &Summons, count: i32) {
    /// After so many have found no room, the rest do not try.
    const MAX_FAILURES: u8 = 8;
    let (mut failures, mut failed) = (0, None);
    let mut count = count.clamp(0, Spell::MAX_SUMMONED.into()) as u32;
    if summons.who == Creature::Any(Role::Soulless) {
        count = fight.use_corpses(count);
    }
    let mut missing = count;
    for _ in 0..count {
        let kind = match &summons.who {
            Creature::Unit(name) => fight.setup().units.id(name),
            Creature::Any(role) => fight.role(*role),
            Creature::OneOf(names) => {
                (fight.dice.pick(names)).and_then(|name| fight.setup().units.id(name))
            }
        };
        let side = if summons.wild {
            Side::Wild
        } else {
            release.side
        };
        let near = match summons.at {
            // In front, where they are of use.
            SummonPlace::Near => fight.field().clamp(
                fight
                    .square(release.caster)
                    .offset((release.side.forward(), 0)),
            ),
            SummonPlace::Edge => fight.edge_square(),
            SummonPlace::Anywhere => fight.random_square(),
        };
        let Some(kind) = kind else { return };
        let request = battle::SummonRequest {
            kind,
            side,
            near,
            commander: false,
            by: Some(release.caster),
        };
        if fight.summon(request).is_some() {
            missing -= 1;
            continue;
        }
        (failures, failed) = (failures + 1, Some(request));
        if failures == MAX_FAILURES {
            break;
        }
    }
    if let Some(request) = failed {
        fight.note_not_placed(request, missing);
    }
}

/// Strikes one link of a chain, perhaps sets the next going, and returns what it dealt.
pub(super) fn chain(fight: &mut Fight, blow: &Blow, unit: UnitId, contact: Contact) -> i32 {
    let square = fight.square(unit);
    let dealt = fight.hit(blow, unit, contact);
    if fight.dice.chance(CHAIN_GOES_ON) {
        fight.postpone(CHAIN_JUMP_TICKS, Pending::Jump(*blow, unit, square));
    }
    dealt
}

/// Takes a chain from its `last` victim to a random one within one square, or else within two.
pub(super) fn jump(fight: &mut Fight, blow: &Blow, last: UnitId, from: battle::Square) {
    let within = |reach: i32| -> ArrayVec<UnitId, 150> {
        let squares = from
            .block(reach)
            .filter(|&square| from.distance(square) <= reach);
        squares
            .flat_map(|square| fight.grid.units(square))
            .copied()
            .filter(|&unit| unit != last)
            .collect()
    };
    let victims = Some(within(1))
        .filter(|near| !near.is_empty())
        .unwrap_or_else(|| within(2));
    if let (Some(&unit), HarmSource::Spell(spell)) = (fight.dice.pick(&victims), blow.source) {
        let to = fight.square(unit);
        fight.log_magic(|| MagicEvent::Jump {
            unit,
            spell,
            from,
            to,
        });
        chain(fight, blow, unit, Contact::AREA);
    }
}

/// A mage's Astral without items, buffs or the communion, or 0 if it has no mind to duel with.
fn bare_astral(fight: &Fight, unit: UnitId) -> u8 {
    if fight.profile(unit).mindless || mage::paths(fight, unit)[Path::Astral] == 0 {
        return 0;
    }
    let roster = &fight.setup().roster;
    let items = fight
        .commander(unit)
        .into_iter()
        .flat_map(|commander| items_of(commander, roster));
    let level = fight.profile(unit).paths[Path::Astral];
    items
        .fold(level, |level, (_, item)| {
            level.saturating_sub(item.boost[Path::Astral])
        })
        .max(1)
}

fn duel(fight: &mut Fight, release: &Release, target: UnitId) {
    let (caster, spell) = (release.caster, release.spell);
    let levels = [caster, target].map(|unit| bare_astral(fight, unit));
    if levels.contains(&0) || !fight.on_field(caster) {
        return;
    }
    let rolls = [fight.dice.die(6), fight.dice.die(6)];
    fight.log_magic(|| MagicEvent::Duel {
        caster,
        target,
        levels,
        rolls,
    });
    let [own, other] = [0, 1].map(|n| i32::from(levels[n]) + rolls[n]);
    if own >= other {
        fight.kill(target, Some(caster), HarmSource::Spell(spell));
    }
    if other >= own {
        fight.kill(caster, Some(target), HarmSource::Spell(spell));
    }
}

fn blink(fight: &mut Fight, unit: UnitId, reach: i32) {
    let (from, field) = (fight.square(unit), fight.field());
    let squares = from
        .block(reach.min(field.length))
        .filter(|&square| field.contains(square) && from.distance(square) <= reach);
    let squares: Vec<_> = squares.collect();
    if let Some(&square) = fight.dice.pick(&squares) {
        fight.teleport(unit, square);
    }
}

fn overflow(fight: &mut Fight, release: &Release, amount: i32, unit: UnitId) {
    let chance = 40 + 5 * (i32::from(release.level) - 3);
    if fight.roll_magic(unit, MagicChance::Overflow, chance) {
        fight.kill(unit, Some(release.caster), HarmSource::Spell(release.spell));
    } else {
        fight.heal(unit, amount);
        super::landing::grant(
            fight,
            release.spell,
            unit,
            &[Trait::Strength(4), Trait::Berserking],
            0,
        );
    }
}

/// The horror marks that a unit has gained in this battle.
pub fn marks_gained(fight: &Fight, unit: UnitId) -> i32 {
    let boons = &fight.profile(unit).loadout.boons;
    let held = boons
        .iter()
        .filter(|boon| boon.name == HORROR_MARKS)
        .flat_map(|boon| &boon.traits);
    held.map(|held| i32::from(held.parts().1)).sum()
}

fn mark(fight: &mut Fight, unit: UnitId, more: i32) {
    let marks = marks_gained(fight, unit) + more;
    add_to_boon(
        fight,
        unit,
        HORROR_MARKS,
        vec![Trait::HorrorMarks(marks.min(999) as i16)],
    );
}

/// Rolls how great a horror it is that comes for a unit with so many marks.
pub fn horror_for(dice: &mut Dice, marks: i32) -> Role {
    let per_mille = 15 + 20 * marks;
    if dice.die(1000) > per_mille {
        Role::LesserHorror
    } else if dice.die(1000) > per_mille / 10 {
        Role::GreaterHorror
    } else {
        Role::DoomHorror
    }
}

/// Rolls for a horror to come for each unit that has made a pact.
pub(super) fn roll_pact_horrors(fight: &mut Fight) {
    for unit in fight.magic.pacts.clone() {
        let marks = fight.profile(unit).of(Ability::HorrorMarks);
        if !fight.roll_magic(unit, MagicChance::Horror, 20 + 2 * marks) {
            continue;
        }
        let role = horror_for(fight.dice, marks);
        let offset = (fight.dice.range(-2..=2), fight.dice.range(-2..=2));
        let near = fight.field().clamp(fight.square(unit).offset(offset));
        if let Some(kind) = fight.role(role) {
            fight.summon(battle::SummonRequest {
                kind,
                side: Side::Wild,
                near,
                commander: false,
                by: None,
            });
        }
    }
}

/// A new stop replaces the old.
pub(super) fn stop_time(fight: &mut Fight, caster: UnitId) {
    if let Some(earlier) = fight
        .magic
        .time_stopper
        .replace(caster)
        .filter(|&earlier| fight.on_field(earlier))
    {
        fight.cure(earlier, Condition::OutOfTime);
    }
    fight.inflict_for(caster, Condition::OutOfTime, TIME_STOP_TICKS);
}
