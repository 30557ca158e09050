//! The free peoples, and the armies with which they meet a conqueror.

use super::People;
use super::lore::draw;
use crate::campaign::{Campaign, Kind, ProvinceId, RealmId, Whereabouts};

/// Beyond so many people, a province has no more defenders.
const LARGEST_LEVY: i32 = 20_000;
/// Each troop is reckoned at no less gold than this, so that the cheapest do not swarm.
const LEAST_WORTH: i32 = 6;
const MOST_LEADERS: usize = 10;

impl Campaign {
    pub fn people_of(&self, province: ProvinceId) -> Option<&People> {
        self.rules.lore.peoples.get(self[province].people.as_ref()?)
    }

    /// Gives a new province a people that suits its ground, unless it has one.
    pub fn settle_people(&mut self, province: ProvinceId) {
        let land = &mut self.provinces[usize::from(province.0)];
        if land.people.is_none() {
            let peoples = &self.rules.lore.peoples;
            let drawn = draw(&mut self.dice, peoples, |people| {
                people.habitat.weight_in(land)
            });
            land.people = drawn.map(|(name, _)| name.clone());
        }
    }

    /// Raises an independent army from the province's people. A strength of 5 is usual.
    pub fn raise_defenders(&mut self, province: ProvinceId, strength: i32) {
        let Some(people) = self.people_of(province).filter(|_| strength > 0).cloned() else {
            return;
        };
        let (free, here) = (RealmId::INDEPENDENTS, Whereabouts::In(province));
        let usual = strength * (40 + self[province].population.min(LARGEST_LEVY) / 200);
        let gold = usual * self.dice.range(75..=125) / 100;
        // The first kind of troop is the commonest.
        let shares: Vec<_> = (0..people.troops.len())
            .map(|place| self.dice.die(3) + if place == 0 { 2 } else { 0 })
            .collect();
        let all_shares: i32 = shares.iter().sum();
        for (name, share) in people.troops.iter().zip(shares) {
            let kind = Kind::from(name.as_str());
            let worth = self.rules[&kind].unit.gold.max(LEAST_WORTH);
            let count = (gold * share / all_shares + worth / 2) / worth;
            if count > 0 {
                self.raise_troops(free, &kind, count as usize, province);
            }
        }
        for _ in 0..MOST_LEADERS {
            let Some(name) = self.dice.pick(&people.leaders) else {
                break;
            };
            let leader = self.raise_commander(free, &name.as_str().into(), here);
            self.take_troops(leader);
            if self[province]
                .garrisons
                .get(&free)
                .is_none_or(Vec::is_empty)
            {
                break;
            }
        }
        // One mage for every 12 points of strength, on average.
        for _ in 0..(strength + self.dice.range(0..=11)) / 12 {
            if let Some(name) = self.dice.pick(&people.mages) {
                self.raise_commander(free, &name.as_str().into(), here);
            }
        }
    }
}
