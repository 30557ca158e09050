//! Thrones: claiming them, and what they give.

use crate::campaign::event::{News, Proclamation};
use crate::campaign::explain::{Sum, TermLabel};
use crate::campaign::rules::{orders, reports, units};
use crate::campaign::state::{
    Campaign, Order, ProvinceId, RealmId, ReligiousOrder, Squad, Throne, Whereabouts,
};

/// Sets a throne in a province, with its guards if the independents hold it.
pub fn place_throne(campaign: &mut Campaign, name: &str, province: ProvinceId) {
    campaign[province].throne = Some(Throne {
        name: name.into(),
        claimed_by: None,
    });
    let is_wild = campaign[province].owner == RealmId::INDEPENDENTS && !campaign[province].is_sea();
    let throne_kind = campaign.throne_at(province).filter(|_| is_wild);
    for guard in throne_kind
        .map(|throne_kind| throne_kind.guards.clone())
        .unwrap_or_default()
    {
        let (kind, here) = (guard.leader.as_str().into(), Whereabouts::In(province));
        let leader = units::raise_commander(campaign, RealmId::INDEPENDENTS, &kind, here);
        for (kind, count) in &guard.troops {
            let soldiers = vec![campaign.new_soldier(&kind.as_str().into()); *count];
            campaign[leader].squads.push(Squad {
                soldiers,
                ..Squad::default()
            });
        }
    }
}

/// The levels of the thrones that a realm's team has claimed.
pub fn throne_points(campaign: &Campaign, realm: RealmId) -> Sum {
    campaign
        .thrones_of(realm)
        .fold(Sum::default(), |points, (name, throne_kind)| {
            points.plus(TermLabel::Named(name.to_owned()), throne_kind.level)
        })
}

pub fn claim_thrones(campaign: &mut Campaign) {
    let claims = |order: &ReligiousOrder| *order == ReligiousOrder::ClaimThrone;
    orders::carry_out(campaign, claims, |campaign, actor| {
        campaign[actor.id].order = Order::Defend;
        let realm = campaign[actor.id].realm;
        let Some(throne) = &mut campaign[actor.at].throne else {
            return;
        };
        throne.claimed_by = Some(realm);
        let name = throne.name.clone();
        let event = Proclamation::ThroneClaimed {
            realm,
            throne: name,
            at: actor.at,
            held: throne_points(campaign, realm).total,
            needed: campaign.religion.thrones_to_win,
        };
        reports::tell_everyone(campaign, &News::of(event).at(actor.at));
    });
}

/// Ends the claims to thrones that have changed hands, so that each must be claimed anew.
pub fn end_void_claims(campaign: &mut Campaign) {
    for province in campaign.province_ids() {
        if campaign.claimed_throne(province).is_none()
            && let Some(throne) = &mut campaign[province].throne
            && let Some(loser) = throne.claimed_by.take()
        {
            let name = throne.name.clone();
            let event = Proclamation::ThroneLost {
                realm: loser,
                throne: name,
                at: province,
            };
            reports::tell_everyone(campaign, &News::of(event).at(province));
        }
    }
}
