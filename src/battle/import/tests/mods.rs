//! Mods, as they are meant to be written and as they really are.

use super::*;
use crate::battle::magic::{Area, Creature, Growth, Path, SpellEffect};
use crate::battle::{
    Ability, ArmourSlot, Condition, DamageKind, Effect, Flag, Range, StrengthShare, Trait,
};

#[test]
fn a_copy_can_be_renamed_and_given_a_weapon_from_further_down() {
    let import = modded(include_str!("../../../../tests/fixtures/battle/pickmen.dm"));
    let pickman = &import.roster.units["Pickman"];
    assert_eq!(
        (pickman.id, pickman.hp, pickman.leadership),
        (Some(5000), 12, 60)
    );
    assert_eq!(pickman.armour, import.unit(1).armour);
    let [pick] = import.weapons_of(5000)[..] else {
        panic!()
    };
    assert_eq!((pick.damage_with(10), pick.length), (17, 1));
    assert!(pick.kinds.has(DamageKind::Pierce) && !pick.flags.has(Flag::Magic));
    assert_eq!(
        import.mod_warnings(),
        ["14: #tunnelling is not a known unit command"]
    );
    let summary = &import.report.mods[0];
    assert_eq!(
        (summary.name.as_str(), summary.version.as_deref()),
        ("Pickmen", Some("1.2b"))
    );
    assert_eq!((summary.units, summary.weapons, summary.items), (1, 1, 1));
}

#[test]
fn a_lone_carriage_return_ends_a_line_and_so_a_comment() {
    let import = modded("-- UNITS\r#selectmonster 1\r\n#hp 17\r#oops\n#end");
    assert_eq!(import.unit(1).hp, 17);
    assert_eq!(
        import.mod_warnings(),
        ["4: #oops is not a known unit command"]
    );
}

#[test]
fn latin_1_names_are_read() {
    let import = modded(b"#selectmonster 1\n#name \"Garde f\xe9roce\"\n#end\n");
    assert_eq!(import.roster.units["Garde féroce"].id, Some(1));
}

#[test]
fn stray_text_around_commands_is_ignored() {
    let import = modded(
        "//////\nsome prose\n#end\n   #SelectMonster \"bolt thrower\" #hp 99\n#def 14 - base 12\n\
         #att 9 —- “was\"\n#clearweapons#clearweapons\n#weapon 0\n#mor 12--brave\n#end\n",
    );
    let unit = import.unit(2);
    assert_eq!(
        (unit.hp, unit.defence, unit.attack, unit.morale),
        (10, 14, 9, 12)
    );
    assert!(unit.weapons.is_empty());
    assert_eq!(import.mod_warnings(), [""; 0]);
}

#[test]
fn mistakes_are_warned_of_by_line_and_skip_only_themselves() {
    let import = modded(
        "#selectmonster 1\n#name \"No end\n#hp\n#weapon \"Wand\"\n#str 15\n\
         #selectmonster \"Nobody\"\n#end\n#selectmonster 900\n#secondshape 901\n#end\n",
    );
    assert_eq!(import.roster.units["Gate Warden"].strength, 15);
    assert_eq!(import.unit(900).hp, 10);
    assert_eq!(
        import.mod_warnings(),
        [
            "1: this #selectmonster has no #end",
            "2: the quote after #name is never closed",
            "3: #hp needs a number",
            "4: there is no weapon \"Wand\"",
            "6: there is no unit \"Nobody\", so its block is skipped",
            "8: there was no unit 900, so it is created",
            "9: there is no unit 901",
        ]
    );
}

#[test]
fn a_file_that_is_no_mod_is_refused() {
    let error = Tables::new().import(&[b"Dear diary,\n"]).err().unwrap();
    assert!(error.cause.starts_with("this is not a Dominions mod"));
}

#[test]
fn a_mod_for_dominions_6_or_a_map_is_refused_as_what_it_is() {
    let cause = |text: &[u8]| Tables::new().import(&[text]).err().unwrap().cause;
    let undeclared = b"#newmonster 50\n#mountmnr 3\n#skilledrider 2\n#glamour\n#end";
    for text in [&b"#modname \"New\"\n#domversion 6.12"[..], undeclared] {
        assert!(cause(text).starts_with("this mod is for Dominions 6"));
    }
    assert!(cause(b"#dom2title Isles\n#terrain 1 0").contains("a Dominions map"));
    let import = modded("#domversion 4.20\n#selectmonster 1\n#glamour\n#end");
    assert_eq!(
        import.mod_warnings(),
        ["3: #glamour is a command of Dominions 6"]
    );
}

