//! What the campaign rules do by themselves: after each round, and at the start of each turn.

use std::collections::HashSet;

use super::meters::Waste;
use super::{Beaten, Currency, GmRule, Meter, Meters, Policy, Standing};
use crate::dice::Dice;
use crate::war::chance::Chance;
use crate::war::class::Gift;
use crate::war::terms::terms;
use crate::war::{
    Army, Doctrine, Fight, Id, MAX_STAT, Refusal, Relation, Role, Sides, Term, War, name_key,
};

/// A policy fails when one of its meters is this low.
const FAILING: i8 = -3;
const LEVY: u32 = 10;
const VICTORIES_PER_MEDAL: u16 = 3;

terms! {
    /// The parts of a war turn, in order.
    Stage as "stage" {
        InvaderMoves "invader" "Invaders move",
        DefenderMoves "defender" "Defenders move",
        Scenes "scenes" "Scenes",
        Battles "battles" "Battles",
    }
}

impl War {
    /// Goes on to the next stage, and after the last to the next turn.
    pub fn next_stage(&mut self, dice: &mut Dice) -> Result<Vec<String>, Refusal> {
        self.require(GmRule::Stages)?;
        let Some(&next) = Stage::ALL.get(self.campaign.stage as usize + 1) else {
            return self.advance_turn(dice);
        };
        self.campaign.stage = next;
        Ok(vec![self.report(format!("Next stage: {next}."))?])
    }

    /// Puts the enemy factions in order of invasion, by a d20 each.
    pub fn roll_invaders(&mut self, dice: &mut Dice) -> Result<String, Refusal> {
        self.require(GmRule::Stages)?;
        let enemies = self
            .factions
            .iter()
            .filter(|faction| faction.relation == Relation::Enemy);
        let mut rolls: Vec<_> = enemies
            .map(|faction| (dice.roll(20), &faction.name))
            .collect();
        rolls.sort_by_key(|&(roll, _)| std::cmp::Reverse(roll));
        let order: Vec<_> = rolls
            .iter()
            .map(|(roll, name)| format!("{name} ({roll})"))
            .collect();
        if order.is_empty() {
            return Err(Refusal::Rule("No faction is an enemy yet."));
        }
        self.report(format!(
            "The invaders go in this order: {}.",
            order.join(", ")
        ))
    }

    /// Says whether an army broke and ran.
    pub fn after_round(
        &mut self,
        fight: &Fight,
        winner: Role,
        dice: &mut Dice,
        effects: &mut Sides<Vec<String>>,
    ) -> bool {
        for side in Role::BOTH.map(|role| &fight.sides[role]) {
            self.campaign.in_force.extend(
                side.backing
                    .spends
                    .iter()
                    .map(|&policy| (policy, Standing::Spent)),
            );
            if let Some(help) = side
                .orders
                .situation
                .help
                .as_ref()
                .filter(|_| self.settings.uses(GmRule::Help))
            {
                self.edit_army(&help.army, |helper| {
                    // It pays for the most that it gave, however many rounds it helped in.
                    if help.amount >= helper.record.helped {
                        (helper.record.helped, helper.record.helped_with_advantage) =
                            (help.amount, help.as_advantage);
                    }
                });
            }
        }
        let fled = self.check_morale(winner.other(), fight, dice, &mut effects[winner.other()]);
        for role in Role::BOTH {
            let stands = |role: Role| {
                self.battle.sides[role]
                    .army
                    .as_ref()
                    .is_some_and(|army| !army.is_defeated())
            };
            if stands(role) && !stands(role.other()) {
                self.honour(role, fight, &mut effects[role]);
            }
        }
        fled
    }

    fn check_morale(
        &mut self,
        loser: Role,
        fight: &Fight,
        dice: &mut Dice,
        effects: &mut Vec<String>,
    ) -> bool {
        let Some(army) = &mut self.battle.sides[loser].army else {
            return false;
        };
        let Some(check) = fight.check_morale(loser, army.size, dice) else {
            return false;
        };
        army.size -= check.deserters;
        effects.push(check.to_string());
        check.flees
    }

    /// A victory is the destruction of an enemy army.
    fn honour(&mut self, victor: Role, fight: &Fight, effects: &mut Vec<String>) {
        let (army, beaten) = (&fight.sides[victor].army, &fight.sides[victor.other()].army);
        if self.settings.uses(GmRule::Medals) {
            let victories = army.record.victories.saturating_add(1);
            let decorated = victories.is_multiple_of(VICTORIES_PER_MEDAL);
            let medals = army.record.medals.saturating_add(decorated.into());
            self.edit_army(&army.id, |army| {
                (army.record.victories, army.record.medals) = (victories, medals)
            });
            effects.extend(
                decorated.then(|| format!("Victory number {victories} earns them a medal.")),
            );
        }
        if self.settings.uses(GmRule::DoctrineCosts)
            && army.has(Doctrine::SoulBinders)
            && self.relation(army) == Relation::Ally
        {
            self.earn(1, Currency::Cp);
            effects.push("Their Soul-Binders earn 1 CP.".into());
        }
        if self.settings.uses(GmRule::Aftermath) && !is_merciless(fight, victor) {
            // An army that left the table and came back has fought earlier rounds than this side has.
            let rounds = self
                .history
                .iter()
                .rev()
                .take_while(|round| round.session == self.session);
            let size = rounds
                .flat_map(|round| Role::BOTH.map(|role| &round.sides[role]))
                .filter(|side| side.army == beaten.id)
                .last()
                .map(|side| side.size)
                .max(self.battle.sides[victor.other()].opening_size)
                .unwrap_or(beaten.size);
            self.campaign.beaten.push(Beaten {
                name: beaten.name.clone(),
                size,
                victor: army.id.clone(),
                by_enemy: self.is_enemy(army),
                survivors: None,
            });
        }
    }

