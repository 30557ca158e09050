//! The four meters, their tiers, the policies that move them, and paying in CP or gold.

use std::ops::{Index, IndexMut, RangeInclusive};

use serde::{Deserialize, Serialize};

use super::{GmRule, PolicyStatus};
use crate::war::terms::terms;
use crate::war::{ClassId, RULES, Refusal, Role, Term, War};

terms! {
    Meter as "meter" {
        Cp "cp" "Command Points",
        Supply "supply" "Supply",
        Morale "morale" "Morale",
        Influence "influence" "Influence",
    }
}

terms! {
    Currency as "currency" {
        Cp "cp" "CP",
        Gold "gold" "gold",
    }
}

terms! {
    /// A trade doctrine: a policy for all the allied armies.
    Policy as "trade doctrine" {
        ForcedMarch "forced_march" "Forced March",
        BetterRations "better_rations" "Better Rations",
        StrictDiscipline "strict_discipline" "Strict Discipline",
        Clemency "clemency" "Clemency Protocol",
        NoPrisoners "no_prisoners" "No Prisoners",
        Requisition "requisition" "Requisition Authority",
        Propaganda "propaganda" "Propaganda Bureau",
        SpecialistTraining "specialist_training" "Specialist Training Cadre",
        BlackMarket "black_market" "Black Market Quartermasters",
        WarLevy "war_levy" "War Levy",
        ShadowCampaign "shadow_campaign" "Shadow Campaign",
        Espionage "espionage" "Espionage Network",
        DeniableOperations "deniable_operations" "Deniable Operations",
        SilentConsolidation "silent_consolidation" "Silent Consolidation",
    }
}

/// The meters' values, or a change to them.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Meters {
    pub cp: i8,
    pub supply: i8,
    pub morale: i8,
    pub influence: i8,
}

impl Index<Meter> for Meters {
    type Output = i8;

    fn index(&self, meter: Meter) -> &i8 {
        [&self.cp, &self.supply, &self.morale, &self.influence][meter as usize]
    }
}

impl IndexMut<Meter> for Meters {
    fn index_mut(&mut self, meter: Meter) -> &mut i8 {
        match meter {
            Meter::Cp => &mut self.cp,
            Meter::Supply => &mut self.supply,
            Meter::Morale => &mut self.morale,
            Meter::Influence => &mut self.influence,
        }
    }
}

impl Meters {
    /// Moves each meter, as far as its range allows.
    pub fn add(&mut self, change: Self) {
        for &meter in Meter::ALL {
            let (low, high) = meter.range().into_inner();
            self[meter] = self[meter].saturating_add(change[meter]).clamp(low, high);
        }
    }

    pub fn map(self, each: impl Fn(Meter, i8) -> i8) -> Self {
        let [cp, supply, morale, influence] =
            [0, 1, 2, 3].map(|place| each(Meter::ALL[place], self[Meter::ALL[place]]));
        Self {
            cp,
            supply,
            morale,
            influence,
        }
    }

    /// As a change: `CP +1, Supply -2`.
    pub fn describe(self) -> String {
        let moved = Meter::ALL.iter().filter(|&&meter| self[meter] != 0);
        let name = |meter: Meter| {
            if meter == Meter::Cp {
                "CP"
            } else {
                meter.label()
            }
        };
        let parts: Vec<_> = moved
            .map(|&meter| format!("{} {:+}", name(meter), self[meter]))
            .collect();
        if parts.is_empty() {
            "no change".into()
        } else {
            parts.join(", ")
        }
    }
}

impl Meter {
    pub fn range(self) -> RangeInclusive<i8> {
        if self == Self::Cp { 0..=10 } else { -5..=5 }
    }

