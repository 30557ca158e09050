//! Imported units as they take the field, against cards worked out by hand from the rules.

use std::num::NonZeroUsize;
use std::sync::Arc;

use super::*;
use crate::battle::magic::Path::Earth;
use crate::battle::magic::Research;
use crate::battle::odds::{Odds, Trial};
use crate::battle::{Ability, Army, Commander, Level, Party, Profile, Setup, Side, Squad, Stat};

/// The unit as a lone commander with these items, and Earth 2.
fn card(import: &Import, unit: &str, items: &[&str]) -> (Setup, Profile) {
    let commander = Commander {
        unit: unit.to_owned(),
        items: items.iter().map(ToString::to_string).collect(),
        paths: Some([(Earth, 2)].into_iter().collect()),
        ..Commander::default()
    };
    let army = Army {
        commanders: vec![commander],
        ..Army::default()
    };
    let level = Level {
        attacker: army.clone(),
        defender: army,
        ..Level::default()
    };
    let setup = Setup::new(&level, &import.roster).unwrap();
    let profile = setup
        .card(Party {
            side: Side::Attacker,
            commander: Some(0),
            squad: None,
        })
        .unwrap();
    (setup, profile)
}

/// Defence, parry, shield, body, head, encumbrance and speed.
fn figures(profile: &Profile) -> [i32; 7] {
    let Profile {
        parry,
        shield,
        body,
        head,
        ..
    } = *profile;
    [
        profile.stat(Stat::Defence),
        parry,
        shield,
        body,
        head,
        profile.stat(Stat::Encumbrance),
        profile.stat(Stat::Speed),
    ]
}

/// The damage and the attack, or precision, of each weapon.
fn weapons(profile: &Profile) -> Vec<(i32, i32)> {
    profile
        .weapons
        .iter()
        .map(|weapon| (weapon.damage, weapon.attack))
        .collect()
}

#[test]
fn equipment_adds_up_as_in_dominions() {
    let import = plain();
    for (unit, expected, armed) in [
        ("Gate Warden", [8, 4, 16, 10, 16, 5, 10], vec![(13, 10)]),
        (
            "Bolt Thrower",
            [8, 0, 0, 8, 7, 4, 12],
            vec![(12, 9), (11, 12)],
        ),
        (
            "Banneret",
            [9, 6, 19, 18, 21, 5, 20],
            vec![(19, 12), (17, 12), (13, 11)],
        ),
        ("Bridge Troll", [9, 0, 0, 16, 11, 3, 13], vec![(34, 10)]),
        ("Old Bones", [8, 4, 12, 11, 16, 0, 8], vec![(16, 12)]),
        (
            "Pit Fiend",
            [13, 0, 0, 8, 8, 2, 12],
            vec![(24, 14), (12, 13)],
        ),
    ] {
        let (_, profile) = card(&import, unit, &[]);
        assert_eq!(
            (figures(&profile), weapons(&profile)),
            (expected, armed),
            "{unit}"
        );
    }
}

#[test]
fn a_sword_item_replaces_the_spear_and_leaves_the_shield() {
    let (setup, profile) = card(&plain(), "Gate Warden", &["Ember Blade"]);
    assert_eq!(weapons(&profile), [(18, 13)]);
    assert_eq!((profile.stat(Stat::Defence), profile.parry), (8, 4));
    assert_eq!(
        (
            profile.stat(Stat::Morale),
            profile.of(Ability::FireResistance)
        ),
        (12, 5)
    );
    let flare = setup.weapons[profile.weapons[0].id]
        .on_hit
        .as_ref()
        .unwrap();
    assert_eq!(
        setup
            .weapons
            .get(flare)
            .map(|flare| (flare.damage, flare.area)),
        Some((14, 1))
    );
}

#[test]
fn a_shield_item_replaces_the_shield_and_boots_raise_a_path() {
    let import = plain();
    let (setup, profile) = card(&import, "Gate Warden", &["Quartz Shield", "Clay Boots"]);
    let [defence, parry, shield, _, _, encumbrance, speed] = figures(&profile);
    assert_eq!(
        [defence, parry, shield, encumbrance, speed],
        [5, 7, 30, 8, 7]
    );
    assert_eq!(
        (profile.casting_encumbrance, weapons(&profile)),
        (13, vec![(13, 10)])
    );
    assert_eq!(setup.units[profile.kind].paths[Earth], 3);
    assert_eq!(
        import.roster.items["Quartz Shield"]
            .opening_spell
            .as_deref(),
        Some("High Attunement")
    );
}

#[test]
fn a_battle_lists_what_is_not_modelled_in_its_units_weapons_and_spells() {
    let import = modded(
        "#selectmonster 1\n#weapon \"Gullet\"\n#magicskill 0 2\n#magicskill 6 2\n#end\n\
         #selectspell 2\n#aispellmod 50\n#end\n#selectspell 6\n#aispellmod 50\n#end",
    );
    let (setup, profile) = card(&import, "Gate Warden", &[]);
    assert_eq!(
        setup.unmodelled_on_card(&setup.units[profile.kind]),
        ["effect of kind 123 (Gullet)"]
    );
    let mut level = setup.level;
    level.attacker.commanders[0].paths = None;
    level.attacker.research = Research::everywhere(3);
    for side in Side::ARMIES {
        level.army_mut(side).commanders[0].at = Some((31, 20));
    }
    level.defender.commanders[0].squads = vec![Squad {
        unit: "Gate Warden".into(),
        count: 20,
        ..Squad::default()
    }];
    let setup = Arc::new(Setup::new(&level, &import.roster).unwrap());
    let names =
        |gaps: Vec<(String, String)>| gaps.into_iter().map(|(name, _)| name).collect::<Vec<_>>();
    assert_eq!(names(setup.unmodelled()), ["Gullet"]);

    // No script names either spell. The caster throws fire, and has no tattoos to wake.
    let trial = Trial {
        first_seed: 1,
        runs: 3,
        threads: NonZeroUsize::MIN,
    };
    let fought = Odds::gather(&setup, trial, &|| true).unmodelled();
    assert_eq!(
        names(fought.into_iter().collect()),
        ["Ember Ball", "Gullet"]
    );
}
