//! What the rules take for granted about a game, beyond the ids that the walk has checked.

use std::collections::BTreeSet;

use super::walk::walk;
use super::{check_economy, check_history};
use crate::battle::Scales;
use crate::battle::magic::{MAX_RESEARCH, Paths};
use crate::campaign::content::{Checker, God, MAX_SITES, Scale, check_item, check_nation};
use crate::campaign::map::{MAX_BORDERS, MAX_COORDINATE, MAX_PROVINCES, REALMS};
use crate::campaign::state::{
    Campaign, Commander, MAX_STORED_NUMBER, Province, ProvinceId, RealmId, Ruler, Soldier, Team,
};

/// For counts that no game comes near, and that rules multiply or loop over.
const PLENTY: i32 = 100_000;
const MAX_LEVELS: u8 = 99;

pub(super) fn game(game: &Campaign, checker: &mut Checker) {
    checker.at("game", |checker| {
        checker.within("turn", game.turn, 1..=1_000_000);
        checker.within(
            "the number of provinces",
            game.provinces.len(),
            2..=MAX_PROVINCES,
        );
        checker.within(
            "the number of realms",
            game.realms.len().saturating_sub(1),
            REALMS,
        );
    });
    checker.at("game", |checker| walk(game, checker));
    checker.at("game", |checker| {
        checker.at("realms", |checker| {
            let free = &game[RealmId::INDEPENDENTS];
            let is_free = free.ruler == Ruler::Nobody && free.team == Team(0);
            checker.require(is_free, "the independents must come first");
            for id in game.players() {
                checker.at(&game[id].nation, |checker| realm(game, id, checker));
            }
        });
        checker.at("provinces", |checker| {
            let mut places = BTreeSet::new();
            for id in game.province_ids() {
                checker.at(&game[id].name, |checker| {
                    checker.require(places.insert(game[id].at), "another lies at the same place");
                    borders(game, id, checker);
                    province(&game[id], checker);
                });
            }
        });
        checker.at("commanders", |checker| {
            for (id, one) in game.commanders() {
                checker.at(id.0, |checker| {
                    checker.require(
                        id < game.next_commander,
                        "its number has not been given out",
                    );
                    commander(one, checker);
                });
            }
        });
    });
    checker.at("game", |checker| check_economy::check(game, checker));
    checker.at("game", |checker| check_history::check(game, checker));
}

fn realm(game: &Campaign, id: RealmId, checker: &mut Checker) {
    let realm = &game[id];
    check_nation(checker, &realm.nation);
    checker.within("team", realm.team.0, 1..=u8::MAX);
    checker.require(realm.ruler != Ruler::Nobody, "it has no ruler");
    if let Some(name) = &realm.character {
        checker.known_exactly("character", name, &game.rules.data.characters);
    }
    checker.within("fell", realm.fell.unwrap_or(0), 0..=game.turn);
    checker.within("gold", realm.gold, 0..=MAX_STORED_NUMBER);
    for &count in realm.gems.values().chain(realm.study.values()) {
        checker.within("a count of gems or research", count, 0..=MAX_STORED_NUMBER);
    }
    for &level in realm.research.0.values() {
        checker.within("research", level, 0..=MAX_RESEARCH);
    }
    realm
        .vault
        .iter()
        .for_each(|item| _ = check_item(checker, item));
    checker.at("god", |checker| {
        let (god, rules) = (&realm.god, checker.rules);
        checker.known_exactly("form", &god.form, &rules.data.god_forms);
        checker.within("dominion", god.dominion, 0..=God::MAX_DOMINION);
        levels(god.paths, checker);
        scales(god.scales, checker);
        checker.within("the number of blessings", god.bless.len(), 0..=100);
        for name in &god.bless {
            checker.known_exactly("blessing", name, &rules.roster.blessings);
        }
    });
}

fn borders(game: &Campaign, id: ProvinceId, checker: &mut Checker) {
    let province = &game[id];
    for coordinate in [province.at.0, province.at.1] {
        checker.within("at", coordinate, -MAX_COORDINATE..=MAX_COORDINATE);
    }
    if checker.within(
        "the number of borders",
        province.borders.len(),
        1..=MAX_BORDERS,
    ) {
        for border in &province.borders {
            let back = game[border.to].border_to(id).map(|back| back.crossing);
            checker.require(
                border.to != id && back == Some(border.crossing),
                format_args!("its border with \"{}\" is one-way", game[border.to].name),
            );
        }
    }
}

fn province(province: &Province, checker: &mut Checker) {
    let data = &checker.rules.data;
    checker.within("population", province.population, 0..=MAX_STORED_NUMBER);
    checker.within("resources", province.resources, 0..=PLENTY);
    checker.within("unrest", province.unrest, 0..=1_000);
    checker.within("defence", province.defence, 0..=1_000);
    checker.within("armed", province.corpses.armed, 0..=MAX_STORED_NUMBER);
    checker.within("unarmed", province.corpses.unarmed, 0..=MAX_STORED_NUMBER);
    scales(province.scales, checker);
    if let Some(dominion) = province.dominion {
        checker.within("candles", dominion.candles, 1..=10);
    }
    if let Some(fort) = &province.fort {
        checker.require(data.fort(fort.tier).is_some(), "no fort has its tier");
        checker.within("breach", fort.breach, 0..=MAX_STORED_NUMBER);
        checker.within("months_besieged", fort.months_besieged, 0..=PLENTY);
    }
    checker.within("the number of sites", province.sites.len(), 0..=MAX_SITES);
    for site in &province.sites {
        checker.known_exactly("site", &site.name, &data.sites);
    }
    if let Some(throne) = &province.throne {
        checker.known_exactly("throne", &throne.name, &data.thrones);
    }
    if let Some(people) = &province.people {
        checker.known_exactly("people", people, &data.peoples);
    }
    (province.garrisons.values().flatten()).for_each(|one| soldier(one, checker));
}

fn commander(commander: &Commander, checker: &mut Checker) {
    levels(commander.paths, checker);
    checker.within("insanity", commander.insanity, 0..=PLENTY);
    checker.within("kills", commander.kills, 0..=MAX_STORED_NUMBER);
    checker.within("the number of items", commander.items.len(), 0..=100);
    commander
        .items
        .iter()
        .for_each(|item| _ = check_item(checker, item));
    commander.party().for_each(|one| soldier(one, checker));
}

fn soldier(soldier: &Soldier, checker: &mut Checker) {
    checker.within("age", soldier.age, 0..=10 * PLENTY);
    checker.within("experience", soldier.experience, 0..=10 * PLENTY);
    checker.within("wounds", soldier.wounds, 0..=PLENTY);
    checker.within("horror_marks", soldier.horror_marks, 0..=PLENTY);
    checker.within(
        "the number of afflictions",
        soldier.afflictions.len(),
        0..=1_000,
    );
}

fn levels(paths: Paths, checker: &mut Checker) {
    for (_, level) in paths.iter() {
        checker.within("paths", level, 0..=MAX_LEVELS);
    }
}

fn scales(scales: Scales, checker: &mut Checker) {
    for (scale, steps) in scales.named() {
        checker.within(scale, steps, -Scale::MAX..=Scale::MAX);
    }
}
