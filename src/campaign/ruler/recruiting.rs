//! Choosing the commanders and the troops to recruit.

use std::cmp::Reverse;

use super::council::leadership;
use super::{Calling, Council};
use crate::battle::Ability;
use crate::campaign::land::{Decree, Price, magic_levels};
use crate::campaign::*;

/// The first armies are raised before any mage.
const FIRST_MAGE: u32 = 3;
/// Weaker troops only eat, rout and get in the way.
const RABBLE: i32 = 8;
/// A soldier's wages over its likely life add this percentage to its price.
const WAGES: i64 = 60;

/// Someone who could be recruited.
struct Offer {
    recruit: Recruit,
    price: Price,
    strength: i32,
    is_sacred: bool,
    ordered: i64,
}

/// What a province can still put into troops this month.
struct Means {
    gold: i32,
    resources: i32,
    points: i32,
    sacred: i32,
}

impl Means {
    /// An offer's strength, for the shares of all three means that it would use up.
    fn value(&self, offer: &Offer) -> Option<i64> {
        let Price {
            gold,
            resources,
            ref points,
        } = offer.price;
        let fits = gold <= self.gold && resources <= self.resources && points.total <= self.points;
        let share = |part: i32, whole: i32| i64::from(part) * 10_000 / i64::from(whole.max(1));
        let used = share(gold, self.gold) * (100 + WAGES) / 100
            + share(resources, self.resources)
            + share(points.total, self.points);
        // Each one ordered makes the next less welcome, so that an army is a mixture.
        let value = i64::from(offer.strength) * 100_000_000 / (used + 1) / (30 + offer.ordered);
        (fits && (!offer.is_sacred || self.sacred > 0)).then_some(value)
    }
}

impl Council {
    /// Those who could be recruited now, and who could leave the water.
    fn offers(&self, province: ProvinceId, as_commander: bool) -> Vec<Offer> {
        let view = &self.view;
        let offer = |(recruit, verdict): (Recruit, Result<(), Refusal>)| {
            let unit = &view.rules[&recruit.kind].unit;
            let is_wanted = recruit.as_commander == as_commander && !unit.has(Ability::Aquatic);
            (is_wanted && verdict.is_ok()).then(|| Offer {
                price: view.price(&recruit),
                strength: view.strength_of(&view.new_soldier(&recruit.kind)),
                is_sacred: unit.has(Ability::Sacred),
                ordered: 0,
                recruit,
            })
        };
        view.recruitable(province)
            .into_iter()
            .filter_map(offer)
            .collect()
    }

    pub fn recruit_commanders(&mut self) {
        for (province, calling) in std::mem::take(&mut self.vacancies) {
            self.commission(province, calling, self.gold());
        }
        let (home, turn) = (self.survey.home.len(), self.view.turn);
        let mut forts = self.survey.forts.clone();
        // Each fort has the first call on the gold in its turn.
        let first = turn as usize % forts.len().max(1);
        forts.rotate_left(first);
        let mut wants_agent = self.count(Calling::Agent) < home / self.temper.provinces_per_agent;
        let mut wants_priest = self.count(Calling::Priest) < home / 8;
        // A share of the revenue that is too small for a mage is saved up for one every few months.
        let mut for_mages =
            self.survey.revenue * self.temper.for_mages / 100 * (1 + turn as i32 % 3);
        for_mages += self.purse() / 4;
        for fort in forts {
            if turn >= FIRST_MAGE {
                for_mages -= self
                    .commission(fort, Calling::Mage, for_mages.min(self.purse()))
                    .unwrap_or(0);
            }
            wants_agent = wants_agent
                && self
                    .commission(fort, Calling::Agent, self.purse() / 2)
                    .is_none();
            wants_priest = wants_priest
                && self
                    .commission(fort, Calling::Priest, self.purse() / 2)
                    .is_none();
        }
    }

