//! Trial battles, for the decisions that are too close or too dear to leave to a sum of mights.

use std::cmp::Reverse;

use super::analysis::likely_defence;
use super::planner::{AiPlanner, leadership};
use crate::battle::{self, Commander, Level, Side, Squad, UnitEnd, generate};
use crate::campaign::rules::{military, units};
use crate::campaign::state::{CommanderId, ProvinceId};

/// With this much might against every hundred of the enemy's, an attack needs no trial.
const SURE_ODDS: i32 = 190;
/// The same for a storm, since a gate lets in few at a time.
const SURE_STORM: i32 = 300;
/// A trial is against this percentage of the enemies who are seen, whose count may be short.
const MARGIN: u32 = 112;
const GODS_MARGIN: u32 = 135;
const GODS_TRIALS: u64 = 3;

impl AiPlanner {
    pub fn would_win(&self, army: &[CommanderId], might: i32, field: ProvinceId) -> bool {
        let trials = self.settings.trials;
        trials == 0
            || might >= self.analysis.foes[field] / 10 * SURE_ODDS / 10
            || self.wins_all(&self.trial_level(army, field, MARGIN), trials)
    }

    pub fn would_storm(&self, army: &[CommanderId], might: i32, fort: ProvinceId) -> bool {
        let storm = || Level {
            fort: true,
            ..self.trial_level(army, fort, MARGIN)
        };
        might >= self.analysis.foes[fort] / 10 * SURE_STORM / 10
            || !army.is_empty() && self.wins_all(&storm(), self.settings.trials.max(1))
    }

    /// Whether a god who fights alone wins every trial with two thirds of its hit points left.
    pub fn would_prevail_alone(&self, god: CommanderId, field: ProvinceId) -> bool {
        let mut level = self.trial_level(&[god], field, GODS_MARGIN);
        for commander in &mut level.attacker.commanders {
            (commander.at, commander.order) = (None, Some(battle::CommanderOrder::Attack));
            commander.script.clear();
        }
        let setup = military::battle_setup(&self.view, &level);
        let hp = units::commander_profile(&self.view, god).max_hp();
        self.trial_seeds(GODS_TRIALS).all(|seed| {
            let fates = battle::fight_for_fates(&setup, seed);
            let mut ours = fates.units.iter();
            let god = ours.find(|fate| fate.party.side == Side::Attacker);
            let is_whole = god
                .is_some_and(|fate| fate.end == UnitEnd::Standing && fate.lasting.wounds * 3 <= hp);
            fates.winner == Side::Attacker && is_whole
        })
    }

    fn wins_all(&self, level: &Level, trials: u64) -> bool {
        let setup = military::battle_setup(&self.view, level);
        (self.trial_seeds(trials)).all(|seed| battle::fight(&setup, seed).winner == Side::Attacker)
    }

    /// New ones each month, so that one unlucky trial does not hold an army back for ever.
    fn trial_seeds(&self, trials: u64) -> impl Iterator<Item = u64> {
        let first = u64::from(self.view.turn) * 100;
        first..first + trials
    }

    /// The army as it would be drilled, against a guess at all who are in the province: as learned as
    /// this realm, and drilled the same way.
    fn trial_level(&self, army: &[CommanderId], field: ProvinceId, percent: u32) -> Level {
        let (view, mut level) = (&self.view, self.drilled(army, field));
        let enemy = &mut level.defender;
        (enemy.commanders, enemy.squads) = self.likely_enemies(field, percent);
        if self.is_rival(view[field].owner) {
            enemy.province_defence = likely_defence(view, field);
        }
        if self.is_rival(view[field].owner) || self.is_rival(view[field].holder()) {
            enemy.research.clone_from(&view[self.realm].research);
            generate::script(enemy, &view.rules.roster, view.turn.into());
        }
        level
    }

    /// A ruler cannot tell commanders from troops. Those with magic are taken for commanders, and so
    /// is one of the kind that leads best.
    fn likely_enemies(&self, field: ProvinceId, percent: u32) -> (Vec<Commander>, Vec<Squad>) {
        let view = &self.view;
        let garrisons = view[field].garrisons.iter();
        let hostile = garrisons.filter(|&(&owner, _)| !self.is_friend(owner));
        let mut kinds: Vec<_> = hostile
            .flat_map(|(_, troops)| troops.chunk_by(|one, other| one.kind == other.kind))
            .map(|alike| (&alike[0].kind, (alike.len() as u32 * percent + 50) / 100))
            .collect();
        kinds.sort_by_key(|&(kind, count)| (Reverse(leadership(&view.rules[kind].unit)), count));
        let (mut commanders, mut squads) = (Vec::new(), Vec::new());
        for (place, (kind, count)) in kinds.into_iter().enumerate() {
            let is_caster = !view.rules[kind].unit.paths.is_empty();
            let leaders = if is_caster {
                count
            } else {
                u32::from(place == 0)
            };
            commanders.extend(vec![military::warlord(kind); leaders as usize]);
            squads.extend((count > leaders).then(|| Squad {
                unit: kind.to_string(),
                count: count - leaders,
                ..Squad::default()
            }));
        }
        if let Some(leader) = commanders.first_mut() {
            leader.squads = squads
                .drain(..squads.len().min(Commander::MAX_SQUADS))
                .collect();
        }
        (commanders, squads)
    }
}
