//! What an army does to the land while it waits: raids over the border, and pillage.

use super::planner::AiPlanner;
use crate::campaign::content::{Character, TalentKind};
use crate::campaign::rules::units;
use crate::campaign::state::{CommanderId, MilitaryOrder, ProvinceId};

/// A ruler with less greed than this never plunders.
const SCRUPLES: i32 = 20;
/// Land with this much unrest has little left to give.
const STRIPPED: i32 = 60;
/// Fewer troops would be fought off.
const MIN_PILLAGERS: usize = 12;

impl AiPlanner {
    pub fn plunder(&self, id: CommanderId, at: ProvinceId) -> Option<MilitaryOrder> {
        if self.character().greed < SCRUPLES || !self.settings.attacks || !self.has_troops(id) {
            return None;
        }
        let pillage = || {
            self.is_worth_pillaging(id, at)
                .then_some(MilitaryOrder::Pillage)
        };
        (self.raid_target(id, at).map(MilitaryOrder::Raid)).or_else(pillage)
    }

    /// The least guarded of a rival's provinces next door. Raiders who are caught must fight all who
    /// are there, and the greedy take more of a chance on that.
    fn raid_target(&self, id: CommanderId, at: ProvinceId) -> Option<ProvinceId> {
        let view = &self.view;
        if !view.talents(id).has(TalentKind::Pillager) {
            return None;
        }
        let daring = Character::scaled(2 * units::party_might(view, id), self.character().greed);
        let is_prey = |&next: &ProvinceId| {
            let owner = view[next].owner;
            self.is_rival(owner)
                && !self.is_at_peace_with(owner)
                && self.analysis.foes[next] <= daring
        };
        let prey = view.walks_from(at).filter(is_prey);
        prey.min_by_key(|&next| self.analysis.foes[next])
    }

    /// Land that it is unlikely to keep: where a rival's god is worshipped, and rivals lie all about.
    fn is_worth_pillaging(&self, id: CommanderId, at: ProvinceId) -> bool {
        let (view, land) = (&self.view, &self.view[at]);
        let is_rivals = |&next: &ProvinceId| self.is_rival(view[next].owner);
        let exposure =
            100 * land.neighbours().filter(is_rivals).count() / land.borders.len().max(1);
        !self.is_prized(at)
            && land.unrest < STRIPPED
            && view.candles_for(at, self.realm) < 0
            && view[id].troops().count() >= MIN_PILLAGERS
            && exposure as i32 + self.character().greed > Character::MAX
    }
}
