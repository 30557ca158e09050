//! What the GM can order one army to do between rounds. Each order has passed [`War::check`].

use serde::{Deserialize, Serialize};

use super::turn::doubles_losses;
use super::{Currency, GmRule, Meter, Meters, Policy, PolicyStatus};
use crate::dice::Dice;
use crate::war::army::total_dice;
use crate::war::dice_ext::DiceExt;
use crate::war::terms::terms;
use crate::war::{Army, ArmyDoctrine, Event, Id, MAX_STAT, Refusal, Relation, Role, Stop, War};

const ESCAPE_ROLL: u8 = 6;

terms! {
    Pace as "pace" {
        Standard "standard" "Standard",
        Encumbered "encumbered" "Encumbered",
        Mobile "mobile" "Mobile",
    }
}

terms! {
    Road as "road" {
        None "none" "No road",
        Side "side" "Side road",
        Main "main" "Main road",
    }
}

terms! {
    /// What a medal can be traded for.
    Reward as "reward" {
        Gold "gold" "1,000 gold",
        Cp "cp" "3 CP",
        Rest "rest" "Full rest",
        Recruits "recruits" "10 size",
        Training "training" "Half-price doctrine",
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct March {
    pub pace: Pace,
    pub road: Road,
    pub difficult: bool,
    pub forced: bool,
}

impl War {
    /// An army by its id, as it stands on the table if it is there.
    pub fn current(&self, id: &Id) -> Result<&Army, Refusal> {
        self.battle
            .army(id)
            .or_else(|| self.army(id))
            .ok_or(Refusal::Gone)
    }

    /// How many spaces a march covers.
    pub fn spaces(&self, army: &Army, march: March) -> u32 {
        let pace: u32 = match march.pace {
            Pace::Encumbered => 2,
            Pace::Standard => 3,
            Pace::Mobile => 5,
        };
        let road = match march.road {
            Road::None => 0,
            Road::Side => 1,
            Road::Main => 2,
        };
        let burden = army
            .doctrines
            .iter()
            .filter(|training| training.doctrine.rules().slows)
            .count() as u32;
        let spaces = (pace + road).saturating_sub(burden) / if march.difficult { 2 } else { 1 };
        spaces.max(1)
            + if march.forced || self.is_on_forced_march(army) {
                2
            } else {
                0
            }
    }

    /// Whether the Forced March policy is hurrying it along.
    fn is_on_forced_march(&self, army: &Army) -> bool {
        self.relation(army) == Relation::Ally
            && self.policy(Policy::ForcedMarch) == Some(PolicyStatus::Working)
    }

    pub(in crate::war) fn march(&mut self, id: &Id, march: March) -> Result<Event, Refusal> {
        let army = self.current(id)?;
        let well_fed = self.relation(army) == Relation::Ally
            && self.tier(Meter::Supply).is_some_and(|tier| tier.tireless);
        let tires = march.forced
            && !well_fed
            && !self.is_on_forced_march(army)
            && self.settings.uses(GmRule::Exhaustion);
        let event = Event::Marched {
            army: army.name.clone(),
            spaces: self.spaces(army, march),
            tires,
        };
        self.add_exhaustion(id, tires.into());
        Ok(event)
    }

    pub(super) fn add_exhaustion(&mut self, id: &Id, levels: i8) {
        self.edit_army(id, |army| {
            army.record.exhaustion = army.record.exhaustion.saturating_add_signed(levels)
        });
    }

    pub(in crate::war) fn rest(&mut self, id: &Id) -> Result<Event, Refusal> {
        self.add_exhaustion(id, -1);
        let army = self.current(id)?;
        Ok(Event::Rested {
            army: army.name.clone(),
            exhaustion: army.record.exhaustion,
        })
    }

    /// Whether the defender has a roll to escape: it has one after each round.
    pub(in crate::war) fn check_retreat(&self) -> Result<(), Refusal> {
        let fight = self.fight()?;
        let round = self
            .history
            .last()
            .filter(|round| round.sides.defender.army == fight.sides.defender.army.id);
        if doubles_losses(&fight, Role::Attacker) {
            Err(Refusal::MercilessAttacker)
        } else if Role::BOTH
            .iter()
            .any(|&role| fight.sides[role].army.is_defeated())
        {
            Err(Refusal::BattleOver)
        } else if round.is_none() || self.battle.retreat_tried {
            Err(Refusal::NoRetreatRoll)
        } else {
            Ok(())
        }
    }

    pub(in crate::war) fn retreat(&mut self, dice: &mut Dice) -> Result<Event, Refusal> {
        self.battle.retreat_tried = true;
        let (army, roll) = (self.fight()?.sides.defender.army, dice.face(6));
        let escapes = roll == ESCAPE_ROLL;
        self.add_exhaustion(
            &army.id,
            (escapes && self.settings.uses(GmRule::Exhaustion)).into(),
        );
        let event = Event::RetreatRolled {
            army: army.name,
            roll,
            escapes,
        };
        if let Some(round) = self.history.last_mut().map(|round| round.edit()) {
            round.sides.defender.effects.push(event.to_string());
            round.stop = if escapes {
                Some(Stop::Retreat)
            } else {
                round.stop
            };
        }
        Ok(event)
    }

    pub(in crate::war) fn check_split(
        &self,
        id: &Id,
        name: &str,
        size: u32,
        str: u32,
    ) -> Result<(), Refusal> {
        let whole = self.current(id)?;
        let rest = (
            whole.size.saturating_sub(size),
            whole.str.saturating_sub(str),
        );
        if str > whole.str
            || [(size, str), rest]
                .iter()
                .any(|&(size, str)| size == 0 || total_dice(size, str) == 0)
        {
            return Err(Refusal::PartTooSmall);
        }
        if self.army_named(name).is_some() {
            return Err(Refusal::NameTaken(name.trim().into()));
        }
        self.check_army(&Army::blank(name))
    }

    /// Moves some size and STR into a new army.
    pub(in crate::war) fn split(
        &mut self,
        id: &Id,
        name: &str,
        size: u32,
        str: u32,
    ) -> Result<Event, Refusal> {
        let whole = self.current(id)?.clone();
        let rest = (whole.size - size, whole.str - str);
        let record = super::ArmyRecord {
            victories: 0,
            medals: 0,
            cheap_training: false,
            levied: false,
            ..whole.record
        };
        let Army {
            faction,
            doctrines,
            class,
            reveal,
            name: old_name,
            ..
        } = whole;
        self.save_army(Army {
            faction,
            doctrines,
            record,
            reveal,
            ..Army::new(name, class, size, str)
        })?;
        self.edit_army(id, |army| {
            (army.size, army.str) = rest;
            army.original_size = army.original_size.saturating_sub(size);
            army.original_str = army.original_str.saturating_sub(str);
        });
        Ok(Event::Split {
            army: old_name,
            part: name.trim().into(),
            size,
            str,
        })
    }

    pub(in crate::war) fn lose_commander(&mut self, id: &Id, str: u32) -> Result<Event, Refusal> {
        self.edit_army(id, |army| army.str = army.str.saturating_sub(str));
        let army = self.current(id)?.name.clone();
        Ok(Event::CommanderLost { army, str })
    }

    pub(in crate::war) fn trade_medal(
        &mut self,
        id: &Id,
        reward: Reward,
    ) -> Result<Event, Refusal> {
        let medals = self.current(id)?.record.medals - 1;
        self.edit_army(id, |army| army.record.medals = medals);
        match reward {
            Reward::Gold | Reward::Cp if self.is_enemy(self.current(id)?) => {}
            Reward::Gold => self.earn(1000, Currency::Gold),
            Reward::Cp => self.earn(3, Currency::Cp),
            Reward::Rest => self.edit_army(id, |army| army.record.exhaustion = 0),
            Reward::Recruits => self.reinforce(id, 10),
            Reward::Training => self.edit_army(id, |army| army.record.cheap_training = true),
        }
        let army = self.current(id)?.name.clone();
        Ok(Event::MedalTraded { army, reward })
    }

    pub(super) fn reinforce(&mut self, id: &Id, size: u32) {
        self.edit_army(id, |army| {
            army.size = army.size.saturating_add(size).min(MAX_STAT)
        });
    }

    /// The baseline up to size 100, and 1 CP more for each further 50 or part of 50.
    pub fn doctrine_price(&self, army: &Army, training: ArmyDoctrine, currency: Currency) -> u64 {
        let cp = u64::from(training.doctrine.rules().cost.cp.unsigned_abs())
            + u64::from(army.size.saturating_sub(100).div_ceil(50));
        let price = if currency == Currency::Gold {
            cp * u64::from(self.settings.gold_per_cp)
        } else {
            cp
        };
        if army.record.cheap_training {
            price / 2
        } else {
            price
        }
    }

    pub(in crate::war) fn check_purchase(
        &self,
        id: &Id,
        training: ArmyDoctrine,
        currency: Currency,
    ) -> Result<(), Refusal> {
        let army = self.current(id)?;
        if self.is_enemy(army) {
            return Err(Refusal::EnemyDoctrine);
        }
        if army.has(training.doctrine) {
            return Err(Refusal::HasDoctrine);
        }
        if !self.settings.any_doctrine && !self.classes.get(&army.class).may_take(training.doctrine)
        {
            return Err(Refusal::IneligibleDoctrine);
        }
        let price = self.doctrine_price(army, training, currency);
        self.left_after(price, currency).map(drop)
    }

    pub(in crate::war) fn buy_doctrine(
        &mut self,
        id: &Id,
        training: ArmyDoctrine,
        currency: Currency,
    ) -> Result<Event, Refusal> {
        let army = self.current(id)?;
        let (name, price) = (
            army.name.clone(),
            self.doctrine_price(army, training, currency),
        );
        self.pay(price, currency)?;
        let side_effects = Meters {
            cp: 0,
            ..training.doctrine.rules().cost
        };
        self.meters.add(side_effects);
        self.edit_army(id, |army| {
            army.doctrines
                .retain(|other| other.doctrine != training.doctrine);
            army.doctrines.push(training);
            army.record.cheap_training = false;
        });
        Ok(Event::DoctrineBought {
            army: name,
            training,
            price,
            currency,
            change: side_effects,
        })
    }
}
