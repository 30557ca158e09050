//! What it costs a party to cross a border, and its quickest way across many.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::forces;
use crate::campaign::content::{Crossing, Ground};
use crate::campaign::explain::{Sum, TermLabel};
use crate::campaign::refusal::{MarchRefusal, Refusal};
use crate::campaign::rules::units::{self, Mobility, MoveAbility};
use crate::campaign::state::{Actor, Border, Campaign, ProvinceId, RealmId};

const MIN_PRICE: i32 = 2;

/// A party on the march.
pub struct March<'a> {
    campaign: &'a Campaign,
    realm: RealmId,
    start: ProvinceId,
    mobilities: Vec<Mobility>,
    map_move: i32,
    is_sneaking: bool,
    /// Whether it enters no hostile province.
    is_peaceful: bool,
}

/// How far a march has come. The lesser is the better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct MarchProgress {
    /// Whole months gone before this one.
    months: u32,
    fights: u32,
    /// Of this month's map move.
    spent: i32,
}

fn price(ground: Ground) -> i32 {
    match ground {
        Ground::Farm | Ground::FreshWater => 3,
        Ground::Forest | Ground::Waste | Ground::Sea | Ground::Deep => 5,
        Ground::Highland | Ground::Mountain | Ground::Cave => 6,
        Ground::Swamp => 7,
    }
}

impl<'a> March<'a> {
    pub fn of(campaign: &'a Campaign, actor: Actor, is_sneaking: bool) -> Result<Self, Refusal> {
        let march = Self {
            campaign,
            realm: campaign[actor.id].realm,
            start: actor.at,
            mobilities: units::party_mobilities(campaign, actor.id),
            map_move: units::map_move(campaign, actor.id).total,
            is_sneaking,
            is_peaceful: false,
        };
        Refusal::unless(march.map_move > 0, MarchRefusal::Immobile)?;
        if is_sneaking {
            Refusal::unless(march.all(MoveAbility::Sneaks), MarchRefusal::NotStealthy)?;
        } else {
            let is_under_siege = forces::is_under_siege(campaign, actor);
            Refusal::unless(!is_under_siege, MarchRefusal::Besieged)?;
        }
        Ok(march)
    }

    fn all(&self, means: MoveAbility) -> bool {
        self.mobilities.iter().all(|mobility| mobility.has(means))
    }

    fn is_hostile(&self, province: ProvinceId) -> bool {
        !(self.campaign).are_friends(self.campaign[province].owner, self.realm)
    }

    pub fn can_cross(&self, from: ProvinceId, border: Border) -> bool {
        self.bars(from, border).is_none()
    }

    fn bars(&self, from: ProvinceId, border: Border) -> Option<MarchRefusal> {
        if !self.is_sneaking && self.campaign.is_barred(self.realm, border.to) {
            return Some(MarchRefusal::Treaty);
        }
        let mut mobilities = self.mobilities.iter();
        mobilities
            .find_map(|&mobility| units::border_obstacle(self.campaign, mobility, from, border))
    }

    /// The border, if the whole party can cross it.
    pub fn border(&self, from: ProvinceId, to: ProvinceId) -> Result<Border, Refusal> {
        let border = self.campaign[from].border_to(to).copied();
        let border = border.ok_or(MarchRefusal::SkipsProvince)?;
        let why = self.bars(from, border);
        why.map_or(Ok(border), |why| Err(why.into()))
    }

    /// The price of leaving or entering a province.
    pub fn price(&self, province: ProvinceId, crossing: Crossing, is_hostile: bool) -> Sum {
        let (campaign, land) = (self.campaign, &self.campaign[province]);
        let storm = 2 * i32::from(campaign.is_stormy(province));
        if self
            .mobilities
            .iter()
            .all(|&mobility| units::can_fly(campaign, mobility, province))
        {
            let flight = Sum::of(TermLabel::Flight, 3).plus(TermLabel::Hostile, is_hostile.into());
            return flight.plus(TermLabel::Storm, storm);
        }
        let survives =
            |ground| MoveAbility::to_survive(ground).is_some_and(|means| self.all(means));
        let ease = |ground| -2 * i32::from(survives(ground));
        let hardest = (land.ground.iter()).max_by_key(|&ground| price(ground) + ease(ground));
        let ground = hardest.unwrap_or(Ground::Farm);
        let wariness = if self.all(MoveAbility::Sneaks) { 3 } else { 4 };
        let is_snowy =
            campaign.scales(province).heat < 0 && !land.ground.any([Ground::Sea, Ground::Cave]);
        let sum = Sum::of(
            hardest.map_or(TermLabel::Plain, TermLabel::Ground),
            price(ground),
        )
        .plus(TermLabel::Hostile, wariness * i32::from(is_hostile))
        .plus(TermLabel::Snow, is_snowy.into())
        .plus(TermLabel::Storm, storm)
        .plus(TermLabel::Road, -2 * i32::from(crossing == Crossing::Road))
        .plus(TermLabel::Survival, ease(ground));
        let total = sum.total.max(MIN_PRICE);
        sum.becomes(TermLabel::Minimum(MIN_PRICE), total)
    }

