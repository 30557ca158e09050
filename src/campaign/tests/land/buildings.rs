//! Building, demolishing and melting.

use super::*;
use crate::campaign::land::Building::{self, Laboratory, Temple};

const FORT: Labour = Labour::Build(Building::Fort);

fn tier(campaign: &Campaign) -> Option<usize> {
    campaign[HOME].fort.as_ref().map(|fort| fort.tier)
}

#[test]
fn each_fort_is_built_on_the_last_for_its_gold_and_months() {
    let mut campaign = bare(2);
    let builder = campaign.army(RED, 0, "Chief", &[]);
    let table = [
        (600, 4, (15, 50, 150, 200)),
        (300, 2, (30, 75, 750, 500)),
        (300, 2, (45, 100, 2_500, 1_000)),
        (300, 2, (60, 125, 7_500, 1_500)),
    ];
    for (next, (gold, months, numbers)) in table.into_iter().enumerate() {
        campaign[RED].gold = gold;
        labour(&mut campaign, builder, FORT).unwrap();
        assert_eq!(campaign[RED].gold, 0);
        for _ in 0..months {
            assert_eq!(tier(&campaign), next.checked_sub(1));
            campaign.resolve();
        }
        let fort = campaign.fortification(HOME).unwrap();
        assert_eq!(
            (
                fort.administration,
                fort.recruitment,
                fort.stores,
                fort.wall
            ),
            numbers
        );
        assert_eq!(campaign[builder].order, Order::Defend);
    }
    campaign[RED].gold = 1_000;
    assert_eq!(
        labour(&mut campaign, builder, FORT).unwrap_err(),
        "No fort is greater than this one."
    );
}

#[test]
fn a_temple_takes_a_sacred_commander_and_a_laboratory_a_mage_for_a_month() {
    let mut campaign = bare(2);
    let [chief, monk, mage] =
        ["Chief", "Monk", "Mage"].map(|kind| campaign.army(RED, 0, kind, &[]));
    assert!(labour(&mut campaign, chief, Labour::Build(Temple)).is_err());
    assert!(labour(&mut campaign, monk, Labour::Build(Laboratory)).is_err());
    labour(&mut campaign, monk, Labour::Build(Temple)).unwrap();
    assert_eq!(campaign[RED].gold, 600);
    labour(&mut campaign, mage, Labour::Build(Laboratory)).unwrap();
    assert_eq!(campaign[RED].gold, 100);
    assert_eq!(
        labour(&mut campaign, chief, FORT).unwrap_err(),
        "That takes 600 gold, and you have 100."
    );
    campaign.resolve();
    assert!(campaign[HOME].temple && campaign[HOME].laboratory);

    labour(&mut campaign, chief, Labour::Demolish(Temple)).unwrap();
    labour(&mut campaign, monk, Labour::Demolish(Laboratory)).unwrap();
    assert!(labour(&mut campaign, mage, Labour::Demolish(Building::Fort)).is_err());
    campaign.resolve();
    assert!(!campaign[HOME].temple && !campaign[HOME].laboratory);
}

#[test]
fn gold_comes_back_until_work_begins_and_after_that_the_works_wait() {
    let mut campaign = bare(2);
    give_red(&mut campaign, Tradition::Masonry(20));
    let builders = [(); 2].map(|()| campaign.army(RED, 0, "Ogre", &[]));
    let order_all = |campaign: &mut Campaign, order: Order| {
        builders
            .iter()
            .for_each(|&id| campaign.give(id, order.clone()));
    };
    order_all(&mut campaign, Order::Labour(FORT));
    assert_eq!(campaign[RED].gold, 1_000 - 480);
    order_all(&mut campaign, Order::Defend);
    assert_eq!(campaign[RED].gold, 1_000);

    order_all(&mut campaign, Order::Labour(FORT));
    campaign.resolve();
    order_all(&mut campaign, Order::Defend);
    campaign.resolve();
    order_all(&mut campaign, Order::Labour(FORT));
    assert_eq!(
        (
            campaign[RED].gold,
            campaign.months_to_build(HOME, Building::Fort)
        ),
        (520, 3)
    );
}

