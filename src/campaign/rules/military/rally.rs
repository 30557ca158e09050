//! The orders that a human's commanders take up unbidden: research for a new mage, and the march to
//! a rally point. They are given as the month ends, so the ruler sees them and can change them.

use std::mem::take;

use super::march;
use crate::campaign::event::{News, RealmEvent};
use crate::campaign::rules::orders::{self, OrderRules};
use crate::campaign::rules::{reports, units};
use crate::campaign::state::{
    Actor, Campaign, EconomyOrder, MilitaryOrder, Order, ProvinceId, Rank,
};

pub fn rally(campaign: &mut Campaign) {
    let mut waiting = Vec::new();
    for id in campaign.ordered_to(|_| true) {
        let is_new = take(&mut campaign[id].is_new);
        let is_free = campaign.is_human(campaign[id].realm) && orders::is_idle(campaign, id);
        match campaign.actor(id).filter(|_| is_free) {
            Some(actor) if is_new => direct_newcomer(campaign, actor),
            actor => waiting.extend(actor),
        }
    }
    for actor in waiting {
        escort_recruits(campaign, actor);
    }
}

fn direct_newcomer(campaign: &mut Campaign, actor: Actor) {
    let is_mage = units::is_a_mage(campaign, actor.id);
    if let Some(to) = rally_point(campaign, actor, is_mage) {
        set_out(campaign, actor, to);
    }
    if campaign[actor.id].order == Order::Defend
        && EconomyOrder::Research.check(campaign, actor).is_ok()
    {
        campaign[actor.id].order = Order::Economy(EconomyOrder::Research);
    }
}

/// Troops that the newcomers left behind go with a common commander who has nothing else to do.
fn escort_recruits(campaign: &mut Campaign, actor: Actor) {
    let commander = &campaign[actor.id];
    let Some(to) = rally_point(campaign, actor, false) else {
        return;
    };
    let is_spare = commander.rank == Rank::Common
        && commander.squads.is_empty()
        && !units::is_a_mage(campaign, actor.id);
    let garrison = campaign[actor.at].garrisons.get(&commander.realm);
    let mut troops = garrison.into_iter().flatten();
    if is_spare && troops.any(|one| units::room_for(campaign, actor.id, &one.kind) > 0) {
        set_out(campaign, actor, to);
    }
}

fn rally_point(campaign: &Campaign, actor: Actor, is_mage: bool) -> Option<ProvinceId> {
    let province = &campaign[actor.at];
    let is_at_home =
        province.holder() == campaign[actor.id].realm && !campaign.is_besieged(actor.at);
    let rally = province.recruitment.rally.filter(|_| is_at_home)?;
    (rally.takes_mages || !is_mage).then_some(rally.to)
}

/// The troops are taken before the way is sought, since they may not cross all that it can.
fn set_out(campaign: &mut Campaign, actor: Actor, to: ProvinceId) {
    let is_alone = campaign[actor.id].squads.is_empty();
    if is_alone {
        units::take_troops(campaign, actor.id);
    }
    match march::peaceful_route(campaign, actor, to) {
        Ok(route) => campaign[actor.id].order = Order::Military(MilitaryOrder::Move(route)),
        Err(_) => {
            if is_alone {
                campaign.leave_troops(actor.id);
            }
            let event = RealmEvent::NoWayToRally {
                commander: actor.id,
                to,
            };
            reports::tell(
                campaign,
                campaign[actor.id].realm,
                News::of(event).at(actor.at),
            );
        }
    }
}
