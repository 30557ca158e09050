//! What a ruler knows of other realms, and of its allies' commanders.

use super::*;
use crate::battle::magic::Paths;
use crate::campaign::faith::{Cult, God};

impl Campaign {
    pub(super) fn realm_seen_by(&self, id: RealmId, viewer: RealmId, sights: &[Sight]) -> Realm {
        if id == viewer {
            return self[id].clone();
        }
        let Realm {
            nation,
            ruler,
            annals,
            team,
            capital,
            god,
            cult,
            gold: _,
            gems: _,
            vault: _,
            research: _,
            study: _,
            syllabus: _,
            searched: _,
            outbox: _,
            bids: _,
            settling: _,
            is_ready: _,
            fell,
            reports: _,
        } = &self[id];
        let is_seen = |capital: &ProvinceId| sights[usize::from(capital.0)] > Sight::Unknown;
        Realm {
            nation: nation.clone(),
            ruler: ruler.clone(),
            annals: if self.are_friends(id, viewer) || self.war.has_infiltrated(viewer, id) {
                annals.clone()
            } else {
                Vec::new()
            },
            team: *team,
            capital: capital.filter(is_seen),
            god: if self.are_friends(id, viewer) {
                god.clone()
            } else {
                God {
                    name: god.name.clone(),
                    is_disciple: god.is_disciple,
                    ..God::default()
                }
            },
            cult: if self.are_friends(id, viewer) {
                cult.clone()
            } else {
                Cult::default()
            },
            fell: *fell,
            ..Realm::default()
        }
    }
}

/// Allies see each other's armies, but not their plans or their purses.
pub(super) fn friend_seen_by(commander: &Commander, viewer: RealmId) -> Commander {
    if commander.realm == viewer {
        return commander.clone();
    }
    let without_tactics = |squad: &Squad| Squad {
        tactics: Tactics::default(),
        soldiers: squad.soldiers.clone(),
    };
    Commander {
        name: commander.name.clone(),
        realm: commander.realm,
        body: commander.body.clone(),
        whereabouts: commander.whereabouts,
        rank: commander.rank,
        paths: commander.paths,
        gems: Paths::default(),
        items: commander.items.clone(),
        order: Order::default(),
        is_sentry: false,
        script: Script::default(),
        is_hidden: commander.is_hidden,
        kills: commander.kills,
        insanity: 0,
        is_raving: false,
        squads: commander.squads.iter().map(without_tactics).collect(),
    }
}
