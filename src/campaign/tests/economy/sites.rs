//! Where sites lie, how they are found, and what they do.

use super::*;
use crate::campaign::rules::economy;

#[test]
fn a_search_finds_the_sites_of_its_paths_up_to_its_levels_and_only_those_yield() {
    let mut campaign = settled(2, CITADEL);
    for name in [
        "Glass Flats",
        "The Unquenched Pyre",
        "Lodestone Hill",
        "Buried Mint",
        "Star Pool",
        "Hermit's Cell",
    ] {
        add_site(&mut campaign, HOME, name, false);
    }
    let [mage, chief] = ["Mage", "Chief"].map(|kind| campaign.army(RED, 0, kind, &[]));
    assert!(economy_order(&mut campaign, chief, EconomyOrder::Search).is_err());
    economy_order(&mut campaign, mage, EconomyOrder::Search).unwrap();
    turn::run_phase(&mut campaign, Phase::SiteSearches);
    turn::run_phase(&mut campaign, Phase::Income);
    let found: Vec<_> = campaign[HOME].sites.iter().map(|site| site.found).collect();
    assert_eq!(found, [true, false, true, false, false, true]);
    let gems = [Path::Fire, Path::Earth, Path::Astral].map(|path| campaign[RED].gems_of(path));
    assert_eq!((gems, income_of(&campaign, HOME)), ([2, 1, 0], 130));
    assert_eq!(campaign[mage].order, Order::Defend);
    assert_eq!(
        forecast(&campaign, mage, EconomyOrder::Search)
            .chance
            .unwrap()
            .total,
        0
    );

    assert_eq!(
        economy::reveal_sites(&mut campaign, RED, HOME, Path::Earth, 4),
        1
    );
    assert_eq!(income_of(&campaign, HOME), 130 + 90);
}

#[test]
fn rough_ground_has_more_sites_and_each_suits_its_ground() {
    for (ground, percent) in [
        (Ground::Farm, 10.0),
        (Ground::Mountain, 32.0),
        (Ground::Sea, 18.0),
    ] {
        let mut campaign = bare(500);
        for province in campaign.province_ids() {
            campaign[province].ground.insert(ground);
            economy::scatter_sites(&mut campaign, province);
        }
        let kinds: Vec<_> = campaign
            .province_ids()
            .flat_map(|id| campaign.site_kinds(id))
            .collect();
        assert_share(kinds.len(), 500 * 8, percent);
        for site in kinds {
            let wanted = site.habitat.ground;
            assert!(wanted.has(ground) || wanted.is_empty() && ground != Ground::Sea);
            assert_eq!(site.home_of, None);
        }
    }
}

#[test]
fn the_forecast_of_a_search_is_its_true_chance_given_the_earlier_ones() {
    let mut campaign = bare(2_000);
    amend(&mut campaign, |rules| {
        rules
            .data
            .sites
            .retain(|name, _| ["Ember Vent", "Lodestone Hill"].contains(&&**name));
        rules.data.economy.plain_sites = 20;
    });
    let (mut fruitless, mut second_finds) = (0, 0);
    for number in 0..1_000 {
        let province = ProvinceId(number);
        economy::scatter_sites(&mut campaign, province);
        let seer = campaign.army(RED, number, "Stone Seer", &[]);
        let chance = |campaign: &Campaign| {
            forecast(campaign, seer, EconomyOrder::Search)
                .chance
                .unwrap()
                .total
        };
        // 1 - 0.9^8, and then 1 - (0.8 / 0.9)^8.
        assert_eq!(chance(&campaign), 57);
        if economy::reveal_sites(&mut campaign, RED, province, Path::Fire, 1) == 0 {
            assert_eq!(chance(&campaign), 61);
            fruitless += 1;
            second_finds +=
                economy::reveal_sites(&mut campaign, RED, province, Path::Earth, 1).min(1);
        }
    }
    assert_share(1_000 - fruitless, 1_000, 56.95);
    assert_share(second_finds, fruitless, 61.03);
}

#[test]
fn found_sites_add_resources_supplies_and_unrest() {
    let mut campaign = bare(2);
    for name in ["Iron Seam", "Orchard of All Seasons", "Red Market"] {
        add_site(&mut campaign, HOME, name, true);
    }
    turn::run_phase(&mut campaign, Phase::Unrest);
    assert_eq!(campaign[HOME].unrest, 2);
    assert_eq!(
        economy::resources(&campaign, HOME).total,
        80 / 2 * 100 / 102
    );
    assert_eq!(economy::supplies(&campaign, HOME, RED).total, 550);
}

#[test]
fn a_hidden_site_draws_the_scales_as_far_as_its_own() {
    let mut campaign = bare(1_000);
    for province in campaign.province_ids() {
        add_site(&mut campaign, province, "Blue Ice Cavern", false);
    }
    (campaign[HOME].scales.heat, campaign[NEXT_DOOR].scales.heat) = (-2, -3);
    turn::run_phase(&mut campaign, Phase::Seasons);
    let chilled = campaign
        .provinces
        .iter()
        .filter(|land| land.scales.heat == -1);
    assert_share(chilled.count(), 998, 30.0);
    (0..20).for_each(|_| turn::run_phase(&mut campaign, Phase::Seasons));
    assert_eq!(
        (campaign[HOME].scales.heat, campaign[NEXT_DOOR].scales.heat),
        (-2, -3)
    );
}

#[test]
fn a_hidden_site_sickens_the_living_without_giving_its_name_away() {
    let mut campaign = bare(2);
    add_site(&mut campaign, HOME, "Fever Mire", false);
    campaign.army(
        RED,
        0,
        "Barrow King",
        &[("Man", 5_000), ("Skeleton", 5_000)],
    );
    turn::run_phase(&mut campaign, Phase::Seasons);
    let sick = campaign
        .bodies_in(HOME)
        .filter(|(_, body)| body.is_diseased());
    assert_share(sick.count(), 5_000, 3.0);
    assert!(was_told(&campaign, RED, "fell sick") && !was_told(&campaign, RED, "Mire"));
}

#[test]
fn a_besieged_capital_keeps_its_gems() {
    let mut campaign = settled(2, CASTLE);
    economy::place_home_sites(&mut campaign, RED);
    campaign[HOME].owner = BLUE;
    turn::run_phase(&mut campaign, Phase::Income);
    assert_eq!(campaign[RED].gems.values().sum::<i32>(), 5);
    assert!(campaign[BLUE].gems.is_empty());
}
