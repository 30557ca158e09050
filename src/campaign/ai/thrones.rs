//! Claiming the thrones that the armies have taken.

use super::planner::AiPlanner;
use crate::battle::magic::Path;
use crate::campaign::rules::religion;
use crate::campaign::state::{Actor, Order, ProvinceId, Rank, ReligiousOrder};

/// The priest's level that can claim a throne.
const HIGH_PRIEST: u8 = 3;

impl AiPlanner {
    pub fn claim_thrones(&mut self) {
        let view = &self.view;
        let is_unclaimed =
            |&id: &ProvinceId| view[id].throne.is_some() && view.claimant(id).is_none();
        let home = self.analysis.home.iter().copied();
        let mut thrones: Vec<_> = home.filter(is_unclaimed).collect();
        let levels = thrones.iter().filter_map(|&id| view.throne_at(id));
        let levels: i32 = levels.map(|throne| throne.level).sum();
        let missing =
            view.religion.thrones_to_win - religion::throne_points(view, self.realm).total;
        let would_win = view.religion.thrones_to_win > 0 && levels >= missing;
        while let Some((actor, way)) = self.shortest_errand(&thrones, would_win) {
            let throne = way.last().copied().unwrap_or(actor.at);
            thrones.retain(|&other| other != throne);
            self.dispatch(actor.id, way, Order::Religious(ReligiousOrder::ClaimThrone));
        }
    }

    /// Of all who could claim one of these thrones, the one with the shortest way, and that way.
    /// Few can claim, so no way is too long.
    fn shortest_errand(
        &self,
        thrones: &[ProvinceId],
        would_win: bool,
    ) -> Option<(Actor, Vec<ProvinceId>)> {
        let errand = |actor: Actor| {
            // A god takes no risk for a throne, unless the war can be won by it.
            let may_claim = |throne: ProvinceId| match self.view[actor.id].rank {
                Rank::God => would_win || self.is_far_from_rivals(throne),
                _ => self.view[actor.id].paths[Path::Holy] >= HIGH_PRIEST,
            };
            if !thrones.iter().copied().any(may_claim) {
                return None;
            }
            let will_do = |id| thrones.contains(&id) && may_claim(id);
            Some((actor, self.way_within(i32::MAX, actor, false, will_do)?))
        };
        let errands = self.idle().into_iter().filter_map(errand);
        errands.min_by_key(|(_, way)| way.len())
    }

    fn is_far_from_rivals(&self, province: ProvinceId) -> bool {
        let mut around = self.view[province].neighbours();
        self.is_sanctuary(province) && around.all(|next| !self.is_rival(self.view[next].owner))
    }
}
