//! The campaign rules that Fantasy War Sim leaves on paper. Each is off until the GM switches it on.

mod aftermath;
mod meters;
mod modifiers;
mod morale;
pub(super) mod orders;
mod turn;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::terms::terms;
use super::{Army, Relation, War};

pub use aftermath::{Beaten, Fate, Occupation, Survivors};
pub use meters::{Currency, Meter, Meters, Policy, PolicyRules, Tier};
pub use modifiers::{GmModifiers, Help, Scene, SceneEffect, SceneKind, Situation};
pub use morale::{MoraleCheck, MoraleLimits};
pub use orders::{March, Reward};
pub use turn::Stage;

pub const STR_PER_EXHAUSTION: u32 = 5;

terms! {
    GmRule as "campaign rule" {
        Stages "stages" "Stages and movement",
        MeterTiers "meter_tiers" "Meter tiers",
        DoctrineCosts "doctrine_costs" "Doctrine costs",
        Trade "trade_doctrines" "Trade doctrines",
        Exhaustion "exhaustion" "Exhaustion and rest",
        Retreat "retreat" "Retreat",
        Split "split" "Splitting armies",
        Flanking "flanking" "Flanking",
        Help "help" "Help from an ally",
        Terrain "terrain" "Terrain",
        Fortify "fortify" "Fortified places",
        FallenCommanders "fallen_commanders" "Fallen commanders",
        Medals "medals" "Medals",
        Aftermath "aftermath" "Aftermath and occupation",
        Cinematic "cinematic" "Cinematic bonuses",
    }
}

/// What the campaign rules keep for a whole war.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Campaign", default, deny_unknown_fields)]
pub struct CampaignProgress {
    pub stage: Stage,
    pub gold: u32,
    /// The policies that the next turn will start with.
    pub chosen: BTreeSet<Policy>,
    pub in_force: BTreeMap<Policy, PolicyStatus>,
    /// Destroyed armies whose survivors' fate is still open.
    pub beaten: Vec<Beaten>,
    pub survivors: Vec<Survivors>,
    pub places: Vec<(String, Occupation)>,
}

/// How a policy stands in this turn.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Standing")]
pub enum PolicyStatus {
    Working,
    /// Its bonus for the turn has been used.
    Spent,
    /// A meter is too low, so only its penalties apply.
    Failing,
}

/// What the campaign rules keep for one army.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Record", default, deny_unknown_fields)]
pub struct ArmyRecord {
    pub exhaustion: u8,
    /// Rounds fought as the attacker in this turn.
    pub attacks: u8,
    /// The help that it gave in this turn, which it pays for if it fights.
    pub helped: u8,
    pub helped_with_advantage: bool,
    pub victories: u16,
    pub medals: u16,
    /// A medal has been traded for half off its next doctrine.
    pub cheap_training: bool,
    pub unpaid: bool,
    /// More than 2 spaces from friendly land.
    pub distant: bool,
    /// It holds the size that a War Levy lends.
    pub levied: bool,
}

impl ArmyRecord {
    /// In words, with whatever is at its usual value left out.
    pub fn describe(self) -> String {
        let counts = [
            ("exhaustion", u16::from(self.exhaustion)),
            ("attacks", self.attacks.into()),
            ("help given", self.helped.into()),
            ("victories", self.victories),
            ("medals", self.medals),
        ];
        let flags = [
            ("helped with advantage", self.helped_with_advantage),
            ("cheap training", self.cheap_training),
            ("unpaid", self.unpaid),
            ("distant", self.distant),
            ("levied", self.levied),
        ];
        let counts = counts.into_iter().filter(|&(_, count)| count > 0);
        let flags = flags.into_iter().filter(|&(_, is_set)| is_set);
        let parts: Vec<_> = counts
            .map(|(name, count)| format!("{name} {count}"))
            .chain(flags.map(|(name, _)| name.into()))
            .collect();
        match parts.as_slice() {
            [] => "nothing".into(),
            parts => parts.join(", "),
        }
    }
}

/// Counts one more attack in a turn, and returns the exhaustion that it costs.
pub fn attack_exhaustion(attacks: &mut u8) -> u8 {
    // Every attack after the sixth costs the same, so the count can stop.
    *attacks = attacks.saturating_add(1).min(7);
    (*attacks - 1) / 3
}

impl War {
    /// An enemy army neither draws on the treasury and the meters, nor adds to them.
    pub fn is_enemy(&self, army: &Army) -> bool {
        self.relation(army) == Relation::Enemy
    }
}
