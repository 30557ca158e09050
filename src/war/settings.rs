//! The choices that hold for a whole war.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::gm::GmRule;
use super::terms::terms;

pub const MAX_NEARBY_CAP: u32 = 20;

terms! {
    Mode as "mode" {
        Compare "risk" "Compare",
        Quick "quick" "Quick",
    }
}

terms! {
    LossPreset as "loss preset" {
        RulesAsWritten "rulesAsWritten" "Rules as Written",
        Standard "standard" "Standard",
        Flat "flat10" "Flat",
        Heavy "flat20" "Heavy",
    }
}

terms! {
    PoolMode as "pool mode" {
        ThreePool "threePool" "Three-pool",
        Legacy "legacy" "Legacy",
    }
}

terms! {
    TintStrength as "theme strength" {
        Subtle "subtle" "Subtle",
        Dramatic "dramatic" "Dramatic",
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub mode: Mode,
    pub loss_preset: LossPreset,
    pub pool_mode: PoolMode,
    pub allow_over_cap: bool,
    /// Lets any class pick any doctrine.
    pub any_doctrine: bool,
    pub nearby: bool,
    /// The most dice that nearby armies can give or take.
    pub nearby_cap: u32,
    /// Whether Battle opens the war report before anything is rolled.
    pub stage_report: bool,
    pub weather_tint: bool,
    pub phenomena_tint: bool,
    pub defeat_tint: bool,
    pub tint_strength: TintStrength,
    pub gm_rules: BTreeSet<GmRule>,
    /// What a CP of a doctrine's price comes to in gold.
    pub gold_per_cp: u16,
}

impl Settings {
    pub fn uses(&self, rule: GmRule) -> bool {
        self.gm_rules.contains(&rule)
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            mode: Mode::Compare,
            loss_preset: LossPreset::RulesAsWritten,
            pool_mode: PoolMode::ThreePool,
            allow_over_cap: false,
            any_doctrine: false,
            nearby: true,
            nearby_cap: 6,
            stage_report: true,
            weather_tint: true,
            phenomena_tint: true,
            defeat_tint: true,
            tint_strength: TintStrength::Subtle,
            gm_rules: BTreeSet::new(),
            gold_per_cp: 100,
        }
    }
}
