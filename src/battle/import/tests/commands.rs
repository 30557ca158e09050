//! The table of commands, and what becomes of all that it does not call harmless.

use std::collections::HashSet;

use super::*;
use crate::battle::import::commands::{Meaning, Section, all, look_up};
use crate::battle::{Ability, Trait};

#[test]
fn each_word_has_one_meaning_and_each_other_name_a_main_one() {
    let mut seen = HashSet::new();
    for (section, name, meaning) in all() {
        assert!(seen.insert((section, name.clone())), "{section} {name}");
        if matches!(meaning, Meaning::Same(_)) {
            let main = look_up(section, &name).meaning;
            assert!(!matches!(main, None | Some(Meaning::Same(_))), "{name}");
        }
    }
}

/// A command that the table promises to read, but that no code reads, would be dropped in silence.
#[test]
fn every_command_that_is_not_harmless_changes_what_it_is_given_to() {
    // These work only beside another command, or restate what the thing already is.
    let dependent = "name clear copystats copyweapon copyarmor copyspell copyitem montag montagweight homerealm bug uwbug \
        humanoid okleader nomagicleader noundeadleader clearspec addrandomage magicboostw magicboosta magicboosts \
        magicboostd magicboostn magicboostb autospellrepeat dt_normal fullstr pierce nouw ironarmor magic cannotwear \
        holy goodleader ironweapon";
    let dependent: HashSet<_> = dependent.split_whitespace().collect();
    let blocks = [
        (Section::Unit, "#newmonster ID\n#copystats 6\n#armor 2"),
        (
            Section::Weapon,
            "#newweapon ID\n#copyweapon 1\n#secondaryeffect 10",
        ),
        (Section::Armour, "#newarmor ID\n#copyarmor 2"),
        (Section::Spell, "#selectspell ID\n#copyspell 2"),
        (Section::Item, "#selectitem ID\n#copyitem 3"),
    ];
    let (mut text, mut tried) = (String::new(), Vec::new());
    for (section, opening) in blocks {
        let is_tried = |(other, name, meaning): &(Section, String, Meaning)| {
            *other == section
                && !matches!(
                    meaning,
                    Meaning::Harmless | Meaning::Same(_) | Meaning::Dominions6
                )
                && !dependent.contains(name.as_str())
                && !name.contains(['-'])
                && !name.starts_with(|c: char| c.is_ascii_digit())
                && (section, name.as_str()) != (Section::Item, "startitem")
        };
        let names = all().into_iter().filter(is_tried).map(|(_, name, _)| name);
        for name in std::iter::once("descr".to_owned()).chain(names) {
            let id = 1000 + tried.len();
            let arguments = match name.as_str() {
                "path" | "pathlevel" | "magicboost" => "0 4",
                "restricted" | "notfornation" | "school" | "hp" | "enc" | "size" | "ressize" => "5",
                "type" | "head" | "foot" | "body" | "misc" | "hand" | "researchlevel" | "e"
                | "dmg" => "4",
                "effect" | "len" | "damagemon" | "rcost" | "armor" => "7",
                "startingaff" => "4096",
                "custommagic" => "128 100",
                "older" | "maxage" | "startage" | "leader" => "17",
                _ => "3 4",
            };
            let opening = opening.replace("ID", &id.to_string());
            text += &format!("{opening}\n#name \"T{id}\"\n#{name} {arguments}\n#end\n");
            tried.push((section, name, id));
        }
    }
    let roster = modded(text).roster;
    let picture = |section, id: usize| {
        let (plain, numbered) = (format!("T{id}"), format!("T{id} #{id}"));
        let picture = match section {
            Section::Unit => format!("{:?}", roster.units[&plain]),
            Section::Weapon => format!("{:?}", roster.weapons[&numbered]),
            Section::Armour => format!("{:?}", roster.armour[&numbered]),
            Section::Spell => format!("{:?}", roster.spells[&plain]),
            _ => format!("{:?}", roster.items[&plain]),
        };
        picture.replace(&id.to_string(), "")
    };
    let mut idle = Vec::new();
    for group in tried.chunk_by(|a, b| a.0 == b.0) {
        let untouched = picture(group[0].0, group[0].2);
        for (section, name, id) in &group[1..] {
            // What an armour lacks is listed on its wearer.
            let is_listed = look_up(*section, name).is_unknown() && *section == Section::Armour;
            if picture(*section, *id) == untouched && !is_listed {
                idle.push(format!("{section} #{name}"));
            }
        }
    }
    assert_eq!(idle, [""; 0]);
}

