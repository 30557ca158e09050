//! Fighting a round: the rolls, the losses, the weather's step and the entry in the history.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::dice_ext::DiceExt;
use super::fight::SideState;
use super::history::{Provenance, RoundContext};
use super::roll::{Score, kept, roll};
use super::settle::{Consequence, SOUL_ROLL, Settled, SideLuck};
use super::{
    Account, DiceSet, Die, Id, Origin, Pair, PreparedFight, Refusal, Role, Rolled, Round, Sides,
    Stop, War,
};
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
pub struct RolledRound {
    pub dice: Sides<Vec<Rolled>>,
    pub settled: Settled,
}

impl PreparedFight {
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

    /// Rolls two sets of dice and settles the result. Real rounds and sampled odds both come through here.
    pub fn throw(
        &self,
        standing: Sides<SideState>,
        dice_sets: Sides<&DiceSet>,
        typed: Sides<&[u8]>,
        dice: &mut Dice,
        seen: impl FnMut(Pair),
        tell: impl FnMut(Role, Consequence),
    ) -> RolledRound {
        let rolled = Sides::each(|role| {
            roll(
                dice_sets[role],
                self.modifiers[role].roll_modifiers,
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
        let luck = Sides::each(|role| SideLuck {
            steals_souls: self.can_steal_souls(role) && dice.face(6) == SOUL_ROLL,
            rolled_a_one: kept(&rolled[role]).any(|die| die.value == 1),
        });
        RolledRound {
            settled: self.settle(standing, score, luck, tell),
            dice: rolled,
        }
    }

    fn check_round(&self, dice_sets: Sides<&DiceSet>, typed: Sides<&[u8]>) -> Result<(), Refusal> {
        if let Some(refusal) = self.refusal(self.fight.standing(), dice_sets.attacker.count()) {
            return Err(refusal);
        }
        Role::BOTH
            .into_iter()
            .try_for_each(|role| self.check_typed(role, dice_sets[role], typed[role]))
    }

    /// Checks values read off real dice. A theft changes the count unseen, so then any will do.
    fn check_typed(&self, role: Role, dice_set: &DiceSet, typed: &[u8]) -> Result<(), Refusal> {
        let (needed, given) = (dice_set.count(), typed.len());
        let rerolls = self.modifiers[role].roll_modifiers.advantage.unsigned_abs();
        if given > 0 && !self.has_thefts() && !(needed..=needed + rerolls).contains(&(given as u32))
        {
            return Err(Refusal::TypedCount {
                role,
                needed,
                given,
            });
        }
        let largest = dice_set.dice().max().unwrap_or(Die::D12);
        let mut thrown = dice_set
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

impl War {
    /// A theft may yet bring the attacker its fifth die, so only the roll can refuse such a round.
    pub(super) fn check_round(&self, typed: Sides<&[u8]>) -> Result<(), Refusal> {
        let prepared = PreparedFight::new(self.fight()?);
        if prepared.has_thefts() {
            return Ok(());
        }
        let pools = prepared.preview();
        prepared.check_round(Sides::each(|role| &pools[role].to_roll), typed)
    }

    /// Fights one round, or refuses and changes nothing. A side with `typed` values uses those in place of the table's dice.
    pub fn play_round(
        &mut self,
        origin: Origin,
        typed: Sides<&[u8]>,
        dice: &mut Dice,
    ) -> Result<&Round, Refusal> {
        let prepared = PreparedFight::new(self.fight()?);
        let standing = prepared.fight.standing();
        let mut thefts = Vec::new();
        let stolen = prepared.roll_thefts(dice, |entry, die, roll, amount| {
            thefts.push(TheftRoll {
                entry: entry.clone(),
                die,
                roll,
                amount,
            });
        });
        let pools = Sides::each(|role| prepared.pool(role, standing[role], stolen[role]));
        let dice_sets = Sides::each(|role| &pools[role].to_roll);
        prepared.check_round(dice_sets, typed)?;

        let (mut pairs, mut effects) = (Vec::new(), Sides::<Vec<Consequence>>::default());
        for role in Role::BOTH
            .into_iter()
            .filter(|&role| !typed[role].is_empty())
        {
            effects[role].push(Consequence::RealDice);
        }
        let tell = |role, consequence| effects[role].push(consequence);
        let RolledRound {
            dice: rolled,
            settled,
        } = prepared.throw(
            standing,
            dice_sets,
            typed,
            dice,
            |pair| pairs.push(pair),
            tell,
        );

        let mut context = RoundContext {
            origin,
            thefts,
            ..self.context(&prepared)
        };
        self.carry_over(settled.after);
        let retreated = self.after_round(&prepared.fight, settled.winner, dice, &mut effects);
        self.weather = prepared.fight.weather.clone();
        context.phenomenon_began = prepared.fight.step_weather(&mut self.weather, dice);
        context.weather_after = self.weather.clone();

        let sides = Sides::each(|role| {
            let army = &prepared.fight.sides[role].army;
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
                effects: effects[role].iter().map(Consequence::to_string).collect(),
            }
        });
        let stop = Stop::by_defeat(Sides::each(|role| sides[role].new_size))
            .or(retreated.then_some(Stop::Retreat))
            .or(context.phenomenon_began.then_some(Stop::Phenomenon));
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
            weather: context.weather_used.to_string(),
            next_weather: self.weather.to_string(),
            secret: self.battle.secret,
            provenance: Provenance::Fought(Box::new(context)),
        };
        self.history.push(round.into());
        Ok(&self.history[self.history.len() - 1])
    }

    /// Fights the next round of an auto-battle that has had `fought`, and says whether it stops.
    pub(super) fn auto_round(
        &mut self,
        fought: u32,
        dice: &mut Dice,
    ) -> Result<Option<Stop>, Refusal> {
        let stop = self.play_round(Origin::Auto, Sides::default(), dice)?.stop;
        let stop = stop.or((fought + 1 >= MAX_ROUNDS).then_some(Stop::SafetyLimit));
        if let Some(round) = self.history.last_mut() {
            round.edit().stop = stop;
        }
        Ok(stop)
    }

    fn context(&self, prepared: &PreparedFight) -> RoundContext {
        let involved = Role::BOTH.into_iter().flat_map(|role| {
            let side = &prepared.fight.sides[role];
            std::iter::once(&side.army.id)
                .chain(side.orders.situation.help.as_ref().map(|help| &help.army))
        });
        let saved = involved.filter_map(|id| self.army(id));
        RoundContext {
            battle: self.battle.clone(),
            calendar: self.calendar.clone(),
            meters: self.meters,
            campaign: self.campaign.clone(),
            saved: saved
                .map(|army| (army.id.clone(), army.size, army.str, army.record))
                .collect(),
            weather_before: self.weather.clone(),
            weather_used: prepared.fight.weather.clone(),
            primary: Sides::each(|role| prepared.modifiers[role].die),
            ..RoundContext::default()
        }
    }

    fn carry_over(&mut self, after: Sides<SideState>) {
        self.battle.retreat_tried = false;
        for role in Role::BOTH {
            let (side, after) = (&mut self.battle.sides[role], after[role]);
            (side.fatigue, side.siege_prep) = (after.fatigue, after.siege_prep);
            side.orders.expire();
            let Some(army) = &mut side.army else { continue };
            side.opening_size.get_or_insert(army.size);
            (army.size, army.str) = (after.size, after.str);
            // Size and STR wait to be written back, but exhaustion follows the army wherever it goes.
            let id = army.id.clone();
            self.edit_army(&id, |army| {
                (army.record.exhaustion, army.record.attacks) = (after.exhaustion, after.attacks)
            });
        }
    }
}
