//! Putting troops under the best leaders, and sending the other leaders back for more.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::planner::{AiPlanner, CommanderRole, leadership};
use crate::battle::Stat;
use crate::campaign::rules::military::ArmyCommand;
use crate::campaign::rules::units::{self, Post};
use crate::campaign::state::{Actor, CommanderId, Order, ProvinceId, Rank, Soldier};

/// Fewer troops than this are not worth a leader's journey.
const HANDFUL: usize = 8;
/// Troops of this much might are worth a new leader, or a mage's time.
const WORTH_A_LEADER: i32 = 70;
/// So many mages a month leave a laboratory to lead the summoned.
const MAX_NEW_MASTERS: usize = 3;
const PROVINCES_PER_LEADER: usize = 6;

impl AiPlanner {
    pub fn assign_troops(&mut self) {
        let leaders = self.idle_of(CommanderRole::Leader).into_iter();
        let camps: BTreeSet<_> = leaders.map(|actor| actor.at).collect();
        for camp in camps {
            self.regroup(camp);
        }
        for id in self.analysis.home.clone() {
            self.lead_the_summoned(id);
        }
    }

    /// Gives mages the magic beings and the dead that no leader there would take.
    fn lead_the_summoned(&mut self, camp: ProvinceId) {
        for _ in 0..MAX_NEW_MASTERS {
            let view = &self.view;
            let mut summoned: Vec<_> = self.unled(camp).iter().map(|one| &one.kind).collect();
            summoned.retain(|kind| view.rules[kind].unit.led_by() != Stat::Leadership);
            summoned.sort();
            let would_lead = |id| {
                let kinds = summoned.chunk_by(|one, other| one == other);
                let mights = kinds.map(|alike| {
                    let count = units::room_for(view, id, alike[0]).min(alike.len());
                    view.rules.might(alike[0]) * count as i32
                });
                (mights.max().unwrap_or(0), id)
            };
            let mages = self
                .idle_in(camp)
                .into_iter()
                .filter(|&id| self.role(id) == CommanderRole::Mage && view[id].rank != Rank::God);
            match mages.map(would_lead).max() {
                Some((might, id)) if might >= WORTH_A_LEADER => self.take_troops(id, camp),
                _ => return,
            }
        }
    }

    fn regroup(&mut self, camp: ProvinceId) {
        let view = &self.view;
        let present = view.commanders_of(self.realm, camp);
        let mut leaders: Vec<_> = present
            .filter(|&id| !view.is_mercenary(id) && !view[id].is_hidden)
            .filter(|&id| self.role(id) == CommanderRole::Leader || self.has_troops(id))
            .collect();
        leaders.sort_by_key(|&id| {
            let unit = &view.rules[&view[id].body.kind].unit;
            let is_ready = self.is_free(id) && self.role(id) == CommanderRole::Leader;
            Reverse((is_ready, view[id].rank == Rank::Prophet, leadership(unit)))
        });
        for &id in leaders.iter().skip(1) {
            self.disband(id, camp);
        }
        for id in leaders {
            self.take_troops(id, camp);
        }
    }

    /// Leaves all of a commander's troops in the garrison.
    fn disband(&mut self, id: CommanderId, camp: ProvinceId) {
        for squad in (0..self.view[id].squads.len()).rev() {
            let soldiers = &self.view[id].squads[squad].soldiers;
            let kinds: BTreeSet<_> = soldiers.iter().map(|one| one.kind.clone()).collect();
            let count = soldiers.len();
            for kind in kinds {
                self.arrange(ArmyCommand::Transfer {
                    from: Post::Squad(id, squad),
                    to: Post::Garrison(camp),
                    kind,
                    count,
                });
            }
        }
    }

    pub fn take_troops(&mut self, id: CommanderId, camp: ProvinceId) {
        if !self.unled(camp).is_empty() {
            self.arrange(ArmyCommand::TakeTroops(id));
        }
    }

    pub fn unled(&self, province: ProvinceId) -> &[Soldier] {
        let garrison = self.view[province].garrisons.get(&self.realm);
        garrison.map_or(&[], Vec::as_slice)
    }

    /// Sends each leader with no troops to where some wait, or else to a fort, and notes where a
    /// leader is still wanted.
    pub fn fetch_troops(&mut self) {
        let stays = |(actor, role): (Actor, CommanderRole)| {
            let is_staying = self.view[actor.id].order == Order::Defend;
            let is_waiting = role == CommanderRole::Leader && is_staying && !self.is_free(actor.id);
            (is_waiting && self.unled(actor.at).is_empty()).then_some(actor.at)
        };
        let mut served: BTreeSet<_> = self.everyone().filter_map(stays).collect();
        for actor in self.idle_of(CommanderRole::Leader) {
            let is_wanting = |planner: &Self, id: ProvinceId| {
                let can_lead =
                    |one: &Soldier| units::room_for(&planner.view, actor.id, &one.kind) > 0;
                let has_troops = planner.unled(id).get(HANDFUL).is_some_and(can_lead);
                (has_troops || planner.view[id].fort.is_some()) && !served.contains(&id)
            };
            let has_fort = |planner: &Self, id: ProvinceId| planner.view[id].fort.is_some();
            let camp = self.send_toward(actor, Order::Defend, is_wanting);
            served.extend(camp.or_else(|| self.send_toward(actor, Order::Defend, has_fort)));
        }
        let (home, forts) = (&self.analysis.home, &self.analysis.forts);
        let due = self.settings.spare_leaders + forts.len() + home.len() / PROVINCES_PER_LEADER;
        let is_short = self.count(CommanderRole::Leader) < due;
        for &id in home.iter().filter(|id| !served.contains(id)) {
            let is_mortal = |one: &&Soldier| {
                let led_by = self.view.rules[&one.kind].unit.led_by();
                led_by == Stat::Leadership || self.can_lead(&one.kind)
            };
            let waiting = self.unled(id).iter().filter(is_mortal);
            let might: i32 = waiting
                .map(|one| units::soldier_might(&self.view, one))
                .sum();
            if self.view[id].fort.is_some() && is_short || might >= 3 * WORTH_A_LEADER / 2 {
                self.vacancies.insert((id, CommanderRole::Leader));
            }
        }
    }
}
