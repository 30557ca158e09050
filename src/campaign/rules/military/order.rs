//! The orders of an army: when each can be given, and what it is likely to bring.

use super::march::March;
use super::stealth::{self, is_stealthy};
use super::{arena, forces, plunder, siege};
use crate::campaign::content::TalentKind;
use crate::campaign::explain::{Arrival, Figure, Forecast, Outlook, Sum, TermLabel};
use crate::campaign::refusal::{MarchRefusal, MilitaryRefusal, Refusal};
use crate::campaign::rules::orders::OrderRules;
use crate::campaign::rules::units;
use crate::campaign::state::{Actor, Campaign, MilitaryOrder, ProvinceId};

pub fn offered_orders(campaign: &Campaign, actor: Actor) -> Vec<MilitaryOrder> {
    let (is_abroad, is_under_siege) = (
        stealth::is_abroad(campaign, actor),
        forces::is_under_siege(campaign, actor),
    );
    let holds_the_land = !is_abroad && !is_under_siege;
    let suited = [
        (
            MilitaryOrder::Hide,
            campaign.talents(actor.id).has(TalentKind::Stealthy),
        ),
        (MilitaryOrder::Attack, is_abroad),
        (MilitaryOrder::Patrol, holds_the_land),
        (
            MilitaryOrder::Storm,
            holds_the_land && campaign.is_besieged(actor.at),
        ),
        (MilitaryOrder::Sally, is_under_siege),
        (MilitaryOrder::Pillage, holds_the_land),
        (
            MilitaryOrder::EnterArena,
            campaign.military.tournament.is_some(),
        ),
    ];
    let raids = campaign[actor.at].neighbours().map(MilitaryOrder::Raid);
    let raids = raids.filter(|raid| raid.check(campaign, actor).is_ok());
    let suited = suited.into_iter().filter(|&(_, suits)| suits);
    suited
        .map(|(military_order, _)| military_order)
        .chain(raids)
        .collect()
}

impl OrderRules for MilitaryOrder {
    fn check(&self, campaign: &Campaign, actor: Actor) -> Result<(), Refusal> {
        let realm = campaign[actor.id].realm;
        let is_friendly =
            |province: ProvinceId| campaign.are_friends(campaign[province].owner, realm);
        let holds_the_land =
            || Refusal::unless(is_friendly(actor.at), MilitaryRefusal::EnemyHoldsLand);
        let is_besieged = campaign.is_besieged(actor.at);
        match self {
            Self::Move(route) => check_route(campaign, actor, route, false),
            Self::Sneak(route) => check_route(campaign, actor, route, true),
            Self::Hide => {
                Refusal::unless(is_stealthy(campaign, actor.id), MarchRefusal::NotStealthy)
            }
            Self::Attack => {
                Refusal::unless(!campaign.is_barred(realm, actor.at), MarchRefusal::Treaty)?;
                Refusal::unless(
                    stealth::is_abroad(campaign, actor),
                    MilitaryRefusal::NotHostile,
                )
            }
            Self::Patrol => holds_the_land(),
            Self::Storm => {
                Refusal::unless(
                    is_besieged && is_friendly(actor.at),
                    MilitaryRefusal::NotBesieging,
                )?;
                Refusal::unless(
                    siege::wall(campaign, actor.at).total == 0,
                    MilitaryRefusal::WallStands,
                )
            }
            Self::Sally => Refusal::unless(
                forces::is_under_siege(campaign, actor),
                MilitaryRefusal::NotBesieged,
            ),
            Self::Pillage => {
                holds_the_land()?;
                Refusal::unless(!is_besieged, MilitaryRefusal::PeopleShelter)?;
                let is_ours = campaign[actor.at].owner == realm;
                Refusal::unless(is_ours, MilitaryRefusal::AllysLand)
            }
            Self::Raid(target) => {
                let is_raider = campaign.talents(actor.id).has(TalentKind::Pillager);
                Refusal::unless(is_raider, MilitaryRefusal::NotPillager)?;
                holds_the_land()?;
                March::of(campaign, actor, false)?.border(actor.at, *target)?;
                Refusal::unless(!is_friendly(*target), MilitaryRefusal::RaidOnFriend)
            }
            Self::EnterArena => arena::check_entry(campaign, actor),
        }
    }

