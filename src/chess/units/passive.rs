//! The abilities that a unit has apart from its move map.

use serde::{Deserialize, Serialize};
use strum::{EnumCount, EnumDiscriminants};

/// The names are those of the unit files. A `String` names a unit and its tier, as in `Bishop+`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, EnumDiscriminants)]
#[serde(deny_unknown_fields)]
#[strum_discriminants(name(Trait), derive(Hash, Serialize, Deserialize, EnumCount))]
#[strum_discriminants(doc = "A passive without its numbers.")]
#[rustfmt::skip]
pub enum Passive {
    // Immunities and presence
    StatusImmune,
    PoisonImmune,
    FreezeImmune,
    PetrifyImmune,
    CompelImmune,
    MagicImmune,
    RangedImmune,
    TriggerImmune,
    DisplacementImmune,
    MinionProof,
    Transparent,
    // Limits on acting
    WaitsForFirstLoss,
    NoAttackBeforeMove { r#move: u16 },
    NoAttackOnLowerValue,
    NoAttackInEnemyHalf,
    CannotTargetPetrified,
    // Augments: further squares to act on
    AugmentTeleportBesideRoyals,
    AugmentTeleportToDeathSquares,
    AugmentStrikeChampions,
    AugmentBringAllies { range: u8 },
    AugmentRaiseSkeletons { range: u8 },
    // When targeted by an enemy
    FreezesTargeter { turns: u8 },
    Reflect,
    // On a kill
    KillDestroysSelf,
    KillTransforms { into: String },
    KillCrowns { morale: u16 },
    KillGainsValue { value: u16 },
    KillGainsHalfValue,
    KillLosesValue { value: u16 },
    KillCostsMorale { morale: u16 },
    KillDrains { morale: u16, value: u16, self_if_no_king: bool },
    ChampionKillSwapsWithKing,
    ChampionKillDefects { morale: u16 },
    MeleeKillAssimilates { value: u16 },
    // On its own death
    DeathPenalty { morale: u16 },
    DeathCostsOpponent { morale: u16 },
    MeleeDeathDestroysAttacker,
    MeleeDeathPoisonsAttacker { max_value: u16, turns: u8 },
    DeathLeavesEgg { unit: String },
    DeathSplash { turns: u8, distance: u8 },
    DeathEnchantsMinions { turns: u8 },
    DeathEnchantsAdjacentChampions { turns: u8 },
    DeathGivesKingHalfValue,
    // When another unit dies
    EnemyDeathAdvances,
    AllyDeathLosesValue { value: u16 },
    FeedsOnDeaths { at_value: u16, into: String },
    AvengesWithThunder,
    // After its own action
    MagicLosesValue { value: u16 },
    MagicDestroysSelf,
    MagicFeedsTombstones { value: u16 },
    MaxValue { value: u16 },
    PetrifyTransforms { into: String },
    EnemyPushTransforms { into: String },
    EnemyPushSummons { unit: String },
    Formation,
    // In upkeep
    Promotes { into: String },
    BurnsOut { after_move: u16 },
    StartsEnchanted { turns: u8 },
    Rescuable { morale: u16 },
    Hatches { at_value: u16, into: String },
    RevertsAtValue { at_value: u16, into: String },
    Grows { at_value: u16, into: String },
    DiesWhenFrozen,
    DiesAtZeroValue,
}

impl Passive {
    /// The unit that it brings onto the board.
    pub fn names(&self) -> Option<&str> {
        match self {
            Self::KillTransforms { into }
            | Self::FeedsOnDeaths { into, .. }
            | Self::PetrifyTransforms { into }
            | Self::EnemyPushTransforms { into }
            | Self::Promotes { into }
            | Self::Hatches { into, .. }
            | Self::RevertsAtValue { into, .. }
            | Self::Grows { into, .. } => Some(into),
            Self::DeathLeavesEgg { unit } | Self::EnemyPushSummons { unit } => Some(unit),
            _ => None,
        }
    }
}

impl Trait {
    pub fn label(self) -> &'static str {
        match self {
            Self::StatusImmune => "Status immunity",
            Self::PoisonImmune => "Poison immunity",
            Self::FreezeImmune => "Freeze immunity",
            Self::PetrifyImmune => "Petrify immunity",
            Self::CompelImmune => "Compel immunity",
            Self::MagicImmune => "Magic immunity",
            Self::RangedImmune => "Ranged immunity",
            Self::TriggerImmune => "Trigger immunity",
            Self::DisplacementImmune => "Immovable",
            Self::MinionProof => "Minion-proof",
            Self::Transparent => "Transparent",
            Self::WaitsForFirstLoss => "Waits for the first loss",
            Self::NoAttackBeforeMove => "Bides its time",
            Self::NoAttackOnLowerValue => "Spares the weak",
            Self::NoAttackInEnemyHalf => "Defends only",
            Self::CannotTargetPetrified => "Ignores the petrified",
            Self::AugmentTeleportBesideRoyals => "Royal escort",
            Self::AugmentTeleportToDeathSquares => "Haunts death squares",
            Self::AugmentStrikeChampions => "Strikes any champion",
            Self::AugmentBringAllies => "Gathers allies",
            Self::AugmentRaiseSkeletons => "Raises the dead",
            Self::FreezesTargeter => "Freezing touch",
            Self::Reflect => "Reflection",
            Self::KillDestroysSelf => "Spent by its kill",
            Self::KillTransforms => "Changed by its kill",
            Self::KillCrowns => "Heir to the throne",
            Self::KillGainsValue => "Feeds on kills",
            Self::KillGainsHalfValue => "Takes half the prize",
            Self::KillLosesValue => "Worn by kills",
            Self::KillCostsMorale => "Costly kills",
            Self::KillDrains => "Life drain",
            Self::ChampionKillSwapsWithKing => "Swaps with the King",
            Self::ChampionKillDefects => "Turncoat",
            Self::MeleeKillAssimilates => "Assimilation",
            Self::DeathPenalty => "Death penalty",
            Self::DeathCostsOpponent => "Costly to kill",
            Self::MeleeDeathDestroysAttacker => "Deadly to kill",
            Self::MeleeDeathPoisonsAttacker => "Venomous",
            Self::DeathLeavesEgg => "Leaves an egg",
            Self::DeathSplash => "Dying splash",
            Self::DeathEnchantsMinions => "Blesses minions",
            Self::DeathEnchantsAdjacentChampions => "Blesses champions",
            Self::DeathGivesKingHalfValue => "Bequest",
            Self::EnemyDeathAdvances => "Advances on deaths",
            Self::AllyDeathLosesValue => "Grief",
            Self::FeedsOnDeaths => "Feeds on deaths",
            Self::AvengesWithThunder => "Vengeance",
            Self::MagicLosesValue => "Worn by magic",
            Self::MagicDestroysSelf => "Spent by its magic",
            Self::MagicFeedsTombstones => "Feeds Tombstones",
            Self::MaxValue => "Value cap",
            Self::PetrifyTransforms => "Changed by petrifying",
            Self::EnemyPushTransforms => "Changed by pushing",
            Self::EnemyPushSummons => "Summons by pushing",
            Self::Formation => "Formation",
            Self::Promotes => "Promotion",
            Self::BurnsOut => "Burns out",
            Self::StartsEnchanted => "Opening enchant",
            Self::Rescuable => "Rescue",
            Self::Hatches => "Hatching",
            Self::RevertsAtValue => "Reversion",
            Self::Grows => "Growth",
            Self::DiesWhenFrozen => "Dies when frozen",
            Self::DiesAtZeroValue => "Dies at no value",
        }
    }
}

