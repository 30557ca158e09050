//! What the rules take for granted about treaties and the chronicle.

use crate::campaign::content::Checker;
use crate::campaign::state::{Campaign, RealmId};

pub(super) fn check(game: &Campaign, checker: &mut Checker) {
    let state = &game.diplomacy;
    checker.at("diplomacy", |checker| {
        let pairs = (state.treaties.iter().map(|it| it.parties))
            .chain(state.offers.iter().map(|it| [it.from, it.to]))
            .chain(state.envoys.iter().map(|it| [it.from, it.to]))
            .chain(state.betrayals.iter().map(|it| [it.by, it.against]));
        for [one, other] in pairs {
            let are_rivals = one != RealmId::INDEPENDENTS && game.is_rival(other, one);
            checker.require(are_rivals, "treaties are between rival realms");
        }
        for treaty in &state.treaties {
            let [one, other] = treaty.parties;
            let is_alone = game
                .treaty(one, other)
                .is_some_and(|it| std::ptr::eq(it, treaty));
            checker.require(is_alone, "two teams have one treaty at most");
            checker.within("since", treaty.since, 1..=game.turn);
        }
        for betrayal in &state.betrayals {
            checker.within("turn", betrayal.turn, 1..=game.turn);
        }
    });
    checker.at("chronicle", |checker| {
        let changes = &game.chronicle.changes;
        let is_in_order = changes.is_sorted_by_key(|change| change.turn);
        checker.require(is_in_order, "its changes are not in order of turn");
        for change in changes.iter() {
            checker.within("turn", change.turn, 1..=game.turn);
            if let Some((_, tier)) = change.now.fort {
                checker.require(game.rules.data.fort(tier).is_some(), "no fort has its tier");
            }
        }
    });
}
