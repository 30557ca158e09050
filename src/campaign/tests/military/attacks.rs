//! The odds of an attack, as its ruler can reckon them.

use super::*;
use crate::campaign::fog;
use crate::campaign::rules::economy;
use crate::campaign::rules::military::{self, Attack, Danger, TRIAL_BATTLES, TrialResult};

fn outlook(view: &Campaign) -> (Attack, TrialResult) {
    let [attack] = military::attacks(view, RED, &[]).try_into().unwrap();
    let outlook = military::try_attack(view, &attack, &|| true);
    (attack, outlook)
}

#[test]
fn the_odds_of_a_storm_count_all_who_storm_against_those_behind_the_wall() {
    let mut campaign = land(4);
    economy::raise_fort(&mut campaign, P[2], BLUE, 0);
    campaign.army(BLUE, 2, "Chief", &[("Man", 14)]);
    campaign[P[2]].owner = RED;
    campaign[P[2]].fort.as_mut().unwrap().breach = 1_000;
    let chiefs = [2, 30, 30, 30].map(|men| campaign.army(RED, 2, "Chief", &[("Man", men)]));

    campaign.order_to(chiefs[0], MilitaryOrder::Storm);
    let (_, alone) = outlook(&fog::seen_by(&campaign, RED));
    assert_eq!((alone.started, alone.wins), (3, 0));

    chiefs
        .iter()
        .for_each(|&id| campaign.order_to(id, MilitaryOrder::Storm));
    let (attack, together) = outlook(&fog::seen_by(&campaign, RED));
    assert_eq!((attack.commanders, together.started), (chiefs.to_vec(), 96));
    assert!(together.percent() >= 75, "{together:?}");
}

#[test]
fn a_sally_is_reckoned_with_the_army_that_comes_to_help() {
    let (mut campaign, relief) = invasion("Chief", &[("Man", 5)]);
    economy::raise_fort(&mut campaign, P[2], RED, 0);
    campaign.army(BLUE, 2, "Chief", &[("Man", 4)]);
    let garrison = campaign.army(RED, 2, "Chief", &[("Man", 7)]);
    campaign.order_to(garrison, MilitaryOrder::Sally);
    let (attack, outlook) = outlook(&fog::seen_by(&campaign, RED));
    assert_eq!(
        (attack.commanders, outlook.started),
        (vec![relief, garrison], 14)
    );
}

#[test]
fn a_hopeless_attack_is_a_danger_however_many_months_away() {
    let mut campaign = land(12);
    let scholar = campaign.army(RED, 0, "Chief", &[]);
    campaign.army(BLUE, 6, "Chief", &[("Man", 30)]);
    campaign.march_to(scholar, &[1, 2, 3, 4, 5, 6, 7, 8]);
    let view = fog::seen_by(&campaign, RED);
    let (attack, outlook) = outlook(&view);
    assert!(attack.objective.province == ProvinceId(6) && attack.objective.delay > 0);
    assert_eq!(
        military::attack_danger(&view, &attack, Some(outlook)),
        Some(Danger::Hopeless { wins: 0 })
    );
}

#[test]
fn a_warning_knows_nothing_of_defence_that_no_spy_has_seen() {
    for (troops, danger) in [(&[][..], Some(Danger::Unescorted)), (&[("Man", 5)], None)] {
        for defence in [0, 60] {
            let (mut campaign, _) = invasion("Chief", troops);
            campaign[P[2]].defence = defence;
            let view = fog::seen_by(&campaign, RED);
            let (attack, outlook) = outlook(&view);
            assert_eq!(
                (
                    outlook.percent(),
                    military::attack_danger(&view, &attack, Some(outlook))
                ),
                (100, danger)
            );
        }
    }
}

#[test]
fn an_assassin_is_tried_alone_against_one_likely_victim() {
    for (victim, wins) in [("Stump", TRIAL_BATTLES), ("Colossus", 0)] {
        let mut campaign = land(4);
        let knife = campaign.army(RED, 2, "Veiled Knife", &[]);
        campaign[knife].is_hidden = true;
        campaign.army(BLUE, 2, victim, &[("Man", 30)]);
        campaign.give(knife, Order::Intrigue(Intrigue::Assassinate));
        assert_eq!(
            outlook(&fog::seen_by(&campaign, RED)).1.wins,
            wins,
            "{victim}"
        );
    }
}

#[test]
fn an_assassin_with_nobody_in_sight_meets_no_resistance() {
    let mut campaign = land(4);
    let knife = campaign.army(RED, 2, "Veiled Knife", &[]);
    campaign.give(knife, Order::Intrigue(Intrigue::Assassinate));
    assert_eq!(outlook(&fog::seen_by(&campaign, RED)).1.dead, 0);
}