/// A set of traits, so that a rule can ask for several with one test.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Traits(u64);

const _: () = assert!(Trait::COUNT <= u64::BITS as usize);

impl Traits {
    pub const AUGMENTS: Self = Self::span(
        Trait::AugmentTeleportBesideRoyals,
        Trait::AugmentRaiseSkeletons,
    );
    pub const LIMITS_ON_TARGETS: Self =
        Self::span(Trait::NoAttackBeforeMove, Trait::CannotTargetPetrified);
    pub const ON_KILL: Self = Self::span(Trait::KillDestroysSelf, Trait::MeleeKillAssimilates);
    pub const ON_OTHER_DEATHS: Self =
        Self::span(Trait::EnemyDeathAdvances, Trait::AvengesWithThunder);
    pub const AFTER_ACTING: Self = Self::span(Trait::MagicLosesValue, Trait::Formation);
    /// Those of upkeep, apart from promotion.
    pub const WITH_TIME: Self = Self::span(Trait::BurnsOut, Trait::DiesAtZeroValue);

    pub const fn only(member: Trait) -> Self {
        Self(1 << member as u32)
    }

    /// The traits from `first` to `last`, in the order of their declaration.
    const fn span(first: Trait, last: Trait) -> Self {
        Self(u64::MAX << first as u32 & u64::MAX >> (63 - last as u32))
    }

    pub fn of(passives: &[Passive]) -> Self {
        Self(
            passives
                .iter()
                .fold(0, |set, passive| set | Self::only(passive.into()).0),
        )
    }

    pub const fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}
