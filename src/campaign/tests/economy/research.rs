//! Research points and the research queue.

use super::*;
use crate::battle::Affliction;
use crate::battle::magic::Research;
use crate::battle::magic::School::*;
use crate::campaign::rules::economy::{self, RealmCommand};
use crate::campaign::turn;

/// Each yields 11 points.
fn college(mages: usize) -> Campaign {
    let mut campaign = settled(2, CASTLE);
    for _ in 0..mages {
        let mage = campaign.army(RED, 0, "Mage", &[]);
        economy_order(&mut campaign, mage, EconomyOrder::Research).unwrap();
    }
    campaign
}

#[test]
fn a_mage_yields_five_and_two_a_level_with_stars_bonuses_and_the_magic_scale() {
    let mut campaign = college(1);
    let mage = campaign[HOME].commanders()[0];
    assert_eq!(economy::research_of(&campaign, mage).total, 11);
    give_red(&mut campaign, Tradition::Scholars(1));
    add_site(&mut campaign, HOME, "Library of Moths", true);
    campaign[mage].items = vec!["Restless Pen".into(), "Boots of the Deep Root".into()];
    (campaign[mage].body.experience, campaign[HOME].scales.magic) = (50, 3);
    turn::run_phase(&mut campaign, Phase::Research);
    assert_eq!(campaign[RED].study[&Conjuration], 11 + 1 + 3 + 6 + 2 + 3);
    candles(&mut campaign, HOME, BLUE, 1);
    assert_eq!(economy::research_points(&campaign, RED).total, 23);
    campaign[HOME].scales.magic = -2;
    assert_eq!(economy::research_points(&campaign, RED).total, 21);
}

#[test]
fn research_needs_a_sound_mage_and_a_laboratory() {
    let mut campaign = college(2);
    let priest = campaign.army(RED, 0, "Bishop", &[]);
    assert!(economy_order(&mut campaign, priest, EconomyOrder::Research).is_err());
    let mage = campaign[HOME].commanders()[0];
    campaign[mage].body.afflict(Affliction::Feebleminded);
    assert_eq!(economy::research_points(&campaign, RED).total, 11);
    campaign[HOME].laboratory = false;
    turn::run_phase(&mut campaign, Phase::Research);
    assert!(campaign[RED].study.is_empty() && was_told(&campaign, RED, "laboratory"));
}

#[test]
fn spare_points_carry_on_down_the_research_queue() {
    let mut campaign = college(20);
    let research_queue = vec![Evocation, Evocation, Blood, Evocation, Blood];
    realm_command(
        &mut campaign,
        RED,
        RealmCommand::ResearchQueue(research_queue),
    )
    .unwrap();
    let lessons = economy::research_schedule(&campaign, RED).into_iter();
    let foretold: Vec<_> = lessons
        .map(|lesson| (lesson.level, lesson.months.unwrap()))
        .collect();
    assert_eq!(foretold, [(1, 1), (2, 1), (1, 1), (3, 2), (2, 3)]);
    turn::run_phase(&mut campaign, Phase::Research);
    let realm = &campaign[RED];
    assert_eq!(
        realm.research,
        Research([(Evocation, 2), (Blood, 1)].into())
    );
    assert_eq!(
        (realm.study[&Evocation], &realm.research_queue[..]),
        (20, &[Evocation, Blood][..])
    );
    assert_eq!(
        economy::research_schedule(&campaign, RED)[0].points_left,
        180
    );
}

#[test]
fn the_levels_cost_what_the_table_says_and_end_at_nine() {
    let mut campaign = college(0);
    realm_command(
        &mut campaign,
        RED,
        RealmCommand::ResearchQueue(vec![Alteration; 9]),
    )
    .unwrap();
    let lessons = economy::research_schedule(&campaign, RED);
    let costs: Vec<_> = lessons.iter().map(|lesson| lesson.points_left).collect();
    assert_eq!(costs, [50, 100, 200, 400, 700, 1_300, 2_400, 4_400, 8_100]);
    assert_eq!(lessons[0].months, None);
    for research_queue in [vec![Alteration; 10], vec![Divine]] {
        assert!(
            realm_command(
                &mut campaign,
                RED,
                RealmCommand::ResearchQueue(research_queue)
            )
            .is_err()
        );
    }
}

#[test]
fn with_no_research_queue_mages_study_what_is_furthest_behind_until_all_is_known() {
    let mut campaign = college(1);
    campaign[RED].research = Research::everywhere(9);
    campaign[RED].research.0.insert(Thaumaturgy, 8);
    campaign[RED].study.insert(Thaumaturgy, 8_090);
    turn::resolve(&mut campaign);
    assert_eq!(campaign[RED].research, Research::everywhere(9));
    turn::resolve(&mut campaign);
    assert!(was_told(&campaign, RED, "nothing left to learn"));
}
