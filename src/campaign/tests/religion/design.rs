//! Designing a god, and what each choice costs.

use strum::VariantArray;

use super::*;
use crate::battle::magic::Path;
use crate::campaign::rules::religion;

fn human() -> Ruler {
    Ruler::Human("Ada".into())
}

/// Costs 60, and starts with dominion 4, Earth 1 and Astral 1. A new path costs it 40.
fn stone() -> God {
    let mut god = God {
        name: "Stone".into(),
        ..God::default()
    };
    god.take_form(&RULES, "Speaking Stone");
    god
}

fn spent_on(nation: &str, change: impl FnOnce(&mut God)) -> i32 {
    let mut god = stone();
    let before = religion::design_points_left(&god, &RULES, nation, &human()).total;
    change(&mut god);
    before - religion::design_points_left(&god, &RULES, nation, &human()).total
}

#[test]
fn a_god_has_425_points_and_an_easy_computer_50_fewer_and_a_mighty_one_100_more() {
    let left = |ruler| religion::design_points_left(&stone(), &RULES, "Aldmark", &ruler).total + 60;
    assert_eq!(left(human()), 425);
    let computers = Difficulty::VARIANTS
        .iter()
        .map(|&one| left(Ruler::Computer(one)));
    assert_eq!(computers.collect::<Vec<_>>(), [375, 425, 425, 525]);
}

#[test]
fn each_choice_has_its_price() {
    let spent = |change: fn(&mut God)| spent_on("Aldmark", change);
    assert_eq!(spent(|god| god.awakening = Awakening::Dormant), -150);
    assert_eq!(spent(|god| god.awakening = Awakening::Imprisoned), -350);
    assert_eq!(spent(|god| god.paths[Path::Earth] = 4), 8 + 16 + 24);
    assert_eq!(spent(|god| god.paths[Path::Fire] = 3), 40 + 16 + 24);
    assert_eq!(spent(|god| god.dominion = 7), 7 + 14 + 21);
    assert_eq!(spent(|god| god.scales.order = 3), 120);
    assert_eq!(spent(|god| god.scales.luck = -2), -80);
    assert_eq!(spent(|god| god.scales.heat = 1), -40);
    assert_eq!(spent(|god| god.scales.heat = -1), -40);
    assert_eq!(spent(|god| god.is_disciple = true), 425 - 300);
}

#[test]
fn heat_is_counted_from_the_nations_liking() {
    // Sarkesh likes heat 2, so a neutral god already has two steps' worth of points.
    assert_eq!(spent_on("Sarkesh", |god| god.scales.heat = 2), 80);
    assert_eq!(spent_on("Sarkesh", |god| god.scales.heat = -3), -40);
}

#[test]
fn a_path_pays_for_blessings_from_level_four() {
    let mut god = stone();
    god.bless = vec!["Second Wind".into(), "Mountain's Arm".into()];
    god.paths[Path::Earth] = 3;
    assert!(religion::check_design(&god, &RULES, "Aldmark", &human()).is_err());
    god.paths[Path::Earth] = 4;
    assert_eq!(
        religion::check_design(&god, &RULES, "Aldmark", &human()),
        Ok(())
    );
    god.bless.push("Second Wind".into());
    assert_eq!(religion::bless_points(&god, &RULES, Path::Earth).total, -2);
    assert!(religion::check_design(&god, &RULES, "Aldmark", &human()).is_err());
}

#[test]
fn an_unsound_design_is_refused_with_its_reason() {
    let cases: [(fn(&mut God), &str); 9] = [
        (|god| god.name = " ".into(), "needs a name"),
        (|god| god.form = "Dreaming Maw".into(), "no god of the form"),
        (
            |god| god.paths[Path::Earth] = 0,
            "Earth must be from 1 to 10",
        ),
        (
            |god| god.paths[Path::Fire] = 255,
            "Fire must be from 0 to 10",
        ),
        (|god| god.paths[Path::Holy] = 1, "Holy"),
        (|god| god.dominion = i32::MAX, "from 4 to 10"),
        (|god| god.scales.magic = i32::MIN, "3 steps"),
        (|god| god.bless = vec!["Wealth".into()], "no blessing"),
        (|god| god.paths[Path::Fire] = 10, "107 points too many"),
    ];
    for (change, reason) in cases {
        let mut god = stone();
        change(&mut god);
        religion::design_points_left(&god, &RULES, "Aldmark", &human());
        let refusal = religion::check_design(&god, &RULES, "Aldmark", &human()).unwrap_err();
        assert!(refusal.to_string().contains(reason), "{refusal}");
    }
}

#[test]
fn every_ready_made_design_is_sound_as_it_stands() {
    for (name, design) in &RULES.data.god_designs {
        assert_eq!(
            religion::check_design(&design.god, &RULES, &design.nation, &human()),
            Ok(()),
            "{name}"
        );
    }
}

#[test]
fn every_ruler_of_every_nation_is_suggested_a_sound_god_that_spends_its_points() {
    for nation in RULES.roster.nations.keys() {
        assert!(God::forms(&RULES, nation).count() >= 4, "{nation}");
        for &difficulty in Difficulty::VARIANTS {
            for (seed, is_disciple) in (0..6).zip([false, true].into_iter().cycle()) {
                let ruler = Ruler::Computer(difficulty);
                let god = religion::suggested_god(&RULES, nation, &ruler, is_disciple, seed);
                assert_eq!(
                    religion::check_design(&god, &RULES, nation, &ruler),
                    Ok(()),
                    "{god:?}"
                );
                assert_eq!(god.is_disciple, is_disciple);
                assert!(
                    religion::design_points_left(&god, &RULES, nation, &ruler).total < 60,
                    "{god:?}"
                );
            }
        }
    }
}