    /// Settles all that falls due as a turn begins, and returns it in sentences.
    pub fn upkeep(&mut self, dice: &mut Dice) -> Vec<String> {
        let mut news = Vec::new();
        self.campaign.stage = Stage::default();
        for role in Role::BOTH {
            let side = &mut self.battle.sides[role];
            side.opening_size = None;
            side.orders.situation.help = None;
            side.orders.situation.scenes.clear();
        }
        let was_busy = |army: &Army| army.record.attacks > 0 || army.record.helped > 0;
        self.edit_armies(was_busy, |army| {
            (army.record.attacks, army.record.helped) = (0, 0)
        });
        if self.settings.uses(GmRule::Exhaustion)
            && self.armies.iter().any(|army| army.record.unpaid)
        {
            self.edit_armies(
                |army| army.record.unpaid,
                |army| army.record.exhaustion = army.record.exhaustion.saturating_add(1),
            );
            news.push("Each unpaid army gains a level of exhaustion.".into());
        }
        self.settle_policies(&mut news);
        self.settle_influence(dice, &mut news);
        self.settle_supply(dice, &mut news);
        self.settle_survivors(dice, &mut news);
        news
    }

    fn settle_policies(&mut self, news: &mut Vec<String>) {
        let before = std::mem::take(&mut self.campaign.in_force);
        let mut total = Meters::default();
        // All are judged by the meters as the turn found them, so their order does not matter.
        for &policy in self
            .campaign
            .chosen
            .iter()
            .filter(|_| self.settings.uses(GmRule::Trade))
        {
            let rules = policy.rules();
            let fails = rules
                .fails
                .iter()
                .any(|&meter| self.meters[meter] <= FAILING);
            let start = if before.contains_key(&policy) {
                Meters::default()
            } else {
                rules.start
            };
            let change = rules
                .upkeep
                .map(|meter, change| start[meter] + if fails { change.min(0) } else { change });
            total = total.map(|meter, sum| sum + change[meter]);
            self.campaign.in_force.insert(
                policy,
                if fails {
                    Standing::Failing
                } else {
                    Standing::Working
                },
            );
            news.push(format!(
                "{policy}{}: {}.",
                if fails { " is failing" } else { "" },
                change.describe()
            ));
        }
        self.meters.add(total);

        let (levy, allies) = (
            self.policy(Policy::WarLevy) == Some(Standing::Working),
            self.allied_factions(),
        );
        let is_due =
            |army: &Army| levy && !army.is_defeated() && allies.contains(&name_key(&army.faction));
        self.edit_armies(
            |army| is_due(army) != army.record.levied,
            |army| {
                army.record.levied = !army.record.levied;
                army.size = if army.record.levied {
                    (army.size + LEVY).min(MAX_STAT)
                } else {
                    army.size.saturating_sub(LEVY)
                };
            },
        );
    }

    fn settle_influence(&mut self, dice: &mut Dice, news: &mut Vec<String>) {
        let Some(tier) = self.tier(Meter::Influence) else {
            return;
        };
        if let Some(income) = tier
            .income
            .filter(|income| self.calendar.turn.is_multiple_of(income.every))
        {
            self.meters.add(Meters {
                cp: income.cp,
                ..Meters::default()
            });
            news.push(format!("Influence is {}: CP {:+}.", tier.name, income.cp));
        }
        if tier.provokes {
            let roll = dice.face(6);
            let result = if roll == 1 {
                "a new enemy enters the war"
            } else {
                "no new enemy stirs"
            };
            news.push(format!(
                "Such power draws eyes. The d6 shows {roll}: {result}."
            ));
        }
    }

    fn settle_supply(&mut self, dice: &mut Dice, news: &mut Vec<String>) {
        let allies = self.allied_factions();
        let is_allied = |army: &Army| allies.contains(&name_key(&army.faction));
        match self.tier(Meter::Supply).and_then(|tier| tier.wastes) {
            Some(Waste::Everywhere) => {
                self.edit_armies(is_allied, |army| army.size -= army.size / 10);
                news.push("Supply is collapsing: every allied army loses a tenth.".into());
            }
            Some(Waste::Distant) => {
                let mut hungry: HashSet<Id> = HashSet::new();
                for army in self
                    .armies
                    .iter()
                    .filter(|army| army.record.distant && is_allied(army))
                {
                    if dice.face(6) == 1 {
                        hungry.insert(army.id.clone());
                        news.push(format!(
                            "{} rolls 1 for supply, and loses a twentieth.",
                            army.name
                        ));
                    }
                }
                self.edit_armies(
                    |army| hungry.contains(&army.id),
                    |army| army.size -= army.size / 20,
                );
            }
            None => {}
        }
    }

    fn allied_factions(&self) -> HashSet<String> {
        let allies = self
            .factions
            .iter()
            .filter(|faction| faction.relation == Relation::Ally);
        allies.map(|faction| name_key(&faction.name)).collect()
    }
}

/// Nobody retreats from an army that doubles losses, and it leaves no survivors.
pub(super) fn is_merciless(fight: &Fight, role: Role) -> bool {
    fight.sides[role].class.gifts.contains(&Gift::DoublesLosses)
}
