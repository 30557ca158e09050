//! The fights of this month: sieges first, and then the attacks that those in reach are enough for.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::goals::{GoalKind, Goals};
use super::parties::Party;
use super::planner::AiPlanner;
use crate::campaign::rules::military;
use crate::campaign::state::{CommanderId, MilitaryOrder, Order, ProvinceId};

impl AiPlanner {
    pub fn wage_war(&mut self) {
        let mut goals = self.goals();
        let mut parties = self.parties();
        self.press_sieges(&mut parties, &mut goals);
        let rest = self.attack(parties, &mut goals);
        self.manoeuvre(rest, &mut goals);
    }

    /// Besiegers stay unless they are outmatched, and storm once the wall is down.
    fn press_sieges(&mut self, parties: &mut Vec<Party>, goals: &mut Goals) {
        for (&fort, goal) in goals
            .iter_mut()
            .filter(|(_, goal)| goal.aim == GoalKind::Besiege)
        {
            let (own, within) = (self.analysis.own[fort], self.analysis.foes[fort]);
            if own * 4 < within.max(self.analysis.threat[fort]) * 3 {
                continue;
            }
            let besiegers: Vec<_> = parties.extract_if(.., |party| party.at == fort).collect();
            let members = members_of(&besiegers);
            let is_breached = military::wall(&self.view, fort).total == 0;
            let storms = is_breached && own >= within && self.would_storm(&members, own, fort);
            if is_breached && !storms {
                goal.need = goal.need.max(own * 3 / 2);
            }
            self.drill(&members, fort);
            for id in members {
                let is_storming = storms && self.order(id, Order::Military(MilitaryOrder::Storm));
                _ = is_storming || self.order(id, Order::Defend);
            }
            goal.pledged = own;
        }
    }

    /// Commits parties to each goal that those within reach are enough for, and returns the rest.
    fn attack(&mut self, parties: Vec<Party>, goals: &mut Goals) -> Vec<Party> {
        let mut near = BTreeMap::<ProvinceId, Vec<usize>>::new();
        for (place, party) in parties.iter().enumerate() {
            for province in self.reach(party) {
                near.entry(province).or_default().push(place);
            }
        }
        let is_open = |id: &ProvinceId| {
            goals
                .get(id)
                .is_some_and(|goal| goal.aim != GoalKind::Besiege)
        };
        let mut near: Vec<_> = near.into_iter().filter(|(id, _)| is_open(id)).collect();
        near.sort_by_key(|(id, _)| Reverse(goals[id].urgency()));
        let mut parties: Vec<_> = parties.into_iter().map(Some).collect();
        let mut forces = Vec::new();
        for (target, places) in near {
            let Some(goal) = goals.get_mut(&target) else {
                continue;
            };
            loop {
                let chosen = gather(&parties, &places, goal.need);
                let force = || chosen.iter().filter_map(|&place| parties[place].as_ref());
                let might = force().map(|party| party.might).sum();
                if chosen.is_empty() {
                    break;
                }
                if goal.aim == GoalKind::Guard
                    || self.would_win(&members_of(force()), might, target)
                {
                    let force: Vec<_> =
                        chosen.iter().filter_map(|&it| parties[it].take()).collect();
                    goal.pledged = might;
                    forces.push((target, places, force));
                    break;
                }
                goal.need = might * 5 / 4 + 1;
            }
        }
        for (target, places, mut force) in forces {
            let Some(goal) = goals.get_mut(&target) else {
                continue;
            };
            // Whoever has nothing better to do makes an attack safer and cheaper.
            let enough = (2 * goal.need).max(self.analysis.threat[target] * 3 / 2);
            for place in places.into_iter().filter(|_| goal.aim == GoalKind::Conquer) {
                let is_wanted = |party: &mut Party| {
                    goal.pledged < enough || force.iter().any(|other| other.at == party.at)
                };
                if let Some(party) = parties[place].take_if(is_wanted) {
                    goal.pledged += party.might;
                    force.push(party);
                }
            }
            self.commit(force, target);
        }
        parties.into_iter().flatten().collect()
    }

    fn commit(&mut self, mut force: Vec<Party>, target: ProvinceId) {
        for party in &mut force {
            self.join_escorts(party, target);
            for actor in party.actors() {
                let military_order = if party.at != target {
                    let route = military::route(&self.view, actor, target, false);
                    MilitaryOrder::Move(route.unwrap_or_default())
                } else if self.view.is_besieged(target) {
                    MilitaryOrder::Sally
                } else {
                    MilitaryOrder::Patrol
                };
                self.order(actor.id, Order::Military(military_order));
            }
            self.note_march(party, target);
        }
        self.drill(&members_of(&force), target);
    }
}

fn members_of<'a>(parties: impl IntoIterator<Item = &'a Party>) -> Vec<CommanderId> {
    let members = parties.into_iter().flat_map(|party| &party.members);
    members.copied().collect()
}

/// The place of the weakest party that is enough alone, or else of the strongest until they are, or
/// else none.
fn gather(parties: &[Option<Party>], places: &[usize], need: i32) -> Vec<usize> {
    let might = |&place: &usize| Some((place, parties[place].as_ref()?.might));
    let free: Vec<_> = places.iter().filter_map(might).collect();
    if let Some(&(place, _)) = free.iter().rfind(|&&(_, might)| might >= need) {
        return vec![place];
    }
    let mut total = 0;
    let last = free.iter().position(|&(_, might)| {
        total += might;
        total >= need
    });
    let chosen = free.iter().take(last.map_or(0, |last| last + 1));
    chosen.map(|&(place, _)| place).collect()
}
