//! The provinces worth sending an army to, and the might that each takes.

use std::collections::BTreeMap;

use super::planner::AiPlanner;
use crate::campaign::content::{Character, Ground};
use crate::campaign::rules::{military, religion};
use crate::campaign::state::{ProvinceId, RealmId, Sight};

/// After this turn a ruler accepts worse odds each month, so that no war stands still for ever.
const PATIENCE: u32 = 24;
const WORST_ODDS: i32 = 125;
/// No attack is made with less, in case the province hides something.
const MIN_FORCE: i32 = 140;
/// A siege that would take more months than this asks for help.
const LONG_SIEGE: i32 = 3;
/// The pull of thrones grows until this turn, since land pays best early and settles no long war.
const THRONES_BECKON: u32 = 50;
/// The worth of a throne while some realm is within its levels of winning.
const DECISIVE: i32 = 150;
/// Until this turn a throne's independent guards cost more than it brings, and it has this percentage
/// of its worth.
const LAND_FIRST: u32 = 15;
const EARLY_THRONE: i32 = 25;
/// The worth of a province that a fort can draw resources from.
const HINTERLAND: i32 = 40;
/// The worth of meeting an army in a plain province.
const INTERCEPTION: i32 = 40;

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
    /// The might that has been sent, or is on its way.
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
        let mut goals: Goals = seen.filter_map(|id| Some((id, self.goal(id)?))).collect();
        if self.settings.intercepts {
            goals.extend(
                self.view
                    .province_ids()
                    .filter_map(|id| self.interception(id)),
            );
        }
        goals
    }

    /// Where the army in a rival's province is likeliest to attack. Marches among friends come first,
    /// so an army that is sent there is waiting when it comes.
    fn interception(&self, camp: ProvinceId) -> Option<(ProvinceId, Goal)> {
        let (view, analysis) = (&self.view, &self.analysis);
        let army = Some(analysis.marchers[camp]).filter(|&army| army >= 2 * MIN_FORCE)?;
        let is_prey = |&id: &ProvinceId| self.is_home(id) && analysis.own[id] * 4 / 3 <= army;
        let lure = |&id: &ProvinceId| {
            let is_near_throne = view[id]
                .neighbours()
                .any(|next| view[next].throne.is_some());
            let lures = [
                (view[id].throne.is_some(), 50),
                (view[id].fort.is_some(), 20),
                (is_near_throne, 8),
                (view[id].ground.has(Ground::Farm), 4),
            ];
            let applying = lures.into_iter().filter(|&(applies, _)| applies);
            applying.map(|(_, lure)| lure).sum::<i32>()
        };
        let target = view.walks_from(camp).filter(is_prey).max_by_key(lure)?;
        let militia = military::militia_might(view, target, view[target].defence);
        let goal = Goal {
            aim: GoalKind::Guard,
            worth: INTERCEPTION + 2 * lure(&target),
            need: (army - militia).max(MIN_FORCE),
            pledged: 0,
        };
        Some((target, goal))
    }

    fn goal(&self, id: ProvinceId) -> Option<Goal> {
        let (land, analysis) = (&self.view[id], &self.analysis);
        let (aim, worth, need) = match (self.is_friend(land.owner), self.is_friend(land.holder())) {
            (false, false) if !self.settings.attacks => return None,
            (false, _) if self.gods_conquests.contains(&id) => return None,
            (false, _) if self.is_at_peace_with(land.owner) => return None,
            (false, _) => (GoalKind::Conquer, self.worth(id), self.force_to_take(id)),
            (true, false) => (
                GoalKind::Besiege,
                2 * self.worth(id),
                self.force_to_besiege(id),
            ),
            (true, true) => {
                if !self.is_prized(id) {
                    return None;
                }
                let militia = military::militia_might(&self.view, id, land.defence);
                let need = Some(analysis.threat[id] - militia).filter(|&need| need >= MIN_FORCE)?;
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
        let pull = 12 + 2 * view.turn.min(THRONES_BECKON) as i32;
        let pull = Character::scaled(pull, self.character().ambition);
        let reasons = [
            (true, 10 + pull / (self.analysis.to_throne[id] + 1)),
            (land.ground.has(Ground::Farm), 8),
            (land.ground.any([Ground::Waste, Ground::Swamp]), -4),
            (is_rivals, 8 + (self.analysis.foes[id] / 50).min(30)),
            (land.throne.is_some(), self.throne_worth(id)),
            (land.fort.is_some(), 20),
            (is_own_fort(id), 40),
            (view[land.holder()].capital == Some(id), 30),
            (land.neighbours().any(is_own_fort), HINTERLAND),
        ];
        let applying = reasons.into_iter().filter(|&(applies, _)| applies);
        applying.map(|(_, worth)| worth).sum()
    }

    fn throne_worth(&self, id: ProvinceId) -> i32 {
        let (view, needed) = (&self.view, self.view.religion.thrones_to_win);
        let Some(level) = view.throne_at(id).map(|throne| throne.level) else {
            return 0;
        };
        let with_one_more = |realm| religion::throne_points(view, realm).total + level;
        // Its own thrones matter to every rival, and any other to itself and to the holder.
        let contenders = [self.realm, view[id].holder()];
        let is_decisive = needed > 0
            && view.players().any(|realm| {
                (contenders.contains(&realm) || self.is_friend(view[id].holder()))
                    && with_one_more(realm) >= needed
            });
        let worth = Character::scaled(25 + 15 * level, self.character().ambition);
        let worth = worth * self.settings.for_thrones / 100 + DECISIVE * i32::from(is_decisive);
        if view[id].owner == RealmId::INDEPENDENTS && view.turn < LAND_FIRST {
            worth * EARLY_THRONE / 100
        } else {
            worth
        }
    }

    /// The might that it brings against so much of a rival's.
    pub fn force_against(&self, might: i32) -> i32 {
        let impatience = self.view.turn.saturating_sub(PATIENCE).min(100) as i32;
        let usual = self.settings.odds_against_rivals;
        might / 10 * (usual - impatience).max(WORST_ODDS.min(usual)) / 10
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
