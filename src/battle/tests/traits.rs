//! The smaller rules that one trait, flag or condition brings.

use super::lab::*;
use crate::battle::Stat::*;
use crate::battle::*;

/// The damage, before dice, of each wound that one sure strike by `A` rolls.
fn rolled_by(traits: &str) -> Vec<(Effect, i32)> {
    let attacker = format!("attack: 99, traits: [{traits}]");
    let events = armed("", &attacker, "hp: 900").events(Lab::strike);
    wounds(&events)
        .map(|wound| (wound.effect, wound.damage.value()))
        .collect()
}

#[test]
fn each_buff_changes_the_stats_that_it_names() {
    for (fields, traits, stat, value) in [
        ("", "Enlarged", Size, 3),
        ("", "Enlarged", Hp, 13),
        ("", "Enlarged", Strength, 13),
        ("", "Enlarged", Defence, 9),
        ("", "Haste", Speed, 24),
        ("", "Swiftness(30)", Speed, 15),
        ("", "WaterShield(5)", Defence, 10),
        ("scales: (heat: -2),", "ColdPower(1)", Strength, 12),
        ("scales: (heat: 2),", "ColdPower(1)", Strength, 8),
        ("weather: Storm,", "StormPower(3)", Attack, 13),
        ("weather: Storm,", "StormPower(3)", Precision, 10),
    ] {
        let profile = duel_with(fields, &format!("traits: [{traits}]"), "").profile(A);
        assert_eq!(profile.stat(stat), value, "{traits}");
    }
    let diver = "traits: [WaterBreathing, WaterShield(5)]";
    assert_eq!(
        duel_with("terrain: Sea,", diver, diver)
            .profile(A)
            .stat(Defence),
        15
    );
    let tough = duel(
        r#"armour: ["Mail", "Cap", "Shield"], traits: [ToughArmour(3)]"#,
        "",
    )
    .profile(A);
    assert_eq!((tough.body, tough.head, tough.shield), (13, 19, 19));
}

#[test]
fn enchanted_weapons_add_their_own_blows() {
    use Effect::{Damage, Fatigue};
    assert_eq!(rolled_by("FlamingWeapons"), [(Damage, 10), (Damage, 6)]);
    assert_eq!(
        rolled_by("ThunderWeapons"),
        [(Damage, 10), (Damage, 1), (Fatigue, 3)]
    );
    let flags = armed("", "traits: [MagicWeapons, PiercingWeapons]", "")
        .profile(A)
        .weapons[0]
        .flags;
    assert!(flags.has(Flag::Magic) && flags.has(Flag::ArmourPiercing));
}

#[test]
fn a_flaming_arrow_adds_eight_unless_it_is_magical() {
    for (flags, rolled) in [("", &[10, 8][..]), ("Magic", &[10])] {
        let bow = format!(
            "range: Squares(9), attack: 99, flags: [IgnoresShields, UsableInMelee, {flags}]"
        );
        let mut lab = armed(
            &bow,
            "traits: [FlamingArrows, NoArms, Immobile]",
            "hp: 900, traits: [NoArms]",
        );
        let events = lab.events(|lab| _ = lab.0.play_round());
        let first: Vec<_> = wounds(&events).map(|wound| wound.damage.value()).collect();
        assert!(
            !first.is_empty() && first.chunks(rolled.len()).all(|shot| shot == rolled),
            "{first:?}"
        );
    }
}

#[test]
fn some_weapons_are_used_only_half_the_time() {
    let melee = |lab: &mut Lab| _ = lab.with(|fight| fight.melee(A, fight.square(B)));
    armed("flags: [HalfTheTime]", "", "hp: 900")
        .assert_chance(50.0, melee, |event| matches!(event, Event::Strike(_)));
    for (flag, percent) in [
        ("", 0.0),
        ("SometimesInMelee", 50.0),
        ("UsableInMelee", 100.0),
    ] {
        armed(
            &format!("range: Squares(9), flags: [{flag}]"),
            "",
            "hp: 900",
        )
        .assert_chance(percent, melee, |event| matches!(event, Event::Launch(_)));
    }
}

