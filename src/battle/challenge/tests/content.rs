//! Each built-in challenge can be won with every star, and cannot be won without thought.

use std::mem::discriminant;
use std::sync::Arc;

use super::{open, setup};
use crate::battle::challenge::check::MAX_UNTHINKING_PERCENT;
use crate::battle::challenge::{Attempt, BATTLES, Challenge, Star, chapters, list};
use crate::battle::{Setup, generate};
use crate::files::{Home, built_in_folder};

fn built_in() -> Vec<(Challenge, Setup)> {
    let sources = built_in_folder("levels/challenge");
    sources.iter().map(|source| open(source).unwrap()).collect()
}

fn percent_won(attempt: &Attempt) -> u32 {
    100 * attempt.wins() / BATTLES
}

#[test]
fn every_solution_wins_four_runs_in_five_and_earns_every_star() {
    let mut failures = Vec::new();
    for (challenge, solution) in built_in() {
        let (name, solution) = (&challenge.name, Arc::new(solution));
        assert_eq!(challenge.refusals(&solution), [], "{name}");
        assert_eq!(solution.warnings, [], "{name}");
        let attempt = Attempt::fight(&challenge, &solution, &|| true).unwrap();
        let (percent, Attempt { stars, dead, .. }) = (percent_won(&attempt), attempt);
        if percent < 80 || stars != Star::ALL {
            failures.push(format!("{name}: {percent}%, {dead} dead, {stars:?}"));
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn an_unthinking_army_that_costs_no_less_wins_under_three_runs_in_ten() {
    let mut failures = Vec::new();
    for (challenge, solution) in built_in() {
        let (name, roster) = (&challenge.name, &solution.roster);
        let army = challenge.unthinking_army(roster);
        let setup = setup(&challenge, &army);
        assert_eq!(challenge.refusals(&setup), [], "{name}");
        assert_eq!(army.squads, [], "{name}: every squad has a leader");
        let cost = Challenge::cost(&army, roster);
        assert!(
            cost >= Challenge::cost(&solution.level.attacker, roster),
            "{name}"
        );
        let mut prices = (challenge.offer.troops.iter())
            .map(|unit| generate::unit_price(&roster.units[unit], roster));
        assert!(
            prices.all(|price| cost + price > challenge.budget),
            "{name}"
        );
        let percent = percent_won(&Attempt::fight(&challenge, &setup, &|| true).unwrap());
        if percent >= MAX_UNTHINKING_PERCENT {
            failures.push(format!("{name}: {percent}%"));
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn each_has_a_brief_a_hint_a_choice_and_a_star_that_costs_less_than_the_budget() {
    let all = built_in();
    assert!(all.len() >= 24);
    let mut goals = Vec::new();
    for (challenge, _) in &all {
        let Challenge { name, offer, .. } = challenge;
        assert!(
            !challenge.about.is_empty() && !challenge.hint.is_empty(),
            "{name}"
        );
        assert!(offer.troops.len() >= 2, "{name}");
        assert!(challenge.stars.thrift < challenge.budget, "{name}");
        if !goals.contains(&discriminant(&challenge.goal)) {
            goals.push(discriminant(&challenge.goal));
        }
    }
    assert_eq!(goals.len(), 4, "every kind of goal is used");
}

#[test]
fn each_has_its_place_in_a_chapter_and_the_players_own_come_last() {
    let folder = tempfile::tempdir().unwrap();
    let (home, mut notices) = (Home::at(folder.path()), Vec::new());
    std::fs::create_dir(home.data("levels")).unwrap();
    std::fs::write(home.data("levels/a-toll.ron"), super::TOLL).unwrap();
    let chapters = chapters(&home, &mut notices);
    let own = &chapters.last().unwrap().challenges;
    assert_eq!((own.len(), own[0].title.as_str()), (1, "The Toll"));
    assert_eq!(list(&home, &mut notices).len(), built_in().len() + 1);
    assert_eq!(notices, []);
}
