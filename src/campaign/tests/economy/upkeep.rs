//! Wages and desertion.

use super::*;
use crate::campaign::rules::{economy, units};

#[test]
fn upkeep_is_a_fifteenth_of_gold_and_a_thirtieth_for_the_sacred_summed_before_dividing() {
    let mut campaign = bare(2);
    campaign.army(RED, 0, "Man", &[("Man", 10), ("Monk", 4)]);
    campaign.raise_troops(RED, &"Monk".into(), 1, HOME);
    turn::run_phase(&mut campaign, Phase::Upkeep);
    assert_eq!(campaign[RED].gold, 1_000 - (11 * 20 + 5 * 10) / 30);
    assert_eq!(economy::yearly_upkeep(&campaign, RED, &"Man".into()), 8);
    assert_eq!(economy::yearly_upkeep(&campaign, RED, &"Monk".into()), 4);
}

#[test]
fn the_banished_the_dead_and_the_exalted_draw_no_wage() {
    let mut campaign = bare(2);
    for whereabouts in [Whereabouts::Banished(Plane::Void), Whereabouts::Dead] {
        units::raise_commander(&mut campaign, RED, &"Mage".into(), whereabouts);
    }
    for rank in [Rank::God, Rank::Prophet, Rank::Hero] {
        let id = campaign.army(RED, 0, "Mage", &[("Man", 3)]);
        campaign[id].rank = rank;
    }
    assert_eq!(economy::upkeep(&campaign, RED).total, 90 / 15);
}

#[test]
fn a_nation_with_cheap_dead_pays_them_half() {
    let mut campaign = bare(2);
    campaign.raise_troops(RED, &"Ghoul".into(), 30, HOME);
    assert_eq!(economy::upkeep(&campaign, RED).total, 40);
    give_red(&mut campaign, Tradition::CheapDead);
    assert_eq!(economy::upkeep(&campaign, RED).total, 20);
}

#[test]
fn the_unpaid_desert_by_a_quarter_of_the_shortfall_and_ten_percent_at_most() {
    for (gold, percent) in [(4_750, 5.0), (0, 10.0)] {
        let mut campaign = bare(2);
        // 6,000 in wages.
        campaign.army(
            RED,
            0,
            "Chief",
            &[("Man", 8_000), ("Monk", 1_994), ("Ogre", 100)],
        );
        campaign[RED].gold = gold;
        turn::run_phase(&mut campaign, Phase::Upkeep);
        let deserters = 8_000 - count(&campaign, HOME, "Man");
        assert_share(deserters, 8_000, percent);
        let loyal = ["Chief", "Monk", "Ogre"].map(|kind| count(&campaign, HOME, kind));
        assert_eq!((loyal, campaign[RED].gold), ([1, 1_994, 100], 0));
        assert!(was_told(
            &campaign,
            RED,
            &format!("{deserters} soldiers left")
        ));
    }
}

#[test]
fn a_shortfall_under_one_part_in_twenty_five_only_angers_the_troops() {
    let mut campaign = bare(2);
    campaign.raise_troops(RED, &"Man".into(), 1_500, HOME);
    campaign[RED].gold = 961;
    turn::run_phase(&mut campaign, Phase::Upkeep);
    assert_eq!(
        (count(&campaign, HOME, "Man"), campaign[RED].gold),
        (1_500, 0)
    );
    assert!(was_told(&campaign, RED, "grumble"));
}
