//! What becomes of a beaten army's survivors, and of a place that is taken.

use serde::{Deserialize, Serialize};

use super::{Currency, GmRule, Policy};
use crate::dice::Dice;
use crate::war::dice_ext::DiceExt;
use crate::war::event::PrisonerCost;
use crate::war::terms::terms;
use crate::war::{Event, Id, Refusal, War};

/// Above this many prisoners, guarding them costs a CP in every turn.
const EASILY_GUARDED: u32 = 20;
const WEEKS_PER_TURN: u64 = 2;

terms! {
    Fate as "fate" {
        Convert "convert" "Convert",
        Capture "capture" "Capture",
        Raze "raze" "Raze",
        Liberate "liberate" "Liberate",
    }
}

terms! {
    Occupation as "occupation" {
        Occupied "occupied" "Occupied",
        Sacked "sacked" "Sacked",
        Liberated "liberated" "Liberated",
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Beaten {
    pub name: String,
    /// As the battle phase began.
    pub size: u32,
    pub victor: Id,
    /// An enemy's victory is no business of the treasury or the trade doctrines.
    pub by_enemy: bool,
    /// Once they have been rolled for.
    pub survivors: Option<u32>,
}

/// Survivors who are being converted, held, or walked home.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Survivors {
    pub name: String,
    pub count: u32,
    pub fate: Fate,
    pub victor: Id,
    pub by_enemy: bool,
    /// What their keep is paid in.
    pub currency: Currency,
    pub turns_left: u8,
}

impl Beaten {
    /// What a fate costs, or below 0 what it earns. `momentous` doubles a liberation's CP.
    pub fn price(&self, fate: Fate, currency: Currency, momentous: bool) -> i64 {
        let count = self.survivors.unwrap_or(0);
        match (fate, currency) {
            _ if self.by_enemy => 0,
            (Fate::Convert, Currency::Gold) => 10 * i64::from(count),
            (Fate::Convert, Currency::Cp) => count.div_ceil(10).clamp(1, 3).into(),
            // Prisoners' keep in gold falls due turn by turn.
            (Fate::Capture, Currency::Gold) => 0,
            (Fate::Capture, Currency::Cp) => 1,
            (Fate::Raze, Currency::Gold) => -10 * i64::from(count),
            (Fate::Raze, Currency::Cp) => -1 - i64::from(self.size >= 50),
            (Fate::Liberate, Currency::Gold) => -i64::from(count),
            (Fate::Liberate, Currency::Cp) => -1 - i64::from(momentous),
        }
    }
}

impl War {
    pub(in crate::war) fn beaten(&self, place: usize) -> Result<&Beaten, Refusal> {
        self.campaign.beaten.get(place).ok_or(Refusal::Gone)
    }

    /// Rolls a die with as many faces as the army had size; twice if the wounded are tended.
    pub(in crate::war) fn roll_survivors(
        &mut self,
        place: usize,
        tended: bool,
        dice: &mut Dice,
    ) -> Event {
        let beaten = &mut self.campaign.beaten[place];
        let mut count = dice.roll(beaten.size);
        if tended {
            count = count.max(dice.roll(beaten.size));
        }
        beaten.survivors = Some(count);
        Event::SurvivorsRolled {
            army: beaten.name.clone(),
            count,
            faces: beaten.size,
        }
    }

    pub(in crate::war) fn check_fate(
        &self,
        place: usize,
        fate: Fate,
        currency: Currency,
        momentous: bool,
    ) -> Result<(), Refusal> {
        let beaten = self.beaten(place)?;
        beaten.survivors.ok_or(Refusal::NoSurvivorsRoll)?;
        let against = if fate == Fate::Raze {
            Policy::Clemency
        } else {
            Policy::NoPrisoners
        };
        if !beaten.by_enemy && self.policy(against).is_some() {
            return Err(Refusal::Forbidden(against));
        }
        let cost = u64::try_from(beaten.price(fate, currency, momentous)).unwrap_or(0);
        self.left_after(cost, currency).map(drop)
    }

    pub(in crate::war) fn decide_fate(
        &mut self,
        place: usize,
        fate: Fate,
        currency: Currency,
        momentous: bool,
    ) -> Result<Event, Refusal> {
        let beaten = self.campaign.beaten.remove(place);
        let count = beaten.survivors.unwrap_or(0);
        let price = beaten.price(fate, currency, momentous);
        match u64::try_from(price) {
            Ok(cost) => self.pay(cost, currency)?,
            Err(_) => self.earn(price.unsigned_abs(), currency),
        }
        let event = Event::FateDecided {
            army: beaten.name.clone(),
            count,
            fate,
            price,
            currency,
        };
        if fate == Fate::Raze {
            self.add_exhaustion(&beaten.victor, -1);
        } else {
            // Converts need the whole of the next turn, and the freed a second move phase after it.
            let Beaten {
                name,
                victor,
                by_enemy,
                ..
            } = beaten;
            self.campaign.survivors.push(Survivors {
                name,
                count,
                fate,
                victor,
                by_enemy,
                currency,
                turns_left: 2,
            });
        }
        Ok(event)
    }

    /// Strikes a group of survivors off the list, whatever was to become of them.
    pub(in crate::war) fn release(&mut self, place: usize) -> Event {
        let Survivors { name, count, .. } = self.campaign.survivors.remove(place);
        Event::SurvivorsReleased { army: name, count }
    }

    /// `weighty` means a major place for a sack, and one that serves the war's aim for a liberation.
    pub(in crate::war) fn take_place(
        &mut self,
        name: &str,
        occupation: Occupation,
        weighty: bool,
    ) -> Event {
        let name = name.trim();
        let cp = match occupation {
            Occupation::Occupied => 0,
            Occupation::Sacked => 1 + u64::from(weighty),
            Occupation::Liberated => weighty.into(),
        };
        self.earn(cp, Currency::Cp);
        self.campaign.places.push((name.into(), occupation));
        Event::PlaceTaken {
            place: name.into(),
            occupation,
            cp,
        }
    }

    pub(super) fn settle_survivors(&mut self, dice: &mut Dice, events: &mut Vec<Event>) {
        if !self.settings.uses(GmRule::Aftermath) {
            return;
        }
        for mut group in std::mem::take(&mut self.campaign.survivors) {
            group.turns_left = group.turns_left.saturating_sub(1);
            let (army, count) = (group.name.clone(), group.count);
            match group.fate {
                Fate::Capture => {
                    events.push(self.guard(&group, dice));
                    self.campaign.survivors.push(group);
                }
                _ if group.turns_left > 0 => self.campaign.survivors.push(group),
                Fate::Convert => {
                    self.reinforce(&group.victor, group.count);
                    events.push(Event::SurvivorsJoined { army, count });
                }
                Fate::Raze | Fate::Liberate => {
                    events.push(Event::SurvivorsReachedHome { army, count })
                }
            }
        }
    }

    fn guard(&mut self, prisoners: &Survivors, dice: &mut Dice) -> Event {
        let (roll, currency) = (dice.face(6), prisoners.currency);
        let amount = match currency {
            Currency::Gold => u64::from(prisoners.count.div_ceil(10)) * WEEKS_PER_TURN,
            Currency::Cp => (prisoners.count > EASILY_GUARDED).into(),
        };
        let keep = (!prisoners.by_enemy).then(|| PrisonerCost {
            amount,
            currency,
            is_paid: self.pay(amount, currency).is_ok(),
        });
        Event::PrisonersGuarded {
            army: prisoners.name.clone(),
            count: prisoners.count,
            keep,
            roll,
            may_escape: roll >= 5,
        }
    }
}