#[test]
fn a_siege_stops_the_builders_and_gives_back_unspent_gold() {
    let mut campaign = settled(2, PALISADES);
    let builder = campaign.army(RED, 0, "Chief", &[]);
    labour(&mut campaign, builder, FORT).unwrap();
    campaign[HOME].owner = BLUE;
    Phase::Building.run(&mut campaign);
    assert_eq!(
        (campaign[RED].gold, &campaign[builder].order),
        (1_000, &Order::Defend)
    );
    assert_eq!(campaign[RED].reports[0].topic, Topic::DroppedOrder);
}

#[test]
fn a_conqueror_gets_neither_the_queue_nor_the_works() {
    let mut campaign = bare(2);
    campaign[HOME].people = Some("Freeholders".into());
    let yeoman = campaign.recruitable(HOME).remove(0).0;
    decree(&mut campaign, RED, Decree::Recruit(HOME, yeoman)).unwrap();
    let builder = campaign.army(RED, 0, "Chief", &[]);
    labour(&mut campaign, builder, FORT).unwrap();
    campaign.strike_off(builder);
    campaign.change_hands(HOME, BLUE);
    campaign.resolve();
    assert_eq!(
        (campaign[BLUE].gold, count(&campaign, HOME, "Yeoman")),
        (1_000, 0)
    );
}

fn ice_fort(length: u16, heat: i32) -> Campaign {
    let mut campaign = bare(length);
    give_red(&mut campaign, Tradition::IceForts);
    for province in (0..length / 2).map(ProvinceId) {
        campaign.raise_fort(province, RED, CASTLE);
        campaign[province].scales.heat = heat;
    }
    campaign
}

/// What the owner is told of a month.
fn season(campaign: &mut Campaign) -> String {
    Phase::Seasons.run(campaign);
    campaign[RED]
        .reports
        .drain(..)
        .map(|report| report.text)
        .collect()
}

#[test]
fn ice_melts_when_the_cold_is_no_more_than_a_roll_from_minus_two_to_zero() {
    for (heat, percent) in [(-1, 0.0), (0, 100.0 / 3.0), (1, 200.0 / 3.0), (2, 100.0)] {
        let mut campaign = ice_fort(2_000, heat);
        Phase::Seasons.run(&mut campaign);
        let forts = campaign.provinces.iter().flat_map(|land| &land.fort);
        assert_share(forts.filter(|fort| fort.melt == 1).count(), 1_000, percent);
    }
    let mut stone = settled(2, CASTLE);
    stone[HOME].scales.heat = 3;
    assert_eq!(season(&mut stone), "");
}

#[test]
fn an_ice_fort_is_half_melted_at_ten_and_gone_at_fifteen_unless_besieged() {
    let mut campaign = ice_fort(2, 3);
    for month in 1..=14 {
        let (news, fort) = (season(&mut campaign), campaign.fortification(HOME).unwrap());
        match month {
            1 => assert!(news.contains("begun to drip")),
            2..=4 => assert_eq!(news, ""),
            5..=9 => assert!(news.contains("slumping")),
            _ => assert!(news.contains("half melted")),
        }
        let expected = if month < 10 { (1_000, 45) } else { (500, 22) };
        assert_eq!((fort.wall, fort.administration), expected);
        let thaw = campaign[HOME].fort.as_ref().and_then(Fort::thaw).unwrap();
        assert!(thaw.contains(&format!("melting is at {month},")));
    }
    campaign[HOME].owner = BLUE;
    season(&mut campaign);
    assert_eq!(tier(&campaign), Some(CASTLE));
    campaign[HOME].owner = RED;
    assert!(season(&mut campaign).contains("Nothing is left"));
    assert_eq!(tier(&campaign), None);
}

#[test]
fn each_step_of_cold_undoes_three_months_of_melting_but_never_a_half_melted_fort() {
    for (months, is_mended) in [(9, true), (10, false)] {
        let mut campaign = ice_fort(2, 3);
        (0..months).for_each(|_| _ = season(&mut campaign));
        campaign[HOME].scales.heat = -2;
        assert_eq!(season(&mut campaign), "");
        assert_eq!(campaign[HOME].fort.as_ref().unwrap().melt, months - 6);
        assert_eq!(season(&mut campaign).contains("frozen solid"), is_mended);
        let builder = campaign.army(RED, 0, "Chief", &[]);
        assert_eq!(labour(&mut campaign, builder, FORT).is_ok(), is_mended);
        labour(&mut campaign, builder, Labour::Demolish(Building::Fort)).unwrap();
        Phase::Building.run(&mut campaign);
        assert_eq!((tier(&campaign), campaign[RED].gold), (None, 1_000));
    }
}
