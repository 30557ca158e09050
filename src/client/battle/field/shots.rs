//! What a missile or a spell looks like on its way, judged by what it does.

use serde::Deserialize;

use super::looks;
use crate::battle::magic::SpellLook as Family;
use crate::battle::{Condition, DamageKind, Effect, Flag, HarmSource, Range, Setup, Weapon};
use crate::set::Set;

/// From this damage, what pierces is as long as a spear and what crushes is a boulder.
const HEAVY: i32 = 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, strum::VariantArray)]
pub enum Missile {
    Arrow,
    FireArrow,
    Bolt,
    Javelin,
    Axe,
    Stone,
    Boulder,
    Pot,
    Net,
    Web,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shot {
    Missile(Missile),
    Magic(Family),
    /// A stream from the mouth.
    Breath(Family),
}

impl Shot {
    pub fn of(setup: &Setup, source: HarmSource, kinds: Set<DamageKind>) -> Self {
        match source {
            HarmSource::Weapon(weapon) => Self::of_weapon(&setup.weapons[weapon]),
            _ => Self::Magic(looks::of_attack(setup, source, kinds).unwrap_or(Family::Stone)),
        }
    }

    pub fn of_weapon(weapon: &Weapon) -> Self {
        let (kinds, flags) = (weapon.kinds, weapon.flags);
        let inflicts =
            |condition| matches!(weapon.effect, Effect::Inflict(set) if set.has(condition));
        let (element, is_solid) = (looks::element(kinds), kinds.any(DamageKind::PHYSICAL));
        let is_innate = flags.any([Flag::Intrinsic, Flag::Magic]);
        let is_thrown = matches!(weapon.range, Some(Range::Thrown(_)));
        let is_heavy = weapon.damage >= HEAVY || !weapon.is_missile();
        let family = element.unwrap_or(match weapon.effect {
            Effect::Fear | Effect::Drain | Effect::PartialDrain => Family::Shadow,
            _ if inflicts(Condition::Slimed) => Family::Shadow,
            _ if inflicts(Condition::Entangled) => Family::Vines,
            _ => Family::Mind,
        });
        Self::Missile(match element {
            _ if inflicts(Condition::Netted) => Missile::Net,
            _ if inflicts(Condition::Webbed) => Missile::Web,
            _ if flags.has(Flag::Beam) => return Self::Breath(family),
            Some(Family::Fire) if kinds.has(DamageKind::Pierce) => Missile::FireArrow,
            Some(Family::Fire) if !is_innate && weapon.is_missile() => Missile::Pot,
            _ if !is_solid && (is_innate || element.is_some()) => return Self::Magic(family),
            _ if !weapon.is_missile() => Missile::Boulder,
            _ if kinds.has(DamageKind::Pierce) && (is_thrown || is_heavy) => Missile::Javelin,
            _ if kinds.has(DamageKind::Pierce) && flags.has(Flag::ArmourPiercing) => Missile::Bolt,
            _ if kinds.has(DamageKind::Pierce) => Missile::Arrow,
            _ if kinds.has(DamageKind::Slash) => Missile::Axe,
            _ if is_heavy || flags.has(Flag::IgnoresShields) => Missile::Boulder,
            _ => Missile::Stone,
        })
    }

    /// The family whose light it gives, if it gives any.
    pub fn family(self) -> Option<Family> {
        match self {
            Self::Magic(family) | Self::Breath(family) => Some(family),
            Self::Missile(Missile::Pot) => Some(Family::Fire),
            Self::Missile(_) => None,
        }
    }
}
