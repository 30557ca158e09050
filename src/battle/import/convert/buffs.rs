//! The two masks of buffs, and the effects that raise one ability.

use strum::IntoEnumIterator;

use super::spells::SpellDraft;
use crate::battle::Trait::{
    self, AfflictionResistance, AirShield, AstralShield, Attack, AwakenedTattoos, Barkskin,
    Berserking, BluntResistant, ChargedBody, ChillAura, ColdResistance, CommunionMaster,
    CommunionSlave, DamageReversal, Defence, Enlarged, Ethereal, Fear, FireResistance, FireShield,
    FlamingArrows, Flying, FoolsLuck, Haste, HeatAura, HolyAvenger, InnerFire, Invulnerable,
    Ironskin, LifeAfterDeath, Luck, MagicResistance, MirrorImage, Mistform, Morale, Mossbody,
    PainTransfer, PhoenixPyre, PierceResistant, PiercingWeapons, PoisonResistance, Precision,
    Protection, ProtectiveForce, Quickness, Regeneration, Reinvigoration, Returning,
    ShockResistance, SlashResistant, SoulVortex, Speed, Stoneskin, Strength, Swiftness,
    ToughArmour, Trample, TwistFate, WaterShield,
};
use crate::battle::import::codes::{ability, kind};
use crate::battle::import::content::{Effect, Mask};
use crate::battle::magic::{Growth, Needs, Path, SpellEffect};

/// What each bit of the mask grants, with its amount. The plain traits make one buff.
pub fn from_mask(source: &Effect, draft: &mut SpellDraft) -> Vec<(SpellEffect, Growth)> {
    let is_first_mask = source.kind == kind::BUFFS;
    let (mut traits, mut works) = (Vec::new(), Vec::new());
    for bit in Mask(source.argument).bits() {
        let plain = if is_first_mask {
            first_mask(bit)
        } else {
            second_mask(bit)
        };
        let special = special(is_first_mask, bit, draft);
        if plain.is_empty() && special.is_empty() {
            draft.gaps.note(match (is_first_mask, bit) {
                (false, 22) => "being twiceborn".to_owned(),
                (false, 40) => "a buff for wolves only".to_owned(),
                _ => format!("buff {bit} of kind {}", source.kind),
            });
        }
        for gained in plain {
            if !traits.contains(gained) {
                traits.push(*gained);
            }
        }
        works.extend(special);
    }
    if !traits.is_empty() {
        works.insert(0, (SpellEffect::Buff(traits), Growth::default()));
    }
    works
}

fn first_mask(bit: u32) -> &'static [Trait] {
    match bit {
        1 => &[Luck],
        2 => &[Precision(4)],
        3 => &[AirShield(80)],
        4 => &[Barkskin],
        5 => &[Regeneration(10)],
        6 => &[ToughArmour(3)],
        7 => &[Strength(4)],
        8 => &[Berserking],
        9 => &[PainTransfer],
        10 => &[FireResistance(5)],
        11 => &[ShockResistance(5)],
        12 => &[ColdResistance(5)],
        13 => &[ChillAura(6)],
        14 => &[HeatAura(6)],
        15 => &[Morale(1)],
        16 => &[Stoneskin],
        17 => &[Flying],
        18 => &[Quickness],
        19 => &[PiercingWeapons],
        21 => &[LifeAfterDeath],
        23 => &[FlamingArrows],
        24 => &[PoisonResistance(10)],
        26 => &[MagicResistance(4)],
        27 => &[Ethereal],
        28 => &[Ironskin],
        29 => &[CommunionMaster],
        30 | 35 => &[CommunionSlave],
        31 => &[Enlarged],
        36 => &[SlashResistant],
        37 => &[BluntResistant],
        38 => &[PierceResistant],
        39 => &[ProtectiveForce(20)],
        41 => &[Strength(-4), Swiftness(-25), AfflictionResistance(1)],
        _ => &[],
    }
}

fn second_mask(bit: u32) -> &'static [Trait] {
    match bit {
        0 => &[TwistFate],
        1 => &[Invulnerable(25)],
        2 => &[Haste],
        3 => &[Mossbody],
        4 => &[Fear(5)],
        5 => &[WaterShield(5)],
        6 => &[Trample],
        11 => &[SoulVortex],
        12 | 36 => &[Reinvigoration(4)],
        14 => &[ChargedBody],
        16 => &[Mistform],
        17 => &[
            Attack(4),
            Defence(4),
            Strength(4),
            Precision(4),
            Morale(4),
            Protection(4),
            MagicResistance(2),
        ],
        23 => &[Returning],
        25 => &[Attack(4), Speed(4)],
        26 => &[InnerFire],
        27 => &[PhoenixPyre],
        29 => &[Regeneration(10)],
        32 => &[FoolsLuck],
        34 => &[Invulnerable(15)],
        39 => &[AwakenedTattoos],
        _ => &[],
    }
}

/// The bits that are more than a trait with a fixed value.
fn special(is_first_mask: bool, bit: u32, draft: &mut SpellDraft) -> Vec<(SpellEffect, Growth)> {
    let none = Growth::default();
    let boost = |path| (SpellEffect::Boost([(path, 1)].into_iter().collect()), none);
    let boost_all = |levels| {
        let paths = Path::iter().filter(|&path| path != Path::Holy);
        (
            SpellEffect::Boost(paths.map(|path| (path, levels)).collect()),
            none,
        )
    };
    let level = u16::from(draft.level);
    let growing = |gained, base, gain| {
        (
            SpellEffect::Buff(vec![gained]),
            Growth::per_level(base, gain),
        )
    };
    vec![match (is_first_mask, bit) {
        (true, 0) => (SpellEffect::Bless, none),
        (true, 22) => growing(HolyAvenger(0), 8 + level, 1),
        (false, 7) => boost_all(1),
        (false, 12) => boost(Path::Earth),
        (false, 13) => {
            draft.need(Needs::Storm);
            boost(Path::Air)
        }
        (false, 15) => growing(FireShield(0), 9, 1),
        (false, 17) => {
            return vec![
                boost_all(2),
                (SpellEffect::HorrorMark, Growth::fixed(1)),
                (SpellEffect::HellPact, none),
            ];
        }
        (false, 18) => boost(Path::Fire),
        (false, 19) => boost(Path::Water),
        (false, 20) => boost(Path::Nature),
        (false, 24) => growing(MirrorImage(0), 2 * level, 2),
        (false, 28) => growing(AstralShield(0), 12 + level, 1),
        _ => return Vec::new(),
    }]
}

/// The buff for an ability that an effect names by its number.
pub fn raise_ability(
    number: i64,
    value: i16,
    is_floor: bool,
    draft: &mut SpellDraft,
) -> Option<SpellEffect> {
    let gained = match number {
        ability::FIRE_RESISTANCE => FireResistance(value),
        ability::SHOCK_RESISTANCE => ShockResistance(value),
        ability::POISON_RESISTANCE => PoisonResistance(value),
        ability::COLD_RESISTANCE => ColdResistance(value),
        ability::DAMAGE_REVERSAL => return Some(SpellEffect::Buff(vec![DamageReversal(value)])),
        _ => return None,
    };
    if is_floor {
        draft
            .gaps
            .note("not stacking with the unit's own resistance");
    }
    Some(SpellEffect::Buff(vec![gained]))
}
