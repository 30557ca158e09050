//! Choosing the commanders and the troops to recruit.

use std::cmp::Reverse;

use super::planner::{AiPlanner, CommanderRole, leadership};
use crate::battle::Ability;
use crate::campaign::content::{UnitName, magic_levels};
use crate::campaign::refusal::Refusal;
use crate::campaign::rules::economy::{self, Price, RealmCommand};
use crate::campaign::rules::units;
use crate::campaign::state::{Actor, MilitaryOrder, Order, ProvinceId, Rank, Recruit};

/// The first armies are raised before any mage.
const FIRST_MAGE: u32 = 3;
/// Weaker troops only eat, rout and get in the way.
const RABBLE: i32 = 8;
/// A soldier's wages over its likely life add this percentage to its price.
const WAGES: i64 = 60;

/// Someone who could be recruited.
struct Candidate {
    recruit: Recruit,
    price: Price,
    strength: i32,
    is_sacred: bool,
    ordered: i64,
}

/// What a province can still put into troops this month.
struct RecruitBudget {
    gold: i32,
    resources: i32,
    points: i32,
    sacred: i32,
}

impl RecruitBudget {
    /// An offer's strength, for the shares of all three means that it would use up.
    fn value(&self, offer: &Candidate) -> Option<i64> {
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

impl AiPlanner {
    /// Those who could be recruited now, and who could leave the water.
    fn offers(&self, province: ProvinceId, as_commander: bool) -> Vec<Candidate> {
        let view = &self.view;
        let offer = |(recruit, verdict): (Recruit, Result<(), Refusal>)| {
            let unit = &view.rules[&recruit.kind].unit;
            let is_wanted = recruit.as_commander == as_commander && !unit.has(Ability::Aquatic);
            (is_wanted && verdict.is_ok()).then(|| Candidate {
                price: economy::recruit_price(view, &recruit),
                strength: units::soldier_strength(view, &view.new_soldier(&recruit.kind)),
                is_sacred: unit.has(Ability::Sacred),
                ordered: 0,
                recruit,
            })
        };
        economy::recruitable(view, province)
            .into_iter()
            .filter_map(offer)
            .collect()
    }

    pub fn recruit_commanders(&mut self) {
        for (province, role) in std::mem::take(&mut self.vacancies) {
            self.commission(province, role, self.gold());
        }
        let (home, turn) = (self.analysis.home.len(), self.view.turn);
        let mut forts = self.analysis.forts.clone();
        // Each fort has the first call on the gold in its turn.
        let first = turn as usize % forts.len().max(1);
        forts.rotate_left(first);
        let mut wants_agent =
            self.count(CommanderRole::Agent) < home / self.settings.provinces_per_agent;
        let mut wants_priest = self.count(CommanderRole::Priest) < home / 8;
        // A share of the revenue that is too small for a mage is saved up for one every few months.
        let mut for_mages =
            self.analysis.revenue * self.settings.for_mages / 100 * (1 + turn as i32 % 3);
        for_mages += self.purse() / 4;
        for fort in forts {
            if turn >= FIRST_MAGE {
                for_mages -= self
                    .commission(fort, CommanderRole::Mage, for_mages.min(self.purse()))
                    .unwrap_or(0);
            }
            wants_agent = wants_agent
                && self
                    .commission(fort, CommanderRole::Agent, self.purse() / 2)
                    .is_none();
            wants_priest = wants_priest
                && self
                    .commission(fort, CommanderRole::Priest, self.purse() / 2)
                    .is_none();
        }
    }

    /// Orders the best commander for a role, if the province has none to wait for. Returns its price.
    fn commission(&mut self, province: ProvinceId, role: CommanderRole, gold: i32) -> Option<i32> {
        let view = &self.view;
        let queued = view[province]
            .recruitment
            .queue
            .iter()
            .filter(|one| one.as_commander);
        let busy: i32 = queued
            .map(|one| economy::recruit_price(view, one).points.total)
            .sum();
        if busy >= economy::commander_points(view, province).total {
            return None;
        }
        let mut offers = self.offers(province, true);
        offers.retain(|offer| {
            let unit_type = &view.rules[&offer.recruit.kind];
            offer.price.gold <= gold && CommanderRole::of(unit_type, unit_type.unit.paths) == role
        });
        let best = offers
            .into_iter()
            .max_by_key(|offer| self.merit(offer, role, province))?;
        self.realm_command(RealmCommand::Recruit(province, best.recruit))
            .then_some(best.price.gold)
    }

    fn merit(&self, offer: &Candidate, role: CommanderRole, province: ProvinceId) -> i32 {
        let unit_type = &self.view.rules[&offer.recruit.kind];
        let (unit, gold) = (&unit_type.unit, offer.price.gold);
        let alike = |(actor, _): &(Actor, CommanderRole)| {
            self.view[actor.id].body.kind == offer.recruit.kind
        };
        let rarity = || 1000 / (2 + self.everyone().filter(alike).count() as i32);
        match role {
            CommanderRole::Leader => {
                let troop = self
                    .unled(province)
                    .first()
                    .map(|one| &self.view.rules[&one.kind].unit);
                let places = troop.map_or(leadership(unit), |troop| unit.stat(troop.led_by()));
                places.min(100) * 1000 / (gold + 120) / offer.price.points.total.max(1)
            }
            CommanderRole::Mage => {
                let levels = magic_levels(unit.paths);
                (2 + levels) * rarity() * 100 / (gold + 100) / (offer.price.points.total + 2)
            }
            CommanderRole::Agent if self.analysis.is_at_war => rarity() + gold,
            CommanderRole::Agent | CommanderRole::Priest => -gold,
        }
    }

    /// The forts come first. What they cannot use goes to local troops for the armies in the field.
    pub fn recruit_armies(&mut self) {
        let mut forts = self.analysis.forts.clone();
        forts.sort_by_key(|&id| Reverse(self.view[id].population));
        let mut camps: Vec<_> = (self.everyone())
            .filter(|&(_, role)| role == CommanderRole::Leader)
            .map(|(actor, _)| self.destination(actor))
            .filter(|&id| self.is_home(id) && self.view[id].fort.is_none())
            .collect();
        camps.sort();
        camps.dedup();
        let sacred = economy::sacred_limit(&self.view, self.realm);
        for province in forts.into_iter().chain(camps) {
            self.recruit_troops(province, sacred);
        }
    }

    fn destination(&self, actor: Actor) -> ProvinceId {
        match &self.view[actor.id].order {
            Order::Military(MilitaryOrder::Move(way)) => way.last().copied().unwrap_or(actor.at),
            _ => actor.at,
        }
    }

    fn recruit_troops(&mut self, province: ProvinceId, sacred: i32) {
        let view = &self.view;
        let mut means = RecruitBudget {
            gold: self.purse(),
            resources: economy::resources(view, province).total,
            points: economy::recruitment_points(view, province).total,
            sacred,
        };
        for queued in &view[province].recruitment.queue {
            let price = economy::recruit_price(view, queued);
            means.resources -= price.resources;
            means.points -= price.points.total * i32::from(!queued.as_commander);
        }
        let mut offers = self.offers(province, false);
        offers.retain(|offer| offer.strength >= RABBLE && self.can_lead(&offer.recruit.kind));
        while let Some((_, offer)) = (offers.iter_mut())
            .filter_map(|offer| Some((means.value(offer)?, offer)))
            .max_by_key(|(value, _)| *value)
            && self.realm_command(RealmCommand::Recruit(province, offer.recruit.clone()))
        {
            offer.ordered += 1;
            means.gold -= offer.price.gold;
            means.resources -= offer.price.resources;
            means.points -= offer.price.points.total;
            means.sacred -= i32::from(offer.is_sacred);
        }
    }

    /// Whether the realm has a leader for such troops. Mages have better things to do.
    fn can_lead(&self, kind: &UnitName) -> bool {
        let needed = self.view.rules[kind].unit.led_by();
        let mut leaders = self
            .everyone()
            .filter(|&(_, role)| role == CommanderRole::Leader);
        leaders.any(|(actor, _)| {
            let leader = &self.view[actor.id];
            leader.rank != Rank::God && self.view.rules[&leader.body.kind].unit.stat(needed) > 0
        })
    }
}
