//! Checking the land's part of the lore and of a save.

use super::forging::UNIQUE;
use super::income::MOST_GOLD;
use super::recruitment::LONGEST_QUEUE;
use super::search::DEEPEST;
use super::{Band, Economy, FortKind, Gift, Habitat, MOST_DEFENCE, People, Recipe, SiteKind};
use crate::battle::magic::{MAX_RESEARCH, Path};
use crate::campaign::{Audit, Campaign, Ground, Province, Realm};

const MOST_PRICE: i32 = 100_000;
const MOST_MONTHS: i32 = 60;
/// The most units in a list, and squads in a band.
const LONGEST_LIST: usize = 20;
const MOST_SQUADS: usize = 5;

pub fn audit_lore(audit: &mut Audit) {
    let lore = &audit.rules.lore;
    audit.at("economy", |audit| economy(audit, &lore.economy));
    audit.each("forts", &lore.forts, fort);
    audit.each("sites", &lore.sites, site);
    audit.each("peoples", &lore.peoples, people);
    audit.each_named("recipes", &lore.recipes, recipe);
    audit.each("bands", &lore.bands, band);
    audit.each_named(
        "extra_commanders",
        &lore.extra_commanders,
        |audit, name, extras| {
            if !lore.peoples.contains_key(name) {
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
        fewest..=LONGEST_LIST,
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
            .for_each(|&price| _ = audit.within(field, price, 1..=MOST_PRICE));
    }
    audit.within("plain_sites", economy.plain_sites, 0..=100);
    for &chance in economy.sites.values() {
        audit.within("sites", chance, 0..=100);
    }
}

fn fort(audit: &mut Audit, fort: &FortKind) {
    let forts = &audit.rules.lore.forts;
    let rivals = forts.values().filter(|other| other.tier == fort.tier);
    audit.require(
        rivals.count() == 1,
        format!("another fort has tier {}", fort.tier),
    );
    audit.within("tier", fort.tier, 0..=forts.len() - 1);
    audit.within("gold", fort.gold, 0..=MOST_PRICE);
    audit.within("months", fort.months, 1..=MOST_MONTHS);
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
        audit.within("hidden", level, 1..=DEEPEST);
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

fn recipe(audit: &mut Audit, item: &str, recipe: &Recipe) {
    audit.item(item);
    audit.within("level", recipe.level, 0..=UNIQUE);
    audit.require(!recipe.paths.is_empty(), "paths must name a path");
    audit.require(recipe.paths[Path::Holy] == 0, "there are no Holy gems");
    let priced = audit.rules.lore.economy.forging.len();
    for (path, level) in recipe.paths.iter() {
        audit.within(&path.to_string(), usize::from(level), 1..=priced);
    }
}

fn band(audit: &mut Audit, band: &Band) {
    audit.unit(&band.leader);
    audit.within("the number of squads", band.troops.len(), 0..=MOST_SQUADS);
    for (name, count) in &band.troops {
        audit.unit(name);
        audit.within("a squad's size", *count, 1..=200);
    }
}

pub fn audit_save(campaign: &Campaign, audit: &mut Audit) {
    audit.each_named("bands", &campaign.land.bands, |audit, name, _| {
        audit.known("band", name, &audit.rules.lore.bands);
    });
    for realm in &campaign.realms {
        audit.at(&realm.nation, |audit| promises(audit, realm));
    }
    for province in &campaign.provinces {
        audit.at(&province.name, |audit| orders(audit, province));
    }
}

fn promises(audit: &mut Audit, realm: &Realm) {
    for bid in realm.bids.values() {
        audit.within("a bid", bid.gold, 0..=MOST_GOLD);
    }
    for (_, gift) in &realm.outbox {
        match gift {
            Gift::Gold(count) | Gift::Gems(_, count) => {
                audit.require(*count > 0, "a gift is empty")
            }
            Gift::Item(item) => audit.item(item),
            Gift::Message(_) | Gift::Province(_) => true,
        };
    }
}

fn orders(audit: &mut Audit, province: &Province) {
    let orders = &province.recruitment;
    let waiting = orders.queue.len().max(orders.to_repeat.len());
    audit.within("the queue's length", waiting, 0..=LONGEST_QUEUE);
    audit.within("defence_bought", orders.defence_bought, 0..=MOST_DEFENCE);
    for spent in &orders.progress {
        audit.require(
            spent.resources.min(spent.points) >= 0,
            "progress is below 0",
        );
    }
    audit.within("the number of works", province.works.len(), 0..=3);
    for works in &province.works {
        audit.within("gold", works.gold, 0..=MOST_GOLD);
        audit.within("months_done", works.months_done, 0..=MOST_MONTHS);
    }
}
