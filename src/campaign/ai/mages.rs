//! What mages do when they are not with an army.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::planner::{AiPlanner, CommanderRole};
use crate::battle::magic::Path;
use crate::campaign::rules::{economy, units};
use crate::campaign::state::{EconomyOrder, Order, ProvinceId, Rank};

/// One mage in so many searches for sites.
const MAGES_PER_SEARCHER: usize = 5;
/// The least that a search must promise, in hundredths of a gem a month.
const WORTH_A_SEARCH: i32 = 8;
/// Hunting stops at this many slaves to spare, and in a province at this much unrest.
const ENOUGH_SLAVES: i32 = 60;
const RESENTMENT: i32 = 15;
/// The fewest people among whom a hunt is likely to find anyone.
const HUNTING_GROUND: i32 = 4_500;

impl AiPlanner {
    /// Up to half of all mages stay at their books whatever else wants doing: the least gifted.
    pub fn keep_studying(&mut self) {
        let mut mages = self.idle_of(CommanderRole::Mage);
        mages.retain(|&actor| self.view.has_laboratory(actor) && !self.has_troops(actor.id));
        mages.sort_by_key(|actor| {
            (
                self.best_path(actor.id).map(|(_, level)| level),
                Reverse(actor.id),
            )
        });
        let half = self.count(CommanderRole::Mage).div_ceil(2);
        mages.truncate(half.min(self.settings.scholars as usize));
        for actor in mages {
            self.order(actor.id, Order::Economy(EconomyOrder::Research));
        }
    }

    /// The oldest mages go out, so that the same ones do each month.
    pub fn search_for_sites(&mut self) {
        let mut mages = self.idle_of(CommanderRole::Mage);
        mages.retain(|actor| {
            let is_with_army = self
                .idle_in(actor.at)
                .into_iter()
                .any(|id| self.has_troops(id));
            let is_at_front = is_with_army && self.analysis.threat[actor.at] > 0;
            self.view[actor.id].rank == Rank::Common && !is_at_front && self.is_home(actor.at)
        });
        let wanted = (self.count(CommanderRole::Mage) + 2) / MAGES_PER_SEARCHER;
        let (mut taken, mut paths) = (BTreeSet::new(), BTreeSet::new());
        for actor in mages {
            let Some((path, _)) = self.best_path(actor.id) else {
                continue;
            };
            if taken.len() >= wanted || !paths.insert(path) {
                continue;
            }
            let skill = units::paths(&self.view, actor.id);
            let is_unsearched = |planner: &Self, id: ProvinceId| {
                let promise = economy::hidden_gems(&planner.view, planner.realm, id, skill);
                promise >= WORTH_A_SEARCH && planner.is_quiet(id) && !taken.contains(&id)
            };
            let site = self.send_toward(actor, Order::Economy(EconomyOrder::Search), is_unsearched);
            taken.extend(site);
        }
    }

    pub fn hunt_for_blood(&mut self) {
        if !self.settings.is_learned || self.spare_gems(Path::Blood) >= ENOUGH_SLAVES {
            return;
        }
        let mut hunters = self.idle_of(CommanderRole::Mage);
        hunters.retain(|actor| {
            let hunter = &self.view[actor.id];
            hunter.paths[Path::Blood] > 0 && hunter.rank == Rank::Common && self.is_home(actor.at)
        });
        hunters.truncate(hunters.len().div_ceil(3));
        let mut taken = BTreeSet::new();
        for actor in hunters {
            let is_ripe = |planner: &Self, id: ProvinceId| {
                let land = &planner.view[id];
                let is_rich = land.population >= HUNTING_GROUND && land.unrest < RESENTMENT;
                let is_spare = land.fort.is_none() && !land.is_sea() && !taken.contains(&id);
                is_rich && is_spare && planner.is_quiet(id)
            };
            let ground = self.send_toward(actor, Order::Economy(EconomyOrder::BloodHunt), is_ripe);
            taken.extend(ground);
        }
    }

    /// Those whom nothing else has needed do a little forging, and research.
    pub fn work_magic(&mut self) {
        if self.settings.is_learned {
            let mut smiths = self.idle_of(CommanderRole::Mage);
            smiths.retain(|&actor| self.view.has_laboratory(actor));
            self.forge(&smiths);
        }
        for actor in self.idle_of(CommanderRole::Mage) {
            let research = || Order::Economy(EconomyOrder::Research);
            if !self.order(actor.id, research()) {
                self.send_toward(actor, research(), |planner, id| planner.view[id].laboratory);
            }
        }
    }
}
