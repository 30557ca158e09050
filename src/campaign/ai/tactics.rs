//! Readying an army: its mages and priests, their gems, and everyone's place in the line.

use std::cmp::Reverse;

use super::parties::Party;
use super::planner::{AiPlanner, CommanderRole};
use crate::battle::magic::Path;
use crate::battle::{Ability, Level, generate};
use crate::campaign::rules::military::{self, ArmyCommand};
use crate::campaign::state::{Actor, CommanderId, ProvinceId, Rank, Script, Soldier, Tactics};

/// So many sacred troops are worth a priest.
const CONGREGATION: usize = 6;
const BATTLE_GEMS: u8 = 2;
/// No gems are handed out of a smaller store.
const GEM_RESERVE: i32 = 12;

impl AiPlanner {
    /// Adds casters to a party that is leaving a laboratory, if they can keep up with it.
    pub fn join_escorts(&mut self, party: &mut Party, to: ProvinceId) {
        let (view, at) = (&self.view, party.at);
        let mut spare = self.idle_in(at);
        spare.retain(|&id| {
            view[id].rank != Rank::God && !self.has_troops(id) && !party.members.contains(&id)
        });
        if !view[at].laboratory || spare.is_empty() {
            return;
        }
        let troops = || party.members.iter().flat_map(|&id| view[id].troops());
        let is_sacred = |one: &&Soldier| view.rules[&one.kind].unit.has(Ability::Sacred);
        let is_priest = |&id: &CommanderId| view[id].paths[Path::Holy] > 0;
        let wants_priest = troops().filter(is_sacred).count() >= CONGREGATION
            && !party.members.iter().any(is_priest);
        let (mut mages, others): (Vec<_>, Vec<_>) = spare
            .into_iter()
            .partition(|&id| self.role(id) == CommanderRole::Mage);
        mages.sort_by_key(|&id| Reverse(self.best_path(id).map(|(_, level)| level)));
        let is_worth_mages = self.analysis.is_at_war || view.turn > 12;
        let wanted = party.might / self.settings.might_per_mage * i32::from(is_worth_mages);
        mages.truncate(wanted as usize);
        let priest = others
            .into_iter()
            .find(|&id| wants_priest && self.role(id) == CommanderRole::Priest);
        for id in mages.into_iter().chain(priest) {
            // Summoned beings often follow nobody else.
            self.take_troops(id, at);
            let actor = Actor { id, at };
            if to == at || military::reach(&self.view, actor, false).contains(&to) {
                self.outfit(id);
                party.absorb(self.party_of(actor));
            }
        }
    }

    fn outfit(&mut self, id: CommanderId) {
        let Some((path, _)) = self.best_path(id).filter(|_| self.settings.is_learned) else {
            return;
        };
        if self.view[self.realm].gems_of(path) >= GEM_RESERVE {
            self.arrange(ArmyCommand::Gems(id, path, BATTLE_GEMS));
        }
    }

    /// These commanders attacking a province, scripted and placed afresh.
    pub fn drilled(&self, army: &[CommanderId], field: ProvinceId) -> Level {
        let mut level = military::party_level(&self.view, army, field);
        for commander in &mut level.attacker.commanders {
            commander.at = None;
            (commander.squads.iter_mut()).for_each(|squad| squad.at = None);
        }
        let (roster, seed) = (&self.view.rules.roster, self.view.turn.into());
        generate::script(&mut level.attacker, roster, seed);
        level
    }

    /// Scripts and places these commanders and their squads as one army.
    pub fn drill(&mut self, army: &[CommanderId], field: ProvinceId) {
        if !self.settings.drills || army.is_empty() {
            return;
        }
        let planned = self.drilled(army, field).attacker;
        for (&id, commander) in army.iter().zip(planned.commanders) {
            for (place, squad) in commander.squads.iter().enumerate() {
                let tactics = Tactics {
                    at: squad.at,
                    formation: squad.formation,
                    order: squad.order,
                    target: squad.target,
                };
                self.arrange(ArmyCommand::Tactics(id, place, tactics));
            }
            let script = Script {
                at: commander.at,
                steps: commander.script,
                then: commander.order,
                ..Script::default()
            };
            self.arrange(ArmyCommand::Script(id, script));
        }
    }
}
