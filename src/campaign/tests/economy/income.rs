//! Income, resources and points.

use super::*;
use crate::battle::Scales;
use crate::campaign::rules::economy::{self, RealmCommand};
use crate::campaign::turn;

fn takings(campaign: &mut Campaign, realm: RealmId) -> i32 {
    let (before, expected) = (
        campaign[realm].gold,
        economy::revenue(campaign, realm).total,
    );
    turn::run_phase(campaign, Phase::Income);
    assert_eq!(campaign[realm].gold - before, expected);
    expected
}

#[test]
fn income_is_rounded_down_once_at_the_end() {
    let mut campaign = settled(2, CASTLE);
    (campaign[HOME].population, campaign[HOME].unrest) = (10_190, 10);
    campaign[HOME].scales = Scales {
        order: 2,
        production: 1,
        growth: 1,
        heat: 1,
        ..Scales::default()
    };
    // 101.9 × 1.06 × 1.225 / 1.2 is 110.26. Rounding each step would give 109.
    assert_eq!(takings(&mut campaign, RED), 110);
}

#[test]
fn hostile_dominion_takes_the_gains_of_order_and_productivity_but_leaves_their_losses() {
    let mut campaign = settled(4, PALISADES);
    candles(&mut campaign, NEXT_DOOR, BLUE, 1);
    let scales = &mut campaign[NEXT_DOOR].scales;
    (scales.order, scales.production, scales.growth) = (3, -2, 1);
    assert_eq!(income_of(&campaign, NEXT_DOOR), 100 - 6 + 2);
    assert_eq!(
        economy::resources(&campaign, NEXT_DOOR).total,
        20 * 70 / 100
    );
    assert_eq!(economy::recruitment_points(&campaign, NEXT_DOOR).total, 75);
}

#[test]
fn warmth_is_measured_from_the_nations_liking() {
    let mut campaign = settled(4, PALISADES);
    give_red(&mut campaign, Tradition::Heat(-2));
    for (heat, income) in [(-2, 100), (-3, 95), (1, 85)] {
        campaign[NEXT_DOOR].scales.heat = heat;
        assert_eq!(income_of(&campaign, NEXT_DOOR), income);
    }
}

#[test]
fn taxes_need_a_chain_of_friendly_provinces_to_a_fort() {
    let mut campaign = settled(10, PALISADES);
    campaign[ProvinceId(2)].owner = BLUE;
    assert_eq!(takings(&mut campaign, RED), 107 + 100);
    assert_eq!(takings(&mut campaign, BLUE), 0);

    campaign[BLUE].team = campaign[RED].team;
    assert_eq!(takings(&mut campaign, RED), 107 + 300);
    assert_eq!(takings(&mut campaign, BLUE), 600);
}

#[test]
fn besieger_and_besieged_split_the_income() {
    let mut campaign = settled(2, CITADEL);
    campaign[HOME].owner = BLUE;
    assert_eq!(takings(&mut campaign, RED), 65);
    assert_eq!(takings(&mut campaign, BLUE), 0);
    economy::raise_fort(&mut campaign, NEXT_DOOR, BLUE, CITADEL);
    assert_eq!(takings(&mut campaign, BLUE), 130 + 65);
}

#[test]
fn traditions_raise_the_income_of_their_own_country() {
    let mut campaign = settled(8, PALISADES);
    campaign[NEXT_DOOR].ground.insert(Ground::Forest);
    campaign[ProvinceId(4)].ground.insert(Ground::Sea);
    for (tradition, incomes) in [
        (Tradition::Trade(10), [110, 110, 110]),
        (Tradition::Woodcraft(40), [140, 100, 100]),
        (Tradition::Fisheries(15), [100, 100, 115]),
    ] {
        give_red(&mut campaign, tradition);
        assert_eq!(
            [1, 2, 3].map(|at| income_of(&campaign, ProvinceId(at))),
            incomes
        );
    }
}

#[test]
fn a_fort_has_all_its_resources_and_a_share_of_its_fortless_neighbours() {
    let mut campaign = bare(6);
    assert_eq!(economy::resources(&campaign, NEXT_DOOR).total, 20);
    economy::raise_fort(&mut campaign, NEXT_DOOR, RED, CASTLE);
    assert_eq!(economy::resources(&campaign, NEXT_DOOR).total, 40 + 18 + 18);
    campaign[HOME].ground.insert(Ground::Sea);
    assert_eq!(economy::resources(&campaign, NEXT_DOOR).total, 40 + 18);
    economy::raise_fort(&mut campaign, ProvinceId(2), RED, PALISADES);
    assert_eq!(economy::resources(&campaign, NEXT_DOOR).total, 40);
    assert_eq!(economy::resources(&campaign, ProvinceId(2)).total, 40);

    let land = &mut campaign[NEXT_DOOR];
    (land.scales.production, land.scales.order, land.unrest) = (3, 2, 25);
    assert_eq!(
        economy::resources(&campaign, NEXT_DOOR).total,
        40 * 151 / 125
    );
    give_red(&mut campaign, Tradition::Industry(15));
    assert_eq!(economy::resources(&campaign, ProvinceId(2)).total, 46);
}

#[test]
fn recruitment_points_thin_out_with_population() {
    let mut campaign = bare(2);
    for (people, points) in [
        (5_000, 50),
        (10_000, 75),
        (20_000, 108),
        (40_000, 158),
        (50_000, 178),
    ] {
        campaign[HOME].population = people;
        assert_eq!(economy::recruitment_points(&campaign, HOME).total, points);
    }
    economy::raise_fort(&mut campaign, HOME, RED, CASTLE);
    let land = &mut campaign[HOME];
    (land.population, land.scales.order, land.unrest) = (5_000, 2, 25);
    assert_eq!(
        economy::recruitment_points(&campaign, HOME).total,
        50 * 2 * 120 / 100 * 75 / 100
    );
}

#[test]
fn commander_points_are_one_and_the_forts_bonus() {
    assert_eq!(economy::commander_points(&bare(2), HOME).total, 1);
    let points = [PALISADES, FORTRESS, CASTLE, CITADEL]
        .map(|tier| economy::commander_points(&settled(2, tier), HOME).total);
    assert_eq!(points, [1, 2, 2, 3]);
}

#[test]
fn the_balance_foretells_a_whole_month() {
    let mut campaign = settled(4, CITADEL);
    campaign.army(RED, 0, "Chief", &[("Man", 30)]);
    realm_command(
        &mut campaign,
        RED,
        RealmCommand::RepeatRecruitment(HOME, true),
    )
    .unwrap();
    let man = Recruit {
        kind: "Man".into(),
        as_commander: false,
    };
    for _ in 0..3 {
        realm_command(&mut campaign, RED, RealmCommand::Recruit(HOME, man.clone())).unwrap();
    }
    // The three recruits are paid a wage in the month in which they join.
    let balance = 130 + 100 - (30 + 300 + 30) / 15 - 30;
    assert_eq!(economy::balance(&campaign, RED).total, balance);
    turn::resolve(&mut campaign);
    assert_eq!(campaign[RED].gold, 970 + balance);
}