    /// The prices of leaving and of entering. An open march leaves hostile land only at its start,
    /// since it takes any other that it comes to.
    pub fn prices(&self, from: ProvinceId, border: Border) -> [Sum; 2] {
        let leaves_hostile = self.is_hostile(from) && (self.is_sneaking || from == self.start);
        [
            self.price(from, border.crossing, leaves_hostile),
            self.price(border.to, border.crossing, self.is_hostile(border.to)),
        ]
    }

    /// One border can always be crossed, and a fight ends the month's march.
    fn step(
        &self,
        so_far: MarchProgress,
        from: ProvinceId,
        to: ProvinceId,
    ) -> Option<MarchProgress> {
        let prices = self.prices(from, self.border(from, to).ok()?);
        let cost = prices[0].total + prices[1].total;
        let mut next = so_far;
        next.spent = so_far.spent.saturating_add(cost);
        if so_far.spent > 0 && next.spent > self.map_move {
            (next.months, next.spent) = (so_far.months + 1, cost);
        }
        if !self.is_sneaking && self.is_hostile(to) {
            (next.fights, next.spent) = (so_far.fights + 1, i32::MAX);
        }
        Some(next)
    }

    /// How many provinces of a route it has passed at the end of each month, as far as the way is open.
    pub fn stages(&self, route: &[ProvinceId]) -> Vec<usize> {
        let (mut stages, mut at, mut headway) = (Vec::new(), self.start, MarchProgress::default());
        for (passed, &to) in (1..).zip(route) {
            let Some(next) = self.step(headway, at, to) else {
                break;
            };
            stages.truncate(next.months as usize);
            stages.push(passed);
            (at, headway) = (to, next);
        }
        stages
    }

    /// Each province that it comes to, with the one before, until `is_done` says to stop.
    fn explore(
        &self,
        is_done: impl Fn(ProvinceId, MarchProgress) -> bool,
    ) -> BTreeMap<ProvinceId, (MarchProgress, ProvinceId)> {
        let mut reached = BTreeMap::new();
        let mut open =
            BinaryHeap::from([Reverse((MarchProgress::default(), self.start, self.start))]);
        while let Some(Reverse((headway, at, before))) = open.pop() {
            if reached.contains_key(&at) {
                continue;
            }
            reached.insert(at, (headway, before));
            if is_done(at, headway) {
                break;
            }
            let onward = self.campaign[at]
                .neighbours()
                .filter(|to| !reached.contains_key(to))
                .filter(|&to| !(self.is_peaceful && self.is_hostile(to)));
            open.extend(
                onward.filter_map(|to| Some(Reverse((self.step(headway, at, to)?, to, at)))),
            );
        }
        reached
    }
}

/// The quickest way there, without the start. Of two as quick, the one with fewer fights.
pub fn route(
    campaign: &Campaign,
    actor: Actor,
    to: ProvinceId,
    is_sneaking: bool,
) -> Result<Vec<ProvinceId>, Refusal> {
    Refusal::unless(to != actor.at, MarchRefusal::AlreadyThere)?;
    let is_open = is_sneaking || !campaign.is_barred(campaign[actor.id].realm, to);
    Refusal::unless(is_open, MarchRefusal::Treaty)?;
    quickest_way(&March::of(campaign, actor, is_sneaking)?, actor, to)
}

/// The quickest way there through friendly land alone.
pub(super) fn peaceful_route(
    campaign: &Campaign,
    actor: Actor,
    to: ProvinceId,
) -> Result<Vec<ProvinceId>, Refusal> {
    let mut march = March::of(campaign, actor, false)?;
    march.is_peaceful = true;
    quickest_way(&march, actor, to)
}

fn quickest_way(march: &March, actor: Actor, to: ProvinceId) -> Result<Vec<ProvinceId>, Refusal> {
    let (campaign, reached) = (march.campaign, march.explore(|at, _| at == to));
    if !reached.contains_key(&to) {
        if campaign[actor.at].border_to(to).is_some() {
            march.border(actor.at, to)?;
        }
        return Err(MarchRefusal::NoWay.into());
    }
    let before = |at: &ProvinceId| Some(reached[at].1).filter(|&before| before != actor.at);
    let mut route: Vec<_> = std::iter::successors(Some(to), before).collect();
    route.reverse();
    Ok(route)
}

/// Where the party can be by the end of this month.
pub fn reach(campaign: &Campaign, actor: Actor, is_sneaking: bool) -> Vec<ProvinceId> {
    let Ok(march) = March::of(campaign, actor, is_sneaking) else {
        return Vec::new();
    };
    let reached = march.explore(|_, headway| headway.months > 0).into_iter();
    let in_time = reached.filter(|&(at, (headway, _))| at != actor.at && headway.months == 0);
    in_time.map(|(at, _)| at).collect()
}

/// Where each month of a route ends.
pub fn route_stops(
    campaign: &Campaign,
    actor: Actor,
    route: &[ProvinceId],
    is_sneaking: bool,
) -> Vec<ProvinceId> {
    let stages = March::of(campaign, actor, is_sneaking).map(|march| march.stages(route));
    let stages = stages.unwrap_or_default().into_iter();
    stages.map(|passed| route[passed - 1]).collect()
}
