//! Sharing out the gold between savings, recruits, mercenaries and militia.

use std::cmp::Reverse;

use super::planner::AiPlanner;
use crate::campaign::rules::economy::{self, RealmCommand};
use crate::campaign::state::{Bid, ProvinceId};

/// The province defence that it buys away from rivals, next to them, for a fort or throne, and at most.
const WATCH: i32 = 3;
const BORDER_GUARD: i32 = 10;
const FORT_GUARD: i32 = 20;
const MAX_MILITIA: i32 = 30;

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

        self.recruit_commanders();
        let first_call = if is_pressed {
            self.purse() / 3
        } else {
            revenue / 10
        };
        self.raise_militia(first_call, FORT_GUARD);
        if upkeep * 100 < revenue * self.settings.max_upkeep || is_pressed {
            self.recruit_armies();
            self.hire_mercenaries();
        }
        self.raise_militia(self.purse() / 4, MAX_MILITIA);
    }

    /// The gold that is not being saved.
    pub fn purse(&self) -> i32 {
        (self.gold() - self.savings).max(0)
    }

    /// Only with gold that no fort could use.
    fn hire_mercenaries(&mut self) {
        let forts = self.analysis.forts.iter().copied();
        let Some(at) = forts.min_by_key(|&id| self.analysis.to_throne[id]) else {
            return;
        };
        let bands = economy::bands_for_hire(&self.view).into_iter();
        let bids: Vec<_> = bands
            .map(|band| (band.name.to_owned(), band.least * 11 / 10))
            .collect();
        for (band, gold) in bids {
            if gold * 3 <= self.purse() * 2 {
                self.realm_command(RealmCommand::Bid(band, Some(Bid { gold, at })));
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
                (true, false) | (false, true) => BORDER_GUARD,
                (false, false) => WATCH,
            };
            let cost = |level| economy::defence_cost(land.defence, level);
            let level = (land.defence + 1..=wanted).rfind(|&level| cost(level) <= budget);
            if let Some(level) = level {
                budget -= cost(level);
                self.realm_command(RealmCommand::Defence(id, level));
            }
        }
    }
}
