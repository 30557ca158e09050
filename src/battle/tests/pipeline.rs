//! Each stage of the damage pipeline: what it does, what bypasses it, and its place among the others.

use strum::VariantArray;

use super::lab::*;
use crate::battle::*;
use crate::text::Label;

/// `B` has these traits and 20 hit points. `A` is hard to kill and resists nothing.
fn victim(traits: &str) -> Lab {
    duel(
        "hp: 9999, magic_resistance: 0",
        &format!("hp: 20, morale: 25, traits: [{traits}]"),
    )
}

fn hp_after(lab: &mut Lab, blows: &[i32]) -> i32 {
    blows
        .iter()
        .for_each(|&amount| _ = lab.hit(exactly(amount)));
    lab.with(|fight| fight.hp(B))
}

/// The stage that an event shows at work.
fn stage_of(event: &Event) -> Option<Stage> {
    let ability = match event {
        Event::Hurt(hurt) if hurt.unit == B && hurt.source == blow(0).source => {
            return Some(Stage::LoseHitPoints);
        }
        Event::Hurt(hurt) => match hurt.source {
            HarmSource::Ability(
                ability @ (Ability::DamageReversal
                | Ability::BloodVengeance
                | Ability::PainTransfer
                | Ability::BloodBond),
            ) => ability,
            _ => return None,
        },
        Event::Afflicted {
            unit: B,
            affliction: Affliction::LostHead,
        } => return Some(Stage::Sever),
        Event::Condition {
            unit: B,
            condition: Condition::Asleep,
            ..
        } => return Some(Stage::Wake),
        Event::Chance {
            unit: B,
            of: Chance::Affliction,
            ..
        } => return Some(Stage::Afflictions),
        Event::Contest(test) if test.kind == ContestKind::GoBerserk => return Some(Stage::Berserk),
        Event::Death { unit: B, .. } => return Some(Stage::Death),
        Event::Triggered {
            unit: B,
            ability: Ability::MirrorImage,
        } => return Some(Stage::DispelImages),
        Event::Triggered {
            unit: B,
            ability: Ability::Unseen,
        } => return Some(Stage::Reveal),
        Event::Triggered { unit: B, ability }
        | Event::Chance {
            unit: B,
            of: Chance::Ability(ability),
            ..
        } => *ability,
        _ => return None,
    };
    Stage::VARIANTS
        .iter()
        .copied()
        .find(|stage| stage.label() == ability.label())
}

/// Asserts that some trials pass through all of these stages, and that those do so in this order.
#[track_caller]
fn assert_order(mut lab: Lab, blow: Blow, location: Location, expected: &[Stage]) {
    let mut complete = 0;
    for events in lab.tries(600, |lab| {
        _ = lab.with(|fight| fight.hit(&blow, B, on(location)))
    }) {
        let mut stages: Vec<_> = events
            .iter()
            .filter_map(stage_of)
            .filter(|stage| expected.contains(stage))
            .collect();
        stages.dedup();
        if expected.iter().all(|stage| stages.contains(stage)) {
            assert_eq!(stages, expected);
            complete += 1;
        }
    }
    assert!(complete > 0, "no trial passed through all of {expected:?}");
}

/// `B` has these traits, and a friend beside it has the others.
fn with_friend(traits: &str, friend: &str) -> Lab {
    Lab::new(&format!(
        r#"attacker: (commanders: [(unit: "Post", edits: (stats: {{MagicResistance: 0}}))]),
        defender: (commanders: [
            (unit: "Man", at: (20, 20), edits: (stats: {{Hp: 20}}, traits: [{traits}])),
            (unit: "Man", at: (20, 24), edits: (stats: {{Hp: 20}}, traits: [{friend}])),
        ])"#
    ))
}

#[test]
fn the_defences_come_in_order() {
    use Stage::*;
    let all = "MirrorImage(1), ProtectiveForce(5), Mistform, Mossbody, Ethereal, TwistFate";
    assert_order(
        victim(all),
        exactly(80),
        Location::Body,
        &[
            MirrorImage,
            ProtectiveForce,
            Mistform,
            Mossbody,
            Ethereal,
            TwistFate,
        ],
    );

    let mut fated = victim("TwistFate, FoolsLuck");
    fated.hit(exactly(5));
    assert!(
        !fated.profile(B).has(Ability::TwistFate)
            && !fated.with(|fight| fight.health(B).luck_has_turned)
    );

    let mut doubled = victim("FoolsLuck, Luck, DamageReversal(1)");
    doubled.hit(exactly(5));
    assert_order(
        doubled,
        exactly(10),
        Location::Body,
        &[FoolsLuck, Luck, DamageReversal],
    );
}

