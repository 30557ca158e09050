//! Putting up forts, temples and laboratories, and pulling them down.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::{FortKind, Labour, counted};
use crate::battle::magic::Path;
use crate::battle::{Ability, Label};
use crate::campaign::{
    Actor, Campaign, Forecast, Order, ProvinceId, Rank, RealmId, Refusal, Report, Sum, Topic, Way,
};

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    IntoStaticStr,
    VariantArray,
)]
pub enum Building {
    Fort,
    Temple,
    Laboratory,
}

/// A building that its province's holder has paid for. It waits while nobody works on it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Works {
    pub building: Building,
    /// Given back if the order is changed before any work is done.
    pub gold: i32,
    pub months_done: i32,
}

impl Building {
    pub(super) fn noun(self) -> String {
        self.label().to_lowercase()
    }

    pub(super) fn stands_in(self, campaign: &Campaign, province: ProvinceId) -> bool {
        let land = &campaign[province];
        match self {
            Self::Fort => land.fort.is_some(),
            Self::Temple => land.temple,
            Self::Laboratory => land.laboratory,
        }
    }

    pub(super) fn suits(self, campaign: &Campaign, actor: Actor) -> Result<(), Refusal> {
        let commander = &campaign[actor.id];
        match self {
            Self::Fort => Ok(()),
            Self::Temple => Refusal::unless(
                campaign.rules[&commander.body.kind]
                    .unit
                    .has(Ability::Sacred)
                    || commander.paths[Path::Holy] > 0
                    || matches!(commander.rank, Rank::Prophet | Rank::God),
                "Only a sacred commander can build a temple.",
            ),
            Self::Laboratory => Refusal::unless(
                campaign.is_a_mage(actor.id),
                "Only a mage can build a laboratory.",
            ),
        }
    }
}

impl Campaign {
    /// `None` where there is no more of it to build.
    pub fn building_cost(
        &self,
        province: ProvinceId,
        realm: RealmId,
        building: Building,
    ) -> Option<Sum> {
        let economy = &self.rules.lore.economy;
        match building {
            Building::Fort => self.next_fort(province).map(|(name, fort)| {
                let saving = self.traditions(realm).of(Way::Masonry);
                Sum::of(name.clone(), fort.gold).times("Masonry", (100 - saving).max(0))
            }),
            _ if building.stands_in(self, province) => None,
            Building::Temple => Some(Sum::of("Temple", economy.temple)),
            Building::Laboratory => Some(Sum::of("Laboratory", economy.laboratory)),
        }
    }

    /// The months of work that it still needs.
    pub fn months_to_build(&self, province: ProvinceId, building: Building) -> i32 {
        let fort = self
            .next_fort(province)
            .filter(|_| building == Building::Fort);
        let done = self
            .works_on(province, building)
            .map_or(0, |works| works.months_done);
        fort.map_or(1, |(_, fort)| fort.months) - done
    }

    fn next_fort(&self, province: ProvinceId) -> Option<(&String, &FortKind)> {
        let tier = self[province].fort.as_ref().map_or(0, |fort| fort.tier + 1);
        self.rules.lore.fort(tier)
    }

    pub(in crate::campaign) fn works_on(
        &self,
        province: ProvinceId,
        building: Building,
    ) -> Option<&Works> {
        let mut works = self[province].works.iter();
        works.find(|works| works.building == building)
    }

    /// Takes the gold for an order to build as it is given, and gives back that of one withdrawn.
    pub(in crate::campaign) fn fund_works(&mut self, actor: Actor) {
        self.cancel_idle_works(actor.at);
        if let Order::Labour(Labour::Build(building)) = self[actor.id].order {
            self.break_ground(actor, building);
        }
    }

    /// For an order that has passed its check.
    fn break_ground(&mut self, actor: Actor, building: Building) {
        let realm = self[actor.id].realm;
        if self.works_on(actor.at, building).is_none()
            && let Some(cost) = self.building_cost(actor.at, realm, building)
        {
            self[realm].gold -= cost.total;
            self[actor.at].works.push(Works {
                building,
                gold: cost.total,
                months_done: 0,
            });
        }
    }

    fn cancel_idle_works(&mut self, province: ProvinceId) {
        let holder = self[province].holder();
        for works in std::mem::take(&mut self[province].works) {
            let order = Order::Labour(Labour::Build(works.building));
            let is_wanted = works.months_done > 0
                || self
                    .commanders_of(holder, province)
                    .any(|id| self[id].order == order);
            if is_wanted {
                self[province].works.push(works);
            } else {
                self[holder].earn(works.gold);
            }
        }
    }

    fn is_master_of_works(&self, actor: Actor) -> Result<(), Refusal> {
        self.can_roam(actor)?;
        let is_held = self[actor.at].holder() == self[actor.id].realm;
        Refusal::unless(is_held, "The buildings here are not yours.")
    }
}

