//! What weapons and spells have in common: harm and healing, and the modifiers on them.

use super::gaps::Gaps;
use crate::battle::import::codes::{ability, bit, kind};
use crate::battle::import::content::{self, Mask};
use crate::battle::{Affliction, Condition, DamageKind, Effect, Flag};
use crate::set::Set;

/// Stands in for an effect that we do not model.
pub const NOTHING: Effect = Effect::Inflict(Set::EMPTY);

/// Bits that are read on their own, or that change only how an effect looks.
const OTHER_BITS: [u32; 11] = [
    bit::ALL_STRENGTH,
    bit::HALF_STRENGTH,
    bit::THIRD_STRENGTH,
    bit::MUNDANE,
    bit::MAGIC_AFTER_ALL,
    bit::EXTRA_EFFECT,
    bit::EXTRA_EFFECT_ON_DAMAGE,
    bit::OF_A_SPELL,
    bit::UNUSED,
    bit::LOOKS_FIERY,
    bit::DRAWN_ON_THE_GROUND,
];

const KINDS: [(u32, DamageKind); 8] = [
    (bit::SLASH, DamageKind::Slash),
    (bit::PIERCE, DamageKind::Pierce),
    (bit::BLUNT, DamageKind::Blunt),
    (bit::FIRE, DamageKind::Fire),
    (bit::COLD, DamageKind::Cold),
    (bit::SHOCK, DamageKind::Shock),
    (bit::POISON, DamageKind::Poison),
    (bit::ACID, DamageKind::Acid),
];

const FLAGS: &[(u32, Flag)] = &[
    (bit::TWO_HANDED, Flag::TwoHanded),
    (bit::FLAIL, Flag::Flail),
    (bit::ONLY_UNDEAD_AND_DEMONS, Flag::OnlyUnholy),
    (bit::ONLY_MAGIC_BEINGS, Flag::OnlyMagicBeings),
    (bit::ARMOUR_PIERCING, Flag::ArmourPiercing),
    (bit::ARMOUR_NEGATING, Flag::ArmourNegating),
    (bit::SLAYS_SOUL, Flag::SlaysSoul),
    (bit::MR_NEGATES, Flag::Resisted),
    (bit::IGNORES_SHIELDS, Flag::IgnoresShields),
    (bit::ONLY_SACRED, Flag::OnlySacred),
    (bit::ONLY_AIR_BREATHERS, Flag::OnlyAirBreathers),
    (bit::SPARES_MINDLESS, Flag::SparesMindless),
    (bit::ONLY_ENEMIES, Flag::OnlyEnemies),
    (bit::SPARES_UNDEAD, Flag::SparesUndead),
    (bit::DEFENCE_NEGATES, Flag::DefenceNegates),
    (bit::ONLY_FRIENDS, Flag::OnlyFriends),
    (bit::WORKS_UNDER_WATER, Flag::WorksUnderWater),
    (bit::MR_NEGATES_EASILY, Flag::EasilyResisted),
    (bit::ONLY_UNDER_WATER, Flag::OnlyUnderWater),
    (bit::IRON, Flag::Iron),
    (bit::INTRINSIC, Flag::Intrinsic),
    (bit::SPARES_DEMONS, Flag::SparesDemons),
    (bit::SPARES_INANIMATE, Flag::SparesInanimate),
    (bit::CHARGE, Flag::Charge),
    (bit::BEAM, Flag::Beam),
    (bit::FIRES_IN_MELEE, Flag::UsableInMelee),
    (bit::FIRES_IN_MELEE_HALF, Flag::SometimesInMelee),
    (bit::HEAVY_CHARGE, Flag::HeavyCharge),
    (bit::CANNOT_REPEL, Flag::CannotRepel),
    (bit::SIZE_NEGATES, Flag::SizeNegates),
    (bit::HALF_THE_TIME, Flag::HalfTheTime),
    (bit::MR_NEGATES_HARD, Flag::HardToResist),
    (bit::CANNOT_BE_REPELLED, Flag::CannotBeRepelled),
    (bit::SPARES_FLIERS, Flag::SparesFliers),
    (bit::SPARES_USER, Flag::SparesUser),
    (bit::ONLY_ANIMALS, Flag::OnlyAnimals),
    (bit::FAVOURS_HEAD, Flag::FavoursHead),
    (bit::SPARES_VOID_SANE, Flag::SparesVoidSane),
    (bit::NATURAL, Flag::Natural),
    (bit::TRUE_DAMAGE, Flag::True),
    (bit::INTERNAL, Flag::Internal),
    (bit::MR_HALVES, Flag::ResistanceHalves),
];

