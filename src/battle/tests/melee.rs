//! Hit rolls, shields, hit zones, repel, harassment, charge, awe and trampling.

use super::lab::*;
use crate::battle::*;

const STURDY: &str = "hp: 900";

fn lands(wanted: Hit) -> impl Fn(&Event) -> bool {
    move |event| matches!(event, Event::Strike(strike) if strike.hit == wanted)
}

fn strikes_at_all(event: &Event) -> bool {
    matches!(event, Event::Strike(_))
}

#[test]
fn the_defender_wins_a_tie() {
    armed("", "", STURDY).assert_chance(45.7726, Lab::strike, lands(Hit::Clean));
    armed("attack: 3", "", STURDY).assert_chance(69.8332, Lab::strike, lands(Hit::Clean));
}

#[test]
fn a_hit_within_the_parry_meets_the_shield() {
    // The shield's weight takes 1 off defence 11.
    let mut lab = armed("", "", r#"hp: 900, defence: 11, armour: ["Shield"]"#);
    let events = lab.trials(Lab::strike);
    assert_share(
        45.7726 - 18.3916,
        events
            .iter()
            .map(|events| events.iter().any(lands(Hit::Shield))),
    );
    let blocked = events
        .iter()
        .filter(|events| events.iter().any(lands(Hit::Shield)));
    assert!(
        blocked
            .flat_map(|events| wounds(events))
            .all(|wound| wound.protection.value() == 16)
    );
}

#[test]
fn a_flail_has_two_more_attack_against_a_shield() {
    let attack = |target: &str| {
        strikes(&armed("flags: [Flail]", "", target).events(Lab::strike))
            .next()
            .unwrap()
            .attack
            .value()
    };
    assert_eq!([attack(r#"armour: ["Shield"]"#), attack("")], [12, 10]);
}

#[test]
fn fatigue_takes_a_twentieth_off_attack_and_a_tenth_off_defence() {
    let mut lab = armed("", "", "");
    lab.with(|fight| [A, B].map(|unit| fight.tire(unit, 59, HarmSource::Exhaustion)));
    let events = lab.events(Lab::strike);
    let strike = strikes(&events).next().unwrap();
    assert_eq!((strike.attack.value(), strike.defence.value()), (8, 5));
}

#[test]
fn bonds_quarter_defence_and_parry_and_sleep_removes_them() {
    for (condition, defence, parry) in [
        (Condition::Webbed, 4, 1),
        (Condition::Stunned, 4, 1),
        (Condition::Asleep, 0, 0),
        (Condition::Routing, 12, 4),
    ] {
        let (score, left) = duel("", r#"defence: 17, armour: ["Shield"]"#).with(|fight| {
            fight.inflict(B, condition);
            fight.defence_of(B)
        });
        assert_eq!((score.value(), left), (defence, parry), "{condition:?}");
    }
}

#[test]
fn each_strike_harasses_and_a_round_leaves_three_tenths_of_it() {
    for (traits, fresh, later) in [
        ("", 10, 17),
        ("Mounted", 18, 22),
        ("Unsurroundable(4)", 14, 20),
    ] {
        let mut lab = armed(
            "damage: -99",
            "",
            &format!("defence: 20, traits: [{traits}]"),
        );
        (0..10).for_each(|_| lab.strike());
        assert_eq!(
            lab.with(|fight| fight.defence_of(B).0.value()),
            fresh,
            "{traits}"
        );
        (0..23).for_each(|_| lab.0.pulse());
        assert_eq!(
            lab.with(|fight| fight.defence_of(B).0.value()),
            later,
            "{traits}"
        );
    }
}

#[test]
fn a_blow_lands_by_chance_on_what_is_within_reach() {
    for (length, size, head, body, arm) in [
        (1, 2, 10.0, 50.0, 20.0),
        (1, 3, 0.0, 50.0, 20.0),
        (1, 4, 0.0, 0.0, 20.0),
        (1, 5, 0.0, 0.0, 0.0),
        (3, 4, 10.0, 50.0, 20.0),
    ] {
        let events = armed(
            &format!("attack: 99, damage: -99, length: {length}"),
            "",
            &format!("size: {size}"),
        )
        .tries(1500, Lab::strike)
        .concat();
        for (location, percent) in [
            (Location::Head, head),
            (Location::Body, body),
            (Location::Arm, arm),
        ] {
            assert_share(
                percent,
                wounds(&events).map(|wound| wound.location == Some(location)),
            );
        }
    }
}

#[test]
fn some_weapons_favour_the_head_and_some_bodies_lack_limbs() {
    let located = |weapon: &str, target: &str, location| {
        let events = armed(&format!("attack: 99, damage: -99, {weapon}"), "", target)
            .trials(Lab::strike)
            .concat();
        wounds(&events)
            .map(|wound| wound.location == Some(location))
            .collect::<Vec<_>>()
    };
    assert_share(77.5, located("flags: [FavoursHead]", "", Location::Head));
    assert_share(
        90.0,
        located("", "traits: [NoArms, NoLegs]", Location::Body),
    );
}

#[test]
fn a_longer_weapon_repels_on_two_rolls_and_wins_both_ties() {
    let mut lab = armed("length: 1", STURDY, r#"hp: 900, weapons: ["Spear"]"#);
    let trials = lab.trials(Lab::strike);
    assert_share(
        54.2274,
        trials
            .iter()
            .map(|events| events.iter().any(passes(ContestKind::Repel))),
    );
    // The sum over each margin m of P(m) times P(10 + roll <= 10 + m + roll), from the table of opposed rolls.
    assert_share(
        41.07,
        trials
            .iter()
            .map(|events| !events.iter().any(strikes_at_all)),
    );
    let events = trials.concat();
    assert_eq!(
        wounds(&events)
            .filter(|wound| wound.target == A)
            .map(|wound| wound.dealt)
            .max(),
        Some(1)
    );
}

#[test]
fn only_a_strictly_longer_weapon_in_able_hands_repels() {
    let spearman = r#"attack: 99, weapons: ["Spear"]"#;
    armed("length: 3", "", spearman).assert_chance(0.0, Lab::strike, passes(ContestKind::Repel));
    armed("length: 2", "size: 4", spearman).assert_chance(
        0.0,
        Lab::strike,
        passes(ContestKind::Repel),
    );
    armed("flags: [CannotBeRepelled]", "", spearman).assert_chance(
        0.0,
        Lab::strike,
        passes(ContestKind::Repel),
    );
    let mut lab = armed("length: 2", "", spearman);
    lab.assert_chance(100.0, Lab::strike, passes(ContestKind::Repel));
    lab.with(|fight| fight.inflict(B, Condition::Routing));
    lab.assert_chance(0.0, Lab::strike, passes(ContestKind::Repel));
}

#[test]
fn a_charge_adds_to_the_first_strike_only() {
    for (flag, rider, target, bonus) in [
        ("Charge", "", "", 5),
        ("HeavyCharge", "", "", 3 + 20 / 4),
        ("HeavyCharge", "", "traits: [Flying]", 0),
        ("HeavyCharge", "traits: [Flying]", "traits: [Flying]", 6),
    ] {
        let mut lab = armed(
            &format!("attack: 99, flags: [{flag}]"),
            &format!("size: 3, speed: 20, {rider}"),
            &format!("hp: 900, {target}"),
        );
        let events = lab.events(|lab| (0..2).for_each(|_| lab.strike()));
        assert_eq!(
            wounds(&events)
                .map(|wound| wound.damage.value())
                .collect::<Vec<_>>(),
            [10 + bonus, 10]
        );
    }
}

#[test]
fn a_single_use_weapon_is_kept_until_it_hits() {
    let mut lab = armed(
        "ammo: 1, attack: -10",
        "encumbrance: 0",
        "hp: 900, defence: 16",
    );
    let events = lab
        .events(|lab| (0..60).for_each(|_| _ = lab.with(|fight| fight.melee(A, fight.square(B)))));
    let hits: Vec<_> = strikes(&events)
        .map(|strike| strike.hit != Hit::Miss)
        .collect();
    assert!(
        hits.len() > 1 && hits.iter().position(|&hit| hit) == Some(hits.len() - 1),
        "{hits:?}"
    );
}

#[test]
fn melee_takes_a_round_and_tires_by_encumbrance() {
    let mut lab = armed("attacks: 2", r#"armour: ["Mail"]"#, STURDY);
    let events = lab.events(|lab| {
        assert_eq!(
            lab.with(|fight| (fight.melee(A, fight.square(B)), fight.fatigue(A))),
            (7500, 4)
        )
    });
    assert_eq!(strikes(&events).count(), 2);
}

#[test]
fn awe_stops_those_whose_morale_fails() {
    armed("", "", "hp: 900, traits: [Awe(2)]").assert_chance(37.6093, Lab::strike, strikes_at_all);
    armed("", "morale: 50", "traits: [Awe(99)]").assert_chance(100.0, Lab::strike, strikes_at_all);
    armed("", "", "traits: [AnimalAwe(99), HaltHeretic(99)]").assert_chance(
        100.0,
        Lab::strike,
        strikes_at_all,
    );
    armed("", "traits: [Sacred]", "traits: [HaltHeretic(99)]").assert_chance(
        0.0,
        Lab::strike,
        strikes_at_all,
    );
}

#[test]
fn a_fire_shield_burns_for_its_value_less_the_weapons_length() {
    let events = armed(
        "attack: 99, length: 3",
        STURDY,
        "hp: 900, traits: [FireShield(9)]",
    )
    .events(Lab::strike);
    assert_eq!(
        wounds(&events)
            .find(|wound| wound.target == A)
            .unwrap()
            .damage
            .value(),
        6
    );
}

#[test]
fn an_astral_shield_stops_a_striker_who_fails_to_resist() {
    armed("", "", "hp: 900, traits: [AstralShield(13)]").assert_chance(
        100.0 - 62.3907,
        Lab::strike,
        strikes_at_all,
    );
}

#[test]
fn a_charged_body_shocks_both_once() {
    let mut lab = armed(
        "attack: 99, damage: -99",
        "hp: 900",
        "hp: 900, traits: [ChargedBody]",
    );
    let events = lab.events(|lab| (0..2).for_each(|_| lab.strike()));
    assert_eq!(
        wounds(&events)
            .filter(|wound| wound.damage.value() == 20)
            .map(|wound| wound.target)
            .collect::<Vec<_>>(),
        [A, B]
    );
}

#[test]
fn the_invisible_are_ten_harder_to_hit_without_spirit_sight() {
    let attack = |a: &str| {
        strikes(&armed("attack: 5", a, "traits: [Invisible]").events(Lab::strike))
            .next()
            .unwrap()
            .attack
            .value()
    };
    assert_eq!([attack(""), attack("traits: [SpiritSight]")], [5, 15]);
}

#[test]
fn a_follow_up_needs_damage_or_only_a_hit() {
    for (trigger, damage, followed) in [
        ("on_hit", -99, true),
        ("on_damage", -99, false),
        ("on_damage", 99, true),
    ] {
        let events = armed(
            &format!(r#"attack: 99, damage: {damage}, {trigger}: "Dagger""#),
            "",
            STURDY,
        )
        .events(Lab::strike);
        assert_eq!(wounds(&events).count(), 1 + usize::from(followed));
    }
}

#[test]
fn a_trampler_is_dodged_on_three_open_dice_below_defence_without_weapons() {
    let mut lab = duel(
        "size: 6, speed: 18, traits: [Trample]",
        r#"hp: 900, defence: 11, weapons: ["Sword"], armour: ["Shield"]"#,
    );
    let trials = lab.trials(|lab| {
        assert_eq!(
            lab.with(|fight| fight.trample(A, fight.square(B))),
            555 + 7500 / 5
        )
    });
    assert_share(
        34.26,
        trials
            .iter()
            .map(|events| events.iter().any(passes(ContestKind::Evade))),
    );
    assert!(trials.iter().all(|events| events.iter().any(hurts(B))));
    assert!(
        wounds(&trials.concat())
            .all(|wound| wound.damage.value() == 17 && wound.location.is_none())
    );

    let square = lab.with(|fight| fight.square(B));
    lab.with(|fight| fight.trample(A, square));
    assert_eq!(
        lab.with(|fight| (
            fight.square(A),
            fight.square(B).distance(square),
            fight.fatigue(A)
        )),
        (square, 1, 3)
    );
}
