//! Events in words.

mod battle;
mod effects;
mod faith;
mod intrigue;
mod magic;
mod realm;
mod world;

use super::checks::worded;
use crate::campaign::event::{Event, News};
use crate::campaign::state::{Campaign, Report};

/// News as a save holds it. The ids in its event must still be good.
pub fn report(campaign: &Campaign, news: &News) -> Report {
    Report {
        topic: news.event.topic(),
        text: describe(campaign, &news.event),
        province: news.province,
        checks: news.checks.iter().map(worded).collect(),
        fight: news.fight,
    }
}

fn describe(campaign: &Campaign, event: &Event) -> String {
    match event {
        Event::Proclamation(event) => world::proclamation(campaign, event),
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
