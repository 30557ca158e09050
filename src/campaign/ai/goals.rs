//! The provinces worth sending an army to, and the strength that each takes.

use std::collections::BTreeMap;

use super::analysis::militia;
use super::planner::AiPlanner;
use crate::campaign::content::Ground;
use crate::campaign::rules::military;
use crate::campaign::state::{ProvinceId, RealmId, Sight};

/// After this turn a ruler accepts worse odds each month, so that no war stands still for ever.
const PATIENCE: u32 = 24;
const WORST_ODDS: i32 = 105;
/// No attack is made with less, in case the province hides something.
const MIN_FORCE: i32 = 100;
/// A siege that would take more months than this asks for help.
const LONG_SIEGE: i32 = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum GoalKind {
    Conquer,
    Besiege,
    Guard,
}

pub(super) struct Goal {
    pub aim: GoalKind,
    pub worth: i32,
    pub need: i32,
    /// The strength that has been sent, or is on its way.
    pub pledged: i32,
}

pub(super) type Goals = BTreeMap<ProvinceId, Goal>;

impl Goal {
    /// Cheap gains come before dear ones of a little more worth.
    pub fn urgency(&self) -> i32 {
        self.worth * 1000 / (self.need.isqrt() + 10)
    }
}

impl AiPlanner {
    pub fn goals(&self) -> Goals {
        let seen = self.view.province_ids();
        let seen = seen.filter(|&id| self.view.sight(id) >= Sight::Bordering);
        seen.filter_map(|id| Some((id, self.goal(id)?))).collect()
    }

    fn goal(&self, id: ProvinceId) -> Option<Goal> {
        let (land, analysis) = (&self.view[id], &self.analysis);
        let (aim, worth, need) = match (self.is_friend(land.owner), self.is_friend(land.holder())) {
            (false, false) if !self.settings.attacks || self.is_at_peace_with(land.owner) => {
                return None;
            }
            (false, _) => (GoalKind::Conquer, self.worth(id), self.force_to_take(id)),
            (true, false) => (
                GoalKind::Besiege,
                2 * self.worth(id),
                self.force_to_besiege(id),
            ),
            (true, true) => {
                let need = analysis.threat[id] - militia(land.defence);
                if !self.is_prized(id) || need < MIN_FORCE {
                    return None;
                }
                (GoalKind::Guard, self.worth(id) / 3, need)
            }
        };
        Some(Goal {
            aim,
            worth,
            need: need.max(MIN_FORCE),
            pledged: 0,
        })
    }

    fn worth(&self, id: ProvinceId) -> i32 {
        let (view, land) = (&self.view, &self.view[id]);
        let is_rivals = self.is_rival(land.owner);
        let is_own_fort =
            |next: ProvinceId| view[next].fort.is_some() && self.is_friend(view[next].holder());
        let reasons = [
            (true, 10 + 12 / (self.analysis.to_throne[id] + 1)),
            (land.ground.has(Ground::Farm), 4),
            (is_rivals, 8 + (self.analysis.foes[id] / 50).min(30)),
            (land.throne.is_some(), 40),
            (land.fort.is_some(), 20),
            (is_own_fort(id), 40),
            (view[land.holder()].capital == Some(id), 30),
            // A fort draws resources from its neighbours.
            (land.neighbours().any(is_own_fort), 14),
        ];
        let applying = reasons.into_iter().filter(|&(applies, _)| applies);
        applying.map(|(_, worth)| worth).sum()
    }

    /// The strength that it brings against so much of a rival's.
    pub fn force_against(&self, strength: i32) -> i32 {
        let impatience = self.view.turn.saturating_sub(PATIENCE).min(100) as i32;
        let odds = (self.settings.odds_against_rivals - impatience).max(WORST_ODDS);
        strength / 10 * odds / 10
    }

    fn force_to_take(&self, id: ProvinceId) -> i32 {
        let (foes, threat) = (self.analysis.foes[id], self.analysis.threat[id]);
        if self.view[id].owner == RealmId::INDEPENDENTS {
            (foes / 10 * self.settings.odds_against_independents / 10).max(threat / 2)
        } else {
            self.force_against(foes + threat / 3)
        }
    }

    fn force_to_besiege(&self, id: ProvinceId) -> i32 {
        let to_hold = self.force_against(self.analysis.foes[id].max(self.analysis.threat[id]));
        let progress = military::siege_damage(&self.view, id).total
            - military::siege_repair(&self.view, id).total;
        if military::wall(&self.view, id).total > progress * LONG_SIEGE {
            to_hold.max(self.analysis.own[id] * 3 / 2)
        } else {
            to_hold
        }
    }
}
