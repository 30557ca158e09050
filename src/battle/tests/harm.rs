//! The damage roll, the rolls that negate it, its elements, and afflictions.

use super::lab::*;
use crate::battle::*;

const STURDY: &str = "hp: 900";

fn rolls(target: &str, blow: Blow, location: Location) -> Vec<Wound> {
    let trials = duel("", &format!("hp: 900, {target}"))
        .trials(|lab| _ = lab.with(|fight| fight.hit(&blow, B, on(location))));
    wounds(&trials.concat()).cloned().collect()
}

fn first_roll(target: &str, blow: Blow) -> Wound {
    let events = duel("", &format!("hp: 900, {target}"))
        .events(|lab| (0..20).for_each(|_| _ = lab.hit(blow)));
    wounds(&events)
        .find(|wound| wound.protection.dice() > 4)
        .unwrap()
        .clone()
}

#[test]
fn a_plain_hit_deals_the_mean_excess_of_the_opposed_roll() {
    let wounds = rolls("", blow(3), Location::Body);
    assert_share(69.8332, wounds.iter().map(|wound| wound.dealt > 0));
    let mean = wounds
        .iter()
        .map(|wound| f64::from(wound.dealt))
        .sum::<f64>()
        / wounds.len() as f64;
    assert!((mean - 3.9916).abs() < 0.25, "{mean}");
}

#[test]
fn slashes_gain_a_quarter_and_blunt_blows_to_the_head_a_half() {
    for (kind, target, location, expected) in [
        (DamageKind::Slash, "", Location::Body, 11),
        (DamageKind::Blunt, "", Location::Body, 9),
        (DamageKind::Blunt, "", Location::Head, 13),
        (DamageKind::Slash, "SlashResistant", Location::Body, 6),
        (DamageKind::Pierce, "PierceResistant", Location::Body, 5),
        (DamageKind::Pierce, "Frail", Location::Body, 18),
    ] {
        let dealt = duel("", &format!("hp: 900, traits: [{target}]"))
            .with(|fight| fight.hit(&exactly(9).of_kind(kind), B, on(location)));
        assert_eq!(dealt, expected, "{kind:?} {target}");
    }
}

#[test]
fn piercing_takes_a_fifth_of_protection_armour_piercing_half_and_negating_all() {
    let pierce = blow(0).of_kind(DamageKind::Pierce);
    for (blow, protection) in [
        (blow(0), 21),
        (pierce, 16),
        (pierce.with(Flag::ArmourPiercing), 8),
        (pierce.negating(), 0),
    ] {
        assert_eq!(
            first_roll("protection: 21", blow).protection.value(),
            protection
        );
    }
}

