//! Where those who left a field go, and how many get there.

use std::collections::BTreeMap;

use super::odds::{DRN, Tie};
use crate::battle::{Ability, Stat};
use crate::campaign::event::{BattleEvent, News};
use crate::campaign::explain::{Check, RollLabel};
use crate::campaign::rules::lifecycle::{self, Death};
use crate::campaign::rules::reports;
use crate::campaign::rules::units::{self, Mobility, MoveAbility};
use crate::campaign::state::{
    Border, Campaign, CommanderId, ProvinceId, RealmId, Soldier, Stragglers, Whereabouts,
};

/// The percent chance to keep one's head, and again for knowing the country.
const PRESENCE_OF_MIND: i32 = 50;
/// What morale is rolled against.
const PANIC: i32 = 10;
const UNDISCIPLINED: i32 = -3;

/// One realm's flight from one province.
struct Retreat {
    realm: RealmId,
    from: ProvinceId,
    /// How many came to each province.
    arrived: BTreeMap<ProvinceId, u32>,
    lost: u32,
    fallen: Vec<String>,
    checks: Vec<Check>,
}

/// The way that a fugitive takes.
#[derive(Clone, Copy)]
enum EscapeRoute {
    IntoTheFort,
    Over(Border),
    Nowhere,
}

pub fn retreat(campaign: &mut Campaign) {
    campaign.military.in_the_field.clear();
    let mut flights = BTreeMap::new();
    for id in std::mem::take(&mut campaign.military.fleeing) {
        if let Some(actor) = campaign.actor(id) {
            Retreat::among(&mut flights, campaign[id].realm, actor.at).lead(campaign, id);
        }
    }
    abandon_hostile_garrisons(campaign);
    for Stragglers {
        realm,
        province,
        soldiers,
    } in std::mem::take(&mut campaign.military.stragglers)
    {
        let flight = Retreat::among(&mut flights, realm, province);
        soldiers
            .into_iter()
            .for_each(|soldier| flight.straggle(campaign, soldier));
    }
    flights
        .into_values()
        .for_each(|flight| flight.report(campaign));
}

/// Troops whom nobody leads do not stay in hostile land.
fn abandon_hostile_garrisons(campaign: &mut Campaign) {
    for province in campaign.province_ids() {
        let realms: Vec<_> = campaign[province].garrisons.keys().copied().collect();
        for realm in realms {
            let is_hostile = !campaign.are_friends(campaign[province].owner, realm);
            if is_hostile && !campaign.shelters(province, realm) {
                let soldiers = campaign[province]
                    .garrisons
                    .remove(&realm)
                    .unwrap_or_default();
                campaign.military.stragglers.push(Stragglers {
                    realm,
                    province,
                    soldiers,
                });
            }
        }
    }
}

impl Retreat {
    fn among(
        flights: &mut BTreeMap<(RealmId, ProvinceId), Self>,
        realm: RealmId,
        from: ProvinceId,
    ) -> &mut Self {
        flights.entry((realm, from)).or_insert_with(|| Self {
            realm,
            from,
            arrived: BTreeMap::new(),
            lost: 0,
            fallen: Vec::new(),
            checks: Vec::new(),
        })
    }

    fn knows_the_country(&self, campaign: &Campaign, mobility: Mobility) -> bool {
        let mut needed = campaign[self.from]
            .ground
            .iter()
            .filter_map(MoveAbility::to_survive);
        needed.any(|means| mobility.has(means))
    }

    fn choose(&self, campaign: &mut Campaign, mobility: Mobility, is_smart: bool) -> EscapeRoute {
        if is_smart && campaign.shelters(self.from, self.realm) {
            return EscapeRoute::IntoTheFort;
        }
        let mut borders = campaign[self.from].borders.clone();
        if is_smart {
            borders.retain(|&border| {
                self.end_of(campaign, mobility, EscapeRoute::Over(border))
                    .is_some()
            });
        }
        campaign
            .dice
            .pick(&borders)
            .map_or(EscapeRoute::Nowhere, |&border| EscapeRoute::Over(border))
    }

