//! Raiding a neighbour, and pillaging the land that an army stands on.

use crate::battle::{Ability, Profile, Stat};
use crate::campaign::content::TalentKind;
use crate::campaign::event::{BattleEvent, News, RealmEvent};
use crate::campaign::explain::{
    Check, Figure, Forecast, Outlook, RollLabel, Sum, TermLabel, Throw,
};
use crate::campaign::rules::{economy, orders, reports, units};
use crate::campaign::state::{
    Actor, Attackers, Campaign, CommanderId, Deed, Engagement, Fight, FightResult, FollowUp,
    MilitaryOrder, Order, ProvinceId, Sight, Whereabouts,
};

/// The combat speed that a flier counts as having, on a raid and in pillage.
const RAIDING_FLIGHT: i32 = 50;
const PILLAGING_FLIGHT: i32 = 25;
/// The percent chance of each attempt to catch raiders.
const CATCH: i32 = 50;
/// Past so many attempts, escape is not worth reckoning.
const MAX_ATTEMPTS: i32 = 30;
/// So many people are a match for one point of pillaging strength.
const PEOPLE_A_POINT: i32 = 150;

pub fn raid(campaign: &mut Campaign) {
    let raids = |order: &MilitaryOrder| matches!(order, MilitaryOrder::Raid(_));
    orders::carry_out(campaign, raids, |campaign, actor| {
        let order = std::mem::take(&mut campaign[actor.id].order);
        if let Order::Military(MilitaryOrder::Raid(target)) = order {
            campaign.tally.note(campaign[actor.id].realm, Deed::Raid);
            start_raid(campaign, actor, target);
        }
    });
}

/// Raiders who held the field plunder and go home.
pub fn end_raid(campaign: &mut Campaign, result: &FightResult, home: ProvinceId) {
    for &id in &result.survivors {
        let is_there = campaign[id].province() == Some(result.province);
        if is_there
            && campaign[id].realm == result.attacker
            && !campaign.military.fleeing.contains(&id)
        {
            plunder(campaign, id, result.province, Vec::new());
            campaign.place(id, Whereabouts::In(home));
            campaign.military.in_the_field.remove(&id);
        }
    }
}

pub fn pillage(campaign: &mut Campaign) {
    let pillages = |order: &MilitaryOrder| *order == MilitaryOrder::Pillage;
    orders::carry_out(campaign, pillages, lay_waste);
}

fn speed(profile: &Profile, flying: i32) -> i32 {
    if profile.flies {
        flying
    } else {
        profile.stat(Stat::Speed)
    }
}

/// The tens of people that a raid of this force kills.
fn raid_deaths(population: i32, force: i32) -> i32 {
    (i64::from(population / 10) * i64::from(force) / 2500) as i32
}

/// The tens of people that pillage of this force kills.
fn pillage_deaths(population: i32, force: i32) -> i32 {
    (i64::from(population / 10) * i64::from(force) / 3000) as i32
}

fn over_party(campaign: &Campaign, id: CommanderId, value: impl Fn(&Profile) -> i32) -> Vec<i32> {
    let troops = campaign[id]
        .troops()
        .map(|soldier| value(&units::profile(campaign, soldier)));
    troops
        .chain([value(&units::commander_profile(campaign, id))])
        .collect()
}

/// What a party's talents for plunder add up to.
fn raiding_strength(campaign: &Campaign, id: CommanderId) -> i32 {
    let troops = campaign[id]
        .troops()
        .map(|soldier| &campaign.rules[&soldier.kind].talents);
    let own = campaign.talents(id).of(TalentKind::Pillager);
    let sum = troops.fold(own, |sum, talents| sum + talents.of(TalentKind::Pillager));
    sum.clamp(0, 100_000)
}

fn raiding_speed(campaign: &Campaign, id: CommanderId) -> i32 {
    let speeds = over_party(campaign, id, |profile| speed(profile, RAIDING_FLIGHT));
    speeds.into_iter().min().unwrap_or(1)
}

fn start_raid(campaign: &mut Campaign, raider: Actor, target: ProvinceId) {
    let (speed, patrol) = (
        raiding_speed(campaign, raider.id),
        economy::patrol_strength(campaign, target).total,
    );
    let mut checks = Vec::new();
    if patrol > 0 {
        let rolled = campaign.dice.die(speed);
        checks.push(Check::amount(RollLabel::Chase, Throw::Die(speed), rolled));
        for _ in 0..attempts(speed, patrol, rolled) {
            let escape = Check::chance(&mut campaign.dice, RollLabel::Evasion, 100 - CATCH);
            if !checks.push_mut(escape).passed() {
                return catch(campaign, raider, target, checks);
            }
        }
    }
    plunder(campaign, raider.id, target, checks);
}

