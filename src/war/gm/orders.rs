//! What the GM can order one army to do between rounds.

use serde::{Deserialize, Serialize};

use super::turn::is_merciless;
use super::{Currency, GmRule, Meter, Meters, Policy, Standing};
use crate::dice::Dice;
use crate::war::army::total_dice;
use crate::war::chance::Chance;
use crate::war::terms::terms;
use crate::war::{Army, Id, MAX_STAT, Refusal, Relation, Role, Stop, Training, War};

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
            + if march.forced || self.is_driven(army) {
                2
            } else {
                0
            }
    }

    /// Whether the Forced March policy is hurrying it along.
    fn is_driven(&self, army: &Army) -> bool {
        self.relation(army) == Relation::Ally
            && self.policy(Policy::ForcedMarch) == Some(Standing::Working)
    }

    pub fn march(&mut self, id: &Id, march: March) -> Result<String, Refusal> {
        self.require(GmRule::Stages)?;
        let army = self.current(id)?;
        let well_fed = self.relation(army) == Relation::Ally
            && self.tier(Meter::Supply).is_some_and(|tier| tier.tireless);
        let tires = march.forced
            && !well_fed
            && !self.is_driven(army)
            && self.settings.uses(GmRule::Exhaustion);
        let cost = if tires {
            ", and gains a level of exhaustion"
        } else {
            ""
        };
        let text = format!(
            "{} marches up to {} spaces{cost}.",
            army.name,
            self.spaces(army, march)
        );
        self.tire(id, tires.into());
        self.report(text)
    }

    pub(super) fn tire(&mut self, id: &Id, levels: i8) {
        self.edit_army(id, |army| {
            army.record.exhaustion = army.record.exhaustion.saturating_add_signed(levels)
        });
    }

    pub fn rest(&mut self, id: &Id) -> Result<String, Refusal> {
        self.require(GmRule::Exhaustion)?;
        self.tire(id, -1);
        let army = self.current(id)?;
        self.report(format!(
            "{} rests. Its exhaustion is now {}.",
            army.name, army.record.exhaustion
        ))
    }

    /// Whether the defender has a roll to escape: it has one after each round.
    pub fn may_retreat(&self) -> Result<(), Refusal> {
        self.require(GmRule::Retreat)?;
        let fight = self.fight()?;
        let round = self
            .history
            .last()
            .filter(|round| round.sides.defender.army == fight.sides.defender.army.id);
        if is_merciless(&fight, Role::Attacker) {
            Err(Refusal::Rule("Nobody retreats from this attacker."))
        } else if Role::BOTH
            .iter()
            .any(|&role| fight.sides[role].army.is_defeated())
        {
            Err(Refusal::Rule("The battle is over."))
        } else if round.is_none() || self.battle.retreat_tried {
            Err(Refusal::Rule(
                "The defender may try to retreat once after each round.",
            ))
        } else {
            Ok(())
        }
    }

    pub fn retreat(&mut self, dice: &mut Dice) -> Result<String, Refusal> {
        self.may_retreat()?;
        self.battle.retreat_tried = true;
        let (army, roll) = (self.fight()?.sides.defender.army, dice.face(6));
        let escapes = roll == ESCAPE_ROLL;
        self.tire(
            &army.id,
            (escapes && self.settings.uses(GmRule::Exhaustion)).into(),
        );
        let result = if escapes {
            "escapes 2 spaces"
        } else {
            "is still engaged"
        };
        let text = format!("{} rolls {roll} to retreat, and {result}.", army.name);
        if let Some(round) = self.history.last_mut().map(|round| round.edit()) {
            round.sides.defender.effects.push(text.clone());
            round.stop = if escapes {
                Some(Stop::Retreat)
            } else {
                round.stop
            };
        }
        Ok(text)
    }

    /// Moves some size and STR into a new army.
    pub fn split(&mut self, id: &Id, name: &str, size: u32, str: u32) -> Result<String, Refusal> {
        self.require(GmRule::Split)?;
        let whole = self.current(id)?.clone();
        let rest = (
            whole.size.saturating_sub(size),
            whole.str.saturating_sub(str),
        );
        if str > whole.str
            || [(size, str), rest]
                .iter()
                .any(|&(size, str)| size == 0 || total_dice(size, str) == 0)
        {
            return Err(Refusal::Rule(
                "Each part needs some size and at least one die.",
            ));
        }
        if self.army_named(name).is_some() {
            return Err(Refusal::NameTaken(name.trim().into()));
        }
        let record = super::Record {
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
        self.report(format!(
            "{} splits off from {old_name}, with size {size} and STR {str}.",
            name.trim()
        ))
    }

    pub fn lose_commander(&mut self, id: &Id, str: u32) -> Result<String, Refusal> {
        self.require(GmRule::FallenCommanders)?;
        self.edit_army(id, |army| army.str = army.str.saturating_sub(str));
        self.report(format!(
            "{} loses its commander, and {str} STR.",
            self.current(id)?.name
        ))
    }

    pub fn trade_medal(&mut self, id: &Id, reward: Reward) -> Result<String, Refusal> {
        self.require(GmRule::Medals)?;
        let medals = self
            .current(id)?
            .record
            .medals
            .checked_sub(1)
            .ok_or(Refusal::Rule("It has no medal to trade."))?;
        self.edit_army(id, |army| army.record.medals = medals);
        match reward {
            Reward::Gold | Reward::Cp if self.is_enemy(self.current(id)?) => {}
            Reward::Gold => self.earn(1000, Currency::Gold),
            Reward::Cp => self.earn(3, Currency::Cp),
            Reward::Rest => self.edit_army(id, |army| army.record.exhaustion = 0),
            Reward::Recruits => self.reinforce(id, 10),
            Reward::Training => self.edit_army(id, |army| army.record.cheap_training = true),
        }
        self.report(format!(
            "{} trades a medal: {reward}.",
            self.current(id)?.name
        ))
    }

    pub(super) fn reinforce(&mut self, id: &Id, size: u32) {
        self.edit_army(id, |army| {
            army.size = army.size.saturating_add(size).min(MAX_STAT)
        });
    }

    /// The baseline up to size 100, and 1 CP more for each further 50 or part of 50.
    pub fn doctrine_price(&self, army: &Army, training: Training, currency: Currency) -> u64 {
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

    pub fn buy_doctrine(
        &mut self,
        id: &Id,
        training: Training,
        currency: Currency,
    ) -> Result<String, Refusal> {
        self.require(GmRule::DoctrineCosts)?;
        let army = self.current(id)?;
        if self.is_enemy(army) {
            return Err(Refusal::Rule(
                "An enemy's doctrines are not paid from your treasury.",
            ));
        }
        if army.has(training.doctrine) {
            return Err(Refusal::Rule("It has that doctrine already."));
        }
        if !self.settings.any_doctrine && !self.classes.get(&army.class).may_take(training.doctrine)
        {
            return Err(Refusal::Rule("Its class cannot take that doctrine."));
        }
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
        self.report(format!(
            "{name} takes up {training} for {price} {currency}: {}.",
            side_effects.describe()
        ))
    }
}
