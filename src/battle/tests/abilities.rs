//! Old injuries, iron, ice, tattoos, barbs and vines, and those who drive slaves and beasts.

use super::lab::*;
use crate::battle::*;
use crate::files::{Document, Source};

#[test]
fn a_type_has_its_own_afflictions_beside_those_that_the_level_gives() {
    let mut lab = Lab::new(
        r#"units: {"Scarred": (afflictions: [LostEye])},
        attacker: (commanders: [(unit: "Scarred", edits: (afflictions: [Limp]))]),
        defender: (commanders: [(unit: "Scarred", edits: (afflictions: [LostEye]))])"#,
    );
    let mut suffered = |unit| lab.with(|fight| fight.afflictions(unit).list());
    assert_eq!(suffered(A), [Affliction::LostEye, Affliction::Limp]);
    assert_eq!(suffered(B), [Affliction::LostEye]);
    assert_eq!(lab.profile(B).stat(Stat::Attack), 10 - 2);
}

/// The afflictions of each of 900 recruits as the battle starts.
fn old_injuries(traits: &str, edits: &str) -> Vec<Vec<Affliction>> {
    let mut lab = Lab::new(&format!(
        r#"units: {{"Recruit": (traits: [{traits}])}}, attacker: (commanders: [(unit: "Post")]),
        defender: (commanders: [(unit: "Post", squads: [(unit: "Recruit", count: 900, edits: ({edits}))])])"#
    ));
    lab.with(|fight| {
        fight
            .unit_ids()
            .skip(2)
            .map(|unit| fight.afflictions(unit).list())
            .collect()
    })
}

#[test]
fn old_injuries_come_at_their_chance_and_one_in_three_is_major() {
    let is_major = |list: &Vec<Affliction>| list.iter().any(|one| Affliction::MAJOR.contains(one));
    let afflicted = old_injuries("StartsAfflicted(60)", "");
    assert_share(60.0, afflicted.iter().map(|list| !list.is_empty()));
    assert_share(20.0, afflicted.iter().map(is_major));
    assert_share(
        30.0,
        old_injuries("StartsMaimed(30)", "").iter().map(is_major),
    );
}

#[test]
fn a_level_that_lists_afflictions_fixes_them() {
    let fixed = old_injuries("StartsAfflicted(100)", "afflictions: [Cursed]");
    assert!(fixed.iter().all(|list| *list == [Affliction::Cursed]));
}

#[test]
fn iron_adds_to_a_wound_but_makes_none() {
    let dealt = |blow| duel("", "hp: 99, traits: [IronVulnerable(3)]").hit(blow);
    assert_eq!(dealt(exactly(4).with(Flag::Iron)), 4 + 3);
    assert_eq!(dealt(exactly(4)), 4);
    assert_eq!(dealt(exactly(0).with(Flag::Iron)), 0);
}

#[test]
fn magic_power_follows_the_magic_scale_both_ways() {
    for (magic, expected) in [(3, 16), (0, 10), (-2, 6)] {
        let scales = format!("scales: (magic: {magic}),");
        let profile = duel_with(&scales, "traits: [MagicPower(2), NoArms]", "").profile(A);
        let stats = [Stat::Strength, Stat::Attack, Stat::Defence];
        assert_eq!(stats.map(|stat| profile.stat(stat)), [expected; 3]);
    }
}

#[test]
fn ice_protection_grows_in_the_cold_and_melts_in_the_heat() {
    for (heat, mail, expected) in [(-3, "\"Mail\"", 16), (2, "\"Mail\"", 6), (2, "", 0)] {
        let guard = format!("hp: 99, armour: [{mail}], traits: [IceProtection(2)]");
        let mut lab = duel_with(&format!("scales: (heat: {heat}),"), "", &guard);
        assert_eq!(lab.profile(B).body, expected);
        let trials = lab.tries(20, |lab| _ = lab.hit(blow(1)));
        let mut rolls = trials.iter().flat_map(|events| wounds(events));
        let usual = rolls.find(|wound| wound.protection.dice() > 2).unwrap();
        assert_eq!(usual.protection.value(), expected);
    }
}