fn catch(campaign: &mut Campaign, raider: Actor, target: ProvinceId, checks: Vec<Check>) {
    let realm = campaign[raider.id].realm;
    let event = BattleEvent::RaiderCaught {
        commander: raider.id,
        province: target,
    };
    reports::tell(campaign, realm, News::of(event).at(target).after(checks));
    campaign.place(raider.id, Whereabouts::In(target));
    campaign.military.in_the_field.insert(raider.id);
    let attackers = Attackers::Commanders(vec![raider.id]);
    let fight = Fight::new(target, realm, Engagement::Skirmish, attackers);
    campaign.start_fight(fight.then(FollowUp::Raid(raider.at)));
}

fn plunder(campaign: &mut Campaign, id: CommanderId, target: ProvinceId, mut checks: Vec<Check>) {
    let (strength, population) = (raiding_strength(campaign, id), campaign[target].population);
    let mut roll = |what: RollLabel, dice: Throw, rolled: i32| {
        checks.push(Check::amount(what, dice, rolled));
        rolled
    };
    let daring = roll(
        RollLabel::Daring,
        Throw::OpenDie(100),
        campaign.dice.open_die(100),
    );
    let is_repelled = 10 * strength + daring < population / 100;
    let (people, unrest, gold) = if is_repelled {
        let faces = 10 * strength / 3;
        let tens = roll(
            RollLabel::TensKilled,
            Throw::OpenDie(faces),
            campaign.dice.open_die(faces),
        );
        let anger = roll(
            RollLabel::MaxUnrest,
            Throw::OpenDice(2, 25),
            campaign.dice.open_dice(2, 25),
        );
        (tens.saturating_mul(10), tens.min(anger), 0)
    } else {
        let most = roll(
            RollLabel::MaxForce,
            Throw::DiePlus(50, 300),
            campaign.dice.die(50) + 300,
        );
        let tens = raid_deaths(population, (strength * 750 / 100).min(most));
        let anger = roll(
            RollLabel::MaxUnrest,
            Throw::OpenDice(2, 50),
            campaign.dice.open_dice(2, 50),
        );
        (10 * tens, anger.min(10 * tens), tens / 2)
    };
    let killed = campaign.kill_people(target, people, None);
    campaign.add_unrest(target, unrest);
    let realm = campaign[id].realm;
    let [ours, theirs] = match is_repelled {
        true => [
            BattleEvent::OurRaidRepelled {
                province: target,
                commander: id,
                killed,
            },
            BattleEvent::EnemyRaidRepelled {
                province: target,
                killed,
            },
        ],
        false => [
            BattleEvent::OurRaid {
                commander: id,
                province: target,
                killed,
                gold,
            },
            BattleEvent::EnemyRaid {
                province: target,
                killed,
                unrest,
            },
        ],
    };
    campaign[realm].earn(gold);
    reports::tell(campaign, realm, News::of(ours).at(target).after(checks));
    reports::tell(
        campaign,
        campaign[target].owner,
        News::of(theirs).at(target),
    );
}

pub(super) fn forecast_raid(campaign: &Campaign, id: CommanderId, target: ProvinceId) -> Forecast {
    let (strength, speed) = (raiding_strength(campaign, id), raiding_speed(campaign, id));
    let (population, patrol) = (
        campaign[target].population,
        economy::patrol_strength(campaign, target).total,
    );
    let escapes = (1..=speed).map(|rolled| 1_000_000 >> attempts(speed, patrol.max(0), rolled));
    let evasion = (escapes.sum::<i64>() / i64::from(speed) / 10_000) as i32;
    // An open d100 shows each number up to 99 once in a hundred, and each of the next 99 far less.
    let daring = match population / 100 - 10 * strength {
        needed @ ..=100 => (101 - needed).min(100),
        101..=150 => 1,
        _ => 0,
    };
    let tens = raid_deaths(population, (strength * 750 / 100).min(325));
    let outlook = match campaign.sight(target) >= Sight::Scouted {
        true => Outlook::Raid {
            people: 10 * tens,
            gold: tens / 2,
        },
        false => Outlook::BlindRaid {
            sure_up_to: 1000 * strength + 100,
        },
    };
    let chance = Sum::of(TermLabel::Evasion, evasion).times(TermLabel::Overawing, daring);
    Forecast {
        chance: Some(chance).filter(|_| campaign.sight(target) >= Sight::Scouted),
        outlook,
        figures: vec![
            (
                Figure::RaidingStrength,
                Sum::of(TermLabel::Pillagers, strength),
            ),
            (Figure::Speed, Sum::of(TermLabel::SlowestMember, speed)),
        ],
    }
}

