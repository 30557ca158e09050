//! A quick estimate of what a unit is worth in a fight. A plain spearman is about 10, and the
//! strengths of an army's members add up.

use crate::battle::{Ability, Flag, Profile, Setup, Stat, Wielded};

/// The ordinary soldier against whom all are measured.
const FOE_ATTACK: i32 = 11;
const FOE_DEFENCE: i32 = 12;
const FOE_DAMAGE: i32 = 15;
const FOE_PROTECTION: i32 = 10;
/// More than this is wasted on him.
const FOE_HP: i32 = 14;
/// How long a weapon must last to count in full.
const ROUNDS: i32 = 4;
/// Brings a spearman to 10.
const SCALE: i64 = 24;

/// Roughly how many in a hundred blows land, with attack so far above defence.
fn hits(margin: i32) -> i64 {
    (46 + 8 * margin).clamp(10, 90).into()
}

/// Roughly what a blow takes off, with damage so far above protection.
fn harm(margin: i32, most: i32) -> i64 {
    (margin + 3).min(most).max(1).into()
}

/// The geometric mean of the harm that a unit does in a round and the rounds that it lasts.
pub(super) fn estimate(setup: &Setup, profile: &Profile) -> i32 {
    let strength = (offence(setup, profile) * endurance(profile)).isqrt() / SCALE;
    strength.clamp(1, 10_000) as i32
}

fn offence(setup: &Setup, profile: &Profile) -> i64 {
    let blow = |weapon: &Wielded| {
        let protection = match () {
            () if weapon.flags.has(Flag::ArmourNegating) => 0,
            () if weapon.flags.has(Flag::ArmourPiercing) => FOE_PROTECTION / 2,
            () => FOE_PROTECTION,
        };
        let strike = hits(weapon.attack - FOE_DEFENCE) * harm(weapon.damage - protection, FOE_HP);
        let data = &setup.weapons[weapon.id];
        let uses = if data.ammo > 0 {
            data.ammo.min(ROUNDS)
        } else {
            ROUNDS
        };
        strike * i64::from(data.attacks.max(1) * uses) / i64::from(ROUNDS * data.reload.max(1))
    };
    let of_kind = |is_missile: bool| {
        let weapons = profile.weapons.iter();
        weapons.filter(move |weapon| weapon.range.is_some() == is_missile)
    };
    let melee: i64 = of_kind(false).map(blow).sum();
    let missile = of_kind(true).map(blow).max().unwrap_or(0);
    let trampling = i64::from(profile.of(Ability::Trample) * 400 * (profile.size() - 2).max(0));
    (melee.max(trampling) + missile).max(1) * 2 / i64::from(profile.pace)
}

fn endurance(profile: &Profile) -> i64 {
    let guard = profile.stat(Stat::Defence) + profile.parry / 2 + profile.of(Ability::Awe);
    let protection = (profile.average_protection()).max(profile.of(Ability::Invulnerable));
    let wound = harm(FOE_DAMAGE - protection, profile.max_hp()).max(2);
    let rounds = 10_000 * i64::from(profile.max_hp()) / (hits(FOE_ATTACK - guard) * wound);
    let elusive = [Ability::Ethereal, Ability::Luck, Ability::MirrorImage];
    let tricks = elusive.into_iter().filter(|&trick| profile.has(trick));
    let regeneration = i64::from(profile.of(Ability::Regeneration).clamp(0, 50));
    (rounds << tricks.count()) * (100 + 4 * regeneration) / 100
}
