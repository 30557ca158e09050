//! The built-in roster and levels: that they are sound, and that nothing in the rules goes unused.

use std::fmt::Debug;

use strum::VariantArray;

use super::*;
use crate::battle::magic::enchantment::EnchantmentKind;
use crate::battle::magic::spell::SpellEffectKind;
use crate::battle::{Ability, DamageKind, Effect, EffectKind, Flag, Role, Trait};
use crate::files::built_in_folder;

#[track_caller]
fn assert_all_used<T: VariantArray + PartialEq + Debug>(used: impl IntoIterator<Item = T>) {
    let used: Vec<T> = used.into_iter().collect();
    let unused: Vec<&T> = T::VARIANTS
        .iter()
        .filter(|variant| !used.contains(variant))
        .collect();
    assert!(unused.is_empty(), "nothing in the roster uses {unused:?}");
}

fn parts() -> impl Iterator<Item = &'static SpellPart> {
    ROSTER.spells.values().flat_map(|spell| &spell.parts)
}

fn enchantments() -> impl Iterator<Item = &'static Enchantment> {
    parts().filter_map(|part| {
        if let SpellEffect::Enchant(enchantment) = &part.work {
            Some(enchantment)
        } else {
            None
        }
    })
}

#[test]
fn the_roster_is_sound_and_of_the_promised_size() {
    assert_eq!(ROSTER.problems(), []);
    assert_eq!(ROSTER.nations.len(), 6);
    assert!(ROSTER.units.len() >= 80 && ROSTER.spells.len() >= 60 && ROSTER.items.len() >= 20);
}

#[test]
fn every_trait_is_used() {
    let mut traits: Vec<&Trait> = ROSTER
        .units
        .values()
        .flat_map(|unit| &unit.traits)
        .collect();
    traits.extend(ROSTER.items.values().flat_map(|item| &item.traits));
    traits.extend(
        ROSTER
            .blessings
            .values()
            .flat_map(|blessing| &blessing.traits),
    );
    traits.extend(parts().flat_map(|part| match &part.work {
        SpellEffect::Buff(traits)
        | SpellEffect::Enchant(Enchantment::Grants(GrantedTraits { traits, .. })) => &traits[..],
        _ => &[],
    }));
    assert_all_used::<Ability>(traits.into_iter().map(|held| held.ability()));
}

#[test]
fn every_effect_flag_and_kind_is_used() {
    let strikes = parts().filter_map(|part| {
        if let SpellEffect::Strike(effect) = part.work {
            Some(effect)
        } else {
            None
        }
    });
    let effects: Vec<Effect> = ROSTER
        .weapons
        .values()
        .map(|weapon| weapon.effect)
        .chain(strikes)
        .collect();
    assert_all_used::<EffectKind>(effects.iter().map(EffectKind::from));
    let flags = ROSTER
        .weapons
        .values()
        .map(|weapon| weapon.flags)
        .chain(parts().map(|part| part.flags));
    assert_all_used::<Flag>(flags.flat_map(|flags| flags.iter()));
    let kinds = ROSTER
        .weapons
        .values()
        .map(|weapon| weapon.kinds)
        .chain(parts().map(|part| part.kinds));
    assert_all_used::<DamageKind>(kinds.flat_map(|kinds| kinds.iter()));
}

#[test]
fn every_kind_of_magic_is_used() {
    assert_all_used::<SpellEffectKind>(parts().map(|part| (&part.work).into()));
    assert_all_used::<EnchantmentKind>(enchantments().map(Into::into));
    assert_all_used::<Needs>(ROSTER.spells.values().flat_map(|spell| spell.needs.clone()));
    assert_all_used::<SpellLook>(ROSTER.spells.values().map(Spell::look));
    assert_all_used::<ItemKind>(ROSTER.items.values().map(|item| item.worn));
    assert_all_used::<Role>(ROSTER.roles.keys().copied());
}

