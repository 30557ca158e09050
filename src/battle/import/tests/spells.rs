//! Who can learn an imported spell, and what follows it.

use super::*;
use crate::battle::magic::{Area, Creature, Growth, Needs, Path, Spell, SpellEffect};

fn darts(commands: &str) -> Spell {
    let text = format!("#newspell\n#copyspell 2\n#name \"Darts\"\n{commands}\n#end");
    modded(text).roster.spells["Darts"].clone()
}

#[test]
fn a_spell_with_no_path_or_no_school_is_only_a_follow_up() {
    let tables = Tables::new().rewrite("spells.csv", |text| {
        text.replace("Hot Wind\t-1", "Hot Wind\t0")
    });
    let helper = b"#newspell\n#name \"Helper\"\n#effect 1\n#damage 4\n#end";
    let spells = tables.import(&[helper]).unwrap().roster.spells;
    assert_eq!(
        (spells["Hot Wind"].school, spells["Helper"].school),
        (None, None)
    );
}

#[test]
fn an_extra_effect_is_the_spell_with_the_next_id() {
    let parts = |bit: u32| {
        let text = format!(
            "#selectspell 50\n#copyspell 2\n#name \"Word\"\n#nextspell 0\n#spec {}\n#end\n\
             #selectspell 51\n#name \"Echo\"\n#damage 7\n#end",
            1_u64 << bit
        );
        let parts = modded(text).roster.spells["Word"].parts.clone();
        let sketch = parts
            .iter()
            .map(|part| (part.amount.base, part.after_damage));
        sketch.collect::<Vec<_>>()
    };
    assert_eq!(parts(59), [(16, false), (7, false)]);
    assert_eq!(parts(60), [(16, false), (7, true)]);
}

#[test]
fn a_follow_up_of_one_square_lands_on_all_whom_an_area_struck() {
    let follow_up = |area: u16, own_area: u16| {
        let text = format!(
            "#newspell\n#name \"Grip\"\n#damage 7\n#aoe {own_area}\n#end\n\
             #selectspell 2\n#aoe {area}\n#nextspell \"Grip\"\n#end"
        );
        modded(text).roster.spells["Ember Ball"].parts[1].area
    };
    let squares = |count| Area::Squares(Growth::fixed(count));
    assert_eq!(follow_up(9, 1), Area::One);
    assert_eq!(follow_up(9, 6), squares(6));
    assert_eq!(follow_up(0, 1), squares(1));
}

#[test]
fn a_national_spell_is_for_the_mods_own_nation_or_the_one_last_touched() {
    let import = modded(
        "#selectnation 150\n#name \"Fenland\"\n#era 1\n#end\n\
         #selectspell 2\n#restricted -1\n#end\n#selectspell 3\n#restricted 150\n#end\n\
         #selectnation 6\n#end\n#selectspell 4\n#restricted -1\n#end",
    );
    let nations = |spell: &str| import.roster.spells[spell].nations.join(", ");
    assert_eq!(
        ["Ember Ball", "High Attunement", "Rattle the Graves"].map(nations),
        ["Fenland (early)", "Fenland (early)", "Kaldmark (late)"]
    );
    assert_eq!(import.mod_warnings(), [""; 0]);
}

#[test]
fn a_spell_for_a_nation_that_is_not_there_is_for_nobody() {
    assert_eq!(darts("#restricted 199").school, None);
    assert_eq!(darts("#restricted -1").school, None);
}

#[test]
fn a_spells_limits_are_kept() {
    assert_eq!(
        darts("#reqspellsinger").needs,
        [Needs::Land, Needs::Spellsinger]
    );
    assert_eq!(
        darts("#reqsun 1\n#nogeodst 4096").needs,
        [Needs::Land, Needs::Sky, Needs::Sun]
    );
    assert_eq!(darts("#notfornation 5").nations, ["Kaldmark (late)"]);
    assert_eq!(darts("#ainocast 1").unscripted_below, Some(0));
    assert_eq!(darts("#aibadlvl 3").unscripted_below, Some(3));
    assert_eq!(
        darts("#godpathspell -1\n#godpathspell 0").god_paths,
        [Path::Holy, Path::Fire]
    );
    assert_eq!(
        darts("#onlymnr 1").unmodelled,
        ["a limit on who can cast it"]
    );
}

