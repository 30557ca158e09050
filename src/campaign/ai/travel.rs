//! Looking outwards from a party for somewhere to go, and sending it there.

use std::collections::{BTreeMap, BTreeSet};

use super::planner::AiPlanner;
use crate::campaign::rules::military::{March, Voyage};
use crate::campaign::rules::units::{self, MoveAbility};
use crate::campaign::state::{Actor, CommanderId, MilitaryOrder, Order, ProvinceId};

/// Nobody is sent further than this many provinces on an everyday task.
const MAX_TRIP: i32 = 8;

#[derive(Clone, Copy)]
pub(super) struct Step {
    pub province: ProvinceId,
    pub distance: i32,
    /// The place in [`Routes`] of the step before.
    from: usize,
}

/// The provinces that a party can get to, from the nearest. The first is where it stands.
pub(super) struct Routes {
    steps: Vec<Step>,
    /// By its landing, each step that is made by ship.
    voyages: BTreeMap<ProvinceId, Voyage>,
}

impl Routes {
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        self.steps.iter().copied()
    }

    /// Without the start.
    pub fn way_to(&self, end: Step) -> Vec<ProvinceId> {
        let back = std::iter::successors(Some(end), |step| Some(self.steps[step.from]));
        let back = back.take(end.distance as usize);
        let mut way = Vec::new();
        for step in back {
            match self.voyages.get(&step.province) {
                Some(voyage) => way.extend(voyage.iter().rev()),
                None => way.push(step.province),
            }
        }
        way.reverse();
        way
    }
}

impl AiPlanner {
    /// Walks and sails outwards through friendly land, or any land if sneaking, until `is_enough`.
    pub fn explore(
        &self,
        at: ProvinceId,
        party: &[CommanderId],
        is_sneaking: bool,
        mut is_enough: impl FnMut(Step) -> bool,
    ) -> Routes {
        let view = &self.view;
        let march = |&id| March::of(view, Actor { id, at }, is_sneaking);
        let marches: Result<Vec<_>, _> = party.iter().map(march).collect();
        let mut steps = vec![Step {
            province: at,
            distance: 0,
            from: 0,
        }];
        let (mut seen, mut voyages) = (BTreeSet::from([at]), BTreeMap::new());
        for from in 0.. {
            let Some(&step) = steps.get(from) else { break };
            if is_enough(step) {
                steps.truncate(from + 1);
                break;
            }
            let is_passable = is_sneaking || self.is_friend(view[step.province].owner);
            let Some(marches) = marches.as_ref().ok().filter(|_| is_passable) else {
                continue;
            };
            for &border in &view[step.province].borders {
                let is_open = || {
                    marches
                        .iter()
                        .all(|march| march.can_cross(step.province, border))
                };
                if !seen.contains(&border.to) && is_open() {
                    seen.insert(border.to);
                    steps.push(Step {
                        province: border.to,
                        distance: step.distance + 1,
                        from,
                    });
                }
            }
            let each = marches.iter().map(|march| march.voyages(step.province));
            for voyage in each.min_by_key(Vec::len).unwrap_or_default() {
                if let Some(&province) = voyage.last().filter(|&&shore| seen.insert(shore)) {
                    voyages.insert(province, voyage);
                    steps.push(Step {
                        province,
                        distance: step.distance + 1,
                        from,
                    });
                }
            }
        }
        Routes { steps, voyages }
    }

    /// The way to the nearest province that will do. It is empty if the commander is there.
    pub fn way_to_nearest(
        &self,
        actor: Actor,
        is_sneaking: bool,
        will_do: impl Fn(ProvinceId) -> bool,
    ) -> Option<Vec<ProvinceId>> {
        self.way_within(MAX_TRIP, actor, is_sneaking, will_do)
    }

    /// The same, for a task that is worth a trip of so many provinces.
    pub fn way_within(
        &self,
        max_trip: i32,
        actor: Actor,
        is_sneaking: bool,
        will_do: impl Fn(ProvinceId) -> bool,
    ) -> Option<Vec<ProvinceId>> {
        if will_do(actor.at) {
            return Some(Vec::new());
        }
        let is_enough = |step: Step| step.distance > max_trip || will_do(step.province);
        let routes = self.explore(actor.at, &[actor.id], is_sneaking, is_enough);
        let end = routes.steps().last().filter(|end| will_do(end.province))?;
        Some(routes.way_to(end))
    }

    /// Sends a commander along a way, or gives it its work if the way is empty.
    pub fn dispatch(&mut self, id: CommanderId, mut way: Vec<ProvinceId>, work: Order) -> bool {
        // A voyage that was cut short of its landing is not begun.
        while way.last().is_some_and(|&end| self.view[end].is_sea()) && !self.can_dive(id) {
            way.pop();
        }
        if way.is_empty() {
            self.order(id, work)
        } else {
            self.order(id, Order::Military(MilitaryOrder::Move(way)))
        }
    }

    fn can_dive(&self, id: CommanderId) -> bool {
        let mut mobilities = units::party_mobilities(&self.view, id).into_iter();
        mobilities.all(|mobility| mobility.has(MoveAbility::Dives))
    }

    /// Has a commander do its work in the nearest of the realm's provinces that will do, and says which.
    pub fn send_toward(
        &mut self,
        actor: Actor,
        work: Order,
        will_do: impl Fn(&Self, ProvinceId) -> bool,
    ) -> Option<ProvinceId> {
        let will_do = |id: ProvinceId| self.is_home(id) && will_do(self, id);
        let way = self.way_to_nearest(actor, false, will_do)?;
        let end = way.last().copied().unwrap_or(actor.at);
        self.dispatch(actor.id, way, work).then_some(end)
    }

    /// Of these commanders, the one with the shortest way to a province, and that way.
    pub fn nearest_to(
        &self,
        province: ProvinceId,
        candidates: impl IntoIterator<Item = Actor>,
    ) -> Option<(Actor, Vec<ProvinceId>)> {
        /// Only the few who are nearest as the crow flies are worth a search.
        const SHORTLIST: usize = 3;
        let (x, y) = self.view[province].at;
        let mut candidates: Vec<_> = candidates.into_iter().collect();
        candidates.sort_by_key(|actor| {
            let (from_x, from_y) = self.view[actor.at].at;
            u64::from(x.abs_diff(from_x)) + u64::from(y.abs_diff(from_y))
        });
        let way = |actor| {
            Some((
                actor,
                self.way_to_nearest(actor, false, |id| id == province)?,
            ))
        };
        let ways = candidates.into_iter().take(SHORTLIST).filter_map(way);
        ways.min_by_key(|(_, way)| way.len())
    }
}
