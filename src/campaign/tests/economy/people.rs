//! Unrest, patrols, province defence, population and corpses.

use super::*;
use crate::campaign::rules::economy::{self, RealmCommand};
use crate::campaign::turn;

fn settle(campaign: &mut Campaign) -> i32 {
    let expected = economy::next_unrest(campaign, HOME).total;
    turn::run_phase(campaign, Phase::Unrest);
    assert_eq!(campaign[HOME].unrest, expected);
    expected
}

#[test]
fn unrest_falls_by_defence_then_dominion_then_a_share_that_order_sets() {
    // The god, its candles, order, and what is left of 100 with defence 25.
    let cases = [
        (RED, 5, 0, 95 - 9),
        (RED, 5, 3, 95 - 13),
        (RED, 6, -3, 95 - 7),
        (BLUE, 5, 3, 101 - 7),
        (BLUE, 5, -3, 101 - 7),
    ];
    for (god, lit, order, left) in cases {
        let mut campaign = bare(2);
        candles(&mut campaign, HOME, god, lit);
        let land = &mut campaign[HOME];
        (land.unrest, land.defence, land.scales.order) = (100, 25, order);
        assert_eq!(settle(&mut campaign), left);
    }
    let mut campaign = bare(2);
    (campaign[HOME].unrest, campaign[HOME].defence) = (2, 50);
    assert_eq!(settle(&mut campaign), 0);
}

#[test]
fn patrols_remove_their_strength_in_unrest_and_kill_ten_people_a_point() {
    let mut campaign = bare(2);
    let reeve = campaign.army(RED, 0, "Reeve", &[("Man", 10), ("Bird", 3)]);
    campaign.army(RED, 0, "Chief", &[("Man", 10)]);
    campaign.give(reeve, Order::Military(MilitaryOrder::Patrol));
    assert_eq!(
        economy::patrol_strength(&campaign, HOME).total,
        1 + 5 + 10 + 3 * 2
    );
    campaign[HOME].unrest = 30;
    assert_eq!(settle(&mut campaign), 27 - 22);
    assert_eq!(settle(&mut campaign), 0);
    assert_eq!(campaign[HOME].population, 10_000 - 270);
}

#[test]
fn a_tyrants_candles_stir_unrest_in_tenths() {
    let mut campaign = bare(2_000);
    give_red(&mut campaign, Tradition::Tyranny(5));
    for number in 0..1_000 {
        candles(&mut campaign, ProvinceId(number), RED, 3);
    }
    turn::run_phase(&mut campaign, Phase::Unrest);
    let with = |unrest| {
        campaign
            .provinces
            .iter()
            .filter(|land| land.unrest == unrest)
            .count()
    };
    assert_eq!(with(1) + with(2), 1_000);
    assert_share(with(2), 1_000, 50.0);
}

#[test]
fn each_level_of_defence_costs_its_number_but_the_first_and_only_new_ones_are_refunded() {
    let mut campaign = bare(2);
    realm_command(&mut campaign, RED, RealmCommand::Defence(HOME, 20)).unwrap();
    assert_eq!(campaign[RED].gold, 1_000 - 209);
    realm_command(&mut campaign, RED, RealmCommand::Defence(HOME, 10)).unwrap();
    assert_eq!(campaign[RED].gold, 1_000 - 54);
    turn::resolve(&mut campaign);
    campaign[RED].gold = 5_000;
    for (province, level) in [
        (HOME, 9),
        (HOME, 101),
        (HOME, i32::MIN),
        (NEXT_DOOR, 5),
        (ProvinceId(9), 5),
    ] {
        assert!(realm_command(&mut campaign, RED, RealmCommand::Defence(province, level)).is_err());
    }
    realm_command(&mut campaign, RED, RealmCommand::Defence(HOME, 100)).unwrap();
    assert_eq!(campaign[RED].gold, 5_000 - (5_050 - 55));
}

#[test]
fn the_local_people_are_the_militia_until_there_is_a_fort() {
    let mut campaign = bare(2);
    campaign[HOME].people = Some("Woodsfolk".into());
    assert_eq!(
        economy::local_militia(&campaign, HOME).unwrap().troops[0],
        "Woodsman"
    );
    economy::raise_fort(&mut campaign, HOME, RED, PALISADES);
    assert_eq!(economy::local_militia(&campaign, HOME), None);
    campaign[HOME].people = Some("Merfolk".into());
    campaign[HOME].ground.insert(Ground::Sea);
    assert_eq!(
        economy::local_militia(&campaign, HOME).unwrap().troops[0],
        "Merfolk Guard"
    );
}

#[test]
fn each_step_of_growth_or_death_moves_a_fifth_of_a_percent() {
    let mut campaign = bare(4);
    give_red(&mut campaign, Tradition::SteadyPeople);
    for (land, growth) in campaign.provinces.iter_mut().zip([3, -2, 3, -2]) {
        land.scales.growth = growth;
    }
    turn::run_phase(&mut campaign, Phase::Seasons);
    let people: Vec<_> = campaign
        .provinces
        .iter()
        .map(|land| land.population)
        .collect();
    assert_eq!(people, [10_030, 9_980, 10_060, 9_960]);
}

#[test]
fn the_odd_part_of_ten_people_is_left_to_chance() {
    let mut campaign = bare(2_000);
    for land in &mut campaign.provinces {
        (land.population, land.scales.growth) = (1_500, 1);
    }
    turn::run_phase(&mut campaign, Phase::Seasons);
    let grown = campaign
        .provinces
        .iter()
        .filter(|land| land.population == 1_510);
    assert_share(grown.count(), 2_000, 30.0);
}

#[test]
fn a_plague_leaves_a_corpse_for_every_ten_and_corpses_rot_to_four_fifths() {
    let mut campaign = bare(2);
    campaign[HOME].corpses.armed = 49;
    assert_eq!(campaign.kill_people(HOME, 99_999, Some(10)), 10_000);
    turn::run_phase(&mut campaign, Phase::Seasons);
    let Corpses { armed, unarmed } = campaign[HOME].corpses;
    assert_eq!((campaign[HOME].population, armed, unarmed), (0, 39, 800));
}

#[test]
fn a_blight_makes_corpses_and_a_reanimator_raises_the_armed_ones_first() {
    let mut campaign = bare(2);
    give_red(&mut campaign, Tradition::Blight(10));
    candles(&mut campaign, HOME, RED, 7);
    turn::run_phase(&mut campaign, Phase::Seasons);
    assert_eq!(
        (campaign[HOME].population, campaign[HOME].corpses.unarmed),
        (9_930, 7)
    );

    campaign[HOME].corpses.armed = 3;
    let [priest, layman] = ["Grave Priest", "Chief"].map(|kind| campaign.army(RED, 0, kind, &[]));
    assert!(economy_order(&mut campaign, layman, EconomyOrder::Reanimate).is_err());
    economy_order(&mut campaign, priest, EconomyOrder::Reanimate).unwrap();
    turn::run_phase(&mut campaign, Phase::Reanimation);
    let risen = ["Soulless Soldier", "Soulless"].map(|kind| count(&campaign, HOME, kind));
    assert_eq!((risen, campaign[HOME].corpses.unarmed), ([3, 5], 2));
}
