//! Rituals that move commanders and armies.

use super::*;
use crate::campaign::rules::magic::Mage;
use crate::campaign::state::CheckRecord;
use crate::campaign::turn::{self, Progress};

fn escort(campaign: &mut Campaign, mage: CommanderId, kind: &str, count: usize) {
    let soldiers = vec![campaign.new_soldier(&kind.into()); count];
    campaign[mage].squads.push(Squad {
        soldiers,
        ..Squad::default()
    });
}

#[test]
fn a_lone_traveller_leaves_its_troops_and_fights_where_it_lands() {
    for ritual in ["Step between Stars", "Riding the Cloud"] {
        let (campaign, mage) = enchanted(ritual, |land, mage| escort(land, mage, "Levy", 5));
        assert_eq!(campaign[mage].province(), Some(ABROAD));
        assert_eq!(campaign[HOME].garrisons[&RED].len(), 5);
        assert_eq!(
            campaign.next_fight().map(|fight| fight.province),
            Some(ABROAD)
        );
    }
}

#[test]
fn an_army_marches_through_the_sky_and_conquers_before_anyone_moves() {
    let (mut campaign, mage) = ordered("March of the Heavens", |land, mage| {
        escort(land, mage, "Man-at-Arms", 30);
        land.army(BLUE, ABROAD.0, "Captain", &[("Levy", 2)]);
    });
    assert_eq!(turn::advance(&mut campaign), Progress::Fight);
    assert_eq!(campaign.stage, Stage::After(Phase::Rituals));
    turn::resolve(&mut campaign);
    assert_eq!(
        (campaign[ABROAD].owner, campaign[mage].province()),
        (RED, Some(ABROAD))
    );
}

#[test]
fn each_way_has_its_own_targets() {
    let targets = |ritual: &str, prepare: fn(&mut Campaign)| {
        let (mut campaign, mage) = able(ritual);
        prepare(&mut campaign);
        let mage = Mage::of(&campaign, campaign.actor(mage).unwrap());
        let mut targets: Vec<_> = mage
            .targets(&RULES.data.rituals[ritual])
            .iter()
            .map(|at| at.0)
            .collect();
        targets.sort_unstable();
        targets
    };
    let wall_off = |land: &mut Campaign| land[ABROAD].borders[1].crossing = Crossing::Impassable;
    assert_eq!(targets("Step between Stars", wall_off), [0, 1, 3, 4, 5]);
    assert_eq!(targets("Riding the Cloud", wall_off), [0, 1, 3]);
    assert_eq!(
        targets("Door to Door", |land| land[ProvinceId(0)].laboratory =
            false),
        [1]
    );
    assert_eq!(
        targets("March of the Heavens", |land| land
            .lay(ABROAD, &[Ground::Sea])),
        [0, 1, 4, 5]
    );
    assert_eq!(
        targets("The Green Road", |land| land.lay(ABROAD, &[Ground::Forest])),
        [3]
    );
}

#[test]
fn the_green_road_strays_by_the_share_of_forests_around_its_end() {
    for (forests, percent) in [(&[2, 3][..], 25.0), (&[2, 3, 4], 50.0)] {
        let (campaign, mage) = ordered("The Green Road", |land, _| {
            forests
                .iter()
                .for_each(|&at| land.lay(ProvinceId(at), &[Ground::Forest]));
        });
        let runs = many(&campaign, Phase::Rituals, 600);
        assert_often(&runs, percent, |run| run[mage].province() != Some(ABROAD));
    }
}

#[test]
fn a_party_that_strays_waits_for_the_field_battles() {
    let (campaign, mage) = ordered("The Green Road", |land, _| {
        (2..5).for_each(|at| land.lay(ProvinceId(at), &[Ground::Forest]));
    });
    let mut runs = many(&campaign, Phase::Rituals, 40);
    let is_timely =
        |run: &Campaign| run.next_fight().is_some() == (run[mage].province() == Some(ABROAD));
    assert!(runs.iter().all(is_timely));
    runs.retain(|run| run[mage].province() == Some(ProvinceId(4)));
    turn::run_phase(&mut runs[0], Phase::FieldBattles);
    assert_eq!(runs[0].next_fight().unwrap().province, ProvinceId(4));
}

#[test]
fn the_low_road_spares_the_guided_and_the_stealthy() {
    let lost = |kind: &'static str, guide: Option<&'static str>| {
        let (campaign, _) = ordered("The Low Road", |land, mage| {
            escort(land, mage, kind, 100);
            guide.iter().for_each(|guide| escort(land, mage, guide, 1));
        });
        4_000
            - total(&many(&campaign, Phase::Rituals, 40), |run| {
                run.number_of(kind)
            })
    };
    // 11 ties or beats resistance 12 in 45.77%. A drake is too large for the 1 damage to matter.
    assert_share(lost("Cavern Drake", None), 4_000, 45.77);
    assert_share(lost("Cavern Drake", Some("Ferryman")), 4_000, 45.77 * 0.25);

    let (campaign, _) = enchanted("The Low Road", |land, mage| {
        escort(land, mage, "Veiled Knife", 3)
    });
    let stealth = RULES[&"Veiled Knife".into()]
        .talents
        .of(TalentKind::Stealthy);
    let unnoticed = campaign.rolls_of(RED, "Unnoticed");
    assert!(
        matches!(unnoticed[0], CheckRecord::Chance { percent, .. } if *percent == stealth.min(90))
    );
    let rolls = campaign.rolls_of(RED, "Damage to Captain");
    assert!(matches!(
        rolls[..],
        [roll] if roll.to_string().contains("(from 1 plus")
    ));
}
