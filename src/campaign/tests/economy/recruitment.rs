//! Prices, queues, and who can be recruited where.

use super::*;
use crate::battle::Trait;
use crate::campaign::rules::economy::{self, RealmCommand};
use crate::campaign::turn;

fn recruit(kind: &str, as_commander: bool) -> Recruit {
    let kind = kind.into();
    Recruit { kind, as_commander }
}

fn order(campaign: &mut Campaign, kind: &str, count: usize) -> Result<(), String> {
    let recruit = recruit(kind, ["Chief", "Mage"].contains(&kind));
    (0..count).try_for_each(|_| {
        realm_command(campaign, RED, RealmCommand::Recruit(HOME, recruit.clone()))
    })
}

fn offers(campaign: &Campaign, province: ProvinceId, kind: &str) -> bool {
    let mut offered = economy::recruitable(campaign, province).into_iter();
    offered.any(|(recruit, _)| &*recruit.kind == kind)
}

#[test]
fn recruitment_points_follow_the_formula() {
    use {Talent::*, Trait::*};
    // At 25 years, a troop of ordinary worth takes 1 + 10.
    let cases: [(i32, &[Trait], &[Talent], i32); 12] = [
        (10, &[], &[], 11),
        (7, &[], &[], 11 - 6),
        (15, &[], &[], 11 + 10),
        (99, &[], &[], 11 + 20),
        (99, &[Standard(1)], &[], 11 + 10),
        (45, &[], &[UsualWorth(30), Rare(4)], 11 + 4 + 10),
        (15, &[Undisciplined, Slave], &[], 10),
        (15, &[Slave], &[], 21 - 5),
        (10, &[Undisciplined, Mounted], &[], 5 + 15),
        (10, &[Mounted], &[SlowToRecruit], 52),
        (1, &[], &[], 2),
        (99, &[Mounted], &[FixedPoints(3), SlowToRecruit], 3),
    ];
    let mut campaign = bare(2);
    amend(&mut campaign, |rules| {
        for (number, (gold, traits, talents, _)) in cases.iter().enumerate() {
            let mut unit = rules.roster.units["Man"].clone();
            (unit.gold, unit.traits) = (*gold, traits.to_vec());
            rules.roster.units.insert(number.to_string(), unit);
            rules
                .data
                .talents
                .insert(number.to_string(), talents.to_vec());
        }
    });
    for (number, (.., points)) in cases.iter().enumerate() {
        let price = economy::recruit_price(&campaign, &recruit(&number.to_string(), false));
        assert_eq!(price.points.total, *points, "{price:?}");
    }
}

#[test]
fn a_leader_takes_one_commander_point_a_mage_two_and_a_great_or_slow_one_four() {
    let kinds = [
        "Chief",
        "Bishop",
        "Mage",
        "Thorn Queen",
        "Glacier King",
        "Star Acolyte",
    ];
    let campaign = bare(2);
    let points = kinds.map(|kind| {
        economy::recruit_price(&campaign, &recruit(kind, true))
            .points
            .total
    });
    assert_eq!(points, [1, 1, 2, 4, 4, 1]);
}

#[test]
fn gold_is_paid_on_ordering_and_given_back_on_dismissal() {
    let mut campaign = settled(2, PALISADES);
    order(&mut campaign, "Mage", 6).unwrap();
    assert_eq!(
        order(&mut campaign, "Mage", 1).unwrap_err(),
        "That takes 150 gold, and you have 100."
    );
    realm_command(&mut campaign, RED, RealmCommand::Dismiss(HOME, 5)).unwrap();
    assert!(realm_command(&mut campaign, RED, RealmCommand::Dismiss(HOME, 5)).is_err());
    assert!(realm_command(&mut campaign, BLUE, RealmCommand::Dismiss(HOME, 0)).is_err());
    assert_eq!(campaign[RED].gold, 250);
}

#[test]
fn an_unfinished_recruit_keeps_what_was_spent_on_it_but_resources_are_not_saved_up() {
    let mut campaign = settled(2, PALISADES);
    campaign[HOME].resources = 15;
    turn::resolve(&mut campaign);
    order(&mut campaign, "Man", 4).unwrap();
    assert_eq!(
        economy::recruitment_schedule(&campaign, HOME),
        [1, 2, 2, 3].map(Some)
    );
    for men in [1, 3, 4] {
        turn::resolve(&mut campaign);
        assert_eq!(count(&campaign, HOME, "Man"), men);
    }
    assert_eq!(campaign[HOME].recruitment, Recruitment::default());
}

