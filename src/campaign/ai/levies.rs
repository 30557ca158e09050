//! Choosing the troops to recruit: the most might that the gold, resources and people can buy.

use std::cmp::Reverse;

use super::planner::{AiPlanner, CommanderRole};
use super::recruiting::Candidate;
use crate::campaign::content::{Character, TalentKind, UnitName};
use crate::campaign::rules::economy::{self, RealmCommand};
use crate::campaign::rules::units;
use crate::campaign::state::{Actor, MilitaryOrder, Order, ProvinceId, Recruit};

/// The might that it asks for 100 gold. It asks the most at which it can still spend all that it has.
const BARGAINS: [i32; 8] = [150, 120, 100, 80, 65, 50, 35, 20];
/// The percentage that a bless and half wages add to a sacred troop, for the usual piety.
const SACRED_BONUS: i32 = 30;
/// With this much might of one kind ordered, the next counts for half.
const MIXTURE: i64 = 2_500;
/// Weaker troops only eat, rout and get in the way, unless they shoot or are nearly a nation's best.
const RABBLE: i32 = 10;
/// One recruit in so many may be a shooter.
const TROOPS_PER_SHOOTER: usize = 5;
/// Troops with a lower map move hold an army back.
const SLOW: i32 = 12;

/// A province's offers, and what it can still put into troops this month.
struct Muster {
    province: ProvinceId,
    offers: Vec<Offer>,
    resources: i32,
    points: i32,
    sacred: i32,
}

struct Offer {
    candidate: Candidate,
    worth: i32,
    shoots: bool,
}

impl Muster {
    /// The troops that gain most over their price at this bargain, for the means that they use up.
    /// The last may be finished only next month, so that nothing lies idle.
    fn plan(&self, bargain: i32) -> Vec<&Offer> {
        let (mut resources, mut points, mut sacred) = (self.resources, self.points, self.sacred);
        let mut plan: Vec<&Offer> = Vec::new();
        while resources > 0 && points > 0 {
            let shooters = plan.iter().filter(|offer| offer.shoots).count();
            let value = |offer: &Offer| {
                let price = &offer.candidate.price;
                let alike = plan.iter().filter(|one| std::ptr::eq(**one, offer)).count();
                // Each one ordered makes the next less welcome, so that an army is a mixture.
                let worth = i64::from(offer.worth);
                let worth = worth * 100 * MIXTURE / (MIXTURE + alike as i64 * worth);
                let gain = worth - i64::from(bargain) * i64::from(price.gold);
                let shares = [(price.resources, resources), (price.points.total, points)]
                    .map(|(part, whole)| i64::from(part) * 1_000 / i64::from(whole));
                let is_allowed = (!offer.candidate.is_sacred || sacred > 0)
                    && (!offer.shoots || TROOPS_PER_SHOOTER * shooters <= plan.len())
                    && price.resources <= 2 * self.resources
                    && price.points.total <= 2 * self.points;
                let used = shares[0].max(shares[1]) * 3 + shares[0] + shares[1] + 1;
                (is_allowed && gain > 0).then_some(gain * 1_000 / used)
            };
            let offers = self.offers.iter();
            let values = offers.filter_map(|offer| Some((value(offer)?, offer)));
            let Some((_, best)) = values.max_by_key(|&(value, _)| value) else {
                break;
            };
            resources -= best.candidate.price.resources;
            points -= best.candidate.price.points.total.max(1);
            sacred -= i32::from(best.candidate.is_sacred);
            plan.push(best);
        }
        plan
    }
}

impl AiPlanner {
    pub fn recruit_armies(&mut self) {
        let musters: Vec<_> = (self.recruiting_grounds().into_iter())
            .map(|province| self.muster(province))
            .collect();
        let mut orders: Vec<(ProvinceId, Recruit, i32)> = Vec::new();
        for bargain in BARGAINS {
            let plans = musters.iter().flat_map(|muster| {
                let plan = muster
                    .plan(bargain)
                    .into_iter()
                    .map(|offer| &offer.candidate);
                plan.map(|one| (muster.province, one.recruit.clone(), one.price.gold))
            });
            orders = plans.collect();
            if orders.iter().map(|&(_, _, gold)| gold).sum::<i32>() >= self.purse() {
                break;
            }
        }
        for (province, recruit, gold) in orders {
            if gold <= self.purse() {
                self.realm_command(RealmCommand::Recruit(province, recruit));
            }
        }
    }

