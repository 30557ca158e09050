//! Forging, empowerment, blood hunts, and the gems of the independents.

use super::*;
use crate::battle::magic::Path::*;
use crate::battle::magic::Research;
use crate::battle::magic::School::Construction;
use crate::campaign::command::{self, Command};
use crate::campaign::rules::economy;
use crate::campaign::state::CheckRecord;
use crate::campaign::turn;

fn workshop(kind: &str) -> (Campaign, CommanderId) {
    let mut campaign = settled(2, CASTLE);
    let smith = campaign.army(RED, 0, kind, &[]);
    campaign[RED].research.0.insert(Construction, 8);
    campaign[RED].gems = [(Fire, 100), (Earth, 100), (Water, 100)].into();
    (campaign, smith)
}

fn forging(item: &str) -> EconomyOrder {
    EconomyOrder::Forge(item.into())
}

#[test]
fn forging_costs_gems_by_the_level_needed_in_each_path() {
    let (mut campaign, smith) = workshop("Mage");
    campaign[smith].paths[Fire] = 5;
    for (level, gems) in (1..).zip([5, 10, 15, 25, 40]) {
        amend(&mut campaign, |rules| {
            rules.data.recipes.get_mut("Cinder Brand").unwrap().paths[Fire] = level;
        });
        campaign[RED].gems = [(Fire, gems), (Earth, 5)].into();
        economy_order(&mut campaign, smith, forging("Cinder Brand")).unwrap();
        turn::run_phase(&mut campaign, Phase::Forging);
        assert_eq!(campaign[RED].gems, [(Fire, 0), (Earth, 0)].into());
    }
    assert_eq!(campaign[RED].vault, ["Cinder Brand"; 5]);
}

#[test]
fn a_forge_bonus_saves_its_share_of_the_gems_and_half_at_most() {
    let (mut campaign, smith) = workshop("Iron Magister");
    let cost = |campaign: &Campaign| {
        economy::forging_cost(campaign, smith, "Master's Tongs")[0]
            .1
            .total
    };
    assert_eq!(cost(&campaign), 15 - 3);
    campaign[smith].items = vec!["Master's Tongs".into(); 2];
    assert_eq!(cost(&campaign), 15 - 7);
}

#[test]
fn forging_needs_paths_research_a_laboratory_and_gems_that_no_other_order_needs() {
    let (mut campaign, smith) = workshop("Mage");
    let rival = campaign.army(RED, 0, "Mage", &[]);
    campaign[RED].research.0.insert(Construction, 2);
    campaign[RED].gems.insert(Fire, 12);
    economy_order(&mut campaign, rival, forging("Basking Stone")).unwrap();
    let listed = economy::forgeable(&campaign, campaign.actor(smith).unwrap());
    for (item, why) in [
        ("Ember Heart", "It takes a mage of Fire 3."),
        ("Cinder Brand", "It takes Construction 4."),
        (
            "Wand of Embers",
            "That takes 10 Fire gems, and you have 12, of which other orders need 5.",
        ),
    ] {
        assert_eq!(
            economy_order(&mut campaign, smith, forging(item)).unwrap_err(),
            why
        );
        let (_, verdict) = listed.iter().find(|(name, _)| name == item).unwrap();
        assert_eq!(verdict.as_ref().unwrap_err().to_string(), why);
    }
    assert!(economy_order(&mut campaign, smith, forging("Nothing")).is_err());
    campaign[HOME].laboratory = false;
    assert!(economy_order(&mut campaign, smith, forging("Girdle of Toil")).is_err());
}

#[test]
fn the_world_holds_one_of_an_item_of_level_eight_and_the_order_does_not_tell() {
    let (mut campaign, smith) = workshop("Forge Adept");
    campaign[BLUE].vault.push("Oath".into());
    economy_order(&mut campaign, smith, forging("Oath")).unwrap();
    turn::run_phase(&mut campaign, Phase::Forging);
    assert_eq!(
        (campaign[RED].vault.len(), campaign[RED].gems_of(Earth)),
        (0, 100)
    );
    campaign[BLUE].vault.clear();
    economy_order(&mut campaign, smith, forging("Oath")).unwrap();
    turn::run_phase(&mut campaign, Phase::Forging);
    assert_eq!(campaign[RED].vault, ["Oath"]);
}

#[test]
fn empowerment_costs_fifty_gems_for_a_first_level_and_then_fifteen_times_the_new_one() {
    let (mut campaign, mage) = workshop("Mage");
    for (path, level, left) in [(Water, 1, 50), (Water, 2, 20), (Fire, 3, 55)] {
        economy_order(&mut campaign, mage, EconomyOrder::Empower(path)).unwrap();
        turn::resolve(&mut campaign);
        assert_eq!(
            (campaign[mage].paths[path], campaign[RED].gems_of(path)),
            (level, left)
        );
    }
    for path in [Fire, Holy] {
        assert!(economy_order(&mut campaign, mage, EconomyOrder::Empower(path)).is_err());
    }
}

