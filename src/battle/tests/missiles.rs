//! Deviation, the missile hit roll, walls, areas, auras and clouds.

use std::collections::BTreeSet;

use super::lab::*;
use crate::battle::*;
use crate::set::Set;

fn flights(fields: &str, precision: i32, distance: i32, range: i32) -> Vec<Option<Flight>> {
    let mut lab = duel_with(fields, &format!("precision: {precision}"), "");
    let trials = lab.trials(|lab| {
        _ = lab.with(|fight| {
            fight.aim(
                A,
                &blow(0),
                fight.square(A).offset((distance, 0)),
                Accuracy::Aimed(0),
                range,
            )
        })
    });
    let launch = |event| {
        if let Event::Launch(flight) = event {
            Some(*flight)
        } else {
            None
        }
    };
    trials
        .into_iter()
        .map(|events| events.into_iter().find_map(launch))
        .collect()
}

#[test]
fn precision_ten_at_twenty_squares_strays_two_or_three_steps() {
    let flights: Vec<_> = flights("", 10, 20, 99).into_iter().flatten().collect();
    assert_share(6.0, flights.iter().map(|flight| flight.fumble_roll <= 6));
    let steady = flights.iter().filter(|flight| flight.fumble_roll > 6);
    assert_share(
        100.0,
        steady
            .clone()
            .map(|flight| (2..=3).contains(&flight.strays)),
    );
    assert_share(50.0, steady.clone().map(|flight| flight.strays == 2));
    // Two steps cancel on an axis one time in three.
    assert_share(
        100.0 / 9.0,
        steady
            .filter(|flight| flight.strays == 2)
            .map(|flight| flight.to == flight.aim),
    );
    assert!(
        flights
            .iter()
            .filter(|flight| (3..=6).contains(&flight.fumble_roll))
            .all(|flight| flight.strays == 5)
    );
    assert!(flights.iter().all(
        |flight| flight.lands - flight.launched == 50 * flight.from.distance(flight.to) as u32
    ));
}

#[test]
fn precision_over_ten_counts_double_and_seventy_five_never_strays() {
    let strays = |precision, distance| {
        flights("", precision, distance, 99)
            .into_iter()
            .flatten()
            .any(|flight| flight.fumble_roll > 6 && flight.strays > 0)
    };
    assert_eq!([strays(15, 8), strays(15, 9)], [false, true]);
    assert!(
        flights("", 75, 39, 99)
            .into_iter()
            .flatten()
            .all(|flight| flight.to == flight.aim)
    );
}

#[test]
fn a_shot_never_lands_more_than_two_beyond_its_range() {
    assert_eq!(
        flights("", 3, 20, 20)
            .into_iter()
            .flatten()
            .map(|flight| flight.from.distance(flight.to))
            .max(),
        Some(22)
    );
}

#[test]
fn a_storm_takes_half_of_all_mundane_shots() {
    assert_share(
        50.0,
        flights("weather: Storm,", 10, 5, 99)
            .iter()
            .map(Option::is_none),
    );
}

fn shoot_at_a_full_square(target: &str, flags: Set<Flag>) -> Vec<Hit> {
    let trials = duel("", &format!("size: 6, {target}")).trials(|lab| {
        _ = lab.with(|fight| fight.missile_target(&Blow { flags, ..blow(0) }, fight.square(B)))
    });
    trials
        .concat()
        .iter()
        .filter_map(|event| {
            if let Event::MissileRoll(roll) = event {
                Some(roll.hit)
            } else {
                None
            }
        })
        .collect()
}

