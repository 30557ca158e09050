//! Unrest, how it fades, and the patrols that put it down.

use super::sites::plus_sites;
use crate::battle::{Profile, Stat};
use crate::campaign::content::{TalentKind, Talents, TraditionKind};
use crate::campaign::event::{News, RealmEvent};
use crate::campaign::explain::{Sum, TermLabel};
use crate::campaign::rules::{reports, units};
use crate::campaign::state::{Campaign, CommanderId, MAX_UNREST, MilitaryOrder, Order, ProvinceId};

const FLYING_SPEED: i32 = 30;
/// People who die for each point of unrest that a patrol removes.
const HANGED: i32 = 10;

/// Next month's unrest, if no hunt, raid or mishap adds to it.
pub fn next_unrest(campaign: &Campaign, province: ProvinceId) -> Sum {
    let faded =
        faded_unrest(campaign, province).plus(TermLabel::Tyranny, tyranny(campaign, province) / 10);
    let quelled = quelled(campaign, province, faded.total);
    faded.plus(TermLabel::Patrols, -quelled)
}

/// That of the owner's and its allies' patrols. Province defence is not in it.
pub fn patrol_strength(campaign: &Campaign, province: ProvinceId) -> Sum {
    let land = &campaign[province];
    let patrols = land.commanders().iter().filter(|&&id| {
        campaign[id].order == Order::Military(MilitaryOrder::Patrol)
            && campaign.are_friends(campaign[id].realm, land.owner)
    });
    patrols.fold(Sum::default(), |sum, &id| {
        sum.plus(
            TermLabel::Named(campaign[id].name.clone()),
            patrol_of(campaign, id),
        )
    })
}

/// What a commander and its troops would add to a patrol.
fn patrol_of(campaign: &Campaign, id: CommanderId) -> i32 {
    let keenness = |profile: &Profile, talents: &Talents| {
        let speed = if profile.flies {
            FLYING_SPEED
        } else {
            profile.stat(Stat::Speed)
        };
        (profile.stat(Stat::Precision) + speed) / 20 + talents.of(TalentKind::PatrolBonus)
    };
    let troops = campaign[id].troops();
    let troops = troops.map(|one| {
        keenness(
            &units::profile(campaign, one),
            &campaign.rules[&one.kind].talents,
        )
    });
    let own = keenness(
        &units::commander_profile(campaign, id),
        &campaign.talents(id),
    );
    (own + troops.sum::<i32>()).max(0)
}

fn faded_unrest(campaign: &Campaign, province: ProvinceId) -> Sum {
    let land = &campaign[province];
    let candles = campaign.candles_for(province, land.owner);
    let order = campaign.scales(province).order;
    let (dominion, divisor) = match candles {
        0.. => (TermLabel::FriendlyDominion, 10 - order),
        _ => (TermLabel::HostileDominion, 10 + order.abs()),
    };
    let sum = Sum::of(TermLabel::UnrestNow, land.unrest);
    let sum = plus_sites(campaign, sum, province, |site| site.unrest)
        .plus(TermLabel::ProvinceDefence, -(land.defence / 10))
        .plus(dominion, -candles.signum() * ((candles.abs() + 1) / 2));
    let fading = sum.total.max(0) / divisor.max(1);
    let sum = sum.plus(TermLabel::Fading { divisor }, -fading);
    let bounded = sum.total.clamp(0, MAX_UNREST);
    sum.becomes(
        if bounded == 0 {
            TermLabel::AtLeast
        } else {
            TermLabel::AtMost
        },
        bounded,
    )
}

/// In tenths of a point of unrest.
fn tyranny(campaign: &Campaign, province: ProvinceId) -> i32 {
    campaign[province].dominion.map_or(0, |dominion| {
        dominion.candles * campaign.traditions(dominion.god).of(TraditionKind::Tyranny)
    })
}

fn quelled(campaign: &Campaign, province: ProvinceId, unrest: i32) -> i32 {
    match unrest {
        0 => 0,
        _ => unrest.min(patrol_strength(campaign, province).total),
    }
}

pub fn settle_unrest(campaign: &mut Campaign) {
    for province in campaign.province_ids() {
        campaign[province].unrest = faded_unrest(campaign, province).total;
        oppress(campaign, province);
        patrol(campaign, province);
    }
}

fn oppress(campaign: &mut Campaign, province: ProvinceId) {
    let tenths = tyranny(campaign, province);
    if tenths > 0 {
        let unrest = (campaign.dice.range(0..=9) + tenths) / 10;
        campaign.add_unrest(province, unrest);
    }
}

fn patrol(campaign: &mut Campaign, province: ProvinceId) {
    let quelled = quelled(campaign, province, campaign[province].unrest);
    if quelled > 0 {
        campaign.add_unrest(province, -quelled);
        let dead = campaign.kill_people(province, quelled * HANGED, None);
        let land = &campaign[province];
        let event = RealmEvent::Patrolled {
            province,
            quelled,
            unrest: land.unrest,
            dead,
        };
        reports::tell(campaign, land.owner, News::of(event).at(province));
    }
}
