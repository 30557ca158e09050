//! The orders of an army: when each can be given, and what it is likely to bring.

use super::march::March;
use super::stealth::{self, is_stealthy};
use super::{arena, forces, plunder, siege};
use crate::campaign::content::TalentKind;
use crate::campaign::explain::{Forecast, Sum};
use crate::campaign::refusal::Refusal;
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
    fn label(&self, campaign: &Campaign) -> String {
        let name = |id: Option<&ProvinceId>| {
            let province = id.and_then(|id| campaign.provinces.get(usize::from(id.0)));
            province.map_or("nowhere", |province| &province.name)
        };
        match self {
            Self::Move(route) => format!("Move to {}", name(route.last())),
            Self::Sneak(route) => format!("Sneak to {}", name(route.last())),
            Self::Raid(target) => format!("Raid {}", name(Some(target))),
            Self::Hide => "Hide".into(),
            Self::Attack => "Attack this province".into(),
            Self::Patrol => "Patrol".into(),
            Self::Storm => "Storm the fort".into(),
            Self::Sally => "Sally out".into(),
            Self::Pillage => "Pillage".into(),
            Self::EnterArena => "Enter the arena".into(),
        }
    }

    fn check(&self, campaign: &Campaign, actor: Actor) -> Result<(), Refusal> {
        let realm = campaign[actor.id].realm;
        let is_friendly =
            |province: ProvinceId| campaign.are_friends(campaign[province].owner, realm);
        let holds_the_land = || Refusal::unless(is_friendly(actor.at), "An enemy holds this land.");
        let is_besieged = campaign.is_besieged(actor.at);
        match self {
            Self::Move(route) => check_route(campaign, actor, route, false),
            Self::Sneak(route) => check_route(campaign, actor, route, true),
            Self::Hide => Refusal::unless(
                is_stealthy(campaign, actor.id),
                "Not all of the party are stealthy.",
            ),
            Self::Attack => Refusal::unless(
                stealth::is_abroad(campaign, actor),
                "This land is not hostile.",
            ),
            Self::Patrol => holds_the_land(),
            Self::Storm => {
                Refusal::unless(
                    is_besieged && is_friendly(actor.at),
                    "You besiege no fort here.",
                )?;
                Refusal::unless(
                    siege::wall(campaign, actor.at).total == 0,
                    "The wall still stands.",
                )
            }
            Self::Sally => Refusal::unless(
                forces::is_under_siege(campaign, actor),
                "It is in no besieged fort.",
            ),
            Self::Pillage => {
                holds_the_land()?;
                Refusal::unless(!is_besieged, "The people shelter in the enemy's fort.")?;
                let is_ours = campaign[actor.at].owner == realm;
                Refusal::unless(is_ours, "An ally's land cannot be pillaged.")
            }
            Self::Raid(target) => {
                let is_raider = campaign.talents(actor.id).has(TalentKind::Pillager);
                Refusal::unless(is_raider, "Only a pillager can lead a raid.")?;
                holds_the_land()?;
                March::of(campaign, actor, false)?.border(actor.at, *target)?;
                Refusal::unless(!is_friendly(*target), "Only an enemy's land can be raided.")
            }
            Self::EnterArena => arena::check_entry(campaign, actor),
        }
    }

    fn forecast(&self, campaign: &Campaign, actor: Actor) -> Forecast {
        let words = |text: &str| Forecast {
            text: text.into(),
            ..Forecast::default()
        };
        match self {
            Self::Move(route) => forecast_march(campaign, actor, route, false),
            Self::Sneak(route) => forecast_march(campaign, actor, route, true),
            Self::Hide if stealth::is_abroad(campaign, actor) => Forecast {
                chance: Some(stealth::chance_to_hide(campaign, actor.id, actor.at)),
                ..words(&format!(
                    "Stays hidden and watches. {}",
                    stealth::risk_of_patrols(campaign, actor.id)
                ))
            },
            Self::Hide => words("Stays hidden, and takes no part in any battle here."),
            Self::Attack => words("Comes out of hiding and fights for this province."),
            Self::Patrol => Forecast {
                figures: vec![(
                    "Watch as ordered now",
                    stealth::watch_strength(campaign, actor.at),
                )],
                ..words(
                    "Quells unrest, looks for sneaks and raiders, and meets attackers in the field.",
                )
            },
            Self::Storm => words(
                "Attacks the fort through its gate. If it falls, none of its garrison escape.",
            ),
            Self::Sally => words(
                "Leaves the walls and attacks the besiegers, beside any army that comes to help.",
            ),
            Self::Pillage => plunder::forecast_pillage(campaign, actor),
            Self::Raid(target) => plunder::forecast_raid(campaign, actor.id, *target),
            Self::EnterArena => words(&arena::describe_tournament(campaign)),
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
    Refusal::unless(!route.is_empty(), "The route leads nowhere.")?;
    Refusal::unless(
        route.len() <= campaign.provinces.len(),
        "The route is too long.",
    )?;
    route.iter().try_fold(actor.at, |from, &to| {
        let is_next = campaign[from].border_to(to).is_some();
        Refusal::unless(is_next, "The route skips a province.").map(|()| to)
    })?;
    March::of(campaign, actor, is_sneaking)?.border(actor.at, route[0])?;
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
        Err(refusal) => {
            return Forecast {
                text: refusal.to_string(),
                ..Forecast::default()
            };
        }
    };
    let stages = march.stages(route);
    let this_month = &route[..stages.first().copied().unwrap_or(1)];
    let stop = this_month[this_month.len() - 1];
    let mut cost = Sum::default();
    for (&from, &to) in std::iter::once(&actor.at).chain(this_month).zip(this_month) {
        let prices = march
            .border(from, to)
            .map(|border| march.prices(from, border));
        for (price, (verb, at)) in prices
            .into_iter()
            .flatten()
            .zip([("Leaving", from), ("Entering", to)])
        {
            let parts: Vec<_> = price
                .lines
                .iter()
                .map(|(why, term)| format!("{why} {term}"))
                .collect();
            let label = format!(
                "{verb} {} ({})",
                campaign[at].name,
                parts.join(", ").to_lowercase()
            );
            cost = cost.plus(label, price.total);
        }
    }
    let mut forecast = Forecast {
        text: match stages.len() {
            _ if stages.last() != Some(&route.len()) => {
                "Goes on until a border that is shut for now.".into()
            }
            1 => "Arrives this month.".into(),
            months => format!(
                "Takes {months} months, and reaches {} in the first.",
                campaign[stop].name
            ),
        },
        figures: vec![
            ("Map move", units::map_move(campaign, actor.id)),
            ("This month's march", cost),
        ],
        chance: None,
    };
    if !campaign.are_friends(campaign[stop].owner, campaign[actor.id].realm) {
        if is_sneaking {
            forecast.chance = Some(stealth::chance_to_hide(campaign, actor.id, stop));
            forecast.text += &format!(" {}", stealth::risk_of_patrols(campaign, actor.id));
        } else {
            forecast.text += &format!(" It will fight for {}.", campaign[stop].name);
        }
    }
    forecast
}