fn pillaging_strength(campaign: &Campaign, id: CommanderId) -> i32 {
    let each = over_party(campaign, id, |profile| {
        let fear = 10 * profile.of(Ability::Fear).max(0);
        (profile.stat(Stat::Strength) + speed(profile, PILLAGING_FLIGHT) + fear) / 2
    });
    each.into_iter().fold(0, i32::saturating_add)
}

fn lay_waste(campaign: &mut Campaign, Actor { id, at }: Actor) {
    campaign.tally.note(campaign[id].realm, Deed::Pillage);
    let (strength, population) = (pillaging_strength(campaign, id), campaign[at].population);
    let mut checks = Vec::new();
    let mut roll = |what: RollLabel, dice: Throw, rolled: i32| {
        checks.push(Check::amount(what, dice, rolled));
        rolled
    };
    let realm = campaign[id].realm;
    let event = if population / PEOPLE_A_POINT >= strength {
        let faces = strength / 2;
        let tens = roll(
            RollLabel::TensKilled,
            Throw::OpenDie(faces),
            campaign.dice.open_die(faces),
        );
        let unrest = roll(
            RollLabel::Unrest,
            Throw::OpenDice(2, 20),
            campaign.dice.open_dice(2, 20),
        );
        let killed = campaign.kill_people(at, tens.saturating_mul(10), Some(10));
        campaign.add_unrest(at, unrest);
        RealmEvent::PillageRepelled {
            province: at,
            commander: id,
            killed,
        }
    } else {
        let most = roll(
            RollLabel::MaxForce,
            Throw::DiePlus(50, 400),
            campaign.dice.die(50) + 400,
        );
        let tens = pillage_deaths(population, strength.min(most));
        let faces = (2 * tens).min(50);
        let unrest = (0..4).map(|_| campaign.dice.die(faces)).sum();
        roll(RollLabel::Unrest, Throw::Dice(4, faces), unrest);
        let gold = tens
            - roll(
                RollLabel::GoldSpilt,
                Throw::Die(tens / 2),
                campaign.dice.die(tens / 2),
            );
        let killed = campaign.kill_people(at, 10 * tens, Some(50));
        campaign.add_unrest(at, unrest);
        campaign[realm].earn(gold);
        campaign.military.pillaged.insert(at);
        RealmEvent::Pillaged {
            commander: id,
            province: at,
            killed,
            gold,
        }
    };
    reports::tell(campaign, realm, News::of(event).at(at).after(checks));
}

pub(super) fn forecast_pillage(campaign: &Campaign, actor: Actor) -> Forecast {
    let (strength, population) = (
        pillaging_strength(campaign, actor.id),
        campaign[actor.at].population,
    );
    let resistance = population / PEOPLE_A_POINT;
    let tens = pillage_deaths(population, strength.min(425));
    let outlook = match strength > resistance {
        true => Outlook::Pillage {
            people: 10 * tens,
            gold: tens - (tens / 2 + 1) / 2,
        },
        false => Outlook::HopelessPillage,
    };
    Forecast {
        chance: Some(Sum::of(
            TermLabel::MustExceedResistance,
            100 * i32::from(strength > resistance),
        )),
        outlook,
        figures: vec![
            (
                Figure::PillagingStrength,
                Sum::of(TermLabel::PillagingStrength, strength),
            ),
            (
                Figure::Resistance,
                Sum::of(TermLabel::PeoplesResistance, resistance),
            ),
        ],
    }
}

/// How often patrols may try to catch raiders, given a die of the raiders' speed.
fn attempts(speed: i32, patrol: i32, rolled: i32) -> i32 {
    ((rolled - 1).saturating_add(patrol) / speed).min(MAX_ATTEMPTS)
}
