//! The checks on the data of armour burdens and dice classes.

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
    checker.each_named(
        "dice_classes",
        &rules.data.dice_classes,
        |checker, id, _| {
            let mut classes = crate::war::RULES.classes.iter();
            let is_known = classes.any(|class| class.id.as_str() == id);
            checker.require(is_known, "the war table has no class with this id");
        },
    );
}