const CONDITIONS: &[(u32, Condition)] = &[
    (3, Condition::Plagued),
    (5, Condition::StoneCursed),
    (6, Condition::Entangled),
    (7, Condition::Enraged),
    (8, Condition::Decaying),
    (9, Condition::Burning),
    (10, Condition::Asleep),
    (13, Condition::Bleeding),
    (14, Condition::EarthGripped),
    (16, Condition::FireBound),
    (17, Condition::Fettered),
    (27, Condition::Slimed),
    (28, Condition::Frozen),
    (29, Condition::Webbed),
    (34, Condition::Confused),
    (36, Condition::Slowed),
    (40, Condition::Festering),
    (41, Condition::Rusty),
    (50, Condition::Netted),
];

const AFFLICTIONS: &[(u32, Affliction)] = &[
    (0, Affliction::Diseased),
    (1, Affliction::Cursed),
    (12, Affliction::Blind),
    (18, Affliction::Limp),
    (19, Affliction::LostEye),
    (20, Affliction::Weakened),
    (21, Affliction::BattleFright),
    (22, Affliction::Mute),
    (23, Affliction::ChestWound),
    (24, Affliction::Crippled),
    (25, Affliction::Feebleminded),
    (26, Affliction::NeverHealingWound),
    (30, Affliction::LostArm),
    (32, Affliction::Shrunk),
    (37, Affliction::Dementia),
];

fn members<T: Copy>(mask: Mask, table: &[(u32, T)]) -> impl Iterator<Item = T> {
    let present = table.iter().filter(move |(bit, _)| mask.has(*bit));
    present.map(|&(_, member)| member)
}

fn has_bit<T>(table: &[(u32, T)], bit: u32) -> bool {
    table.iter().any(|(known, _)| *known == bit)
}

pub fn is_mundane(source: &content::Effect) -> bool {
    source.modifiers.has(bit::MUNDANE) && !source.modifiers.has(bit::MAGIC_AFTER_ALL)
}

pub fn kinds(source: &content::Effect) -> Set<DamageKind> {
    let is_poison = [kind::POISON, kind::CAPPED_POISON].contains(&source.kind);
    let kinds = members(source.modifiers, &KINDS);
    kinds
        .chain(is_poison.then_some(DamageKind::Poison))
        .collect()
}

/// The modifiers, with the flag that some kinds of damage come down to.
pub fn flags(source: &content::Effect, gaps: &mut Gaps) -> Set<Flag> {
    for bit in source.modifiers.bits() {
        let is_read = has_bit(FLAGS, bit) || has_bit(&KINDS, bit) || OTHER_BITS.contains(&bit);
        let is_implied = bit == bit::HAS_AREA && source.area > 0;
        if !is_read && !is_implied {
            gaps.note(format!("modifier bit {bit}"));
        }
    }
    let flags = members(source.modifiers, FLAGS);
    flags.chain(flag_of_kind(source.kind)).collect()
}

fn flag_of_kind(number: i64) -> Option<Flag> {
    Some(match number {
        kind::HOLY => Flag::TripleToUnholy,
        kind::AGAINST_LARGER => Flag::TripleToLarger,
        kind::AGAINST_SMALLER => Flag::DoubleToSmaller,
        kind::AGAINST_MAGIC_BEINGS => Flag::DoubleToMagicBeings,
        kind::AGAINST_DEMONS => Flag::DoubleToDemons,
        kind::RAISES_THE_SLAIN => Flag::RaisesSlain,
        kind::ONLY_INANIMATE => Flag::OnlyInanimate,
        kind::CAPPED | kind::CAPPED_POISON => Flag::Capped,
        _ => return None,
    })
}