    /// The forts come first, and then the places where a leader will be to take the recruits,
    /// or else all that are safe.
    fn recruiting_grounds(&self) -> Vec<ProvinceId> {
        let mut forts = self.analysis.forts.clone();
        forts.sort_by_key(|&id| Reverse(self.view[id].population));
        let mut camps: Vec<_> = (self.everyone())
            .filter(|&(_, role)| role == CommanderRole::Leader)
            .map(|(actor, _)| self.destination(actor))
            .collect();
        if self.settings.levies_widely {
            let home = self.analysis.home.iter().copied();
            camps
                .extend(home.filter(|&id| !self.view[id].is_sea() && self.analysis.is_safe(id, 0)));
        }
        camps.retain(|&id| self.is_home(id) && self.view[id].fort.is_none());
        camps.sort();
        camps.dedup();
        [forts, camps].concat()
    }

    fn destination(&self, actor: Actor) -> ProvinceId {
        match &self.view[actor.id].order {
            Order::Military(MilitaryOrder::Move(way)) => way.last().copied().unwrap_or(actor.at),
            _ => actor.at,
        }
    }

    fn muster(&self, province: ProvinceId) -> Muster {
        let (view, recruitment) = (&self.view, &self.view[province].recruitment);
        let nation = view.rules.roster.nations.get(&view[self.realm].nation);
        let troops = nation.into_iter().flat_map(|nation| &nation.troops);
        let best = troops
            .map(|name| view.rules.might(&name.as_str().into()))
            .max();
        let rabble = RABBLE.min(best.unwrap_or(0) / 2);
        let candidates = self.offers(province, false).into_iter();
        let led = candidates.filter(|candidate| {
            let kind = &candidate.recruit.kind;
            (view.rules.might(kind) >= rabble
                || units::shoots(view, kind) && view[province].fort.is_some())
                && self.can_lead(kind)
        });
        let mut muster = Muster {
            province,
            offers: led.map(|candidate| self.appraise(candidate)).collect(),
            resources: economy::resources(view, province).total,
            points: economy::recruitment_points(view, province).total,
            sacred: economy::sacred_limit(view, self.realm),
        };
        for (place, queued) in recruitment.queue.iter().enumerate() {
            let price = economy::recruit_price(view, queued);
            let spent = recruitment.progress.get(place).copied().unwrap_or_default();
            muster.resources -= price.resources - spent.resources;
            muster.points -= (price.points.total - spent.points) * i32::from(!queued.as_commander);
        }
        muster
    }

    fn appraise(&self, candidate: Candidate) -> Offer {
        let (view, kind) = (&self.view, &candidate.recruit.kind);
        let bonus = Character::scaled(SACRED_BONUS, self.character().piety);
        let is_slow = (1..SLOW).contains(&view.rules[kind].talents.of(TalentKind::MapMove));
        let percent = 100 + bonus * i32::from(candidate.is_sacred) - 25 * i32::from(is_slow);
        Offer {
            worth: view.rules.might(kind) * percent / 100,
            shoots: units::shoots(view, kind),
            candidate,
        }
    }

    /// Whether the realm has a leader for such troops. Mages have better things to do.
    pub fn can_lead(&self, kind: &UnitName) -> bool {
        let needed = self.view.rules[kind].unit.led_by();
        let mut leaders = self
            .everyone()
            .filter(|&(_, role)| role == CommanderRole::Leader);
        leaders.any(|(actor, _)| {
            self.view.rules[&self.view[actor.id].body.kind]
                .unit
                .stat(needed)
                > 0
        })
    }
}
