//! The rarer traits and weapon flags, each tried on its own.

use super::lab::*;
use crate::battle::*;

/// It never misses, and deals next to nothing.
const TAP: &str = "damage: -99, attack: 99, flags: [CannotBeRepelled]";
/// How often a plain effect gets past magic resistance 10.
const UNRESISTED: f64 = 62.39;

fn suffers(who: UnitId, wanted: Affliction) -> impl Fn(&Event) -> bool {
    move |event| matches!(event, Event::Afflicted { unit, affliction } if (*unit, *affliction) == (who, wanted))
}

fn is_wound_of(who: UnitId) -> impl Fn(&Event) -> bool {
    move |event| matches!(event, Event::Wound(wound) if wound.target == who)
}

#[test]
fn a_striker_must_resist_or_lose_an_eye_be_cursed_or_be_slimed() {
    let lab = |ward: &str| armed(TAP, "", &format!("traits: [{ward}]"));
    lab("BlindsAttackers").assert_chance(UNRESISTED, Lab::strike, suffers(A, Affliction::LostEye));
    lab("CursesAttackers").assert_chance(UNRESISTED, Lab::strike, suffers(A, Affliction::Cursed));
    lab("SlimesAttackers").assert_chance(UNRESISTED, Lab::strike, gains(Condition::Slimed));
    armed(TAP, "traits: [Blind]", "traits: [BlindsAttackers]").assert_chance(
        0.0,
        Lab::strike,
        suffers(A, Affliction::LostEye),
    );
}

#[test]
fn acid_and_bane_fire_hurt_a_striker_by_their_value_less_the_weapons_length() {
    // 3 against no protection deals damage if 3 and a roll beat a roll.
    const HURTS: f64 = 69.83;
    let spear = format!("length: 2, {TAP}");
    armed(&spear, "", "traits: [AcidShield(5)]").assert_chance(HURTS, Lab::strike, hurts(A));
    armed(&spear, "hp: 999", "traits: [BaneFireShield(5)]").assert_chance(
        HURTS,
        Lab::strike,
        gains(Condition::Decaying),
    );
}

#[test]
fn poison_skin_tires_only_those_who_touch_it() {
    for (length, percent) in [(0, 100.0), (1, 0.0)] {
        let mut lab = armed(
            &format!("length: {length}, {TAP}"),
            "",
            "traits: [PoisonSkin(99)]",
        );
        let tires = |event: &Event| matches!(event, Event::Fatigue { unit: A, .. });
        lab.assert_chance(percent, Lab::strike, tires);
    }
}

#[test]
fn a_death_curse_falls_on_the_killer() {
    let mut lab = duel("", "traits: [DeathCurse]");
    lab.assert_chance(
        100.0,
        |lab| _ = lab.hit(exactly(50)),
        suffers(A, Affliction::Cursed),
    );
    lab.assert_chance(
        0.0,
        |lab| _ = lab.hit(exactly(1)),
        suffers(A, Affliction::Cursed),
    );
}

