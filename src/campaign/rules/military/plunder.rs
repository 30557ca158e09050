//! Raiding a neighbour, and pillaging the land that an army stands on.

use super::odds::amount;
use crate::battle::{Ability, Profile, Stat};
use crate::campaign::content::TalentKind;
use crate::campaign::explain::{Check, Forecast, Sum};
use crate::campaign::rules::{economy, orders, units};
use crate::campaign::state::{
    Actor, Attackers, Campaign, CommanderId, Engagement, Fight, FightResult, FollowUp,
    MilitaryOrder, Order, ProvinceId, Report, Sight, Topic, Whereabouts,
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
        checks.push(amount(
            "Added to the patrols' chase",
            format!("d{speed}"),
            rolled,
        ));
        for _ in 0..attempts(speed, patrol, rolled) {
            let escape = Check::chance(&mut campaign.dice, "Evading a patrol", 100 - CATCH);
            if !checks.push_mut(escape).passed() {
                return catch(campaign, raider, target, checks);
            }
        }
    }
    plunder(campaign, raider.id, target, checks);
}

fn catch(campaign: &mut Campaign, raider: Actor, target: ProvinceId, checks: Vec<Check>) {
    let (realm, name) = (campaign[raider.id].realm, &campaign[raider.id].name);
    let text = format!("Patrols caught {name} raiding {}.", campaign[target].name);
    campaign.tell(
        realm,
        Report::new(Topic::Battle, text).at(target).after(checks),
    );
    campaign.place(raider.id, Whereabouts::In(target));
    campaign.military.in_the_field.insert(raider.id);
    let attackers = Attackers::Commanders(vec![raider.id]);
    let fight = Fight::new(target, realm, Engagement::Skirmish, attackers);
    campaign.start_fight(fight.then(FollowUp::Raid(raider.at)));
}

