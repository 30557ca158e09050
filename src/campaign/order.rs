//! What a commander does with its month.

use serde::{Deserialize, Serialize};

use super::faith::Devotion;
use super::land::Labour;
use super::magic::Casting;
use super::war::{Intrigue, Manoeuvre};
use super::{Campaign, CommanderId, Forecast, ProvinceId, Refusal, Report, Topic};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Order {
    /// Stay put: inside the fort, if its realm has one here. Unless a sentry, it is then idle.
    #[default]
    Defend,
    Manoeuvre(Manoeuvre),
    Intrigue(Intrigue),
    Labour(Labour),
    Devotion(Devotion),
    Ritual(Casting),
}

/// A commander who stands on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Actor {
    pub id: CommanderId,
    pub at: ProvinceId,
}

/// A family of orders. It is asked about a ruler's view too, so it reads only what that ruler knows.
pub trait Errand {
    /// A few words for a list: "Move to Ashfell".
    fn label(&self, campaign: &Campaign) -> String;

    fn check(&self, campaign: &Campaign, actor: Actor) -> Result<(), Refusal>;

    fn forecast(&self, campaign: &Campaign, actor: Actor) -> Forecast;
}

impl Order {
    fn errand(&self) -> Option<&dyn Errand> {
        match self {
            Self::Defend => None,
            Self::Manoeuvre(errand) => Some(errand),
            Self::Intrigue(errand) => Some(errand),
            Self::Labour(errand) => Some(errand),
            Self::Devotion(errand) => Some(errand),
            Self::Ritual(errand) => Some(errand),
        }
    }
}

impl Errand for Order {
    fn label(&self, campaign: &Campaign) -> String {
        self.errand()
            .map_or_else(|| "Defend".into(), |errand| errand.label(campaign))
    }

    fn check(&self, campaign: &Campaign, actor: Actor) -> Result<(), Refusal> {
        self.errand()
            .map_or(Ok(()), |errand| errand.check(campaign, actor))
    }

    fn forecast(&self, campaign: &Campaign, actor: Actor) -> Forecast {
        let defend = || Forecast {
            text: "Stays here and fights if attacked, from inside the fort if there is one.".into(),
            ..Forecast::default()
        };
        self.errand()
            .map_or_else(defend, |errand| errand.forecast(campaign, actor))
    }
}

impl Campaign {
    /// `None` for a commander who is gone or off the map.
    pub fn actor(&self, id: CommanderId) -> Option<Actor> {
        let at = self.commander(id)?.province()?;
        Some(Actor { id, at })
    }

    /// The orders that need no target and suit this kind of commander. Some may be refused just now.
    pub fn orders_for(&self, actor: Actor) -> Vec<Order> {
        let mut orders = vec![Order::Defend];
        orders.extend(
            Manoeuvre::offered(self, actor)
                .into_iter()
                .map(Order::Manoeuvre),
        );
        orders.extend(
            Intrigue::offered(self, actor)
                .into_iter()
                .map(Order::Intrigue),
        );
        orders.extend(Labour::offered(self, actor).into_iter().map(Order::Labour));
        orders.extend(
            Devotion::offered(self, actor)
                .into_iter()
                .map(Order::Devotion),
        );
        orders
    }

    /// Has each commander whose order is `wanted` do its `work`, in order of id.
    ///
    /// An order stands until `work` changes it.
    pub fn carry_out(
        &mut self,
        wanted: impl Fn(&Order) -> bool,
        mut work: impl FnMut(&mut Self, Actor),
    ) {
        for id in self.ordered_to(&wanted) {
            if let Some(actor) = self.confirm_order(id).filter(|_| wanted(&self[id].order)) {
                work(self, actor);
            }
        }
    }

    pub fn ordered_to(&self, wanted: impl Fn(&Order) -> bool) -> Vec<CommanderId> {
        let chosen = self.commanders().filter(|(_, one)| wanted(&one.order));
        chosen.map(|(id, _)| id).collect()
    }

    /// Checks a commander's order again as its time comes, and drops it with a message if it has
    /// become impossible.
    pub fn confirm_order(&mut self, id: CommanderId) -> Option<Actor> {
        let actor = self.actor(id)?;
        let Err(refusal) = self[id].order.check(self, actor) else {
            return Some(actor);
        };
        let order = std::mem::take(&mut self[id].order).label(self);
        let text = format!("{} gave up the order \"{order}\". {refusal}", self[id].name);
        self.tell(
            self[id].realm,
            Report::new(Topic::DroppedOrder, text).at(actor.at),
        );
        None
    }
}
