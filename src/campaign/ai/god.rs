//! Keeping the god alive, and using its body where that is safe.

use super::planner::AiPlanner;
use crate::battle::CommanderOrder;
use crate::campaign::rules::military::{self, ArmyCommand};
use crate::campaign::state::{
    Actor, MilitaryOrder, Order, ProvinceId, Rank, RealmId, Script, Sight,
};

/// After this turn a god does more good in a laboratory.
const CONQUESTS_END: u32 = 18;
/// A body with fewer hit points is not worth a trial.
const FIGHTING_BODY: i32 = 50;
/// It tries so many of the weakest neighbours.
const MAX_TRIED: usize = 2;

impl AiPlanner {
    /// A god who neither flees nor conquers is left free, and does a mage's work.
    pub fn look_after_the_god(&mut self) {
        for god in self.idle() {
            if self.view[god.id].rank == Rank::God && !self.shelter(god) && !self.conquer(god) {
                let script = Script {
                    then: Some(CommanderOrder::StayBehindTroops),
                    ..Script::default()
                };
                self.arrange(ArmyCommand::Script(god.id, script));
            }
        }
    }

    /// Whether no rival's army is near enough to catch a god there, or to shut it in.
    pub fn is_sanctuary(&self, province: ProvinceId) -> bool {
        let (threat, own) = (self.analysis.threat[province], self.analysis.own[province]);
        threat == 0 || self.is_stronghold(province) && threat <= own
    }

    /// Takes a god that is in danger to the nearest safe laboratory, or at least out of the way.
    fn shelter(&mut self, god: Actor) -> bool {
        if self.is_sanctuary(god.at) {
            return false;
        }
        let reach = military::reach(&self.view, god, false).into_iter();
        let refuge = reach.filter(|&id| self.is_home(id)).min_by_key(|&id| {
            let is_open = !self.is_stronghold(id);
            (!self.is_sanctuary(id), is_open, self.analysis.threat[id])
        });
        // Its last walls are better than a life on the run.
        let is_better = |&id: &ProvinceId| {
            !self.is_stronghold(god.at) || self.is_sanctuary(id) && self.analysis.forts.len() > 1
        };
        refuge
            .filter(is_better)
            .is_some_and(|id| self.march(god, id))
    }

    /// Sends a sound and mighty god against independents whom it beats with ease.
    fn conquer(&mut self, god: Actor) -> bool {
        let (view, body) = (&self.view, &self.view[god.id].body);
        let is_fit = view.rules[&body.kind].unit.hp >= FIGHTING_BODY
            && body.afflictions.is_empty()
            && !self.has_troops(god.id);
        if !self.settings.attacks || view.turn > CONQUESTS_END || !is_fit {
            return false;
        }
        let is_clear = |id: ProvinceId| {
            let is_rivals = |next: ProvinceId| self.is_rival(view[next].owner);
            view[id].owner == RealmId::INDEPENDENTS
                && view.sight(id) >= Sight::Bordering
                && view[id].throne.is_none()
                && !view[id].neighbours().any(is_rivals)
        };
        let mut targets = military::reach(view, god, false);
        targets.retain(|&id| is_clear(id));
        targets.sort_by_key(|&id| self.analysis.foes[id]);
        let mut targets = targets.into_iter().take(MAX_TRIED);
        let Some(target) = targets.find(|&id| self.would_prevail_alone(god.id, id)) else {
            return false;
        };
        let script = Script {
            then: Some(CommanderOrder::Attack),
            ..Script::default()
        };
        self.arrange(ArmyCommand::Script(god.id, script));
        self.gods_conquests.push(target);
        self.march(god, target)
    }

    fn march(&mut self, god: Actor, to: ProvinceId) -> bool {
        let route = military::route(&self.view, god, to, false);
        route.is_ok_and(|route| self.order(god.id, Order::Military(MilitaryOrder::Move(route))))
    }
}
