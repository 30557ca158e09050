//! Forging items, and choosing who bears them.

use std::cmp::Reverse;

use super::planner::{AiPlanner, CommanderRole};
use crate::battle::magic::{Item, Path};
use crate::campaign::content::{TalentKind, Talents, magic_levels};
use crate::campaign::rules::military::{self, ArmyCommand};
use crate::campaign::rules::{economy, units};
use crate::campaign::state::{Actor, CommanderId, EconomyOrder, Order, Rank};

/// An item is forged only from gems of which there would be this many left, unless it is a bargain.
const SPARE_GEMS: i32 = 10;
/// In gold for each gem: the least that an item must be worth, and what makes it a bargain.
const FAIR: i32 = 4;
const BARGAIN: i32 = 12;
/// The gold that a point of research a month is worth.
const RESEARCH_POINT: i32 = 20;

impl AiPlanner {
    /// Those that are neither pledged nor saved.
    pub fn spare_gems(&self, path: Path) -> i32 {
        let pledged = economy::pledged_gems(&self.view, self.realm, None);
        let held_back = pledged
            .get(&path)
            .into_iter()
            .chain(self.saved_gems.get(&path));
        self.view[self.realm].gems_of(path) - held_back.sum::<i32>()
    }

    /// One item a month, the best for its gems that somebody has a use for.
    pub fn forge(&mut self, smiths: &[Actor]) {
        let view = &self.view;
        let offers = view.rules.data.recipes.iter().filter_map(|(name, recipe)| {
            let is_able = |smith: &&Actor| {
                let mut needed = recipe.paths.iter();
                needed.all(|(path, level)| view[smith.id].paths[path] >= level)
            };
            let smith = smiths.iter().find(is_able)?;
            let costs = economy::forging_cost(view, smith.id, name);
            let gems: i32 = costs.iter().map(|(_, cost)| cost.total).sum();
            let worth = i32::from(view.rules.roster.items.get(name)?.gold)
                + RESEARCH_POINT * self.talents_of(name).of(TalentKind::ResearchBonus);
            let margin = if worth >= BARGAIN * gems {
                0
            } else {
                SPARE_GEMS
            };
            let is_wanted = worth >= FAIR * gems
                && !view[self.realm].vault.contains(name)
                && (costs.iter()).all(|(path, cost)| self.spare_gems(*path) >= cost.total + margin)
                && self.bearer_for(name).is_some();
            is_wanted.then(|| (Reverse(worth * 100 / gems.max(1)), smith.id, name.clone()))
        });
        let mut offers: Vec<_> = offers.collect();
        offers.sort();
        _ = (offers.into_iter())
            .any(|(_, smith, name)| self.order(smith, Order::Economy(EconomyOrder::Forge(name))));
    }

    pub fn hand_out_items(&mut self) {
        for name in self.view[self.realm].vault.clone() {
            if let Some(bearer) = self.bearer_for(&name) {
                self.arrange(ArmyCommand::Equip(bearer, name));
            }
        }
    }

    fn talents_of(&self, item: &str) -> Talents {
        let talents = self.view.rules.data.item_talents.get(item);
        talents.into_iter().flatten().copied().collect()
    }

    /// The commander at a laboratory who would make the most of an item that does it no harm.
    fn bearer_for(&self, name: &String) -> Option<CommanderId> {
        let (view, talents) = (&self.view, self.talents_of(name));
        let item = view.rules.roster.items.get(name)?;
        let banes = [TalentKind::Insane, TalentKind::Tainted, TalentKind::Reaper];
        if !item.afflictions.is_empty() || banes.into_iter().any(|bane| talents.has(bane)) {
            return None;
        }
        let can_bear = |&(actor, _): &(Actor, CommanderRole)| {
            view.has_laboratory(actor)
                && self.has_use_for(actor, item, &talents)
                && !view[actor.id].items.contains(name)
                && military::can_bear(view, actor.id, name).is_ok()
        };
        let bearers = self.everyone().filter(can_bear).map(|(actor, _)| actor.id);
        bearers.max_by_key(|&id| {
            let paths = units::paths(view, id);
            let boosted = item.boost.iter().map(|(path, _)| paths[path]).max();
            (boosted, view[id].rank != Rank::Common, magic_levels(paths))
        })
    }

    /// What raises a path is for its mages, ships are for a coast, and most else is for war.
    fn has_use_for(&self, actor: Actor, item: &Item, talents: &Talents) -> bool {
        let (view, role) = (&self.view, self.role(actor.id));
        let mut paths = item.boost.iter().chain(item.gems.iter()).peekable();
        if paths.peek().is_some() {
            paths.any(|(path, _)| view[actor.id].paths[path] > 0)
        } else if talents.has(TalentKind::ResearchBonus) {
            role == CommanderRole::Mage
        } else if talents.has(TalentKind::Sailing) {
            let is_coastal = view[actor.at].neighbours().any(|next| view[next].is_sea());
            role == CommanderRole::Leader && is_coastal && !military::is_captain(view, actor.id)
        } else {
            role == CommanderRole::Leader
        }
    }
}