pub(super) fn can_build(
    campaign: &Campaign,
    actor: Actor,
    building: Building,
) -> Result<(), Refusal> {
    building.suits(campaign, actor)?;
    campaign.is_master_of_works(actor)?;
    let realm = campaign[actor.id].realm;
    let is_ruin = campaign[actor.at]
        .fort
        .as_ref()
        .is_some_and(|fort| fort.is_half_melted);
    Refusal::unless(
        building != Building::Fort || !is_ruin,
        "A half melted fort must be demolished first.",
    )?;
    match campaign.building_cost(actor.at, realm, building) {
        None if building == Building::Fort => {
            Err(Refusal::new("No fort is greater than this one."))
        }
        None => Err(Refusal::new(format!(
            "There is a {} here already.",
            building.noun()
        ))),
        Some(_) if campaign.works_on(actor.at, building).is_some() => Ok(()),
        Some(cost) => campaign[realm].can_pay(cost.total),
    }
}

pub(super) fn can_demolish(
    campaign: &Campaign,
    actor: Actor,
    building: Building,
) -> Result<(), Refusal> {
    campaign.is_master_of_works(actor)?;
    if !building.stands_in(campaign, actor.at) {
        return Err(Refusal::new(format!(
            "There is no {} here.",
            building.noun()
        )));
    }
    Ok(())
}

pub(super) fn forecast(campaign: &Campaign, actor: Actor, building: Building) -> Forecast {
    let Some(cost) = campaign.building_cost(actor.at, campaign[actor.id].realm, building) else {
        return Forecast::default();
    };
    let gain = match (building, campaign.next_fort(actor.at)) {
        (Building::Fort, Some((name, fort))) => format!(
            "{name}: wall {}, administration {}, and your nation's recruits.",
            fort.wall, fort.administration
        ),
        (Building::Temple, _) => "A temple spreads dominion and admits sacred recruits.".into(),
        _ => "A laboratory serves for research, rituals, forging and recruiting mages.".into(),
    };
    let months = counted(campaign.months_to_build(actor.at, building), "month");
    let (text, figures) = match campaign.works_on(actor.at, building) {
        Some(_) => (
            format!("{gain} It is paid for, and needs {months} of work."),
            Vec::new(),
        ),
        None => (
            format!("{gain} It takes {} gold now, and {months}.", cost.total),
            vec![("Gold", cost)],
        ),
    };
    Forecast {
        chance: None,
        text,
        figures,
    }
}

pub fn build(campaign: &mut Campaign) {
    // More builders are no faster, so each building gets one month of work.
    let mut worked = BTreeSet::new();
    let builds = |order: &Order| matches!(order, Order::Labour(Labour::Build(_)));
    campaign.carry_out(builds, |campaign, actor| {
        if let Order::Labour(Labour::Build(building)) = campaign[actor.id].order {
            campaign.break_ground(actor, building);
            worked.insert((actor.at, building));
        }
    });
    for (province, building) in worked {
        let works = campaign[province].works.iter_mut();
        for works in works.filter(|works| works.building == building) {
            works.months_done += 1;
        }
        if campaign.months_to_build(province, building) <= 0 {
            finish(campaign, province, building);
        }
    }
    let razes = |order: &Order| matches!(order, Order::Labour(Labour::Demolish(_)));
    campaign.carry_out(razes, demolish);
    for province in campaign.province_ids() {
        campaign.cancel_idle_works(province);
    }
}

fn finish(campaign: &mut Campaign, province: ProvinceId, building: Building) {
    let holder = campaign[province].holder();
    let mut name = building.label();
    match building {
        Building::Temple => campaign[province].temple = true,
        Building::Laboratory => campaign[province].laboratory = true,
        Building::Fort => {
            if let Some((fort_name, fort)) = campaign.next_fort(province) {
                name.clone_from(fort_name);
                campaign.raise_fort(province, holder, fort.tier);
            }
        }
    }
    campaign[province]
        .works
        .retain(|works| works.building != building);
    for id in campaign.commanders_of(holder, province).collect::<Vec<_>>() {
        if campaign[id].order == Order::Labour(Labour::Build(building)) {
            campaign[id].order = Order::Defend;
        }
    }
    let text = format!(
        "Work on the {} in {} is finished.",
        name.to_lowercase(),
        campaign[province].name
    );
    campaign.tell(holder, Report::new(Topic::Realm, text).at(province));
}

fn demolish(campaign: &mut Campaign, actor: Actor) {
    let Order::Labour(Labour::Demolish(building)) = std::mem::take(&mut campaign[actor.id].order)
    else {
        return;
    };
    match building {
        Building::Fort => campaign.raze_fort(actor.at),
        Building::Temple => campaign[actor.at].temple = false,
        Building::Laboratory => campaign[actor.at].laboratory = false,
    }
    let (commander, place) = (&campaign[actor.id], &campaign[actor.at].name);
    let text = format!(
        "{} pulled down the {} in {place}.",
        commander.name,
        building.noun()
    );
    campaign.tell(
        commander.realm,
        Report::new(Topic::Realm, text).at(actor.at),
    );
}
