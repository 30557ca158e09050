//! The armies that are free to march, and where each can get to.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::planner::{AiPlanner, CommanderRole};
use crate::campaign::rules::{economy, military, units};
use crate::campaign::state::{Actor, CommanderId, ProvinceId, Rank};

/// Leaders with their troops, and the mages and priests who go with them.
pub(super) struct Party {
    pub at: ProvinceId,
    /// A leader first.
    pub members: Vec<CommanderId>,
    pub might: i32,
    /// The food that it needs.
    pub appetite: i32,
}

impl Party {
    pub fn absorb(&mut self, other: Self) {
        self.members.extend(other.members);
        self.might += other.might;
        self.appetite += other.appetite;
    }

    pub fn actors(&self) -> impl Iterator<Item = Actor> {
        self.members.iter().map(|&id| Actor { id, at: self.at })
    }
}

/// One party for each province, from the mightiest.
pub(super) fn united(parties: Vec<Party>) -> Vec<Party> {
    let mut united: Vec<Party> = Vec::new();
    for party in parties {
        match united.iter_mut().find(|other| other.at == party.at) {
            Some(other) => other.absorb(party),
            None => united.push(party),
        }
    }
    united.sort_by_key(|party| Reverse(party.might));
    united
}

impl AiPlanner {
    pub fn party_of(&self, Actor { id, at }: Actor) -> Party {
        Party {
            at,
            members: vec![id],
            might: units::party_might(&self.view, id),
            appetite: economy::food_for(&self.view, self.view[id].party()).total,
        }
    }

    /// One for each leader, from the mightiest. Mages and priests in the field go with the mightiest
    /// where they are.
    pub fn parties(&self) -> Vec<Party> {
        let mut idle = self.idle();
        idle.retain(|actor| {
            self.role(actor.id) != CommanderRole::Agent && self.view[actor.id].rank != Rank::God
        });
        let (leaders, others): (Vec<_>, Vec<_>) =
            (idle.into_iter()).partition(|actor| self.has_troops(actor.id));
        let mut parties: Vec<_> = leaders.into_iter().map(|it| self.party_of(it)).collect();
        parties.sort_by_key(|party| Reverse(party.might));
        let places = parties.iter().enumerate().rev();
        let mightiest: BTreeMap<_, _> = places.map(|(place, party)| (party.at, place)).collect();
        for actor in others {
            let is_afield = !self.view[actor.at].laboratory || !self.is_home(actor.at);
            let is_prophet = self.view[actor.id].rank == Rank::Prophet;
            let follows = is_prophet || is_afield && self.role(actor.id) != CommanderRole::Leader;
            if let Some(&place) = mightiest.get(&actor.at).filter(|_| follows) {
                parties[place].absorb(self.party_of(actor));
            }
        }
        parties
    }

    /// Where all of a party can be by the end of the month.
    pub fn reach(&self, party: &Party) -> BTreeSet<ProvinceId> {
        let reach = |actor| -> BTreeSet<_> {
            let provinces = military::reach(&self.view, actor, false);
            provinces.into_iter().chain([party.at]).collect()
        };
        let each = party.actors().map(reach);
        each.reduce(|shared, next| &shared & &next)
            .unwrap_or_default()
    }

    /// Has later decisions reckon with the party where it is going.
    pub fn note_march(&mut self, party: &Party, to: ProvinceId) {
        let analysis = &mut self.analysis;
        for (province, sign) in [(party.at, -1), (to, 1)] {
            analysis.own[province] += sign * party.might;
            analysis.appetite[province] += sign * party.appetite;
        }
    }

    /// Whether there would be food there for the party as well as for those who are there already.
    pub fn can_feed(&self, party: &Party, province: ProvinceId) -> bool {
        let newcomers = party.appetite * i32::from(province != party.at);
        let needed = self.analysis.appetite[province] + newcomers;
        // So slight a shortage starves few.
        party.appetite == 0
            || needed * 9 / 10 <= economy::supplies(&self.view, province, self.realm).total
    }
}
