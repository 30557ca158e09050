//! Which chess unit is most like a unit of a battle, by its name, gear, traits and magic.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::battle::magic::Path;
use crate::battle::{Order, Profile, Setup, Trait};
use crate::chess::{Catalogue, Class, Kind};
use crate::files::{Document, Version, built_in};

const LARGE: i32 = 4;
/// The protection of mail from head to knee.
const ARMOURED: i32 = 14;

static DUEL_UNITS: LazyLock<DuelUnits> = LazyLock::new(|| {
    let read = built_in("assets/duels.ron").and_then(|source| DuelUnits::parse(&source));
    read.expect("the built-in likenesses are valid")
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct DuelUnits {
    #[serde(rename = "version")]
    _version: Version,
    /// Chess units, each with what a unit needs to become it.
    likenesses: Vec<(String, Vec<Feature>)>,
}

impl Document for DuelUnits {
    const KIND: &'static str = "DuelUnits";
}

#[derive(Deserialize)]
enum Feature {
    /// One of these words is in its name.
    Named(String),
    /// One of these words is in the name of a weapon of its own.
    Wields(String),
    Is(Trait),
    /// It knows no path better.
    Path(Path),
    Casts,
    Shoots,
    Large,
    Armoured,
}

impl Feature {
    fn is_in(&self, setup: &Setup, profile: &Profile) -> bool {
        let mut weapons = profile.weapons.iter();
        match self {
            Self::Named(wanted) => shares_a_word(wanted, &setup.units[profile.kind].name),
            Self::Wields(wanted) => {
                weapons.any(|weapon| shares_a_word(wanted, &setup.weapons[weapon.id].name))
            }
            Self::Is(held) => profile.has(held.ability()),
            Self::Path(path) => {
                let best = profile.paths.iter().map(|(_, level)| level).max();
                profile.paths[*path] > 0 && best == Some(profile.paths[*path])
            }
            Self::Casts => !profile.paths.is_empty(),
            Self::Shoots => weapons.any(|weapon| weapon.range >= Some(Order::LONG_RANGE)),
            Self::Large => profile.size() >= LARGE,
            Self::Armoured => profile.average_protection() >= ARMOURED,
        }
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphabetic())
}

fn shares_a_word(wanted: &str, name: &str) -> bool {
    words(wanted).any(|one| words(name).any(|other| one.eq_ignore_ascii_case(other)))
}

/// The lowest tier of the minion or the champion that stands for a unit.
pub(super) fn likeness<'a>(
    catalogue: &'a Catalogue,
    class: Class,
    setup: &Setup,
    profile: &Profile,
) -> &'a Kind {
    let suits = |kind: &&Kind| kind.class == class && kind.recruitable && kind.tier == 0;
    let name = &setup.units[profile.kind].name;
    // A name's last word says most about it, and a chess unit's name has no spaces.
    let mut names: Vec<_> = words(name).map(String::from).collect();
    names.push(names.concat());
    let mut namesakes = names.iter().rev().filter_map(|word| catalogue.get(word));
    let by_features = || {
        let listed = DUEL_UNITS.likenesses.iter();
        let alike = listed.filter(|(_, needs)| needs.iter().all(|it| it.is_in(setup, profile)));
        alike
            .filter_map(|(name, _)| catalogue.get(name))
            .find(suits)
    };
    (namesakes.find(suits).or_else(by_features)).expect("each class has a likeness with no needs")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_likeness_can_be_recruited_and_each_class_has_one_for_anybody() {
        let catalogue = Catalogue::built_in();
        let kind = |name| catalogue.get(name).unwrap_or_else(|| panic!("{name}"));
        let listed = || DUEL_UNITS.likenesses.iter();
        assert!(listed().all(|(name, _)| kind(name).recruitable));
        for class in [Class::Minion, Class::Champion] {
            assert!(listed().any(|(name, needs)| kind(name).class == class && needs.is_empty()));
        }
    }
}
