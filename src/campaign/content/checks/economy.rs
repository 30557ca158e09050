//! The checks on the data of forts, sites, peoples, recipes and bands.

use super::{Checker, check_item, check_nation, check_unit};
use crate::battle::magic::{MAX_RESEARCH, Path};
use crate::campaign::content::economy::{
    Band, Economy, FortKind, Habitat, ItemRecipe, MAX_BUILDING_MONTHS, MAX_SITE_LEVEL, People,
    SiteKind, UNIQUE_ITEM_LEVEL,
};
use crate::campaign::content::ground::Ground;

const MAX_PRICE: i32 = 100_000;
/// The most units in a list, and squads in a band.
const MAX_LIST: usize = 20;
const MAX_SQUADS: usize = 5;

pub fn check_economy(checker: &mut Checker) {
    let data = &checker.rules.data;
    checker.at("economy", |checker| economy(checker, &data.economy));
    checker.each("forts", &data.forts, fort);
    checker.each("sites", &data.sites, site);
    checker.each("peoples", &data.peoples, people);
    checker.each_named("recipes", &data.recipes, recipe);
    checker.each("bands", &data.bands, band);
    checker.each_named(
        "extra_commanders",
        &data.extra_commanders,
        |checker, name, extras| {
            if !data.peoples.contains_key(name) {
                check_nation(checker, name);
            }
            units(checker, "commanders", extras, 0);
        },
    );
}

fn units(checker: &mut Checker, what: &str, names: &[String], fewest: usize) {
    checker.within(
        &format!("the number of {what}"),
        names.len(),
        fewest..=MAX_LIST,
    );
    names.iter().for_each(|name| _ = check_unit(checker, name));
}

fn economy(checker: &mut Checker, economy: &Economy) {
    let levels = usize::from(MAX_RESEARCH);
    checker.require(
        economy.research.len() == levels,
        format!("research must list {levels} levels"),
    );
    checker.within(
        "the number of forging prices",
        economy.forging.len(),
        1..=10,
    );
    let prices = [
        ("temple", &[economy.temple][..]),
        ("laboratory", &[economy.laboratory]),
        ("research", &economy.research),
        ("forging", &economy.forging),
        ("first_empowerment", &[economy.first_empowerment]),
        ("empowerment", &[economy.empowerment]),
    ];
    for (field, prices) in prices {
        prices
            .iter()
            .for_each(|&price| _ = checker.within(field, price, 1..=MAX_PRICE));
    }
    checker.within("plain_sites", economy.plain_sites, 0..=100);
    for &chance in economy.sites.values() {
        checker.within("sites", chance, 0..=100);
    }
}

fn fort(checker: &mut Checker, fort: &FortKind) {
    let forts = &checker.rules.data.forts;
    let rivals = forts.values().filter(|other| other.tier == fort.tier);
    checker.require(
        rivals.count() == 1,
        format!("another fort has tier {}", fort.tier),
    );
    checker.within("tier", fort.tier, 0..=forts.len() - 1);
    checker.within("gold", fort.gold, 0..=MAX_PRICE);
    checker.within("months", fort.months, 1..=MAX_BUILDING_MONTHS);
    checker.within("administration", fort.administration, 0..=200);
    checker.within("commander_points", fort.commander_points, 0..=20);
    checker.within("recruitment", fort.recruitment, 0..=1_000);
    checker.within("stores", fort.stores, 0..=100_000);
    checker.within("wall", fort.wall, 1..=100_000);
}

fn habitat(checker: &mut Checker, habitat: Habitat) {
    checker.within("frequency", habitat.frequency, 0..=1_000);
}

fn site(checker: &mut Checker, site: &SiteKind) {
    habitat(checker, site.habitat);
    if let Some((_, level)) = site.hidden {
        checker.within("hidden", level, 1..=MAX_SITE_LEVEL);
    }
    if let Some(nation) = &site.home_of {
        check_nation(checker, nation);
    }
    checker.require(site.gems[Path::Holy] == 0, "there are no Holy gems");
    let amounts = [
        ("gold", site.gold, 0..=10_000),
        ("resources", site.resources, 0..=10_000),
        ("supplies", site.supplies, 0..=10_000),
        ("unrest", site.unrest, -100..=100),
        ("research", site.research, -100..=100),
        ("disease", site.disease, 0..=100),
        ("slow_ageing", site.slow_ageing, 0..=100),
        ("conflict", site.conflict, -10..=10),
    ];
    for (field, amount, range) in amounts {
        checker.within(field, amount, range);
    }
    for (scale, steps) in site.scales.named() {
        checker.within(scale, steps, -3..=3);
    }
    units(checker, "troops", &site.troops, 0);
    units(checker, "commanders", &site.commanders, 0);
}

fn people(checker: &mut Checker, people: &People) {
    habitat(checker, people.habitat);
    units(checker, "troops", &people.troops, 1);
    units(checker, "leaders", &people.leaders, 1);
    units(checker, "mages", &people.mages, 0);
    let is_marine = people.habitat.ground.any([Ground::Sea, Ground::Deep]);
    for name in people
        .troops
        .iter()
        .chain(&people.leaders)
        .chain(&people.mages)
    {
        checker.at(name, |checker| {
            let can_live = checker.rules[&name.as_str().into()].can_live(is_marine);
            checker.require(can_live, "it cannot breathe where its people live");
        });
    }
}

fn recipe(checker: &mut Checker, item: &str, recipe: &ItemRecipe) {
    check_item(checker, item);
    checker.within("level", recipe.level, 0..=UNIQUE_ITEM_LEVEL);
    checker.require(!recipe.paths.is_empty(), "paths must name a path");
    checker.require(recipe.paths[Path::Holy] == 0, "there are no Holy gems");
    let priced = checker.rules.data.economy.forging.len();
    for (path, level) in recipe.paths.iter() {
        checker.within(&path.to_string(), usize::from(level), 1..=priced);
    }
}

fn band(checker: &mut Checker, band: &Band) {
    check_unit(checker, &band.leader);
    checker.within("the number of squads", band.troops.len(), 0..=MAX_SQUADS);
    for (name, count) in &band.troops {
        check_unit(checker, name);
        checker.within("a squad's size", *count, 1..=200);
    }
}