#[test]
fn recruitment_points_limit_troops_and_commanders_have_first_call_on_resources() {
    let mut campaign = settled(2, PALISADES);
    (campaign[HOME].population, campaign[HOME].resources) = (2_000, 999);
    order(&mut campaign, "Man", 6).unwrap();
    assert_eq!(
        economy::recruitment_schedule(&campaign, HOME),
        [1, 1, 2, 2, 2, 3].map(Some)
    );
    campaign[HOME].resources = 20;
    order(&mut campaign, "Chief", 1).unwrap();
    turn::resolve(&mut campaign);
    assert_eq!(
        ["Chief", "Man"].map(|kind| count(&campaign, HOME, kind)),
        [1, 1]
    );
}

#[test]
fn a_mage_takes_two_months_where_there_is_one_commander_point() {
    let mut campaign = settled(2, PALISADES);
    order(&mut campaign, "Mage", 1).unwrap();
    order(&mut campaign, "Chief", 1).unwrap();
    assert_eq!(
        economy::recruitment_schedule(&campaign, HOME),
        [Some(2), Some(3)]
    );
    for commanders in [0, 1, 2] {
        turn::resolve(&mut campaign);
        assert_eq!(campaign[HOME].commanders().len(), commanders);
    }
}

#[test]
fn sacred_recruits_are_limited_by_dominion_strength_and_let_others_by() {
    let mut campaign = settled(2, CASTLE);
    campaign[RED].god.dominion = 2;
    order(&mut campaign, "Monk", 5).unwrap();
    order(&mut campaign, "Man", 1).unwrap();
    assert_eq!(
        economy::recruitment_schedule(&campaign, HOME),
        [1, 1, 2, 2, 3, 1].map(Some)
    );
    turn::run_phase(&mut campaign, Phase::Recruitment);
    assert_eq!(
        ["Monk", "Man"].map(|kind| count(&campaign, HOME, kind)),
        [2, 1]
    );
}

#[test]
fn nationals_need_a_fort_mages_a_laboratory_and_the_sacred_a_temple() {
    let mut campaign = bare(4);
    assert!(
        order(&mut campaign, "Man", 1)
            .unwrap_err()
            .contains("need a fort")
    );
    economy::raise_fort(&mut campaign, HOME, RED, PALISADES);
    economy::raise_fort(&mut campaign, NEXT_DOOR, RED, PALISADES);
    assert_eq!(
        order(&mut campaign, "Mage", 1).unwrap_err(),
        "A mage needs a laboratory."
    );
    assert_eq!(
        order(&mut campaign, "Monk", 1).unwrap_err(),
        "A sacred unit needs a temple."
    );
    assert!(order(&mut campaign, "No Such Unit", 1).is_err());
    assert!(
        offers(&campaign, HOME, "Dawn Templar") && !offers(&campaign, NEXT_DOOR, "Dawn Templar")
    );
    assert!(!offers(&campaign, HOME, "Sainted King"));
    campaign[HOME].ground.insert(Ground::Sea);
    assert!(!offers(&campaign, HOME, "Man"));
}

#[test]
fn a_queue_waits_under_siege_and_at_unrest_of_a_hundred() {
    let troubles: [fn(&mut Province); 2] = [|land| land.owner = BLUE, |land| land.unrest = 100];
    for trouble in troubles {
        let mut campaign = settled(2, CASTLE);
        order(&mut campaign, "Chief", 1).unwrap();
        trouble(&mut campaign[HOME]);
        assert!(order(&mut campaign, "Man", 1).is_err());
        assert_eq!(economy::recruitment_schedule(&campaign, HOME), [None]);
        turn::run_phase(&mut campaign, Phase::Recruitment);
        assert_eq!(campaign[HOME].recruitment.queue.len(), 1);
        assert!(was_told(&campaign, RED, "must wait"));
    }
}

