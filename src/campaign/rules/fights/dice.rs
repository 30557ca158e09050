//! Settling a fight with the war table's dice.

use std::collections::BTreeMap;

use super::settlement::{self, Settlement};
use crate::battle::{self, Ability, Level, Light, Side};
use crate::campaign::content::TroopClass;
use crate::campaign::rules::military::{self, Fighter, Force};
use crate::campaign::rules::units;
use crate::campaign::state::{Campaign, DiceRound, Engagement, Fight, FightDetails};
use crate::dice::Dice;
use crate::war::{self, Army, ClassId, Id, MAX_ROUNDS, Origin, Role, Sides, Tag, War};

/// The size of the stronger army, which with the least STR makes ten dice.
const FULL_SIZE: u32 = 400;
const MIN_STR: u32 = 20;
/// For each star that its soldiers have on average.
const STR_A_STAR: usize = 10;
/// From this length a weapon is a pike.
const PIKE: i32 = 5;

/// Rounds are fought until an army is down to half its size.
pub(super) fn settle(
    campaign: &Campaign,
    fight: &Fight,
    forces: &[Force; 2],
    seed: u64,
) -> Settlement {
    let mut dice = Dice::new(seed);
    let sizes = settlement::proportions(campaign, fight, forces, FULL_SIZE);
    let mut table = War {
        weather: weather(&military::surroundings(campaign, fight)),
        ..War::default()
    };
    table.battle.structures = fight.engagement == Engagement::Storm;
    for (n, role) in Role::BOTH.into_iter().enumerate() {
        table
            .battle
            .load(role, dice_army(campaign, &forces[n], n, sizes[n]));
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
        results: settlement::share_out_both(campaign, forces, winner, worth, &mut dice),
        account: FightDetails::Dice(rounds),
    }
}

fn dice_army(campaign: &Campaign, force: &Force, number: usize, size: u32) -> Army {
    let fighters = force.fighters(campaign);
    let (mut arms, mut stars) = (BTreeMap::<TroopClass, i64>::new(), 0);
    for fighter in &fighters {
        *arms.entry(troop_class(campaign, fighter)).or_default() +=
            i64::from(fighter.strength(campaign));
        stars += usize::from(fighter.profile(campaign).loadout.stars);
    }
    let chief = arms.into_iter().max_by_key(|&(_, strength)| strength);
    let mut classes = campaign.rules.data.dice_classes.iter();
    let class = classes.find(|&(_, &arm)| chief.is_some_and(|(chief, _)| chief == arm));
    let str = MIN_STR + (STR_A_STAR * stars / fighters.len().max(1)) as u32;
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

fn troop_class(campaign: &Campaign, fighter: &Fighter) -> TroopClass {
    let profile = fighter.profile(campaign);
    let is_mage =
        matches!(*fighter, Fighter::Commander(id) if !units::paths(campaign, id).is_empty());
    let weapons = || profile.weapons.iter();
    let is_bow = |range: i32| range >= battle::Order::LONG_RANGE;
    match () {
        () if profile.has(Ability::Undead) => TroopClass::Undead,
        () if profile.has(Ability::Demon) => TroopClass::Demons,
        () if profile.flies => TroopClass::Fliers,
        () if is_mage => TroopClass::Mages,
        () if profile.has(Ability::Mounted) => TroopClass::Riders,
        () if weapons().any(|weapon| weapon.range.is_some_and(is_bow)) => TroopClass::Archers,
        () if weapons().any(|weapon| weapon.reach >= PIKE) => TroopClass::Pikes,
        () => TroopClass::Foot,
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
