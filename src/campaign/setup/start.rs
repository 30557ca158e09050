//! From a map and the players' choices to the first month.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::choices::{GameSetup, Player};
use crate::campaign::content::Rules;
use crate::campaign::map::{Map, MapProvince, ThroneChoice};
use crate::campaign::refusal::Refusal;
use crate::campaign::rules::{economy, religion, units, world};
use crate::campaign::state::{
    Border, Campaign, Province, ProvinceId, Realm, RealmId, Site, Throne, Whereabouts,
};
use crate::dice::Dice;

/// The fort that a capital starts with, in the list of forts.
const CAPITAL_FORT: usize = 2;

/// `map` has passed its audit under the same rules.
pub fn new_game(map: &Map, setup: &GameSetup, rules: Arc<Rules>) -> Result<Campaign, Refusal> {
    setup.check(map, &rules)?;
    let map = map.drawn(&rules, setup.seed);
    let mut campaign = map_preview(&map, setup, rules);
    campaign.fight_preference = setup.fight_preference;
    let levels = campaign.throne_levels();
    let usual = map.levels_to_win(campaign.reachable_throne_levels());
    let wanted = setup.thrones_to_win.unwrap_or(usual);
    campaign.religion.thrones_to_win = wanted.clamp(0, levels);
    for (province, plot) in campaign.province_ids().zip(map.provinces.values()) {
        fill_province(&mut campaign, province, plot, setup.independents);
    }
    for (seat, realm) in campaign.players().enumerate() {
        campaign[realm].god = setup.god(seat, &campaign.rules);
        campaign[realm].character = setup.character(seat, &campaign.rules);
        found_realm(&mut campaign, realm);
    }
    // A disciple's god needs its master's to be designed.
    for realm in campaign.players() {
        religion::place_god(&mut campaign, realm);
    }
    world::record_standings(&mut campaign);
    world::extend_chronicle(&mut campaign);
    Ok(campaign)
}

/// The land with its capitals and thrones, and nothing that is secret: a picture of the map.
pub fn map_preview(map: &Map, setup: &GameSetup, rules: Arc<Rules>) -> Campaign {
    let map = map.drawn(&rules, setup.seed);
    let numbers = (0..=u16::MAX).map(ProvinceId);
    let ids: BTreeMap<_, _> = map.provinces.keys().zip(numbers).collect();
    let mut dice = Dice::new(setup.seed);
    let province = |(name, plot): (&String, _)| bare_province(name, plot, &ids, &mut dice);
    let provinces = map.provinces.iter().map(province).collect();
    let realm = |(seat, player): (usize, &Player)| {
        // Fewer realms than capitals sit as far apart as they can.
        let capital = &map.capitals[seat * map.capitals.len() / setup.players.len()];
        Realm {
            nation: player.nation.clone(),
            ruler: player.ruler.clone(),
            team: player.team,
            capital: Some(ids[&capital.province]),
            ..Realm::default()
        }
    };
    let realms = setup.players.iter().enumerate().map(realm).collect();
    let mut campaign = Campaign::new(map.name.clone(), rules, provinces, realms, dice.bits());
    for realm in campaign.players() {
        if let Some(capital) = campaign[realm].capital {
            campaign[capital].owner = realm;
            economy::raise_fort(&mut campaign, capital, realm, CAPITAL_FORT);
        }
    }
    name_thrones(&mut campaign, &map);
    campaign
}

fn found_realm(campaign: &mut Campaign, realm: RealmId) {
    let Some(capital) = campaign[realm].capital else {
        return;
    };
    let (population, resources) = (
        10 * (2_950 + campaign.dice.die(100)),
        78 + campaign.dice.die(5),
    );
    let province = &mut campaign[capital];
    (province.population, province.resources) = (population, resources);
    (province.temple, province.laboratory) = (true, true);
    economy::place_home_sites(campaign, realm);
    let rules = Arc::clone(&campaign.rules);
    let army = &rules.data.first_armies[&campaign[realm].nation];
    campaign[realm].gold = army.gold;
    for (kind, count) in &army.troops {
        campaign.raise_troops(realm, &kind.as_str().into(), *count, capital);
    }
    let home = Whereabouts::In(capital);
    let leader = units::raise_commander(campaign, realm, &army.leader.as_str().into(), home);
    units::take_troops(campaign, leader);
    for kind in &army.others {
        units::raise_commander(campaign, realm, &kind.as_str().into(), home);
    }
}

/// Gives a province its people, its hidden sites and its independent army.
fn fill_province(
    campaign: &mut Campaign,
    province: ProvinceId,
    plot: &MapProvince,
    independents: i32,
) {
    economy::settle_people(campaign, province);
    let site = |name: &String| Site {
        name: name.clone(),
        found: campaign.rules.data.sites[name].hidden.is_none(),
    };
    match &plot.sites {
        Some(names) => campaign[province].sites = names.iter().map(site).collect(),
        None if campaign[province].owner == RealmId::INDEPENDENTS => {
            economy::scatter_sites(campaign, province)
        }
        // Capitals are equal.
        None => {}
    }
    if campaign[province].owner == RealmId::INDEPENDENTS {
        economy::raise_defenders(campaign, province, plot.defenders.unwrap_or(independents));
    }
    if let Some(throne) = campaign[province].throne.take() {
        religion::place_throne(campaign, &throne.name, province);
    }
}

/// Each throne that the map leaves open is the least used of its level.
fn name_thrones(campaign: &mut Campaign, map: &Map) {
    let rules = Arc::clone(&campaign.rules);
    let mut stock: Vec<_> = (rules.data.thrones.iter())
        .map(|(name, seat)| (name, seat.level, 0))
        .collect();
    campaign.dice.shuffle(&mut stock);
    let plots = campaign.province_ids().zip(map.provinces.values());
    let mut wanted: Vec<_> = plots
        .filter_map(|(province, plot)| Some((province, plot.throne.as_ref()?)))
        .collect();
    wanted.sort_by_key(|(_, choice)| matches!(choice, ThroneChoice::Level(_)));
    for (province, choice) in wanted {
        let fit = stock
            .iter_mut()
            .min_by_key(|(name, level, uses)| match choice {
                ThroneChoice::Named(named) => (u32::from(*name != named), 0),
                ThroneChoice::Level(asked) => (asked.abs_diff(*level), *uses),
            });
        if let Some((name, _, uses)) = fit {
            *uses += 1;
            campaign[province].throne = Some(Throne {
                name: name.to_string(),
                claimed_by: None,
            });
        }
    }
}

/// The bare land of a plot.
fn bare_province(
    name: &str,
    plot: &MapProvince,
    ids: &BTreeMap<&String, ProvinceId>,
    dice: &mut Dice,
) -> Province {
    let mut province = Province::new(name.to_owned(), plot.at);
    province.ground = plot.ground;
    let border = |(other, &crossing)| Border {
        to: ids[other],
        crossing,
    };
    province.borders = plot.borders.iter().map(border).collect();
    let (population, resources) = plot.usual_wealth();
    let mut about = |usual: i32| usual * dice.range(90..=110) / 100;
    // Rules count people in tens.
    province.population = (plot.population).unwrap_or_else(|| about(population / 10) * 10);
    province.resources = plot.resources.unwrap_or_else(|| about(resources));
    province.people.clone_from(&plot.people);
    province
}
