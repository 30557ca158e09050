//! What the campaign rules add to one side's pool.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::meters::Bonus;
use super::{GmRule, Meter, Policy, PolicyStatus};
use crate::war::terms::terms;
use crate::war::{Army, Die, Id, LineSource, PoolLine, Relation, Role, Term, War};

/// The defence of a place that turns one d6 into a d10.
const DEFENCE_PER_DIE: u8 = 5;

/// What the GM knows of a side's place on the map and in the story.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Situation {
    pub flanking: bool,
    /// -3 to 3.
    pub terrain: i8,
    /// Of the place that it defends.
    pub defence: u8,
    pub help: Option<Help>,
    pub scenes: Vec<Scene>,
    /// Once-a-turn policies to spend on the next round.
    pub boosts: BTreeSet<Policy>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Help {
    pub army: Id,
    pub amount: u8,
    pub as_advantage: bool,
}

terms! {
    SceneKind as "scene" {
        Rally "rally" "Rally",
        Duel "duel" "Duel",
        Moment "moment" "Cinematic moment",
        Cutscene "cutscene" "Cutscene",
    }
}

terms! {
    SceneEffect as "scene effect" {
        AddDice "add" "more dice",
        RemoveDice "remove" "fewer dice",
        Improve "improve" "d6 to d8",
        Worsen "worsen" "d6 to d4",
    }
}

/// What the player characters did for a side, or to it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scene {
    pub kind: SceneKind,
    pub effect: SceneEffect,
    pub count: u8,
}

/// Some of a side's d6s become another die.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Conversion {
    pub why: String,
    pub to: Die,
    pub count: u32,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct GmModifiers {
    pub lines: Vec<PoolLine>,
    /// Lines for the next round only, and the policies that they use up.
    pub boosts: Vec<PoolLine>,
    pub spends: Vec<Policy>,
    pub conversions: Vec<Conversion>,
    pub advantage: i32,
}

impl GmModifiers {
    fn add(&mut self, label: impl Into<String>, dice: i32) {
        if dice != 0 {
            self.lines.push(PoolLine::new(LineSource::Gm, label, dice));
        }
    }

    fn add_help(&mut self, label: &str, amount: i32, as_advantage: bool) {
        if as_advantage && amount != 0 {
            self.advantage += amount;
            self.lines.push(PoolLine::new(
                LineSource::Gm,
                format!("{label}: advantage {amount:+}"),
                0,
            ));
        } else {
            self.add(label, amount);
        }
    }

    fn add_scene(
        &mut self,
        Scene {
            kind,
            effect,
            count,
        }: Scene,
    ) {
        let to = match effect {
            SceneEffect::AddDice => return self.add(kind.label(), count.into()),
            SceneEffect::RemoveDice => return self.add(kind.label(), -i32::from(count)),
            SceneEffect::Improve => Die::D8,
            SceneEffect::Worsen => Die::D4,
        };
        self.conversions.push(Conversion {
            why: kind.label().into(),
            to,
            count: count.into(),
        });
    }
}

impl War {
    pub fn gm_modifiers(&self, role: Role, army: &Army) -> GmModifiers {
        let situation = &self.battle.sides[role].orders.situation;
        let uses = |rule| self.settings.uses(rule);
        let mut gm_modifiers = GmModifiers::default();
        for &meter in Meter::ALL {
            if let Some(tier) = self.tier(meter) {
                gm_modifiers.add(
                    format!("{meter}: {}", tier.name),
                    self.bonus_dice(&tier.dice, role, army, false),
                );
            }
        }
        for &policy in Policy::ALL {
            let dice = self.policy_dice(policy, role, army);
            if !policy.rules().once {
                gm_modifiers.add(policy.label(), dice);
            } else if dice != 0 && situation.boosts.contains(&policy) {
                gm_modifiers
                    .boosts
                    .push(PoolLine::new(LineSource::Gm, policy.label(), dice));
                gm_modifiers.spends.push(policy);
            }
        }
        if uses(GmRule::Flanking) {
            gm_modifiers.add("Flanking with an ally", situation.flanking.into());
        }
        if uses(GmRule::Terrain) {
            let label = if situation.terrain > 0 {
                "Preferred terrain"
            } else {
                "Undesired terrain"
            };
            gm_modifiers.add(label, situation.terrain.into());
        }
        if uses(GmRule::Help) {
            if let Some((help, helper)) = situation
                .help
                .as_ref()
                .and_then(|help| Some((help, self.army(&help.army)?)))
            {
                gm_modifiers.add_help(
                    &format!("Help from {}", helper.name),
                    help.amount.into(),
                    help.as_advantage,
                );
            }
            gm_modifiers.add_help(
                "Helped another army",
                -i32::from(army.record.helped),
                army.record.helped_with_advantage,
            );
        }
        if uses(GmRule::Fortify) && role == Role::Defender {
            let count = (situation.defence / DEFENCE_PER_DIE).into();
            gm_modifiers.conversions.push(Conversion {
                why: format!("Defence {}", situation.defence),
                to: Die::D10,
                count,
            });
        }
        if uses(GmRule::Cinematic) {
            situation
                .scenes
                .iter()
                .for_each(|&scene| gm_modifiers.add_scene(scene));
        }
        gm_modifiers
    }

    /// Whether an army could help one side: it stands, is not fighting, and is no foe of that side.
    pub fn may_help(&self, helper: &Army, helped: &Army) -> bool {
        let opposed = matches!(
            (self.relation(helper), self.relation(helped)),
            (Relation::Ally, Relation::Enemy) | (Relation::Enemy, Relation::Ally)
        );
        !opposed && !helper.is_defeated() && self.battle.army(&helper.id).is_none()
    }

    /// The dice that a policy has for an army in this turn.
    pub fn policy_dice(&self, policy: Policy, role: Role, army: &Army) -> i32 {
        match self.policy(policy) {
            None | Some(PolicyStatus::Spent) => 0,
            Some(status) => self.bonus_dice(
                &policy.rules().dice,
                role,
                army,
                status == PolicyStatus::Failing,
            ),
        }
    }

    fn bonus_dice(&self, bonuses: &[Bonus], role: Role, army: &Army, penalties_only: bool) -> i32 {
        let fits = |bonus: &&Bonus| {
            let is_penalty = (bonus.dice < 0) != bonus.enemies;
            self.relation(army)
                == if bonus.enemies {
                    Relation::Enemy
                } else {
                    Relation::Ally
                }
                && bonus.role.is_none_or(|wanted| wanted == role)
                && self
                    .classes
                    .get(&army.class)
                    .passes(&bonus.only, &bonus.except)
                && (army.record.distant || !bonus.distant)
                && (is_penalty || !penalties_only)
        };
        bonuses.iter().filter(fits).map(|bonus| bonus.dice).sum()
    }
}
