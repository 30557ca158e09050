//! Morale checks, fear, the rout of armies and the turn limits.

use super::lab::*;
use crate::battle::*;

const SQUAD: SquadId = SquadId(2);

/// The defender has a commander of 999 hit points, `B`, and a squad of twenty after it.
fn squad(fields: &str) -> Lab {
    Lab::new(&format!(
        r#"attacker: (commanders: [(unit: "Post")]),
        defender: (commanders: [(unit: "Post", edits: (stats: {{Leadership: 40}}), squads: [(count: 20, {fields})])])"#
    ))
}

fn kill(lab: &mut Lab, units: std::ops::Range<u32>) {
    lab.with(|fight| units.for_each(|unit| fight.kill(UnitId(unit), None, HarmSource::Exhaustion)));
}

fn routs(event: &Event) -> bool {
    matches!(event, Event::Rout(rout) if rout.squad.is_some())
}

fn trigger(lab: &mut Lab) -> Option<MoraleTrigger> {
    lab.events(Lab::next_round).iter().find_map(|event| {
        if let Event::Morale(check) = event {
            Some(check.trigger)
        } else {
            None
        }
    })
}

fn army_rout(lab: &mut Lab) -> Option<RoutCause> {
    lab.events(Lab::next_round)
        .iter()
        .find_map(|event| match event {
            Event::Rout(rout) if rout.squad.is_none() => Some(rout.cause),
            _ => None,
        })
}

