//! Derived stats, against worked examples.

use strum::VariantArray;

use super::lab::*;
use crate::battle::Stat::*;
use crate::battle::*;

fn stats<const N: usize>(profile: &Profile, stats: [Stat; N]) -> [i32; N] {
    for &stat in Stat::VARIANTS {
        assert_eq!(
            profile.lines(stat).map(|(_, value)| value).sum::<i32>(),
            profile.stat(stat),
            "the parts of {stat:?}"
        );
    }
    stats.map(|stat| profile.stat(stat))
}

#[test]
fn a_mailed_spearman_has_the_numbers_of_his_card() {
    let mut lab = duel(
        r#"weapons: ["Spear"], armour: ["Mail", "Cap", "Shield"], resources: 1"#,
        "",
    );
    let profile = lab.profile(A);
    assert_eq!(stats(&profile, [Defence, Encumbrance, Speed]), [8, 5, 10]);
    assert_eq!(
        (profile.parry, profile.shield, profile.body, profile.head),
        (4, 16, 10, 16)
    );
    assert_eq!(
        (profile.weapons[0].damage, profile.weapons[0].attack),
        (13, 10)
    );
    assert_eq!(
        (profile.average_protection(), profile.casting_encumbrance),
        (11, 7)
    );
    assert_eq!(
        lab.with(|fight| fight.setup().roster.cost(fight.unit_type(A)).resources),
        11
    );
}

#[test]
fn a_rider_gains_defence_and_ignores_the_weight_of_armour() {
    let profile = duel(
        r#"speed: 20, traits: [Mounted], weapons: ["Sword"], armour: ["Mail", "Shield"]"#,
        "",
    )
    .profile(A);
    assert_eq!(
        stats(&profile, [Defence, Encumbrance, Speed]),
        [10 + 3 + 1 - 1 - 1, 3, 20]
    );
    assert_eq!(profile.casting_encumbrance, 3 + 2 * 2);
}

