//! The gems that a realm's orders have been promised, so that no two count on the same ones.

use std::collections::BTreeMap;

use super::land::Labour;
use super::{Campaign, CommanderId, Order, RealmId, Stage};
use crate::battle::magic::Path;

impl Campaign {
    /// The gems that a realm's orders will take, each with its commander, its path and its whole price.
    pub fn pledges(&self, realm: RealmId) -> Vec<(CommanderId, Path, i32)> {
        let mut pledges = Vec::new();
        for (id, commander) in self.commanders().filter(|(_, one)| one.realm == realm) {
            match &commander.order {
                Order::Ritual(casting) => {
                    if let Some(ritual) = self.rules.lore.rituals.get(&casting.ritual)
                        && let Some(actor) = self.actor(id)
                    {
                        let price = self.mage(actor).price(ritual);
                        pledges.push((id, ritual.path.0, price + casting.extra_gems));
                    }
                }
                Order::Labour(Labour::Forge(item)) => {
                    let costs = self.forging_cost(id, item).into_iter();
                    pledges.extend(costs.map(|(path, cost)| (id, path, cost.total)));
                }
                &Order::Labour(Labour::Empower(path)) => {
                    pledges.push((id, path, self.empowerment_cost(id, path).total));
                }
                _ => {}
            }
        }
        pledges
    }

    /// The gems that a realm's orders will take this month, but for one commander's.
    pub fn pledged_gems(&self, realm: RealmId, but: Option<CommanderId>) -> BTreeMap<Path, i32> {
        let mut pledged = BTreeMap::<_, i32>::new();
        for (id, path, gems) in self.pledges(realm) {
            if Some(id) != but {
                let sum = pledged.entry(path).or_default();
                *sum = sum.saturating_add(gems);
            }
        }
        pledged
    }

    /// What others have pledged counts while orders are given. Once the month has begun, gems go to
    /// whoever works first.
    pub(super) fn pledges_against(&self, id: CommanderId) -> BTreeMap<Path, i32> {
        match self.stage {
            Stage::Orders => self.pledged_gems(self[id].realm, Some(id)),
            Stage::After(_) => BTreeMap::new(),
        }
    }
}
