//! What holds of every battle: it ends, it repeats, and its log tells the truth.

use std::sync::Arc;

use strum::VariantArray;

use super::lab::*;
use crate::battle::soak::{random_level, soak};
use crate::battle::*;
use crate::dice::Dice;
use crate::files::{Document, built_in, built_in_folder};
use crate::set::{Member, Set};

fn level(name: &str) -> Arc<Setup> {
    let level = Level::parse(&built_in(&format!("levels/battle/{name}.ron")).unwrap()).unwrap();
    Arc::new(Setup::new(&level, &Roster::built_in().unwrap()).unwrap())
}

fn log_of(playback: &Playback) -> Vec<u8> {
    let mut bytes = Vec::new();
    playback.write_json_lines(&mut bytes).unwrap();
    bytes
}

#[test]
fn the_built_in_content_and_levels_are_sound() {
    let roster = Roster::built_in().unwrap();
    assert_eq!(roster.problems(), []);
    for source in built_in_folder("levels/battle") {
        let level = Level::parse(&source).unwrap();
        assert_eq!(Setup::draft(&level, &roster).1, [], "{}", source.name);
        assert_eq!(
            Level::parse(&crate::files::Source::new("copy", level.to_ron().unwrap())),
            Ok(level)
        );
    }
}

#[test]
fn the_same_seed_gives_the_same_bytes_with_or_without_a_log() {
    let ford = level("ford");
    let [first, again, other] = [7, 7, 8].map(|seed| Playback::record(ford.clone(), seed));
    assert!(log_of(&first) == log_of(&again) && log_of(&first) != log_of(&other));
    assert_eq!(first.outcome(), Some(&fight(&ford, 7)));
}

#[test]
fn a_battle_leaves_nothing_behind_for_the_next_on_its_thread() {
    let (communion, ambush) = (level("communion"), level("assassination"));
    for (setup, seed) in [
        (&communion, 1),
        (&communion, 2),
        (&ambush, 1),
        (&communion, 1),
    ] {
        let afresh = Playback::record(setup.clone(), seed);
        assert_eq!(afresh.outcome(), Some(&fight(setup, seed)));
    }
}

#[test]
fn rounds_past_the_logs_budget_are_simulated_again_alike() {
    let setup = level("communion");
    let (whole, bounded) = (
        Playback::record(setup.clone(), 3),
        Playback::record_within(setup, 3, Secrets::NONE, 200_000),
    );
    assert!(entries(&whole) == entries(&bounded));
    let (mut scene, mut other) = (whole.opening(), bounded.opening());
    for tick in [90_000, 100, 90_001, 50_000, Tick::MAX] {
        whole.seek(&mut scene, tick);
        bounded.seek(&mut other, tick);
        assert!(scene == other, "at {tick}");
    }
}

#[test]
fn a_battle_simulated_on_its_own_thread_arrives_whole() {
    let ford = level("ford");
    let mut playback = Playback::start(ford.clone(), 2);
    assert_eq!(playback.opening().units.len(), ford.deployment.units.len());
    while playback.outcome().is_none() {
        std::thread::yield_now();
        playback.poll();
    }
    assert!(entries(&playback) == entries(&Playback::record(ford, 2)));
}

#[test]
fn seeking_back_and_playing_forward_show_the_same_scene() {
    let playback = Playback::record(level("ford"), 1);
    let (mut played, mut sought) = (playback.opening(), playback.opening());
    for tick in (0..playback.ready_until()).step_by(2111) {
        playback.seek(&mut played, tick);
        playback.seek(&mut sought, Tick::MAX);
        playback.seek(&mut sought, tick);
        assert!(played == sought, "at {tick}");
    }
}

#[test]
fn the_last_wound_is_told_from_its_hit_roll() {
    let playback = Playback::record(
        setup(
            r#"attacker: (commanders: [(unit: "Man", order: Attack, edits: (stats: {Strength: 50}))]), defender: (commanders: [(unit: "Post")])"#,
        ),
        1,
    );
    let hurt = entries(&playback)
        .into_iter()
        .filter(|entry| hurts(B)(&entry.event))
        .nth(2)
        .unwrap();
    let told = playback.last_wound(B, hurt.tick + 100);
    assert!(
        matches!(
            [&told[0].event, &told[1].event],
            [Event::Strike(_), Event::Wound(_)]
        ) && told[2] == hurt
    );
    assert_eq!(playback.last_wound(A, Tick::MAX), []);
}