#[test]
fn the_tireless_are_slowed_by_armour_but_not_encumbered() {
    let profile = duel(r#"encumbrance: 0, armour: ["Mail", "Shield"]"#, "").profile(A);
    assert_eq!(stats(&profile, [Encumbrance, Speed]), [0, 10]);
}

#[test]
fn hide_and_armour_combine_to_less_than_their_sum() {
    assert_eq!(combined_protection(11, 7), 16);
    assert_eq!(
        duel(r#"protection: 10, armour: ["Mail"]"#, "")
            .profile(A)
            .body,
        18
    );
}

#[test]
fn strength_adds_to_damage_by_the_weapons_share() {
    for (weapon, strength, damage) in [
        ("damage: 7, flags: [TwoHanded]", 22, 34),
        ("damage: 8, strength: Third, range: Squares(40)", 10, 11),
        ("damage: 1, strength: Half", 11, 6),
        ("damage: 13, strength: Nothing", 11, 13),
    ] {
        assert_eq!(
            armed(weapon, &format!("strength: {strength}"), "")
                .profile(A)
                .weapons[0]
                .damage,
            damage,
            "{weapon}"
        );
    }
}

#[test]
fn several_weapons_cost_their_lengths_less_ambidexterity() {
    let profile = duel(
        r#"weapons: ["Sword", "Spear"], traits: [Ambidextrous(1)]"#,
        "",
    )
    .profile(A);
    assert_eq!(
        [profile.weapons[0].attack, profile.weapons[1].attack],
        [11 - 3, 10 - 3]
    );
    assert_eq!(profile.melee_fatigue, 4);
}

#[test]
fn the_unarmed_use_a_fist() {
    let fist = duel("", "").profile(A).weapons[0];
    assert_eq!((fist.damage, fist.attack), (8, 9));
    assert!(duel("traits: [NoArms]", "").profile(A).weapons.is_empty());
}

fn edited(fields: &str, army: &str, edits: &str) -> Profile {
    let level = format!(
        r#"{fields} attacker: ({army} commanders: [(unit: "Man", edits: ({edits}))]), defender: (commanders: [(unit: "Man", edits: (traits: [Amphibian]))])"#
    );
    setup(&level)
        .card(Party {
            side: Side::Attacker,
            commander: Some(0),
            squad: None,
        })
        .unwrap()
}

#[test]
fn five_stars_add_five_to_skills_two_to_strength_and_two_hit_points() {
    let profile = edited("", "", "stars: 5");
    assert_eq!(
        stats(
            &profile,
            [
                Attack,
                Defence,
                Precision,
                Morale,
                Strength,
                Hp,
                Encumbrance
            ]
        ),
        [15, 15, 15, 15, 12, 12, 2]
    );
}

#[test]
fn storm_halves_precision_before_experience_is_added() {
    assert_eq!(
        stats(&edited("weather: Storm,", "", "stars: 2"), [Precision]),
        [7]
    );
    assert_eq!(stats(&edited("weather: Mist,", "", ""), [Precision]), [5]);
    assert_eq!(
        stats(
            &edited("weather: Storm,", "", "traits: [StormImmune]"),
            [Precision]
        ),
        [10]
    );
}

#[test]
fn old_age_wears_in_steps() {
    let profile = duel("hp: 20, speed: 20, age: (years: 75, span: 50)", "").profile(A);
    assert_eq!(
        stats(
            &profile,
            [Strength, Attack, Precision, Encumbrance, Hp, Speed]
        ),
        [7, 7, 9, 6, 17, 17]
    );
}

#[test]
fn each_affliction_takes_its_toll() {
    for (afflictions, stat, value) in [
        ("LostEye", Precision, 7),
        ("LostEye", Attack, 8),
        ("LostEye, LostEye", Attack, 1),
        ("Blind", Defence, 1),
        ("Mute", Leadership, 10),
        ("Feebleminded", Leadership, 0),
        ("Feebleminded", MagicResistance, 5),
        ("ChestWound", Encumbrance, 8),
        ("NeverHealingWound", Hp, 8),
        ("Weakened", Strength, 6),
        ("Limp", Speed, 6),
        ("Crippled", Speed, 2),
        ("Crippled", Defence, 6),
        ("BattleFright", Morale, 5),
        ("Shrunk", Hp, 7),
    ] {
        assert_eq!(
            stats(
                &edited("", "", &format!("afflictions: [{afflictions}]")),
                [stat]
            ),
            [value],
            "{afflictions}"
        );
    }
}

#[test]
fn a_lost_arm_drops_the_shield_first_and_then_the_weapon() {
    let mut lab = duel(r#"weapons: ["Sword"], armour: ["Shield"]"#, "");
    lab.with(|fight| fight.afflict(A, Affliction::LostArm));
    assert_eq!(
        (lab.profile(A).parry, lab.profile(A).weapons[0].damage),
        (0, 16)
    );
    lab.with(|fight| fight.afflict(A, Affliction::LostArm));
    assert!(lab.profile(A).weapons.is_empty());
}

#[test]
fn the_place_changes_a_units_stats() {
    for (fields, army, traits, stat, value) in [
        ("light: Night,", "", "", Attack, 7),
        ("light: Darkness,", "", "Darkvision(50)", Defence, 7),
        ("light: Darkness,", "", "SpiritSight", Precision, 10),
        ("terrain: Cave,", "", "DarkPower(2), Blind", Strength, 12),
        ("scales: (heat: 3),", "", "", Encumbrance, 5),
        (
            "scales: (heat: -3),",
            "",
            "ColdResistance(5)",
            Encumbrance,
            3,
        ),
        ("scales: (heat: -2),", "", "ColdBlooded", Encumbrance, 7),
        ("scales: (heat: -2),", "", "FirePower(1)", Attack, 8),
        ("scales: (order: -3),", "", "ChaosPower(1)", Defence, 13),
        ("scales: (magic: 3),", "", "", MagicResistance, 9),
        ("terrain: Sea,", "", "PoorAmphibian", Speed, 9),
        ("", "candles: 5,", "Divine", Hp, 20),
        ("", "candles: 1, home: true, starving: true,", "", Morale, 8),
    ] {
        assert_eq!(
            stats(
                &edited(fields, army, &format!("traits: [{traits}]")),
                [stat]
            ),
            [value],
            "{fields}{army}{traits}"
        );
    }
}

#[test]
fn under_water_swung_weapons_drag_and_bows_are_useless() {
    let profile = duel_with(
        "terrain: Sea,",
        r#"traits: [Aquatic], weapons: ["Sword", "Bow"]"#,
        "traits: [Aquatic]",
    )
    .profile(A);
    assert_eq!(
        profile
            .weapons
            .iter()
            .map(|weapon| weapon.attack)
            .collect::<Vec<_>>(),
        [10]
    );
}

#[test]
fn only_those_born_to_both_wings_and_water_fly_under_it() {
    let mut lab = duel_with(
        "terrain: Sea,",
        "traits: [Flying, Amphibian]",
        "traits: [Flying, PoorAmphibian]",
    );
    assert_eq!([lab.profile(A).flies, lab.profile(B).flies], [true, false]);
    let mut lab = duel_with(
        "weather: Storm,",
        "traits: [Flying, StormImmune]",
        "traits: [Flying]",
    );
    assert_eq!([lab.profile(A).flies, lab.profile(B).flies], [true, false]);
}

#[test]
fn skins_raise_protection_to_a_floor_or_a_little_past_it() {
    for (natural, skin, protection) in [
        (0, "Barkskin", 10),
        (10, "Barkskin", 11),
        (13, "Stoneskin", 15),
        (14, "Stoneskin", 16),
        (18, "Ironskin", 21),
    ] {
        assert_eq!(
            stats(
                &duel(&format!("protection: {natural}, traits: [{skin}]"), "").profile(A),
                [Protection]
            ),
            [protection]
        );
    }
}

#[test]
fn quickness_slime_and_frost_change_pace_and_skill() {
    for (traits, condition, attack, defence, pace) in [
        ("Quickness", Condition::Blessed, 12, 12, 1),
        ("Quickness", Condition::Slowed, 10, 10, 2),
        ("", Condition::Slimed, 8, 6, 4),
        ("", Condition::Frozen, 7, 7, 4),
    ] {
        let mut lab = duel(&format!("traits: [{traits}]"), "");
        lab.with(|fight| fight.inflict(A, condition));
        let profile = lab.profile(A);
        assert_eq!(
            (stats(&profile, [Attack, Defence]), profile.pace),
            ([attack, defence], pace),
            "{condition:?}"
        );
    }
}
