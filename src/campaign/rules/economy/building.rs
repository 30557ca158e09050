//! Putting up forts, temples and laboratories, and pulling them down.

use std::collections::BTreeSet;

use super::forts::{raise_fort, raze_fort};
use super::{treasury, workplace};
use crate::battle::Ability;
use crate::battle::magic::Path;
use crate::campaign::content::{FortKind, TraditionKind};
use crate::campaign::event::{News, RealmEvent};
use crate::campaign::explain::{BuildingGain, Figure, Forecast, Outlook, Sum, TermLabel};
use crate::campaign::refusal::{EconomyRefusal, Refusal};
use crate::campaign::rules::{orders, reports, units};
use crate::campaign::state::{
    Actor, Building, Campaign, Construction, EconomyOrder, Order, ProvinceId, Rank, RealmId,
};

pub(super) fn suits_builder(
    campaign: &Campaign,
    building: Building,
    actor: Actor,
) -> Result<(), Refusal> {
    let commander = &campaign[actor.id];
    match building {
        Building::Fort => Ok(()),
        Building::Temple => Refusal::unless(
            campaign.rules[&commander.body.kind]
                .unit
                .has(Ability::Sacred)
                || commander.paths[Path::Holy] > 0
                || matches!(commander.rank, Rank::Prophet | Rank::God),
            EconomyRefusal::BuilderNotSacred,
        ),
        Building::Laboratory => Refusal::unless(
            units::is_a_mage(campaign, actor.id),
            EconomyRefusal::BuilderNotMage,
        ),
    }
}

/// `None` where there is no more of it to build.
pub fn building_cost(
    campaign: &Campaign,
    province: ProvinceId,
    realm: RealmId,
    building: Building,
) -> Option<Sum> {
    let economy = &campaign.rules.data.economy;
    match building {
        Building::Fort => next_fort(campaign, province).map(|(name, fort)| {
            let saving = campaign.traditions(realm).of(TraditionKind::Masonry);
            Sum::of(TermLabel::Named(name.clone()), fort.gold)
                .times(TermLabel::Masonry, (100 - saving).max(0))
        }),
        _ if building.stands_in(campaign, province) => None,
        Building::Temple => Some(Sum::of(TermLabel::Temple, economy.temple)),
        Building::Laboratory => Some(Sum::of(TermLabel::Laboratory, economy.laboratory)),
    }
}

/// The months of work that it still needs.
pub fn months_to_build(campaign: &Campaign, province: ProvinceId, building: Building) -> i32 {
    let fort = next_fort(campaign, province).filter(|_| building == Building::Fort);
    let done = campaign
        .construction_of(province, building)
        .map_or(0, |construction| construction.months_done);
    fort.map_or(1, |(_, fort)| fort.months) - done
}

fn next_fort(campaign: &Campaign, province: ProvinceId) -> Option<(&String, &FortKind)> {
    let tier = campaign[province]
        .fort
        .as_ref()
        .map_or(0, |fort| fort.tier + 1);
    campaign.rules.data.fort(tier)
}

/// Takes the gold for an order to build as it is given, and gives back that of one withdrawn.
pub fn fund_construction(campaign: &mut Campaign, actor: Actor) {
    cancel_idle_construction(campaign, actor.at);
    if let Order::Economy(EconomyOrder::Build(building)) = campaign[actor.id].order {
        break_ground(campaign, actor, building);
    }
}

/// For an order that has passed its check.
fn break_ground(campaign: &mut Campaign, actor: Actor, building: Building) {
    let realm = campaign[actor.id].realm;
    if campaign.construction_of(actor.at, building).is_none()
        && let Some(cost) = building_cost(campaign, actor.at, realm, building)
    {
        campaign[realm].gold -= cost.total;
        campaign[actor.at].construction.push(Construction {
            building,
            gold: cost.total,
            months_done: 0,
        });
    }
}

fn cancel_idle_construction(campaign: &mut Campaign, province: ProvinceId) {
    let holder = campaign[province].holder();
    for construction in std::mem::take(&mut campaign[province].construction) {
        let order = Order::Economy(EconomyOrder::Build(construction.building));
        let is_wanted = construction.months_done > 0
            || campaign
                .commanders_of(holder, province)
                .any(|id| campaign[id].order == order);
        if is_wanted {
            campaign[province].construction.push(construction);
        } else {
            campaign[holder].earn(construction.gold);
        }
    }
}

fn check_builder(campaign: &Campaign, actor: Actor) -> Result<(), Refusal> {
    workplace::needs_friendly_land(campaign, actor)?;
    let is_held = campaign[actor.at].holder() == campaign[actor.id].realm;
    Refusal::unless(is_held, EconomyRefusal::NotYourBuildings)
}

