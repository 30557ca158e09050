//! Building, demolishing and melting.

use super::*;
use crate::campaign::rules::economy::{self, RealmCommand};
use crate::campaign::rules::military;
use crate::campaign::state::Building::{self, Laboratory, Temple};
use crate::campaign::turn;

const FORT: EconomyOrder = EconomyOrder::Build(Building::Fort);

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
        economy_order(&mut campaign, builder, FORT).unwrap();
        assert_eq!(campaign[RED].gold, 0);
        for _ in 0..months {
            assert_eq!(tier(&campaign), next.checked_sub(1));
            turn::resolve(&mut campaign);
        }
        let fort = economy::fortification(&campaign, HOME).unwrap();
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
        economy_order(&mut campaign, builder, FORT).unwrap_err(),
        "No fort is greater than this one."
    );
}

#[test]
fn a_temple_takes_a_sacred_commander_and_a_laboratory_a_mage_for_a_month() {
    let mut campaign = bare(2);
    let [chief, monk, mage] =
        ["Chief", "Monk", "Mage"].map(|kind| campaign.army(RED, 0, kind, &[]));
    assert!(economy_order(&mut campaign, chief, EconomyOrder::Build(Temple)).is_err());
    assert!(economy_order(&mut campaign, monk, EconomyOrder::Build(Laboratory)).is_err());
    economy_order(&mut campaign, monk, EconomyOrder::Build(Temple)).unwrap();
    assert_eq!(campaign[RED].gold, 600);
    economy_order(&mut campaign, mage, EconomyOrder::Build(Laboratory)).unwrap();
    assert_eq!(campaign[RED].gold, 100);
    assert_eq!(
        economy_order(&mut campaign, chief, FORT).unwrap_err(),
        "That takes 600 gold, and you have 100."
    );
    turn::resolve(&mut campaign);
    assert!(campaign[HOME].temple && campaign[HOME].laboratory);

    economy_order(&mut campaign, chief, EconomyOrder::Demolish(Temple)).unwrap();
    economy_order(&mut campaign, monk, EconomyOrder::Demolish(Laboratory)).unwrap();
    assert!(economy_order(&mut campaign, mage, EconomyOrder::Demolish(Building::Fort)).is_err());
    turn::resolve(&mut campaign);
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
    order_all(&mut campaign, Order::Economy(FORT));
    assert_eq!(campaign[RED].gold, 1_000 - 480);
    order_all(&mut campaign, Order::Defend);
    assert_eq!(campaign[RED].gold, 1_000);

    order_all(&mut campaign, Order::Economy(FORT));
    turn::resolve(&mut campaign);
    order_all(&mut campaign, Order::Defend);
    turn::resolve(&mut campaign);
    order_all(&mut campaign, Order::Economy(FORT));
    assert_eq!(
        (
            campaign[RED].gold,
            economy::months_to_build(&campaign, HOME, Building::Fort)
        ),
        (520, 3)
    );
}

#[test]
fn a_siege_stops_the_builders_and_gives_back_unspent_gold() {
    let mut campaign = settled(2, PALISADES);
    let builder = campaign.army(RED, 0, "Chief", &[]);
    economy_order(&mut campaign, builder, FORT).unwrap();
    campaign[HOME].owner = BLUE;
    turn::run_phase(&mut campaign, Phase::Building);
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
    let yeoman = economy::recruitable(&campaign, HOME).remove(0).0;
    realm_command(&mut campaign, RED, RealmCommand::Recruit(HOME, yeoman)).unwrap();
    let builder = campaign.army(RED, 0, "Chief", &[]);
    economy_order(&mut campaign, builder, FORT).unwrap();
    campaign.remove_commander(builder);
    military::change_hands(&mut campaign, HOME, BLUE);
    turn::resolve(&mut campaign);
    assert_eq!(
        (campaign[BLUE].gold, count(&campaign, HOME, "Yeoman")),
        (1_000, 0)
    );
}

fn ice_fort(length: u16, heat: i32) -> Campaign {
    let mut campaign = bare(length);
    give_red(&mut campaign, Tradition::IceForts);
    for province in (0..length / 2).map(ProvinceId) {
        economy::raise_fort(&mut campaign, province, RED, CASTLE);
        campaign[province].scales.heat = heat;
    }
    campaign
}

/// What the owner is told of a month.
fn season(campaign: &mut Campaign) -> String {
    turn::run_phase(campaign, Phase::Seasons);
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
        turn::run_phase(&mut campaign, Phase::Seasons);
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
        let (news, fort) = (
            season(&mut campaign),
            economy::fortification(&campaign, HOME).unwrap(),
        );
        match month {
            1 => assert!(news.contains("begun to drip")),
            2..=4 => assert_eq!(news, ""),
            5..=9 => assert!(news.contains("slumping")),
            _ => assert!(news.contains("half melted")),
        }
        let expected = if month < 10 { (1_000, 45) } else { (500, 22) };
        assert_eq!((fort.wall, fort.administration), expected);
        let thaw = campaign[HOME]
            .fort
            .as_ref()
            .and_then(economy::fort_thaw)
            .unwrap();
        assert!(
            thaw.to_string()
                .contains(&format!("melting is at {month},"))
        );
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
        assert_eq!(
            economy_order(&mut campaign, builder, FORT).is_ok(),
            is_mended
        );
        economy_order(
            &mut campaign,
            builder,
            EconomyOrder::Demolish(Building::Fort),
        )
        .unwrap();
        turn::run_phase(&mut campaign, Phase::Building);
        assert_eq!((tier(&campaign), campaign[RED].gold), (None, 1_000));
    }
}