#[test]
fn whatever_is_joined_to_the_end_of_a_number_is_dropped() {
    let import =
        modded("#selectmonster 1\n#regeneration 30%\n#hp 20.0\n#str +12,\n#fear five\n#heat\n#end");
    let unit = import.unit(1);
    assert_eq!((unit.hp, unit.strength), (20, 12));
    assert_eq!(unit.traits, [Trait::HeatAura(3), Trait::Regeneration(30)]);
    assert_eq!(import.mod_warnings(), ["5: #fear needs a number"]);
}

#[test]
fn an_unclosed_description_does_not_swallow_the_commands_after_it() {
    let import = modded(
        "#selectmonster 1\n#descr \"Damp.\n#hp 45\n#spr1 \"a.tga\"\n#end\n\
         #selectmonster 2\n#descr \"Dry.\n#hp 7\n#end\n-- the \"end\"",
    );
    assert_eq!((import.unit(1).hp, import.unit(2).hp), (45, 7));
    assert_eq!(
        import.mod_warnings(),
        [
            "2: the quote after #descr is never closed",
            "7: the quote after #descr is never closed"
        ]
    );
}

#[test]
fn a_stunning_weapon_stuns_and_deals_no_damage() {
    let import = modded("#selectweapon 1\n#nostr\n#dmg 100\n#dt_realstun\n#end");
    let weapon = import.weapons_of(1)[0];
    assert_eq!(
        (weapon.effect, weapon.damage),
        (Effect::Inflict([Condition::Stunned].into()), 0)
    );
}

#[test]
fn a_new_follow_up_replaces_the_old_of_either_kind() {
    let import = modded(
        "#selectweapon 9\n#secondaryeffectalways 12\n#end\n#selectweapon 11\n#secondaryeffect 10\n#end",
    );
    let follow_ups = |key: &str| {
        let weapon = &import.roster.weapons[key];
        [weapon.on_hit.as_deref(), weapon.on_damage.as_deref()]
    };
    assert_eq!(follow_ups("Sting #9"), [Some("Flare #12"), None]);
    assert_eq!(
        follow_ups("Ember Blade #11"),
        [None, Some("Numbing Venom #10")]
    );
}

#[test]
fn a_name_means_the_mods_own_newest_or_else_the_lowest_id() {
    let first = b"#selectmonster \"Gate Warden\"\n#hp 20\n#end\n#newmonster 50\n#name \"Gate Warden\"\n#end\n\
                  #selectmonster \"Gate Warden\"\n#hp 30\n#end";
    let second = b"#selectmonster \"Gate Warden\"\n#hp 40\n#end";
    let hit_points = |import: Import| [1, 7, 50].map(|id| import.unit(id).hp);
    assert_eq!(hit_points(modded(first)), [20, 10, 30]);
    assert_eq!(
        hit_points(Tables::new().import(&[first, second]).unwrap()),
        [40, 10, 30]
    );
}

#[test]
fn a_copy_is_of_the_source_as_it_then_stands() {
    let import = modded(
        "#selectmonster 1\n#enc 2\n#end\n#newmonster 60\n#copystats 1\n#end\n\
         #selectmonster 1\n#enc 7\n#end",
    );
    assert_eq!(
        (import.unit(60).encumbrance, import.unit(1).encumbrance),
        (2, 7)
    );
    assert_eq!(import.roster.units["Gate Warden #60"].name, "Gate Warden");
}

#[test]
fn changing_a_weapon_or_a_shield_changes_all_who_carry_it() {
    let import = modded("#selectweapon 1\n#att 1\n#end\n#selectarmor 1\n#def 2\n#end");
    assert_eq!([1, 7].map(|id| import.weapons_of(id)[0].attack), [1, 1]);
    assert_eq!(import.roster.armour["Round Shield #1"].parry, 3);
}