    /// Where a way leads one of this mobility, unless to its death. Independents scatter for good.
    fn end_of(
        &self,
        campaign: &Campaign,
        mobility: Mobility,
        route: EscapeRoute,
    ) -> Option<ProvinceId> {
        let is_open = |border: Border| {
            campaign.are_friends(campaign[border.to].owner, self.realm)
                && units::border_obstacle(campaign, mobility, self.from, border).is_none()
        };
        match route {
            _ if self.realm == RealmId::INDEPENDENTS => None,
            EscapeRoute::IntoTheFort => Some(self.from),
            EscapeRoute::Over(border) if is_open(border) => Some(border.to),
            EscapeRoute::Over(_) | EscapeRoute::Nowhere => None,
        }
    }

    fn count(&mut self, end: Option<ProvinceId>) {
        match end {
            Some(province) => *self.arrived.entry(province).or_default() += 1,
            None => self.lost += 1,
        }
    }

    fn is_commander_smart(
        &mut self,
        campaign: &mut Campaign,
        id: CommanderId,
        mobility: Mobility,
    ) -> bool {
        let (name, morale) = (
            campaign[id].name.clone(),
            units::commander_stat(campaign, id, Stat::Morale),
        );
        let knows_the_country = self.knows_the_country(campaign, mobility);
        let dice = &mut campaign.dice;
        let mut passes = |check: Check| self.checks.push_mut(check).passed();

        passes(Check::chance(
            dice,
            RollLabel::PresenceOfMind { name: name.clone() },
            PRESENCE_OF_MIND,
        )) || passes(DRN.roll(
            dice,
            RollLabel::Morale { name: name.clone() },
            morale,
            PANIC,
            Tie::Ours,
        )) || knows_the_country
            && passes(Check::chance(
                dice,
                RollLabel::Survival { name },
                PRESENCE_OF_MIND,
            ))
    }

    fn lead(&mut self, campaign: &mut Campaign, id: CommanderId) {
        let mobility = units::commander_mobility(campaign, id);
        let is_smart = self.is_commander_smart(campaign, id, mobility);
        let route = self.choose(campaign, mobility, is_smart);
        let end = self.end_of(campaign, mobility, route);
        let mut squads = std::mem::take(&mut campaign[id].squads);
        for squad in &mut squads {
            for soldier in std::mem::take(&mut squad.soldiers) {
                if !follows(campaign, &soldier) {
                    self.straggle(campaign, soldier);
                    continue;
                }
                let own_end =
                    self.end_of(campaign, units::mobility(campaign, &soldier.kind), route);
                self.count(own_end);
                match (own_end, end) {
                    (Some(_), Some(_)) => squad.soldiers.push(soldier),
                    (Some(province), None) => {
                        campaign.add_to_garrison(self.realm, province, soldier)
                    }
                    (None, _) => {}
                }
            }
        }
        squads.retain(|squad| !squad.soldiers.is_empty());
        campaign[id].squads = squads;
        self.count(end);
        if let Some(province) = end {
            campaign.place(id, Whereabouts::In(province));
        } else {
            self.fallen.push(campaign[id].name.clone());
            lifecycle::kill(campaign, id, Death::Slain);
        }
    }

    fn straggle(&mut self, campaign: &mut Campaign, soldier: Soldier) {
        let mobility = units::mobility(campaign, &soldier.kind);
        let is_smart = campaign.dice.chance(PRESENCE_OF_MIND)
            || self.knows_the_country(campaign, mobility) && campaign.dice.chance(PRESENCE_OF_MIND);
        let route = self.choose(campaign, mobility, is_smart);
        let end = self.end_of(campaign, mobility, route);
        self.count(end);
        if let Some(province) = end {
            campaign.add_to_garrison(self.realm, province, soldier);
        }
    }

    fn report(self, campaign: &mut Campaign) {
        if self.arrived.is_empty() && self.lost == 0 {
            return;
        }
        let event = BattleEvent::Retreated {
            province: self.from,
            arrived: self.arrived,
            lost: self.lost,
            fallen: self.fallen,
        };
        let news = News::of(event).at(self.from);
        reports::tell(campaign, self.realm, news.after(self.checks));
    }
}

fn follows(campaign: &mut Campaign, soldier: &Soldier) -> bool {
    let profile = units::profile(campaign, soldier);
    let morale = profile.stat(Stat::Morale) + UNDISCIPLINED * profile.of(Ability::Undisciplined);
    morale + campaign.dice.drn().total() >= PANIC + campaign.dice.drn().total()
}
