//! The slow changes that each month brings to every province.

use super::{forts, population, sites};
use crate::campaign::state::Campaign;

/// The slow changes of the land: corpses rot, people are born, sites do their work and ice melts.
pub fn pass_season(campaign: &mut Campaign) {
    for province in campaign.province_ids() {
        population::rot_corpses(campaign, province);
        population::grow(campaign, province);
        population::blight(campaign, province);
        sites::tilt_scales(campaign, province);
        sites::spread_sickness(campaign, province);
        forts::melt(campaign, province);
    }
}
