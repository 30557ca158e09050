//! What an item does, in words.

use super::amounts::{gems, levels};
use crate::battle::{Armour, ArmourSlot, Flag, Weapon};
use crate::campaign::content::{Bearer, Rules};
use crate::text::joined;

/// A line for each thing that it does, in a battle and on the map, with the numbers.
pub fn item_effects(rules: &Rules, name: &str) -> Vec<String> {
    let (roster, mut lines) = (&rules.roster, Vec::new());
    if let Some(item) = roster.items.get(name) {
        lines.extend((!item.about.is_empty()).then(|| item.about.clone()));
        let weapon = item.weapon.as_ref().and_then(|key| roster.weapons.get(key));
        let armour = item.armour.as_ref().and_then(|key| roster.armour.get(key));
        lines.extend(weapon.map(weapon_line));
        lines.extend(armour.map(armour_line));
        lines.extend(item.traits.iter().map(|held| held.help()));
        lines.extend(
            (!item.boost.is_empty())
                .then(|| format!("Adds {} to a mage of that path.", levels(item.boost))),
        );
        let yielded = item
            .gems
            .iter()
            .map(|(path, count)| gems(path, count.into()));
        lines.extend(yielded.map(|gems| format!("Yields {gems} for each battle.")));
        // The item's own lines would say those again, in shorthand.
        let mut rest = item.clone();
        (rest.weapon, rest.armour, rest.traits) = (None, None, Vec::new());
        (rest.boost, rest.gems) = Default::default();
        lines.extend(rest.describe().into_iter().map(|line| line + "."));
    }
    let talents = rules.data.item_talents.get(name).into_iter().flatten();
    lines.extend(talents.map(|talent| talent.help()));
    let influences = rules.influences_of(Bearer::Item(name.into()));
    lines.extend(influences.map(|(_, influence)| influence.about.clone()));
    lines
}

fn weapon_line(weapon: &Weapon) -> String {
    // The item's own line says how many hands it takes.
    let weapon = Weapon {
        flags: weapon.flags.without(Flag::TwoHanded),
        ..weapon.clone()
    };
    let aim = if weapon.is_missile() {
        "precision"
    } else {
        "attack"
    };
    let words = [weapon.harm_in_words(weapon.damage)]
        .into_iter()
        .chain(bonuses([(aim, weapon.attack), ("defence", weapon.defence)]))
        .chain(weapon.rules_in_words());
    format!("As a weapon: {}.", joined(words, ", "))
}

fn armour_line(armour: &Armour) -> String {
    let parry = (armour.slot == ArmourSlot::Shield).then(|| format!("parry {}", armour.parry));
    let words = [format!("protection {}", armour.protection)]
        .into_iter()
        .chain(parry)
        .chain(bonuses([
            ("defence", armour.defence),
            ("encumbrance", armour.encumbrance),
        ]));
    format!("As armour: {}.", joined(words, ", "))
}

fn bonuses(figures: [(&str, i32); 2]) -> impl Iterator<Item = String> {
    let felt = figures.into_iter().filter(|&(_, bonus)| bonus != 0);
    felt.map(|(name, bonus)| format!("{name} {bonus:+}"))
}
