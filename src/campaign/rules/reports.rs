//! Filing news as reports: the one place where an event is put in words.

use crate::campaign::event::News;
use crate::campaign::state::{Campaign, RealmId};
use crate::campaign::text;

/// The independents keep no reports.
pub fn tell(campaign: &mut Campaign, realm: RealmId, news: News) {
    if realm != RealmId::INDEPENDENTS {
        let report = text::report(campaign, &news);
        campaign[realm].reports.push(report);
    }
}

pub fn tell_everyone(campaign: &mut Campaign, news: &News) {
    let report = text::report(campaign, news);
    for realm in campaign.players() {
        campaign[realm].reports.push(report.clone());
    }
}
