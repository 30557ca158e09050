//! Sharing out the gold between savings, recruits, mercenaries and militia.

use std::cmp::Reverse;

use super::planner::AiPlanner;
use crate::campaign::content::Character;
use crate::campaign::rules::economy::{self, RealmCommand};
use crate::campaign::rules::military;
use crate::campaign::state::{MAX_DEFENCE, ProvinceId};

/// The province defence that it buys away from rivals; for a fort or throne in peace, at war and at most.
const WATCH: i32 = 3;
const PEACETIME_GUARD: i32 = 10;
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

        if self.settings.sets_traps {
            self.set_traps();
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
            self.hire_mercenaries();
        }
        self.raise_militia(self.purse() / 4, MAX_MILITIA);
    }

    /// The gold that is not being saved.
    pub fn purse(&self) -> i32 {
        (self.gold() - self.savings).max(0)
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
