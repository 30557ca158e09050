//! What the economy takes for granted about a saved game.

use crate::campaign::content::{Audit, MAX_BUILDING_MONTHS};
use crate::campaign::state::{Campaign, Gift, MAX_DEFENCE, MAX_GOLD, MAX_QUEUE, Province, Realm};

pub(super) fn check(campaign: &Campaign, audit: &mut Audit) {
    audit.each_named("bands", &campaign.economy.bands, |audit, name, _| {
        audit.known("band", name, &audit.rules.data.bands);
    });
    for realm in &campaign.realms {
        audit.at(&realm.nation, |audit| promises(audit, realm));
    }
    for province in &campaign.provinces {
        audit.at(&province.name, |audit| orders(audit, province));
    }
}

fn promises(audit: &mut Audit, realm: &Realm) {
    for bid in realm.bids.values() {
        audit.within("a bid", bid.gold, 0..=MAX_GOLD);
    }
    for (_, gift) in &realm.outbox {
        match gift {
            Gift::Gold(count) | Gift::Gems(_, count) => {
                audit.require(*count > 0, "a gift is empty")
            }
            Gift::Item(item) => audit.item(item),
            Gift::Message(_) | Gift::Province(_) => true,
        };
    }
}

fn orders(audit: &mut Audit, province: &Province) {
    let orders = &province.recruitment;
    let waiting = orders.queue.len().max(orders.to_repeat.len());
    audit.within("the queue's length", waiting, 0..=MAX_QUEUE);
    audit.within("defence_bought", orders.defence_bought, 0..=MAX_DEFENCE);
    for spent in &orders.progress {
        audit.require(
            spent.resources.min(spent.points) >= 0,
            "progress is below 0",
        );
    }
    audit.within("the number of works", province.construction.len(), 0..=3);
    for construction in &province.construction {
        audit.within("gold", construction.gold, 0..=MAX_GOLD);
        audit.within(
            "months_done",
            construction.months_done,
            0..=MAX_BUILDING_MONTHS,
        );
    }
}
