//! How candles spread.

use super::*;
use crate::campaign::rules::orders::OrderRules;
use crate::campaign::rules::religion;
use crate::campaign::tests::believers::*;

fn spread(campaign: &Campaign) -> Futures {
    Futures::of(campaign, Phase::Dominion)
}

#[test]
fn a_temple_check_succeeds_half_the_time_and_5_percent_more_for_each_point_of_strength() {
    spread(&believers(6, |_| {})).chance(70.0, |after| candles(after, 0) == 1);
    spread(&believers(6, |god| god.dominion = 9)).chance(95.0, |after| candles(after, 0) == 1);
}

#[test]
fn a_success_adds_to_friendly_candles_or_walks_on() {
    let mut campaign = believers(6, |_| {});
    light(&mut campaign, 0, RED, 2);
    spread(&campaign)
        .chance(0.7 * 24.0, |after| candles(after, 0) == 3)
        .chance(0.7 * 76.0, |after| candles(after, 1) == 1);
    light(&mut campaign, 0, RED, 4);
    spread(&campaign)
        .chance(0.0, |after| candles(after, 0) > 4)
        .chance(70.0, |after| candles(after, 1) == 1);
}

#[test]
fn a_success_fights_hostile_candles_and_stops_there() {
    let mut campaign = believers(6, |_| {});
    light(&mut campaign, 0, BLUE, 3);
    spread(&campaign)
        .chance(0.7 * (50.0 + 20.0 - 15.0), |after| candles(after, 0) == -2)
        .chance(0.0, |after| candles(after, 1) != 0);
    campaign[RED].nation = "Sarkesh".into();
    spread(&campaign).chance(0.7 * (55.0 + 25.0), |after| candles(after, 0) == -2);
}

#[test]
fn strength_counts_only_to_twenty_against_hostile_candles() {
    let mut campaign = believers(6, |god| god.dominion = 30);
    light(&mut campaign, 0, BLUE, 10);
    spread(&campaign).chance(100.0, |after| candles(after, 0) == -9);
}

#[test]
fn a_success_with_nowhere_to_go_is_lost() {
    let mut campaign = believers(2, |_| {});
    light(&mut campaign, 0, RED, 4);
    light(&mut campaign, 1, RED, 4);
    religion::temple_checks(&mut campaign, RED, &[HOME; 20]);
    assert_eq!(campaign.total_candles(RED), 8);
}

#[test]
fn capital_temples_prophet_god_and_thrones_all_make_checks() {
    let total = |after: &Campaign| after.total_candles(RED);
    let mut campaign = believers(20, awake);
    spread(&campaign).mean(1.0 + 3.0 * 0.7, total);
    campaign[ProvinceId(1)].temple = true;
    let prophet = campaign.army(RED, 2, "Captain", &[]);
    devote(&mut campaign, prophet, ReligiousOrder::BecomeProphet);
    turn::run_phase(&mut campaign, Phase::Prophets);
    campaign[ProvinceId(3)].throne = Some(Throne {
        name: "Throne of Statutes".into(),
        claimed_by: Some(RED),
    });
    spread(&campaign).mean(1.0 + 7.0 * 0.7, total);
}

#[test]
fn five_temples_for_each_member_add_one_to_strength() {
    let strength = |mut campaign: Campaign, temples| {
        campaign.provinces[..temples]
            .iter_mut()
            .for_each(|one| one.temple = true);
        religion::dominion_strength(&campaign, RED).total
    };
    assert_eq!(
        [4, 5, 10].map(|temples| strength(believers(20, |_| {}), temples)),
        [4, 5, 6]
    );
    assert_eq!(
        [9, 10, 20].map(|temples| strength(team(Awakening::Awake), temples)),
        [4, 5, 6]
    );
}

