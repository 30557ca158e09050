//! What one part of a spell is expected to do to one unit, in tenths of a hit point.

use super::landing::{self, Release};
use super::{Path, SpellEffect, SpellPart, mage};
use crate::battle::{
    Ability, Blow, Condition, DamageKind, Effect, Fight, Flag, Profile, Stat, UnitId,
};

/// The mean of what one open roll exceeds another by, in tenths, given a lead of -10 to 0.
const MEAN_EXCESS: [i32; 11] = [1, 2, 2, 3, 4, 6, 8, 10, 13, 17, 21];
/// The percent chance that one open roll ties or beats another, given a lead of -10 to 0.
const TIES_OR_BEATS: [i32; 11] = [5, 6, 8, 11, 14, 18, 24, 30, 38, 46, 54];
/// A chain is expected to strike about this many enemies more than friends.
const CHAIN_VICTIMS: i32 = 3;

fn at_lead(table: [i32; 11], lead: i32) -> i32 {
    usize::try_from(lead + 10).map_or(0, |index| table[index])
}

fn mean_excess(lead: i32) -> i32 {
    lead.max(0) * 10 + at_lead(MEAN_EXCESS, -lead.abs())
}

fn ties_or_beats(lead: i32) -> i32 {
    if lead <= 0 {
        at_lead(TIES_OR_BEATS, lead)
    } else {
        100 - at_lead(TIES_OR_BEATS, -lead - 1)
    }
}

/// How much good `part` would do `unit`. Harm is negative.
pub(super) fn worth(
    fight: &Fight,
    release: &Release,
    part: &SpellPart,
    blow: &Blow,
    unit: UnitId,
) -> i32 {
    if !fight.affects(blow, unit) {
        return 0;
    }
    let profile = fight.profile(unit);
    let whole = fight.hp(unit).max(1) * 10;
    let buff = if part.is_hostile() {
        -whole / 5
    } else {
        whole / 5
    };
    let worth = match &part.work {
        SpellEffect::Strike(effect) => strike(fight, *effect, blow, unit, whole),
        SpellEffect::Chain => CHAIN_VICTIMS * strike(fight, Effect::Damage, blow, unit, whole),
        _ if part.joins_communion() => 0,
        SpellEffect::Buff(traits)
            if landing::lacking(fight, unit, traits, blow.amount)
                .next()
                .is_some() =>
        {
            buff
        }
        SpellEffect::Boost(boost) => {
            let unboosted = fight
                .magic
                .mages
                .get(&unit)
                .is_some_and(|mage| !mage.is_boosted_by(release.spell));
            let known = profile.paths;
            if unboosted && known.boosted(*boost) != known {
                buff
            } else {
                0
            }
        }
        SpellEffect::Bless if landing::can_be_blessed(fight, unit) => buff,
        SpellEffect::Duel => -duel(fight, unit),
        SpellEffect::Polymorph(name) if fight.setup().units.id(name) != Some(profile.kind) => {
            -whole
        }
        SpellEffect::Banish => -whole,
        SpellEffect::Overflow => -whole / 2,
        SpellEffect::HorrorMark => -whole / 20,
        _ => 0,
    };
    worth * takes_hold(blow, profile) / 100
}

/// The original's score for a magic duel, which is nearly always 10.
fn duel(fight: &Fight, unit: UnitId) -> i32 {
    let profile = fight.profile(unit);
    match mage::own_paths(profile)[Path::Astral] {
        0 => 0,
        _ => 10 * (profile.max_hp() + profile.stat(Stat::Strength) - 5).clamp(1, 10),
    }
}

/// The percent chance that magic resistance does not negate the blow.
fn takes_hold(blow: &Blow, profile: &Profile) -> i32 {
    let eases = [
        (Flag::Resisted, 0),
        (Flag::EasilyResisted, -4),
        (Flag::HardToResist, 4),
    ];
    let ease = eases.into_iter().find(|&(flag, _)| blow.flags.has(flag));
    ease.map_or(100, |(_, ease)| {
        ties_or_beats(11 + ease + blow.penetration - profile.stat(Stat::MagicResistance))
    })
}

fn strike(fight: &Fight, effect: Effect, blow: &Blow, unit: UnitId, whole: i32) -> i32 {
    let (profile, conditions) = (fight.profile(unit), fight.conditions(unit));
    let damage = || mean_damage(blow, profile);
    let disabled = if conditions.any(Condition::helpless()) {
        0
    } else {
        whole / 2
    };
    match effect {
        Effect::Damage | Effect::Drain | Effect::PartialDrain | Effect::Poison => {
            -damage().min(whole)
        }
        Effect::Salt if profile.has(Ability::SaltVulnerable) => -disabled,
        Effect::Fatigue if profile.stat(Stat::Encumbrance) > 0 => {
            -disabled * damage().min(1000) / 1000
        }
        Effect::Paralyse => -disabled * damage().min(100) / 100,
        Effect::Weaken => -whole / 8,
        Effect::Fear if !profile.mindless => -whole / 20,
        Effect::Interrupt if conditions.has(Condition::Casting) => -disabled,
        Effect::DestroyArmour if profile.worn[0] > 0 => -whole / 4,
        Effect::Enslave | Effect::Charm if !profile.has(Ability::Divine) => -whole * 2,
        Effect::Inflict(inflicted) if inflicted.any(Condition::helpless()) => -disabled,
        Effect::Inflict(inflicted) if !conditions.any(inflicted) => -whole / 5,
        Effect::Afflict(afflicted) if !profile.loadout.afflictions.set.any(afflicted) => {
            -whole / 10
        }
        Effect::Heal => (blow.amount * 10).min(profile.max_hp() * 10 - whole).max(0),
        Effect::Refresh => whole / 2 * blow.amount.min(fight.fatigue(unit)).min(100) / 100,
        _ => 0,
    }
}

fn mean_damage(blow: &Blow, profile: &Profile) -> i32 {
    let wards = [
        (DamageKind::Fire, Ability::FireResistance),
        (DamageKind::Cold, Ability::ColdResistance),
        (DamageKind::Shock, Ability::ShockResistance),
        (DamageKind::Poison, Ability::PoisonResistance),
    ];
    let resistance = wards
        .into_iter()
        .find(|&(kind, _)| blow.kinds.has(kind))
        .map_or(0, |(_, ward)| profile.of(ward));
    let protection = match blow.flags {
        flags if flags.any([Flag::ArmourNegating, Flag::True]) => 0,
        flags if flags.has(Flag::ArmourPiercing) => profile.average_protection() / 2,
        _ => profile.average_protection(),
    };
    let damage = mean_excess(blow.amount - resistance - protection);
    if blow.flags.has(Flag::Capped) {
        damage.min(10)
    } else {
        damage
    }
}
