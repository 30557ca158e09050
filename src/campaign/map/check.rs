//! What a map must be for a game to start on it.

use std::collections::{BTreeMap, BTreeSet};

use super::generator::MapRecipe;
use super::{
    Capital, MAX_BORDERS, MAX_COORDINATE, MAX_INDEPENDENTS, MAX_PROVINCES, Map, MapProvince,
    REALMS, ThroneChoice,
};
use crate::campaign::content::{Checker, Crossing, Ground, MAX_SITES};

const MAX_NAME: usize = 60;

pub(super) fn map(map: &Map, checker: &mut Checker) {
    if let Some(levels) = map.thrones_to_win {
        checker.within("thrones_to_win", levels, 0..=999);
    }
    if let Some(recipe) = map.generate {
        return checker.at("generate", |checker| {
            let is_blank = map.capitals.is_empty() && map.provinces.is_empty();
            checker.require(is_blank, "a generated map lists no capitals or provinces");
            if checker.within("realms", recipe.realms, REALMS) {
                checker.within(
                    "provinces",
                    recipe.provinces,
                    MapRecipe::sizes(recipe.realms),
                );
            }
        });
    }
    checker.at("provinces", |checker| {
        checker.within("their number", map.provinces.len(), 2..=MAX_PROVINCES);
    });
    let mut places = BTreeMap::new();
    checker.each_named("provinces", &map.provinces, |checker, name, plot| {
        if let Some(other) = places.insert(plot.at, name.to_owned()) {
            checker.refuse(format_args!("it lies at the same place as \"{other}\""));
        }
        checker.within("its name's length", name.chars().count(), 1..=MAX_NAME);
        land(plot, checker);
        checker.at("borders", |checker| {
            checker.within("their number", plot.borders.len(), 1..=MAX_BORDERS);
        });
        checker.each_named("borders", &plot.borders, |checker, other, _| {
            checker.known_exactly("province", other, &map.provinces);
        });
    });
    // Names come first, since a misspelt border is also a one-way border from the other side.
    checker.each_named("provinces", &map.provinces, |checker, name, plot| {
        checker.each_named("borders", &plot.borders, |checker, other, &crossing| {
            checker.require(other != name, "a province cannot border itself");
            match map.provinces[other].borders.get(name) {
                None => checker.refuse(format_args!(
                    "the border is one-way: \"{other}\" does not list \"{name}\""
                )),
                Some(&back) if back != crossing => checker.refuse(format_args!(
                    "the border is {crossing:?} here, but {back:?} from \"{other}\""
                )),
                Some(_) => {}
            }
        });
    });
    checker.at("capitals", |checker| capitals(map, checker));
    checker.at("provinces", |checker| wholeness(map, checker));
}

fn land(plot: &MapProvince, checker: &mut Checker) {
    let data = &checker.rules.data;
    for coordinate in [plot.at.0, plot.at.1] {
        checker.within("at", coordinate, -MAX_COORDINATE..=MAX_COORDINATE);
    }
    let is_dry_deep = plot.ground.has(Ground::Deep) && !plot.ground.has(Ground::Sea);
    checker.require(!is_dry_deep, "Deep ground must be Sea too");
    checker.within("population", plot.population.unwrap_or(0), 0..=100_000);
    checker.within("resources", plot.resources.unwrap_or(0), 0..=1_000);
    checker.within(
        "defenders",
        plot.defenders.unwrap_or(0),
        0..=MAX_INDEPENDENTS,
    );
    if let Some(people) = &plot.people {
        checker.known_exactly("people", people, &data.peoples);
    }
    let sites = plot.sites.as_deref().unwrap_or_default();
    checker.within("the number of sites", sites.len(), 0..=MAX_SITES);
    for site in sites {
        checker.known_exactly("site", site, &data.sites);
    }
    match &plot.throne {
        Some(ThroneChoice::Named(name)) => _ = checker.known_exactly("throne", name, &data.thrones),
        Some(ThroneChoice::Level(level)) => _ = checker.within("Level", *level, 1..=3),
        None => {}
    }
}

fn capitals(map: &Map, checker: &mut Checker) {
    checker.within("their number", map.capitals.len(), REALMS);
    let (mut provinces, mut nations) = (BTreeSet::new(), BTreeSet::new());
    for Capital { province, nation } in &map.capitals {
        if let Some(plot) = checker.known_exactly("province", province, &map.provinces) {
            checker.at(province, |checker| {
                checker.require(provinces.insert(province), "it is listed twice");
                checker.require(plot.throne.is_none(), "a capital cannot hold a throne");
            });
        }
        let playable = &checker.rules.data.first_armies;
        if let Some(nation) = nation {
            checker.known_exactly("nation", nation, playable);
            checker.at(nation, |checker| {
                checker.require(nations.insert(nation), "it has two capitals");
            });
        }
    }
}

/// Every province can be reached from the first capital, given the right army and weather.
fn wholeness(map: &Map, checker: &mut Checker) {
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
        checker.at(lost, |checker| {
            checker.refuse(format_args!("no way leads to it from \"{start}\""));
        });
    }
}
