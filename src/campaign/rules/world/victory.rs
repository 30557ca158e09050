//! The fall of realms, and the end of the game.

use crate::campaign::event::{Downfall, News, Proclamation, Triumph};
use crate::campaign::rules::{lifecycle, religion, reports};
use crate::campaign::state::{Campaign, Departure, Province, RealmId};

pub fn judge_realms(campaign: &mut Campaign) {
    religion::end_void_claims(campaign);
    if campaign.religion.winner.is_some() {
        return;
    }
    // Of the last realms, the one that concedes last has nobody to concede to.
    for (realm, departure) in campaign.diplomacy.departures.clone() {
        let can_fall = campaign.worships(realm) && campaign.worshippers().len() > 1;
        if departure == Departure::Concession && can_fall {
            fell(campaign, realm, Downfall::Conceded);
        }
    }
    let realms = campaign.worshippers();
    let doom = |&realm| Some((realm, reason_to_fall(campaign, realm)?));
    let doomed: Vec<_> = realms.iter().filter_map(doom).collect();
    // Somebody has to win, so the last realms never fall together.
    if doomed.len() < realms.len() {
        for (realm, why) in doomed {
            fell(campaign, realm, why);
        }
    }
    religion::end_void_claims(campaign);
    if let Some((realm, how)) = victor(campaign) {
        let god = campaign.god_of(realm);
        campaign.religion.winner = Some(god);

        let event = Proclamation::GameWon { realm: god, how };
        reports::tell_everyone(campaign, &News::of(event));
    }
}

fn fell(campaign: &mut Campaign, realm: RealmId, why: Downfall) {
    eliminate(campaign, realm);
    let event = Proclamation::RealmFell { realm, why };
    reports::tell_everyone(campaign, &News::of(event));
}

/// Why a realm must fall, if it must.
fn reason_to_fall(campaign: &Campaign, realm: RealmId) -> Option<Downfall> {
    let is_its = |province: &Province| province.owner == realm || province.holder() == realm;
    if campaign.total_candles(realm) == 0 {
        Some(Downfall::NoCandles)
    } else if !campaign.provinces.iter().any(is_its) {
        Some(Downfall::NoLand)
    } else {
        None
    }
}

/// Its armies scatter, its god is forgotten, and its land rules itself.
fn eliminate(campaign: &mut Campaign, realm: RealmId) {
    campaign[realm].fell = Some(campaign.turn);
    let subjects = campaign.commanders().filter(|(_, one)| one.realm == realm);
    for id in subjects.map(|(id, _)| id).collect::<Vec<_>>() {
        lifecycle::forget(campaign, id);
    }
    let god = campaign.god_of(realm);
    let is_forgotten = !campaign
        .realms_sharing_god(god)
        .any(|one| campaign.worships(one));
    for id in campaign.province_ids() {
        if campaign[id].holder() == realm {
            campaign[id].temple = false;
            campaign.forfeit_orders(id);
        }
        let province = &mut campaign[id];
        province.garrisons.remove(&realm);
        province
            .dominion
            .take_if(|dominion| is_forgotten && dominion.god == god);
        if let Some(fort) = province.fort.as_mut().filter(|fort| fort.owner == realm) {
            fort.owner = RealmId::INDEPENDENTS;
        }
        if province.owner == realm {
            province.owner = province
                .fort
                .as_ref()
                .map_or(RealmId::INDEPENDENTS, |fort| fort.owner);
            province.defence = 0;
        }
    }
}

/// A realm of the team that has won, and how.
fn victor(campaign: &Campaign) -> Option<(RealmId, Triumph)> {
    let realms = campaign.worshippers();
    let points = |realm| religion::throne_points(campaign, realm).total;
    let leader = realms.iter().copied().max_by_key(|&realm| points(realm))?;
    let is_rival = |&realm: &RealmId| !campaign.are_friends(realm, leader);
    let mut rivals = campaign.players().filter(is_rival).peekable();
    if rivals.peek().is_some() && rivals.all(|rival| campaign[rival].fell.is_some()) {
        return Some((leader, Triumph::Outlasted));
    }
    let (needed, held) = (campaign.religion.thrones_to_win, points(leader));
    let is_ahead = realms
        .into_iter()
        .filter(is_rival)
        .all(|rival| points(rival) < held);
    (needed > 0 && held >= needed && is_ahead).then_some((leader, Triumph::Thrones))
}
