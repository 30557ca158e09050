//! The checks on the data of armour burdens.

use super::Checker;

pub fn check_military(checker: &mut Checker) {
    let rules = checker.rules;
    checker.each_named(
        "armour_burdens",
        &rules.data.armour_burdens,
        |checker, name, &burden| {
            checker.known_exactly("armour", name, &rules.roster.armour);
            checker.within("the burden", burden, 0..=99);
        },
    );
}
