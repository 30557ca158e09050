//! Taxes, and the chain of friendly provinces that carries them to a fort.

use super::forts::fortification;
use super::product::Product;
use super::sites::plus_sites;
use super::upkeep::{self, upkeep_with};
use super::{gems, recruitment, yields};
use crate::campaign::content::{Ground, TraditionKind};
use crate::campaign::explain::{Sum, TermLabel};
use crate::campaign::state::{Campaign, ProvinceId, RealmId};

/// What each province's owner gets from it, in the provinces' order.
pub fn incomes(campaign: &Campaign) -> Vec<Sum> {
    let chained = campaign.province_ids().zip(tax_chains(campaign));
    let incomes = chained.map(|(id, is_chained)| owners_share(campaign, id, is_chained));
    incomes.collect()
}

/// All the gold that a realm's land will bring this month.
pub fn revenue(campaign: &Campaign, realm: RealmId) -> Sum {
    revenue_along(campaign, realm, &tax_chains(campaign))
}

/// How the treasury will change this month, if nothing else does.
pub fn balance(campaign: &Campaign, realm: RealmId) -> Sum {
    let (joining, repeated) = recruitment::intake(campaign, realm);
    let prices = repeated
        .iter()
        .map(|one| campaign.rules[&one.kind].unit.gold);
    let upkeep = upkeep::upkeep(campaign, realm).total;
    revenue(campaign, realm)
        .plus(TermLabel::Upkeep, -upkeep)
        .plus(
            TermLabel::RecruitsUpkeep,
            upkeep - upkeep_with(campaign, realm, &joining).total,
        )
        .plus(
            TermLabel::RepeatedRecruitment,
            -prices.fold(0, i32::saturating_add),
        )
}

fn revenue_along(campaign: &Campaign, realm: RealmId, chains: &[bool]) -> Sum {
    let (mut owned, mut besieged) = (0_i32, 0_i32);
    for (id, &is_chained) in campaign.province_ids().zip(chains) {
        if campaign[id].owner == realm {
            owned = owned.saturating_add(owners_share(campaign, id, is_chained).total);
        } else if campaign[id].holder() == realm && campaign.is_besieged(id) {
            besieged = besieged.saturating_add(taxes(campaign, id, realm).total);
        }
    }
    Sum::of(TermLabel::Provinces, owned).plus(TermLabel::FortsUnderSiege, besieged)
}

fn owners_share(campaign: &Campaign, province: ProvinceId, is_chained: bool) -> Sum {
    let owner = campaign[province].owner;
    let share = taxes(campaign, province, owner);
    // Free land shows what it would be worth to a conqueror.
    if is_chained || owner == RealmId::INDEPENDENTS {
        share
    } else {
        share.becomes(TermLabel::NoTaxRoad, 0)
    }
}

fn taxes(campaign: &Campaign, province: ProvinceId, realm: RealmId) -> Sum {
    let land = &campaign[province];
    let (climate, traditions) = (
        yields::climate(campaign, province, realm),
        campaign.traditions(realm),
    );
    let fort = fortification(campaign, province);
    let administration = fort.map_or(0, |fort| fort.administration);
    let is_by_the_sea = land.is_sea() || land.neighbours().any(|id| campaign[id].is_sea());
    let bonus = |bonus, applies: bool| if applies { traditions.of(bonus) } else { 0 };
    let taxes = Product::of(TermLabel::Population(land.population), land.population, 100)
        .raised_by_all(&[
            climate.order.at(3),
            climate.production.at(3),
            climate.growth.at(2),
            climate.comfort.at(5),
        ])
        .raised_by_all(&[
            (TermLabel::Trade, traditions.of(TraditionKind::Trade)),
            (
                TermLabel::Fisheries,
                bonus(TraditionKind::Fisheries, is_by_the_sea),
            ),
            (
                TermLabel::Woodcraft,
                bonus(TraditionKind::Woodcraft, land.ground.has(Ground::Forest)),
            ),
        ])
        .times(
            TermLabel::Administration(administration),
            200 + administration,
            200,
        )
        .raised(
            TermLabel::Difficulty,
            campaign[realm].ruler.difficulty_bonus(),
        )
        .raised(
            TermLabel::EndlessStorm,
            if campaign.is_stormy(province) { -20 } else { 0 },
        )
        .times(TermLabel::UnrestOf(land.unrest), 50, 50 + land.unrest);
    let throne = campaign
        .claimed_throne(province)
        .map_or(0, |throne_kind| throne_kind.gold);
    let whole = plus_sites(campaign, taxes.rounded(), province, |site| site.gold)
        .plus(TermLabel::Throne, throne);
    let kept = if campaign.is_besieged(province) {
        50
    } else {
        100
    };
    whole.times(TermLabel::SplitBySiege, kept)
}

fn collects_taxes(campaign: &Campaign, province: ProvinceId) -> bool {
    campaign[province].fort.is_some() && !campaign.is_besieged(province)
}

fn tax_roads(campaign: &Campaign, from: ProvinceId) -> impl Iterator<Item = ProvinceId> {
    let owner = campaign[from].owner;
    let linked = campaign.linked_to(from);
    linked.filter(move |&to| campaign.are_friends(campaign[to].owner, owner))
}

/// Whether each province has a friendly road to a fort, by one walk outwards from all the forts.
fn tax_chains(campaign: &Campaign) -> Vec<bool> {
    let forts = campaign
        .province_ids()
        .filter(|&id| collects_taxes(campaign, id));
    let (mut chained, mut open) = (vec![false; campaign.provinces.len()], Vec::from_iter(forts));
    while let Some(next) = open.pop() {
        if !std::mem::replace(&mut chained[usize::from(next.0)], true) {
            open.extend(tax_roads(campaign, next));
        }
    }
    chained
}

pub fn collect_income(campaign: &mut Campaign) {
    let chains = tax_chains(campaign);
    for realm in campaign.players() {
        let revenue = revenue_along(campaign, realm, &chains);
        campaign[realm].earn(revenue.total);
        gems::collect(campaign, realm);
    }
    gems::restock_independents(campaign);
}
