//! What it costs a party to cross a border, and its quickest way across many, by land or sea.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::forces;
use super::sailing::{self, Voyage};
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
    actor: Actor,
    mobilities: Vec<Mobility>,
    map_move: i32,
    is_sneaking: bool,
    /// Whether it enters no hostile province.
    is_peaceful: bool,
    /// Whether it can take ship. Most marches never come to a coast, and so never ask.
    embarkation: OnceCell<Result<(), MarchRefusal>>,
}

/// The province from which a march came to another, and the seas that it sailed between them.
type Approach = (ProvinceId, Vec<ProvinceId>);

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
            actor,
            mobilities: units::party_mobilities(campaign, actor.id),
            map_move: units::map_move(campaign, actor.id).total,
            is_sneaking,
            is_peaceful: false,
            embarkation: OnceCell::new(),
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

    fn is_barred(&self, province: ProvinceId) -> bool {
        !self.is_sneaking && self.campaign.is_barred(self.realm, province)
    }

    fn bars(&self, from: ProvinceId, border: Border) -> Option<MarchRefusal> {
        if self.is_barred(border.to) {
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
        let leaves_hostile = self.is_hostile(from) && (self.is_sneaking || from == self.actor.at);
        [
            self.price(from, border.crossing, leaves_hostile),
            self.price(border.to, border.crossing, self.is_hostile(border.to)),
        ]
    }

    /// Whether it would take ship to go from one province into the next. Those who all breathe
    /// water go under the sea instead.
    pub fn sails(&self, from: ProvinceId, to: ProvinceId) -> bool {
        let is_outward = !self.campaign[from].is_sea() && self.campaign[to].is_sea();
        is_outward && !self.all(MoveAbility::Dives)
    }

    /// Where ships could take it from a province.
    pub fn voyages(&self, from: ProvinceId) -> Vec<Voyage> {
        let mut beside = self.campaign[from].neighbours();
        if beside.any(|to| self.sails(from, to)) && self.embark().is_ok() {
            let mut voyages = sailing::voyages(self.campaign, from);
            voyages.retain(|voyage| self.leg(from, voyage).is_ok());
            voyages
        } else {
            Vec::new()
        }
    }

    fn embark(&self) -> Result<(), MarchRefusal> {
        let verdict = || sailing::embark(self.campaign, self.actor);
        self.embarkation.get_or_init(verdict).clone()
    }

    /// The start of a route, if it is open: one province, or a voyage with its landing.
    pub fn leg<'r>(
        &self,
        from: ProvinceId,
        route: &'r [ProvinceId],
    ) -> Result<&'r [ProvinceId], Refusal> {
        let &to = route.first().ok_or(MarchRefusal::EmptyRoute)?;
        if self.campaign[from].border_to(to).is_some() && self.sails(from, to) {
            self.embark()?;
            let length = sailing::voyage_length(self.campaign, from, route)?;
            Refusal::unless(!self.is_barred(route[length - 1]), MarchRefusal::Treaty)?;
            Ok(&route[..length])
        } else {
            self.border(from, to).map(|_| &route[..1])
        }
    }

    /// One border can always be crossed, a voyage takes a whole month, and a fight ends one.
    fn step(
        &self,
        so_far: MarchProgress,
        from: ProvinceId,
        leg: &[ProvinceId],
    ) -> Option<MarchProgress> {
        let &to = leg.last()?;
        let cost = if leg.len() > 1 {
            i32::MAX
        } else {
            let prices = self.prices(from, self.border(from, to).ok()?);
            prices[0].total + prices[1].total
        };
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
        let (mut stages, mut passed) = (Vec::new(), 0);
        let (mut at, mut headway) = (self.actor.at, MarchProgress::default());
        while let Ok(leg) = self.leg(at, &route[passed..])
            && let Some(next) = self.step(headway, at, leg)
        {
            passed += leg.len();
            stages.truncate(next.months as usize);
            stages.push(passed);
            (at, headway) = (route[passed - 1], next);
        }
        stages
    }

    /// Each province that it comes to, until `is_done` says to stop.
    fn explore(
        &self,
        is_done: impl Fn(ProvinceId, MarchProgress) -> bool,
    ) -> BTreeMap<ProvinceId, (MarchProgress, Approach)> {
        let (mut reached, start) = (BTreeMap::new(), self.actor.at);
        let outset = (MarchProgress::default(), start, (start, Vec::new()));
        let mut open = BinaryHeap::from([Reverse(outset)]);
        while let Some(Reverse((headway, at, approach))) = open.pop() {
            if reached.contains_key(&at) {
                continue;
            }
            reached.insert(at, (headway, approach));
            if is_done(at, headway) {
                break;
            }
            let mut take = |leg: &[ProvinceId]| {
                if let Some((to, seas)) = leg.split_last()
                    && !reached.contains_key(to)
                    && !(self.is_peaceful && self.is_hostile(*to))
                    && let Some(next) = self.step(headway, at, leg)
                {
                    open.push(Reverse((next, *to, (at, seas.to_vec()))));
                }
            };
            self.campaign[at].neighbours().for_each(|to| take(&[to]));
            self.voyages(at).iter().for_each(|voyage| take(voyage));
        }
        reached
    }

    /// Why there is no way to a province.
    fn obstacle_to(&self, to: ProvinceId) -> Refusal {
        let start = self.actor.at;
        let mut voyages = sailing::voyages(self.campaign, start).into_iter();
        let by_sea = voyages.find(|voyage| voyage.last() == Some(&to));
        let by_sea = by_sea.filter(|_| self.embark() != Err(MarchRefusal::CannotDive));
        let by_land = || self.campaign[start].border_to(to).map(|_| vec![to]);
        let direct = by_sea.or_else(by_land);
        let refusal = direct.and_then(|way| self.leg(start, &way).err());
        refusal.unwrap_or(MarchRefusal::NoWay.into())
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
    let reached = march.explore(|at, _| at == to);
    let (mut route, mut at) = (Vec::new(), to);
    while at != actor.at {
        let (_, (before, seas)) = reached.get(&at).ok_or_else(|| march.obstacle_to(to))?;
        route.push(at);
        route.extend(seas.iter().rev());
        at = *before;
    }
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
