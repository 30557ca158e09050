//! What a fort does for its holder, and how one of ice melts.

use crate::campaign::content::TraditionKind;
use crate::campaign::event::{IceChange, News, RealmEvent};
use crate::campaign::explain::Thaw;
use crate::campaign::rules::reports;
use crate::campaign::state::{Building, Campaign, Fort, ProvinceId, RealmId};

/// The months of melting at which an ice fort is in danger, ruined and gone.
const MELTING_BADLY: i32 = 5;
const HALF_MELTED: i32 = 10;
const MELTED_AWAY: i32 = 15;

/// A fort's numbers, as it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fortification<'a> {
    pub name: &'a str,
    pub administration: i32,
    pub commander_points: i32,
    /// More recruitment points, in percent.
    pub recruitment: i32,
    pub stores: i32,
    /// With no breach in it.
    pub wall: i32,
}

/// A sentence on how an ice fort is faring.
pub fn fort_thaw(fort: &Fort) -> Option<Thaw> {
    let melt = fort.melt;
    fort.is_ice.then_some(match (fort.is_half_melted, melt) {
        (true, _) => Thaw::Ruined {
            melt,
            gone_at: MELTED_AWAY,
        },
        (false, 0) => Thaw::Frozen,
        (false, _) => Thaw::Melting {
            melt,
            ruined_at: HALF_MELTED,
        },
    })
}

pub fn fortification(campaign: &Campaign, province: ProvinceId) -> Option<Fortification<'_>> {
    let fort = campaign[province].fort.as_ref()?;
    let (name, kind) = campaign.rules.data.fort(fort.tier)?;
    let ruin = if fort.is_half_melted { 2 } else { 1 };
    Some(Fortification {
        name,
        administration: kind.administration / ruin,
        commander_points: kind.commander_points,
        recruitment: kind.recruitment,
        stores: kind.stores,
        wall: kind.wall / ruin,
    })
}

/// Builds the province's fort up to a tier. A new one is of ice if that is the realm's way.
pub fn raise_fort(campaign: &mut Campaign, province: ProvinceId, realm: RealmId, tier: usize) {
    let new = Fort {
        owner: realm,
        is_ice: campaign.traditions(realm).has(TraditionKind::IceForts),
        ..Fort::default()
    };
    campaign[province].fort.get_or_insert(new).tier = tier;
}

pub(super) fn raze_fort(campaign: &mut Campaign, province: ProvinceId) {
    let holder = campaign[province].holder();
    campaign[province].fort = None;
    campaign[province]
        .construction
        .retain(|construction| construction.building != Building::Fort);
    if campaign[province].holder() != holder {
        campaign.forfeit_orders(province);
    }
}

pub(super) fn melt(campaign: &mut Campaign, province: ProvinceId) {
    let Some(mut fort) = campaign[province].fort.clone().filter(|fort| fort.is_ice) else {
        return;
    };
    let (owner, cold) = (fort.owner, -campaign.scales(province).heat);
    let mut is_gone = false;
    let change = if cold > 0 {
        let was_melting = fort.melt > 0;
        fort.melt = (fort.melt - 3 * cold).max(0);
        let is_whole = was_melting && fort.melt == 0 && !fort.is_half_melted;
        is_whole.then_some(IceChange::FrozeAgain)
    } else if cold <= campaign.dice.range(-2..=0) {
        fort.melt += 1;
        fort.is_half_melted |= fort.melt >= HALF_MELTED;
        is_gone = fort.melt >= MELTED_AWAY && !campaign.is_besieged(province);
        match fort.melt {
            _ if is_gone => Some(IceChange::MeltedAway),
            HALF_MELTED.. => Some(IceChange::HalfMelted),
            MELTING_BADLY.. => Some(IceChange::Slumping),
            1 => Some(IceChange::Dripping),
            _ => None,
        }
    } else {
        None
    };
    campaign[province].fort = Some(fort);
    if is_gone {
        raze_fort(campaign, province);
    }
    if let Some(change) = change {
        let event = RealmEvent::IceFort { province, change };
        reports::tell(campaign, owner, News::of(event).at(province));
    }
}
