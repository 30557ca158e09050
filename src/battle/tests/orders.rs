//! Time, movement, orders and targets, seen in whole battles.

use std::sync::Arc;

use super::lab::*;
use crate::battle::*;

/// The first member of the attacker's squad.
const FIRST: UnitId = UnitId(1);

/// The attacker has one squad under a post, against whatever `defender` lists.
fn battle(fields: &str, squad: &str, defender: &str) -> Arc<Setup> {
    setup(&format!(
        r#"{fields} attacker: (commanders: [(unit: "Post", at: (0, 0), squads: [({squad})])]), defender: (commanders: [{defender}])"#
    ))
}

const FAR_POST: &str = r#"(unit: "Post", at: (10, 20))"#;

fn rounds(setup: &Arc<Setup>, seed: u64, count: usize) -> Vec<Entry> {
    let mut simulation = Simulation::new(setup, seed, true);
    (0..count)
        .take_while(|_| simulation.play_round())
        .for_each(drop);
    simulation.take_entries()
}

fn moves(entries: &[Entry], who: UnitId) -> Vec<(Tick, Square, MoveKind)> {
    let of_unit = |entry: &Entry| match entry.event {
        Event::Move { unit, to, how, .. } if unit == who => Some((entry.tick, to, how)),
        _ => None,
    };
    entries.iter().filter_map(of_unit).collect()
}

fn shots(entries: &[Entry]) -> Vec<&Flight> {
    entries
        .iter()
        .filter_map(|entry| {
            if let Event::Launch(flight) = &entry.event {
                Some(&**flight)
            } else {
                None
            }
        })
        .collect()
}

