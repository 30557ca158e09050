//! The checks on the data of armour burdens and dice classes.

use super::Audit;

pub fn check_military(audit: &mut Audit) {
    let rules = audit.rules;
    audit.each_named(
        "armour_burdens",
        &rules.data.armour_burdens,
        |audit, name, &burden| {
            audit.known("armour", name, &rules.roster.armour);
            audit.within("the burden", burden, 0..=99);
        },
    );
    audit.each_named("dice_classes", &rules.data.dice_classes, |audit, id, _| {
        let mut classes = crate::war::RULES.classes.iter();
        let is_known = classes.any(|class| class.id.as_str() == id);
        audit.require(is_known, "the war table has no class with this id");
    });
}
