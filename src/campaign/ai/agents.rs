//! Scouts, spies and assassins.

use std::collections::BTreeSet;

use super::planner::{AiPlanner, CommanderRole};
use crate::campaign::state::{Intrigue, MilitaryOrder, Order, ProvinceId, Sight};

/// What an agent does among rivals: the first of these that it can.
const PLOTS: [Intrigue; 5] = [
    Intrigue::Corrupt,
    Intrigue::Seduce,
    Intrigue::Lure,
    Intrigue::Assassinate,
    Intrigue::CauseUnrest,
];

impl AiPlanner {
    /// Each goes to the nearest rival army or fort that has no agent yet, or else looks for one.
    pub fn send_agents(&mut self) {
        let mut watched = BTreeSet::new();
        for actor in self.idle_of(CommanderRole::Agent) {
            let view = &self.view;
            let is_mark = |id: ProvinceId| {
                let owner = view[id].owner;
                let is_manned = view[id].garrisons.contains_key(&owner);
                self.is_rival(owner)
                    && (is_manned || view[id].fort.is_some())
                    && !watched.contains(&id)
            };
            let is_uncharted = |id| view.sight(id) == Sight::Unknown && !watched.contains(&id);
            let way = self.way_to_nearest(actor, true, is_mark);
            let way = way.or_else(|| self.way_to_nearest(actor, true, is_uncharted));
            watched.insert(way.iter().flatten().last().copied().unwrap_or(actor.at));
            let orders = match way {
                Some(way) if way.is_empty() => PLOTS.map(Order::Intrigue).into(),
                Some(way) => vec![Order::Military(MilitaryOrder::Sneak(way))],
                None => Vec::new(),
            };
            let mut orders = orders
                .into_iter()
                .chain([Order::Military(MilitaryOrder::Hide)]);
            _ = orders.any(|order| self.order(actor.id, order));
        }
    }
}
