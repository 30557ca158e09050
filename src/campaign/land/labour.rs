//! The orders by which a commander works instead of fighting.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::recruits::magic_levels;
use super::{Building, blood, building, forging, gems, population, research, search};
use crate::battle::magic::Path;
use crate::campaign::{Actor, Campaign, CommanderId, Errand, Forecast, Knack, Refusal};

/// Research, hunting and reanimation go on from month to month. The rest end when they are done.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Labour {
    Research,
    Search,
    Forge(String),
    Empower(Path),
    BloodHunt,
    Reanimate,
    Build(Building),
    Demolish(Building),
}

impl Labour {
    pub fn offered(campaign: &Campaign, actor: Actor) -> Vec<Self> {
        let (realm, land) = (campaign[actor.id].realm, &campaign[actor.at]);
        let plain = [
            (Self::Research, campaign.is_a_mage(actor.id)),
            (Self::Search, !campaign[actor.id].paths.is_empty()),
            (Self::BloodHunt, !land.is_sea()),
            (
                Self::Reanimate,
                campaign.talents(actor.id).has(Knack::Reanimator),
            ),
        ];
        let builds = Building::VARIANTS.iter().map(|&building| {
            let is_wanting = campaign.building_cost(actor.at, realm, building).is_some();
            (
                Self::Build(building),
                is_wanting && building.suits(campaign, actor).is_ok(),
            )
        });
        let razes = Building::VARIANTS.iter().map(|&building| {
            (
                Self::Demolish(building),
                land.holder() == realm && building.stands_in(campaign, actor.at),
            )
        });
        let all = plain.into_iter().chain(builds).chain(razes);
        all.filter_map(|(labour, suits)| suits.then_some(labour))
            .collect()
    }
}

impl Errand for Labour {
    fn label(&self, _: &Campaign) -> String {
        match self {
            Self::Research => "Research".into(),
            Self::Search => "Search for sites".into(),
            Self::Forge(item) => format!("Forge {item}"),
            Self::Empower(path) => format!("Empower in {path}"),
            Self::BloodHunt => "Hunt for blood slaves".into(),
            Self::Reanimate => "Reanimate corpses".into(),
            Self::Build(building) => format!("Build {}", building.noun()),
            Self::Demolish(building) => format!("Demolish {}", building.noun()),
        }
    }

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
                text: format!(
                    "Pulls down the whole {} in a month. No gold comes back.",
                    what.noun()
                ),
                ..Forecast::default()
            },
        }
    }
}

impl Campaign {
    /// Whether the commander can use a laboratory where it stands: its own realm's or an ally's.
    pub fn has_laboratory(&self, actor: Actor) -> bool {
        let land = &self[actor.at];
        land.laboratory && self.are_friends(land.holder(), self[actor.id].realm)
    }

    pub(super) fn needs_laboratory(&self, actor: Actor) -> Result<(), Refusal> {
        Refusal::unless(
            self.has_laboratory(actor),
            "That needs a friendly laboratory.",
        )
    }

    pub fn is_a_mage(&self, id: CommanderId) -> bool {
        magic_levels(self[id].paths) > 0 && magic_levels(self.paths(id)) > 0
    }

    /// Work out of doors needs the land to be friendly.
    pub(super) fn can_roam(&self, actor: Actor) -> Result<(), Refusal> {
        let is_friendly = self.are_friends(self[actor.at].owner, self[actor.id].realm);
        Refusal::unless(is_friendly, "The land here is in hostile hands.")
    }
}
