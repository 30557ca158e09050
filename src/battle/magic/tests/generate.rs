//! The armies that the computer builds.

use super::*;
use crate::battle::generate::{army, army_cost, script};
use crate::battle::{Army, Nation, Step};

#[test]
fn every_generated_army_is_legal_castable_and_uses_its_budget() {
    for nation in ROSTER.nations.keys() {
        for (budget, seed) in [600, 1500, 4000, 10_000, 40_000]
            .into_iter()
            .flat_map(|budget| (0..4).map(move |seed| (budget, seed)))
        {
            let army = army(&ROSTER, nation, budget, seed);
            let cost = army_cost(&army, &ROSTER);
            assert!(
                (budget * 9 / 10..=budget).contains(&cost),
                "{nation} spends {cost} of {budget} with seed {seed}"
            );
            let level = Level {
                attacker: army.clone(),
                defender: army,
                ..Level::default()
            };
            assert_eq!(
                Setup::draft(&level, &ROSTER).1,
                [],
                "{nation} at {budget} with seed {seed}"
            );
        }
    }
}

#[test]
fn a_seed_gives_one_army_and_another_seed_another() {
    let of = |seed| army(&ROSTER, "Nerith", 4000, seed);
    assert_eq!(of(1), of(1));
    assert_ne!(of(1), of(2));
}

#[test]
fn even_no_budget_at_all_gives_a_commander() {
    assert_eq!(army(&ROSTER, "Aldmark", -5, 1).commanders.len(), 1);
}

#[test]
fn a_nation_of_the_sea_hires_soldiers_for_a_battle_on_land() {
    let mut roster = ROSTER.clone();
    let merrows = vec!["Merrow Lancer".to_owned()];
    roster.nations.insert(
        "Merrows".into(),
        Nation {
            troops: merrows.clone(),
            commanders: merrows,
            ..Nation::default()
        },
    );
    let army = army(&roster, "Merrows", 1500, 1);
    assert!(army.all_squads().any(|squad| squad.unit == "Spearman"));
    let level = Level {
        attacker: army.clone(),
        defender: army,
        ..Level::default()
    };
    assert_eq!(Setup::draft(&level, &roster).1, []);
}

#[test]
fn scripting_a_players_army_forms_a_communion_and_costs_nothing() {
    let drill = Drill::default()
        .commander(r#"unit: "Deep Seer""#)
        .commander(r#"unit: "Star Acolyte""#)
        .commander(r#"unit: "Star Acolyte""#);
    let mut army: Army = drill.researched().level().attacker;
    let cost = army_cost(&army, &ROSTER);
    script(&mut army, &ROSTER, 1);
    let first_steps: Vec<&Step> = army
        .commanders
        .iter()
        .map(|commander| &commander.script[0])
        .collect();
    assert_eq!(
        first_steps,
        [
            "Lead the Communion",
            "Serve the Communion",
            "Serve the Communion"
        ]
        .map(|name| Step::Cast(name.into()))
        .each_ref()
    );
    assert_eq!(army_cost(&army, &ROSTER), cost);
}