#[test]
fn new_armour_replaces_the_piece_of_its_type() {
    let import = modded(
        "#newarmor\n#name \"Pot\"\n#prot 9\n#type 6\n#end\n#selectmonster 1\n#armor \"pot\"\n#end",
    );
    assert_eq!(
        import.unit(1).armour,
        ["Ring Coat #2", "Round Shield #1", "Pot #100000"]
    );
    let pot = &import.roster.armour["Pot #100000"];
    assert_eq!((pot.slot, pot.protection), (ArmourSlot::Helmet, 9));
}

#[test]
fn abilities_are_set_removed_and_cleared() {
    let import = modded(
        "#selectmonster 4\n#regeneration 0\n#flying\n#fear 5\n#goodleader\n#command 40\n#end\n\
         #selectmonster 6\n#clearspec\n#magicskill 4 3\n#end\n#selectmonster 5\n#clear\n#end",
    );
    let troll = import.unit(4);
    assert!(!troll.has(Ability::Regeneration) && troll.has(Ability::Flying));
    assert!(troll.traits.contains(&Trait::Fear(5)));
    // The extra command must not reach the better morale bonus of leadership 120.
    assert!(troll.leadership == 80 && troll.traits.contains(&Trait::Leadership(40)));
    assert_eq!(import.unit(6).paths.to_string(), "F2 E1 S3 H1");
    assert!(import.unit(6).traits.is_empty());
    let cleared = &import.roster.units["Pit Fiend"];
    assert_eq!(
        (cleared.hp, cleared.size, cleared.weapons.len()),
        (10, 2, 0)
    );
}

#[test]
fn a_missile_has_twelve_shots_and_may_be_thrown() {
    let import =
        modded("#newweapon 70\n#name \"Dart\"\n#range -2\n#halfstr\n#magic\n#dt_holy\n#end");
    let dart = &import.roster.weapons["Dart #70"];
    assert_eq!(
        (dart.range, dart.ammo, dart.strength),
        (Some(Range::Thrown(2)), 12, StrengthShare::Half)
    );
    assert_eq!(dart.flags, [Flag::Magic, Flag::TripleToUnholy].into());
}

#[test]
fn a_spell_is_built_from_its_commands() {
    let import = modded(
        "#newspell\n#name \"Call Trolls\"\n#school 0\n#path 0 3\n#pathlevel 0 2\n#effect 1\n\
         #damagemon \"Bridge Troll\"\n#nreff 1001\n#fatiguecost 230\n#nextspell \"Tremor\"\n#end\n\
         #newspell\n#name \"Tremor\"\n#school -1\n#damage 4\n#aoe 663\n#end",
    );
    let spell = &import.roster.spells["Call Trolls"];
    assert_eq!(
        (spell.path, spell.fatigue, spell.gems),
        ((Path::Earth, 2), 30, 2)
    );
    let SpellEffect::Summon(summons) = &spell.parts[0].work else {
        panic!()
    };
    assert_eq!(summons.who, Creature::Unit("Bridge Troll".into()));
    assert_eq!(spell.parts[0].amount, Growth::per_level(3, 1));
    assert_eq!(spell.parts[1].area, Area::Field(50));
}

#[test]
fn loops_and_absurd_numbers_are_cut_down_and_flagged() {
    let (most, least) = (i64::MAX, i64::MIN);
    let import = modded(format!(
        "#selectweapon 1\n#secondaryeffect 1\n#dmg {most}\n#nratt {least}\n#range {least}\n#end\n\
         #selectspell 2\n#nextspell 2\n#damage {most}\n#nreff {least}\n#fatiguecost {least}\n#end\n\
         #selectarmor 2\n#prot {most}\n#end\n\
         #selectmonster 1\n#hp {least}\n#size 9\n#gcost {most}\n#shrinkhp 3\n#fear {most}\n#end"
    ));
    let spear = import.weapons_of(1)[0];
    assert!(spear.on_damage.is_none() && !spear.unmodelled.is_empty());
    assert!(!import.roster.spells["Ember Ball"].unmodelled.is_empty());
    assert_eq!((import.unit(1).hp, import.unit(1).size), (1, 6));
    assert!(
        import
            .unit(1)
            .unmodelled
            .contains(&"size outside 1 to 6".to_owned())
    );
}
