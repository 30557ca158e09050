//! Orders that need a province, and what each would come to.

use std::collections::BTreeSet;

use bevy_egui::egui::Color32;

use super::context::can_order;
use super::group::Refused;
use super::map::Arrow;
use crate::campaign::fog::View;
use crate::campaign::refusal::Refusal;
use crate::campaign::rules::military;
use crate::campaign::state::{Actor, Casting, MilitaryOrder, Order, ProvinceId};
use crate::client::prelude::*;

#[derive(Clone, PartialEq)]
pub enum Aim {
    March {
        is_sneaking: bool,
    },
    /// With the provinces in its range.
    Ritual(Casting, Vec<ProvinceId>),
}

/// What aiming at one province comes to.
#[derive(Default)]
pub struct Plan {
    pub orders: Vec<(Actor, Order)>,
    pub refused: Refused,
}

impl Aim {
    pub fn verb(&self) -> &'static str {
        match self {
            Self::March { is_sneaking: false } => "march",
            Self::March { is_sneaking: true } => "sneak",
            Self::Ritual(..) => "cast it",
        }
    }

    /// `is_picking` says whether a left click gives the order too.
    pub fn prompt(&self, is_picking: bool) -> String {
        let verb = self.verb();
        match self {
            Self::Ritual(casting, _) => {
                format!("Click a lit province to cast {} on it.", casting.ritual)
            }
            _ if is_picking => {
                format!("Click a province to {verb} there. The lit ones are a month away.")
            }
            _ => format!(
                "Right-click a province to {verb} there; the lit ones are a month away. A left click only looks."
            ),
        }
    }

    /// Where all of them can act this month, but for any who can act nowhere.
    pub fn reach(&self, view: &View, actors: &[Actor]) -> BTreeSet<ProvinceId> {
        let reach = |&actor: &Actor| -> BTreeSet<_> {
            match self {
                Self::March { is_sneaking } => military::reach(view, actor, *is_sneaking)
                    .into_iter()
                    .collect(),
                Self::Ritual(_, range) => range.iter().copied().collect(),
            }
        };
        let shared = actors
            .iter()
            .map(reach)
            .filter(|reach| !reach.is_empty())
            .reduce(|one, other| &one & &other);
        shared.unwrap_or_default()
    }

    pub fn plan(&self, view: &View, actors: &[Actor], to: ProvinceId) -> Plan {
        let mut plan = Plan::default();
        for &actor in actors {
            match self.order(view, actor, to) {
                Ok(order) => plan.orders.push((actor, order)),
                Err(refusal) => plan.refused.add(&view[actor.id].name, refusal),
            }
        }
        plan
    }

    fn order(&self, view: &View, actor: Actor, to: ProvinceId) -> Result<Order, Refusal> {
        let order = match self {
            Self::March { is_sneaking: false } => Order::Military(MilitaryOrder::Move(
                military::route(view, actor, to, false)?,
            )),
            Self::March { is_sneaking: true } => Order::Military(MilitaryOrder::Sneak(
                military::route(view, actor, to, true)?,
            )),
            Self::Ritual(casting, _) => Order::Ritual(Casting {
                target: Some(to),
                ..casting.clone()
            }),
        };
        can_order(view, actor, &order).map(|()| order)
    }
}

/// The route of a march, and whether it is by stealth.
pub fn route(order: &Order) -> Option<(&[ProvinceId], bool)> {
    match order {
        Order::Military(military_order) => military_order.route(),
        _ => None,
    }
}

/// Where each month of a march ends.
pub fn stops(view: &View, actor: Actor, order: &Order) -> Vec<ProvinceId> {
    route(order).map_or_else(Vec::new, |(route, is_sneaking)| {
        military::route_stops(view, actor, route, is_sneaking)
    })
}

/// How an order shows on the map, if it leads anywhere.
pub fn arrow(palette: &Palette, colour: Color32, from: ProvinceId, order: &Order) -> Option<Arrow> {
    let (way, colour, is_dashed) = match order {
        Order::Military(MilitaryOrder::Raid(to)) => (vec![*to], palette.bad, true),
        Order::Ritual(casting) => (vec![casting.target?], palette.magic, true),
        _ => route(order).map(|(route, is_sneaking)| (route.to_vec(), colour, is_sneaking))?,
    };
    Some(Arrow {
        way: [vec![from], way].concat(),
        colour,
        is_dashed,
    })
}
