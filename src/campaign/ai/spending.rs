//! Sharing out the gold between savings, recruits, mercenaries and militia.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::planner::AiPlanner;
use crate::campaign::content::Character;
use crate::campaign::rules::economy::{self, RealmCommand};
use crate::campaign::rules::military;
use crate::campaign::state::{Bid, MAX_DEFENCE, ProvinceId, RealmId};

/// The province defence that it buys away from rivals; for a fort or throne in peace, at war and at most.
const WATCH: i32 = 3;
const PEACETIME_GUARD: i32 = 10;
const FORT_GUARD: i32 = 20;
const MAX_MILITIA: i32 = 30;
/// With so many independent neighbours, mercenaries soon pay for themselves.
const FREE_LAND: usize = 3;

impl AiPlanner {
    pub fn spend(&mut self) {
        let (revenue, upkeep) = (self.analysis.revenue, self.analysis.upkeep);
        let is_pressed = self
            .analysis
            .forts
            .iter()
            .any(|&id| !self.analysis.is_safe(id, 0));
        // However much is being saved, some of each month's gains go to the armies.
        let allowance = (revenue - upkeep).max(0) / 2;
        let saved = if is_pressed {
            0
        } else {
            self.savings.min(self.gold() - allowance).max(0)
        };
        self.savings = saved + (upkeep - revenue).max(0);

        if self.settings.sets_traps {
            self.set_traps();
        }
        if self.settings.hires_early && self.has_free_land() {
            self.hire_mercenaries(self.purse());
        }
        self.recruit_commanders();
        let first_call = if is_pressed {
            self.purse() / 3
        } else {
            revenue / 10
        };
        self.raise_militia(first_call, FORT_GUARD);
        if upkeep * 100 < revenue * self.settings.max_upkeep || is_pressed {
            self.recruit_armies();
            self.hire_mercenaries(self.purse() * 2 / 3);
            self.hire_mercenaries(self.purse() / 3);
        }
        self.raise_militia(self.purse() / 4, MAX_MILITIA);
    }

    /// The gold that is not being saved.
    pub fn purse(&self) -> i32 {
        (self.gold() - self.savings).max(0)
    }

    /// Whether several independent provinces lie within a walk of its own.
    fn has_free_land(&self) -> bool {
        let beyond = (self.analysis.home.iter()).flat_map(|&id| self.view.walks_from(id));
        let free: BTreeSet<_> = beyond
            .filter(|&id| self.view[id].owner == RealmId::INDEPENDENTS)
            .collect();
        free.len() >= FREE_LAND
    }

    /// Bids for the mightiest band that is worth its price, to join it where it has most to do.
    fn hire_mercenaries(&mut self, budget: i32) {
        let view = &self.view;
        let work = |id: ProvinceId| {
            let is_foreign = |&next: &ProvinceId| !self.is_at_peace_with(view[next].owner);
            view.walks_from(id).filter(is_foreign).count()
        };
        let camps = self.analysis.home.iter().copied();
        let camps = camps.filter(|&id| self.analysis.is_safe(id, 0) && !view[id].is_sea());
        let Some(at) = camps.max_by_key(|&id| work(id)) else {
            return;
        };
        let bids = economy::bands_for_hire(view)
            .into_iter()
            .filter_map(|offer| {
                let members = offer.band.members();
                let might: i32 = members
                    .map(|(kind, count)| view.rules.might(&kind) * i32::from(count))
                    .sum();
                let gold = offer.least * 11 / 10;
                let is_new = !view[self.realm].bids.contains_key(offer.name);
                (is_new && gold <= budget && 3 * might >= 2 * gold)
                    .then(|| (might, offer.name.to_owned(), gold))
            });
        if let Some((_, band, gold)) = bids.max() {
            self.realm_command(RealmCommand::Bid(band, Some(Bid { gold, at })));
        }
    }

    /// Buys the province defence that would beat an army next door, where that is within its means.
    /// No rival sees it before the month has passed.
    fn set_traps(&mut self) {
        let mut provinces = self.analysis.home.clone();
        provinces.retain(|&id| self.analysis.threat[id] > 0 && self.view[id].fort.is_none());
        provinces.sort_by_key(|&id| Reverse((self.is_prized(id), self.analysis.own[id])));
        for id in provinces {
            let (view, threat) = (&self.view, self.analysis.threat[id]);
            let (now, militia) = (view[id].defence, |level| {
                military::militia_might(view, id, level)
            });
            let army = self.analysis.own[id] - militia(now);
            let budget = (self.purse() * 2 / 3).min(threat * 2 / 3);
            let levels = (now..=MAX_DEFENCE).step_by(2);
            let mut levels =
                levels.take_while(|&level| economy::defence_cost(now, level) <= budget);
            let enough = levels.find(|&level| army + militia(level) >= threat * 11 / 10);
            if let Some(level) = enough.filter(|&level| level > now) {
                self.realm_command(RealmCommand::Defence(id, level));
            }
        }
    }

    /// Brings province defence towards what each province wants, the most threatened first.
    fn raise_militia(&mut self, budget: i32, most: i32) {
        let mut budget = budget.min(self.purse());
        let mut provinces = self.analysis.home.clone();
        provinces.sort_by_key(|&id| Reverse(self.analysis.threat[id]));
        for id in provinces {
            let land = &self.view[id];
            let is_rivals = |next: ProvinceId| self.is_rival(self.view[next].owner);
            let wanted = match (land.neighbours().any(is_rivals), self.is_prized(id)) {
                (true, true) => most,
                (false, true) if self.analysis.is_at_war => FORT_GUARD,
                (true, false) => self.settings.border_guard,
                (false, true) => PEACETIME_GUARD,
                (false, false) => WATCH,
            };
            let wanted = Character::scaled(wanted, self.character().caution);
            let cost = |level| economy::defence_cost(land.defence, level);
            let level = (land.defence + 1..=wanted).rfind(|&level| cost(level) <= budget);
            if let Some(level) = level {
                budget -= cost(level);
                self.realm_command(RealmCommand::Defence(id, level));
            }
        }
    }
}
