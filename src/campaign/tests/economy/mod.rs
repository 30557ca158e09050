//! Land and money, on plains whose nations have no traditions until a test gives them one.

mod buildings;
mod content;
mod gems;
mod gifts;
mod income;
mod mercenaries;
mod nations;
mod people;
mod recruitment;
mod research;
mod sites;
mod supply;
mod upkeep;

use super::*;
use crate::battle::magic::Path;
use crate::campaign::command::{self, Command};
use crate::campaign::explain::Forecast;
use crate::campaign::rules::economy::{self, RealmCommand};
use crate::campaign::rules::orders::OrderRules;
use crate::campaign::text;
use crate::files::Source;

const HOME: ProvinceId = ProvinceId(0);
const NEXT_DOOR: ProvinceId = ProvinceId(1);
const PALISADES: usize = 0;
const FORTRESS: usize = 1;
const CASTLE: usize = 2;
const CITADEL: usize = 3;

/// Units with round numbers. A `Man` is an ordinary human who costs 10 gold and 10 resources.
const UNITS: &str = r#"Roster(version: 1, units: {
    "Man": (gold: 10, resources: 10, age: (years: 25)),
    "Monk": (gold: 10, resources: 1, age: (years: 25), traits: [Sacred]),
    "Chief": (gold: 30, resources: 10),
    "Mage": (gold: 150, paths: {Fire: 2, Earth: 1, Holy: 1}),
    "Ogre": (size: 4, hp: 35),
    "Mite": (size: 1),
    "Bird": (traits: [Flying]),
})"#;

static PLAIN_RULES: LazyLock<Arc<Rules>> = LazyLock::new(|| {
    let mut rules = Rules::clone(&RULES);
    rules.add_file(&Source::new("units.ron", UNITS)).unwrap();
    rules.data.traditions.clear();
    rules.data.extra_commanders.clear();
    let nation = rules.roster.nations.get_mut("Aldmark").unwrap();
    nation.troops.extend(["Man", "Monk"].map(String::from));
    nation
        .commanders
        .extend(["Chief", "Mage"].map(String::from));
    Arc::new(rules)
});

fn bare(length: u16) -> Campaign {
    let mut campaign = plains(length, 7);
    campaign.rules = PLAIN_RULES.clone();
    campaign
}

/// With a fort, a temple and a laboratory in red's capital.
fn settled(length: u16, tier: usize) -> Campaign {
    let mut campaign = bare(length);
    economy::raise_fort(&mut campaign, HOME, RED, tier);
    (campaign[HOME].temple, campaign[HOME].laboratory) = (true, true);
    campaign
}

/// Changes the rules that the campaign is played under.
fn amend(campaign: &mut Campaign, change: impl FnOnce(&mut Rules)) {
    let mut rules = Rules::clone(&campaign.rules);
    change(&mut rules);
    campaign.rules = Arc::new(Rules::new(rules.roster, rules.data));
}

fn give_red(campaign: &mut Campaign, tradition: Tradition) {
    amend(campaign, |rules| {
        rules
            .data
            .traditions
            .insert("Aldmark".into(), vec![tradition]);
    });
}

fn realm_command(
    campaign: &mut Campaign,
    realm: RealmId,
    realm_command: RealmCommand,
) -> Result<(), String> {
    let verdict = command::apply(campaign, realm, &Command::Realm(realm_command));
    verdict.map_err(|refusal| refusal.to_string())
}

fn economy_order(
    campaign: &mut Campaign,
    id: CommanderId,
    economy_order: EconomyOrder,
) -> Result<(), String> {
    let verdict = command::apply(
        campaign,
        campaign[id].realm,
        &Command::Order(id, Order::Economy(economy_order)),
    );
    verdict.map_err(|refusal| refusal.to_string())
}

fn forecast(campaign: &Campaign, id: CommanderId, economy_order: EconomyOrder) -> Forecast {
    economy_order.forecast(campaign, campaign.actor(id).unwrap())
}

fn candles(campaign: &mut Campaign, province: ProvinceId, god: RealmId, candles: i32) {
    campaign[province].dominion = Some(Dominion { god, candles });
}

fn add_site(campaign: &mut Campaign, province: ProvinceId, name: &str, found: bool) {
    let name = name.into();
    campaign[province].sites.push(Site { name, found });
}

fn count(campaign: &Campaign, province: ProvinceId, kind: &str) -> usize {
    let bodies = campaign.bodies_in(province);
    bodies.filter(|(_, body)| &*body.kind == kind).count()
}

fn was_told(campaign: &Campaign, realm: RealmId, words: &str) -> bool {
    let mut reports = campaign[realm].reports.iter();
    reports.any(|report| report.text.contains(words))
}

/// Fails if the hits are more than four standard deviations from their chance.
#[track_caller]
fn assert_share(hits: usize, trials: usize, percent: f64) {
    let (chance, trials) = (percent / 100.0, trials as f64);
    let spread = (trials * chance * (1.0 - chance)).sqrt();
    let miss = (hits as f64 - trials * chance).abs();
    assert!(miss <= 4.0 * spread, "{hits} of {trials} is not {percent}%");
}

#[test]
fn the_calendar_starts_in_early_spring() {
    let mut campaign = bare(2);
    assert_eq!(text::date(&campaign), "Early spring, year 1");
    campaign.turn = 24;
    assert_eq!(text::date(&campaign), "Late winter, year 2");
}