#[test]
fn sun_awe_works_only_by_daylight_under_the_sky() {
    for (place, percent) in [("", 100.0), ("light: Night,", 0.0), ("terrain: Cave,", 0.0)] {
        let mut lab = duel_with(place, r#"weapons: ["Stick"]"#, "traits: [SunAwe(2)]");
        let is_tested =
            |event: &Event| matches!(event, Event::Contest(it) if it.kind == ContestKind::Awe);
        lab.assert_chance(percent, Lab::strike, is_tested);
    }
}

#[test]
fn auras_of_disease_and_sleep_reach_a_neighbour_and_spare_their_owner() {
    let mut lab = duel(
        "traits: [DiseaseAura(20), SleepAura(20)]",
        "magic_resistance: 0",
    );
    (0..300).for_each(|_| lab.0.pulse());
    let state = |lab: &mut Lab, unit| {
        lab.with(|fight| {
            (
                fight.afflictions(unit).has(Affliction::Diseased),
                fight.is(unit, Condition::Asleep),
            )
        })
    };
    assert_eq!(
        [state(&mut lab, A), state(&mut lab, B)],
        [(false, false), (true, true)]
    );
}

#[test]
fn disease_resistance_is_a_chance_against_disease_alone() {
    let mut lab = duel("", "traits: [DiseaseResistance(75)]");
    for (affliction, percent) in [(Affliction::Diseased, 25.0), (Affliction::Limp, 100.0)] {
        let afflict = |lab: &mut Lab| lab.with(|fight| fight.afflict(B, affliction));
        lab.assert_chance(percent, afflict, suffers(B, affliction));
    }
}

#[test]
fn the_immune_cannot_be_stunned() {
    let stun = |lab: &mut Lab| lab.with(|fight| fight.inflict(B, Condition::Stunned));
    duel("", "traits: [StunImmune]").assert_chance(0.0, stun, gains(Condition::Stunned));
}

#[test]
fn the_immune_cannot_be_polymorphed() {
    let spell = r#"spells: {"Shrivel": (range: 5, precision: 100, parts: [(work: Polymorph("Bug"), area: Squares(1))])},"#;
    let size_after = |target| {
        let mut lab = duel_with(
            spell,
            r#"opening_spell: "Shrivel""#,
            &format!("hp: 999, {target}"),
        );
        lab.0.play_round();
        lab.profile(B).size()
    };
    assert_eq!(["", "traits: [PolymorphImmune]"].map(size_after), [1, 2]);
}

#[test]
fn some_of_the_sacred_start_blessed_and_go_berserk_with_it() {
    let mut lab = duel(
        "traits: [Sacred, StartsBlessed, BerserkWhenBlessed]",
        "traits: [Sacred, BerserkWhenBlessed]",
    );
    let [a, b] = [A, B].map(|unit| lab.with(|fight| fight.conditions(unit)));
    assert!(a.has(Condition::Blessed) && a.has(Condition::Berserk) && b.is_empty());
}

#[test]
fn a_season_adds_hit_points_and_its_opposite_takes_them() {
    let powers = ["Spring", "Summer", "Autumn", "Winter"];
    for (n, season) in powers.into_iter().enumerate() {
        let hp = |step: usize| {
            let unit = format!("hp: 20, traits: [{}Power(25)]", powers[(n + step) % 4]);
            duel_with(&format!("season: {season},"), &unit, "")
                .profile(A)
                .max_hp()
        };
        assert_eq!([0, 1, 2].map(hp), [25, 20, 15]);
    }
}

#[test]
fn death_and_sloth_power_follow_their_scales() {
    let mut lab = duel_with(
        "scales: (growth: -2, production: 1),",
        "traits: [DeathPower(2)]",
        "traits: [SlothPower(1)]",
    );
    assert_eq!(
        [A, B].map(|unit| lab.profile(unit).stat(Stat::Strength)),
        [14, 9]
    );
}

#[test]
fn a_water_being_mends_in_the_sea_and_labours_on_land() {
    let being = "traits: [Amphibian, WaterRegeneration(20), LandEncumbrance(5)]";
    let figures = |place| {
        let profile = duel_with(place, being, being).profile(A);
        (
            profile.of(Ability::Regeneration),
            profile.stat(Stat::Encumbrance),
        )
    };
    assert_eq!(["", "terrain: Sea,"].map(figures), [(0, 8), (20, 3)]);
}

#[test]
fn some_leave_their_afflictions_with_their_old_shape() {
    let limps_after = |traits: &str| {
        let mut lab = duel(
            "",
            &format!(r#"shapes: (second: "Post"), traits: [{traits}]"#),
        );
        lab.with(|fight| fight.afflict(B, Affliction::Limp));
        lab.hit(exactly(10));
        lab.with(|fight| fight.afflictions(B).has(Affliction::Limp))
    };
    assert_eq!(["", "ShedsAfflictions"].map(limps_after), [true, false]);
}

#[test]
fn a_weapon_may_take_the_place_of_the_next() {
    let weapons = r#"weapons: {"Slap": (damage: -99, skips: 1), "Tap": (damage: -99)},"#;
    let mut lab = duel_with(weapons, r#"weapons: ["Slap", "Tap", "Tap"]"#, "");
    let events = lab.events(|lab| _ = lab.with(|fight| fight.melee(A, fight.square(B))));
    assert_eq!(strikes(&events).count(), 2);
}

#[test]
fn flags_spare_water_breathers_and_the_void_sane() {
    for (flag, spared) in [
        ("OnlyAirBreathers", "Amphibian"),
        ("SparesVoidSane", "VoidSane"),
    ] {
        let weapon = format!("attack: 99, flags: [{flag}]");
        armed(&weapon, "", "").assert_chance(100.0, Lab::strike, is_wound_of(B));
        armed(&weapon, "", &format!("traits: [{spared}]")).assert_chance(
            0.0,
            Lab::strike,
            is_wound_of(B),
        );
    }
}

#[test]
fn only_a_penetrating_weapon_gains_from_penetration() {
    for (flag, percent) in [("", UNRESISTED), (", Penetrating", 76.28)] {
        let weapon = format!("attack: 99, flags: [Resisted{flag}]");
        armed(&weapon, "traits: [Penetration(2)]", "").assert_chance(
            percent,
            Lab::strike,
            is_wound_of(B),
        );
    }
}

#[test]
fn ice_takes_no_flames_and_a_natural_weapon_no_bless_at_all() {
    let wounds_with = |flag| {
        let weapon = format!("attack: 99, flags: [{flag}]");
        let mut lab = armed(
            &weapon,
            "traits: [FlamingWeapons, ThunderWeapons]",
            "hp: 999",
        );
        wounds(&lab.events(Lab::strike)).count()
    };
    // The blow itself, its flames, and thunder's damage and fatigue.
    assert_eq!(["", "Icy", "Natural"].map(wounds_with), [4, 3, 1]);
}

#[test]
fn summons_and_retinues_are_drawn_from_their_lists_and_take_their_land_shape() {
    let mut lab = Lab::new(
        r#"spells: {"Call": (parts: [(work: Summon(who: OneOf(["Fish", "Bug"])), amount: 30)])},
        units: {
            "Lord": (opening_spell: "Call", retinue: [(unit: "Archer", or: ["Corpse"], count: 30)]),
            "Fish": (traits: [Aquatic], shapes: (on_land: "Horror")),
        },
        attacker: (commanders: [(unit: "Lord")]), defender: (commanders: [(unit: "Post")])"#,
    );
    let names: std::collections::BTreeSet<_> = lab.with(|fight| {
        fight
            .unit_ids()
            .map(|unit| fight.unit_type(unit).name.clone())
            .collect()
    });
    assert_eq!(
        Vec::from_iter(names),
        ["Archer", "Bug", "Corpse", "Horror", "Lord", "Post"]
    );
}

#[test]
fn a_mage_leaves_a_spell_alone_if_it_needs_a_script_or_the_sun() {
    let casts = |place: &str, limit: &str, script: &str| {
        let mut lab = Lab::new(&format!(
            r#"{place} weather: Clear, spells: {{"Ray": (school: (Evocation, 0), path: (Fire, 1), range: 99, precision: 100, {limit} parts: [(amount: 20, area: Squares(1))])}},
            attacker: (commanders: [(unit: "Man", paths: {{Fire: 2}}, order: CastSpells, script: [{script}])]), defender: (commanders: [(unit: "Post")])"#
        ));
        lab.events(|lab| (0..3).for_each(|_| _ = lab.0.play_round()))
            .iter()
            .any(hurts(B))
    };
    assert!(casts("", "unscripted_below: 3, needs: [Sun],", ""));
    assert!(!casts("", "unscripted_below: 2,", ""));
    assert!(casts("", "unscripted_below: 0,", r#"Cast("Ray")"#));
    assert!(!casts("light: Night,", "needs: [Sun],", ""));
}