    fn forecast(&self, campaign: &Campaign, actor: Actor) -> Forecast {
        match self {
            Self::Move(route) => forecast_march(campaign, actor, route, false),
            Self::Sneak(route) => forecast_march(campaign, actor, route, true),
            Self::Hide if stealth::is_abroad(campaign, actor) => Forecast::of(Outlook::Watch(
                stealth::risk_of_patrols(campaign, actor.id, actor.at),
            )),
            Self::Hide => Forecast::of(Outlook::Hide),
            Self::Attack => Forecast::of(Outlook::Attack),
            Self::Patrol => Forecast {
                figures: vec![(Figure::Watch, stealth::watch_strength(campaign, actor.at))],
                ..Forecast::of(Outlook::Patrol)
            },
            Self::Storm => Forecast::of(Outlook::Storm),
            Self::Sally => Forecast::of(Outlook::Sally),
            Self::Pillage => plunder::forecast_pillage(campaign, actor),
            Self::Raid(target) => plunder::forecast_raid(campaign, actor.id, *target),
            Self::EnterArena => Forecast::of(Outlook::Arena(arena::tournament_terms(campaign))),
        }
    }
}

/// Only the first border must be open now, since a river or a pass may be by the time it is reached.
fn check_route(
    campaign: &Campaign,
    actor: Actor,
    route: &[ProvinceId],
    is_sneaking: bool,
) -> Result<(), Refusal> {
    Refusal::unless(!route.is_empty(), MarchRefusal::EmptyRoute)?;
    Refusal::unless(
        route.len() <= campaign.provinces.len(),
        MarchRefusal::LongRoute,
    )?;
    route.iter().try_fold(actor.at, |from, &to| {
        let is_next = campaign[from].border_to(to).is_some();
        Refusal::unless(is_next, MarchRefusal::SkipsProvince).map(|()| to)
    })?;
    March::of(campaign, actor, is_sneaking)?.leg(actor.at, route)?;
    Ok(())
}

fn forecast_march(
    campaign: &Campaign,
    actor: Actor,
    route: &[ProvinceId],
    is_sneaking: bool,
) -> Forecast {
    let march = check_route(campaign, actor, route, is_sneaking)
        .and_then(|()| March::of(campaign, actor, is_sneaking));
    let march = match march {
        Ok(march) => march,
        Err(refusal) => return Forecast::of(Outlook::Refused(refusal)),
    };
    let stages = march.stages(route);
    let this_month = &route[..stages.first().copied().unwrap_or(1)];
    let stop = this_month[this_month.len() - 1];
    let map_move = units::map_move(campaign, actor.id);
    let cost = if march.sails(actor.at, route[0]) {
        Sum::of(TermLabel::Voyage, map_move.total)
    } else {
        cost_of_borders(campaign, &march, actor.at, this_month)
    };
    let arrival = match stages.len() {
        _ if stages.last() != Some(&route.len()) => Arrival::Blocked,
        1 => Arrival::ThisMonth,
        months => Arrival::Later {
            months,
            first_stop: campaign[stop].name.clone(),
        },
    };
    let is_hostile = !campaign.are_friends(campaign[stop].owner, campaign[actor.id].realm);
    let outlook = match (is_hostile, is_sneaking) {
        (false, _) => Outlook::March(arrival),
        (true, true) => Outlook::Sneak(arrival, stealth::risk_of_patrols(campaign, actor.id, stop)),
        (true, false) => Outlook::Invade(arrival, campaign[stop].name.clone()),
    };
    let seas = seas_sailed(campaign, &march, actor.at, route);
    let outlook = match seas[..] {
        [] => outlook,
        _ => Outlook::Sail(seas, Box::new(outlook)),
    };
    Forecast {
        chance: None,
        outlook,
        figures: vec![(Figure::MapMove, map_move), (Figure::March, cost)],
    }
}

fn cost_of_borders(
    campaign: &Campaign,
    march: &March,
    start: ProvinceId,
    route: &[ProvinceId],
) -> Sum {
    let mut cost = Sum::default();
    for (&from, &to) in std::iter::once(&start).chain(route).zip(route) {
        let prices = march
            .border(from, to)
            .map(|border| march.prices(from, border));
        for (price, at) in prices.into_iter().flatten().zip([from, to]) {
            let (province, lines) = (campaign[at].name.clone(), price.lines);
            let label = if at == from {
                TermLabel::Leaving(province, lines)
            } else {
                TermLabel::Entering(province, lines)
            };
            cost = cost.plus(label, price.total);
        }
    }
    cost
}

/// The names of the seas that a route crosses by ship, as far as it is open.
fn seas_sailed(
    campaign: &Campaign,
    march: &March,
    mut at: ProvinceId,
    mut route: &[ProvinceId],
) -> Vec<String> {
    let mut names = Vec::new();
    while let Ok([seas @ .., end]) = march.leg(at, route) {
        names.extend(seas.iter().map(|&sea| campaign[sea].name.clone()));
        (at, route) = (*end, &route[seas.len() + 1..]);
    }
    names
}
