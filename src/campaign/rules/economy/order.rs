//! The orders by which a commander works instead of fighting.

use strum::VariantArray;

use super::building::{self, building_cost, suits_builder};
use super::{blood, forging, gems, population, research, search};
use crate::campaign::content::TalentKind;
use crate::campaign::explain::{Forecast, Outlook};
use crate::campaign::refusal::Refusal;
use crate::campaign::rules::orders::OrderRules;
use crate::campaign::rules::units;
use crate::campaign::state::{Actor, Building, Campaign, EconomyOrder};

pub fn offered_orders(campaign: &Campaign, actor: Actor) -> Vec<EconomyOrder> {
    let (realm, land) = (campaign[actor.id].realm, &campaign[actor.at]);
    let plain = [
        (EconomyOrder::Research, units::is_a_mage(campaign, actor.id)),
        (EconomyOrder::Search, !campaign[actor.id].paths.is_empty()),
        (EconomyOrder::BloodHunt, !land.is_sea()),
        (
            EconomyOrder::Reanimate,
            campaign.talents(actor.id).has(TalentKind::Reanimator),
        ),
    ];
    let builds = Building::VARIANTS.iter().map(|&building| {
        let is_wanting = building_cost(campaign, actor.at, realm, building).is_some();
        (
            EconomyOrder::Build(building),
            is_wanting && suits_builder(campaign, building, actor).is_ok(),
        )
    });
    let razes = Building::VARIANTS.iter().map(|&building| {
        (
            EconomyOrder::Demolish(building),
            land.holder() == realm && building.stands_in(campaign, actor.at),
        )
    });
    let all = plain.into_iter().chain(builds).chain(razes);
    all.filter_map(|(economy_order, suits)| suits.then_some(economy_order))
        .collect()
}

impl OrderRules for EconomyOrder {
    fn check(&self, campaign: &Campaign, actor: Actor) -> Result<(), Refusal> {
        match self {
            Self::Research => research::can_research(campaign, actor),
            Self::Search => search::can_search(campaign, actor),
            Self::Forge(item) => forging::can_forge(campaign, actor, item),
            Self::Empower(path) => gems::can_empower(campaign, actor, *path),
            Self::BloodHunt => blood::can_hunt(campaign, actor),
            Self::Reanimate => population::can_reanimate(campaign, actor),
            Self::Build(what) => building::can_build(campaign, actor, *what),
            Self::Demolish(what) => building::can_demolish(campaign, actor, *what),
        }
    }

    fn forecast(&self, campaign: &Campaign, actor: Actor) -> Forecast {
        match self {
            Self::Research => research::forecast(campaign, actor),
            Self::Search => search::forecast(campaign, actor),
            Self::Forge(item) => forging::forecast(campaign, actor, item),
            Self::Empower(path) => gems::forecast_empowerment(campaign, actor, *path),
            Self::BloodHunt => blood::forecast(campaign, actor),
            Self::Reanimate => population::forecast_reanimation(campaign, actor),
            Self::Build(what) => building::forecast(campaign, actor, *what),
            Self::Demolish(what) => Forecast {
                outlook: Outlook::Demolish(*what),
                ..Forecast::default()
            },
        }
    }
}
