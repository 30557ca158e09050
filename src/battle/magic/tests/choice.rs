//! The free choice of spell and of target.

use super::*;
use crate::battle::Square;

fn first_cast(run: &Run) -> Option<&str> {
    run.casts(MAGE).first().map(|cast| cast.0)
}

#[test]
fn with_nothing_worth_casting_a_mage_waits() {
    assert_eq!(first_cast(&Drill::mage("paths: {Fire: 1}").run(2)), None);
}

#[test]
fn a_free_caster_prefers_the_spell_that_does_more_harm() {
    let spells = r#"spells: {
        "Weak": (school: (Divine, 0), range: 20, precision: 100, parts: [(amount: 5, area: Squares(1), flags: [ArmourNegating])]),
        "Strong": (school: (Divine, 0), range: 20, precision: 100, parts: [(amount: 30, area: Squares(1), flags: [ArmourNegating])]),
    }"#;
    assert_eq!(
        first_cast(
            &Drill::mage("paths: {Astral: 1}")
                .targets("Post", 9)
                .with(spells)
                .run(1)
        ),
        Some("Strong")
    );
}

#[test]
fn a_free_caster_leaves_alone_what_its_spell_cannot_touch() {
    let priest = |unit| Drill::mage("paths: {Holy: 1}").targets(unit, 9).run(1);
    assert_eq!(first_cast(&priest("Bones")), Some("Lay to Rest"));
    assert_eq!(first_cast(&priest("Post")), None);
}

#[test]
fn a_free_caster_spares_its_friends_where_a_script_would_not() {
    let spell = "range: 20, precision: 100, parts: [(amount: 30, area: Squares(9), flags: [ArmourNegating])]";
    let melee = |script: &str| {
        let friends = r#"squads: [(unit: "Post", count: 27, at: (39, 20))]"#;
        let drill = Drill::mage(&format!("paths: {{Astral: 1}}, {script} {friends}"))
            .enemy(r#"unit: "Post", at: (39, 20)"#);
        drill.spell(spell).run(1).costs(MAGE, "Test").len()
    };
    assert_eq!([melee(""), melee(r#"script: [Cast("Test")],"#)], [0, 1]);
}

#[test]
fn of_equal_targets_the_one_nearest_the_top_is_taken() {
    let drill = Drill::mage(r#"paths: {Astral: 1}, script: [Cast("Test")]"#);
    let drill = drill
        .enemy(r#"unit: "Post", at: (35, 25)"#)
        .enemy(r#"unit: "Post", at: (35, 15)"#);
    let run = drill
        .spell("range: 20, precision: 100, parts: [(amount: 9)]")
        .run(1);
    assert!(run.magic().any(|(_, event)| matches!(event, MagicEvent::Cast { target, .. } if *target == Some(Square::new(44, 15)))));
}

#[test]
fn a_priest_finds_a_few_sacred_troops_in_a_crowd() {
    let squads = r#"squads: [(unit: "Post", count: 300, at: (25, 20)), (unit: "Idol", count: 1, at: (30, 2))]"#;
    let run = Drill::mage(&format!("paths: {{Holy: 1}}, {squads}")).run(1);
    assert_eq!(first_cast(&run), Some("Benediction"));
}

#[test]
fn our_own_mages_never_choose_an_imported_spell() {
    let buff = |id: &str| {
        Drill::mage("paths: {Astral: 1}")
            .spell(&format!("{id} parts: [(work: Buff([Luck]))]"))
            .run(1)
    };
    assert_eq!(first_cast(&buff("")), Some("Test"));
    assert_eq!(first_cast(&buff("id: 7,")), None);
}
