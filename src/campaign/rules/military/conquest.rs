//! Provinces and forts changing hands.

use crate::campaign::event::Conquest;
use crate::campaign::state::{Campaign, Engagement, Fight, ProvinceId, RealmId};

/// Hands a province and its fort to a realm. An enemy razes the temple, and disbands the defence.
pub fn change_hands(campaign: &mut Campaign, province: ProvinceId, to: RealmId) {
    let holder = campaign[province].holder();
    if holder != to {
        campaign.forfeit_orders(province);
    }
    if !campaign.are_friends(holder, to) {
        campaign[province].temple = false;
    }
    occupy(campaign, province, to);
    if let Some(fort) = &mut campaign[province].fort {
        (fort.owner, fort.months_besieged) = (to, 0);
    }
}

/// Hands over the land alone.
fn occupy(campaign: &mut Campaign, province: ProvinceId, to: RealmId) {
    if !campaign.are_friends(campaign[province].owner, to) {
        campaign[province].defence = 0;
    }
    campaign[province].owner = to;
}

/// Gives the land to whoever has won the field, which leaves a hostile fort standing, and says
/// what came of that.
pub fn take_the_field(campaign: &mut Campaign, province: ProvinceId, victor: RealmId) -> Conquest {
    if campaign.shelters(province, victor) {
        change_hands(campaign, province, campaign[province].holder());
        Conquest::SiegeLifted
    } else if campaign[province].fort.is_some() {
        occupy(campaign, province, victor);
        Conquest::FortBesieged
    } else {
        change_hands(campaign, province, victor);
        Conquest::ChangedHands
    }
}

/// Gives a victorious attacker what the fight was for, and says what that was.
pub fn award_ground(campaign: &mut Campaign, fight: &Fight) -> Option<Conquest> {
    let province = fight.province;
    match fight.engagement {
        Engagement::Storm => {
            change_hands(campaign, province, campaign[province].owner);
            Some(Conquest::FortFell)
        }
        Engagement::Field => Some(take_the_field(campaign, province, fight.attacker)),
        Engagement::Skirmish | Engagement::Ambush(_) | Engagement::Arena(_) => None,
    }
}