#[test]
fn valid_commands_for_the_world_map_are_no_warning_and_no_gap() {
    let import = modded(
        "#selectmonster 1\n#snow\n#montagweight 3\n#incscale 1\n#tainted 5\n#end\n\
         #selectspell 2\n#provrange 3\n#end\n#selectnation 5\n#fortera 2\n#end\n\
         #newevent\n#whatever\n#end",
    );
    assert_eq!(import.mod_warnings(), [""; 0]);
    assert_eq!(import.roster, plain().roster);
}

#[test]
fn a_valid_command_that_our_rules_lack_is_listed_without_a_warning() {
    let import = modded("#selectmonster 1\n#blink\n#overcharged 1\n#end");
    assert!(import.unit(1).has(Ability::Teleport));
    assert_eq!(
        import.unit(1).unmodelled,
        ["a charged body that renews itself"]
    );
    assert_eq!(import.mod_warnings(), [""; 0]);
}

#[test]
fn an_unknown_command_is_a_warning_and_a_gap() {
    let import = modded("#selectweapon 1\n#hums 0\n#end\n#selectarmor 2\n#glows\n#end");
    assert_eq!(import.weapons_of(1)[0].unmodelled, ["the ability \"hums\""]);
    assert_eq!(import.unit(1).unmodelled, ["the ability \"glows\""]);
    assert_eq!(import.mod_warnings().len(), 2);
}

#[test]
fn an_unknown_column_bit_or_attribute_is_a_gap() {
    let tables = Tables::new()
        .rewrite("BaseU.csv", |text| text.replace("mapmove", "moonwalk"))
        .rewrite("attributes_by_weapon.csv", |text| text + "2\t999\t0\t\n")
        .rewrite("attributes_by_spell.csv", |text| text + "2\t998\t1\t\n")
        .rewrite("effects_weapons.csv", |text| {
            text.replace("110\t46\t50\t12416", "110\t46\t50\t13440")
        });
    let import = tables.import(&[]).unwrap();
    let roster = &import.roster;
    assert_eq!(import.unit(1).unmodelled, ["the ability \"moonwalk\""]);
    assert_eq!(roster.weapons["Fork #2"].unmodelled, ["attribute 999"]);
    assert_eq!(roster.spells["Ember Ball"].unmodelled, ["attribute 998"]);
    assert_eq!(
        roster.weapons["Numbing Venom #10"].unmodelled,
        ["modifier bit 10"]
    );
}

#[test]
fn nothing_works_in_full_unless_its_weapons_shapes_and_followers_do() {
    let import = modded(
        "#selectweapon 10\n#speedmult 1\n#end\n\
         #selectmonster 1\n#secondshape 5\n#end\n#selectmonster 2\n#batstartsum2 1\n#end\n\
         #selectspell 4\n#damage 2\n#end\n#selectitem 3\n#spell \"Rattle the Graves\"\n#end",
    );
    assert_eq!(import.unit(1).unmodelled, ["something of its other shape"]);
    assert_eq!(import.unit(2).unmodelled, ["something of its retinue"]);
    assert_eq!(
        import.roster.spells["Rattle the Graves"].unmodelled,
        ["something of the unit that it brings"]
    );
    assert_eq!(
        import.roster.items["Clay Boots"].unmodelled,
        ["all or part of its spell"]
    );
    // Those two, the fiend whose sting carries weapon 10, and the warden that brings unit 2.
    assert_eq!(import.report.units.working, 8 - 4);
}

#[test]
fn the_void_sane_immortals_and_gods_are_marked() {
    let import = modded("#selectmonster 1\n#voidsanity 10\n#domimmortal\n#startdom 2\n#end");
    assert_eq!(
        import.unit(1).traits,
        [Trait::Immortal, Trait::VoidSane, Trait::Divine]
    );
}
