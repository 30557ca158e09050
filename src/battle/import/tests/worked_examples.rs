//! Units, spells and items whose numbers in Dominions are known.

use super::*;
use crate::battle::import::Coverage;
use crate::battle::look::FigureLibrary;
use crate::battle::magic::{Area, Creature, Needs, Path, School, SpellEffect};
use crate::battle::{DamageKind, Effect, Flag, Range, Role, Trait};

#[test]
fn weapons_keep_their_handling_and_follow_ups() {
    let import = plain();
    let crossbow = import.weapons_of(2)[1];
    assert_eq!(
        (crossbow.range, crossbow.ammo, crossbow.reload),
        (Some(Range::Squares(40)), 12, 2)
    );
    assert!(crossbow.kinds.has(DamageKind::Pierce) && crossbow.flags.has(Flag::ArmourPiercing));
    let lance = import.weapons_of(3)[0];
    assert!(
        [Flag::Charge, Flag::Intrinsic, Flag::CannotRepel]
            .iter()
            .all(|&flag| lance.flags.has(flag))
    );
    assert_eq!(lance.ammo, 1);
    let sting = import.weapons_of(5)[1];
    assert!(sting.flags.has(Flag::Magic));
    let venom = &import.roster.weapons[sting.on_damage.as_ref().unwrap()];
    assert_eq!((venom.effect, venom.damage_with(14)), (Effect::Fatigue, 50));
    assert_eq!(venom.kinds, [DamageKind::Poison].into());
    assert!(venom.flags.has(Flag::ArmourNegating) && venom.flags.has(Flag::Resisted));
}

#[test]
fn abilities_become_traits() {
    use Trait::*;
    let import = plain();
    assert_eq!(
        import.unit(4).traits,
        [Darkvision(50), FireResistance(-10), Regeneration(10)]
    );
    assert_eq!(
        import.unit(5).traits,
        [
            ColdResistance(-5),
            Demon,
            FireResistance(25),
            Flying,
            HeatAura(3)
        ]
    );
    assert!(import.unit(191).is_mindless());
    assert_eq!(
        import.unit(7).shapes.second.as_deref(),
        Some("Bridge Troll")
    );
    assert_eq!(import.unit(7).retinue[0].dice, 1);
}

#[test]
fn prices_follow_the_formula() {
    let import = plain();
    let warden = import.roster.cost(import.unit(1));
    assert_eq!((warden.gold, warden.resources), (10, 11));
    assert_eq!(import.unit(3).gold, 25 + 10);
    // Paths 90 + 20, half of leadership 60 and priest 20, base 10: 160, and 208 for being sacred.
    assert_eq!(import.unit(6).gold, 205);
    assert_eq!(import.unit(5).gold, 0);
}

#[test]
fn a_spell_grows_with_the_casters_whole_level() {
    let import = plain();
    let spell = &import.roster.spells["Ember Ball"];
    assert_eq!(
        (spell.school, spell.path),
        (Some((School::Evocation, 3)), (Path::Fire, 2))
    );
    let at = |level| (spell.parts[0].amount.at(level, 2), spell.range.at(level, 2));
    assert_eq!([at(2), at(4)], [(16, 35), (20, 45)]);
    assert_eq!(spell.needs, [Needs::Land]);
    assert_eq!(spell.parts[1].work, SpellEffect::Strike(Effect::Fatigue));
}

#[test]
fn a_count_from_500_gains_one_every_two_levels() {
    let import = plain();
    let part = &import.roster.spells["Rattle the Graves"].parts[0];
    assert_eq!([2, 3, 4].map(|level| part.amount.at(level, 2)), [6, 6, 7]);
    assert!(
        matches!(&part.work, SpellEffect::Summon(summons) if summons.who == Creature::Any(Role::Skeleton))
    );
    assert_eq!(import.roster.roles[&Role::Skeleton], ["Old Bones"]);
}

#[test]
fn a_national_spell_keeps_its_nation_time_and_every_buff() {
    let import = plain();
    let spell = &import.roster.spells["Shield the Host"];
    assert_eq!(spell.nations, ["Kaldmark (early)"]);
    assert_eq!(
        (spell.time, spell.gems, spell.parts[0].area),
        (Some(150), 2, Area::Field(100))
    );
    assert_eq!(
        spell.parts[0].work,
        SpellEffect::Buff(vec![Trait::Stoneskin, Trait::MagicResistance(4)])
    );
}

#[test]
fn a_spells_nation_may_be_written_plus_100() {
    let tables = Tables::new().rewrite("attributes_by_spell.csv", |text| {
        text.replace("278\t5", "278\t105")
    });
    assert_eq!(tables.import(&[]).unwrap().roster, plain().roster);
}

#[test]
fn nations_list_their_recruits_and_namesakes_get_their_id() {
    let roster = plain().roster;
    assert_eq!(
        roster.nations["Kaldmark (early)"].commanders,
        ["Banneret", "Ash Reader"]
    );
    assert_eq!(roster.nations["Kaldmark (late)"].troops, ["Gate Warden #7"]);
}

#[test]
fn no_imported_name_replaces_one_of_ours() {
    let mut ours = Roster::default();
    ours.units.insert("Banneret".into(), Unit::default());
    let imported = import(Tables::new().0.path(), &[], &ours).unwrap().roster;
    assert!(imported.units.contains_key("Banneret #3"));
    assert_eq!(ours.merge(imported), [""; 0]);
}

#[test]
fn figures_follow_names_traits_and_weapons() {
    let import = plain();
    let look = |id| {
        let mut units = import.roster.units.iter();
        let (key, unit) = units.find(|(_, unit)| unit.id == Some(id)).unwrap();
        FigureLibrary::built_in().choose(key, unit, &import.roster)
    };
    let has = |id, part: &str| look(id).parts.iter().any(|worn| worn == part);
    assert!(has(2, "crossbow"));
    assert!(look(3).mount.is_some_and(|mount| mount.ends_with("horse")));
    assert!(has(4, "troll face"));
    assert!(has(5, "barbed tail"));
    assert!(has(6, "robe"));
    assert!(has(191, "skull"));
}

#[test]
fn what_is_not_modelled_is_flagged_and_counted() {
    let import = plain();
    assert_eq!(
        import.roster.weapons["Gullet #13"].unmodelled,
        ["effect of kind 123"]
    );
    let coverage = |imported, working| Coverage { imported, working };
    // Of the eight spells, one is a ritual and one only follows another.
    assert_eq!(
        import.report.coverage().map(|(_, coverage)| coverage),
        [
            coverage(8, 8),
            coverage(13, 12),
            coverage(6, 6),
            coverage(4, 3)
        ]
    );
    // The gullet's effect, and the bauble's eye and its spell.
    assert_eq!(import.report.unmodelled.len(), 3);
}
