//! Choosing the commanders to recruit.

use super::planner::{AiPlanner, CommanderRole, leadership};
use crate::battle::Ability;
use crate::campaign::content::{Character, magic_levels};
use crate::campaign::refusal::Refusal;
use crate::campaign::rules::economy::{self, Price, RealmCommand};
use crate::campaign::state::{Actor, ProvinceId, Recruit};

/// The first armies are raised before any mage.
const FIRST_MAGE: u32 = 3;
/// Even the smallest realm keeps so many.
const FIRST_MAGES: i32 = 8;
const PROVINCES_PER_PRIEST: i32 = 8;

/// Someone who could be recruited.
pub(super) struct Candidate {
    pub recruit: Recruit,
    pub price: Price,
    pub is_sacred: bool,
}

impl AiPlanner {
    /// Those who could be recruited now, and who could leave the water.
    pub fn offers(&self, province: ProvinceId, as_commander: bool) -> Vec<Candidate> {
        let view = &self.view;
        let offer = |(recruit, verdict): (Recruit, Result<(), Refusal>)| {
            let unit = &view.rules[&recruit.kind].unit;
            let is_wanted = recruit.as_commander == as_commander && !unit.has(Ability::Aquatic);
            (is_wanted && verdict.is_ok()).then(|| Candidate {
                price: economy::recruit_price(view, &recruit),
                is_sacred: unit.has(Ability::Sacred),
                recruit,
            })
        };
        economy::recruitable(view, province)
            .into_iter()
            .filter_map(offer)
            .collect()
    }

    pub fn recruit_commanders(&mut self) {
        for (province, role) in std::mem::take(&mut self.vacancies) {
            self.commission(province, role, self.gold());
        }
        let (home, turn) = (self.analysis.home.len(), self.view.turn);
        let mut forts = self.analysis.forts.clone();
        // One leader is to be the prophet, and another must lead the first recruits meanwhile.
        if let (1, Some(&capital)) = (turn, forts.first()) {
            self.commission(capital, CommanderRole::Leader, self.gold());
        }
        // Each fort has the first call on the gold in its turn.
        let first = turn as usize % forts.len().max(1);
        forts.rotate_left(first);
        let mut wants_agent =
            self.count(CommanderRole::Agent) < home / self.settings.provinces_per_agent;
        let mut wants_priest = (self.count(CommanderRole::Priest) as i32)
            < Character::scaled(home as i32, self.character().piety) / PROVINCES_PER_PRIEST;
        // A share of the revenue that is too small for a mage is saved up for one every few months.
        let mut for_mages =
            self.analysis.revenue * self.settings.for_mages / 100 * (1 + turn as i32 % 3);
        for_mages += self.purse() / 4;
        for fort in forts {
            if turn >= FIRST_MAGE && self.wants_mages() {
                for_mages -= self
                    .commission(fort, CommanderRole::Mage, for_mages.min(self.purse()))
                    .unwrap_or(0);
            }
            wants_agent = wants_agent
                && self
                    .commission(fort, CommanderRole::Agent, self.purse() / 2)
                    .is_none();
            wants_priest = wants_priest
                && self
                    .commission(fort, CommanderRole::Priest, self.purse() / 2)
                    .is_none();
        }
    }

    /// Their wages must leave room for an army's.
    fn wants_mages(&self) -> bool {
        let (analysis, settings) = (&self.analysis, &self.settings);
        let most = FIRST_MAGES + settings.max_mages * analysis.home.len() as i32 / 10;
        (self.count(CommanderRole::Mage) as i32) < most
            && analysis.upkeep * 100 < analysis.revenue * settings.max_upkeep
    }

    /// Orders the best commander for a role, if the province has none to wait for. Returns its price.
    fn commission(&mut self, province: ProvinceId, role: CommanderRole, gold: i32) -> Option<i32> {
        let view = &self.view;
        let queued = view[province]
            .recruitment
            .queue
            .iter()
            .filter(|one| one.as_commander);
        let busy: i32 = queued
            .map(|one| economy::recruit_price(view, one).points.total)
            .sum();
        if busy >= economy::commander_points(view, province).total {
            return None;
        }
        let mut offers = self.offers(province, true);
        offers.retain(|offer| {
            let unit_type = &view.rules[&offer.recruit.kind];
            offer.price.gold <= gold && CommanderRole::of(unit_type, unit_type.unit.paths) == role
        });
        let best = offers
            .into_iter()
            .max_by_key(|offer| self.merit(offer, role, province))?;
        self.realm_command(RealmCommand::Recruit(province, best.recruit))
            .then_some(best.price.gold)
    }

    fn merit(&self, offer: &Candidate, role: CommanderRole, province: ProvinceId) -> i32 {
        let unit_type = &self.view.rules[&offer.recruit.kind];
        let (unit, gold) = (&unit_type.unit, offer.price.gold);
        let alike = |(actor, _): &(Actor, CommanderRole)| {
            self.view[actor.id].body.kind == offer.recruit.kind
        };
        let rarity = || 1000 / (2 + self.everyone().filter(alike).count() as i32);
        match role {
            CommanderRole::Leader => {
                let troop = self
                    .unled(province)
                    .first()
                    .map(|one| &self.view.rules[&one.kind].unit);
                let places = troop.map_or(leadership(unit), |troop| unit.stat(troop.led_by()));
                places.min(100) * 1000 / (gold + 120) / offer.price.points.total.max(1)
            }
            CommanderRole::Mage => {
                let levels = magic_levels(unit.paths);
                (2 + levels) * rarity() * 100 / (gold + 100) / (offer.price.points.total + 2)
            }
            CommanderRole::Agent if self.analysis.is_at_war => rarity() + gold,
            CommanderRole::Agent | CommanderRole::Priest => -gold,
        }
    }
}
