//! Keeping the history of the war, and reading from it how each realm fared.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::campaign::state::{
    Campaign, FightRecord, Fort, Holding, MapChange, Measure, ProvinceId, RealmId,
};
use crate::campaign::text;

/// Notes how the map stands as a turn opens, and what the month before it will be remembered for.
pub fn extend_chronicle(campaign: &mut Campaign) {
    let (turn, before) = (campaign.turn, campaign.holdings_at(campaign.turn));
    let is_begun = campaign.chronicle.first_turn().is_some();
    for (province, was) in campaign.province_ids().zip(before) {
        let land = &campaign[province];
        let now = Holding {
            owner: land.owner,
            fort: land.fort.as_ref().map(|fort| (fort.owner, fort.tier)),
            claimant: campaign.claimant(province),
        };
        if now == was {
            continue;
        }
        let change = MapChange {
            turn,
            province,
            now,
        };
        Arc::make_mut(&mut campaign.chronicle.changes).push(change);
        let (loser, taker) = (was.holder(), now.holder());
        if is_begun && campaign[loser].capital == Some(province) && campaign.is_rival(taker, loser)
        {
            let milestone = text::capital_taken(campaign, province, loser);
            Arc::make_mut(&mut campaign.chronicle.milestones).push(milestone);
        }
    }
    let dead = |record: &FightRecord| record.attackers.dead() + record.defenders.dead();
    let most = campaign.chronicle.bloodiest.as_ref().map_or(0, |it| it.0);
    let worst = campaign.military.records.iter().max_by_key(|it| dead(it));
    if let Some(record) = worst.filter(|record| dead(record) > most) {
        campaign.chronicle.bloodiest = Some((dead(record), text::great_battle(campaign, record)));
    }
}

/// The land as a past turn opened, with its forts and thrones and nothing else on it.
pub fn map_at(campaign: &Campaign, turn: u32) -> Campaign {
    let mut provinces = campaign.provinces.clone();
    for (land, holding) in provinces.iter_mut().zip(campaign.holdings_at(turn)) {
        land.owner = holding.owner;
        land.fort = holding.fort.map(|(owner, tier)| Fort {
            owner,
            tier,
            ..Fort::default()
        });
        if let Some(throne) = &mut land.throne {
            throne.claimed_by = holding.claimant;
        }
        (land.temple, land.laboratory, land.dominion) = (false, false, None);
        (land.defence, land.unrest) = (0, 0);
        land.sites.clear();
        land.garrisons.clear();
        land.commanders.clear();
        land.construction.clear();
    }
    let players = campaign.realms[1..].to_vec();
    let (name, rules) = (campaign.name.clone(), campaign.rules.clone());
    Campaign {
        turn,
        ..Campaign::new(name, rules, provinces, players, 0)
    }
}

/// The turn from which a realm has had more provinces than any rival, if it has now.
fn largest_since(campaign: &Campaign, realm: RealmId) -> Option<u32> {
    let land = |one: RealmId, month: usize| {
        let standing = campaign[one].standings.get(month);
        standing.map_or(0, |standing| standing[Measure::Provinces])
    };
    let leads = |&month: &usize| {
        let mut rivals = campaign
            .players()
            .filter(|&it| campaign.is_rival(it, realm));
        rivals.all(|rival| land(rival, month) < land(realm, month))
    };
    let months = (0..campaign[realm].standings.len()).rev();
    months
        .take_while(leads)
        .last()
        .map(|month| month as u32 + 1)
}

/// How a realm fared, as far as the chronicle and the graphs tell.
pub fn career(campaign: &Campaign, realm: RealmId) -> text::Career {
    let land = campaign[realm].standings.iter();
    let land = land.map(|standing| standing[Measure::Provinces]);
    let peak = land
        .clone()
        .zip(1..)
        .max_by_key(|&(land, turn)| (land, u32::MAX - turn));
    let mut holders = BTreeMap::<ProvinceId, RealmId>::new();
    let mut losses = BTreeMap::<RealmId, u32>::new();
    for change in campaign.chronicle.changes.iter() {
        let taker = change.now.holder();
        if holders.insert(change.province, taker) == Some(realm) && campaign.is_rival(taker, realm)
        {
            *losses.entry(taker).or_default() += 1;
        }
    }
    let mut betrayals = campaign.diplomacy.betrayals.iter();
    text::Career {
        realm,
        provinces: land.clone().next_back().unwrap_or(0),
        peak: peak.unwrap_or((0, 1)),
        largest_since: largest_since(campaign, realm),
        worst_enemy: losses.into_iter().max_by_key(|&(_, lost)| lost),
        betrayal: betrayals.rfind(|it| it.against == realm).copied(),
    }
}
