//! The colour and emblem of each spell family, aura, condition and affliction.

use bevy_egui::egui::Color32;

use crate::battle::magic::Look as Family;
use crate::battle::{Ability, Affliction, Condition, Kind, Set, Setup, Source};
use crate::client::look::Icon;

pub const fn rgb(hex: u32) -> Color32 {
    let [_, red, green, blue] = hex.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

const FLAME: Color32 = rgb(0xffb340);
const ICE: Color32 = rgb(0xc4f0ff);
const SPARK: Color32 = rgb(0xc8e4ff);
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
const RUST: Color32 = rgb(0xd98a5a);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    pub colour: Color32,
}

pub fn family(family: Family) -> Style {
    let colour = match family {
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
    };
    Style { colour }
}

/// The family of a spell, or of a weapon or an ability that is more than metal or wood.
pub fn of_attack(setup: &Setup, source: Source, kinds: Set<Kind>) -> Option<Family> {
    element(kinds).or(match source {
        Source::Spell(spell) => Some(setup.magic[spell].look()),
        Source::Ability(_) => Some(Family::Shadow),
        _ => None,
    })
}

pub fn is_aura(source: Source) -> bool {
    use Ability::{ChillAura, Fear, HeatAura, PoisonAura, SoulVortex};
    matches!(
        source,
        Source::Ability(ChillAura | Fear | HeatAura | PoisonAura | SoulVortex)
    )
}

pub fn element(kinds: Set<Kind>) -> Option<Family> {
    kinds.iter().find_map(|kind| match kind {
        Kind::Fire => Some(Family::Fire),
        Kind::Cold => Some(Family::Frost),
        Kind::Shock => Some(Family::Lightning),
        Kind::Acid => Some(Family::Acid),
        Kind::Poison => Some(Family::Poison),
        Kind::Slash | Kind::Pierce | Kind::Blunt => None,
    })
}

pub fn condition(condition: Condition) -> (Icon<'static>, Color32) {
    use Condition::*;
    match condition {
        Routing => (Icon("flying-flag"), AIR),
        Dissolving => (Icon("dust-cloud"), SHADE),
        Unconscious => (Icon("coma"), AIR),
        Berserk => (Icon("enrage"), BLOOD),
        Blessed => (Icon("angel-outfit"), GOLD),
        Casting => (Icon("magic-swirl"), MIND),
        OutOfTime => (Icon("hourglass"), MIND),
        Poisoned => (Icon("poison-bottle"), VENOM),
        Burning => (Icon("small-fire"), FLAME),
        Frozen => (Icon("cold-heart"), ICE),
        Bleeding => (Icon("drop"), BLOOD),
        Stunned => (Icon("knocked-out-stars"), SPARK),
        Paralysed => (Icon("electric"), MIND),
        Asleep => (Icon("night-sleep"), WARD),
        Petrified => (Icon("medusa-head"), EARTH),
        Encased => (Icon("ice-cube"), ICE),
        Webbed => (Icon("spider-web"), AIR),
        Netted => (Icon("fishing-net"), EARTH),
        Entangled => (Icon("curling-vines"), LEAF),
        EarthGripped => (Icon("grasping-claws"), EARTH),
        FireBound => (Icon("fire-ring"), FLAME),
        Fettered => (Icon("manacles"), WARD),
        Slimed => (Icon("slime"), ACID),
        Slowed => (Icon("snail"), WATER),
        Enraged => (Icon("screaming"), BLOOD),
        Confused => (Icon("misdirection"), MIND),
        Decaying => (Icon("half-dead"), SHADE),
        Plagued => (Icon("biohazard"), ACID),
        Festering => (Icon("maggot"), VENOM),
        Desiccated => (Icon("desert-skull"), RUST),
        StoneCursed => (Icon("weight"), EARTH),
        LuckCursed => (Icon("clover"), SHADE),
        Rusty => (Icon("rusty-sword"), RUST),
        ArmourDamaged => (Icon("cracked-helm"), RUST),
        WeaponDamaged => (Icon("shattered-sword"), RUST),
        ShieldDamaged => (Icon("cracked-shield"), RUST),
        ShieldBroken => (Icon("broken-shield"), RUST),
    }
}

pub fn affliction(affliction: Affliction) -> (Icon<'static>, Color32) {
    use Affliction::*;
    let icon = match affliction {
        LostEye => Icon("eyepatch"),
        Blind => Icon("sight-disabled"),
        Mute => Icon("silenced"),
        Feebleminded => Icon("brain-leak"),
        Dementia => Icon("brain-freeze"),
        LostHead => Icon("decapitation"),
        ChestWound => Icon("ribcage"),
        NeverHealingWound => Icon("open-wound"),
        Diseased => Icon("vomiting"),
        Weakened => Icon("despair"),
        LostArm => Icon("arm-sling"),
        Limp => Icon("achilles-heel"),
        Crippled => Icon("broken-bone"),
        BattleFright => Icon("terror"),
        Cursed => Icon("cursed-star"),
        Shrunk => Icon("contract"),
    };
    (icon, GOLD)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use strum::VariantArray;

    use super::*;

    #[track_caller]
    fn assert_all_differ(icons: impl ExactSizeIterator<Item = Icon<'static>>) {
        let count = icons.len();
        assert_eq!(
            icons.map(|icon| icon.0).collect::<HashSet<_>>().len(),
            count
        );
    }

    #[test]
    fn each_has_its_own_emblem_so_that_colour_is_never_the_only_difference() {
        assert_all_differ(Condition::VARIANTS.iter().map(|&each| condition(each).0));
        assert_all_differ(Affliction::VARIANTS.iter().map(|&each| affliction(each).0));
    }
}
