//! Whom the report credits with harm that no unit's blow did.

use super::*;
use crate::battle::Side::{Attacker, Defender};
use crate::battle::{Playback, Side};

/// The hit points that a source took for a side, from foes and from friends, and its kills.
fn damage(playback: &Playback, side: Side, source: &str) -> (i64, i64, u32) {
    let rows = &playback.report().damage;
    let row =
        (rows.iter()).find(|row| row.side == side && playback.source_name(row.source) == source);
    row.map_or((0, 0, 0), |row| (row.dealt, row.friendly, row.kills))
}

/// The defenders of a drill hurt nobody, so they can have no row in the report.
fn fought_against_the_harmless(drill: &Drill) -> Playback {
    let playback = Playback::record(drill.setup(), 1);
    let rows = &playback.report().damage;
    let is_credited = rows
        .iter()
        .any(|row| row.side == Defender && (row.dealt, row.kills) != (0, 0));
    assert!(!is_credited, "{rows:?}");
    playback
}

#[test]
fn a_communions_exhaustion_is_harm_to_its_own_side() {
    let drill =
        Drill::mage(r#"paths: {Astral: 2}, script: [Cast("Lead the Communion"), Cast("Test")]"#)
            .commander(r#"unit: "Post", paths: {Astral: 1}, script: [Cast("Serve the Communion")]"#)
            .researched()
            .spell("path: (Astral, 2), fatigue: 9999, parts: [(work: Buff([Luck]))]");
    let (dealt, friendly, kills) =
        damage(&fought_against_the_harmless(&drill), Attacker, "Exhaustion");
    assert!((dealt, kills) == (0, 0) && friendly > 0);
}

#[test]
fn a_blood_slave_that_pays_for_a_spell_is_no_kill_of_the_enemys() {
    let drill =
        Drill::mage(r#"paths: {Blood: 1}, gems: {Blood: 1}, script: [Cast("Pay the Imps")]"#);
    let playback = Playback::record(drill.researched().setup(), 1);
    let slaves = playback
        .report()
        .types
        .iter()
        .find(|row| playback.setup().units[row.kind].name == "Blood Slave");
    assert_eq!(slaves.unwrap().dead, 1);
    assert_eq!(damage(&playback, Defender, "Pay the Imps"), (0, 0, 0));
}

#[test]
fn a_spell_on_the_whole_field_is_its_casters_doing_whomever_it_burns_or_exhausts() {
    let cases = [
        (
            "Enchant(Strikes(effect: Fatigue)), amount: 300",
            "Exhaustion",
        ),
        ("Enchant(Strikes()), amount: 30, kinds: [Fire]", "Burning"),
    ];
    for (work, source) in cases {
        let drill = Drill::mage(
            r#"items: ["Charm"], edits: (stats: {Hp: 9999}), squads: [(unit: "Rock", count: 20)]"#,
        )
        .targets("Rock", 20)
        .spell(&format!("parts: [(work: {work}, flags: [ArmourNegating])]"))
        .with(r#"items: {"Charm": (opening_spell: "Test")}"#);
        let (dealt, friendly, _) = damage(&fought_against_the_harmless(&drill), Attacker, source);
        assert!(dealt > 0 && friendly > 0, "{source}: {dealt}, {friendly}");
    }
}
