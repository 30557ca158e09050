//! The marches that will make the next attacks possible, kept clear of stronger armies and of hunger.

use std::cmp::Reverse;

use super::goals::{Goal, GoalKind, Goals};
use super::parties::{Party, united};
use super::planner::AiPlanner;
use super::travel::Step;
use crate::campaign::rules::military;
use crate::campaign::state::{MilitaryOrder, Order, ProvinceId};

/// A party looks this many provinces past the nearest goal for a better one.
const FURTHER: i32 = 3;
/// It goes no further than this to join the main army.
const MAX_MUSTER: i32 = 10;
/// A weaker party waits in its fort for more recruits.
const MIN_PARTY: i32 = 320;

impl AiPlanner {
    /// The mightiest party chooses first. What it is after draws those who could do nothing alone.
    pub fn manoeuvre(&mut self, parties: Vec<Party>, goals: &mut Goals) {
        for mut party in united(parties) {
            let is_forming = self.is_stronghold(party.at) && party.might < MIN_PARTY;
            let way = if is_forming {
                Vec::new()
            } else {
                self.way_to_goal(&party, goals)
            };
            let way = self.stage(&party, way);
            let end = way.last().copied().unwrap_or(party.at);
            if end != party.at {
                self.join_escorts(&mut party, end);
                self.note_march(&party, end);
            }
            if self.analysis.threat[end] > 0 {
                self.drill(&party.members, end);
            }
            for &id in &party.members {
                let pastime = way.is_empty().then(|| self.plunder(id, party.at)).flatten();
                _ = pastime.is_some_and(|order| self.order(id, Order::Military(order)))
                    || self.dispatch(id, way.clone(), self.watch(end));
            }
        }
    }

    /// An army that is a match for whoever may come meets them before the walls.
    fn watch(&self, province: ProvinceId) -> Order {
        let (own, threat) = (self.analysis.own[province], self.analysis.threat[province]);
        if self.is_stronghold(province) && threat > 0 && own >= 2 * threat {
            Order::Military(MilitaryOrder::Patrol)
        } else {
            Order::Defend
        }
    }

    /// The part of a way that the party marches this month, or else its way to somewhere better.
    fn stage(&self, party: &Party, mut way: Vec<ProvinceId>) -> Vec<ProvinceId> {
        let is_safe = |id: ProvinceId| {
            let newcomer = if id == party.at { 0 } else { party.might };
            self.analysis.is_safe(id, newcomer) || self.is_stronghold(id)
        };
        let marches = party.actors().filter(|_| !way.is_empty()).map(|actor| {
            let stops = military::route_stops(&self.view, actor, &way, false);
            way.iter()
                .position(|province| stops.first() == Some(province))
        });
        // All halt where the slowest does, and short of anywhere that they would be overrun.
        way.truncate(marches.min().flatten().map_or(0, |last| last + 1));
        while way.pop_if(|&mut id| !is_safe(id)).is_some() {}
        if !way.is_empty() {
            // A month's hunger on the way somewhere does little harm, but is not sought.
            if let Some(last) = way
                .iter()
                .rposition(|&id| self.can_feed(party, id) && is_safe(id))
            {
                way.truncate(last + 1);
            }
            return way;
        }
        if is_safe(party.at) && self.can_feed(party, party.at) {
            return way;
        }
        let refuges = self.reach(party).into_iter().filter(|&id| self.is_home(id));
        let refuge = refuges.min_by_key(|&id| {
            let is_hungry = !self.can_feed(party, id);
            (!is_safe(id), is_hungry, self.analysis.to_throne[id])
        });
        let route = |(leader, id)| military::route(&self.view, leader, id, false).ok();
        (party.actors().next().zip(refuge))
            .and_then(route)
            .unwrap_or_default()
    }

    pub fn is_stronghold(&self, province: ProvinceId) -> bool {
        self.view[province].fort.is_some() && self.is_home(province)
    }

    /// Pledges the party to a goal, and gives the way there through friendly land.
    fn way_to_goal(&self, party: &Party, goals: &mut Goals) -> Vec<ProvinceId> {
        let wanting = |step: Step| {
            goals
                .get(&step.province)
                .filter(|goal| goal.pledged < goal.need)
        };
        let main = self.main_thrust(party, goals);
        let (mut horizon, mut seeks_main) = (i32::MAX, main.is_some());
        let routes = self.explore(party.at, &party.members, false, |step| {
            if wanting(step).is_some() {
                horizon = horizon.min(step.distance + FURTHER);
            }
            seeks_main &= Some(step.province) != main && step.distance <= MAX_MUSTER;
            step.distance > horizon && !seeks_main
        });
        let near = routes.steps().filter(|step| step.distance <= horizon);
        let appeal = |step: Step| Some((appeal(wanting(step)?, party.might, step.distance), step));
        let best = near
            .filter_map(appeal)
            .min_by_key(|&(appeal, _)| Reverse(appeal));
        let best = best.map(|(_, step)| step);
        let is_enough = |step: &Step| readiness(&goals[&step.province], party.might) >= 80;
        let muster = routes.steps().find(|step| Some(step.province) == main);
        let Some(end) = best.filter(is_enough).or(muster).or(best) else {
            return Vec::new();
        };
        goals
            .entry(end.province)
            .and_modify(|goal| goal.pledged += party.might);
        let mut way = routes.way_to(end);
        way.pop_if(|&mut id| !self.is_friend(self.view[id].owner));
        way
    }

    /// The goal that the most has been sent against, if that is more than this party.
    fn main_thrust(&self, party: &Party, goals: &Goals) -> Option<ProvinceId> {
        let attacks = goals.iter().filter(|(_, goal)| goal.aim != GoalKind::Guard);
        let (&main, goal) = attacks.max_by_key(|(_, goal)| goal.pledged)?;
        let is_worth_joining = self.analysis.is_at_war && goal.pledged > party.might;
        (self.settings.concentrates && is_worth_joining).then_some(main)
    }
}

/// The percentage of what a goal needs that it would have with this much more.
fn readiness(goal: &Goal, might: i32) -> i64 {
    (i64::from(goal.pledged + might) * 100 / i64::from(goal.need)).min(100)
}

/// A goal draws a party by its worth, its nearness, and how nearly the party would make it enough.
fn appeal(goal: &Goal, might: i32, distance: i32) -> i64 {
    i64::from(goal.worth) * (readiness(goal, might) + 10).pow(2) / i64::from(distance + 2)
}
