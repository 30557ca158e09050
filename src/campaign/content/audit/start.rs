//! The checks on the data that a new game starts from.

use super::Audit;

pub fn check_place_names(audit: &mut Audit) {
    audit.each("tongues", &audit.rules.data.tongues, |audit, names| {
        for words in [&names.roots, &names.forms]
            .into_iter()
            .chain(names.by_ground.values())
        {
            audit.within("a list's length", words.len(), 1..=1_000);
            for word in words {
                audit.at(word, |audit| {
                    audit.within("its length", word.chars().count(), 1..=24);
                });
            }
        }
    });
}

pub fn check_first_armies(audit: &mut Audit) {
    let armies = &audit.rules.data.first_armies;
    audit.each_named("first_armies", armies, |audit, nation, army| {
        audit.nation(nation);
        audit.within("gold", army.gold, 0..=100_000);
        audit.within("the number of squads", army.troops.len(), 0..=10);
        audit.within("the number of others", army.others.len(), 0..=10);
        for unit in army.others.iter().chain([&army.leader]) {
            audit.unit(unit);
        }
        for (unit, count) in &army.troops {
            audit.unit(unit);
            audit.within("a squad's size", *count, 1..=500);
        }
    });
}
