//! Forging items, and choosing who bears them.

use super::planner::{AiPlanner, CommanderRole};
use crate::battle::magic::Item;
use crate::campaign::content::magic_levels;
use crate::campaign::rules::economy;
use crate::campaign::rules::military::{self, ArmyCommand};
use crate::campaign::state::{Actor, Commander, CommanderId, EconomyOrder, Order, Rank};

/// An item is forged only from gems of which there would be this many left.
const SPARE_GEMS: i32 = 10;

impl AiPlanner {
    /// One item a month, the finest that the gems run to, while the vault holds one at most.
    pub fn forge(&mut self, smiths: &[Actor]) {
        let (view, realm) = (&self.view, &self.view[self.realm]);
        let mut recipes: Vec<_> = view.rules.data.recipes.iter().collect();
        if realm.vault.len() > 1 || smiths.is_empty() {
            return;
        }
        recipes.sort_by_key(|(_, recipe)| recipe.level);
        let orders = recipes.into_iter().rev().filter_map(|(name, recipe)| {
            let is_able = |smith: &&Actor| {
                recipe
                    .paths
                    .iter()
                    .all(|(path, level)| view[smith.id].paths[path] >= level)
            };
            let smith = smiths.iter().find(is_able)?;
            let mut cost = economy::forging_cost(view, smith.id, name).into_iter();
            let is_cheap = cost.all(|(path, cost)| realm.gems_of(path) >= cost.total + SPARE_GEMS);
            let is_wanted =
                is_cheap && !realm.vault.contains(name) && self.bearer_for(name).is_some();
            is_wanted.then(|| (smith.id, Order::Economy(EconomyOrder::Forge(name.clone()))))
        });
        let orders: Vec<_> = orders.collect();
        _ = orders
            .into_iter()
            .any(|(smith, order)| self.order(smith, order));
    }

    pub fn hand_out_items(&mut self) {
        for name in self.view[self.realm].vault.clone() {
            if let Some(bearer) = self.bearer_for(&name) {
                self.arrange(ArmyCommand::Equip(bearer, name));
            }
        }
    }

    /// The commander at a laboratory who would make the most of an item.
    fn bearer_for(&self, name: &String) -> Option<CommanderId> {
        let (view, roster) = (&self.view, &self.view.rules.roster);
        let item = roster
            .items
            .get(name)
            .filter(|item| item.afflictions.is_empty())?;
        let can_bear = |&(actor, role): &(Actor, CommanderRole)| {
            let bearer = &view[actor.id];
            view.has_laboratory(actor)
                && is_of_use(item, bearer, role)
                && !bearer.items.contains(name)
                && military::can_bear(view, actor.id, name).is_ok()
        };
        let bearers = self.everyone().filter(can_bear).map(|(actor, _)| actor.id);
        bearers.max_by_key(|&id| (view[id].rank != Rank::Common, magic_levels(view[id].paths)))
    }
}

/// What raises a path is for its mages, and anything else for those who go to war.
fn is_of_use(item: &Item, bearer: &Commander, role: CommanderRole) -> bool {
    let mut paths = item.boost.iter().chain(item.gems.iter()).peekable();
    match paths.peek() {
        Some(_) => paths.any(|(path, _)| bearer.paths[path] > 0),
        None => role == CommanderRole::Leader,
    }
}
