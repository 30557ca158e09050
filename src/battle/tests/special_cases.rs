//! Other planes, heads, the risen, retinues, and shots that cannot miss.

use super::lab::*;
use crate::battle::*;

#[test]
fn no_wound_is_turned_back_or_shared_on_another_plane() {
    for defence in ["DamageReversal(1)", "BloodVengeance(1)", "BloodBond"] {
        for (venue, spreads) in [
            ("Province", true),
            ("Arena", true),
            ("OtherPlane", false),
            ("Void", false),
        ] {
            let mut lab = Lab::new(&format!(
                r#"venue: {venue}, units: {{"A": (hp: 99, magic_resistance: 0), "B": (hp: 99, traits: [{defence}])}},
                attacker: (commanders: [(unit: "A", at: (39, 20))]),
                defender: (commanders: [(unit: "B", at: (39, 20)), (unit: "B", at: (39, 20))])"#
            ));
            let events = lab.tries(10, |lab| _ = lab.hit(exactly(8))).concat();
            let reaches_another = events
                .iter()
                .any(|event| hurts(A)(event) || hurts(UnitId(2))(event));
            assert_eq!(reaches_another, spreads, "{defence} in {venue}");
        }
    }
}

/// How many heads can be cut off a unit, up to three, before it dies.
fn beheadings_survived(fields: &str, traits: &str) -> usize {
    let mut lab = duel_with(
        fields,
        "",
        &format!("hp: 100, traits: [AfflictionResistance(999), {traits}]"),
    );
    let survives = |_: &i32| {
        lab.with(|fight| {
            fight.hit(
                &exactly(48).of_kind(DamageKind::Slash),
                B,
                on(Location::Head),
            );
            fight.heal(B, 100);
            fight.on_field(B)
        })
    };
    (0..3).take_while(survives).count()
}

#[test]
fn only_the_last_head_is_fatal_and_not_even_that_on_another_plane() {
    assert_eq!(beheadings_survived("", ""), 0);
    assert_eq!(beheadings_survived("", "SpareHeads(1)"), 1);
    assert_eq!(beheadings_survived("venue: OtherPlane,", ""), 3);
}

#[test]
fn a_weapon_that_favours_the_head_hits_a_headless_body_six_times_in_ten() {
    let mut lab = armed(
        "length: 4, flags: [FavoursHead]",
        "attack: 99",
        "hp: 999, traits: [NoHead]",
    );
    let in_body = |event: &Event| matches!(event, Event::Wound(wound) if wound.location == Some(Location::Body));
    lab.assert_chance(60.0, Lab::strike, in_body);
}

#[test]
fn the_undying_regenerate_after_they_leave() {
    for (traits, fate, hp) in [
        ("Regeneration(10)", Presence::Fled, 100),
        ("", Presence::Dead, -40),
    ] {
        let mut lab = duel("", &format!("hp: 100, traits: [Undying(60), {traits}]"));
        lab.with(|fight| {
            fight.harm(B, 140, None, HarmSource::Exhaustion);
            fight.leave(B);
            assert_eq!((fight.position(B).presence, fight.hp(B)), (fate, hp));
        });
    }
}

#[test]
fn neither_an_immortal_nor_a_type_that_rises_as_nothing_is_raised() {
    let rises = |fields: &str| {
        let events =
            duel("", fields).events(|lab| _ = lab.hit(exactly(50).with(Flag::RaisesSlain)));
        events.iter().any(|event| matches!(event, Event::Arrive(_)))
    };
    assert!(rises("") && rises("traits: [LifeAfterDeath]"));
    for fields in [
        r#"shapes: (rises_as: "")"#,
        r#"shapes: (rises_as: ""), traits: [LifeAfterDeath]"#,
        "traits: [Immortal]",
        "traits: [Immortal, LifeAfterDeath]",
    ] {
        assert!(!rises(fields), "{fields}");
    }
}

/// A battle in which each of so many lords, all in one corner, brings 200 oxen.
fn with_oxen(venue: &str, lords: usize) -> Playback {
    let lords = r#"(unit: "Lord", at: (0, 0), order: Retreat),"#.repeat(lords);
    let fields = format!(
        r#"venue: {venue}, units: {{"Ox": (size: 6), "Lord": (size: 6, retinue: [(unit: "Ox", count: 200)])}},
        attacker: (commanders: [{lords}]), defender: (commanders: [(unit: "Man", at: (0, 0), order: Retreat)])"#
    );
    Playback::record(setup(&fields), 1)
}

#[test]
fn a_retinue_stands_anywhere_in_its_half_and_those_who_do_not_fit_are_reported() {
    let counts = |playback: &Playback| {
        let losses = &playback.outcome().unwrap().attacker;
        (losses.summoned, losses.not_placed)
    };
    assert_eq!(counts(&with_oxen("Province", 1)), (200, 0));
    // Half of an arena is 20 by 20 squares, and the two lords fill two of them.
    let crowded = with_oxen("Arena", 2);
    assert_eq!(counts(&crowded), (398, 2));
    let entries = entries(&crowded);
    let told = entries
        .iter()
        .find(|entry| matches!(entry.event, Event::NotPlaced { .. }));
    assert_eq!(
        crowded.explain(told.unwrap()).text,
        "Lord 1 calls 2 more Ox, but the field has no place for them."
    );
}

/// The shots of a seer whose gaze has these fields, at enemies who stand as `defenders` say.
fn gazes(weapon: &str, defenders: &str, rounds: usize) -> (Vec<Flight>, Vec<Event>) {
    let mut lab = Lab::new(&format!(
        r#"weather: Clear, weapons: {{"Gaze": (strength: Nothing, range: Squares(99), {weapon})}},
        units: {{"Seer": (weapons: ["Gaze"], traits: [Immobile]), "Statue": (morale: 50, traits: [Immobile]), "Runner": (hp: 999, morale: 30)}},
        attacker: (commanders: [(unit: "Seer", at: (0, 20))]), defender: (commanders: [{defenders}])"#
    ));
    let events = lab.events(|lab| (0..rounds).for_each(|_| _ = lab.0.play_round()));
    let flights = events.iter().filter_map(|event| match event {
        Event::Launch(flight) => Some(Flight::clone(flight)),
        _ => None,
    });
    (flights.collect(), events)
}

#[test]
fn from_precision_75_a_shot_lands_at_once_and_so_finds_a_walking_man() {
    let runner = r#"(unit: "Runner", at: (0, 20), order: Attack)"#;
    let (shots, events) = gazes("attack: 65, flags: [IgnoresShields]", runner, 3);
    assert!(shots.len() >= 3 && shots.iter().all(|shot| shot.lands == shot.launched));
    assert_eq!(wounds(&events).count(), shots.len());
    let (shots, _) = gazes("attack: 64", runner, 1);
    assert_eq!(
        shots[0].lands - shots[0].launched,
        50 * shots[0].from.distance(shots[0].to) as Tick
    );
}

#[test]
fn a_shooter_passes_over_those_whom_it_cannot_affect_or_has_disabled() {
    let defenders = r#"(unit: "Statue", at: (39, 20)), (unit: "Post", at: (30, 20)), (unit: "Post", at: (20, 20))"#;
    let weapon =
        "attack: 99, damage: 99, effect: Paralyse, flags: [IgnoresShields, SparesMindless]";
    let (shots, _) = gazes(weapon, defenders, 3);
    let columns: Vec<_> = shots.iter().take(3).map(|shot| shot.aim.x).collect();
    // With nobody better left in range, it shoots at the closest after all.
    assert_eq!(columns, [49, 59, 40]);
}
