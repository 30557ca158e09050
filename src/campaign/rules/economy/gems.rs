//! Gems: where they come from, and the levels of magic that they buy.

use std::collections::BTreeMap;

use strum::IntoEnumIterator;

use super::pledges::pledges_against;
use super::workplace;
use crate::battle::magic::Path;
use crate::campaign::explain::{Forecast, Sum};
use crate::campaign::refusal::Refusal;
use crate::campaign::rules::orders;
use crate::campaign::state::{
    Actor, Campaign, CommanderId, EconomyOrder, Order, RealmId, Report, Topic,
};
use crate::campaign::text;

/// Empowerment goes no higher.
const MAX_SKILL: u8 = 10;

/// With a line for each kind of site. Under siege, the fort's owner keeps it all.
pub fn gem_income(campaign: &Campaign, realm: RealmId, path: Path) -> Sum {
    let mut by_site: BTreeMap<&String, i32> = BTreeMap::new();
    let mut thrones = 0;
    for province in campaign
        .province_ids()
        .filter(|&id| campaign[id].holder() == realm)
    {
        for (name, site) in campaign
            .known_sites(province)
            .filter(|(_, site)| site.gems[path] > 0)
        {
            *by_site.entry(name).or_default() += i32::from(site.gems[path]);
        }
        thrones += campaign
            .claimed_throne(province)
            .map_or(0, |throne_kind| i32::from(throne_kind.gems[path]));
    }
    let lines = by_site.into_iter();
    let sites = lines.fold(Sum::default(), |sum, (name, gems)| {
        sum.plus(name.clone(), gems)
    });
    sites.plus("Thrones", thrones)
}

pub fn empowerment_cost(campaign: &Campaign, id: CommanderId, path: Path) -> Sum {
    let economy = &campaign.rules.data.economy;
    match i32::from(campaign[id].paths[path]) + 1 {
        1 => Sum::of("A first level", economy.first_empowerment),
        level => Sum::of(format!("Level {level}"), level * economy.empowerment),
    }
}

pub(super) fn can_spare(
    campaign: &Campaign,
    realm: RealmId,
    path: Path,
    cost: i32,
    pledged: i32,
) -> Result<(), Refusal> {
    let held = campaign[realm].gems_of(path);
    if cost <= held - pledged {
        return Ok(());
    }
    let taken = match pledged {
        0 => String::new(),
        _ => format!(", of which other orders need {pledged}"),
    };
    let why = format!(
        "That takes {}, and you have {held}{taken}.",
        text::gems(path, cost)
    );
    Err(Refusal::new(why))
}

pub(super) fn collect(campaign: &mut Campaign, realm: RealmId) {
    for path in Path::iter().filter(|&path| path != Path::Holy) {
        let gems = gem_income(campaign, realm, path).total;
        if gems > 0 {
            campaign[realm].add_gems(path, gems);
        }
    }
}

/// Each gem that a free mage finds in a month counts as a level less for the next.
pub(super) fn restock_independents(campaign: &mut Campaign) {
    let free = campaign.commanders().filter(|(_, one)| {
        one.realm == RealmId::INDEPENDENTS && one.province().is_some() && !one.paths.is_empty()
    });
    for id in free.map(|(id, _)| id).collect::<Vec<_>>() {
        for (path, level) in campaign[id]
            .paths
            .iter()
            .filter(|&(path, _)| path != Path::Holy)
        {
            for level in (1..=i32::from(level)).rev() {
                let held = campaign[id].gems[path];
                if level * 3 - i32::from(held) <= campaign.dice.range(0..=19) {
                    break;
                }
                campaign[id].gems[path] = held.saturating_add(1);
            }
        }
    }
}

pub(super) fn can_empower(campaign: &Campaign, actor: Actor, path: Path) -> Result<(), Refusal> {
    let commander = &campaign[actor.id];
    Refusal::unless(path != Path::Holy, "No gem buys holiness.")?;
    Refusal::unless(
        commander.paths[path] < MAX_SKILL,
        "Empowerment ends at level 10.",
    )?;
    workplace::needs_laboratory(campaign, actor)?;
    let cost = empowerment_cost(campaign, actor.id, path).total;
    can_spare(campaign, commander.realm, path, cost, 0)?;
    let pledged = pledges_against(campaign, actor.id).remove(&path);
    can_spare(campaign, commander.realm, path, cost, pledged.unwrap_or(0))
}

pub(super) fn forecast_empowerment(campaign: &Campaign, actor: Actor, path: Path) -> Forecast {
    let cost = empowerment_cost(campaign, actor.id, path);
    let level = campaign[actor.id].paths[path].saturating_add(1);
    Forecast {
        chance: None,
        text: format!(
            "Gains {path} {level} for good, for {}.",
            text::gems(path, cost.total)
        ),
        figures: vec![("Gems", cost)],
    }
}

pub fn empower(campaign: &mut Campaign) {
    let wanted = |order: &EconomyOrder| matches!(order, EconomyOrder::Empower(_));
    orders::carry_out(campaign, wanted, |campaign, actor| {
        let Order::Economy(EconomyOrder::Empower(path)) =
            std::mem::take(&mut campaign[actor.id].order)
        else {
            return;
        };
        let (realm, cost) = (
            campaign[actor.id].realm,
            empowerment_cost(campaign, actor.id, path),
        );
        campaign[realm].add_gems(path, -cost.total);
        let mage = &mut campaign[actor.id];
        mage.paths[path] += 1;
        let text = format!(
            "{} has been empowered to {path} {}.",
            mage.name, mage.paths[path]
        );
        campaign.tell(realm, Report::new(Topic::Magic, text).at(actor.at));
    });
}
