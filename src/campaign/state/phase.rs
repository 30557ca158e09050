//! The phases of a month, in the order in which they run.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

/// `turn::run_phase` says which rule each one runs.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray,
)]
pub enum Phase {
    Envoys,
    Gifts,
    Research,
    Empowerment,
    Recruitment,
    Reanimation,
    Forging,
    Preaching,
    Heresy,
    ThroneClaims,
    Rituals,
    MagicRetreats,
    SiteSearches,
    Prophets,
    Recall,
    Awakening,
    BloodHunts,
    Horrors,
    Assassinations,
    Raids,
    FriendlyMovement,
    Movement,
    FieldBattles,
    Storming,
    Retreats,
    Arena,
    Globals,
    Events,
    Discovery,
    LateRetreats,
    Sieges,
    Building,
    Pillage,
    Income,
    Unrest,
    Starvation,
    Upkeep,
    Dominion,
    Seasons,
    Ageing,
    Planes,
    Heroes,
    Mercenaries,
    RepeatedRecruitment,
    Enchantments,
    Victory,
    Treaties,
    Immortals,
    Insanity,
    Rallying,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    /// Rulers are giving orders.
    Orders,
    /// This phase has run, and its fights may still be waiting.
    After(Phase),
}