#[test]
fn a_reversed_wound_is_not_avenged_and_an_avenged_one_is_shared_afterwards() {
    use Stage::*;
    let trials =
        victim("DamageReversal(1), BloodVengeance(1)").tries(200, |lab| _ = lab.hit(exactly(5)));
    assert!(
        trials
            .iter()
            .all(|events| events.iter().filter(|event| hurts(A)(event)).count() <= 1)
    );
    assert_order(
        with_friend("BloodVengeance(1), PainTransfer", "BloodSlave"),
        exactly(8),
        Location::Body,
        &[BloodVengeance, PainTransfer],
    );
    assert_order(
        with_friend("BloodVengeance(1), BloodBond, HolyAvenger(9)", "BloodBond"),
        exactly(8),
        Location::Body,
        &[BloodVengeance, BloodBond, HolyAvenger, LoseHitPoints],
    );
    assert_eq!(
        hp_after(
            &mut with_friend("PainTransfer, BloodBond", "BloodSlave, BloodBond"),
            &[8]
        ),
        20
    );
}

#[test]
fn a_wound_to_a_limb_is_shared_before_it_is_capped_at_half() {
    let mut lab = with_friend("BloodBond", "BloodBond");
    assert_eq!(
        lab.with(|fight| (
            fight.hit(&exactly(31), B, on(Location::Arm)),
            fight.hp(UnitId(2))
        )),
        (10, 5)
    );
    assert_eq!(
        duel("", "hp: 11").with(|fight| fight.hit(&exactly(31), B, on(Location::Leg))),
        6
    );
}

#[test]
fn the_consequences_come_in_order() {
    use Stage::*;
    let mut sleeper = victim("SpareHeads(1), MirrorImage(1), Unseen, Returning");
    sleeper.with(|fight| fight.inflict(B, Condition::Asleep));
    assert_order(
        sleeper,
        exactly(9).of_kind(DamageKind::Slash),
        Location::Head,
        &[
            MirrorImage,
            LoseHitPoints,
            Sever,
            DispelImages,
            Wake,
            Reveal,
            Afflictions,
            Returning,
        ],
    );
    assert_order(
        victim("Berserker(1)"),
        exactly(5),
        Location::Body,
        &[Afflictions, Berserk],
    );
}

#[test]
fn one_who_returns_home_neither_troubles_its_squad_nor_goes_berserk() {
    for (traits, trouble) in [("Berserker(1)", 1), ("Berserker(1), Returning", 0)] {
        let mut lab = victim(traits);
        lab.hit(exactly(4));
        assert_eq!(
            lab.with(|fight| (
                fight.squads[fight.squad(B)].trouble,
                fight.is(B, Condition::Berserk)
            )),
            (trouble, trouble > 0)
        );
    }
}

#[test]
fn last_acts_and_revivals_come_in_order() {
    use Stage::*;
    let all = "PhoenixPyre, InnerFire, DeathExplosion, Deathfire(2), DeathDisease(2), Deathwail(2), HorrorSeed(2)";
    let slaying = exactly(30).with(Flag::SlaysSoul);
    assert_order(
        victim(all),
        slaying,
        Location::Body,
        &[
            PhoenixPyre,
            InnerFire,
            DeathExplosion,
            Deathfire,
            DeathDisease,
            Deathwail,
            HorrorSeed,
            Death,
        ],
    );
    assert_order(
        victim("Deathwail(2), ExtraLife"),
        exactly(30),
        Location::Body,
        &[Deathwail, ExtraLife],
    );
    assert_order(
        victim("HorrorSeed(2), Reforming(50), SwarmBody(1)"),
        exactly(30),
        Location::Body,
        &[HorrorSeed, Reforming, SwarmBody],
    );

    // Whoever is revived first is no longer dying for the stages that follow.
    for (traits, unused) in [
        ("PhoenixPyre, InnerFire", InnerFire),
        ("ExtraLife, HorrorSeed(2)", HorrorSeed),
        ("Reforming(100), SwarmBody(1)", SwarmBody),
    ] {
        let events = victim(traits).events(|lab| _ = lab.hit(exactly(30)));
        assert!(
            !events
                .iter()
                .filter_map(stage_of)
                .any(|stage| stage == unused || stage == Death),
            "{traits}"
        );
    }
}

