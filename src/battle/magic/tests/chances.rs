//! Each chance in magic, against its exact probability.

use super::*;
use crate::battle::{Blow, Condition, Contact, ContestKind, Flag, HarmSource, Side};

const FIVE_TIMES: &str =
    r#"script: [Cast("Test"), Cast("Test"), Cast("Test"), Cast("Test"), Cast("Test")]"#;

fn count(outcomes: &[bool]) -> usize {
    outcomes.iter().filter(|&&outcome| outcome).count()
}

/// Throws 2,500 harmless resisted projectiles at one unit of magic resistance 10.
fn assert_takes_hold(mage: &str, target: &str, flag: &str, chance: f64) {
    let spell = format!(
        "range: 99, precision: 100, count: 500, parts: [(work: Strike(Fear), flags: [{flag}, IgnoresShields])]"
    );
    let drill = Drill::default().commander(&format!(r#"unit: "Mage", {mage}, {FIVE_TIMES}"#));
    let run = drill
        .enemy(&format!(
            r#"unit: "Post", script: [Hold, Hold, Hold, Hold, Hold], {target}"#
        ))
        .spell(&spell)
        .run(5);
    let resisted = run.events().filter_map(|event| match event {
        Event::Contest(test) if test.kind == ContestKind::Resist => Some(!test.passed),
        _ => None,
    });
    let outcomes: Vec<bool> = resisted.collect();
    assert_rate(count(&outcomes), outcomes.len(), chance);
}

#[test]
fn a_plain_spell_overcomes_resistance_10_in_62_percent_of_tries() {
    assert_takes_hold("paths: {Astral: 1}", "", "Resisted", 0.623907);
}

#[test]
fn easy_and_hard_spells_have_4_less_and_4_more() {
    assert_takes_hold("paths: {Astral: 1}", "", "EasilyResisted", 0.301668);
    assert_takes_hold("paths: {Astral: 1}", "", "HardToResist", 0.891966);
}

#[test]
fn penetration_and_half_the_spare_levels_help_the_caster() {
    assert_takes_hold(
        "paths: {Astral: 6}, edits: (traits: [Penetration(2)])",
        "",
        "Resisted",
        0.891966,
    );
}

#[test]
fn half_the_targets_level_in_the_path_helps_it_resist() {
    assert_takes_hold(
        "paths: {Astral: 1}",
        "paths: {Astral: 7}",
        "Resisted",
        0.376093,
    );
}

#[test]
fn a_wound_interrupts_25_percent_of_the_time_plus_its_share_of_hit_points() {
    for (traits, chance) in [
        ("", 0.45),
        ("CombatCaster", 0.22),
        ("Vessel", 0.22),
        ("CombatCaster, Vessel", 0.11),
    ] {
        let mage = format!(
            "paths: {{Earth: 1}}, script: [Hold], edits: (traits: [AfflictionResistance(999), {traits}])"
        );
        let mut run = Drill::mage(&mage).researched().run(1);
        let wound = Blow::new(HarmSource::TurnLimit, None, Side::Wild, 20).with(Flag::True);
        let interrupted = |fight: &mut Fight| {
            cast(fight, MAGE, Some("Flint Skin")).unwrap();
            fight.hit(&wound, MAGE, Contact::AREA);
            fight.heal(MAGE, 20);
            !fight.is(MAGE, Condition::Casting)
        };
        let outcomes: Vec<bool> = run.with(|fight| (0..2000).map(|_| interrupted(fight)).collect());
        assert_rate(count(&outcomes), outcomes.len(), chance);
    }
}

#[test]
fn a_chain_ends_after_one_hit_in_five_and_jumps_every_120_ticks_to_a_neighbour() {
    let spell = "range: 20, precision: 100, count: 400, parts: [(work: Chain, flags: [ArmourNegating, Capped, IgnoresShields])]";
    let run = Drill::mage(r#"paths: {Astral: 1}, script: [Cast("Test"), Hold]"#)
        .targets("Rock", 60)
        .spell(spell)
        .run(2);
    let cast = run
        .magic()
        .find(|(_, event)| matches!(event, MagicEvent::Cast { .. }))
        .unwrap()
        .0;
    let mut jumps = 0;
    for (tick, event) in run.magic() {
        if let MagicEvent::Jump { from, to, .. } = *event {
            assert!(from.distance(to) <= 1 && (tick - cast) % 120 == 0);
            jumps += 1;
        }
    }
    assert_rate(jumps, jumps + 400, 0.8);
}

#[test]
fn in_a_duel_the_lower_of_die_and_level_dies_and_a_tie_kills_both() {
    // The orb would tilt the odds, if it counted.
    let mage =
        r#"paths: {Astral: 3}, gems: {Astral: 1}, items: ["Orb"], script: [Cast("Duel of Stars")]"#;
    let drill = Drill::mage(mage)
        .enemy(r#"unit: "Post", paths: {Astral: 2}, script: [Hold]"#)
        .researched();
    let setup = drill
        .with(r#"items: {"Orb": (boost: {Astral: 3})}"#)
        .setup();
    let fates = (0..500).map(|seed| {
        Run::new(&setup, seed, 1).with(|fight| [MAGE, UnitId(2)].map(|unit| !fight.on_field(unit)))
    });
    let (casters, targets): (Vec<bool>, Vec<bool>) =
        fates.map(|[caster, target]| (caster, target)).unzip();
    assert_rate(count(&casters), 500, 15.0 / 36.0);
    assert_rate(count(&targets), 500, 26.0 / 36.0);
}

#[test]
fn a_guardian_spirit_comes_10_percent_a_holy_level_plus_candles_and_nature() {
    let priest =
        r#"unit: "Post", paths: {Holy: 2}, script: [Hold], edits: (traits: [GuardianSpirit(7)])"#;
    let drill = (0..500).fold(Drill::mage(""), |drill, _| drill.commander(priest));
    let run = drill.army(r#"nation: "Sarkesh", candles: 8"#).run(1);
    let spirits = run
        .events()
        .filter(|event| matches!(event, Event::Arrive(arrival) if arrival.by.is_some()));
    assert_rate(spirits.count(), 500, 0.35);
}

#[test]
fn a_pact_brings_a_horror_20_percent_of_rounds_plus_2_a_mark() {
    let spell = "parts: [(work: HorrorMark, amount: 5, area: Field(100), flags: [OnlyEnemies]), (work: HellPact, area: Field(100), flags: [OnlyEnemies])]";
    let run = Drill::mage(r#"paths: {Astral: 1}, script: [Cast("Test"), Hold]"#)
        .targets("Post", 598)
        .spell(spell)
        .run(2);
    let outcomes = run.chances(|on| on == MagicChance::Horror);
    assert_rate(count(&outcomes), outcomes.len(), 0.30);
    assert!(
        run.events()
            .any(|event| matches!(event, Event::Arrive(arrival) if arrival.side == Side::Wild))
    );
}

#[test]
fn overflow_kills_40_percent_plus_5_a_level_above_3() {
    let spell = "parts: [(work: Overflow, area: Field(100), flags: [OnlySacred])]";
    let mut run = Drill::mage(r#"paths: {Astral: 6}, script: [Cast("Test")]"#)
        .targets("Idol", 600)
        .spell(spell)
        .run(1);
    let survivors = run.all("Idol");
    assert_rate(600 - survivors.len(), 600, 0.55);
    assert!(run.with(|fight| fight.is(survivors[0], Condition::Berserk)));
}

#[test]
fn a_spell_on_a_quarter_of_the_field_covers_a_quarter_of_the_squares() {
    let spell = "parts: [(work: Buff([Luck]), area: Field(25), flags: [OnlySacred])]";
    let drill = Drill::mage(r#"paths: {Astral: 1}, script: [Cast("Test")]"#).spell(spell);
    let giants = r#"unit: "Post", squads: [(unit: "Idol", count: 500, edits: (stats: {Size: 6}))]"#;
    let mut run = drill.enemy(giants).run(1);
    let lucky = run
        .all("Idol")
        .into_iter()
        .filter(|&unit| run.profile(unit).has(crate::battle::Ability::Luck));
    assert_rate(lucky.count(), 500, 0.25);
}
