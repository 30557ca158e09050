//! How near each team is to winning by its thrones.

use std::cmp::Reverse;

use crate::campaign::rules::religion;
use crate::campaign::state::{Campaign, ProvinceId, RealmId};

/// A team in the race, as far as the game or the view that it was read from tells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contender {
    /// The one that speaks for the team.
    pub realm: RealmId,
    /// The levels that it has claimed, which all the world knows.
    pub points: i32,
    /// The levels of the thrones that it is seen to hold, and has yet to claim.
    pub unclaimed: i32,
    /// The thrones of which any one more would win it the game. A team with no claim is counted
    /// only for a throne that it holds, or a single great throne would put everyone on the brink.
    pub winning_claims: Vec<ProvinceId>,
    /// Whether it already holds all the thrones that it needs.
    pub holds_enough: bool,
}

impl Contender {
    pub fn is_about_to_win(&self) -> bool {
        self.holds_enough || !self.winning_claims.is_empty()
    }
}

/// Every team that is still in the war, from the nearest to winning.
pub fn throne_race(campaign: &Campaign) -> Vec<Contender> {
    let mut race: Vec<_> = (campaign.speakers())
        .map(|realm| contender(campaign, realm))
        .collect();
    race.sort_by_key(|one| Reverse((one.holds_enough, one.points, one.unclaimed)));
    race
}

fn contender(campaign: &Campaign, realm: RealmId) -> Contender {
    let needed = campaign.religion.thrones_to_win;
    let points = religion::throne_points(campaign, realm).total;
    let is_ours = |other| campaign.are_friends(other, realm);
    let (mut unclaimed, mut winning_claims) = (0, Vec::new());
    for province in campaign.province_ids() {
        let throne = campaign.throne_at(province);
        let Some(throne) = throne.filter(|_| !campaign.claimant(province).is_some_and(is_ours))
        else {
            continue;
        };
        let is_held = is_ours(campaign[province].holder());
        unclaimed += throne.level * i32::from(is_held);
        if needed > 0 && points + throne.level >= needed && (is_held || points > 0) {
            winning_claims.push(province);
        }
    }
    Contender {
        realm,
        points,
        unclaimed,
        winning_claims,
        holds_enough: needed > 0 && points + unclaimed >= needed,
    }
}
