//! The checks on the data that a new game starts from.

use super::{Checker, check_nation, check_unit};
use crate::campaign::content::Character;

pub fn check_place_names(checker: &mut Checker) {
    checker.each("tongues", &checker.rules.data.tongues, |checker, names| {
        for words in [&names.roots, &names.forms]
            .into_iter()
            .chain(names.by_ground.values())
        {
            checker.within("a list's length", words.len(), 1..=1_000);
            for word in words {
                checker.at(word, |checker| {
                    checker.within("its length", word.chars().count(), 1..=24);
                });
            }
        }
    });
}

pub fn check_first_armies(checker: &mut Checker) {
    let armies = &checker.rules.data.first_armies;
    checker.each_named("first_armies", armies, |checker, nation, army| {
        check_nation(checker, nation);
        checker.within("gold", army.gold, 0..=100_000);
        checker.within("the number of squads", army.troops.len(), 0..=10);
        checker.within("the number of others", army.others.len(), 0..=10);
        for unit in army.others.iter().chain([&army.leader]) {
            check_unit(checker, unit);
        }
        for (unit, count) in &army.troops {
            check_unit(checker, unit);
            checker.within("a squad's size", *count, 1..=500);
        }
    });
}

pub fn check_characters(checker: &mut Checker) {
    let characters = &checker.rules.data.characters;
    checker.each_named("characters", characters, |checker, name, character| {
        checker.within("its name's length", name.chars().count(), 1..=24);
        checker.within("about's length", character.about.chars().count(), 0..=200);
        for (leaning, value) in character.leanings() {
            checker.within(leaning, value, 0..=Character::MAX);
        }
    });
}
