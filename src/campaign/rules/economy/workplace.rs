//! What a commander needs around it in order to work.

use crate::campaign::refusal::{EconomyRefusal, Refusal};
use crate::campaign::state::{Actor, Campaign};

pub(super) fn needs_laboratory(campaign: &Campaign, actor: Actor) -> Result<(), Refusal> {
    Refusal::unless(
        campaign.has_laboratory(actor),
        EconomyRefusal::NeedsLaboratory,
    )
}

/// Work out of doors needs the land to be friendly.
pub(super) fn needs_friendly_land(campaign: &Campaign, actor: Actor) -> Result<(), Refusal> {
    let is_friendly = campaign.are_friends(campaign[actor.at].owner, campaign[actor.id].realm);
    Refusal::unless(is_friendly, EconomyRefusal::HostileLand)
}
