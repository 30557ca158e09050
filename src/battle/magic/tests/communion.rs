//! Masters and slaves.

use super::*;
use crate::battle::{Ability, Side};

/// A master of Astral 2 that casts "Test" in the second round, and slaves of Astral 1.
fn communion(slaves: usize, slave: &str, spell: &str) -> Drill {
    let master = Drill::mage(
        r#"paths: {Astral: 2}, script: [Cast("Lead the Communion"), Cast("Test"), Hold, Hold, Hold]"#,
    );
    let slave = format!(
        r#"unit: "Post", paths: {{Astral: 1}}, script: [Cast("Serve the Communion"), Cast("Test")], {slave}"#
    );
    (0..slaves)
        .fold(master, |drill, _| drill.commander(&slave))
        .researched()
        .spell(spell)
}

fn slave_fatigues(run: &Run, name: &str) -> Vec<i32> {
    let fatigue = |(_, event): (u32, &MagicEvent)| match *event {
        MagicEvent::SlaveFatigue { fatigue, spell, .. }
            if run.setup.magic.spell_name(spell) == name =>
        {
            Some(fatigue)
        }
        _ => None,
    };
    run.magic().filter_map(fatigue).collect()
}

const HEAVY: &str = "path: (Astral, 4), fatigue: 100, parts: [(work: Buff([Luck]))]";

#[test]
fn four_slaves_lift_their_master_two_levels_and_share_its_fatigue() {
    let run = communion(4, "", HEAVY).run(2);
    let cost = run.costs(MAGE, "Test")[0];
    assert_eq!((cost.level, cost.fatigue), (4, 3 + 100 / 5));
    // Level 3 against 4 is below the master's but not below three quarters: twice the share.
    assert_eq!(slave_fatigues(&run, "Test"), [40; 4]);
}

#[test]
fn the_forecast_shows_what_slaves_will_bear() {
    let steps = forecast(&communion(4, "", HEAVY).setup(), Side::Attacker);
    assert_eq!([steps[1][0].fatigue, steps[1][1].fatigue], [23, 63]);
    assert_eq!(steps[1][1].cast, Some(Err(Refusal::Slave)));
    assert_eq!(steps[0][0].paths[Path::Astral], 4);
}

#[test]
fn slaves_cast_nothing_but_receive_the_masters_personal_buffs() {
    let mut run = communion(4, "", HEAVY).run(3);
    assert_eq!(run.casts(UnitId(1)).len(), 1);
    assert!(run.profile(UnitId(1)).has(Ability::Luck));
}

#[test]
fn slaves_are_freed_when_the_last_master_dies() {
    let mut run = communion(2, "", HEAVY).run(1);
    assert!(run.with(|fight| is_passive(fight, UnitId(1))));
    run.kill(MAGE);
    assert!(!run.with(|fight| is_passive(fight, UnitId(1))));
    assert!(!run.profile(UnitId(1)).has(Ability::CommunionMaster));
}

#[test]
fn a_chorus_slave_drops_out_when_it_passes_out_and_an_ordinary_one_does_not() {
    let serves = |slave| {
        communion(
            1,
            slave,
            "path: (Astral, 2), fatigue: 120, parts: [(work: Buff([Luck]))]",
        )
        .run(2)
        .with(|fight| is_passive(fight, UnitId(1)))
    };
    assert!(serves(""));
    assert!(!serves("edits: (traits: [Spellsinger, FastCasting(40)])"));
}

#[test]
fn a_slaves_tenths_of_fatigue_round_up_as_often_as_they_are_worth() {
    // Each of 500 slaves is at level 9 to the master's 10, and bears 2 × (9999/9 × 10/501) = 4.4.
    let run = communion(
        500,
        "",
        "path: (Astral, 2), fatigue: 9999, parts: [(work: Buff([Luck]))]",
    )
    .run(2);
    let fatigues = slave_fatigues(&run, "Test");
    assert!(fatigues.iter().all(|fatigue| (4..=5).contains(fatigue)));
    assert_rate(
        fatigues.iter().filter(|&&fatigue| fatigue == 5).count(),
        fatigues.len(),
        0.4,
    );
}

#[test]
fn troops_that_are_born_slaves_serve_with_no_path_of_their_own() {
    let master = r#"paths: {Astral: 2}, script: [Cast("Lead the Communion"), Cast("Test")],
        squads: [(unit: "Post", count: 8, edits: (traits: [CommunionSlave]))]"#;
    let drill = Drill::mage(master).researched().spell(HEAVY);
    assert_eq!(drill.setup().warnings, []);
    let run = drill.run(2);
    let cost = run.costs(MAGE, "Test")[0];
    assert_eq!((cost.slaves, cost.level), (8, 2 + 3));
    // 100 / 2 among nine is 5.5 each, and four times that below half of the master's level.
    assert_eq!(slave_fatigues(&run, "Test"), [22; 8]);
}
