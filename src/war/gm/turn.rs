//! What the campaign rules do by themselves: after each round, and at the start of each turn.

use std::collections::HashSet;

use super::meters::Attrition;
use super::{Beaten, Currency, GmRule, Meter, Meters, Policy, PolicyStatus};
use crate::dice::Dice;
use crate::war::class::ClassAbility;
use crate::war::dice_ext::DiceExt;
use crate::war::settle::Consequence;
use crate::war::terms::terms;
use crate::war::{
    Army, Doctrine, Event, Fight, Id, MAX_STAT, Refusal, Relation, Role, Sides, Term, War, name_key,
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

impl Stage {
    /// `None` after the last of a turn.
    pub fn next(self) -> Option<Self> {
        Self::ALL.get(self as usize + 1).copied()
    }
}

impl War {
    /// Goes on to the next stage, and after the last to the next turn.
    pub(in crate::war) fn next_stage(&mut self, dice: &mut Dice) -> Vec<Event> {
        let Some(next) = self.campaign.stage.next() else {
            return self.advance_turn(dice);
        };
        self.campaign.stage = next;
        vec![Event::StageBegan(next)]
    }

    fn invaders(&self) -> impl Iterator<Item = &String> {
        let enemies = self
            .factions
            .iter()
            .filter(|faction| faction.relation == Relation::Enemy);
        enemies.map(|faction| &faction.name)
    }

    pub(in crate::war) fn check_invaders(&self) -> Result<(), Refusal> {
        self.invaders()
            .next()
            .map(drop)
            .ok_or(Refusal::NoEnemyFaction)
    }

    /// Puts the enemy factions in order of invasion, by a d20 each.
    pub(in crate::war) fn roll_invaders(&self, dice: &mut Dice) -> Event {
        let mut rolls: Vec<_> = self
            .invaders()
            .map(|name| (name.clone(), dice.roll(20)))
            .collect();
        rolls.sort_by_key(|&(_, roll)| std::cmp::Reverse(roll));
        Event::InvadersRolled(rolls)
    }

    /// Says whether an army broke and ran.
    pub(in crate::war) fn after_round(
        &mut self,
        fight: &Fight,
        winner: Role,
        dice: &mut Dice,
        effects: &mut Sides<Vec<Consequence>>,
    ) -> bool {
        for side in Role::BOTH.map(|role| &fight.sides[role]) {
            self.campaign.in_force.extend(
                side.gm_modifiers
                    .spends
                    .iter()
                    .map(|&policy| (policy, PolicyStatus::Spent)),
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
                self.reward_victory(role, fight, &mut effects[role]);
            }
        }
        fled
    }

    fn check_morale(
        &mut self,
        loser: Role,
        fight: &Fight,
        dice: &mut Dice,
        effects: &mut Vec<Consequence>,
    ) -> bool {
        let Some(army) = &mut self.battle.sides[loser].army else {
            return false;
        };
        let Some(check) = fight.check_morale(loser, army.size, dice) else {
            return false;
        };
        army.size -= check.deserters;
        effects.push(Consequence::Morale(check));
        check.flees
    }

    /// A victory is the destruction of an enemy army.
    fn reward_victory(&mut self, victor: Role, fight: &Fight, effects: &mut Vec<Consequence>) {
        let (army, beaten) = (&fight.sides[victor].army, &fight.sides[victor.other()].army);
        if self.settings.uses(GmRule::Medals) {
            let victories = army.record.victories.saturating_add(1);
            let decorated = victories.is_multiple_of(VICTORIES_PER_MEDAL);
            let medals = army.record.medals.saturating_add(decorated.into());
            self.edit_army(&army.id, |army| {
                (army.record.victories, army.record.medals) = (victories, medals)
            });
            effects.extend(decorated.then_some(Consequence::Medal { victories }));
        }
        if self.settings.uses(GmRule::DoctrineCosts)
            && army.has(Doctrine::SoulBinders)
            && self.relation(army) == Relation::Ally
        {
            self.earn(1, Currency::Cp);
            effects.push(Consequence::SoulsBound);
        }
        if self.settings.uses(GmRule::Aftermath) && !doubles_losses(fight, victor) {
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

    /// Settles all that falls due as a turn begins.
    pub(in crate::war) fn upkeep(&mut self, dice: &mut Dice) -> Vec<Event> {
        let mut events = Vec::new();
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
            events.push(Event::UnpaidArmiesExhausted);
        }
        self.settle_policies(&mut events);
        self.settle_influence(dice, &mut events);
        self.settle_supply(dice, &mut events);
        self.settle_survivors(dice, &mut events);
        events
    }

    fn settle_policies(&mut self, events: &mut Vec<Event>) {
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
                    PolicyStatus::Failing
                } else {
                    PolicyStatus::Working
                },
            );
            events.push(Event::PolicyUpkeep {
                policy,
                fails,
                change,
            });
        }
        self.meters.add(total);

        let (levy, allies) = (
            self.policy(Policy::WarLevy) == Some(PolicyStatus::Working),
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

    fn settle_influence(&mut self, dice: &mut Dice, events: &mut Vec<Event>) {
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
            events.push(Event::InfluenceIncome {
                tier: &tier.name,
                cp: income.cp,
            });
        }
        if tier.provokes {
            let roll = dice.face(6);
            events.push(Event::NewEnemyRolled {
                roll,
                enters: roll == 1,
            });
        }
    }

    fn settle_supply(&mut self, dice: &mut Dice, events: &mut Vec<Event>) {
        let allies = self.allied_factions();
        let is_allied = |army: &Army| allies.contains(&name_key(&army.faction));
        match self.tier(Meter::Supply).and_then(|tier| tier.wastes) {
            Some(Attrition::Everywhere) => {
                self.edit_armies(is_allied, |army| army.size -= army.size / 10);
                events.push(Event::SupplyCollapsed);
            }
            Some(Attrition::Distant) => {
                let mut hungry: HashSet<Id> = HashSet::new();
                for army in self
                    .armies
                    .iter()
                    .filter(|army| army.record.distant && is_allied(army))
                {
                    if dice.face(6) == 1 {
                        hungry.insert(army.id.clone());
                        events.push(Event::SupplyFailed {
                            army: army.name.clone(),
                        });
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
pub(super) fn doubles_losses(fight: &Fight, role: Role) -> bool {
    fight.sides[role]
        .class
        .gifts
        .contains(&ClassAbility::DoublesLosses)
}
