//! Hiding in hostile land, and being found there.

use std::collections::BTreeMap;

use super::odds::{SEARCH, SURE, Tie, percent};
use crate::campaign::content::TalentKind;
use crate::campaign::event::{IntrigueEvent, News};
use crate::campaign::explain::{PatrolRisk, RollLabel, Sum, TermLabel};
use crate::campaign::rules::units::{self, MoveAbility};
use crate::campaign::rules::{economy, reports};
use crate::campaign::state::{
    Actor, Attackers, Campaign, CommanderId, Engagement, Fight, MilitaryOrder, Order, ProvinceId,
    Team,
};

/// Province defence above this level helps to find sneaks.
const WATCHFUL_DEFENCE: i32 = 14;

/// Decides by their orders who spends the month in hiding.
pub(super) fn take_cover(campaign: &mut Campaign) {
    for id in campaign.ordered_to(|_| true) {
        let (commander, Some(actor)) = (&campaign[id], campaign.actor(id)) else {
            continue;
        };
        let hides = match commander.order {
            Order::Military(MilitaryOrder::Sneak(_) | MilitaryOrder::Hide) | Order::Intrigue(_) => {
                true
            }
            _ => commander.is_hidden && is_abroad(campaign, actor),
        };
        campaign[id].is_hidden = hides && is_stealthy(campaign, id);
    }
}

/// Those who are found fight for the province at once, each team together.
pub fn discover_sneaks(campaign: &mut Campaign) {
    for at in campaign.province_ids() {
        let present = campaign[at].commanders().iter().copied();
        let sneaks: Vec<_> = present
            .filter(|&id| campaign[id].is_hidden && is_sought(campaign, Actor { id, at }))
            .collect();
        let watch = if sneaks.is_empty() {
            0
        } else {
            watch_strength(campaign, at).total
        };
        let mut found = BTreeMap::<Team, Vec<CommanderId>>::new();
        for id in sneaks {
            if watch > 0 && search_for(campaign, Actor { id, at }, watch) {
                let team = campaign[campaign[id].realm].team;
                found.entry(team).or_default().push(id);
            }
        }
        for ids in found.into_values() {
            let (realm, attackers) = (campaign[ids[0]].realm, Attackers::Commanders(ids));
            campaign.start_fight(Fight::new(at, realm, Engagement::Field, attackers));
        }
    }
}

/// Whether a commander and all its troops can sneak.
pub fn is_stealthy(campaign: &Campaign, id: CommanderId) -> bool {
    campaign.talents(id).has(TalentKind::Stealthy)
        && units::party_mobilities(campaign, id)
            .iter()
            .all(|mobility| mobility.has(MoveAbility::Sneaks))
}

/// Whether a commander is in hostile land, with no friendly fort there.
pub(super) fn is_abroad(campaign: &Campaign, actor: Actor) -> bool {
    let realm = campaign[actor.id].realm;
    !campaign.are_friends(campaign[actor.at].owner, realm) && !campaign.shelters(actor.at, realm)
}

/// Whether the watch looks for a commander, which it does not for a treaty partner's.
fn is_sought(campaign: &Campaign, actor: Actor) -> bool {
    is_abroad(campaign, actor)
        && !campaign.is_bound(campaign[actor.id].realm, campaign[actor.at].owner)
}

/// How hard a province looks for sneaks.
pub(super) fn watch_strength(campaign: &Campaign, province: ProvinceId) -> Sum {
    let defence = (campaign[province].defence - WATCHFUL_DEFENCE).max(0);
    economy::patrol_strength(campaign, province).plus(TermLabel::WatchfulDefence, defence)
}

fn search_for(campaign: &mut Campaign, Actor { id, at }: Actor, watch: i32) -> bool {
    let stealth = campaign.talents(id).of(TalentKind::Stealthy);
    let hiding = SEARCH.roll(
        &mut campaign.dice,
        RollLabel::Stealth,
        stealth,
        watch,
        Tie::Ours,
    );
    if hiding.passed() {
        return false;
    }
    (campaign[id].is_hidden, campaign[id].order) = (false, Order::Defend);
    let realm = campaign[id].realm;
    let event = IntrigueEvent::Discovered {
        province: at,
        commander: id,
        realm,
    };
    let news = News::of(event).at(at).after([hiding]);
    reports::tell(campaign, campaign[at].owner, news.clone());
    reports::tell(campaign, realm, news);
    true
}

/// The percent chance to stay hidden there for a month, as far as its watch is known.
pub(super) fn chance_to_hide(campaign: &Campaign, id: CommanderId, at: ProvinceId) -> Sum {
    let (stealth, watch) = (
        campaign.talents(id).of(TalentKind::Stealthy),
        watch_strength(campaign, at).total,
    );
    if watch <= 0 || !is_sought(campaign, Actor { id, at }) {
        return Sum::of(TermLabel::NoWatch, percent(SURE));
    }
    let chance = percent(SEARCH.chance(stealth, watch, Tie::Ours));
    Sum::of(TermLabel::StealthAgainstWatch { stealth, watch }, chance)
}

/// A ruler cannot see patrols, so no one figure is a sneak's chance.
pub(super) fn risk_of_patrols(campaign: &Campaign, id: CommanderId, at: ProvinceId) -> PatrolRisk {
    let stealth = campaign.talents(id).of(TalentKind::Stealthy);
    let known_watch = watch_strength(campaign, at).total;
    let [known, few, many] = [0, 20, 50].map(|patrols| match known_watch + patrols {
        ..=0 => 0,
        watch => percent(SEARCH.chance(watch, stealth, Tie::Theirs)),
    });
    PatrolRisk { known, few, many }
}
