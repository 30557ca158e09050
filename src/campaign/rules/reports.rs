//! Filing news as reports: the one place where an event is put in words.

use std::sync::Arc;

use crate::campaign::event::News;
use crate::campaign::state::{Campaign, RealmId};
use crate::campaign::text;

/// The independents keep no reports.
pub fn tell(campaign: &mut Campaign, realm: RealmId, news: News) {
    file(campaign, realm, &news);
}

pub fn tell_everyone(campaign: &mut Campaign, news: &News) {
    tell_all(campaign, campaign.players(), news);
}

/// News that turns the war goes into its chronicle too.
pub fn tell_all(campaign: &mut Campaign, realms: impl IntoIterator<Item = RealmId>, news: &News) {
    for realm in realms {
        file(campaign, realm, news);
    }
    if let Some(milestone) = text::milestone(campaign, news) {
        Arc::make_mut(&mut campaign.chronicle.milestones).push(milestone);
    }
}

fn file(campaign: &mut Campaign, realm: RealmId, news: &News) {
    if realm != RealmId::INDEPENDENTS {
        let report = text::report(campaign, realm, news);
        campaign[realm].reports.push(report);
    }
}