#[test]
fn a_recruit_whose_building_is_gone_is_dropped_and_paid_back() {
    let mut campaign = settled(2, CASTLE);
    order(&mut campaign, "Mage", 1).unwrap();
    campaign[HOME].laboratory = false;
    turn::run_phase(&mut campaign, Phase::Recruitment);
    assert_eq!(
        (campaign[RED].gold, count(&campaign, HOME, "Mage")),
        (1_000, 0)
    );
    assert_eq!(campaign[RED].reports[0].topic, Topic::DroppedOrder);
}

#[test]
fn a_repeating_queue_orders_again_as_gold_allows_and_forgets_nobody() {
    let mut campaign = settled(2, CASTLE);
    realm_command(
        &mut campaign,
        RED,
        RealmCommand::RepeatRecruitment(HOME, true),
    )
    .unwrap();
    order(&mut campaign, "Man", 3).unwrap();
    for (gold, queued) in [(25, 2), (100, 3)] {
        turn::run_phase(&mut campaign, Phase::Recruitment);
        campaign[RED].gold = gold;
        turn::run_phase(&mut campaign, Phase::RepeatedRecruitment);
        assert_eq!(campaign[HOME].recruitment.queue.len(), queued);
    }
    realm_command(
        &mut campaign,
        RED,
        RealmCommand::RepeatRecruitment(HOME, false),
    )
    .unwrap();
    turn::resolve(&mut campaign);
    assert_eq!(
        (
            count(&campaign, HOME, "Man"),
            campaign[HOME].recruitment.queue.len()
        ),
        (8, 0)
    );
}

#[test]
fn a_queue_holds_two_hundred_and_fifty() {
    let mut campaign = settled(2, CASTLE);
    campaign[RED].gold = 9_000;
    assert!(order(&mut campaign, "Man", 251).is_err());
    assert_eq!(campaign[RED].gold, 9_000 - 2_500);
}

#[test]
fn locals_and_the_folk_of_found_sites_need_no_fort() {
    let mut campaign = bare(2);
    campaign[HOME].people = Some("Freeholders".into());
    add_site(&mut campaign, HOME, "Spinners' Hollow", false);
    order(&mut campaign, "Yeoman", 2).unwrap();
    assert!(!offers(&campaign, HOME, "Great Spider"));
    economy::reveal_sites(&mut campaign, RED, HOME, Path::Nature, 4);
    order(&mut campaign, "Great Spider", 1).unwrap();
    turn::resolve(&mut campaign);
    assert_eq!(
        ["Yeoman", "Great Spider"].map(|kind| count(&campaign, HOME, kind)),
        [2, 1]
    );
}

#[test]
fn wild_allies_join_a_fort_by_its_ground_and_its_number() {
    use Ground::*;
    const ALLIES: [&str; 5] = [
        "Tunnel Guard",
        "Dust Giant",
        "Centaur Archer",
        "Shieldmaiden",
        "Burrow Guard",
    ];
    let [hills, wastes, forests, even, odd] = ALLIES.map(Some);
    let mut campaign = bare(60);
    give_red(&mut campaign, Tradition::WildAllies);
    // 3/3 + 3/23 is odd, 21/3 + 21/23 is odd, and 23/3 + 23/23 is even.
    let cases: [(u16, &[Ground], bool, _); 13] = [
        (0, &[Forest], false, None),
        (3, &[Sea], false, None),
        (3, &[Cave, Swamp], false, hills),
        (3, &[Swamp, Waste], false, None),
        (3, &[Waste, Forest], false, wastes),
        (3, &[Forest, Highland], false, forests),
        (3, &[Highland], false, hills),
        (3, &[Mountain], false, odd),
        (3, &[Mountain], true, hills),
        (21, &[], false, odd),
        (23, &[], false, even),
        (23, &[Farm], true, odd),
        (59, &[Forest], false, None),
    ];
    for (number, ground, is_odd_world, expected) in cases {
        let province = ProvinceId(number);
        let owner = campaign[province].owner;
        economy::raise_fort(&mut campaign, province, owner, PALISADES);
        campaign[province].ground = ground.iter().copied().collect();
        campaign.economy.is_odd_world = is_odd_world;
        let found = ALLIES
            .into_iter()
            .filter(|kind| offers(&campaign, province, kind));
        assert_eq!(
            Vec::from_iter(found),
            Vec::from_iter(expected),
            "{number} {ground:?}"
        );
    }
    assert_eq!(economy::recruitable(&campaign, NEXT_DOOR), []);
}
