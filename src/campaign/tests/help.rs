//! The help of abilities, talents, traditions and items, as players read it.

use strum::VariantArray;

use super::*;
use crate::battle::{Ability, Trait};
use crate::campaign::text::item_effects;

#[test]
fn help_gives_the_value_and_works_out_its_sums() {
    let helps = [
        (Talent::Older(-28).help(), "Starts 28 years younger."),
        (Talent::Older(1).help(), "Starts 1 year older."),
        (Tradition::Heat(-2).help(), "Likes 2 steps of cold."),
        (Trait::Attack(-1).help(), "Attack -1."),
        (
            Trait::FireResistance(-5).help(),
            "Takes 5 more damage from fire.",
        ),
        (
            Trait::AfflictionResistance(2).help(),
            "Escapes 2 in 3 afflictions.",
        ),
        (
            Trait::FormationFighter(3).help(),
            "Packs tighter: its size counts 1.5 less in a square.",
        ),
        (
            Trait::Awe(3).help(),
            "An attacker must pass a morale check against 13 to strike it.",
        ),
    ];
    for (help, expected) in helps {
        assert_eq!(help, expected);
    }
    assert!(
        Talent::ForgeBonus(20)
            .help()
            .starts_with("Forges for 20% fewer gems.")
    );
}

#[test]
fn no_help_of_any_content_shows_a_placeholder_or_a_count_below_zero() {
    let (roster, data) = (&RULES.roster, &RULES.data);
    let mut helps = Vec::new();
    helps.extend(Ability::VARIANTS.iter().map(|kind| kind.at(7).help()));
    helps.extend(TalentKind::VARIANTS.iter().map(|kind| kind.at(7).help()));
    helps.extend(TraditionKind::VARIANTS.iter().map(|kind| kind.at(7).help()));
    helps.extend(data.traditions.values().flatten().map(|one| one.help()));
    for (name, unit) in &roster.units {
        helps.extend(unit.traits.iter().map(|held| held.help()));
        let talents = RULES[&UnitName::from(name.as_str())].talents.iter();
        helps.extend(talents.map(Talent::help));
    }
    for name in roster.items.keys() {
        let effects = item_effects(&RULES, name);
        assert!(effects.len() > 1, "{name} says only where it is worn");
        helps.extend(effects);
    }
    for help in helps {
        let mut words = help.split(|letter: char| !letter.is_alphabetic());
        assert!(!words.any(|word| ["n", "misc"].contains(&word)), "{help}");
        let words: Vec<_> = help.split(' ').collect();
        let counts_below_zero = |pair: &[&str]| {
            pair[0].starts_with('-') && ["more", "off", "years", "steps", "eyes"].contains(&pair[1])
        };
        assert!(!words.windows(2).any(counts_below_zero), "{help}");
    }
}

#[test]
fn an_item_says_once_that_it_takes_both_hands() {
    let effects = item_effects(&RULES, "Quarry Maul").join(" ");
    assert_eq!(effects.matches("hand").count(), 1, "{effects}");
    assert!(effects.contains("Held in both hands."), "{effects}");
}
