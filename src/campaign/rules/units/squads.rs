//! Moving troops between garrisons and squads.

use super::leadership;
use crate::battle::{self, Ability, Stat};
use crate::campaign::content::{TalentKind, UnitName};
use crate::campaign::refusal::{ArmyRefusal, Refusal};
use crate::campaign::rules::orders;
use crate::campaign::state::{Actor, Campaign, CommanderId, ProvinceId, RealmId, Soldier, Squad};

const MAX_SQUADS: usize = battle::Commander::MAX_SQUADS;

/// Where soldiers serve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Post {
    Garrison(ProvinceId),
    Squad(CommanderId, usize),
}

/// Gives a commander troops from the garrison, as far as it can lead them and they can march.
/// Each joins a squad of its own kind, or else a new one, or else one that fights as it does.
pub fn take_troops(campaign: &mut Campaign, id: CommanderId) {
    let Some(Actor { at, .. }) = campaign.actor(id).filter(|_| !campaign.is_mercenary(id)) else {
        return;
    };
    let garrison = campaign[at]
        .garrisons
        .get(&campaign[id].realm)
        .into_iter()
        .flatten();
    let mut kinds: Vec<_> = garrison
        .filter(|one| soldier_can_march(campaign, one))
        .map(|one| one.kind.clone())
        .collect();
    kinds.sort();
    kinds.dedup();
    for kind in kinds {
        let squads = &campaign[id].squads;
        let first_of = |suits: &dyn Fn(&UnitName) -> bool| {
            let leads = |squad: &Squad| squad.soldiers.first().is_some_and(|one| suits(&one.kind));
            squads.iter().position(leads)
        };
        let squad = first_of(&|other| *other == kind)
            .or(Some(squads.len()).filter(|&new| new < MAX_SQUADS))
            .or_else(|| {
                first_of(&|other| {
                    fighting_style(campaign, other) == fighting_style(campaign, &kind)
                })
            })
            .unwrap_or(MAX_SQUADS - 1);
        let (from, to) = (Post::Garrison(at), Post::Squad(id, squad));
        // Troops that it cannot lead simply stay.
        let _ = transfer(campaign, campaign[id].realm, from, to, &kind, usize::MAX);
    }
}

fn soldier_can_march(campaign: &Campaign, soldier: &Soldier) -> bool {
    let unit_type = &campaign.rules[&soldier.kind];
    !unit_type.unit.has(Ability::Immobile) || unit_type.talents.has(TalentKind::MapMove)
}

/// What troops must share to make a good squad.
fn fighting_style(campaign: &Campaign, kind: &UnitName) -> (Stat, bool, bool) {
    let profile = campaign.rules.card(kind, 0);
    (
        profile.led_by,
        profile.has(Ability::Undisciplined),
        shoots(campaign, kind),
    )
}

/// Whether a kind of troop fights from behind the line.
pub fn shoots(campaign: &Campaign, kind: &UnitName) -> bool {
    let weapons = campaign.rules.card(kind, 0).weapons.iter();
    (weapons.filter_map(|weapon| weapon.range)).any(|range| range >= battle::Order::LONG_RANGE)
}

pub fn transfer(
    campaign: &mut Campaign,
    realm: RealmId,
    from: Post,
    to: Post,
    kind: &UnitName,
    count: usize,
) -> Result<(), Refusal> {
    let at = find_post(campaign, realm, from)?;
    Refusal::unless(
        find_post(campaign, realm, to)? == at,
        ArmyRefusal::DifferentProvinces,
    )?;
    Refusal::unless(from != to, ArmyRefusal::AlreadyThere)?;
    let present = troops_at(campaign, realm, from)
        .iter()
        .filter(|one| one.kind == *kind);
    let mut count = count.min(present.count());
    Refusal::unless(count > 0, ArmyRefusal::NoSuchTroops)?;
    let leader = |post| match post {
        Post::Squad(id, _) => Some(id),
        Post::Garrison(_) => None,
    };
    if leader(from) != leader(to) {
        let is_hired = [from, to]
            .into_iter()
            .filter_map(leader)
            .any(|id| campaign.is_mercenary(id));
        Refusal::unless(!is_hired, ArmyRefusal::Mercenaries)?;
        count = count.min(room_at_post(campaign, realm, to, at, kind)?);
    }
    let source = troops_at_mut(campaign, realm, from);
    let mut staying = source.iter().filter(|one| one.kind == *kind).count() - count;
    let leaves = |one: &mut Soldier| {
        let stays = one.kind == *kind && staying > 0;
        staying -= usize::from(stays);
        one.kind == *kind && !stays
    };
    let moved: Vec<_> = source.extract_if(.., leaves).collect();
    troops_at_mut(campaign, realm, to).extend(moved);
    campaign[at]
        .garrisons
        .retain(|_, troops| !troops.is_empty());
    if let Some(id) = leader(from) {
        campaign[id]
            .squads
            .retain(|squad| !squad.soldiers.is_empty());
    }
    Ok(())
}

fn find_post(campaign: &Campaign, realm: RealmId, post: Post) -> Result<ProvinceId, Refusal> {
    match post {
        Post::Garrison(at) => {
            Refusal::unless(
                usize::from(at.0) < campaign.provinces.len(),
                ArmyRefusal::NoSuchProvince,
            )?;
            Ok(at)
        }
        Post::Squad(id, squad) => {
            let at = orders::commander_to_order(campaign, realm, id)?.at;
            Refusal::unless(squad < MAX_SQUADS, ArmyRefusal::TooManySquads)?;
            Refusal::unless(squad <= campaign[id].squads.len(), ArmyRefusal::NoSuchSquad)?;
            Ok(at)
        }
    }
}

/// How many of a kind a post can take from elsewhere.
fn room_at_post(
    campaign: &Campaign,
    realm: RealmId,
    post: Post,
    at: ProvinceId,
    kind: &UnitName,
) -> Result<usize, Refusal> {
    let is_at_home =
        campaign.are_friends(campaign[at].owner, realm) || campaign.shelters(at, realm);
    let Post::Squad(id, _) = post else {
        Refusal::unless(is_at_home, ArmyRefusal::LeftInHostileLand)?;
        return Ok(usize::MAX);
    };
    let unit_type = &campaign.rules[kind];
    let can_stay = is_at_home || unit_type.talents.has(TalentKind::Stealthy);
    Refusal::unless(can_stay, ArmyRefusal::JoinInHostileLand)?;
    match leadership::room_for(campaign, id, kind) {
        0 => Err(ArmyRefusal::NoRoom {
            name: campaign[id].name.clone(),
            limit: unit_type.unit.led_by(),
        }
        .into()),
        room => Ok(room),
    }
}

fn troops_at(campaign: &Campaign, realm: RealmId, post: Post) -> &[Soldier] {
    let troops = match post {
        Post::Garrison(at) => campaign[at].garrisons.get(&realm),
        Post::Squad(id, squad) => campaign[id].squads.get(squad).map(|squad| &squad.soldiers),
    };
    troops.map_or(&[], Vec::as_slice)
}

fn troops_at_mut(campaign: &mut Campaign, realm: RealmId, post: Post) -> &mut Vec<Soldier> {
    match post {
        Post::Garrison(at) => campaign[at].garrisons.entry(realm).or_default(),
        Post::Squad(id, squad) => {
            let squads = &mut campaign[id].squads;
            squads.resize_with(squads.len().max(squad + 1), Squad::default);
            &mut squads[squad].soldiers
        }
    }
}
