//! Bodies, shapes, magic and items of imported units.

use super::*;
use crate::battle::magic::Path::{Air, Earth, Fire, Water};
use crate::battle::magic::RandomPath;
use crate::battle::{Ability, Affliction, Condition, Effect, Terrain, Trait};

#[test]
fn random_paths_come_from_the_table_and_from_mods() {
    let pick = |from: &[_], chance, levels| RandomPath {
        from: from.to_vec(),
        chance,
        levels,
        picks: 1,
    };
    let import = modded(
        "#selectmonster 1\n#custommagic 384 200\n#custommagic 512 10\n#magicskill 51 1\n#end",
    );
    assert_eq!(import.unit(6).random_paths, [pick(&[Fire, Earth], 100, 1)]);
    assert_eq!(
        import.unit(1).random_paths,
        [
            pick(&[Fire, Air], 100, 2),
            pick(&[Water], 10, 1),
            pick(&[Fire, Air, Water, Earth], 100, 1)
        ]
    );
}

#[test]
fn a_shape_raises_or_lowers_only_the_paths_that_the_unit_has() {
    let import = modded(
        "#selectmonster 1\n#magicskill 0 3\n#magicskill 3 1\n#magicskill 8 1\n\
         #magicboost 53 -2\n#magicboost 0 4\n#magicboost 1 4\n#end",
    );
    assert_eq!(import.unit(1).paths.to_string(), "F5 H1");
}

#[test]
fn starting_afflictions_are_certain_or_a_chance() {
    let import = modded("#selectmonster 1\n#startingaff 4096\n#startaff 20\n#end");
    assert_eq!(import.unit(1).afflictions, [Affliction::Blind]);
    assert_eq!(import.unit(1).traits, [Trait::StartsAfflicted(20)]);
}

#[test]
fn each_head_slot_is_a_head_and_a_shapeless_body_has_none() {
    let import = modded(
        "#selectmonster 4\n#itemslots 15750\n#end\n#selectmonster 1\n#miscshape\n#end\n\
         #selectmonster 2\n#djinn\n#end",
    );
    let lacks = |id| [Ability::NoHead, Ability::NoLegs].map(|it| import.unit(id).has(it));
    assert!(import.unit(4).traits.contains(&Trait::SpareHeads(1)));
    assert_eq!([1, 2, 3].map(lacks), [[true; 2], [false, true], [false; 2]]);
}

#[test]
fn the_tables_slots_and_names_tell_a_body() {
    let tables = Tables::new()
        .with_unit(20, "Standing Stone", &[("misc", "2")])
        .with_unit(
            21,
            "Reef Triton",
            &[("misc", "2"), ("hand", "2"), ("head", "1")],
        )
        .with_unit(
            22,
            "Hill Pony",
            &[("misc", "2"), ("hand", "2"), ("head", "1")],
        );
    let import = tables.import(&[]).unwrap();
    let lacks = |id| [Ability::NoHead, Ability::NoLegs].map(|it| import.unit(id).has(it));
    assert_eq!(
        [20, 21, 22].map(lacks),
        [[true; 2], [false, true], [false; 2]]
    );
}

#[test]
fn what_the_tables_leave_out_is_supplied_by_id() {
    let tables = Tables::new()
        .with_unit(27, "Horse Man", &[])
        .rewrite("weapons.csv", |text| {
            text + "263\tCasting Net\t114\t0\t0\t0\t1\t1\t0\t0\t0\t\n\
                    14\tEmpty Hand\t114\t0\t0\t0\t1\t1\t0\t0\t0\t\n"
        })
        .rewrite("effects_weapons.csv", |text| {
            text + "114\t11\t0\t0\t0\t0\t\t\n"
        });
    let import = tables
        .import(&[b"#selectitem 137\n#name \"Left\"\n#end\n#selectitem 140\n#name \"Right\"\n#end"])
        .unwrap();
    let (weapons, items) = (&import.roster.weapons, &import.roster.items);
    assert_eq!(
        weapons["Casting Net #263"].effect,
        Effect::Inflict([Condition::Netted].into())
    );
    assert_eq!(
        weapons["Empty Hand #14"].unmodelled,
        ["an effect that does nothing"]
    );
    assert_eq!(import.unit(27).shapes.rises_as.as_deref(), Some(""));
    let bonus = [
        Trait::MagicResistance(2),
        Trait::Strength(5),
        Trait::Fear(10),
    ];
    assert_eq!(items["Left"].pair, Some(("Right".to_owned(), bonus.into())));
    assert_eq!(items["Right"].pair, None);
}

