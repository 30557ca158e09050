//! Where the armies go: sieges first, then the attacks that can be made now, then the marches that
//! will make the next ones possible.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::goals::{Goal, GoalKind, Goals};
use super::planner::{AiPlanner, CommanderRole};
use super::travel::Step;
use crate::campaign::rules::{military, units};
use crate::campaign::state::{Actor, CommanderId, MilitaryOrder, Order, ProvinceId, Rank};

/// A party looks this many provinces past the nearest goal for a better one.
const FURTHER: i32 = 3;
/// A weaker party waits in its fort for more recruits.
const MIN_PARTY: i32 = 220;

/// A leader with its troops, and the mages and priests who go with them.
pub(super) struct Party {
    pub at: ProvinceId,
    /// The leader first.
    pub members: Vec<CommanderId>,
    pub strength: i32,
}

impl AiPlanner {
    pub fn wage_war(&mut self) {
        let mut goals = self.goals();
        let mut parties = self.parties();
        self.press_sieges(&mut parties, &mut goals);
        for party in self.attack(parties, &mut goals) {
            self.advance(party, &mut goals);
        }
    }

    /// From the strongest. Mages and priests in the field go with the strongest party where they are.
    fn parties(&self) -> Vec<Party> {
        let mut idle = self.idle();
        idle.retain(|actor| self.role(actor.id) != CommanderRole::Agent);
        let leads = |actor: &Actor| {
            let is_champion = self.view[actor.id].rank == Rank::God
                && self.role(actor.id) == CommanderRole::Leader;
            is_champion || self.has_troops(actor.id)
        };
        let (leaders, others): (Vec<_>, Vec<_>) = idle.into_iter().partition(leads);
        let party = |actor: Actor| Party {
            at: actor.at,
            members: vec![actor.id],
            strength: units::party_strength(&self.view, actor.id),
        };
        let mut parties: Vec<_> = leaders.into_iter().map(party).collect();
        parties.sort_by_key(|party| Reverse(party.strength));
        let places = parties.iter().enumerate().rev();
        let strongest: BTreeMap<_, _> = places.map(|(place, party)| (party.at, place)).collect();
        for actor in others {
            let is_afield = !self.view[actor.at].laboratory || !self.is_home(actor.at);
            let is_prophet = self.view[actor.id].rank == Rank::Prophet;
            let follows = is_prophet || is_afield && self.role(actor.id) != CommanderRole::Leader;
            if let Some(&place) = strongest.get(&actor.at).filter(|_| follows) {
                parties[place].members.push(actor.id);
                parties[place].strength += units::party_strength(&self.view, actor.id);
            }
        }
        parties
    }

    /// Besiegers stay unless they are outmatched, and storm once the wall is down.
    fn press_sieges(&mut self, parties: &mut Vec<Party>, goals: &mut Goals) {
        for (&fort, goal) in goals
            .iter_mut()
            .filter(|(_, goal)| goal.aim == GoalKind::Besiege)
        {
            let (own, within) = (self.analysis.own[fort], self.analysis.foes[fort]);
            if own * 3 < within.max(self.analysis.threat[fort]) * 2 {
                continue;
            }
            let storms =
                military::wall(&self.view, fort).total == 0 && own >= self.force_against(within);
            let besiegers = parties.extract_if(.., |party| party.at == fort);
            let members: Vec<_> = besiegers.flat_map(|party| party.members).collect();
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
            let force = gather(&mut parties, &places, goals[&target].need);
            if !force.is_empty() {
                forces.push((target, places, force));
            }
        }
        for (target, places, mut force) in forces {
            let Some(goal) = goals.get_mut(&target) else {
                continue;
            };
            goal.pledged = force.iter().map(|party| party.strength).sum();
            // Whoever has nothing better to do makes an attack safer and cheaper.
            for place in places.into_iter().filter(|_| goal.aim == GoalKind::Conquer) {
                let is_wanted = |party: &mut Party| {
                    goal.pledged < 2 * goal.need || force.iter().any(|other| other.at == party.at)
                };
                if let Some(party) = parties[place].take_if(is_wanted) {
                    goal.pledged += party.strength;
                    force.push(party);
                }
            }
            self.commit(force, target);
        }
        parties.into_iter().flatten().collect()
    }

    /// Where all of a party can be by the end of the month.
    fn reach(&self, party: &Party) -> BTreeSet<ProvinceId> {
        let reach = |&id: &CommanderId| -> BTreeSet<_> {
            let provinces = military::reach(&self.view, Actor { id, at: party.at }, false);
            provinces.into_iter().chain([party.at]).collect()
        };
        let each = party.members.iter().map(reach);
        each.reduce(|shared, next| &shared & &next)
            .unwrap_or_default()
    }