#[test]
fn a_weapon_works_in_the_element_that_it_is_made_for() {
    for (fields, flag, works) in [
        ("", "OnlyUnderWater", false),
        ("terrain: Sea,", "OnlyUnderWater", true),
        ("terrain: Sea,", "WorksUnderWater", true),
    ] {
        let fields =
            format!(r#"{fields} weapons: {{"Dart": (range: Squares(9), flags: [{flag}])}},"#);
        let diver = r#"weapons: ["Dart"], traits: [Amphibian, NoArms]"#;
        assert_eq!(
            duel_with(&fields, diver, diver).profile(A).weapons.len(),
            usize::from(works)
        );
    }
}

#[test]
fn a_striker_who_fails_to_resist_a_curse_loses_its_luck() {
    armed("", "", "hp: 900, traits: [CursesLuck]").assert_chance(
        62.3907,
        Lab::strike,
        gains(Condition::LuckCursed),
    );
    let mut lab = duel("", "traits: [Luck, TwistFate]");
    lab.with(|fight| fight.inflict(B, Condition::LuckCursed));
    lab.assert_chance(100.0, |lab| _ = lab.hit(exactly(20)), dies(B));
}

#[test]
fn resistance_halves_as_often_as_it_would_negate() {
    let blow = exactly(10).with(Flag::ResistanceHalves);
    duel("", "hp: 900").assert_chance(
        100.0 - 62.3907,
        |lab| _ = lab.hit(blow),
        |event| matches!(event, Event::Wound(wound) if wound.dealt == 5),
    );
}

#[test]
fn a_blow_tells_the_kinds_of_being_apart() {
    for (flag, kind, touches_it) in [
        (Flag::OnlyMagicBeings, "MagicBeing", true),
        (Flag::SparesUndead, "Undead", false),
        (Flag::SparesDemons, "Demon", false),
        (Flag::SparesInanimate, "Inanimate", false),
    ] {
        let touches =
            |traits: &str| duel("", &format!("traits: [{traits}]")).hit(exactly(1).with(flag)) == 1;
        assert_eq!(
            (touches(kind), touches("")),
            (touches_it, !touches_it),
            "{flag:?}"
        );
    }
}

#[test]
fn chill_poison_and_a_vortex_strike_for_their_own_amounts() {
    for (aura, value, effect, amount) in [
        ("ChillAura(20)", 20.0, Effect::Fatigue, 3),
        ("PoisonAura(20)", 20.0, Effect::Poison, 1),
        ("SoulVortex", 8.0 * 0.965554, Effect::Drain, 1),
    ] {
        // One pulse, and one of nine squares. The vortex must also beat resistance 1.
        duel(&format!("traits: [{aura}]"), "hp: 900, magic_resistance: 1").assert_chance(
            100.0 * 320.0 * value / 7500.0 / 9.0,
            |lab| lab.0.pulse(),
            |event| matches!(event, Event::Wound(wound) if (wound.effect, wound.damage.value()) == (effect, amount)),
        );
    }
}

#[test]
fn plague_takes_a_d2_of_hit_points_and_a_d4_of_fatigue() {
    let mut lab = duel("", "hp: 900");
    lab.with(|fight| fight.inflict(B, Condition::Plagued));
    lab.assert_chance(
        50.0,
        Lab::next_round,
        |event| matches!(event, Event::Hurt(hurt) if hurt.amount == 2),
    );
    lab.assert_chance(25.0, Lab::next_round, |event| {
        matches!(event, Event::Fatigue { change: 4, .. })
    });
}

#[test]
fn the_curse_of_stones_slows_and_encumbers() {
    let mut lab = duel("", "");
    lab.with(|fight| fight.inflict(B, Condition::StoneCursed));
    assert_eq!(
        [Speed, Encumbrance].map(|stat| lab.profile(B).stat(stat)),
        [9, 6]
    );
}

#[test]
fn a_beam_runs_from_its_user_through_its_target() {
    let squares = duel("", "").with(|fight| fight.beam(Square::new(10, 5), Square::new(12, 5), 4));
    assert_eq!(squares, [11, 12, 13, 14].map(|x| Square::new(x, 5)));
}

#[test]
fn a_low_head_is_within_reach_and_a_missing_one_is_not() {
    for (target, percent) in [
        ("size: 3", 0.0),
        ("size: 3, traits: [LowHead(1)]", 10.0),
        ("traits: [NoHead]", 0.0),
    ] {
        armed("", "attack: 99", &format!("hp: 900, {target}")).assert_chance(
            percent,
            Lab::strike,
            |event| matches!(event, Event::Wound(wound) if wound.location == Some(Location::Head)),
        );
    }
}
