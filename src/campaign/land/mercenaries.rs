//! Bands that serve the highest sealed bid.

use serde::{Deserialize, Serialize};

use super::Band;
use crate::campaign::{
    Campaign, CommanderId, Kind, ProvinceId, RealmId, Refusal, Report, Squad, Topic, Whereabouts,
};

const MOST_BANDS: usize = 3;
const TERM: u32 = 3;
/// The monthly chance that a band with no employer moves on.
const RESTLESSNESS: i32 = 25;

/// Its gold is set aside at once, and comes back if it loses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bid {
    pub gold: i32,
    /// Where a new band is to arrive.
    pub at: ProvinceId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Contract {
    pub employer: RealmId,
    pub leader: CommanderId,
    pub last_month: u32,
}

/// A band that takes bids this month.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offer<'a> {
    pub name: &'a str,
    pub band: &'a Band,
    pub least: i32,
    /// Whose contract is running out. That realm's bid counts double.
    pub employer: Option<RealmId>,
}

impl Band {
    fn members(&self) -> impl Iterator<Item = (Kind, u16)> {
        let troops = self.troops.iter().map(|(name, count)| (name, *count));
        let everyone = [(&self.leader, 1)].into_iter().chain(troops);
        everyone.map(|(name, count)| (name.as_str().into(), count))
    }
}

impl Campaign {
    /// Whether a commander leads a hired band, whose troops serve nobody else.
    pub fn is_mercenary(&self, id: CommanderId) -> bool {
        let mut contracts = self.land.bands.values().flatten();
        contracts.any(|contract| contract.leader == id)
    }

    pub fn bands_for_hire(&self) -> Vec<Offer<'_>> {
        let names = self.land.bands.keys();
        names.filter_map(|name| self.offer(name)).collect()
    }

    fn offer(&self, name: &str) -> Option<Offer<'_>> {
        let contract = self.land.bands.get(name)?;
        let (name, band) = self.rules.lore.bands.get_key_value(name)?;
        let worth = band.members().fold(0_i32, |worth, (kind, count)| {
            worth.saturating_add(self.rules[&kind].unit.gold.saturating_mul(count.into()))
        });
        let is_free = contract.is_none_or(|contract| contract.last_month <= self.turn);
        is_free.then(|| Offer {
            name,
            band,
            least: worth / 2,
            employer: contract.map(|contract| contract.employer),
        })
    }

    fn can_host(&self, realm: RealmId, band: &Band, province: ProvinceId) -> Result<(), Refusal> {
        self.must_hold(realm, province)?;
        Refusal::unless(!self.is_besieged(province), "That province is under siege.")?;
        let is_sea = self[province].is_sea();
        let can_live = band
            .members()
            .all(|(kind, _)| self.rules[&kind].can_live(is_sea));
        Refusal::unless(can_live, "The band could not breathe there.")
    }

    pub(super) fn bid(
        &mut self,
        realm: RealmId,
        name: &str,
        bid: Option<Bid>,
    ) -> Result<(), Refusal> {
        let offer = self.offer(name);
        let offer = offer.ok_or_else(|| Refusal::new("That band is not for hire."))?;
        let earlier = self[realm].bids.get(name).map_or(0, |bid| bid.gold);
        let Some(bid) = bid else {
            self[realm].bids.remove(name);
            self[realm].earn(earlier);
            return Ok(());
        };
        if bid.gold < offer.least {
            return Err(Refusal::new(format!(
                "They ask at least {} gold.",
                offer.least
            )));
        }
        self.can_host(realm, offer.band, bid.at)?;
        self[realm].pay(bid.gold - earlier)?;
        self[realm].bids.insert(name.into(), bid);
        Ok(())
    }
}

pub fn hire_mercenaries(campaign: &mut Campaign) {
    let rules = campaign.rules.clone();
    for (name, contract) in campaign.land.bands.clone() {
        let serving = contract.filter(|contract| {
            let leader = campaign.actor(contract.leader);
            leader.is_some_and(|leader| campaign[leader.id].realm == contract.employer)
        });
        let is_broken = contract.is_some() && serving.is_none();
        let band = rules.lore.bands.get(&name).filter(|_| !is_broken);
        let stays = match band {
            Some(band) => {
                campaign.offer(&name).is_none() || auction(campaign, &name, band, serving)
            }
            None => false,
        };
        if !stays {
            campaign.land.bands.remove(&name);
        }
    }
    for realm in campaign.players() {
        for (name, bid) in std::mem::take(&mut campaign[realm].bids) {
            campaign[realm].earn(bid.gold);
            let text = format!("The {name} did not take your {} gold.", bid.gold);
            campaign.tell(realm, Report::new(Topic::Realm, text));
        }
    }
    if campaign.land.bands.len() < MOST_BANDS {
        let names = rules.lore.bands.keys();
        let away: Vec<_> = names
            .filter(|&name| !campaign.land.bands.contains_key(name))
            .collect();
        if let Some(&name) = campaign.dice.pick(&away) {
            campaign.land.bands.insert(name.clone(), None);
        }
    }
}

/// Returns whether the band stays about.
fn auction(campaign: &mut Campaign, name: &str, band: &Band, serving: Option<Contract>) -> bool {
    let employs = |realm| serving.is_some_and(|contract| contract.employer == realm);
    let bids = campaign.players().filter_map(|realm| {
        let bid = *campaign[realm].bids.get(name)?;
        let can_be_met = employs(realm) || campaign.can_host(realm, band, bid.at).is_ok();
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
        campaign.strike_off(contract.leader);
        let text = format!("The {name} have served their time, and marched away.");
        campaign.tell(contract.employer, Report::new(Topic::Realm, text));
    }
    let Some((employer, bid)) = winner else {
        return serving.is_none() && !campaign.dice.chance(RESTLESSNESS);
    };
    campaign[employer].bids.remove(name);
    let contract = Contract {
        employer,
        leader: kept.map_or_else(
            || muster(campaign, employer, band, bid.at),
            |kept| kept.leader,
        ),
        last_month: campaign.turn + TERM,
    };
    campaign.land.bands.insert(name.into(), Some(contract));
    let text = format!(
        "The {name} are yours for {TERM} months, for {} gold.",
        bid.gold
    );
    let at = campaign[contract.leader].province().unwrap_or(bid.at);
    campaign.tell(employer, Report::new(Topic::Realm, text).at(at));
    true
}

fn muster(campaign: &mut Campaign, realm: RealmId, band: &Band, at: ProvinceId) -> CommanderId {
    let leader = campaign.raise_commander(realm, &band.leader.as_str().into(), Whereabouts::In(at));
    for (name, count) in &band.troops {
        let soldiers = vec![campaign.new_soldier(&name.as_str().into()); usize::from(*count)];
        campaign[leader].squads.push(Squad {
            soldiers,
            ..Squad::default()
        });
    }
    leader
}