#[test]
fn twelve_of_twenty_with_morale_ten_rout_just_over_half_the_time() {
    let mut lab = squad(r#"unit: "Man""#);
    kill(&mut lab, 2..10);
    assert_share(
        54.2274,
        lab.tries(1500, Lab::next_round)
            .iter()
            .map(|events| events.iter().any(routs)),
    );
}

#[test]
fn a_squad_checks_only_with_a_fifth_lost_and_trouble_for_half_of_the_rest() {
    for (dead, expected) in [(6, None), (7, Some(MoraleTrigger::HeavyLosses))] {
        let mut lab = squad(r#"unit: "Man""#);
        kill(&mut lab, 2..2 + dead);
        assert_eq!(trigger(&mut lab), expected);
    }
    let mut lab = squad(r#"unit: "Man""#);
    lab.with(|fight| {
        (2..22).for_each(|unit| fight.harm(UnitId(unit), 2, None, HarmSource::Exhaustion))
    });
    assert_eq!(trigger(&mut lab), None);
}

#[test]
fn ten_frights_force_a_check_at_plus_four_and_dread_halves_each_round() {
    let frighten = |lab: &mut Lab, times| {
        lab.with(|fight| {
            (0..times).for_each(|_| {
                _ = fight.hit(
                    &Blow {
                        effect: Effect::Fear,
                        ..blow(0)
                    },
                    UnitId(2),
                    Contact::AREA,
                )
            })
        })
    };
    let morale = |lab: &mut Lab| lab.with(|fight| fight.morale_of(UnitId(2)).value());
    let mut lab = squad(r#"unit: "Man""#);
    frighten(&mut lab, 9);
    assert_eq!(
        (morale(&mut lab), trigger(&mut lab), morale(&mut lab)),
        (5, None, 8)
    );
    frighten(&mut lab, 1);
    let events = lab.events(Lab::next_round);
    // The mean of nineteen tens and a seven, five for no losses, and the four.
    assert!(events.iter().any(|event| matches!(event, Event::Morale(check) if check.trigger == MoraleTrigger::Fear && check.morale.value() == 9 + 5 + 4)));
}

#[test]
fn every_squad_checks_once_the_army_is_at_half_and_all_rout_at_a_quarter() {
    let mut lab = squad(r#"unit: "Man""#);
    lab.with(|fight| fight.health_mut(B).hp = 400);
    assert_eq!(trigger(&mut lab), None);
    lab.with(|fight| fight.health_mut(B).hp = 399);
    assert_eq!(trigger(&mut lab), Some(MoraleTrigger::ArmyAtHalf));
    lab.with(|fight| fight.health_mut(B).hp = 99);
    assert_eq!(
        army_rout(&mut lab),
        Some(RoutCause::ArmyBroken {
            strength: 299,
            reference: 1199
        })
    );
    assert!(lab.with(|fight| fight.is(B, Condition::Routing)));
}

#[test]
fn a_wounded_commander_checks_at_plus_five() {
    let mut lab = duel("", "hp: 100");
    lab.with(|fight| fight.harm(B, 19, None, HarmSource::Exhaustion));
    lab.assert_chance(0.0, Lab::next_round, routs);
    lab.with(|fight| fight.harm(B, 1, None, HarmSource::Exhaustion));
    lab.assert_chance(37.6093, Lab::next_round, routs);
}

#[test]
fn the_fearless_make_no_checks() {
    let mut lab = squad(r#"unit: "Man", edits: (stats: {Morale: 30})"#);
    kill(&mut lab, 2..20);
    assert_eq!(trigger(&mut lab), None);
}

#[test]
fn leadership_standards_formation_and_company_change_morale() {
    for (leadership, squads, fields, morale) in [
        (39, 1, "", 9),
        (40, 2, "", 10),
        (40, 3, "", 9),
        (80, 3, "", 11),
        (160, 5, "", 13),
        (40, 1, "formation: Skirmish", 9),
        (
            40,
            1,
            "formation: Skirmish, edits: (traits: [Skirmisher, Standard(2)])",
            12,
        ),
        (40, 1, r#"with: [("Corpse", 1)]"#, 9),
    ] {
        let squads = format!(r#"(unit: "Man", count: 1, {fields}),"#).repeat(squads);
        let mut lab = Lab::new(&format!(
            r#"attacker: (commanders: [(unit: "Post", edits: (stats: {{Leadership: {leadership}}}), squads: [{squads}])]), defender: (commanders: [(unit: "Man")])"#
        ));
        assert_eq!(
            lab.with(|fight| fight.morale_of(UnitId(1)).value()),
            morale,
            "{leadership} {squads}"
        );
    }
}

#[test]
fn slaves_count_half_militia_a_quarter_and_a_retinue_no_more_than_its_master() {
    let mut lab = Lab::new(
        r#"units: {"Lord": (retinue: [(unit: "Man", count: 10)])},
        attacker: (commanders: [(unit: "Lord")]),
        defender: (nation: "Realm", province_defence: 1, commanders: [(unit: "Man", edits: (stats: {Hp: 11}, traits: [Slave]))])"#,
    );
    assert_eq!(
        lab.with(|fight| fight
            .morale
            .armies
            .map(|army| (army.strength, army.reference))),
        [(110, 20), (6 + 3 + 3, 12)]
    );
}

#[test]
fn an_army_routs_with_its_last_commander() {
    let mut lab = squad(r#"unit: "Post""#);
    kill(&mut lab, 1..2);
    assert_eq!(army_rout(&mut lab), Some(RoutCause::NoCommander));
}

#[test]
fn without_their_kind_of_leader_the_undead_rout_and_the_mindless_dissolve() {
    let mut lab = Lab::new(
        r#"attacker: (commanders: [(unit: "Post")]),
        defender: (commanders: [
            (unit: "Man", edits: (stats: {UndeadLeadership: 9}), squads: [(unit: "Corpse", count: 1), (unit: "Man", count: 1, edits: (traits: [Undead]))]),
            (unit: "Post", edits: (stats: {UndeadLeadership: 0})),
        ])"#,
    );
    kill(&mut lab, 1..2);
    lab.next_round();
    assert!(lab.with(|fight| fight.is(UnitId(2), Condition::Dissolving)
        && !fight.is(UnitId(2), Condition::Routing)
        && fight.is(UnitId(3), Condition::Routing)));
    lab.assert_chance(100.0 / 3.0, Lab::next_round, dies(UnitId(2)));
    assert!(lab.with(|fight| !fight.squads[SQUAD].routed));
}

#[test]
fn the_attacker_routs_after_round_90_the_defender_after_110_and_all_die_after_150() {
    let playback = Playback::record(
        setup(
            r#"attacker: (commanders: [(unit: "Post")]), defender: (commanders: [(unit: "Post")])"#,
        ),
        1,
    );
    let routs: Vec<_> = entries(&playback)
        .iter()
        .filter_map(|entry| {
            if let Event::Rout(rout) = &entry.event {
                Some((rout.side, entry.round()))
            } else {
                None
            }
        })
        .collect();
    assert_eq!(routs, [(Side::Attacker, 91), (Side::Defender, 111)]);
    let outcome = playback.outcome().unwrap();
    assert_eq!(
        (
            outcome.rounds,
            outcome.winner,
            outcome.attacker.dead,
            outcome.defender.dead
        ),
        (150, Side::Defender, 1, 1)
    );
}

#[test]
fn those_who_flee_an_assassin_or_a_falling_fort_die() {
    for (fields, dead) in [("", 0), ("fort: true,", 1), ("assassination: true,", 1)] {
        let level = format!(
            r#"{fields} attacker: (commanders: [(unit: "Post")]), defender: (commanders: [(unit: "Man", order: Retreat)])"#
        );
        let outcome = fight(&setup(&level), 1);
        assert_eq!(
            (outcome.winner, outcome.defender.dead, outcome.defender.fled),
            (Side::Attacker, dead, 1 - dead),
            "{fields}"
        );
    }
}
