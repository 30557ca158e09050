//! Where a spell and each of its later parts come down, and whom a free caster keeps them from.

use super::*;
use crate::battle::{Condition, Hit, Square};

const SCRIPT: &str = r#"paths: {Astral: 1}, script: [Cast("Test"), Hold, Hold, Hold, Hold]"#;

#[test]
fn a_spell_that_scatters_lands_within_its_scatter_at_any_precision() {
    let spell =
        "range: 99, precision: -9, scatter: 1, count: 200, parts: [(area: Squares(1), amount: 9)]";
    let run = Drill::mage(SCRIPT)
        .enemy(r#"unit: "Rock", at: (5, 20)"#)
        .spell(spell)
        .run(1);
    let offsets = run.events().filter_map(|event| match event {
        Event::Launch(flight) => Some(flight.aim.toward(flight.to)),
        _ => None,
    });
    let offsets: std::collections::BTreeSet<_> = offsets.collect();
    let block = Square::new(0, 0).block(1).map(Square::xy);
    assert_eq!(offsets, block.collect());
}

/// Of twelve targets with these `edits` in a spell's area, how many it struck and how many it slowed.
fn struck_and_slowed(parts: &str, edits: &str) -> (usize, usize) {
    let targets = format!(
        r#"unit: "Post", at: (0, 39), squads: [(unit: "Rock", count: 12, at: (35, 20), edits: ({edits}))]"#
    );
    let spell = format!("range: 20, precision: 100, parts: [{parts}]");
    let mut run = Drill::mage(SCRIPT).enemy(&targets).spell(&spell).run(1);
    let struck = run
        .events()
        .filter(|event| matches!(event, Event::Wound(_)))
        .count();
    let rocks = run.all("Rock").into_iter();
    (
        struck,
        run.with(|fight| {
            rocks
                .filter(|&unit| fight.is(unit, Condition::Slowed))
                .count()
        }),
    )
}

#[test]
fn a_part_with_no_area_lands_on_all_whom_the_area_before_it_struck() {
    let parts = "(amount: 99, area: Squares(60)), (work: Strike(Inflict([Slowed])))";
    assert_eq!(struck_and_slowed(parts, "traits: [TwistFate]"), (12, 12));
}

#[test]
fn a_part_after_damage_lands_only_where_there_was_some() {
    for (first, struck) in [("area: Squares(60)", 12), ("flags: [IgnoresShields]", 1)] {
        let parts =
            format!("(amount: 99, {first}), (work: Strike(Inflict([Slowed])), after_damage: true)");
        assert_eq!(struck_and_slowed(&parts, ""), (struck, struck));
        assert_eq!(
            struck_and_slowed(&parts, "traits: [TwistFate]"),
            (struck, 0)
        );
    }
}

fn missile_hits(run: &Run) -> Vec<Hit> {
    let hits = run.events().filter_map(|event| match event {
        Event::MissileRoll(roll) => Some(roll.hit),
        _ => None,
    });
    hits.collect()
}

#[test]
fn no_shield_stops_what_an_enchantment_rains_down() {
    let spell = "parts: [(work: Enchant(Strikes(missile: true, rate: Percent(20))), amount: 1, mundane: true)]";
    let hits = missile_hits(
        &Drill::mage(SCRIPT)
            .targets("Spearman", 60)
            .spell(spell)
            .run(2),
    );
    assert!(hits.len() > 50 && hits.iter().all(|&hit| hit == Hit::Clean));
}

#[test]
fn nothing_is_dodged_or_parried_while_time_is_stopped() {
    let hits = |second: &str| {
        let spell = format!(
            "range: 20, precision: 100, count: 60, parts: [(amount: 9, mundane: true), {second}]"
        );
        let shielded = r#"unit: "Rock", at: (35, 20), edits: (traits: [AirShield(100)])"#;
        missile_hits(&Drill::mage(SCRIPT).enemy(shielded).spell(&spell).run(1))
    };
    assert_eq!(hits(""), [Hit::Miss; 60]);
    // The first projectile lands before its own second part has stopped time.
    assert_eq!(hits("(work: TimeStop)")[1..], [Hit::Clean; 59]);
}

#[test]
fn a_mundane_swarm_passes_through_the_ethereal_three_times_in_four() {
    let ghost = r#"unit: "Rock", at: (5, 20), edits: (traits: [Ethereal, Undead])"#;
    let spell = "parts: [(work: Enchant(Swarm), amount: 50, flags: [ArmourNegating, OnlyUnholy], mundane: true)]";
    let setup = Drill::mage(SCRIPT).enemy(ghost).spell(spell).setup();
    let (mut bites, mut felt) = (0, 0);
    for seed in 0..10 {
        for event in Run::new(&setup, seed, 30).events() {
            if let Event::Wound(wound) = event {
                (bites, felt) = (bites + 1, felt + usize::from(wound.dealt > 0));
            }
        }
    }
    assert_rate(felt, bites, 0.25);
}

/// Whether a mage with no script casts the spell at a squad 14 squares off, given its own squad.
fn casts_freely(spell: &str, friends: &str) -> bool {
    let mage = Drill::mage(&format!("paths: {{Astral: 1}}, squads: [({friends})]"));
    !mage
        .targets("Post", 30)
        .spell(spell)
        .run(1)
        .costs(MAGE, "Test")
        .is_empty()
}

#[test]
fn a_free_caster_leaves_no_cloud_where_its_own_troops_will_walk() {
    let mist = "range: 30, precision: 100, parts: [(amount: 1, area: Squares(4), kinds: [Cold], flags: [ArmourNegating], cloud: 5)]";
    let foot = r#"unit: "Spearman", count: 30, at: (30, 20), edits: (stats: {Hp: 100}"#;
    assert!(!casts_freely(mist, &format!("{foot})")));
    assert!(casts_freely(
        mist,
        &format!("{foot}), order: GuardCommander")
    ));
    assert!(casts_freely(
        mist,
        &format!("{foot}, traits: [ColdResistance(15)])")
    ));
}

#[test]
fn a_free_caster_counts_friends_anywhere_in_a_wide_area() {
    let blast = "range: 30, precision: 100, parts: [(amount: 30, area: Squares(100), flags: [ArmourNegating])]";
    let casts = |column: i32| {
        let mage = format!(
            r#"paths: {{Astral: 1}}, squads: [(unit: "Post", count: 60, at: ({column}, 20))]"#
        );
        let drill = Drill::mage(&mage).enemy(r#"unit: "Post", at: (37, 20)"#);
        drill.spell(blast).run(1).costs(MAGE, "Test").len()
    };
    assert_eq!([casts(25), casts(39)], [1, 0]);
}

#[test]
fn a_magic_duel_is_scored_in_whole_points() {
    let far_mage = r#"unit: "Post", at: (12, 20), paths: {Astral: 1}, script: [Hold]"#;
    let spell = "range: 99, precision: 100, parts: [(work: Duel)]";
    let drill = Drill::mage(SCRIPT)
        .enemy(far_mage)
        .enemy(&far_mage.replace("20", "21"));
    let setup = drill.spell(spell).setup();
    let takes_the_upper = |&seed: &u64| {
        let run = Run::new(&setup, seed, 1);
        let upper = Some(Square::new(67, 20));
        run.magic()
            .any(|(_, event)| matches!(event, MagicEvent::Cast { target, .. } if *target == upper))
    };
    // At 37 squares, 6 to 15 points come to 2 2 3 3 4 4 4 5 5 6. The upper keeps the 22% that tie.
    assert_rate((0..1500).filter(takes_the_upper).count(), 1500, 0.61);
}
