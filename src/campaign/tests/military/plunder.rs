//! Raids and pillage.

use super::*;
use crate::campaign::rules::orders::OrderRules;

/// A jarl, who is worth 3, and raiders worth 1 each, sent against 10,000 people.
fn raid(raiders: usize) -> (Campaign, CommanderId) {
    let mut campaign = land(4);
    let id = campaign.army(RED, 1, "Jarl", &[("Raider", raiders)]);
    campaign.order_to(id, MilitaryOrder::Raid(P[2]));
    (campaign, id)
}

#[test]
fn a_raid_kills_and_robs_and_is_home_the_same_month() {
    let (mut campaign, id) = raid(17);
    campaign.play(&[Phase::Raids]);
    // 20 * 750/100 = 150, and 1,000 tens * 150/2,500 = 60 tens.
    assert_eq!(
        (campaign[P[2]].population, campaign[RED].gold),
        (10_000 - 600, 1_000 + 30)
    );
    assert!(campaign[P[2]].unrest >= 2);
    assert_eq!(
        (campaign.where_is(id), campaign[P[2]].owner),
        (Some(1), BLUE)
    );
    assert!(campaign.was_told(BLUE, "600 people") && !campaign.was_told(BLUE, &campaign[id].name));
}

#[test]
fn a_great_raid_is_held_to_a_d50_and_300() {
    let sides = |mut copy: Campaign| {
        copy.play(&[Phase::Raids]);
        10_000 - copy[P[2]].population
    };
    let sides: Vec<_> = raid(60).0.reseeded(300).map(sides).collect();
    assert_eq!(
        (sides.iter().min(), sides.iter().max()),
        (Some(&1200), Some(&1400))
    );
}

#[test]
fn a_small_raid_is_driven_off() {
    let (campaign, id) = raid(1);
    // 40 + open d100 is under 100 with a roll of 59 or less.
    assert_chance(&campaign, 59.0, |it| {
        it.play(&[Phase::Raids]);
        it[RED].gold == 1_000 && it[P[2]].population < 10_000
    });
    let forecast = campaign[id]
        .order
        .forecast(&campaign, campaign.actor(id).unwrap());
    assert_eq!(forecast.chance.unwrap().total, 41);
}

#[test]
fn patrols_have_half_a_chance_for_each_attempt() {
    // With speed 12: a patrol of 6 gets an attempt on 7 to 12 of a d12, and one of 24 always gets two.
    for (patrol, caught) in [(6, 25.0), (24, 75.0)] {
        let mut campaign = land(4);
        let id = campaign.army(RED, 1, "Horse Khan", &[("Man", 1)]);
        campaign.order_to(id, MilitaryOrder::Raid(P[2]));
        let guard = campaign.army(BLUE, 2, "Chief", &[("Man", patrol - 1)]);
        campaign.order_to(guard, MilitaryOrder::Patrol);
        assert_chance(&campaign, caught, |it| {
            turn::run_phase(it, Phase::Raids);
            it.next_fight().is_some()
        });
    }
}

#[test]
fn raiders_who_beat_the_patrol_still_plunder_and_go_home() {
    let (mut campaign, id) = raid(17);
    let soldiers = vec![campaign.new_soldier(&"Colossus".into()); 6];
    campaign[id].squads.push(Squad {
        soldiers,
        ..Squad::default()
    });
    let guard = campaign.army(BLUE, 2, "Chief", &[("Man", 80)]);
    campaign.order_to(guard, MilitaryOrder::Patrol);
    campaign.play(&[Phase::Raids, Phase::Retreats]);
    assert_eq!(campaign.last_record().engagement, Engagement::Skirmish);
    assert_eq!(
        (campaign.where_is(id), campaign[P[2]].owner),
        (Some(1), BLUE)
    );
    assert!(campaign[P[2]].population < 10_000);
}

/// So many who each have a pillaging strength of (10 + 12)/2, among 10,000 people.
fn pillage(pillagers: usize) -> Campaign {
    let mut campaign = land(4);
    let id = campaign.army(RED, 1, "Chief", &[("Man", pillagers - 1)]);
    campaign.order_to(id, MilitaryOrder::Pillage);
    campaign
}

#[test]
fn pillage_kills_by_strength_and_yields_gold() {
    let mut gold = std::collections::BTreeSet::new();
    for mut copy in pillage(12).reseeded(300) {
        copy.play(&[Phase::Pillage]);
        // 1,000 tens * 132/3,000 = 44 tens, who leave a corpse for every 50.
        assert_eq!(
            (copy[P[1]].population, copy[P[1]].corpses.unarmed),
            (10_000 - 440, 8)
        );
        assert!((4..=200).contains(&copy[P[1]].unrest) && copy.military.pillaged.contains(&P[1]));
        gold.insert(copy[RED].gold - 1_000);
    }
    assert_eq!(gold, (44 - 22..=44 - 1).collect());
}

#[test]
fn pillagers_no_stronger_than_one_for_150_people_are_fought_off() {
    for (pillagers, succeeds) in [(6, false), (7, true)] {
        let mut campaign = pillage(pillagers);
        campaign.play(&[Phase::Pillage]);
        let (province, killed) = (&campaign[P[1]], 10_000 - campaign[P[1]].population);
        assert_eq!(campaign[RED].gold > 1_000, succeeds);
        assert_eq!(
            province.corpses.unarmed,
            killed / if succeeds { 50 } else { 10 }
        );
        assert!(killed > 0 && province.unrest >= 2);
    }
}

#[test]
fn a_hopeless_raid_is_forecast_as_hopeless() {
    let (mut campaign, id) = raid(1);
    // 40 + open d100 reaches 300 less than once in 10,000 times.
    campaign[P[2]].population = 30_000;
    let actor = campaign.actor(id).unwrap();
    let forecast = campaign[id].order.forecast(&campaign, actor);
    assert_eq!(forecast.chance.unwrap().total, 0);
}

#[test]
fn plunder_does_not_overfill_the_treasury() {
    for mut campaign in [raid(17).0, pillage(12)] {
        campaign[RED].gold = 999_999;
        campaign.play(&[Phase::Raids, Phase::Pillage]);
        assert_eq!(campaign[RED].gold, 1_000_000);
    }
}
