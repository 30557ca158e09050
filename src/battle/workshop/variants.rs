//! Words that tell apart the types of unit that share a name.

use std::collections::BTreeMap;

use crate::battle::{Roster, Unit};
use crate::files::look_up;
use crate::text::joined;

/// For each of `keys`, a note for a list: its magic or its weapons, after whatever sets it apart from
/// the others of the same name.
pub fn unit_notes(roster: &Roster, keys: &[&str]) -> Vec<String> {
    let units: Vec<_> = keys.iter().map(|key| look_up(&roster.units, key)).collect();
    let name = |place: usize| units[place].map_or("", |unit| shown_name(keys[place], &unit.name));
    let mut namesakes: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for place in 0..keys.len() {
        namesakes.entry(name(place)).or_default().push(place);
    }
    let facts: Vec<_> = (units.iter())
        .map(|unit| unit.map(|unit| facts(roster, unit)).unwrap_or_default())
        .collect();
    let note = |place: usize| {
        let own = &facts[place];
        let mut rivals = namesakes[name(place)].clone();
        rivals.retain(|&other| keys[other] != keys[place]);
        let is_shared = |fact: &&Fact| rivals.iter().all(|&other| facts[other].contains(fact));
        let (shared, mut shown): (Vec<_>, Vec<_>) = own
            .iter()
            .filter(|fact| fact.is_always_shown)
            .partition(is_shared);
        // A rival that has all of those, and no more of them, still looks the same.
        let usual = |place: usize| facts[place].iter().filter(|fact| fact.is_always_shown);
        rivals.retain(|&other| usual(other).eq(usual(place)));
        for fact in own.iter().filter(|fact| !fact.is_always_shown) {
            let before = rivals.len();
            rivals.retain(|&other| facts[other].contains(fact));
            if rivals.len() < before {
                shown.push(fact);
            }
        }
        joined(
            shown.into_iter().chain(shared).map(|fact| &fact.words),
            ", ",
        )
    };
    (0..keys.len()).map(note).collect()
}

fn shown_name<'a>(key: &'a str, name: &'a str) -> &'a str {
    if name.is_empty() { key } else { name }
}

#[derive(PartialEq)]
struct Fact {
    words: String,
    is_always_shown: bool,
}

/// The most telling first. The last is its key's number, which no other has.
fn facts(roster: &Roster, unit: &Unit) -> Vec<Fact> {
    let random = if unit.random_paths.is_empty() {
        ""
    } else {
        " +?"
    };
    let magic = unit
        .may_have_magic()
        .then(|| format!("{}{random}", unit.paths).trim().to_owned());
    let weapons = unit.weapons.iter().map(|key| {
        look_up(&roster.weapons, key).map_or(&**key, |weapon| shown_name(key, &weapon.name))
    });
    let armour = unit.armour.iter().map(|key| {
        look_up(&roster.armour, key).map_or(&**key, |piece| shown_name(key, &piece.name))
    });
    let figures = [
        ("morale", unit.morale),
        ("resistance", unit.magic_resistance),
        ("strength", unit.strength),
        ("leadership", unit.leadership),
    ];
    let always = magic.into_iter().chain(weapons.map(str::to_owned));
    let others = (armour.map(str::to_owned))
        .chain(unit.traits.iter().map(|held| held.label()))
        .chain(figures.map(|(name, figure)| format!("{name} {figure}")))
        .chain(unit.id.map(|id| format!("no. {id}")));
    let fact = |is_always_shown| {
        move |words| Fact {
            words,
            is_always_shown,
        }
    };
    always
        .map(fact(true))
        .chain(others.map(fact(false)))
        .collect()
}
