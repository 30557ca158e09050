//! An order of any family, handed to the rules of that family.

use crate::campaign::explain::{Forecast, Outlook};
use crate::campaign::refusal::Refusal;
use crate::campaign::rules::orders::OrderRules;
use crate::campaign::rules::{economy, military, religion};
use crate::campaign::state::{Actor, Campaign, Order};

fn rules_of(order: &Order) -> Option<&dyn OrderRules> {
    match order {
        Order::Defend => None,
        Order::Military(rules) => Some(rules),
        Order::Intrigue(rules) => Some(rules),
        Order::Economy(rules) => Some(rules),
        Order::Religious(rules) => Some(rules),
        Order::Ritual(rules) => Some(rules),
    }
}

impl OrderRules for Order {
    fn check(&self, campaign: &Campaign, actor: Actor) -> Result<(), Refusal> {
        rules_of(self).map_or(Ok(()), |rules| rules.check(campaign, actor))
    }

    fn forecast(&self, campaign: &Campaign, actor: Actor) -> Forecast {
        let defend = || Forecast {
            outlook: match campaign.is_besieging(actor.id) {
                true => Outlook::Besiege,
                false => Outlook::Defend,
            },
            ..Forecast::default()
        };
        rules_of(self).map_or_else(defend, |rules| rules.forecast(campaign, actor))
    }
}

/// The orders that need no target and suit this kind of commander. Some may be refused just now.
pub fn orders_for(campaign: &Campaign, actor: Actor) -> Vec<Order> {
    let mut orders = vec![Order::Defend];
    orders.extend(
        military::offered_orders(campaign, actor)
            .into_iter()
            .map(Order::Military),
    );
    orders.extend(
        military::offered_intrigues(campaign, actor)
            .into_iter()
            .map(Order::Intrigue),
    );
    orders.extend(
        economy::offered_orders(campaign, actor)
            .into_iter()
            .map(Order::Economy),
    );
    orders.extend(
        religion::offered_orders(campaign, actor)
            .into_iter()
            .map(Order::Religious),
    );
    orders
}