pub(super) fn can_build(
    campaign: &Campaign,
    actor: Actor,
    building: Building,
) -> Result<(), Refusal> {
    suits_builder(campaign, building, actor)?;
    check_builder(campaign, actor)?;
    let realm = campaign[actor.id].realm;
    let is_ruin = campaign[actor.at]
        .fort
        .as_ref()
        .is_some_and(|fort| fort.is_half_melted);
    Refusal::unless(
        building != Building::Fort || !is_ruin,
        EconomyRefusal::FortHalfMelted,
    )?;
    match building_cost(campaign, actor.at, realm, building) {
        None if building == Building::Fort => Err(EconomyRefusal::NoGreaterFort.into()),
        None => Err(EconomyRefusal::BuiltAlready(building).into()),
        Some(_) if campaign.construction_of(actor.at, building).is_some() => Ok(()),
        Some(cost) => treasury::can_pay(&campaign[realm], cost.total),
    }
}

pub(super) fn can_demolish(
    campaign: &Campaign,
    actor: Actor,
    building: Building,
) -> Result<(), Refusal> {
    check_builder(campaign, actor)?;
    if !building.stands_in(campaign, actor.at) {
        return Err(EconomyRefusal::NoSuchBuilding(building).into());
    }
    Ok(())
}

pub(super) fn forecast(campaign: &Campaign, actor: Actor, building: Building) -> Forecast {
    let Some(cost) = building_cost(campaign, actor.at, campaign[actor.id].realm, building) else {
        return Forecast::default();
    };
    let gain = match (building, next_fort(campaign, actor.at)) {
        (Building::Fort, Some((name, fort))) => BuildingGain::Fort {
            name: name.clone(),
            wall: fort.wall,
            administration: fort.administration,
        },
        (Building::Temple, _) => BuildingGain::Temple,
        _ => BuildingGain::Laboratory,
    };
    let months = months_to_build(campaign, actor.at, building);
    let (outlook, figures) = match campaign.construction_of(actor.at, building) {
        Some(_) => (Outlook::FinishBuilding { gain, months }, Vec::new()),
        None => (
            Outlook::StartBuilding {
                gain,
                gold: cost.total,
                months,
            },
            vec![(Figure::Gold, cost)],
        ),
    };
    Forecast {
        chance: None,
        outlook,
        figures,
    }
}

pub fn build(campaign: &mut Campaign) {
    // More builders are no faster, so each building gets one month of work.
    let mut worked = BTreeSet::new();
    let builds = |order: &EconomyOrder| matches!(order, EconomyOrder::Build(_));
    orders::carry_out(campaign, builds, |campaign, actor| {
        if let Order::Economy(EconomyOrder::Build(building)) = campaign[actor.id].order {
            break_ground(campaign, actor, building);
            worked.insert((actor.at, building));
        }
    });
    for (province, building) in worked {
        let construction = campaign[province].construction.iter_mut();
        for construction in construction.filter(|construction| construction.building == building) {
            construction.months_done += 1;
        }
        if months_to_build(campaign, province, building) <= 0 {
            finish(campaign, province, building);
        }
    }
    let razes = |order: &EconomyOrder| matches!(order, EconomyOrder::Demolish(_));
    orders::carry_out(campaign, razes, demolish);
    for province in campaign.province_ids() {
        cancel_idle_construction(campaign, province);
    }
}

fn finish(campaign: &mut Campaign, province: ProvinceId, building: Building) {
    let holder = campaign[province].holder();
    let mut fort_name = None;
    match building {
        Building::Temple => campaign[province].temple = true,
        Building::Laboratory => campaign[province].laboratory = true,
        Building::Fort => {
            if let Some((name, fort)) = next_fort(campaign, province) {
                fort_name = Some(name.clone());
                raise_fort(campaign, province, holder, fort.tier);
            }
        }
    }
    campaign[province]
        .construction
        .retain(|construction| construction.building != building);
    for id in campaign.commanders_of(holder, province).collect::<Vec<_>>() {
        if campaign[id].order == Order::Economy(EconomyOrder::Build(building)) {
            campaign[id].order = Order::Defend;
        }
    }
    let event = RealmEvent::Built {
        building,
        fort_name,
        province,
    };
    reports::tell(campaign, holder, News::of(event).at(province));
}

fn demolish(campaign: &mut Campaign, actor: Actor) {
    let Order::Economy(EconomyOrder::Demolish(building)) =
        std::mem::take(&mut campaign[actor.id].order)
    else {
        return;
    };
    match building {
        Building::Fort => raze_fort(campaign, actor.at),
        Building::Temple => campaign[actor.at].temple = false,
        Building::Laboratory => campaign[actor.at].laboratory = false,
    }
    let realm = campaign[actor.id].realm;
    let event = RealmEvent::Demolished {
        commander: actor.id,
        building,
        province: actor.at,
    };
    reports::tell(campaign, realm, News::of(event).at(actor.at));
}