/// Whether the effect's argument is an amount, and not a mask or an id.
pub fn has_amount(effect: Effect) -> bool {
    !matches!(
        effect,
        Effect::Inflict(_) | Effect::Afflict(_) | Effect::Enslave | Effect::Charm
    )
}

/// What the effect does to a unit that it strikes. Only a mask of conditions can do two things.
pub fn effects(source: &content::Effect, gaps: &mut Gaps) -> Vec<Effect> {
    let inflict = |condition| Effect::Inflict([condition].into());
    vec![match (source.kind, source.argument) {
        (kind::CONDITIONS, mask) => return conditions(Mask(mask), gaps),
        (kind::POISON | kind::CAPPED_POISON, _) => Effect::Poison,
        (kind::DAMAGE, _) => Effect::Damage,
        (number, _) if flag_of_kind(number).is_some() => Effect::Damage,
        (kind::FATIGUE, _) => Effect::Fatigue,
        (kind::FATIGUE_POISON, _) => {
            // Our rules lessen fatigue by size only where it is poison.
            gaps.note_if(!source.modifiers.has(bit::POISON), "tiring the large less");
            Effect::Fatigue
        }
        (kind::FEAR | kind::FRIGHT, _) => Effect::Fear,
        (kind::RELIEF, _) => Effect::Refresh,
        (kind::HEAL, _) => Effect::Heal,
        (kind::ENSLAVE, _) => Effect::Enslave,
        (kind::CHARM, _) => Effect::Charm,
        (kind::PARALYSE, _) => Effect::Paralyse,
        (kind::WEAKEN, _) => Effect::Weaken,
        (kind::DRAIN, _) => Effect::Drain,
        (kind::PARTIAL_DRAIN, _) => Effect::PartialDrain,
        (kind::INTERRUPT, _) => Effect::Interrupt,
        (kind::DESTROY_ARMOUR, _) => Effect::DestroyArmour,
        (kind::SALT, _) => Effect::Salt,
        (kind::PETRIFY, _) => inflict(Condition::Petrified),
        (kind::STUN, _) => inflict(Condition::Stunned),
        (500..700, ability::CURSED_LUCK) => inflict(Condition::LuckCursed),
        (500..700, ability::DESICCATION) => inflict(Condition::Desiccated),
        (500..700, ability::ICE) => inflict(Condition::Encased),
        (number, argument) => {
            gaps.note(describe(number, argument));
            return Vec::new();
        }
    }]
}

fn describe(number: i64, argument: i64) -> String {
    match number {
        kind::BANISH => "banishing to another plane".into(),
        kind::CHAIN_LIGHTNING => "chain lightning".into(),
        116 | 121 | 122 => "swallowing its victims".into(),
        500..700 if argument == ability::HORROR_MARKS => "horror marks".into(),
        500..700 => "changing an ability".into(),
        _ => format!("effect of kind {number}"),
    }
}

/// The afflictions that a unit is born with.
pub fn afflictions(mask: Mask, gaps: &mut Gaps) -> Vec<Affliction> {
    let has_others = mask.bits().any(|bit| !has_bit(AFFLICTIONS, bit));
    gaps.note_if(has_others, "a condition that it starts in");
    members(mask, AFFLICTIONS).collect()
}

fn conditions(mask: Mask, gaps: &mut Gaps) -> Vec<Effect> {
    for bit in mask.bits() {
        if !has_bit(CONDITIONS, bit) && !has_bit(AFFLICTIONS, bit) {
            gaps.note(format!("condition {bit}"));
        }
    }
    let conditions: Set<_> = members(mask, CONDITIONS).collect();
    let afflictions: Set<_> = members(mask, AFFLICTIONS).collect();
    let inflicted = (!conditions.is_empty()).then_some(Effect::Inflict(conditions));
    let afflicted = (!afflictions.is_empty()).then_some(Effect::Afflict(afflictions));
    inflicted.into_iter().chain(afflicted).collect()
}