#[test]
fn tattoos_work_only_once_they_are_awakened() {
    let numbers = |traits: &str| {
        let profile = duel(&format!("traits: [NoArms, {traits}]"), "").profile(A);
        let stats = [
            Stat::Strength,
            Stat::Attack,
            Stat::Defence,
            Stat::Speed,
            Stat::MagicResistance,
        ];
        (
            stats.map(|stat| profile.stat(stat)),
            profile.of(Ability::Invulnerable),
        )
    };
    let tattoos = "BearTattoo(1), WolfTattoo(2), HorseTattoo(3), SnakeTattoo(4), BoarTattoo(6)";
    let plain = ([10, 10, 10, 12, 10], 0);
    assert_eq!(numbers(tattoos), plain);
    assert_eq!(numbers("AwakenedTattoos"), plain);
    assert_eq!(
        numbers(&format!("AwakenedTattoos, {tattoos}")),
        ([11, 12, 13, 15, 14], 11)
    );
    assert_eq!(numbers("AwakenedTattoos, BearTattoo(1)").1, 5);
}

#[test]
fn poison_barbs_prick_only_those_who_hit_with_a_short_weapon() {
    let pricks = |length: i32, attack: i32| {
        let barbed = format!(
            "hp: 999, defence: {}, traits: [PoisonBarbs(5), NoArms]",
            99 - attack
        );
        let mut lab = armed(
            &format!("length: {length}"),
            &format!("attack: {attack}"),
            &barbed,
        );
        let events = lab.events(Lab::strike);
        let pricks = wounds(&events).filter(|wound| wound.target == A);
        pricks
            .map(|wound| (wound.effect, wound.damage.value()))
            .collect::<Vec<_>>()
    };
    assert_eq!(pricks(1, 99), [(Effect::Poison, 5)]);
    assert_eq!(pricks(2, 99), []);
    assert_eq!(pricks(1, 0), []);
}

#[test]
fn a_vine_shield_entangles_a_striker_who_does_not_evade_it_hit_or_miss() {
    for (attack, defence, percent) in [(99, 0, 100.0), (0, 0, 100.0), (99, 99, 0.0)] {
        let striker = format!("attack: {attack}, defence: {defence}");
        let mut lab = armed(
            "length: 1",
            &striker,
            "hp: 999, defence: 50, traits: [VineShield, NoArms]",
        );
        lab.assert_chance(percent, Lab::strike, gains(Condition::Entangled));
    }
}

#[test]
fn taskmasters_and_beastmasters_hearten_squads_that_are_mostly_their_kind() {
    let morale = |squad: &str| {
        let mut lab = Lab::new(&format!(
            r#"units: {{"Driver": (traits: [Taskmaster(3), Beastmaster(2)]), "Thrall": (traits: [Slave]), "Dog": (traits: [Animal])}},
            attacker: (commanders: [(unit: "Driver", squads: [({squad})])]), defender: (commanders: [(unit: "Post")])"#
        ));
        lab.with(|fight| fight.morale_of(UnitId(1)).value())
    };
    assert_eq!(
        morale(r#"unit: "Thrall", count: 3, with: [("Man", 2)]"#),
        13
    );
    assert_eq!(
        morale(r#"unit: "Thrall", count: 2, with: [("Man", 2)]"#),
        10
    );
    assert_eq!(morale(r#"unit: "Dog", count: 3"#), 12);
}

#[test]
fn glamour_and_the_unseen_have_two_images_for_each_level_of_air() {
    for (paths, images) in [("", 1), ("Air: 3", 6)] {
        let mut lab = duel("", &format!("paths: {{{paths}}}, traits: [Glamour]"));
        assert_eq!(lab.profile(B).of(Ability::MirrorImage), images);
        lab.with(|fight| fight.hit(&exactly(1), B, Contact::AREA));
        assert_eq!(lab.profile(B).of(Ability::MirrorImage), 0);

        let mut lab = duel("", &format!("paths: {{{paths}}}, traits: [Unseen]"));
        lab.hit(exactly(1));
        assert_eq!(lab.profile(B).of(Ability::MirrorImage), images);
    }
}

#[test]
fn a_card_names_the_abilities_that_no_source_gives() {
    let profile = duel("traits: [IronVulnerable(1), Regeneration(10)]", "").profile(A);
    assert_eq!(
        profile.unconfirmed().collect::<Vec<_>>(),
        [Ability::IronVulnerable]
    );
}

#[test]
fn a_level_of_version_3_opens_whole() {
    let text = include_str!("../../../tests/fixtures/battle/level-v3.ron");
    let level = Level::parse(&Source::new("level-v3.ron", text)).unwrap();
    assert_eq!(Setup::draft(&level, &Roster::built_in().unwrap()).1, []);
    let seer = &level.units["Fen Seer"];
    assert_eq!((seer.random_paths.len(), seer.afflictions.len()), (2, 1));
    assert_eq!(level.attacker.commanders[0].forbidden, ["Slag Bolt"]);
    assert_eq!(level.attacker.god_path, Some(magic::Path::Nature));
    assert!(level.spells["Bog Curse"].parts[1].after_damage);
}
