//! Scripts, time, gems and slaves in a running battle.

use super::*;
use crate::battle::{Ability, Condition, Side, Stat};

const HARMLESS: &str = "fatigue: 20, parts: [(work: Strike(Heal), amount: 1)]";

#[test]
fn a_script_is_cast_in_order_and_each_spell_takes_about_a_round() {
    let script =
        r#"paths: {Earth: 2}, script: [Cast("Flint Skin"), Cast("Roots of the Mountain")]"#;
    let mut run = Drill::mage(script).researched().run(2);
    let names: Vec<&str> = run.casts(MAGE).iter().map(|cast| cast.0).collect();
    assert_eq!(names, ["Flint Skin", "Roots of the Mountain"]);
    let ticks: Vec<u32> = run
        .magic()
        .filter(|(_, event)| matches!(event, MagicEvent::Prepare { .. } | MagicEvent::Cast { .. }))
        .map(|(tick, _)| tick)
        .collect();
    assert!((3250..=4249).contains(&(ticks[1] - ticks[0])));
    assert_eq!(ticks[2] - ticks[1], 3750);
    assert_eq!(run.profile(MAGE).stat(Stat::Protection), 15);
    assert_eq!(run.with(|fight| level(fight, MAGE, Path::Earth)), 3);
}

#[test]
fn the_log_says_why_a_scripted_spell_was_not_cast() {
    let why = |drill: Drill| drill.run(1).refusals()[0];
    let mage = |paths: &str, spell: &str| {
        Drill::mage(&format!(r#"paths: {paths}, script: [Cast("{spell}")]"#))
    };
    assert_eq!(
        why(mage("{Fire: 2}", "Ember Burst")),
        Refusal::NotResearched {
            school: School::Evocation,
            needs: 3,
            has: 0
        }
    );
    assert_eq!(
        why(mage("{Fire: 1}", "Ember Burst").researched()),
        Refusal::Skill {
            path: Path::Fire,
            needs: 2,
            has: 1
        }
    );
    assert_eq!(
        why(mage("{Earth: 2}", "Slag Bolt").researched()),
        Refusal::Skill {
            path: Path::Fire,
            needs: 1,
            has: 0
        }
    );
    assert_eq!(
        why(mage("{Fire: 3}", "Call the Flame").researched()),
        Refusal::Gems {
            path: Path::Fire,
            needs: 1,
            has: 0
        }
    );
    assert_eq!(
        why(mage("{Fire: 2}", "Ember Burst").researched()),
        Refusal::NoTarget
    );
    assert_eq!(
        why(mage("{Fire: 2}", "Ember Burst")
            .researched()
            .with("terrain: Sea")),
        Refusal::UnderWater
    );
    assert_eq!(
        why(mage("{Air: 2}", "Drink the Storm").researched()),
        Refusal::NoStorm
    );
    assert_eq!(
        why(mage("{Earth: 3}", "Falling Stars")
            .researched()
            .with("terrain: Cave")),
        Refusal::NoSky
    );
    assert_eq!(
        why(mage("{Air: 1}", "Join the Chorus").researched()),
        Refusal::NotASinger
    );
    assert_eq!(why(mage("{Holy: 2}", "Danse Macabre")), Refusal::Foreign);
}

#[test]
fn gems_are_spent_and_then_gone() {
    let script = r#"paths: {Earth: 6}, gems: {Earth: 1}, script: [Cast("Wake the Hill"), Cast("Wake the Hill")]"#;
    let mut run = Drill::mage(script).researched().run(2);
    assert_eq!(run.all("Stone Guardian").len(), 1);
    assert_eq!(
        run.refusals(),
        [Refusal::Gems {
            path: Path::Earth,
            needs: 1,
            has: 0
        }]
    );
    assert_eq!(run.with(|fight| gems_spent(fight.magic, Side::Attacker)), 1);
}

#[test]
fn only_a_defender_conserves_gems() {
    let mage =
        r#"paths: {Astral: 2}, gems: {Astral: 9}, conserve_gems: true, script: [Cast("Test")]"#;
    let drill = Drill::mage(mage).enemy(&format!(r#"unit: "Mage", {mage}"#));
    let run = drill
        .spell("path: (Astral, 2), fatigue: 30, parts: [(work: Strike(Heal))]")
        .run(1);
    assert_eq!(
        [MAGE, UnitId(2)].map(|unit| run.costs(unit, "Test")[0].gems.total()),
        [1, 0]
    );
}

#[test]
fn blood_slaves_die_to_pay_and_serve_within_8_squares_on_both_axes() {
    let casts = |at: &str| {
        let keeper = format!(r#"unit: "Post", at: {at}, gems: {{Blood: 1}}"#);
        let mut run = Drill::mage(r#"paths: {Blood: 1}, script: [Cast("Pay the Imps")]"#)
            .commander(&keeper)
            .researched()
            .run(1);
        (
            run.costs(MAGE, "Pay the Imps").len(),
            run.all("Blood Slave").len(),
        )
    };
    // A slave stands one square behind its keeper.
    assert_eq!(casts("(23, 28)"), (1, 0));
    assert_eq!(casts("(22, 20)"), (0, 1));
}

#[test]
fn an_interrupted_caster_pays_nothing_and_goes_on_to_its_next_step() {
    let script =
        r#"paths: {Earth: 1, Air: 1}, script: [Hold, Cast("Flint Skin"), Cast("Many Faces")]"#;
    let mut run = Drill::mage(script).researched().run(1);
    run.with(|fight| {
        fight.script_mut(MAGE).step += 1;
        cast(fight, MAGE, Some("Flint Skin")).unwrap();
        interrupt(fight, MAGE, 75, 0);
        assert!(!fight.is(MAGE, Condition::Casting));
        assert_eq!(fight.fatigue(MAGE), 0);
    });
    run.play(1);
    assert_eq!(run.casts(MAGE)[0].0, "Many Faces");
}

#[test]
fn an_innate_caster_casts_on_its_beats_without_preparing() {
    let script = r#"paths: {Astral: 9}, edits: (traits: [InnateCaster(3)]), script: [Cast("Test"), Cast("Test"), Cast("Test")]"#;
    let run = Drill::mage(script).spell(HARMLESS).run(1);
    let ticks: Vec<u32> = run
        .magic()
        .filter(|(_, event)| matches!(event, MagicEvent::Cast { .. }))
        .map(|(tick, _)| tick)
        .collect();
    assert_eq!(ticks, [0, 3760, 5640]);
    assert!(
        !run.magic()
            .any(|(_, event)| matches!(event, MagicEvent::Prepare { .. }))
    );
}

#[test]
fn a_mute_mage_has_half_its_levels_and_a_feebleminded_one_none() {
    let fire = |affliction: &str| {
        let mut run = Drill::mage(&format!(
            "paths: {{Fire: 5}}, edits: (afflictions: [{affliction}])"
        ))
        .run(1);
        run.with(|fight| level(fight, MAGE, Path::Fire))
    };
    assert_eq!([fire(""), fire("Mute"), fire("Feebleminded")], [5, 2, 0]);
}

#[test]
fn skill_gives_leadership_and_from_level_3_resistance() {
    let profile = Drill::mage("paths: {Fire: 3, Air: 2, Earth: 4, Death: 2, Astral: 1}")
        .run(0)
        .profile(MAGE);
    assert_eq!(
        [Ability::FireResistance, Ability::ShockResistance].map(|ability| profile.of(ability)),
        [5, 0]
    );
    let stats = [
        Stat::Protection,
        Stat::Leadership,
        Stat::UndeadLeadership,
        Stat::MagicLeadership,
    ];
    assert_eq!(
        stats.map(|stat| profile.stat(stat)),
        [4, 999 + 15, 999 + 60, 55]
    );
}

#[test]
fn the_forecast_agrees_with_the_battle() {
    let script = r#"paths: {Earth: 2}, gems: {Earth: 5}, edits: (traits: [Reinvigoration(-1)]),
        script: [Cast("Flint Skin"), Cast("Test"), Cast("Wake the Hill")]"#;
    let drill = Drill::mage(script)
        .researched()
        .spell("path: (Earth, 1), fatigue: 20, parts: [(work: Boost({Earth: 1}))]");
    let (steps, run) = (
        forecast(&drill.setup(), Side::Attacker).remove(0),
        drill.run(3),
    );
    // 3 + 10/2, then 3 + 20/2, then with two spare gems 3 + 100/3.
    assert_eq!(
        steps.iter().map(|step| step.fatigue).collect::<Vec<_>>(),
        [8, 21, 57, 57, 57]
    );
    assert_eq!(steps[2].gems[Path::Earth], 2);
    let foreseen: Vec<_> = steps.iter().filter_map(|step| step.cast?.ok()).collect();
    assert_eq!(
        foreseen,
        run.casts(MAGE)
            .iter()
            .map(|cast| cast.1)
            .collect::<Vec<_>>()
    );
}