#[test]
fn four_arrows_in_five_hit_a_full_square_and_a_shield_stops_most() {
    let hits = shoot_at_a_full_square(r#"armour: ["Shield"]"#, Set::EMPTY);
    assert_share(81.6084, hits.iter().map(|&hit| hit != Hit::Miss));
    assert_share(23.7204, hits.iter().map(|&hit| hit == Hit::Clean));
}

#[test]
fn magic_flails_and_air_shields_change_the_hit_roll() {
    let clean = |target: &str, flags: Set<Flag>| {
        shoot_at_a_full_square(target, flags)
            .into_iter()
            .map(|hit| hit == Hit::Clean)
    };
    assert_share(89.1966, clean("", [Flag::Magic].into()));
    assert_share(
        81.6084,
        clean(r#"armour: ["Shield"]"#, [Flag::Flail].into()),
    );
    assert_share(81.6084 * 0.2, clean("traits: [AirShield(80)]", Set::EMPTY));
    assert_share(
        100.0,
        clean(
            r#"armour: ["Shield"], traits: [AirShield(80)]"#,
            [Flag::IgnoresShields].into(),
        ),
    );
}

#[test]
fn a_wall_parries_ten_and_protects_thirty() {
    let mut lab = Lab::new(
        r#"fort: true, attacker: (commanders: [(unit: "Man")]), defender: (commanders: [(unit: "Man", squads: [(unit: "Archer", count: 3)])])"#,
    );
    let square = lab.with(|fight| fight.square(UnitId(2)));
    assert!(square.x == 47 && lab.with(|fight| fight.field().is_wall(square)));
    for (blow, protection) in [(blow(0), 30), (blow(0).with(Flag::ArmourPiercing), 15)] {
        let contacts: Vec<_> = (0..4000)
            .map(|_| lab.with(|fight| fight.missile_target(&blow, square)))
            .collect();
        assert_share(
            14.1480,
            contacts
                .iter()
                .map(|hit| hit.is_some_and(|(_, contact)| contact.shield.is_none())),
        );
        assert!(
            contacts
                .iter()
                .flatten()
                .all(|(_, contact)| contact.shield.is_none_or(|shield| shield == protection))
        );
    }
}

#[test]
fn an_area_is_so_many_touching_squares_from_its_origin() {
    let mut lab = duel("", "");
    for origin in [Square::new(0, 0), Square::new(40, 20)] {
        let squares = lab.with(|fight| fight.area(origin, 25));
        assert_eq!(
            (squares[0], squares.iter().collect::<BTreeSet<_>>().len()),
            (origin, 25)
        );
        assert!((1..25).all(|n| {
            Field::STANDARD.contains(squares[n])
                && squares[..n]
                    .iter()
                    .any(|near| near.distance(squares[n]) == 1)
        }));
    }
}

#[test]
fn an_aura_strikes_its_value_in_squares_a_round() {
    // One pulse, and one of nine squares.
    let percent = |value: f64| 100.0 * 320.0 * value / 7500.0 / 9.0;
    let scorched = |event: &Event| matches!(event, Event::Wound(wound) if wound.target == B && wound.damage.value() == 3);
    duel("traits: [HeatAura(20)]", "").assert_chance(percent(20.0), |lab| lab.0.pulse(), scorched);
    duel_with("weather: Rain,", "traits: [HeatAura(20)]", "").assert_chance(
        percent(10.0),
        |lab| lab.0.pulse(),
        scorched,
    );
    duel("traits: [Fear(20)]", "").assert_chance(
        percent(20.0),
        |lab| lab.0.pulse(),
        |event| matches!(event, Event::Frightened { .. }),
    );
}

#[test]
fn a_cloud_deals_a_third_three_times_a_round_and_lingering_heat_all_twice() {
    let post = "hp: 900, traits: [Immobile, NoArms]";
    let mut lab = duel(post, post);
    lab.with(|fight| {
        fight.add_cloud(blow(7), vec![fight.square(B)], 2);
        fight.add_lingering(blow(5), vec![fight.square(B)]);
    });
    let events = lab.events(|lab| (0..4).for_each(|_| _ = lab.0.play_round()));
    let count = |amount| {
        wounds(&events)
            .filter(|wound| wound.damage.value() == amount)
            .count()
    };
    assert_eq!([count(3), count(5)], [6, 2]);
}

#[test]
fn bonds_leave_a_quarter_of_the_parry_against_missiles_too() {
    let mut lab = duel("", r#"armour: ["Shield"]"#);
    lab.with(|fight| fight.inflict(B, Condition::Webbed));
    let events =
        lab.events(|lab| _ = lab.with(|fight| fight.missile_target(&blow(0), fight.square(B))));
    assert!(
        matches!(&events[..], [Event::MissileRoll(roll)] if roll.parry == 2),
        "{events:?}"
    );
}

#[test]
fn a_vast_area_has_all_its_squares_even_in_a_corner() {
    let mut lab = duel("", "");
    for (origin, count) in [(Square::new(0, 0), 1000), (Square::new(40, 20), 201)] {
        let squares: BTreeSet<_> = lab
            .with(|fight| fight.area(origin, count))
            .into_iter()
            .collect();
        assert_eq!(squares.len(), count as usize);
        assert!(
            squares
                .iter()
                .all(|&square| Field::STANDARD.contains(square))
        );
    }
}