#[test]
fn a_summons_draws_from_the_units_with_a_tag() {
    let import = modded(
        "#selectmonster 1\n#montag 3000\n#end\n#selectmonster 4\n#montag 3000\n#montagweight 2\n#end\n\
         #selectspell 4\n#damage -3000\n#end\n#selectspell 2\n#effect 1\n#damage -3001\n#end",
    );
    let SpellEffect::Summon(summons) = &import.roster.spells["Rattle the Graves"].parts[0].work
    else {
        panic!()
    };
    let members = ["Gate Warden", "Bridge Troll", "Bridge Troll"];
    assert_eq!(
        summons.who,
        Creature::OneOf(members.map(String::from).into())
    );
    assert_eq!(
        import.roster.spells["Ember Ball"].unmodelled,
        ["the units of group -3001, which are not known"]
    );
}

#[test]
fn a_spell_or_a_weapon_that_is_too_large_is_cut_down_and_listed_with_its_line() {
    let import = modded(
        "#selectspell 2\n#aoe 666\n#nreff 12\n#nextspell 0\n#end\n\
         #selectweapon 1\n#aoe 200\n#nratt 60\n#end",
    );
    let spell = &import.roster.spells["Ember Ball"];
    assert_eq!(spell.count.base, 10);
    assert_eq!(spell.unmodelled, ["a number of effects outside 0 to 10"]);
    assert_eq!(
        import.mod_warnings(),
        [
            "6: \"Boar Spear\" is cut down: it has attacks outside 1 to 50",
            "1: \"Ember Ball\" is cut down: it has a number of effects outside 0 to 10"
        ]
    );
}

#[test]
fn clearing_all_spells_leaves_only_the_mods_own_to_learn() {
    let import = modded("#clearallspells\n#newspell\n#name \"Last\"\n#school 2\n#damage 5\n#end");
    assert_eq!(import.report.spells.imported, 1);
}

#[test]
fn every_weapon_and_spell_that_counts_as_working_does_something() {
    let mut import = modded(
        "#newweapon\n#name \"Bell\"\n#dt_realstun\n#dmg 100\n#end\n\
         #newweapon\n#name \"Holy Water\"\n#demononly\n#dmg 9\n#range 5\n#end\n\
         #newspell\n#name \"Second Wind\"\n#school 4\n#effect 8\n#damage 20\n#fatiguecost 5\n#end\n\
         #newspell\n#name \"Undertow\"\n#school 2\n#spec 33554432\n#damage 9\n#range 9\n#end\n\
         #newspell\n#name \"Weary\"\n#school 2\n#effect 3\n#damage 20\n#range 9\n#end",
    );
    let counted = (import.report.weapons, import.report.spells);
    import.check();
    let check = import.report.self_check.as_ref().unwrap();
    // All 15 weapons but the gullet, and all 11 spells but the ritual.
    assert_eq!((check.weapons, check.spells), (14, 10));
    assert_eq!(check.problems, [""; 0]);
    assert_eq!((import.report.weapons, import.report.spells), counted);
}

#[test]
fn the_check_finds_what_does_nothing_and_follow_ups_that_mages_learn() {
    // Nobody is both undead or a demon and neither of the two.
    let mut import = modded(
        "#selectweapon 1\n#demononly\n#undeadonly\n#end\n\
         #selectspell 2\n#spec 268959752\n#nextspell 0\n#end\n\
         #newspell\n#name \"Tail\"\n#school 0\n#damage 5\n#range 5\n#end\n\
         #selectspell 4\n#nextspell \"Tail\"\n#end",
    );
    let working = import.report.units.working;
    import.check();
    assert_eq!(
        import.report.self_check.unwrap().problems,
        [
            "mages can learn the follow-up \"Tail\", and cast it for nothing",
            "the weapon \"Boar Spear #1\" did nothing",
            "the spell \"Ember Ball\" did nothing"
        ]
    );
    // Two wardens carry the spear.
    assert_eq!(import.report.units.working, working - 2);
}
