//! Events in words.

mod battle;
mod diplomacy;
mod effects;
mod faith;
mod headlines;
mod intrigue;
mod magic;
mod realm;
mod world;

use super::checks::worded;
use crate::campaign::event::{DiplomacyEvent, Event, News, Proclamation};
use crate::campaign::state::{Campaign, Milestone, MilestoneKind, RealmId, Report};

/// News as a save holds it. The ids in its event must still be good.
pub fn report(campaign: &Campaign, reader: RealmId, news: &News) -> Report {
    Report {
        topic: news.event.topic(),
        text: describe(campaign, &news.event),
        glance: headlines::glance(campaign, reader, &news.event),
        province: news.province,
        checks: news.checks.iter().map(worded).collect(),
        fight: news.fight,
    }
}

/// News as the chronicle holds it, if it is of a kind that turns a war.
pub fn milestone(campaign: &Campaign, news: &News) -> Option<Milestone> {
    let (kind, realm) = match news.event {
        Event::Proclamation(
            Proclamation::ThroneClaimed { realm, .. } | Proclamation::ThroneLost { realm, .. },
        ) => (MilestoneKind::Throne, realm),
        Event::Proclamation(Proclamation::RealmFell { realm, .. }) => (MilestoneKind::Fall, realm),
        Event::Proclamation(Proclamation::GameWon { realm, .. }) => (MilestoneKind::Victory, realm),
        Event::Diplomacy(DiplomacyEvent::Signed(treaty)) => {
            (MilestoneKind::Treaty, treaty.parties[0])
        }
        Event::Diplomacy(DiplomacyEvent::Broken(betrayal)) => {
            (MilestoneKind::Betrayal, betrayal.by)
        }
        _ => return None,
    };
    Some(Milestone {
        turn: campaign.turn,
        kind,
        realm,
        text: describe(campaign, &news.event),
        province: news.province,
    })
}

fn describe(campaign: &Campaign, event: &Event) -> String {
    match event {
        Event::Proclamation(event) => world::proclamation(campaign, event),
        Event::Diplomacy(event) => diplomacy::diplomacy_event(campaign, event),
        Event::Battle(event) => battle::battle_event(campaign, event),
        Event::Siege(event) => battle::siege_event(campaign, event),
        Event::Intrigue(event) => intrigue::intrigue_event(campaign, event),
        Event::Magic(event) => magic::magic_event(campaign, event),
        Event::Faith(event) => faith::faith_event(campaign, event),
        Event::Fortune(event) => world::fortune_event(campaign, event),
        Event::Realm(event) => realm::realm_event(campaign, event),
        Event::DroppedOrder(event) => realm::dropped_order(campaign, event),
        Event::Effects(event) => {
            let opening = event.opening.as_ref();
            effects::effects_event(campaign, event, opening.map(|one| describe(campaign, one)))
        }
    }
}
