//! What every family of orders has in common, and carrying one family's orders out.

use crate::campaign::event::{DroppedOrder, News};
use crate::campaign::explain::Forecast;
use crate::campaign::refusal::{CommandRefusal, Refusal};
use crate::campaign::rules::reports;
use crate::campaign::state::{Actor, Campaign, CommanderId, Order, OrderFamily, RealmId};

/// A family of orders. It is asked about a ruler's view too, so it reads only what that ruler knows.
pub trait OrderRules {
    fn check(&self, campaign: &Campaign, actor: Actor) -> Result<(), Refusal>;

    fn forecast(&self, campaign: &Campaign, actor: Actor) -> Forecast;
}

/// Has each commander whose order is of one family and `wanted` do its `work`, in order of id.
///
/// An order stands until `work` changes it.
pub fn carry_out<F: OrderFamily + OrderRules>(
    campaign: &mut Campaign,
    wanted: impl Fn(&F) -> bool,
    mut work: impl FnMut(&mut Campaign, Actor),
) {
    let is_wanted = |order: &Order| F::within(order).is_some_and(&wanted);
    for id in campaign.ordered_to(is_wanted) {
        if let Some(actor) = confirm::<F>(campaign, id).filter(|_| is_wanted(&campaign[id].order)) {
            work(campaign, actor);
        }
    }
}

/// Checks a commander's order again as its time comes, and drops it with a message if it has
/// become impossible. `None` too if the order is no longer of this family.
pub fn confirm<F: OrderFamily + OrderRules>(
    campaign: &mut Campaign,
    id: CommanderId,
) -> Option<Actor> {
    let actor = campaign.actor(id)?;
    let order = F::within(&campaign[id].order)?;
    let Err(refusal) = order.check(campaign, actor) else {
        return Some(actor);
    };
    let order = campaign[id].order.clone();
    campaign[id].order = Order::Defend;
    let event = DroppedOrder::GaveUp {
        commander: id,
        order,
        refusal,
    };
    reports::tell(campaign, campaign[id].realm, News::of(event).at(actor.at));
    None
}

/// A commander to whom the realm can give commands.
pub fn commander_to_order(
    campaign: &Campaign,
    realm: RealmId,
    id: CommanderId,
) -> Result<Actor, Refusal> {
    let actor = campaign.actor(id).filter(|_| campaign[id].realm == realm);
    actor.ok_or(CommandRefusal::NotYourCommander.into())
}

/// Whether a commander waits for an order. Besiegers have work without one.
pub fn is_idle(campaign: &Campaign, id: CommanderId) -> bool {
    let commander = &campaign[id];
    let is_busy = commander.is_raving || commander.is_sentry || campaign.is_besieging(id);
    commander.order == Order::Defend && !is_busy
}
