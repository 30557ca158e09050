//! What the economy takes for granted about a saved game.

use crate::campaign::content::{Checker, MAX_BUILDING_MONTHS, check_item};
use crate::campaign::state::{Campaign, Gift, MAX_DEFENCE, MAX_GOLD, MAX_QUEUE, Province, Realm};

pub(super) fn check(campaign: &Campaign, checker: &mut Checker) {
    checker.each_named("bands", &campaign.economy.bands, |checker, name, _| {
        checker.known_exactly("band", name, &checker.rules.data.bands);
    });
    for realm in &campaign.realms {
        checker.at(&realm.nation, |checker| promises(checker, realm));
    }
    for province in &campaign.provinces {
        checker.at(&province.name, |checker| orders(checker, province));
    }
}

fn promises(checker: &mut Checker, realm: &Realm) {
    for bid in realm.bids.values() {
        checker.within("a bid", bid.gold, 0..=MAX_GOLD);
    }
    for (_, gift) in &realm.outbox {
        match gift {
            Gift::Gold(count) | Gift::Gems(_, count) => {
                checker.require(*count > 0, "a gift is empty")
            }
            Gift::Item(item) => check_item(checker, item),
            Gift::Message(_) | Gift::Province(_) => true,
        };
    }
}

fn orders(checker: &mut Checker, province: &Province) {
    let orders = &province.recruitment;
    let waiting = orders.queue.len().max(orders.to_repeat.len());
    checker.within("the queue's length", waiting, 0..=MAX_QUEUE);
    checker.within("defence_bought", orders.defence_bought, 0..=MAX_DEFENCE);
    for spent in &orders.progress {
        checker.require(
            spent.resources.min(spent.points) >= 0,
            "progress is below 0",
        );
    }
    checker.within("the number of works", province.construction.len(), 0..=3);
    for construction in &province.construction {
        checker.within("gold", construction.gold, 0..=MAX_GOLD);
        checker.within(
            "months_done",
            construction.months_done,
            0..=MAX_BUILDING_MONTHS,
        );
    }
}