#[test]
fn a_step_takes_ten_thousand_ticks_over_speed_and_half_as_long_again_on_a_diagonal() {
    for (at, traits, ticks) in [
        ((10, 20), "", 833),
        ((30, 0), "", 1249),
        ((10, 20), "Quickness", 416),
    ] {
        let squad = format!(r#"unit: "Man", count: 1, at: {at:?}, edits: (traits: [{traits}])"#);
        let steps = moves(&rounds(&battle("", &squad, FAR_POST), 1, 1), FIRST);
        assert!(
            steps[0].0 < 1000 && steps.windows(2).all(|pair| pair[1].0 - pair[0].0 == ticks),
            "{steps:?}"
        );
    }
}

#[test]
fn a_squad_starts_with_the_lowest_of_its_members_delays() {
    let setup = battle("", r#"unit: "Man", count: 3"#, FAR_POST);
    let first_steps = (0..150)
        .map(|seed| [1, 2, 3].map(|unit| moves(&rounds(&setup, seed, 1), UnitId(unit))[0].0));
    assert_share(
        87.5,
        first_steps
            .inspect(|ticks| assert!(ticks[0] == ticks[1] && ticks[1] == ticks[2]))
            .map(|ticks| ticks[0] < 500),
    );
}

#[test]
fn holding_troops_wait_two_rounds() {
    let entries = rounds(
        &battle(
            "",
            r#"unit: "Man", count: 1, order: HoldAndAttack"#,
            FAR_POST,
        ),
        1,
        3,
    );
    assert!((15_000..15_833).contains(&moves(&entries, FIRST)[0].0));
    let entries = rounds(
        &battle(
            "",
            r#"unit: "Archer", count: 1, at: (39, 20), order: HoldAndFire"#,
            FAR_POST,
        ),
        1,
        3,
    );
    assert_eq!(shots(&entries)[0].launched, 15_000);
}

#[test]
fn archers_advance_into_range_shoot_once_a_round_and_charge_when_their_quivers_are_empty() {
    let entries = rounds(
        &battle("", r#"unit: "Archer", count: 1, at: (30, 20)"#, FAR_POST),
        1,
        20,
    );
    let shots = shots(&entries);
    assert!(shots.len() == 12 && shots.iter().all(|shot| shot.from.distance(shot.aim) == 35));
    assert!(
        shots
            .windows(2)
            .all(|pair| pair[1].launched - pair[0].launched == ROUND)
    );
    assert!(
        entries
            .iter()
            .any(|entry| matches!(&entry.event, Event::Strike(strike) if strike.attacker == FIRST))
    );
}

#[test]
fn attackers_throw_their_javelins_on_the_way_in() {
    let fields = r#"weapons: {"Javelin": (range: Thrown(1), ammo: 2)}, units: {"Thrower": (weapons: ["Javelin"])},"#;
    let entries = rounds(
        &battle(
            fields,
            r#"unit: "Thrower", count: 1, at: (39, 20)"#,
            FAR_POST,
        ),
        1,
        6,
    );
    assert_eq!(
        shots(&entries)
            .iter()
            .map(|shot| shot.from.distance(shot.aim))
            .collect::<Vec<_>>(),
        [10, 10]
    );
}

#[test]
fn skirmishing_archers_fall_back_from_an_enemy_within_six() {
    let squad = r#"unit: "Archer", count: 1, at: (38, 20), order: FireAndKeepDistance"#;
    let entries = rounds(&battle("", squad, r#"(unit: "Post", at: (39, 20))"#), 1, 3);
    assert_eq!(shots(&entries)[0].from, Square::new(33, 20));
}

#[test]
fn guards_stay_by_their_commander_and_the_retreating_leave() {
    let entries = rounds(
        &battle(
            "",
            r#"unit: "Man", count: 1, at: (9, 0), order: GuardCommander"#,
            FAR_POST,
        ),
        1,
        5,
    );
    assert_eq!(moves(&entries, FIRST).last().unwrap().1, Square::new(2, 0));
    let entries = rounds(
        &battle(
            "",
            r#"unit: "Man", count: 1, at: (9, 9), order: Retreat"#,
            FAR_POST,
        ),
        1,
        2,
    );
    assert!(
        entries
            .iter()
            .any(|entry| entry.event == Event::Leave { unit: FIRST })
    );
}

#[test]
fn a_squad_goes_for_the_kind_of_enemy_that_it_is_told_to() {
    let defender = r#"(unit: "Post", at: (30, 20), squads: [
        (unit: "Archer", count: 2, at: (20, 5)), (unit: "Man", count: 2, at: (20, 10), edits: (traits: [Mounted])),
        (unit: "Man", count: 2, at: (20, 15), edits: (traits: [Flying])), (unit: "Man", count: 2, at: (20, 25), edits: (stats: {Size: 3})),
    ])"#;
    for (kind, squad) in [("Archers", 3), ("Cavalry", 4), ("Fliers", 5), ("Large", 6)] {
        let entries = rounds(
            &battle(
                "",
                &format!(r#"unit: "Man", count: 1, target: {kind}"#),
                defender,
            ),
            1,
            1,
        );
        assert!(
            entries.iter().any(|entry| entry.event
                == Event::Target {
                    squad: SquadId(1),
                    target: SquadId(squad)
                }),
            "{kind}"
        );
    }
}

#[test]
fn the_rearmost_of_two_enemies_is_picked_56_times_in_100() {
    let setup = battle(
        "",
        r#"unit: "Man", count: 1, target: Rearmost"#,
        r#"(unit: "Post", at: (30, 20)), (unit: "Post", at: (5, 20))"#,
    );
    let picks_rear = |seed| {
        rounds(&setup, seed, 1).iter().any(|entry| {
            entry.event
                == Event::Target {
                    squad: SquadId(1),
                    target: SquadId(3),
                }
        })
    };
    assert_share(56.0, (0..300).map(picks_rear));
}

#[test]
fn a_flier_crosses_the_field_in_half_a_round_and_rain_doubles_the_effort() {
    for (weather, fatigue) in [("Clear", 3), ("Rain", 6)] {
        let entries = rounds(
            &battle(
                &format!("weather: {weather},"),
                r#"unit: "Man", count: 1, edits: (traits: [Flying])"#,
                FAR_POST,
            ),
            1,
            1,
        );
        let [(left, _, MoveKind::Fly), (landed, square, MoveKind::Land)] =
            moves(&entries, FIRST)[..]
        else {
            panic!("no flight")
        };
        assert_eq!((landed - left, square), (3750, Square::new(68, 20)));
        assert!(entries.iter().any(|entry| matches!(entry.event, Event::Fatigue { unit: FIRST, change, source: Some(HarmSource::Ability(_)), .. } if change == fatigue)));
    }
}

#[test]
fn walkers_enter_a_fort_by_its_gate() {
    let entries = rounds(
        &battle(
            "fort: true,",
            r#"unit: "Man", count: 1, at: (30, 2)"#,
            r#"(unit: "Post", at: (25, 2))"#,
        ),
        1,
        9,
    );
    let steps = moves(&entries, FIRST);
    assert_eq!(
        steps
            .iter()
            .filter(|step| step.1.x == 47)
            .map(|step| step.1.y)
            .collect::<Vec<_>>(),
        [18]
    );
    assert_eq!(steps.last().unwrap().1.distance(Square::new(54, 2)), 1);
}

#[test]
fn a_giant_pushes_through_much_smaller_friends() {
    let setup = setup(
        r#"attacker: (commanders: [(unit: "Post", at: (0, 0), edits: (stats: {Leadership: 200}), squads: [
            (unit: "Man", count: 1, at: (19, 20), edits: (stats: {Size: 5})),
            (unit: "Man", count: 30, at: (20, 20), formation: Line, order: HoldAndAttack),
        ])]), defender: (commanders: [(unit: "Post", at: (10, 20))])"#,
    );
    let steps = moves(&rounds(&setup, 1, 1), FIRST);
    assert_eq!(
        (steps[0].1, steps[1].0 - steps[0].0),
        (Square::new(20, 20), 2 * 833)
    );
}