#[test]
fn a_unit_fights_in_its_shape_for_the_land_or_the_sea() {
    let import = modded(
        "#selectmonster 1\n#aquatic\n#landshape 2\n#end\n#selectmonster 2\n#watershape 1\n#end\n\
         #selectmonster 3\n#amphibian\n#end",
    );
    assert_eq!(
        import.fielded("Gate Warden", 2, Terrain::Plain),
        ["Bolt Thrower"; 2]
    );
    assert_eq!(
        import.fielded("Bolt Thrower", 1, Terrain::Sea),
        ["Gate Warden"]
    );
}

#[test]
fn a_placeholder_fights_as_its_first_shape_and_a_wounded_shape_as_itself() {
    let import = modded(
        "#newmonster 50\n#name \"Lot\"\n#hp 1\n#firstshape -1001\n#end\n\
         #newmonster 51\n#name \"Stand-in\"\n#hp 1\n#gcost 33\n#firstshape 4\n#end\n\
         #selectmonster 1\n#montag 1001\n#montagweight 2\n#end\n#selectmonster 2\n#montag 1001\n#end\n\
         #selectmonster 4\n#firstshape 7\n#end",
    );
    let drawn = import.fielded("Lot", 6, Terrain::Plain);
    assert_eq!(
        drawn,
        [&["Gate Warden"; 4][..], &["Bolt Thrower"; 2]].concat()
    );
    assert_eq!(
        import.fielded("Stand-in", 1, Terrain::Plain),
        ["Bridge Troll"]
    );
    assert_eq!((import.unit(51).hp, import.unit(51).gold), (35, 33));
    // The troll is the second shape of unit 7.
    assert_eq!(
        import.fielded("Bridge Troll", 1, Terrain::Plain),
        ["Bridge Troll"]
    );
}

#[test]
fn retinues_add_up_and_may_be_drawn_from_a_tag() {
    let import = modded(
        "#selectmonster 1\n#montag 1001\n#end\n#selectmonster 2\n#montag 1001\n#end\n\
         #selectmonster 3\n#batstartsum2 -1001\n#batstartsum2 4\n#end",
    );
    let retinue = &import.unit(3).retinue;
    let kinds: Vec<Vec<_>> = retinue.iter().map(|it| it.kinds().collect()).collect();
    assert_eq!(
        kinds,
        [vec!["Gate Warden", "Bolt Thrower"], vec!["Bridge Troll"]]
    );
}

#[test]
fn a_starting_item_is_part_of_its_bearer() {
    let import = modded("#selectmonster 1\n#startitem \"Ember Blade\"\n#end");
    let unit = import.unit(1);
    assert_eq!(unit.weapons, ["Ember Blade #11"]);
    assert!(unit.traits.contains(&Trait::FireResistance(5)) && unit.unmodelled.is_empty());
    assert_eq!(unit.slots.hands, 1);
}

#[test]
fn a_mods_item_arrives_with_its_slot_weapon_boost_and_spell() {
    let import = modded(
        "#newitem\n#name \"Tide Oar\"\n#type 2\n#mainpath 2\n#mainlevel 2\n#weapon 8\n#hp 4\n\
         #magicboost 2 1\n#autospell \"Ember Ball\"\n#autospellrepeat 1\n#end",
    );
    let oar = &import.roster.items["Tide Oar"];
    assert_eq!(oar.worn, crate::battle::magic::ItemKind::TwoHands);
    assert_eq!(oar.weapon.as_deref(), Some("Tree Limb #8"));
    assert_eq!(
        (&oar.traits[..], oar.boost[Water]),
        (&[Trait::Hp(4)][..], 1)
    );
    assert_eq!(
        (oar.opening_spell.as_deref(), oar.round_spell.as_deref()),
        (None, Some("Ember Ball"))
    );
    assert_eq!((oar.gold, import.mod_warnings().len()), (50, 0));
}