    /// The War Room's word for a value, used while tiers are off.
    pub fn word(self, value: i8) -> &'static str {
        match (self, value) {
            (Self::Cp, ..=1) => "Low reserves",
            (Self::Cp, ..=4) => "Operational",
            (Self::Cp, ..=7) => "Strong reserve",
            (Self::Cp, _) => "Rare surplus",
            (_, ..=-4) => "Broken",
            (_, ..=-2) => "Strained",
            (_, ..=2) => "Stable",
            _ => "Advantaged",
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tier {
    pub from: i8,
    pub name: String,
    pub about: String,
    pub dice: Vec<Bonus>,
    /// The highest face of a d6 on which a beaten army loses a tenth, or runs.
    pub deserts_on: u8,
    pub flees_on: u8,
    pub wastes: Option<Attrition>,
    pub tireless: bool,
    pub income: Option<Income>,
    pub provokes: bool,
}

#[derive(Clone, Copy, Deserialize)]
pub enum Attrition {
    Everywhere,
    Distant,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Income {
    pub cp: i8,
    /// In turns.
    pub every: u32,
}

/// Dice for the allied armies that fit, or with `enemies`, for the enemy's.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Bonus {
    pub dice: i32,
    pub role: Option<Role>,
    pub only: Vec<ClassId>,
    pub except: Vec<ClassId>,
    pub distant: bool,
    pub enemies: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PolicyRules {
    pub about: String,
    pub quiet: bool,
    /// Applied at the start of every turn; `start` only in the first.
    pub upkeep: Meters,
    pub start: Meters,
    pub fails: Vec<Meter>,
    pub dice: Vec<Bonus>,
    /// The GM picks one round a turn for its dice.
    pub once: bool,
    pub excludes: Option<Policy>,
}

impl Policy {
    pub fn rules(self) -> &'static PolicyRules {
        &RULES.gm.policies[&self]
    }
}

impl War {
    /// The tier that a meter is in, if tiers are on and it has any.
    pub fn tier(&self, meter: Meter) -> Option<&'static Tier> {
        let tiers = RULES
            .gm
            .tiers
            .get(&meter)
            .filter(|_| self.settings.uses(GmRule::MeterTiers))?;
        tiers.iter().rfind(|tier| tier.from <= self.meters[meter])
    }

    pub fn policy(&self, policy: Policy) -> Option<PolicyStatus> {
        self.campaign
            .in_force
            .get(&policy)
            .copied()
            .filter(|_| self.settings.uses(GmRule::Trade))
    }

    /// Picks or drops a policy for the next turn.
    pub(in crate::war) fn choose_policy(&mut self, policy: Policy, wanted: bool) {
        let ruled_out = |other: Policy| wanted && Some(other) == policy.rules().excludes;
        self.campaign
            .chosen
            .retain(|&other| other != policy && !ruled_out(other));
        self.campaign.chosen.extend(wanted.then_some(policy));
    }

    /// What paying would leave.
    pub(super) fn left_after(&self, amount: u64, currency: Currency) -> Result<u64, Refusal> {
        let held = match currency {
            Currency::Cp => self.meters.cp.unsigned_abs().into(),
            Currency::Gold => self.campaign.gold.into(),
        };
        let too_poor = Refusal::TooPoor {
            needed: amount,
            held,
            currency,
        };
        held.checked_sub(amount).ok_or(too_poor)
    }

    pub(super) fn pay(&mut self, amount: u64, currency: Currency) -> Result<(), Refusal> {
        let left = self.left_after(amount, currency)?;
        match currency {
            Currency::Cp => self.meters.cp = left as i8,
            Currency::Gold => self.campaign.gold = left as u32,
        }
        Ok(())
    }

    pub(super) fn earn(&mut self, amount: u64, currency: Currency) {
        match currency {
            Currency::Cp => self.meters.add(Meters {
                cp: amount.try_into().unwrap_or(i8::MAX),
                ..Meters::default()
            }),
            Currency::Gold => {
                self.campaign.gold = self
                    .campaign
                    .gold
                    .saturating_add(amount.try_into().unwrap_or(u32::MAX))
            }
        }
    }
}