#[test]
fn a_scale_drifts_a_step_with_ten_percent_for_each_candle() {
    let mut campaign = believers(12, |god| (god.scales.order, god.scales.luck) = (3, -1));
    light(&mut campaign, 5, RED, 3);
    let scales = |after: &Campaign| after[ProvinceId(5)].scales;
    spread(&campaign)
        .chance(30.0, |after| scales(after).order == 1)
        .chance(30.0, |after| scales(after).luck == -1)
        .chance(0.0, |after| {
            scales(after).order > 1 || scales(after).magic != 0
        });
}

#[test]
fn the_zealous_push_dominion_by_themselves() {
    let mut campaign = believers(12, |_| {});
    campaign[RED].nation = "Aldmark".into();
    light(&mut campaign, 3, BLUE, 1);
    light(&mut campaign, 5, RED, 1);
    light(&mut campaign, 7, BLUE, 1);
    spread(&campaign)
        .chance(30.0, |after| candles(after, 3) == 0)
        .chance(20.0, |after| candles(after, 4) == 1)
        .chance(0.0, |after| candles(after, 5) > 1 || candles(after, 7) > -1);

    // The temple's own check comes first: 70% to succeed, and then 20% against ten candles.
    campaign[ProvinceId(3)].temple = true;
    light(&mut campaign, 3, BLUE, 10);
    spread(&campaign).mean(-10.0 + 0.7 * 0.2 + 0.6, |after| candles(after, 3));
    // With one candle, that check adds the second 27% of the times that it succeeds.
    light(&mut campaign, 3, RED, 1);
    light(&mut campaign, 2, BLUE, 10);
    light(&mut campaign, 4, BLUE, 10);
    let by_temple = 0.7 * 27.0;
    spread(&campaign).chance(by_temple + (100.0 - by_temple) * 0.4, |after| {
        candles(after, 3) == 2
    });
}

#[test]
fn preaching_has_the_chance_that_it_forecasts() {
    // A bishop is of level 2, and a witchfinder of level 1.
    for (priest, temple, before, chance) in [
        ("Bishop", false, 0, 60),
        ("Bishop", true, -4, 55),
        ("Witchfinder", false, -9, 5),
        ("Bishop", false, 4, 0),
        ("Bishop", true, 4, 75),
    ] {
        let mut campaign = believers(2, |_| {});
        campaign[HOME].temple = temple;
        if before != 0 {
            light(
                &mut campaign,
                0,
                if before > 0 { RED } else { BLUE },
                i32::abs(before),
            );
        }
        let id = campaign.army(RED, 0, priest, &[]);
        devote(&mut campaign, id, ReligiousOrder::Preach);
        let forecast = ReligiousOrder::Preach.forecast(&campaign, campaign.actor(id).unwrap());
        assert_eq!(forecast.chance.unwrap().total, chance);
        Futures::of(&campaign, Phase::Preaching)
            .chance(chance.into(), |after| candles(after, 0) == before + 1);
    }
}

#[test]
fn only_a_priest_preaches() {
    let mut campaign = believers(2, |_| {});
    let captain = campaign.army(RED, 0, "Captain", &[]);
    assert!(refusal(&mut campaign, captain, ReligiousOrder::Preach).contains("priest"));
}

#[test]
fn a_heretic_puts_out_even_its_own_gods_candles() {
    let mut campaign = believers(2, |_| {});
    light(&mut campaign, 0, RED, 1);
    campaign.army(RED, 0, "Dune Doubter", &[]);
    Futures::of(&campaign, Phase::Heresy).chance(60.0, |after| after[HOME].dominion.is_none());
}

#[test]
fn a_holy_site_helps_against_hostile_candles_everywhere() {
    let mut campaign = believers(6, |_| {});
    light(&mut campaign, 0, BLUE, 3);
    campaign[ProvinceId(2)].sites = vec![site("Pilgrims' Stair"); 4];
    spread(&campaign).chance(0.7 * (55.0 + 4.0 * 5.0), |after| candles(after, 0) == -2);
}