#[test]
fn the_head_has_its_own_protection_and_an_area_meets_the_average() {
    let mut lab = duel("", r#"hp: 900, armour: ["Mail", "Cap"]"#);
    for (contact, protection) in [
        (on(Location::Leg), 10),
        (on(Location::Head), 16),
        (Contact::AREA, 11),
    ] {
        let events = lab.events(|lab| _ = lab.with(|fight| fight.hit(&blow(0), B, contact)));
        assert_eq!(
            wounds(&events).next().unwrap().protection.parts[0].1,
            protection
        );
    }
}

#[test]
fn invulnerability_stands_in_for_hide_against_the_mundane() {
    let target = "protection: 3, traits: [Invulnerable(20)]";
    assert_eq!(
        [blow(0), blow(0).with(Flag::Magic)]
            .map(|blow| first_roll(target, blow).protection.value()),
        [20, 3]
    );
}

#[test]
fn criticals_take_a_quarter_and_come_likelier_to_the_tired_and_the_helpless() {
    for (traits, fatigue, percent) in [
        ("", 49, 2.7778),
        ("", 50, 8.3333),
        ("", 100, 16.6667),
        ("Immobile", 100, 8.3333),
    ] {
        let mut lab = duel("", &format!("protection: 18, traits: [{traits}]"));
        lab.with(|fight| fight.tire(B, fatigue, HarmSource::Exhaustion));
        lab.assert_chance(
            percent,
            |lab| _ = lab.hit(blow(-99)),
            |event| matches!(event, Event::Wound(wound) if wound.protection.value() == 13),
        );
    }
}

#[test]
fn resistance_comes_off_the_damage_and_twice_off_fatigue() {
    let fire = blow(20).negating().of_kind(DamageKind::Fire);
    assert_eq!(
        first_roll("traits: [FireResistance(5)]", fire)
            .damage
            .value(),
        15
    );
    assert_eq!(
        first_roll("traits: [FireResistance(-5)]", fire)
            .damage
            .value(),
        25
    );
    assert_eq!(
        first_roll(
            "traits: [FireResistance(5)]",
            Blow {
                effect: Effect::Fatigue,
                ..fire
            }
        )
        .damage
        .value(),
        10
    );
}

#[test]
fn banes_multiply_against_their_own_prey() {
    for (flag, target, damage) in [
        (Flag::TripleToUnholy, "traits: [Demon]", 15),
        (Flag::TripleToUnholy, "", 5),
        (Flag::DoubleToDemons, "traits: [Demon]", 10),
        (Flag::DoubleToMagicBeings, "traits: [MagicBeing]", 10),
        (Flag::TripleToLarger, "size: 3", 15),
        (Flag::DoubleToSmaller, "size: 1", 10),
    ] {
        assert_eq!(
            first_roll(target, blow(5).with(flag)).damage.value(),
            damage,
            "{flag:?}"
        );
    }
}

#[test]
fn a_blow_spares_those_whom_its_flags_exclude() {
    for (flag, spared, struck) in [
        (Flag::OnlyUnholy, "", "traits: [Undead]"),
        (Flag::OnlySacred, "", "traits: [Sacred]"),
        (Flag::OnlyAnimals, "", "traits: [Animal]"),
        (Flag::OnlyInanimate, "", "traits: [Inanimate]"),
        (Flag::SparesMindless, "morale: 50", ""),
        (
            Flag::SparesFliers,
            "traits: [Floating]",
            "traits: [FliesWhenBlessed]",
        ),
    ] {
        assert_eq!(
            [spared, struck].map(|target| duel("", target).hit(exactly(1).with(flag))),
            [0, 1],
            "{flag:?}"
        );
    }
}

#[test]
fn resistance_defence_and_size_negate_at_their_odds() {
    for (flag, target, works) in [
        (Flag::Resisted, "", 62.3907),
        (Flag::EasilyResisted, "", 30.1668),
        (Flag::HardToResist, "", 85.8520),
        (Flag::DefenceNegates, "defence: 12", 100.0 - 53.24),
        (Flag::SizeNegates, "size: 5", 0.0),
        (Flag::SizeNegates, "size: 4", 34.0),
        (Flag::SizeNegates, "size: 3, strength: 25", 67.0 / 2.0),
    ] {
        duel("", target).assert_chance(works, |lab| _ = lab.hit(exactly(1).with(flag)), hurts(B));
    }
}

#[test]
fn drain_feeds_the_attacker_but_not_on_the_inanimate() {
    for (effect, target, dealt, hp, fatigue) in [
        (Effect::Drain, "", 12, 16, 26),
        (Effect::PartialDrain, "", 12, 12, 40),
        (Effect::Drain, "Inanimate", 3, 10, 50),
    ] {
        let mut lab = duel("hp: 30", &format!("hp: 900, traits: [{target}]"));
        lab.with(|fight| (fight.health_mut(A).hp, fight.fatigue_mut(A).0) = (10, 50));
        assert_eq!(
            (
                lab.hit(Blow {
                    effect,
                    ..exactly(12)
                }),
                lab.with(|fight| (fight.hp(A), fight.fatigue(A)))
            ),
            (dealt, (hp, fatigue))
        );
    }
}

#[test]
fn poison_fatigue_is_diluted_by_size() {
    let venom = Blow {
        effect: Effect::Fatigue,
        ..exactly(50).of_kind(DamageKind::Poison)
    };
    assert_eq!(
        ["size: 2", "size: 5"].map(|target| duel("", target).hit(venom)),
        [50, 20]
    );
}

#[test]
fn weakening_paralysis_and_armour_destruction_take_no_hit_points() {
    let mut lab = duel("", r#"armour: ["Mail"], traits: [Immobile]"#);
    lab.hit(Blow {
        effect: Effect::Weaken,
        ..exactly(3)
    });
    lab.hit(Blow {
        effect: Effect::DestroyArmour,
        ..blow(99)
    });
    lab.hit(Blow {
        effect: Effect::Paralyse,
        ..exactly(8)
    });
    assert_eq!(
        (
            lab.profile(B).stat(Stat::Strength),
            lab.profile(B).body,
            lab.with(|fight| fight.hp(B))
        ),
        (7, 0, 10)
    );
    let pulses = (1..).find(|_| {
        lab.events(|lab| lab.0.pulse())
            .iter()
            .any(loses(Condition::Paralysed))
    });
    assert_eq!(pulses, Some((3 * ROUND).div_ceil(PULSE)));
}

#[test]
fn fire_cold_and_acid_take_hold_at_four_percent_a_point_before_protection() {
    let armoured = r#"protection: 99, armour: ["Mail"]"#;
    for (kind, condition) in [
        (DamageKind::Fire, Condition::Burning),
        (DamageKind::Cold, Condition::Frozen),
        (DamageKind::Acid, Condition::Rusty),
    ] {
        duel("", armoured).assert_chance(
            40.0,
            |lab| _ = lab.hit(blow(10).of_kind(kind)),
            gains(condition),
        );
    }
    let heat = Blow {
        effect: Effect::Fatigue,
        ..blow(10).of_kind(DamageKind::Fire)
    };
    duel("", armoured).assert_chance(10.0, |lab| _ = lab.hit(heat), gains(Condition::Burning));
}

#[test]
fn some_bodies_neither_burn_nor_freeze() {
    for (traits, burns, freezes) in [
        ("Ethereal", false, false),
        ("Mistform", false, false),
        ("FireResistance(5)", false, true),
        ("Undead", true, false),
        ("FireShield(1)", true, false),
    ] {
        let immune = duel("", &format!("traits: [{traits}]")).with(|fight| {
            [Condition::Burning, Condition::Frozen].map(|state| fight.is_immune(B, state))
        });
        assert_eq!(immune, [!burns, !freezes], "{traits}");
    }
}

#[test]
fn shock_and_salt_stun_by_the_damage_before_any_cap() {
    let shock = exactly(5).of_kind(DamageKind::Shock);
    for (blow, percent) in [
        (shock.with(Flag::Capped), 40.0),
        (
            Blow {
                effect: Effect::Fatigue,
                ..shock
            },
            20.0,
        ),
        (
            Blow {
                effect: Effect::Salt,
                ..exactly(3)
            },
            50.0,
        ),
    ] {
        duel("", "hp: 20, traits: [SaltVulnerable(1)]").assert_chance(
            percent,
            |lab| _ = lab.hit(blow),
            gains(Condition::Stunned),
        );
    }
    assert_eq!(
        ["", "traits: [SaltVulnerable(2)]"].map(|target| duel("", target).hit(Blow {
            effect: Effect::Salt,
            ..exactly(5)
        })),
        [0, 2]
    );
}

#[test]
fn rusty_gear_is_damaged_by_one_hit_in_four() {
    let mut lab = duel(
        r#"attack: 99, strength: 0, weapons: ["Sword"]"#,
        r#"hp: 900, protection: 99, armour: ["Mail"]"#,
    );
    lab.with(|fight| [A, B].map(|unit| fight.inflict(unit, Condition::Rusty)));
    lab.assert_chance(25.0, Lab::strike, gains(Condition::WeaponDamaged));
    lab.assert_chance(25.0, Lab::strike, gains(Condition::ArmourDamaged));
    (0..50).for_each(|_| lab.strike());
    assert_eq!(
        (lab.profile(A).weapons[0].damage, lab.profile(B).worn[0]),
        (4, 8)
    );
}

#[test]
fn three_times_its_toughness_damages_a_shield_and_five_times_breaks_it() {
    for (damage, shield) in [(10, 16), (46, 12), (78, 8)] {
        let mut lab = duel("", r#"hp: 900, armour: ["Shield"]"#);
        lab.with(|fight| fight.hit(&blow(damage), B, Contact::at(Location::Body, Some(16))));
        assert_eq!(lab.profile(B).shield, shield, "{damage}");
    }
}

fn afflicts(event: &Event) -> bool {
    matches!(event, Event::Afflicted { .. }) || gains(Condition::Bleeding)(event)
}

#[test]
fn a_wound_afflicts_by_its_share_of_the_hit_points() {
    for (traits, cursed, percent) in [
        ("", false, 40.0),
        ("", true, 55.0),
        ("Regeneration(10)", false, 20.0),
        ("AfflictionResistance(3)", false, 10.0),
    ] {
        let mut lab = duel("", &format!("traits: [{traits}]"));
        if cursed {
            lab.with(|fight| fight.afflict(B, Affliction::Cursed));
        }
        lab.assert_chance(percent, |lab| _ = lab.hit(exactly(4)), afflicts);
    }
}

#[test]
fn one_affliction_in_three_is_major_and_each_suits_its_location() {
    use Affliction::*;
    let sixth = 100.0 / 6.0;
    for (location, shares) in [
        (
            Location::Head,
            &[
                (LostEye, sixth),
                (Mute, sixth),
                (BattleFright, sixth),
                (Blind, 100.0 / 9.0),
                (Dementia, 100.0 / 9.0),
                (Limp, 0.0),
            ][..],
        ),
        (
            Location::Body,
            &[
                (ChestWound, sixth),
                (NeverHealingWound, sixth),
                (Diseased, 100.0 / 3.0),
            ],
        ),
        (
            Location::Arm,
            &[(Weakened, 200.0 / 9.0), (LostArm, 100.0 / 3.0)],
        ),
        (
            Location::Leg,
            &[(Limp, 200.0 / 9.0), (Crippled, 100.0 / 3.0)],
        ),
    ] {
        let trials = duel("", "")
            .trials(|lab| _ = lab.with(|fight| fight.hit(&exactly(5), B, on(location))));
        let afflicted = trials
            .iter()
            .filter_map(|events| events.iter().find(|event| afflicts(event)));
        for &(affliction, percent) in shares {
            assert_share(
                percent,
                afflicted.clone().map(|event| {
                    *event
                        == Event::Afflicted {
                            unit: B,
                            affliction,
                        }
                }),
            );
        }
    }
}

#[test]
fn fatigue_knocks_out_at_a_hundred_and_wounds_past_two_hundred() {
    let mut lab = duel("", STURDY);
    assert!(
        lab.events(|lab| lab.with(|fight| fight.tire(B, 100, HarmSource::Exhaustion)))
            .iter()
            .any(gains(Condition::Unconscious))
    );
    let trials = lab
        .trials(|lab| lab.with(|fight| fight.tire(B, 100 + 70, HarmSource::Exhaustion)))
        .concat();
    let damage: Vec<_> = trials
        .iter()
        .filter_map(|event| {
            if let Event::Hurt(hurt) = event {
                Some(hurt.amount)
            } else {
                None
            }
        })
        .collect();
    assert_share(40.0, damage.iter().map(|&amount| amount == 2));
    assert_share(60.0, damage.iter().map(|&amount| amount == 1));
    lab.next_round();
    assert_eq!(
        lab.with(|fight| (fight.fatigue(B), fight.is(B, Condition::Unconscious))),
        (95, false)
    );
    lab.next_round();
    assert_eq!(lab.with(|fight| fight.fatigue(B)), 94);
}

#[test]
fn the_charmed_change_sides_and_the_enslaved_lose_their_rank_but_gods_do_neither() {
    for (effect, traits, side, commands) in [
        (Effect::Charm, "", Side::Attacker, true),
        (Effect::Enslave, "", Side::Attacker, false),
        (Effect::Charm, "Divine", Side::Defender, true),
    ] {
        let mut lab = duel("", &format!("traits: [{traits}]"));
        lab.hit(Blow { effect, ..blow(0) });
        assert_eq!(
            lab.with(|fight| (fight.side(B), fight.is_commander(B))),
            (side, commands)
        );
    }
}
