//! The free peoples, and the armies with which they meet a conqueror.

use super::sites::{self, draw_weighted};
use crate::campaign::content::UnitName;
use crate::campaign::rules::units;
use crate::campaign::state::{Campaign, ProvinceId, RealmId, Whereabouts};

/// Beyond so many people, a province has no more defenders.
const MAX_LEVY: i32 = 20_000;
/// Each troop is reckoned at no less gold than this, so that the cheapest do not swarm.
const MIN_WORTH: i32 = 6;
const MAX_LEADERS: usize = 10;

/// Gives a new province a people that suits its ground, unless it has one.
pub fn settle_people(campaign: &mut Campaign, province: ProvinceId) {
    let land = &mut campaign.provinces[usize::from(province.0)];
    if land.people.is_none() {
        let peoples = &campaign.rules.data.peoples;
        let drawn = draw_weighted(&mut campaign.dice, peoples, |people| {
            sites::habitat_weight(people.habitat, land)
        });
        land.people = drawn.map(|(name, _)| name.clone());
    }
}

/// Raises an independent army from the province's people. A strength of 5 is usual.
pub fn raise_defenders(campaign: &mut Campaign, province: ProvinceId, strength: i32) {
    let Some(people) = campaign
        .people_of(province)
        .filter(|_| strength > 0)
        .cloned()
    else {
        return;
    };
    let (free, here) = (RealmId::INDEPENDENTS, Whereabouts::In(province));
    let usual = strength * (40 + campaign[province].population.min(MAX_LEVY) / 200);
    let gold = usual * campaign.dice.range(75..=125) / 100;
    // The first kind of troop is the commonest.
    let shares: Vec<_> = (0..people.troops.len())
        .map(|place| campaign.dice.die(3) + if place == 0 { 2 } else { 0 })
        .collect();
    let all_shares: i32 = shares.iter().sum();
    for (name, share) in people.troops.iter().zip(shares) {
        let kind = UnitName::from(name.as_str());
        let worth = campaign.rules[&kind].unit.gold.max(MIN_WORTH);
        let count = (gold * share / all_shares + worth / 2) / worth;
        if count > 0 {
            campaign.raise_troops(free, &kind, count as usize, province);
        }
    }
    for _ in 0..MAX_LEADERS {
        let Some(name) = campaign.dice.pick(&people.leaders) else {
            break;
        };
        let leader = units::raise_commander(campaign, free, &name.as_str().into(), here);
        units::take_troops(campaign, leader);
        if campaign[province]
            .garrisons
            .get(&free)
            .is_none_or(Vec::is_empty)
        {
            break;
        }
    }
    // One mage for every 12 points of strength, on average.
    for _ in 0..(strength + campaign.dice.range(0..=11)) / 12 {
        if let Some(name) = campaign.dice.pick(&people.mages) {
            units::raise_commander(campaign, free, &name.as_str().into(), here);
        }
    }
}
