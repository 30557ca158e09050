//! What the rules take for granted about a game, beyond the ids that the walk has checked.

use std::collections::BTreeSet;

use super::check_economy;
use super::walk::walk;
use crate::battle::Scales;
use crate::battle::magic::{MAX_RESEARCH, Paths};
use crate::campaign::content::{Audit, God, MAX_SITES, Scale};
use crate::campaign::map::{MAX_BORDERS, MAX_COORDINATE, MAX_PROVINCES, REALMS};
use crate::campaign::state::{
    Campaign, Commander, MAX_STORED_NUMBER, Province, ProvinceId, RealmId, Ruler, Soldier, Team,
};

/// For counts that no game comes near, and that rules multiply or loop over.
const PLENTY: i32 = 100_000;
const MAX_LEVELS: u8 = 99;

pub(super) fn game(game: &Campaign, audit: &mut Audit) {
    audit.at("game", |audit| {
        audit.within("turn", game.turn, 1..=1_000_000);
        audit.within(
            "the number of provinces",
            game.provinces.len(),
            2..=MAX_PROVINCES,
        );
        audit.within(
            "the number of realms",
            game.realms.len().saturating_sub(1),
            REALMS,
        );
    });
    audit.at("game", |audit| walk(game, audit));
    audit.at("game", |audit| {
        audit.at("realms", |audit| {
            let free = &game[RealmId::INDEPENDENTS];
            let is_free = free.ruler == Ruler::Nobody && free.team == Team(0);
            audit.require(is_free, "the independents must come first");
            for id in game.players() {
                audit.at(&game[id].nation, |audit| realm(game, id, audit));
            }
        });
        audit.at("provinces", |audit| {
            let mut places = BTreeSet::new();
            for id in game.province_ids() {
                audit.at(&game[id].name, |audit| {
                    audit.require(places.insert(game[id].at), "another lies at the same place");
                    borders(game, id, audit);
                    province(&game[id], audit);
                });
            }
        });
        audit.at("commanders", |audit| {
            for (id, one) in game.commanders() {
                audit.at(id.0, |audit| {
                    audit.require(
                        id < game.next_commander,
                        "its number has not been given out",
                    );
                    commander(one, audit);
                });
            }
        });
    });
    audit.at("game", |audit| check_economy::check(game, audit));
}

fn realm(game: &Campaign, id: RealmId, audit: &mut Audit) {
    let realm = &game[id];
    audit.nation(&realm.nation);
    audit.within("team", realm.team.0, 1..=u8::MAX);
    audit.require(realm.ruler != Ruler::Nobody, "it has no ruler");
    audit.within("fell", realm.fell.unwrap_or(0), 0..=game.turn);
    audit.within("gold", realm.gold, 0..=MAX_STORED_NUMBER);
    for &count in realm.gems.values().chain(realm.study.values()) {
        audit.within("a count of gems or research", count, 0..=MAX_STORED_NUMBER);
    }
    for &level in realm.research.0.values() {
        audit.within("research", level, 0..=MAX_RESEARCH);
    }
    realm.vault.iter().for_each(|item| _ = audit.item(item));
    audit.at("god", |audit| {
        let (god, rules) = (&realm.god, audit.rules);
        audit.known("form", &god.form, &rules.data.god_forms);
        audit.within("dominion", god.dominion, 0..=God::MAX_DOMINION);
        levels(god.paths, audit);
        scales(god.scales, audit);
        audit.within("the number of blessings", god.bless.len(), 0..=100);
        for name in &god.bless {
            audit.known("blessing", name, &rules.roster.blessings);
        }
    });
}

fn borders(game: &Campaign, id: ProvinceId, audit: &mut Audit) {
    let province = &game[id];
    for coordinate in [province.at.0, province.at.1] {
        audit.within("at", coordinate, -MAX_COORDINATE..=MAX_COORDINATE);
    }
    if audit.within(
        "the number of borders",
        province.borders.len(),
        1..=MAX_BORDERS,
    ) {
        for border in &province.borders {
            let back = game[border.to].border_to(id).map(|back| back.crossing);
            audit.require(
                border.to != id && back == Some(border.crossing),
                format_args!("its border with \"{}\" is one-way", game[border.to].name),
            );
        }
    }
}

fn province(province: &Province, audit: &mut Audit) {
    let data = &audit.rules.data;
    audit.within("population", province.population, 0..=MAX_STORED_NUMBER);
    audit.within("resources", province.resources, 0..=PLENTY);
    audit.within("unrest", province.unrest, 0..=1_000);
    audit.within("defence", province.defence, 0..=1_000);
    audit.within("armed", province.corpses.armed, 0..=MAX_STORED_NUMBER);
    audit.within("unarmed", province.corpses.unarmed, 0..=MAX_STORED_NUMBER);
    scales(province.scales, audit);
    if let Some(dominion) = province.dominion {
        audit.within("candles", dominion.candles, 1..=10);
    }
    if let Some(fort) = &province.fort {
        audit.require(data.fort(fort.tier).is_some(), "no fort has its tier");
        audit.within("breach", fort.breach, 0..=MAX_STORED_NUMBER);
        audit.within("months_besieged", fort.months_besieged, 0..=PLENTY);
    }
    audit.within("the number of sites", province.sites.len(), 0..=MAX_SITES);
    for site in &province.sites {
        audit.known("site", &site.name, &data.sites);
    }
    if let Some(throne) = &province.throne {
        audit.known("throne", &throne.name, &data.thrones);
    }
    if let Some(people) = &province.people {
        audit.known("people", people, &data.peoples);
    }
    (province.garrisons.values().flatten()).for_each(|one| soldier(one, audit));
}

fn commander(commander: &Commander, audit: &mut Audit) {
    levels(commander.paths, audit);
    audit.within("insanity", commander.insanity, 0..=PLENTY);
    audit.within("kills", commander.kills, 0..=MAX_STORED_NUMBER);
    audit.within("the number of items", commander.items.len(), 0..=100);
    commander.items.iter().for_each(|item| _ = audit.item(item));
    commander.party().for_each(|one| soldier(one, audit));
}

fn soldier(soldier: &Soldier, audit: &mut Audit) {
    audit.within("age", soldier.age, 0..=10 * PLENTY);
    audit.within("experience", soldier.experience, 0..=10 * PLENTY);
    audit.within("wounds", soldier.wounds, 0..=PLENTY);
    audit.within("horror_marks", soldier.horror_marks, 0..=PLENTY);
    audit.within(
        "the number of afflictions",
        soldier.afflictions.len(),
        0..=1_000,
    );
}

fn levels(paths: Paths, audit: &mut Audit) {
    for (_, level) in paths.iter() {
        audit.within("paths", level, 0..=MAX_LEVELS);
    }
}

fn scales(scales: Scales, audit: &mut Audit) {
    for (scale, steps) in scales.named() {
        audit.within(scale, steps, -Scale::MAX..=Scale::MAX);
    }
}
