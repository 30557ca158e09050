//! Settling a fight with the war table's dice.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Account, Campaign, Engagement, Fight, Fighter, Force, Settlement};
use crate::battle::{self, Ability, Level, Light, Side};
use crate::campaign::war::DiceRound;
use crate::dice::Dice;
use crate::war::{self, Army, ClassId, Id, MAX_ROUNDS, Origin, Role, Sides, Tag, War};

/// The size of the stronger army, which with the least STR makes ten dice.
const FULL_SIZE: u32 = 400;
const LEAST_STR: u32 = 20;
/// For each star that its soldiers have on average.
const STR_A_STAR: usize = 10;
/// From this length a weapon is a pike.
const PIKE: i32 = 5;

/// What most of an army is, which decides its class at the war table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Arm {
    Undead,
    Demons,
    Fliers,
    Mages,
    Riders,
    Archers,
    Pikes,
    Foot,
}

impl Campaign {
    /// Rounds are fought until an army is down to half its size.
    pub(super) fn throw_dice(&self, fight: &Fight, forces: &[Force; 2], seed: u64) -> Settlement {
        let mut dice = Dice::new(seed);
        let sizes = self.proportions(fight, forces, FULL_SIZE);
        let mut table = War {
            weather: weather(&self.surroundings(fight)),
            ..War::default()
        };
        table.battle.structures = fight.engagement == Engagement::Storm;
        for (n, role) in Role::BOTH.into_iter().enumerate() {
            table
                .battle
                .load(role, self.dice_army(&forces[n], n, sizes[n]));
            // The sizes already keep the pools small, and a weak attacker must be able to roll.
            table.battle.sides[role].orders.cap_override = true;
        }
        let (mut rounds, mut left) = (Vec::new(), sizes);
        while (0..2).all(|n| 2 * left[n] > sizes[n]) && rounds.len() < MAX_ROUNDS as usize {
            let Ok(round) = table.play_round(Origin::Auto, Sides::default(), &mut dice) else {
                break;
            };
            left = Role::BOTH.map(|role| round.sides[role].new_size);
            rounds.push(DiceRound {
                sides: round.sides.clone(),
                pairs: round.pairs.clone(),
                winner: round.winner,
            });
        }
        let keeps_more = left[0] * sizes[1] > left[1] * sizes[0];
        let winner = if keeps_more {
            Side::Attacker
        } else {
            Side::Defender
        };
        let worth = [0, 1].map(|n| (sizes[n], left[n]));
        Settlement {
            winner,
            lots: self.share_out_both(forces, winner, worth, &mut dice),
            account: Account::Dice(rounds),
        }
    }

    fn dice_army(&self, force: &Force, number: usize, size: u32) -> Army {
        let fighters = force.fighters(self);
        let (mut arms, mut stars) = (BTreeMap::<Arm, i64>::new(), 0);
        for fighter in &fighters {
            *arms.entry(self.arm(fighter)).or_default() += i64::from(fighter.strength(self));
            stars += usize::from(fighter.profile(self).loadout.stars);
        }
        let chief = arms.into_iter().max_by_key(|&(_, strength)| strength);
        let mut classes = self.rules.lore.dice_classes.iter();
        let class = classes.find(|&(_, &arm)| chief.is_some_and(|(chief, _)| chief == arm));
        let str = LEAST_STR + (STR_A_STAR * stars / fighters.len().max(1)) as u32;
        Army {
            id: Id(number.to_string()),
            name: force.name.clone(),
            class: class.map_or_else(ClassId::default, |(id, _)| ClassId::new(id)),
            size,
            str,
            original_size: size,
            original_str: str,
            ..Army::default()
        }
    }

    fn arm(&self, fighter: &Fighter) -> Arm {
        let profile = fighter.profile(self);
        let is_mage = matches!(*fighter, Fighter::Commander(id) if !self.paths(id).is_empty());
        let weapons = || profile.weapons.iter();
        let is_bow = |range: i32| range >= battle::Order::LONG_RANGE;
        match () {
            () if profile.has(Ability::Undead) => Arm::Undead,
            () if profile.has(Ability::Demon) => Arm::Demons,
            () if profile.flies => Arm::Fliers,
            () if is_mage => Arm::Mages,
            () if profile.has(Ability::Mounted) => Arm::Riders,
            () if weapons().any(|weapon| weapon.range.is_some_and(is_bow)) => Arm::Archers,
            () if weapons().any(|weapon| weapon.reach >= PIKE) => Arm::Pikes,
            () => Arm::Foot,
        }
    }
}

fn weather(level: &Level) -> war::Weather {
    let tag = match level.scales.heat {
        _ if level.weather == Some(battle::Weather::Storm) => Tag::Thunderstorm,
        _ if !level.has_sky() => Tag::Clear,
        2.. => Tag::Heat,
        -1 => Tag::Cold,
        ..=-2 => Tag::Snow,
        _ => Tag::Clear,
    };
    let is_dark = battle::Sky::natural(level, battle::Weather::Clear).light > Light::Day;
    war::Weather {
        tag,
        hour: if is_dark { 0 } else { 12 },
        ..war::Weather::default()
    }
}
