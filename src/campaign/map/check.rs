//! What a map must be for a game to start on it.

use std::collections::{BTreeMap, BTreeSet};

use super::generator::MapRecipe;
use super::{
    Capital, MAX_BORDERS, MAX_COORDINATE, MAX_INDEPENDENTS, MAX_PROVINCES, Map, MapProvince,
    REALMS, ThroneChoice,
};
use crate::campaign::content::{Audit, Crossing, Ground, MAX_SITES};

const MAX_NAME: usize = 60;

pub(super) fn map(map: &Map, audit: &mut Audit) {
    if let Some(levels) = map.thrones_to_win {
        audit.within("thrones_to_win", levels, 0..=999);
    }
    if let Some(recipe) = map.generate {
        return audit.at("generate", |audit| {
            let is_blank = map.capitals.is_empty() && map.provinces.is_empty();
            audit.require(is_blank, "a generated map lists no capitals or provinces");
            if audit.within("realms", recipe.realms, REALMS) {
                audit.within(
                    "provinces",
                    recipe.provinces,
                    MapRecipe::sizes(recipe.realms),
                );
            }
        });
    }
    audit.at("provinces", |audit| {
        audit.within("their number", map.provinces.len(), 2..=MAX_PROVINCES);
    });
    let mut places = BTreeMap::new();
    audit.each_named("provinces", &map.provinces, |audit, name, plot| {
        if let Some(other) = places.insert(plot.at, name.to_owned()) {
            audit.refuse(format_args!("it lies at the same place as \"{other}\""));
        }
        audit.within("its name's length", name.chars().count(), 1..=MAX_NAME);
        land(plot, audit);
        audit.at("borders", |audit| {
            audit.within("their number", plot.borders.len(), 1..=MAX_BORDERS);
        });
        audit.each_named("borders", &plot.borders, |audit, other, _| {
            audit.known("province", other, &map.provinces);
        });
    });
    // Names come first, since a misspelt border is also a one-way border from the other side.
    audit.each_named("provinces", &map.provinces, |audit, name, plot| {
        audit.each_named("borders", &plot.borders, |audit, other, &crossing| {
            audit.require(other != name, "a province cannot border itself");
            match map.provinces[other].borders.get(name) {
                None => audit.refuse(format_args!(
                    "the border is one-way: \"{other}\" does not list \"{name}\""
                )),
                Some(&back) if back != crossing => audit.refuse(format_args!(
                    "the border is {crossing:?} here, but {back:?} from \"{other}\""
                )),
                Some(_) => {}
            }
        });
    });
    audit.at("capitals", |audit| capitals(map, audit));
    audit.at("provinces", |audit| wholeness(map, audit));
}

fn land(plot: &MapProvince, audit: &mut Audit) {
    let data = &audit.rules.data;
    for coordinate in [plot.at.0, plot.at.1] {
        audit.within("at", coordinate, -MAX_COORDINATE..=MAX_COORDINATE);
    }
    let is_dry_deep = plot.ground.has(Ground::Deep) && !plot.ground.has(Ground::Sea);
    audit.require(!is_dry_deep, "Deep ground must be Sea too");
    audit.within("population", plot.population.unwrap_or(0), 0..=100_000);
    audit.within("resources", plot.resources.unwrap_or(0), 0..=1_000);
    audit.within(
        "defenders",
        plot.defenders.unwrap_or(0),
        0..=MAX_INDEPENDENTS,
    );
    if let Some(people) = &plot.people {
        audit.known("people", people, &data.peoples);
    }
    let sites = plot.sites.as_deref().unwrap_or_default();
    audit.within("the number of sites", sites.len(), 0..=MAX_SITES);
    for site in sites {
        audit.known("site", site, &data.sites);
    }
    match &plot.throne {
        Some(ThroneChoice::Named(name)) => _ = audit.known("throne", name, &data.thrones),
        Some(ThroneChoice::Level(level)) => _ = audit.within("Level", *level, 1..=3),
        None => {}
    }
}

fn capitals(map: &Map, audit: &mut Audit) {
    audit.within("their number", map.capitals.len(), REALMS);
    let (mut provinces, mut nations) = (BTreeSet::new(), BTreeSet::new());
    for Capital { province, nation } in &map.capitals {
        if let Some(plot) = audit.known("province", province, &map.provinces) {
            audit.at(province, |audit| {
                audit.require(provinces.insert(province), "it is listed twice");
                audit.require(plot.throne.is_none(), "a capital cannot hold a throne");
            });
        }
        let playable = &audit.rules.data.first_armies;
        if let Some(nation) = nation {
            audit.known("nation", nation, playable);
            audit.at(nation, |audit| {
                audit.require(nations.insert(nation), "it has two capitals");
            });
        }
    }
}

/// Every province can be reached from the first capital, given the right army and weather.
fn wholeness(map: &Map, audit: &mut Audit) {
    let start = &map.capitals[0].province;
    let (mut reached, mut edge) = (BTreeSet::from([start]), vec![start]);
    while let Some(name) = edge.pop() {
        for (other, &crossing) in &map.provinces[name].borders {
            if crossing != Crossing::Impassable && reached.insert(other) {
                edge.push(other);
            }
        }
    }
    if let Some(lost) = map.provinces.keys().find(|name| !reached.contains(name)) {
        audit.at(lost, |audit| {
            audit.refuse(format_args!("no way leads to it from \"{start}\""));
        });
    }
}
