//! Fighting a round: the rolls, the losses, the weather's step and the entry in the history.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::chance::Chance;
use super::fight::Standing;
use super::history::{Provenance, Setting};
use super::roll::{Score, kept, roll};
use super::settle::{Consequence, Luck, SOUL_ROLL, Settled};
use super::*;
use crate::dice::Dice;

/// An auto-battle stops here, in case neither side can finish the other.
pub const MAX_ROUNDS: u32 = 500;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TheftRoll {
    pub entry: Id,
    pub die: Die,
    pub roll: u8,
    pub amount: u32,
}

/// What the dice did in one round.
pub struct Thrown {
    pub dice: Sides<Vec<Rolled>>,
    pub settled: Settled,
}

impl Matched {
    pub fn has_thefts(&self) -> bool {
        Role::BOTH
            .iter()
            .any(|&role| !self.modifiers[role].thefts.is_empty())
    }

    /// Rolls every theft, and returns the STR that each side gains by them all.
    pub fn roll_thefts(
        &self,
        dice: &mut Dice,
        mut seen: impl FnMut(&Id, Die, u8, u32),
    ) -> Sides<i32> {
        let mut gained = Sides::new(0, 0);
        for victim in Role::BOTH {
            for theft in &self.modifiers[victim].thefts {
                let roll = dice.face(theft.die.faces());
                let amount = u32::from(roll) * theft.times;
                gained[victim] -= amount as i32;
                gained[victim.other()] += amount as i32;
                seen(&theft.entry, theft.die, roll, amount);
            }
        }
        gained
    }

    /// Rolls two hands and settles the result. Real rounds and sampled odds both come through here.
    pub fn throw(
        &self,
        standing: Sides<Standing>,
        hands: Sides<&Hand>,
        typed: Sides<&[u8]>,
        dice: &mut Dice,
        seen: impl FnMut(Pair),
        tell: impl FnMut(Role, Consequence),
    ) -> Thrown {
        let rolled = Sides::each(|role| {
            roll(
                hands[role],
                self.modifiers[role].handling,
                typed[role],
                dice,
            )
        });
        let score = Score::of_rolls(
            &rolled,
            self.effective_sizes(standing),
            &self.fight.settings,
            seen,
        );
        let luck = Sides::each(|role| Luck {
            steals_souls: self.can_steal_souls(role) && dice.face(6) == SOUL_ROLL,
            rolled_a_one: kept(&rolled[role]).any(|die| die.value == 1),
        });
        Thrown {
            settled: self.settle(standing, score, luck, tell),
            dice: rolled,
        }
    }

    /// Checks values read off real dice. A theft changes the count unseen, so then any will do.
    fn check_typed(&self, role: Role, hand: &Hand, typed: &[u8]) -> Result<(), Refusal> {
        let (needed, given) = (hand.count(), typed.len());
        let rerolls = self.modifiers[role].handling.advantage.unsigned_abs();
        if given > 0 && !self.has_thefts() && !(needed..=needed + rerolls).contains(&(given as u32))
        {
            return Err(Refusal::TypedCount {
                role,
                needed,
                given,
            });
        }
        let largest = hand.dice().max().unwrap_or(Die::D12);
        let mut thrown = hand
            .dice()
            .chain(std::iter::repeat(largest))
            .zip(typed)
            .enumerate();
        match thrown.find(|(_, (die, value))| !(1..=die.faces()).contains(value)) {
            Some((index, (die, &value))) => Err(Refusal::TypedValue {
                role,
                place: index + 1,
                die,
                value,
            }),
            None => Ok(()),
        }
    }
}

impl Consequence {
    fn sentence(self) -> String {
        match self {
            Self::StrLost(str) => format!("The sun burns away {str} STR for good."),
            Self::LossDoubled => "The victor shows no mercy: the loss is doubled.".into(),
            Self::Raised(size) => format!("{size} of the fallen rise and join them."),
            Self::SoulRoll(Some(size)) => {
                format!("They roll a {SOUL_ROLL} for souls, and take {size} size from the enemy.")
            }
            Self::SoulRoll(None) => format!("They roll for souls, but get no {SOUL_ROLL}."),
            Self::Fatigued(dice) => {
                format!("Fatigue will cost them {dice} of their dice in the next round.")
            }
            Self::Exhausted(levels) => {
                format!("Attacking again adds {levels} to their exhaustion.")
            }
        }
    }
}

