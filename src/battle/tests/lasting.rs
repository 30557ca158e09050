//! Conditions from round to round: their harm, their ends and the escapes from them.

use super::lab::*;
use crate::battle::*;

fn suffering(fields: &str, target: &str, condition: Condition) -> Lab {
    let mut lab = duel_with(fields, "", target);
    lab.with(|fight| fight.inflict(B, condition));
    lab
}

fn lost_in_a_round(lab: &mut Lab) -> i32 {
    let before = lab.with(|fight| fight.hp(B));
    lab.next_round();
    before - lab.with(|fight| fight.hp(B))
}

#[test]
fn regeneration_heals_its_share_rounded_up_but_granted_needs_a_living_body() {
    let mut lab = duel("", "hp: 35, traits: [Regeneration(10)]");
    lab.with(|fight| fight.health_mut(B).hp = 30);
    assert_eq!([(); 3].map(|()| lost_in_a_round(&mut lab)), [-4, -1, 0]);

    let mut lab = duel("", "traits: [Inanimate]");
    lab.with(|fight| {
        fight.grant(
            B,
            &Boon {
                name: "Balm".into(),
                traits: vec![Trait::Regeneration(10)],
            }
            .into(),
        )
    });
    assert!(!lab.profile(B).has(Ability::Regeneration));
}

#[test]
fn poison_leaves_its_pool_a_tenth_at_a_time() {
    let mut lab = duel("", "hp: 100");
    lab.hit(Blow {
        effect: Effect::Poison,
        ..exactly(13)
    });
    assert_eq!(
        [(); 13].map(|()| lost_in_a_round(&mut lab)),
        [2, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0]
    );
    assert!(!lab.with(|fight| fight.is(B, Condition::Poisoned)));
}

#[test]
fn each_condition_ends_at_its_own_odds() {
    use Condition::*;
    // From the table of a roll of two open dice, which starts at 2.
    let above = |needed: usize| {
        100.0
            - [
                2.7778, 5.5556, 8.3333, 11.1111, 13.8889, 12.0370, 10.1852, 8.3333, 6.4815, 4.6296,
                3.9352,
            ][..needed - 1]
                .iter()
                .sum::<f64>()
    };
    for (fields, target, condition, percent) in [
        (
            "scales: (heat: -2),",
            "traits: [FireResistance(3)]",
            Burning,
            38.0,
        ),
        ("weather: Rain,", "", Burning, 100.0),
        (
            "scales: (heat: -2),",
            "traits: [ColdResistance(3)]",
            Frozen,
            40.0,
        ),
        ("scales: (heat: 2),", "", Frozen, 25.0),
        ("", "traits: [Regeneration(10)]", Bleeding, 20.0),
        ("", "", Asleep, 10.0),
        ("", "", Festering, 20.0),
        ("", "traits: [Undead]", Festering, 0.0),
        ("", "", Webbed, above(12)),
        ("", "", Slimed, above(12)),
        ("", "", Netted, above(10)),
        ("", "strength: 15", EarthGripped, above(8)),
        (
            "terrain: Forest, scales: (growth: 1),",
            "",
            Entangled,
            above(11),
        ),
        ("", "magic_resistance: 14", Fettered, above(6)),
        ("", "magic_resistance: 14", Desiccated, above(8)),
        ("", "morale: 14", FireBound, above(7)),
        ("", "strength: 14", Encased, above(7)),
        ("", "strength: 0, traits: [Teleport]", Webbed, 100.0),
    ] {
        let trials = suffering(fields, &format!("hp: 900, {target}"), condition)
            .tries(1500, Lab::next_round);
        assert_share(
            percent,
            trials
                .iter()
                .map(|events| events.iter().any(loses(condition))),
        );
    }
}

#[test]
fn bleeding_takes_a_twentieth_and_ten_fatigue() {
    let trials = suffering("", "hp: 25", Condition::Bleeding).trials(Lab::next_round);
    assert_share(
        25.0,
        trials.iter().map(|events| {
            events
                .iter()
                .any(|event| matches!(event, Event::Hurt(hurt) if hurt.amount == 2))
        }),
    );
    assert_share(
        100.0,
        trials.iter().map(|events| {
            events
                .iter()
                .any(|event| matches!(event, Event::Fatigue { change: 10, .. }))
        }),
    );
    assert!(!trials.concat().iter().any(|event| matches!(
        event,
        Event::Chance {
            of: Chance::Affliction,
            ..
        }
    )));
}

#[test]
fn decay_harms_only_past_a_lifes_span() {
    let mut lab = suffering("", "age: (years: 38, span: 50)", Condition::Decaying);
    assert_eq!([(); 4].map(|()| lost_in_a_round(&mut lab)), [0, 0, 1, 1]);
}

#[test]
fn the_wrong_element_takes_a_tenth_of_its_monthly_toll_each_round() {
    assert_eq!(
        lost_in_a_round(&mut duel("", "hp: 100, traits: [LandDamage(20)]")),
        2
    );
}

#[test]
fn stone_wears_off_with_a_roll_to_live() {
    let mut lab = suffering("", "", Condition::Petrified);
    assert_eq!(lab.profile(B).body, 20);
    let trials = lab.tries(150, |lab| (0..118).for_each(|_| lab.0.pulse()));
    assert_share(
        62.3907,
        trials.iter().map(|events| events.iter().any(dies(B))),
    );
    assert!(
        !suffering("", "traits: [StoneBeing]", Condition::Petrified)
            .with(|fight| fight.is(B, Condition::Petrified))
    );
}

#[test]
fn wounds_run_their_course_off_the_field() {
    for (poison, fate) in [(9, Presence::Fled), (10, Presence::Dead)] {
        let mut lab = duel("", "");
        lab.hit(Blow {
            effect: Effect::Poison,
            ..exactly(poison)
        });
        lab.with(|fight| fight.leave(B));
        assert_eq!(lab.with(|fight| fight.position(B).presence), fate);
    }
}

#[test]
fn the_undying_fight_below_zero_and_fall_when_they_stop() {
    let mut lab = duel("", "traits: [Undying(2)]");
    lab.hit(exactly(12));
    assert_eq!(lab.with(|fight| (fight.hp(B), fight.stands(B))), (-2, true));
    lab.assert_chance(100.0, |lab| _ = lab.hit(exactly(1)), dies(B));
    lab.assert_chance(100.0, |lab| lab.with(|fight| fight.leave(B)), dies(B));
}
