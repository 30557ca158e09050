//! What must be true at the start of every month.

use crate::battle;
use crate::campaign::save::Save;
use crate::campaign::state::{Campaign, Commander, CommanderId, MAX_DEFENCE, RealmId};

pub(super) fn check(game: &Campaign) -> Result<(), String> {
    Save::check(game).map_err(|problem| format!("a save would be refused: {problem}"))?;
    let blame = |name: &str, rules: &[(bool, &str)]| match rules.iter().find(|(holds, _)| !holds) {
        Some((_, broken)) => Err(format!("{name} {broken}")),
        None => Ok(()),
    };
    blame(
        "the month",
        &[(game.next_fight().is_none(), "left a fight unsettled")],
    )?;
    for realm in game.players().map(|id| &game[id]) {
        let rules = [
            (realm.gold >= 0, "is in debt"),
            (realm.gems.values().all(|&count| count >= 0), "owes gems"),
        ];
        blame(&realm.nation, &rules)?;
    }
    for (id, land) in game.province_ids().zip(&game.provinces) {
        let is_fallen = |realm: RealmId| game[realm].fell.is_some();
        let is_here =
            |&one: &CommanderId| game.commander(one).and_then(Commander::province) == Some(id);
        let candles = land.dominion.map_or(1, |dominion| dominion.candles);
        let rules = [
            (
                land.population >= 0 && land.unrest >= 0,
                "has a negative count",
            ),
            (
                (0..=MAX_DEFENCE).contains(&land.defence),
                "has an impossible defence",
            ),
            (
                (1..=10).contains(&candles),
                "has an impossible number of candles",
            ),
            (
                !is_fallen(land.owner) && !is_fallen(land.holder()),
                "belongs to a fallen realm",
            ),
            (
                land.commanders().iter().all(is_here),
                "lists a commander who is elsewhere",
            ),
            (
                game.bodies_in(id).all(|(realm, _)| !is_fallen(realm)),
                "holds a fallen realm's units",
            ),
        ];
        blame(&land.name, &rules)?;
    }
    for (id, commander) in game.commanders() {
        let Some(at) = commander.province() else {
            continue;
        };
        let is_friend = |realm| game.are_friends(realm, commander.realm);
        let is_welcome = is_friend(game[at].owner) || is_friend(game[at].holder());
        let rules = [
            (
                game[at].commanders().contains(&id),
                "is missing from its province",
            ),
            (
                is_welcome || commander.is_hidden,
                "stands openly in a hostile province",
            ),
            (
                commander.squads.len() <= battle::Commander::MAX_SQUADS,
                "has too many squads",
            ),
            (
                commander
                    .squads
                    .iter()
                    .all(|squad| !squad.soldiers.is_empty()),
                "has an empty squad",
            ),
        ];
        let with_news = |broken| {
            let reports = game[commander.realm].reports.iter();
            let news = reports.filter(|report| report.province == Some(at));
            news.fold(broken, |text, report| format!("{text}\n{}", report.text))
        };
        blame(&format!("{} in {}", commander.name, game[at].name), &rules).map_err(with_news)?;
    }
    Ok(())
}
