//! What a ruler knows of other realms, and of its allies' commanders.

use crate::battle::magic::Paths;
use crate::campaign::content::God;
use crate::campaign::state::{
    Campaign, Commander, Cult, Order, ProvinceId, Realm, RealmId, Script, Sight, Squad, Tactics,
};

pub(super) fn realm_seen_by(
    campaign: &Campaign,
    id: RealmId,
    viewer: RealmId,
    sights: &[Sight],
) -> Realm {
    if id == viewer {
        return campaign[id].clone();
    }
    let Realm {
        nation,
        ruler,
        character,
        standings,
        team,
        capital,
        god,
        cult,
        gold: _,
        gems: _,
        vault: _,
        research: _,
        study: _,
        research_queue: _,
        searched: _,
        outbox: _,
        bids: _,
        fight_preference: _,
        lessons_learnt: _,
        is_ready: _,
        fell,
        reports: _,
    } = &campaign[id];
    let is_seen = |capital: &ProvinceId| sights[usize::from(capital.0)] > Sight::Unknown;
    Realm {
        nation: nation.clone(),
        ruler: ruler.clone(),
        character: character.clone(),
        standings: if campaign.are_friends(id, viewer)
            || campaign.military.has_infiltrated(viewer, id)
        {
            standings.clone()
        } else {
            Vec::new()
        },
        team: *team,
        capital: capital.filter(is_seen),
        god: if campaign.are_friends(id, viewer) {
            god.clone()
        } else {
            God {
                name: god.name.clone(),
                is_disciple: god.is_disciple,
                ..God::default()
            }
        },
        cult: if campaign.are_friends(id, viewer) {
            cult.clone()
        } else {
            Cult::default()
        },
        fell: *fell,
        ..Realm::default()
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
        is_new: false,
        script: Script::default(),
        is_hidden: commander.is_hidden,
        kills: commander.kills,
        insanity: 0,
        is_raving: false,
        squads: commander.squads.iter().map(without_tactics).collect(),
    }
}
