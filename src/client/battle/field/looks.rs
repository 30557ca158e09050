//! The colour of each family of spells and each condition.

use bevy_egui::egui::Color32;

use crate::battle::magic::SpellLook as Family;
use crate::battle::{Ability, Condition, DamageKind, HarmSource, Setup};
use crate::set::Set;

pub const fn rgb(hex: u32) -> Color32 {
    let [_, red, green, blue] = hex.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

const FLAME: Color32 = rgb(0xffb340);
const ICE: Color32 = rgb(0xc4f0ff);
const SPARK: Color32 = rgb(0xa8d0ff);
const ACID: Color32 = rgb(0xd8f03c);
const VENOM: Color32 = rgb(0x7fdc52);
const EARTH: Color32 = rgb(0xc2a888);
const AIR: Color32 = rgb(0xe4eef2);
const WATER: Color32 = rgb(0x4fd0e8);
const MIND: Color32 = rgb(0xf08ce0);
const SHADE: Color32 = rgb(0xa783f0);
const LEAF: Color32 = rgb(0x4fbf6a);
const BLOOD: Color32 = rgb(0xf0504c);
const GOLD: Color32 = rgb(0xffe28a);
const LIFE: Color32 = rgb(0x9cf5c0);
pub const WARD: Color32 = rgb(0xb9c4ff);
pub const AFFLICTION: Color32 = GOLD;
const RUST: Color32 = rgb(0xd98a5a);

pub fn family(family: Family) -> Color32 {
    match family {
        Family::Fire => FLAME,
        Family::Frost => ICE,
        Family::Lightning => SPARK,
        Family::Acid => ACID,
        Family::Poison => VENOM,
        Family::Stone => EARTH,
        Family::Wind => AIR,
        Family::Water => WATER,
        Family::Mind => MIND,
        Family::Shadow => SHADE,
        Family::Vines => LEAF,
        Family::Blood => BLOOD,
        Family::Holy => GOLD,
        Family::Healing => LIFE,
        Family::Ward => WARD,
        Family::Summoning => SHADE,
    }
}

/// The family of a spell, or of a weapon or an ability that is more than metal or wood.
pub fn of_attack(setup: &Setup, source: HarmSource, kinds: Set<DamageKind>) -> Option<Family> {
    element(kinds).or(match source {
        HarmSource::Spell(spell) => Some(setup.magic[spell].look()),
        HarmSource::Ability(_) => Some(Family::Shadow),
        _ => None,
    })
}

pub fn is_aura(source: HarmSource) -> bool {
    use Ability::{ChillAura, Fear, HeatAura, PoisonAura, SoulVortex};
    matches!(
        source,
        HarmSource::Ability(ChillAura | Fear | HeatAura | PoisonAura | SoulVortex)
    )
}

pub fn element(kinds: Set<DamageKind>) -> Option<Family> {
    kinds.iter().find_map(|kind| match kind {
        DamageKind::Fire => Some(Family::Fire),
        DamageKind::Cold => Some(Family::Frost),
        DamageKind::Shock => Some(Family::Lightning),
        DamageKind::Acid => Some(Family::Acid),
        DamageKind::Poison => Some(Family::Poison),
        DamageKind::Slash | DamageKind::Pierce | DamageKind::Blunt => None,
    })
}

pub fn condition(condition: Condition) -> Color32 {
    match condition {
        Condition::Routing | Condition::Unconscious | Condition::Webbed => AIR,
        Condition::Dissolving | Condition::Decaying | Condition::LuckCursed => SHADE,
        Condition::Berserk | Condition::Bleeding | Condition::Enraged => BLOOD,
        Condition::Blessed => GOLD,
        Condition::Casting | Condition::OutOfTime | Condition::Paralysed | Condition::Confused => {
            MIND
        }
        Condition::Poisoned | Condition::Festering => VENOM,
        Condition::Burning | Condition::FireBound => FLAME,
        Condition::Frozen | Condition::Encased => ICE,
        Condition::Stunned => SPARK,
        Condition::Asleep | Condition::Fettered => WARD,
        Condition::Petrified
        | Condition::Netted
        | Condition::EarthGripped
        | Condition::StoneCursed => EARTH,
        Condition::Entangled => LEAF,
        Condition::Slimed | Condition::Plagued => ACID,
        Condition::Slowed => WATER,
        Condition::Desiccated
        | Condition::Rusty
        | Condition::ArmourDamaged
        | Condition::WeaponDamaged
        | Condition::ShieldDamaged
        | Condition::ShieldBroken => RUST,
    }
}