#[test]
fn a_spell_is_described_from_its_data() {
    assert_eq!(
        ROSTER.spells["Slag Bolt"].describe(),
        [
            "Evocation 3, Earth 2 and Fire 1: 25 fatigue",
            "Range 35, precision +1",
            "In an area of 1: 20 (+1 a level) blunt damage",
            "In an area of 2: 6 fire damage (armour piercing)",
            "Cannot be cast under water.",
        ]
    );
}

#[test]
fn the_roster_reads_back_as_it_was_written() {
    let written = Roster {
        version: Default::default(),
        ..ROSTER.clone()
    };
    assert_eq!(
        Roster::parse(&Source::new("roster", written.to_ron().unwrap())).unwrap(),
        written
    );
}

#[test]
fn every_spell_can_be_cast_in_a_battle() {
    for (name, spell) in &ROSTER.spells {
        let needs = |need| spell.needs.contains(&need);
        let paths = "{Fire: 7, Air: 7, Water: 7, Earth: 7, Astral: 7, Death: 7, Nature: 7, Blood: 7, Holy: 7}";
        let crowd = r#"squads: [(unit: "Idol", count: 3, with: [("Bones", 3)], at: (38, 20), edits: (traits: [Amphibian, Animal, MagicBeing]))]"#;
        let gems = if spell.gems > 0 {
            format!("gems: {{{}: 5}},", spell.path.0)
        } else {
            String::new()
        };
        let mage = format!(
            r#"unit: "Mage", at: (36, 20), paths: {paths}, {gems} script: [Hold, Cast("{name}")],
                edits: (traits: [Spellsinger, FastCasting(70)], stats: {{MagicLeadership: 9}}), {crowd}"#
        );
        let mut drill = Drill::default().enemy(&mage).commander(&format!(
            r#"unit: "Post", at: (36, 20), paths: {{Astral: 1}}, script: [Hold, Hold], edits: (stats: {{MagicLeadership: 9}}), {}"#,
            crowd.replace(r#", with: [("Bones", 3)]"#, r#", with: [("Bones", 3), ("Tide Guard", 1)]"#).replace("traits: [", "traits: [Immobile, "),
        ));
        drill.defender = format!(
            r#"{} nation: "Ossuary","#,
            Drill::default().researched().attacker
        );
        drill.level = match () {
            () if needs(Needs::Water) => "terrain: Sea,",
            () if needs(Needs::Storm) => "weather: Storm,",
            () if needs(Needs::Fort) => "fort: true,",
            () => "",
        }
        .into();
        let mut run = drill.run(1);
        let caster = run.all("Mage")[0];
        run.with(|fight| fight.health_mut(caster).hp -= 9);
        run.play(1);
        assert!(
            run.casts(caster).iter().any(|cast| cast.0 == name),
            "{name}: {:?}",
            run.refusals()
        );
    }
}

fn levels() -> Vec<(String, Level)> {
    built_in_folder("levels/battle")
        .iter()
        .map(|source| (source.name.clone(), Level::parse(source).unwrap()))
        .collect()
}

#[test]
fn there_are_twelve_showcases_beside_the_ford_and_none_has_a_problem() {
    let levels = levels();
    assert!(levels.len() >= 13);
    for (name, level) in levels {
        assert_eq!(Setup::draft(&level, &ROSTER).1, [], "{name}");
    }
}

#[test]
fn the_great_host_has_20000_units_a_fifth_of_them_archers_and_200_unscripted_casters() {
    let level = levels()
        .into_iter()
        .find(|(name, _)| name.contains("great-host"))
        .unwrap()
        .1;
    let setup = Setup::new(&level, &ROSTER).unwrap();
    let units = || {
        setup
            .deployment
            .units
            .iter()
            .map(|start| &setup.units[start.kind])
    };
    assert_eq!(units().count(), 20_000);
    assert_eq!(
        units()
            .filter(|unit| unit
                .weapons
                .iter()
                .any(|name| ROSTER.weapons[name].is_missile()))
            .count(),
        4000
    );
    assert_eq!(units().filter(|unit| !unit.paths.is_empty()).count(), 200);
    assert!(
        [&level.attacker, &level.defender]
            .iter()
            .flat_map(|army| &army.commanders)
            .all(|commander| commander.script.is_empty())
    );
}