    fn commit(&mut self, force: Vec<Party>, target: ProvinceId) {
        let mut everyone = Vec::new();
        for mut party in force {
            let can_arrive = |planner: &Self, actor| {
                military::reach(&planner.view, actor, false).contains(&target)
            };
            self.join_escorts(&mut party, can_arrive);
            for &id in &party.members {
                let military_order = if party.at != target {
                    let route =
                        military::route(&self.view, Actor { id, at: party.at }, target, false);
                    MilitaryOrder::Move(route.unwrap_or_default())
                } else if self.view.is_besieged(target) {
                    MilitaryOrder::Sally
                } else {
                    MilitaryOrder::Patrol
                };
                self.order(id, Order::Military(military_order));
            }
            everyone.append(&mut party.members);
        }
        self.drill(&everyone, target);
    }

    /// Heads for the goal where the party would make the most difference, and waits at its border.
    fn advance(&mut self, mut party: Party, goals: &mut Goals) {
        let is_forming = self.is_stronghold(party.at) && party.strength < MIN_PARTY;
        let way = if is_forming {
            Vec::new()
        } else {
            self.way_to_goal(&party, goals)
        };
        let way = self.safe_stage(&party, way);
        let end = way.last().copied().unwrap_or(party.at);
        if end != party.at {
            self.join_escorts(&mut party, |planner, actor| {
                military::reach(&planner.view, actor, false).contains(&end)
            });
            self.analysis.own[end] += party.strength;
        }
        if self.analysis.threat[end] > 0 {
            self.drill(&party.members, end);
        }
        for &id in &party.members {
            self.dispatch(id, way.clone(), Order::Defend);
        }
    }

    /// The part of a way that the party marches this month, or else its way to a refuge.
    fn safe_stage(&self, party: &Party, mut way: Vec<ProvinceId>) -> Vec<ProvinceId> {
        let is_safe = |id: ProvinceId| {
            let newcomer = if id == party.at { 0 } else { party.strength };
            self.analysis.is_safe(id, newcomer) || self.is_stronghold(id)
        };
        let marches = party.members.iter().filter(|_| !way.is_empty()).map(|&id| {
            let stops = military::route_stops(&self.view, Actor { id, at: party.at }, &way, false);
            way.iter()
                .position(|province| stops.first() == Some(province))
        });
        // All halt where the slowest does, and short of anywhere that they would be overrun.
        way.truncate(marches.min().flatten().map_or(0, |last| last + 1));
        while way.pop_if(|&mut id| !is_safe(id)).is_some() {}
        if way.is_empty() && !is_safe(party.at) {
            let refuges = self.reach(party).into_iter().filter(|&id| self.is_home(id));
            let refuge = refuges.min_by_key(|&id| (!is_safe(id), self.analysis.to_throne[id]));
            let leader = Actor {
                id: party.members[0],
                at: party.at,
            };
            way = refuge
                .and_then(|id| military::route(&self.view, leader, id, false).ok())
                .unwrap_or_default();
        }
        way
    }

    fn is_stronghold(&self, province: ProvinceId) -> bool {
        self.view[province].fort.is_some() && self.is_home(province)
    }

    /// Pledges the party to a goal, and gives the way there through friendly land.
    fn way_to_goal(&self, party: &Party, goals: &mut Goals) -> Vec<ProvinceId> {
        let wanting = |step: Step| {
            goals
                .get(&step.province)
                .filter(|goal| goal.pledged < goal.need)
        };
        let mut horizon = i32::MAX;
        let routes = self.explore(party.at, &party.members, false, |step| {
            if wanting(step).is_some() {
                horizon = horizon.min(step.distance + FURTHER);
            }
            step.distance > horizon
        });
        let appeal =
            |step: Step| Some((appeal(wanting(step)?, party.strength, step.distance), step));
        let best = routes.steps().filter_map(appeal);
        let Some((_, end)) = best.min_by_key(|&(appeal, _)| Reverse(appeal)) else {
            return Vec::new();
        };
        let mut way = routes.way_to(end);
        way.pop_if(|&mut id| !self.is_friend(self.view[id].owner));
        goals
            .entry(end.province)
            .and_modify(|goal| goal.pledged += party.strength);
        way
    }
}

/// A goal draws a party by its worth, its nearness, and how nearly the party would make it enough.
fn appeal(goal: &Goal, strength: i32, distance: i32) -> i64 {
    let readiness = (i64::from(goal.pledged + strength) * 100 / i64::from(goal.need)).min(100);
    i64::from(goal.worth) * (readiness + 10).pow(2) / i64::from(distance + 2)
}

/// Takes the weakest party that is enough alone, or else the strongest until they are, or else none.
fn gather(parties: &mut [Option<Party>], places: &[usize], need: i32) -> Vec<Party> {
    let strength = |&place: &usize| Some((place, parties[place].as_ref()?.strength));
    let mut free: Vec<_> = places.iter().filter_map(strength).collect();
    if let Some(&enough) = free.iter().rfind(|&&(_, strength)| strength >= need) {
        free = vec![enough];
    }
    let mut total = 0;
    let last = free.iter().position(|&(_, strength)| {
        total += strength;
        total >= need
    });
    let chosen = free.iter().take(last.map_or(0, |last| last + 1));
    chosen
        .filter_map(|&(place, _)| parties[place].take())
        .collect()
}