fn plunder(campaign: &mut Campaign, id: CommanderId, target: ProvinceId, mut checks: Vec<Check>) {
    let (strength, population) = (raiding_strength(campaign, id), campaign[target].population);
    let mut roll = |what: &str, dice: String, rolled: i32| {
        checks.push(amount(what, dice, rolled));
        rolled
    };
    let daring = roll("Daring", "open d100".into(), campaign.dice.open_die(100));
    let is_repelled = 10 * strength + daring < population / 100;
    let (people, unrest, gold) = if is_repelled {
        let faces = 10 * strength / 3;
        let tens = roll(
            "Tens killed",
            format!("open d{faces}"),
            campaign.dice.open_die(faces),
        );
        let anger = roll(
            "Most unrest",
            "open 2d25".into(),
            campaign.dice.open_dice(2, 25),
        );
        (tens.saturating_mul(10), tens.min(anger), 0)
    } else {
        let most = roll(
            "Most force",
            "d50 + 300".into(),
            campaign.dice.die(50) + 300,
        );
        let tens = raid_deaths(population, (strength * 750 / 100).min(most));
        let anger = roll(
            "Most unrest",
            "open 2d50".into(),
            campaign.dice.open_dice(2, 50),
        );
        (10 * tens, anger.min(10 * tens), tens / 2)
    };
    let killed = campaign.kill_people(target, people, None);
    campaign.add_unrest(target, unrest);
    let (realm, name, land) = (
        campaign[id].realm,
        &campaign[id].name,
        &campaign[target].name,
    );
    let [ours, theirs] = match is_repelled {
        true => [
            format!("The people of {land} drove off {name}'s raid, though {killed} of them died."),
            format!("The people of {land} drove off a raid, though {killed} of them died."),
        ],
        false => [
            format!("{name} raided {land}, killing {killed} people and bringing back {gold} gold."),
            format!(
                "Raiders struck {land}. They killed {killed} people, and unrest rose by {unrest}."
            ),
        ],
    };
    campaign[realm].earn(gold);
    campaign.tell(
        realm,
        Report::new(Topic::Battle, ours).at(target).after(checks),
    );
    campaign.tell(
        campaign[target].owner,
        Report::new(Topic::Battle, theirs).at(target),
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
    let text = match campaign.sight(target) >= Sight::Scouted {
        true => format!(
            "Kills about {} people and brings back about {} gold. Patrols that you cannot see \
                 may catch the raiders, who must then fight.",
            10 * tens,
            tens / 2
        ),
        false => format!(
            "Kills people and brings back gold: surely among up to {} people, and less surely \
                 among more. Patrols may catch the raiders, who must then fight.",
            1000 * strength + 100
        ),
    };
    let chance = Sum::of("Evading known patrols", evasion).times("Overawing the people", daring);
    Forecast {
        chance: Some(chance).filter(|_| campaign.sight(target) >= Sight::Scouted),
        text,
        figures: vec![
            (
                "Raiding strength",
                Sum::of("The party's pillagers", strength),
            ),
            ("Speed", Sum::of("Its slowest member", speed)),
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
    let (strength, population) = (pillaging_strength(campaign, id), campaign[at].population);
    let mut checks = Vec::new();
    let mut roll = |what: &str, dice: String, rolled: i32| {
        checks.push(amount(what, dice, rolled));
        rolled
    };
    let (realm, name, land) = (
        campaign[id].realm,
        campaign[id].name.clone(),
        campaign[at].name.clone(),
    );
    let text = if population / PEOPLE_A_POINT >= strength {
        let faces = strength / 2;
        let tens = roll(
            "Tens killed",
            format!("open d{faces}"),
            campaign.dice.open_die(faces),
        );
        let unrest = roll("Unrest", "open 2d20".into(), campaign.dice.open_dice(2, 20));
        let killed = campaign.kill_people(at, tens.saturating_mul(10), Some(10));
        campaign.add_unrest(at, unrest);
        format!("The people of {land} fought off {name}'s pillagers, though {killed} of them died.")
    } else {
        let most = roll(
            "Most force",
            "d50 + 400".into(),
            campaign.dice.die(50) + 400,
        );
        let tens = pillage_deaths(population, strength.min(most));
        let faces = (2 * tens).min(50);
        let unrest = (0..4).map(|_| campaign.dice.die(faces)).sum();
        roll("Unrest", format!("4d{faces}"), unrest);
        let gold = tens
            - roll(
                "Gold spilt",
                format!("d{}", tens / 2),
                campaign.dice.die(tens / 2),
            );
        let killed = campaign.kill_people(at, 10 * tens, Some(50));
        campaign.add_unrest(at, unrest);
        campaign[realm].earn(gold);
        campaign.military.pillaged.insert(at);
        format!("{name} pillaged {land}, killing {killed} people and taking {gold} gold.")
    };
    campaign.tell(realm, Report::new(Topic::Realm, text).at(at).after(checks));
}

pub(super) fn forecast_pillage(campaign: &Campaign, actor: Actor) -> Forecast {
    let (strength, population) = (
        pillaging_strength(campaign, actor.id),
        campaign[actor.at].population,
    );
    let resistance = population / PEOPLE_A_POINT;
    let tens = pillage_deaths(population, strength.min(425));
    let text = match strength > resistance {
        true => format!(
            "Kills about {} of the people here for about {} gold, and causes much unrest.",
            10 * tens,
            tens - (tens / 2 + 1) / 2
        ),
        false => "The people are too many: some will die, unrest will rise, and no gold will come."
            .into(),
    };
    Forecast {
        chance: Some(Sum::of(
            "Strength must exceed resistance",
            100 * i32::from(strength > resistance),
        )),
        text,
        figures: vec![
            (
                "Pillaging strength",
                Sum::of("Half of strength, speed and ten times fear", strength),
            ),
            ("Resistance", Sum::of("1 for every 150 people", resistance)),
        ],
    }
}

/// How often patrols may try to catch raiders, given a die of the raiders' speed.
fn attempts(speed: i32, patrol: i32, rolled: i32) -> i32 {
    ((rolled - 1).saturating_add(patrol) / speed).min(MAX_ATTEMPTS)
}
