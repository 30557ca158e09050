//! The god's business: a prophet, the god's return and preaching.

use std::collections::BTreeSet;

use super::planner::{AiPlanner, CommanderRole};
use crate::battle::magic::Path;
use crate::campaign::state::{EconomyOrder, Order, ProvinceId, ReligiousOrder};

impl AiPlanner {
    pub fn serve_the_god(&mut self) {
        self.name_a_prophet();
        for actor in self.idle() {
            let is_spare = !self.has_troops(actor.id) && self.view[actor.at].fort.is_some();
            if is_spare && self.view[actor.id].paths[Path::Holy] > 0 {
                self.order(actor.id, Order::Religious(ReligiousOrder::RecallGod));
            }
        }
    }

    /// A leader is best, since it will be at hand when a throne is taken.
    fn name_a_prophet(&mut self) {
        // The first army has land to take, and the next leader can be the prophet.
        if self.view.prophet(self.realm).is_some() || self.view.turn == 1 {
            return;
        }
        let mut candidates = self.idle();
        candidates
            .retain(|actor| !self.view.is_mercenary(actor.id) && !self.view[actor.id].is_hidden);
        candidates.sort_by_key(|actor| {
            let is_on_campaign = self.has_troops(actor.id) && self.view[actor.at].fort.is_none();
            (is_on_campaign, self.role(actor.id) != CommanderRole::Leader)
        });
        let prophecy = Order::Religious(ReligiousOrder::BecomeProphet);
        _ = (candidates.into_iter()).any(|actor| self.order(actor.id, prophecy.clone()));
    }

    /// Priests with no army to bless raise the dead if they can, and else light candles where none burn.
    pub fn preach(&mut self) {
        let mut parishes = BTreeSet::new();
        let sermon = || Order::Religious(ReligiousOrder::Preach);
        for actor in self.idle_of(CommanderRole::Priest) {
            let corpses = self.view[actor.at].corpses;
            if corpses.armed + corpses.unarmed > 0
                && self.order(actor.id, Order::Economy(EconomyOrder::Reanimate))
            {
                continue;
            }
            let is_dark = |planner: &Self, id: ProvinceId| {
                let is_faithless = planner.view.candles_for(id, planner.realm) <= 0;
                is_faithless && planner.is_quiet(id) && !parishes.contains(&id)
            };
            let has_temple = |planner: &Self, id: ProvinceId| planner.view[id].temple;
            let parish = self.send_toward(actor, sermon(), is_dark);
            parishes.extend(parish.or_else(|| self.send_toward(actor, sermon(), has_temple)));
        }
    }
}
