//! The gems that a realm's orders have been promised, so that no two count on the same ones.

use std::collections::BTreeMap;

use super::forging::forging_cost;
use super::gems;
use crate::battle::magic::Path;
use crate::campaign::rules::effects;
use crate::campaign::state::{Campaign, CommanderId, EconomyOrder, Order, RealmId, Stage};

/// The gems that a realm's orders will take, each with its commander, its path and its whole price.
pub fn pledges(campaign: &Campaign, realm: RealmId) -> Vec<(CommanderId, Path, i32)> {
    let mut pledges = Vec::new();
    for (id, commander) in campaign.commanders().filter(|(_, one)| one.realm == realm) {
        match &commander.order {
            Order::Ritual(casting) => {
                if let Some(ritual) = campaign.rules.data.rituals.get(&casting.ritual)
                    && let Some(actor) = campaign.actor(id)
                {
                    let price = effects::ritual_price(campaign, actor, ritual);
                    pledges.push((id, ritual.path.0, price + casting.extra_gems));
                }
            }
            Order::Economy(EconomyOrder::Forge(item)) => {
                let costs = forging_cost(campaign, id, item).into_iter();
                pledges.extend(costs.map(|(path, cost)| (id, path, cost.total)));
            }
            &Order::Economy(EconomyOrder::Empower(path)) => {
                pledges.push((id, path, gems::empowerment_cost(campaign, id, path).total));
            }
            _ => {}
        }
    }
    pledges
}

/// The gems that a realm's orders will take this month, but for one commander's.
pub fn pledged_gems(
    campaign: &Campaign,
    realm: RealmId,
    but: Option<CommanderId>,
) -> BTreeMap<Path, i32> {
    let mut pledged = BTreeMap::<_, i32>::new();
    for (id, path, gems) in pledges(campaign, realm) {
        if Some(id) != but {
            let sum = pledged.entry(path).or_default();
            *sum = sum.saturating_add(gems);
        }
    }
    pledged
}

/// What others have pledged counts while orders are given. Once the month has begun, gems go to
/// whoever works first.
pub fn pledges_against(campaign: &Campaign, id: CommanderId) -> BTreeMap<Path, i32> {
    match campaign.stage {
        Stage::Orders => pledged_gems(campaign, campaign[id].realm, Some(id)),
        Stage::After(_) => BTreeMap::new(),
    }
}
