//! What a player's army may hold, and what it costs.

use super::{ROSTER, toll};
use crate::battle::challenge::Challenge;
use crate::battle::magic::{Path, Research};
use crate::battle::workshop::{Draft, Edit};
use crate::battle::{Army, Setup, Side, Squad};

/// What the toll says to its solution after a change.
fn refusals(change: impl FnOnce(&mut Challenge, &mut Army)) -> Vec<String> {
    let mut challenge = toll();
    let mut army = challenge.battle.attacker.clone();
    change(&mut challenge, &mut army);
    let (setup, _) = Setup::draft(&challenge.battle_with(&army), &ROSTER);
    challenge
        .refusals(&setup)
        .iter()
        .map(ToString::to_string)
        .collect()
}

fn price(unit: &str) -> i64 {
    let cost = ROSTER.cost(&ROSTER.units[unit]);
    cost.gold + cost.resources
}

#[test]
fn units_items_and_gems_are_paid_for_and_research_is_free() {
    let mut army = toll().battle.attacker;
    army.commanders[0].gems[Path::Fire] = 2;
    let units = price("Captain") + price("Bishop") + 8 * price("Knight");
    assert_eq!(Challenge::cost(&army, &ROSTER), units + 30 + 2 * 10);
}

#[test]
fn the_whole_budget_may_be_spent_and_no_more() {
    let cost = Challenge::cost(&toll().battle.attacker, &ROSTER);
    assert!(refusals(|challenge, _| challenge.budget = cost).is_empty());
    assert_eq!(
        refusals(|challenge, _| challenge.budget = cost - 1),
        [format!(
            "the army costs {cost} points, and the budget is {}",
            cost - 1
        )]
    );
}

#[test]
fn only_what_is_on_offer_may_be_fielded() {
    type Change = fn(&mut Challenge, &mut Army);
    let edited = "a challenge allows no changes to the stats, experience or magic of";
    let cases: [(Change, &str); 10] = [
        (
            |_, army| army.commanders[0].squads[0].unit = "Pikeman".into(),
            "Pikeman is not among the troops",
        ),
        (
            |_, army| army.commanders[0].squads[0].with = vec![("Captain".into(), 1)],
            "Captain is not among the troops",
        ),
        (
            |_, army| army.commanders[0].unit = "Knight".into(),
            "Knight is not among the commanders",
        ),
        (
            |_, army| army.commanders.push(army.commanders[1].clone()),
            "Bishop is not among the commanders",
        ),
        (
            |_, army| army.commanders[0].items.push("Troll Heart".into()),
            "Troll Heart is not among the items",
        ),
        (
            |challenge, army| {
                (challenge.offer.gems, army.commanders[0].gems[Path::Fire]) = (false, 1)
            },
            "no gems are on offer",
        ),
        (
            |_, army| army.commanders[0].squads[0].edits.stars = 1,
            edited,
        ),
        (
            |_, army| army.commanders[0].paths = Some(Default::default()),
            edited,
        ),
        (
            |_, army| army.commanders[0].at = Some((32, 20)),
            "Captain stands outside",
        ),
        (
            |_, army| army.commanders.truncate(1),
            "Edda, the Bishop, must be in the army",
        ),
    ];
    for (change, refusal) in cases {
        let found = refusals(change);
        assert!(
            found.len() == 1 && found[0].starts_with(refusal),
            "{refusal}: {found:?}"
        );
    }
}

#[test]
fn a_saved_army_brings_only_its_commanders_and_squads() {
    let challenge = toll();
    let mut army = challenge.battle.attacker.clone();
    (army.research, army.province_defence) = (Research::everywhere(9), 50);
    assert_eq!(
        challenge.battle_with(&army).attacker,
        challenge.battle.attacker
    );
}

#[test]
fn the_player_starts_with_a_leader_and_the_ward_and_nothing_of_the_solution() {
    let army = toll().starting_army();
    let names: Vec<_> = army
        .commanders
        .iter()
        .map(|one| (&*one.unit, &*one.name))
        .collect();
    assert_eq!(names, [("Captain", ""), ("Bishop", "Edda")]);
    for commander in &army.commanders {
        assert!(
            commander.at.is_none() && commander.squads.is_empty() && commander.items.is_empty()
        );
    }
}

#[test]
fn leaders_are_appointed_from_the_offer() {
    let mut draft = Draft::new(toll().battle_with(&Army::default()), ROSTER.clone().into());
    let levies = Squad {
        unit: "Levy".to_owned(),
        count: 20,
        ..Squad::default()
    };
    draft
        .apply(Edit::AddSquad(Side::Attacker, levies), None)
        .unwrap();
    let appoint = Edit::AppointLeadersFrom(Side::Attacker, vec!["Marshal".to_owned()]);
    draft.apply(appoint, None).unwrap();
    assert_eq!(draft.level().attacker.commanders[0].unit, "Marshal");
}