/// Two small armies of units with traits and weapons drawn from all that there are.
fn menagerie(dice: &mut Dice) -> Level {
    fn some<T: Member>(dice: &mut Dice, most: usize) -> Set<T> {
        (0..dice.below(most + 1))
            .map(|_| *dice.pick(T::VARIANTS).unwrap())
            .collect()
    }
    let names = ["0", "1", "2", "3"].map(String::from);
    let any_name = |dice: &mut Dice| dice.pick(&names).cloned().filter(|_| dice.chance(30));
    let mut level = Level {
        weather: dice.pick(Weather::VARIANTS).copied(),
        fort: dice.chance(20),
        ..Level::default()
    };
    for name in &names {
        let effects = [
            Effect::Fatigue,
            Effect::Poison,
            Effect::Paralyse,
            Effect::Weaken,
            Effect::Drain,
            Effect::Fear,
            Effect::Charm,
            Effect::DestroyArmour,
        ];
        let effect = match dice.die(6) {
            1 => *dice.pick(&effects).unwrap(),
            2 if dice.chance(50) => Effect::Inflict(some(dice, 3)),
            2 => Effect::Afflict(some(dice, 3)),
            _ => Effect::Damage,
        };
        let weapon = Weapon {
            damage: *dice.pick(&[-999, 0, 5, 12, 12, 999, 99_999]).unwrap(),
            length: dice.range(-1..=5),
            kinds: some(dice, 2),
            flags: some(dice, 3),
            range: dice.chance(30).then_some(Range::Squares(40)),
            area: *dice.pick(&[0, 0, 0, 4]).unwrap(),
            cloud: dice.range(0..=1),
            on_hit: any_name(dice),
            effect,
            ..Weapon::default()
        };
        let abilities = (0..14).map(|_| {
            dice.pick(Ability::VARIANTS)
                .unwrap()
                .at(*dice.pick(&[-999, 1, 3, 3, 10, 60]).unwrap())
        });
        let mut unit = Unit {
            traits: abilities.collect(),
            weapons: vec![name.clone(), dice.pick(&names).unwrap().clone()],
            ..Unit::default()
        };
        unit.traits.extend(
            [
                Trait::Amphibian,
                Trait::Leadership(999),
                Trait::UndeadLeadership(999),
                Trait::MagicLeadership(999),
            ]
            .repeat(3),
        );
        (unit.size, unit.hp, unit.morale) =
            (dice.die(6), dice.die(40), *dice.pick(&[8, 15, 50]).unwrap());
        (unit.shapes.second, unit.shapes.rises_as) = (any_name(dice), any_name(dice));
        unit.shapes.shrinks = any_name(dice).map(|name| (5, name));
        level.weapons.insert(name.clone(), weapon);
        level.units.insert(name.clone(), unit);
    }
    for (side, pair) in Side::ARMIES.into_iter().zip(names.chunks(2)) {
        let squads = pair
            .iter()
            .map(|unit| Squad {
                unit: unit.clone(),
                count: 4,
                at: Some((37, 20)),
                ..Squad::default()
            })
            .collect();
        level.army_mut(side).commanders.push(Commander {
            unit: pair[0].clone(),
            squads,
            ..Commander::default()
        });
    }
    level
}

#[test]
fn every_battle_ends_and_its_log_agrees_with_its_world() {
    let roster = setup(
        r#"attacker: (commanders: [(unit: "Man")]), defender: (commanders: [(unit: "Man")])"#,
    )
    .roster
    .clone();
    for seed in 0..40 {
        let setup = Arc::new(Setup::new(&menagerie(&mut Dice::new(seed)), &roster).unwrap());
        let playback = soak(&setup, seed).unwrap_or_else(|breach| panic!("seed {seed}: {breach}"));
        assert!(playback.outcome().unwrap().rounds <= 150);
        playback.visit(0..3 * ROUND, |entry| {
            assert!(playback.explain(entry).text.ends_with('.'))
        });
    }
}

#[test]
fn generated_armies_keep_every_invariant() {
    let roster = Roster::built_in().unwrap();
    for seed in 0..6 {
        let setup = Arc::new(Setup::new(&random_level(&roster, seed), &roster).unwrap());
        assert_eq!(soak(&setup, seed).err(), None, "seed {seed}");
    }
}

#[test]
fn the_dead_cannot_go_on_rising_for_ever() {
    let mut lab = duel("", "");
    let come = lab.with(|fight| {
        let (kind, near) = (fight.profile(B).kind, fight.square(B));
        let summon_and_kill = || {
            let summons = SummonRequest {
                kind,
                side: Side::Defender,
                near,
                commander: false,
                by: None,
            };
            fight
                .summon(summons)
                .map(|unit| fight.kill(unit, None, HarmSource::TurnLimit))
        };
        std::iter::from_fn(summon_and_kill).take(30_000).count()
    });
    assert_eq!(come, 20_000 + 2 * 2);
}
