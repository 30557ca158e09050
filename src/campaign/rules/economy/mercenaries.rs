//! Bands that serve the highest sealed bid.

use super::treasury;
use crate::campaign::content::Band;
use crate::campaign::event::{News, RealmEvent};
use crate::campaign::refusal::{EconomyRefusal, Refusal};
use crate::campaign::rules::{reports, units};
use crate::campaign::state::{
    Bid, Campaign, CommanderId, Contract, ProvinceId, RealmId, Squad, Whereabouts,
};

const MAX_BANDS: usize = 3;
const TERM: u32 = 3;
/// The monthly chance that a band with no employer moves on.
const RESTLESSNESS: i32 = 25;

/// A band that takes bids this month.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offer<'a> {
    pub name: &'a str,
    pub band: &'a Band,
    pub least: i32,
    /// Whose contract is running out. That realm's bid counts double.
    pub employer: Option<RealmId>,
}

pub fn bands_for_hire(campaign: &Campaign) -> Vec<Offer<'_>> {
    let names = campaign.economy.bands.keys();
    names.filter_map(|name| offer_of(campaign, name)).collect()
}

fn offer_of<'a>(campaign: &'a Campaign, name: &str) -> Option<Offer<'a>> {
    let contract = campaign.economy.bands.get(name)?;
    let (name, band) = campaign.rules.data.bands.get_key_value(name)?;
    let worth = band.members().fold(0_i32, |worth, (kind, count)| {
        worth.saturating_add(campaign.rules[&kind].unit.gold.saturating_mul(count.into()))
    });
    let is_free = contract.is_none_or(|contract| contract.last_month <= campaign.turn);
    is_free.then(|| Offer {
        name,
        band,
        least: worth / 2,
        employer: contract.map(|contract| contract.employer),
    })
}

fn can_host(
    campaign: &Campaign,
    realm: RealmId,
    band: &Band,
    province: ProvinceId,
) -> Result<(), Refusal> {
    treasury::must_hold(campaign, realm, province)?;
    Refusal::unless(!campaign.is_besieged(province), EconomyRefusal::Besieged)?;
    let is_sea = campaign[province].is_sea();
    let can_live = band
        .members()
        .all(|(kind, _)| campaign.rules[&kind].can_live(is_sea));
    Refusal::unless(can_live, EconomyRefusal::BandCannotBreathe)
}

pub(super) fn set_bid(
    campaign: &mut Campaign,
    realm: RealmId,
    name: &str,
    bid: Option<Bid>,
) -> Result<(), Refusal> {
    let offer = offer_of(campaign, name);
    let offer = offer.ok_or(EconomyRefusal::NotForHire)?;
    let earlier = campaign[realm].bids.get(name).map_or(0, |bid| bid.gold);
    let Some(bid) = bid else {
        campaign[realm].bids.remove(name);
        campaign[realm].earn(earlier);
        return Ok(());
    };
    if bid.gold < offer.least {
        return Err(EconomyRefusal::BidTooLow { least: offer.least }.into());
    }
    can_host(campaign, realm, offer.band, bid.at)?;
    treasury::pay(&mut campaign[realm], bid.gold - earlier)?;
    campaign[realm].bids.insert(name.into(), bid);
    Ok(())
}

pub fn hire_mercenaries(campaign: &mut Campaign) {
    let rules = campaign.rules.clone();
    for (name, contract) in campaign.economy.bands.clone() {
        let serving = contract.filter(|contract| {
            let leader = campaign.actor(contract.leader);
            leader.is_some_and(|leader| campaign[leader.id].realm == contract.employer)
        });
        let is_broken = contract.is_some() && serving.is_none();
        let band = rules.data.bands.get(&name).filter(|_| !is_broken);
        let stays = match band {
            Some(band) => {
                offer_of(campaign, &name).is_none() || auction(campaign, &name, band, serving)
            }
            None => false,
        };
        if !stays {
            campaign.economy.bands.remove(&name);
        }
    }
    for realm in campaign.players() {
        for (name, bid) in std::mem::take(&mut campaign[realm].bids) {
            campaign[realm].earn(bid.gold);
            let event = RealmEvent::BidRefused {
                band: name,
                gold: bid.gold,
            };
            reports::tell(campaign, realm, News::of(event));
        }
    }
    if campaign.economy.bands.len() < MAX_BANDS {
        let names = rules.data.bands.keys();
        let away: Vec<_> = names
            .filter(|&name| !campaign.economy.bands.contains_key(name))
            .collect();
        if let Some(&name) = campaign.dice.pick(&away) {
            campaign.economy.bands.insert(name.clone(), None);
        }
    }
}

/// Returns whether the band stays about.
fn auction(campaign: &mut Campaign, name: &str, band: &Band, serving: Option<Contract>) -> bool {
    let employs = |realm| serving.is_some_and(|contract| contract.employer == realm);
    let bids = campaign.players().filter_map(|realm| {
        let bid = *campaign[realm].bids.get(name)?;
        let can_be_met = employs(realm) || can_host(campaign, realm, band, bid.at).is_ok();
        can_be_met.then_some((realm, bid))
    });
    let mut bids: Vec<_> = bids.collect();
    // So that a tie falls to chance.
    campaign.dice.shuffle(&mut bids);
    let weight =
        |&(realm, bid): &(RealmId, Bid)| i64::from(bid.gold) * if employs(realm) { 2 } else { 1 };
    let winner = bids.into_iter().max_by_key(weight);
    let kept = serving.filter(|_| winner.is_some_and(|(realm, _)| employs(realm)));
    if let Some(contract) = serving.filter(|_| kept.is_none()) {
        let items = std::mem::take(&mut campaign[contract.leader].items);
        campaign[contract.employer].vault.extend(items);
        campaign.remove_commander(contract.leader);
        let event = RealmEvent::BandLeft { band: name.into() };
        reports::tell(campaign, contract.employer, News::of(event));
    }
    let Some((employer, bid)) = winner else {
        return serving.is_none() && !campaign.dice.chance(RESTLESSNESS);
    };
    campaign[employer].bids.remove(name);
    let contract = Contract {
        employer,
        leader: kept.map_or_else(
            || raise_band(campaign, employer, band, bid.at),
            |kept| kept.leader,
        ),
        last_month: campaign.turn + TERM,
    };
    campaign.economy.bands.insert(name.into(), Some(contract));
    let event = RealmEvent::BandHired {
        band: name.into(),
        months: TERM,
        gold: bid.gold,
    };
    let at = campaign[contract.leader].province().unwrap_or(bid.at);
    reports::tell(campaign, employer, News::of(event).at(at));
    true
}

fn raise_band(campaign: &mut Campaign, realm: RealmId, band: &Band, at: ProvinceId) -> CommanderId {
    let leader = units::raise_commander(
        campaign,
        realm,
        &band.leader.as_str().into(),
        Whereabouts::In(at),
    );
    for (name, count) in &band.troops {
        let soldiers = vec![campaign.new_soldier(&name.as_str().into()); usize::from(*count)];
        campaign[leader].squads.push(Squad {
            soldiers,
            ..Squad::default()
        });
    }
    leader
}
