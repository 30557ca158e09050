//! Items on commanders.

use super::*;
use crate::battle::{Ability, Affliction, Commander, Condition, Stat, Unit};

/// The weapons and armour of a spearman with a shield, once it has these weapons and items.
fn gear(weapons: &[&str], items: &[&str]) -> (Vec<String>, Vec<String>) {
    let names = |names: &[&str]| names.iter().map(ToString::to_string).collect();
    let mut unit = Unit {
        weapons: names(weapons),
        ..ROSTER.units["Spearman"].clone()
    };
    equip(
        &mut unit,
        &Commander {
            items: names(items),
            ..Commander::default()
        },
        &ROSTER,
    );
    (unit.weapons, unit.armour)
}

#[test]
fn a_one_handed_item_replaces_the_weapon_and_leaves_the_shield() {
    let (weapons, armour) = gear(&["Spear", "Hoof"], &["Cinder Brand"]);
    assert_eq!(weapons, ["Cinder Brand", "Hoof"]);
    assert_eq!(armour, ["Ring Mail", "Iron Cap", "Round Shield"]);
}

#[test]
fn a_two_handed_item_takes_the_shield_too() {
    let (weapons, armour) = gear(&["Spear"], &["Giant's Bane"]);
    assert_eq!(weapons, ["Giant's Bane"]);
    assert_eq!(armour, ["Ring Mail", "Iron Cap"]);
}

#[test]
fn one_shield_displaces_the_second_weapon_and_two_the_first() {
    assert_eq!(gear(&["Sword", "Axe"], &["Mirror Shield"]).0, ["Sword"]);
    assert!(
        gear(&["Sword", "Axe"], &["Mirror Shield", "Mirror Shield"])
            .0
            .is_empty()
    );
    assert!(gear(&["Great Sword"], &["Mirror Shield"]).0.is_empty());
}

#[test]
fn armour_replaces_its_own_kind_and_bracers_add() {
    let armour = gear(
        &["Spear"],
        &["Starmetal Plate", "Mirror Shield", "Duellist's Bracers"],
    )
    .1;
    assert_eq!(
        armour,
        ["Iron Cap", "Starmetal Plate", "Mirror Shield", "Bracers"]
    );
}

#[test]
fn a_crown_covers_horns() {
    assert_eq!(gear(&["Spear", "Gore"], &["Crown of Command"]).0, ["Spear"]);
}

#[test]
fn paired_axes_give_their_bonus_only_together_and_a_second_copy_gives_nothing() {
    let strength = |items: &str| {
        Drill::mage(&format!("items: [{items}]"))
            .run(0)
            .profile(MAGE)
            .stat(Stat::Strength)
    };
    assert_eq!(
        [strength(r#""Oath""#), strength(r#""Oath", "Grudge""#)],
        [10, 15]
    );
    assert_eq!(strength(r#""Girdle of Toil", "Girdle of Toil""#), 12);
}

#[test]
fn a_booster_raises_only_a_path_that_the_bearer_has() {
    let earth = |paths: &str| {
        Drill::mage(&format!(
            r#"paths: {paths}, items: ["Boots of the Deep Root"]"#
        ))
        .run(1)
        .with(|fight| level(fight, MAGE, Path::Earth))
    };
    assert_eq!([earth("{Earth: 2}"), earth("{Fire: 2}")], [3, 0]);
}

#[test]
fn an_items_spell_needs_no_skill_and_costs_5_fatigue_plus_encumbrance() {
    let mut run = Drill::mage(r#"items: ["Wand of Embers"]"#)
        .targets("Post", 30)
        .run(1);
    assert_eq!(run.casts(MAGE), [("Ember Burst", None)]);
    assert_eq!(run.with(|fight| fight.fatigue(MAGE)), 8);
}

#[test]
fn a_self_casting_item_casts_every_round_for_nothing() {
    let mut run = Drill::mage(r#"items: ["Storm Lantern"]"#)
        .targets("Rock", 3)
        .run(3);
    assert_eq!(run.casts(MAGE), [("Skybolt", None); 3]);
    assert_eq!(run.with(|fight| fight.fatigue(MAGE)), 0);
}

#[test]
fn items_bring_gems_blessings_and_afflictions() {
    let mage = r#"paths: {Fire: 3}, edits: (traits: [Sacred]), items: ["Ember Heart", "Saint's Shroud", "Troll Heart"], script: [Cast("Call the Flame")]"#;
    let mut run = Drill::mage(mage).researched().run(1);
    assert_eq!(run.all("Fire Elemental").len(), 1);
    assert!(run.with(|fight| fight.is(MAGE, Condition::Blessed)
        && fight.afflictions(MAGE).has(Affliction::ChestWound)));
    assert_eq!(run.profile(MAGE).of(Ability::Regeneration), 10);
}

#[test]
fn a_toad_has_neither_its_items_nor_their_spells() {
    let mut run = Drill::mage(r#"items: ["Storm Lantern", "girdle of toil"]"#)
        .targets("Rock", 3)
        .run(1);
    run.with(|fight| fight.polymorph(MAGE, fight.setup().units.id("Toad").unwrap()));
    run.play(2);
    assert_eq!(run.casts(MAGE).len(), 1);
    assert!(!run.profile(MAGE).has(Ability::Reinvigoration));
}

#[test]
fn pairs_and_second_copies_are_known_in_any_letter_case() {
    let items = r#"items: ["oath", "GRUDGE", "Girdle of Toil", "girdle of toil"]"#;
    let profile = Drill::mage(items).run(0).profile(MAGE);
    assert_eq!(profile.stat(Stat::Strength), 10 + 5 + 2);
}
