//! Gems: where they come from, and the levels of magic that they buy.

use std::collections::BTreeMap;

use strum::IntoEnumIterator;

use super::pledges::pledges_against;
use super::workplace;
use crate::battle::magic::Path;
use crate::campaign::event::{MagicEvent, News};
use crate::campaign::explain::{Figure, Forecast, Outlook, Sum, TermLabel};
use crate::campaign::refusal::{EconomyRefusal, Refusal};
use crate::campaign::rules::{orders, reports};
use crate::campaign::state::{Actor, Campaign, CommanderId, Deed, EconomyOrder, Order, RealmId};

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
        sum.plus(TermLabel::Named(name.clone()), gems)
    });
    sites.plus(TermLabel::Thrones, thrones)
}

pub fn empowerment_cost(campaign: &Campaign, id: CommanderId, path: Path) -> Sum {
    empowerment_price(campaign, campaign[id].paths[path].saturating_add(1))
}

/// The gems that raise a path to this level from the one below.
pub fn empowerment_price(campaign: &Campaign, level: u8) -> Sum {
    let economy = &campaign.rules.data.economy;
    match i32::from(level) {
        1 => Sum::of(TermLabel::FirstLevel, economy.first_empowerment),
        level => Sum::of(TermLabel::Level(level), level * economy.empowerment),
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
    Err(EconomyRefusal::TooFewGems {
        path,
        cost,
        held,
        pledged,
    }
    .into())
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
    Refusal::unless(path != Path::Holy, EconomyRefusal::HolyEmpowerment)?;
    Refusal::unless(
        commander.paths[path] < MAX_SKILL,
        EconomyRefusal::FullyEmpowered,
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
        outlook: Outlook::Empower {
            path,
            level,
            cost: cost.total,
        },
        figures: vec![(Figure::Gems, cost)],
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
        campaign.tally.note(realm, Deed::Empowerment);
        let mage = &mut campaign[actor.id];
        mage.paths[path] += 1;
        let event = MagicEvent::Empowered {
            commander: actor.id,
            path,
            level: mage.paths[path],
        };
        reports::tell(campaign, realm, News::of(event).at(actor.at));
    });
}
