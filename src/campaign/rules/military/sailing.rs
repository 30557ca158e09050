//! Ships: whom they carry, and the shores that they can reach.

use std::collections::BTreeSet;

use crate::campaign::content::{Crossing, TalentKind, WorldEffect};
use crate::campaign::refusal::MarchRefusal;
use crate::campaign::state::{Actor, Campaign, CommanderId, ProvinceId, RealmId};

/// The most seas that one voyage crosses.
pub const MAX_SEAS: usize = 2;

/// Seas, and then the land beyond them.
pub type Voyage = Vec<ProvinceId>;

pub fn is_captain(campaign: &Campaign, id: CommanderId) -> bool {
    campaign.talents(id).has(TalentKind::Sailing)
}

/// Whether a party can go aboard. One with no ships to use is told that it cannot dive.
pub(super) fn embark(campaign: &Campaign, actor: Actor) -> Result<(), MarchRefusal> {
    let commander = &campaign[actor.id];
    if is_captain(campaign, actor.id) {
        return fits(campaign, actor.id, actor.id);
    }
    let mut verdict = Err(MarchRefusal::CannotDive);
    if commander.troops().next().is_none() {
        let present = campaign.commanders_of(commander.realm, actor.at);
        for captain in present.filter(|&id| is_captain(campaign, id)) {
            verdict = verdict.or_else(|_| fits(campaign, actor.id, captain));
        }
    }
    verdict
}

fn fits(campaign: &Campaign, id: CommanderId, captain: CommanderId) -> Result<(), MarchRefusal> {
    let talents = campaign.talents(captain);
    let (room, hold) = (
        talents.of(TalentKind::Sailing),
        talents.of(TalentKind::ShipHold),
    );
    let sizes = || (campaign[id].party()).map(|body| campaign.rules[&body.kind].unit.size);
    match sizes().sum() {
        _ if hold > 0 && sizes().any(|size| size > hold) => {
            Err(MarchRefusal::TooLargeToSail { hold })
        }
        load if load > room => Err(MarchRefusal::ShipsFull { load, room }),
        _ => Ok(()),
    }
}

/// How many provinces of a route its first voyage takes, with the landing.
pub(super) fn voyage_length(
    campaign: &Campaign,
    from: ProvinceId,
    route: &[ProvinceId],
) -> Result<usize, MarchRefusal> {
    let mut at = from;
    for (passed, &to) in (1..).zip(route.iter().take(MAX_SEAS + 1)) {
        match campaign[at].border_to(to) {
            None => return Err(MarchRefusal::SkipsProvince),
            Some(border) if border.crossing == Crossing::Impassable => {
                return Err(MarchRefusal::Impassable);
            }
            Some(_) if campaign[to].is_sea() => at = to,
            Some(_) if campaign.is_under(WorldEffect::FrozenSeas) => {
                return Err(MarchRefusal::SeaFrozen);
            }
            Some(_) if campaign.is_stormy(from) || campaign.is_stormy(to) => {
                return Err(MarchRefusal::TooStormyToSail);
            }
            Some(_) => return Ok(passed),
        }
    }
    Err(MarchRefusal::NoLanding { seas: MAX_SEAS })
}

/// A voyage to each shore that ships could reach from here, over the fewest seas.
pub(super) fn voyages(campaign: &Campaign, from: ProvinceId) -> Vec<Voyage> {
    let onward = |way: &Voyage| {
        let borders = campaign[*way.last().unwrap_or(&from)].borders.iter();
        let open = borders.filter(|border| border.crossing != Crossing::Impassable);
        let longer = |to| [&way[..], &[to]].concat();
        open.map(|border| longer(border.to)).collect::<Vec<_>>()
    };
    let is_at_sea = |way: &Voyage| way.last().is_some_and(|&at| campaign[at].is_sea());
    if campaign[from].is_sea() {
        return Vec::new();
    }
    let (mut voyages, mut seen) = (Vec::new(), BTreeSet::from([from]));
    let mut ways = onward(&Vec::new());
    for _ in 0..MAX_SEAS {
        ways.retain(is_at_sea);
        ways = ways.iter().flat_map(onward).collect();
        ways.retain(|way| seen.insert(way[way.len() - 1]));
        let landings = ways.iter();
        let landings = landings.filter(|way| voyage_length(campaign, from, way).is_ok());
        voyages.extend(landings.cloned());
    }
    voyages
}

/// The shores that a team's captains could sail to, and so keep an eye on.
pub fn shores_in_sight(campaign: &Campaign, viewer: RealmId) -> BTreeSet<ProvinceId> {
    let friends = campaign.commanders();
    let friends = friends.filter(|(_, one)| campaign.are_friends(one.realm, viewer));
    let captains =
        friends.filter(|&(id, _)| campaign.talents_before_orders(id).has(TalentKind::Sailing));
    let ports: BTreeSet<_> = captains.filter_map(|(_, one)| one.province()).collect();
    let voyages = ports.into_iter().flat_map(|port| voyages(campaign, port));
    voyages.filter_map(|mut voyage| voyage.pop()).collect()
}