#[test]
fn the_order_of_the_stages_is_the_rule_books() {
    let book = include_str!("../../../docs/rules/battle.md");
    let table = book
        .split("## The way of a wound")
        .nth(1)
        .unwrap()
        .split("\n## ")
        .next()
        .unwrap();
    let listed: Vec<_> = table
        .lines()
        .filter_map(|row| Some(row.split('|').nth(1)?.trim()))
        .skip(2)
        .collect();
    assert_eq!(
        listed,
        Stage::VARIANTS.iter().map(Label::label).collect::<Vec<_>>()
    );
}

#[test]
fn each_defence_works_at_its_odds() {
    for (traits, amount, hurt) in [
        ("MirrorImage(2)", 5, 33.0),
        ("MirrorImage(21)", 5, 4.0),
        ("ProtectiveForce(20)", 19, 50.0),
        ("Mossbody", 15, 25.0),
        ("Ethereal", 5, 25.0),
        ("Luck", 20, 25.0),
        ("Luck", 19, 100.0),
        ("Luck, Undead", 20, 100.0),
    ] {
        victim(traits).assert_chance(hurt, |lab| _ = lab.hit(exactly(amount)), hurts(B));
    }
    // The attacker needs its resistance of 10 and a roll to beat 12 and a roll.
    duel("hp: 900", "hp: 900, traits: [BloodVengeance(1)]").assert_chance(
        100.0 - 30.1668,
        |lab| _ = lab.hit(exactly(1)),
        hurts(A),
    );
}

#[test]
fn each_defence_has_its_bypasses() {
    let (plain, everything) = (
        exactly(30),
        "MirrorImage(99), ProtectiveForce(99), Mistform, Mossbody, TwistFate, FoolsLuck, Luck",
    );
    for (traits, blow) in [
        (everything, blow(999)),
        (everything, blow(30).with(Flag::True)),
        (
            "MirrorImage(99), ProtectiveForce(99), Mistform, Mossbody",
            plain.with(Flag::Internal),
        ),
        ("MirrorImage(99)", plain.with(Flag::SparesMindless)),
        ("ProtectiveForce(99)", plain.negating()),
        ("Ethereal", plain.with(Flag::Magic)),
    ] {
        victim(traits).assert_chance(100.0, |lab| _ = lab.hit(blow), dies(B));
    }
    victim("MirrorImage(99)").assert_chance(
        100.0,
        |lab| _ = lab.with(|fight| fight.hit(&plain, B, Contact::AREA)),
        dies(B),
    );
    victim("Ethereal").assert_chance(25.0, |lab| _ = lab.hit(blow(999)), dies(B));
}

#[test]
fn mistform_cuts_a_wound_to_one_until_a_heavy_blow_scatters_it() {
    assert_eq!(
        hp_after(&mut victim("Mistform"), &[24, 24, 30, 6]),
        20 - 1 - 1 - 5 - 6
    );
}

#[test]
fn twist_fate_is_kept_for_more_than_a_scratch_and_fools_luck_alternates() {
    assert_eq!(hp_after(&mut victim("TwistFate"), &[1, 9, 4]), 15);
    assert_eq!(
        hp_after(&mut victim("FoolsLuck"), &[9, 1, 3, 9]),
        20 - 1 - 6
    );
    let mut cursed = victim("TwistFate");
    cursed.with(|fight| fight.inflict(B, Condition::LuckCursed));
    assert_eq!(hp_after(&mut cursed, &[9]), 11);
}

#[test]
fn a_slash_for_half_the_hit_points_severs() {
    let slash = |traits: &str, location, amount| {
        victim(traits).with(|fight| {
            (
                fight.hit(&exactly(amount).of_kind(DamageKind::Slash), B, on(location)),
                fight.stands(B),
                fight.afflictions(B),
            )
        })
    };
    assert!(
        slash("", Location::Arm, 8).2.has(Affliction::LostArm)
            && slash("", Location::Leg, 8).2.has(Affliction::Crippled)
    );
    assert_eq!(
        [
            slash("", Location::Head, 7).1,
            slash("", Location::Head, 8).1,
            slash("SpareHeads(1)", Location::Head, 8).1
        ],
        [true, false, true]
    );
}

#[test]
fn poison_does_not_wake_a_sleeper() {
    let mut lab = victim("");
    lab.with(|fight| fight.inflict(B, Condition::Asleep));
    lab.assert_chance(
        0.0,
        |lab| lab.with(|fight| fight.harm(B, 1, None, HarmSource::Condition(Condition::Poisoned))),
        loses(Condition::Asleep),
    );
    lab.assert_chance(
        100.0,
        |lab| _ = lab.hit(exactly(1)),
        loses(Condition::Asleep),
    );
}

