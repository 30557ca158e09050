//! What a ruler knows of the state that all realms share: religion, treaties, fights and magic.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use crate::campaign::rules::diplomacy;
use crate::campaign::state::{
    Campaign, CommanderId, DiplomacyState, Enchantment, FightDetails, FightRecord, MagicState,
    MilitaryState, ProvinceId, RealmId, ReligionState, Tournament,
};

/// A ruler knows the fates of its own team's dead, and of no others.
pub(super) fn religion_seen_by(campaign: &Campaign, viewer: RealmId) -> ReligionState {
    let is_known = |id: &CommanderId| {
        campaign
            .commander(*id)
            .is_some_and(|one| campaign.are_friends(one.realm, viewer))
    };
    let mut state = campaign.religion.clone();
    let ReligionState {
        thrones_to_win: _,
        winner: _,
        returning,
        second_births,
        honoured,
        past_events,
    } = &mut state;
    returning.retain(|id, _| is_known(id));
    second_births.retain(|id, _| is_known(id));
    honoured.retain(is_known);
    past_events.clear();
    state
}

/// Everyone knows of pacts and betrayals. A truce or an offer is known to its two teams, and this
/// month's envoys and departures to their own realm alone.
pub(super) fn diplomacy_seen_by(campaign: &Campaign, viewer: RealmId) -> DiplomacyState {
    let is_friend = |realm| campaign.are_friends(realm, viewer);
    let mut state = campaign.diplomacy.clone();
    let DiplomacyState {
        treaties,
        offers,
        envoys,
        betrayals: _,
        departures,
    } = &mut state;
    treaties.retain(|treaty| diplomacy::knows_of(campaign, viewer, treaty));
    offers.retain(|offer| is_friend(offer.from) || is_friend(offer.to));
    envoys.retain(|envoy| envoy.from == viewer);
    departures.retain(|&realm, _| realm == viewer);
    state
}

/// Everyone knows of each global, but only its own team knows more, or knows of a dome.
pub(super) fn magic_seen_by(
    campaign: &Campaign,
    state: &MagicState,
    viewer: RealmId,
) -> MagicState {
    let is_friend = |realm| campaign.are_friends(realm, viewer);
    let beset = state
        .beset
        .iter()
        .filter(|&&at| campaign[at].owner == viewer);
    let global = |global: &Enchantment| Enchantment {
        source: global.source.clone().filter(|_| is_friend(global.realm)),
        ..global.clone()
    };
    let mut domes = state.domes.clone();
    domes.retain(|_, domes| {
        domes.retain(|dome| is_friend(dome.realm));
        !domes.is_empty()
    });
    MagicState {
        cast: 0,
        globals: state.globals.iter().map(global).collect(),
        domes,
        beset: beset.copied().collect(),
    }
}

/// What a ruler knows of it, given the provinces that it sees.
pub(super) fn military_seen_by(
    state: &MilitaryState,
    viewer: RealmId,
    sees: impl Fn(ProvinceId) -> bool,
) -> MilitaryState {
    let own_spies = state
        .infiltrated
        .iter()
        .filter(|(realm, _)| *realm == viewer);
    MilitaryState {
        waiting: VecDeque::new(),
        month_preferences: BTreeMap::new(),
        fought: 0,
        records: (state.records.iter())
            .filter_map(|record| record_seen_by(record, viewer))
            .collect(),
        pillaged: state
            .pillaged
            .iter()
            .copied()
            .filter(|&at| sees(at))
            .collect(),
        tournament: state.tournament.as_ref().map(|tournament| Tournament {
            prize: tournament.prize.clone(),
            champions: Vec::new(),
        }),
        infiltrated: own_spies.copied().collect(),
        advances: Vec::new(),
        in_the_field: BTreeSet::new(),
        fleeing: BTreeSet::new(),
        stragglers: Vec::new(),
        snapshots: Vec::new(),
    }
}

/// `None` for a realm that was not there.
fn record_seen_by(full: &FightRecord, viewer: RealmId) -> Option<FightRecord> {
    full.side_of(viewer)?;
    let mut record = full.clone();
    if let FightDetails::Battle { level, .. } = &mut record.account {
        **level = full.secrets_from(&[viewer]).withhold_from(level);
    }
    Some(record)
}