    /// Orders the best commander of a calling, if the province has none to wait for. Returns its price.
    fn commission(&mut self, province: ProvinceId, calling: Calling, gold: i32) -> Option<i32> {
        let view = &self.view;
        let queued = view[province]
            .recruitment
            .queue
            .iter()
            .filter(|one| one.as_commander);
        let busy: i32 = queued.map(|one| view.price(one).points.total).sum();
        if busy >= view.commander_points(province).total {
            return None;
        }
        let mut offers = self.offers(province, true);
        offers.retain(|offer| {
            let breed = &view.rules[&offer.recruit.kind];
            offer.price.gold <= gold && Calling::of(breed, breed.unit.paths) == calling
        });
        let best = offers
            .into_iter()
            .max_by_key(|offer| self.merit(offer, calling, province))?;
        self.decree(Decree::Recruit(province, best.recruit))
            .then_some(best.price.gold)
    }

    fn merit(&self, offer: &Offer, calling: Calling, province: ProvinceId) -> i32 {
        let breed = &self.view.rules[&offer.recruit.kind];
        let (unit, gold) = (&breed.unit, offer.price.gold);
        let alike =
            |(actor, _): &(Actor, Calling)| self.view[actor.id].body.kind == offer.recruit.kind;
        let rarity = || 1000 / (2 + self.everyone().filter(alike).count() as i32);
        match calling {
            Calling::Leader => {
                let troop = self
                    .unled(province)
                    .first()
                    .map(|one| &self.view.rules[&one.kind].unit);
                let places = troop.map_or(leadership(unit), |troop| unit.stat(troop.led_by()));
                places.min(100) * 1000 / (gold + 120) / offer.price.points.total.max(1)
            }
            Calling::Mage => {
                let levels = magic_levels(unit.paths);
                (2 + levels) * rarity() * 100 / (gold + 100) / (offer.price.points.total + 2)
            }
            Calling::Agent if self.survey.is_at_war => rarity() + gold,
            Calling::Agent | Calling::Priest => -gold,
        }
    }

    /// The forts come first. What they cannot use goes to local troops for the armies in the field.
    pub fn recruit_armies(&mut self) {
        let mut forts = self.survey.forts.clone();
        forts.sort_by_key(|&id| Reverse(self.view[id].population));
        let mut camps: Vec<_> = (self.everyone())
            .filter(|&(_, calling)| calling == Calling::Leader)
            .map(|(actor, _)| self.destination(actor))
            .filter(|&id| self.is_home(id) && self.view[id].fort.is_none())
            .collect();
        camps.sort();
        camps.dedup();
        let sacred = self.view.sacred_limit(self.realm);
        for province in forts.into_iter().chain(camps) {
            self.recruit_troops(province, sacred);
        }
    }

    fn destination(&self, actor: Actor) -> ProvinceId {
        match &self.view[actor.id].order {
            Order::Manoeuvre(war::Manoeuvre::Move(way)) => way.last().copied().unwrap_or(actor.at),
            _ => actor.at,
        }
    }

    fn recruit_troops(&mut self, province: ProvinceId, sacred: i32) {
        let view = &self.view;
        let mut means = Means {
            gold: self.purse(),
            resources: view.resources(province).total,
            points: view.recruitment_points(province).total,
            sacred,
        };
        for queued in &view[province].recruitment.queue {
            let price = view.price(queued);
            means.resources -= price.resources;
            means.points -= price.points.total * i32::from(!queued.as_commander);
        }
        let mut offers = self.offers(province, false);
        offers.retain(|offer| offer.strength >= RABBLE && self.can_lead(&offer.recruit.kind));
        while let Some((_, offer)) = (offers.iter_mut())
            .filter_map(|offer| Some((means.value(offer)?, offer)))
            .max_by_key(|(value, _)| *value)
            && self.decree(Decree::Recruit(province, offer.recruit.clone()))
        {
            offer.ordered += 1;
            means.gold -= offer.price.gold;
            means.resources -= offer.price.resources;
            means.points -= offer.price.points.total;
            means.sacred -= i32::from(offer.is_sacred);
        }
    }

    /// Whether the realm has a leader for such troops. Mages have better things to do.
    fn can_lead(&self, kind: &Kind) -> bool {
        let needed = self.view.rules[kind].unit.led_by();
        let mut leaders = self
            .everyone()
            .filter(|&(_, calling)| calling == Calling::Leader);
        leaders.any(|(actor, _)| {
            let leader = &self.view[actor.id];
            leader.rank != Rank::God && self.view.rules[&leader.body.kind].unit.stat(needed) > 0
        })
    }
}