/// A hunter in each of a thousand provinces, and the slaves that each took.
fn hunt(campaign: &mut Campaign, hunter: &str, prepare: impl Fn(&mut Province)) -> Vec<i32> {
    for number in 0..1_000 {
        prepare(&mut campaign[ProvinceId(number)]);
        let id = campaign.army(RED, number, hunter, &[]);
        economy_order(campaign, id, EconomyOrder::BloodHunt).unwrap();
    }
    turn::run_phase(campaign, Phase::BloodHunts);
    let taken = |report: &Report| match &report.checks[3] {
        CheckRecord::Amount { what, rolled, .. } if what == "Slaves" => *rolled,
        _ => 0,
    };
    let slaves: Vec<_> = campaign[RED].reports.iter().map(taken).collect();
    assert_eq!(slaves.iter().sum::<i32>(), campaign[RED].gems_of(Blood));
    slaves
}

#[test]
fn a_blood_hunt_must_pass_skill_population_and_unrest() {
    let mut campaign = bare(2_000);
    let slaves = hunt(&mut campaign, "Sand Witch", |land| {
        (land.population, land.unrest) = (6_000, 100)
    });
    let failed = slaves
        .iter()
        .zip(&campaign.provinces)
        .filter(|(slaves, _)| **slaves == 0);
    let unrests: Vec<_> = failed.map(|(_, land)| land.unrest - 100).collect();
    assert_share(1_000 - unrests.len(), 1_000, 100.0 * 0.4 * 0.8 * 0.75);
    for unrest in 0..=5 {
        assert_share(
            unrests.iter().filter(|&&one| one == unrest).count(),
            unrests.len(),
            100.0 / 6.0,
        );
    }
    (campaign[HOME].population, campaign[HOME].unrest) = (6_000, 100);
    let chance = forecast(
        &campaign,
        campaign[HOME].commanders()[0],
        EconomyOrder::BloodHunt,
    )
    .chance;
    assert_eq!(chance.unwrap().total, 24);
}

#[test]
fn a_good_hunt_takes_an_open_die_and_the_level_and_costs_lives_and_peace() {
    let mut campaign = bare(2_000);
    let slaves = hunt(&mut campaign, "Red Vizier", |land| land.scales.order = -2);
    assert_share(
        slaves.iter().filter(|&&one| one == 1 + 3).count(),
        1_000,
        100.0 / 6.0,
    );
    assert_share(
        slaves.iter().filter(|&&one| one > 6 + 3).count(),
        1_000,
        500.0 / 36.0,
    );
    for (slaves, land) in slaves.iter().zip(&campaign.provinces) {
        assert_eq!(land.population, 10_000 - 10 * ((slaves + 4) / 5));
        assert!((1..=3 * slaves + 4).contains(&land.unrest));
    }
}

#[test]
fn some_nations_take_a_slave_more_for_each_step_of_turmoil() {
    let mut campaign = bare(2_000);
    give_red(&mut campaign, Tradition::HuntsInTurmoil);
    let slaves = hunt(&mut campaign, "Red Vizier", |land| land.scales.order = -2);
    assert_eq!(slaves.iter().min(), Some(&(1 + 3 + 2)));
}

#[test]
fn a_free_mage_finds_gems_against_a_d20_and_counts_a_level_less_for_each() {
    let mut campaign = bare(4_000);
    for number in 0..4_000 {
        campaign.army(RealmId::INDEPENDENTS, number, "Pyromancer", &[]);
    }
    let subject = campaign.army(RED, 1, "Pyromancer", &[]);
    turn::run_phase(&mut campaign, Phase::Income);
    let with = |gems| {
        campaign
            .commanders()
            .filter(|(_, one)| one.gems[Fire] >= gems)
            .count()
    };
    // 9 - 0, 6 - 1 and 3 - 2 must beat a number from 0 to 19.
    assert_share(with(1), 4_000, 45.0);
    assert_share(with(2), 4_000, 45.0 * 0.25);
    assert_share(with(3), 4_000, 45.0 * 0.25 * 0.05);
    assert_eq!((with(4), campaign[subject].gems[Fire]), (0, 0));
}

#[test]
fn a_ritual_and_a_forging_cannot_both_count_on_the_same_gems() {
    let (mut campaign, smith) = workshop("Mage");
    let caster = campaign.army(RED, 0, "Mage", &[]);
    campaign[RED].research = Research::everywhere(9);
    campaign[RED].gems.insert(Fire, 10);
    let ritual = Order::Ritual(Casting {
        ritual: "Hatching the Drake".into(),
        ..Casting::default()
    });
    campaign.give(caster, ritual.clone());
    assert!(economy_order(&mut campaign, smith, forging("Basking Stone")).is_err());
    campaign.give(caster, Order::Defend);
    economy_order(&mut campaign, smith, forging("Basking Stone")).unwrap();
    assert!(command::apply(&mut campaign, RED, &Command::Order(caster, ritual)).is_err());
}