#[test]
fn a_script_is_followed_step_by_step_before_the_general_order() {
    let setup = setup(
        r#"attacker: (commanders: [(unit: "Archer", at: (39, 20), script: [Hold, HoldOrFire, AttackOneTurn], order: Retreat)]),
        defender: (commanders: [(unit: "Post", at: (10, 20))])"#,
    );
    let entries = rounds(&setup, 1, 12);
    let (shot, steps) = (shots(&entries)[0].launched, moves(&entries, A));
    assert_eq!(
        (shots(&entries).len(), shot / ROUND, steps[0].0 - shot),
        (1, 1, ROUND)
    );
    assert_eq!(steps.iter().map(|step| step.1.x).max(), Some(49));
    assert!(
        entries
            .iter()
            .any(|entry| entry.event == Event::Leave { unit: A })
    );
}

#[test]
fn a_commander_stays_ten_squares_behind_its_troops() {
    let setup = setup(
        r#"attacker: (commanders: [(unit: "Man", at: (5, 20), squads: [(unit: "Post", count: 1, at: (30, 20))])]),
        defender: (commanders: [(unit: "Post", at: (10, 20))])"#,
    );
    assert_eq!(
        moves(&rounds(&setup, 1, 5), A).last().unwrap().1,
        Square::new(20, 20)
    );
}

#[test]
fn troubled_minds_lose_turns_at_their_odds() {
    for (edits, condition, idle, wild) in [
        ("traits: [Stupid, Immobile]", None, 10.0, 10.0),
        (
            "afflictions: [Dementia], traits: [Immobile]",
            None,
            25.0,
            0.0,
        ),
        ("traits: [Immobile]", Some(Condition::Confused), 30.0, 20.0),
        ("traits: [Immobile]", Some(Condition::Enraged), 0.0, 50.0),
    ] {
        let squad = format!(r#"unit: "Post", count: 30, edits: ({edits})"#);
        let mut simulation = Simulation::new(&battle("", &squad, FAR_POST), 1, true);
        simulation.with(|fight| {
            condition.into_iter().for_each(|condition| {
                (1..=30).for_each(|unit| fight.inflict(UnitId(unit), condition))
            })
        });
        (0..25).for_each(|_| _ = simulation.play_round());
        let entries = simulation.take_entries();
        let rolls = entries.iter().filter_map(|entry| {
            if let Event::Chance {
                of, percent, roll, ..
            } = entry.event
            {
                Some((roll <= percent).then_some(of))
            } else {
                None
            }
        });
        assert_share(
            idle,
            rolls.clone().map(|outcome| outcome == Some(Chance::Idle)),
        );
        assert_share(
            wild,
            rolls.map(|outcome| outcome == Some(Chance::StrikeWildly)),
        );
    }
}
