//! Battlefield enchantments.

use super::*;
use crate::battle::{Condition, Light, PULSE, Side, Stat, Trait, Unit, Weather};

/// The mage raises an enchantment as the battle starts. A second commander keeps its army from routing.
fn under(parts: &str) -> Drill {
    let drill = Drill::mage(r#"items: ["Charm"]"#).commander(r#"unit: "Post", at: (0, 0)"#);
    drill
        .spell(&format!("parts: [{parts}]"))
        .with(r#"items: {"Charm": (opening_spell: "Test")}"#)
}

fn wounds(run: &Run) -> Vec<(u32, UnitId, i32)> {
    let wound = |entry: &Entry| match &entry.event {
        Event::Wound(wound) => Some((entry.tick, wound.target, wound.damage.value())),
        _ => None,
    };
    run.log.iter().filter_map(wound).collect()
}

#[test]
fn a_harmful_enchantment_strikes_2_percent_of_the_squares_on_each_pulse() {
    let giants = r#"unit: "Post", squads: [(unit: "Idol", count: 400, edits: (stats: {Size: 6}))]"#;
    let run = under("(work: Enchant(Strikes()), amount: 1, flags: [OnlySacred, Capped])")
        .enemy(giants)
        .run(2);
    let wounds = wounds(&run);
    assert!(wounds.iter().all(|wound| wound.0 % PULSE == 0));
    assert_rate(wounds.len(), 400 * 47, 0.02);
}

#[test]
fn a_storm_doubles_the_lightning() {
    let squares = |weather: &str| {
        let run = under("(work: Enchant(Strikes(rate: Squares(2), storm_doubles: true)))")
            .with(weather)
            .run(1);
        run.events().find_map(|event| {
            if let Event::Blast(blast) = event {
                Some(blast.squares.len())
            } else {
                None
            }
        })
    };
    assert_eq!(
        [squares("weather: Clear"), squares("weather: Storm")],
        [Some(2), Some(4)]
    );
}

#[test]
fn the_climate_adds_to_heat_and_to_cold() {
    let amount = |kind: &str| {
        let part = format!(
            "(work: Enchant(Strikes(rate: Percent(50), climate_adds: true)), amount: 3, kinds: [{kind}], flags: [Capped])"
        );
        wounds(&under(&part).with("scales: (heat: -2)").run(1))[0].2
    };
    assert_eq!([amount("Cold"), amount("Fire")], [5, 3]);
}

#[test]
fn an_enchantment_ends_with_its_caster() {
    let mut run = under("(work: Enchant(Weather(Storm))), (work: Enchant(Light(Darkness))), (work: Enchant(Mantle(traits: [Strength(3)])))").run(1);
    let state = |run: &mut Run| {
        run.with(|fight| {
            (
                fight.sky.has(Weather::Storm),
                fight.sky.light,
                fight.profile(UnitId(2)).stat(Stat::Strength),
            )
        })
    };
    assert_eq!(state(&mut run), (true, Light::Darkness, 13));
    run.kill(MAGE);
    assert_eq!(state(&mut run), (false, Light::Day, 10));
}

#[test]
fn daylight_cancels_darkness() {
    let mut run = under("(work: Enchant(Light(Day))), (work: Enchant(Light(Darkness)))")
        .with("light: Night")
        .run(1);
    assert_eq!(run.with(|fight| fight.sky.light), Light::Day);
}

#[test]
fn arrivals_come_each_round_twice_as_many_in_the_wilds_and_wear_the_mantle() {
    let parts = r#"(work: Enchant(Arrivals(of: (who: Unit("Idol"), at: Anywhere), wilds_double: true)), amount: 3),
        (work: Enchant(Mantle(traits: [Strength(3)])), flags: [OnlyFriends])"#;
    assert_eq!(under(parts).run(3).all("Idol").len(), 6);
    let mut run = under(parts).with("terrain: Forest").run(3);
    let idols = run.all("Idol");
    assert_eq!(
        (idols.len(), run.profile(idols[0]).stat(Stat::Strength)),
        (12, 13)
    );
}

#[test]
fn a_boost_reaches_both_sides_up_to_its_limit() {
    let drill = under("(work: Enchant(Boost(paths: {Holy: 1}, up_to: 3)))");
    let mut run = [1, 3, 4]
        .iter()
        .fold(drill, |drill, level| {
            drill.enemy(&format!(r#"unit: "Post", paths: {{Holy: {level}}}"#))
        })
        .run(1);
    assert_eq!(
        run.with(|fight| [3, 4, 5].map(|unit| level(fight, UnitId(unit), Path::Holy))),
        [2, 3, 4]
    );
}

#[test]
fn a_frenzy_takes_its_share_each_round() {
    let mut run = under("(work: Enchant(Frenzy(10)), flags: [OnlySacred])")
        .targets("Idol", 900)
        .run(2);
    let idols = run.all("Idol");
    assert_rate(
        run.with(|fight| {
            idols
                .iter()
                .filter(|&&idol| fight.is(idol, Condition::Berserk))
                .count()
        }),
        900,
        0.1,
    );
}

#[test]
fn a_quarter_of_the_fallen_rise_for_the_caster() {
    let mut run = under("(work: Enchant(RaisesFallen(25)))")
        .targets("Idol", 600)
        .run(1);
    run.all("Idol").into_iter().for_each(|idol| run.kill(idol));
    let risen = run.all("Soulless");
    assert_rate(risen.len(), 600, 0.25);
    assert_eq!(run.with(|fight| fight.side(risen[0])), Side::Attacker);
}

#[test]
fn one_wound_in_ten_brings_a_hunter() {
    let parts = r#"(work: Enchant(BloodScent(10, (who: Unit("Bones"), at: Edge)))), (amount: 5, area: Field(100), flags: [True, OnlySacred])"#;
    assert_rate(
        under(parts).targets("Idol", 900).run(1).all("Bones").len(),
        900,
        0.1,
    );
}

#[test]
fn a_swarm_bites_every_5120_ticks_and_keeps_to_one_undead_victim() {
    let mut run = under("(work: Enchant(Swarm), amount: 1, flags: [Capped])")
        .targets("Post", 30)
        .targets("Bones", 2)
        .run(3);
    let wounds = wounds(&run);
    assert_eq!(
        wounds.iter().map(|wound| wound.0).collect::<Vec<_>>(),
        [5120, 10_240, 15_360, 20_480]
    );
    assert!(
        wounds.iter().all(|wound| wound.1 == wounds[0].1)
            && run.all("Bones").contains(&wounds[0].1)
    );
}

#[test]
fn turbulence_spoils_the_spells_of_those_who_fail_to_resist() {
    let caster = r#"unit: "Post", paths: {Earth: 1}, script: [Cast("Flint Skin")]"#;
    let run = (0..500)
        .fold(under("(work: Enchant(Turbulence))"), |drill, _| {
            drill.commander(caster)
        })
        .researched()
        .run(1);
    assert_rate(
        run.refusals()
            .iter()
            .filter(|&&why| why == Refusal::Turbulence)
            .count(),
        500,
        0.623907,
    );
}

#[test]
fn a_burning_wall_hurts_each_walker_once_and_spares_what_cannot_burn() {
    let mut drill =
        Drill::mage("").commander(r#"unit: "Post", edits: (traits: [FireResistance(5)])"#);
    drill = drill
        .enemy(r#"unit: "Post", items: ["Charm"]"#)
        .with(r#"fort: true, items: {"Charm": (opening_spell: "Ring of Fire")}"#);
    let mut run = drill.run(1);
    for x in [46, 40, 46] {
        run.with(|fight| {
            [0, 1].map(|unit| {
                fight.teleport(UnitId(unit), crate::battle::Square::new(x, 5 + unit as i32))
            })
        });
        run.play(1);
    }
    assert_eq!(
        wounds(&run)
            .iter()
            .map(|wound| (wound.1, wound.2))
            .collect::<Vec<_>>(),
        [(MAGE, 10)]
    );
}

#[test]
fn a_corpse_rises_once_and_by_its_size_and_gear() {
    for (fields, risen) in [
        ("size: 1, resources: 20", "Small Soulless"),
        ("resources: 2", "Soulless"),
        ("resources: 3", "Soulless Soldier"),
        ("resources: 14", "Soulless Soldier"),
        ("resources: 15", "Soulless Knight"),
        ("size: 4, resources: 9", "Soulless Hulk"),
        ("size: 4, resources: 10", "Soulless Reaver"),
        ("size: 5, resources: 25", "Soulless Bulwark"),
        (
            "traits: [Amphibian, ColdBlooded], resources: 15",
            "Drowned Soulless",
        ),
        ("traits: [Amphibian], resources: 16", "Barnacled Soulless"),
        ("traits: [ColdBlooded], resources: 14", "Scaled Soulless"),
        (
            "traits: [ColdBlooded], resources: 15",
            "Mailed Scaled Soulless",
        ),
        ("size: 3, traits: [Flying]", "Winged Soulless"),
        ("size: 2, traits: [Flying]", "Soulless"),
        ("size: 4, traits: [Mounted]", "Soulless"),
        (r#"shapes: (rises_as: "Wolf")"#, "Wolf"),
    ] {
        let mut level = under("(work: Enchant(RaisesFallen(100)))")
            .targets("Idol", 1)
            .level();
        let mut corpse: Unit = ron::Options::default()
            .with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME)
            .from_str(&format!("({fields})"))
            .unwrap();
        corpse.traits.push(Trait::LifeAfterDeath);
        level.units.insert("Idol".into(), corpse);
        let mut run = Run::new(&Arc::new(Setup::new(&level, &ROSTER).unwrap()), 1, 1);
        let (corpse, before) = (run.all("Idol")[0], run.with(|fight| fight.unit_count()));
        run.kill(corpse);
        assert_eq!(run.all(risen), [UnitId(before)], "{fields}");
        assert_eq!(run.with(|fight| fight.unit_count()), before + 1);
    }
}
