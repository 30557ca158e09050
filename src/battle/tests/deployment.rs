//! The field's size, formations, placement, province defence, bodyguards and natural weather.

use std::collections::{BTreeMap, BTreeSet};

use super::lab::*;
use crate::battle::*;
use crate::dice::Dice;

fn deployed(squads: &str) -> Deployment {
    let army = format!(
        r#"(commanders: [(unit: "Post", edits: (stats: {{Leadership: 9999}}), squads: [{squads}])])"#
    );
    setup(&format!("attacker: {army}, defender: {army}"))
        .deployment
        .clone()
}

/// The squares of the attacker's first squad, each with its number of units.
fn squares(deployment: &Deployment) -> BTreeMap<(i32, i32), i32> {
    let mut squares = BTreeMap::new();
    for start in deployment
        .units
        .iter()
        .filter(|start| start.squad == SquadId(1))
    {
        *squares.entry(start.square.xy()).or_default() += 1;
    }
    squares
}

#[test]
fn the_field_grows_with_the_armies_up_to_198() {
    let measure = |bulk| (Field::for_bulk(bulk).length, Field::for_bulk(bulk).width);
    assert_eq!(
        [4800, 4801, 10_000, 99_000].map(measure),
        [(80, 40), (80, 41), (100, 61), (198, 198)]
    );
    // Size 4 counts as 6.
    let field = deployed(r#"(unit: "Man", count: 833, edits: (stats: {Size: 4}))"#).field;
    assert_eq!((field.length, field.width), (100, 61));
}

#[test]
fn the_zones_mirror_each_other() {
    assert_eq!(
        Side::ARMIES.map(|side| Field::STANDARD.zone(side)),
        [(10..=31, 4..=35), (48..=69, 4..=35)]
    );
    let deployment = deployed(r#"(unit: "Man", count: 3, at: (25, 7))"#);
    let starts: Vec<_> = deployment
        .units
        .iter()
        .map(|start| start.square.xy())
        .collect();
    assert_eq!(
        starts,
        [
            (21, 7),
            (25, 7),
            (25, 7),
            (25, 7),
            (58, 7),
            (54, 7),
            (54, 7),
            (54, 7)
        ]
    );
}

#[test]
fn thirty_six_men_take_the_shape_of_their_formation() {
    for (formation, ranks, files) in [
        ("Box", 3, 4),
        ("Line", 1, 12),
        ("DoubleLine", 2, 6),
        ("SparseLine", 1, 23),
        ("Skirmish", 3, 8),
    ] {
        let squares = squares(&deployed(&format!(
            r#"(unit: "Man", count: 36, at: (25, 20), formation: {formation})"#
        )));
        let span = |along: fn(&(i32, i32)) -> i32| {
            squares.keys().map(along).max().unwrap() - squares.keys().map(along).min().unwrap() + 1
        };
        assert_eq!(
            (
                squares.len(),
                span(|square| square.0),
                span(|square| square.1)
            ),
            (12, ranks, files),
            "{formation}"
        );
        assert_eq!(squares.keys().map(|square| square.0).max(), Some(25));
    }
}

#[test]
fn formation_fighters_pack_tighter() {
    assert_eq!(
        squares(&deployed(
            r#"(unit: "Man", count: 12, edits: (traits: [FormationFighter(2)]))"#
        ))
        .len(),
        2
    );
}

#[test]
fn an_army_that_overflows_its_place_stays_in_its_half_with_no_square_overfull() {
    let deployment = deployed(&r#"(unit: "Man", count: 900, at: (39, 0)),"#.repeat(5));
    let mut squares = BTreeMap::<_, Vec<Side>>::new();
    for start in &deployment.units {
        squares
            .entry(start.square)
            .or_default()
            .push(deployment.squads[start.squad.0 as usize].party.side);
    }
    let field = deployment.field;
    assert_eq!(deployment.units.len(), 9002);
    assert!(squares.iter().all(|(square, sides)| sides.len() <= 3
        && field.contains(*square)
        && field.column(sides[0], square.x.into()) < field.length / 2));
}

#[test]
fn the_nearest_of_a_set_of_squares_is_the_one_that_a_full_search_finds() {
    let (field, mut dice) = (Field::for_bulk(99_000), Dice::new(1));
    let mut anywhere = || Square::new(dice.range(0..=197), dice.range(0..=197));
    for count in [1, 3, 40, 2000] {
        let (members, mut set): (Vec<_>, _) = (
            (0..count).map(|_| anywhere()).collect(),
            Squares::new(field),
        );
        members.iter().for_each(|&square| set.insert(square));
        for from in (0..100).map(|_| anywhere()) {
            let rank = |to: &Square| (from.distance_squared(*to), to.x.abs_diff(from.x), *to);
            assert_eq!(set.nearest(from), members.iter().copied().min_by_key(rank));
        }
    }
}

#[test]
fn province_defence_fields_a_troop_a_level_and_two_from_twenty() {
    for (level, units) in [(1, 2), (19, 20), (20, 23), (25, 33)] {
        let setup = setup(&format!(
            r#"attacker: (commanders: [(unit: "Man")]), defender: (nation: "Realm", province_defence: {level})"#
        ));
        assert_eq!(setup.deployment.count(Side::Defender), units);
    }
}

#[test]
fn each_of_five_bodyguards_is_at_hand_by_chance_on_a_small_field() {
    for (guard, assassin, percent) in [
        ("", "", 50.0),
        ("Bodyguard(3)", "Patience(1)", 70.0),
        ("Bodyguard(9)", "", 95.0),
    ] {
        let setup = setup(&format!(
            r#"assassination: true, attacker: (commanders: [(unit: "Man", edits: (traits: [{assassin}]))]),
            defender: (commanders: [(unit: "Man", squads: [(unit: "Man", count: 9, order: GuardCommander, edits: (traits: [{guard}])), (unit: "Man", count: 9)])])"#
        ));
        let runs: Vec<_> = (0..400)
            .map(|seed| Deployment::ambush(&setup, &mut Dice::new(seed)))
            .collect();
        assert_share(
            percent,
            runs.iter()
                .flat_map(|run| (1..=5).map(|guard| run.count(Side::Defender) > guard)),
        );
        assert_eq!(
            runs.iter()
                .map(|run| (run.field.length, run.field.width))
                .collect::<BTreeSet<_>>(),
            (22..=33).map(|length| (length, 16)).collect()
        );
    }
}

#[test]
fn weather_is_rolled_from_the_scales() {
    for (fields, weather, percent) in [
        ("scales: (heat: -2),", Weather::Snow, 30.0),
        ("scales: (heat: 2, growth: 3),", Weather::Rain, 20.0),
        ("scales: (heat: 3, growth: 3),", Weather::Clear, 100.0),
        ("scales: (heat: -3), terrain: Cave,", Weather::Clear, 100.0),
    ] {
        let setup = setup(&format!(
            r#"{fields} attacker: (commanders: [(unit: "Man")]), defender: (commanders: [(unit: "Man")])"#
        ));
        assert_share(
            percent,
            (0..400).map(|seed| {
                Simulation::new(&setup, seed, false).with(|fight| *fight.weather) == weather
            }),
        );
    }
}

#[test]
fn any_number_of_squads_is_spread_over_the_zone() {
    let squads = r#"(unit: "Man", count: 1),"#.repeat(750);
    let army = format!(r#"(commanders: [(unit: "Man")], squads: [{squads}])"#);
    let deployment = &setup(&format!("attacker: {army}, defender: {army}")).deployment;
    for start in &deployment.units {
        let side = deployment.squads[start.squad.0 as usize].party.side;
        let (columns, rows) = deployment.field.zone(side);
        let (x, y) = start.square.xy();
        assert!(columns.contains(&x) && rows.contains(&y), "{x}, {y}");
    }
}

/// For each side, the foremost and hindmost columns of each of its squads, counted from its own edge.
fn columns(army: &str) -> [Vec<(i32, i32)>; 2] {
    let deployment = &setup(&format!("attacker: {army}, defender: {army}")).deployment;
    Side::ARMIES.map(|side| {
        let own = (0..).map(SquadId).zip(&deployment.squads);
        let span = |(squad, _)| {
            let units = deployment.units.iter().filter(|unit| unit.squad == squad);
            let columns = units.map(|unit| deployment.field.column(side, unit.square.x.into()));
            (columns.clone().max().unwrap(), columns.min().unwrap())
        };
        own.filter(|(_, plan)| plan.party.side == side)
            .map(span)
            .collect()
    })
}

#[test]
fn those_with_no_square_who_keep_out_of_the_melee_stand_behind_a_placed_squad() {
    for column in [31, 22, 10, 7] {
        let army = format!(
            r#"(commanders: [
                (unit: "Post", squads: [(unit: "Man", count: 9, at: ({column}, 20))]),
                (unit: "Post"),
                (unit: "Post", squads: [(unit: "Man", count: 3, order: GuardCommander)]),
            ], squads: [(unit: "Man", count: 3, order: Fire)])"#
        );
        for squads in columns(&army) {
            let [_, soldiers, mage, guarded_mage, guards, archers] = squads[..] else {
                panic!("{squads:?}")
            };
            assert_eq!(soldiers.0, column);
            for (front, _) in [mage, guarded_mage, guards, archers] {
                assert!(front < column, "{squads:?}");
            }
        }
    }
}

#[test]
fn placing_a_squad_where_it_stood_leaves_a_lone_commander_where_it_stood() {
    let army = |at| {
        let squad = format!(r#"(unit: "Man", count: 9, {at})"#);
        format!(r#"(commanders: [(unit: "Post", squads: [{squad}]), (unit: "Post")])"#)
    };
    assert_eq!(columns(&army("")), columns(&army("at: (31, 20)")));
}