#[test]
fn a_berserker_rages_on_three_open_dice_below_its_morale() {
    let mut lab = duel("", "hp: 900, morale: 14, traits: [Berserker(3)]");
    lab.assert_chance(
        68.36,
        |lab| _ = lab.hit(exactly(1)),
        gains(Condition::Berserk),
    );
    lab.with(|fight| fight.inflict(B, Condition::Berserk));
    let profile = lab.profile(B);
    assert_eq!(
        [
            Stat::Strength,
            Stat::Attack,
            Stat::Protection,
            Stat::Defence
        ]
        .map(|stat| profile.stat(stat)),
        [13, 13, 3, 7]
    );
    lab.assert_chance(
        100.0,
        |lab| lab.with(|fight| fight.tire(B, 100, HarmSource::Exhaustion)),
        loses(Condition::Berserk),
    );
}

#[test]
fn a_unit_shrinks_with_its_wounds_and_takes_a_second_shape_before_any_last_act() {
    let mut lab = duel("", r#"hp: 30, shapes: (shrinks: (9, "Man"))"#);
    assert_eq!(
        (
            hp_after(&mut lab, &[22]),
            lab.with(|fight| fight.unit_type(B).name.clone())
        ),
        (8, "Man".into())
    );

    let mut lab = duel(
        "",
        r#"hp: 30, traits: [Deathfire(9), Returning], shapes: (second: "Man")"#,
    );
    let events = lab.events(|lab| _ = lab.hit(exactly(34).with(Flag::SlaysSoul)));
    assert_eq!(lab.with(|fight| (fight.hp(B), fight.stands(B))), (6, true));
    assert!(
        !events
            .iter()
            .filter_map(stage_of)
            .any(|stage| matches!(stage, Stage::Deathfire | Stage::Returning))
    );
}

#[test]
fn no_revival_survives_a_slain_soul_or_nine_thousand_damage() {
    for traits in ["PhoenixPyre", "ExtraLife", "Reforming(100)", "SwarmBody(1)"] {
        for (blow, dead) in [
            (exactly(30), false),
            (exactly(30).with(Flag::SlaysSoul), true),
            (blow(9999), true),
        ] {
            assert_eq!(
                victim(traits)
                    .events(|lab| _ = lab.hit(blow))
                    .iter()
                    .any(dies(B)),
                dead,
                "{traits}"
            );
        }
    }
}

#[test]
fn the_phoenix_and_the_reforming_rise_tired_and_not_at_all_when_exhausted() {
    for (traits, least) in [("PhoenixPyre", 31), ("Reforming(100)", 7)] {
        let mut lab = victim(traits);
        lab.hit(exactly(30));
        assert!(
            lab.with(|fight| fight.fatigue(B) >= least && fight.hp(B) == fight.profile(B).max_hp())
        );
        lab.with(|fight| fight.tire(B, 100, HarmSource::Exhaustion));
        assert!(
            lab.events(|lab| _ = lab.hit(exactly(30)))
                .iter()
                .any(dies(B))
        );
    }
}

#[test]
fn a_swarm_body_falls_back_as_bugs_and_takes_shape_one_round_in_five() {
    let mut lab = victim("SwarmBody(3)");
    lab.hit(exactly(30));
    lab.with(|fight| {
        assert_eq!(
            (
                fight.unit_count(),
                fight.hp(B),
                fight.unit_type(B).name.as_str()
            ),
            (5, 2, "Bug")
        );
        assert!(
            (41..=43).contains(&fight.square(B).x)
                && fight.afflictions(B).has(Affliction::Feebleminded)
        );
    });
    lab.assert_chance(20.0, Lab::next_round, |event| {
        matches!(event, Event::Shape { unit: B, .. })
    });
}

#[test]
fn the_dead_rise_for_their_own_side_or_for_their_slayer_but_plants_do_not() {
    let raising = exactly(30).with(Flag::RaisesSlain);
    for (traits, blow, risen) in [
        ("LifeAfterDeath", exactly(30), Some(Side::Defender)),
        ("", raising, Some(Side::Attacker)),
        ("Plant", raising, None),
    ] {
        let mut lab = victim(traits);
        lab.hit(blow);
        assert_eq!(
            lab.with(|fight| fight.unit_ids().nth(2).map(|corpse| fight.side(corpse))),
            risen
        );
    }
}
