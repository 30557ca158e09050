//! The checks on the data of forts, sites, peoples, recipes and bands.

use super::Audit;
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

pub fn check_economy(audit: &mut Audit) {
    let data = &audit.rules.data;
    audit.at("economy", |audit| economy(audit, &data.economy));
    audit.each("forts", &data.forts, fort);
    audit.each("sites", &data.sites, site);
    audit.each("peoples", &data.peoples, people);
    audit.each_named("recipes", &data.recipes, recipe);
    audit.each("bands", &data.bands, band);
    audit.each_named(
        "extra_commanders",
        &data.extra_commanders,
        |audit, name, extras| {
            if !data.peoples.contains_key(name) {
                audit.nation(name);
            }
            units(audit, "commanders", extras, 0);
        },
    );
}

fn units(audit: &mut Audit, what: &str, names: &[String], fewest: usize) {
    audit.within(
        &format!("the number of {what}"),
        names.len(),
        fewest..=MAX_LIST,
    );
    names.iter().for_each(|name| _ = audit.unit(name));
}

fn economy(audit: &mut Audit, economy: &Economy) {
    let levels = usize::from(MAX_RESEARCH);
    audit.require(
        economy.research.len() == levels,
        format!("research must list {levels} levels"),
    );
    audit.within(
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
            .for_each(|&price| _ = audit.within(field, price, 1..=MAX_PRICE));
    }
    audit.within("plain_sites", economy.plain_sites, 0..=100);
    for &chance in economy.sites.values() {
        audit.within("sites", chance, 0..=100);
    }
}

fn fort(audit: &mut Audit, fort: &FortKind) {
    let forts = &audit.rules.data.forts;
    let rivals = forts.values().filter(|other| other.tier == fort.tier);
    audit.require(
        rivals.count() == 1,
        format!("another fort has tier {}", fort.tier),
    );
    audit.within("tier", fort.tier, 0..=forts.len() - 1);
    audit.within("gold", fort.gold, 0..=MAX_PRICE);
    audit.within("months", fort.months, 1..=MAX_BUILDING_MONTHS);
    audit.within("administration", fort.administration, 0..=200);
    audit.within("commander_points", fort.commander_points, 0..=20);
    audit.within("recruitment", fort.recruitment, 0..=1_000);
    audit.within("stores", fort.stores, 0..=100_000);
    audit.within("wall", fort.wall, 1..=100_000);
}

fn habitat(audit: &mut Audit, habitat: Habitat) {
    audit.within("frequency", habitat.frequency, 0..=1_000);
}

fn site(audit: &mut Audit, site: &SiteKind) {
    habitat(audit, site.habitat);
    if let Some((_, level)) = site.hidden {
        audit.within("hidden", level, 1..=MAX_SITE_LEVEL);
    }
    if let Some(nation) = &site.home_of {
        audit.nation(nation);
    }
    audit.require(site.gems[Path::Holy] == 0, "there are no Holy gems");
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
        audit.within(field, amount, range);
    }
    for (scale, steps) in site.scales.named() {
        audit.within(scale, steps, -3..=3);
    }
    units(audit, "troops", &site.troops, 0);
    units(audit, "commanders", &site.commanders, 0);
}

fn people(audit: &mut Audit, people: &People) {
    habitat(audit, people.habitat);
    units(audit, "troops", &people.troops, 1);
    units(audit, "leaders", &people.leaders, 1);
    units(audit, "mages", &people.mages, 0);
    let is_marine = people.habitat.ground.any([Ground::Sea, Ground::Deep]);
    for name in people
        .troops
        .iter()
        .chain(&people.leaders)
        .chain(&people.mages)
    {
        audit.at(name, |audit| {
            let can_live = audit.rules[&name.as_str().into()].can_live(is_marine);
            audit.require(can_live, "it cannot breathe where its people live");
        });
    }
}

fn recipe(audit: &mut Audit, item: &str, recipe: &ItemRecipe) {
    audit.item(item);
    audit.within("level", recipe.level, 0..=UNIQUE_ITEM_LEVEL);
    audit.require(!recipe.paths.is_empty(), "paths must name a path");
    audit.require(recipe.paths[Path::Holy] == 0, "there are no Holy gems");
    let priced = audit.rules.data.economy.forging.len();
    for (path, level) in recipe.paths.iter() {
        audit.within(&path.to_string(), usize::from(level), 1..=priced);
    }
}

fn band(audit: &mut Audit, band: &Band) {
    audit.unit(&band.leader);
    audit.within("the number of squads", band.troops.len(), 0..=MAX_SQUADS);
    for (name, count) in &band.troops {
        audit.unit(name);
        audit.within("a squad's size", *count, 1..=200);
    }
}
