//! Supplies and starvation.

use super::*;
use crate::battle::Affliction;
use crate::campaign::rules::economy;

/// `men` troops with no commander, in a province that feeds `food` of them.
fn camp(food: i32, men: usize) -> Campaign {
    let mut campaign = bare(2);
    campaign[HOME].population = food * 25;
    campaign.raise_troops(RED, &"Man".into(), men, HOME);
    campaign
}

fn troops(campaign: &mut Campaign) -> &mut Vec<Soldier> {
    campaign[HOME].garrisons.get_mut(&RED).unwrap()
}

fn count_soldiers(campaign: &Campaign, is_counted: impl Fn(&Soldier) -> bool) -> usize {
    campaign
        .bodies_in(HOME)
        .filter(|(_, body)| is_counted(body))
        .count()
}

#[test]
fn supplies_come_from_people_and_scales() {
    let mut campaign = bare(2);
    assert_eq!(economy::supplies(&campaign, HOME, RED).total, 400);
    campaign[HOME].population = 30_000;
    assert_eq!(economy::supplies(&campaign, HOME, RED).total, 800);
    (campaign[HOME].scales.growth, campaign[HOME].scales.heat) = (3, -1);
    assert_eq!(economy::supplies(&campaign, HOME, RED).total, 960);
}

#[test]
fn the_best_friendly_fort_within_four_provinces_adds_supplies() {
    let mut campaign = settled(14, CITADEL);
    economy::raise_fort(&mut campaign, NEXT_DOOR, RED, PALISADES);
    let from_forts = |realm, at| economy::supplies(&campaign, ProvinceId(at), realm).total - 400;
    assert_eq!(
        [0, 1, 2, 3, 4, 5, 6].map(|at| from_forts(RED, at)),
        [240, 120, 80, 60, 48, 12, 0]
    );
    assert_eq!(from_forts(BLUE, 0), 0);
}

#[test]
fn nature_magic_and_provisioners_feed_an_army() {
    let mut campaign = bare(2);
    let druid = campaign.army(RED, 0, "Druid", &[]);
    campaign[druid].items.push("Brimming Pot".into());
    assert_eq!(economy::supplies(&campaign, HOME, RED).total, 400 + 30 + 75);
}

#[test]
fn a_unit_eats_its_size_less_one_and_the_smallest_a_half() {
    let mut campaign = bare(2);
    let army = [
        ("Man", 10),
        ("Ogre", 2),
        ("Mite", 8),
        ("Soulless", 9),
        ("Oak Elder", 9),
    ];
    campaign.army(RED, 0, "Chief", &army);
    campaign.army(BLUE, 0, "Chief", &[]);
    assert_eq!(economy::supply_use(&campaign, HOME, RED).total, 11 + 6 + 4);
}

#[test]
fn a_besieged_garrison_divides_its_stores_by_the_months() {
    let mut campaign = settled(2, FORTRESS);
    campaign[HOME].owner = BLUE;
    campaign[HOME].fort.as_mut().unwrap().months_besieged = 3;
    assert_eq!(economy::supplies(&campaign, HOME, RED).total, 250);
    assert_eq!(economy::supplies(&campaign, HOME, BLUE).total, 400);
}

#[test]
fn troops_starve_by_the_shortfall_over_the_supplies_and_one_in_ten_of_them_sickens() {
    for (food, men, percent) in [(400, 560, 40.0), (400, 4_000, 90.0), (0, 4_000, 90.0)] {
        let mut campaign = camp(food, men);
        assert_eq!(
            f64::from(economy::hunger(&campaign, HOME, RED).total),
            percent
        );
        turn::run_phase(&mut campaign, Phase::Starvation);
        let starving = count_soldiers(&campaign, |body| body.is_starving);
        assert_share(starving, men, percent);
        assert_share(
            count_soldiers(&campaign, Soldier::is_diseased),
            starving,
            10.0,
        );
    }
}

#[test]
fn survival_quarters_the_chance_without_rounding() {
    let mut campaign = camp(0, 0);
    campaign[HOME].ground.insert(Ground::Forest);
    campaign.army(RED, 0, "Chief", &[("Woodsman", 20_000)]);
    turn::run_phase(&mut campaign, Phase::Starvation);
    assert_share(
        count_soldiers(&campaign, |body| body.is_starving),
        20_000,
        22.5,
    );
}

#[test]
fn those_already_starving_sicken_half_the_time() {
    let mut campaign = camp(0, 4_000);
    troops(&mut campaign)
        .iter_mut()
        .for_each(|man| man.is_starving = true);
    turn::run_phase(&mut campaign, Phase::Starvation);
    assert_share(count_soldiers(&campaign, Soldier::is_diseased), 4_000, 45.0);
}

#[test]
fn the_sick_lose_a_tenth_of_their_hit_points_rounded_by_chance_and_may_die() {
    let mut campaign = camp(0, 0);
    campaign.raise_troops(RED, &"Ogre".into(), 2_000, HOME);
    for ogre in troops(&mut campaign) {
        ogre.afflict(Affliction::Diseased);
        ogre.wounds = 31;
    }
    turn::run_phase(&mut campaign, Phase::Starvation);
    assert_share(
        count_soldiers(&campaign, |ogre| ogre.wounds == 34),
        2_000,
        45.0,
    );
    assert_share(2_000 - count(&campaign, HOME, "Ogre"), 2_000, 45.0);
}

#[test]
fn commanders_and_independents_never_starve_and_starving_ends_with_the_shortage() {
    let mut campaign = camp(0, 50);
    let chief = campaign.army(RED, 0, "Chief", &[]);
    campaign.raise_troops(RealmId::INDEPENDENTS, &"Ogre".into(), 50, HOME);
    turn::run_phase(&mut campaign, Phase::Starvation);
    assert!(!campaign[chief].body.is_starving);
    assert_eq!(
        count_soldiers(&campaign, |body| body.is_starving && &*body.kind == "Ogre"),
        0
    );
    assert!(count_soldiers(&campaign, |body| body.is_starving) > 0);
    campaign[HOME].population = 10_000;
    turn::run_phase(&mut campaign, Phase::Starvation);
    assert_eq!(count_soldiers(&campaign, |body| body.is_starving), 0);
}

#[test]
fn the_report_grows_graver_with_the_famine() {
    // Food, men, how many of them starve and are sick already, and what is said.
    let cases = [
        (0, 7, 0, 0, "Famine grips"),
        (100, 150, 0, 0, "the first soldiers"),
        (100, 150, 10, 0, "spreads further"),
        (0, 6, 6, 6, "sickbed"),
        (100, 150, 50, 50, "brought sickness"),
    ];
    for (food, men, starving, sick, words) in cases {
        let mut campaign = camp(food, men);
        for (place, man) in troops(&mut campaign).iter_mut().enumerate() {
            man.is_starving = place < starving;
            man.afflictions
                .extend((place < sick).then_some(Affliction::Diseased));
        }
        turn::run_phase(&mut campaign, Phase::Starvation);
        assert!(
            was_told(&campaign, RED, words),
            "{:?}",
            campaign[RED].reports
        );
    }
    let mut fed = camp(100, 100);
    turn::run_phase(&mut fed, Phase::Starvation);
    assert_eq!(fed[RED].reports, []);
}
