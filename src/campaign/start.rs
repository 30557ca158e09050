//! From a map and the players' terms to the first month.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::map::{Map, Plot, ThroneChoice};
use super::*;
use crate::dice::Dice;

/// The fort that a capital starts with, in the lore's list.
const CAPITAL_FORT: usize = 2;
/// What a nation has in its first month.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FirstArmy {
    pub gold: i32,
    pub leader: String,
    pub troops: Vec<(String, usize)>,
    /// Commanders who start with no troops.
    #[serde(default)]
    pub others: Vec<String>,
}

impl FirstArmy {
    pub fn audit_lore(audit: &mut Audit) {
        let armies = &audit.rules.lore.first_armies;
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
}

impl Campaign {
    /// `map` has passed its audit under the same rules.
    pub fn start(map: &Map, terms: &Terms, rules: Arc<Rules>) -> Result<Self, Refusal> {
        terms.check(map, &rules)?;
        let map = map.drawn(&rules, terms.seed);
        let mut campaign = Self::chart(&map, terms, rules);
        campaign.settling = terms.settling;
        let levels = campaign.throne_levels();
        let wanted = terms.thrones_to_win.unwrap_or(map.levels_to_win(levels));
        campaign.faith.thrones_to_win = wanted.clamp(0, levels);
        for (province, plot) in campaign.province_ids().zip(map.provinces.values()) {
            campaign.furnish(province, plot, terms.independents);
        }
        for (seat, realm) in campaign.players().enumerate() {
            campaign[realm].god = terms.god(seat, &campaign.rules);
            campaign.found_realm(realm);
        }
        // A disciple's god needs its master's to be designed.
        for realm in campaign.players() {
            campaign.enthrone(realm);
        }
        campaign.write_annals();
        Ok(campaign)
    }

    /// The land with its capitals and thrones, and nothing that is secret: a picture of the map.
    pub fn chart(map: &Map, terms: &Terms, rules: Arc<Rules>) -> Self {
        let map = map.drawn(&rules, terms.seed);
        let numbers = (0..=u16::MAX).map(ProvinceId);
        let ids: BTreeMap<_, _> = map.provinces.keys().zip(numbers).collect();
        let mut dice = Dice::new(terms.seed);
        let province = |(name, plot): (&String, _)| survey(name, plot, &ids, &mut dice);
        let provinces = map.provinces.iter().map(province).collect();
        let realm = |(seat, player): (usize, &Player)| {
            // Fewer realms than capitals sit as far apart as they can.
            let capital = &map.capitals[seat * map.capitals.len() / terms.players.len()];
            Realm {
                nation: player.nation.clone(),
                ruler: player.ruler.clone(),
                team: player.team,
                capital: Some(ids[&capital.province]),
                ..Realm::default()
            }
        };
        let realms = terms.players.iter().enumerate().map(realm).collect();
        let mut campaign = Self::new(map.name.clone(), rules, provinces, realms, dice.bits());
        for realm in campaign.players() {
            if let Some(capital) = campaign[realm].capital {
                campaign[capital].owner = realm;
                campaign.raise_fort(capital, realm, CAPITAL_FORT);
            }
        }
        campaign.name_thrones(&map);
        campaign
    }

    /// The levels of all the thrones on the map.
    pub fn throne_levels(&self) -> i32 {
        let seats = self.province_ids().filter_map(|id| self.throne_at(id));
        seats.map(|seat| seat.level).sum()
    }

    fn found_realm(&mut self, realm: RealmId) {
        let Some(capital) = self[realm].capital else {
            return;
        };
        let (population, resources) = (10 * (2_950 + self.dice.die(100)), 78 + self.dice.die(5));
        let province = &mut self[capital];
        (province.population, province.resources) = (population, resources);
        (province.temple, province.laboratory) = (true, true);
        self.place_home_sites(realm);
        let rules = Arc::clone(&self.rules);
        let army = &rules.lore.first_armies[&self[realm].nation];
        self[realm].gold = army.gold;
        for (kind, count) in &army.troops {
            self.raise_troops(realm, &kind.as_str().into(), *count, capital);
        }
        let home = Whereabouts::In(capital);
        let leader = self.raise_commander(realm, &army.leader.as_str().into(), home);
        self.take_troops(leader);
        for kind in &army.others {
            self.raise_commander(realm, &kind.as_str().into(), home);
        }
    }

    /// Gives a province its people, its hidden sites and its independent army.
    fn furnish(&mut self, province: ProvinceId, plot: &Plot, independents: i32) {
        self.settle_people(province);
        let site = |name: &String| Site {
            name: name.clone(),
            found: self.rules.lore.sites[name].hidden.is_none(),
        };
        match &plot.sites {
            Some(names) => self[province].sites = names.iter().map(site).collect(),
            None if self[province].owner == RealmId::INDEPENDENTS => self.scatter_sites(province),
            // Capitals are equal.
            None => {}
        }
        if self[province].owner == RealmId::INDEPENDENTS {
            self.raise_defenders(province, plot.defenders.unwrap_or(independents));
        }
        if let Some(throne) = self[province].throne.take() {
            self.place_throne(&throne.name, province);
        }
    }

    /// Each throne that the map leaves open is the least used of its level in the lore.
    fn name_thrones(&mut self, map: &Map) {
        let rules = Arc::clone(&self.rules);
        let mut stock: Vec<_> = (rules.lore.thrones.iter())
            .map(|(name, seat)| (name, seat.level, 0))
            .collect();
        self.dice.shuffle(&mut stock);
        let plots = self.province_ids().zip(map.provinces.values());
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
                self[province].throne = Some(Throne {
                    name: name.to_string(),
                    claimed_by: None,
                });
            }
        }
    }
}

/// The bare land of a plot.
fn survey(
    name: &str,
    plot: &Plot,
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