impl War {
    /// Fights one round, or refuses and changes nothing. A side with `typed` values uses those in place of the table's dice.
    pub fn play_round(
        &mut self,
        origin: Origin,
        typed: Sides<&[u8]>,
        dice: &mut Dice,
    ) -> Result<&Round, Refusal> {
        let matched = Matched::new(self.fight()?);
        let standing = matched.fight.standing();
        let mut thefts = Vec::new();
        let stolen = matched.roll_thefts(dice, |entry, die, roll, amount| {
            thefts.push(TheftRoll {
                entry: entry.clone(),
                die,
                roll,
                amount,
            });
        });
        let pools = Sides::each(|role| matched.pool(role, standing[role], stolen[role]));
        if let Some(refusal) = matched.refusal(standing, pools.attacker.to_roll.count()) {
            return Err(refusal);
        }
        let hands = Sides::each(|role| &pools[role].to_roll);
        Role::BOTH
            .into_iter()
            .try_for_each(|role| matched.check_typed(role, hands[role], typed[role]))?;

        let (mut pairs, mut effects) = (Vec::new(), Sides::<Vec<String>>::default());
        for role in Role::BOTH
            .into_iter()
            .filter(|&role| !typed[role].is_empty())
        {
            effects[role].push("Rolled with real dice.".into());
        }
        let tell = |role, consequence: Consequence| effects[role].push(consequence.sentence());
        let Thrown {
            dice: rolled,
            settled,
        } = matched.throw(standing, hands, typed, dice, |pair| pairs.push(pair), tell);

        let mut setting = Setting {
            origin,
            thefts,
            ..self.setting(&matched)
        };
        self.carry_over(settled.after);
        let retreated = self.after_round(&matched.fight, settled.winner, dice, &mut effects);
        self.weather = matched.fight.weather.clone();
        setting.phenomenon_began = matched.fight.step_weather(&mut self.weather, dice);
        setting.weather_after = self.weather.clone();

        let sides = Sides::each(|role| {
            let army = &matched.fight.sides[role].army;
            Account {
                army: army.id.clone(),
                name: army.name.clone(),
                faction: army.faction.clone(),
                class: army.class.clone(),
                size: army.size,
                str: army.str,
                pool: pools[role].usable.to_string(),
                lines: pools[role].lines.clone(),
                dice: rolled[role].clone(),
                loss: settled.loss[role],
                new_size: self.battle.sides[role]
                    .army
                    .as_ref()
                    .map_or(0, |army| army.size),
                effects: std::mem::take(&mut effects[role]),
            }
        });
        let stop = match (sides.attacker.new_size, sides.defender.new_size) {
            (0, 0) => Some(Stop::MutualDestruction),
            (0, _) => Some(Stop::AttackerDefeated),
            (_, 0) => Some(Stop::DefenderDefeated),
            _ if retreated => Some(Stop::Retreat),
            _ => setting.phenomenon_began.then_some(Stop::Phenomenon),
        };
        let earlier = self
            .history
            .last()
            .filter(|round| round.session == self.session);
        let round = Round {
            id: Id::fresh(),
            at: Timestamp::now(),
            session: self.session.clone(),
            number: earlier.map_or(1, |round| round.number.saturating_add(1)),
            sides,
            mode: self.settings.mode,
            winner: settled.winner,
            stop,
            pairs,
            weather: setting.weather_used.to_string(),
            next_weather: self.weather.to_string(),
            secret: self.battle.secret,
            provenance: Provenance::Fought(Box::new(setting)),
        };
        self.history.push(round.into());
        Ok(&self.history[self.history.len() - 1])
    }

    /// Fights the next round of an auto-battle that has had `fought`, and says whether it stops.
    pub fn auto_round(&mut self, fought: u32, dice: &mut Dice) -> Result<Option<Stop>, Refusal> {
        let stop = self.play_round(Origin::Auto, Sides::default(), dice)?.stop;
        let stop = stop.or((fought + 1 >= MAX_ROUNDS).then_some(Stop::SafetyLimit));
        if let Some(round) = self.history.last_mut() {
            round.edit().stop = stop;
        }
        Ok(stop)
    }

    fn setting(&self, matched: &Matched) -> Setting {
        let involved = Role::BOTH.into_iter().flat_map(|role| {
            let side = &matched.fight.sides[role];
            std::iter::once(&side.army.id)
                .chain(side.orders.situation.help.as_ref().map(|help| &help.army))
        });
        let saved = involved.filter_map(|id| self.army(id));
        Setting {
            battle: self.battle.clone(),
            calendar: self.calendar.clone(),
            meters: self.meters,
            campaign: self.campaign.clone(),
            saved: saved
                .map(|army| (army.id.clone(), army.size, army.str, army.record))
                .collect(),
            weather_before: self.weather.clone(),
            weather_used: matched.fight.weather.clone(),
            primary: Sides::each(|role| matched.modifiers[role].die),
            ..Setting::default()
        }
    }

    fn carry_over(&mut self, after: Sides<Standing>) {
        self.battle.retreat_tried = false;
        for role in Role::BOTH {
            let (side, after) = (&mut self.battle.sides[role], after[role]);
            (side.fatigue, side.siege_prep) = (after.fatigue, after.siege_prep);
            side.orders.expire();
            let Some(army) = &mut side.army else { continue };
            side.opening_size.get_or_insert(army.size);
            (army.size, army.str) = (after.size, after.str);
            // Size and STR wait to be written back, but tiredness follows the army wherever it goes.
            let id = army.id.clone();
            self.edit_army(&id, |army| {
                (army.record.exhaustion, army.record.attacks) = (after.exhaustion, after.attacks)
            });
        }
    }
}
